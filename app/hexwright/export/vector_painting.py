"""Painting of the map for SVG and PDF, where a counter's small bitmap would look blurred."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QTransform

from hexwright.render import renderer
from hexwright.render.grid_to_pixels import CoordinateFrame
from hexwright.render.render_model import RenderModel

_CELL = 480
"""A cell size, in pixels, at which the renderer draws counters as shapes."""


def _rescale(
    painter: QPainter, frame: CoordinateFrame, cell: float
) -> tuple[CoordinateFrame, QTransform]:
    """Return a frame with cells of this size, and its zoom. Scale the painter so nothing moves."""
    zoom = QTransform.fromScale(cell / frame.cell_size, cell / frame.cell_size)
    painter.setTransform(zoom.inverted()[0], True)
    return CoordinateFrame(
        frame.board,
        CoordinateFrame(frame.board).image_transform.inverted()[0] * frame.image_transform * zoom,
    ), zoom


def paint_map(
    painter: QPainter,
    model: RenderModel,
    frame: CoordinateFrame,
    area: QRectF,
    *,
    detail_cell_size: float,
    label_size: float,
) -> None:
    """Paint the map as shapes, with the detail that the screen has at `detail_cell_size` pixels."""
    painter.save()
    painter.setClipRect(area)
    large, zoom = _rescale(painter, frame, _CELL)
    renderer.paint(
        painter,
        model,
        large,
        zoom.mapRect(area),
        pixel_ratio=_CELL / detail_cell_size,
        labels=label_size,
    )
    painter.restore()
