"""The best picture that fits in so many bytes, with its labels still legible."""

import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from hexwright.export import picture
from hexwright.export.picture_settings import MIN_WIDTH, PictureSettings
from hexwright.export.size_limits import SizeLimit, format_size
from hexwright.render.image_cache import ImageCache, to_vips
from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.state import State
from hexwright_engine.text import _

_QUALITIES = (85, 65)
_LAST_QUALITY = 45
"""Below it, small lettering smears."""
_SMALLEST_CELL = 26
"""In pixels. Below it, a label hides its counter's neighbours."""
_SHRINK = 0.88


class EncodedPicture(NamedTuple):
    data: bytes
    suffix: str
    width: int
    height: int
    unlabelled: int
    """How many units had no room for a label, even at the width asked for."""


def fit_picture(
    view: State,
    gallery: ImageCache,
    plan: PictureSettings,
    budget: SizeLimit,
    progress: Callable[[float], None] | None = None,
) -> EncodedPicture:
    """Lossless if that fits; else quality gives a little, and then size. No metadata is written."""
    lossy = next((suffix for suffix in budget.suffixes if suffix != ".png"), None)
    least, hopeful = 0, float(plan.width)
    for page, last in _pages(view, gallery, plan):
        if page.settings.width > hopeful and not last:
            continue
        image = picture.render(view, gallery, page.settings, progress)
        pixels = to_vips(image).copy_memory()
        ways = [(lossy, q) for q in (*_QUALITIES, *[_LAST_QUALITY] * last)] if lossy else []
        if ".png" in budget.suffixes and (page.settings == plan or not lossy):
            ways = [(".png", 100), *ways, *([] if lossy else [(".png", _LAST_QUALITY)])]
        for suffix, quality in ways:
            data = _encode(pixels, suffix, quality)
            if len(data) <= budget.max_bytes:
                return EncodedPicture(
                    data, suffix, image.width(), image.height(), _unlabelled(page)
                )
        least = len(data)
        # Bytes fall no faster than pixels do, so anything wider than this is not worth drawing.
        hopeful = page.settings.width * math.sqrt(budget.max_bytes / least)
    message = _(
        "The picture cannot fit in {size} and stay legible: it needs {least}. "
        "Crop it to the action, or allow more."
    )
    raise InvalidValue(message.format(size=format_size(budget.max_bytes), least=format_size(least)))


def _pages(
    view: State, gallery: ImageCache, plan: PictureSettings
) -> Iterator[tuple[picture.PictureLayout, bool]]:
    """Ever narrower while no label is lost, each with whether it is the last."""
    page = picture.lay_out(view, gallery, plan)
    lost, width = _unlabelled(page), plan.width
    while (width := int(width * _SHRINK)) >= MIN_WIDTH:
        smaller = picture.lay_out(view, gallery, replace(plan, width=width))
        if smaller.frame.cell_size < _SMALLEST_CELL:
            break
        if _unlabelled(smaller) <= lost:
            yield page, False
            page = smaller
    yield page, True


def _unlabelled(page: picture.PictureLayout) -> int:
    sheet = page.model
    if not (sheet.shows("labels") and sheet.shows("units")):
        return 0
    left, top, right, bottom = sheet.label_bounds
    shown = sheet.counters.touching((left + 0.3, top + 0.3, right - 0.3, bottom - 0.3))
    wanted = sum(bool(c.label or c.detail or c.status) for c in (each.counter for each in shown))
    return wanted - len(sheet.labels(page.label_size).items)


def _encode(pixels: Any, suffix: str, quality: int) -> bytes:
    if suffix == ".png" and quality == 100:
        return bytes(pixels.pngsave_buffer(compression=3, filter="up", keep="none"))
    if suffix == ".png":
        return bytes(pixels.pngsave_buffer(palette=True, dither=0, effort=1, keep="none"))
    if suffix == ".webp":
        return bytes(pixels.webpsave_buffer(Q=quality, effort=2, smart_subsample=True, keep="none"))
    # Full colour resolution, or small red lettering smears.
    return bytes(
        pixels.jpegsave_buffer(Q=quality, subsample_mode="off", optimize_coding=True, keep="none")
    )
