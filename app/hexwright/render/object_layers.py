"""Draws the map's upper layers: roads, walls, paths, links, counters and notes."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPolygonF

from hexwright.render import counter_layout, order_marks, strokes
from hexwright.render.counter_layout import BADGE_RADIUS, PlacedArrow, PlacedBadge, PlacedCounter
from hexwright.render.counter_symbols import draw_symbol
from hexwright.render.grid_to_pixels import CoordinateFrame
from hexwright.render.render_model import RenderModel, text_box
from hexwright.render.spatial_index import bounding_box
from hexwright.render.strokes import INK, NO_BRUSH, NO_PEN, PAPER, contrast_colour, pen, tint
from hexwright_engine.board.board import Note, Wall
from hexwright_engine.board.grid import Box
from hexwright_engine.model.display import Area, CounterStyle, Link, Path, PrintedFace
from hexwright_engine.text import _

WINDOW_COLOUR = "#3bc9db"
DOOR_COLOUR = "#e8a33d"
_MAX_SPRITE_RADIUS = 60
_MIN_RADIUS_WITH_VALUES, _MIN_RADIUS_WITH_COUNT, _MIN_RADIUS_WITH_NAME = 8, 14, 16
_TRAIL_OPACITY = 0.85
_UNDER_LABEL = 0.6
"""The cosine of the angle from straight above within which a cell's label hides an arrow's head."""


def boxes_overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def draw_roads(painter: QPainter, model: RenderModel, frame: CoordinateFrame, box: Box) -> None:
    by_colour: dict[str, list[QLineF]] = defaultdict(list)
    for step in model.roads.touching(box):
        colour = model.view.side_colour(model.board.roads[step])
        by_colour[colour].append(QLineF(frame.centre(step[0]), frame.centre(step[1])))
    width = max(1.0, frame.cell_size * 0.04)
    for lines in by_colour.values() if frame.cell_size > 10 else ():
        painter.setPen(pen(tint(INK, 0.75), width * 1.4 + 1.2))
        painter.drawLines(lines)
    for colour, lines in sorted(by_colour.items(), reverse=True):
        painter.setPen(pen(QColor(colour).lighter(135), width))  # To show on its side's tint.
        painter.drawLines(lines)


def draw_walls(painter: QPainter, frame: CoordinateFrame, walls: list[Wall]) -> None:
    width = max(1.5, frame.cell_size * 0.09)
    solid = [frame.line(wall.points) for wall in walls if not (wall.door or wall.window)]
    for colour, thickness in ((PAPER, width * 1.4 + 1), (INK, width)):
        painter.setPen(pen(colour, thickness))
        for line in solid:
            painter.drawPolyline(line)
    for wall in (wall for wall in walls if wall.door or wall.window):
        line = frame.line(wall.points)
        colour, is_open = WINDOW_COLOUR if wall.window else DOOR_COLOUR, not wall.blocks
        strokes.draw_haloed_line(
            painter, line, colour, width * (0.5 if is_open else 1), dashed=is_open
        )
        painter.setPen(pen(PAPER, 1))
        painter.setBrush(QColor(INK))
        for end in (line.first(), line.last()):
            painter.drawRect(QRectF(end - QPointF(width, width), end + QPointF(width, width)))


def draw_counter(
    painter: QPainter, model: RenderModel, frame: CoordinateFrame, placed: PlacedCounter
) -> None:
    """Draw a counter in its place. The top of a tall stack says how many it holds."""
    if placed.is_buried:
        return
    at, pixels = frame.point(placed.at), placed.radius * frame.cell_size
    style = placed.counter.style
    if placed.above and style.printed and not style.picture:  # Only its edge shows.
        style = replace(style, text="", printed=PrintedFace(concealed=style.printed.concealed))
    _draw_cached_symbol(painter, model, frame, style, at, placed.radius)
    if placed.below > 1 and not placed.above and pixels >= _MIN_RADIUS_WITH_COUNT:
        corner = at + QPointF(pixels * 1.08, -pixels * 0.62)
        strokes.draw_badge(painter, corner, str(placed.below + 1), INK, pixels * 0.42)


def _draw_cached_symbol(
    painter: QPainter,
    model: RenderModel,
    frame: CoordinateFrame,
    style: CounterStyle,
    at: QPointF,
    radius: float,
) -> None:
    """Draw a counter's symbol, from a cached sprite if it is small. `radius` is in cells."""
    pixels = max(radius * frame.cell_size, 3.0)
    bearing = frame.bearing(style.facing) if style.facing else 0.0
    if style.printed and pixels < _MIN_RADIUS_WITH_NAME:
        # What cannot be read is left out, so that many counters share one sprite.
        face = replace(style.printed, name="" if style.printed.unit_symbol else style.printed.name)
        if pixels < _MIN_RADIUS_WITH_VALUES:
            face = replace(face, name="", values="", echelon="")
        style = replace(style, printed=face, text="")
    if pixels > _MAX_SPRITE_RADIUS:
        draw_symbol(painter, style, at, pixels, bearing, model.image_cache)
        return
    sprite = model.sprite(style, pixels, bearing)
    half = sprite.width() // 2
    painter.drawImage(round(at.x()) - half, round(at.y()) - half, sprite)


def draw_lone_symbol(
    painter: QPainter, model: RenderModel, frame: CoordinateFrame, style: CounterStyle, at: QPointF
) -> None:
    """Draw a counter's symbol as it would stand alone in a cell with its centre at `at`."""
    across, down, radius = counter_layout.lone_place(frame.grid, style.symbol)
    offset = frame.point((across, down)) - frame.point((0, 0))
    _draw_cached_symbol(painter, model, frame, style, at + offset, radius)


