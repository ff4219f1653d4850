"""Traces the larger streams as smooth, winding rivers."""

from dataclasses import dataclass

import numpy as np

from hexwright.imagery.land_generator.elevation import Elevation
from hexwright.imagery.land_generator.landscapes import Landscape
from hexwright.imagery.land_generator.raster import (
    Floats,
    Indices,
    Points,
    blur,
    nodes,
    noise,
    ramp,
)

_WIDTH, _WIDEST = 0.017, 1.7
"""Width for each square root of catchment, and its limit."""
_MEANDER_LENGTH, _MEANDER_SWING = 12, 1.25


@dataclass(frozen=True)
class Rivers:
    """Short river segments, each of which flows from a node to the start of another, or ends."""

    sources: Indices
    starts: Points
    ends: Points
    widths: Floats


def trace_rivers(rng: np.random.Generator, elevation: Elevation, landscape: Landscape) -> Rivers:
    """Return the streams whose catchment is large enough for a river."""
    shape, area = elevation.height.shape, elevation.catchment.ravel()
    flowing = elevation.drains != np.arange(area.size)
    sources = np.flatnonzero(flowing & (area > landscape.river_catchment))
    sources = sources[np.argsort(area[sources], kind="stable")]
    below = elevation.drains[sources]
    # Of streams that join, the largest is assigned last, so the tributaries bend to meet it.
    above = np.arange(area.size)
    above[below] = sources

    swing = noise(rng, shape, _MEANDER_LENGTH, 0.3) + 1j * noise(rng, shape, _MEANDER_LENGTH, 0.3)
    plain = ramp(blur(elevation.slope, 1.5), 0.4, 0.08)
    # Mouths stay put, so that they still reach the water.
    ashore = ramp(blur(elevation.height < 0, 2), 0.35, 0)
    points = (nodes(shape) + _MEANDER_SWING * swing * plain * ashore).ravel()
    for _round in range(3):
        points[sources] = (points[above[sources]] + 2 * points[sources] + points[below]) / 4

    widths = _WIDTH * np.sqrt(area[sources] - 0.9 * landscape.river_catchment)
    widths = _WIDEST * np.tanh(widths / _WIDEST)
    return Rivers(sources, points[sources], points[below], widths)
