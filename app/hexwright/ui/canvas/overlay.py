"""Drawing a tool's feedback over the map, in cells and grid points."""

import math
from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath

from hexwright.render import counter_layout, fonts, label_plates, object_layers, renderer, strokes
from hexwright.render.cell_bitmap import cell_bitmap, draw_cell_bitmaps
from hexwright.render.grid_to_pixels import CoordinateFrame
from hexwright.render.label_layout import MAX_TEXT_WIDTH
from hexwright.render.render_model import RenderModel, text_box
from hexwright.render.spatial_index import bounding_box
from hexwright.render.strokes import INK, NO_BRUSH, NO_PEN, pen, tint
from hexwright_engine.board.grid import Box, Grid, Point
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.display import Area, CounterStyle, Display, Link, Stroke
from hexwright_engine.model.preview import Preview
from hexwright_engine.model.selection import Selection

ACCENT = "#3bc9ff"
TONE_COLOURS = {"plain": ACCENT, "good": "#40c057", "risky": "#ffa928", "fatal": "#ff4d4d"}
_SHADE, _LIGHT = 0.62, "#fff3bf"
_BADGE_OFFSET = 0.45
_COST_OF_OWN, _COST_OF_ANOTHER = 2, 20
"""How much worse than hiding a label it is to hide the badge's counter, or another or its badge."""
_MIN_CELL_FOR_TEXT = 20
_MAX_SHADED_CELLS = 2500


