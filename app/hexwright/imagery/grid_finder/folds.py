"""Finds the folds and joins of a scan, beyond which the printed lines are shifted a little."""

import math
from collections.abc import Sequence
from itertools import pairwise
from operator import itemgetter

import numpy as np

from hexwright.imagery.grid_finder.edge_fit import EdgeScores, Fit, Panels, rank_pitch
from hexwright.imagery.grid_finder.line_filters import Array

_MIN_PANEL = 0.9
"""The least width of a panel's lines, in cells. A thick outline alone is narrower."""
_MIN_SIGNIFICANCE = 3.5
"""The deviations by which a panel's lines must beat chance, in every direction."""
_STRETCHES = (0.0, 0.25, -0.25, 0.5, -0.5, 0.75, -0.75)
"""How far the image's ends are moved apart to look for a fold, as shares of the longest shift."""


def follow_folds(filtered: Array, edges: EdgeScores) -> EdgeScores:
    """Return the scores with each panel between folds shifted onto its own lines."""
    scores = _ShiftScores(edges)
    folds = [scores.folds(axis) for axis in (0, 1)]
    if (panels := scores.panels(folds)) is None:
        return edges
    # Again, since the first lattice is often stretched to meet the shift halfway, and since a fold
    # that crosses another may show only once that one is closed.
    closed = EdgeScores(filtered, edges.fit._replace(panels=panels)).refitted()
    folds = [
        _ShiftScores(EdgeScores(filtered, _without_folds(closed, axis))).folds(axis)
        for axis in (0, 1)
    ]
    edges = EdgeScores(filtered, _without_folds(closed, 0, 1))
    if (panels := _ShiftScores(edges).panels(folds)) is None:
        return edges
    return EdgeScores(filtered, EdgeScores(filtered, edges.fit._replace(panels=panels)).refitted())


def _without_folds(fit: Fit, *axes: int) -> Fit:
    """Return the fit with the panels along these axes made one, midway between their shifts."""
    shifts = fit.panels.shifts
    shifts = (shifts.min(axis=axes, keepdims=True) + shifts.max(axis=axes, keepdims=True)) / 2
    across, down = (np.empty(0) if axis in axes else fit.panels.folds[axis] for axis in (0, 1))
    panels = Panels((across, down), shifts - shifts[0, 0], np.ones(shifts.shape[:2]))
    return fit._replace(centre=fit.centre + shifts[0, 0], panels=panels)


def fit_across_folds(fit: Fit, ranks: Array) -> Fit:
    """Return the fit of one panel that is nearest to these cells in all of the panels."""
    centres = ranks * rank_pitch(fit.lattice.kind)
    terms = np.column_stack([centres, np.ones(len(centres))])
    shifts, weights = fit.panels.shift_at(centres), np.ones(len(centres))
    for _round in range(8):  # Towards the least worst miss, so that a narrow panel counts too.
        root = np.sqrt(weights)[:, None]
        change = np.linalg.lstsq(terms * root, shifts * root)[0]
        weights *= np.hypot(*(terms @ change - shifts).T) + 0.1
        weights /= weights.max()
    lattice = fit.lattice._replace(axes=fit.lattice.axes + change[:2])
    return fit._replace(lattice=lattice, centre=fit.centre + change[2], panels=Panels())


