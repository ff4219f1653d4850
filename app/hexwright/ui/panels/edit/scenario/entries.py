"""A list of goals or pilots: each is a sentence, which unfolds into its form."""

from functools import partial
from itertools import count
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QWidget

from hexwright.ui.panels.edit.base import EditPanel
from hexwright.ui.panels.edit.scenario.section import column_in, fit_rows
from hexwright.ui.widgets import basics
from hexwright.ui.widgets.field_editors import FieldForm
from hexwright.ui.widgets.field_editors.places import PickingEditor
from hexwright.ui.widgets.icons import swatch
from hexwright_engine.model.edit import Edit
from hexwright_engine.model.fields import Field, defaults
from hexwright_engine.model.state import State, Unit
from hexwright_engine.ruleset.edits import player_edits, table_edits
from hexwright_engine.ruleset.setup import EntryList
from hexwright_engine.text import N_, _

_NAME = Field("name", N_("Name"), "text")
_SWATCH_SIZE = 14


class EntryRow(QWidget):
    """An entry's sentence, with its side's colour and room for its form."""

    toggled = Signal()
    remove_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.name = ""
        self.colour, self.sentence = QLabel(), basics.label(wrap=True)
        self.sentence.setCursor(Qt.CursorShape.PointingHandCursor)
        self.more = basics.icon_button("more", _("Change"), self.toggled.emit)
        self.more.setCheckable(True)
        self.remove = basics.icon_button("remove", _("Remove"), self.remove_requested.emit)
        line = QHBoxLayout()
        line.setSpacing(4)
        for widget in (self.colour, self.sentence, self.remove, self.more):
            line.addWidget(widget, widget is self.sentence)
        self.column = column_in(self)
        self.column.addLayout(line)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.sentence.geometry().contains(event.position().toPoint()):
            self.more.setFocus()  # So that what is being typed elsewhere counts first.
            self.toggled.emit()


