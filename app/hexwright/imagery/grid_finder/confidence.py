"""Judges whether the printed cells of a lattice are a grid, or only chance."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from hexwright.imagery.grid_finder.edge_fit import CHANCE_SPREAD, EdgeScores, rank_pitch
from hexwright.imagery.grid_finder.line_filters import Array


def grid_confidence(edges: EdgeScores, printed: Array) -> float:
    """Return the weakest of several tests, each scaled so that 1 is enough to be sure."""
    kind, ranks = edges.fit.lattice.kind, edges.ranks[printed]
    square = kind == "square"
    if not len(ranks):
        return 0.0
    votes, seen = edges.votes[printed], edges.seen[printed]
    counts = np.maximum(seen.sum(axis=0), 1)
    means = votes.sum(axis=0) / counts
    if means.min() <= 0:
        return 0.0
    cells = (np.ptp(ranks, axis=0) * rank_pitch(kind)).min() + 1
    tests = [
        # Far beyond chance, in every direction. Streets and fields make squares by chance.
        (means * np.sqrt(counts)).min() / CHANCE_SPREAD / (6.5 if square else 4.8),
        means.mean() / (0.4 if square else 0.25),
        means.min() / means.max() / 0.4,
        cells / (4 if square else 2.5),
        # Resampling leaves ripples that are regular, but far too faint to be lines.
        edges.on[printed][seen].mean() / 0.05,
    ]
    if square:
        tests += [share / 0.35 for share in _shares(ranks, votes / means, seen)]
    return float(min(tests))


def _shares(ranks: Array, votes: Array, seen: Array) -> Iterator[float]:
    """Yield the mean vote of every second and third line. If one is low, the cells are larger."""
    for side, axis, period in product(range(2), range(2), (2, 3)):
        for rest in range(period):
            group = votes[seen[:, side] & (ranks[:, axis] % period == rest), side]
            if len(group) > 7:
                yield group.mean()
