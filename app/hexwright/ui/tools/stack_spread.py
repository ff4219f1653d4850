"""The counters of a stack, spread out over the map while the pointer rests on it."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtWidgets import QFrame, QVBoxLayout

from hexwright.ui.canvas.map_scene import Pointer
from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.widgets import basics, theme
from hexwright.ui.widgets.counter_grid import CounterGrid
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.shared_orders import Restack
from hexwright_engine.text import _

_DELAY_MS = 300
"""Long enough for the pointer to pass over a stack, or to cross from it to its spread."""
_SIDE, _MOST_ACROSS, _MARGIN = 64, 8, 5


class StackSpread(QFrame):
    """A stack from its top to its bottom. Its counters are dragged to another place, or a cell."""

    def __init__(
        self, canvas: MapView, drop: Callable[[Cell], None], restack: Callable[[Restack], object]
    ) -> None:
        """`drop` moves the selected units to a cell."""
        super().__init__(canvas)
        theme.with_role(self, "banner")
        self._canvas, self._view_state = canvas, canvas.view_state
        self._drop, self._restack = drop, restack
        self._pointed: Cell | None = None
        self._shown: Cell | None = None
        self.counters = CounterGrid(self._view_state, _SIDE)
        self._hint = basics.label(_("Drag to reorder or to move."), quiet=True)
        column = QVBoxLayout(self)
        column.setContentsMargins(*[_MARGIN] * 4)
        column.setSpacing(0)
        column.addWidget(self._hint)
        column.addWidget(self.counters)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self._follow_pointer)
        self.counters.dropped.connect(self._finish_drag)
        self.counters.menu_requested.connect(canvas.show_unit_menu)
        self._view_state.changed.connect(self._refresh)
        self._view_state.mode_changed.connect(self.dismiss)
        canvas.moved.connect(self.dismiss)
        self.hide()

    def point_at(self, pointer: Pointer | None) -> None:
        """Spread the stack under the pointer once that has rested there, or gather it again."""
        if (cell := pointer.cell if pointer else None) != self._pointed:
            self._pointed = cell
            self._timer.start()

    def dismiss(self) -> None:
        """Gather the stack until the pointer comes to another cell, so that no click is blocked."""
        self._timer.stop()
        self._shown = None
        self.hide()

    def leaveEvent(self, event: QEvent) -> None:
        self._timer.start()

    def _follow_pointer(self) -> None:
        if not (self.isVisible() and (self.underMouse() or self.counters.is_dragging)):
            self._shown = self._pointed
            self._refresh()

    def _refresh(self) -> None:
        units = self._view_state.render_model.stack_at(self._shown) if self._shown else []
        self.counters.set_units(units)
        if units and self._shown:
            self._place(self._shown, len(units))
            self.raise_()
        self.setVisible(bool(units))

    def _place(self, cell: Cell, count: int) -> None:
        """Stand over the cell, or under it at the map's top edge."""
        frame, bounds, around = self._canvas.frame, self._canvas.rect(), 2 * (_MARGIN + 1)
        hint = self._hint.sizeHint()
        width = max(_SIDE * min(count, _MOST_ACROSS), hint.width())
        self.setFixedSize(
            width + around, self.counters.heightForWidth(width) + hint.height() + around
        )
        centre, reach = frame.centre(cell).toPoint(), round(frame.cell_size * 0.4)
        left = max(0, min(centre.x() - self.width() // 2, bounds.width() - self.width()))
        top = centre.y() - reach - self.height()
        self.move(left, top if top >= 0 else centre.y() + reach)

    def _finish_drag(self, unit: str, position: QPoint) -> None:
        if not self.rect().contains(self.mapFromGlobal(position)):
            self.dismiss()
            if cell := self._canvas.cell_on_screen(position):
                self._drop(cell)
            return
        units = self.counters.units
        target = self.counters.unit_at(self.counters.mapFromGlobal(position))
        if target and target != unit:
            above = [other for other in units if other != unit][: units.index(target)]
            self._restack(Restack(unit, above[-1] if above else ""))
