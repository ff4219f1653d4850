"""Pens, colours, and lines and text with a halo, which show on dark and light maps alike."""

import math
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF, QTransform

from hexwright.render import fonts

INK = "#16181b"
PAPER = "#ffffff"
MUTED = "#565c63"
"""The colour of small print."""
NO_PEN = Qt.PenStyle.NoPen
NO_BRUSH = Qt.BrushStyle.NoBrush
CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
_FONT_UNITS = 2048
OFF_MAP_TINT = "#9aa0a6", 0.72
"""The colour and the opacity of the tint over cells that are off the map."""


def tint(colour: str | QColor, opacity: float) -> QColor:
    """Return a colour with this opacity."""
    tinted = QColor(colour)
    tinted.setAlphaF(opacity)
    return tinted


def contrast_colour(colour: str | QColor) -> str:
    """Return `INK` or `PAPER`, whichever shows better on this colour."""
    on = QColor(colour)
    return INK if 0.299 * on.red() + 0.587 * on.green() + 0.114 * on.blue() > 140 else PAPER


def pen(colour: str | QColor, width: float, dashes: tuple[float, float] | None = None) -> QPen:
    """Return a pen with round ends. `dashes` are the lengths of a dash and a gap, in pixels."""
    result = QPen(QColor(colour), width)
    result.setCapStyle(Qt.PenCapStyle.RoundCap)
    result.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if dashes:
        result.setDashPattern([length / width for length in dashes])
    return result


def draw_haloed_line(
    painter: QPainter, line: QPolygonF, colour: str, width: float, *, dashed: bool = False
) -> None:
    """Draw a polyline over a broader one of a contrasting colour."""
    dashes = (width * 3, width * 2.6) if dashed else None
    for stroke, thickness in (
        (tint(contrast_colour(colour), 0.7), width * 1.3 + 1),
        (colour, width),
    ):
        painter.setPen(pen(stroke, thickness, dashes))
        painter.drawPolyline(line)


def draw_arrow(
    painter: QPainter, line: QPolygonF, colour: str, width: float, *, dashed: bool = False
) -> None:
    """Draw a haloed polyline, with a head at its last point."""
    points = [line.at(index) for index in range(line.size())]
    tip, direction = points[-1], points[-1] - points[-2]
    length = math.hypot(direction.x(), direction.y()) or 1
    along = direction * (min(4 * width, length) / length)
    across = QPointF(-along.y(), along.x()) * 0.5
    shaft = QPolygonF([*points[:-1], tip - along * 0.8])
    head = QPolygonF([tip, tip - along + across, tip - along - across])
    halo = tint(contrast_colour(colour), 0.7)
    for stroke, extra in ((halo, width * 0.3 + 1), (QColor(colour), 0)):
        painter.setPen(pen(stroke, width + extra, (width * 2, width * 2.6) if dashed else None))
        painter.drawPolyline(shaft)
        painter.setPen(pen(stroke, extra + 0.5))
        painter.setBrush(stroke)
        painter.drawPolygon(head)


def text_size(text: str) -> tuple[float, float]:
    """Return the width and height of `draw_haloed_text`'s text, in multiples of its size."""
    lines = text.split("\n")
    return max(fonts.width(line, bold=True) for line in lines), 1.2 * len(lines)


@lru_cache(maxsize=2000)
def _outline(line: str) -> QPainterPath:
    """Return the outline of a line of bold text, at a font size of 100."""
    # At any size but the font's own, Qt's outline varies slightly with the size last drawn.
    path, left = QPainterPath(), -_FONT_UNITS / 2 * fonts.width(line, bold=True)
    path.addText(left, 0, fonts.font(_FONT_UNITS, bold=True), line)
    return QTransform.fromScale(100 / _FONT_UNITS, 100 / _FONT_UNITS).map(path)


def draw_haloed_text(
    painter: QPainter, centre: QPointF, text: str, colour: str, size: float
) -> None:
    """Draw bold text with an outline of a contrasting colour."""
    draw_plain_text(
        painter, centre, text, colour, size, pen(tint(contrast_colour(colour), 0.85), 22)
    )


def draw_plain_text(
    painter: QPainter,
    centre: QPointF,
    text: str,
    colour: str,
    size: float,
    halo: QPen | None = None,
) -> None:
    """Draw bold text of any size. It is drawn large and scaled, as fonts come in whole pixels."""
    path, lines = QPainterPath(), text.split("\n")
    for index, line in enumerate(lines):
        baseline = 120 * (index - (len(lines) - 1) / 2) + 35
        path.addPath(_outline(line).translated(0, baseline))
    painter.save()
    painter.translate(centre)
    painter.scale(size / 100, size / 100)
    if halo:
        painter.strokePath(path, halo)
    painter.fillPath(path, QColor(colour))
    painter.restore()


def draw_badge(painter: QPainter, centre: QPointF, text: str, colour: str, size: float) -> None:
    """Draw a short text on a rounded rectangle."""
    box = QRectF(0, 0, max(1.5, fonts.width(text, bold=True) + 0.8) * size, 1.5 * size)
    box.moveCenter(centre)
    painter.setPen(pen(tint(contrast_colour(colour), 0.7), 1))
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(box, size * 0.4, size * 0.4)
    painter.setPen(QColor(contrast_colour(colour)))
    painter.setFont(fonts.font(size, bold=True))
    painter.drawText(box, CENTRED, text)
