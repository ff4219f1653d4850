"""The wargame's bot."""

import random

import pytest

from hexwright_engine.rules.wargame import orders
from hexwright_engine.rules.wargame.move_rules import Mover
from hexwright_engine.rules.wargame.position import Position
from hexwright_engine.simulation import games
from support.games.builders import refusal
from support.games.wargames import blue, mirrored, play_against_chance, red, wargame, where

BLUE_BOT = [{"id": "blue", "control": "bot"}, {"id": "red"}]


def bots_turn(*units, **keys):
    """Return a game after the first turn of blue, a bot, and the attacks that it made."""
    game = wargame(*units, sides=BLUE_BOT, **keys)
    game.present = frozenset(["red"])
    events = game.order("done gm").events
    return game, [event for event in events if event.code == "wargame.attack"]


def test_it_gathers_good_odds():
    attackers = blue("a", "B3"), blue("b", "B4"), blue("c", "B5")
    _game, [attack] = bots_turn(*attackers, red("r", "E4"))
    assert (sorted(attack["units"]), attack["column"]) == (["a", "b", "c"], "3:1")


@pytest.mark.parametrize("must_attack", [False, True])
def test_it_attacks_at_bad_odds_only_if_it_must_w9(must_attack):
    options = {"zones": "locked", "must_attack": must_attack}
    _game, attacks = bots_turn(blue("a", "D4"), red("r", "E4", defence=12), options=options)
    assert len(attacks) == must_attack


def test_it_takes_a_place_and_stays_in_one_that_is_in_danger_w18():
    places = {"near": {"cells": ["C7"], "points": 2}, "held": {"cells": ["E2"], "points": 2}}
    game, _attacks = bots_turn(blue("a", "A6"), blue("b", "E2"), red("r", "H2"), places=places)
    assert (where(game, "a"), where(game, "b")) == ("C7", "E2")


def test_it_holds_a_line_with_no_gap_before_a_place():
    units = [blue(f"b{n}", f"A{n}", attack=1) for n in (3, 4, 5)]
    places = {"town": {"cells": ["A4"], "points": 4}}
    game, _attacks = bots_turn(*units, red("r", "F4", movement=9), places=places)
    grid, cells = game.state.board.grid, [game.state.units[each["id"]].at for each in units]
    assert all(sorted(grid.distance(one, other) for other in cells)[1] <= 2 for one in cells)
    assert grid.cell("A4") in cells


def test_it_brings_a_queue_of_reinforcements_through_one_hex_w16():
    game, _attacks = bots_turn(*(blue(n, "A4", arrive=1) for n in "abc"), red("r", "J8"))
    assert not any(unit.tray for unit in game.state.units.values())


def test_it_leaves_by_an_exit_w18():
    exits = {"east": {"side": "blue", "cells": ["D4"], "points": 3}}
    game, _attacks = bots_turn(blue("a", "A4"), red("r", "J8"), exits=exits)
    assert where(game, "a") == "exited"


def test_it_does_not_know_what_is_hidden_or_in_the_fog_w17():
    ends = []
    for others in [red("r", "H4")], [red("r", "H4", attack=30), red("h", "J1", hidden=True)]:
        game, _attacks = bots_turn(blue("a", "A3"), blue("b", "A5"), *others, options={"fog": True})
        ends.append([where(game, name) for name in "ab"])
    assert ends[0] == ends[1] != ["A3", "A5"]


def test_a_hidden_formation_ends_its_move_w17():
    places = {"far": {"cells": ["A8"], "points": 2}}
    units = blue("a", "A1", attack=0, movement=7), red("h", "A5", hidden=True)
    game, _attacks = bots_turn(*units, places=places)
    assert where(game, "a") == "A4"


def test_it_waits_for_a_persons_retreat_and_then_goes_on_w13():
    game, _attacks = bots_turn(blue("a", "D4"), red("r", "E4"), result="DR")
    [question] = game.rules.decisions(game.state)
    assert (question.who, question.question, refusal(game, "done red")) == ("red", True, "W12")
    game.order(question.choices[0].order, by="red")
    assert game.rules.phase(game.state) == "Red: combat"


def test_an_order_from_a_file_lets_it_finish_its_turn_first():
    game = wargame(blue("a", "D4"), red("r", "E4"), result="DR", sides=BLUE_BOT)
    game.present = frozenset()
    game.order("done gm")
    game.order("done red")
    assert game.rules.phase(game.state) == "Red: movement"


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"zones": "locked", "must_attack": True, "retreat_chosen_by": "victor"},
        {"zones": "cost", "fog": True, "stacking": 2, "advance": 2},
        {"zones": "none", "supply": True, "phases": ["fight", "move", "move foot", "fight"]},
    ],
)
def test_its_moves_are_legal_and_beat_chance(options, monkeypatch):
    follow, checked = orders.follow, []

    def checking(context, mover, route):
        names = [each.id for each in mover.units]
        orders.check_may_act(context.state, context.turn_state, "move", mover.units)
        checked.append(Mover(Position(context.state), names).routes()[route.path[-1]] == route)
        return follow(context, mover, route)

    monkeypatch.setattr(orders, "follow", checking)
    game = mirrored(1, options, sides=BLUE_BOT)
    assert play_against_chance(game, random.Random(1)) == ("blue",)
    assert set(checked) == {True}


def test_a_simulated_game_is_the_same_each_time_and_counts_its_losses():
    one, again = (games.play(mirrored(2).state, 1, 1) for _ in range(2))
    assert one == again
    assert one.finished
    assert one.casualties
