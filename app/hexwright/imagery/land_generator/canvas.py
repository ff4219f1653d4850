"""A surface that is painted in the lattice's units, whatever its size in pixels."""

import math

import numpy as np
from numpy.typing import NDArray

from hexwright.imagery.land_generator.landscapes import Colour
from hexwright.imagery.land_generator.raster import Floats, Indices, Points, Shape, noise, resize

_GRAIN_TILE, _GRAIN_SCALE = 384, 5
"""A tile's side, and how many of its elements make one step of the lattice."""
_DISC_SPACING = 0.6
"""The distance in pixels between the discs that make up a line."""


class Canvas:
    """An image as three planes of floats, with drawing operations in the lattice's units."""

    def __init__(self, shape: Shape, lattice: Shape) -> None:
        self.shape = shape
        self.lattice = lattice
        self._across, self._down = shape[1] / lattice[1], shape[0] / lattice[0]
        self.scale = math.sqrt(self._across * self._down)
        """The number of pixels in a step of the lattice."""
        self.planes = np.zeros((3, *shape), np.float32)

    def upscale(self, raster: Floats) -> Floats:
        """Resize a raster to the canvas's size in pixels."""
        return resize(raster, self.shape)

    def lattice_points(self, pixels: Indices) -> Points:
        """Return where pixels, given by flat index, lie on the lattice."""
        rows, columns = np.divmod(pixels, self.shape[1])
        points = (columns + 0.5) / self._across + 1j * ((rows + 0.5) / self._down)
        return np.asarray(points, np.complex64)

    def grain(self, rng: np.random.Generator, size: float, roughness: float) -> Floats:
        """Return noise finer than the lattice. It repeats, but is too fine for that to show."""
        tile = noise(rng, (_GRAIN_TILE, _GRAIN_TILE), size * _GRAIN_SCALE, roughness)
        side = max(1, round(_GRAIN_TILE * self.scale / _GRAIN_SCALE))
        rows, columns = self.shape
        repeats = math.ceil(rows / side), math.ceil(columns / side)
        return np.tile(resize(tile, (side, side)), repeats)[:rows, :columns]

    def blend(self, colour: Colour, opacity: Floats | float = 1.0) -> None:
        """Blend a colour over the whole canvas."""
        for plane, value in zip(self.planes, colour, strict=True):
            change = value - plane
            change *= opacity
            plane += change

    def blend_pixels(self, pixels: Indices, colours: Colour | Floats, opacity: Floats) -> None:
        """Blend one colour, or one for each pixel, over the pixels with these flat indices."""
        for plane, values in zip(self.planes.reshape(3, -1), np.transpose(colours), strict=True):
            plane[pixels] += (values - plane[pixels]) * opacity

    def stroke(
        self, lines: Points, widths: Floats | float, colour: Colour, opacity: Floats | float = 1.0
    ) -> None:
        """Draw lines, each a row of a start and an end. An array of opacities has one a pixel."""
        if not len(lines):
            return
        starts, ends = (lines.real * self._across + 1j * lines.imag * self._down).T
        count = math.ceil(abs(ends - starts).max() / _DISC_SPACING) + 1
        centres = np.linspace(starts, ends, count).ravel()
        radii = np.tile(np.broadcast_to(widths, len(lines)), count) * self.scale / 2
        cover = self._discs(centres, radii)
        pixels = np.flatnonzero(cover)
        strength = opacity.ravel()[pixels] if isinstance(opacity, np.ndarray) else opacity
        self.blend_pixels(pixels, colour, cover[pixels] * strength)

    def _discs(self, centres: Points, radii: Floats) -> Floats:
        """Return how much of each pixel, by flat index, the discs cover."""
        rows, columns = self.shape
        cover = np.zeros(rows * columns, np.float32)
        # Lines thinner than a pixel are drawn a pixel wide, and fainter.
        strengths, radii = np.minimum(2 * radii, 1), np.maximum(radii, 0.5)
        reaches = np.ceil(radii).astype(int)
        for reach in np.unique(reaches):
            alike = reaches == reach
            centre, radius, strength = centres[alike], radii[alike], strengths[alike]
            window = np.arange(-reach, reach + 1)[:, None]
            x = np.clip(centre.real.astype(np.intp) + window, 0, columns - 1)
            for y in np.clip(centre.imag.astype(np.intp) + window, 0, rows - 1):
                distance = np.sqrt((x + 0.5 - centre.real) ** 2 + (y + 0.5 - centre.imag) ** 2)
                amount = np.clip(radius + 0.5 - distance, 0, 1) * strength
                np.maximum.at(cover, (y * columns + x).ravel(), amount.astype(np.float32).ravel())
        return cover

    def pixels(self) -> NDArray[np.uint8]:
        """Return the canvas as rows of 8-bit RGB."""
        return np.stack([np.clip(plane, 0, 255).astype(np.uint8) for plane in self.planes], -1)
