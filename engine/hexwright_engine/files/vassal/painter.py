"""Composes the images and texts of a piece's face into one picture."""

import html
import math
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from isal import isal_zlib
from numpy.typing import NDArray

from hexwright_engine.errors import FileError
from hexwright_engine.files import images, png_chunks
from hexwright_engine.files.images import VipsImage
from hexwright_engine.files.vassal import omissions, pictures
from hexwright_engine.files.vassal.archive import Archive
from hexwright_engine.files.vassal.pieces import ImagePart, Lettering, Parts, TextPart
from hexwright_engine.model.assets import Asset

_LONGEST_SIDE = 400
"""The most pixels along a composed picture, or along one of its parts."""
_LINE_HEIGHT = 1.17
_KEPT_SPRITES = 64

Pixels = NDArray[np.float32]
"""Four planes of red, green, blue and alpha, premultiplied, from 0 to 1."""


class _Sprite(NamedTuple):
    pixels: Pixels
    width: float
    """Its natural width, which is more than its pixels' if it was reduced."""
    height: float


class _Placed(NamedTuple):
    pixels: Pixels
    left: float
    top: float
    right: float
    bottom: float


class Painter:
    """Makes the assets of a module's pieces and charts, each only once."""

    def __init__(self, archive: Archive, left_out: omissions.Omissions) -> None:
        self.assets: dict[str, Asset] = {}
        self._archive, self._left_out = archive, left_out
        self._keys: dict[Parts, str] = {}
        self._image_sprite = lru_cache(_KEPT_SPRITES)(self._read_sprite)
        self._text_sprite = lru_cache(8 * _KEPT_SPRITES)(_text_sprite)

    def image(self, name: str) -> str:
        """Return the key of one image's asset, or "" if it cannot be had."""
        return self.paint((ImagePart(name),), name) if name else ""

    def paint(self, parts: Parts, name: str) -> str:
        """Return the key of the asset that shows these parts, or "" if they show nothing."""
        if parts not in self._keys:
            if len(parts) == 1 and isinstance(parts[0], ImagePart):
                asset = self._whole_image(parts[0].name)
            else:
                placed = self._place(parts)
                asset = pictures.named_asset(name, _png(_compose(placed))) if placed else None
            self._keys[parts] = key = asset.key() if asset else ""
            if asset:
                self.assets.setdefault(key, asset)
        return self._keys[parts]

    def _data(self, name: str) -> bytes | None:
        if (data := self._archive.image(name)) is None:
            self._left_out.add(omissions.MISSING_IMAGE, name)
        return data

    def _whole_image(self, name: str) -> Asset | None:
        if (data := self._data(name)) is None:
            return None
        try:
            return pictures.as_asset(name, data)
        except FileError:
            self._left_out.add(omissions.BAD_IMAGE, name)
            return None

    def _read_sprite(self, name: str) -> _Sprite | None:
        if (data := self._data(name)) is None:
            return None
        try:
            with images.reporting_damage():
                return _sprite(pictures.as_rgba(data))
        except FileError:
            self._left_out.add(omissions.BAD_IMAGE, name)
            return None

    def _place(self, parts: Parts) -> list[_Placed]:
        placed: list[_Placed] = []
        for part in parts:
            if isinstance(part, TextPart):
                with images.reporting_damage():
                    sprite, size = self._text_sprite(part.lettering, part.angle)
                placed.append(_centred(sprite, *_text_centre(part, size, placed), 1))
            elif image := self._image_sprite(part.name):
                placed.append(_centred(image, part.x, part.y, part.scale))
        return placed


def _sprite(image: VipsImage) -> _Sprite:
    width, height = image.width, image.height
    if (factor := _LONGEST_SIDE / max(width, height)) < 1:
        across, down = max(factor, 1 / width), max(factor, 1 / height)
        image = image.resize(across, vscale=down)
    rows = np.frombuffer(image.write_to_memory(), np.uint8).reshape(image.height, image.width, 4)
    pixels = np.ascontiguousarray(rows.transpose(2, 0, 1), np.float32) / np.float32(255)
    pixels[:3] *= pixels[3]
    return _Sprite(pixels, width, height)


@cache
def _font_file(weight: str) -> str:
    spec = find_spec("font_roboto")
    assert spec
    assert spec.origin
    return str(Path(spec.origin).with_name("files") / f"Roboto-{weight}.ttf")


