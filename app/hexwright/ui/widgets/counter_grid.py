"""Counters laid out side by side, as in a tray, to be clicked and dragged."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QCursor,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
)
from PySide6.QtWidgets import QApplication, QSizePolicy, QToolTip, QWidget

from hexwright.document.view_state import ViewState
from hexwright.render.strokes import NO_BRUSH, pen
from hexwright.ui.widgets import basics, theme
from hexwright_engine.model.selection import Selection
from hexwright_engine.ruleset.names import unit_heading

_RADIUS = 0.44
"""A counter's radius, as a share of its slot's side."""
_ADDING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier


class CounterGrid(QWidget):
    """Rows of counters. A click selects one, and with Shift adds it or takes it away."""

    picked = Signal()
    dropped = Signal(str, QPoint)
    """Emitted with the unit that was dragged, and the place on the screen where it was let go."""
    menu_requested = Signal(str, QPoint)

    def __init__(self, view_state: ViewState, side: int) -> None:
        super().__init__()
        self._view_state, self.side = view_state, side
        self.units: list[str] = []
        self._pressed: tuple[str, QPoint] | None = None
        self.is_dragging = False
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        view_state.selection_changed.connect(self.update)

    def set_units(self, units: Sequence[str]) -> None:
        self.units = list(units)
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(self.side, self.side)

    def heightForWidth(self, width: int) -> int:
        return self.side * math.ceil(len(self.units) / max(1, width // self.side))

    def slot(self, index: int) -> QRect:
        """Return where the counter with this index lies."""
        row, column = divmod(index, max(1, self.width() // self.side))
        return QRect(column * self.side, row * self.side, self.side, self.side)

    def unit_at(self, position: QPoint) -> str | None:
        slots = enumerate(self.units)
        return next((unit for index, unit in slots if self.slot(index).contains(position)), None)

    def _sprite(self, unit: str) -> QPixmap:
        model, ratio = self._view_state.render_model, self.devicePixelRatioF()
        image = model.sprite(model.style_of(unit), self.side * _RADIUS * ratio, 0)
        sprite = QPixmap.fromImage(image)
        sprite.setDevicePixelRatio(ratio)
        return sprite

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(pen(theme.colours().link, 3))
        painter.setBrush(NO_BRUSH)
        for index, unit in enumerate(self.units):
            slot = self.slot(index)
            if slot.intersects(event.rect()) and unit in self._view_state.view.units:
                sprite = self._sprite(unit)
                margin = round((self.side - sprite.deviceIndependentSize().width()) / 2)
                painter.drawPixmap(slot.topLeft() + QPoint(margin, margin), sprite)
                if unit in self._view_state.selection.units:
                    painter.drawRoundedRect(slot.adjusted(2, 2, -2, -2), 6, 6)
        painter.end()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (unit := self.unit_at(event.pos())):
            view = self._view_state.view
            text = basics.plain_tooltip(unit_heading(view, view.units[unit]))
            QToolTip.showText(event.globalPos(), text, self)
            return True
        return super().event(event)

    def _select(self, units: frozenset[str]) -> None:
        self._view_state.select(self._view_state.filter_selectable(Selection(units)))
        self.picked.emit()

    def _selected(self) -> frozenset[str]:
        return self._view_state.selection.units.intersection(self.units)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        position = event.position().toPoint()
        if (unit := self.unit_at(position)) is None:
            return
        if event.button() == Qt.MouseButton.RightButton:
            self.menu_requested.emit(unit, self.mapToGlobal(position))
        elif event.modifiers() & _ADDING:
            self._select(self._selected() ^ {unit})
        else:
            self._pressed = unit, position

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None or self.is_dragging:
            return
        unit, start = self._pressed
        distance = (event.position().toPoint() - start).manhattanLength()
        if distance >= QApplication.startDragDistance():
            self.is_dragging = True
            self.setCursor(QCursor(self._sprite(unit)))
            self._select(self._selected() if unit in self._selected() else frozenset([unit]))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, was_dragging = self._pressed, self.is_dragging
        self._pressed, self.is_dragging = None, False
        self.unsetCursor()
        if pressed and was_dragging:
            self.dropped.emit(pressed[0], self.mapToGlobal(event.position().toPoint()))
        elif pressed:
            self._select(frozenset([pressed[0]]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key()))
        if step is None or not self.units:
            super().keyPressEvent(event)
            return
        index = min(map(self.units.index, self._selected()), default=-step)
        self._select(frozenset([self.units[(index + step) % len(self.units)]]))
