"""The dialog for a map's title, its rules and their options."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QVBoxLayout, QWidget

from hexwright.document import Document
from hexwright.widgets import basics
from hexwright.widgets.editors import FieldForm
from hexwright_engine.game import registry
from hexwright_engine.game.edits import setup
from hexwright_engine.game.fields import Field, defaults
from hexwright_engine.text import _

_MOST_OF_SCREEN = 0.85


def _flattened(options: Iterable[Field]) -> Iterator[Field]:
    """A group of options cannot be switched off as a unit's can, so it is just a heading."""
    for option in options:
        if option.shape != "group":
            yield option
        for place, part in enumerate(option.fields):
            heading = "" if place else option.label
            yield replace(part, key=f"{option.key}.{part.key}", heading=heading, rule=option.rule)


class SettingsDialog(QDialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Map settings"))
        self.resize(520, 0)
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
        self.scroller = basics.scrolling(QWidget())
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self._apply)
        buttons.rejected.connect(self.reject)
        column = QVBoxLayout(self)
        column.addLayout(form)
        column.addWidget(self.scroller, 1)
        column.addWidget(self.problem)
        column.addWidget(buttons)
        document.refused.connect(self.problem.setText)
        self._offer_options()

    def _offer_options(self) -> None:
        state = self._document.state
        self._fields = tuple(_flattened(registry.rule_sets()[self.rules.key].options))
        self._options = dict(state.options) if self.rules.key == state.rules else {}
        self.options = FieldForm(self._fields, self._document, self._set)
        self.options.rows.setContentsMargins(0, 0, 8, 0)
        self._display()
        self.scroller.setWidget(self.options)
        self._fit()

    def _fit(self) -> None:
        """As large as the options need, while that fits on the screen."""
        wanted = self.options.sizeHint()
        bar = self.scroller.verticalScrollBar().sizeHint().width()
        self.scroller.setMinimumWidth(self.options.minimumSizeHint().width() + bar)
        around = self.sizeHint() - self.scroller.sizeHint()
        room = self.screen().availableSize() * _MOST_OF_SCREEN
        self.resize(self.width(), min(around.height() + wanted.height(), room.height()))

    def _set(self, key: str, value: Any) -> None:
        group, _dot, part = key.partition(".")
        self._options[group] = {**self._options.get(group, {}), part: value} if part else value
        self._display()

    def _display(self) -> None:
        parts = {
            f"{group}.{part}": value
            for group, values in self._options.items()
            if isinstance(values, dict)
            for part, value in values.items()
        }
        self.options.display([{**defaults(self._fields), **self._options, **parts}])

    def _apply(self) -> None:
        self.setFocus()  # So that a value which is still being typed counts.
        title = self.title.text().strip()
        if self._document.edit(setup.set_settings, title, self.rules.key, self._options):
            self.accept()
