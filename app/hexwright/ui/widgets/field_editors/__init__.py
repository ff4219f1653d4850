"""Forms made from a rule set's fields, with an editor for each shape of value."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from hexwright.document.view_state import ViewState
from hexwright.ui.widgets import basics
from hexwright.ui.widgets.basics import plain_tooltip
from hexwright.ui.widgets.field_editors.abilities import OwnAbilitiesEditor, OwnNumbersEditor
from hexwright.ui.widgets.field_editors.base import Editor, common_value, show_flag, values_per_item
from hexwright.ui.widgets.field_editors.lists import CheckListEditor, CountsEditor, TallyEditor
from hexwright.ui.widgets.field_editors.loadout import LoadoutEditor
from hexwright.ui.widgets.field_editors.numbers import (
    DecimalEditor,
    FacingEditor,
    NumberEditor,
    SpanEditor,
    TableEditor,
)
from hexwright.ui.widgets.field_editors.pickers import (
    ChoiceEditor,
    ColourEditor,
    FlagEditor,
    PictureEditor,
    SideEditor,
)
from hexwright.ui.widgets.field_editors.places import CellEditor, CellsEditor, UnitsEditor
from hexwright.ui.widgets.field_editors.texts import ProseEditor, TextEditor
from hexwright_engine.model.fields import Field, defaults
from hexwright_engine.model.messages import rule_name
from hexwright_engine.text import _


class GroupEditor(Editor):
    """An editor of a group of values that a unit may have or lack."""

    wide = True

    def build(self) -> None:
        self._has = QCheckBox(_(self.field.label))
        self._has.clicked.connect(self._toggle)
        self._inner = FieldForm(self.field.fields, self.view_state, self._set)
        self._inner.input_rejected.connect(self.input_rejected)
        self._inner.picture_chosen.connect(self.picture_chosen)
        self._inner.rows.setContentsMargins(22, 0, 0, 0)
        self.add_widgets(self._has, self._inner)

    def _toggle(self, on: bool) -> None:
        default_group = defaults(self.field.fields)
        self.emit_values((group or default_group) if on else {} for group in self.values)

    def _set(self, key: str, value: Any) -> None:
        new = values_per_item(value, len(self.values))
        self.emit_values({**group, key: each} for group, each in zip(self.values, new, strict=True))

    def display(self, value: Any) -> None:
        show_flag(self._has, common_value([bool(group) for group in self.values]))
        self._inner.setVisible(all(self.values))
        if all(self.values):
            self._inner.display([{**defaults(self.field.fields), **each} for each in self.values])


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
    "cells": CellsEditor,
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


def editor_for(field: Field, view_state: ViewState) -> Editor:
    """Return a new editor that suits the field's shape."""
    if field.repeats:
        return TallyEditor(field, view_state)
    if field.shape == "counts" and field.table:
        return LoadoutEditor(field, view_state)
    if field.shape == "words" and field.table:
        return OwnAbilitiesEditor(field, view_state)
    if field.fields and all(part.fields for part in field.fields):
        return OwnNumbersEditor(field, view_state)
    has_check_boxes = field.shape == "words" and field.choices
    return (CheckListEditor if has_check_boxes else _EDITORS[field.shape])(field, view_state)


class Form(QWidget):
    """The base of the forms, which edit the same fields of one item or of several."""

    input_rejected = Signal(str)
    """Emitted with the reason when what was typed is no value of its field."""
    picture_chosen = Signal(object)
    """Emitted with a picture's Asset, which the form's owner must add to the game."""
    ability_requested = Signal(str)
    """Emitted as an editor's is. The form's owner must open the ability's dialog."""

    def __init__(
        self, fields: Iterable[Field], view_state: ViewState, on_edit: Callable[[str, Any], object]
    ) -> None:
        super().__init__()
        self.editors = {field.key: editor_for(field, view_state) for field in fields}
        for key, editor in self.editors.items():
            field = editor.field
            editor.edited.connect(lambda value, key=key: on_edit(key, value))
            editor.input_rejected.connect(self.input_rejected)
            editor.picture_chosen.connect(self.picture_chosen)
            editor.ability_requested.connect(self.ability_requested)
            if field.rule:
                editor.setToolTip(plain_tooltip(rule_name(field.rule)))

    def focus_field(self, key: str) -> None:
        """Put the focus in a field, with what it holds selected."""
        self.editors[key].setFocus(Qt.FocusReason.TabFocusReason)

    def display(self, items: list[Mapping[str, Any]]) -> None:
        """Show the values of these items."""
        for key, editor in self.editors.items():
            editor.items = items
            editor.values = [each.get(key) for each in items]
            editor.display(common_value(editor.values))


class FieldForm(Form):
    """A form with a row for each field that applies."""

    def __init__(
        self, fields: Iterable[Field], view_state: ViewState, on_edit: Callable[[str, Any], object]
    ) -> None:
        super().__init__(fields, view_state, on_edit)
        self.rows = basics.form(self)
        self.rows.setContentsMargins(0, 0, 0, 0)
        for editor in self.editors.values():
            if editor.field.heading:
                self.rows.addRow(basics.label(_(editor.field.heading), bold=True))
            if editor.wide:
                self.rows.addRow(editor)
            else:
                self.rows.addRow(basics.label(_(editor.field.label)), editor)

    def display(self, items: list[Mapping[str, Any]]) -> None:
        super().display(items)
        for editor in (each for each in self.editors.values() if each.field.needs):
            self.rows.setRowVisible(editor, any(map(editor.field.applies, items)))
