"""Printed counters to cut out, each small enough to lie within a cell."""

import math

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from hexwright.render import fonts
from hexwright.render.counter_symbols import draw_symbol
from hexwright.render.image_cache import ImageCache
from hexwright.render.printed_faces import HALF_SIDE, draw_face
from hexwright.render.strokes import CENTRED, INK, NO_BRUSH, pen, tint
from hexwright_engine.model.display import Counter, CounterStyle, PrintedFace
from hexwright_engine.model.state import State, tray_name
from hexwright_engine.ruleset import registry
from hexwright_engine.text import _

_IN_HEX, _IN_SQUARE = 0.72, 0.9
"""A counter's side, as a share of the cell's width."""
_INSIDE_CUT = 0.9
"""The share of a counter that is printed on, which leaves room for a crooked cut."""


class CutoutCounters:
    """Counters laid out in rows, over as many pages as they need, each with a caption."""

    def __init__(
        self, counters: list[Counter], view: State, cell: float, area: QRectF, font_size: float
    ) -> None:
        self._view, self._area, self._font_size = view, area, font_size
        self.counters = sorted(counters, key=lambda each: (each.style.colour, each.label, each.at))
        self._side = cell * (_IN_HEX if view.board.grid.is_hex else _IN_SQUARE)
        self._backs = {each.unit: back for each in counters if (back := _other_side(view, each))}
        self._width = max(self._side * (2 if self._backs else 1) + font_size, 9 * font_size)
        self._height = self._side + 4.2 * font_size
        self._across = max(1, int(area.width() // self._width))
        self._per_page = self._across * max(1, int(area.height() // self._height))
        self.page_count = math.ceil(len(counters) / self._per_page)

    def draw(self, painter: QPainter, image_cache: ImageCache, page: int) -> None:
        """Draw the counters of one page, counted from 0."""
        first, side = page * self._per_page, self._side
        for index, counter in enumerate(self.counters[first : first + self._per_page]):
            row, column = divmod(index, self._across)
            corner = QPointF((column + 0.5) * self._width - side / 2, row * self._height)
            square = QRectF(0, 0, side, side).translated(self._area.topLeft() + corner)
            self._draw_one(painter, image_cache, counter, square)

    def _draw_one(
        self, painter: QPainter, image_cache: ImageCache, counter: Counter, square: QRectF
    ) -> None:
        if counter.style.printed:
            self._draw_printed(painter, image_cache, counter, square)
        else:
            self._draw_plain(painter, image_cache, counter, square)
        font_size, unit = self._font_size, self._view.units[counter.unit]
        position = tray_name(unit.tray) or self._view.board.grid.name(counter.at)
        if facing := counter.style.facing:
            position = _("{cell}, facing {facing}").format(cell=position, facing=facing)
        painter.setPen(QColor(INK))
        painter.setFont(fonts.font(font_size))
        for row, line in enumerate((position, counter.detail or counter.legend)):
            at = QRectF(square.center().x(), square.bottom() + font_size * (1 + 1.2 * row), 0, 0)
            painter.drawText(at, CENTRED, fonts.elided(line, self._width / font_size - 0.4))

    def _draw_printed(
        self, painter: QPainter, image_cache: ImageCache, counter: Counter, square: QRectF
    ) -> None:
        """Draw a counter out to its cutting line, with its back beside it to be folded under."""
        back = self._backs.get(counter.unit)
        faces = [counter.style, back] if back else [counter.style]
        faces.sort(key=lambda style: bool(style.printed and style.printed.back))
        radius = self._side / 2 / HALF_SIDE
        for index, style in enumerate(faces):
            at = square.translated((index - (len(faces) - 1) / 2) * self._side, 0)
            picture = image_cache.at_least(style.picture, radius * 3) if style.picture else None
            painter.save()
            painter.setClipRect(at)
            painter.fillRect(at, QColor(style.colour))
            painter.translate(at.center())
            inset = 1 if style.picture else _INSIDE_CUT
            painter.scale(radius * inset, radius * inset)
            draw_face(painter, style.printed or PrintedFace(), style.colour, picture, flat=True)
            painter.restore()
            painter.setPen(pen(INK, self._font_size / 16))
            painter.setBrush(NO_BRUSH)
            painter.drawRect(at)

    def _draw_plain(
        self, painter: QPainter, image_cache: ImageCache, counter: Counter, square: QRectF
    ) -> None:
        side, font_size, middle = self._side, self._font_size, square.center().x()
        painter.setPen(pen(INK, font_size / 16))
        painter.setBrush(tint(counter.style.colour, 0.16))
        painter.drawRect(square)
        # Whole and pointing up: the cardboard outlasts this turn's wounds and heading.
        style = replace(counter.style, health=1.0, unseen=False, absent=False)
        draw_symbol(
            painter, style, QPointF(middle, square.top() + side * 0.42), side * 0.28, 0, image_cache
        )
        fitting = side * 0.92 / max(1, fonts.width(counter.label, bold=True))
        size = math.floor(max(side * 0.1, min(side * 0.15, fitting)))
        painter.setPen(QColor(INK))
        painter.setFont(fonts.font(size, bold=True))
        name = fonts.elided(counter.label, side * 0.94 / size, bold=True)
        painter.drawText(QRectF(middle, square.top() + side * 0.86, 0, 0), CENTRED, name)


def _other_side(view: State, counter: Counter) -> CounterStyle | None:
    unit = view.units[counter.unit]
    kind = registry.kinds()[unit.kind]
    if not kind.has_back(view, unit):
        return None
    turned = unit.with_values(flipped=not kind.values(view, unit)["flipped"])
    return kind.counter(view, turned).style
