"""Draws a cardboard counter's face, in a square about (0, 0) whose half side is `HALF_SIDE`."""

from functools import cache

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPolygonF, QTransform

from hexwright.render import fonts
from hexwright.render.strokes import (
    INK,
    NO_BRUSH,
    NO_PEN,
    PAPER,
    contrast_colour,
    draw_plain_text,
    pen,
    tint,
)
from hexwright_engine.model.display import PrintedFace

HALF_SIDE = 0.92
SQUARE = QRectF(-HALF_SIDE, -HALF_SIDE, 2 * HALF_SIDE, 2 * HALF_SIDE)
_CORNER, _THICKNESS = 0.13, 0.04
_TEXT_WIDTH = 1.66
_SMALLEST_NAME = 0.27

_Line = tuple[tuple[float, float], ...]
# The symbols' lines, in a frame from (-1, -1) to (1, 1).
_CROSS: tuple[_Line, ...] = ((-1, -1), (1, 1)), ((-1, 1), (1, -1))
_LINES: dict[str, tuple[_Line, ...]] = {
    "infantry": _CROSS,
    "mechanised": _CROSS,
    "motorised": (*_CROSS, ((0, -1), (0, 1))),
    "airborne": _CROSS,
    "mountain": _CROSS,
    "marines": _CROSS,
    "cavalry": _CROSS[1:],
    "anti-tank": (((-1, 1), (0, -1), (1, 1)),),
    "engineers": (((-0.5, 0.4), (-0.5, -0.4), (0.5, -0.4), (0.5, 0.4)), ((0, -0.4), (0, 0.4))),
    "headquarters": (((-1, -0.45), (1, -0.45)),),
    "supply": (((-1, 0.45), (1, 0.45)),),
}  # fmt: skip
_SIZE_MARKS = {
    "squad": ".",
    "platoon": "...",
    "company": "I",
    "battalion": "II",
    "regiment": "III",
    "brigade": "X",
    "division": "XX",
    "corps": "XXX",
    "army": "XXXX",
}


def draw_face(
    painter: QPainter, face: PrintedFace, colour: str, picture: QImage | None, *, flat: bool = False
) -> None:
    """Draw the cardboard and what is printed on it. A picture alone is the whole counter.

    A `flat` one is for paper, and has no cardboard of its own.
    """
    if picture and not face.values:
        _draw_whole_picture(painter, picture)
        return
    if not flat:
        _draw_cardboard(painter, colour)
    ink = contrast_colour(colour)
    if face.face_down:
        painter.setBrush(NO_BRUSH)
        painter.setPen(pen(tint(ink, 0.55), 0.05))
        painter.drawRoundedRect(SQUARE.adjusted(0.17, 0.17, -0.17, -0.17), 0.06, 0.06)
        draw_plain_text(painter, QPointF(), "?", ink, 1.1)
        return
    if face.back:
        painter.fillRect(QRectF(-0.89, 0.3, 1.78, 0.54), tint(PAPER, 0.88))
    if face.values:
        size = min(0.62, _TEXT_WIDTH / fonts.width(face.values, bold=True))
        draw_plain_text(painter, QPointF(0, 0.57), face.values, INK if face.back else ink, size)
    if not (picture or face.unit_symbol):
        _draw_name_alone(painter, face, ink)
        return
    top, bottom = (-0.8, 0.24) if face.values or face.back else (-0.7, 0.6)
    if face.name and face.values:
        _draw_name(painter, face.name, ink, -0.72)
        top = -0.55
    elif face.name:
        _draw_name(painter, face.name, INK if face.back else ink, 0.6)
        top, bottom = -0.78, 0.28
    if picture:
        room = QRectF(-0.8, top, 1.6, bottom - top)
        painter.drawImage(_fitted(picture, room), picture)
        return
    if face.echelon:
        _draw_size_mark(painter, face.echelon, ink, top + 0.09)
        top += 0.22
    height = min(bottom - top, 0.8)
    frame = QRectF(-height * 0.8, (top + bottom - height) / 2, height * 1.6, height)
    _draw_unit_symbol(painter, face.unit_symbol, frame)


def _draw_cardboard(painter: QPainter, colour: str) -> None:
    painter.setPen(pen(tint(INK, 0.85), 0.05))
    painter.setBrush(QColor(colour).darker(210))
    painter.drawRoundedRect(SQUARE.translated(_THICKNESS, _THICKNESS), _CORNER, _CORNER)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(SQUARE, _CORNER, _CORNER)
    painter.setPen(pen(tint(PAPER, 0.55), 0.04))
    lit = HALF_SIDE - 0.05
    painter.drawLines([QLineF(-lit, 0.8, -lit, -0.8), QLineF(-0.8, -lit, 0.8, -lit)])


