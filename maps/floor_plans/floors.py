"""Floors and ground. Each is quiet, so that tokens and furniture stand out from it."""

import math
from collections.abc import Iterator

from PySide6.QtGui import QPainterPath

from floor_plans.canvas import Canvas, box, oval, polygon, polyline
from hexwright_engine.board.grid import Point


def _steps(start: float, end: float, step: float) -> list[float]:
    return [start + index * step for index in range(math.ceil((end - start) / step))]


def scattered(canvas: Canvas, area: QPainterPath, per_square: float) -> Iterator[Point]:
    """Yield random points within an area's bounds."""
    bounds, uniform = area.boundingRect(), canvas.random.uniform
    for _index in range(round(bounds.width() * bounds.height() * per_square)):
        yield uniform(bounds.left(), bounds.right()), uniform(bounds.top(), bounds.bottom())


def _stains(canvas: Canvas, area: QPainterPath, colours: tuple[str, ...]) -> None:
    for x, y in scattered(canvas, area, 0.5):
        radius, colour = canvas.random.uniform(0.4, 1.5), canvas.random.choice(colours)
        for ring in range(1, 7):
            canvas.fill(oval(x, y, radius * ring / 6, radius * ring / 8), colour)


def cobbles(canvas: Canvas, area: QPainterPath) -> None:
    bounds = area.boundingRect()
    with canvas.clipped(area):
        canvas.fill(area, "#aba79d")
        for y in _steps(bounds.top(), bounds.bottom(), 0.2):
            x = bounds.left() - canvas.random.random() * 0.3
            while x < bounds.right():
                width = canvas.random.uniform(0.2, 0.34)
                colour = canvas.random.choice(("#bab6ac", "#bcb5a8", "#b5b4ae"))
                stone = box(x + 0.012, y + 0.012 + canvas.jitter(0.008), width - 0.024, 0.176, 0.06)
                canvas.fill(stone, canvas.varied(colour, 3))
                x += width
        _stains(canvas, area, ("#03201810", "#03304a20", "#04fff4dc"))


def planks(canvas: Canvas, area: QPainterPath, colour: str) -> None:
    bounds = area.boundingRect()
    with canvas.clipped(area):
        canvas.fill(area, "#7d664e")
        for y in _steps(bounds.top(), bounds.bottom(), 0.25):
            x = bounds.left() - canvas.random.random() * 2
            while x < bounds.right():
                length = canvas.random.uniform(1.4, 2.8)
                canvas.fill(box(x, y + 0.005, length - 0.014, 0.24), canvas.varied(colour))
                for _grain in range(4):
                    start, level = x + canvas.random.random() * length, y + 0.125
                    level += canvas.jitter(0.09)
                    canvas.line((start, level), (start + 0.6, level), "#16301c08", 0.012)
                for down in (0.07, 0.18):
                    canvas.fill(oval(x + 0.06, y + down, 0.011), "#70301c08")
                x += length
        _stains(canvas, area, ("#03201810", "#03fff4dc"))


def tiles(canvas: Canvas, area: QPainterPath, light: str, dark: str) -> None:
    """Lay a chequer of two tiles to a square's side."""
    bounds = area.boundingRect()
    with canvas.clipped(area):
        canvas.fill(area, "#a3a094")
        for y in _steps(bounds.top(), bounds.bottom(), 0.5):
            for x in _steps(bounds.left(), bounds.right(), 0.5):
                colour = canvas.varied(dark if round(2 * (x + y)) % 2 else light, 3)
                canvas.fill(box(x + 0.006, y + 0.006, 0.488, 0.488, 0.02), colour)
        _stains(canvas, area, ("#02201810", "#03fff4dc"))


def compass_inlay(canvas: Canvas, x: float, y: float, radius: float) -> None:
    """Inlay a floor with a ring and a star of eight points."""
    canvas.fill(oval(x, y, radius), "#50d9d2bb")
    for share, width in ((1, 0.1), (0.92, 0.03)):
        canvas.stroke(oval(x, y, radius * share), "#a04d7078", width)
    for degrees in (45, 135, 225, 315, 0, 90, 180, 270):
        with canvas.at(x, y, degrees):
            tip = (0, -radius * (0.72 if degrees % 90 else 0.9))
            canvas.fill(polygon(((0, 0), (-0.4, -0.9), tip)), "#7d979a")
            canvas.fill(polygon(((0, 0), (0.4, -0.9), tip)), "#cfc9b2")


def rug(canvas: Canvas, x: float, y: float, width: float, height: float) -> None:
    canvas.fill(box(x, y, width, height, 0.03), "#869c8b")
    for inset, line in ((0.09, 0.05), (0.19, 0.02)):
        border = box(x + inset, y + inset, width - 2 * inset, height - 2 * inset)
        canvas.stroke(border, "#d9d0a9", line)


def water(canvas: Canvas, area: QPainterPath) -> None:
    """Fill a basin, and edge it with kerbstones."""
    canvas.stroke(area, "#5d5a54", 0.26)
    canvas.stroke(area, "#d8d3c5", 0.22)
    with canvas.clipped(area):
        canvas.fill(area, "#4f8c9c")
        _stains(canvas, area, ("#0a70c0c0", "#0a082838"))
        for x, y in scattered(canvas, area, 12):
            ripple = ((x + step * 0.04, y + 0.018 * math.sin(step * 1.2)) for step in range(8))
            canvas.stroke(polyline(ripple), "#48d8f4f4", 0.016)
        shade_edges(canvas, area)


def shade_edges(canvas: Canvas, line: QPainterPath) -> None:
    """Darken the floor along a wall or a bank."""
    for step in range(1, 9):
        canvas.stroke(line.translated(0.03, 0.04), "#0d000000", step * 0.075)
