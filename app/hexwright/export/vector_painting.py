"""Painting of the map for SVG and PDF, where a counter's small bitmap would look blurred."""

from copy import copy

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QTransform

from hexwright.render import object_layers, renderer
from hexwright.render.grid_to_pixels import CoordinateFrame
from hexwright.render.render_model import RenderModel

_CELL = 480
"""A cell size, in pixels, at which the renderer draws counters as shapes."""
_BADGE_CELL = 64
"""The cell size at about which a link's text stops growing."""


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
    links = model.display.links if model.shows("paths") else ()
    model.labels(label_size)  # Laid out now, so that they keep clear of the links' text.
    without_link_text = copy(model)
    without_link_text.display = replace(
        model.display, links=tuple(replace(link, text="") for link in links)
    )
    painter.save()
    painter.setClipRect(area)
    large, zoom = _rescale(painter, frame, _CELL)
    renderer.paint(
        painter,
        without_link_text,
        large,
        zoom.mapRect(area),
        pixel_ratio=_CELL / detail_cell_size,
        labels=label_size,
    )
    small, _zoom = _rescale(painter, large, _BADGE_CELL)
    for link in links:
        object_layers.draw_link_text(painter, model, small, link)
    painter.restore()