class EntriesEditor(QWidget):
    """The entries of one of the rules' lists. One at a time is open.

    An entry that lacks its cell stays a draft in the form, and goes into the game once it has one.
    """

    unfolded = Signal(QWidget)
    """Emitted with a row that has just been given a form."""

    def __init__(self, panel: EditPanel) -> None:
        super().__init__()
        self._panel, self._editor, self._view_state = panel, panel.editor, panel.view_state
        self._entries: EntryList
        self._rules_id = ""
        self._column = column_in(self)
        self.rows: list[EntryRow] = []
        self.form: FieldForm | None = None
        self._form_made_for: object = None
        self._open_name = ""
        self._draft: dict[str, Any] | None = None
        self._view_state.opened.connect(self._close)

    @property
    def _view(self) -> State:
        return self._view_state.view

    def _values(self) -> dict[str, Any]:
        return self._draft or self._entries.table.entry(self._view, self._open_name)

    # Showing

    def display(self, entries: EntryList | None) -> None:
        if self._rules_id != self._view.rules:
            self._rules_id = self._view.rules
            self._close()
        if entries:
            self._entries = entries
            self._refresh()
        self.setVisible(bool(entries and self.rows))

    def _refresh(self) -> None:
        view, table = self._view, self._entries.table
        names = table.names(view)
        if self._open_name not in names:
            names += [self._open_name] if self._draft else []
        fit_rows(self.rows, len(names), self._column, self._make_row)
        for row, name in zip(self.rows, names, strict=True):
            is_open = name == self._open_name
            values = self._values() if is_open else table.entry(view, name)
            row.name = name
            row.colour.setPixmap(swatch(view.side_colour(values["side"])).pixmap(_SWATCH_SIZE))
            row.colour.setToolTip(basics.plain_tooltip(view.side_title(values["side"])))
            is_draft = is_open and self._draft
            text = (
                _("Pick its place on the map.") if is_draft else self._entries.sentence(view, name)
            )
            row.sentence.setText(text)
            row.more.setChecked(is_open)
        self._show_form(next((row for row in self.rows if row.name == self._open_name), None))
        self.setVisible(bool(self.rows))

    def _make_row(self) -> EntryRow:
        row = EntryRow()
        row.toggled.connect(partial(self._toggle, row))
        row.remove_requested.connect(partial(self._remove, row))
        return row

    def _show_form(self, row: EntryRow | None) -> None:
        fields = self._entries.fields(self._values()) if row else ()
        fields = fields if self._entries.types else (_NAME, *fields)
        if (row, fields) != self._form_made_for:
            self._discard_form()
            self._form_made_for = row, fields
            if row:
                self.form = self._make_form(fields)
                row.column.addWidget(self.form)
                self.form.show()
                self.unfolded.emit(row)
        if self.form:
            self.form.display([{**self._values(), "name": self._open_name}])

    def _make_form(self, fields: tuple[Field, ...]) -> FieldForm:
        form = self._panel.make_form(fields, self._change)
        form.rows.setContentsMargins(_SWATCH_SIZE + 4, 0, 0, 8)
        for editor in form.editors.values():
            if isinstance(editor, PickingEditor):
                editor.pick.accepts = self._can_name
        return form

    def _discard_form(self) -> None:
        form, self.form, self._form_made_for = self.form, None, None
        if form:
            form.hide()
            form.deleteLater()

    def _can_name(self, unit: Unit) -> bool:
        return self._entries.can_name(self._view, self._values(), unit)

    def _close(self) -> None:
        self._discard_form()
        self._open_name, self._draft = "", None

    def _toggle(self, row: EntryRow) -> None:
        name = "" if row.name == self._open_name else row.name
        self._close()
        self._open_name = name
        self._refresh()

    # Changing

    def add(self, entry_type: str = "") -> None:
        """Add an entry of one of the list's types, and start to pick what it is about."""
        if not self._view.sides:
            self._panel.notice_requested.emit(_("Add a side first."))
            return
        self._close()
        table = self._entries.table
        taken = {name.casefold() for name in table.names(self._view)}
        stem = "goal-{number:02}" if entry_type else _("Pilot {number}")
        names = (stem.format(number=number) for number in count(len(taken) + 1))
        self._open_name = next(name for name in names if name.casefold() not in taken)
        values = {**defaults(table.fields), "side": player_edits.players_side(self._view)}
        values |= {"type": entry_type} if entry_type else {}
        self._store(values)
        self._start_picking(self._entries.first_pick(values))

    def _change(self, key: str, value: Any) -> None:
        if key == "name":
            self._rename(value)
            return
        values = {**self._values(), key: value}
        if key in ("side", "type") and values.get("units"):
            units = (self._view.units[unit] for unit in values["units"] if unit in self._view.units)
            values["units"] = [u.id for u in units if self._entries.can_name(self._view, values, u)]
        self._store(values)
        if key == "type" and self._draft:
            self._start_picking("at")

    def _store(self, values: dict[str, Any]) -> None:
        if self._entries.first_pick(values) == "at" and not values.get("at"):
            self._draft = values
        else:
            draft, self._draft = self._draft, None
            if not self._editor.edit(self._entry_edit, values):
                self._draft = draft
                self._open_name = self._open_name if draft or self._is_stored() else ""
        self._refresh()

    def _is_stored(self) -> bool:
        return self._open_name in self._entries.table.names(self._view)

    def _entry_edit(self, state: State, values: dict[str, Any]) -> Edit:
        return table_edits.set_listed_entry(state, self._entries, self._open_name, values)

    def _start_picking(self, key: str) -> None:
        editor = self.form.editors.get(key) if self.form else None
        if isinstance(editor, PickingEditor):
            editor.start_picking()

    def _rename(self, new: str) -> None:
        old = self._open_name

        def rename(state: State) -> Edit:
            edit = table_edits.rename_entry(state, self._entries.table.key, old, new)
            self._open_name = new
            return edit

        if not self._editor.edit(rename):
            self._open_name = old

    def _remove(self, row: EntryRow) -> None:
        name, table = row.name, self._entries.table
        self._close()
        if name in table.names(self._view):
            self._editor.edit(table_edits.set_listed_entry, self._entries, name, None)
        self._refresh()
