"""Export of a view as a PNG, JPEG or WebP picture. Nothing in it depends on the window."""

import math
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

from PySide6.QtCore import QPointF, QRect, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from hexwright import language
from hexwright.export import title_band
from hexwright.export.credit import Credit
from hexwright.export.legend import Legend
from hexwright.export.picture_settings import (
    MAX_PIXELS,
    SUFFIXES,
    PictureSettings,
    check_size,
    check_width,
)
from hexwright.render import renderer
from hexwright.render.grid_to_pixels import CoordinateFrame
from hexwright.render.image_cache import ImageCache, to_vips
from hexwright.render.render_model import RenderModel
from hexwright.render.rulers import draw_ruler, ruler_width
from hexwright.render.spatial_index import bounding_box
from hexwright.render.strokes import INK, MUTED, NO_BRUSH, pen
from hexwright_engine.errors import FileError
from hexwright_engine.files import disk
from hexwright_engine.model.state import State
from hexwright_engine.text import _

FORMATS = {".png": "PNG", ".jpg": "JPEG", ".webp": "WebP"}
BACKGROUND = "#f4f1ea"
_BAND_ROWS = 256
"""The number of pixel rows painted at a time."""
_MIN_LABEL_PIXELS = 11

Progress = Callable[[float], None]


class PictureLayout:
    """The position of each part of a picture: title, rulers, map, legend and credit."""

    def __init__(self, model: RenderModel, settings: PictureSettings) -> None:
        self.model, self.settings = model, settings
        self.font_size = size = round(max(10, settings.width / 100))
        scene = CoordinateFrame(model.board)
        shown = scene.bounds()
        if settings.region:
            (c0, r0), (c1, r1) = settings.region
            # Two cells at each corner, since every other one is staggered.
            cells = [(c, r) for c in (c0, min(c0 + 1, c1), c1) for r in (r0, min(r0 + 1, r1), r1)]
            corners = tuple(corner for cell in cells for corner in scene.grid.corners(cell))
            shown = scene.rect(bounding_box(corners, 0))
        model.label_bounds = scene.box(shown)

        self.side_margin = round(ruler_width(scene, size * 0.9)) if settings.rulers else size
        self.ruler_height = round(size * 1.6) if settings.rulers else size
        self.title_height = round(size * title_band.HEIGHT) if settings.title else 0
        scale = (settings.width - 2 * self.side_margin) / shown.width()
        height = max(1, round(shown.height() * scale))
        self.map_rect = QRect(
            self.side_margin,
            self.title_height + self.ruler_height,
            settings.width - 2 * self.side_margin,
            height,
        )
        to_picture = QTransform(scale, 0, 0, scale, self.map_rect.left(), self.map_rect.top())
        self.frame = CoordinateFrame(
            model.board, QTransform.fromTranslate(-shown.x(), -shown.y()) * to_picture
        )
        self.legend = (
            Legend([model], self.map_rect.width(), size, self.frame.cell_size)
            if settings.legend
            else None
        )
        self.legend_top = self.map_rect.top() + height + self.ruler_height
        self.credit = Credit(model.board, self.map_rect.width(), max(10, size * 0.85))
        self.credit_top = self.legend_top + (
            math.ceil(self.legend.height + size / 2) if self.legend else 0
        )
        self.height = self.credit_top + self.credit.height

    @property
    def label_size(self) -> float:
        """The size of unit labels, in cells. It has a minimum, as a reader cannot zoom in."""
        cell = self.frame.cell_size
        return max(renderer.label_size(cell) or 0, _MIN_LABEL_PIXELS / cell)


def lay_out(
    view: State, image_cache: ImageCache, settings: PictureSettings, max_pixels: float = MAX_PIXELS
) -> PictureLayout:
    """Return a picture's layout. Raise InvalidValue if it is too narrow or too large."""
    check_width(settings.width)
    with language.report_language():
        layout = PictureLayout(RenderModel(view, image_cache, settings.hidden), settings)
    check_size(settings.width, layout.height, max_pixels)
    return layout


