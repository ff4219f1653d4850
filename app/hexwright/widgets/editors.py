"""One editor for each shape of value that a rule set can describe."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from hexwright.document import Document
from hexwright.widgets import basics, dialogs
from hexwright.widgets.basics import Chooser, ColourButton, as_text, no_mnemonic, quietly
from hexwright.widgets.tiles import Tiles
from hexwright_engine.board.board import terrain_name
from hexwright_engine.errors import HexwrightError
from hexwright_engine.game.fields import Field, defaults
from hexwright_engine.game.notation import find_unit
from hexwright_engine.text import _

MIXED = object()
"""Stands for a value that differs among the selected units."""
_HAIR = 0.01
"""The least difference that a decimal box shows."""


@dataclass(frozen=True)
class Each:
    """A new value for each thing shown, in order, so that each keeps what was not edited."""

    values: list[Any]


def for_each(value: Any, count: int) -> list[Any]:
    return value.values if isinstance(value, Each) else [value] * count


def _common(values: list[Any]) -> Any:
    return values[0] if all(value == values[0] for value in values) else MIXED


class Editor(QWidget):
    edited = Signal(object)
    """The new value, or an Each; None asks for the usual one."""
    wide = False
    """It takes a form's whole width, and brings its own label."""

    def __init__(self, field: Field, document: Document) -> None:
        super().__init__()
        self.field, self.document = field, document
        self.values: list[Any] = []
        """One for each thing shown."""
        self.setObjectName(field.key)
        self.box = QVBoxLayout(self) if self.wide else QHBoxLayout(self)
        self.box.setContentsMargins(0, 0, 0, 0)
        self.box.setSpacing(4)
        self.build()

    def build(self) -> None:
        raise NotImplementedError

    def display(self, value: Any) -> None:
        raise NotImplementedError

    def give(self, value: Any) -> None:
        self.edited.emit(value)

    def give_each(self, values: Iterable[Any]) -> None:
        new = list(values)
        self.give(Each(new) if _common(new) is MIXED else new[0])

    def hold(self, *widgets: QWidget) -> None:
        for widget in widgets:
            widget.setAccessibleName(widget.accessibleName() or _(self.field.label))
            self.box.addWidget(widget)
        self.setFocusProxy(widgets[0])


def _show_number(box: QSpinBox, low: int, value: Any, least_is: str = "") -> None:
    """A mixed value is one below the least, which the box shows as a word."""
    with quietly(box):
        box.setSpecialValueText(_("mixed") if value is MIXED else least_is)
        box.setMinimum(low - (value is MIXED))
        box.setValue(low - 1 if value is MIXED else value)


def _show_flag(box: QCheckBox, value: Any) -> None:
    box.setChecked(value is True)
    box.setTristate(value is MIXED)
    if value is MIXED:
        box.setCheckState(Qt.CheckState.PartiallyChecked)


class NumberEditor(Editor):
    def build(self) -> None:
        self._spin = basics.spin(int(self.field.low), int(self.field.high))
        self._spin.valueChanged.connect(self.give)
        self.hold(self._spin)

    def display(self, value: Any) -> None:
        _show_number(self._spin, int(self.field.low), value)


class FacingEditor(NumberEditor):
    def display(self, value: Any) -> None:
        with quietly(self._spin):
            self._spin.setWrapping(True)
            self._spin.setMaximum(len(self.document.view.board.grid.directions))
        _show_number(self._spin, int(self.field.low), value, "" if self.field.low else _("none"))


class SpanEditor(Editor):
    def build(self) -> None:
        self._spins = [basics.spin(int(self.field.low), int(self.field.high)) for _end in range(2)]
        self._spins[0].valueChanged.connect(self._set_least)
        self._spins[1].valueChanged.connect(self._set_most)
        self.hold(self._spins[0], basics.label(_("to")), self._spins[1])
        for spin in self._spins:
            self.box.setStretchFactor(spin, 1)

    def _spans(self) -> list[list[int]]:
        return [[0, value] if isinstance(value, int) else value for value in self.values]

    def _written(self, least: int, most: int) -> int | list[int]:
        return most if self.field.shape == "range" and not least else [least, most]

    def _set_least(self, least: int) -> None:
        self.give_each(self._written(least, max(least, span[1])) for span in self._spans())

    def _set_most(self, most: int) -> None:
        self.give_each(self._written(min(span[0], most), most) for span in self._spans())

    def display(self, value: Any) -> None:
        for end, spin in enumerate(self._spins):
            _show_number(spin, int(self.field.low), _common([span[end] for span in self._spans()]))


