"""Positions relative to an aircraft's nose, computed for many hexes at once.

This only narrows the search. `AttackRules.assess_attack` decides whether an attack is legal.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexwright_engine.board.grid import Grid
from hexwright_engine.rules.air.weapons import Weapon

Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]
Scores = NDArray[np.float64]
Number = Ints | int


class Bearing(NamedTuple):
    """A position as steps along the two hex rows that bound the wide sector (A18).

    The hex dead ahead is (1, 1).
    """

    left: Ints
    right: Ints

    @property
    def distance(self) -> Ints:
        left, right = self
        return (abs(left) + abs(right) + abs(left - right)) // 2

    @property
    def dead_ahead(self) -> Mask:
        return np.equal(self.left, self.right) & (self.left > 0)

    def in_sector(self, degrees: int) -> Mask:
        left, right = self
        if degrees == 120:
            return (left >= 0) & (right >= 0) & (left + right > 0)
        return (left <= 2 * right) & (right <= 2 * left) & (left > 0)


def step(grid: Grid, facing: Number) -> tuple[Ints, Ints]:
    """Return the axial step for a facing, which may be outside 1 to 6."""
    dq, dr = np.array(grid.directions).T
    return dq[(facing - 1) % 6], dr[(facing - 1) % 6]


def bearing(grid: Grid, facing: Number, dq: Number, dr: Number) -> Bearing:
    """Return the bearing of an axial offset."""
    (lq, lr), (rq, rr) = step(grid, facing - 1), step(grid, facing + 1)
    return Bearing(dq * rr - dr * rq, dr * lq - dq * lr)


def offset(grid: Grid, facing: int, where: Bearing) -> tuple[Ints, Ints]:
    """Return the axial offset of a bearing."""
    (lq, lr), (rq, rr) = step(grid, facing - 1), step(grid, facing + 1)
    return where.left * lq + where.right * rq, where.left * lr + where.right * rr


def on_map(grid: Grid, q: Ints, r: Ints) -> Mask:
    """Return which of these axial coordinates are on the map."""
    # The conversion is plain arithmetic, so it works on arrays as well.
    column, row = np.array(grid.from_axial(q, r))  # type: ignore[arg-type]
    (left, top), (right, bottom) = grid.corner, grid.far_corner
    inside: Mask = (column >= left) & (column <= right) & (row >= top) & (row <= bottom)
    if grid.off_map:
        inside[inside] = ~_off_map_mask(grid)[column[inside] - left, row[inside] - top]
    return inside


@lru_cache(maxsize=1)
def _off_map_mask(grid: Grid) -> Mask:
    marked = np.zeros((grid.columns, grid.rows), np.bool_)
    columns, rows = (np.array(list(grid.off_map)) - grid.corner).T
    marked[columns, rows] = True
    return marked


def can_circle(grid: Grid, q: Ints, r: Ints, facing: Ints) -> Mask:
    """Return where a full turn to one side stays on the map, so that any speed is safe."""
    turns = np.multiply.outer((1, -1), np.arange(6))[..., np.newaxis]
    dq, dr = step(grid, facing + turns)
    inside = on_map(grid, q + dq.cumsum(axis=1), r + dr.cumsum(axis=1))
    return np.asarray(inside.all(axis=1).any(axis=0))


def in_firing_position(weapon: Weapon, target: Bearing, levels: Number, sector: int) -> Mask:
    """Return where a target, `levels` above or below, is in position for an aircraft's weapon."""
    distance = target.distance + (levels if weapon.type == "air-missile" else 0)
    in_range = (weapon.nearest <= distance) & (distance <= weapon.farthest)
    if weapon.type in ("air-missile", "ground-missile"):
        return in_range & target.in_sector(sector)
    lined_up = (
        distance == 0 if weapon.type in ("bomb", "dogfight") else target.dead_ahead & in_range
    )
    return np.logical_and(lined_up, levels <= 1)