def render(
    view: State,
    image_cache: ImageCache,
    settings: PictureSettings,
    progress: Progress | None = None,
) -> QImage:
    """Return the picture as an image in memory."""
    layout = _prepare_images(lay_out(view, image_cache, settings), image_cache, progress)
    image = QImage(settings.width, layout.height, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        for top, band in zip(count(0, _BAND_ROWS), _render_bands(layout, progress)):
            painter.drawImage(0, top, band)
    return image


def render_to_file(
    view: State,
    image_cache: ImageCache,
    settings: PictureSettings,
    path: Path,
    progress: Progress | None = None,
) -> QSize:
    """Write the picture to a file, and return its size.

    A PNG goes to the disk as it is painted. The other formats are encoded whole.
    """
    if path.suffix.lower() != ".png":
        image = render(view, image_cache, settings, progress)
        save_image(image, path, progress)
        return image.size()
    from hexwright.export import png_writer  # It loads numpy.

    layout = _prepare_images(lay_out(view, image_cache, settings, math.inf), image_cache, progress)
    with disk.replacing(path) as partial, partial.open("wb") as file:
        file.writelines(
            png_writer.encode_bands(settings.width, layout.height, _render_bands(layout, progress))
        )
    return QSize(settings.width, layout.height)


def _prepare_images(
    layout: PictureLayout, image_cache: ImageCache, progress: Progress | None
) -> PictureLayout:
    """Decode the map's images at the size that the layout needs, and return the layout."""
    for asset, target in layout.frame.image_rects() if layout.model.shows("image") else ():
        image_cache.prepare(asset, target.width(), lambda: progress(0) if progress else None)
    return layout


def _render_bands(layout: PictureLayout, progress: Progress | None) -> Iterator[QImage]:
    """Yield the picture in horizontal bands, from the top down."""
    for top in range(0, layout.height, _BAND_ROWS):
        rows = QRect(0, top, layout.settings.width, min(_BAND_ROWS, layout.height - top))
        band = QImage(rows.size(), QImage.Format.Format_RGB32)
        band.fill(QColor(BACKGROUND))
        with QPainter(band) as painter, language.report_language():
            painter.translate(0, -top)
            if area := rows & layout.map_rect:
                painter.save()
                painter.setClipRect(area)
                renderer.paint(
                    painter, layout.model, layout.frame, QRectF(area), labels=layout.label_size
                )
                painter.restore()
            draw_margins(painter, layout, rows)
        if progress:
            progress((rows.bottom() + 1) / layout.height)
        yield band


@language.report_language()
def draw_margins(painter: QPainter, layout: PictureLayout, rows: QRect | None = None) -> None:
    """Draw everything that lies around the map, or at least what lies in `rows`."""
    rows = rows or QRect(0, 0, layout.settings.width, layout.height)
    painter.setBrush(NO_BRUSH)
    painter.setPen(pen(INK, max(1, layout.font_size / 14)))
    painter.drawRect(QRectF(layout.map_rect).adjusted(-0.5, -0.5, 0.5, 0.5))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if layout.settings.title and rows.top() < layout.map_rect.top():
        view, band = layout.model.view, QRectF(0, 0, layout.settings.width, layout.title_height)
        subtitle = title_band.turn_text(view, layout.settings.after_turn)
        title_band.draw_title_band(painter, view, subtitle, band, layout.side_margin)
    if layout.settings.rulers:
        _draw_rulers(painter, layout, rows)
    if layout.legend and rows.bottom() >= layout.map_rect.bottom():
        layout.legend.draw(painter, QPointF(layout.side_margin, layout.legend_top))
    layout.credit.draw(painter, QPointF(layout.side_margin, layout.credit_top))


def _draw_rulers(painter: QPainter, layout: PictureLayout, rows: QRect) -> None:
    area, size, colour = QRectF(layout.map_rect), layout.font_size * 0.9, QColor(MUTED)
    for top in (area.top() - layout.ruler_height, area.bottom()):
        strip = QRectF(area.left(), top, area.width(), layout.ruler_height)
        if strip.intersects(rows):
            draw_ruler(painter, layout.frame, strip, size, colour, across=True)
    for left in (area.left() - layout.side_margin, area.right()):
        strip = QRectF(left, area.top(), layout.side_margin, area.height())
        draw_ruler(painter, layout.frame, strip, size, colour, across=False)


def encode(image: QImage, suffix: str) -> bytes:
    """Return the image as a file of the format that `suffix` names, with no metadata."""
    if suffix == ".png":
        from hexwright.export import png_writer  # It loads numpy.

        width, height = image.width(), image.height()
        tops = range(0, height, _BAND_ROWS)
        bands = (image.copy(0, top, width, min(_BAND_ROWS, height - top)) for top in tops)
        return b"".join(png_writer.encode_bands(width, height, bands))
    pixels = to_vips(image)
    if suffix == ".webp":
        return bytes(pixels.webpsave_buffer(Q=88, smart_subsample=True, keep="none"))
    # Full colour resolution, or small red lettering smears.
    return bytes(pixels.jpegsave_buffer(Q=88, subsample_mode="off", keep="none"))


def save_image(image: QImage, path: Path, progress: Progress | None = None) -> None:
    """Write an image in the format that the path's suffix names."""
    if path.suffix.lower() not in SUFFIXES:
        message = _("The name must end in one of: {suffixes}.")
        raise FileError(message.format(suffixes=", ".join(SUFFIXES))).at(path)
    data = encode(image, path.suffix.lower())
    if progress:
        progress(1)  # The last chance to cancel, before a file is replaced.
    disk.write_bytes(path, data)
