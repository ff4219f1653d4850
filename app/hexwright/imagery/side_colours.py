"""Colours that stand out from a map and from each other, also for colour-blind eyes.

The distance between two colours is measured in Oklab (Ottosson 2020), as whichever of four kinds
of eye finds them most alike. The colour-blind ones are those of Machado, Oliveira and Fernandes
(2009) at full severity.
"""

import colorsys
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter

_Floats = NDArray[np.float64]

# Each acts on linear RGB.
_VISION_TYPES = np.array([
    [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
    # Protanopia
    [[0.152286, 1.052583, -0.204868],
     [0.114503, 0.786281, 0.099216],
     [-0.003882, -0.048116, 1.051998]],
    # Deuteranopia
    [[0.367322, 0.860646, -0.227968],
     [0.280085, 0.672501, 0.047413],
     [-0.011820, 0.042940, 0.968881]],
    # Tritanopia
    [[1.255528, -0.076749, -0.178779],
     [-0.078411, 0.930809, 0.147602],
     [0.004733, 0.691367, 0.303900]],
])  # fmt: skip
_TO_CONES = np.array([
    [0.4122214708, 0.5363325363, 0.0514459929],
    [0.2119034982, 0.6806995451, 0.1073969566],
    [0.0883024619, 0.2817188376, 0.6299787005],
])  # fmt: skip
_TO_OKLAB = np.array([
    [0.2104542553, 0.7936177850, -0.0040720468],
    [1.9779984951, -2.4285922050, 0.4505937099],
    [0.0259040371, 0.7827717662, -0.8086757660],
])  # fmt: skip

_CANDIDATES = [
    "#" + bytes(round(255 * part) for part in colorsys.hsv_to_rgb(hue / 36, depth, light)).hex()
    for hue in range(36)
    for depth in (0.6, 0.8, 1)
    for light in (0.64, 0.76, 0.88, 1)
]
"""Strong colours all round the wheel: none is grey, or near to black or white."""
_BLACK_AND_WHITE = ("#000000", "#ffffff")
_SAMPLES_ACROSS = 24
_MAY_MATCH = 0.05
"""The share of an image that a colour may resemble: a photograph has a little of every colour."""
_VARIETY = 2
"""How many times more alike alternatives may be, as they will not be on the map together."""
_ROUNDS = 4


def _as_seen(channels: NDArray[np.uint8]) -> _Floats:
    """Convert rows of sRGB to Oklab, indexed by type of vision and then by row."""
    shares = channels / 255
    linear = np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)
    seen = np.clip(linear @ _VISION_TYPES.transpose(0, 2, 1), 0, 1)
    oklab: _Floats = np.cbrt(seen @ _TO_CONES.T) @ _TO_OKLAB.T
    return oklab


def _channels(colours: Sequence[str]) -> NDArray[np.uint8]:
    return np.array([list(bytes.fromhex(colour[1:])) for colour in colours], np.uint8)


def _distances(these: _Floats, those: _Floats) -> _Floats:
    """Return the matrix of distances, with a row for each of `these`."""
    least: _Floats = np.linalg.norm(these[:, :, None] - those[:, None], axis=-1).min(axis=0)
    return least


def distance(one: str, other: str) -> float:
    """Return how different two colours look, from 0 to about 1 for black and white."""
    return float(_distances(_as_seen(_channels([one])), _as_seen(_channels([other])))[0, 0])


def _samples(image: QImage | None) -> NDArray[np.uint8]:
    """Return pixels from all over the image, as it looks on white paper."""
    paper = QImage(_SAMPLES_ACROSS, _SAMPLES_ACROSS, QImage.Format.Format_RGBX8888)
    paper.fill(Qt.GlobalColor.white)
    if image is not None:
        with QPainter(paper) as painter:
            painter.drawImage(paper.rect(), image)
    return np.frombuffer(paper.constBits(), np.uint8).reshape(-1, 4)[:, :3].copy()


class Palette:
    """Chooses colours that stand out on one image, or on a white map if there is none."""

    def __init__(self, image: QImage | None) -> None:
        self._candidates = _as_seen(_channels(_CANDIDATES))
        distances = _distances(self._candidates, _as_seen(_samples(image)))
        self._image_distances = np.quantile(distances, _MAY_MATCH, axis=1)

    def _nearest_distances(self, colours: Sequence[str]) -> _Floats:
        """Return each candidate's distance from the nearest of these colours, black or white."""
        others = _as_seen(_channels([*_BLACK_AND_WHITE, *colours]))
        nearest: _Floats = _distances(self._candidates, others).min(axis=1)
        return nearest

    def _best(self, taken: Sequence[str], offered: Sequence[str] = ()) -> str:
        clear = [
            self._image_distances,
            self._nearest_distances(taken),
            _VARIETY * self._nearest_distances(offered),
        ]
        return _CANDIDATES[int(np.min(clear, axis=0).argmax())]

    def suggest(self, count: int, taken: Sequence[str] = ()) -> list[str]:
        """Return alternatives for one more colour beside those that are taken, the best first."""
        chosen: list[str] = []
        for _index in range(count):
            chosen.append(self._best(taken, chosen))
        return chosen

    def scheme(self, count: int, taken: Sequence[str] = ()) -> list[str]:
        """Return colours to use together. Each is chosen again a few times, given the others."""
        chosen = self.suggest(count, taken)
        for _turn in range(_ROUNDS * count):
            chosen = [*chosen[1:], self._best([*taken, *chosen[1:]])]
        return chosen
