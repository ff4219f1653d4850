"""An event filter that tells when a widget is pointed at, by the mouse or by the keyboard."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget


class HoverWatcher(QObject):
    """Calls back with whether a widget is pointed at or has the focus."""

    def __init__(self, widget: QWidget, on_change: Callable[[bool], object]) -> None:
        super().__init__(widget)
        self._on_change = on_change
        self._is_pointed = False
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind in (QEvent.Type.Enter, QEvent.Type.FocusIn):
            self._is_pointed = True
            self._on_change(True)
        elif self._is_pointed and kind in (
            QEvent.Type.Leave,
            QEvent.Type.FocusOut,
            QEvent.Type.Hide,
        ):
            self._is_pointed = False
            self._on_change(False)
        return False
