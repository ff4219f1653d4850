"""The tool that makes the cells' labels match those on a printed map."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QRegion, QShortcut
from PySide6.QtWidgets import QLineEdit

from hexwright.render import base_layers
from hexwright.ui.canvas.map_scene import Pointer
from hexwright.ui.canvas.overlay import ACCENT, TONE_COLOURS, Overlay
from hexwright.ui.tools.edit.base import EditTool
from hexwright.ui.widgets import basics
from hexwright_engine.board import label_fitting
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.edit import Edit
from hexwright_engine.model.state import State
from hexwright_engine.ruleset.edits import board_edits
from hexwright_engine.text import N_, _


class MatchLabelsTool(EditTool):
    """A tool that relabels the grid from the labels that the user types for clicked cells."""

    id, name, shortcut = "labels", N_("Match the labels"), "J"
    usage = N_("Click a cell and type its printed label. If others are wrong, do one of those too.")

    def build(self) -> None:
        self._cell: Cell | None = None
        self._printed: dict[Cell, str] = {}
        self.line = QLineEdit(placeholderText=_("Click a cell"))
        self.line.setEnabled(False)
        self.line.setAccessibleName(_("Printed label"))
        self.line.setFixedWidth(120)
        self.line.returnPressed.connect(self._apply_label)
        self.cell_to_check: Cell | None = None
        self.advice = basics.label(quiet=True)
        self.options = basics.row(basics.label(_("Printed label")), self.line, self.advice, None)
        escape = QShortcut(QKeySequence(Qt.Key.Key_Escape), self.line)
        escape.setContext(Qt.ShortcutContext.WidgetShortcut)
        escape.activated.connect(lambda: self._select_cell(None))

    def refresh(self) -> None:
        # After an undo, or a change in the Grid panel, what was typed no longer holds.
        self._set_printed(label_fitting.labels_that_hold(self.grid, self._printed))

    def _set_printed(self, printed: dict[Cell, str]) -> None:
        """Keep the labels typed so far, and say whether they settle the numbering."""
        self._printed = printed
        self.cell_to_check = label_fitting.cell_to_check(self.grid, printed) if printed else None
        if self.cell_to_check:
            self.advice.setText(_("Now do the cell that is marked in orange."))
        else:
            self.advice.setText(_("Only one numbering fits these labels.") if printed else "")

    def press(self, pointer: Pointer) -> None:
        if self.grid.encloses(pointer.cell) and not pointer.right:
            self._select_cell(pointer.cell)

    def _select_cell(self, cell: Cell | None) -> None:
        self._cell = cell
        if cell is None and self.line.hasFocus():
            self.canvas.setFocus()
        self.line.setEnabled(cell is not None)
        self.line.setText(self.grid.name(cell) if cell else "")
        if cell:
            self.line.setFocus()
            self.line.selectAll()
        self.canvas.viewport().update()

    def _apply_label(self) -> None:
        if self._cell is None or not self.editor.check_can_edit("grid"):
            return
        printed = {**self._printed, self._cell: self.line.text().strip()}
        if self.editor.edit(_relabelled, printed):
            self._set_printed(printed)
            self._select_cell(None)
        else:
            self.line.selectAll()

    def cancel(self) -> bool:
        if self._cell:
            self._select_cell(None)
            return True
        printed = self._printed
        self._set_printed({})
        return bool(printed)

    def paint(self, overlay: Overlay) -> None:
        for cell in filter(None, (self.cell_to_check, self._cell)):
            _uncover(overlay, cell)
        overlay.cells(self._printed, ACCENT, 0.2, 2)
        if self.cell_to_check:
            overlay.cells([self.cell_to_check], TONE_COLOURS["risky"], 0.2, 3)
        if self._cell:
            overlay.cells([self._cell], ACCENT, 0, 3)
        super().paint(overlay)


def _uncover(overlay: Overlay, cell: Cell) -> None:
    """Paint the bare image in a cell, since the map's own label often hides the printed one."""
    painter, outline = overlay.painter, overlay.frame.polygon(cell)
    painter.save()
    painter.setClipRegion(QRegion(outline.toPolygon()), Qt.ClipOperation.IntersectClip)
    base_layers.draw_image(painter, overlay.model, overlay.frame, outline.boundingRect())
    painter.restore()


def _relabelled(state: State, printed: dict[Cell, str]) -> Edit:
    return board_edits.set_grid(state, label_fitting.fit_to_labels(state.board.grid, printed))