def draw_path(painter: QPainter, model: RenderModel, frame: CoordinateFrame, path: Path) -> None:
    """Draw a unit's path, and the faint counter at its end if it has one."""
    # What is past stays in the background, so that the units lead.
    width = max(2.0, frame.cell_size * 0.045) if path.planned else max(1.6, frame.cell_size * 0.03)
    painter.setOpacity(1 if path.planned else _TRAIL_OPACITY)
    line = frame.line(map(frame.grid.centre, path.cells))
    if len(path.cells) > 1 and path.arrow:
        _draw_arrow_between(painter, frame, line, path.colour, width, path.planned)
    elif len(path.cells) > 1:
        strokes.draw_haloed_line(painter, line, path.colour, width, dashed=path.planned)
    if len(path.cells) > 1 and not (path.arrow or path.planned):  # Where the unit stood.
        painter.setPen(pen(contrast_colour(path.colour), width * 0.5))
        painter.setBrush(QColor(path.colour))
        painter.drawEllipse(line.first(), width * 1.7, width * 1.7)
    if path.ghost:
        painter.setOpacity(0.65)
        draw_lone_symbol(painter, model, frame, path.ghost, line.last())
    painter.setOpacity(1)


def draw_area(painter: QPainter, frame: CoordinateFrame, area: Area) -> None:
    """Draw the outline of a marked area, and its tint if it is filled."""
    cells = sorted(area.cells)
    if area.filled:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(NO_PEN)
        painter.setBrush(tint(area.colour, 0.1 if area.quiet else 0.28))
        for cell in cells:
            painter.drawConvexPolygon(frame.polygon(cell))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    width = max(1.2, frame.cell_size * (0.025 if area.quiet else 0.05))
    dashes = (width * 2.5, width * 3) if area.quiet else None
    border = frame.border(cells, area.cells.__contains__, 1)
    for colour, thickness in ((tint(INK, 0.6), width * 1.5 + 1), (tint(area.colour, 1), width)):
        painter.setPen(pen(colour, thickness, dashes))
        painter.drawLines(border)
    if area.dotted:
        radius, aside = frame.cell_size * 0.06, QPointF(frame.cell_size * 0.38, 0)
        painter.setPen(pen(tint(INK, 0.6), radius / 2.5))
        painter.setBrush(QColor(area.colour))
        for cell in cells:
            painter.drawEllipse(frame.centre(cell) - aside, radius, radius)


def draw_link(painter: QPainter, frame: CoordinateFrame, link: Link) -> None:
    """Draw a link as an arrow between two cells, or as the cell's outline if it has only one."""
    start, end = frame.centre(link.start), frame.centre(link.end)
    width = max(1.5, frame.cell_size * 0.045)
    if link.start == link.end:
        outline = frame.line((x * 0.92, y * 0.92) for x, y in frame.grid.outline)
        outline.translate(end - frame.point((0, 0)))
        dashes = (width * 2.5, width * 2.5) if link.planned else None
        painter.setBrush(NO_BRUSH)
        for colour, thickness in ((tint(INK, 0.7), width * 1.5 + 1), (QColor(link.colour), width)):
            painter.setPen(pen(colour, thickness, dashes))
            painter.drawPolygon(outline)
    elif not link.broad:
        line = QPolygonF([start, end])
        _draw_arrow_between(painter, frame, line, link.colour, width, link.planned)
    elif frame.grid.distance(link.start, link.end) > 1:
        # The broad arrow itself goes over the counters. This joins it to where it comes from.
        before = frame.centre(list(frame.grid.line(link.start, link.end))[-2])
        line = QPolygonF([start, before, (before + end) / 2])
        strokes.draw_haloed_line(painter, line, link.colour, width, dashed=link.planned)


def draw_marks(
    painter: QPainter, frame: CoordinateFrame, marks: Iterable[PlacedArrow | PlacedBadge]
) -> None:
    """Draw broad arrows and badges."""
    for mark in marks:
        at = frame.point(mark.at)
        if isinstance(mark, PlacedBadge):
            order_marks.draw_badge(painter, mark.badge, at, BADGE_RADIUS * frame.cell_size)
        else:
            along = frame.point(mark.along) - frame.point((0, 0))
            order_marks.draw_broad_arrow(painter, mark.link, at, along, frame.cell_size)


def _draw_arrow_between(
    painter: QPainter,
    frame: CoordinateFrame,
    line: QPolygonF,
    colour: str,
    width: float,
    dashed: bool,
) -> None:
    """Draw an arrow that stops short of the counters at its ends, and of the last one's label."""
    points = [line.at(index) for index in range(line.size())]
    ends = QLineF(points[0], points[1]), QLineF(points[-1], points[-2])
    first, last = (end.pointAt(min(0.33, frame.cell_size * 0.42 / end.length())) for end in ends)
    back, origin = ends[1].unitVector(), frame.point((0, 0))
    up, right = (frame.point(each) - origin for each in ((0, -1), (1, 0)))
    towards = QPointF(back.dx(), back.dy()) / frame.cell_size
    if frame.grid.cell_labels and QPointF.dotProduct(towards, up) > _UNDER_LABEL:
        side = -1 if QPointF.dotProduct(towards, right) < -0.01 else 1
        if len(points) == 2:  # Its start moves aside too, or it would point at the next cell.
            first += right * (0.25 * side)
            last = points[-1] + right * (0.27 * side) + up * 0.2
        else:
            last = points[-1] + right * (0.41 * side) + up * 0.14
    strokes.draw_arrow(
        painter, QPolygonF([first, *points[1:-1], last]), colour, width, dashed=dashed
    )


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
