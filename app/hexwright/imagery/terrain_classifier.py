"""Classifies each cell's terrain by which of the GM's examples it looks most like."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexwright_engine.board.grid import Grid
from hexwright_engine.board.labels import Cell

Floats = NDArray[np.float32]

PIXELS_ACROSS = 16
"""The pixels across a cell that are enough to show its colour and texture."""

# Evenly spread over the middle of a cell, clear of any grid line that is printed on the picture.
_TURNS = np.arange(48)
_SAMPLE_POINTS = 0.42 * np.sqrt((_TURNS + 0.5) / len(_TURNS)) * np.exp(2.39996j * _TURNS)
_BATCH = 4096
_BLACK = 10
"""An offset before the logarithm, so that noise in dark pixels is not taken for colour."""
# The least difference that counts, in each of the values that `_feature_values` gives.
_MIN_SPREAD = np.array([0.12, 0.1, 0.12, 0.03, 0.03, 0.04, 0.04, 0.25], np.float32)
_MAX_EXAMPLES = 64
_CLOSE_CALL, _MAX_SURE_DISTANCE = 0.75, 2.2


class CellFeatures(NamedTuple):
    """The colour and texture of each cell that lies on the image, as a row of numbers."""

    cells: list[Cell]
    values: Floats


class Guesses(NamedTuple):
    """The guessed terrain of each cell, and the cells whose guess is doubtful."""

    terrain: dict[Cell, str]
    unsure: frozenset[Cell]


def cell_features(pixels: NDArray[np.uint8], scale: float, grid: Grid) -> CellFeatures:
    """Measure each cell. `pixels` are rows of RGBA, `scale` times the size of the map's image."""
    height, width = pixels.shape[:2]
    xx, xy, yx, yy, dx, dy = (each * scale for each in grid.to_image())
    all_cells, cells, values = list(grid.cells()), list[Cell](), []
    for start in range(0, len(all_cells), _BATCH):
        batch = all_cells[start : start + _BATCH]
        points = np.array([complex(*grid.centre(cell)) for cell in batch])[:, None] + _SAMPLE_POINTS
        x = np.floor(xx * points.real + yx * points.imag + dx).astype(np.intp)
        y = np.floor(xy * points.real + yy * points.imag + dy).astype(np.intp)
        here, right, below = (
            pixels[(y + down).clip(0, height - 1), (x + across).clip(0, width - 1)]
            for across, down in ((0, 0), (1, 0), (0, 1))
        )
        shown = (x >= 0) & (x < width) & (y >= 0) & (y < height) & (here[..., 3] > 127)
        kept = shown.mean(axis=1) >= 0.5
        cells += [cell for cell, keep in zip(batch, kept, strict=True) if keep]
        values.append(_feature_values(*(_logs(each[kept]) for each in (here, right, below))))
    return CellFeatures(cells, np.concatenate(values))


def _logs(pixels: NDArray[np.uint8]) -> Floats:
    """Return the pixels' logarithms, in which shade changes brightness but not hue or texture."""
    return np.log(pixels[..., :3].astype(np.float32) + _BLACK)


def _feature_values(here: Floats, right: Floats, below: Floats) -> Floats:
    """Return three values of brightness, four of hue and one of texture for each cell.

    They are taken from sorted samples, so that a printed label changes them little.
    """
    count = here.shape[1]
    low, middle, high = count // 5, count // 2, count - 1 - count // 5
    light = np.sort(here.mean(axis=2))
    red, blue = (np.sort(here[..., band] - here[..., 1]) for band in (0, 2))
    steps = np.sort((np.abs(here - right) + np.abs(here - below)).mean(axis=2))
    return np.column_stack(
        [
            light[:, [low, middle, high]],
            red[:, middle],
            blue[:, middle],
            red[:, low:high].mean(axis=1),
            blue[:, low:high].mean(axis=1),
            np.log(steps[:, :high].mean(axis=1) + 0.02),
        ]
    )


def classify(features: CellFeatures, examples: Mapping[Cell, str]) -> Guesses | None:
    """Guess the terrain of every cell but the examples.

    Return None until two terrains have examples on the image.
    """
    indices: dict[str, list[int]] = {}
    for index, cell in enumerate(features.cells):
        if cell in examples:
            indices.setdefault(examples[cell], []).append(index)
    if len(indices) < 2:
        return None
    groups = [features.values[own[:: 1 + len(own) // _MAX_EXAMPLES]] for own in indices.values()]
    # A number counts for less the more that it varies among the examples of one terrain.
    spread = np.sqrt(np.mean([group.var(axis=0) for group in groups], axis=0) + _MIN_SPREAD**2)
    distances = np.column_stack([_nearest(features.values / spread, g / spread) for g in groups])
    best, second = np.sort(distances)[:, :2].T
    doubtful = (best > _CLOSE_CALL * second) | (best > _MAX_SURE_DISTANCE)
    names = list(indices)
    matches = zip(features.cells, distances.argmin(axis=1).tolist(), strict=True)
    terrain = {cell: names[index] for cell, index in matches if cell not in examples}
    unsure = (features.cells[index] for index in np.flatnonzero(doubtful))
    return Guesses(terrain, frozenset(cell for cell in unsure if cell in terrain))


def _nearest(values: Floats, group: Floats) -> Floats:
    """Return the distance to the nearest example or to their mean, as a terrain's look can vary."""
    least = np.full(len(values), np.inf, np.float32)
    for example in (*group, group.mean(axis=0)):
        np.minimum(least, np.square(values - example).mean(axis=1), out=least)
    return np.sqrt(least)
