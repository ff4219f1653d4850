"""Hexsides: where they lie, drawing them, and what they cost a route."""

import math
from itertools import pairwise

import pytest

from hexwright_engine.board import hexsides
from hexwright_engine.board.board import Board
from hexwright_engine.board.grid import Grid
from hexwright_engine.board.routes import Router
from hexwright_engine.model.state import State
from hexwright_engine.ruleset.edits import hexside_edits


def empty(kind="hex-flat"):
    return State("free", board=Board(Grid(kind=kind, columns=6, rows=6)))


@pytest.mark.parametrize("kind", ["hex-flat", "hex-pointy", "square"])
def test_the_sides_between_two_corners_join_up(kind):
    grid = empty(kind).board.grid
    start = grid.corners((2, 2))[0]
    for end in (corner for cell in grid.cells() for corner in grid.corners(cell)):
        pairs = hexsides.pairs_between(grid, start, end)
        points = [start, *(point for pair in pairs for point in hexsides.ends_of(grid, pair)), end]
        assert all(math.dist(*gap) < 1e-6 for gap in list(pairwise(points))[::2])
        assert all(grid.distance(*pair) == 1 for pair in pairs)


def test_a_slope_costs_one_way_and_drawing_it_back_turns_it():
    low, high = (1, 1), (1, 2)
    state = hexside_edits.draw(empty(), [(low, high)], "slope").state
    assert [Router(state.board).step_cost(*way) for way in ((low, high), (high, low))] == [2, 1]
    state = hexside_edits.draw(state, [(high, low)], "slope").state
    assert state.board.hexsides == {(high, low): ("slope",)}
    assert hexside_edits.erase(state, [(low, high)]).state.board.hexsides == {}


def test_a_cliff_cannot_be_passed_diagonally_but_a_road_crosses_it():
    state = hexside_edits.draw(empty("square"), [((2, y), (3, y)) for y in range(6)], "cliff").state
    assert Router(state.board).route((2, 0), (3, 0)) is None
    bridged = state.with_board(roads={((2, 1), (3, 1)): ""}).board
    assert Router(bridged).route((2, 0), (3, 0)).cost == 2.5
