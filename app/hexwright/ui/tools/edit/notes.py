"""The tools that add text and arrows, for everyone or for the GM alone."""

import math

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit

from hexwright.render.object_layers import draw_note
from hexwright.ui.canvas.map_scene import Pointer
from hexwright.ui.canvas.overlay import Overlay
from hexwright.ui.tools.edit.base import EditTool
from hexwright.ui.widgets import basics
from hexwright_engine.board.board import Note
from hexwright_engine.board.grid import Point
from hexwright_engine.ruleset.edits import selection_edits
from hexwright_engine.text import N_, _

_MIN_ARROW_LENGTH = 0.25
"""The shortest drag, in cells, that makes an arrow."""


class _NoteTool(EditTool):
    """The base of the note tools, with their colour and "GM only" options."""

    in_play = True

    def build(self) -> None:
        self.start: Point | None = None
        self.colour = basics.ColourButton(Note(()).colour)
        self.gm_only = QCheckBox(_("GM only"))
        self.options = basics.row(self.colour, self.gm_only)

    def note(self, *points: Point, text: str = "") -> Note:
        """Return a note at these points, with the chosen options."""
        return Note(points, text, self.colour.colour, gm_only=self.gm_only.isChecked())

    def cancel(self) -> bool:
        start, self.start = self.start, None
        return start is not None


class TextTool(_NoteTool):
    """A tool that adds a text note, typed on the map."""

    id, name, shortcut = "text", N_("Text"), "T"
    usage = N_("Click where the text goes, type it, and press Enter.")
    cursor = Qt.CursorShape.IBeamCursor

    def build(self) -> None:
        super().build()
        self.line = QLineEdit(self.canvas, alignment=Qt.AlignmentFlag.AlignCenter)
        self.line.setAccessibleName(_("Text"))
        self.line.resize(220, self.line.sizeHint().height())
        self.line.hide()
        self.line.editingFinished.connect(self._finish)
        self.line.installEventFilter(self)
        self.view_state.opened.connect(self.cancel)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        return escape and event.type() == QEvent.Type.KeyPress and self.cancel()

    def release(self, pointer: Pointer) -> None:
        self._finish()
        if not pointer.right and self.editor.check_can_edit("notes"):
            self.start = pointer.point
            corner = self.canvas.frame.point(self.start).toPoint() - self.line.rect().center()
            room = self.canvas.size() - self.line.size()
            self.line.move(
                max(0, min(corner.x(), room.width())), max(0, min(corner.y(), room.height()))
            )
            self.line.show()
            self.line.setFocus()

    def _finish(self) -> None:
        start, text = self.start, self.line.text().strip()
        self.cancel()
        if start and text:
            self.editor.edit(selection_edits.add_note, self.note(start, text=text))

    def cancel(self) -> bool:
        typing = super().cancel()
        if self.line.hasFocus():
            self.canvas.setFocus()
        self.line.hide()
        self.line.clear()
        return typing

    def deactivate(self) -> None:
        self._finish()  # A click on the tool bar takes no focus, and would lose what was typed.
        super().deactivate()

    def paint(self, overlay: Overlay) -> None:
        pass


class ArrowTool(_NoteTool):
    """A tool that adds an arrow by dragging."""

    id, name, shortcut = "arrow", N_("Arrow"), "A"
    usage = N_("Drag from the tail to the head.")

    def press(self, pointer: Pointer) -> None:
        self.start = None if pointer.right else pointer.point

    def release(self, pointer: Pointer) -> None:
        start, self.start = self.start, None
        is_long = start and math.dist(start, pointer.point) > _MIN_ARROW_LENGTH
        if start and is_long and self.editor.check_can_edit("notes"):
            self.editor.edit(selection_edits.add_note, self.note(start, pointer.point))

    def paint(self, overlay: Overlay) -> None:
        if self.start and self.pointer:
            draw_note(overlay.painter, overlay.frame, self.note(self.start, self.pointer.point))
