"""Where hexsides lie in grid space, and the types that every map can use."""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from hexwright_engine.board.board import Board, HexsideType
from hexwright_engine.board.grid import Grid, Point
from hexwright_engine.board.labels import Cell
from hexwright_engine.text import N_, _

Pair = tuple[Cell, Cell]
"""Two neighbours. A one-way type counts from the first to the second."""

STANDARD_HEXSIDES: Mapping[str, HexsideType] = {
    N_("river"): HexsideType("#339af0", cost=2, shift=-1),
    N_("stream"): HexsideType("#74c0fc", cost=1),
    N_("slope"): HexsideType("#a9713c", cost=1, shift=-1, one_way=True),
    N_("trench"): HexsideType("#868e96", cost=1, shift=-2, one_way=True),
    N_("cliff"): HexsideType("#4a3426", passable=False, blocks_zones=True),
}
"""The types on offer. One joins a board's own when it is first drawn."""


class Hexside(NamedTuple):
    """One type of hexside between two cells."""

    pair: Pair
    type: str


def hexside_name(key: str) -> str:
    """Return a type's name for display. Only the standard ones are translated."""
    return _(key) if key in STANDARD_HEXSIDES else key


def hexsides_of(board: Board) -> Iterator[Hexside]:
    """Yield every hexside of a board."""
    for pair, names in sorted(board.hexsides.items()):
        for name in names:
            yield Hexside(pair, name)


def ends_of(grid: Grid, pair: Pair) -> tuple[Point, Point]:
    """Return the corners that two neighbours share. From the first, `pair[0]` is on the right."""
    (x0, y0), (x1, y1) = grid.centre(pair[0]), grid.centre(pair[1])
    half = 0.5 / math.sqrt(3) if grid.is_hex else 0.5
    x, y, dx, dy = (x0 + x1) / 2, (y0 + y1) / 2, (y0 - y1) * half, (x1 - x0) * half
    return (x - dx, y - dy), (x + dx, y + dy)


def nearest_pair(grid: Grid, point: Point) -> Pair | None:
    """Return the cell at a point and its nearest neighbour, or None if either is off the map."""
    cell = grid.cell_at(point)
    facings = range(1, len(grid.directions) + 1, 1 if grid.is_hex else 2)
    around = (grid.ahead(cell, facing) for facing in facings)
    other = min(around, key=lambda each: math.dist(grid.centre(each), point))
    return (cell, other) if cell in grid and other in grid else None


def nearest_corner(grid: Grid, point: Point) -> Point:
    """Return the corner of a cell that is nearest to a point."""
    return min(grid.corners(grid.cell_at(point)), key=lambda each: math.dist(each, point))


def pairs_between(grid: Grid, start: Point, end: Point) -> list[Pair]:
    """Return the sides that lead from one corner to another, each with its right cell first.

    Some of their cells may be off the map.
    """
    pairs = []
    while math.dist(start, end) > 0.01:
        # Points all round the corner, none of them on a side, find the cells that meet there.
        angles = (index * math.tau / 12 + 0.1 for index in range(12))
        x, y = start
        cells = sorted({grid.cell_at((x + math.sin(a) / 5, y + math.cos(a) / 5)) for a in angles})
        sides = [(one, other) for one in cells for other in cells if one != other]
        onward = [pair for pair in sides if math.dist(ends_of(grid, pair)[0], start) < 0.01]
        pairs.append(min(onward, key=lambda pair: math.dist(ends_of(grid, pair)[1], end)))
        start = ends_of(grid, pairs[-1])[1]
    return pairs
