"""Finds candidate lattices for a grid, from the autocorrelation of an image."""

import math
from typing import NamedTuple

import numpy as np

from hexwright.imagery.grid_finder.line_filters import Array
from hexwright_engine.board.grid import Grid, GridKind

SMALLEST_CELL = 7
"""The smallest cell that can be detected, in pixels of the shrunk image."""
_MAX_ROTATION, _MAX_SKEW = math.radians(12), math.radians(4)
_BLOCK = 16
_MIN_PEAK = 3.0
"""The lowest peak that counts, in deviations of the autocorrelation."""
_PEAKS = 24
"""The peaks kept in each octave of sizes, so that a fine pattern cannot crowd out a grid."""
_LIKELIEST = 2
_NEAR = np.array([(1, 0), (0, 1), (1, 1), (1, -1)])
_ASIDE = 5 * np.eye(2)

STEPS: dict[GridKind, Array] = {
    "square": np.eye(2),
    "hex-pointy": np.array([(1, 0), (0.5, Grid("hex-pointy").pitch[1])]),
    "hex-flat": np.array([(Grid("hex-flat").pitch[0], 0.5), (0, 1)]),
}
"""Two steps from a cell to its neighbours, in grid space."""


class Lattice(NamedTuple):
    """A grid's kind, size and rotation in pixels, without its position."""

    kind: GridKind
    axes: Array
    """Grid space's two unit steps in pixels, one to a row."""

    @property
    def size(self) -> float:
        """The length of the shorter axis, in pixels."""
        return float(np.hypot(*self.axes.T).min())

    def is_like(self, other: "Lattice") -> bool:
        """Return whether both are of one kind, and have nearly the same axes."""
        near = np.abs(self.axes - other.axes).max() < max(0.03 * self.size, 0.7)
        return self.kind == other.kind and bool(near)

    def relatives(self, smallest: float = SMALLEST_CELL) -> list["Lattice"]:
        """Return the coarser and finer lattices that share this one's repeats."""
        ratios = (1 / 2, 1 / 3, 1 / 5, 2, 3) if self.kind == "square" else (1 / 2, 1 / 3, 2)
        related = [Lattice(self.kind, self.axes * ratio) for ratio in ratios]
        if self.kind != "square":
            other: GridKind = "hex-flat" if self.kind == "hex-pointy" else "hex-pointy"
            related += [Lattice(other, self.axes * 3**power) for power in (-0.5, 0.5)]
        return [each for each in related if each.size >= smallest]


def _fast_fft_length(least: float) -> int:
    """Return the smallest length, at least this long, that the Fourier transform is fast at."""
    lengths = (odd << power for odd in (1, 3, 5, 9, 15, 25, 27, 45) for power in range(5, 24))
    return min(length for length in lengths if length >= least)


def peak_offset(before: Array, at: Array, after: Array) -> Array:
    """Return how far the peak of three samples lies from the middle one."""
    return np.asarray(
        np.clip((after - before) / np.maximum(4 * at - 2 * (before + after), 1e-9), -1, 1)
    )


