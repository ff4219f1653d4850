"""The model of a generated land: everything that does not depend on the picture's size."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from hexwright.imagery.land_generator.elevation import (
    SUMMIT,
    Elevation,
    lattice_shape,
    make_elevation,
)
from hexwright.imagery.land_generator.landscapes import Landscape
from hexwright.imagery.land_generator.raster import Floats, Points, blur, nodes, noise, ramp
from hexwright.imagery.land_generator.rivers import Rivers, trace_rivers
from hexwright.imagery.land_generator.roads import lay_roads
from hexwright.imagery.land_generator.towns import Town, built_up, choose_town_sites

_LAND_SHARE = 0.7
"""The elevation's share of the time taken."""
_FARM_REACH = 4.2
"""How far farms reach from a town, in the town's radii."""


@dataclass(frozen=True)
class LandModel:
    """A land's elevation, rivers, towns, roads, farms and forests, on the lattice."""

    landscape: Landscape
    elevation: Elevation
    rivers: Rivers
    towns: list[Town]
    roads: list[Points]
    built: Floats
    """The density of buildings, which is above 0.5 in towns."""
    damp: Floats
    """The moisture, from 0 on dry land to 1 beside plenty of water."""
    farmed: Floats
    """The chance that a field here is worked."""
    wooded: Floats
    """The growth of trees, which is positive in forest."""


def make_land_model(
    rng: np.random.Generator, aspect: float, landscape: Landscape, progress: Callable[[float], None]
) -> LandModel:
    """Generate a land for a picture with this ratio of width to height."""
    elevation = make_elevation(
        rng, lattice_shape(aspect), landscape, lambda done: progress(done * _LAND_SHARE)
    )
    rivers = trace_rivers(rng, elevation, landscape)
    towns = choose_town_sites(rng, elevation, landscape)
    roads = []
    for road in lay_roads(rng, elevation, rivers, towns):
        roads.append(road)
        progress(_LAND_SHARE)
    built = built_up(rng, elevation, towns)
    damp = _damp(elevation, rivers)
    farmed = _farmed(rng, elevation, towns)
    if landscape.arid:
        farmed *= ramp(damp + 2 * blur(built, 5), 0.25, 0.6)
    wooded = _wooded(rng, elevation, landscape, damp, farmed + 2 * built)
    return LandModel(landscape, elevation, rivers, towns, roads, built, damp, farmed, wooded)


def _damp(elevation: Elevation, rivers: Rivers) -> Floats:
    flow = np.zeros_like(elevation.height)
    flow.flat[rivers.sources] = rivers.widths
    flow[elevation.height < 0] = 0
    return np.tanh(4 * blur(flow, 1.5) + 8 * blur(flow, 5))


def _farmed(rng: np.random.Generator, elevation: Elevation, towns: list[Town]) -> Floats:
    points = nodes(elevation.height.shape)
    demand = 0.22 * noise(rng, elevation.height.shape, 45) + 0.12
    for town in towns:
        demand += ramp(abs(points - town.centre), (_FARM_REACH + 2) * town.radius, town.radius)
    return (
        ramp(demand, 0.2, 0.8)
        * ramp(blur(elevation.slope, 1.2), 0.2, 0.09)
        * (elevation.height > 0)
    )


def _wooded(
    rng: np.random.Generator,
    elevation: Elevation,
    landscape: Landscape,
    damp: Floats,
    cleared: Floats,
) -> Floats:
    """Return the growth of trees. They favour slopes too steep to plough, and high valleys."""
    hollow = np.tanh(3 * (blur(elevation.height, 2.5) - elevation.height))
    growth = 0.7 * noise(rng, elevation.height.shape, 65, 0.68) + 0.6 * hollow
    growth += damp * (4 if landscape.arid else 0.4) + 0.9 * ramp(
        blur(elevation.slope, 2), 0.05, 0.22
    )
    growth -= 1.6 * cleared + 3 * ramp(elevation.height, 0.2 * SUMMIT, 0.6 * SUMMIT)
    growth -= 2 * ramp(blur(elevation.height < 0, 1), 0.1, 0.6)
    return growth - float(np.quantile(growth[elevation.height > 0], 1 - landscape.forest))
