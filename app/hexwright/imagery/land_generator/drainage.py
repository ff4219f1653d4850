"""Computes where water runs on a raster of heights.

Drainage is an array that gives each node, by its flat index, the node that it drains to. Outlets
drain to themselves. Sums along it are made by doubling the stride, which takes about ten passes of
numpy in place of a Python loop over every node.
"""

import math
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from hexwright.imagery.land_generator.raster import Floats, Indices, Mask, Shape
from hexwright_engine.board.path_search import PathSearch

STEPS = ((-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1))

_Pass = tuple[float, int, int]
"""A way from one basin into the next: its level, the near node and the far node."""


def downhill(height: Floats, outlets: Mask, rng: np.random.Generator) -> Indices:
    """Drain each node to a lower neighbour, if it has one.

    The steepest is only the likeliest, or streams would run straight in eight directions.
    """
    rows, columns = height.shape
    padded = np.pad(height, 1, constant_values=np.inf)
    best = np.zeros_like(height)
    offsets = np.zeros(height.shape, np.int32)
    for down, across in STEPS:
        drop = height - padded[1 + down : 1 + down + rows, 1 + across : 1 + across + columns]
        drop *= (0.3 + rng.random(height.shape, np.float32)) / math.hypot(down, across)
        offsets += (drop > best) * (down * columns + across - offsets)
        np.maximum(best, drop, out=best)
    offsets[outlets] = 0
    return np.arange(height.size) + offsets.ravel()


def drain(height: Floats, outlets: Mask, rng: np.random.Generator) -> Indices:
    """Drain every node to an outlet, leading water out of each hollow by its lowest pass."""
    drains = downhill(height, outlets, rng)
    *_, ends = _strides(drains)
    sea = -1
    basins = np.where(outlets.ravel()[ends], sea, ends)
    passes = _passes(height, basins)
    drained = {sea}

    def steps(basin: int) -> list[tuple[int, _Pass]]:
        onward = ((int(basins[each[2]]), each) for each in passes[basin])
        return [(near, crossing) for near, crossing in onward if near not in drained]

    # A basin costs only the pass that leads into it, so the lowest pass is always crossed next.
    search = PathSearch[int, _Pass](sea, (-math.inf, sea, sea))
    for basin in search.visit(steps, lambda _before, crossing: crossing):
        drained.add(basin)
        _level, outside, inside = search.costs[basin]
        # Turn round the stream that ran from the pass to the bottom of the hollow.
        while outside != basin:
            drains[inside], outside, inside = outside, inside, int(drains[inside])
    return drains


def _passes(height: Floats, basins: Indices) -> dict[int, list[_Pass]]:
    """Return each basin's lowest pass to each neighbour."""
    index = np.arange(height.size).reshape(height.shape)
    one = np.concatenate([index[:, :-1].ravel(), index[:-1].ravel()])
    other = np.concatenate([index[:, 1:].ravel(), index[1:].ravel()])
    border = basins[one] != basins[other]
    one, other = one[border], other[border]
    levels = np.maximum(height.ravel()[one], height.ravel()[other])
    order = np.argsort(levels, kind="stable")
    _, first = np.unique((basins[one] * (height.size + 1) + basins[other])[order], True)
    lowest = order[first]
    passes = defaultdict(list)
    for level, a, b in zip(*(each[lowest].tolist() for each in (levels, one, other)), strict=True):
        passes[int(basins[a])].append((level, a, b))
        passes[int(basins[b])].append((level, b, a))
    return passes


def _strides(drains: Indices) -> Iterator[Indices]:
    """Yield the nodes 1, 2, 4, … steps downstream, until all are at the end."""
    while True:
        yield drains
        further = drains[drains]
        if np.array_equal(further, drains):
            return
        drains = further


def catchment(drains: Indices) -> Floats:
    """Return how many nodes drain through each, itself included.

    The count means nothing where streams end.
    """
    area = np.ones(drains.size)
    for stride in _strides(drains):
        area += np.bincount(stride, area, drains.size)
    return area


def lengths(drains: Indices, shape: Shape) -> Floats:
    """Return the distance from each node to the next downstream."""
    offsets = abs(drains - np.arange(drains.size))
    return np.where(abs(offsets - shape[1]) == 1, math.sqrt(2), offsets > 0)


def accumulate_heights(drains: Indices, rises: Floats, base: Floats) -> Floats:
    """Return heights from each node's rise above the next downstream. Streams end at `base`."""
    height = rises.astype(np.float32)
    for stride in _strides(drains):
        height += height[stride]
    return np.asarray(height + base.ravel()[stride]).reshape(base.shape)


def fill_hollows(drains: Indices, height: Floats) -> Floats:
    """Return the heights with each node raised to the highest one downstream of it."""
    filled = height.ravel()
    for stride in _strides(drains):
        filled = np.maximum(filled, filled[stride])
    return filled.reshape(height.shape)
