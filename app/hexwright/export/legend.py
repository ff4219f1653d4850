"""The legend under a picture: what its symbols mean, and its scale."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from hexwright.export import facing_rose
from hexwright.render import fonts, hexside_layer, order_marks, strokes
from hexwright.render.base_layers import terrain_sign
from hexwright.render.counter_symbols import draw_symbol
from hexwright.render.grid_to_pixels import CoordinateFrame
from hexwright.render.object_layers import DOOR_COLOUR, WINDOW_COLOUR, boxes_overlap
from hexwright.render.render_model import RenderModel
from hexwright.render.spatial_index import bounding_box
from hexwright.render.strokes import INK, pen, tint
from hexwright_engine.board.board import terrain_name
from hexwright_engine.board.grid import Grid
from hexwright_engine.board.hexsides import hexside_name
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.display import Area, Badge, Counter, CounterStyle, Link, PrintedFace
from hexwright_engine.ruleset import registry
from hexwright_engine.text import LocalisedNumber, _, natural_sort_key, ngettext

_MAX_ENTRIES = 40
_SWATCH = 2.3
"""The width kept for a symbol, in font sizes."""
_ROW, _COLUMN = 1.9, 12.5
"""A row's height and a column's least width, in font sizes."""
_ANY_COUNTER, _ANY_ORDER = "#868e96", "#495057"
"""The greys of swatches that stand for any side's."""
_LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip

DrawSwatch = Callable[[QPainter, QPointF, float], None]
"""A function that draws a symbol, given its centre and the font size."""


class LegendEntry(NamedTuple):
    """A legend's text, and the function that draws its swatch if it has one."""

    text: str
    draw: DrawSwatch | None


def _draw_unit_swatch(
    model: RenderModel, style: CounterStyle, painter: QPainter, at: QPointF, size: float
) -> None:
    draw_symbol(painter, style, at, size * 0.62, 0, model.image_cache)


def _draw_line_swatch(
    colour: str, dashed: bool, painter: QPainter, at: QPointF, size: float
) -> None:
    half = QPointF(size * 0.8, 0)
    strokes.draw_haloed_line(
        painter, QPolygonF([at - half, at + half]), colour, size / 6, dashed=dashed
    )


def _draw_mark_swatch(mark: Badge | Link, painter: QPainter, at: QPointF, size: float) -> None:
    if isinstance(mark, Badge):
        order_marks.draw_badge(painter, mark, at, size * 0.8)
    else:
        order_marks.draw_broad_arrow(painter, mark, at, QPointF(1, 0), size * 5)


def _draw_area_swatch(colour: str, sign: str, painter: QPainter, at: QPointF, size: float) -> None:
    painter.setPen(pen(colour, size / 10))
    painter.setBrush(tint(colour, 0.9 if sign == "solid" else 0.5))
    painter.drawRect(QRectF(at.x() - size * 0.7, at.y() - size * 0.7, size * 1.4, size * 1.4))
    if sign:
        image = terrain_sign(sign, max(1, round(size * 0.45)), INK)
        painter.drawImage(at - QPointF(image.width(), image.height()) / 2, image)


def _draw_outline_swatch(
    area: Area, ground: str, painter: QPainter, at: QPointF, size: float
) -> None:
    box = QRectF(at.x() - size * 0.7, at.y() - size * 0.7, size * 1.4, size * 1.4)
    painter.fillRect(box, QColor(ground))
    painter.setPen(pen(area.colour, size / 8, (size / 5, size / 4) if area.quiet else None))
    painter.setBrush(tint(area.colour, area.filled * (0.2 if area.quiet else 0.5)))
    painter.drawRect(box.adjusted(size / 7, size / 7, -size / 7, -size / 7))
    if area.dotted:
        painter.setPen(strokes.NO_PEN)
        painter.setBrush(QColor(area.colour))
        painter.drawEllipse(at, size / 4, size / 4)


def _counter_order(counter: Counter) -> tuple[object, ...]:
    """Return a key that sorts friends before enemies, and each by their numbers."""
    return counter.style.hostile, natural_sort_key(counter.unit)


def legend_entries(model: RenderModel) -> list[LegendEntry]:
    """Return an entry for each kind of thing that the picture shows, and then the notes."""
    placed = model.counters.touching(model.inner_bounds) if model.shows("units") else []
    counters = [each.counter for each in placed]
    swatches = _unit_swatches(model, counters)
    for text, draw in _order_swatches(model) if model.shows("paths") else ():
        swatches.setdefault(text, draw)
    swatches.update(_line_swatches(model))
    swatches.update(_cell_swatches(model))
    listed = [LegendEntry(text, draw) for text, draw in swatches.items() if text][:_MAX_ENTRIES]
    notes = {note for each in counters for note in each.legend_notes if model.shows("labels")}
    return [*listed, *(LegendEntry(note, None) for note in sorted(notes))]


