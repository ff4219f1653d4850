"""Growing, cropping, and cells that are off the map."""

import random
from pathlib import Path

import pytest
from msgspec.structs import replace

from hexwright_engine.board.board import Image
from hexwright_engine.board.geo_transform import GeoTransform
from hexwright_engine.board.georeference import Georeference
from hexwright_engine.board.grid import GRID_KINDS, Grid
from hexwright_engine.board.grid_fitting import to_pixel
from hexwright_engine.board.routes import Router
from hexwright_engine.board.sight import Sight
from hexwright_engine.errors import FileError, InvalidValue, MalformedOrder
from hexwright_engine.files.formats import open_game, save_game
from hexwright_engine.files.scenario import reader
from hexwright_engine.ruleset.edits import board_edits
from hexwright_engine.session.session import Session
from hexwright_engine.session.step_text import describe_steps
from support.games.builders import bandit, facts, game, jet, play, refusal
from support.games.random_play import BUILDERS
from support.games.skirmishes import blue, red, skirmish


def grow(session, **sides):
    return session.edit(
        board_edits.set_grid(session.state, session.state.board.grid.grown(**sides))
    )


def mark(session, labels):
    cells = map(session.state.board.grid.cell, labels.split())
    return session.edit(board_edits.mark_off_map(session.state, cells, True))


@pytest.mark.parametrize("kind", GRID_KINDS)
@pytest.mark.parametrize("sides", [(3, 1, 0, 2), (-1, -3, 0, 0), (-1, -1, -5, -4)])
def test_bounds_and_spans_follow_the_edges(kind, sides):
    grid = Grid(kind, 7, 6).grown(*sides)
    xs, ys = zip(*(at for cell in grid.cells() for at in grid.corners(cell)), strict=True)
    assert grid.bounds() == pytest.approx((min(xs), min(ys), max(xs), max(ys)))
    assert grid.span(grid.bounds()) == (grid.column_range, grid.row_range)
    assert grid.within(grid.corner, 30) == list(grid.cells())
    assert grid.to_image() == Grid(kind, 7, 6).to_image()


def test_a_turn_under_way_and_its_history_outlive_a_crop(examples, tmp_path):
    lines = (examples / "air-turn.orders").read_text("utf-8").splitlines()
    lines = [line for line in lines if line and line[0] != "#"]
    plain, cropped = (open_game(examples / "air-turn.toml") for _each in range(2))
    told = play(plain, *lines)
    steps = [cropped.order(line) for line in lines[:4]]
    grow(cropped, left=-1, top=3)
    save_game(cropped, tmp_path / "game.hexw")
    cropped = open_game(tmp_path / "game.hexw")
    steps += [cropped.order(line) for line in lines[4:]]
    assert cropped.state.board.grid.corner == (1, -3)
    assert describe_steps(steps, cropped.state) == told
    assert cropped.state.units == plain.state.units
    assert cropped.state_at(4) == plain.state_at(4)


def test_a_crop_stops_at_units_and_goals_and_clears_paint():
    goals = {"dash": {"side": "blue", "type": "reach", "at": "C4"}}
    session = game(jet(), goals=goals, terrain={"forest": ["A1", "D5"]})
    grow(session, left=-8, top=-8, right=-12)
    grid = session.state.board.grid
    assert (grid.name(grid.corner), grid.name(grid.far_corner)) == ("C4", "K21")
    assert list(map(grid.name, session.state.board.terrain)) == ["D5"]


@pytest.mark.parametrize("suffix", [".toml", ".hexw"])
def test_edges_and_marks_are_saved_and_undone(suffix, tmp_path):
    session = game(jet(), terrain={"forest": ["B2"]}, roads=[{"cells": ["B1", "B2", "B3", "B4"]}])
    first = session.state
    grow(session, left=3, top=1)
    mark(session, "ZZ0 ZZ1 B2 K11")
    session.order("gm move P1 ZX0")
    board = session.state.board
    assert sorted(map(board.grid.name, board.grid.off_map)) == ["B2", "ZZ0", "ZZ1"]
    assert (board.terrain, list(board.roads)) == ({}, [((1, 2), (1, 3))])
    save_game(session, tmp_path / f"game{suffix}")
    opened = open_game(tmp_path / f"game{suffix}").state
    assert opened.units == session.state.units
    assert replace(opened.board.grid, origin=board.grid.origin, step=board.grid.step) == board.grid
    session.go_to(0)
    assert session.state == first


def test_heights_and_latitudes_stay_with_their_cells(tmp_path):
    session = game(heights={"A1": 5, "C4": 120, "D4": 300})
    grow(session, left=-1, top=2)
    mark(session, "D4")
    save_game(session, tmp_path / "map.toml")
    board = open_game(tmp_path / "map.toml").state.board
    assert {board.grid.name(c): m for c, m in board.heights.items()} == {"C4": 120, "D4": 300}

    image = Image(
        "", 1200, 1400, earth=Georeference(50_000, ((10, 61), (11, 61), (10, 60), (11, 60)))
    )
    before, after = (replace(each, image=image) for each in (game().state.board, board))
    places = [
        GeoTransform(each).describe_position(each.grid.cell("C4")) for each in (before, after)
    ]
    assert places[0] == places[1] != GeoTransform(after).describe_position(after.grid.cell("D7"))


