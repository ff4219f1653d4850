"""Draws counters' symbols. Each is defined about (0, 0), to fit a circle of radius 1."""

import math
from functools import cache

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPolygonF

from hexwright.render import fonts, printed_faces
from hexwright.render.image_cache import ImageCache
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
from hexwright_engine.model.display import CounterStyle, Symbol

SYMBOL_EXTENT = 1.45
"""How far from its centre a symbol's halo and marks can go."""

_POINTS_SIZE = 0.56

_DOTS: dict[int, list[tuple[float, float]]] = {
    1: [(0, 0)],
    2: [(-0.5, 0), (0.5, 0)],
    3: [(0, -0.5), (-0.5, 0.36), (0.5, 0.36)],
    4: [(-0.48, -0.48), (0.48, -0.48), (-0.48, 0.48), (0.48, 0.48)],
}


def _polygon(*points: tuple[float, float]) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(*point) for point in points]))
    path.closeSubpath()
    return path


@cache
def _shape(symbol: Symbol, pips: int) -> QPainterPath:
    path = QPainterPath()
    match symbol:
        case "triangle":
            # Long and narrow: on hexes an equal-sided one would point three ways at once.
            return _polygon((0, -0.98), (0.55, 0.74), (-0.55, 0.74))
        case "square":
            path.addRect(-0.56, -0.56, 1.12, 1.12)
        case "diamond":
            return _polygon((0, -0.8), (0.74, 0), (0, 0.8), (-0.74, 0))
        case "dots":
            radius = 0.46 if pips == 1 else 0.39
            for x, y in _DOTS[pips]:
                path.addEllipse(QPointF(x, y), radius, radius)
        case "base":
            top = [(-0.85, -0.3)]
            for tooth in range(pips):
                left = (tooth - (pips - 1) / 2) * 0.66 - 0.19
                top += [(left, -0.3), (left, -0.72), (left + 0.38, -0.72), (left + 0.38, -0.3)]
            return _polygon(*top, (0.85, -0.3), (0.85, 0.6), (-0.85, 0.6))
        case "star":
            rays = ((index * math.pi / 5, 0.42 if index % 2 else 1) for index in range(10))
            return _polygon(*((r * math.sin(angle), -r * math.cos(angle)) for angle, r in rays))
        case "disc":
            path.addEllipse(QPointF(), 0.92, 0.92)
        case "tile":
            path.addRoundedRect(QRectF(-0.85, -0.85, 1.7, 1.7), 0.2, 0.2)
    return path


def draw_symbol(
    painter: QPainter,
    style: CounterStyle,
    at: QPointF,
    radius: float,
    bearing: float,
    image_cache: ImageCache,
) -> None:
    """Draw a counter's shape, picture or text, facing and health. `radius` is in pixels."""
    painter.save()
    painter.setRenderHints(
        QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
    )
    painter.translate(at)
    painter.scale(radius, radius)
    opacity = painter.opacity()
    if style.destroyed or style.absent or style.acted:
        painter.setOpacity(opacity * 0.55)
    if style.unseen:
        painter.setBrush(tint(INK, 0.35))
        painter.setPen(pen(PAPER, 0.07, (0.16, 0.2)))
        painter.drawEllipse(QPointF(), 1.12, 1.12)
    picture = image_cache.at_least(style.picture, radius * 3) if style.picture else None
    if style.printed:
        _draw_printed(painter, style, picture, opacity)
    else:
        _draw_plain(painter, style, picture, bearing)
    if style.facing and style.symbol != "triangle":
        painter.save()
        painter.rotate(bearing)
        painter.setPen(pen(INK, 0.07))
        painter.setBrush(QColor(PAPER))
        painter.drawPath(_polygon((0, -1.38), (0.32, -0.9), (-0.32, -0.9)))
        painter.restore()
    if (style.health < 1 or style.points) and not style.destroyed:
        painter.setOpacity(opacity)  # What has acted fades, but its health must still be read.
        _draw_health_bar(painter, style.health, style.points)
    if style.destroyed:
        painter.setOpacity(1)
        for colour, width in ((PAPER, 0.28), (INK, 0.15)):
            painter.setPen(pen(colour, width))
            painter.drawLines([QLineF(-0.6, -0.6, 0.6, 0.6), QLineF(-0.6, 0.6, 0.6, -0.6)])
    painter.restore()


def _draw_printed(
    painter: QPainter, style: CounterStyle, picture: QImage | None, opacity: float
) -> None:
    """Draw a cardboard counter. It is greyed and not faded, or its stack would show through."""
    assert style.printed
    painter.setOpacity(opacity)
    printed_faces.draw_face(painter, style.printed, style.colour, picture)
    if style.destroyed or style.absent or style.acted:
        painter.setPen(NO_PEN)
        painter.setBrush(tint("#ced4da", 0.5))
        painter.drawRoundedRect(printed_faces.SQUARE, 0.13, 0.13)
    if style.printed.concealed:
        painter.setBrush(NO_BRUSH)
        for stroke in (pen(INK, 0.14), pen(PAPER, 0.08, (0.16, 0.2))):
            painter.setPen(stroke)
            painter.drawRoundedRect(
                printed_faces.SQUARE.adjusted(-0.06, -0.06, 0.06, 0.06), 0.2, 0.2
            )


