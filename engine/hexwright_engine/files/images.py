"""Images as people have them, made upright 8-bit sRGB."""

import logging
import re
from pathlib import Path
from typing import Any

from hexwright_engine.board.board import Image
from hexwright_engine.errors import FileError
from hexwright_engine.files import disk
from hexwright_engine.game.assets import Asset
from hexwright_engine.text import _

MOST_PIXELS = 400_000_000

# Chosen by content, not by name; and only these, since other loaders can follow links.
_KINDS = {
    "jpg": (rb"\xff\xd8\xff", "jpegload_buffer"),
    "png": (rb"\x89PNG", "pngload_buffer"),
    "webp": (rb"RIFF....WEBP", "webpload_buffer"),
    "tif": (rb"II[*+]\0|MM\0[*+]", "tiffload_buffer"),
    "gif": (rb"GIF8", "gifload_buffer"),
}
SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".tif", ".tiff", ".gif")


def kind_of(data: bytes) -> str | None:
    """The usual extension of this kind of image; None if it is not one that we read."""
    kinds = (kind for kind, (start, _loader) in _KINDS.items() if re.match(start, data, re.DOTALL))
    return next(kinds, None)


def vips() -> Any:
    import pyvips  # Slow to import, and most commands never need it.

    # Its warnings about odd tags are not for users, and its cache would hold whole images.
    logging.getLogger("pyvips").setLevel(logging.ERROR)
    pyvips.cache_set_max(0)
    return pyvips


def _open(data: bytes, **options: Any) -> Any:
    kind = kind_of(data)
    if kind is None:
        raise FileError(_("This is not a JPEG, PNG, WebP, TIFF or GIF image."))
    return getattr(vips().Image, _KINDS[kind][1])(data, fail_on="truncated", **options)


def measure(asset: Asset) -> Image:
    """Its upright size, once all of it has proved readable."""
    try:
        image = _open(asset.data, access="sequential")
        if image.width * image.height > MOST_PIXELS:
            message = _("At {width} × {height} pixels it is over the limit of {most} megapixels.")
            most = MOST_PIXELS // 1_000_000
            raise FileError(message.format(width=image.width, height=image.height, most=most))
        image.avg()
    except vips().Error:
        raise FileError(_("The image is cut off or damaged.")) from None
    sideways = image.get_typeof("orientation") and image.get("orientation") >= 5
    width, height = (image.height, image.width) if sideways else (image.width, image.height)
    return Image(asset.key(), width, height)


def read(path: Path) -> tuple[Asset, Image]:
    # A file's name need not be valid Unicode, and what a game stores must be.
    asset = Asset(path.name.encode(errors="replace").decode(), disk.read_bytes(path))
    try:
        return asset, measure(asset)
    except FileError as error:
        raise error.at(path) from None


def decode(data: bytes) -> Any:
    """A pyvips image of four 8-bit bands: red, green, blue and alpha."""
    image = _open(data).autorot()
    if image.interpretation == "cmyk":
        embedded = bool(image.get_typeof("icc-profile-data"))
        image = image.icc_transform("srgb", embedded=embedded, input_profile="cmyk")
    elif image.format == "uchar" and image.bands in (3, 4) and image.get_typeof("icc-profile-data"):
        image = image.icc_transform("srgb", embedded=True, input_profile="srgb")

    alpha = None
    # In a survey's TIFF, a fourth band is more often infrared than transparency.
    if image.bands in (2, 4) and (kind_of(data) != "tif" or _is_mask(image[image.bands - 1])):
        alpha = image[image.bands - 1]
        alpha = (alpha / 257 if alpha.format == "ushort" else alpha).cast("uchar")
    colour = _eight_bits(image[:3] if image.bands >= 3 else image[0])
    if colour.bands == 1:
        colour = colour.bandjoin([colour, colour])
    return colour.bandjoin(255 if alpha is None else alpha).copy(interpretation="srgb")


def _is_mask(band: Any) -> bool:
    opaque = 65535 if band.format == "ushort" else 255
    return bool(((band == 0) | (band == opaque)).avg() > 255 / 2)


def _eight_bits(image: Any) -> Any:
    if image.format == "uchar":
        return image
    low, high = image.min(), image.max()
    if image.format == "ushort":
        if high > 65535 / 4:
            return (image / 257 + 0.5).cast("uchar")
        # A sensor's 11 or 12 bits, stored in 16, would be nearly black as they are.
        low, high = image[0].percent(0.5), image[0].percent(99.5)
    return ((image - low) * (255 / max(high - low, 1e-9))).cast("uchar")


def grid_colour(data: bytes) -> str:
    """Black, or white where black would not show."""
    small = vips().Image.thumbnail_buffer(data, 64).colourspace("b-w")
    if small.hasalpha():
        small = small.flatten(background=255)
    return "#ffffff" if small.avg() < 80 else "#000000"
