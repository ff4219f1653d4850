"""Decodes the standard image formats with libvips. Other code uses `images`, which adds mosaics."""

import logging
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

from hexwright_engine.errors import FileError
from hexwright_engine.files import limits
from hexwright_engine.text import _

VipsImage = Any
"""A pyvips image."""

# Chosen by content, not by name; and only these, since other loaders can follow links.
_FORMATS = {
    "jpg": (rb"\xff\xd8\xff", "jpegload_source"),
    "png": (rb"\x89PNG", "pngload_source"),
    "webp": (rb"RIFF....WEBP", "webpload_source"),
    "tif": (rb"II[*+]\0|MM\0[*+]", "tiffload_source"),
    "gif": (rb"GIF8", "gifload_source"),
}


def detect_format(data: bytes) -> str | None:
    """Return the extension for an image's format, or None if it is no standard one that we read."""
    kinds = (
        kind for kind, (start, _loader) in _FORMATS.items() if re.match(start, data, re.DOTALL)
    )
    return next(kinds, None)


@cache
def vips() -> Any:
    """Import, configure and return pyvips."""
    import pyvips  # Slow to import, and most commands never need it.

    # Its warnings about odd tags are not for users, and its cache would hold whole images.
    logging.getLogger("pyvips").setLevel(logging.ERROR)
    pyvips.cache_set_max(0)
    # A decoder keeps rows for each thread: of a huge image, 100 MB for two and 300 MB for sixteen.
    pyvips.concurrency_set(2)
    return pyvips


@contextmanager
def reporting_damage() -> Iterator[None]:
    """Turn a pyvips error into a FileError that says that the image is damaged."""
    try:
        yield
    except vips().Error:
        raise FileError(_("The image is cut off or damaged.")) from None


def keep_alive(image: VipsImage, owner: object) -> None:
    """Keep the owner of an image's memory alive as long as the image or anything made from it."""
    image._references.append(owner)  # As pyvips does itself; it has no public way.


def open_header(data: bytes, **options: Any) -> VipsImage:
    """Open an image file's header alone, so that the limits apply before anything is allocated."""
    kind = detect_format(data)
    if kind is None:
        raise FileError(_("This is not a JPEG, PNG, WebP, TIFF or GIF image."))
    source = vips().Source.new_from_memory(data)  # A buffer would be copied.
    return open_source(source, kind, **options)


def open_source(source: Any, kind: str, **options: Any) -> VipsImage:
    """Open the header in a pyvips source of a known format, and check it against the limits."""
    with reporting_damage():
        image = getattr(vips().Image, _FORMATS[kind][1])(source, fail_on="truncated", **options)
    keep_alive(image, source)
    limits.check_pixels(image.width, image.height)
    if kind in ("webp", "gif") or image.get_typeof("interlaced"):
        limits.check_unstreamed_pixels(image.width, image.height)
    return image


def to_upright_rgba(image: VipsImage, kind: str | None) -> VipsImage:
    """Return an opened image upright, in four 8-bit bands: red, green, blue and alpha."""
    upright = image.autorot()
    image = to_srgb(upright, kind, lambda: upright)
    return image if image.bands == 4 else image.bandjoin(255)


def to_srgb(image: VipsImage, kind: str | None, sample: Callable[[], VipsImage]) -> VipsImage:
    """Convert to three 8-bit bands and any alpha. `sample` gives pixels to judge by, if needed."""
    # In a survey's TIFF, a fourth band is more often infrared than transparency.
    has_alpha = image.bands in ((5,) if image.interpretation == "cmyk" else (2, 4))
    has_alpha = has_alpha and (kind != "tif" or _is_mask(sample()[image.bands - 1]))
    if image.interpretation == "cmyk":
        embedded = bool(image.get_typeof("icc-profile-data"))
        image = image.icc_transform("srgb", embedded=embedded, input_profile="cmyk")
    elif image.format == "uchar" and image.bands in (3, 4) and image.get_typeof("icc-profile-data"):
        image = image.icc_transform("srgb", embedded=True, input_profile="srgb")

    colour = _colour_bands(image)
    if colour.format != "uchar":
        colour = _eight_bits(colour, _colour_bands(sample()))
    if colour.bands == 1:
        colour = colour.bandjoin([colour, colour])
    if has_alpha:
        alpha = image[image.bands - 1]
        colour = colour.bandjoin((alpha / 257 if alpha.format == "ushort" else alpha).cast("uchar"))
    return colour.copy(interpretation="srgb")


def _colour_bands(image: VipsImage) -> VipsImage:
    if image.bands > 5:  # A satellite's, which run from blue upwards.
        return image[2].bandjoin([image[1], image[0]])
    return image if image.bands in (1, 3) else image[:3] if image.bands > 3 else image[0]


def _is_mask(band: VipsImage) -> bool:
    opaque = 65535 if band.format == "ushort" else 255
    return bool(((band == 0) | (band == opaque)).avg() > 255 / 2)


def _eight_bits(image: VipsImage, sample: VipsImage) -> VipsImage:
    low, high = sample.min(), sample.max()
    if image.format == "ushort":
        if high > 65535 / 4:
            return (image / 257 + 0.5).cast("uchar")
        # A sensor's 11 or 12 bits, stored in 16, would be nearly black as they are.
        low, high = sample[0].percent(0.5), sample[0].percent(99.5)
    return ((image - low) * (255 / max(high - low, 1e-9))).cast("uchar")


def copyright_of(image: VipsImage) -> str:
    """Return the copyright notice in an opened image's EXIF or PNG text, or ""."""
    for name in image.get_fields():
        if re.fullmatch(r"exif-ifd0-Copyright|png-comment-\d+-Copyright", name):
            with suppress(UnicodeError):
                # To an EXIF value, libvips appends the same again and its type, in brackets.
                text = str(image.get(name))
                if name.startswith("exif"):
                    text = re.sub(r", ASCII, \d+ components, \d+ bytes\)$", "", text)
                    text = text[: (len(text) - 2) // 2]
                    text = re.sub(r"(\[None\])? \((Photographer|Editor)\)( -)?", "", text)
                return text
    return ""
