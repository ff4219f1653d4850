"""Walls at the attacker's very corner, which "gives no way through" them (S4).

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


class _Spoke(NamedTuple):
    """Something that leads away from the corner."""

    angle: float
    slack: float
    """How far its angle may be out and it still touch what it was meant to."""
    cause: CoverSource


def hits_at_corner(plan: BoardLayout, cone: Cone, attacker: Cell) -> dict[CoverSource, Hit]:
    """What stands between the attacker and some of the cone's lines, where they start."""
    spokes = list(_spokes(plan, cone, attacker))
    if not spokes:
        return {}

    def rising_from(side: float) -> dict[CoverSource, Hit]:
        """What is met in turning from a side of the attacker's square up to the last edge."""
        return {
            cause: Hit(0, (max(angle, cone.first) + cone.last) / 2)
            for angle, slack, cause in spokes
            if side - slack <= angle < cone.last - slack
        }

    def falling_from(side: float) -> dict[CoverSource, Hit]:
        """The same, down to the first edge."""
        return {
            cause: Hit(0, (cone.first + min(angle, cone.last)) / 2)
            for angle, slack, cause in spokes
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
            return {cause: hit for cause, hit in rising.items() if cause in falling}
        case _:
            # The target is straight on through the corner, so either way round it will do.
            rising, falling = rising_from(-_QUARTER), falling_from(2 * _QUARTER)
            edge_on = all(abs(angle - spokes[0].angle) <= slack for angle, slack, _ in spokes)
            return falling | rising if rising and falling and not edge_on else {}


def _spokes(plan: BoardLayout, cone: Cone, attacker: Cell) -> Iterator[_Spoke]:
    for wall in plan.walls_at(attacker):
        if clipped(wall, cone.corner, _AXES, TOUCH_DISTANCE):
            for x, y in map(cone.from_grid, wall):
                if max(abs(x), abs(y)) > TOUCH_DISTANCE:
                    yield _Spoke(
                        _angle(x, y),
                        TOUCH_DISTANCE / math.hypot(x, y),
                        CoverSource("wall", points=wall),
                    )
    # A solid square at either hand closes that way round as a wall along its diagonal would.
    column, row = cone.corner
    for cell in ((column - 1, row - 1), (column, row - 1), (column - 1, row), (column, row)):
        if (
            cell in plan.opaque
            and cell != attacker
            and (place := cone.local_corner(cell)) != (0, 0)
        ):
            yield _Spoke(_angle(place[0] + 0.5, place[1] + 0.5), 0, CoverSource("solid", cell))


def _angle(x: float, y: float) -> float:
    """Within half a turn of the target's quarter's middle, so that no axis is on the seam."""
    return _QUARTER / 2 + math.remainder(math.atan2(y, x) - _QUARTER / 2, math.tau)
