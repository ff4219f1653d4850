"""Lets a host change the window's game, between the things that the GM does."""

from collections import deque
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication

from hexwright.document.document import Document
from hexwright.host import defaults
from hexwright.host.owner import GameOwner
from hexwright_engine.errors import FileError
from hexwright_engine.session.session import Session
from hexwright_engine.text import _

_RETRY_MS = 100


class WorkQueue(QObject):
    """Runs work from any thread on the window's, once the game is free to change."""

    held_changed = Signal()
    """Emitted when work starts or stops being held back by a dialog."""
    _added = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._storage = document.storage
        self._waiting: deque[Callable[[], None]] = deque()
        self._is_closed = False
        self.is_held = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._run_next)
        self._added.connect(self._run_soon, Qt.ConnectionType.QueuedConnection)

    def add(self, work: Callable[[], None]) -> None:
        self._waiting.append(work)
        self._added.emit()

    def flush(self) -> None:
        """Run all that waits. A host that is stopping only turns it down."""
        self._is_closed = True
        while self._waiting:
            self._waiting.popleft()()

    def _is_busy(self) -> bool:
        """Return whether the GM is in the middle of something that counts on the game as it is.

        A modal dialog holds a state or a step's index, or saves or exports on another thread.
        """
        is_dragging = self._storage.has_pending_edit and bool(QApplication.mouseButtons())
        return is_dragging or QApplication.activeModalWidget() is not None

    def _run_soon(self) -> None:
        self._timer.start(0)

    def _run_next(self) -> None:
        is_held = bool(self._waiting) and QApplication.activeModalWidget() is not None
        if is_held != self.is_held:
            self.is_held = is_held
            self.held_changed.emit()
        if not self._waiting:
            return
        if not self._is_closed and self._is_busy():
            self._timer.start(_RETRY_MS)
        else:
            self._run_soon()  # One at a time, so that the GM's input gets in between.
            self._waiting.popleft()()


class WindowOwner(GameOwner):
    """Holds the window's game for a host, and stores it in the working copy."""

    def __init__(self, document: Document, show_change: Callable[[], None]) -> None:
        self._document, self._show_change = document, show_change
        self.queue = WorkQueue(document)

    def submit(self, work: Callable[[], None]) -> None:
        self.queue.add(work)

    def session(self) -> Session:
        self._document.editor.commit_pending_edit()
        return self._document.storage.root_session

    def store(self) -> None:
        if not self._document.rescue():
            raise FileError(_("No working copy: save often"))

    def take_defaults(self) -> None:
        if (session := self.session()).state.seating == "no-gm":
            defaults.take_defaults(session)

    def show_change(self) -> None:
        self._show_change()
