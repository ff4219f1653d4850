"""Printed counters to cut out, each small enough to lie within a cell."""

import math

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from hexwright.render import fonts
from hexwright.render.counter_symbols import draw_symbol
from hexwright.render.image_cache import ImageCache
from hexwright.render.strokes import CENTRED, INK, pen, tint
from hexwright_engine.board.grid import Grid
from hexwright_engine.model.display import Counter
from hexwright_engine.text import _

_IN_HEX, _IN_SQUARE = 0.72, 0.9


class CutoutCounters:
    """Counters laid out in rows, over as many pages as they need, each with a caption."""

    def __init__(
        self, counters: list[Counter], grid: Grid, cell: float, area: QRectF, font_size: float
    ) -> None:
        self._grid, self._area, self._font_size = grid, area, font_size
        self.counters = sorted(counters, key=lambda each: (each.style.colour, each.label, each.at))
        self._side = cell * (_IN_HEX if grid.is_hex else _IN_SQUARE)
        self._width, self._height = (
            max(self._side + font_size, 9 * font_size),
            self._side + 4.2 * font_size,
        )
        self._across = int(area.width() // self._width)
        self._per_page = self._across * int(area.height() // self._height)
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
        position = self._grid.name(counter.at)
        if style.facing:
            position = _("{cell}, facing {facing}").format(cell=position, facing=style.facing)
        painter.setFont(fonts.font(font_size))
        for row, line in enumerate((position, counter.detail or counter.legend)):
            at = QRectF(middle, square.bottom() + font_size * (1 + 1.2 * row), 0, 0)
            painter.drawText(at, CENTRED, fonts.elided(line, self._width / font_size - 0.4))