def _draw_plain(
    painter: QPainter, style: CounterStyle, picture: QImage | None, bearing: float
) -> None:
    painter.save()
    if style.symbol == "triangle":
        painter.rotate(bearing)
    _draw_body(painter, style)
    painter.restore()
    if picture is not None:
        _draw_picture(painter, style, picture)
    elif style.text:
        size = min(
            0.7 if style.points else 0.95, 1.3 / max(fonts.width(style.text, bold=True), 0.1)
        )
        middle = QPointF(0, -0.12 if style.points else 0)
        draw_plain_text(painter, middle, style.text, contrast_colour(style.colour), size)


def _draw_body(painter: QPainter, style: CounterStyle) -> None:
    shape = _shape(style.symbol, style.pips)
    # A filled shape has a white edge, and a hollow one its own colour. Both have a dark shadow.
    edge = 0.11 if style.filled else 0.19
    light = contrast_colour(style.colour) == INK and style.symbol in ("base", "star", "dots")
    painter.strokePath(shape, pen(tint(INK, 0.75), edge + (0.11 if style.filled else 0.19)))
    if not style.filled:
        painter.strokePath(shape, pen(PAPER, edge + 0.11))
    painter.setPen(pen((INK if light else PAPER) if style.filled else style.colour, edge))
    painter.setBrush(QColor(style.colour if style.filled else PAPER))
    painter.drawPath(shape)
    if style.hostile:
        painter.setPen(NO_PEN)
        painter.setBrush(QColor(contrast_colour(style.colour) if style.filled else style.colour))
        painter.drawEllipse(QPointF(0, 0.28 if style.symbol == "triangle" else 0), 0.17, 0.17)


def _draw_health_bar(painter: QPainter, share: float, points: str) -> None:
    bar = QRectF(-0.7, 0.42, 1.4, 0.58) if points else QRectF(-0.62, 0.76, 1.24, 0.24)
    corner = bar.height() * 0.3
    painter.setPen(NO_PEN)
    painter.setBrush(QColor(INK))
    painter.drawRoundedRect(bar, corner, corner)
    # Dark under white figures, and bright where the bar is all there is.
    colours = ("#2b8a3e", "#b86e00", "#c92a2a") if points else ("#51cf66", "#ffc034", "#ff6b3d")
    painter.setBrush(QColor(colours[(share <= 0.5) + (share <= 0.25)]))
    left = QRectF(bar.left(), bar.top(), bar.width() * max(share, 0.12), bar.height())
    painter.drawRoundedRect(left, corner, corner)
    painter.setPen(pen(PAPER, 0.06))
    painter.setBrush(NO_BRUSH)
    painter.drawRoundedRect(bar, corner, corner)
    if points:
        draw_plain_text(painter, bar.center(), points, PAPER, _points_size(points))


def _points_size(points: str) -> float:
    return min(_POINTS_SIZE, 1.25 / fonts.width(points, bold=True))


def enlarge_points(
    painter: QPainter, style: CounterStyle, at: QPointF, radius: float, least: float
) -> None:
    """Draw a larger bar over a counter's own, if its figures are under `least` pixels high."""
    if not style.points or style.destroyed or radius * _points_size(style.points) >= least:
        return
    scale = least / _points_size(style.points)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(at + QPointF(0, radius - scale))  # Its foot stays where it was.
    painter.scale(scale, scale)
    _draw_health_bar(painter, style.health, style.points)
    painter.restore()


def _draw_picture(painter: QPainter, style: CounterStyle, picture: QImage) -> None:
    side = min(picture.width(), picture.height())
    middle = picture.copy((picture.width() - side) // 2, (picture.height() - side) // 2, side, side)
    target, outline = QRectF(-0.72, -0.72, 1.44, 1.44), QPainterPath()
    if style.symbol == "disc":
        outline.addEllipse(target)
    else:
        outline.addRect(target)
    painter.fillPath(outline, QColor(PAPER))
    painter.save()
    painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
    painter.drawImage(target, middle)
    painter.restore()
    painter.strokePath(outline, pen(INK, 0.05))


def blank_image(width: int, height: int) -> QImage:
    """Return a transparent image."""
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    return image


def sprite(style: CounterStyle, radius: float, bearing: float, image_cache: ImageCache) -> QImage:
    """Return an image with a counter's symbol at its centre."""
    side = 2 * math.ceil(radius * SYMBOL_EXTENT) + 2
    image = blank_image(side, side)
    painter = QPainter(image)
    draw_symbol(painter, style, QPointF(side / 2, side / 2), radius, bearing, image_cache)
    painter.end()
    return image
