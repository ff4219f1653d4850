"""Aligns a lattice with the printed lines, and scores every edge of every cell."""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from hexwright.imagery.grid_finder.lattice_search import STEPS, Lattice, peak_offset
from hexwright.imagery.grid_finder.line_filters import Array
from hexwright_engine.board.grid import Grid, GridKind

CHANCE_SPREAD = 0.6
"""The deviation of an edge's vote where there is no grid."""
_WIDTHS = (0.7, 1.3, 2.4)
_FOLDED_PIXELS = 800_000


class Panels(NamedTuple):
    """The parts into which folds and joins cut an image, and how far each is shifted."""

    folds: tuple[Array, Array] = (np.empty(0), np.empty(0))
    """Where the folds lie along each axis, in grid space from the fit's centre."""
    shifts: Array = np.zeros((1, 1, 2))
    """Each panel's shift in pixels, by its column and row."""
    signs: Array = np.ones((1, 1))
    """Each panel's sign: -1 if its lines are light where the fit's are dark, or the reverse."""

    @property
    def total(self) -> int:
        return self.shifts.size // 2

    def index_at(self, points: Array) -> Array:
        """Return the number of the panel that each point is in."""
        column, row = (np.searchsorted(self.folds[axis], points[..., axis]) for axis in (0, 1))
        return np.asarray(column * self.shifts.shape[1] + row)

    def shift_at(self, points: Array) -> Array:
        return np.asarray(self.shifts.reshape(-1, 2)[self.index_at(points)])


class Fit(NamedTuple):
    """A lattice that is aligned with an image's lines."""

    lattice: Lattice
    centre: Array
    """The centre of any one cell, in pixels."""
    sign: int
    """The lines' sign: 1 if they are ridges in the filtered image, -1 if they are dips."""
    width: float
    """The lines' width, as a bell curve's deviation in pixels."""
    panels: Panels = Panels()

    def to_pixels(self, points: Array) -> Array:
        """Return where points in grid space, measured from the centre, are printed."""
        return np.asarray(points @ self.lattice.axes + self.centre + self.panels.shift_at(points))


def cell_edges(kind: GridKind) -> tuple[Array, Array]:
    """Return each edge's midpoint and its vector. The second half are opposite the first."""
    corners = np.array(Grid(kind).outline)
    following = np.roll(corners, -1, axis=0)
    return (corners + following) / 2, following - corners


def rank_pitch(kind: GridKind) -> Array:
    """Return the distance across and down between ranks, which are lines of cell centres.

    A row of staggered hexes makes two ranks.
    """
    pitch = np.array(Grid(kind).pitch)
    return pitch if kind == "square" else np.where(pitch == 1, 0.5, pitch)


def _folded(filtered: Array, steps: Array, bins: int) -> Array:
    """Return all the cells averaged into one, in which the art cancels and the lines add up."""
    every = max(1, round(filtered.size / _FOLDED_PIXELS))
    x, y = np.arange(filtered.shape[1]) + 0.5, np.arange(filtered.shape[0]) + 0.5
    # Rows are taken unevenly, or a thin line could always fall between them.
    rows = np.random.default_rng(0).permutation(len(y))[::every]
    bin_coordinates = []
    for by_x, by_y in np.linalg.inv(steps).T:
        # As 16-bit fractions of a step, whose sum wraps round by itself.
        across, down = ((part % 1 * 65535).astype(np.uint16) for part in (x * by_x, y[rows] * by_y))
        bin_coordinates.append((across + down[:, None]).astype(np.int32) * bins >> 16)
    bin_index = (bin_coordinates[0] * bins + bin_coordinates[1]).ravel().astype(np.intp)
    totals = np.bincount(bin_index, filtered[rows].ravel(), bins**2)
    counts = np.bincount(bin_index, minlength=bins**2)
    return np.asarray(totals / np.maximum(counts, counts.mean() / 2)).reshape(bins, bins)


