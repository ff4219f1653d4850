"""Chooses the one clear line that is drawn to show that two cells see each other."""

import shapely

from hexwright_engine.board.grid import Point
from hexwright_engine.board.labels import Cell
from hexwright_engine.board.sight.beams import Beam, middle_line
from hexwright_engine.board.sight.geometry import (
    APOTHEM,
    CORE_SCALE,
    TOUCH_DISTANCE,
    Segment,
    clipped,
    core_corners,
    point_along,
    side_normals,
)
from hexwright_engine.board.sight.obstacles import Obstacles
from hexwright_engine.board.sight.sweep import Sweep

_DEPTHS = (1, 1 / 2, 1 / 4, 1 / 16, 1 / 256)
"""The fractions of the way across an end cell that a line is tried for."""


def line_along(obstacles: Obstacles, sweep: Sweep, beam: Beam, a: Cell, b: Cell) -> Segment:
    """Return the middle line of a beam that `sweep` found from a to b."""
    slope, intercept = middle_line(beam)
    # From a whole cell short of a's centre to a whole cell past b's, so that it crosses both.
    beyond = sweep.from_grid(obstacles.grid.centre(b))[0] + 1
    start, end = (sweep.to_grid((u, slope * u + intercept)) for u in (-1, beyond))
    return _end_point(obstacles, (end, start), a), _end_point(obstacles, (start, end), b)


def free_point(obstacles: Obstacles, cell: Cell) -> Point:
    """Return a point of a cell that is on no wall: its centre, if possible."""
    centre = obstacles.grid.centre(cell)
    if obstacles.is_clear((centre, centre), [cell]):
        return centre
    core = shapely.Polygon(core_corners(obstacles.grid, cell))
    walls = shapely.MultiLineString(obstacles.walls_touching(core))
    point = core.difference(walls.buffer(TOUCH_DISTANCE)).representative_point()
    return point.x, point.y


def _end_point(obstacles: Obstacles, line: Segment, cell: Cell) -> Point:
    """Return where to end a line that arrives in a cell: halfway along a clear stretch."""
    grid = obstacles.grid
    # The slack is for a line that only shaves a corner of the core.
    chord = clipped(
        line, grid.centre(cell), side_normals(grid), APOTHEM * CORE_SCALE + TOUCH_DISTANCE / 1000
    )
    assert chord is not None
    for depth in _DEPTHS:
        if obstacles.is_clear((chord[0], point_along(chord, depth)), [cell]):
            return point_along(chord, depth / 2)
    return chord[0]