def test_nothing_may_be_put_off_the_map():
    with pytest.raises(FileError, match="K11 is marked as off the map"):
        game(jet(), grid={"off_map": ["K11"]})
    with pytest.raises(MalformedOrder, match="K7 is marked as off the map"):
        game(jet(), grid={"off_map": ["K7"]}).order("P1 fly K7 facing 1")
    empty = game().state
    with pytest.raises(InvalidValue, match="At least one cell"):
        board_edits.mark_off_map(empty, empty.board.grid.cells(), True)


def test_a_label_with_no_quotes_is_explained():
    text = b'format = 1\nrules = "free"\n[[units]]\nat = 0304\n'
    with pytest.raises(FileError, match=r"line 4.*A label goes in quotes"):
        reader.read(text, Path("map.toml"))


def test_an_aircraft_cannot_cross_and_turns_back_as_at_an_edge():
    session = game(jet(), bandit(at="C18"))
    session.order("P1 fly K7 facing 1")
    step = mark(session, "I9 J9 K9 L9 M9 J8 L8")
    assert [each.code for each in step.events] == ["edit", "air.dropped"]
    assert refusal(session, "P1 fly K7 facing 1") == "A16"
    play(session, "done blue", "done red")
    grid = session.state.board.grid
    assert grid.cell(*facts(session, "P1", "at"))[1] >= 9


def test_walks_routes_and_fills_go_round_and_sight_goes_over():
    session = skirmish(blue("B", "A2"), red("R", "E2"), grid={"columns": 5, "rows": 4})
    mark(session, "C1 C2 C3")
    state, grid = session.state, session.state.board.grid
    assert (2, 3) in Router(state.board).route((1, 0), (3, 0)).cells
    assert Sight(state.board).seen_from((0, 1)) == set(grid.cells())
    assert Sight(state.board).seen_from((0, 1), grid.bounds()) == set(grid.cells())
    assert len(list(grid.cells())) == 17
    mark(session, "C4")
    assert {column for column, _row in board_edits.fill_region(session.state, (0, 0), {})} == {0, 1}
    assert {m["to"][0] for m in session.rules.movement.list_moves(session.state, "B")} == {"A", "B"}


def by_bots(state, turns=3):
    sides = tuple(replace(side, control="bot") for side in state.sides)
    rolled = {"battles": "roll"} if state.rules == "campaign" else {}
    session = Session(replace(state, sides=sides, options={**state.options, **rolled}))
    for _turn in range(turns):
        if not session.rules.result(session.state):
            session.order("done gm")
    return describe_steps(session.done_steps, session.state)


@pytest.mark.parametrize("rules", BUILDERS)
def test_bots_play_the_same_game_inside_a_margin_that_is_off_the_map(rules):
    state = BUILDERS[rules](random.Random(1)).state
    grid = state.board.grid
    grown = grid.grown(3, 3, 3, 3)
    framed = replace(grown, off_map=frozenset(grown.cells()) - set(grid.cells()))
    told = by_bots(state)
    assert len(told) > 10
    assert by_bots(state.with_board(grid=framed)) == told


@pytest.mark.parametrize("kind", GRID_KINDS)
def test_heights_stay_with_the_ground_when_the_grid_is_laid_anew(kind):
    def slope(grid):
        places = {cell: to_pixel(grid, grid.centre(cell)) for cell in grid.cells()}
        return {cell: round(x + 2 * y) for cell, (x, y) in places.items()}

    old = Grid(columns=12, rows=12).grown(left=5, top=5)
    image = Image(
        "", 800, 800, earth=Georeference(50_000, ((10, 61), (11, 61), (10, 60), (11, 60)))
    )
    state = game().state.with_board(grid=old, image=image, heights=slope(old))
    new = replace(Grid(kind, 6, 6).with_cell_size(40).grown(left=1, top=2), rotation=5)
    assert board_edits.set_grid(state, new).state.board.heights == pytest.approx(slope(new), abs=1)


def test_a_counter_in_a_tray_stays_on_a_grid_that_loses_its_cell_and_its_facing():
    counter = {"id": "U1", "side": "blue", "at": "J10", "facing": 8}
    state = game(counter, rules="free", grid={"kind": "square"}).state
    session = Session(state.with_units(replace(state.units["U1"], tray="eliminated")))
    session.edit(board_edits.set_grid(session.state, Grid("hex-flat", 4, 4)))
    unit = session.state.units["U1"]
    assert unit.at in session.state.board.grid
    assert unit.values["facing"] == 6
