"""Furniture and rough ground. Each function fills a block of squares about the origin."""

import math

from floor_plans.canvas import OUTLINE, Canvas, box, oval, polygon, polyline
from floor_plans.floors import scattered

_WOOD, _DARK_WOOD, _IRON, _BRASS, _ROPE = "#c08f52", "#7d5530", "#44484d", "#d2a93f", "#d3bd8a"


def _boards(canvas: Canvas, width: float, height: float, colour: str) -> None:
    """Draw a top of upright boards."""
    canvas.solid(box(-width / 2, -height / 2, width, height, 0.02), colour)
    count = round(width / 0.17)
    for index in range(count):
        board = box(width * (index / count - 0.5), -height / 2, width / count, height)
        canvas.fill(board, canvas.varied(colour, 8))
        canvas.stroke(board, "#80332211", 0.012)


def crate(canvas: Canvas, _width: int, _height: int) -> None:
    with canvas.at(0, 0, canvas.jitter(7)):
        _boards(canvas, 0.72, 0.72, _WOOD)
        frame = box(-0.31, -0.31, 0.62, 0.62)
        for batten in (polyline(((-0.3, 0.3), (0.3, -0.3))), frame):
            canvas.stroke(batten, OUTLINE, 0.115)
            canvas.stroke(batten, "#d6a967", 0.085)


def barrels(canvas: Canvas, _width: int, _height: int) -> None:
    with canvas.at(0, 0, canvas.jitter(8)):
        for x, y in ((-0.2, -0.18), (0.21, -0.16), (0, 0.19)):
            canvas.solid(oval(x, y, 0.21), _DARK_WOOD)
            canvas.part(oval(x, y, 0.155), canvas.varied(_WOOD))
            canvas.stroke(oval(x, y, 0.175), _IRON, 0.025)
            for across in (-0.05, 0.05):
                canvas.line((x + across, y - 0.14), (x + across, y + 0.14), _DARK_WOOD, 0.012)


def sacks(canvas: Canvas, _width: int, _height: int) -> None:
    for x, y, degrees in ((-0.19, 0, 0), (0.19, 0, 180), (0, 0, 75)):
        with canvas.at(x, y, degrees + canvas.jitter(10)):
            canvas.part(polygon(((0, -0.24), (-0.09, -0.38), (0.09, -0.38))), "#d5c7a2")
            canvas.solid(box(-0.17, -0.28, 0.34, 0.62, 0.13), canvas.varied("#e0d4b2"), 0.6)
            for across in (-0.03, 0.03):
                canvas.line((across, -0.2), (across, 0.27), "#7f93a3", 0.018)


def cart(canvas: Canvas, _width: int, height: int) -> None:
    for side in (-1, 1):
        canvas.solid(box(side * 0.2 - 0.025, 0, 0.05, height / 2 - 0.08, 0.02), _DARK_WOOD)
        canvas.solid(box(side * 0.38 - 0.045, -0.5, 0.09, 0.72, 0.04), _IRON)
    with canvas.at(0, -0.18):
        _boards(canvas, 0.64, 1.36, _WOOD)
        canvas.stroke(box(-0.3, -0.66, 0.6, 1.32), _DARK_WOOD, 0.06)
        for y in (-0.42, -0.08, 0.3):
            canvas.solid(box(-0.24, y - 0.14, 0.48, 0.3, 0.11), canvas.varied("#e0d4b2"), 0.4)


def desk(canvas: Canvas, _width: int, _height: int) -> None:
    _boards(canvas, 0.78, 0.7, _DARK_WOOD)
    with canvas.at(-0.06, 0.04, -10):
        for left in (-0.2, 0):
            canvas.part(box(left, -0.15, 0.2, 0.3), "#f1e9d2")
            for y in (-0.08, -0.02, 0.04, 0.1):
                canvas.line((left + 0.04, y), (left + 0.16, y), "#8a8170", 0.01)
    for x, y in ((0.26, -0.2), (0.28, -0.07), (0.17, -0.24)):
        canvas.part(oval(x, y, 0.045), _BRASS)


def scales(canvas: Canvas, _width: int, _height: int) -> None:
    _boards(canvas, 0.8, 0.72, _DARK_WOOD)
    for x in (-0.21, 0.21):
        canvas.solid(oval(x, 0, 0.16), _BRASS, 0.5)
        canvas.stroke(oval(x, 0, 0.11), "#9a7824", 0.014)
    canvas.solid(box(-0.24, -0.025, 0.48, 0.05, 0.02), _IRON, 0.5)
    canvas.part(oval(0, 0, 0.055), _BRASS)


