"""Measures a PDF's pages for joining: their white margins, and the strips that they share."""

from typing import Any

import numpy as np

from hexwright_engine.files.conversion.page_layout import Margins, PageLayout, Size
from hexwright_engine.files.conversion.pdf import Pdf

_SCALE, _MAX_SIDE = 5, 2000
"""The pixels to a millimetre at which pages are measured, and the most along a page."""
_WHITE = 245
_MIN_OVERLAP, _MAX_OVERLAP = 2, 40
_MAX_PIXEL_DIFFERENCE = 32
"""The most that one pixel counts, so that cutting lines printed on one strip do not spoil it."""
_MAX_MISMATCH = 0.6
"""How much strips may differ and be the same, as a share of how much the usual pair differs."""


def _scale(pdf: Pdf, layout: PageLayout) -> float:
    return min(_SCALE, _MAX_SIDE / max(max(pdf.sizes[page - 1]) for page in layout.pages))


def _grey(pdf: Pdf, page: int, scale: float, crop: Margins) -> Any:
    return pdf.draw_page(page, scale, crop).bandmean().numpy().astype(np.int16)


def white_margins(pdf: Pdf, layout: PageLayout) -> Margins:
    """Return the margins that are blank on all of the layout's pages."""
    pdf.check(PageLayout(layout.pages))
    scale, found = _scale(pdf, layout), []
    for page in layout.pages:
        if (ink := np.atleast_2d(_grey(pdf, page, scale, Margins()) < _WHITE)).any():
            columns, rows = ink.any(0), ink.any(1)
            edges = columns, rows, np.flip(columns), np.flip(rows)
            found.append([each.argmax() for each in edges])
    return Margins(*(np.min(found, 0) / scale).round(1).tolist()) if found else Margins()


def find_overlap(pdf: Pdf, layout: PageLayout) -> Size:
    """Return the strips that cropped neighbours both print, across and down; 0 where none is."""
    pdf.check(layout._replace(overlap=(0, 0)))
    scale, across = _scale(pdf, layout), layout.across
    first_rows = layout.pages[: 2 * across]
    pages = [np.atleast_2d(_grey(pdf, page, scale, layout.crop)) for page in first_rows]
    beside = [(pages[n - 1].T, pages[n].T) for n in range(1, len(pages)) if n % across]
    below = list(zip(pages, pages[across:], strict=False))
    return _shared_rows(beside, scale), _shared_rows(below, scale)


def _difference(one: Any, other: Any) -> float:
    return float(np.minimum(np.abs(one - other), _MAX_PIXEL_DIFFERENCE).mean())


def _shared_rows(pairs: list[tuple[Any, Any]], scale: float) -> float:
    """Return the height that the bottom of each pair's first shares with its second's top."""
    most = min((len(page) // 2 for pair in pairs for page in pair), default=0)
    heights = range(max(1, round(_MIN_OVERLAP * scale)), min(most, round(_MAX_OVERLAP * scale)))
    if not heights:
        return 0
    mismatch = np.zeros(len(heights))
    for upper, lower in pairs:
        width = min(upper.shape[1], lower.shape[1])
        mismatch += [_difference(upper[-n:, :width], lower[:n, :width]) for n in heights]
    best = int(mismatch.argmin())
    is_same = mismatch[best] < _MAX_MISMATCH * np.median(mismatch)
    return round(heights[best] / scale, 1) if is_same else 0