def _fitted(picture: QImage, room: QRectF) -> QRectF:
    size = QSizeF(picture.size()).scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
    target = QRectF(QPointF(), size)
    target.moveCenter(room.center())
    return target


def _draw_whole_picture(painter: QPainter, picture: QImage) -> None:
    target = _fitted(picture, SQUARE)
    if picture.pixelColor(0, 0).alpha():  # One with a shape of its own has no square shadow.
        painter.setPen(pen(tint(INK, 0.85), 0.05))
        painter.setBrush(tint(INK, 0.7))
        painter.drawRect(target.translated(_THICKNESS, _THICKNESS))
        painter.drawRect(target)
    painter.drawImage(target, picture)


def _draw_name(painter: QPainter, name: str, ink: str, y: float) -> None:
    name = fonts.elided(name, _TEXT_WIDTH / _SMALLEST_NAME, bold=True)
    size = min(0.33, _TEXT_WIDTH / max(0.1, fonts.width(name, bold=True)))
    draw_plain_text(painter, QPointF(0, y), name, ink, size)


def _draw_name_alone(painter: QPainter, face: PrintedFace, ink: str) -> None:
    """Draw the name as large as it fits, on one line or two, as on a marker."""
    if not (words := face.name.split()):
        return
    breaks = ([" ".join(words[:at]), " ".join(words[at:])] for at in range(len(words)))
    lines = min(breaks, key=lambda pair: max(fonts.width(line, bold=True) for line in pair))
    lines = [fonts.elided(line, _TEXT_WIDTH / _SMALLEST_NAME, bold=True) for line in lines if line]
    middle, height = (-0.28, 1.0) if face.values or face.back else (0, 1.5)
    widest = max(0.1, *(fonts.width(line, bold=True) for line in lines))
    size = min(0.75, height / 1.2 / len(lines), _TEXT_WIDTH / widest)
    draw_plain_text(painter, QPointF(0, middle), "\n".join(lines), ink, size)


def _draw_size_mark(painter: QPainter, echelon: str, ink: str, y: float) -> None:
    marks, half = _SIZE_MARKS[echelon], 0.07
    for index, mark in enumerate(marks):
        x = (index - (len(marks) - 1) / 2) * (0.14 if mark == "I" else 0.22)
        painter.setPen(pen(ink, 0.15 if mark == "." else 0.055))
        if mark == ".":
            painter.drawPoint(QPointF(x, y))
        for lean in {"I": (0,), "X": (half, -half)}.get(mark, ()):
            painter.drawLine(QLineF(x - lean, y - half, x + lean, y + half))


@cache
def _symbol_paths(symbol: str) -> tuple[QPainterPath, QPainterPath]:
    """Return the lines and the solid parts of a unit symbol."""
    lines, solid = QPainterPath(), QPainterPath()
    for line in _LINES.get(symbol, ()):
        lines.addPolygon(QPolygonF([QPointF(*point) for point in line]))
    match symbol:
        case "armour" | "mechanised":
            lines.addRoundedRect(QRectF(-0.68, -0.5, 1.36, 1), 0.31, 0.5)
        case "artillery":
            solid.addEllipse(QPointF(), 0.25, 0.4)
        case "anti-air":
            lines.moveTo(-1, 1)
            lines.quadTo(0, -0.9, 1, 1)
        case "airborne":
            lines.moveTo(-0.4, 0.8)
            lines.quadTo(-0.2, 0.3, 0, 0.8)
            lines.quadTo(0.2, 0.3, 0.4, 0.8)
        case "mountain":
            solid.addPolygon(QPolygonF([QPointF(-0.3, 1), QPointF(0, 0.3), QPointF(0.3, 1)]))
        case "marines":
            lines.moveTo(-0.48, 0.75)
            for x in (-0.48, 0):
                lines.cubicTo(x + 0.2, 0.3, x + 0.28, 1.15, x + 0.48, 0.72)
        case "headquarters":
            solid.addRect(-1, -1, 2, 0.55)
    return lines, solid


def _draw_unit_symbol(painter: QPainter, symbol: str, frame: QRectF) -> None:
    into = QTransform(frame.width() / 2, 0, 0, frame.height() / 2, 0, frame.center().y())
    lines, solid = map(into.map, _symbol_paths(symbol))
    painter.setPen(NO_PEN)
    painter.fillRect(frame, tint(PAPER, 0.92))
    painter.fillPath(solid, QColor(INK))
    lines.addRect(frame)
    painter.strokePath(lines, pen(INK, 0.06))
