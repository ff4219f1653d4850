"""The table in which the strengths and sides of counters are typed beside their pictures."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QComboBox,
    QDialogButtonBox,
    QHeaderView,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from hexwright.document.editor import GameEditor
from hexwright.ui.widgets import basics
from hexwright.ui.widgets.base_dialog import Dialog
from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.edit import Edit
from hexwright_engine.model.state import State
from hexwright_engine.ruleset import registry, validation
from hexwright_engine.ruleset.edits import setup_edits, strength_edits
from hexwright_engine.ruleset.edits.strength_edits import StrengthRow
from hexwright_engine.text import _

_PICTURE = 72
NAME, FRONT, BACK, SIDE = range(4)


def edit_strengths(parent: QWidget, editor: GameEditor) -> None:
    """Show the table, if the GM may change the units."""
    if editor.check_can_edit("units"):
        StrengthsDialog(parent, editor).run()


class StrengthsDialog(Dialog):
    """One row for each type of counter. Those that are in the game come first."""

    def __init__(self, parent: QWidget, editor: GameEditor) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Strengths and sides"))
        self._editor, state = editor, editor.state
        self._used = {unit.type for unit in state.units.values()}
        rows = strength_edits.rows_of(state).items()
        self._rows = dict(sorted(rows, key=lambda row: row[0] not in self._used))
        self._sides: dict[str, QComboBox] = {}

        self.table = table = QTableWidget(len(self._rows), 4)
        table.setIconSize(QSize(_PICTURE, _PICTURE))
        table.setAccessibleName(self.windowTitle())
        table.setHorizontalHeaderLabels([_("Counter"), _("Front side"), _("Back side"), _("Side")])
        table.horizontalHeader().setDefaultSectionSize(170)
        table.horizontalHeader().setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(_PICTURE + 6)
        for index, (name, row) in enumerate(self._rows.items()):
            self._fill_row(index, name, row)
        table.setCurrentCell(0, FRONT)
        table.itemChanged.connect(self._check_text)
        table.itemDelegate().closeEditor.connect(self._go_down_on_enter)

        self.message = basics.label(wrap=True)
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel)
        buttons.accepted.connect(partial(self._apply, state.rules))
        buttons.rejected.connect(self.reject)
        for rules in registry.rule_sets().values():
            if rules.adoption and rules.id != state.rules and state.board.grid.kind in rules.grids:
                text = _("Switch the rules to “{rules}”").format(rules=_(rules.name))
                switch = basics.button(text, partial(self._apply, rules.id))
                buttons.addButton(switch, QDialogButtonBox.ButtonRole.ActionRole)
        hint = _(
            "Check or type each counter's attack, defence and movement, like 4-3-6. Under rules "
            "that read them, a counter with no strengths or no side takes no part."
        )
        layout = QVBoxLayout(self)
        for widget in (basics.label(hint, wrap=True), table, self.message, buttons):
            layout.addWidget(widget)
        self.resize(820, 640)

    def _fill_row(self, index: int, name: str, row: StrengthRow) -> None:
        state = self._editor.state
        title = QTableWidgetItem(name)
        title.setFlags(Qt.ItemFlag.ItemIsEnabled)
        self.table.setItem(index, NAME, title)
        for column, text, key in ((FRONT, row.front, "picture"), (BACK, row.back, "back_picture")):
            item = QTableWidgetItem(text)
            if asset := state.types[name].values.get(key):
                image = self._editor.view_state.image_cache.at_least(asset, 2 * _PICTURE)
                item.setIcon(QIcon(QPixmap.fromImage(image)))
            self.table.setItem(index, column, item)
        if name in self._used:
            self._sides[name] = sides = QComboBox()
            sides.setAccessibleName(_("Side"))
            if row.side is None:
                sides.addItem(_("Several"), None)
            for side in ("", *(side.id for side in state.sides)):
                sides.addItem(state.side_title(side) or _("None"), side)
            sides.setCurrentIndex(0 if row.side is None else sides.findData(row.side))
            self.table.setCellWidget(index, SIDE, basics.row(sides))

    def _go_down_on_enter(self, _editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache and not self.message.text():
            row = min(self.table.currentRow() + 1, self.table.rowCount() - 1)
            self.table.setCurrentCell(row, self.table.currentColumn())

    def _check_text(self, item: QTableWidgetItem) -> None:
        """Say at once what is wrong with a text that was typed."""
        try:
            strength_edits.parse(item.text())
        except InvalidValue as error:
            self.message.setText(error.message)
        else:
            self.message.clear()

    def _changed_rows(self) -> dict[str, StrengthRow]:
        """Return the rows that differ. Raise InvalidValue, and go there, if one is mistyped."""
        changed = {}
        for index, (name, old) in enumerate(self._rows.items()):
            texts = []
            for column in (FRONT, BACK):
                item = self.table.item(index, column)
                texts.append(item.text() if item else "")
                try:
                    strength_edits.parse(texts[-1])
                except InvalidValue:
                    self.table.setCurrentCell(index, column)
                    raise
            side = self._sides[name].currentData() if name in self._sides else None
            if (row := StrengthRow(texts[0], texts[1], side)) != old:
                changed[name] = row
        return changed

    def _apply(self, rules: str) -> None:
        self.table.setFocus()  # It ends the typing in a cell.
        try:
            rows = self._changed_rows()
            validation.check_state(_edited(self._editor.state, rows, rules).state)
        except InvalidValue as error:
            self.message.setText(error.message)
            return
        is_unchanged = not rows and rules == self._editor.state.rules
        if is_unchanged or self._editor.edit(_edited, rows, rules):
            self.accept()


def _edited(state: State, rows: dict[str, StrengthRow], rules: str) -> Edit:
    edit = strength_edits.set_rows(state, rows)
    if rules == state.rules:
        return edit
    return setup_edits.set_settings(edit.state, state.title, rules, {})
