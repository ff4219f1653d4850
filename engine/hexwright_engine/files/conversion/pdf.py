"""Draws the pages of a PDF with PDFium. No script in it is run, and no link followed."""

import math
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Any

import pypdfium2

from hexwright_engine.errors import FileError
from hexwright_engine.files import images
from hexwright_engine.files.conversion import picture
from hexwright_engine.files.conversion.page_layout import Margins, PageLayout, Size
from hexwright_engine.files.images import VipsImage
from hexwright_engine.text import _, ngettext

PIXELS_PER_MM = 300 / 25.4
MAX_PAGES = 2000
_POINTS_PER_MM = 72 / 25.4
_LOCK = threading.Lock()
"""PDFium may be called by only one thread at a time, even for different files."""


class Pdf:
    """A PDF file. Its pages are numbered from 1, and measured in millimetres."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        with self._opened() as document:
            if len(document) > MAX_PAGES:
                raise FileError(_("It has over {most} pages.").format(most=MAX_PAGES))
            sizes = map(document.get_page_size, range(len(document)))
            self.sizes: list[Size] = [(w / _POINTS_PER_MM, h / _POINTS_PER_MM) for w, h in sizes]
            try:
                self._author = str(document.get_metadata_value("Author"))
            except UnicodeError:
                self._author = ""
        if not all(0.1 < side < 1e6 for size in self.sizes for side in size):
            raise FileError(_("The file is cut off or damaged."))

    @contextmanager
    def _opened(self) -> Iterator[Any]:
        try:
            with _LOCK, closing(pypdfium2.PdfDocument(self._data)) as document:
                yield document
        except pypdfium2.PdfiumError as error:
            if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
                message = _("It needs a password. Save a copy without one, and open that.")
                raise FileError(message) from None
            raise FileError(_("The file is cut off or damaged.")) from None

    def draw_page(self, page: int, scale: float, crop: Margins) -> VipsImage:
        """Return a page without these margins, at `scale` pixels to a millimetre."""
        size = crop.remaining(self.sizes[page - 1])
        width, height = (math.ceil(side * scale) for side in size)  # So that no seam shows.
        whole = (max(1, round(side * scale)) for side in self.sizes[page - 1])
        left, top, raw = round(crop.left * scale), round(crop.top * scale), pypdfium2.raw
        with (
            self._opened() as document,
            closing(document[page - 1]) as source,
            closing(pypdfium2.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGRx)) as bitmap,
        ):
            bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
            flags = raw.FPDF_ANNOT | raw.FPDF_REVERSE_BYTE_ORDER
            raw.FPDF_RenderPageBitmap(bitmap, source, -left, -top, *whole, 0, flags)
            pixels = images.vips().Image.new_from_memory(bitmap.buffer, width, height, 4, "uchar")
            return pixels[:3].copy_memory()

    def draw(
        self,
        layout: PageLayout,
        longest_side: int | None = None,
        progress: Callable[[float], None] = lambda _share: None,
    ) -> VipsImage:
        """Return the layout's pages joined: as for printing, or this many pixels long."""
        self.check(layout)
        corners, size = layout.positions(self.sizes)
        scale = longest_side / max(size) if longest_side else PIXELS_PER_MM
        scale = min(scale, picture.scale_within_limit(*size))
        width, height = (max(1, round(side * scale)) for side in size)
        joined = images.vips().Image.black(width, height, bands=3).invert()
        for index, (page, (x, y)) in enumerate(zip(layout.pages, corners, strict=True)):
            progress(index / len(corners))
            # A later page covers the strip that they share, as when they are glued.
            part = self.draw_page(page, scale, layout.crop)
            joined = joined.insert(part, round(x * scale), round(y * scale))
        if len(layout.pages) > 1:  # A map seldom fills its last pages.
            left, top, *inked = joined.find_trim(threshold=2, background=[255] * 3, line_art=True)
            if all(inked):
                joined = joined.crop(0, 0, left + inked[0], top + inked[1])
        return joined.copy(interpretation="srgb")

    def check(self, layout: PageLayout) -> None:
        """Raise FileError unless the layout suits this file."""
        if missing := [page for page in layout.pages if not 0 < page <= len(self.sizes)]:
            message = ngettext(
                "It has no page {page}: it has {count} page.",
                "It has no page {page}: it has {count} pages.",
                len(self.sizes),
            )
            raise FileError(message.format(page=missing[0], count=len(self.sizes)))
        for page in layout.pages:
            width, height = layout.crop.remaining(self.sizes[page - 1])
            if min(width - layout.overlap[0], height - layout.overlap[1]) < 1:
                message = _("The crop and the overlap leave nothing of page {page}.")
                raise FileError(message.format(page=page))

    def convert(
        self, layout: PageLayout | None, progress: Callable[[float], None] = lambda _share: None
    ) -> picture.ConvertedPicture:
        """Return the layout's pages as one picture; with no layout, the first page."""
        remarks: tuple[str, ...] = ()
        if layout is None and len(self.sizes) > 1:
            remarks = (_("This is page 1 of {count}.").format(count=len(self.sizes)),)
        data = picture.encode(self.draw(layout or PageLayout(), progress=progress))
        return picture.ConvertedPicture(data, picture.clean_credit(self._author), remarks)
