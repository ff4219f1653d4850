"""Draws the map's upper layers: roads, walls, paths, counters, their labels, and notes."""

import math
from collections import defaultdict

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPolygonF

from hexwright.render import counter_layout, fonts, strokes
from hexwright.render.counter_layout import Label
from hexwright.render.counter_symbols import draw_symbol
from hexwright.render.grid_to_pixels import CoordinateFrame
from hexwright.render.render_model import MAX_LINK_TEXT_WIDTH, RenderModel, bounding_box, text_box
from hexwright.render.strokes import CENTRED, INK, NO_BRUSH, PAPER, contrast_colour, pen, tint
from hexwright_engine.board.board import Note, Wall
from hexwright_engine.board.grid import Box
from hexwright_engine.model.display import Area, CounterStyle, Link, Path
from hexwright_engine.text import _

DOOR_COLOUR = "#e8a33d"
_MAX_SPRITE_RADIUS = 60


def boxes_overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def draw_roads(painter: QPainter, model: RenderModel, frame: CoordinateFrame, box: Box) -> None:
    by_colour: dict[str, list[QLineF]] = defaultdict(list)
    for step in model.roads.touching(box):
        colour = model.view.side_colour(model.board.roads[step])
        by_colour[colour].append(QLineF(frame.centre(step[0]), frame.centre(step[1])))
    width = max(1.0, frame.cell_size * 0.07)
    for lines in by_colour.values() if frame.cell_size > 10 else ():
        painter.setPen(pen("#3a3d42", width * 1.5 + 1))
        painter.drawLines(lines)
    for colour, lines in sorted(by_colour.items(), reverse=True):
        painter.setPen(pen(colour, width))
        painter.drawLines(lines)


def draw_walls(painter: QPainter, frame: CoordinateFrame, walls: list[Wall]) -> None:
    width = max(1.5, frame.cell_size * 0.09)
    solid = [frame.line(wall.points) for wall in walls if not wall.door]
    for colour, thickness in ((PAPER, width * 1.4 + 1), (INK, width)):
        painter.setPen(pen(colour, thickness))
        for line in solid:
            painter.drawPolyline(line)
    for wall in (wall for wall in walls if wall.door):
        line = frame.line(wall.points)
        strokes.draw_haloed_line(
            painter, line, DOOR_COLOUR, width * (0.5 if wall.open else 1), dashed=wall.open
        )
        painter.setPen(pen(PAPER, 1))
        painter.setBrush(QColor(INK))
        for end in (line.first(), line.last()):
            painter.drawRect(QRectF(end - QPointF(width, width), end + QPointF(width, width)))


def draw_look(
    painter: QPainter,
    model: RenderModel,
    frame: CoordinateFrame,
    look: CounterStyle,
    at: QPointF,
    radius: float,
) -> None:
    """Draw a counter's symbol, from a cached sprite if it is small. `radius` is in cells."""
    pixels = max(radius * frame.cell_size, 3.0)
    bearing = frame.bearing(look.facing) if look.facing else 0.0
    if pixels > _MAX_SPRITE_RADIUS:
        draw_symbol(painter, look, at, pixels, bearing, model.image_cache)
        return
    sprite = model.sprite(look, pixels, bearing)
    half = sprite.width() // 2
    painter.drawImage(round(at.x()) - half, round(at.y()) - half, sprite)


def draw_path(painter: QPainter, model: RenderModel, frame: CoordinateFrame, path: Path) -> None:
    """Draw a unit's path, and the faint counter at its end if it has one."""
    width = max(2.0, frame.cell_size * 0.06)
    line = frame.line(map(frame.grid.centre, path.cells))
    if len(path.cells) > 1 and path.arrow:
        _draw_arrow_between(painter, frame, line, path.colour, width, path.planned)
    elif len(path.cells) > 1:
        strokes.draw_haloed_line(painter, line, path.colour, width, dashed=path.planned)
        painter.setPen(pen(contrast_colour(path.colour), width * 0.5))
        painter.setBrush(QColor(path.colour))
        painter.drawEllipse(line.first(), width * 1.7, width * 1.7)
    if path.ghost:
        painter.setOpacity(0.65)
        draw_look(painter, model, frame, path.ghost, line.last(), counter_layout.COUNTER_RADIUS)
        painter.setOpacity(1)


def draw_area(painter: QPainter, frame: CoordinateFrame, area: Area) -> None:
    """Draw the outline of a marked area."""
    width = max(1.5, frame.cell_size * 0.06)
    border = frame.border(sorted(area.cells), area.cells.__contains__, 1)
    for stroke in (pen(tint(INK, 0.6), width * 1.5 + 1), pen(area.colour, width)):
        painter.setPen(stroke)
        painter.drawLines(border)


