"""Chooses the sites of towns, and lays out their streets and houses."""

from dataclasses import dataclass

import numpy as np

from hexwright.imagery.land_generator.elevation import Elevation
from hexwright.imagery.land_generator.landscapes import Landscape
from hexwright.imagery.land_generator.raster import Floats, Points, blur, nodes, noise, ramp, sample

_LARGEST, _SMALLEST = 10.5, 5.0
"""The radii of the largest and the smallest town."""
_APART = 48
_MARGIN = 16
_BLOCK = 1.9
"""The distance from street to street."""
_STEEPEST = 0.3


@dataclass(frozen=True)
class Town:
    """A town's centre and radius on the lattice."""

    centre: complex
    radius: float


@dataclass(frozen=True)
class StreetLayout:
    """A town's streets and houses as straight lines, each a row of a start and an end."""

    streets: Points
    houses: Points


def choose_town_sites(
    rng: np.random.Generator, elevation: Elevation, landscape: Landscape
) -> list[Town]:
    """Return towns, the largest first, on level land by water and preferably at river mouths."""
    shape, water = elevation.height.shape, elevation.height < 0
    great_rivers = (
        np.sqrt(elevation.catchment) * (elevation.catchment > landscape.river_catchment) * ~water
    )
    appeal = ramp(blur(water, 3), 0, 0.15) + ramp(blur(great_rivers, 2), 0, 9)
    appeal += 0.15 * noise(rng, shape, 40) - 6 * blur(elevation.slope, 3) - 2.5 * blur(water, 5)
    free = np.zeros(shape, bool)
    free[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN] = True
    free &= (blur(water, 1.5) < 0.05) & (elevation.highland < 0.3)

    points, towns = nodes(shape), []
    for radius in np.geomspace(_LARGEST, _SMALLEST, landscape.towns):
        if not free.any():
            break
        centre = complex(points[free][appeal[free].argmax()])
        towns.append(Town(centre, float(radius)))
        distance = abs(points - centre)
        free &= distance > _APART
        appeal -= 0.8 * ramp(distance, 2.5 * _APART, _APART)
    return towns


def built_up(rng: np.random.Generator, elevation: Elevation, towns: list[Town]) -> Floats:
    """Return the density of buildings: 1 in a town's middle, 0.5 at its edge, and 0 further out."""
    shape = elevation.height.shape
    points, ragged = nodes(shape), np.exp(0.2 * noise(rng, shape, 12))
    density = np.zeros(shape, np.float32)
    for town in towns:
        distance = abs(points - town.centre) * ragged / town.radius
        density = np.maximum(density, ramp(distance, 1.7, 0.3).astype(np.float32))
    return density * ramp(elevation.slope, 2 * _STEEPEST, _STEEPEST) * (elevation.height > 0)


def lay_out_streets(rng: np.random.Generator, town: Town, density: Floats) -> StreetLayout:
    """Return a bent grid of streets that thins out at the edge, with houses along both sides."""
    reach = int(2 * town.radius / _BLOCK)
    across, down = (np.cumsum(rng.uniform(0.75, 1.3, 2 * reach + 1)) * _BLOCK for _ in "xy")
    corners = np.add.outer(1j * (down - down[reach]), across - across[reach])
    turn, bend, twist = np.exp(2j * np.pi * rng.random(3))
    corners += 0.11 * bend * corners**2 / town.radius + 0.55 * twist * np.sin(corners.real / 3)
    corners += 0.16 * (rng.normal(size=corners.shape) + 1j * rng.normal(size=corners.shape))
    corners = town.centre + corners * turn

    starts = np.concatenate([corners[:-1].ravel(), corners[:, :-1].ravel()])
    ends = np.concatenate([corners[1:].ravel(), corners[:, 1:].ravel()])
    busy = np.minimum(sample(density, starts), sample(density, ends))
    built = busy > rng.uniform(0.15, 0.6, busy.size)
    starts, ends, busy = starts[built], ends[built], busy[built]

    along = (ends - starts)[:, None]
    heading = along / abs(along)
    shares, sides = np.tile([0.22, 0.5, 0.78], 2), np.repeat([0.43j, -0.43j], 3)
    plots = starts[:, None] + along * shares + heading * sides
    halves = heading * rng.uniform(0.04, 0.18, plots.shape)
    taken = rng.random(plots.shape) < busy[:, None] + 0.1
    houses = np.stack([(plots - halves)[taken], (plots + halves)[taken]], axis=1)
    return StreetLayout(np.stack([starts, ends], axis=1), houses)
