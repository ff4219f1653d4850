"""A picture fit to post. It depends on a view and a plan alone, never on the window."""

import io
import math
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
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
from hexwright_engine.files import disk, images
from hexwright_engine.game.state import GM, PUBLIC, State
from hexwright_engine.text import _

FORMATS = {".png": "PNG", ".jpg": "JPEG", ".webp": "WebP"}
PAGE = "#f4f1ea"
_MUTED = "#565c63"
_BAND = 512
"""Rows painted between two reports of progress."""
_SMALLEST_LABEL = 11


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

    def check_size(self) -> None:
        width, height = self.plan.width, self.height
        fits = min(LONGEST_SIDE / max(width, height), math.sqrt(MOST_PIXELS / (width * height)))
        if fits < 1:
            message = _("A picture of {width} × {height} is too large. The widest is about {most}.")
            most = int(width * fits * 0.99)
            raise InvalidValue(message.format(width=width, height=height, most=most))


def page_of(view: State, gallery: Gallery, plan: Plan) -> Page:
    if plan.width < NARROWEST:
        raise InvalidValue(
            _("A picture must be at least {least} pixels wide.").format(least=NARROWEST)
        )
    with language.of_reports():
        page = Page(Sheet(view, gallery, plan.hidden), plan)
    page.check_size()
    return page


def draw(
    view: State, gallery: Gallery, plan: Plan, progress: Callable[[float], None] | None = None
) -> QImage:
    page = page_of(view, gallery, plan)
    for asset, target in page.frame.pictures() if page.sheet.shows("image") else ():
        gallery.prepare(asset, target.width(), lambda: progress(0) if progress else None)
    image = QImage(plan.width, page.height, QImage.Format.Format_RGB32)
    image.fill(QColor(PAGE))
    painter = QPainter(image)
    try:
        _draw_map(painter, page, progress)
        draw_margins(painter, page)
    finally:
        painter.end()
    return image


@language.of_reports()
def _draw_map(painter: QPainter, page: Page, progress: Callable[[float], None] | None) -> None:
    area, labels = page.map, page.label_size
    for top in range(area.top(), area.bottom() + 1, _BAND):
        band = QRect(area.left(), top, area.width(), _BAND) & area
        painter.setClipRect(band)
        renderer.paint(painter, page.sheet, page.frame, QRectF(band), labels=labels)
        if progress:
            progress((band.bottom() + 1 - area.top()) / area.height())
    painter.setClipping(False)


@language.of_reports()
def draw_margins(painter: QPainter, page: Page) -> None:
    """Everything that lies around the map."""
    painter.setBrush(NO_BRUSH)
    painter.setPen(pen(INK, max(1, page.size / 14)))
    painter.drawRect(QRectF(page.map).adjusted(-0.5, -0.5, 0.5, 0.5))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if page.plan.title:
        _draw_title(painter, page)
    if page.plan.rulers:
        _draw_rulers(painter, page)
    if page.legend:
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


def _draw_rulers(painter: QPainter, page: Page) -> None:
    area, size, colour = QRectF(page.map), page.size * 0.9, QColor(_MUTED)
    for top in (area.top() - page.edge, area.bottom()):
        strip = QRectF(area.left(), top, area.width(), page.edge)
        draw_ruler(painter, page.frame, strip, size, colour, across=True)
    for left in (area.left() - page.side, area.right()):
        strip = QRectF(left, area.top(), page.side, area.height())
        draw_ruler(painter, page.frame, strip, size, colour, across=False)


def encode(image: QImage, suffix: str) -> bytes:
    """With pyvips, which is several times quicker than Qt, and with no metadata."""
    pixels = to_vips(image)
    if suffix == ".png":
        # Into our own buffer, since the library's would be copied twice.
        buffer, target = io.BytesIO(), images.vips().TargetCustom()
        target.on_write(buffer.write)
        pixels.pngsave_target(target, compression=3, filter="up", keep="none")
        return buffer.getvalue()
    if suffix == ".webp":
        return bytes(pixels.webpsave_buffer(Q=88, smart_subsample=True, keep="none"))
    # Full colour resolution, or small red lettering smears.
    return bytes(pixels.jpegsave_buffer(Q=88, subsample_mode="off", keep="none"))


def save(image: QImage, path: Path, progress: Callable[[float], None] | None = None) -> None:
    if path.suffix.lower() not in SUFFIXES:
        message = _("The name must end in one of: {suffixes}.")
        raise FileError(message.format(suffixes=", ".join(SUFFIXES))).at(path)
    data = encode(image, path.suffix.lower())
    if progress:
        progress(1)  # The last chance to cancel, before a file is replaced.
    disk.write_bytes(path, data)
