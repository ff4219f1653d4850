"""Resamples cells' heights when the grid is refitted, so that they stay with the image."""

import math
from collections.abc import Mapping
from itertools import product
from typing import Any

from hexwright_engine.board.grid import Grid
from hexwright_engine.board.grid_fitting import to_pixel
from hexwright_engine.board.labels import Cell
from hexwright_engine.lazy_numpy import np

_MIN_KNOWN_WEIGHT = 0.2
"""The weight that a cell needs on known heights. A corner cell's own corner has a quarter."""


def are_aligned(one: Grid, other: Grid) -> bool:
    """Return whether each cell lies over the same part of the image in both grids."""
    parts = ("kind", "stagger", "origin", "step", "rotation", "skew")
    return all(getattr(one, part) == getattr(other, part) for part in parts)


def resample_heights(heights: Mapping[Cell, int], old: Grid, new: Grid) -> dict[Cell, int]:
    """Return heights for the new grid, each interpolated from the four nearest old centres."""
    known = {old.to_axial(cell): metres for cell, metres in heights.items()}
    cells = list(product(new.column_range, new.row_range))
    to_old = _axial_to_image(new) @ np.linalg.inv(_axial_to_image(old))
    old_positions = np.array([(*new.to_axial(cell), 1) for cell in cells]) @ to_old[:, :2]
    resampled = {}
    for cell, (q, r) in zip(cells, old_positions.tolist(), strict=True):
        q0, r0, total, known_weight = math.floor(q), math.floor(r), 0.0, 0.0
        for near in ((q0, r0), (q0 + 1, r0), (q0, r0 + 1), (q0 + 1, r0 + 1)):
            if near in known:
                weight = (1 - abs(q - near[0])) * (1 - abs(r - near[1]))
                total, known_weight = total + weight * known[near], known_weight + weight
        if known_weight >= _MIN_KNOWN_WEIGHT:
            resampled[cell] = round(total / known_weight)
    return resampled


def _axial_to_image(grid: Grid) -> Any:
    """Return the matrix that takes the row (q, r, 1) to (x, y, 1)."""
    steps = (1, 0), (0, 1), (0, 0)
    rows = np.array([(*to_pixel(grid, grid.centre(grid.from_axial(*at))), 1) for at in steps])
    rows[:2] -= rows[2]
    return rows
