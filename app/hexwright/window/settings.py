"""The dialog for a map's title, its rules and their options."""

from typing import Any

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QVBoxLayout, QWidget

from hexwright.document import Document
from hexwright.widgets import basics
from hexwright.widgets.editors import FieldForm
from hexwright_engine.game import registry
from hexwright_engine.game.edits import setup
from hexwright_engine.game.fields import defaults
from hexwright_engine.text import _


class SettingsDialog(QDialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Map settings"))
        self.setMinimumWidth(420)
        self._document, state = document, document.state
        self._options: dict[str, Any] = {}
        self.title = QLineEdit(state.title)
        self.rules = basics.Chooser(
            (key, _(each.name)) for key, each in registry.rule_sets().items()
        )
        self.rules.show_key(state.rules)
        self.rules.chosen.connect(self._offer_options)
        self.problem = basics.label(wrap=True, bold=True)
        form = basics.form()
        form.addRow(_("Title"), self.title)
        form.addRow(_("Rules"), self.rules)
        self._holder = QVBoxLayout()
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self._apply)
        buttons.rejected.connect(self.reject)
        column = QVBoxLayout(self)
        column.addLayout(form)
        column.addLayout(self._holder)
        column.addStretch()
        column.addWidget(self.problem)
        column.addWidget(buttons)
        document.refused.connect(self.problem.setText)
        self._offer_options()

    def _offer_options(self) -> None:
        state, fields = self._document.state, registry.rule_sets()[self.rules.key].options
        self._options = dict(state.options) if self.rules.key == state.rules else {}
        basics.empty(self._holder)
        self.options = FieldForm(fields, self._document, self._set)
        self._holder.addWidget(self.options)
        self._display()

    def _set(self, key: str, value: Any) -> None:
        self._options[key] = value
        self._display()

    def _display(self) -> None:
        usual = defaults(registry.rule_sets()[self.rules.key].options)
        self.options.display([{**usual, **self._options}])

    def _apply(self) -> None:
        title = self.title.text().strip()
        if self._document.edit(setup.set_settings, title, self.rules.key, self._options):
            self.accept()