class Autocorrelation:
    """An image's likeness to itself at each shift, counting only what repeats sharply."""

    def __init__(self, filtered: Array, block: float) -> None:
        """Compute it, without the peaks of JPEG's blocks, which are `block` pixels wide."""
        shape = [_fast_fft_length(1.15 * side) for side in filtered.shape]
        power = np.square(np.abs(np.fft.rfft2(filtered, shape)))[:, :-1]
        blocks = power.reshape(shape[0] // _BLOCK, _BLOCK, -1, _BLOCK)
        blocks += 1e-3 * power.mean() + 1e-9
        # The geometric mean is the art's level; a grid's few tall spikes hardly lift it.
        blocks /= 1.78 * np.exp(np.log(blocks).mean(axis=1).mean(axis=2))[:, None, :, None]
        # Capped, or the few huge spikes of a printer's screen would drown a grid's many.
        spikes = np.clip(blocks.reshape(power.shape) - 2.5, 0, 30)
        for lines, length in zip((spikes, spikes.T), shape, strict=True):
            waves = np.abs(np.fft.fftfreq(length))[: len(lines)]
            # The finest waves hold much of the noise, and little of a line that is blurred at all.
            lines *= np.exp(-np.square(waves / 0.2)).astype(np.float32)[:, None]
            turns = waves * block
            lines[(turns > 0.5) & (np.abs(turns - np.rint(turns)) < 2 * block / length)] = 0
        correlation = np.fft.fftshift(np.fft.irfft2(spikes.astype(np.complex64), shape))
        self._values = correlation / (correlation[::5, ::5].std() + 1e-12)
        self._middle = np.array(shape[::-1]) // 2
        self._reach = np.array(filtered.shape[::-1]) * 0.45

    def _at(self, shifts: Array) -> Array:
        inside = (np.abs(shifts) < self._reach).all(axis=-1)
        at = np.rint(shifts * inside[..., None]).astype(int) + self._middle
        return np.where(inside, self._values[at[..., 1], at[..., 0]], 0)

    def _prominence(self, shifts: Array) -> Array:
        """Return the height at each shift, less what it owes to a ridge across or down.

        A frame, a crease or a ruled table is like itself at every shift along its lines.
        """
        heights = self._at(shifts)
        ridges = [self._at(shifts + step) + self._at(shifts - step) for step in _ASIDE]
        # Twice, since each peak of a square grid is two ridges that cross.
        return np.asarray(np.minimum(heights, 2 * heights - np.maximum(*ridges)))

    def _exact(self, peaks: Array) -> Array:
        """Return the peaks' positions to a fraction of a pixel."""
        nudges = [
            peak_offset(*(self._at(peaks + k * step) for k in (-1, 0, 1))) for step in np.eye(2)
        ]
        return np.asarray(peaks + np.stack(nudges, axis=-1))

    def _peaks(self) -> Array:
        """Return the strongest shifts to the right or down."""
        (x, y), (across, down) = self._middle, self._reach.astype(int)
        part = self._values[y - down : y + down, x - across : x + across]
        rows, columns = np.nonzero(part > _MIN_PEAK)
        shifts = np.stack([columns - across, rows - down], axis=1)
        shifts = shifts[(shifts.sum(axis=1) > 0) & (np.hypot(*shifts.T) >= SMALLEST_CELL)]
        for step in (*_NEAR, *-_NEAR):
            shifts = shifts[self._at(shifts) >= self._at(shifts + step)]
        shifts = shifts[np.argsort(-self._prominence(shifts))]
        octaves = np.log2(np.hypot(*shifts.T)).astype(int)
        return self._exact(np.vstack([shifts[octaves == each][:_PEAKS] for each in range(12)]))

    def lattices(self) -> list[Lattice]:
        """Return the likeliest few lattices, and the likeliest of each size and of each kind."""
        peaks = self._peaks()
        pairs = np.stack(np.broadcast_arrays(peaks[:, None], peaks[None]), axis=2).reshape(-1, 2, 2)
        ranked = []
        for kind, steps in STEPS.items():
            axes = np.linalg.inv(steps) @ pairs
            turn = np.arctan2(axes[:, 0, 1], axes[:, 0, 0])
            lean = np.arctan2(-axes[:, 1, 0], axes[:, 1, 1])
            width, height = np.hypot(axes[..., 0], axes[..., 1]).T
            # Pixel art squashes its hexes a good deal.
            stretch = 1.2 if kind == "square" else 1.45
            fits = (np.abs(turn) < _MAX_ROTATION) & (
                np.abs(turn - lean) < _MAX_SKEW + 0.5 / (width + 1)
            )
            fits &= (width < stretch * height) & (height < stretch * width)
            peak_values = self._prominence(_NEAR @ pairs[fits])
            strengths = (peak_values.mean(axis=1) + peak_values[:, :2].min(axis=1)) / 2
            for strength, candidate in zip(strengths, axes[fits], strict=True):
                if (
                    strength > _MIN_PEAK
                    and (lattice := Lattice(kind, candidate)).size >= SMALLEST_CELL
                ):
                    ranked.append((strength / lattice.size**0.3, lattice))
        chosen: list[Lattice] = []
        for _score, lattice in sorted(ranked, key=lambda candidate: -candidate[0]):
            new_size = all(
                abs(math.log2(lattice.size / candidate.size)) > 0.6 for candidate in chosen
            )
            new_kind = all(lattice.kind != candidate.kind for candidate in chosen)
            if (
                new_size
                or new_kind
                or (len(chosen) < _LIKELIEST and not any(map(lattice.is_like, chosen)))
            ):
                chosen.append(lattice)
        return [self._sharpened(lattice) for lattice in chosen]

    def _sharpened(self, lattice: Lattice) -> Lattice:
        """Refine a lattice from ever farther peaks, which magnify the error in a step."""
        steps = STEPS[lattice.kind] @ lattice.axes
        span = np.arange(-2, 3) if lattice.size < 40 else np.arange(-4, 5)
        window = np.stack(np.meshgrid(span, span), axis=-1).reshape(-1, 2)
        min_peak = max(_MIN_PEAK, 0.2 * self._at(steps).mean())
        counts, shifts = np.eye(2), steps
        for times in (1, 2, 3, 5, 8, 13, 21, 34, 55):
            near = np.rint(times * _NEAR @ steps)[:, None] + window
            peaks = near[np.arange(len(near)), self._at(near).argmax(axis=1)]
            if not (peak_values := self._at(peaks) > min_peak).any():
                break
            counts = np.vstack([counts, times * _NEAR[peak_values]])
            shifts = np.vstack([shifts, self._exact(peaks[peak_values])])
            steps = np.linalg.lstsq(counts, shifts)[0]
        return Lattice(lattice.kind, np.linalg.inv(STEPS[lattice.kind]) @ steps)
