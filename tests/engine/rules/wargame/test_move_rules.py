import random

import pytest

from hexwright_engine.board.grid import Grid
from hexwright_engine.errors import FileError, IllegalOrder
from hexwright_engine.model.preview import Draft
from support.games.wargames import blue, moves, red, wargame, where
from support.oracles.wargame_oracle import move_costs

TERRAIN = {
    "wood": {"cost": 2, "class_cost": {"tracked": 3}},
    "marsh": {"cost": 1, "stops": True},
    "lake": {"cost": 1, "passable": False},
}
HEXSIDES = {
    "stream": {"cost": 1},
    "slope": {"cost": 2, "one_way": True},
    "river": {"takes_all": True, "blocks_zones": True},
    "cliff": {"passable": False},
}


@pytest.mark.parametrize("seed", range(60))
def test_w2_w3_w4_w6_w7_w8_moves_match_a_slow_search(seed):
    rng, grid = random.Random(seed), Grid(["hex-flat", "hex-pointy"][seed % 2], 7, 6)
    cells = [grid.name(cell) for cell in grid.cells()]
    pairs = [[grid.name(a), grid.name(b)] for a in grid.cells() for b in grid.neighbours(a)]
    painted = rng.sample(cells, 15)
    units = [
        (blue if n < 4 else red)(f"u{n}", at, movement=rng.randint(1, 4), zone=rng.random() < 0.8)
        | {"class": rng.choice(["foot", "tracked"])}
        for n, at in enumerate(rng.sample(cells, 7))
    ]
    scenario = {
        "grid": {"kind": grid.kind, "columns": 7, "rows": 6},
        "options": {
            "zones": ["none", "stop", "fluid", "locked", "cost"][seed % 5],
            "stacking": rng.randint(1, 2),
            "use_roads": rng.random() < 0.8,
            "one_hex_always": rng.random() < 0.5,
        },
        "terrain_types": TERRAIN,
        "terrain": {name: painted[n::3] for n, name in enumerate(TERRAIN)},
        "hexside_types": HEXSIDES,
        "hexsides": {name: rng.sample(pairs, 10) for name in HEXSIDES},
        "roads": [{"cells": pair} for pair in rng.sample(pairs, 20)],
    }
    game = wargame(*units, **scenario)
    for unit in units:
        assert moves(game, unit["id"]) == move_costs(grid, {**scenario, "units": units}, unit)


@pytest.mark.parametrize(
    ("order", "rule"),
    [
        ("a move E3", "W2"),
        ("a move A8", "W6"),
        ("a move D4", "W8"),
        ("a move F3", "W7"),
        ("r move F5", "W5"),
    ],
)
def test_a_refusal_names_its_rule(order, rule):
    game = wargame(
        blue("a", "E4", movement=1), blue("b", "D4"), red("r", "F4"), terrain={"water": ["E3"]}
    )
    with pytest.raises(IllegalOrder) as refusal:
        game.order(order)
    assert refusal.value.rule == rule


def test_w6_a_stack_moves_at_its_slowest_and_once():
    game = wargame(
        blue("a", "A1", movement=6), blue("b", "A1", movement=2), options={"stacking": 2}
    )
    with pytest.raises(IllegalOrder, match="costs 3"):
        game.order("a move A4 with b")
    game.order("a move A3 with b")
    assert where(game, "b") == "A3"
    with pytest.raises(IllegalOrder, match="already moved"):
        game.order("b move A4")


def test_w5_a_phase_may_be_for_one_class_and_weather_scales_movement():
    tank = blue("t", "A1") | {"class": "tracked"}
    game = wargame(
        tank,
        blue("a", "J1"),
        options={"phases": ["move", "move tracked"]},
        turns={"1": {"movement": 0.5}},
    )
    assert max(moves(game, "t").values()) == 2
    game.order("t move A3")
    game.order("done blue")
    game.order("t move A5")
    with pytest.raises(IllegalOrder, match="tracked"):
        game.order("a move J2")


