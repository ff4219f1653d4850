"""Opens files that are double-clicked on macOS, where they come as events and not as arguments."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication


class FileOpenEventFilter(QObject):
    """An event filter that opens files. It sees every event, so install it only on macOS."""

    def __init__(self, parent: QObject, open_path: Callable[[Path], None]) -> None:
        super().__init__(parent)
        self._open_path = open_path
        self._requested_path = Path()
        self._timer = QTimer(self, interval=50)
        self._timer.timeout.connect(self._open)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent) or not event.file():
            return False
        self._requested_path = Path(event.file())
        self._timer.start()
        return True

    def _open(self) -> None:
        # The map must not change under a dialog that is asking about it.
        if not QApplication.activeModalWidget():
            self._timer.stop()
            self._open_path(self._requested_path)
