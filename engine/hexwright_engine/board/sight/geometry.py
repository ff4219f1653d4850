"""The tolerances and the plane geometry that line of sight uses."""

import math
from collections.abc import Iterable

import numpy as np

from hexwright_engine.board.grid import Box, Grid, Point
from hexwright_engine.board.labels import Cell

Segment = tuple[Point, Point]
Axial = tuple[int, int]
"""A cell, or a step between cells, in the coordinates of `Grid.to_axial`."""

TOUCH_DISTANCE = 2e-6
"""The distance within which a line touches an obstacle. Saving moves a point by up to 0.7e-6."""
INSET = 2**-16
"""The distance from a cell's sides to its core's.

It is well over `TOUCH_DISTANCE`, and is no number that a wall is saved at.
"""
APOTHEM = 0.5
"""The distance from a cell's centre to its sides, on every kind of grid."""
CORE_SCALE = (APOTHEM - INSET) / APOTHEM
"""A core's size, as a fraction of its cell's."""


def dot(one: Point, other: Point) -> float:
    return one[0] * other[0] + one[1] * other[1]


def unit_vector(vector: Point) -> Point:
    length = math.hypot(*vector)
    return vector[0] / length, vector[1] / length


def point_along(segment: Segment, fraction: float) -> Point:
    """Return the point at a fraction of the way along a segment."""
    (x0, y0), (x1, y1) = segment
    return x0 + (x1 - x0) * fraction, y0 + (y1 - y0) * fraction


def clipped(segment: Segment, centre: Point, normals: Iterable[Point], by: float) -> Segment | None:
    """Return the part of a segment at most `by` from the centre along every normal, or None."""
    (x0, y0), (x1, y1) = segment
    x0, y0, x1, y1 = x0 - centre[0], y0 - centre[1], x1 - centre[0], y1 - centre[1]
    first, last = 0.0, 1.0
    for nx, ny in normals:
        start, end = nx * x0 + ny * y0 - by, nx * x1 + ny * y1 - by
        if start > 0 and end > 0:
            return None
        if start > 0:
            first = max(first, start / (start - end))
        elif end > 0:
            last = min(last, start / (start - end))
    return (point_along(segment, first), point_along(segment, last)) if first <= last else None


def sides(corners: list[Point]) -> list[Segment]:
    """Return the sides of the polygon with these corners."""
    return list(zip(corners, corners[1:] + corners[:1], strict=True))


def side_normals(grid: Grid) -> list[Point]:
    """Return the outward unit normal of each side of a cell."""
    return [unit_vector(point_along(side, 0.5)) for side in sides(list(grid.outline))]


def core_corners(grid: Grid, cell: Cell) -> list[Point]:
    """Return the corners of a cell's core: the cell less a rim of `INSET`."""
    return [point_along((grid.centre(cell), corner), CORE_SCALE) for corner in grid.corners(cell)]


def cells_touching(grid: Grid, box: Box) -> set[Cell]:
    """Return the cells on the map that touch a box: those that no axis separates from it."""
    columns, rows = grid.span(box)
    if not columns or not rows:
        return set()
    left, top, right, bottom = box
    by_column = np.array([grid.centre((column, 0)) for column in columns])
    by_row = np.array([grid.centre((0, row)) for row in rows]) - grid.centre((0, 0))
    centres = by_column[:, None] + by_row - ((left + right) / 2, (top + bottom) / 2)

    axes = np.array([(1, 0), (0, 1), *side_normals(grid)]).T
    cell_reach = (np.array(grid.outline) @ axes).max(axis=0)
    box_reach = np.array([right - left, bottom - top]) / 2 @ np.abs(axes)
    across, down = (
        (np.abs(centres @ axes) <= cell_reach + box_reach + TOUCH_DISTANCE).all(axis=2).nonzero()
    )
    cells = zip((across + columns.start).tolist(), (down + rows.start).tolist(), strict=True)
    return set(cells) - grid.off_map
