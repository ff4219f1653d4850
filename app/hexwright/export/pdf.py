"""Export of a view as a PDF to print and tape together, with cells of a true size."""

import math
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QBuffer, QLineF, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QPolygonF,
    QTransform,
)

from hexwright import language
from hexwright.export import page_tiling, vector_painting
from hexwright.export.credit import Credit
from hexwright.export.cutout_counters import CutoutCounters
from hexwright.export.legend import Legend
from hexwright.export.page_tiling import MAX_CELL_MM, MAX_PAGES, MIN_CELL_MM, PrintSettings
from hexwright.render import fonts, renderer, strokes
from hexwright.render.grid_to_pixels import CoordinateFrame
from hexwright.render.image_cache import ImageCache
from hexwright.render.render_model import RenderModel
from hexwright.render.rulers import draw_ruler
from hexwright.render.strokes import INK, pen
from hexwright_engine.errors import InvalidValue
from hexwright_engine.files import disk
from hexwright_engine.model.display import Counter, Display
from hexwright_engine.model.state import State
from hexwright_engine.ruleset.views import counter_of, display_of
from hexwright_engine.text import _

MM = 10
"""The painter's units in a millimetre. They are small because font sizes must be whole numbers."""
_MARGIN, _OVERLAP = page_tiling.MARGIN * MM, page_tiling.OVERLAP * MM
_TEXT, _RULER = 2.6 * MM, 4 * MM
_CREDIT_TEXT = 1.8 * MM
_SCALE_CHECK_MM = 50
_PIXELS_PER_MM = 3.5
"""The screen scale at which legible detail is also legible on paper."""
_SIZES = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
_LEFT, _RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight


@language.report_language()
def _printed_and_loose(view: State, *, cuts_out: bool) -> tuple[Display, list[Counter]]:
    """Return what is printed on the map, and the counters to cut out."""
    display = display_of(view)
    if not cuts_out:
        return display, []
    surviving = [each for each in display.counters if not each.style.destroyed]
    loose = [each for each in surviving if not each.fixed]
    loose += [counter_of(view, unit) for unit in view.sorted_units() if unit.tray]
    return Display(tuple(each for each in surviving if each.fixed)), loose


class PrintLayout:
    """The layout of a printed map: what goes on which page.

    Raises InvalidValue if the cell size is out of range, or the map would take too many pages.
    """

    def __init__(self, view: State, image_cache: ImageCache, settings: PrintSettings) -> None:
        if not MIN_CELL_MM <= settings.cell_mm <= MAX_CELL_MM:
            message = _("A printed cell must be from {least:g} to {most:g} mm wide.")
            raise InvalidValue(message.format(least=MIN_CELL_MM, most=MAX_CELL_MM))
        self.settings = settings
        display, loose = _printed_and_loose(view, cuts_out=settings.counters)
        self.model = RenderModel(view, image_cache, settings.hidden, display)
        # Each axis is scaled apart, so that a grid stretched to its image is regular on paper.
        grid, cell = CoordinateFrame(view.board).transform, settings.cell_mm * MM
        self._scale = QTransform.fromScale(
            cell / math.hypot(grid.m11(), grid.m12()), cell / math.hypot(grid.m21(), grid.m22())
        )
        self._bounds = CoordinateFrame(view.board, self._scale).bounds()
        size = self._bounds.size() / MM
        self.tiling = page_tiling.tile_pages(settings.paper, size.width(), size.height())
        width, height = (side * MM - 2 * _MARGIN for side in self.tiling.paper_size)
        self.printable_area = QRectF(_MARGIN, _MARGIN, width, height)
        cut_out = [replace(each, style=replace(each.style, unseen=False)) for each in loose]
        everything = replace(display, counters=(*display.counters, *cut_out))
        with language.report_language():
            model = RenderModel(view, image_cache, settings.hidden, everything)
            self.legend = Legend([model], width, _TEXT, cell)
        below = self.printable_area.adjusted(0, self.legend.height + _RULER, 0, 0)
        self.counters = CutoutCounters(loose, view, cell, below, 2.3 * MM)
        self.page_count = self.tiling.page_count + max(1, self.counters.page_count)
        if self.tiling.page_count > MAX_PAGES:
            raise InvalidValue(self._too_many_pages_message())

    def _too_many_pages_message(self) -> str:
        message = _("At {size:g} mm a cell, the map would take {pages} pages. The most is {most}.")
        asked = self.settings.cell_mm
        text = message.format(size=asked, pages=self.tiling.page_count, most=MAX_PAGES)
        for size in range(int(asked), int(MIN_CELL_MM) - 1, -1):
            width, height = (side * size / asked for side in self.tiling.map_size)
            if page_tiling.tile_pages(self.settings.paper, width, height).page_count <= MAX_PAGES:
                return f"{text} " + _("Cells of {size} mm would fit.").format(size=size)
        return f"{text} " + _("No size of cell would fit. Save it as SVG instead.")

    def frame(self, outer: QTransform) -> CoordinateFrame:
        """Return the map's frame. `outer` transforms the printed map, whose corner is at (0, 0)."""
        corner = QTransform.fromTranslate(-self._bounds.left(), -self._bounds.top())
        return CoordinateFrame(self.model.board, self._scale * corner * outer)


