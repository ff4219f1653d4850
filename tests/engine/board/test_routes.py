import math
import random
from itertools import pairwise

import pytest

from hexwright_engine.board.board import Board, Wall, edge
from hexwright_engine.board.grid import GRID_KINDS, Grid
from hexwright_engine.board.routes import Router


@pytest.mark.parametrize("kind", GRID_KINDS)
@pytest.mark.parametrize("seed", range(4))
def test_a_route_is_as_cheap_as_any(kind, seed):
    rng, grid = random.Random(seed), Grid(kind, 7, 7)
    cells = list(grid.cells())
    kinds = ["forest", "water", "mountain", "solid"]
    terrain = {cell: rng.choice(kinds) for cell in rng.sample(cells, 28)}
    roads = {edge(cell, rng.choice(grid.neighbours(cell))): "" for cell in rng.sample(cells, 12)}
    router, start = Router(Board(grid, terrain=terrain, roads=roads)), rng.choice(cells)

    steps = [(a, b, router.step_cost(a, b)) for a in cells for b in grid.neighbours(a)]
    least = dict.fromkeys(cells, math.inf) | {start: 0}
    for _ in cells:
        for a, b, cost in steps:
            least[b] = min(least[b], least[a] + (cost or math.inf))

    for end in cells:
        route = router.route(start, end)
        assert (route.cost if route else math.inf) == pytest.approx(least[end])
        if route:
            assert (route.cells[0], route.cells[-1]) == (start, end)
            assert sum(router.step_cost(*s) for s in pairwise(route.cells)) == pytest.approx(
                route.cost
            )


def corridor(**drawn):
    route = Router(Board(Grid("square", 3, 1), **drawn)).route((0, 0), (2, 0))
    return route and route.cost


def test_terrain_costs_and_a_road_bridges_water():
    bridge = {((0, 0), (1, 0)): "", ((1, 0), (2, 0)): ""}
    assert corridor(terrain={(1, 0): "forest"}) == 3
    assert corridor(terrain={(1, 0): "water"}) is None
    assert corridor(terrain={(1, 0): "water"}, roads=bridge) == 1


@pytest.mark.parametrize(("door", "opened", "cost"), [(0, 0, None), (1, 0, None), (1, 1, 2)])
def test_walls_and_closed_doors_bar_the_way(door, opened, cost):
    assert corridor(walls={1: Wall(((1, 0), (1, 1)), door, opened)}) == cost


def test_a_diagonal_does_not_cut_a_solid_corner():
    board = Board(Grid("square", 2, 2), terrain={(1, 0): "solid"})
    assert Router(board).route((0, 0), (1, 1)).cells == [(0, 0), (0, 1), (1, 1)]
