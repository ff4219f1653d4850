"""Paints a mosaic, a band at a time, so that a large one never lies whole in memory."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexwright_engine.errors import FileError
from hexwright_engine.files import images
from hexwright_engine.files.mosaic import MAGIC
from hexwright_engine.files.mosaic.model import PLAIN, Cut, Mosaic, Sprite
from hexwright_engine.text import _

_HELD = 8_000_000
"""Pixels of a source that is worth keeping decoded."""
_SMALL = 512 * 512
"""Pixels of a sprite that is worth keeping ready."""

Pixels = NDArray[np.uint32]
"""Each is red, green, blue and alpha, from the lowest byte up."""


class _Ready(NamedTuple):
    pixels: Pixels
    opaque: NDArray[np.bool_] | None
    """None if no pixel is."""
    sheer: NDArray[np.intp]
    """Where in a band the pixels that must be blended lie, from the sprite's corner."""
    sheer_pixels: bytes


def _image(pixels: Pixels) -> Any:
    height, width = pixels.shape
    flat = np.ascontiguousarray(pixels).reshape(-1).view(np.uint8)
    image = images.vips().Image.new_from_memory(flat.data, width, height, 4, "uchar")
    return image.copy(interpretation="srgb")


def _pixels(image: Any) -> Pixels:
    return np.frombuffer(image.write_to_memory(), "<u4").reshape(image.height, image.width)


def _blend(under: bytes, over: bytes) -> Pixels:
    low, high = (np.frombuffer(each, np.uint8).reshape(-1, 4) for each in (under, over))
    cover = high[:, 3:] / np.float32(255)
    through = low[:, 3:] / np.float32(255) * (1 - cover)
    mixed = (high * cover + low * through) / (cover + through)
    mixed[:, 3:] = (cover + through) * 255
    blended: Pixels = (mixed + 0.5).astype(np.uint8).view("<u4").reshape(-1)
    return blended


class Painter:
    def __init__(self, mosaic: Mosaic) -> None:
        self._mosaic = mosaic
        self._source = cache(self._decode)
        self._ready = lru_cache(2048)(self._prepare)
        # The same tiles meet again and again, so most blends have been done before.
        self._blend = lru_cache(1024)(_blend)

    def band(self, top: int, bottom: int) -> Pixels:
        mosaic = self._mosaic
        band = np.zeros((bottom - top, mosaic.width), "<u4")
        if any(mosaic.background):
            band[:] = int.from_bytes(mosaic.background, "little")
        stamps = np.column_stack([mosaic.table[:, :3], mosaic.sizes])
        stamps = stamps[(stamps[:, 2] < bottom) & (stamps[:, 2] + stamps[:, 4] > top)]
        stamps[:, 2] -= top
        for start in range(0, len(stamps), 10_000):
            for number, x, y, width, height in stamps[start : start + 10_000].tolist():
                if width * height <= _SMALL:
                    self._stamp(band, self._ready(number), x, y)
                else:
                    self._stamp_large(band, self.sprite(mosaic.sprites[number]), x, y)
        return band

    def _stamp(self, band: Pixels, ready: _Ready, x: int, y: int) -> None:
        pixels, opaque, sheer, over = ready
        (height, width), (room, across) = pixels.shape, band.shape
        spots = sheer + (y * across + x)
        if y < 0 or y + height > room:
            rows, (first, last) = slice(max(0, -y), room - y), spots.searchsorted([0, band.size])
            pixels, opaque = pixels[rows], opaque if opaque is None else opaque[rows]
            spots, over, y = spots[first:last], over[4 * first : 4 * last], max(0, y)
        if opaque is not None:
            np.copyto(band[y : y + len(pixels), x : x + width], pixels, where=opaque)
        if over:
            flat = band.reshape(-1)
            blend = self._blend if len(over) < 32_000 else _blend
            flat[spots] = blend(flat[spots].tobytes(), over)

    def _stamp_large(self, band: Pixels, sprite: Any, x: int, y: int) -> None:
        top, bottom = max(0, y), min(len(band), y + sprite.height)
        under = band[top:bottom, x : x + sprite.width]
        part = sprite.crop(0, top - y, sprite.width, bottom - top)
        under[:] = _pixels(_image(under).composite2(part, "over") if under.any() else part)

    def _prepare(self, number: int) -> _Ready:
        pixels = _pixels(self.sprite(self._mosaic.sprites[number]))
        alpha = pixels >> 24
        opaque, (rows, columns) = alpha == 255, np.nonzero((alpha > 0) & (alpha < 255))
        sheer = rows * self._mosaic.width + columns
        return _Ready(
            pixels, opaque if opaque.any() else None, sheer, pixels[rows, columns].tobytes()
        )

    def _decode(self, number: int) -> Any:
        if (data := self._mosaic.sources[number]).startswith(MAGIC):
            raise FileError(_("The image is cut off or damaged."))
        image = images.decode(data)
        return image.copy_memory() if image.width * image.height <= _HELD else image

    def cut(self, cut: Cut) -> Any:
        image = self._source(cut.source)
        right, bottom = cut.left + cut.width, cut.top + cut.height
        if right > image.width or bottom > image.height:
            image = image.replicate(-(-right // image.width), -(-bottom // image.height))
        image = image.crop(cut.left, cut.top, cut.width, cut.height)
        if cut.clear:
            image = (image[:3] == list(cut.clear)).bandand().ifthenelse(0, image)
        return image

    def sprite(self, sprite: Sprite) -> Any:
        image, (a, b, c, d) = self.cut(sprite.cut), sprite.matrix
        if sprite.tint != PLAIN:
            image = image.linear(list(sprite.tint), [0.5] * 4, uchar=True)
        if not sprite.is_square_on:
            return _warped(image, sprite)
        if b:
            image, a, d = image.rot90(), -b, c
        image = image.fliphor() if a < 0 else image
        return image.flipver() if d < 0 else image


def _warped(image: Any, sprite: Sprite) -> Any:
    """As Tiled does it: smooth within, and cut off sharply at the tile's edge."""
    (x, y), (dx, dy), vips = sprite.reach, sprite.nudge, images.vips()
    back = np.linalg.pinv(np.reshape(sprite.matrix, (2, 2))).tolist()
    last = [image.width - 1, image.height - 1]
    spots = (vips.Image.xyz(*sprite.size) - [x + dx - 0.5, y + dy - 0.5]).recomb(back)
    spots += [last[0] / 2, last[1] / 2]
    inside = ((spots >= -0.5) & (spots < [last[0] + 0.5, last[1] + 0.5])).bandand()
    spots = (spots < 0).ifthenelse(0, (spots > last).ifthenelse(last, spots))
    smooth = image.premultiply().mapim(spots, extend="copy").unpremultiply()
    return inside.ifthenelse(smooth.rint().cast("uchar"), 0).copy(interpretation="srgb")
