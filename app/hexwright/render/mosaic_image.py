"""Paints a mosaic of small tiles with Qt, several times faster than the engine's own painter."""

import math
from functools import cache

from PySide6.QtGui import QColor, QImage, QPainter

from hexwright_engine.files import images, mosaic
from hexwright_engine.files.mosaic.model import decode
from hexwright_engine.files.mosaic.painter import MosaicPainter

_MAX_SPRITE_PIXELS = 8_000_000


def paint_mosaic(data: bytes) -> QImage | None:
    """Return a mosaic as one image, or None if it is no mosaic or too large to hold in memory."""
    if not data.startswith(mosaic.MAGIC):
        return None
    layout = decode(data)
    sprite_pixels = sum(math.prod(sprite.size) for sprite in layout.sprites)
    if (
        layout.width * layout.height > images.MAX_IN_MEMORY_PIXELS
        or sprite_pixels > _MAX_SPRITE_PIXELS
    ):
        return None
    tile_source, formats = MosaicPainter(layout), QImage.Format

    @cache
    def sprite(number: int) -> QImage:
        tile = tile_source.sprite_image(layout.sprites[number])
        pixels = tile.write_to_memory()
        view = QImage(pixels, tile.width, tile.height, formats.Format_RGBA8888)
        return view.convertToFormat(formats.Format_ARGB32_Premultiplied)

    image = QImage(layout.width, layout.height, formats.Format_ARGB32_Premultiplied)
    image.fill(QColor(*layout.background))
    with images.reporting_damage(), QPainter(image) as painter:
        for number, left, top in layout.stamp_table[:, :3].tolist():
            painter.drawImage(left, top, sprite(number))
    return image
