"""Finds printed columns and rows beyond the plain ones: in a faint sea, or under a thick frame."""

from collections.abc import Iterator, Sequence

import numpy as np

from hexwright.imagery.grid_finder.edge_fit import EdgeScores, cell_edges
from hexwright.imagery.grid_finder.line_filters import Array

_MIN_SIGNIFICANCE = 3.3
_FAINT, _BOLD = 0.06, 0.25
"""The least strength of a line that is in its place, and of an outline that is only near it."""
_OUTLINE_REACH = 0.14
"""How far from its place the edge of a thick outline may be, in cells."""
_RUNS = (6, 16)


def with_outer_ranks(kept: Array, filters: Sequence[EdgeScores]) -> Array:
    """Return the mask of the printed cells, grown over each further rank that some filter shows.

    A line too faint to see in one cell shows in the average of a run of them. It may be lighter
    than the ground where the others are darker.
    """
    edges = filters[0]
    ranks, facing = edges.ranks, cell_edges(edges.fit.lattice.kind)[0]
    low, high = ranks[kept].min(axis=0), ranks[kept].max(axis=0)
    on_image = edges.on_image()
    profiles = [each.all_round(each.lines / each.typical_strength) for each in filters]
    for axis, way, limit in ((0, -1, low), (0, 1, high), (1, -1, low), (1, 1, high)):
        # A blank cell next to the grid has lines on the sides that it shares with it.
        own = facing[:, axis] * way > -0.01
        beside = (ranks[:, 1 - axis] >= low[1 - axis]) & (ranks[:, 1 - axis] <= high[1 - axis])
        outer = np.unique(ranks[on_image & (ranks[:, axis] * way > limit[axis] * way), axis])
        was_printed = False
        for rank in outer[::way]:
            cells = on_image & beside & (ranks[:, axis] == rank)
            is_next = rank == limit[axis] + way
            reach = round(_OUTLINE_REACH * edges.fit.lattice.size) if is_next else 0
            is_printed = any(_shows_lines(each[cells][:, own], reach) for each in profiles)
            if is_printed and (is_next or was_printed):  # Beyond a gap, one could be chance.
                limit[axis] = rank
            was_printed = is_printed
    return np.asarray(on_image & ((ranks >= low) & (ranks <= high)).all(axis=1))


def _runs(profiles: Array) -> Iterator[Array]:
    """Yield all the cells of a rank, and then overlapping parts of it."""
    yield profiles
    for length in _RUNS:
        for start in range(0, len(profiles) - length + 1, length // 2):
            yield profiles[start : start + length]


def _shows_lines(profiles: Array, outline_reach: int) -> bool:
    """Return whether some run of cells has lines on every one of these sides.

    The array runs over the cells, their sides, and the offsets across a side.
    """
    profiles = profiles[np.isfinite(profiles).all(axis=(1, 2))].clip(-1.5, 1.5)
    if len(profiles) < 3:
        return False
    middle = profiles.shape[-1] // 2
    near = np.abs(np.arange(profiles.shape[-1]) - middle) <= outline_reach
    for run in _runs(profiles):
        mean = run.mean(axis=0)
        chance = np.sqrt(run.var(axis=0, ddof=1).mean(axis=-1) / len(run)) + 1e-6
        line = mean[:, middle] * np.sign(mean[:, middle].sum())
        if (line > np.maximum(_MIN_SIGNIFICANCE * chance, _FAINT)).all():
            return True
        outline = np.abs(mean[:, near]).max(axis=-1)
        # The best of several offsets beats chance more easily, so the sides must do more together.
        on_each_side = (outline > np.maximum(0.8 * _MIN_SIGNIFICANCE * chance, _BOLD)).all()
        if outline_reach and on_each_side and (outline / chance).mean() > 1.3 * _MIN_SIGNIFICANCE:
            return True
    return False
