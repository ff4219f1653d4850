"""What every tool has."""

from typing import ClassVar

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from hexwright.ui.canvas.map_scene import Pointer
from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.canvas.overlay import Overlay
from hexwright_engine.board.grid import Grid
from hexwright_engine.model.state import State


class Tool(QObject):
    id: ClassVar[str]
    """Also the name of its icon."""
    name: ClassVar[str]
    shortcut: ClassVar[str]
    usage: str
    """How to use it, in one line."""
    in_play: ClassVar[bool] = False
    cursor: ClassVar[Qt.CursorShape] = Qt.CursorShape.CrossCursor

    finished = Signal()
    """Escape was pressed with nothing left to cancel."""

    def __init__(self, canvas: MapView) -> None:
        super().__init__(canvas)
        self.canvas, self.document = canvas, canvas.document
        self.pointer: Pointer | None = None
        self.options: QWidget | None = None
        """Shown above the map while the tool is in hand."""
        self.build()

    @property
    def view(self) -> State:
        return self.document.view

    @property
    def grid(self) -> Grid:
        return self.document.view.board.grid

    @property
    def is_available(self) -> bool:
        """Under the map's rules."""
        return True

    def build(self) -> None:
        """Set up its state and its options."""

    def refresh(self) -> None:
        """It was taken up, or the view or the selection has changed."""

    def cancel(self) -> bool:
        """Give up one stage of the gesture under way. False if there was none."""
        return False

    def turn(self, sides: int) -> bool:
        """Turn what it holds. False if it holds nothing that turns."""
        return False

    def deactivate(self) -> None:
        while self.cancel():
            pass
        self.pointer = None

    def press(self, pointer: Pointer) -> None:
        pass

    def double_click(self, pointer: Pointer) -> None:
        self.press(pointer)

    def hover(self, pointer: Pointer | None) -> None:
        self.pointer = pointer

    def release(self, pointer: Pointer) -> None:
        pass

    def key(self, event: QKeyEvent) -> bool:
        if event.key() != Qt.Key.Key_Escape:
            return False
        if not self.cancel():
            self.finished.emit()
        return True

    def wheel(self, notches: int, modifiers: Qt.KeyboardModifier) -> bool:
        return False

    def paint(self, overlay: Overlay) -> None:
        if self.pointer and self.pointer.on_map:
            overlay.ring(self.pointer.cell)
