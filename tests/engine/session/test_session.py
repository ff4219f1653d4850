import pytest
from msgspec.structs import replace

from hexwright_engine.board.board import Note, Terrain, Wall
from hexwright_engine.board.grid import Grid
from hexwright_engine.errors import HexwrightError
from hexwright_engine.files.formats import open_game, save_game
from hexwright_engine.model.preview import Draft
from hexwright_engine.model.selection import Selection
from hexwright_engine.model.state import Player, Side
from hexwright_engine.rules.air import RULES
from hexwright_engine.ruleset.edits import board_edits, selection_edits, setup_edits
from hexwright_engine.ruleset.views import display_of
from hexwright_engine.session import step_text
from support.games.builders import bandit, game, jet, play

ALL = Selection(frozenset({"P1", "M2"}), frozenset({1}), frozenset({1}))
OVER_THE_EDGE = [(0, 1), (0, 0), (0, -1)]
EDITS = {
    "terrain": lambda s: board_edits.paint_terrain(s, OVER_THE_EDGE, "water"),
    "owners": lambda s: board_edits.paint_owners(s, OVER_THE_EDGE, "red"),
    "road": lambda s: board_edits.lay_road(s, OVER_THE_EDGE, "blue"),
    "erase terrain": lambda s: board_edits.erase(s, {(20, 20)}, "terrain"),
    "erase roads": lambda s: board_edits.erase(s, {(20, 20)}, "roads"),
    "smaller grid": lambda s: board_edits.set_grid(s, Grid("hex-pointy", 2, 2, "odd")),
    "other stagger": lambda s: board_edits.set_grid(s, replace(s.board.grid, stagger="odd")),
    "other labels": lambda s: board_edits.set_grid(s, replace(s.board.grid, label_style="0101")),
    "new terrain": lambda s: board_edits.set_terrain_type(s, "Болото", Terrain(cost=4)),
    "renamed terrain": lambda s: board_edits.set_terrain_type(s, "wood", Terrain(), "forest"),
    "removed terrain": lambda s: board_edits.remove_terrain_type(s, "forest"),
    "wall": lambda s: selection_edits.add_wall(s, Wall(((0, 0), (1.5, 2)), door=True)),
    "note": lambda s: selection_edits.add_note(s, Note(((1, 1),), 'two\n"lines"', gm_only=True)),
    "paste": lambda s: selection_edits.paste(s, selection_edits.copy(s, ALL), (4, 6)),
    "move": lambda s: selection_edits.move(s, ALL, (3, 3), (5, 4)),
    "turn": lambda s: selection_edits.turn(s, ALL.units, -1),
    "try": lambda s: selection_edits.try_move(
        s, "M2", RULES.movement.move_range(s, Draft.of("M2")).plan(ahead(s))
    ),
    "values": lambda s: selection_edits.set_values(s, ALL.units, {"luck": 9, "piloting": None}),
    "type": lambda s: selection_edits.set_type(s, ["P1"], "MiG"),
    "hand over": lambda s: selection_edits.hand_over(s, ["P1"], "red"),
    "drawn": lambda s: selection_edits.set_walls_and_notes(s, ALL, door=True, text="new"),
    "delete": lambda s: selection_edits.delete(s, ALL),
    "options": lambda s: setup_edits.set_settings(s, "Title", "air", {"sector": 60}),
    "rules": lambda s: setup_edits.set_settings(s, "", "skirmish", {}),
    "add side": setup_edits.add_side,
    "side": lambda s: setup_edits.set_side(
        s, Side("red", "Reds", "#aa0000", "ally", "bot", (1, 1))
    ),
    "remove side": lambda s: setup_edits.remove_side(s, "green"),
    "add player": lambda s: setup_edits.add_player(s, "red"),
    "player": lambda s: setup_edits.set_player(s, "one", Player("Один", "blue", aliases=("1",))),
    "remove player": lambda s: setup_edits.set_player(s, "one", None),
}


def ahead(state):
    return state.board.grid.ahead(state.units["M2"].at, 1, 4)


@pytest.fixture
def session():
    """In turn 2, with something of everything, and an order waiting."""
    session = game(
        jet(at="K15", stores={"bomb": 1}),
        bandit(at="M15", type="MiG"),
        sides=[{"id": "blue"}, {"id": "red"}, {"id": "green", "holds": ["U21"]}],
        players=[{"name": "one", "units": ["P1"]}],
        stores={"bomb": {"damage": 12}},
        types={"MiG": {"radar": 4}},
        terrain={"forest": ["U21", "B2"]},
        roads=[{"side": "green", "cells": ["U21", "T20", "S20"]}],
        walls=[{"points": [[1, 1], [2, 2]]}],
        notes=[{"points": [[3, 3]], "text": "here"}],
    )
    play(session, "done blue", "blue dice d6", "P1 fly K7 facing 2")
    return session


