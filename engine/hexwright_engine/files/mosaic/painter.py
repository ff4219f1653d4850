"""Paints a mosaic, a band at a time, so that a large one never lies whole in memory."""

import math
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexwright_engine.errors import FileError
from hexwright_engine.files import image_decoding
from hexwright_engine.files.mosaic import MAGIC
from hexwright_engine.files.mosaic.model import NO_TINT, Mosaic, Region, Sprite
from hexwright_engine.text import _

_MAX_CACHED_SOURCE_PIXELS = 8_000_000
_MAX_CACHED_SPRITE_PIXELS = 512 * 512
_MAX_CACHED_BLEND_BYTES = 16_000

Pixels = NDArray[np.uint32]
"""An array of pixels: red, green, blue and alpha, from the lowest byte up."""


class _PreparedSprite(NamedTuple):
    """A sprite's pixels, with the masks that make stamping it quick."""

    pixels: Pixels
    shown: Pixels
    """A mask with all bits set where it is not wholly transparent."""
    opaque: NDArray[np.bool_]
    translucent: NDArray[np.intp]
    """The offsets in a band, from the sprite's corner, of the pixels that must be blended."""
    translucent_pixels: bytes


def _image(pixels: Pixels) -> Any:
    height, width = pixels.shape
    flat = np.ascontiguousarray(pixels).reshape(-1).view(np.uint8)
    image = image_decoding.vips().Image.new_from_memory(flat.data, width, height, 4, "uchar")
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


