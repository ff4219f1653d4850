"""Finds which columns and rows of a lattice are printed, and the confidence that it is a grid."""

import math
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from hexwright.imagery.grid_finder.edge_fit import CHANCE_SPREAD, EdgeScores, cell_edges, rank_pitch
from hexwright.imagery.grid_finder.line_filters import Array
from hexwright.imagery.grid_finder.outer_ranks import with_outer_ranks


class PrintedExtent:
    """The ranks of the printed cells, without margins, legends and side panels."""

    def __init__(self, edges: EdgeScores) -> None:
        self._edges, fit = edges, edges.fit
        self._kind = kind = fit.lattice.kind
        self._facing = cell_edges(kind)[0]
        typical = edges.typical_strength
        self._noise = float(np.clip(edges.beside[::7, :, [0, -1]] / typical, -1, 1).std()) + 0.05
        ink = np.clip(edges.on / typical, -1, 1)
        self._ink = edges.all_round(ink)
        self._firm = edges.all_round(np.minimum(ink, 2 * edges.votes - 1).clip(0))
        self._kept = edges.on_image()
        for _round in range(2):  # The second sees each rank without the other axis's margins.
            for axis, way in ((0, 1), (0, -1), (1, 1), (1, -1)):
                self._trim(axis, way)
        self.ranks: Array = edges.ranks[self._kept]
        """The ranks whose lines are plain to see."""

    def all_ranks(self, other_filters: Sequence[EdgeScores]) -> Array:
        """Return the plain ranks with the faint or framed ones, which other filters may show."""
        edges = self._edges
        return np.asarray(edges.ranks[with_outer_ranks(self._kept, [edges, *other_filters])])

    def _trim(self, axis: int, way: int) -> None:
        """Drop the outer ranks at one end, as far as they are blank."""
        ranks, inward = self._edges.ranks[:, axis] * way, self._facing[:, axis] * way
        everything = self._ink[self._kept]
        if not np.isfinite(everything).any():
            return
        level = float(np.nanmean(everything))
        # A blank cell next to the grid has lines on the sides that it shares with it.
        own, flanks = inward < 0.01, abs(inward) < 0.01
        present, sizes = np.unique(ranks[self._kept], return_counts=True)
        present = present[sizes >= np.median(sizes) / 2]  # The rest run off a turned picture.
        first, lack, max_lack = present[0], 0.0, 0.0
        for rank in present[:-1]:
            cells = self._kept & (ranks == rank)
            if self._has_plain_cells(self._firm[cells][:, own]):
                break
            lack += np.nansum(0.45 * level - self._ink[cells][:, own])
            if lack >= max_lack:
                first, max_lack = rank + 1, lack
        halves = self._ink[self._kept & (ranks == first - 1)][:, flanks]
        if len(halves := halves[np.isfinite(halves)]) and self._kind != "square":
            chance = 3 * self._noise / math.sqrt(len(halves))
            first -= halves.mean() > max(0.4 * level, chance)
        self._kept &= ranks >= first

    def _has_plain_cells(self, ink: Array) -> bool:
        """Return whether a few cells in a rank are clearly printed, whatever the rest are."""
        seen = np.isfinite(ink)
        padded = np.pad(np.stack([np.where(seen, ink, 0), seen]), ((0, 0), (1, 0), (0, 0)))
        totals, counts = np.cumsum(padded, axis=1)
        for length in (1, 2, 4, 8):
            total, count = totals[length:] - totals[:-length], counts[length:] - counts[:-length]
            plain = total.sum(axis=1) > 4.5 * self._noise * np.sqrt(count.sum(axis=1))
            # A table or a frame matches sides of one direction only.
            all_round = (total >= 0.5 * count).all(axis=1) & (count > 0).all(axis=1)
            if (plain & all_round).any():
                return True
        return False

    def confidence(self) -> float:
        """Return the weakest of several tests, each scaled so that 1 is enough to be sure."""
        edges, square = self._edges, self._kind == "square"
        if not len(self.ranks):
            return 0.0
        votes, seen = edges.votes[self._kept], edges.seen[self._kept]
        counts = np.maximum(seen.sum(axis=0), 1)
        means = votes.sum(axis=0) / counts
        if means.min() <= 0:
            return 0.0
        cells = (np.ptp(self.ranks, axis=0) * rank_pitch(self._kind)).min() + 1
        tests = [
            # Far beyond chance, in every direction. Streets and fields make squares by chance.
            (means * np.sqrt(counts)).min() / CHANCE_SPREAD / (6.5 if square else 4.8),
            means.mean() / (0.4 if square else 0.25),
            means.min() / means.max() / 0.4,
            cells / (4 if square else 2.5),
            # Resampling leaves ripples that are regular, but far too faint to be lines.
            edges.on[self._kept][seen].mean() / 0.05,
        ]
        if square:
            tests += [share / 0.35 for share in _shares(self.ranks, votes / means, seen)]
        return float(min(tests))


def _shares(ranks: Array, votes: Array, seen: Array) -> Iterator[float]:
    """Yield the mean vote of every second and third line. If one is low, the cells are larger."""
    for side, axis, period in product(range(2), range(2), (2, 3)):
        for rest in range(period):
            group = votes[seen[:, side] & (ranks[:, axis] % period == rest), side]
            if len(group) > 7:
                yield group.mean()