def _is_shown(model: RenderModel, cell: Cell) -> bool:
    left, top, right, bottom = model.label_bounds
    x, y = model.board.grid.centre(cell)
    return left <= x <= right and top <= y <= bottom


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _unit_swatches(model: RenderModel, counters: list[Counter]) -> dict[str, DrawSwatch]:
    """Return a swatch for each kind of counter, and for the marks of lost and unseen units."""
    swatches: dict[str, DrawSwatch] = {}
    colours: dict[str, set[str]] = {}
    for counter in counters:
        colours.setdefault(counter.legend, set()).add(counter.style.colour)
    for counter in sorted(counters, key=_counter_order):
        style = replace(counter.style, facing=0, text="", picture="", destroyed=False, unseen=False)
        style = replace(style, absent=False, health=1.0, points="")
        if style.printed:
            style = replace(style, printed=PrintedFace(face_down=style.printed.face_down))
        if len(colours[counter.legend]) > 1:
            style = replace(style, colour=_ANY_COUNTER)
        swatches.setdefault(counter.legend, partial(_draw_unit_swatch, model, style))
    blank = CounterStyle("square", _ANY_COUNTER, filled=False)
    for counter in (each for each in counters if each.style.destroyed):
        text = _(registry.kinds()[model.view.units[counter.unit].kind].loss_name)
        swatches[text] = partial(_draw_unit_swatch, model, replace(blank, destroyed=True))
    if any(counter.style.unseen for counter in counters):
        text = _("Not seen by the players")
        swatches[text] = partial(_draw_unit_swatch, model, replace(blank, unseen=True))
    return swatches


def _order_swatches(model: RenderModel) -> Iterator[tuple[str, DrawSwatch]]:
    """Yield a swatch for each path, mark, link and marked area."""
    for path in model.paths.touching(model.inner_bounds):
        yield path.legend, partial(_draw_line_swatch, _ANY_ORDER, path.planned)
    for mark in (placed[0] for placed in model.marks.touching(model.inner_bounds)):
        yield mark.legend, partial(_draw_mark_swatch, replace(mark, colour=_ANY_ORDER))
    for link in model.display.links:
        if _is_shown(model, link.start) or _is_shown(model, link.end):
            yield link.legend, partial(_draw_line_swatch, link.colour, link.planned)
    ground = "#495057" if model.board.image else strokes.PAPER  # So a tint looks as on the map.
    for area in reversed(model.display.areas):
        if any(_is_shown(model, cell) for cell in area.cells):
            yield area.name, partial(_draw_outline_swatch, area, ground)


def _line_swatches(model: RenderModel) -> Iterator[tuple[str, DrawSwatch]]:
    """Yield a swatch for roads, and for each hexside and wall."""
    board, box = model.board, model.inner_bounds
    if model.shows("roads") and model.roads.touching(box):
        yield _("Road"), partial(_draw_line_swatch, strokes.PAPER, False)
    for hexside in model.hexsides.touching(box) if model.shows("hexsides") else ():
        kind = board.hexside_types[hexside.type]
        yield _capitalised(hexside_name(hexside.type)), partial(hexside_layer.draw_swatch, kind)
    for wall in board.walls.values() if model.shows("walls") else ():
        if boxes_overlap(bounding_box(wall.points, 0), model.label_bounds):
            text, colour = (_("Door"), DOOR_COLOUR) if wall.door else (_("Wall"), INK)
            text, colour = (_("Window"), WINDOW_COLOUR) if wall.window else (text, colour)
            yield text, partial(_draw_line_swatch, colour, False)


def _cell_swatches(model: RenderModel) -> Iterator[tuple[str, DrawSwatch]]:
    """Yield a swatch for each side's holdings, each terrain, and the cells off the map."""
    view, board, shown = model.view, model.board, partial(_is_shown, model)
    held = {side for cell, side in view.owners.items() if shown(cell) and model.shows("owners")}
    for side in (side for side in view.sides if side.id in held):
        text = _("Held by {side}").format(side=side.title)
        yield text, partial(_draw_area_swatch, view.side_colour(side.id), "")
    painted = {name for cell, name in board.terrain.items() if shown(cell)}
    for name, terrain in board.terrain_types.items() if model.shows("terrain") else ():
        if name in painted:
            yield _capitalised(terrain_name(name)), partial(_draw_area_swatch, terrain.colour, name)
    if any(map(shown, board.grid.off_map)):
        yield _("Off the map"), partial(_draw_area_swatch, strokes.OFF_MAP_TINT[0], "difficult")