class FlagEditor(Editor):
    wide = True

    def build(self) -> None:
        self._check = QCheckBox(_(self.field.label))
        self._check.clicked.connect(lambda: self.edited.emit(self._check.isChecked()))
        self.hold(self._check)

    def display(self, value: Any) -> None:
        _show_flag(self._check, value)


def _words(text: str) -> list[str]:
    return [word.strip() for word in text.split(",") if word.strip()]


class TextEditor(Editor):
    """Also for a list of words, with commas between them."""

    def build(self) -> None:
        self._line = QLineEdit()
        self._line.editingFinished.connect(self._finished)
        self.hold(self._line)

    def _finished(self) -> None:
        if self._line.isModified():
            self._line.setModified(False)
            try:
                self.give(self._parsed(self._line.text().strip()))
            except HexwrightError as error:
                self.document.refused.emit(str(error))
                self.display(_common(self.values))

    def _parsed(self, text: str) -> Any:
        return _words(text) if self.field.shape == "words" else text

    def display(self, value: Any) -> None:
        self._line.setPlaceholderText(_("mixed") if value is MIXED else "")
        text = "" if value is MIXED else ", ".join(value) if isinstance(value, list) else value
        if text != self._line.text():
            self._line.setText(text)


class TicksEditor(Editor):
    """A list of words from a known few."""

    wide = True

    def build(self) -> None:
        self.box.addWidget(basics.label(_(self.field.label)))
        tiles = Tiles(4)
        self.box.addLayout(tiles)
        self._ticks = {k: QCheckBox(no_mnemonic(_(name))) for k, name in self.field.choices.items()}
        for word, tick in self._ticks.items():
            tick.clicked.connect(lambda _on, word=word: self._switch(word))
            tiles.addWidget(tick)
        self.setFocusProxy(next(iter(self._ticks.values())))

    def _switch(self, word: str) -> None:
        if self._ticks[word].isChecked():
            self.give_each(words if word in words else [*words, word] for words in self.values)
        else:
            self.give_each([each for each in words if each != word] for words in self.values)

    def display(self, value: Any) -> None:
        for word, tick in self._ticks.items():
            _show_flag(tick, _common([word in words for words in self.values]))


class TallyEditor(Editor):
    """How many times each of a known few words is in a list."""

    wide = True

    def build(self) -> None:
        rows = QWidget()
        form = basics.form(rows)
        form.setContentsMargins(0, 0, 0, 0)
        self._spins = {word: basics.spin(0, 99) for word in self.field.choices}
        for word, spin in self._spins.items():
            spin.setPrefix("× ")
            spin.valueChanged.connect(lambda count, word=word: self._set(word, count))
            form.addRow(basics.label(_(self.field.choices[word])), spin)
        self.box.addWidget(basics.label(_(self.field.label)))
        self.hold(rows)
        self.setFocusProxy(next(iter(self._spins.values())))

    def _set(self, word: str, count: int) -> None:
        self.give_each(
            [key for key in self._spins for _n in range(count if key == word else words.count(key))]
            for words in self.values
        )

    def display(self, value: Any) -> None:
        for word, spin in self._spins.items():
            _show_number(spin, 0, _common([words.count(word) for words in self.values]))


class ChoiceEditor(Editor):
    def build(self) -> None:
        self._chooser = Chooser((key, _(name)) for key, name in self.field.choices.items())
        self._chooser.setPlaceholderText(_("mixed"))
        self._chooser.chosen.connect(self.give)
        self.hold(self._chooser)

    def display(self, value: Any) -> None:
        self._chooser.show_key(None if value is MIXED else value)


class ColourEditor(Editor):
    def build(self) -> None:
        self._button = ColourButton()
        self._button.picked.connect(self.give)
        self._clear = basics.icon_button(
            "remove", _("The usual colour"), lambda: self.edited.emit("")
        )
        self.hold(self._button, self._clear)
        self.box.addStretch()

    def display(self, value: Any) -> None:
        self._button.show_colour("" if value is MIXED else value)
        self._clear.setVisible(bool(value) and self.field.default == "")


