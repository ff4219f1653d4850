"""A PDF to print and tape together, with cells of a true size. It depends on a view alone."""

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
from hexwright.imagery.gallery import Gallery
from hexwright.paint import fonts, renderer, strokes
from hexwright.paint.frame import Frame
from hexwright.paint.rulers import draw_ruler
from hexwright.paint.sheet import Sheet
from hexwright.paint.strokes import INK, pen
from hexwright.publish import outlines, tiling
from hexwright.publish.counters import Counters
from hexwright.publish.legend import Legend
from hexwright.publish.tiling import LARGEST_CELL, MOST_PAGES, SMALLEST_CELL, Printing
from hexwright_engine.errors import InvalidValue
from hexwright_engine.files import disk
from hexwright_engine.game.display import Display
from hexwright_engine.game.state import State
from hexwright_engine.game.views import display_of
from hexwright_engine.text import _

MM = 10
"""The units that are painted in, since fonts come in whole ones only."""
_MARGIN, _OVERLAP = tiling.MARGIN * MM, tiling.OVERLAP * MM
_TEXT, _RULER = 2.6 * MM, 4 * MM
_CHECK_MM = 50
_PIXELS_PER_MM = 3.5
"""Detail that is legible on a screen at this scale is legible on paper."""
_SIZES = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
_LEFT, _RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight


class Booklet:
    """What goes on which page. Refuses what could not sensibly be printed."""

    def __init__(self, view: State, gallery: Gallery, printing: Printing) -> None:
        if not SMALLEST_CELL <= printing.cell_mm <= LARGEST_CELL:
            message = _("A printed cell must be from {least:g} to {most:g} mm wide.")
            raise InvalidValue(message.format(least=SMALLEST_CELL, most=LARGEST_CELL))
        self.printing = printing
        with language.of_reports():
            display, loose = display_of(view), []
        if printing.counters:
            standing = [each for each in display.counters if not each.look.destroyed]
            loose = [each for each in standing if not each.fixed]
            display = Display(tuple(each for each in standing if each.fixed))
        self.sheet = Sheet(view, gallery, printing.hidden, display)
        # Each way by itself, so that a grid stretched to fit its image is regular on paper.
        grid, cell = Frame(view.board).transform, printing.cell_mm * MM
        self._scale = QTransform.fromScale(
            cell / math.hypot(grid.m11(), grid.m12()), cell / math.hypot(grid.m21(), grid.m22())
        )
        self._bounds = Frame(view.board, self._scale).bounds()
        size = self._bounds.size() / MM
        self.tiling = tiling.tile(printing.paper, size.width(), size.height())
        width, height = (side * MM - 2 * _MARGIN for side in self.tiling.paper)
        self.room = QRectF(_MARGIN, _MARGIN, width, height)
        cut_out = [replace(each, look=replace(each.look, unseen=False)) for each in loose]
        everything = replace(display, counters=(*display.counters, *cut_out))
        with language.of_reports():
            sheet = Sheet(view, gallery, printing.hidden, everything)
            self.legend = Legend(sheet, width, _TEXT, cell)
        below = self.room.adjusted(0, self.legend.height + _RULER, 0, 0)
        self.counters = Counters(loose, view.board.grid, cell, below, 2.3 * MM)
        self.pages = self.tiling.pages + max(1, self.counters.pages)
        if self.tiling.pages > MOST_PAGES:
            raise InvalidValue(self._too_many())

    def _too_many(self) -> str:
        message = _("At {size:g} mm a cell, the map would take {pages} pages. The most is {most}.")
        asked = self.printing.cell_mm
        said = message.format(size=asked, pages=self.tiling.pages, most=MOST_PAGES)
        for size in range(int(asked), int(SMALLEST_CELL) - 1, -1):
            width, height = (side * size / asked for side in self.tiling.size)
            if tiling.tile(self.printing.paper, width, height).pages <= MOST_PAGES:
                return f"{said} " + _("Cells of {size} mm would fit.").format(size=size)
        return f"{said} " + _("No size of cell would fit. Save it as SVG instead.")

    def frame(self, outer: QTransform) -> Frame:
        """`outer` starts from the printed map, with (0, 0) at its corner."""
        corner = QTransform.fromTranslate(-self._bounds.left(), -self._bounds.top())
        return Frame(self.sheet.board, self._scale * corner * outer)


