"""Weighs whether the sides of cells are printed, as log odds: above 0 for, and below 0 against.

That no line is seen counts against a side only as far as a line would have shown there. A dark
line on a black sea would not, so such a side weighs nothing either way.
"""

import numpy as np

from hexwright.imagery.grid_finder.edge_fit import EdgeScores, cell_edges
from hexwright.imagery.grid_finder.line_filters import Array, Filtered

_MOST = 4.5
"""The most that one side can weigh, since art may hide a line or look like one."""
_VARIATION = 0.35
"""How much the strength of printed lines varies, as a share of it."""
_ONE_LEVEL = 10.0
"""Grounds whose levels differ by less than this say little about the ink."""
_LOST_CONTRAST = 3.0
"""The levels of contrast that are lost in scanning and compression."""
_FAINT, _BOLD = 1.0, 3.0
"""The strengths at which to look for lines of unknown ink, in deviations of the noise."""
_OUTLINE_REACH = 0.14
"""How far from its place the edge of a thick outline may be, in cells."""


class LineEvidence:
    """What one filter shows of a lattice. Its arrays run over the cells and all of their sides."""

    def __init__(self, filtered: Filtered, edges: EdgeScores) -> None:
        self.edges, self.may_dip = edges, filtered.may_dip
        runs = cell_edges(edges.fit.lattice.kind)[1][: len(edges.normals)]
        along = np.linspace(-0.35, 0.35, 5)[:, None, None, None] * runs
        at = edges.fit.to_pixels(edges.middles + along).astype(int).clip(0, edges.image_size - 1)
        gain, ground = (each[at[..., 1], at[..., 0]] for each in (filtered.gain, filtered.ground))
        spread = np.square(edges.lines[..., [0, 1, -2, -1]]).mean(axis=-1)
        noise = np.sqrt((spread + spread.mean()) / 2 + (0.06 * edges.typical_strength) ** 2)

        def in_deviations(values: Array) -> Array:
            return np.nan_to_num(edges.all_round(values / noise[..., None]))

        self.seen = np.isfinite(edges.all_round(noise))
        # The most contrast that the ground allows: that of black ink, or of white.
        contrast = 255 - ground if edges.fit.sign > 0 else ground - filtered.lowest
        contrast = (contrast - _LOST_CONTRAST).clip(0)
        self._terms = in_deviations(np.stack([gain * contrast, gain], axis=-1).mean(axis=0))
        self._profiles = in_deviations(edges.lines)
        self._found = self._profiles[..., edges.reach]
        self._typical = in_deviations(np.full((*noise.shape, 1), edges.typical_strength))[..., 0]

    def expected(self, cells: Array) -> Array:
        """Return the strength that each side's line would have, to judge by some cells' lines.

        Ink covers a share of the ground, so a line's contrast is linear in the ground's level.
        """
        trust = cells & (np.nan_to_num(self.edges.all_round(self.edges.votes)).mean(axis=1) > 0.3)
        if not trust.any():
            return np.zeros_like(self._found)
        contrast = self._terms[..., 0]
        fitted = contrast * np.median(self._found[trust]) / (np.median(contrast[trust]) + 1e-9)
        for _round in range(3):
            weights = trust[:, None] / (1 + np.square(_VARIATION * fitted))
            terms = (self._terms * weights[..., None]).reshape(-1, 2)
            squares, sums = terms.T @ self._terms.reshape(-1, 2), terms.T @ self._found.ravel()
            # From ground of one level alone, the ink is taken to be black or white.
            squares[0, 0] += 1e-9
            squares[1, 1] *= 1 + _ONE_LEVEL**2 * squares[1, 1] / squares[0, 0]
            most = 2 * abs(sums[0]) / squares[0, 0] * contrast
            fitted = np.minimum(self._terms @ np.linalg.lstsq(squares, sums)[0], most)
            strengths = fitted.clip(-self._typical, 1.5 * self._typical)
            # Cells that are plainly blank say nothing about the ink.
            trust = cells / (1 + np.exp(-self.odds(strengths).sum(axis=1) - 3))
        return np.asarray(strengths)

    def odds(self, strengths: Array) -> Array:
        """Return the log odds that each side has a line of about this strength."""
        return _odds(self._found, strengths)

    def other_ink(self, cells: Array) -> Array:
        """Return some cells' odds for each kind of line whose ink is unknown, as in a sea."""
        ways = (1, -1) if self.may_dip else (self.edges.fit.sign,)
        strengths = np.outer(ways, (_FAINT, _BOLD)).reshape(-1, 1, 1)
        return _odds(self._found[cells], strengths * self.seen[cells])

    def shifted(self, cells: Array, strengths: Array) -> Array:
        """Return some cells' odds for each small shift of their lines, as beyond a fold."""
        reach, normals = self.edges.reach, np.tile(self.edges.normals, (2, 1))
        shifts = np.mgrid[-reach : reach + 1 : 2, -reach : reach + 1 : 2].reshape(2, -1).T
        offsets = np.rint(shifts[np.hypot(*shifts.T) <= reach] @ normals.T).astype(int)
        return self._odds_at(offsets, cells, strengths[cells])

    def outlines(self, cells: Array) -> Array:
        """Return some cells' odds for the edge of a thick outline, at each distance from them."""
        edges = self.edges
        reach = min(edges.reach, round(_OUTLINE_REACH * edges.fit.lattice.size))
        # Opposite sides share a normal, which points out of the cell at only one of them.
        offsets = np.outer(range(-reach, reach + 1), np.repeat((1, -1), len(edges.normals)))
        return self._odds_at(offsets, cells, edges.fit.sign * _BOLD * self.seen[cells])

    def _odds_at(self, offsets: Array, cells: Array, strengths: Array) -> Array:
        """Return the odds for each row of offsets, which says how far across each side to look."""
        odds = _odds(self._profiles[cells], strengths[..., None])
        return odds[:, np.arange(offsets.shape[1]), offsets + self.edges.reach].swapaxes(0, 1)


def _odds(found: Array, expected: Array) -> Array:
    variance = 1 + np.square(_VARIATION * expected)
    odds = (np.square(found) - np.square(found - expected) / variance - np.log(variance)) / 2
    return np.asarray(odds.clip(-_MOST, np.where(found * expected > 0, _MOST, 0)))
