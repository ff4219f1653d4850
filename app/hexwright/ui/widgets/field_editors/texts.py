"""Editors of values that are typed."""

from typing import Any

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from hexwright.ui.widgets import basics
from hexwright.ui.widgets.field_editors.base import MIXED, Editor, common_value
from hexwright_engine.errors import HexwrightError
from hexwright_engine.ruleset.names import find_unit, unit_name
from hexwright_engine.text import _


def _words(text: str) -> list[str]:
    return [word.strip() for word in text.split(",") if word.strip()]


class TextEditor(Editor):
    """An editor of one line of text, or of a list of words with commas between them."""

    def build(self) -> None:
        self._line = QLineEdit()
        self._line.editingFinished.connect(self._finished)
        self.add_widgets(self._line)

    def _finished(self) -> None:
        if self._line.isModified():
            self._line.setModified(False)
            try:
                self.emit_value(self._parsed(self._line.text().strip()))
            except HexwrightError as error:
                self.input_rejected.emit(str(error))
                self.display(common_value(self.values))

    def _parsed(self, text: str) -> Any:
        return _words(text) if self.field.shape == "words" else text

    def display(self, value: Any) -> None:
        self._line.setPlaceholderText(_("mixed") if value is MIXED else "")
        text = "" if value is MIXED else ", ".join(value) if isinstance(value, list) else value
        if text != self._line.text():
            self._line.setText(text)


class ProseEditor(Editor):
    """An editor of several lines of text."""

    wide = True

    def build(self) -> None:
        self._text = QPlainTextEdit(tabChangesFocus=True)
        self._text.setFixedHeight(5 * self.fontMetrics().lineSpacing())
        self._text.installEventFilter(self)
        self.box.addWidget(basics.label(_(self.field.label)))
        self.add_widgets(self._text)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut and self._text.document().isModified():
            self._text.document().setModified(False)
            self.emit_value(self._text.toPlainText().strip())
        return False

    def display(self, value: Any) -> None:
        if (text := "" if value is MIXED else value) != self._text.toPlainText():
            self._text.setPlainText(text)


class CellEditor(TextEditor):
    """An editor of a cell, by its label."""

    def _parsed(self, text: str) -> Any:
        return list(self.view_state.view.board.grid.cell(text)) if text else None

    def display(self, value: Any) -> None:
        grid = self.view_state.view.board.grid
        super().display(value if value is MIXED else grid.name(tuple(value)) if value else "")


class CellsEditor(TextEditor):
    """An editor of a list of cells, by their labels."""

    def _parsed(self, text: str) -> Any:
        grid = self.view_state.view.board.grid
        return [list(grid.cell(label)) for label in text.replace(",", " ").split()]

    def display(self, value: Any) -> None:
        name = self.view_state.view.board.grid.name
        super().display(value if value is MIXED else list(map(name, self.field.cells_in(value))))


class UnitsEditor(TextEditor):
    """An editor of a list of units, by their names."""

    def _parsed(self, text: str) -> Any:
        return [find_unit(self.view_state.view, word) for word in _words(text)]

    def display(self, value: Any) -> None:
        view = self.view_state.view
        super().display(value if value is MIXED else [unit_name(view, unit) for unit in value])
