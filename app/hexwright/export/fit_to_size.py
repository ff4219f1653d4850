"""The search for the best picture that fits a file size limit, with its labels still legible."""

import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from hexwright.export import phone_picture, picture
from hexwright.export.picture_settings import MIN_WIDTH, PictureSettings
from hexwright.export.size_limits import SizeLimit, format_size
from hexwright.render.image_cache import ImageCache, to_vips
from hexwright.render.label_layout import has_label
from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.state import State
from hexwright_engine.text import _

_LOSSLESS = 100
_QUALITIES = (85, 65)
_MIN_QUALITY = 45
"""The lowest quality tried. Below it, small lettering smears."""
_MIN_CELL_PIXELS = 26
"""The smallest cell tried. Below it, a label hides its counter's neighbours."""
_SHRINK = 0.88
_NARROWER_FOR_PHONE = 640, 520, 400


class EncodedPicture(NamedTuple):
    """A picture file's bytes, with its format and size."""

    data: bytes
    suffix: str
    width: int
    height: int
    unlabelled: int
    """How many units had no room for a label, even at the width asked for."""


def fit_picture(
    view: State,
    image_cache: ImageCache,
    settings: PictureSettings,
    limit: SizeLimit,
    progress: Callable[[float], None] | None = None,
) -> EncodedPicture:
    """Return the best picture within the limit, with no metadata.

    It is lossless if that fits; otherwise the quality drops a little, and then the size. Raise
    InvalidValue if no legible picture fits.
    """
    smallest_bytes, max_useful_width = 0, float(settings.width)
    for layout, is_last in _shrinking_layouts(view, image_cache, settings):
        if layout.settings.width > max_useful_width and not is_last:
            continue
        image = picture.render(view, image_cache, layout.settings, progress)
        pixels = to_vips(image).copy_memory()
        # Once a lossy format has had to shrink it, a lossless one would not fit either.
        tries_png = layout.settings == settings
        encodings = _encodings(limit, tries_png=tries_png, tries_lowest=is_last)
        for suffix, quality in encodings:
            data = _encode(pixels, suffix, quality)
            if len(data) <= limit.max_bytes:
                return EncodedPicture(
                    data, suffix, image.width(), image.height(), _count_unlabelled(layout)
                )
        smallest_bytes = len(data)
        # Bytes fall no faster than pixels do, so anything wider than this is not worth drawing.
        max_useful_width = layout.settings.width * math.sqrt(limit.max_bytes / smallest_bytes)
    raise _too_large(limit, smallest_bytes)


def fit_phone_picture(
    shown: phone_picture.PhonePicture,
    limit: SizeLimit,
    width: int = phone_picture.DEFAULT_WIDTH,
    progress: Callable[[float], None] | None = None,
) -> EncodedPicture:
    """Return the best phone picture within the limit. Raise InvalidValue if none fits."""
    encodings = _encodings(limit, tries_png=True, tries_lowest=False)
    for tried in (width, *(each for each in _NARROWER_FOR_PHONE if each < width)):
        image = phone_picture.render(shown, tried, progress)
        pixels = to_vips(image).copy_memory()
        for suffix, quality in encodings:
            data = _encode(pixels, suffix, quality)
            if len(data) <= limit.max_bytes:
                return EncodedPicture(data, suffix, tried, image.height(), 0)
    raise _too_large(limit, len(data))


def _encodings(limit: SizeLimit, *, tries_png: bool, tries_lowest: bool) -> list[tuple[str, int]]:
    """Return the suffixes and qualities to try, the best first. The flags are for lossy limits."""
    lossy = next((suffix for suffix in limit.suffixes if suffix != ".png"), None)
    if lossy is None:
        return [(".png", _LOSSLESS), (".png", _MIN_QUALITY)]
    lossless = [(".png", _LOSSLESS)] if tries_png and ".png" in limit.suffixes else []
    qualities = (*_QUALITIES, _MIN_QUALITY) if tries_lowest else _QUALITIES
    return [*lossless, *((lossy, quality) for quality in qualities)]


def _too_large(limit: SizeLimit, smallest_bytes: int) -> InvalidValue:
    message = _(
        "The picture cannot fit in {size} and stay legible: it needs {least}. "
        "Crop it to the action, or allow more."
    )
    return InvalidValue(
        message.format(size=format_size(limit.max_bytes), least=format_size(smallest_bytes))
    )


def _shrinking_layouts(
    view: State, image_cache: ImageCache, settings: PictureSettings
) -> Iterator[tuple[picture.PictureLayout, bool]]:
    """Yield ever narrower layouts that lose no label, each with whether it is the last."""
    layout = picture.lay_out(view, image_cache, settings)
    lost, width = _count_unlabelled(layout), settings.width
    while (width := int(width * _SHRINK)) >= MIN_WIDTH:
        smaller = picture.lay_out(view, image_cache, replace(settings, width=width))
        if smaller.frame.cell_size < _MIN_CELL_PIXELS:
            break
        if _count_unlabelled(smaller) <= lost:
            yield layout, False
            layout = smaller
    yield layout, True


def _count_unlabelled(layout: picture.PictureLayout) -> int:
    """Return how many of the units shown have no room for their label."""
    model = layout.model
    if not (model.shows("labels") and model.shows("units")):
        return 0
    wanted = sum(has_label(each.counter) for each in model.counters.touching(model.inner_bounds))
    return wanted - sum(each.kind == "unit" for each in model.labels(layout.label_size).items)


def _encode(pixels: Any, suffix: str, quality: int) -> bytes:
    if suffix == ".png" and quality == _LOSSLESS:
        return bytes(pixels.pngsave_buffer(compression=3, filter="up", keep="none"))
    if suffix == ".png":
        return bytes(pixels.pngsave_buffer(palette=True, dither=0, effort=1, keep="none"))
    if suffix == ".webp":
        return bytes(pixels.webpsave_buffer(Q=quality, effort=2, smart_subsample=True, keep="none"))
    # Full colour resolution, or small red lettering smears.
    return bytes(
        pixels.jpegsave_buffer(Q=quality, subsample_mode="off", optimize_coding=True, keep="none")
    )