class Overlay:
    """A painter for one frame of feedback. It skips what is out of sight."""

    def __init__(
        self, painter: QPainter, model: RenderModel, frame: CoordinateFrame, area: QRectF
    ) -> None:
        self.painter, self.model, self.frame = painter, model, frame
        self.grid = frame.grid
        self.box = frame.box(area)
        self._visible_area = area.adjusted(
            -frame.cell_size, -frame.cell_size, frame.cell_size, frame.cell_size
        )
        self.text_size = max(9.0, min(14.0, frame.cell_size * 0.26))
        self.badge_boxes: list[Box] = []
        """Where this frame has badges beside counters, in grid space."""

    def cells(
        self, cells: Iterable[Cell], colour: str, fill: float, edge: float = 0, inset: float = 1
    ) -> None:
        """Tint cells, and outline them `edge` pixels wide."""
        painter = self.painter
        shape = self.frame.line((x * inset, y * inset) for x, y in self.grid.outline)
        shape.translate(-self.frame.point((0, 0)))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, bool(edge))
        painter.setBrush(tint(colour, fill) if fill else NO_BRUSH)
        painter.setPen(pen(tint(colour, 0.9), edge) if edge else NO_PEN)
        for cell in cells:
            if self._visible_area.contains(centre := self.frame.centre(cell)):
                painter.drawConvexPolygon(shape.translated(centre))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def left_out(self, cells: Iterable[Cell]) -> None:
        """Mark cells that are on the image, but beyond the grid's edges."""
        self.cells(cells, TONE_COLOURS["risky"], 0.25, 1.5, 0.84)

    def doubtful(self, cells: Iterable[Cell]) -> None:
        """Mark cells that are in the grid, but may not be printed on the image."""
        self.cells(cells, ACCENT, 0.3, 1.5, 0.84)

    def redraw_counters(self, cells: Iterable[Cell]) -> None:
        """Draw again the counters among these cells, which a tint has just covered."""
        self._redraw_units(cells, None)

    def _redraw_units(self, cells: Iterable[Cell], label_size: float | None) -> None:
        if centres := tuple(map(self.grid.centre, cells)):
            box, seen = bounding_box(centres, 0.6), self.box
            if object_layers.boxes_overlap(box, seen):
                left, top = max(box[0], seen[0]), max(box[1], seen[1])
                box = left, top, min(box[2], seen[2]), min(box[3], seen[3])
                renderer.paint_units(self.painter, self.model, self.frame, box, label_size)

    def preview(self, preview: Preview) -> None:
        """Draw a preview's areas, paths, strokes and links."""
        for area in preview.areas:
            if area.filled and not area.quiet:
                self.cells(area.cells, area.colour, 0.4)
            else:
                object_layers.draw_area(self.painter, self.frame, replace(area, quiet=True))
        self.redraw_labels(cell for area in preview.areas for cell in area.cells)
        for path in preview.paths:
            if any(self._visible_area.contains(self.frame.centre(cell)) for cell in path.cells):
                self.path(path.cells, path.colour, dashed=path.planned)
        for stroke in preview.strokes:
            self._stroke(stroke)
        self.redraw_counters(
            self.grid.cell_at(at) for each in preview.strokes for at in each.points
        )
        for link in sorted(preview.links, key=lambda each: not each.planned):
            if link.planned and not (link.text or link.broad or link.start == link.end):
                self._threat(link)
            elif link.start == link.end:
                self._cell_frame(link)
            else:
                object_layers.draw_link(self.painter, self.frame, link)
        self._link_texts(preview.links)
        arrows = counter_layout.place_arrows(self.grid, preview.links, self.model.counters)
        object_layers.draw_marks(self.painter, self.frame, arrows)

    def _link_texts(self, links: Iterable[Link]) -> None:
        """Draw each link's text beside its end."""
        for link in links:
            if link.text and not link.broad and self.frame.cell_size >= _MIN_CELL_FOR_TEXT:
                text = fonts.elided(link.text, MAX_TEXT_WIDTH, bold=True)
                self.badge_beside(self.grid.centre(link.end), text, link.colour)

    def _cell_frame(self, link: Link) -> None:
        """Draw a cell's outline, open at the top so that it does not cross the cell's label."""
        centre, size = self.frame.centre(link.end), self.frame.cell_size
        shown = QPainterPath()
        shown.addRect(centre.x() - size, centre.y() - size, 2 * size, 2 * size)
        shown.addRect(centre.x() - 0.36 * size, centre.y() - 0.7 * size, 0.72 * size, 0.4 * size)
        self.painter.save()
        self.painter.setClipPath(shown, Qt.ClipOperation.IntersectClip)
        object_layers.draw_link(self.painter, self.frame, link)
        self.painter.restore()

    def _threat(self, link: Link) -> None:
        """Draw a thin, dotted line from an enemy that could fire."""
        line = QLineF(self.frame.centre(link.start), self.frame.centre(link.end))
        gap = 0.35 * self.frame.cell_size / line.length()
        for colour, width in ((tint(INK, 0.35), 3), (tint(link.colour, 0.95), 1.5)):
            self.painter.setPen(pen(colour, width, (2, 5)))
            self.painter.drawLine(line.pointAt(gap), line.pointAt(1 - gap))

    def outline(self, cells: frozenset[Cell], colour: str) -> None:
        """Draw a firm line around a set of cells."""
        border = self.frame.border(cells, cells.__contains__, 1)
        for stroke in (pen(tint(INK, 0.6), 4), pen(tint(colour, 1), 2)):
            self.painter.setPen(stroke)
            self.painter.drawLines(border)

    def weapon_range(self, area: Area) -> None:
        """Light the cells that a weapon reaches."""
        object_layers.draw_area(self.painter, self.frame, replace(area, filled=True))
        self.redraw_labels(area.cells)

    def redraw_labels(self, cells: Iterable[Cell]) -> None:
        """Draw again the counters and labels among these cells, so that no tint fades them."""
        self._redraw_units(cells, renderer.label_size(self.frame.cell_size))

    def proposed_orders(self, orders: Display) -> None:
        """Draw the paths and links of orders that are not in the game yet."""
        for path in orders.paths:
            object_layers.draw_path(self.painter, self.model, self.frame, path)
        for link in orders.links:
            object_layers.draw_link(self.painter, self.frame, link)
        self._link_texts(orders.links)
        arrows = counter_layout.place_arrows(self.grid, orders.links, self.model.counters)
        # After the badges that are there, which keep their places.
        cells = {badge.at for badge in orders.badges}
        both = (*(each for each in self.model.display.badges if each.at in cells), *orders.badges)
        badges = counter_layout.place_badges(self.grid, both, self.model.counters, arrows)
        new = [each for each in badges if each.badge in orders.badges]
        object_layers.draw_marks(self.painter, self.frame, [*arrows, *new])

    def _stroke(self, stroke: Stroke) -> None:
        if len(stroke.points) == 1:
            self.dot(stroke.points[0], stroke.colour, 6)
        elif stroke.thin:
            self.painter.setPen(pen(stroke.colour, 2, (4, 5)))
            self.painter.drawPolyline(self.frame.line(stroke.points))
            for point in stroke.points[1:-1]:
                self.dot(point, stroke.colour, 3)
        else:
            self.line(stroke.points, stroke.colour, dashed=stroke.dashed)

    def ring(self, cell: Cell, colour: str = "#ffffff") -> None:
        """Outline one cell."""
        self.cells([cell], INK, 0, 4)
        self.cells([cell], colour, 0, 2)

    def line(self, points: Iterable[Point], colour: str, *, dashed: bool = False) -> None:
        width = max(2.0, min(5.0, self.frame.cell_size * 0.07))
        strokes.draw_haloed_line(
            self.painter, self.frame.line(points), colour, width, dashed=dashed
        )

    def path(self, cells: Iterable[Cell], colour: str, *, dashed: bool = False) -> None:
        self.line(map(self.grid.centre, cells), colour, dashed=dashed)

    def dot(self, point: Point, colour: str = ACCENT, radius: float = 4) -> None:
        self.painter.setPen(pen(INK, 1.5))
        self.painter.setBrush(tint(colour, 1))
        self.painter.drawEllipse(self.frame.point(point), radius, radius)

    def badge(self, point: Point, text: str, colour: str = INK) -> None:
        """Draw a short text on a coloured patch."""
        if self._visible_area.contains(at := self.frame.point(point)):
            strokes.draw_badge(self.painter, at, text, colour, self.text_size)

    def badge_beside(self, at: Point, text: str, colour: str) -> None:
        """Draw a badge by a counter, where it hides least. On a neighbour it would mislead."""
        size, (x, y) = renderer.label_size(self.frame.cell_size), at
        half = self.text_size / self.frame.cell_size / 2
        width, height = (fonts.width(text, bold=True) + 0.8) * half, 1.5 * half
        near = bounding_box((at,), 1.5 + width)
        costs = [(box, _COST_OF_ANOTHER) for box in self.badge_boxes]
        for each in self.model.counters.touching(near):
            is_own = math.dist(each.at, at) <= each.radius
            costs.append((each.box(), _COST_OF_OWN if is_own else _COST_OF_ANOTHER))
        if size:
            costs += [(label.box, 1) for label in self.model.labels(size).touching(near)]

        def cost(position: Point) -> float:
            return sum(
                max(0, min(right, position[0] + width) - max(left, position[0] - width))
                * max(0, min(bottom, position[1] + height) - max(top, position[1] - height))
                * weight
                for (left, top, right, bottom), weight in costs
            )

        above, aside = _BADGE_OFFSET + height, _BADGE_OFFSET + width
        places = [(x, y - above), (x, y + above), (x + aside, y), (x - aside, y), at]
        if any(
            object_layers.boxes_overlap(box, bounding_box((at,), _BADGE_OFFSET + 0.01))
            for box in self.badge_boxes
        ):
            # Several badges of one counter pile up over it and under it.
            places += [(x, y + way * (above + 2.1 * height)) for way in (-1, 1)]
        x, y = min(places, key=cost)
        self.badge_boxes.append((x - width, y - height, x + width, y + height))
        self.badge((x, y), text, colour)

    def ghost(self, style: CounterStyle, point: Point) -> None:
        """Draw a translucent counter, to show where a unit would be."""
        self.painter.setOpacity(0.85)
        object_layers.draw_lone_symbol(
            self.painter, self.model, self.frame, style, self.frame.point(point)
        )
        self.painter.setOpacity(1)

    def rubber_band(self, one: Point, other: Point) -> None:
        self.painter.setPen(pen(ACCENT, 1.5))
        self.painter.setBrush(tint(ACCENT, 0.15))
        self.painter.drawRect(QRectF(self.frame.point(one), self.frame.point(other)).normalized())

    def selection(self, selection: Selection) -> None:
        """Mark the selected units, walls and notes."""
        painter, frame, board = self.painter, self.frame, self.model.board
        units = sorted(selection.units & self.model.counters_by_unit.keys())
        painter.setBrush(NO_BRUSH)
        for stroke in (pen(tint(INK, 0.7), 4.5), pen(ACCENT, 2.5)):
            painter.setPen(stroke)
            for name in units:
                self._outline_counter(self.model.counters_by_unit[name])
            for note in (board.notes[key] for key in selection.notes):
                if note.text:
                    painter.drawRect(frame.rect(text_box(note)).adjusted(-4, -2, 4, 2))
        self._redraw_cell_labels(units)
        drawn = [board.walls[key].points for key in selection.walls]
        drawn += [board.notes[key].points for key in selection.notes]
        for points in (points for points in drawn if len(points) > 1):
            self.line(points, ACCENT)
            for point in points:
                self.dot(point)

    def _outline_counter(self, placed: counter_layout.PlacedCounter) -> None:
        """Ring a counter. Of one that lies under others, only the edges that show are lined."""
        if not self._visible_area.contains(at := self.frame.point(placed.at)):
            return
        radius = max(5.0, placed.radius * self.frame.cell_size)
        square = QRectF(at.x() - radius, at.y() - radius, 2 * radius, 2 * radius)
        if placed.above:
            self.painter.drawPolyline(
                [square.bottomLeft(), square.bottomRight(), QPointF(square.right(), at.y())]
            )
        elif placed.counter.style.printed:
            self.painter.drawRoundedRect(square, radius / 6, radius / 6)
        else:
            self.painter.drawEllipse(at, radius * 1.25, radius * 1.25)

    def _redraw_cell_labels(self, units: Iterable[str]) -> None:
        """Draw again the labels of these units' cells, which their rings cross."""
        size = renderer.label_size(self.frame.cell_size)
        names = {self.grid.name(self.model.counters_by_unit[unit].counter.at) for unit in units}
        # If they are not laid out yet, the map does not show them either.
        if size and names and self.model.lay_out_labels(size, deadline=0):
            for label in self.model.labels(size).touching(self.box):
                if label.kind == "cell" and label.lines[0] in names:
                    label_plates.draw_label(self.painter, self.frame, label)

    def shade_all_but(self, seen: frozenset[Cell]) -> None:
        """Darken every cell but these."""
        columns, rows = self.grid.span(self.box)
        if len(columns) * len(rows) <= _MAX_SHADED_CELLS:
            unseen = ((c, r) for c in columns for r in rows if (c, r) not in seen)
            self.cells(unseen, INK, _SHADE)
            # Darkness alone does not show on a dark image.
            self.cells(((c, r) for c in columns for r in rows if (c, r) in seen), _LIGHT, 0.2)
        else:
            draw_cell_bitmaps(self.painter, self.frame, _shadow(self.grid, seen))


@lru_cache(maxsize=1)
def _shadow(grid: Grid, seen: frozenset[Cell]) -> QImage:
    dark = tint(INK, _SHADE).rgba()
    return cell_bitmap(grid, {cell: dark for cell in grid.cells() if cell not in seen})
