"""Column and row labels along the edges of whatever part of the map is shown."""

import math
from collections.abc import Iterator

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from hexwright.render import fonts
from hexwright.render.grid_to_pixels import CoordinateFrame
from hexwright.render.strokes import CENTRED, contrast_colour
from hexwright_engine.board.labels import Axis, Cell


def _ticks(
    frame: CoordinateFrame, edge: float, area: QRectF, across: bool, room: float
) -> Iterator[tuple[int, str, float]]:
    """Yield the columns (or rows) to label, each with its name and where it crosses the edge."""
    grid, axis = frame.grid, 0 if across else 1
    labels, line = grid.labels, 0
    if labels.counting.pattern != "plain" and labels.counting.along == axis:
        # The numbers differ from line to line, so they are those of the line beside the ruler.
        beside = area.center() + (QPointF(0, area.height()) if across else QPointF(area.width(), 0))
        line = grid.clamped(grid.cell_at(frame.to_grid(beside)))[1 - axis]

    def cell(index: int) -> Cell:
        return (index, line) if across else (line, index)

    start = grid.centre(cell(0))

    def crossing(index: int) -> float:
        near = [*start]
        near[axis] += index * grid.pitch[axis]
        far = [*near]
        far[1 - axis] += 1
        one, two = frame.xy((near[0], near[1])), frame.xy((far[0], far[1]))
        run = two[1 - axis] - one[1 - axis]
        return one[axis] + (two[axis] - one[axis]) * (edge - one[1 - axis]) / (run or 1e-9)

    first, pitch = crossing(0), crossing(1) - crossing(0)
    if pitch <= 0:
        return
    low, high = (area.left(), area.right()) if across else (area.top(), area.bottom())
    every = next(n for n in (1, 2, 5, 10, 20, 50, 100, 200, 500, math.inf) if n * pitch >= room)
    indices = grid.column_range if across else grid.row_range
    counted = labels.columns if across else labels.rows
    begin = max(indices.start, math.ceil((low + room / 3 - first) / pitch))
    for index in range(begin, min(indices.stop, math.floor((high - room / 3 - first) / pitch) + 1)):
        count = labels.counting.indices(cell(index))[axis]
        steps = labels.counting.indices(cell(index + 1))[axis] - count
        if (counted.number(count) - counted.lettered) // steps % every == 0:
            yield index, counted.name(count), first + index * pitch


def _widest(axis: Axis) -> float:
    """Return the widest label's width in font sizes."""
    length = axis.longest + (axis.signed and axis.lowest < axis.lettered)
    return fonts.width(("W" if axis.lettered else "0") * length)


def draw_ruler(
    painter: QPainter,
    frame: CoordinateFrame,
    strip: QRectF,
    size: float,
    colour: QColor,
    *,
    across: bool,
    current: tuple[Cell, QColor] | None = None,
) -> None:
    """Label the columns in a strip that runs across, or the rows in one that runs down."""
    grid = frame.grid
    axis = grid.labels.columns if across else grid.labels.rows
    room = size * (_widest(axis) + (0.3 if axis.lettered else 0.7) if across else 1.3)
    edge = strip.center().y() if across else strip.center().x()
    painter.setFont(fonts.font(size, bold=True))
    ticks = list(_ticks(frame, edge, strip, across, room))
    marked, marked_name = 0, ""
    if current:
        marked = current[0][not across]
        marked_name = axis.name(grid.labels.counting.indices(current[0])[not across])
        # In a staggered line, the cell's own number may be that of the tick on its other side.
        near = (
            index for index, name, _at in ticks if name == marked_name and abs(index - marked) < 2
        )
        marked = next(near, marked)
    for index, name, at in ticks:
        if across:
            box = QRectF(at - room / 2, strip.top(), room, strip.height())
        else:
            box = QRectF(strip.left(), at - room / 2, strip.width(), room)
        painter.setPen(colour)
        text = name
        if current and index == marked:
            text = marked_name
            painter.fillRect(box, current[1])
            painter.setPen(QColor(contrast_colour(current[1])))
        painter.drawText(box, CENTRED, text)


def ruler_width(frame: CoordinateFrame, size: float) -> float:
    """Return the width in pixels of the strip that labels the rows."""
    widest = _widest(frame.grid.labels.rows)
    return size * (max(fonts.width("00"), widest) + 0.9)
