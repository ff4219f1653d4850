"""Finds which columns and rows of a lattice are printed, and which of its ends are in doubt.

A rank is a line of cell centres. Each end goes to the rank that the evidence favours most.
"""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from hexwright.imagery.grid_finder.edge_fit import cell_edges, rank_pitch
from hexwright.imagery.grid_finder.line_evidence import LineEvidence
from hexwright.imagery.grid_finder.line_filters import Array
from hexwright_engine.ruleset.edits.grid_fit import End

_ENDS: dict[End, tuple[int, int]] = {
    "left": (0, -1),
    "right": (0, 1),
    "top": (1, -1),
    "bottom": (1, 1),
}
"""The axis of each end of a grid, and the way outwards along it."""

# These are all log odds.
_SURE = 3.0
"""The lead that an end's rank needs over every other, for the end not to be in doubt."""
_IN_PART = -4.5
"""That a rank is printed along only a part of its length."""
_UNLIKE, _STILL_UNLIKE = -6.0, -1.0
"""That a rank is unlike the rest (in other ink, shifted, or framed), and that the next is too."""
_GAP, _WIDER_GAP = -5.0, -0.3
"""That blank ranks lie between printed ones, and that there is one more of them."""
_WHOLE, _CUT_OFF = -0.4, -1.4
"""That one more rank is printed, if it is wholly on the image, and if its edge cuts through it."""
_ONE_WAY = 2.5
"""The most that lines of one direction count for alone. A table or a frame has those too."""


class _RankOdds(NamedTuple):
    """The log odds that a rank is printed like the rest of the grid, and in each other way."""

    like: float
    unlike: Array

    @property
    def alone(self) -> float:
        """The log odds that it is printed in either way, with no help from the ranks beside it."""
        return max(self.like, float(self.unlike.max()) + _UNLIKE)


class PrintedExtent:
    """The block of printed cells, without margins, legends and side panels."""

    def __init__(self, lines: LineEvidence) -> None:
        self._ranks, self._on_image = lines.edges.ranks, lines.edges.on_image()
        self._kind, self._seen = lines.edges.fit.lattice.kind, lines.seen
        self._steps = np.rint(2 * cell_edges(self._kind)[0] / rank_pitch(self._kind)).astype(int)
        self._limits = dict.fromkeys(_ENDS, math.inf)
        self._leads = dict.fromkeys(_ENDS, 0.0)
        self._filters: Sequence[LineEvidence] = ()
        for _round in range(2):  # The second learns the ink without the margins.
            self._strengths = lines.expected(self.cells)
            self._lines = lines.odds(self._strengths)
            self._half_lines = lines.odds(self._strengths / 2)
            self._place_ends()

    @property
    def cells(self) -> Array:
        """The mask of the printed cells."""
        return np.asarray(self._on_image & self._within(self._ranks, _ENDS))

    @property
    def doubtful_ends(self) -> tuple[End, ...]:
        return tuple(end for end, lead in self._leads.items() if lead < _SURE)

    def add_other_lines(self, filters: Sequence[LineEvidence]) -> None:
        """Take in cells with lines unlike the rest: in a sea, under a frame or beyond a fold.

        The first filter is the one that the extent was found with.
        """
        self._filters = filters
        for _round in range(2):
            self._place_ends()

    def _within(self, ranks: Array, ends: Iterable[End]) -> Array:
        inside = [ranks[..., _ENDS[end][0]] * _ENDS[end][1] <= self._limits[end] for end in ends]
        return np.asarray(np.all(inside, axis=0))

    def _place_ends(self) -> None:
        for end in _ENDS:
            ranks, odds = self._weigh_ranks(end)
            if not ranks:
                continue
            totals = _totals(odds[1:])
            *others, best = np.argsort(totals)
            self._limits[end] = ranks[best]
            lead = totals[best] - totals[others[-1]] if others else math.inf
            # Lines that show only over many ranks together may fade out before they end.
            self._leads[end] = min(lead, odds[best].alone)

    def _weigh_ranks(self, end: End) -> tuple[list[int], list[_RankOdds]]:
        """Return the ranks from the plainest one out to an end, and the odds of each."""
        axis, way = _ENDS[end]
        flanks = [other for other in _ENDS if _ENDS[other][0] != axis]
        ranks, facing = self._ranks[:, axis] * way, np.sign(self._steps[:, axis] * way)
        # A side that a cell shares with the grid says nothing of it, and one within a rank is met
        # twice.
        has_neighbour = self._within(self._ranks[:, None] + self._steps, flanks)
        shares = np.where(has_neighbour, (facing + 1) / 2, 1) * self._seen
        beside = self._on_image & self._within(self._ranks, flanks)
        rows = {rank: np.flatnonzero(beside & (ranks == rank)) for rank in np.unique(ranks[beside])}
        # Short ranks run off a turned picture.
        shortest = max(map(len, rows.values()), default=0) / 2
        present = [
            rank for rank, cells in rows.items() if len(cells) > shortest and shares[cells].any()
        ]
        plain = [self._lines[rows[rank]].sum() for rank in present]
        present = present[plain.index(max(plain)) :] if plain else []
        return present, [self._rank_odds(rows[rank], shares, facing) for rank in present]

    def _rank_odds(self, cells: Array, shares: Array, facing: Array) -> _RankOdds:
        shares = shares[cells]
        prior = _WHOLE if self._seen[cells].all(axis=1).mean() > 0.5 else _CUT_OFF
        like = _run_odds(self._lines[None, cells], shares) + prior
        if like > 4 * _SURE:  # The other ways are slow to weigh, and would change nothing.
            return _RankOdds(like, np.array(-math.inf))
        # A frame may cut the cells in half, and leave only the lines between them.
        between = shares * (facing == 0)
        unlike = [(self._half_lines[cells] * between).sum() if between.any() else -math.inf]
        if self._filters:
            unlike.append(_run_odds(self._filters[0].shifted(cells, self._strengths), shares))
        for each in self._filters:
            unlike.append(_run_odds(each.other_ink(cells), shares))
            # Only the gradient makes a ridge of a step. Any straight one would outline squares.
            if not each.may_dip and self._kind != "square":
                unlike.append(_run_odds(each.outlines(cells), shares * (facing > 0)))
        return _RankOdds(like, np.add(unlike, prior))


