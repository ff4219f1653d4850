"""A picture that is painted in squares of the grid, with seeded variation."""

import random
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF

from hexwright_engine.board.grid import Point

SQUARE = 80
"""The side of a square, in pixels."""
Colour = QColor | str
OUTLINE = "#33281f"
_LIGHT = QPointF(0.05, 0.07)
"""Where a shadow falls, for light from the top left."""


def box(x: float, y: float, width: float, height: float, corner: float = 0) -> QPainterPath:
    path = QPainterPath()
    path.addRoundedRect(QRectF(x, y, width, height), corner, corner)
    return path


def oval(x: float, y: float, across: float, down: float | None = None) -> QPainterPath:
    """Return an ellipse about a centre, or a circle if it has one radius."""
    path = QPainterPath()
    path.addEllipse(QPointF(x, y), across, down or across)
    return path


def polyline(points: Iterable[Point]) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(*point) for point in points]))
    return path


def polygon(points: Iterable[Point]) -> QPainterPath:
    path = polyline(points)
    path.closeSubpath()
    return path


class Canvas:
    """An image and its painter. One unit is one square."""

    def __init__(self, columns: int, rows: int, seed: str) -> None:
        self.image = QImage(columns * SQUARE, rows * SQUARE, QImage.Format.Format_RGB32)
        self.random = random.Random(seed)
        self.painter = QPainter(self.image)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.painter.scale(SQUARE, SQUARE)

    def jitter(self, most: float) -> float:
        return self.random.uniform(-most, most)

    def varied(self, colour: Colour, most: int = 6) -> QColor:
        """Return the colour, up to `most` per cent lighter or darker."""
        return QColor(colour).lighter(100 + self.random.randint(-most, most))

    def fill(self, path: QPainterPath, colour: Colour) -> None:
        self.painter.fillPath(path, QBrush(QColor(colour)))

    def stroke(self, path: QPainterPath, colour: Colour, width: float) -> None:
        pen = QPen(QColor(colour), width)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        self.painter.strokePath(path, pen)

    def line(self, start: Point, end: Point, colour: Colour, width: float) -> None:
        self.stroke(polyline((start, end)), colour, width)

    def part(self, path: QPainterPath, colour: Colour) -> None:
        """Draw an outlined shape."""
        self.fill(path, colour)
        self.stroke(path, OUTLINE, 0.018)

    def solid(self, path: QPainterPath, colour: Colour, height: float = 1) -> None:
        """Draw an outlined shape that casts a shadow."""
        for step in range(1, 5):
            self.fill(path.translated(_LIGHT * height * step / 3), "#1c000000")
        self.part(path, colour)

    @contextmanager
    def clipped(self, path: QPainterPath) -> Iterator[None]:
        self.painter.save()
        self.painter.setClipPath(path, Qt.ClipOperation.IntersectClip)
        yield
        self.painter.restore()

    @contextmanager
    def at(self, x: float, y: float, degrees: float = 0) -> Iterator[None]:
        """Move the origin to a point, and turn about it."""
        self.painter.save()
        self.painter.translate(x, y)
        self.painter.rotate(degrees)
        yield
        self.painter.restore()
