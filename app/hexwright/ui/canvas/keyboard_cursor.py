"""The keyboard cursor: a pointer worked by keys, so that every tool works without a mouse."""

from typing import Protocol

from PySide6.QtCore import QObject, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QWidget

from hexwright.document.view_state import ViewState
from hexwright.render.grid_to_pixels import CoordinateFrame
from hexwright.render.strokes import INK, NO_BRUSH, PAPER, pen
from hexwright.ui.canvas.hover_card import HoverCard, Notice
from hexwright.ui.canvas.map_scene import MapScene, Pointer
from hexwright.ui.canvas.overlay import ACCENT
from hexwright_engine.board.grid import Grid, Point
from hexwright_engine.board.labels import Cell
from hexwright_engine.text import N_

ARROW_KEYS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
USAGE = N_(
    "Arrows move the cursor, Page Down goes to a unit, Enter clicks, Space drags. "
    "With Ctrl, a key goes to the tool."
)
_PAGE_KEYS: dict[int, int] = {Qt.Key.Key_PageDown: 1, Qt.Key.Key_PageUp: -1}
_CONTROL, _SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier
_FINE_STEP = 0.25
"""A step with Shift, in cells: enough to reach a wall's corner, or one counter of a stack."""
_MIN_RADIUS = 9


def _reading_order(point: Point) -> tuple[float, float]:
    x, y = point
    return y, x


class Canvas(Protocol):
    """What the cursor needs of the `MapView` that owns it."""

    view_state: ViewState
    map_scene: MapScene
    card: HoverCard
    notice: Notice
    pointed_cell: Cell | None

    @property
    def frame(self) -> CoordinateFrame: ...
    def reveal(self, cell: Cell) -> None: ...
    def set_pointed_cell(self, cell: Cell | None) -> None: ...
    def viewport(self) -> QWidget: ...
    def hasFocus(self) -> bool: ...
    def setFocus(self) -> None: ...