@pytest.mark.parametrize("name", EDITS)
def test_undo_and_redo_restore_the_exact_state(session, name):
    before = session.state
    step = session.edit(EDITS[name](before))
    after = session.state
    assert after != before
    assert step_text.describe_step(step, after).title
    assert len(display_of(after).counters) == len(after.units)
    session.undo()
    assert session.state == before
    session.redo()
    assert session.state == after


@pytest.mark.parametrize("name", EDITS)
def test_every_edit_survives_saving(session, name, tmp_path):
    before = session.state
    session.edit(EDITS[name](before))
    first, second = tmp_path / "first.toml", tmp_path / "second.toml"
    save_game(session, first)
    save_game(open_game(first), second)
    assert first.read_bytes() == second.read_bytes()
    assert open_game(first).state.units == session.state.units

    save_game(session, tmp_path / "game.hexw")
    opened = open_game(tmp_path / "game.hexw")
    assert opened.state == session.state
    opened.undo()
    assert opened.state == before


@pytest.mark.parametrize(
    "attempt",
    [
        lambda s: s.order("P1 fly A1 facing 1"),
        lambda s: s.order("nonsense"),
        lambda s: s.order("done red"),
        lambda s: s.order("gm move P1 A1 facing 7"),
        lambda s: s.order("gm move P1 A1", by="blue"),
        lambda s: s.order("P1 fly K7 facing 1 modifier -5", by="blue"),
        lambda s: s.order("done blue", by="red"),
        lambda s: s.edit(selection_edits.move(s.state, ALL, (20, 20), (0, 0))),
        lambda s: s.edit(selection_edits.set_values(s.state, ["P1"], {"altitude": 50})),
        lambda s: s.edit(selection_edits.set_values(s.state, ["P1"], {"stores": {"nuke": 1}})),
        lambda s: s.edit(selection_edits.rename(s.state, "P1", "P7")),
        lambda s: s.edit(setup_edits.remove_side(s.state, "red")),
        lambda s: s.edit(board_edits.set_grid(s.state, Grid("square"))),
    ],
)
def test_a_refusal_changes_nothing(session, attempt):
    session.undo()
    before = session.state, session.head, list(session.steps)
    with pytest.raises(HexwrightError):
        attempt(session)
    assert (session.state, session.head, session.steps) == before


def test_a_unit_is_renamed_wherever_it_is_named_before_the_game_begins():
    session = game(
        jet(),
        bandit(task_units=["P1"]),
        players=[{"name": "one", "units": ["P1"]}],
        goals={"hunt": {"side": "red", "units": ["P1"]}},
    )
    with pytest.raises(HexwrightError, match="already used"):
        selection_edits.rename(session.state, "P1", "m2")
    session.edit(selection_edits.rename(session.state, "P1", "Сокол 1"))
    state = session.state
    assert state.players[0].units == ("Сокол 1",)
    assert state.units["M2"].values["task_units"] == ["Сокол 1"]
    assert state.tables["goals"]["hunt"]["units"] == ["Сокол 1"]


def test_any_point_of_the_history_can_be_returned_to():
    session = game(jet(), bandit(), seed=None)
    states = [session.state]
    for line in ("P1 fly K7 facing 2 speed 8", "done blue", "gm move M2 C9", "done red", "done gm"):
        session.order(line)
        states.append(session.state)
    for head in (0, 5, 2, 4, 1, 3):
        session.go_to(head)
        assert session.state == states[head]


def test_a_new_step_ends_redo_and_an_idle_edit_is_no_step(session):
    session.go_to(1)
    assert session.edit(board_edits.paint_terrain(session.state, [(1, 1)], "forest")) is None
    assert len(session.steps) == 3
    session.order("done blue")
    assert len(session.steps) == session.head == 2


@pytest.mark.parametrize(
    ("name", "dropped"),
    [("turn", True), ("delete", True), ("hand over", True), ("values", False), ("wall", False)],
)
def test_an_edit_drops_only_the_orders_that_it_spoils(session, name, dropped):
    session.edit(EDITS[name](session.state))
    assert ("moves" not in session.state.play) == dropped
