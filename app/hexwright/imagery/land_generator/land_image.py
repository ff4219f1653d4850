"""Generates a picture of land, and reads off the terrain that it shows."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyvips
from numpy.typing import NDArray

from hexwright.imagery.land_generator.land_model import LandModel, make_land_model
from hexwright.imagery.land_generator.landscapes import KINDS
from hexwright.imagery.land_generator.painter import paint
from hexwright.imagery.land_generator.raster import Floats, Mask, Points, sample
from hexwright_engine.board.grid import Grid
from hexwright_engine.board.labels import Cell

_JPEG_QUALITY = 88
_MODEL_SHARE = 0.25
"""The land model's share of the time taken, at the default size."""
_PROBES = 0.48 * np.sqrt(np.arange(25) / 24) * np.exp(1j * np.pi * (3 - 5**0.5) * np.arange(25))
"""Points spread evenly over a cell, in grid space, like the seeds of a sunflower."""


@dataclass(frozen=True, eq=False)
class LandImage:
    """A generated picture, and the model that it was painted from."""

    pixels: NDArray[np.uint8]
    """The picture, as rows of 8-bit RGB."""
    model: LandModel

    def jpeg(self) -> bytes:
        """Return the picture encoded as a JPEG."""
        image = pyvips.Image.new_from_array(self.pixels, interpretation="srgb")
        # Subsampled colour would smear the rivers and the roofs.
        return bytes(image.jpegsave_buffer(Q=_JPEG_QUALITY, subsample_mode="off"))

    def terrain(self, grid: Grid) -> dict[Cell, str]:
        """Return the terrain that covers most of each cell, except open and off-picture cells."""
        model, cells = self.model, list(grid.cells())
        centres = np.array([complex(*grid.centre(cell)) for cell in cells])
        probes = self._on_lattice(grid, centres[:, None] + _PROBES)
        rows, columns = model.elevation.height.shape
        x, y = probes[:, 0].real, probes[:, 0].imag
        shown = (x >= 0) & (x < columns) & (y >= 0) & (y < rows)

        def mostly(raster: Floats, above: float) -> Mask:
            return np.asarray(shown & ((sample(raster, probes) > above).mean(axis=1) > 0.5))

        # Later ones win: a wooded mountainside looks like forest.
        covers = {
            "mountain": mostly(model.elevation.highland, 0.5),
            "forest": mostly(model.wooded, 0),
            "city": mostly(model.built, 0.45),
            "water": mostly(-model.elevation.height, 0),
        }
        terrain = {cells[i]: key for key, cover in covers.items() for i in np.flatnonzero(cover)}
        for town in model.towns:
            if (cell := grid.cell_at(self._in_grid_space(grid, town.centre))) in grid:
                terrain[cell] = "city"
        return terrain

    def _to_lattice(self, grid: Grid) -> Floats:
        """Return the matrix that takes (x, y, 1) from grid space to the lattice."""
        (rows, columns), (height, width, _) = self.model.elevation.height.shape, self.pixels.shape
        to_image = np.reshape(grid.to_image(), (3, 2)).T
        return np.asarray(to_image * [[columns / width], [rows / height]])

    def _on_lattice(self, grid: Grid, points: Points) -> Points:
        across, down, origin = np.array([1, 1j]) @ self._to_lattice(grid)
        return np.asarray(origin + across * points.real + down * points.imag)

    def _in_grid_space(self, grid: Grid, point: complex) -> tuple[float, float]:
        matrix = self._to_lattice(grid)
        x, y = np.linalg.solve(matrix[:, :2], np.array([point.real, point.imag]) - matrix[:, 2])
        return float(x), float(y)


def generate(
    seed: int,
    width: int = 2048,
    height: int = 1280,
    landscape: str = "coast",
    progress: Callable[[float], None] | None = None,
) -> LandImage:
    """Make a picture. `progress` is called with 0 to 1, and may raise to cancel."""
    report = progress or (lambda _done: None)

    def stage(start: float, end: float) -> Callable[[float], None]:
        return lambda done: report(start + (end - start) * done)

    # numpy takes no negative seeds. The key is mixed in so that each landscape has its own land.
    rng = np.random.default_rng([abs(seed), seed < 0, *landscape.encode()])
    model = make_land_model(rng, width / height, KINDS[landscape], stage(0, _MODEL_SHARE))
    pixels = paint(rng, model, (height, width), stage(_MODEL_SHARE, 1))
    report(1.0)
    return LandImage(pixels, model)
