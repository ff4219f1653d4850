"""Cover from walls at the attacker's own corner, which "gives no way through" them (S4).

The lines start on such a wall, so they never cross it. The attacker is taken to look from just
inside its square instead, as near the corner and on whichever side of it suits it best. Then it can
shoot past a wall's end, but not back round it, and not through a joint.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from hexwright_engine.board.labels import Cell
from hexwright_engine.board.sight.geometry import TOUCH_DISTANCE, clipped
from hexwright_engine.rules.skirmish.geometry.board_layout import BoardLayout
from hexwright_engine.rules.skirmish.geometry.cover_result import CoverSource
from hexwright_engine.rules.skirmish.geometry.sight_cone import Cone, Hit

_QUARTER = math.pi / 2
_AXES = (1, 0), (0, 1), (-1, 0), (0, -1)


class _CornerWall(NamedTuple):
    """A wall, or a solid square, that leads away from the corner."""

    angle: float
    slack: float
    """The tolerance of its angle, within which it still counts as touching."""
    source: CoverSource


def hits_at_corner(layout: BoardLayout, cone: Cone, attacker: Cell) -> dict[CoverSource, Hit]:
    """Return the obstacles between the attacker and the start of some of the cone's lines."""
    walls = list(_corner_walls(layout, cone, attacker))
    if not walls:
        return {}

    def rising_from(side: float) -> dict[CoverSource, Hit]:
        """Return the obstacles between a side of the attacker's square and the last edge."""
        return {
            source: Hit(0, (max(angle, cone.first) + cone.last) / 2)
            for angle, slack, source in walls
            if side - slack <= angle < cone.last - slack
        }

    def falling_from(side: float) -> dict[CoverSource, Hit]:
        """Return the obstacles between a side of the attacker's square and the first edge."""
        return {
            source: Hit(0, (cone.first + min(angle, cone.last)) / 2)
            for angle, slack, source in walls
            if cone.first + slack < angle <= side + slack
        }

    match cone.local_corner(attacker):
        case (0, -1):
            return rising_from(0)
        case (-1, 0):
            return falling_from(_QUARTER)
        case (0, 0):
            # The lines cross its own square, so only a wall that divides them is in the way.
            rising, falling = rising_from(0), falling_from(_QUARTER)
            return {source: hit for source, hit in rising.items() if source in falling}
        case _:
            # The target is straight on through the corner, so either way round it will do.
            rising, falling = rising_from(-_QUARTER), falling_from(2 * _QUARTER)
            edge_on = all(abs(angle - walls[0].angle) <= slack for angle, slack, _ in walls)
            return falling | rising if rising and falling and not edge_on else {}


def _corner_walls(layout: BoardLayout, cone: Cone, attacker: Cell) -> Iterator[_CornerWall]:
    for wall in layout.walls_at(attacker):
        if clipped(wall, cone.corner, _AXES, TOUCH_DISTANCE):
            for x, y in map(cone.from_grid, wall):
                if max(abs(x), abs(y)) > TOUCH_DISTANCE:
                    yield _CornerWall(
                        _angle(x, y),
                        TOUCH_DISTANCE / math.hypot(x, y),
                        CoverSource("wall", points=wall),
                    )
    # A solid square at either hand closes that way round as a wall along its diagonal would.
    column, row = cone.corner
    for cell in ((column - 1, row - 1), (column, row - 1), (column - 1, row), (column, row)):
        if (
            cell in layout.opaque
            and cell != attacker
            and (local := cone.local_corner(cell)) != (0, 0)
        ):
            yield _CornerWall(_angle(local[0] + 0.5, local[1] + 0.5), 0, CoverSource("solid", cell))


def _angle(x: float, y: float) -> float:
    """Return a point's angle within half a turn of 45°, so that it never wraps at an axis."""
    return _QUARTER / 2 + math.remainder(math.atan2(y, x) - _QUARTER / 2, math.tau)