class PictureEditor(Editor):
    def build(self) -> None:
        self._clear = basics.icon_button("remove", _("No picture"), lambda: self.edited.emit(""))
        self.hold(basics.button(_("Choose…"), self._choose), self._clear)

    def _choose(self) -> None:
        if path := dialogs.ask_image(self):
            read = dialogs.work(self, _("Reading the image…"), lambda _p: dialogs.read_image(path))
            if read:
                self.edited.emit(self.document.session.keep(read[0]))

    def display(self, value: Any) -> None:
        self._clear.setVisible(bool(value))


class CountsEditor(Editor):
    """A number for each entry of one of the map's tables; with no table, for each terrain."""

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
        self.hold(self._rows, self._add)

    def _shown(self, name: str) -> str:
        return name if self.field.table else terrain_name(name)

    def _set(self, name: str, count: int) -> None:
        changed = ({**counts, name: count} for counts in self.values)
        self.give_each({key: kept for key, kept in counts.items() if kept} for counts in changed)

    def display(self, value: Any) -> None:
        names = list(dict.fromkeys(name for counts in self.values for name in counts))
        if list(self._spins) != names:
            basics.empty(self._form)
            self._spins = {name: basics.spin(0, int(self.field.high)) for name in names}
            for name, spin in self._spins.items():
                spin.valueChanged.connect(lambda count, name=name: self._set(name, count))
                self._form.addRow(basics.label(self._shown(name)), spin)
        for name, spin in self._spins.items():
            _show_number(spin, 0, _common([counts.get(name, 0) for counts in self.values]))
        view, table = self.document.view, self.field.table
        others = sorted(
            (view.tables.get(table, {}) if table else view.board.terrain_types).keys() - names
        )
        self._add.offer((name, self._shown(name)) for name in others)
        self._add.show_key(None)
        self._add.setVisible(bool(others))


class GroupEditor(Editor):
    """A table of values that a unit may have or lack."""

    wide = True

    def build(self) -> None:
        self._has = QCheckBox(_(self.field.label))
        self._has.clicked.connect(self._switch)
        self._inner = FieldForm(self.field.fields, self.document, self._set)
        self._inner.rows.setContentsMargins(22, 0, 0, 0)
        self.hold(self._has, self._inner)

    def _switch(self, on: bool) -> None:
        usual = defaults(self.field.fields)
        self.give_each((group or usual) if on else {} for group in self.values)

    def _set(self, key: str, value: Any) -> None:
        new = for_each(value, len(self.values))
        self.give_each({**group, key: each} for group, each in zip(self.values, new, strict=True))

    def display(self, value: Any) -> None:
        _show_flag(self._has, _common([bool(group) for group in self.values]))
        self._inner.setVisible(all(self.values))
        if all(self.values):
            self._inner.display([{**defaults(self.field.fields), **each} for each in self.values])


class DecimalEditor(Editor):
    def build(self) -> None:
        self._spin = basics.decimal(self.field.low, self.field.high, 0.1, 2)
        self._spin.valueChanged.connect(self.give)
        self.hold(self._spin)

    def display(self, value: Any) -> None:
        with quietly(self._spin):
            self._spin.setSpecialValueText(_("mixed") if value is MIXED else "")
            self._spin.setMinimum(self.field.low - (_HAIR if value is MIXED else 0))
            self._spin.setValue(self._spin.minimum() if value is MIXED else value)


class ProseEditor(Editor):
    wide = True

    def build(self) -> None:
        self._text = QPlainTextEdit(tabChangesFocus=True)
        self._text.setFixedHeight(5 * self.fontMetrics().lineSpacing())
        self._text.installEventFilter(self)
        self.box.addWidget(basics.label(_(self.field.label)))
        self.hold(self._text)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut and self._text.document().isModified():
            self._text.document().setModified(False)
            self.give(self._text.toPlainText().strip())
        return False

    def display(self, value: Any) -> None:
        if (text := "" if value is MIXED else value) != self._text.toPlainText():
            self._text.setPlainText(text)


class CellEditor(TextEditor):
    def _parsed(self, text: str) -> Any:
        return list(self.document.view.board.grid.cell(text)) if text else None

    def display(self, value: Any) -> None:
        grid = self.document.view.board.grid
        super().display(value if value is MIXED else grid.name(tuple(value)) if value else "")


