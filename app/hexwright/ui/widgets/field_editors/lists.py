"""Editors of which things are in a list, or of how many there are of each."""

from typing import Any

from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from hexwright.ui.widgets import basics
from hexwright.ui.widgets.basics import Chooser, escape_mnemonic
from hexwright.ui.widgets.field_editors.base import Editor, common_value, show_flag, show_number
from hexwright.ui.widgets.flow_layout import FlowLayout
from hexwright_engine.board.board import terrain_name
from hexwright_engine.text import _


class CheckListEditor(Editor):
    """An editor of a list of words, with a check box for each possible word."""

    wide = True

    def build(self) -> None:
        self.box.addWidget(basics.label(_(self.field.label)))
        layout = FlowLayout(4)
        self.box.addLayout(layout)
        self._check_boxes = {
            k: QCheckBox(escape_mnemonic(_(name))) for k, name in self.field.choices.items()
        }
        for word, check_box in self._check_boxes.items():
            check_box.clicked.connect(lambda _on, word=word: self._toggle(word))
            layout.addWidget(check_box)
        self.setFocusProxy(next(iter(self._check_boxes.values())))

    def _toggle(self, word: str) -> None:
        if self._check_boxes[word].isChecked():
            self.emit_values(words if word in words else [*words, word] for words in self.values)
        else:
            self.emit_values([each for each in words if each != word] for words in self.values)

    def display(self, value: Any) -> None:
        for word, check_box in self._check_boxes.items():
            show_flag(check_box, common_value([word in words for words in self.values]))


class TallyEditor(Editor):
    """An editor of how many times each possible word is in a list."""

    wide = True

    def build(self) -> None:
        rows = QWidget()
        form = basics.form(rows)
        form.setContentsMargins(0, 0, 0, 0)
        self._spins = {word: basics.spin_box(0, 99) for word in self.field.choices}
        for word, spin in self._spins.items():
            spin.setPrefix("× ")
            spin.valueChanged.connect(lambda count, word=word: self._set(word, count))
            form.addRow(basics.label(_(self.field.choices[word])), spin)
        self.box.addWidget(basics.label(_(self.field.label)))
        self.add_widgets(rows)
        self.setFocusProxy(next(iter(self._spins.values())))

    def _set(self, word: str, count: int) -> None:
        self.emit_values(
            [key for key in self._spins for _n in range(count if key == word else words.count(key))]
            for words in self.values
        )

    def display(self, value: Any) -> None:
        for word, spin in self._spins.items():
            show_number(spin, 0, common_value([words.count(word) for words in self.values]))


class CountsEditor(Editor):
    """An editor of a number for each terrain."""

    wide = True

    def build(self) -> None:
        self._spins: dict[str, QSpinBox] = {}
        self._rows = QWidget()
        self._form = basics.form(self._rows)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._add = Chooser()
        self._add.setPlaceholderText(_("Add…"))
        self._add.chosen.connect(lambda name: self._set(name, 1))
        self.box.addWidget(basics.label(_(self.field.label), bold=True))
        self.add_widgets(self._rows, self._add)

    def _set(self, name: str, count: int) -> None:
        changed = ({**counts, name: count} for counts in self.values)
        self.emit_values({key: kept for key, kept in counts.items() if kept} for counts in changed)

    def display(self, value: Any) -> None:
        names = list(dict.fromkeys(name for counts in self.values for name in counts))
        if list(self._spins) != names:
            basics.clear_layout(self._form)
            self._spins = {name: basics.spin_box(0, int(self.field.high)) for name in names}
            for name, spin in self._spins.items():
                spin.valueChanged.connect(lambda count, name=name: self._set(name, count))
                self._form.addRow(basics.label(terrain_name(name)), spin)
        for name, spin in self._spins.items():
            show_number(spin, 0, common_value([counts.get(name, 0) for counts in self.values]))
        others = sorted(self.view_state.view.board.terrain_types.keys() - names)
        self._add.set_choices((name, terrain_name(name)) for name in others)
        self._add.set_key(None)
        self._add.setVisible(bool(others))
