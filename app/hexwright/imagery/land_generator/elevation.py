"""Generates the land's heights: a coastline, mountains, and the valleys eroded into them."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from hexwright.imagery.land_generator import drainage
from hexwright.imagery.land_generator.landscapes import Landscape
from hexwright.imagery.land_generator.raster import (
    Floats,
    Indices,
    Mask,
    Shape,
    blur,
    nodes,
    noise,
    ramp,
    resize,
    steepness,
)

NODES = 100_000
SUMMIT = 15.0
"""The height of the highest peaks. The water's surface is at 0."""

_EROSION = ((8, 10), (4, 10), (2, 8), (1, 4))
"""Lattice spacing and rounds. Large valleys are formed cheaply first, then their branches."""
_CONCAVITY = 0.46
"""The power of its catchment by which a stream's slope falls, as in real rivers."""
_HILLSIDE = 1.5
"""The smallest catchment that cuts a valley, which leaves ridges with plain flanks."""
_PLAIN_UPLIFT, _HILL_UPLIFT = 0.05, 0.23
"""The uplift of plains and of hills, as shares of that of mountains."""
_DROWNED = 0.035
"""The share of the picture flooded after erosion, which makes inlets of the valleys' mouths."""
_SEABED_SLOPE = 1.5
_STEEPEST = 1.5
_GULLY_CATCHMENT = 24
"""The catchment below which valleys are made anew. Larger ones are kept."""


@dataclass(frozen=True)
class Elevation:
    """The land's height, drainage and slope at each node of the lattice."""

    height: Floats
    drains: Indices
    catchment: Floats
    slope: Floats
    highland: Floats
    """The ruggedness, which is above 0.5 in the mountains and falls to 0 on the plains."""


def lattice_shape(aspect: float) -> Shape:
    """Return the lattice's rows and columns for a picture with this ratio of width to height."""
    coarsest = _EROSION[0][0]
    sides = math.sqrt(NODES / aspect), math.sqrt(NODES * aspect)
    return tuple(max(4, round(side / coarsest)) * coarsest for side in sides)


def make_elevation(
    rng: np.random.Generator, shape: Shape, landscape: Landscape, progress: Callable[[float], None]
) -> Elevation:
    """Generate and erode the land, with the water's surface at height 0."""
    outline = _outline(rng, shape, landscape)
    uplift = _uplift(rng, outline, landscape)
    height = _erode(rng, outline, uplift, progress)
    height *= SUMMIT / np.quantile(height, 0.999)
    height = np.where(outline < 0, outline * _SEABED_SLOPE, height)
    drains = drainage.drain(height, _outlets(outline), rng)
    # Hollows are filled before the flood, or rivers would end in puddles short of the sea.
    height = drainage.fill_hollows(drains, height)
    height -= np.quantile(height, landscape.water)
    slope = steepness(np.maximum(height, 0))
    highland = ramp(blur(slope, 2.5) + height / SUMMIT * 0.6, 0.1, 0.9)
    return Elevation(height, drains, drainage.catchment(drains).reshape(shape), slope, highland)


def _outline(rng: np.random.Generator, shape: Shape, landscape: Landscape) -> Floats:
    """Return a raster that is positive on land, and grows away from the water."""
    points = nodes(shape)
    points -= points.mean()
    inland = (points * np.exp(2j * np.pi * rng.random())).real
    outline = noise(rng, shape, landscape.land_size, 0.52) + landscape.tilt * inland / inland.std()
    if not landscape.tilt:
        # Keep islands and lakes off the edges, where they would be cut short.
        outline += ramp(_from_edge(shape), 50, -15) * (1.0 if landscape.inland else -1.8)
    outline -= np.quantile(outline, landscape.water - _DROWNED)
    # A pond would swallow a whole river, so it is made land.
    outline = np.where(blur(outline < 0, 5) < 0.25, abs(outline), outline)
    return np.asarray(outline / outline.std(), np.float32)


