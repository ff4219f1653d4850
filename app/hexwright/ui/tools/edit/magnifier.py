"""A magnifier beside the pointer, which shows the image and the grid's lines close up."""

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainterPath, QTransform

from hexwright.render import base_layers
from hexwright.render.grid_to_pixels import CoordinateFrame
from hexwright.render.strokes import INK, NO_BRUSH, PAPER, pen, tint
from hexwright.ui.canvas.overlay import ACCENT, Overlay
from hexwright_engine.board.grid import Point

_RADIUS, _GAP, _ZOOM = 80, 90, 4


def paint_magnifier(overlay: Overlay, point: Point, *, lines: bool) -> None:
    """Paint a magnified circle of the image around a point, with the grid if `lines`."""
    painter, frame = overlay.painter, overlay.frame
    at = frame.point(point)
    # Above and to the right, unless that is out of sight.
    needed = _GAP + _RADIUS
    middle = at + QPointF(
        _GAP if at.x() + needed < painter.window().width() else -_GAP,
        -_GAP if at.y() > needed else _GAP,
    )
    area = QRectF(middle.x() - _RADIUS, middle.y() - _RADIUS, 2 * _RADIUS, 2 * _RADIUS)
    to_screen = CoordinateFrame(frame.board).image_transform.inverted()[0] * frame.image_transform
    shift = middle - at * _ZOOM
    zoomed_frame = CoordinateFrame(
        frame.board, to_screen * QTransform(_ZOOM, 0, 0, _ZOOM, shift.x(), shift.y())
    )
    circle = QPainterPath()
    circle.addEllipse(area)

    painter.save()
    painter.setClipPath(circle)
    painter.fillRect(area, tint(INK, 1))
    base_layers.draw_image(painter, overlay.model, zoomed_frame, area)
    painter.setBrush(NO_BRUSH)
    if lines:
        painter.setPen(pen(ACCENT, 1))
        columns, rows = frame.grid.span(zoomed_frame.box(area))
        for cell in ((column, row) for column in columns for row in rows):
            painter.drawPolygon(zoomed_frame.polygon(cell))
    painter.restore()
    painter.setBrush(NO_BRUSH)
    arms = (QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1))
    for stroke in (pen(INK, 3), pen(PAPER, 1)):
        painter.setPen(stroke)
        painter.drawPath(circle)
        painter.drawLines([QLineF(middle + arm * 4, middle + arm * 16) for arm in arms])