class KeyboardCursor(QObject):
    """A cursor on the map that turns keys into the active tool's hovers and clicks."""

    toggled = Signal()

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas.map_scene)
        self._canvas, self._view_state = canvas, canvas.view_state
        self.point: Point | None = None
        """Where the cursor is, or None while it is put away."""
        self._is_pressed = False
        # Where one seat has pointed is nothing for the next to see.
        self._view_state.curtain_moved.connect(self.deactivate)
        self._view_state.opened.connect(self.deactivate)
        self.toggled.connect(self._update_dial_hints)

    def _update_dial_hints(self) -> None:
        for dial in self._canvas.card.dials:
            dial.set_needs_control(self.point is not None)

    @property
    def _grid(self) -> Grid:
        return self._view_state.view.board.grid

    def toggle(self) -> None:
        """Hide the cursor if it is in use; otherwise show it and focus the map."""
        if self.point is not None and self._canvas.hasFocus():
            self.deactivate()
        else:
            self._canvas.setFocus()
            self.activate()

    def deactivate(self) -> None:
        if self.point is not None:
            self.point, self._is_pressed = None, False
            self._canvas.set_pointed_cell(None)
            if self._canvas.map_scene.tool:
                self._canvas.map_scene.tool.hover(None)
            self._canvas.map_scene.update()
            self.toggled.emit()

    def right_click(self) -> None:
        self.activate()
        self._click(right=True)

    def go_to_unit(self, name: str) -> None:
        """Move to a unit's counter, if the cursor is active."""
        placed = self._view_state.render_model.counters_by_unit.get(name)
        if self.point is not None and placed:
            self._move_to(placed.at)

    def activate(self) -> None:
        """Show the cursor: at the selected unit, else under the mouse, else in the middle."""
        canvas, grid = self._canvas, self._grid
        if self.point is None:
            middle = grid.cell_at(canvas.frame.to_grid(QPointF(canvas.viewport().rect().center())))
            cell = canvas.pointed_cell or (middle if middle in grid else grid.corner)
            self.point = grid.centre(cell)
            placed = self._view_state.render_model.counters_by_unit
            if selected := self._view_state.selection.units & placed.keys():
                self.point = placed[min(selected)].at
        self._move_to(self.point)
        self.toggled.emit()

    def _pointer(self, *, shift: bool = False, right: bool = False) -> Pointer:
        assert self.point is not None
        cell = self._grid.cell_at(self.point)
        return Pointer(self.point, cell, cell in self._grid, shift, right=right)

    def _move_to(self, point: Point) -> None:
        self.point, canvas = point, self._canvas
        pointer = self._pointer()
        canvas.reveal(pointer.cell)
        canvas.set_pointed_cell(pointer.cell if pointer.on_map else None)
        if canvas.map_scene.tool:
            canvas.map_scene.tool.hover(pointer)
        canvas.map_scene.update()

    def _step(self, across: int, down: int, *, fine: bool) -> None:
        grid, pointer = self._grid, self._pointer()
        (x, y), (column, row) = pointer.point, pointer.cell
        if fine:
            self._move_to((x + across * _FINE_STEP, y + down * _FINE_STEP))
            return
        (left, top), (right, bottom) = grid.corner, grid.far_corner
        onto = min(right, max(left, column + across)), min(bottom, max(top, row + down))
        (x0, y0), (x1, y1) = grid.centre(pointer.cell), grid.centre(onto)
        self._move_to((x + x1 - x0, y + y1 - y0))

    def _jump_to_counter(self, by: int) -> None:
        """Move to the next counter in reading order, or to the previous one if `by` is -1."""
        assert self.point is not None
        points = [placed.at for placed in self._view_state.render_model.counters_by_unit.values()]
        # A counter stands under its cell's label, so the cell's centre comes just before it.
        cell = self._grid.cell_at(self.point)
        in_cell = [point for point in points if self._grid.cell_at(point) == cell]
        here = _reading_order(in_cell[0] if len(in_cell) == 1 else self.point)
        if by > 0:
            onward = [point for point in points if _reading_order(point) > here]
        else:
            onward = [point for point in points if _reading_order(point) < here]
        if points:  # After the last one, it starts again.
            self._move_to((min if by > 0 else max)(onward or points, key=_reading_order))

    def _set_button(self, *, down: bool, shift: bool = False, right: bool = False) -> None:
        self._is_pressed = down
        if (tool := self._canvas.map_scene.tool) and self.point is not None:
            pointer = self._pointer(shift=shift, right=right)
            tool.hover(pointer)
            (tool.press if down else tool.release)(pointer)
        self._canvas.map_scene.update()

    def _click(self, *, shift: bool = False, right: bool = False) -> None:
        if not self._is_pressed:
            self._set_button(down=True, shift=shift, right=right)
        self._set_button(down=False, shift=shift, right=right)

    def handle_key(self, event: QKeyEvent) -> bool:
        """Act on a key, and return whether it was one of the cursor's."""
        key, modifiers, scene = event.key(), event.modifiers(), self._canvas.map_scene
        if key == Qt.Key.Key_Escape:
            self._is_pressed = False
        moving = key in ARROW_KEYS or key in _PAGE_KEYS
        if not (moving or (self.point is not None and key in (*ENTER_KEYS, Qt.Key.Key_Space))):
            return False
        scene.animator.skip()
        self._canvas.notice.hide()
        if self.point is None or modifiers & _CONTROL:
            passed = modifiers if self.point is None else modifiers & ~_CONTROL
            handled = scene.tool and scene.tool.key(QKeyEvent(event.type(), key, passed))
            scene.update()
            if handled or self.point is not None:
                return True
            self.activate()
            if key in ARROW_KEYS:
                return True
        if key in ARROW_KEYS:
            self._step(*ARROW_KEYS[key], fine=bool(modifiers & _SHIFT))
        elif key in _PAGE_KEYS:
            self._jump_to_counter(_PAGE_KEYS[key])
        elif event.isAutoRepeat():
            pass
        elif key in ENTER_KEYS:
            self._click(shift=bool(modifiers & _SHIFT))
        else:
            self._set_button(down=not self._is_pressed, shift=bool(modifiers & _SHIFT))
        return True

    def paint(self, painter: QPainter) -> None:
        """Draw four corners, which cannot be taken for a selection's ring, in viewport pixels."""
        if self.point is None or not self._canvas.hasFocus():
            return
        frame = self._canvas.frame
        at, radius = frame.point(self.point), max(_MIN_RADIUS, frame.cell_size * 0.52)
        corners = [
            [at + QPointF(x * a, y * b) * radius for a, b in ((0.5, 1), (1, 1), (1, 0.5))]
            for x in (-1, 1)
            for y in (-1, 1)
        ]
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(NO_BRUSH)
        for stroke in (pen(INK, 5.5), pen(ACCENT if self._is_pressed else PAPER, 2.5)):
            painter.setPen(stroke)
            for corner in corners:
                painter.drawPolyline(corner)
        painter.restore()
