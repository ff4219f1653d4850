"""Draws badges and broad arrows, and the icons on them."""

import math
from functools import cache

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF, QTransform

from hexwright.render import fonts
from hexwright.render.counter_layout import ARROW_LENGTH, ARROW_WIDTH
from hexwright.render.strokes import INK, PAPER, contrast_colour, draw_plain_text, pen, tint
from hexwright_engine.board.grid import Point
from hexwright_engine.model.display import Badge, Icon, Link

# Within a square from -1 to 1. A line that ends where it began is filled.
_ICONS: dict[Icon, list[list[Point]]] = {
    "flag": [
        [(-0.55, 0.95), (-0.55, -0.85)],
        [(-0.55, -0.8), (0.85, -0.3), (-0.55, 0.2), (-0.55, -0.8)],
    ],
    "swords": [
        [(-0.8, 0.8), (0.8, -0.8)], [(0.8, 0.8), (-0.8, -0.8)],
        [(-0.85, 0.2), (-0.2, 0.85)], [(0.85, 0.2), (0.2, 0.85)],
    ],
    "eye": [
        [(-1, 0), (-0.5, -0.5), (0, -0.62), (0.5, -0.5), (1, 0)],
        [(-1, 0), (-0.5, 0.5), (0, 0.62), (0.5, 0.5), (1, 0)],
        [(-0.16, 0), (0, -0.16), (0.16, 0), (0, 0.16), (-0.16, 0)],
    ],
    "bolt": [
        [(0.3, -0.9), (-0.5, 0.1), (0, 0.1), (-0.3, 0.9), (0.5, -0.1), (0, -0.1), (0.3, -0.9)]
    ],
    "base": [[(-0.72, -0.38), (0.72, -0.38), (0.72, 0.38), (-0.72, 0.38), (-0.72, -0.38)]],
    "shield": [
        [(0, -0.8), (0.6, -0.55), (0.55, 0.3), (0, 0.85), (-0.55, 0.3), (-0.6, -0.55), (0, -0.8)]
    ],
    "plus": [[(-0.8, 0), (0.8, 0)], [(0, -0.8), (0, 0.8)]],
    "cross": [[(-0.65, -0.65), (0.65, 0.65)], [(-0.65, 0.65), (0.65, -0.65)]],
    "ban": [[(-0.85, -0.1), (0.85, -0.1), (0.85, 0.1), (-0.85, 0.1), (-0.85, -0.1)]],
}  # fmt: skip


def draw_badge(painter: QPainter, badge: Badge, at: QPointF, radius: float) -> None:
    """Draw a badge. `radius` is in pixels."""
    shape = QPainterPath()
    shape.addEllipse(QPointF(), 0.88, 0.88)
    _draw_mark(painter, badge, shape, at, radius, QPointF())


def draw_broad_arrow(
    painter: QPainter, link: Link, at: QPointF, along: QPointF, cell_size: float
) -> None:
    """Draw a link as a broad arrow with its middle at `at`, pointing along a vector."""
    unit = ARROW_WIDTH / 3.1
    tip, head, shaft = ARROW_LENGTH / 2 / unit, 1.45, 0.86
    side = [(-tip + 0.1, shaft), (tip - 1.55, shaft), (tip - 1.55, head)]
    outline = [*side, (tip, 0), *((x, -y) for x, y in reversed(side))]
    turn = QTransform().rotateRadians(math.atan2(along.y(), along.x()))
    shape = QPainterPath()
    shape.addPolygon(turn.map(QPolygonF([QPointF(*point) for point in outline])))
    shape.closeSubpath()
    _draw_mark(painter, link, shape, at, unit * cell_size, turn.map(QPointF(-0.25, 0)))


def _draw_mark(
    painter: QPainter,
    mark: Badge | Link,
    shape: QPainterPath,
    at: QPointF,
    scale: float,
    middle: QPointF,
) -> None:
    """Draw a solid or hollow shape, with the mark's icon or text at `middle`."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(at)
    painter.scale(scale, scale)
    painter.strokePath(shape, pen(tint(INK, 0.75), 0.36))
    painter.setPen(pen(mark.colour, 0.22) if mark.planned else pen(PAPER, 0.16))
    painter.setBrush(QColor(PAPER if mark.planned else mark.colour))
    painter.drawPath(shape)
    ink = INK if mark.planned else contrast_colour(mark.colour)
    painter.translate(middle)
    if mark.icon:
        painter.scale(0.6, 0.6)
        lines, filled = _icon(mark.icon)
        painter.fillPath(filled, QColor(ink))
        painter.strokePath(lines, pen(ink, 0.3))
    elif 0 < len(mark.text) <= 3:
        size = min(1.3, 1.35 / max(0.1, fonts.width(mark.text, bold=True)))
        draw_plain_text(painter, QPointF(), mark.text, ink, size)
    painter.restore()


@cache
def _icon(icon: Icon) -> tuple[QPainterPath, QPainterPath]:
    """Return an icon's lines, and those of them that are filled."""
    lines, filled = QPainterPath(), QPainterPath()
    for line in _ICONS[icon]:
        polygon = QPolygonF([QPointF(*point) for point in line])
        lines.addPolygon(polygon)
        if line[0] == line[-1]:
            filled.addPolygon(polygon)
    return lines, filled
