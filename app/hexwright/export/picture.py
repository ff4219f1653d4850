"""A picture fit to post. It depends on a view and a plan alone, never on the window."""

import math
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from hexwright import language
from hexwright.export.legend import Legend
from hexwright.export.picture_settings import (
    MAX_PIXELS,
    MAX_SIDE,
    MIN_WIDTH,
    SUFFIXES,
    PictureSettings,
)
from hexwright.render import fonts, renderer
from hexwright.render.coordinate_frame import CoordinateFrame
from hexwright.render.image_cache import ImageCache, to_vips
from hexwright.render.render_model import RenderModel, bounding_box
from hexwright.render.rulers import draw_ruler, ruler_width
from hexwright.render.strokes import INK, NO_BRUSH, pen
from hexwright_engine.errors import FileError, InvalidValue
from hexwright_engine.files import disk
from hexwright_engine.model.state import GM, PUBLIC, State
from hexwright_engine.text import _

FORMATS = {".png": "PNG", ".jpg": "JPEG", ".webp": "WebP"}
BACKGROUND = "#f4f1ea"
_MUTED = "#565c63"
_BAND = 256
"""Rows painted at a time."""
_SMALLEST_LABEL = 11

Progress = Callable[[float], None]


class PictureLayout:
    """Where each part of the picture goes."""

    def __init__(self, sheet: RenderModel, plan: PictureSettings) -> None:
        self.model, self.settings = sheet, plan
        self.font_size = size = round(max(10, plan.width / 100))
        """Of ordinary lettering."""
        scene = CoordinateFrame(sheet.board)
        shown = scene.bounds()
        if plan.region:
            (c0, r0), (c1, r1) = plan.region
            # Two cells at each corner, since every other one is staggered.
            cells = [(c, r) for c in (c0, min(c0 + 1, c1), c1) for r in (r0, min(r0 + 1, r1), r1)]
            corners = tuple(corner for cell in cells for corner in scene.grid.corners(cell))
            shown = scene.rect(bounding_box(corners, 0))
        sheet.label_bounds = scene.box(shown)

        self.side_margin = round(ruler_width(scene, size * 0.9)) if plan.rulers else size
        self.ruler_height = round(size * 1.6) if plan.rulers else size
        self.title_height = round(size * 2.6) if plan.title else 0
        scale = (plan.width - 2 * self.side_margin) / shown.width()
        height = max(1, round(shown.height() * scale))
        self.map_rect = QRect(
            self.side_margin,
            self.title_height + self.ruler_height,
            plan.width - 2 * self.side_margin,
            height,
        )
        place = QTransform(scale, 0, 0, scale, self.map_rect.left(), self.map_rect.top())
        self.frame = CoordinateFrame(
            sheet.board, QTransform.fromTranslate(-shown.x(), -shown.y()) * place
        )
        self.legend = (
            Legend(sheet, self.map_rect.width(), size, self.frame.cell_size)
            if plan.legend
            else None
        )
        self.legend_top = self.map_rect.top() + height + self.ruler_height
        self.height = self.legend_top + (
            math.ceil(self.legend.height + size / 2) if self.legend else 0
        )

    @property
    def label_size(self) -> float:
        """On screen one can zoom in to read a label; in a picture it has to be legible as it is."""
        cell = self.frame.cell_size
        return max(renderer.label_size(cell) or 0, _SMALLEST_LABEL / cell)

    def check_size(self, most_pixels: float) -> None:
        width, height = self.settings.width, self.height
        fits = min(MAX_SIDE / max(width, height), math.sqrt(most_pixels / (width * height)))
        if fits < 1:
            message = _("A picture of {width} × {height} is too large. The widest is about {most}.")
            most = int(width * fits * 0.99)
            raise InvalidValue(message.format(width=width, height=height, most=most))


def lay_out(
    view: State, gallery: ImageCache, plan: PictureSettings, most_pixels: float = MAX_PIXELS
) -> PictureLayout:
    if plan.width < MIN_WIDTH:
        raise InvalidValue(
            _("A picture must be at least {least} pixels wide.").format(least=MIN_WIDTH)
        )
    with language.report_language():
        page = PictureLayout(RenderModel(view, gallery, plan.hidden), plan)
    page.check_size(most_pixels)
    return page


