"""Image filters that make a grid's lines stand out from the art."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexwright_engine.files import images

Array = NDArray[Any]

FILTER_COUNT = 3
_MAX_PIXELS = 2_500_000
JPEG_BLOCK = 8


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


def _detail(values: Array, shrink: float) -> Array:
    """Return the thin features, relative to their surroundings so that bold art counts no more."""
    detail: Array = values - _blurred(values)
    detail /= _blurred(np.abs(detail)) + 1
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
    return detail


def _gradient(bands: Array) -> Array:
    total = np.zeros_like(bands[0])
    for band in bands:
        total[1:-1, 1:-1] += np.square(band[1:-1, 2:] - band[1:-1, :-2])
        total[1:-1, 1:-1] += np.square(band[2:, 1:-1] - band[:-2, 1:-1])
    return _box_mean(np.sqrt(total), 1)


def filtered_images(bands: Array, shrink: float) -> Iterator[tuple[Array, bool]]:
    """Yield each filter's output, the likeliest first, with whether lines may be dips in it."""
    red, green, blue = bands
    yield _detail(0.3 * red + 0.55 * green + 0.15 * blue, shrink), True
    # For tiles that meet with no line, and lines that are lighter here and darker there.
    yield _detail(_gradient(bands), shrink), False
    # For coloured lines that are as bright as the land.
    if (tint := red - 0.6 * green - 0.4 * blue).std() > 1:
        yield _detail(tint, shrink), True
