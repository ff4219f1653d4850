"""Reads and measures images of every supported format, mosaics included, as 8-bit sRGB."""

import re
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from hexwright_engine import large_data
from hexwright_engine.board.board import Image
from hexwright_engine.errors import FileError
from hexwright_engine.files import disk, image_decoding, mosaic
from hexwright_engine.files.image_decoding import VipsImage, keep_alive, reporting_damage, vips
from hexwright_engine.model.assets import Asset
from hexwright_engine.text import valid_unicode

__all__ = [
    "MAX_IN_MEMORY_PIXELS",
    "SUFFIXES",
    "Thumbnail",
    "VipsImage",
    "clear_thumbnail_cache",
    "decode",
    "detect_format",
    "encoded_like",
    "grid_colour",
    "keep_alive",
    "measure",
    "orientation",
    "read",
    "reporting_damage",
    "rotated",
    "stream",
    "thumbnail",
    "to_standard_format",
    "vips",
]

MAX_IN_MEMORY_PIXELS = 18_000_000
"""The size above which an image is huge: only a thumbnail of it is held in memory."""
_THUMBNAIL_PIXELS = 8_000_000
_SAMPLE_SIDE = 1024

SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".tif", ".tiff", ".gif")


def detect_format(data: bytes) -> str | None:
    """Return the extension for an image's format, or None if it is not one that we read."""
    return "mosaic" if re.match(mosaic.MAGIC, data) else image_decoding.detect_format(data)


def _open(data: bytes, **options: Any) -> VipsImage:
    """Open an image's header alone, so that the limits apply before anything is allocated."""
    if detect_format(data) != "mosaic":
        return image_decoding.open_header(data, **options)
    from hexwright_engine.files.mosaic import png  # It loads numpy.

    source = png.vips_source(data, options.pop("shrink", 1))
    return image_decoding.open_source(source, "png", **options)


class Thumbnail(NamedTuple):
    """An image's decoded pixels, reduced if the image is huge."""

    pixels: Any
    """A buffer of the pixels, as `stream` gives them."""
    shape: tuple[int, int, int]
    """The width, the height and the number of bands."""
    halvings: int
    """The number of times that the image was halved: 0, unless it is huge."""
    orientation: int
    """The EXIF orientation, which says how to make it upright."""


_last_thumbnail: dict[tuple[int, int], Thumbnail] = {}
"""A cache, so that measuring an image, drawing it and choosing a grid colour decode it once."""


def thumbnail(data: bytes) -> Thumbnail:
    """Return an image's thumbnail. This reads all of the image, and so proves it complete."""
    key = len(data), hash(data)
    if (result := _last_thumbnail.get(key)) is None:
        _last_thumbnail.clear()
        header, halvings = _open(data), 0
        while _is_huge(header) and header.width * header.height > _THUMBNAIL_PIXELS * 4**halvings:
            halvings += 1
        with reporting_damage():
            image = stream(data, 2**halvings)
            shape = image.width, image.height, image.bands
            pixels = _releasing_memory(image, data).write_to_memory()
        large_data.release_memory(data)
        result = Thumbnail(pixels, shape, halvings, _orientation(header))
        _last_thumbnail[key] = result
    return result


def _releasing_memory(image: VipsImage, data: bytes) -> VipsImage:
    """Return the image, set to release a large file's mapped memory while it is computed."""
    if len(data) >= large_data.LARGE_BYTES:
        image = image.copy()
        image.set_progress(True)
        image.signal_connect("eval", lambda _image, _progress: large_data.release_memory(data))
    return image


def clear_thumbnail_cache() -> None:
    """Free the cached thumbnail, once the caller has taken a copy."""
    _last_thumbnail.clear()


def _is_huge(image: VipsImage) -> bool:
    return bool(image.width * image.height > MAX_IN_MEMORY_PIXELS)


def _orientation(image: VipsImage) -> int:
    return int(image.get("orientation")) if image.get_typeof("orientation") else 1


def orientation(data: bytes) -> int:
    """Return the EXIF orientation, which says how to make the image upright."""
    return _orientation(_open(data))