def render(
    view: State, gallery: ImageCache, plan: PictureSettings, progress: Progress | None = None
) -> QImage:
    page = _prepared(lay_out(view, gallery, plan), gallery, progress)
    image = QImage(plan.width, page.height, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        for top, band in zip(count(0, _BAND), _bands(page, progress)):
            painter.drawImage(0, top, band)
    return image


def render_to_file(
    view: State,
    gallery: ImageCache,
    plan: PictureSettings,
    path: Path,
    progress: Progress | None = None,
) -> QSize:
    """A PNG goes to the disk as it is painted. The other kinds are encoded whole."""
    if path.suffix.lower() != ".png":
        image = render(view, gallery, plan, progress)
        save_image(image, path, progress)
        return image.size()
    from hexwright.export import png_writer  # It loads numpy.

    page = _prepared(lay_out(view, gallery, plan, math.inf), gallery, progress)
    with disk.replacing(path) as partial, partial.open("wb") as file:
        file.writelines(png_writer.encode_bands(plan.width, page.height, _bands(page, progress)))
    return QSize(plan.width, page.height)


def _prepared(page: PictureLayout, gallery: ImageCache, progress: Progress | None) -> PictureLayout:
    for asset, target in page.frame.image_rects() if page.model.shows("image") else ():
        gallery.prepare(asset, target.width(), lambda: progress(0) if progress else None)
    return page


def _bands(page: PictureLayout, progress: Progress | None) -> Iterator[QImage]:
    for top in range(0, page.height, _BAND):
        rows = QRect(0, top, page.settings.width, min(_BAND, page.height - top))
        band = QImage(rows.size(), QImage.Format.Format_RGB32)
        band.fill(QColor(BACKGROUND))
        with QPainter(band) as painter, language.report_language():
            painter.translate(0, -top)
            if area := rows & page.map_rect:
                painter.save()
                painter.setClipRect(area)
                renderer.paint(
                    painter, page.model, page.frame, QRectF(area), labels=page.label_size
                )
                painter.restore()
            draw_margins(painter, page, rows)
        if progress:
            progress((rows.bottom() + 1) / page.height)
        yield band


@language.report_language()
def draw_margins(painter: QPainter, page: PictureLayout, rows: QRect | None = None) -> None:
    """Everything that lies around the map, or at least what lies in these rows."""
    rows = rows or QRect(0, 0, page.settings.width, page.height)
    painter.setBrush(NO_BRUSH)
    painter.setPen(pen(INK, max(1, page.font_size / 14)))
    painter.drawRect(QRectF(page.map_rect).adjusted(-0.5, -0.5, 0.5, 0.5))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if page.settings.title and rows.top() < page.map_rect.top():
        _draw_title(painter, page)
    if page.settings.rulers:
        _draw_rulers(painter, page, rows)
    if page.legend and rows.bottom() >= page.map_rect.bottom():
        page.legend.draw(painter, QPointF(page.side_margin, page.legend_top))


def _draw_title(painter: QPainter, page: PictureLayout) -> None:
    view, size = page.model.view, page.font_size
    turn = _("Turn {turn}").format(turn=view.turn)
    if page.settings.after_turn:
        turn = _("After turn {turn}").format(turn=page.settings.after_turn)
    if view.viewer not in (GM, PUBLIC):
        turn = _("{turn}, as {side} knows it").format(turn=turn, side=view.side_title(view.viewer))
    line = QRectF(
        page.side_margin, size * 0.5, page.map_rect.width(), page.title_height - size * 0.5
    )
    turn = fonts.elided(turn, line.width() / (size * 1.2), bold=True)
    middle = Qt.AlignmentFlag.AlignVCenter
    painter.setPen(QColor(_MUTED))
    painter.setFont(fonts.font(size * 1.2, bold=True))
    painter.drawText(line, middle | Qt.AlignmentFlag.AlignRight, turn)
    room = line.width() - (fonts.width(turn, bold=True) + 1) * size * 1.2
    painter.setPen(QColor(INK))
    painter.setFont(fonts.font(size * 1.6, bold=True))
    painter.drawText(line, middle, fonts.elided(view.title, room / (size * 1.6), bold=True))


def _draw_rulers(painter: QPainter, page: PictureLayout, rows: QRect) -> None:
    area, size, colour = QRectF(page.map_rect), page.font_size * 0.9, QColor(_MUTED)
    for top in (area.top() - page.ruler_height, area.bottom()):
        strip = QRectF(area.left(), top, area.width(), page.ruler_height)
        if strip.intersects(rows):
            draw_ruler(painter, page.frame, strip, size, colour, across=True)
    for left in (area.left() - page.side_margin, area.right()):
        strip = QRectF(left, area.top(), page.side_margin, area.height())
        draw_ruler(painter, page.frame, strip, size, colour, across=False)


def encode(image: QImage, suffix: str) -> bytes:
    """With no metadata."""
    if suffix == ".png":
        from hexwright.export import png_writer  # It loads numpy.

        width, height = image.width(), image.height()
        tops = range(0, height, _BAND)
        bands = (image.copy(0, top, width, min(_BAND, height - top)) for top in tops)
        return b"".join(png_writer.encode_bands(width, height, bands))
    pixels = to_vips(image)
    if suffix == ".webp":
        return bytes(pixels.webpsave_buffer(Q=88, smart_subsample=True, keep="none"))
    # Full colour resolution, or small red lettering smears.
    return bytes(pixels.jpegsave_buffer(Q=88, subsample_mode="off", keep="none"))


def save_image(image: QImage, path: Path, progress: Progress | None = None) -> None:
    if path.suffix.lower() not in SUFFIXES:
        message = _("The name must end in one of: {suffixes}.")
        raise FileError(message.format(suffixes=", ".join(SUFFIXES))).at(path)
    data = encode(image, path.suffix.lower())
    if progress:
        progress(1)  # The last chance to cancel, before a file is replaced.
    disk.write_bytes(path, data)