class UnitsEditor(TextEditor):
    def _parsed(self, text: str) -> Any:
        return [find_unit(self.document.view, word) for word in _words(text)]


class SideEditor(ChoiceEditor):
    def display(self, value: Any) -> None:
        self._chooser.offer((side.id, side.title) for side in self.document.view.sides)
        self._chooser.setPlaceholderText(_("mixed") if value is MIXED else _("none"))
        super().display(value)


class TableEditor(Editor):
    """A row of numbers, or several rows."""

    wide = True

    def build(self) -> None:
        holder = QWidget()
        cells = QGridLayout(holder)
        cells.setContentsMargins(22, 0, 0, 0)
        cells.setSpacing(3)
        low, high = int(self.field.low), int(self.field.high)
        self._spins = [
            [basics.spin(low, high) for _n in row] for row in self._rows(self.field.default)
        ]
        rows, columns = self.field.headings()
        for down, text in enumerate(rows, 1):
            cells.addWidget(basics.label(text, quiet=True), down, 0)
        for across, text in enumerate(columns, 1):
            cells.addWidget(basics.label(text, quiet=True, wrap=True), 0, across)
        for down, row in enumerate(self._spins, 1):
            for across, spin in enumerate(row, 1):
                spin.setAccessibleName(self.field.cell_name(down - 1, across - 1))
                spin.valueChanged.connect(self._changed)
                cells.setColumnStretch(across, 1)
                cells.addWidget(spin, down, across)
        self.box.addWidget(basics.label(_(self.field.label), wrap=True))
        self.hold(holder)

    def _rows(self, value: Any) -> Any:
        return value if self.field.shape == "matrix" else [value]

    def _changed(self) -> None:
        rows = [[spin.value() for spin in row] for row in self._spins]
        self.give(rows if self.field.shape == "matrix" else rows[0])

    def display(self, value: Any) -> None:
        for spins, row in zip(self._spins, self._rows(self.values[0]), strict=True):
            for spin, number in zip(spins, row, strict=True):
                _show_number(spin, int(self.field.low), number)


_EDITORS: dict[str, type[Editor]] = {
    "int": NumberEditor,
    "facing": FacingEditor,
    "number": DecimalEditor,
    "span": SpanEditor,
    "range": SpanEditor,
    "bool": FlagEditor,
    "text": TextEditor,
    "prose": ProseEditor,
    "cell": CellEditor,
    "units": UnitsEditor,
    "side": SideEditor,
    "numbers": TableEditor,
    "matrix": TableEditor,
    "words": TextEditor,
    "choice": ChoiceEditor,
    "colour": ColourEditor,
    "picture": PictureEditor,
    "counts": CountsEditor,
    "group": GroupEditor,
}


def editor_for(field: Field, document: Document) -> Editor:
    if field.repeats:
        return TallyEditor(field, document)
    ticked = field.shape == "words" and field.choices
    return (TicksEditor if ticked else _EDITORS[field.shape])(field, document)


class FieldForm(QWidget):
    """Edits the same fields of one thing or of several."""

    def __init__(
        self, fields: Iterable[Field], document: Document, on_edit: Callable[[str, Any], object]
    ) -> None:
        super().__init__()
        self.rows = basics.form(self)
        self.rows.setContentsMargins(0, 0, 0, 0)
        self.editors = {field.key: editor_for(field, document) for field in fields}
        for key, editor in self.editors.items():
            field = editor.field
            editor.edited.connect(lambda value, key=key: on_edit(key, value))
            if field.rule:
                editor.setToolTip(as_text(_("Rule {rule}").format(rule=field.rule)))
            if field.heading:
                self.rows.addRow(basics.label(_(field.heading), bold=True))
            if editor.wide:
                self.rows.addRow(editor)
            else:
                self.rows.addRow(basics.label(_(field.label)), editor)

    def type_over(self, key: str) -> None:
        """Put the focus in a field, with what it holds selected."""
        self.editors[key].setFocus(Qt.FocusReason.TabFocusReason)

    def display(self, things: list[Mapping[str, Any]]) -> None:
        for key, editor in self.editors.items():
            editor.values = [each.get(key) for each in things]
            editor.display(_common(editor.values))