def draw_link(painter: QPainter, frame: CoordinateFrame, link: Link) -> None:
    """Draw a link as an arrow between two cells, or as a ring if both ends are the same."""
    start, end, width = (
        frame.centre(link.start),
        frame.centre(link.end),
        max(1.5, frame.cell_size * 0.045),
    )
    if link.start != link.end:
        _draw_arrow_between(
            painter, frame, QPolygonF([start, end]), link.colour, width, link.planned
        )
        return
    radius, dashes = frame.cell_size * 0.56, (width * 2.5, width * 2.5) if link.planned else None
    painter.setBrush(NO_BRUSH)
    for stroke in (pen(tint(INK, 0.7), width * 1.6 + 1, dashes), pen(link.colour, width, dashes)):
        painter.setPen(stroke)
        painter.drawEllipse(end, radius, radius)


def draw_link_text(
    painter: QPainter, model: RenderModel, frame: CoordinateFrame, link: Link
) -> None:
    """Draw a link's text. It goes over the counters, while the link's line goes under them."""
    if link.text and frame.cell_size >= 20:
        size = max(9.0, min(frame.cell_size * 0.22, 15))
        text = fonts.elided(link.text, MAX_LINK_TEXT_WIDTH, bold=True)
        strokes.draw_badge(
            painter, frame.point(model.link_text_position(link)), text, link.colour, size
        )


def _draw_arrow_between(
    painter: QPainter,
    frame: CoordinateFrame,
    line: QPolygonF,
    colour: str,
    width: float,
    dashed: bool,
) -> None:
    """Draw an arrow that stops short of the counters at its ends."""
    points = [line.at(index) for index in range(line.size())]
    ends = QLineF(points[0], points[1]), QLineF(points[-1], points[-2])
    first, last = (end.pointAt(min(0.33, frame.cell_size * 0.42 / end.length())) for end in ends)
    strokes.draw_arrow(
        painter, QPolygonF([first, *points[1:-1], last]), colour, width, dashed=dashed
    )


def draw_label(painter: QPainter, frame: CoordinateFrame, label: Label, size: float) -> None:
    """Draw a counter's label, with a leader line if it needs one."""
    left, top, right, bottom = label.box
    plate = QRectF(0, 0, (right - left) * frame.cell_size, (bottom - top) * frame.cell_size)
    plate.moveCenter(frame.point(((left + right) / 2, (top + bottom) / 2)))
    look, pixels = label.owner.counter.style, size * frame.cell_size
    if label.needs_leader:
        leader = QLineF(frame.point(label.owner.at), plate.center())
        leader.setP1(leader.pointAt(label.owner.radius * frame.cell_size * 0.8 / leader.length()))
        strokes.draw_haloed_line(
            painter, QPolygonF([leader.p1(), leader.p2()]), INK, max(1, pixels / 12)
        )
    painter.setPen(pen(tint(INK, 0.3), 1))
    painter.setBrush(tint(PAPER, 0.92))
    painter.drawRoundedRect(plate, pixels * 0.25, pixels * 0.25)
    painter.setPen(QColor("#6b7075" if look.destroyed else "#b81414" if look.hostile else INK))
    row = QRectF(plate.left(), plate.top() + pixels * 0.08, plate.width(), pixels * 1.12)
    for index, text in enumerate(label.lines):
        painter.setFont(fonts.font(math.floor(pixels + 0.3), bold=index == 0))
        painter.drawText(row.translated(0, index * row.height()), CENTRED, text)


def note_box(note: Note) -> Box:
    """Return the box in grid space that holds a note's text and arrow."""
    text = text_box(note)
    return bounding_box((*note.points, text[:2], text[2:]), note.size * 1.5)


def draw_note(painter: QPainter, frame: CoordinateFrame, note: Note) -> None:
    """Draw a note's text and arrow, with a badge if only the GM sees it."""
    size = note.size * frame.cell_size
    line = frame.line(note.points)
    if len(note.points) > 1:
        if note.text:
            # The shaft starts clear of the text.
            first = QLineF(line.at(0), line.at(1))
            width, height = (side * size / 2 + size / 4 for side in strokes.text_size(note.text))
            clear = min(width / (abs(first.dx()) or 1e-9), height / (abs(first.dy()) or 1e-9), 0.7)
            rest = [line.at(index) for index in range(1, line.size())]
            line = QPolygonF([first.pointAt(clear), *rest])
        strokes.draw_arrow(painter, line, note.colour, max(1.5, size * 0.22))
    at = frame.point(note.points[0])
    if note.text:
        strokes.draw_haloed_text(painter, at, note.text, note.colour, size)
    if note.gm_only:
        if note.text:
            outline = frame.rect(text_box(note)).adjusted(-size / 4, 0, size / 4, 0)
            painter.setBrush(NO_BRUSH)
            painter.setPen(pen(note.colour, max(1, size / 16), (size / 5, size / 5)))
            painter.drawRect(outline)
            at = outline.topLeft()
        strokes.draw_badge(painter, at, _("GM"), INK, size * 0.45)
