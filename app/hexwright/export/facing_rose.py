"""The facing rose, which shows the number of each direction."""

import math

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QPolygonF

from hexwright.render import fonts
from hexwright.render.grid_to_pixels import CoordinateFrame
from hexwright.render.strokes import INK, NO_PEN, PAPER, pen
from hexwright_engine.text import _

WIDTH, HEIGHT = 6.6, 7.2
"""The room that it takes, in font sizes."""


def draw_facing_rose(painter: QPainter, frame: CoordinateFrame, top: QPointF, size: float) -> None:
    """Draw a cell with a numbered arrow for each facing. `top` is the middle of its top edge."""
    centre, scale = top + QPointF(0, size * 3), size * 3.3 / frame.cell_size
    painter.setPen(pen(INK, size / 10))
    painter.setBrush(QColor(PAPER))
    corners = (frame.outline.at(index) for index in range(frame.outline.size()))
    shrink = 1 if frame.grid.is_hex else 0.8
    painter.drawPolygon(QPolygonF([centre + corner * scale * shrink for corner in corners]))
    for facing in range(1, len(frame.grid.directions) + 1):
        angle = math.radians(frame.bearing(facing))
        along = QPointF(math.sin(angle), -math.cos(angle)) * size
        across, base = QPointF(-along.y(), along.x()) * 0.26, centre + along * 0.5
        painter.setPen(NO_PEN)
        painter.setBrush(QColor(INK))
        painter.drawPolygon(
            QPolygonF([centre + along * 1.45, base + across, centre, base - across])
        )
        _write(painter, centre + along * 2.4, str(facing), size * 1.15, bold=True)
    caption = fonts.elided(_("Facings"), WIDTH)
    _write(painter, top + QPointF(0, size * (HEIGHT - 0.55)), caption, size, bold=False)


def _write(painter: QPainter, centre: QPointF, text: str, size: float, *, bold: bool) -> None:
    painter.setPen(QColor(INK))
    painter.setFont(fonts.font(size, bold=bold))
    painter.drawText(centre + QPointF(-fonts.width(text, bold=bold) / 2, 0.36) * size, text)
