"""Composes the images and texts of a piece's face into one picture."""

import html
import math
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import numpy as np
from isal import isal_zlib
from numpy.typing import NDArray

from hexwright_engine.errors import FileError
from hexwright_engine.files import images, png_chunks
from hexwright_engine.files.images import VipsImage
from hexwright_engine.files.vassal import omissions, pictures, small_pngs
from hexwright_engine.files.vassal.archive import Archive
from hexwright_engine.files.vassal.pieces import Face, ImagePart, Lettering, Parts, TextPart
from hexwright_engine.model.assets import Asset

_LONGEST_SIDE = 400
"""The most pixels along a composed picture, or along one of its parts."""
_LINE_HEIGHT = 1.17
_KEPT_SPRITES = 64
_BATCH = 32

Pixels = NDArray[np.uint8]
"""Rows of red, green and blue, with alpha too unless they are opaque."""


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


_BLANK_COUNTER = _Sprite(np.full((75, 75, 3), 150, np.uint8), 75, 75)
"""What stands in for a missing image, so that the texts on it can be read."""


class Painter:
    """Makes the assets of a module's pieces and charts, each only once."""

    def __init__(self, archive: Archive, left_out: omissions.Omissions) -> None:
        self.assets: dict[str, Asset] = {}
        self._archive, self._left_out = archive, left_out
        self._keys: dict[Parts, str] = {}
        self._decoded: dict[str, Pixels] = {}
        self._seen_images: set[str] = set()
        self._image_sprite = lru_cache(_KEPT_SPRITES)(self._read_sprite)
        self._text_sprite = lru_cache(8 * _KEPT_SPRITES)(_text_sprite)

    def image(self, name: str) -> str:
        """Return the key of one image's asset, or "" if it cannot be had."""
        return self.paint((ImagePart(name),), name) if name else ""

    def paint(self, parts: Parts, name: str) -> str:
        """Return the key of the asset that shows these parts, or "" if they show nothing."""
        if parts not in self._keys:
            if image := _only_image(parts):
                self._keep(parts, self._whole_image(image))
            else:
                self._paint_batch([(parts, name)])
        return self._keys[parts]

    def prepare(self, faces: Iterable[Face]) -> None:
        """Compose many faces ahead of `paint`, which is quicker than one at a time."""
        names: dict[Parts, str] = {}
        for face in faces:
            if face.parts not in self._keys and not _only_image(face.parts):
                names.setdefault(face.parts, face.name)
        looks = list(names.items())
        for start in range(0, len(looks), _BATCH):
            self._paint_batch(looks[start : start + _BATCH])

    def _paint_batch(self, looks: list[tuple[Parts, str]]) -> None:
        # Each step is taken for all before the next, so its code stays in the processor's cache.
        used = dict.fromkeys(part for parts, _name in looks for part in parts)
        self._decode([part.name for part in used if isinstance(part, ImagePart)])
        with images.reporting_damage():
            for text in [part for part in used if isinstance(part, TextPart)][:_KEPT_SPRITES]:
                self._text_sprite(text.lettering, text.angle)
        layouts = (self._place(parts) for parts, _name in looks)
        canvases = [_compose(placed) if placed else None for placed in layouts]
        files = [None if canvas is None else _png(canvas) for canvas in canvases]
        for (parts, name), data in zip(looks, files, strict=True):
            self._keep(parts, pictures.named_asset(name, data) if data else None)

    def _decode(self, names: list[str]) -> None:
        """Decode together the small images among these that are used for the first time."""
        new = [name for name in names if name not in self._seen_images][:_KEPT_SPRITES]
        self._seen_images.update(new)
        files = ((name, data) for name in new if (data := self._archive.image(name)))
        self._decoded = small_pngs.decode(files)

    def _keep(self, parts: Parts, asset: Asset | None) -> None:
        self._keys[parts] = key = asset.key() if asset else ""
        if asset:
            self.assets.setdefault(key, asset)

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
        if (pixels := self._decoded.pop(name, None)) is not None:
            return _Sprite(pixels, pixels.shape[1], pixels.shape[0])
        if (data := self._data(name)) is None:
            return None
        try:
            with images.reporting_damage():
                return _sprite(pictures.as_srgb(data))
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
            elif not placed and any(isinstance(each, TextPart) for each in parts):
                placed.append(_centred(_BLANK_COUNTER, 0, 0, 1))
        return placed


