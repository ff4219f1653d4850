"""Finds the grid that is printed on an image.

A picture's echoes suggest a few lattices. Each is slid on to the lines and judged side by side,
and the best is fitted exactly and cut down to what is printed.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from hexwright.imagery.finder.extent import Extent
from hexwright.imagery.finder.lattice import SMALLEST_CELL, Echoes, Lattice
from hexwright.imagery.finder.sides import Fit, Sides, placed, rank_pitch
from hexwright.imagery.finder.traces import TRACES, Array, shrunk, traces
from hexwright_engine.board import placing
from hexwright_engine.board.grid import MOST_CELLS_ACROSS, Grid

_SURE, _WORTH_SHOWING, _BEYOND_DOUBT = 1.0, 0.8, 1.15
_HOPELESS = 0.06
_SAMPLE = 700


class Found(NamedTuple):
    grid: Grid
    """Only its shape and place mean anything: see `edits.fitting`."""
    confidence: float

    @property
    def sure(self) -> bool:
        return self.confidence >= _SURE


def find_grid(data: bytes, progress: Callable[[float], None] = lambda _done: None) -> Found | None:
    """On an image as its file holds it. None if there is nothing like a grid."""
    bands, shrink = shrunk(data)
    if min(bands.shape[1:]) < 3 * SMALLEST_CELL:
        return None
    progress(0.2)
    best: Found | None = None
    for index, (trace, may_dip) in enumerate(traces(bands, shrink)):

        def report(done: float, index: int = index) -> None:
            progress(0.2 + 0.8 * (index + done) / TRACES)

        if fit := _best_fit(trace, may_dip, report):
            sides = Sides(trace, fit)
            extent = Extent(sides)
            if (confidence := extent.confidence()) > (best.confidence if best else _WORTH_SHOWING):
                best = Found(_grid(sides.refitted(extent.ranks), extent.ranks, shrink), confidence)
        if best and best.confidence >= _BEYOND_DOUBT:
            break
    return best


def _best_fit(trace: Array, may_dip: bool, progress: Callable[[float], None]) -> Fit | None:
    tried: list[Sides] = []

    def best_of(lattices: list[Lattice]) -> Sides:
        for lattice in lattices:
            progress(min(0.9, 0.3 + len(tried) / 20))
            tried.append(Sides(trace, placed(trace, lattice, may_dip), _SAMPLE))
        return max(tried, key=lambda each: each.worth)

    if not (lattices := Echoes(trace).lattices()):
        return None
    best = best_of(lattices)
    if best.worth < _HOPELESS:
        return None
    fit = best_of(best.refitted().lattice.relatives()).fit
    for _round in range(2):
        fit = Sides(trace, fit, 3 * _SAMPLE).refitted()
    return fit if fit.lattice.size >= SMALLEST_CELL - 1 else None


def _grid(fit: Fit, ranks: Array, shrink: float) -> Grid:
    kind, first = fit.lattice.kind, ranks.min(axis=0)
    counts, grid = np.ptp(ranks, axis=0) + 1, Grid(kind)
    if grid.is_hex:
        staggered = 1 if kind == "hex-flat" else 0
        counts[staggered] = (counts[staggered] + 1) // 2
        if first.sum() % 2:  # No cell lies in the very corner, so the first is half a hex on.
            first[staggered] += 1
            grid = replace(grid, stagger="odd")
    columns, rows = (min(int(count), MOST_CELLS_ACROSS) for count in counts)
    x, y = (first * rank_pitch(kind) @ fit.lattice.axes + fit.centre) * shrink
    across, down = map(tuple, (fit.lattice.axes * shrink).tolist())
    grid = placing.on_axes(replace(grid, columns=columns, rows=rows), (x, y), across, down)
    return placing.tidied(grid, shrink / 4)
