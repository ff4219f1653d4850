"""The Ruler, Route and Sight tools, which answer questions about two cells."""

import math
from collections import Counter
from itertools import pairwise

from hexwright.render.strokes import PAPER
from hexwright.ui.canvas.map_scene import Pointer
from hexwright.ui.canvas.overlay import ACCENT, TONE_COLOURS, Overlay
from hexwright.ui.tools.base import Tool
from hexwright_engine.board.board import Board
from hexwright_engine.board.grid import Point
from hexwright_engine.board.hexsides import hexside_name
from hexwright_engine.board.labels import Cell
from hexwright_engine.board.routes import Route, Router
from hexwright_engine.model.messages import Message
from hexwright_engine.text import N_, LocalisedNumber, _, ngettext


class _MeasureTool(Tool):
    """A tool that measures from a clicked cell to the one under the pointer."""

    in_play = True

    def build(self) -> None:
        self.start: Cell | None = None
        self.end: Cell | None = None
        self._board: Board | None = None

    def prepare(self, board: Board) -> None:
        """Get ready to measure on a board that is new or has changed."""

    def answer(self, start: Cell, end: Cell) -> tuple[str, list[Message]]:
        """Measure between two cells, and return the card's title and messages."""
        raise NotImplementedError

    def refresh(self) -> None:
        if self.view.board is not self._board:
            self._board = self.view.board
            self.prepare(self._board)
        if self.start and self.start not in self.grid:
            self.cancel()
        self.end = None
        self.hover(self.pointer)  # The answer may have changed under a pointer at rest.

    def press(self, pointer: Pointer) -> None:
        self.cancel()
        if pointer.on_map and not pointer.right:
            self.start = pointer.cell
            self.hover(pointer)

    def hover(self, pointer: Pointer | None) -> None:
        super().hover(pointer)
        end = pointer.cell if pointer and pointer.on_map else None
        if self.start is None or end is None:
            self.end = None
            self.canvas.card.hide()
        elif end != self.end:
            self.end = end
            beside = self.canvas.rect_around(self.grid.centre(end), 0.5)
            way = self.canvas.cell_positions(self.grid.line(self.start, end))
            self.canvas.card.display(beside, *self.answer(self.start, end), clear_of=way)

    def cancel(self) -> bool:
        start, self.start, self.end = self.start, None, None
        self.canvas.card.hide()
        return start is not None

    def paint(self, overlay: Overlay) -> None:
        super().paint(overlay)
        if self.start:
            overlay.ring(self.start, ACCENT)

    def _distance_text(self, count: int) -> str:
        if self.grid.is_hex:
            return ngettext("{count} hex", "{count} hexes", count).format(count=count)
        return ngettext("{count} square", "{count} squares", count).format(count=count)

    def _crossings(self, cells: list[Cell]) -> list[Message]:
        """Return how often a way crosses each type of hexside."""
        board = self.view.board
        crossed = Counter(
            name for step in pairwise(cells) for name in board.hexsides_crossed(*step)
        )
        text = _("Crossings of {hexside}: {count}")
        return [
            Message(text.format(hexside=hexside_name(name), count=count))
            for name, count in crossed.items()
        ]

    def _scaled_distance_text(self, cells: float) -> str:
        return f"{LocalisedNumber(round(cells * self.grid.scale, 2)):g} {self.grid.unit}"


class RulerTool(_MeasureTool):
    """Shows the distance between two cells."""

    id, name, shortcut = "ruler", N_("Ruler"), "M"
    usage = N_("Click a cell, and point at another.")

    def answer(self, start: Cell, end: Cell) -> tuple[str, list[Message]]:
        grid = self.grid
        span = _("From {start} to {end}").format(start=grid.name(start), end=grid.name(end))
        messages = [Message(span), *self._crossings(grid.line(start, end))]
        if grid.scale:
            straight = self._scaled_distance_text(math.dist(grid.centre(start), grid.centre(end)))
            messages.append(Message(_("{distance} in a straight line").format(distance=straight)))
        if not grid.is_hex and (double := abs(start[0] - end[0]) + abs(start[1] - end[1])):
            messages.append(Message(_("{count} if a diagonal counts 2").format(count=double)))
        return self._distance_text(grid.distance(start, end)), messages

    def paint(self, overlay: Overlay) -> None:
        if self.start and self.end:
            overlay.cells(self.grid.line(self.start, self.end), ACCENT, 0.25)
            overlay.path([self.start, self.end], PAPER)
        super().paint(overlay)


class RouteTool(_MeasureTool):
    """Shows the cheapest route between two cells."""

    id, name, shortcut = "route", N_("Route"), "O"
    usage = N_("Click a cell, and point at another: the cheapest way over terrain and roads.")

    def prepare(self, board: Board) -> None:
        self._router = Router(board)
        self.route: Route | None = None

    def answer(self, start: Cell, end: Cell) -> tuple[str, list[Message]]:
        self.route = route = self._router.route(start, end)
        if route is None:
            return _("No way there"), [Message(_("Walls or impassable terrain cut it off."))]
        length = self._distance_text(len(route.cells) - 1)
        if self.grid.scale:
            points = list(map(self.grid.centre, route.cells))
            length += f", {self._scaled_distance_text(sum(map(math.dist, points, points[1:])))}"
        title = _("Costs {cost:g}").format(cost=LocalisedNumber(round(route.cost, 1)))
        return title, [Message(length), *self._crossings(route.cells)]

    def paint(self, overlay: Overlay) -> None:
        if self.start and self.end:
            if self.route:
                overlay.path(self.route.cells, ACCENT)
            else:
                overlay.path([self.start, self.end], TONE_COLOURS["fatal"], dashed=True)
        super().paint(overlay)


class SightTool(_MeasureTool):
    """Shows what a cell can see, and the line of sight to another."""

    id, name, shortcut = "sight", N_("Sight"), "L"
    usage = N_(
        "Click a cell: what it cannot see goes dark. Point at another for the line of sight."
    )

    def prepare(self, board: Board) -> None:
        from hexwright_engine.board.sight import Sight  # Slow to import.

        self._sight: Sight = Sight(board)
        self._seen_from: Cell | None = None
        self.seen: frozenset[Cell] = frozenset()
        self._line: tuple[Point, Point] | None = None
        self._blocking_walls: list[tuple[Point, Point]] = []

    def answer(self, start: Cell, end: Cell) -> tuple[str, list[Message]]:
        if start != self._seen_from:
            self._seen_from, self.seen = start, frozenset(self._sight.seen_from(start))
        self._line = self._sight.line(start, end)
        self._blocking_walls = [] if self._line else self._sight.blockers(start, end)
        names = {"start": self.grid.name(start), "end": self.grid.name(end)}
        if self._line:
            return _("{start} sees {end}").format(**names), []
        why = Message(_("Every line between them touches a wall or blocking terrain."), "S2")
        return _("{start} does not see {end}").format(**names), [why]

    def paint(self, overlay: Overlay) -> None:
        if self.start and self.start == self._seen_from:
            overlay.shade_all_but(self.seen)
        if self.start and self.end:
            if self._line:
                overlay.line(self._line, TONE_COLOURS["good"])
            for wall in self._blocking_walls:
                overlay.line(wall, TONE_COLOURS["fatal"])
        super().paint(overlay)