@language.of_reports()
def draw(booklet: Booklet, progress: Callable[[float], None] | None = None) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(booklet.sheet.view.title)
    writer.setCreator("Hexwright")
    writer.setResolution(round(25.4 * MM))
    width, height = booklet.tiling.paper
    way = QPageLayout.Orientation.Landscape if width > height else QPageLayout.Orientation.Portrait
    writer.setPageLayout(QPageLayout(QPageSize(_SIZES[booklet.printing.paper]), way, QMarginsF()))
    painter = QPainter(writer)
    try:
        for index in range(booklet.pages):
            if index:
                writer.newPage()
            if index < booklet.tiling.pages:
                _draw_part(painter, booklet, index)
            else:
                _draw_key(painter, booklet, index)
            if progress:
                progress((index + 1) / booklet.pages)
    finally:
        painter.end()
    return bytes(buffer.data().data())


def save(
    view: State,
    gallery: Gallery,
    printing: Printing,
    path: Path,
    progress: Callable[[float], None] | None = None,
) -> int:
    """Gives the number of pages."""
    booklet = Booklet(view, gallery, printing)
    disk.write_bytes(path, draw(booklet, progress))
    return booklet.pages


def _draw_part(painter: QPainter, booklet: Booklet, index: int) -> None:
    tiles = booklet.tiling
    left, top, width, height = (length * MM for length in tiles.part(index))
    area = QRectF(_MARGIN, _MARGIN, width, height)
    frame = booklet.frame(QTransform.fromTranslate(_MARGIN - left, _MARGIN - top))
    looks = booklet.printing.cell_mm * _PIXELS_PER_MM
    labels = renderer.label_size(looks) or 0.5
    outlines.paint(painter, booklet.sheet, frame, area, looks=looks, labels=labels)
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
    place = _("Row {row}, column {column}").format(row=row + 1, column=column + 1)
    advice = _("Trim the top and left margins, and lay those edges on the dashed lines.")
    _draw_labels(painter, booklet, index, place, advice if index else "")


def _draw_key(painter: QPainter, booklet: Booklet, index: int) -> None:
    """The legend, and under it any counters."""
    booklet.legend.draw(painter, booklet.room.topLeft())
    if booklet.counters.pages:
        booklet.counters.draw(painter, booklet.sheet.gallery, index - booklet.tiling.pages)
        advice = _("Cut out each square. Under it is where it starts.")
        _draw_labels(painter, booklet, index, _("Counters"), advice)
    else:
        _draw_labels(painter, booklet, index, _("Legend and scale"), "")


def _draw_overlap(painter: QPainter, edge: QLineF, page: int) -> None:
    """In the strip that the next page covers, so that none of it shows on the finished map."""
    painter.save()
    painter.translate(edge.p1())
    painter.rotate(-edge.angle())
    line = QPolygonF([QPointF(0, 2), QPointF(edge.length(), 2)])
    for stroke in (pen(strokes.PAPER, 4), pen(INK, 3, (2 * MM, 1.5 * MM))):
        painter.setPen(stroke)
        painter.drawPolyline(line)
    text = _("Page {page} covers this strip").format(page=page)
    strokes.badge(painter, QPointF(edge.length() / 2, _OVERLAP / 2), text, strokes.PAPER, _TEXT)
    painter.restore()


def _draw_labels(painter: QPainter, booklet: Booklet, index: int, place: str, advice: str) -> None:
    room = booklet.room

    def write(line: QRectF, left: str, right: str) -> None:
        middle = Qt.AlignmentFlag.AlignVCenter
        spare = line.width() / _TEXT - fonts.width(right) - 2
        painter.drawText(line, middle | _LEFT, fonts.shortened(left, spare))
        painter.drawText(line, middle | _RIGHT, right)

    painter.setPen(pen(INK, 2))
    painter.setFont(fonts.font(_TEXT))
    number = _("{place} · Page {page} of {pages}").format(
        place=place, page=index + 1, pages=booklet.pages
    )
    head = QRectF(room.left(), room.top() - 2 * _RULER, room.width(), _RULER)
    write(head, booklet.sheet.view.title, number)
    # A printer that shrinks pages to fit is caught with a ruler.
    bar = QLineF(0, 0, -_CHECK_MM * MM, 0).translated(room.right(), room.bottom() + _RULER)
    tick = QPointF(0, MM)
    painter.drawLines([bar, *(QLineF(end - tick, end + tick) for end in (bar.p1(), bar.p2()))])
    foot = QRectF(room.left(), room.bottom(), room.width() - (_CHECK_MM + 2) * MM, 2 * _RULER)
    write(foot, advice, _("{length} mm at 100%").format(length=_CHECK_MM))
