"""The base class of every tool."""

from typing import ClassVar

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from hexwright.ui.canvas.map_scene import Pointer
from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.canvas.overlay import Overlay
from hexwright_engine.board.grid import Grid
from hexwright_engine.model.state import State
from hexwright_engine.session.seat_client import SeatClient


class Tool(QObject):
    """A way to use the pointer on the map. It knows only what the viewer may know."""

    id: ClassVar[str]
    """A name for the code, which is also that of its icon."""
    name: ClassVar[str]
    shortcut: ClassVar[str]
    usage: str
    """One line on how to use it, for the status bar."""
    in_play: ClassVar[bool] = False
    cursor: ClassVar[Qt.CursorShape] = Qt.CursorShape.CrossCursor

    finished = Signal()
    """Emitted to hand back to the default tool, as by Escape with nothing left to cancel."""

    def __init__(self, canvas: MapView) -> None:
        super().__init__(canvas)
        self.canvas, self.view_state = canvas, canvas.view_state
        self.pointer: Pointer | None = None
        self.options: QWidget | None = None
        """Shown above the map while the tool is active."""
        self.build()

    @property
    def view(self) -> State:
        return self.view_state.view

    @property
    def client(self) -> SeatClient:
        return self.view_state.client

    @property
    def grid(self) -> Grid:
        return self.view_state.view.board.grid

    @property
    def is_available(self) -> bool:
        """Whether the map's rules have any use for it."""
        return True

    @property
    def is_folded(self) -> bool:
        """Whether such a map seldom needs it, so that it is listed only under More tools."""
        return False

    def build(self) -> None:
        """Set up the tool's state and its options."""

    def refresh(self) -> None:
        """Update the tool when it is activated, and when the view or the selection changes."""

    def cancel(self) -> bool:
        """Undo one stage of the gesture under way, and return whether there was one."""
        return False

    def turn(self, sides: int) -> bool:
        """Turn what the tool holds by this many facings, and return whether it holds any such."""
        return False

    def deactivate(self) -> None:
        """Cancel everything under way, before another tool is activated."""
        while self.cancel():
            pass
        self.pointer = None

    def press(self, pointer: Pointer) -> None:
        """Handle the press of a button."""

    def double_click(self, pointer: Pointer) -> None:
        self.press(pointer)

    def hover(self, pointer: Pointer | None) -> None:
        """Follow the pointer, which is None once it has left the canvas."""
        self.pointer = pointer

    def release(self, pointer: Pointer) -> None:
        """Handle the release of a button."""

    def key(self, event: QKeyEvent) -> bool:
        """Handle a key, and return whether the tool used it."""
        if event.key() != Qt.Key.Key_Escape:
            return False
        if not self.cancel():
            self.finished.emit()
        return True

    def wheel(self, notches: int, modifiers: Qt.KeyboardModifier) -> bool:
        """Handle the wheel, and return whether the tool used it. If not, the map zooms."""
        return False

    def paint(self, overlay: Overlay) -> None:
        """Draw the tool's feedback over the map."""
        if self.pointer and self.pointer.on_map:
            overlay.ring(self.pointer.cell)
