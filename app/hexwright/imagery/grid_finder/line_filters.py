"""Image filters that make a grid's lines stand out from the art."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexwright_engine.files import images

Array = NDArray[Any]

FILTER_COUNT = 3
_MAX_PIXELS = 2_500_000
JPEG_BLOCK = 8


class Filtered(NamedTuple):
    """An image's thin features, and what they were measured against."""

    detail: Array
    ground: Array
    """The level around each pixel."""
    gain: Array
    """The factor by which each pixel's contrast was scaled, which is low in bold art."""
    may_dip: bool
    """Whether lines may be dips in the detail, as well as ridges."""
    lowest: int = 0
    """The lowest level that the ground can have. The highest is 255."""


def load_shrunk(data: bytes) -> tuple[Array, float]:
    """Return an image's three bands, upright and shrunk to a working size, and the factor."""
    image = images.stream(data)
    shrink = max(1.0, math.sqrt(image.width * image.height / _MAX_PIXELS))
    shrink = min(shrink, image.width, image.height)
    halved = 2 ** int(math.log2(shrink))
    with images.reporting_damage():
        image = (images.stream(data, halved) if halved > 1 else image).copy_memory().autorot()
    if shrink / halved < 1.2:
        shrink = halved
    else:
        # Not `resize`, which moves the picture by part of a pixel where the sizes do not divide.
        scale = halved / shrink
        image = image.affine(
            [scale, 0, 0, scale], idx=0.5, idy=0.5, odx=-0.5, ody=-0.5, extend="copy"
        )
    bands = np.moveaxis(image.numpy(), -1, 0).astype(np.float32, order="C")
    if len(bands) == 4:  # On grey, both black lines and white ones show.
        bands[:3] += (255 - bands[3]) / 2
    return bands[:3], shrink


def _box_mean(values: Array, gap: int) -> Array:
    """Return the mean of each pixel and the eight that lie `gap` away."""
    wide = np.pad(values, gap, mode="symmetric")
    tall = wide[:, : -2 * gap] + wide[:, gap:-gap]
    tall += wide[:, 2 * gap :]
    total: Array = tall[: -2 * gap] + tall[gap:-gap]
    total += tall[2 * gap :]
    total *= 1 / 9
    return total


def _blurred(values: Array) -> Array:
    return _box_mean(_box_mean(values, 1), 3)


def _filtered(values: Array, shrink: float, *, may_dip: bool) -> Filtered:
    """Return the thin features, relative to their surroundings so that bold art counts no more."""
    ground = _blurred(values)
    detail: Array = values - ground
    gain = 1 / (_blurred(np.abs(detail)) + 1)
    detail *= gain
    np.clip(detail, -3, 3, out=detail)
    # JPEG's blocks are a perfect square grid, and outlast saving in another format.
    if shrink < JPEG_BLOCK / 2 and min(detail.shape) > 8 * JPEG_BLOCK:
        phases = round(JPEG_BLOCK / shrink) * (1 if shrink == 1 else 2)
        for lines in (detail, detail.T):
            phase = ((np.arange(len(lines)) + 0.5) * shrink / JPEG_BLOCK % 1 * phases).astype(int)
            means = lines.mean(axis=1)
            for value in np.unique(phase):
                # The median, so as to spare a true grid whose lines fall on every few blocks.
                means[phase == value] = np.median(means[phase == value])
            lines -= means[:, None]
    return Filtered(detail, ground, gain, may_dip)


def _gradient(bands: Array) -> Array:
    total = np.zeros_like(bands[0])
    for band in bands:
        total[1:-1, 1:-1] += np.square(band[1:-1, 2:] - band[1:-1, :-2])
        total[1:-1, 1:-1] += np.square(band[2:, 1:-1] - band[:-2, 1:-1])
    return _box_mean(np.sqrt(total), 1)


def filtered_images(bands: Array, shrink: float) -> Iterator[Filtered]:
    """Yield each filter's output, the likeliest first."""
    red, green, blue = bands
    yield _filtered(0.3 * red + 0.55 * green + 0.15 * blue, shrink, may_dip=True)
    # For tiles that meet with no line, and lines that are lighter here and darker there.
    # Its own level is made by the lines, and says nothing of the ground.
    yield _filtered(_gradient(bands), shrink, may_dip=False)._replace(ground=np.zeros_like(red))
    # For coloured lines that are as bright as the land.
    if (tint := red - 0.6 * green - 0.4 * blue).std() > 1:
        yield _filtered(tint, shrink, may_dip=True)._replace(lowest=-255)