def _text_sprite(lettering: Lettering, angle: int) -> tuple[_Sprite, tuple[int, int]]:
    """Return a text's picture, turned, and its size before that."""
    weight = "Bold" * lettering.bold + "Italic" * lettering.italic
    font = f"Roboto {'Bold ' * lettering.bold}{'Italic ' * lettering.italic}{lettering.size}"
    ink = images.vips().Image.text(
        html.escape(lettering.text), font=font, fontfile=_font_file(weight or "Regular"), dpi=72
    )
    # The library crops to the ink, and a label is placed by its whole lines.
    left, top = max(0, ink.xoffset), max(0, ink.yoffset)
    lines = lettering.text.count("\n") + 1
    width = ink.width + 2 * left
    height = max(top + ink.height, round(lettering.size * _LINE_HEIGHT * lines))
    cover = np.zeros((height, width), np.uint8)
    rows = np.frombuffer(ink.write_to_memory(), np.uint8).reshape(ink.height, ink.width)
    cover[top : top + ink.height, left : left + ink.width] = rows
    step = math.ceil(max(width, height) / (2 * _LONGEST_SIDE))
    alpha = cover[::step, ::step] / np.float32(255)
    pixels = (_solid(lettering.ink) * alpha).astype(np.float32)
    if lettering.paper:
        pixels += _solid(lettering.paper) * (1 - alpha)
    if angle % 90:
        pixels = _from_vips(_to_vips(pixels).rotate(angle))
    else:
        pixels = np.rot90(pixels, -angle // 90, (1, 2))
    return _Sprite(pixels, pixels.shape[2] * step, pixels.shape[1] * step), (width, height)


def _solid(colour: tuple[int, int, int]) -> Pixels:
    return (np.array([*colour, 255], np.float32) / np.float32(255)).reshape(4, 1, 1)


def _to_vips(pixels: Pixels) -> VipsImage:
    return images.vips().Image.new_from_array(np.ascontiguousarray(pixels.transpose(1, 2, 0)))


def _from_vips(image: VipsImage) -> Pixels:
    rows = np.frombuffer(image.write_to_memory(), np.float32)
    return rows.reshape(image.height, image.width, 4).transpose(2, 0, 1)


def _text_centre(
    part: TextPart, size: tuple[int, int], under: list[_Placed]
) -> tuple[float, float]:
    box = _bounds(under) if under else (0, 0, 0, 0)
    x, y = (
        (box[axis + 1 + part.edge[axis]] if part.edge[axis] else 0)
        + part.offset[axis]
        - part.anchor[axis] * size[axis] / 2
        for axis in (0, 1)
    )
    sine, cosine = math.sin(math.radians(part.angle)), math.cos(math.radians(part.angle))
    return x * cosine - y * sine, x * sine + y * cosine


def _centred(sprite: _Sprite, x: float, y: float, scale: float) -> _Placed:
    width, height = sprite.width * scale, sprite.height * scale
    left, top = round(x) - width // 2, round(y) - height // 2
    return _Placed(sprite.pixels, left, top, left + width, top + height)


def _bounds(placed: list[_Placed]) -> tuple[float, float, float, float]:
    _pixels, lefts, tops, rights, bottoms = zip(*placed, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _compose(placed: list[_Placed]) -> Pixels:
    """Lay the parts over each other. For such small pictures numpy is far quicker than libvips."""
    left, top, right, bottom = _bounds(placed)
    factor = min(1, _LONGEST_SIDE / max(right - left, bottom - top))

    def span(start: float, end: float, origin: float) -> slice:
        first = math.floor((start - origin) * factor)
        return slice(first, max(first + 1, math.ceil((end - origin) * factor)))

    spans = [(span(p.top, p.bottom, top), span(p.left, p.right, left)) for p in placed]
    size = (max(each[axis].stop for each in spans) for axis in (0, 1))
    canvas = np.zeros((4, *size), np.float32)
    for part, (rows, columns) in zip(placed, spans, strict=True):
        area, pixels = canvas[:, rows, columns], part.pixels
        if area.shape != pixels.shape:
            down, across = (area.shape[axis] / pixels.shape[axis] for axis in (1, 2))
            resized = _to_vips(pixels).resize(across, vscale=down, kernel="linear")
            pixels = _from_vips(resized.embed(0, 0, area.shape[2], area.shape[1], extend="copy"))
        area *= 1 - pixels[3]
        area += pixels
    return canvas


def _png(pixels: Pixels) -> bytes:
    pixels[:3] /= np.maximum(pixels[3], 1e-6)
    _bands, height, width = pixels.shape
    rows: NDArray[Any] = np.zeros((height, 1 + 4 * width), np.uint8)  # Each starts with filter 0.
    rows[:, 1:] = (pixels.clip(0, 1) * 255 + 0.5).transpose(1, 2, 0).reshape(height, -1)
    return b"".join(
        (
            png_chunks.header(width, height, alpha=True),
            png_chunks.chunk(b"IDAT", isal_zlib.compress(rows.tobytes())),
            png_chunks.chunk(b"IEND"),
        )
    )
