"""Where to fly with nothing to attack: about the map, or off it."""

import math

from hexwright_engine.board.grid import Grid
from hexwright_engine.board.labels import Cell
from hexwright_engine.rules.air.detection import EYESIGHT

SWEEP = 2 * EYESIGHT
"""Hexes between the points of a search, so that little goes unseen between them."""


def search_point(grid: Grid, turn: int, speed: int, place: int, searchers: int) -> Cell:
    """Bots remember nothing, so each follows a point that sweeps to and fro as the turns pass.

    The first two set out from the middle in opposite directions, and other pairs are spaced out.
    """
    columns, rows = _stops(grid.columns), _stops(grid.rows)
    tour = [
        (column, row)
        for index, column in enumerate(columns)
        for row in (reversed(rows) if index % 2 else rows)
    ]
    pair, second = divmod(place, 2)
    start = len(tour) // 2 + pair * 2 * len(tour) // searchers
    travelled = (turn - 1) // math.ceil(SWEEP / speed)
    tour += tour[-2:0:-1]
    return tour[(start + (-travelled if second else travelled)) % len(tour)]


def _stops(hexes: int) -> list[int]:
    count = math.ceil(hexes / SWEEP)
    return [(2 * index + 1) * hexes // (2 * count) for index in range(count)]


def nearest_edge(grid: Grid, cell: Cell) -> Cell:
    column, row = cell
    edges = (column, 0), (column, grid.rows - 1), (0, row), (grid.columns - 1, row)
    return min(edges, key=lambda edge: grid.distance(cell, edge))
