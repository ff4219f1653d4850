"""Objectives (S28), and what comes before the first round (S29)."""

import pytest
from msgspec.structs import replace

from hexwright_engine.board.board import Board
from hexwright_engine.board.grid import Grid
from hexwright_engine.errors import IllegalOrder, InvalidValue
from hexwright_engine.files import formats
from hexwright_engine.model.edit import make_edit
from hexwright_engine.model.state import Side, State, Unit
from hexwright_engine.ruleset.views import display_of
from hexwright_engine.session.session import Session

GRID = Grid("square", 14, 14)


def game(objective=None, *more, bots=(), **options):
    units = [
        Unit("Ann", "character", GRID.cell("B2"), "blue"),
        Unit("Bo", "character", GRID.cell("A2"), "blue"),
        Unit("Rex", "character", GRID.cell("M13"), "red"),
        *more,
    ]
    goal = {"side": "blue", "at": list(GRID.cell("E2")), **(objective or {})}
    state = State(
        "skirmish",
        board=Board(GRID),
        options={"turn_limit": 2, **options},
        sides=tuple(Side(s, control="bot" if s in bots else "human") for s in ("blue", "red")),
        tables={"objectives": {"it": goal}} if objective else {},
        units={unit.id: unit for unit in units},
        seed=1,
    )
    return Session(state)


def give(session, *lines):
    for line in lines:
        session.order(line)
    return winners(session)


def winners(session):
    return (result := session.rules.result(session.state)) and result.winners


def play_out(session):
    while winners(session) is None:
        session.order("done gm")
    return winners(session)


def test_scouting_counts_when_the_round_ends():
    session = game({"type": "scout"})
    assert give(session, "Ann move D2", "done blue") is None
    assert give(session, "done red") == ("blue",)
    assert [goal.state for goal in session.rules.goals.goals(session.state)] == ["met", "failed"]


def test_a_goal_that_is_not_met_in_time_is_the_other_sides_win():
    session = game({"type": "scout"})
    give(session, "Ann move C2")
    assert play_out(session) == ("red",)


def test_a_charge_takes_the_place_of_the_attack():
    session = game({"type": "demolish", "count": 2})
    with pytest.raises(IllegalOrder, match="not in a place"):
        session.order("Ann plant")
    assert give(session, "Ann move E2", "Ann plant") is None
    assert display_of(session.view("red")).links[0].text == "demolish 1/2"
    with pytest.raises(IllegalOrder):
        session.order("Ann plant")
    assert give(session, "Bo move D2", "Bo plant") == ("blue",)


@pytest.mark.parametrize(("moves", "winner"), [(["D2"], "red"), (["D2", "D3"], "blue")])
def test_holding_needs_more_than_the_enemy_at_the_end(moves, winner):
    session = game({"type": "hold"}, Unit("Roy", "character", GRID.cell("F2"), "red"))
    give(session, *(f"{name} move {to}" for name, to in zip(("Ann", "Bo"), moves, strict=False)))
    assert play_out(session) == (winner,)
    assert session.state.turn == 2


def test_a_win_outlives_an_edit_unless_the_edit_takes_its_ground_away():
    roy = Unit("Roy", "character", GRID.cell("F2"), "red")
    session = game({"type": "destroy", "units": ["Roy"]}, roy)
    assert give(session, "Ann attack Roy roll 20") == ("blue",)
    session.edit(make_edit(replace(session.state, title="Later"), "table", name=""))
    assert winners(session) == ("blue",)
    session.edit(make_edit(session.state.with_units(roy), "table", name=""))
    assert winners(session) is None


def test_a_place_needs_a_square():
    session = game()
    tables = {"objectives": {"it": {"side": "blue", "type": "hold"}}}
    with pytest.raises(InvalidValue, match="needs a square"):
        session.edit(make_edit(replace(session.state, tables=tables), "table", name=""))


@pytest.mark.parametrize("aim", ["scout", "demolish", "hold"])
def test_a_bot_goes_for_its_goal_rather_than_the_enemy(aim):
    session = game({"type": aim, "at": list(GRID.cell("N1"))}, bots=["blue"], turn_limit=3)
    sturdy = session.state.units["Rex"].with_values(hit_points=999)
    session.state = session.state.with_units(sturdy)
    assert play_out(session) == ("blue",)


def test_a_bot_contests_a_place_that_the_enemy_holds():
    session = game({"type": "hold"}, bots=["red"], turn_limit=3)
    session.state = session.state.with_units(session.state.units["Rex"].with_values(damage=0))
    give(session, "Ann move E2")
    assert play_out(session) == ("red",)


def fortified(**more):
    return game({"type": "hold"}, Unit("W1", "defence", GRID.cell("J10"), "red"), **more)


def test_defences_are_placed_and_then_the_corner_is_picked():
    session = fortified(picks_corner="blue")
    for line in ("Ann move C2", "blue initiative", "done blue", "blue corner north-east"):
        with pytest.raises(IllegalOrder, match="yet to place"):
            session.order(line)
    for cell, why in (("A9", "off the map"), ("D4", "too near")):
        with pytest.raises(IllegalOrder, match=why):
            session.order(f"W1 place {cell}", "red")
    session.order("W1 place H8 facing 7", "red")
    session.order("done red", "red")
    board = session.state.board
    assert {GRID.name(cell) for cell in board.terrain} == {"G8", "H7", "H9"}
    assert len(board.walls) == 4
    assert "W1" not in session.state.units
    with pytest.raises(IllegalOrder, match="enemy holds"):
        session.order("blue corner south-east", "blue")
    session.order("blue corner north-east", "blue")
    assert GRID.distance(session.state.units["Ann"].at, GRID.cell("M2")) <= 1
    assert give(session, "Ann move J2") is None


def test_a_bot_builds_its_defences_where_they_stand():
    session = fortified(bots=["red"])
    session.order("blue initiative")
    assert session.state.board.terrain[GRID.cell("J9")] == "low"


@pytest.mark.parametrize("suffix", [".toml", ".hexw"])
def test_it_all_survives_saving(tmp_path, suffix):
    session, path = fortified(picks_corner="blue"), tmp_path / f"game{suffix}"
    for line in ("W1 place H8", "done red", "done blue", "Ann move E2"):
        session.order(line)
        formats.save_game(session, path)
        state, again = session.state, formats.open_game(path).state
        assert (again.units, again.tables, again.play) == (state.units, state.tables, state.play)
        assert list(again.board.walls.values()) == list(state.board.walls.values())
