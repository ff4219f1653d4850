"""Paints farmland: irregular estates, each divided into fields in its own direction."""

import numpy as np

from hexwright.imagery.land_generator.canvas import Canvas
from hexwright.imagery.land_generator.land_model import LandModel
from hexwright.imagery.land_generator.raster import (
    Floats,
    Indices,
    Points,
    blur,
    nodes,
    ramp,
    sample,
)

_ESTATE = 13
_LENGTH, _BREADTH = 3.3, 2.0
_HEDGE = 0.11
_LOTS = 4093
"""How many random numbers the fields share among them."""


def paint_fields(rng: np.random.Generator, canvas: Canvas, model: LandModel) -> None:
    """Paint the crops and hedges wherever the land is farmed."""
    room = canvas.upscale(ramp(blur(model.farmed, 1.2), 0.03, 0.3))
    pixels = np.flatnonzero(room > 0.02)
    points = canvas.lattice_points(pixels)
    # A slight wave keeps the hedges from being dead straight.
    points += 0.3 * (np.sin(points.imag / 2.7) + 1j * np.sin(points.real / 3.1))

    shape = tuple(side // _ESTATE + 2 for side in canvas.lattice)
    scatter = rng.uniform(-0.35, 0.35, (2, *shape))
    manors = (nodes(shape) - (0.5 + 0.5j) + scatter[0] + 1j * scatter[1]) * _ESTATE
    turns = np.exp(2j * np.pi * rng.random(manors.size)) * rng.uniform(0.8, 1.25, manors.size)
    lots = rng.random((3, _LOTS), np.float32)
    estate, boundary = _estates(points, manors.astype(np.complex64))
    manor, turn = (each.astype(np.complex64).ravel()[estate] for each in (manors, turns))

    local = (points - manor) * turn
    strip = np.floor(local.imag / _BREADTH)
    strip_lot = (estate * 61 + strip.astype(np.intp)) % _LOTS
    length = _LENGTH * (0.55 + lots[0][strip_lot])
    along = local.real / length + lots[1][strip_lot]
    plot = np.floor(along)
    lot = (strip_lot * 37 + plot.astype(np.intp)) % _LOTS
    # From the middle of the field. Judging each by its middle leaves whole fields unworked.
    offset = (along - plot - 0.5) * length + 1j * (local.imag - (strip + 0.5) * _BREADTH)
    worked = sample(model.farmed, points - offset / turn) > 0.1 + 0.8 * lots[2][lot]
    opacity = worked * room.ravel()[pixels]

    palette = model.landscape.palette
    crops = rng.choice(palette.crops, _LOTS) * rng.uniform(0.96, 1.04, (_LOTS, 1))
    canvas.blend_pixels(pixels, crops.astype(np.float32)[lot], 0.8 * opacity)
    edge = np.minimum(length / 2 - abs(offset.real), _BREADTH / 2 - abs(offset.imag))
    pixel = 1 / canvas.scale
    hedge = ramp(np.minimum(edge, boundary), _HEDGE + pixel, 0) * min(1, 3 * _HEDGE / pixel)
    canvas.blend_pixels(pixels, palette.forest, 0.5 * hedge * opacity * (0.3 + lots[0][lot] * 0.7))


def _estates(points: Points, manors: Points) -> tuple[Indices, Floats]:
    """Return the nearest manor's flat index, and the rough distance to the next estate."""
    rows, columns = manors.shape
    row = np.clip((points.imag / _ESTATE).astype(np.intp), 0, rows - 2)
    column = np.clip((points.real / _ESTATE).astype(np.intp), 0, columns - 2)
    around = row * columns + column + np.array([[0], [1], [columns], [columns + 1]])
    distances = abs(manors.ravel()[around] - points)
    nearest = np.take_along_axis(around, distances.argmin(axis=0)[None], axis=0)[0]
    distances.sort(axis=0)
    return nearest, (distances[1] - distances[0]) / 2
