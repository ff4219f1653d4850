"""Arithmetic on rasters, and the noise that everything else is made of."""

import math
from typing import Any

import numpy as np
import pyvips
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
Shape = tuple[int, ...]
"""The numbers of rows and columns."""

Points = NDArray[np.complexfloating[Any, Any]]
"""Positions as x + iy, which makes turning and measuring short. Node (0, 0) is at 0.5 + 0.5i."""


def ramp(values: Floats, start: float, end: float) -> Floats:
    """Return 0 at `start`, easing to 1 at `end`, which may be the lesser."""
    share: Floats = np.clip((values - start) / (end - start), 0, 1)
    return share * share * (3 - 2 * share)


def blur(raster: Floats | Mask, sigma: float) -> Floats:
    image = pyvips.Image.new_from_array(raster.astype(np.float32))
    return _array(image.gaussblur(sigma, precision="float", min_ampl=0.02))


def resize(raster: Floats, shape: Shape) -> Floats:
    """Stretch a raster over another shape, so that their outer edges coincide."""
    (rows, columns), (new_rows, new_columns) = raster.shape, shape
    across, down = new_columns / columns, new_rows / rows
    image = pyvips.Image.new_from_array(raster.astype(np.float32, copy=False))
    if max(across, down) < 1:
        return _array(image.resize(across, vscale=down, kernel="cubic"))
    # Enlarging with vips's own resize would shift the raster by part of a pixel.
    return _array(
        image.affine(
            (across, 0, 0, down),
            interpolate=pyvips.Interpolate.new("bicubic"),
            oarea=(0, 0, new_columns, new_rows),
            odx=(across - 1) / 2,
            ody=(down - 1) / 2,
            extend="copy",
        )
    )


def _array(image: pyvips.Image) -> Floats:
    return np.asarray(image.numpy()).reshape(image.height, image.width)


def steepness(height: Floats) -> Floats:
    down, across = np.gradient(height)
    return np.asarray(np.hypot(down, across))


def nodes(shape: Shape) -> Points:
    """Return the position of each element of a raster."""
    down, across = (np.arange(side) + 0.5 for side in shape)
    return np.asarray(across + 1j * down[:, None])


def sample(raster: Floats, points: Points) -> Floats:
    """Return the raster's values nearest to some points."""
    rows = np.clip(points.imag.astype(np.intp), 0, raster.shape[0] - 1)
    columns = np.clip(points.real.astype(np.intp), 0, raster.shape[1] - 1)
    return raster[rows, columns]


def noise(rng: np.random.Generator, shape: Shape, size: float, roughness: float = 0.5) -> Floats:
    """Return tileable noise of deviation 1, whose largest features are about `size` apart.

    Each octave is `roughness` times as strong as the one before. It is made from a spectrum,
    because noise made on a lattice shows the lattice's directions once it is shaded.
    """
    down = np.fft.fftfreq(shape[0]).astype(np.float32)
    across = np.fft.rfftfreq(shape[1]).astype(np.float32)
    frequency = np.hypot(down[:, None], across) * size
    strength = np.minimum(frequency, 1) * np.maximum(frequency, 1) ** (math.log2(roughness) - 1)
    real, imaginary = rng.standard_normal((2, *strength.shape), np.float32) * strength
    values = np.fft.irfft2(real + 1j * imaginary, shape)
    return np.asarray(values / values.std(), np.float32)
