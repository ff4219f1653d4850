"""Wall ends that nearly meet."""

import pytest

from hexwright_engine.board.board import Board, Wall
from hexwright_engine.board.grid import Grid
from hexwright_engine.board.sight import Sight
from hexwright_engine.board.wall_gaps import find_loose_ends

SQUARES = Grid("square", 7, 7)
ACROSS = [(0, 3), (7, 3)]


def board_of(walls, terrain=None, grid=SQUARES):
    walls = {index: Wall(tuple(points)) for index, points in enumerate(walls)}
    return Board(grid=grid, terrain=terrain or {}, walls=walls)


LOOSE = {
    "short of a T": ([ACROSS, [(3, 0), (3, 2.9)]], [(3, 2.9)]),
    "short of an L": ([[(0, 3), (2.95, 3)], [(3, 0), (3, 2.95)]], [(2.95, 3), (3, 2.95)]),
    "a room not quite closed": ([[(1, 1), (4, 1), (4, 4), (1, 4), (1, 1.1)]], [(1, 1), (1, 1.1)]),
    "joined to one, short of another": (
        [ACROSS, [(1, 0), (3, 2.9)], [(5, 0), (3, 2.9)]], [(3, 2.9)],
    ),
    "a wall of no length": ([ACROSS, [(3, 2.9), (3, 2.9)]], [(3, 2.9)]),
}  # fmt: skip
SOUND = {
    "no walls": [],
    "a short wall alone": [[(1, 1), (1.1, 1)]],
    "T joint": [ACROSS, [(3, 0), (3, 3)]],
    "T joint on a slant, as saved": [[(0, 2), (7, 5)], [(3, 0), (3, 3.285714)]],
    "overshooting": [ACROSS, [(3, 0), (3, 3.1)]],
    "a closed room": [[(1, 1), (4, 1), (4, 4), (1, 1)]],
    "a curve in short pieces": [[(1 + step / 50, 1 + step**2 / 500) for step in range(20)]],
    "a doorway": [[(0, 3), (3, 3)], [(4, 3), (7, 3)]],
}


@pytest.mark.parametrize("case", LOOSE)
def test_loose(case):
    walls, ends = LOOSE[case]
    assert find_loose_ends(board_of(walls)) == ends


@pytest.mark.parametrize("case", SOUND)
def test_sound(case):
    assert find_loose_ends(board_of(SOUND[case])) == []


def test_how_near_is_a_choice():
    board = board_of([ACROSS, [(3, 0), (3, 2.7)]])
    assert find_loose_ends(board) == []
    assert find_loose_ends(board, within=0.4) == [(3, 2.7)]


def test_an_open_door_still_has_to_fit():
    door = Wall(((3.1, 3), (4, 3)), door=True, open=True)
    board = Board(grid=SQUARES, walls={0: Wall(((0, 3), (3, 3))), 1: door})
    assert find_loose_ends(board) == [(3, 3), (3.1, 3)]


@pytest.mark.parametrize(
    ("kind", "x", "loose"),
    [("solid", 2.9, True), ("solid", 3, False), ("solid", 3.1, False), ("low", 2.9, False)],
)
def test_ending_at_terrain(kind, x, loose):
    board = board_of([[(0, 3.05), (x, 3.05)]], {(3, 2): kind, (3, 3): kind})
    assert find_loose_ends(board) == [(x, 3.05)] * loose


def test_ending_at_a_solid_hex():
    grid = Grid("hex-flat", 7, 7)
    x, y = grid.centre((3, 3))
    assert find_loose_ends(board_of([[(x, 0), (x, y - 0.6)]], {(3, 3): "solid"}, grid)) == [
        (x, y - 0.6)
    ]
    assert find_loose_ends(board_of([[(x, 0), (x, y - 0.5)]], {(3, 3): "solid"}, grid)) == []


@pytest.mark.parametrize("gap", [0, 1e-6, 1e-4, 0.1])
def test_an_end_is_loose_when_sight_gets_past_it(gap):
    board = board_of([[(3, 0), (3, 3.5)], [(3, 3.5 + gap), (3, 7)]])
    assert bool(find_loose_ends(board)) == bool(Sight(board).line((1, 3), (5, 3)))