def measure(asset: Asset) -> Image:
    """Return an image's key and upright size. Raise FileError unless all of it is readable."""
    image = _open(asset.data)
    with ThreadPoolExecutor(1) as other_core, reporting_damage():
        key = other_core.submit(asset.key)
        if detect_format(asset.data) == "jpg" and not _is_huge(image):
            # Quicker than a thumbnail, which may never be needed.
            shrink = 8 if min(image.width, image.height) >= 8 else 1
            _open(asset.data, access="sequential", shrink=shrink).avg()
        else:
            thumbnail(asset.data)
    sideways = _orientation(image) >= 5
    width, height = (image.height, image.width) if sideways else (image.width, image.height)
    return Image(key.result(), width, height)


def read(path: Path) -> tuple[Asset, Image]:
    """Read an image file, and return it as an asset with its measurements."""
    name = valid_unicode(path.name)
    asset = Asset(name, disk.read_bytes(path, spill=True))
    try:
        return asset, measure(asset)
    except FileError as error:
        raise error.at(path) from None


def to_standard_format(asset: Asset) -> Asset:
    """Return a mosaic as a PNG that other programs can read, and any other image as it is."""
    if detect_format(asset.data) != "mosaic":
        return asset
    from hexwright_engine.files.mosaic import png

    return Asset(f"{Path(asset.name).stem}.png", png.encode(asset.data))


def decode(data: bytes) -> VipsImage:
    """Return the image upright, in four 8-bit bands: red, green, blue and alpha."""
    return image_decoding.to_upright_rgba(_open(data), detect_format(data))


def rotated(asset: Asset, *, clockwise: bool) -> Asset:
    """Return an image turned by 90°: a JPEG as a JPEG, and any other as a PNG."""
    with reporting_damage():
        image = decode(asset.data).rot("d90" if clockwise else "d270")
    return encoded_like(asset, image, Path(asset.name).stem)


def encoded_like(asset: Asset, image: VipsImage, stem: str) -> Asset:
    """Return a changed copy of an image as a file: a JPEG's as a JPEG, and any other as a PNG."""
    with reporting_damage():
        if detect_format(asset.data) == "jpg":
            return Asset(f"{stem}.jpg", image[:3].jpegsave_buffer(Q=92, keep="none"))
        return Asset(f"{stem}.png", image.pngsave_buffer(compression=3, keep="none"))


def stream(data: bytes, shrink: int = 1) -> VipsImage:
    """Return the image for reading once from the top down, which takes little memory.

    It is not made upright. It is RGB, or else RGBA and premultiplied, so that the colour under
    transparent pixels does not bleed when it is shrunk. `shrink` is a power of two.
    """
    kind = detect_format(data)
    # A JPEG's decoder can shrink by up to 8, and is then several times quicker.
    early = min(shrink, 8) if kind == "jpg" else 1
    if kind == "mosaic":  # Four of its pixels for each that is wanted are smooth enough.
        early = max(1, shrink // 2)
    image = _open(data, access="sequential", **({"shrink": early} if early > 1 else {}))

    @cache
    def sample() -> VipsImage:
        whole = _open(data, access="sequential")
        step = max(1, min(whole.width, whole.height) // _SAMPLE_SIDE)
        return _releasing_memory(whole.subsample(step, step), data).copy_memory()

    with reporting_damage():
        image = image_decoding.to_srgb(image, kind, sample)
    if image.bands == 4:
        image = (image.premultiply() + 0.5).cast("uchar")
    return image.shrink(shrink // early, shrink // early, ceil=True) if shrink > early else image


def grid_colour(data: bytes) -> str:
    """Return a grid colour for an image: black, or white where black would not show."""
    result = thumbnail(data)
    pixels = vips().Image.new_from_memory(result.pixels, *result.shape, "uchar")
    step = max(1, min(pixels.width, pixels.height) // 64)
    small = pixels.subsample(step, step)
    grey = small.copy(interpretation="srgb")[:3].colourspace("b-w")
    # A count, since clouds would lift an average. Nobody plays on a transparent margin.
    solid = small[3] > 127 if small.bands == 4 else grey >= 0
    return "#ffffff" if 2 * ((grey < 85) & solid).avg() > solid.avg() else "#000000"
