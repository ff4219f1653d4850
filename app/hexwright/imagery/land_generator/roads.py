"""Lays roads between towns, along the cheapest paths."""

import math
from collections.abc import Iterator

import numpy as np

from hexwright.imagery.land_generator.drainage import STEPS
from hexwright.imagery.land_generator.elevation import Elevation
from hexwright.imagery.land_generator.raster import Floats, Points, blur, nodes, noise, ramp, resize
from hexwright.imagery.land_generator.rivers import Rivers
from hexwright.imagery.land_generator.towns import Town
from hexwright_engine.board.path_search import PathSearch

_SPACING = 4
"""The spacing of the coarser lattice on which roads are sought, as the search is in Python."""
_SLOPE_COST, _RIVER_COST, _WATER_COST = 14, 22, 60
_BRIDGEABLE = 0.3
"""The largest share of a node that may be water."""
_SHARED_COST = 0.4
"""The cost of following a road. It is low, so that roads merge instead of running side by side."""
_ROADS_A_TOWN = 2
_WANDER = 0.35

Node = tuple[int, int]


def lay_roads(
    rng: np.random.Generator, elevation: Elevation, rivers: Rivers, towns: list[Town]
) -> Iterator[Points]:
    """Join each town to the nearest larger ones that can be reached over land."""
    rows, columns = (side // _SPACING for side in elevation.height.shape)
    fords = np.zeros_like(elevation.height)
    fords.flat[rivers.sources] = 0.5 + rivers.widths
    effort = resize(
        1 + _SLOPE_COST * elevation.slope + _RIVER_COST * blur(fords, 1), (rows, columns)
    )
    cost = np.maximum(effort, 1) * np.exp(0.35 * noise(rng, (rows, columns), 7, 0.7))
    wet = (elevation.height < 0).reshape(rows, _SPACING, columns, _SPACING).mean(axis=(1, 3))
    cost = np.where(wet > _BRIDGEABLE, np.inf, cost + _WATER_COST * wet)
    for town in towns:
        cost[_node(town)] = 1

    # Each node is moved a little, or roads would run straight in eight directions.
    wander = noise(rng, cost.shape, 6, 0.6) + 1j * noise(rng, cost.shape, 6, 0.6)
    ashore = ramp(blur(np.isinf(cost), 1), 0.25, 0)
    points = (nodes(cost.shape) + _WANDER * wander * ashore) * _SPACING

    for index, town in enumerate(towns):
        larger = {_node(other): other for other in towns[:index]}
        for _road in range(min(index, _ROADS_A_TOWN)):
            way = _cheapest_way(cost, _node(town), set(larger))
            if not way:
                break
            for node in way:
                cost[node] = _SHARED_COST
            between = [points[node] for node in way[1:-1]]
            yield _rounded(np.array([larger.pop(way[0]).centre, *between, town.centre]))


def _node(town: Town) -> Node:
    return int(town.centre.imag / _SPACING), int(town.centre.real / _SPACING)


def _cheapest_way(cost: Floats, start: Node, goals: set[Node]) -> list[Node]:
    """Return the nodes from the nearest goal back to the start, or [] if there is no way."""
    width = cost.shape[1] + 1
    # An impassable column and row stop the search at all four edges, as index -1 wraps to them.
    costs = np.pad(cost, (0, 1), constant_values=np.inf).ravel().tolist()
    offsets = [(down * width + across, math.hypot(down, across)) for down, across in STEPS]
    first = start[0] * width + start[1]
    ends = {row * width + column for row, column in goals}
    # A node becomes impassable once reached: the first way to it is good enough, and quicker.
    costs[first] = blocked = math.inf

    def steps(node: int) -> list[tuple[int, float]]:
        onward = []
        for offset, length in offsets:
            if costs[near := node + offset] < blocked:
                onward.append((near, length * costs[near]))
                costs[near] = blocked
        return onward

    search = PathSearch(first, 0.0)
    for node in search.visit(steps):
        if node in ends:
            return [divmod(each, width) for each in reversed(search.path_to(node))]
    return []


def _rounded(line: Points) -> Points:
    line[1:-1] = (line[:-2] + 2 * line[1:-1] + line[2:]) / 4
    for _round in range(2):
        cuts = np.stack([3 * line[:-1] + line[1:], line[:-1] + 3 * line[1:]], axis=1) / 4
        line = np.concatenate([line[:1], cuts.ravel(), line[-1:]])
    return line