def test_w15_a_road_carries_supply_until_a_zone_cuts_it():
    keys = {
        "options": {"supply": True, "supply_range": 1},
        "supply_sources": {"depot": {"side": "blue", "cells": ["A1"]}},
        "roads": [{"cells": [f"A{row}" for row in range(1, 8)]}],
    }
    assert max(moves(wargame(blue("a", "A8"), **keys), "a").values()) == 4
    cut = wargame(blue("a", "A8"), red("r", "B2"), **keys)
    assert max(moves(cut, "a").values()) == 2
    assert "A3, A2" in cut.rules.supply.overlay(cut.state, "blue").at((0, 7)).messages[0].text


def test_w16_a_reinforcement_waits_for_its_turn():
    game = wargame(blue("a", "A3", arrive=2), red("r", "J1"), options={"phases": ["move"]})
    with pytest.raises(IllegalOrder, match="turn 2"):
        game.order("a enter A3")
    for order in ("done blue", "done red", "a enter A3", "a move A5"):
        game.order(order)
    assert where(game, "a") == "A5"


def test_w17_fog_shows_only_that_a_stack_is_there_and_a_hidden_enemy_ends_a_move():
    units = blue("a", "A1", movement=6), red("h", "A5", hidden=True), red("r", "J1"), red("s", "J1")
    game = wargame(*units, options={"fog": True, "stacking": 2})
    assert list(game.view("blue").units) == ["a", "?J1"]
    game.order("a move A7", by="blue")
    assert where(game, "a") == "A4"
    assert "h" in game.view("blue").units


def test_w18_passing_through_holds_a_place_and_an_exit_gives_points():
    keys = {
        "places": {"Mill": {"cells": ["A2"], "points": 3}},
        "exits": {"South": {"cells": ["A4"]}},
    }
    game = wargame(
        blue("a", "A1"), red("r", "J1"), options={"phases": ["move"], "turn_limit": 1}, **keys
    )
    for order in ("a move A4", "a exit", "done blue", "done red"):
        game.order(order)
    result = game.rules.result(game.state)
    assert result.winners == ("blue",)
    assert "Blue: 4" in result.lines[1]


def test_w18_a_named_place_wins_at_once():
    game = wargame(
        blue("a", "A1"), places={"Fort": {"cells": ["A2"], "side": "blue", "wins": True}}
    )
    game.order("a move A2")
    assert game.rules.result(game.state).winners == ("blue",)


def test_w19_advice_lets_an_illegal_move_through_and_marks_it():
    game = wargame(blue("a", "A1"), options={"enforce": "advise"})
    assert game.order("a move J8", by="blue").events[0]["rule"] == "W6"
    assert where(game, "a") == "J8"


def test_w3_a_hexside_lies_between_neighbours():
    with pytest.raises(FileError, match="A1 is not next to C1"):
        wargame(hexside_types={"river": {}}, hexsides={"river": [["A1", "C1"]]})


def test_w15_the_supply_map_agrees_with_each_hex_s_own_path():
    keys = {
        "options": {"supply": True, "supply_range": 4},
        "terrain": {"water": ["B1", "B2", "C4"]},
    }
    keys |= {"hexside_types": HEXSIDES, "hexsides": {"cliff": [["A3", "A4"], ["A3", "B3"]]}}
    keys |= {"supply_sources": {"depot": {"cells": ["A1", "F5"]}}}
    game = wargame(blue("a", "A8"), red("r", "H5"), **keys)
    overlay, board = game.rules.supply.overlay(game.state, "blue"), game.state.board
    free = [cell for cell in board.grid.cells() if cell not in board.terrain and cell != (7, 4)]
    supplied = {cell for cell in free if overlay.at(cell).messages[0].tone == "good"}
    assert overlay.preview.areas[0].cells == supplied


def test_w7_a_locked_formation_says_so_and_is_not_waited_for():
    units = blue("held", "C3"), blue("free", "A8"), red("enemy", "C4")
    game = wargame(*units, options={"zones": "locked"})
    assert game.rules.decisions(game.state)[0].unordered_units == ("free",)
    with pytest.raises(IllegalOrder, match="zone of control, and cannot move"):
        game.rules.movement.move_range(game.state, Draft.of("held"))
