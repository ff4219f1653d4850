"""Destinations for a bot with nothing to attack: a search pattern, or the map's edge."""

import math

from hexwright_engine.board.grid import Grid
from hexwright_engine.board.labels import Cell
from hexwright_engine.rules.air.detection import VISUAL_RANGE

SEARCH_SPACING = 2 * VISUAL_RANGE
"""The hexes between the points of a search, so that little goes unseen between them."""


def search_point(grid: Grid, turn: int, speed: int, searcher: int, searchers: int) -> Cell:
    """Return the hex that one of several searching aircraft should fly towards this turn.

    Bots remember nothing, so each follows a point that sweeps to and fro as the turns pass. The
    first two set out from the middle in opposite directions, and other pairs are spaced out.
    """
    columns, rows = _stops(grid.column_range), _stops(grid.row_range)
    tour = [
        (column, row)
        for index, column in enumerate(columns)
        for row in (reversed(rows) if index % 2 else rows)
    ]
    pair, second = divmod(searcher, 2)
    start = len(tour) // 2 + pair * 2 * len(tour) // searchers
    travelled = (turn - 1) // math.ceil(SEARCH_SPACING / speed)
    tour += tour[-2:0:-1]
    return grid.nearest(tour[(start + (-travelled if second else travelled)) % len(tour)])


def _stops(hexes: range) -> list[int]:
    count = math.ceil(len(hexes) / SEARCH_SPACING)
    return [hexes[(2 * index + 1) * len(hexes) // (2 * count)] for index in range(count)]


def nearest_edge(grid: Grid, cell: Cell) -> Cell:
    """Return the nearest end of a hex's column or row.

    Holes in the map are ignored, since they may be too small to leave by.
    """
    column, row = cell
    down = [(column, each) for each in grid.row_range]
    across = [(each, row) for each in grid.column_range]
    lines = down, down[::-1], across, across[::-1]
    edges = (next((each for each in line if each in grid), cell) for line in lines)
    return min(edges, key=lambda edge: grid.distance(cell, edge))