class MosaicPainter:
    """A painter of one mosaic. With a `step` of n, it paints every nth pixel of every nth row."""

    def __init__(self, mosaic: Mosaic, step: int = 1) -> None:
        self._mosaic, self._step = mosaic, step
        self._width = -(-mosaic.width // step)
        self._source = cache(self._decode)
        self._whole = lru_cache(2048)(
            lambda number: _pixels(self.sprite_image(mosaic.sprites[number]))
        )
        self._prepared = lru_cache(2048)(self._prepare)
        # The same tiles meet again and again, so most blends have been done before.
        self._blend = lru_cache(1024)(_blend)

    @cached_property
    def _bottoms(self) -> NDArray[np.int64]:
        return self._mosaic.stamp_table[:, 2] + self._mosaic.stamp_sizes[:, 1]

    def band(self, top: int, bottom: int) -> Pixels:
        """Return the painted rows from `top` up to `bottom`."""
        mosaic, step = self._mosaic, self._step
        band = np.full((bottom - top, self._width), int.from_bytes(mosaic.background[::-1]), "<u4")
        stamps = mosaic.stamp_table[
            (mosaic.stamp_table[:, 2] < bottom * step) & (self._bottoms > top * step)
        ]
        corners, skips = np.divmod(-stamps[:, 1:3], step)
        small = cache(
            lambda number: math.prod(mosaic.sprites[number].size) <= _MAX_CACHED_SPRITE_PIXELS
        )
        for number, x, y, dx, dy in np.c_[stamps[:, 0], -corners - [0, top], skips].tolist():
            if small(number):
                self._stamp(band, self._prepared(number, dx, dy), x, y)
            else:
                self._stamp_large(band, self.sprite_image(mosaic.sprites[number]), (x, y), (dx, dy))
        return band

    def _stamp(self, band: Pixels, prepared: _PreparedSprite, x: int, y: int) -> None:
        pixels, shown, opaque, translucent, over = prepared
        rows = slice(max(0, -y), len(band) - y)
        pixels, top = pixels[rows], max(0, y)
        under = band[top : top + len(pixels), x : x + pixels.shape[1]]
        if not (under & shown[rows]).any():  # The common case: nothing lies under it.
            under |= pixels
            return
        np.copyto(under, pixels, where=opaque[rows])
        positions, flat = translucent + (y * self._width + x), band.reshape(-1)
        first, last = positions.searchsorted((0, band.size))
        if first < last:
            positions, over = positions[first:last], over[4 * first : 4 * last]
            blend = self._blend if len(over) < _MAX_CACHED_BLEND_BYTES else _blend
            flat[positions] = blend(flat[positions].tobytes(), over)

    def _stamp_large(
        self, band: Pixels, sprite: Any, corner: tuple[int, int], skip: tuple[int, int]
    ) -> None:
        (x, y), step = corner, self._step
        left, top = skip[0], skip[1] + max(0, -y) * step
        width = -(-(sprite.width - left) // step)
        height = min(len(band) - max(0, y), -(-(sprite.height - top) // step))
        if min(width, height) > 0:
            part = sprite.embed(-left, -top, width * step, height * step).subsample(step, step)
            under = band[max(0, y) :][:height, x : x + width]
            under[:] = _pixels(_image(under).composite2(part, "over") if under.any() else part)

    def _prepare(self, number: int, dx: int, dy: int) -> _PreparedSprite:
        pixels = self._whole(number)[dy :: self._step, dx :: self._step]
        alpha = pixels >> 24
        shown = np.where(alpha > 0, 0xFFFFFFFF, 0).astype(np.uint32)
        rows, columns = np.nonzero((alpha > 0) & (alpha < 255))
        translucent, over = rows * self._width + columns, pixels[rows, columns].tobytes()
        return _PreparedSprite(pixels & shown, shown, alpha == 255, translucent, over)

    def _decode(self, number: int) -> Any:
        if (data := self._mosaic.sources[number]).startswith(MAGIC):
            raise FileError(_("The image is cut off or damaged."))
        image = image_decoding.to_upright_rgba(
            image_decoding.open_header(data), image_decoding.detect_format(data)
        )
        return (
            image.copy_memory()
            if image.width * image.height <= _MAX_CACHED_SOURCE_PIXELS
            else image
        )

    def region_image(self, region: Region) -> Any:
        """Return a region as a pyvips image."""
        image = self._source(region.source)
        right, bottom = region.left + region.width, region.top + region.height
        if right > image.width or bottom > image.height:
            image = image.replicate(-(-right // image.width), -(-bottom // image.height))
        image = image.crop(region.left, region.top, region.width, region.height)
        if region.clear:
            image = (image[:3] == list(region.clear)).bandand().ifthenelse(0, image)
        return image

    def sprite_image(self, sprite: Sprite) -> Any:
        """Return a sprite as a pyvips image, tinted and transformed."""
        image, (a, b, c, d) = self.region_image(sprite.region), sprite.matrix
        if sprite.tint[:3] != NO_TINT[:3]:  # Tiled tints a sheer pixel as it looks over white.
            image = image.flatten(background=255).bandjoin(image[3])
        if sprite.tint != NO_TINT:
            image = image.linear(list(sprite.tint), [0.5] * 4, uchar=True)
        if not sprite.is_axis_aligned:
            return _warped(image, sprite)
        if b:
            image, a, d = image.rot90(), -b, c
        image = image.fliphor() if a < 0 else image
        return image.flipver() if d < 0 else image


def _warped(image: Any, sprite: Sprite) -> Any:
    """Transform an image as Tiled does: smooth within, and cut off sharply at the tile's edge."""
    (x, y), (dx, dy), vips = sprite.half_size, sprite.nudge, image_decoding.vips()
    back = np.linalg.pinv(np.reshape(sprite.matrix, (2, 2))).tolist()
    last = [image.width - 1, image.height - 1]
    positions = (vips.Image.xyz(*sprite.size) - [x + dx - 0.5, y + dy - 0.5]).recomb(back)
    positions += [last[0] / 2, last[1] / 2]
    inside = ((positions >= -0.5) & (positions < [last[0] + 0.5, last[1] + 0.5])).bandand()
    positions = (positions < 0).ifthenelse(0, (positions > last).ifthenelse(last, positions))
    smooth = image.premultiply().mapim(positions, extend="copy").unpremultiply()
    return inside.ifthenelse(smooth.rint().cast("uchar"), 0).copy(interpretation="srgb")
