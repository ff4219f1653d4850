"""A picture fit to post. It depends on a view and a plan alone, never on the window."""

import math
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from hexwright import language
from hexwright.imagery.gallery import Gallery, to_vips
from hexwright.paint import fonts, renderer
from hexwright.paint.frame import Frame
from hexwright.paint.rulers import draw_ruler, ruler_width
from hexwright.paint.sheet import Sheet, around
from hexwright.paint.strokes import INK, NO_BRUSH, pen
from hexwright.publish.legend import Legend
from hexwright.publish.plan import LONGEST_SIDE, MOST_PIXELS, NARROWEST, SUFFIXES, Plan
from hexwright_engine.errors import FileError, InvalidValue
from hexwright_engine.files import disk
from hexwright_engine.game.state import GM, PUBLIC, State
from hexwright_engine.text import _

FORMATS = {".png": "PNG", ".jpg": "JPEG", ".webp": "WebP"}
PAGE = "#f4f1ea"
_MUTED = "#565c63"
_BAND = 256
"""Rows painted at a time."""
_SMALLEST_LABEL = 11

Progress = Callable[[float], None]


class Page:
    """Where each part of the picture goes."""

    def __init__(self, sheet: Sheet, plan: Plan) -> None:
        self.sheet, self.plan = sheet, plan
        self.size = size = round(max(10, plan.width / 100))
        """Of ordinary lettering."""
        scene = Frame(sheet.board)
        shown = scene.bounds()
        if plan.region:
            (c0, r0), (c1, r1) = plan.region
            # Two cells at each corner, since every other one is staggered.
            cells = [(c, r) for c in (c0, min(c0 + 1, c1), c1) for r in (r0, min(r0 + 1, r1), r1)]
            corners = tuple(corner for cell in cells for corner in scene.grid.corners(cell))
            shown = scene.rect(around(corners, 0))
        sheet.label_bounds = scene.box(shown)

        self.side = round(ruler_width(scene, size * 0.9)) if plan.rulers else size
        self.edge = round(size * 1.6) if plan.rulers else size
        self.head = round(size * 2.6) if plan.title else 0
        scale = (plan.width - 2 * self.side) / shown.width()
        height = max(1, round(shown.height() * scale))
        self.map = QRect(self.side, self.head + self.edge, plan.width - 2 * self.side, height)
        place = QTransform(scale, 0, 0, scale, self.map.left(), self.map.top())
        self.frame = Frame(sheet.board, QTransform.fromTranslate(-shown.x(), -shown.y()) * place)
        self.legend = (
            Legend(sheet, self.map.width(), size, self.frame.cell) if plan.legend else None
        )
        self.foot = self.map.top() + height + self.edge
        self.height = self.foot + (math.ceil(self.legend.height + size / 2) if self.legend else 0)

    @property
    def label_size(self) -> float:
        """On screen one can zoom in to read a label; in a picture it has to be legible as it is."""
        cell = self.frame.cell
        return max(renderer.label_size(cell) or 0, _SMALLEST_LABEL / cell)

    def check_size(self, most_pixels: float) -> None:
        width, height = self.plan.width, self.height
        fits = min(LONGEST_SIDE / max(width, height), math.sqrt(most_pixels / (width * height)))
        if fits < 1:
            message = _("A picture of {width} × {height} is too large. The widest is about {most}.")
            most = int(width * fits * 0.99)
            raise InvalidValue(message.format(width=width, height=height, most=most))


def page_of(view: State, gallery: Gallery, plan: Plan, most_pixels: float = MOST_PIXELS) -> Page:
    if plan.width < NARROWEST:
        raise InvalidValue(
            _("A picture must be at least {least} pixels wide.").format(least=NARROWEST)
        )
    with language.of_reports():
        page = Page(Sheet(view, gallery, plan.hidden), plan)
    page.check_size(most_pixels)
    return page