def _only_image(parts: Parts) -> str:
    """Return the image's name if the parts are one image alone, and otherwise ""."""
    return parts[0].name if len(parts) == 1 and isinstance(parts[0], ImagePart) else ""


def _sprite(image: VipsImage) -> _Sprite:
    width, height = image.width, image.height
    if (factor := _LONGEST_SIDE / max(width, height)) < 1:
        across, down = max(factor, 1 / width), max(factor, 1 / height)
        image = image.resize(across, vscale=down)
    return _Sprite(_from_vips(image), width, height)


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
    cover, inked = np.zeros((height, width), np.uint8), _from_vips(ink)[..., 0]
    cover[top : top + inked.shape[0], left : left + inked.shape[1]] = inked
    step = math.ceil(max(width, height) / (2 * _LONGEST_SIDE))
    cover = cover[::step, ::step]
    pixels = np.full((*cover.shape, 4), (*lettering.ink, 0), np.uint8)
    pixels[..., 3] = cover
    if lettering.paper:
        letters, pixels = pixels, np.full_like(pixels, (*lettering.paper, 255))
        _lay_over(pixels, letters)
    if angle % 90:
        pixels = _from_vips(_to_vips(pixels).rotate(angle, background=[*lettering.ink, 0]))
    else:
        pixels = np.rot90(pixels, -angle // 90)
    return _Sprite(pixels, pixels.shape[1] * step, pixels.shape[0] * step), (width, height)


def _to_vips(pixels: Pixels) -> VipsImage:
    return images.vips().Image.new_from_array(np.ascontiguousarray(pixels))


def _from_vips(image: VipsImage) -> Pixels:
    width, height = image.width, image.height
    data = pictures.small_pixels(image, width, height)
    return np.frombuffer(data, np.uint8).reshape(height, width, -1)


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
    canvas = np.zeros((*size, 4), np.uint8)
    for part, (rows, columns) in zip(placed, spans, strict=True):
        area, pixels = canvas[rows, columns], part.pixels
        if area.shape[:2] != pixels.shape[:2]:
            down, across = (area.shape[axis] / pixels.shape[axis] for axis in (0, 1))
            resized = _to_vips(pixels).resize(across, vscale=down, kernel="linear")
            pixels = _from_vips(resized.embed(0, 0, area.shape[1], area.shape[0], extend="copy"))
        _lay_over(area, pixels)
    return canvas


def _lay_over(area: Pixels, pixels: Pixels) -> None:
    if pixels.shape[2] == 3:
        for band in range(3):  # Several times quicker than all three at once.
            area[..., band] = pixels[..., band]
        area[..., 3] = 255
    elif pixels[..., 3].min() == 255 or not area[..., 3].any():
        area[:] = pixels
    else:
        over = pixels[..., 3] / np.float32(255)
        alpha = over + area[..., 3] / np.float32(255) * (1 - over)
        share = (over / np.maximum(alpha, np.float32(1e-6)))[..., None]
        area[:] = pixels * share + area * (1 - share) + np.float32(0.5)
        area[..., 3] = alpha * 255 + 0.5


def _png(pixels: Pixels) -> bytes:
    height, width, _bands = pixels.shape
    rows = np.zeros((height, 1 + 4 * width), np.uint8)  # Each starts with filter 0.
    rows[:, 1:] = pixels.reshape(height, -1)
    packed = png_chunks.chunk(b"IDAT", isal_zlib.compress(rows.tobytes(), 1))
    return png_chunks.header(width, height, alpha=True) + packed + png_chunks.chunk(b"IEND")
