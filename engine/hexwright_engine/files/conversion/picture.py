"""What every conversion gives, and the steps that they share."""

import math
import re
from typing import NamedTuple

from hexwright_engine.board.board import MAX_CREDIT
from hexwright_engine.files import images
from hexwright_engine.files.geo.placement import Placement
from hexwright_engine.files.images import VipsImage
from hexwright_engine.text import valid_unicode

MAX_PIXELS = 64_000_000
"""The most pixels in a picture that is drawn from a drawing, or put together from parts."""
_LONGEST_SIDE = 32_000
_LOSSLESS_PIXELS = 4_000_000


class ConvertedPicture(NamedTuple):
    """A PNG or JPEG file's bytes, with what its source said about it."""

    data: bytes
    credit: str = ""
    remarks: tuple[str, ...] = ()
    placement: Placement | None = None


def scale_within_limit(width: float, height: float) -> float:
    """Return the largest factor by which this size can be multiplied to give a picture."""
    return min(math.sqrt(MAX_PIXELS / (width * height)), _LONGEST_SIDE / max(width, height))


def encode(source: VipsImage) -> bytes:
    """Return an sRGB image as a PNG, or as a JPEG if it is large and opaque."""
    with images.reporting_damage():
        # If `source` is already in memory this is no copy, so it must outlive `image`.
        image = source.copy_memory().copy(interpretation="srgb")
        if image.bands == 4 and image[3].min() == 255:
            image = image[:3]
        return compress(image)


def compress(image: VipsImage) -> bytes:
    """Return an image as a PNG, or as a JPEG if it is large and has no alpha. It is read once."""
    if image.bands == 4 or image.width * image.height <= _LOSSLESS_PIXELS:
        return bytes(image.pngsave_buffer(compression=3, keep="none"))
    return bytes(image.jpegsave_buffer(Q=93, subsample_mode="off", keep="none"))


def clean_credit(*parts: str) -> str:
    """Return the distinct parts of a credit as one line."""
    lines = (" ".join(re.sub(r"[\x00-\x1f\x7f]", " ", valid_unicode(p)).split()) for p in parts)
    return ", ".join(dict.fromkeys(filter(None, lines)))[:MAX_CREDIT]