class Legend:
    """A legend laid out in columns across a width, with the facing rose and the scale bar.

    It explains all of `models`, which are parts of one map. `cell` is a cell's size in pixels, if
    there is to be a scale bar.
    """

    def __init__(
        self, models: Sequence[RenderModel], width: float, size: float, cell: float | None = None
    ) -> None:
        self._size, self._board = size, models[0].board
        self.has_rose = any(
            counter.style.facing and model.shows("units")
            for model in models
            for counter in model.display.counters
        )
        self._full_width = width
        self._width = width = width - self.has_rose * (facing_rose.WIDTH + 1) * size
        entries = {entry.text: entry for model in models for entry in legend_entries(model)}
        column = width / max(1, width // (_COLUMN * size))
        self._placed: list[tuple[LegendEntry, float, int]] = []
        x, row = 0.0, 0
        # Each part of the map may have other units, so their entries are sorted once more.
        counters = sorted(models[0].display.counters, key=_counter_order)
        of_units = {
            each.legend: entries[each.legend] for each in counters if each.legend in entries
        }
        for entry in sorted((of_units | entries).values(), key=lambda each: not each.draw):
            indent = _SWATCH if entry.draw else 0
            text = fonts.elided(entry.text, min(40 if entry.draw else 80, width / size - indent))
            entry_width = (indent + fonts.width(text)) * size
            starts_notes = not entry.draw and self._placed and self._placed[-1][0].draw
            if x and (x + entry_width > width or starts_notes):
                x, row = 0.0, row + 1
            self._placed.append((entry._replace(text=text), x, row))
            x += math.ceil((entry_width + size / 2) / column) * column
        self._bar = _scale_bar(self._board.grid, cell, min(width / 4, 14 * size)) if cell else None
        if self._bar:
            length, text = self._bar
            row += bool(x and x + length + (fonts.width(text) + 1) * size > width)
        self.height = max((row + 1) * _ROW, self.has_rose * facing_rose.HEIGHT) * size

    def draw(self, painter: QPainter, corner: QPointF) -> None:
        """Draw the legend with its top left at `corner`."""
        size = self._size
        for entry, x, row in self._placed:
            at = corner + QPointF(x, (row + 0.5) * _ROW * size)
            if entry.draw:
                entry.draw(painter, at + QPointF(size * 0.9, 0), size)
            self._write(painter, at + QPointF(_SWATCH * size * bool(entry.draw), 0), entry.text)
        if self.has_rose:
            top = corner + QPointF(self._full_width - facing_rose.WIDTH * size / 2, 0)
            facing_rose.draw_facing_rose(painter, CoordinateFrame(self._board), top, size)
        if self._bar:
            length, text = self._bar
            end = corner + QPointF(self._width, self.height - 0.5 * _ROW * size)
            start, tick = end - QPointF(length, 0), QPointF(0, size * 0.35)
            painter.setPen(pen(INK, max(1, size / 8)))
            painter.drawLines(
                [QLineF(start, end), *(QLineF(at - tick, at + tick) for at in (start, end))]
            )
            self._write(painter, start - QPointF((fonts.width(text) + 0.6) * size, 0), text)

    def _write(self, painter: QPainter, start: QPointF, text: str) -> None:
        painter.setPen(QColor(INK))
        painter.setFont(fonts.font(self._size))
        painter.drawText(QRectF(start.x(), start.y() - self._size, 1, 2 * self._size), _LEFT, text)


def _scale_bar(grid: Grid, cell: float, max_length: float) -> tuple[float, str]:
    """Return the length in pixels, and the caption, of the longest round distance that fits."""
    per_cell = grid.scale or 1
    max_distance = max_length / cell * per_cell
    power = 10.0 ** math.floor(math.log10(max_distance))
    distance = power * max(step for step in (1, 2, 5) if step == 1 or step * power <= max_distance)
    if grid.scale:
        template = _("{distance:g} {unit} (a hex is {scale:g} {unit})")
        if not grid.is_hex:
            template = _("{distance:g} {unit} (a square is {scale:g} {unit})")
    else:
        count = math.ceil(distance)
        template = ngettext("{distance:g} hex", "{distance:g} hexes", count)
        if not grid.is_hex:
            template = ngettext("{distance:g} square", "{distance:g} squares", count)
    text = template.format(
        scale=LocalisedNumber(per_cell),
        unit=fonts.elided(grid.unit, 6),
        distance=LocalisedNumber(distance),
    )
    return distance / per_cell * cell, text