def _totals(ranks: Sequence[_RankOdds]) -> list[float]:
    """Return the log odds that the grid ends before these ranks, and with each of them.

    This is the Viterbi algorithm, over ranks that are like the rest, unlike them, or blank.
    """
    totals, in_unlike, in_gap = [0.0], np.array(-math.inf), -math.inf
    for rank in ranks:
        last = totals[-1]
        in_unlike = np.maximum(in_unlike + _STILL_UNLIKE, last + _UNLIKE) + rank.unlike
        # One rank alone beyond a gap could be a table, so it can only raise a doubt.
        beyond_gap = in_gap + min(rank.alone, -_GAP)
        totals.append(max(last + rank.like, in_unlike.max(), beyond_gap))
        in_gap = max(last + _GAP, in_gap + _WIDER_GAP)
    return totals


def _run_odds(kinds: Array, shares: Array) -> float:
    """Return the log odds that a rank has lines of one of these kinds, all along or in part.

    `kinds` holds each side's odds, by kind of line and cell. `shares` is how much each counts.
    """
    totals = np.pad(kinds * shares, ((0, 0), (1, 0), (0, 0))).cumsum(axis=1)
    lengths = [length for length in (1, 2, 4, 8, 16) if length < len(shares)] + [len(shares)]
    runs = np.hstack([totals[:, length:] - totals[:, :-length] for length in lengths])
    if (usual := (shares > 0).mean(axis=0) > 0.5).any():
        weakest = runs[..., usual].min(axis=-1, keepdims=True).clip(0)
        runs = np.minimum(runs, 3 * weakest + _ONE_WAY)
    odds = runs.sum(axis=-1)
    odds[:, :-1] += _IN_PART - math.log(odds.shape[1])
    return float(np.logaddexp.reduce(odds, axis=None) - math.log(len(kinds)))
