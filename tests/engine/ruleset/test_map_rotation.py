"""Turning a whole map by 90°."""

from itertools import product

import pytest
from msgspec.structs import replace

from hexwright_engine.board.board import Board, Image, Overlay, Wall
from hexwright_engine.board.georeference import Georeference
from hexwright_engine.board.grid import GRID_KINDS, Grid
from hexwright_engine.board.grid_fitting import to_pixel
from hexwright_engine.errors import InvalidValue
from hexwright_engine.files.formats import open_game, save_game
from hexwright_engine.model.state import State, Unit
from hexwright_engine.ruleset.edits.map_rotation import rotate_map
from hexwright_engine.ruleset.view_json import view_as_json
from support.games.builders import bandit, convoy, duel, facts, jet, play

ASSETS = {"map": "turned map", "tiles": "turned tiles"}
LATTICE = (10.0, 61.0), (12.0, 61.0), (10.0, 60.0), (12.0, 60.0)
IMAGE = Image("map", 900, 600, 1.25, Overlay("tiles", 10, 20, 30, 40), Georeference(9e4, LATTICE))


@pytest.mark.parametrize(
    ("kind", "stagger", "rows", "clockwise"),
    list(product(GRID_KINDS, ("even", "odd"), (4, 5), (True, False))),
)
def test_everything_stays_over_the_same_part_of_the_picture(kind, stagger, rows, clockwise):
    old = Grid(kind, 7, rows, stagger, (40.0, 55.0), (50.0, 61.0), 3.0, -1.0, corner=(-2, 1))
    units = {
        str(facing): Unit(str(facing), "counter", (1, 2), values={"facing": facing})
        for facing in range(1, len(old.directions) + 1)
    }
    board = Board(old, IMAGE, walls={1: Wall(((0.3, 1.7), (2.0, 2.5)))})
    turned = rotate_map(State("free", board=board, units=units), clockwise, ASSETS).state
    new = turned.board.grid

    def expected(point):
        x, y = to_pixel(old, point)
        return pytest.approx((600 - y, x) if clockwise else (y, 900 - x))

    assert len(list(new.cells())) == 7 * rows
    for cell in old.cells():
        assert to_pixel(new, new.centre(new.cell(old.name(cell)))) == expected(old.centre(cell))
    assert to_pixel(new, turned.board.walls[1].points[0]) == expected((0.3, 1.7))
    for name, unit in turned.units.items():
        ahead = new.ahead(unit.at, unit.values["facing"])
        assert new.name(ahead) == old.name(old.ahead((1, 2), int(name)))


def test_the_overlay_and_the_place_on_the_earth_turn_with_the_image():
    image = rotate_map(State("free", board=Board(image=IMAGE)), True, ASSETS).state.board.image
    assert replace(image, earth=None) == Image(
        "turned map", 600, 900, 0.8, Overlay("turned tiles", 540, 10, 40, 30)
    )
    assert image.earth == Georeference(6e4, (LATTICE[2], LATTICE[0], LATTICE[3], LATTICE[1]))


def mission():
    goals = {"there": {"side": "blue", "type": "reach", "at": "C4"}}
    units = jet(), bandit(at="B9", task_at="E5"), convoy("A1", route=["A4", "F2"])
    terrain = {"forest": ["D2"]}
    return duel(*units, goals=goals, terrain=terrain, format=2, grid={"rows": 14})


def test_a_turned_mission_reads_and_plays_the_same(tmp_path):
    session = mission()
    before = view_as_json(session.state)
    session.edit(rotate_map(session.state, True, {}))
    save_game(session, tmp_path / "turned.toml")
    session = open_game(tmp_path / "turned.toml")
    after, grid = view_as_json(session.state), session.state.board.grid
    assert (grid.kind, grid.columns, grid.rows) == ("hex-pointy", 14, 21)
    assert [{**unit, "facing": 0} for unit in after["units"]] == [
        {**unit, "facing": 0} for unit in before["units"]
    ]
    assert session.state.board.terrain == {grid.cell("D2"): "forest"}
    assert tuple(session.state.tables["goals"]["there"]["at"]) == grid.cell("C4")
    play(session, "done blue", "done red")
    assert facts(session, "P1", "at") + facts(session, "T3", "at") == ("K7", "A2")


def test_turning_back_gives_the_map_again():
    state = mission().state
    assert rotate_map(rotate_map(state, True, {}).state, False, {}).state == state


def test_a_game_in_progress_is_not_turned():
    session = mission()
    play(session, "done blue")
    with pytest.raises(InvalidValue, match="only before the first order"):
        rotate_map(session.state, True, {})
