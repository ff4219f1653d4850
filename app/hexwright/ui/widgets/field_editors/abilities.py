"""Editors of a card's abilities: those of the GM's own, and its own numbers for the others."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QGridLayout, QSpinBox, QVBoxLayout, QWidget

from hexwright import unit_libraries
from hexwright.ui.widgets import basics
from hexwright.ui.widgets.field_editors.base import Editor, common_value, show_flag, show_number
from hexwright_engine.model.fields import Field, Values, defaults
from hexwright_engine.text import _


def _titled_grid(title: QWidget, button: QWidget) -> QGridLayout:
    """Return a grid whose first row is a title and a small button."""
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setVerticalSpacing(2)
    grid.setColumnStretch(0, 1)
    grid.addWidget(title, 0, 0)
    grid.addWidget(button, 0, 1)
    return grid


class OwnAbilitiesEditor(Editor):
    """An editor of which of the GM's own abilities a card has, with buttons to make and change."""

    wide = True

    def build(self) -> None:
        self.check_boxes: dict[str, QCheckBox] = {}
        self._shown: list[tuple[str, str, bool]] = []
        self._rows = QVBoxLayout()
        self.box.addLayout(self._rows)
        self.new = basics.button(_("New ability…"), partial(self.ability_requested.emit, ""), "add")
        self.new.setAccessibleName(_("New ability…"))
        self.add_widgets(self.new)

    def _toggle(self, name: str) -> None:
        added = [name] if self.check_boxes[name].isChecked() else []
        self.emit_values([*(each for each in had if each != name), *added] for had in self.values)

    def display(self, value: Any) -> None:
        view = self.view_state.view
        can_design = self.view_state.client.features().has_ability_design
        self.new.setVisible(can_design)
        # One from the user's library can be changed once it is ticked, and so is in the map.
        in_map = view.tables.get(self.field.table, {}) if can_design else {}
        listings = unit_libraries.entry_listings(view, self.field.table)
        shown = [(name, each.numbers, name in in_map) for name, each in listings.items()]
        if shown != self._shown:
            self._shown = shown
            basics.clear_layout(self._rows)
            self.check_boxes = {row[0]: self._add_row(*row) for row in shown}
        for name, check_box in self.check_boxes.items():
            show_flag(check_box, common_value([name in had for had in self.values]))

    def _add_row(self, name: str, sentence: str, can_change: bool) -> QCheckBox:
        check_box, row = QCheckBox(basics.escape_mnemonic(name)), QWidget()
        check_box.clicked.connect(lambda: self._toggle(name))
        change = partial(self.ability_requested.emit, name)
        button = basics.icon_button("edit", _("Change the ability"), change)
        button.setEnabled(can_change)
        grid = _titled_grid(check_box, button)
        grid.addWidget(basics.label(sentence, wrap=True, quiet=True), 1, 0, 1, 2)
        row.setLayout(grid)
        self._rows.addWidget(row)
        return check_box


class OwnNumbersEditor(Editor):
    """An editor of a card's changes to the entries of the table that has the field's key.

    It offers the entries that the card lists in the value which the field needs.
    """

    wide = True

    def build(self) -> None:
        self.spins: dict[tuple[str, str], QSpinBox] = {}
        self._parts = {part.key: part for part in self.field.fields}
        self._shown: list[str] = []
        self._rows = QVBoxLayout()
        self.box.addLayout(self._rows)
        self.add = basics.Chooser()
        self.add.setPlaceholderText(_("Own numbers for an ability…"))
        self.add.chosen.connect(lambda name: self._set(name, self._usual(name)))
        self.add_widgets(self.add)

    def _usual(self, name: str) -> Values:
        usual = defaults(self._parts[name].fields)
        in_map = self.view_state.view.tables.get(self.field.key, {}).get(name, {})
        return {key: in_map.get(key, default) for key, default in usual.items()}

    def _set(self, name: str, numbers: Values) -> None:
        self.emit_values({**own, name: {**numbers, **own.get(name, {})}} for own in self.values)

    def _set_number(self, name: str, key: str, number: int) -> None:
        self.emit_values({**own, name: {**own.get(name, {}), key: number}} for own in self.values)

    def _reset(self, name: str) -> None:
        self.emit_values({k: each for k, each in own.items() if k != name} for own in self.values)

    def display(self, value: Any) -> None:
        shown = [name for name in self._parts if any(name in own for own in self.values)]
        if shown != self._shown:
            for spin in self.spins.values():
                spin.blockSignals(True)  # Losing the focus would report its number again.
            self._shown, self.spins = shown, {}
            basics.clear_layout(self._rows)
            for name in shown:
                self._add_rows(self._parts[name])
        for (name, key), spin in self.spins.items():
            numbers = [own.get(name, {}).get(key, self._usual(name)[key]) for own in self.values]
            low = next(field.low for field in self._parts[name].fields if field.key == key)
            show_number(spin, int(low), common_value(numbers))
        listed = {name for item in self.items for name in item.get(self.field.needs[0], ())}
        offered = [name for name in self._parts if name in listed and name not in shown]
        self.add.set_choices((name, _(self._parts[name].label)) for name in offered)
        self.add.set_key(None)
        self.add.setVisible(bool(offered))

    def _add_rows(self, part: Field) -> None:
        title, rows = basics.label(_(part.label), bold=True), QWidget()
        reset = partial(self._reset, part.key)
        grid = _titled_grid(title, basics.icon_button("remove", _("Use the usual numbers"), reset))
        for row, field in enumerate(part.fields, 1):
            self.spins[part.key, field.key] = spin = basics.spin_box(
                int(field.low), int(field.high)
            )
            spin.setAccessibleName(_(field.label))
            spin.valueChanged.connect(partial(self._set_number, part.key, field.key))
            grid.addWidget(basics.label(_(field.label), wrap=True), row, 0)
            grid.addWidget(spin, row, 1)
        rows.setLayout(grid)
        self._rows.addWidget(rows)