def align_lattice(filtered: Array, lattice: Lattice, may_dip: bool) -> Fit:
    """Shift a lattice until edges of every direction lie on lines, as labels and dots cannot."""
    steps = STEPS[lattice.kind] @ lattice.axes
    bins = min(192, 8 * math.ceil(lattice.size / 8))
    spectrum = np.fft.fft2(_folded(filtered, steps, bins).astype(np.float32))
    turns = np.fft.fftfreq(bins, 1 / bins)
    waves = np.stack(np.meshgrid(turns, turns, indexing="ij"), axis=-1) @ np.linalg.inv(steps).T
    middles, runs = (part[: len(part) // 2] @ lattice.axes for part in cell_edges(lattice.kind))
    along, turn = (
        np.moveaxis(waves @ each.T, -1, 0).astype(np.float32) for each in (runs, middles)
    )
    shapes = np.sinc(along) * (np.cos(2 * np.pi * turn) + 1j * np.sin(2 * np.pi * turn))
    squares = np.square(2 * np.pi * waves).sum(axis=-1, dtype=np.float32)
    fits = []
    widths = [width for width in _WIDTHS if lattice.size / 200 < width < lattice.size / 10]
    for width in widths or [max(_WIDTHS[0], lattice.size / 200)]:
        sharpness = width**2 * squares
        ridges = spectrum * sharpness * np.exp(-sharpness / 2)
        matches = np.fft.ifft2(ridges * shapes).real
        for sign in (1, -1) if may_dip else (1,):
            match = (sign * matches).mean(axis=0) + (sign * matches).min(axis=0)
            at = np.array(np.unravel_index(match.argmax(), match.shape))
            fits.append((match.max(), Fit(lattice, (at + 0.5) / bins @ steps, sign, width)))
    return max(fits, key=lambda scored: scored[0])[1]


class EdgeScores:
    """Measures of how much each cell edge looks like a line, compared with the pixels beside it.

    Arrays run over the cells and then over the first half of their edges.
    """

    def __init__(self, filtered: Array, fit: Fit, max_cells: int | None = None) -> None:
        self.fit, (kind, axes) = fit, fit.lattice
        self.image_size = np.array(filtered.shape[::-1])
        self.ranks = self._ranks()
        self.count = len(self.ranks)
        if max_cells and self.count > max_cells:
            self.ranks = np.random.default_rng(0).permutation(self.ranks)[:max_cells]
        middles, runs = (part[: len(part) // 2] for part in cell_edges(kind))
        self.middles = (self.ranks * rank_pitch(kind))[:, None] + middles
        runs = runs @ axes
        lengths = np.hypot(*runs.T)
        self.normals = runs[:, ::-1] * (1, -1) / lengths[:, None]
        self.reach = int(np.clip(0.22 * fit.lattice.size, 3, 16))
        self._offsets = np.arange(-self.reach, self.reach + 1)
        along = np.linspace(-0.4, 0.4, int(np.clip(lengths.mean() * 0.6, 3, 40)))
        self.lines = self._line_profiles(filtered, runs, along)
        self.lines *= fit.panels.signs.ravel()[fit.panels.index_at(self.middles)][..., None]
        at = fit.to_pixels(self.middles)
        self.seen = ((at > 2) & (at < self.image_size - 2)).all(axis=-1)
        self.on = self.lines[..., self.reach]
        self.beside = self.lines[..., np.abs(self._offsets) >= min(2.5 * fit.width, self.reach)]
        lead = self.on[..., None] - self.beside
        self.votes = np.clip(lead * 20, -1, 1).mean(axis=-1) * self.seen
        """Each edge's vote, from -1 to 1: 1 if it beats all pixels beside it, 0 by chance."""
        clear = self.on[self.votes > 0.5]
        self.typical_strength = max(float(np.median(clear)), 1e-6) if len(clear) else 1.0
        """The median strength of the edges that clearly show."""

    def _ranks(self) -> Array:
        """Return the ranks of the cells that are on the image or just off it."""
        (kind, axes), centre = self.fit.lattice, self.fit.centre
        to_pixels = rank_pitch(kind)[:, None] * axes
        corners = (self.image_size * [(0, 0), (0, 1), (1, 0), (1, 1)] - centre) @ np.linalg.inv(
            to_pixels
        )
        spans = (np.arange(int(each.min()) - 3, int(each.max()) + 4) for each in corners.T)
        ranks = np.stack(np.meshgrid(*spans), axis=-1).reshape(-1, 2)
        at, margin = ranks @ to_pixels + centre, 0.6 * np.hypot(*axes.T)
        near = ((at > -margin) & (at < self.image_size + margin)).all(axis=1)
        return np.asarray(ranks[near & ((kind == "square") | (ranks.sum(axis=1) % 2 == 0))])

    def _line_profiles(self, filtered: Array, runs: Array, along: Array) -> Array:
        """Return how line-like the image is at each offset across each edge."""
        fit, rim = self.fit, math.ceil(3 * self.fit.width)
        across = np.arange(-self.reach - rim, self.reach + rim + 1)
        at = fit.to_pixels(self.middles)[:, :, None]
        at = at + across[:, None] * self.normals[:, None]
        x, y = np.ascontiguousarray(np.moveaxis(at, -1, 0), np.float32)
        total = np.zeros_like(x)
        for share in along:
            right, down = (share * runs.T[..., None]).astype(np.float32)
            columns = np.clip((x + right).astype(np.int32), 0, filtered.shape[1] - 1)
            rows = np.clip((y + down).astype(np.int32), 0, filtered.shape[0] - 1)
            total += filtered.take(rows * filtered.shape[1] + columns)
        apart = np.square((across[:, None] - self._offsets) / (1.2 * fit.width))
        ridge = (1 - apart) * np.exp(-apart / 2)
        ridge *= fit.sign / len(along) / np.abs(ridge).sum(axis=0)
        return np.einsum("csa,ao->cso", total, ridge.astype(np.float32))  # type: ignore[no-any-return]

    def on_image(self) -> Array:
        """Return which cells lie far enough on the image to be played on."""
        lattice = self.fit.lattice
        at = self.fit.to_pixels(self.ranks * rank_pitch(lattice.kind))
        # Boards that join end in half hexes, which are played on. Half a square is an offcut.
        rim = lattice.size * (0.15 if lattice.kind == "square" else -0.05)
        return np.asarray(((at > rim) & (at < self.image_size - rim)).all(axis=1))

    def all_round(self, values: Array) -> Array:
        """Return the edges' values with the second half of each cell's, from its neighbours.

        They are NaN for an edge that is off the image.
        """
        kind, values = self.fit.lattice.kind, values.copy()
        values[~self.seen] = np.nan
        ranks = self.ranks - self.ranks.min(axis=0) + 2
        table = np.full((*(ranks.max(axis=0) + 3), *values.shape[1:]), np.nan, np.float32)
        table[tuple(ranks.T)] = values
        steps = np.rint(2 * cell_edges(kind)[0][: values.shape[1]] / rank_pitch(kind)).astype(int)
        others = [table[(*(ranks - step).T, side)] for side, step in enumerate(steps)]
        return np.concatenate([values, np.stack(others, axis=1)], axis=1)

    @property
    def significance(self) -> float:
        """The number of deviations by which the votes beat chance."""
        # Sides on a blank margin cast no vote, and add nothing to chance.
        variance = min(self.seen.sum() * CHANCE_SPREAD**2, np.square(self.votes).sum())
        return float(self.votes.sum() / math.sqrt(variance + 1))

    @cached_property
    def score(self) -> float:
        """The score for choosing among fits.

        A lattice twice too large has fewer edges, and one half the size has as many that miss.
        """
        counts = np.maximum(self.seen.sum(axis=0), 1)
        # Capped, so that a frame or a table cannot outweigh many faint lines.
        ink = (np.minimum(self.on, 1.5 * self.typical_strength) * self.seen).sum(axis=0) / counts
        vote = max(self.votes.sum() / counts.sum(), 0)
        # A few huge cells can always be laid along a road or a crease.
        luck = min(1.0, (self.significance / 8) ** 2)
        return float((ink.mean() + ink.min()) * vote**0.5 * self.count**0.28 * luck)

    def refitted(self, ranks: Array | None = None) -> Fit:
        """Return the fit moved, turned and stretched to the lines in each part of the image.

        Given the printed ranks, it leaves out their border, which is often drawn thicker.
        """
        fit, used = self.fit, self.seen
        if ranks is not None:
            edge_ranks = self.middles / rank_pitch(fit.lattice.kind)
            inner = (edge_ranks > ranks.min(axis=0) + 0.1) & (edge_ranks < ranks.max(axis=0) - 0.1)
            used = used & inner.all(axis=-1)
        at = self.middles @ fit.lattice.axes + fit.centre
        panels, panel = fit.panels, fit.panels.index_at(self.middles)
        across = 5 if panels.total == 1 else 9
        part = ((at / self.image_size * across).astype(int) @ (1, across)) * panels.total + panel
        near = np.flatnonzero(np.abs(self._offsets) < min(self.reach, 3 + 2 * fit.width))
        terms, misses, weights = [], [], []
        for side, normal in enumerate(self.normals):
            for index in np.unique(part[:, side][used[:, side]]):
                chosen = used[:, side] & (part[:, side] == index)
                profile = self.lines[chosen, side].mean(axis=0)
                top = near[profile[near].argmax()]
                in_panel = np.arange(panels.total) == index % panels.total
                middle = self.middles[chosen, side].mean(axis=0)
                terms.append(np.outer([*middle, *in_panel], normal).ravel())
                misses.append(self._offsets[top] + peak_offset(*profile[top - 1 : top + 2]))
                weights.append(max(profile[top], 0) * math.sqrt(chosen.sum()))
        if len(terms) < 8:
            return fit
        known, missed, weight = np.array(terms), np.array(misses), np.array(weights)
        trust = weight / (1 + np.square(missed / 2))
        for _round in range(4):  # Parts that disagree with the rest hold no grid.
            change = np.linalg.lstsq(known * trust[:, None], missed * trust, rcond=1e-4)[0]
            trust = weight / (1 + np.square((known @ change - missed) / 0.7))
        change = change.reshape(-1, 2)
        lattice = fit.lattice._replace(axes=fit.lattice.axes + change[:2])
        shifts = panels.shifts + (change[2:] - change[2]).reshape(panels.shifts.shape)
        return fit._replace(
            lattice=lattice, centre=fit.centre + change[2], panels=panels._replace(shifts=shifts)
        )
