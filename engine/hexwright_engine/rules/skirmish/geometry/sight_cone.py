"""All the lines from one corner of the grid to one square.

Together they fill the convex hull of the two. Some line passes through a thing just when the thing
reaches the inside of that hull, and what only touches its outline is grazed.

A cone works in its own frame: the corner is the origin, and the axes are mirrored so that the
square lies where both are positive. Angles run from the x axis towards the y axis.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from hexwright_engine.board.grid import Point
from hexwright_engine.board.labels import Cell
from hexwright_engine.board.sight.geometry import (
    TOUCH_DISTANCE,
    Segment,
    clipped,
    point_along,
    unit_vector,
)

Corner = tuple[int, int]


class Hit(NamedTuple):
    """The distance and angle at which one of a cone's lines passes through something."""

    distance: float
    angle: float


class Cone:
    """All the lines from one corner of the grid to one square."""

    def __init__(self, corner: Corner, target: Cell) -> None:
        self.corner = corner
        self._signs = (1 if target[0] >= corner[0] else -1), (1 if target[1] >= corner[1] else -1)
        self._target = x, y = self.local_corner(target)
        self.first, self.last = _angle_span(self._target)
        """The angles of its two edges."""
        self._edge_normals = unit_vector((y, -x - 1)), unit_vector((-y - 1, x))

    def from_grid(self, point: Point) -> Point:
        """Convert a point from grid space to the cone's frame."""
        (x, y), (sign_x, sign_y) = self.corner, self._signs
        return (point[0] - x) * sign_x, (point[1] - y) * sign_y

    def local_corner(self, cell: Cell) -> Corner:
        """Return a square's least corner in the cone's frame."""
        x, y = self.from_grid((cell[0] + 0.5, cell[1] + 0.5))
        return math.floor(x), math.floor(y)

    def cells(self, *, ends_first: bool = False) -> Iterator[Cell]:
        """Yield the squares whose insides it crosses, the target too. Integers keep it exact.

        With `ends_first`, the columns come from both ends inwards, since crowds stand at the ends.
        """
        (x, y), (sign_x, sign_y) = self._target, self._signs
        column, row = self.corner[0] - (sign_x < 0), self.corner[1] - (sign_y < 0)
        for count in range(x + 1):
            i = (x - count // 2 if count % 2 else count // 2) if ends_first else count
            # From the first edge where it enters this column to the last where it leaves.
            least = i * y // (x + 1)
            most = min(y, ((i + 1) * (y + 1) - 1) // x) if x else y
            for j in range(least, most + 1):
                yield column + i * sign_x, row + j * sign_y

    def hit_on_cell(self, cell: Cell) -> Hit:
        """Return the hit on one of the squares that `cells` yields."""
        local = self.local_corner(cell)
        first, last = _angle_span(local)
        return Hit(math.hypot(*local), (max(first, self.first) + min(last, self.last)) / 2)

    def hit_on_wall(self, wall: Segment) -> Hit | None:
        """Return the hit on a wall, or None if it is missed, grazed or in line with the corner."""
        start, end = self.from_grid(wall[0]), self.from_grid(wall[1])
        longest = max(math.hypot(*start), math.hypot(*end), math.dist(start, end))
        if abs(start[0] * end[1] - start[1] * end[0]) <= TOUCH_DISTANCE * longest:
            return None
        far_corner = self._target[0] + 1, self._target[1] + 1
        between_edges = clipped((start, end), (0, 0), self._edge_normals, -TOUCH_DISTANCE)
        inside = between_edges and clipped(
            between_edges, far_corner, [(1, 0), (0, 1)], -TOUCH_DISTANCE
        )
        if not inside:
            return None
        x, y = point_along(inside, 0.5)
        return Hit(math.hypot(x, y), math.atan2(y, x))

    def line_through(self, hit: Hit) -> Segment:
        """Return a line from the corner, past the hit, to halfway across the rest of the target."""
        (x, y), cos, sin = self._target, math.cos(hit.angle), math.sin(hit.angle)
        enters, leaves = max(x / cos, y / sin), min((x + 1) / cos, (y + 1) / sin)
        length = (max(enters, hit.distance) + leaves) / 2
        (x0, y0), (sign_x, sign_y) = self.corner, self._signs
        return self.corner, (x0 + sign_x * cos * length, y0 + sign_y * sin * length)


def _angle_span(local: Corner) -> tuple[float, float]:
    """Return the angles between which a square lies."""
    x, y = local
    return math.atan2(y, x + 1), math.atan2(y + 1, x)
