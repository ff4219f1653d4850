"""Finds the folds and joins of a scan, beyond which the printed lines are shifted a little."""

import math
from itertools import pairwise

import numpy as np

from hexwright.imagery.grid_finder.edge_fit import EdgeScores, Fit, Panels, rank_pitch
from hexwright.imagery.grid_finder.line_filters import Array

_MIN_PANEL = 0.9
"""The least width of a panel's lines, in cells. A thick outline alone is narrower."""
_MIN_SIGNIFICANCE = 3.5
"""The deviations by which a panel's lines must beat chance, in every direction."""


def follow_folds(filtered: Array, edges: EdgeScores) -> EdgeScores:
    """Return the scores with each panel between folds shifted onto its own lines."""
    # Twice, since the first lattice is often stretched to meet the shift halfway.
    for is_last in (False, True):
        panels = _ShiftScores(edges).panels()
        if panels is None:
            break
        fit = EdgeScores(filtered, edges.fit._replace(panels=panels)).refitted()
        edges = EdgeScores(filtered, fit if is_last else _unfolded(fit))
    return edges


def _unfolded(fit: Fit) -> Fit:
    """Return the fit as one panel, midway between those that it has."""
    shifts = fit.panels.shifts.reshape(-1, 2)
    middle = (shifts.min(axis=0) + shifts.max(axis=0)) / 2
    return fit._replace(centre=fit.centre + middle, panels=Panels())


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
    """How much ink the edges of a lattice would lie on, for each small shift of it."""

    def __init__(self, edges: EdgeScores) -> None:
        self._edges, reach = edges, edges.reach
        self._ink = np.clip(edges.lines / edges.typical_strength, -1, 1) * edges.seen[..., None]
        square = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1).T
        lengths = np.hypot(*square.T)
        self._shifts = square[np.argsort(lengths)[: np.count_nonzero(lengths <= reach)]]
        self._offsets = np.rint(self._shifts @ edges.normals.T).astype(int).T + reach
        """For each side and shift, the index into an edge's profile."""

    def panels(self) -> Panels | None:
        """Return the panels, or None if the lines are in step all over the image."""
        folds = self._folds(0), self._folds(1)
        if not any(map(len, folds)):
            return None
        shape = len(folds[0]) + 1, len(folds[1]) + 1
        index = Panels(folds, np.zeros((*shape, 2))).index_at(self._edges.middles)
        found = {
            place: self._shifts[best]
            for number, place in enumerate(np.ndindex(shape))
            if (best := self._best_shift(index == number)) is not None
        }
        if not found:
            return None
        # A blank panel goes with the nearest printed one.
        nearest = (min(found, key=lambda at: math.dist(at, place)) for place in np.ndindex(shape))
        return Panels(folds, np.array([found[at] for at in nearest], float).reshape(*shape, 2))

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

    def _folds(self, axis: int) -> Array:
        """Return where the shift changes along one axis, in grid space."""
        edges = self._edges
        pitch = rank_pitch(edges.fit.lattice.kind)[axis] / 2
        strips = np.rint(edges.middles[..., axis] / pitch).astype(int)
        first = strips.min()
        strips -= first
        scores = np.zeros((strips.max() + 1, len(self._shifts)))
        for side, offsets in enumerate(self._offsets):
            profiles = np.zeros((len(scores), self._ink.shape[-1]))
            np.add.at(profiles, strips[:, side], self._ink[:, side])
            scores += profiles[:, offsets]
        edges_in_a_line = edges.seen.sum() / (len(scores) * pitch)
        runs = _best_runs(scores, 5 + 0.2 * edges_in_a_line)
        printed = [
            run
            for run in runs
            if _width(scores[run].sum(axis=0).argmax(), scores[run]) * pitch >= _MIN_PANEL
            and self._best_shift((strips >= run.start) & (strips < run.stop)) is not None
        ]
        between = [(one.stop + other.start - 1) / 2 for one, other in pairwise(printed)]
        return np.asarray((np.array(between) + first) * pitch)


def _width(shift: int, scores: Array) -> int:
    """Return the number of strips over which most of the ink at a shift is spread."""
    total = scores[:, shift].clip(0).cumsum()
    return int(np.ptp(np.searchsorted(total, total[-1] * np.array([0.15, 0.85]))))


def _best_runs(scores: Array, cost: float) -> list[slice]:
    """Cut the rows into runs that each keep to one column, for the most score less a cost a cut.

    This is the Viterbi algorithm.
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
    return runs[::-1]
