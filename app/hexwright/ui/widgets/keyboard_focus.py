"""Moves the focus with Tab, and presses buttons with Enter.

Qt tabs in the order of creation, which is of no use in panels that keep remaking their buttons.
"""

from collections.abc import Iterator
from functools import cmp_to_key

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget


def _compare_positions(one: QWidget, other: QWidget) -> int:
    """Compare two widgets in reading order."""
    a, b = one.geometry(), other.geometry()
    side_by_side = a.top() <= b.bottom() and b.top() <= a.bottom()
    return a.left() - b.left() if side_by_side else a.top() - b.top()


def _tab_stops(container: QWidget) -> Iterator[QWidget]:
    """Yield the widgets that Tab visits, in reading order.

    Labels are skipped: dozens have a link to a rule, and F1 leads there too.
    """
    children = (each for each in container.children() if isinstance(each, QWidget))
    shown = [
        child
        for child in children
        if child.isVisible() and child.isEnabled() and not child.isWindow()
    ]
    for child in sorted(shown, key=cmp_to_key(_compare_positions)):
        tabbed = child.focusPolicy().value & Qt.FocusPolicy.TabFocus.value
        if tabbed and not child.focusProxy() and not isinstance(child, QLabel):
            yield child
        yield from _tab_stops(child)


def move_focus(window: QWidget, *, forwards: bool) -> bool:
    """Move the focus on, in reading order. Return False if it has nowhere to go."""
    stops, focused = list(_tab_stops(window))[:: 1 if forwards else -1], window.focusWidget()
    if not stops:
        return False
    following = stops[(stops.index(focused) + 1) % len(stops) if focused in stops else 0]
    window.setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)  # Or no focus ring is drawn.
    reasons = Qt.FocusReason
    following.setFocus(reasons.TabFocusReason if forwards else reasons.BacktabFocusReason)
    return True


class EnterKeyFilter(QObject):
    """An event filter that lets Enter press the focused button, as Qt does only in dialogs.

    It watches the button and not the window: the Enter that ends a typed order also reaches the
    window, and would answer the question that the order has just raised.
    """

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._watch)

    def _watch(self, _before: QWidget | None, focused: QWidget | None) -> None:
        if isinstance(focused, QAbstractButton) and focused.window() is self.parent():
            focused.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            return False
        if isinstance(watched, QAbstractButton) and not event.isAutoRepeat():
            watched.click()
        return True
