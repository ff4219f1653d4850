"""The dialog with a tab for each of the rules' tables."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QDialogButtonBox, QTabWidget, QVBoxLayout, QWidget

from hexwright.document.editor import GameEditor
from hexwright.document.view_state import ViewState
from hexwright.ui.dialogs.rule_tables.text_table import TextTable
from hexwright.ui.widgets import basics, common_dialogs, theme
from hexwright.ui.widgets.base_dialog import Dialog
from hexwright.ui.widgets.field_editors import FieldForm
from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.messages import Message
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.edits import rule_edits
from hexwright_engine.ruleset.rule_tables import (
    CellError,
    Contents,
    Position,
    RuleTable,
    join_cells,
)
from hexwright_engine.text import _

_SETTINGS_WIDTH = 440


class RuleTableTab(QWidget):
    """One table with its settings. It is checked after every change, and a wrong cell is marked."""

    def __init__(self, table: RuleTable, view_state: ViewState) -> None:
        super().__init__()
        self.table, self._view_state = table, view_state
        self._settings = dict(table.setting_values(view_state.view))
        self._messages: dict[Position, Message] = {}
        self.problem = ""
        self.wrong_cell: Position | None = None
        self.form = FieldForm(table.settings, view_state, self._set)
        self.form.setMaximumWidth(_SETTINGS_WIDTH)
        self.form.display([self._settings])
        self.cells = TextTable(table.rows(view_state.view))
        self.cells.setAccessibleName(_(table.title))
        self.status = basics.label(wrap=True, bold=True)
        paste = basics.button(_("Paste a whole table"), lambda: self.cells.paste(whole=True))
        copy = basics.button(_("Copy the table"), self._copy)
        column = QVBoxLayout(self)
        column.addWidget(basics.label(_(table.hint), wrap=True, quiet=True))
        column.addWidget(self.form)
        column.addWidget(self.cells, 1)
        column.addWidget(self.status)
        column.addWidget(basics.row(paste, copy, None))
        self.form.setVisible(bool(table.settings))
        self.cells.edited.connect(self.check)
        self.cells.currentCellChanged.connect(self._show_status)
        for part in (self.cells, self.form):
            part.input_rejected.connect(self._show_problem)
        self._first_contents = self.contents()
        self.check()

    def contents(self) -> Contents:
        rows, columns = self.cells.filled()
        return Contents(
            [[self.cells.text_at(row, column) for column in columns] for row in rows],
            dict(self._settings),
            {index: self.cells.former_name(row) for index, row in enumerate(rows)},
        )

    @property
    def is_changed(self) -> bool:
        return self.contents() != self._first_contents

    def _set(self, key: str, value: Any) -> None:
        self._settings[key] = value
        self.form.display([self._settings])
        self.check()

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(join_cells(self.contents().rows))

    def check(self) -> None:
        """Find what is wrong with the table as it stands, or else what its cells mean."""
        (rows, columns), found = self.cells.filled(), {}
        self.problem, self.wrong_cell = "", None
        try:
            found = self.table.remarks(self.table.write(self._view_state.view, self.contents()))
        except InvalidValue as error:
            self.problem = error.message
            if isinstance(error, CellError):
                found = {error.position: Message(error.message, tone="fatal")}
                self.wrong_cell = rows[error.position[0]], columns[error.position[1]]
        self._messages = {(rows[row], columns[col]): each for (row, col), each in found.items()}
        self.cells.mark(self._messages)
        self._show_status()

    def _show_problem(self, text: str) -> None:
        theme.with_role(self.status, "fatal").setText(text)

    def _show_status(self) -> None:
        """Show the problem; or else a doubtful cell's remark; or else the current cell's."""
        if self.problem:
            self._show_problem(self.problem)
            return
        current = self._messages.get((self.cells.currentRow(), self.cells.currentColumn()))
        doubtful = next((each for each in self._messages.values() if each.tone == "risky"), None)
        shown = current or doubtful or Message("")
        theme.with_role(self.status, "risky" if shown.tone == "risky" else "").setText(shown.text)


class RuleTablesDialog(Dialog):
    """A dialog for all the tables, which are changed together as one step."""

    def __init__(self, parent: QWidget, editor: GameEditor, first: RuleTable) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("The game's tables"))
        self.resize(940, 620)
        self._editor, view_state = editor, editor.view_state
        tables = registry.rules_of(view_state.view).setup.rule_tables
        self.pages = [RuleTableTab(table, view_state) for table in tables]
        self.tabs = QTabWidget()
        for page in self.pages:
            self.tabs.addTab(page, basics.escape_mnemonic(_(page.table.title)))
        self.tabs.setCurrentIndex(tables.index(first))
        self.problem = theme.with_role(basics.label(wrap=True, bold=True), "fatal")
        self.problem.hide()
        view_state.refused.connect(self.problem.setText)
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Ok | standard.Cancel)
        buttons.accepted.connect(self._apply)
        buttons.rejected.connect(self.reject)
        column = QVBoxLayout(self)
        for widget in (self.tabs, self.problem, buttons):
            column.addWidget(widget)
        self.pages[tables.index(first)].cells.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Ignore Enter, which ends the typing of a cell and should not close the dialog too."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)

    def reject(self) -> None:
        question = _("Discard your changes to the tables?")
        is_changed = any(page.is_changed for page in self.pages)
        if not is_changed or common_dialogs.confirm(self, question, _("Discard")):
            super().reject()

    def _apply(self) -> None:
        self.finish_typing()
        changed = [page for page in self.pages if page.is_changed]
        if wrong := next((page for page in changed if page.problem), None):
            self.tabs.setCurrentWidget(wrong)
            if wrong.wrong_cell:
                wrong.cells.setCurrentCell(*wrong.wrong_cell)
            wrong.cells.setFocus()
            return
        tables = [(page.table, page.contents()) for page in changed]
        if not tables or self._editor.edit(rule_edits.set_tables, tables):
            self.accept()
        else:
            self.problem.show()
