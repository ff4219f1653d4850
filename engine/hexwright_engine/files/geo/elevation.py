"""Reads an elevation file, in any coordinate system, into a height for each cell."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from hexwright_engine.board.board import MAX_HEIGHT, MIN_HEIGHT, Board
from hexwright_engine.board.geo_transform import GeoTransform
from hexwright_engine.board.georeference import METRES_PER_UNIT
from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import FileError
from hexwright_engine.files import disk
from hexwright_engine.files.geo import gdal
from hexwright_engine.files.geo.raster_transform import RasterTransform, read_raster_transform
from hexwright_engine.text import _

_MAX_PIXELS_READ = 16_000_000
"""The most pixels that are read. A finer file is thinned out."""
_SAMPLES = 400_000
"""The number of samples for the whole map, as long as that gives each cell at least one."""
_MAX_CELL_SAMPLES = 37
_FEET = {"ft", "foot", "feet", "us survey foot", "ftus", "us-ft"}
_VOID = -9999
"""The value that many files give for no height, without declaring it."""


class Elevation(NamedTuple):
    """The cells' heights in metres, and messages for the user."""

    heights: dict[Cell, int]
    messages: list[str]


def read(
    path: Path, board: Board, progress: Callable[[float], None] = lambda _share: None
) -> Elevation:
    """Return the mean height of each cell that the file covers."""
    geo_transform, cells = GeoTransform(board), list(board.grid.cells())
    centres = np.array([board.grid.centre(cell) for cell in cells])
    offsets = _sample_offsets(min(_MAX_CELL_SAMPLES, max(1, _SAMPLES // len(cells))))
    with gdal.open_dataset(disk.read_bytes(path), path) as dataset:
        if dataset.count > 2:
            message = _("It has {count} bands, like a picture. An elevation file has one.")
            raise FileError(message.format(count=dataset.count))
        transform = read_raster_transform(dataset, path)
        if transform.crs is None:
            raise FileError(_("It names no coordinate system. Put its .prj file beside it."))
        points = (centres[:, None] + offsets).reshape(-1, 2)
        pixels = _pixels(points, geo_transform, transform, progress)
        samples = _metres_at(dataset, pixels).reshape(len(cells), -1)
    counts, sums = np.isfinite(samples).sum(1).tolist(), np.nansum(samples, 1).tolist()
    heights = {
        cell: round(total / count)
        for cell, total, count in zip(cells, sums, counts, strict=True)
        if count
    }
    if not heights:
        raise FileError(_("It has no heights for any part of this map.")).at(path)
    message = _("The cells' heights run from {low} m to {high} m.")
    messages = [message.format(low=min(heights.values()), high=max(heights.values()))]
    if missed := len(cells) - len(heights):
        messages.append(_("Cells that the file has no height for: {count}.").format(count=missed))
    return Elevation(heights, [*messages, *transform.messages])


def _sample_offsets(count: int) -> Any:
    """Return points spread evenly over the circle inside a cell, in a Fibonacci spiral."""
    index = np.arange(count)
    angle, radius = index * math.pi * (3 - math.sqrt(5)), np.sqrt(index / count) / 2
    points = np.stack([radius * np.cos(angle), radius * np.sin(angle)], -1)
    return points - points.mean(0)


def _pixels(
    points: Any,
    geo_transform: GeoTransform,
    transform: RasterTransform,
    progress: Callable[[float], None],
) -> Any:
    pixels, parts = [], np.array_split(points, len(points) // 50_000 + 1)
    for done, part in enumerate(parts):
        progress(done / len(parts))
        pixels.append(transform.to_pixels(geo_transform.to_degrees(part)))
    return np.concatenate(pixels)


def _metres_at(dataset: Any, pixels: Any) -> Any:
    """Return the heights at these pixels, with NaN where the file has none."""
    metres, size = np.full(len(pixels), np.nan), (dataset.width, dataset.height)
    inside = ((pixels >= 0) & (pixels < size)).all(1)
    if not inside.any():
        return metres
    pixels = pixels[inside]
    first = np.maximum(pixels.min(0).astype(int) - 1, 0)
    span = np.minimum(pixels.max(0).astype(int) + 2, size) - first
    shape = np.ceil(span * min(1, math.sqrt(_MAX_PIXELS_READ / span.prod()))).astype(int)
    window = gdal.rasterio().windows.Window(*first, *span)
    raw = dataset.read(1, window=window, out_shape=tuple(shape[::-1]), masked=True)
    unit = METRES_PER_UNIT["ft"] if (dataset.units[0] or "").lower() in _FEET else 1
    with np.errstate(all="ignore"):
        values = raw.astype(np.float32).filled(np.nan)
        values[values == _VOID] = np.nan
        values = (values * dataset.scales[0] + dataset.offsets[0]) * unit
    values[(values < MIN_HEIGHT) | (values > MAX_HEIGHT)] = np.nan
    metres[inside] = _interpolate(values, (pixels - first) * shape / span - 0.5)
    return metres


def _interpolate(values: Any, positions: Any) -> Any:
    """Interpolate between the four nearest pixels, so that small cells form no steps."""
    corner, last = np.floor(positions).astype(int), np.array(values.shape[::-1]) - 1
    total, weights = np.zeros(len(positions)), np.zeros(len(positions))
    for step in ((0, 0), (0, 1), (1, 0), (1, 1)):
        column, row = np.clip(corner + step, 0, last).T
        value = values[row, column]
        weight = (1 - np.abs(positions - corner - step)).prod(1) * np.isfinite(value)
        total += np.nan_to_num(value) * weight
        weights += weight
    return np.where(weights >= 0.5, total / np.maximum(weights, 0.5), np.nan)
