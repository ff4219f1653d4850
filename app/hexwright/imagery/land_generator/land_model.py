"""Everything that is decided before the picture's size matters."""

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
"""Of the time taken."""
_FARM_REACH = 4.2
"""In radii of the town."""


@dataclass(frozen=True)
class LandModel:
    landscape: Landscape
    elevation: Elevation
    rivers: Rivers
    towns: list[Town]
    roads: list[Points]
    built: Floats
    """Above 0.5 in towns."""
    damp: Floats
    """0 on dry ground, and 1 beside plenty of water."""
    farmed: Floats
    """The chance that a field here is worked."""
    wooded: Floats
    """Positive in forest."""


def make_land_model(
    rng: np.random.Generator, aspect: float, kind: Landscape, progress: Callable[[float], None]
) -> LandModel:
    land = make_elevation(
        rng, lattice_shape(aspect), kind, lambda done: progress(done * _LAND_SHARE)
    )
    rivers = trace_rivers(rng, land, kind)
    towns = choose_town_sites(rng, land, kind)
    roads = []
    for road in lay_roads(rng, land, rivers, towns):
        roads.append(road)
        progress(_LAND_SHARE)
    built = built_up(rng, land, towns)
    damp = _damp(land, rivers)
    farmed = _farmed(rng, land, towns)
    if kind.arid:
        farmed *= ramp(damp + 2 * blur(built, 5), 0.25, 0.6)
    wooded = _wooded(rng, land, kind, damp, farmed + 2 * built)
    return LandModel(kind, land, rivers, towns, roads, built, damp, farmed, wooded)


def _damp(land: Elevation, rivers: Rivers) -> Floats:
    flow = np.zeros_like(land.height)
    flow.flat[rivers.sources] = rivers.widths
    flow[land.height < 0] = 0
    return np.tanh(4 * blur(flow, 1.5) + 8 * blur(flow, 5))


def _farmed(rng: np.random.Generator, land: Elevation, towns: list[Town]) -> Floats:
    place = nodes(land.height.shape)
    demand = 0.22 * noise(rng, land.height.shape, 45) + 0.12
    for town in towns:
        demand += ramp(abs(place - town.centre), (_FARM_REACH + 2) * town.radius, town.radius)
    return ramp(demand, 0.2, 0.8) * ramp(blur(land.slope, 1.2), 0.2, 0.09) * (land.height > 0)


def _wooded(
    rng: np.random.Generator, land: Elevation, kind: Landscape, damp: Floats, cleared: Floats
) -> Floats:
    """Trees keep to slopes too steep to plough, and climb highest in the valleys."""
    hollow = np.tanh(3 * (blur(land.height, 2.5) - land.height))
    growth = 0.7 * noise(rng, land.height.shape, 65, 0.68) + 0.6 * hollow
    growth += damp * (4 if kind.arid else 0.4) + 0.9 * ramp(blur(land.slope, 2), 0.05, 0.22)
    growth -= 1.6 * cleared + 3 * ramp(land.height, 0.2 * SUMMIT, 0.6 * SUMMIT)
    growth -= 2 * ramp(blur(land.height < 0, 1), 0.1, 0.6)
    return growth - float(np.quantile(growth[land.height > 0], 1 - kind.forest))
