"""What a planning picture says agrees with the rules."""

import pytest
from msgspec.structs import replace

from hexwright_engine.ruleset import registry
from hexwright_engine.session.planning import format_facings, unit_plans
from support.games import wargames
from support.games.builders import flak, game, jet
from support.games.campaigns import campaign
from support.games.crowded import crowded_air
from support.games.skirmishes import blue, red, skirmish, wall


@pytest.mark.parametrize(
    ("facings", "text"),
    [([3], "3"), ([2, 3, 4], "2–4"), ([1, 2, 6], "6–2"), ([2, 4, 5], "2,4–5"), (range(1, 7), "")],
)
def test_facings_are_written_as_clockwise_runs(facings, text):
    assert format_facings(facings, 6) == text


def test_a_player_plans_their_own_aircraft_and_its_notes_are_the_legal_facings():
    view = crowded_air().view("blue")
    plans = [(p, plan) for p in view.players for plan in unit_plans(view, p.name)]
    assert any(plan.main_reach for _player, plan in plans)
    for player, plan in (each for each in plans if each[1].reach):
        assert (plan.unit.id,) == player.units
        facings = {}
        for move in registry.rules_of(view).movement.list_moves(view, plan.unit.id):
            if move["altitude"] == plan.unit.values["altitude"]:
                facings.setdefault(view.board.grid.cell(move["to"]), []).append(move["facing"])
        notes = {cell: plan.reach[cell] for cell in plan.main_reach}
        assert notes == {cell: format_facings(each, 6) for cell, each in facings.items()}


@pytest.mark.parametrize("detected", [True, False])
def test_only_a_known_gun_is_a_threat(detected):
    view = game(jet(at="B2", altitude=2), flak("N14", detected=detected)).view("blue")
    [plan] = unit_plans(view)
    [threat] = [area for area in plan.areas if area.name == "Under fire at this altitude"]
    assert (view.board.grid.cell("N13") in threat.cells) == detected


def test_odds_are_left_out_when_the_enemys_values_are_not_told():
    view = campaign(armies={"blue": "C3:2", "red": "C4:1"}).view("blue")
    target = view.board.grid.cell("C4")
    assert unit_plans(view)[0].reach[target].endswith("%")
    assert "percentage" in unit_plans(view)[0].remark
    assert unit_plans(replace(view, disclosure="words"))[0].reach[target] == ""


def test_a_character_is_shown_where_it_could_be_attacked():
    view = skirmish(
        blue("B1", "C3"),
        red("R1", "F3"),
        walls=[wall((0, 4), (9, 4), (9, 9)), wall((1, 0), (1, 3))],
        options={"opportunity_attacks": True},
    ).view("blue")
    [plan] = unit_plans(view)
    areas = {area.name: set(map(view.board.grid.name, area.cells)) for area in plan.areas}
    assert "A1" in areas["Can move here and attack"] - areas["Open to attack"]
    assert {"C3", "E3"} <= areas["Open to attack"]
    assert areas["Leaving provokes an attack"] & {"C3", "D3", "E3"} == {"E3"}


def test_a_campaigns_plan_marks_the_hexes_next_to_an_enemy_army():
    view = campaign(armies={"blue": "C3:2", "red": "C4:1"}).view("blue")
    [plan] = unit_plans(view)
    [threat] = [area for area in plan.areas if area.dotted]
    grid = view.board.grid
    assert grid.cell("C3") in threat.cells
    assert {grid.distance(cell, grid.cell("C4")) for cell in threat.cells} == {1}


def test_a_counter_in_a_tray_gets_no_plan_unless_it_can_enter():
    game = wargames.wargame(
        wargames.blue("a", "C4"),
        wargames.blue("late", "A1", arrive=1),
        wargames.blue("later", "A1", arrive=2),
        wargames.blue("boxed", "A1", tray="Box"),
        wargames.red("r", "J8"),
        trays={"Box": {}},
    )
    assert [plan.unit.id for plan in unit_plans(game.view("blue"))] == ["a", "late"]


def test_a_wargames_side_gets_no_plans_while_the_other_is_to_move():
    game = wargames.wargame(wargames.blue("a", "C4"), wargames.red("r", "J8"))
    assert [len(unit_plans(game.view(side))) for side in ("blue", "red")] == [1, 0]
    while game.rules.decisions(game.state)[0].who == "blue":
        game.order("done blue")
    assert [len(unit_plans(game.view(side))) for side in ("blue", "red")] == [0, 1]
