"""Slide and size the grid on the image by hand."""

import math

from msgspec.structs import replace
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent

from hexwright.canvas.overlay import Overlay
from hexwright.canvas.scene import Pointer
from hexwright.paint.frame import Frame
from hexwright.tools.tool import ARROW_KEYS, Tool
from hexwright_engine.board.grid import Grid
from hexwright_engine.game.edits import ground
from hexwright_engine.text import N_


class FitTool(Tool):
    id, name, shortcut = "grid", N_("Fit the grid"), "K"
    usage = N_("Drag to slide the grid; drag with Shift to size it. The arrow keys nudge it.")
    cursor = Qt.CursorShape.SizeAllCursor

    def build(self) -> None:
        self._held: tuple[Grid, QPointF, bool] | None = None

    def _on_image(self, pointer: Pointer) -> QPointF:
        frame = Frame(self.view.board)
        return frame.image.inverted()[0].map(frame.point(pointer.point))

    def press(self, pointer: Pointer) -> None:
        if not pointer.right and self.document.may_edit("grid"):
            self.document.settle()
            self._held = self.grid, self._on_image(pointer), pointer.shift

    def hover(self, pointer: Pointer | None) -> None:
        super().hover(pointer)
        if not (pointer and self._held):
            return
        (grid, start, sizing), now = self._held, self._on_image(pointer)
        if sizing:
            before, after = (math.dist(grid.origin, (at.x(), at.y())) for at in (start, now))
            ratio = max(after / max(before, grid.size), 2 / grid.size)
            grid = replace(grid, step=(grid.step[0] * ratio, grid.step[1] * ratio))
        else:
            grid = _slid(grid, now.x() - start.x(), now.y() - start.y())
        self.document.try_out(ground.set_grid(self.document.session.state, grid), settles=False)

    def release(self, pointer: Pointer) -> None:
        self._held = None
        self.document.settle()

    def cancel(self) -> bool:
        held, self._held = self._held, None
        if held:
            self.document.abandon_trial()
        return held is not None

    def key(self, event: QKeyEvent) -> bool:
        if event.key() not in ARROW_KEYS:
            return super().key(event)
        if self.document.may_edit("grid"):
            grid = _slid(self.grid, *ARROW_KEYS[event.key()])
            self.document.try_out(ground.set_grid(self.document.session.state, grid))
        return True

    def paint(self, overlay: Overlay) -> None:
        overlay.dot(self.grid.centre((0, 0)))


def _slid(grid: Grid, across: float, down: float) -> Grid:
    return replace(grid, origin=(grid.origin[0] + across, grid.origin[1] + down))