def _uplift(rng: np.random.Generator, outline: Floats, landscape: Landscape) -> Floats:
    # Mountains follow the zero lines of one noise, so that they form ranges and not domes.
    ranges = 0.6 * noise(rng, outline.shape, 150) - abs(noise(rng, outline.shape, 260, 0.4))
    ranges += 1.3 * ramp(outline, 0, 1.3)
    foot = float(np.quantile(ranges[outline > 0], 1 - landscape.mountains))
    hills = ramp(noise(rng, outline.shape, 80) + ranges - foot, -1.2, 1.2)
    return _PLAIN_UPLIFT + _HILL_UPLIFT * hills + ramp(ranges, foot - 0.35, foot + 0.8)


def _from_edge(shape: Shape) -> Floats:
    down, across = (np.minimum(np.arange(side), np.arange(side)[::-1]) for side in shape)
    return np.asarray(np.minimum.outer(down, across), np.float32)


def _outlets(outline: Floats) -> Mask:
    """Return the water's nodes, or the lowest node where a coarse lattice has lost them all."""
    return outline <= max(0, outline.min())


def _erode(
    rng: np.random.Generator,
    outline: Floats,
    uplift: Floats,
    progress: Callable[[float], None],
) -> Floats:
    """Approach the heights at which streams wear the land down as fast as it rises."""
    height = np.maximum(outline, 0) + uplift + 0.4 * noise(rng, outline.shape, 50)
    # A rim turns rivers inwards; they cannot leave the picture, and would run along its edge.
    rim = ramp(_from_edge(outline.shape), 22, 0)
    height += 1.5 * rim
    uplift = uplift + (0.25 - uplift) * 0.4 * rim
    done, work = 0.0, sum(rounds / spacing for spacing, rounds in _EROSION)
    for spacing, rounds in _EROSION:
        shape = outline.shape[0] // spacing, outline.shape[1] // spacing
        outlets = _outlets(resize(outline, shape))
        rise = resize(uplift, shape) * spacing
        # Uneven rock bends the new branches, which would otherwise run side by side.
        hardness = noise(rng, shape, 6, 0.7)
        height = resize(height, shape) + 0.12 * rise * hardness / spacing**0.8
        rise *= np.exp(0.22 * hardness)
        for _round in range(rounds):
            drains = drainage.drain(height, outlets, rng)
            area = drainage.catchment(drains) * spacing**2
            rises = (
                rise.ravel() * drainage.lengths(drains, shape) / (area + _HILLSIDE) ** _CONCAVITY
            )
            balanced = drainage.accumulate_heights(drains, rises, np.zeros_like(height))
            # Going only part of the way lets divides converge instead of swinging.
            height += 0.4 * (balanced - height)
            done += 1 / spacing
            progress(done / work)
    return blur(height, 0.45)


def with_gullies(rng: np.random.Generator, height: Floats, spacing: float, rounds: int) -> Floats:
    """Return heights that are `spacing` apart at twice the resolution, with finer valleys.

    The streams stay as they are, and the slopes are built up again from them to sharp crests.
    """
    shape = height.shape[0] * 2, height.shape[1] * 2
    rise = resize(np.minimum(blur(steepness(height), 1.2), _STEEPEST * spacing), shape) / 2
    hardness = noise(rng, shape, 7, 0.7)
    height = resize(height, shape) + 0.3 * rise * hardness
    rise *= 1.35 * np.exp(0.15 * hardness)
    index = np.arange(height.size)
    for _round in range(rounds):
        drains = drainage.downhill(height, height <= 0, rng)
        area = drainage.catchment(drains)
        drains = np.where(area > _GULLY_CATCHMENT, index, drains)
        rises = rise.ravel() * drainage.lengths(drains, shape) / area**0.3
        height += 0.6 * (drainage.accumulate_heights(drains, rises, height) - height)
    return blur(height, 0.55)