class _ShiftScores:
    """How much ink the edges of a lattice would lie on, for each small shift of it.

    Each shift is listed twice, the second time for lines of the other sign. Otherwise the halo of
    a light line on a dark sea would pass for a dark line that is shifted.
    """

    def __init__(self, edges: EdgeScores) -> None:
        self._edges, reach = edges, edges.reach
        ink = 1.3 * np.tanh(edges.lines / edges.typical_strength) * edges.seen[..., None]
        self._ink = np.concatenate([ink, -ink], axis=-1)
        square = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1).T
        lengths = np.hypot(*square.T)
        shifts = square[np.argsort(lengths)[: np.count_nonzero(lengths <= reach)]]
        self._shifts, self._signs = np.tile(shifts, (2, 1)), np.repeat([1, -1], len(shifts))
        offsets = np.rint(shifts @ edges.normals.T).astype(int).T + reach
        self._offsets = np.hstack([offsets, offsets + ink.shape[-1]])
        """The index into an edge's profile, for each side and shift."""

    def panels(self, by_axis: Sequence[Array]) -> Panels | None:
        """Return the panels between these folds, or None if there are none with lines."""
        folds = by_axis[0], by_axis[1]
        if not any(map(len, folds)):
            return None
        shape = len(folds[0]) + 1, len(folds[1]) + 1
        index = Panels(folds, np.zeros((*shape, 2))).index_at(self._edges.middles)
        found = {
            place: best
            for number, place in enumerate(np.ndindex(shape))
            if (best := self._best_shift(index == number)) is not None
        }
        if not found:
            return None
        # A blank panel goes with the nearest printed one.
        nearest = (min(found, key=lambda at: math.dist(at, place)) for place in np.ndindex(shape))
        chosen = np.reshape([found[at] for at in nearest], shape)
        return Panels(folds, self._shifts[chosen].astype(float), self._signs[chosen])

    def _best_shift(self, chosen: Array) -> int | None:
        """Return the index of the shift that puts these edges on lines, if any does."""
        scores, chances = [], []
        for side, offsets in enumerate(self._offsets):
            ink = self._ink[chosen[:, side], side]
            scores.append(ink.sum(axis=0)[offsets])
            # Each edge's own spread, which is small on a blank margin.
            chances.append(math.sqrt(np.square(ink).sum() / ink.shape[1]) + 0.3)
        best = int((np.sum(scores, axis=0) + np.min(scores, axis=0)).argmax())
        significance = min(np.array(scores)[:, best] / chances)
        return best if significance > _MIN_SIGNIFICANCE else None

    def folds(self, axis: int) -> Array:
        """Return where the shift changes along one axis, in grid space."""
        edges = self._edges
        pitch = rank_pitch(edges.fit.lattice.kind)[axis] / 2
        strips = np.rint(edges.middles[..., axis] / pitch).astype(int)
        first = strips.min()
        strips -= first
        profiles = np.zeros((strips.max() + 1, *self._ink.shape[1:]))
        for side in range(len(self._offsets)):
            np.add.at(profiles[:, side], strips[:, side], self._ink[:, side])
        cost = 5 + 0.2 * edges.seen.sum() / (len(profiles) * pitch)
        tried = []
        # A lattice that is stretched over a fold is a little out everywhere, and shows no step.
        for stretch in _STRETCHES:
            scores = self._strip_scores(profiles, axis, stretch)
            total, runs = _best_runs(scores, cost)
            tried.append((total - cost * bool(stretch), scores, runs))
        _total, scores, runs = max(tried, key=itemgetter(0))
        printed = [
            run
            for run in runs
            if _width(scores[run].sum(axis=0).argmax(), scores[run]) * pitch >= _MIN_PANEL
            and self._best_shift((strips >= run.start) & (strips < run.stop)) is not None
        ]
        between = [(one.stop + other.start - 1) / 2 for one, other in pairwise(printed)]
        return np.asarray((np.array(between) + first) * pitch)

    def _strip_scores(self, profiles: Array, axis: int, stretch: float) -> Array:
        """Return each strip's ink at each shift, with the lattice stretched along an axis."""
        reach, width = self._edges.reach, profiles.shape[-1] // 2
        drift = np.linspace(-1, 1, len(profiles)) * stretch * reach
        scores = np.zeros((len(profiles), len(self._shifts)))
        for side, offsets in enumerate(self._offsets):
            moved = np.arange(width) + np.rint(drift * self._edges.normals[side, axis])[:, None]
            index = moved.astype(int).clip(0, width - 1)
            stretched = np.take_along_axis(profiles[:, side], np.hstack([index, index + width]), 1)
            scores += stretched[:, offsets]
        return scores


def _width(shift: int, scores: Array) -> int:
    """Return the number of strips over which most of the ink at a shift is spread."""
    total = scores[:, shift].clip(0).cumsum()
    return int(np.ptp(np.searchsorted(total, total[-1] * np.array([0.15, 0.85]))))


def _best_runs(scores: Array, cost: float) -> tuple[float, list[slice]]:
    """Cut the rows into runs that each keep to one column, for the most score less a cost a cut.

    Return that total and the runs. This is the Viterbi algorithm.
    """
    totals, starts = np.zeros(scores.shape[1]), np.zeros(scores.shape[1], int)
    best_starts = []
    for index, row in enumerate(scores):
        afresh = totals.max() - cost
        starts[totals < afresh] = index
        totals = np.maximum(totals, afresh) + row
        best_starts.append(int(starts[totals.argmax()]))
    runs, stop = [], len(scores)
    while stop:
        runs.append(slice(best_starts[stop - 1], stop))
        stop = runs[-1].start
    return float(totals.max()), runs[::-1]
