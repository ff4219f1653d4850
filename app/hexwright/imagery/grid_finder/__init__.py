"""Finds the grid that is printed on an image.

`line_filters` brings out the lines, and `lattice_search` suggests a few lattices from how they
repeat. `edge_fit` aligns and scores each, and `folds` follows the best across folds and joins.
`printed_extent` finds from `line_evidence` how much of it is printed, and `confidence` judges it.
"""

from collections.abc import Callable
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from hexwright.imagery.grid_finder.confidence import grid_confidence
from hexwright.imagery.grid_finder.edge_fit import EdgeScores, Fit, align_lattice, rank_pitch
from hexwright.imagery.grid_finder.folds import fit_across_folds, follow_folds
from hexwright.imagery.grid_finder.lattice_search import (
    SMALLEST_CELL,
    STEPS,
    Autocorrelation,
    Lattice,
)
from hexwright.imagery.grid_finder.line_evidence import LineEvidence
from hexwright.imagery.grid_finder.line_filters import (
    FILTER_COUNT,
    JPEG_BLOCK,
    Array,
    Filtered,
    filtered_images,
    load_shrunk,
)
from hexwright.imagery.grid_finder.printed_extent import PrintedExtent
from hexwright.imagery.grid_finder.straightening import Misfit, measure_misfit
from hexwright_engine.board import grid_fitting
from hexwright_engine.board.grid import MAX_CELLS_ACROSS, Grid
from hexwright_engine.ruleset.edits.grid_fit import End
from hexwright_engine.text import N_, _

_SURE, _WORTH_SHOWING, _BEYOND_DOUBT = 1.0, 0.8, 1.6
_MIN_SIGNIFICANCE = 4.5
"""The significance that a lattice must have to be looked at further."""
_SCORE = attrgetter("score")
_SAMPLE_CELLS = 700
"""The number of cells that are enough to score a lattice."""
_DOUBTS = {
    "left": N_("It is not certain which column is the last on the left."),
    "right": N_("It is not certain which column is the last on the right."),
    "top": N_("It is not certain which row is the last at the top."),
    "bottom": N_("It is not certain which row is the last at the bottom."),
}


class DetectedGrid(NamedTuple):
    """A grid that was detected on an image, and what is in doubt about it."""

    grid: Grid
    """The grid. Only its shape and position mean anything."""
    confidence: float
    misfit: Misfit | None = None
    """How far folds or joins have shifted the print from the grid, if enough to be seen."""
    doubtful_ends: tuple[End, ...] = ()
    """The ends at which more or fewer columns or rows may be printed."""

    @property
    def is_on_lines(self) -> bool:
        """Whether it is sure that the cells lie on printed ones, wherever those end."""
        return self.confidence >= _SURE

    @property
    def is_sure(self) -> bool:
        """Whether it is sure of the lines, and of the columns and rows too."""
        return self.is_on_lines and not self.doubtful_ends

    def describe_doubts(self) -> list[str]:
        """Return a sentence for each end that is in doubt."""
        return [_(_DOUBTS[end]) for end in self.doubtful_ends]


def find_grid(
    data: bytes, progress: Callable[[float], None] = lambda _done: None
) -> DetectedGrid | None:
    """Return the grid printed on an image file's bytes, or None if there is nothing like one."""
    bands, shrink = load_shrunk(data)
    if min(bands.shape[1:]) < 3 * SMALLEST_CELL:
        return None
    progress(0.2)
    best: tuple[Filtered, LineEvidence, PrintedExtent] | None = None
    confidence, filters, tried = _WORTH_SHOWING, filtered_images(bands, shrink), []
    for index, filtered in enumerate(filters):

        def report(done: float, index: int = index) -> None:
            progress(0.2 + 0.8 * (index + done) / FILTER_COUNT)

        tried.append(filtered)
        detail = filtered.detail
        lattices = Autocorrelation(detail, JPEG_BLOCK / shrink).lattices()
        if fit := _best_fit(detail, lattices, filtered.may_dip, report):
            lines = LineEvidence(filtered, follow_folds(detail, EdgeScores(detail, fit)))
            extent = PrintedExtent(lines)
            if (reached := grid_confidence(lines.edges, extent.cells)) > confidence:
                best, confidence = (filtered, lines, extent), reached
        if confidence >= _BEYOND_DOUBT:
            break
    if best is None:
        return None
    chosen, lines, extent = best
    edges, plain = lines.edges, lines.edges.ranks[extent.cells]
    others = (each for each in (*tried, *filters) if each is not chosen)
    extent.add_other_lines(
        [lines, *(LineEvidence(each, EdgeScores(each.detail, edges.fit)) for each in others)]
    )
    folded = edges.refitted(plain)
    flat = fit_across_folds(folded, plain)
    misfit = measure_misfit(folded, flat, plain, edges.image_size, shrink)
    grid = _grid(flat, edges.ranks[extent.cells], shrink)
    return DetectedGrid(grid, confidence, misfit, extent.doubtful_ends)


