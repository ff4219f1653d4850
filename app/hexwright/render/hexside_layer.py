"""Draws hexsides, such as rivers and slopes, along the borders between cells."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QColor, QPainter

from hexwright.render.grid_to_pixels import CoordinateFrame
from hexwright.render.strokes import pen
from hexwright_engine.board.board import HexsideType
from hexwright_engine.board.hexsides import Hexside, ends_of

_TICKS = 0.2, 0.5, 0.8


def draw_hexsides(
    painter: QPainter,
    frame: CoordinateFrame,
    hexsides: Iterable[Hexside],
    types: Mapping[str, HexsideType],
) -> None:
    """Draw hexsides. A one-way type has ticks on the side from which it counts."""
    order = list(types)
    by_type: dict[tuple[int, str], list[QLineF]] = defaultdict(list)
    ticks: dict[str, list[QLineF]] = defaultdict(list)
    for pair, name in hexsides:
        line = QLineF(*map(frame.point, ends_of(frame.grid, pair)))
        by_type[order.index(name), name].append(line)
        if types[name].one_way:
            back = (frame.centre(pair[0]) - frame.centre(pair[1])) * 0.13
            ticks[name] += [QLineF(at, at + back) for at in map(line.pointAt, _TICKS)]
    for (_index, name), lines in sorted(by_type.items()):
        draw_lines(painter, types[name], lines, frame.cell_size)
        painter.setPen(pen(types[name].colour, max(1, frame.cell_size * 0.04)))
        painter.drawLines(ticks[name])


def draw_lines(painter: QPainter, kind: HexsideType, lines: list[QLineF], cell: float) -> None:
    """Draw lines in a type's style. The harder it is to cross, the broader it is."""
    is_major = kind.takes_all or not kind.passable or kind.cost >= 2
    width = max(1.5, cell * (0.115 if is_major else 0.06))
    for colour, thickness in (
        (QColor(kind.colour).darker(170), width * 1.2 + 1),
        (kind.colour, width),
    ):
        painter.setPen(pen(colour, thickness))
        painter.drawLines(lines)


def draw_swatch(kind: HexsideType, painter: QPainter, at: QPointF, size: float) -> None:
    """Draw a short stretch of a type, for a legend."""
    left, bend, right = (at + QPointF(x, y) * size for x, y in ((-0.7, 0.2), (0, -0.2), (0.7, 0.2)))
    draw_lines(painter, kind, [QLineF(left, bend), QLineF(bend, right)], size * 2.5)