@language.report_language()
def render(layout: PrintLayout, progress: Callable[[float], None] | None = None) -> bytes:
    """Return the PDF file's bytes."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(layout.model.view.title)
    writer.setCreator("Hexwright")
    writer.setResolution(round(25.4 * MM))
    width, height = layout.tiling.paper_size
    orientation = (
        QPageLayout.Orientation.Landscape if width > height else QPageLayout.Orientation.Portrait
    )
    writer.setPageLayout(
        QPageLayout(QPageSize(_SIZES[layout.settings.paper]), orientation, QMarginsF())
    )
    painter = QPainter(writer)
    try:
        for index in range(layout.page_count):
            if index:
                writer.newPage()
            if index < layout.tiling.page_count:
                _draw_map_page(painter, layout, index)
            else:
                _draw_legend_page(painter, layout, index)
            if progress:
                progress((index + 1) / layout.page_count)
    finally:
        painter.end()
    return bytes(buffer.data().data())


def save(
    view: State,
    image_cache: ImageCache,
    settings: PrintSettings,
    path: Path,
    progress: Callable[[float], None] | None = None,
) -> int:
    """Write the view as a PDF, and return the number of pages."""
    layout = PrintLayout(view, image_cache, settings)
    disk.write_bytes(path, render(layout, progress))
    return layout.page_count


def _draw_map_page(painter: QPainter, layout: PrintLayout, index: int) -> None:
    tiles = layout.tiling
    left, top, width, height = (length * MM for length in tiles.page_area(index))
    area = QRectF(_MARGIN, _MARGIN, width, height)
    frame = layout.frame(QTransform.fromTranslate(_MARGIN - left, _MARGIN - top))
    detail_cell_size = layout.settings.cell_mm * _PIXELS_PER_MM
    labels = renderer.label_size(detail_cell_size) or 0.5
    vector_painting.paint_map(
        painter, layout.model, frame, area, detail_cell_size=detail_cell_size, label_size=labels
    )
    above = QRectF(_MARGIN, _MARGIN - _RULER, width, _RULER)
    draw_ruler(painter, frame, above, _TEXT, QColor(INK), across=True)
    beside = QRectF(_MARGIN - 1.5 * _RULER, _MARGIN, 1.5 * _RULER, height)
    draw_ruler(painter, frame, beside, _TEXT, QColor(INK), across=False)

    row, column = divmod(index, tiles.columns)
    if column + 1 < tiles.columns:
        x = area.right() - _OVERLAP
        _draw_overlap(painter, QLineF(x, area.bottom(), x, area.top()), index + 2)
    if row + 1 < tiles.rows:
        y = area.bottom() - _OVERLAP
        _draw_overlap(painter, QLineF(area.left(), y, area.right(), y), index + 1 + tiles.columns)
    heading = _("Row {row}, column {column}").format(row=row + 1, column=column + 1)
    advice = _("Trim the top and left margins, and lay those edges on the dashed lines.")
    _draw_header_and_footer(painter, layout, index, heading, advice if index else "")


def _draw_legend_page(painter: QPainter, layout: PrintLayout, index: int) -> None:
    """Draw the legend, and under it this page's counters if there are any."""
    layout.legend.draw(painter, layout.printable_area.topLeft())
    if layout.counters.page_count:
        layout.counters.draw(painter, layout.model.image_cache, index - layout.tiling.page_count)
        advice = _("Cut out each square. Under it is where it starts.")
        _draw_header_and_footer(painter, layout, index, _("Counters"), advice)
    else:
        _draw_header_and_footer(painter, layout, index, _("Legend and scale"), "")


def _draw_overlap(painter: QPainter, edge: QLineF, page: int) -> None:
    """Mark the strip that the next page covers, from inside it so the finished map is clean."""
    painter.save()
    painter.translate(edge.p1())
    painter.rotate(-edge.angle())
    line = QPolygonF([QPointF(0, 2), QPointF(edge.length(), 2)])
    for stroke in (pen(strokes.PAPER, 4), pen(INK, 3, (2 * MM, 1.5 * MM))):
        painter.setPen(stroke)
        painter.drawPolyline(line)
    text = _("Page {page} covers this strip").format(page=page)
    strokes.draw_badge(
        painter, QPointF(edge.length() / 2, _OVERLAP / 2), text, strokes.PAPER, _TEXT
    )
    painter.restore()


def _draw_header_and_footer(
    painter: QPainter, layout: PrintLayout, index: int, heading: str, advice: str
) -> None:
    area = layout.printable_area

    def write(line: QRectF, left: str, right: str) -> None:
        middle = Qt.AlignmentFlag.AlignVCenter
        spare = line.width() / _TEXT - fonts.width(right) - 2
        painter.drawText(line, middle | _LEFT, fonts.elided(left, spare))
        painter.drawText(line, middle | _RIGHT, right)

    painter.setPen(pen(INK, 2))
    painter.setFont(fonts.font(_TEXT))
    number = _("{place} · Page {page} of {pages}").format(
        place=heading, page=index + 1, pages=layout.page_count
    )
    head = QRectF(area.left(), area.top() - 2 * _RULER, area.width(), _RULER)
    write(head, layout.model.view.title, number)
    # Measuring this bar shows whether the printer has shrunk the page.
    bar = QLineF(0, 0, -_SCALE_CHECK_MM * MM, 0).translated(area.right(), area.bottom() + _RULER)
    tick = QPointF(0, MM)
    painter.drawLines([bar, *(QLineF(end - tick, end + tick) for end in (bar.p1(), bar.p2()))])
    foot = QRectF(area.left(), area.bottom(), area.width() - (_SCALE_CHECK_MM + 2) * MM, 2 * _RULER)
    credit = Credit(layout.model.board, area.width(), _CREDIT_TEXT)
    write(foot, advice, _("{length} mm at 100%").format(length=_SCALE_CHECK_MM))
    credit.draw(painter, QPointF(area.left(), area.bottom() + 1.4 * _RULER))
