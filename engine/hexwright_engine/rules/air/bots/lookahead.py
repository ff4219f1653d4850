"""Estimates of an aircraft's next move, assuming level flight far from the map's edge.

The results depend on a few small numbers, so each is computed once for all games.
"""

from functools import cache, lru_cache

import numpy as np

from hexwright_engine.board.grid import Grid
from hexwright_engine.rules.air.bots.geometry import (
    Bearing,
    Ints,
    Number,
    Scores,
    in_firing_position,
    offset,
    on_map,
)
from hexwright_engine.rules.air.combatants import Aircraft
from hexwright_engine.rules.air.weapons import Weapon

HORIZON = 14
"""The limit on moves and ranges, which keeps the tables small."""
_STEPS = ((1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1), (1, 0))
"""The bearing of one hex's step, for each number of sides turned right."""


def _agility(plane: Aircraft) -> tuple[int, int]:
    """Return the hexes that an aircraft will fly, and the sides it may turn after each (A8)."""
    return min(plane.speed, HORIZON), 2 if plane.can_turn_sharply else 1


@cache
def _ends(hexes: int, sides: int) -> frozenset[tuple[int, int, int]]:
    """Return each bearing that a move can end at, with the sides turned."""
    if not hexes:
        return frozenset({(0, 0, 0)})
    return frozenset(
        (left + _STEPS[turned][0], right + _STEPS[turned][1], (turned + turn) % 6)
        for left, right, turned in _ends(hexes - 1, sides)
        for turn in range(-sides, sides + 1)
    )


@cache
def _hexes(hexes: int, sides: int) -> Bearing:
    return Bearing(*np.array(sorted({end[:2] for end in _ends(hexes, sides)})).T)


def next_hexes(grid: Grid, plane: Aircraft) -> tuple[Ints, Ints]:
    """Return the axial coordinates at which an aircraft may end its move. There is at least one."""
    (q, r), (dq, dr) = grid.to_axial(plane.at), offset(grid, plane.facing, _hexes(*_agility(plane)))
    inside = on_map(grid, q + dq, r + dr)
    if plane.stalled or not inside.any():
        return np.array([q]), np.array([r])
    return q + dq[inside], r + dr[inside]


@lru_cache(maxsize=256)
def _field_of_fire(hexes: int, sides: int, weapon: Weapon, sector: int) -> Scores:
    """Return the share of moves that can fire on a target, by levels apart and bearing.

    The array's border is all zeros, to stand for whatever lies beyond.
    """
    reach = weapon.farthest + 1
    width = 2 * reach + 1
    left, right = np.mgrid[-reach : reach + 1, -reach : reach + 1]
    levels = np.arange(reach + 2).reshape(-1, 1, 1)
    patterns = []
    for _turned in _STEPS:
        patterns.append(in_firing_position(weapon, Bearing(left, right), levels, sector))
        left, right = right, right - left  # The same hexes, once it has turned a side right.

    ends = _ends(hexes, sides)
    field = np.zeros((len(levels), width + 2 * hexes, width + 2 * hexes))
    for end_left, end_right, turned in ends:
        x, y = end_left + hexes, end_right + hexes
        field[:, x : x + width, y : y + width] += patterns[turned]
    return field / len(ends)


def firing_chance(
    plane: Aircraft, weapon: Weapon, target: Bearing, levels: Number, sector: int
) -> Scores:
    """Return the share of an aircraft's next moves that could fire the weapon at a target there."""
    shape = Weapon("", weapon.type, min(weapon.nearest, HORIZON), min(weapon.farthest, HORIZON))
    field = _field_of_fire(*_agility(plane), shape, sector)
    middle = field.shape[1] // 2
    left, right = (np.minimum(np.maximum(steps, -middle), middle) + middle for steps in target)
    return np.asarray(field[np.minimum(levels, len(field) - 1), left, right])
