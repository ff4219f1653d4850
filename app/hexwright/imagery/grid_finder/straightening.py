"""Measures how far folds have shifted a print from its grid, and moves it back."""

from pathlib import PurePath
from typing import NamedTuple

import numpy as np

from hexwright.imagery.grid_finder.edge_fit import Fit, rank_pitch
from hexwright.imagery.grid_finder.line_filters import Array
from hexwright_engine.files import images
from hexwright_engine.model.assets import Asset

_VISIBLE_PIXELS, _VISIBLE_SHARE = 1.2, 0.02
"""The least misfit that is worth mending: in pixels of the shrunk image, and in cells."""
_SAMPLES_IN_A_CELL = 3


class Misfit(NamedTuple):
    """How far the print lies from the grid, all over an image."""

    offsets: Array
    """The offsets in pixels, at the centres of equal blocks, by row and column."""
    worst: float
    """The longest offset at a printed cell."""


def measure_misfit(
    folded: Fit, flat: Fit, ranks: Array, size: Array, shrink: float
) -> Misfit | None:
    """Return how far one fit is from the other, or None if these cells would not show it."""
    centres = ranks * rank_pitch(flat.lattice.kind)
    worst = float(np.hypot(*(folded.to_pixels(centres) - flat.to_pixels(centres)).T).max())
    if worst < max(_VISIBLE_PIXELS, _VISIBLE_SHARE * flat.lattice.size):
        return None
    counts = np.ceil(size / flat.lattice.size * _SAMPLES_IN_A_CELL).astype(int)
    marks = (
        (np.arange(count) + 0.5) * side / count for count, side in zip(counts, size, strict=True)
    )
    pixels = np.stack(np.meshgrid(*marks), axis=-1)
    points = (pixels - flat.centre) @ np.linalg.inv(flat.lattice.axes)
    return Misfit((folded.to_pixels(points) - pixels) * shrink, worst * shrink)


def straightened(asset: Asset, misfit: Misfit) -> Asset:
    """Return a copy of an image, of the same size, with its print moved onto the grid."""
    vips, image = images.vips(), images.decode(asset.data)
    coarse = vips.Image.new_from_array(misfit.offsets.astype(np.float32))
    offsets = coarse.resize(
        image.width / coarse.width, vscale=image.height / coarse.height, kernel="linear"
    )
    # Kept on the image, or the strip that a part moves away from would be transparent.
    source, last = (
        vips.Image.xyz(image.width, image.height) + offsets,
        [image.width - 1, image.height - 1],
    )
    source = (source < 0).ifthenelse(0, (source > last).ifthenelse(last, source))
    moved = image.mapim(source, interpolate=vips.Interpolate.new("bicubic"), extend="copy")
    return images.encoded_like(asset, moved, f"{PurePath(asset.name).stem}-straight")