def fish_stall(canvas: Canvas, _width: int, height: int) -> None:
    _boards(canvas, 0.8, height - 0.2, _DARK_WOOD)
    for tray in range(height):
        middle = tray - (height - 1) / 2
        canvas.part(box(-0.32, middle - 0.33, 0.64, 0.66, 0.03), "#dfe7e6")
        colour = canvas.random.choice(("#7f9db0", "#5f8391", "#dd8f6f"))
        for row in (-0.22, -0.075, 0.075, 0.22):
            with canvas.at(0, middle + row, canvas.random.choice((0, 180)) + canvas.jitter(6)):
                canvas.fill(polygon(((0.12, 0), (0.26, -0.06), (0.26, 0.06))), colour)
                canvas.fill(oval(-0.04, 0, 0.2, 0.055), canvas.varied(colour, 10))
                canvas.fill(oval(-0.18, -0.01, 0.012), OUTLINE)


def tide_clock(canvas: Canvas, width: int, _height: int) -> None:
    half = width / 2 - 0.1
    canvas.solid(box(-half, -half, 2 * half, 2 * half, 0.2), "#b9b3a3")
    canvas.solid(oval(0, 0, half - 0.08), _BRASS, 0.5)
    canvas.part(oval(0, 0, half - 0.2), "#21485c")
    for hour in range(24):
        with canvas.at(0, 0, hour * 15):
            canvas.line((0, 0.25 - half), (0, (0.31 if hour % 2 else 0.38) - half), "#f1e9d2", 0.02)
    canvas.stroke(oval(0, 0, 0.36), _BRASS, 0.02)
    canvas.fill(oval(-0.25, 0.25, 0.1), "#f1e9d2")
    with canvas.at(0, 0, 40):
        canvas.part(polygon(((0, -0.6), (0.06, 0), (0, 0.18), (-0.06, 0))), _BRASS)
    canvas.part(oval(0, 0, 0.06), _BRASS)


def pillar(canvas: Canvas, _width: int, _height: int) -> None:
    canvas.solid(box(-0.49, -0.49, 0.98, 0.98), "#8d8f93", 2.5)
    for degrees, colour in ((0, "#c3c5c8"), (90, "#74777c"), (180, "#5b5e63"), (270, "#a9abaf")):
        with canvas.at(0, 0, degrees):
            canvas.part(polygon(((-0.49, -0.49), (0.49, -0.49), (0.3, -0.3), (-0.3, -0.3))), colour)
    canvas.part(oval(0, 0, 0.22), "#b4b6ba")


def mud(canvas: Canvas, width: int, height: int) -> None:
    area = box(0.2 - width / 2, 0.2 - height / 2, width - 0.4, height - 0.4)
    for x, y in scattered(canvas, area, 130):
        canvas.fill(oval(x, y, canvas.random.uniform(0.1, 0.25)), canvas.varied("#80604a32", 10))
    for x, y in scattered(canvas, area, 4):
        puddle = oval(x, y, canvas.random.uniform(0.1, 0.2), canvas.random.uniform(0.05, 0.1))
        canvas.stroke(puddle, "#4a3826", 0.04)
        canvas.fill(puddle, "#7c8583")


def seaweed(canvas: Canvas, width: int, height: int) -> None:
    area = box(0.17 - width / 2, 0.17 - height / 2, width - 0.34, height - 0.34)
    for x, y in scattered(canvas, area, 30):
        canvas.fill(oval(x, y, 0.17), "#30304a38")
    for x, y in scattered(canvas, area, 70):
        with canvas.at(x, y, canvas.jitter(180)):
            frond = polyline((step * 0.04, 0.025 * math.sin(step * 1.3)) for step in range(-4, 5))
            canvas.stroke(frond, canvas.varied("#55703a", 25), 0.035)


def nets(canvas: Canvas, width: int, height: int) -> None:
    across, down = width / 2 - 0.1, height / 2 - 0.1
    corners = ((-1, -1), (0, -0.9), (1, -1), (0.9, 0), (1, 1), (0, 0.9), (-1, 1), (-0.9, 0))
    edge = [(x * across + canvas.jitter(0.05), y * down + canvas.jitter(0.05)) for x, y in corners]
    canvas.fill(polygon(edge), "#90354a44")
    with canvas.clipped(polygon(edge)):
        for degrees in (40, 130):
            with canvas.at(0, 0, degrees):
                for cord in range(-12, 13):
                    sag = [0.04 * math.sin(step * 0.7 + cord * 0.4) for step in range(21)]
                    points = ((cord * 0.13 + x, step * 0.15 - 1.5) for step, x in enumerate(sag))
                    canvas.stroke(polyline(points), _ROPE, 0.014)
    canvas.stroke(polygon(edge), _ROPE, 0.035)
    for x, y in edge:
        canvas.solid(oval(x, y, 0.055), "#c9803f", 0.4)
