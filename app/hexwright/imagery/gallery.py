"""A game's images, decoded for drawing."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage

from hexwright_engine.files import images
from hexwright_engine.game.assets import Asset

LONGEST_SIDE = 8192
"""Larger images are drawn from a copy of this size, which bounds the memory that they take."""
_SMALLEST_LEVEL = 64


def to_qimage(image: Any) -> QImage:
    """From a pyvips image of four 8-bit bands."""
    pixels = image.write_to_memory()
    view = QImage(pixels, image.width, image.height, QImage.Format.Format_RGBA8888)
    return view.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def to_vips(image: QImage) -> Any:
    """A pyvips image of three bands."""
    opaque = image.convertToFormat(QImage.Format.Format_RGBX8888)
    pixels = bytes(opaque.constBits())
    wrapped = images.vips().Image.new_from_memory(pixels, image.width(), image.height(), 4, "uchar")
    return wrapped[:3].copy(interpretation="srgb")


def to_asset(image: QImage, name: str) -> Asset:
    buffer = QBuffer()
    image.save(buffer, "PNG", 80)  # type: ignore[call-overload]  # The stub wants bytes; Qt does not.
    return Asset(name, bytes(buffer.data().data()))


def _shrunk(image: Any, scale: float, opaque: bool) -> Any:
    if opaque:
        return image.resize(scale)
    # Slower, but the colour under transparent pixels does not bleed into their neighbours.
    return image.premultiply().resize(scale).unpremultiply().rint().cast("uchar")


class Gallery:
    """Each image at full size and then halved again and again, since Qt shrinks poorly by more."""

    def __init__(self, assets: Mapping[str, Asset]) -> None:
        self._assets = assets
        self._levels: dict[str, list[QImage]] = {}

    def levels(self, key: str) -> list[QImage]:
        if key not in self._levels:
            image = images.decode(self._assets[key].data)
            opaque = image[3].min() == 255
            if (longest := max(image.width, image.height)) > LONGEST_SIDE:
                image = _shrunk(image, LONGEST_SIDE / longest, opaque)
            image = image.copy_memory()
            levels = [to_qimage(image)]
            while min(image.width, image.height) >= 2 * _SMALLEST_LEVEL:
                image = _shrunk(image, 0.5, opaque).copy_memory()
                levels.append(to_qimage(image))
            self._levels[key] = levels
        return self._levels[key]

    def adopt(self, other: "Gallery") -> None:
        """Take over what another has already decoded."""
        self._levels.update(other._levels)

    def at_least(self, key: str, width: float) -> QImage:
        """The smallest level that has this many pixels across, or else the largest."""
        levels = self.levels(key)
        return next((level for level in reversed(levels) if level.width() >= width), levels[0])