def _best_fit(
    filtered: Array, lattices: list[Lattice], may_dip: bool, progress: Callable[[float], None]
) -> Fit | None:
    """Return the best fit of these lattices or their relatives, or None if none beats chance."""

    def ranked(lattices: list[Lattice], done: float) -> list[EdgeScores]:
        tried = []
        for index, lattice in enumerate(lattices):
            progress(done + 0.3 * index / len(lattices))
            tried.append(
                EdgeScores(filtered, align_lattice(filtered, lattice, may_dip), _SAMPLE_CELLS)
            )
        return sorted(tried, key=_SCORE, reverse=True)

    def refitted(edges: EdgeScores) -> EdgeScores:
        for _round in range(2):
            edges = EdgeScores(filtered, edges.refitted(), 2 * _SAMPLE_CELLS)
        return edges

    likely = [each for each in ranked(lattices, 0.3) if each.significance > 0.6 * _MIN_SIGNIFICANCE]
    if not likely:
        return None
    # The true one may be only third as yet, for being a little out.
    best = max(map(refitted, likely[:3]), key=_SCORE)
    if best.significance < _MIN_SIGNIFICANCE:
        return None
    relatives = ranked(best.fit.lattice.relatives(), 0.6)
    if relatives and relatives[0].score > 0.8 * best.score:
        best = max(best, refitted(relatives[0]), key=_SCORE)
    while best.fit.lattice.size >= SMALLEST_CELL - 1:
        if (finer := _finer(filtered, best)) is None:
            return best.fit
        best = refitted(
            EdgeScores(filtered, align_lattice(filtered, finer, may_dip), _SAMPLE_CELLS)
        )
    return None


def _finer(filtered: Array, edges: EdgeScores) -> Lattice | None:
    """Return a finer lattice, if this one fits about as well when shifted by part of a cell."""
    fit = edges.fit
    for lattice in fit.lattice.relatives(smallest=0):
        if lattice.size < fit.lattice.size:
            steps = STEPS[lattice.kind] @ lattice.axes
            # Across a square, since along one side half of its lines would still fit.
            shift = steps.sum(axis=0) if lattice.kind == "square" else steps[0]
            slid = EdgeScores(filtered, fit._replace(centre=fit.centre + shift), _SAMPLE_CELLS // 2)
            if slid.score > 0.6 * edges.score:
                return lattice
    return None


def _grid(fit: Fit, ranks: Array, shrink: float) -> Grid:
    kind, first = fit.lattice.kind, ranks.min(axis=0)
    counts, grid = np.ptp(ranks, axis=0) + 1, Grid(kind)
    if grid.is_hex:
        staggered = 1 if kind == "hex-flat" else 0
        counts[staggered] = (counts[staggered] + 1) // 2
        if first.sum() % 2:  # No cell lies in the very corner, so the first is half a hex on.
            first[staggered] += 1
            grid = replace(grid, stagger="odd")
    columns, rows = (min(int(count), MAX_CELLS_ACROSS) for count in counts)
    x, y = (first * rank_pitch(kind) @ fit.lattice.axes + fit.centre) * shrink
    across, down = map(tuple, (fit.lattice.axes * shrink).tolist())
    grid = grid_fitting.with_axes(replace(grid, columns=columns, rows=rows), (x, y), across, down)
    return grid_fitting.round_grid(grid, shrink / 4)