def draw(view: State, gallery: Gallery, plan: Plan, progress: Progress | None = None) -> QImage:
    page = _prepared(page_of(view, gallery, plan), gallery, progress)
    image = QImage(plan.width, page.height, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        for top, band in zip(count(0, _BAND), _bands(page, progress)):
            painter.drawImage(0, top, band)
    return image


def write(
    view: State, gallery: Gallery, plan: Plan, path: Path, progress: Progress | None = None
) -> QSize:
    """A PNG goes to the disk as it is painted. The other kinds are encoded whole."""
    if path.suffix.lower() != ".png":
        image = draw(view, gallery, plan, progress)
        save(image, path, progress)
        return image.size()
    from hexwright.publish import png  # It loads numpy.

    page = _prepared(page_of(view, gallery, plan, math.inf), gallery, progress)
    with disk.replacing(path) as partial, partial.open("wb") as file:
        file.writelines(png.pieces(plan.width, page.height, _bands(page, progress)))
    return QSize(plan.width, page.height)


def _prepared(page: Page, gallery: Gallery, progress: Progress | None) -> Page:
    for asset, target in page.frame.pictures() if page.sheet.shows("image") else ():
        gallery.prepare(asset, target.width(), lambda: progress(0) if progress else None)
    return page


def _bands(page: Page, progress: Progress | None) -> Iterator[QImage]:
    for top in range(0, page.height, _BAND):
        rows = QRect(0, top, page.plan.width, min(_BAND, page.height - top))
        band = QImage(rows.size(), QImage.Format.Format_RGB32)
        band.fill(QColor(PAGE))
        with QPainter(band) as painter, language.of_reports():
            painter.translate(0, -top)
            if area := rows & page.map:
                painter.save()
                painter.setClipRect(area)
                renderer.paint(
                    painter, page.sheet, page.frame, QRectF(area), labels=page.label_size
                )
                painter.restore()
            draw_margins(painter, page, rows)
        if progress:
            progress((rows.bottom() + 1) / page.height)
        yield band


@language.of_reports()
def draw_margins(painter: QPainter, page: Page, rows: QRect | None = None) -> None:
    """Everything that lies around the map, or at least what lies in these rows."""
    rows = rows or QRect(0, 0, page.plan.width, page.height)
    painter.setBrush(NO_BRUSH)
    painter.setPen(pen(INK, max(1, page.size / 14)))
    painter.drawRect(QRectF(page.map).adjusted(-0.5, -0.5, 0.5, 0.5))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if page.plan.title and rows.top() < page.map.top():
        _draw_title(painter, page)
    if page.plan.rulers:
        _draw_rulers(painter, page, rows)
    if page.legend and rows.bottom() >= page.map.bottom():
        page.legend.draw(painter, QPointF(page.side, page.foot))


def _draw_title(painter: QPainter, page: Page) -> None:
    view, size = page.sheet.view, page.size
    turn = _("Turn {turn}").format(turn=view.turn)
    if page.plan.after:
        turn = _("After turn {turn}").format(turn=page.plan.after)
    if view.viewer not in (GM, PUBLIC):
        turn = _("{turn}, as {side} knows it").format(turn=turn, side=view.side_title(view.viewer))
    line = QRectF(page.side, size * 0.5, page.map.width(), page.head - size * 0.5)
    turn = fonts.shortened(turn, line.width() / (size * 1.2), bold=True)
    middle = Qt.AlignmentFlag.AlignVCenter
    painter.setPen(QColor(_MUTED))
    painter.setFont(fonts.font(size * 1.2, bold=True))
    painter.drawText(line, middle | Qt.AlignmentFlag.AlignRight, turn)
    room = line.width() - (fonts.width(turn, bold=True) + 1) * size * 1.2
    painter.setPen(QColor(INK))
    painter.setFont(fonts.font(size * 1.6, bold=True))
    painter.drawText(line, middle, fonts.shortened(view.title, room / (size * 1.6), bold=True))


def _draw_rulers(painter: QPainter, page: Page, rows: QRect) -> None:
    area, size, colour = QRectF(page.map), page.size * 0.9, QColor(_MUTED)
    for top in (area.top() - page.edge, area.bottom()):
        strip = QRectF(area.left(), top, area.width(), page.edge)
        if strip.intersects(rows):
            draw_ruler(painter, page.frame, strip, size, colour, across=True)
    for left in (area.left() - page.side, area.right()):
        strip = QRectF(left, area.top(), page.side, area.height())
        draw_ruler(painter, page.frame, strip, size, colour, across=False)


def encode(image: QImage, suffix: str) -> bytes:
    """With no metadata."""
    if suffix == ".png":
        from hexwright.publish import png  # It loads numpy.

        width, height = image.width(), image.height()
        tops = range(0, height, _BAND)
        bands = (image.copy(0, top, width, min(_BAND, height - top)) for top in tops)
        return b"".join(png.pieces(width, height, bands))
    pixels = to_vips(image)
    if suffix == ".webp":
        return bytes(pixels.webpsave_buffer(Q=88, smart_subsample=True, keep="none"))
    # Full colour resolution, or small red lettering smears.
    return bytes(pixels.jpegsave_buffer(Q=88, subsample_mode="off", keep="none"))


def save(image: QImage, path: Path, progress: Progress | None = None) -> None:
    if path.suffix.lower() not in SUFFIXES:
        message = _("The name must end in one of: {suffixes}.")
        raise FileError(message.format(suffixes=", ".join(SUFFIXES))).at(path)
    data = encode(image, path.suffix.lower())
    if progress:
        progress(1)  # The last chance to cancel, before a file is replaced.
    disk.write_bytes(path, data)
