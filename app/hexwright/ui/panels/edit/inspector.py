"""The Inspector panel."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from msgspec.structs import asdict
from PySide6.QtWidgets import QGridLayout, QVBoxLayout, QWidget

from hexwright.ui.panels.edit import unit_form
from hexwright.ui.panels.edit.base import EditPanel
from hexwright.ui.panels.edit.type_saver import TypeSaver
from hexwright.ui.widgets import basics, icons, theme
from hexwright.ui.widgets.field_editors.card_form import CardForm
from hexwright.ui.widgets.field_editors.places import UnitsEditor
from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.edit import Edit
from hexwright_engine.model.fields import Field
from hexwright_engine.model.listings import Section
from hexwright_engine.model.selection import Selection
from hexwright_engine.model.state import GM, State, Unit
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.edits import selection_edits
from hexwright_engine.ruleset.names import unit_heading
from hexwright_engine.ruleset.views import counter_of, values_of
from hexwright_engine.text import N_, _, natural_sort_key, ngettext

_SYMBOL_SIZE = 36
_WALL_FIELDS = (
    Field("door", N_("Door"), "bool"),
    Field("open", N_("Stands open"), "bool", needs=("door",)),
    Field("window", N_("Window"), "bool"),
    Field("height", N_("Height"), high=99),
)
_NOTE_FIELDS = (
    Field("text", N_("Text"), "text"),
    Field("colour", N_("Colour"), "colour"),
    Field("size", N_("Size"), "number", low=0.05, high=20),
    Field("gm_only", N_("GM only"), "bool"),
)


class Inspector(EditPanel):
    """A panel with the selection as a card to edit, which may stand for several items."""

    id, title = "inspector", N_("Inspector")

    def build(self) -> None:
        self._layout: tuple[list[Field], list[Section]] | None = None
        self._shown_selection, self._is_unfolded = Selection(), False
        self.form: CardForm | None = None
        self.heading, self._subtitle = theme.title(), basics.label(wrap=True, quiet=True)
        self.heading.setWordWrap(True)
        self._symbol = basics.label()
        self._empty_label = basics.label(
            _("Select a unit, a wall or a note to see its values."), wrap=True, quiet=True
        )
        self.type_saver = TypeSaver(self.editor)
        self.type_saver.saved.connect(self.notice_requested)
        self._top = QWidget()
        top = QGridLayout(self._top)
        top.setContentsMargins(0, 0, 0, 0)
        top.setVerticalSpacing(0)
        top.setColumnStretch(1, 1)
        top.addWidget(self._symbol, 0, 0, 2, 1)
        top.addWidget(self.heading, 0, 1)
        top.addWidget(self._subtitle, 1, 1)
        self._card = theme.Card(self._top, self.type_saver)
        content = QWidget()
        column = QVBoxLayout(content)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self._empty_label)
        column.addWidget(self._card)
        column.addStretch()
        self._area = basics.scroll_area(content)
        self.box.addWidget(self._area)
        self.view_state.selection_changed.connect(self.refresh_if_visible)

    def refresh(self) -> None:
        view, selection = self.view_state.view, self.view_state.selection
        if selection != self._shown_selection:
            self._area.verticalScrollBar().setValue(0)
        self._shown_selection = selection
        units = [view.units[name] for name in sorted(selection.units, key=natural_sort_key)]
        self._empty_label.setVisible(not selection)
        self._card.setVisible(bool(selection))
        if not selection:
            self._discard_form()
            return
        items: list[Mapping[str, Any]]
        if units:
            fields = unit_form.fields_of(view, units)
            sections = unit_form.sections_of(view, units[0])
            items = [unit_form.item_of(view, unit) for unit in units]
        else:
            fields = list(_WALL_FIELDS if selection.walls else _NOTE_FIELDS)
            sections = [Section("", tuple(field.key for field in fields))]
            items = [asdict(view.board.walls[key]) for key in selection.walls] or [
                asdict(view.board.notes[key]) for key in selection.notes
            ]
        form = self._form_for(fields, sections)
        form.display(items)
        form.setEnabled(view.viewer == GM)
        self._show_top(view, units)
        self.type_saver.show_for(view, units[0] if len(units) == 1 and view.viewer == GM else None)

    def _form_for(self, fields: list[Field], sections: list[Section]) -> CardForm:
        """Return a form of these fields: the one that is shown if it can, to keep the focus."""
        if self.form is None or (fields, sections) != self._layout:
            self._discard_form()
            self._layout = fields, sections
            self.form = CardForm(fields, sections, self.view_state, self._edited)
            self.connect_form(self.form)
            self._limit_picking(self.form)
            self.form.more.setChecked(self._is_unfolded)
            self.form.more.toggled.connect(self._remember_fold)
            self._card.column.insertWidget(1, self.form)
            self.form.show()
        return self.form

    def _limit_picking(self, form: CardForm) -> None:
        for key, editor in form.editors.items():
            if isinstance(editor, UnitsEditor):
                editor.pick.accepts = partial(self._can_name, key)
                kind = self.view_state.view.units[min(self._shown_selection.units)].kind
                hint = registry.rules_of_kind(kind).unit_editing.naming_hints.get(key)
                editor.pick.hint = _(hint) if hint else ""

    def _can_name(self, key: str, other: Unit) -> bool:
        """Return whether all the selected units can name `other`, or can drop it if they do."""
        view = self.view_state.view
        units = (view.units[name] for name in self._shown_selection.within(view).units)
        return all(
            other.id in values_of(view, unit)[key]
            or registry.rules_of_kind(unit.kind).unit_editing.can_name(view, unit, key, other)
            for unit in units
        )

    def _discard_form(self) -> None:
        form, self.form = self.form, None
        if form:
            form.hide()
            form.deleteLater()

    def _remember_fold(self, is_unfolded: bool) -> None:
        self._is_unfolded = is_unfolded

    def _show_top(self, view: State, units: list[Unit]) -> None:
        self.heading.setText(_heading(view, units, self._shown_selection))
        self._subtitle.setText(_subtitle(view, units[0]) if len(units) == 1 else "")
        self._subtitle.setVisible(bool(self._subtitle.text()))
        self._symbol.setVisible(len(units) == 1)
        if len(units) == 1:
            symbol = icons.symbol(counter_of(view, units[0]).style, self.view_state.image_cache)
            self._symbol.setPixmap(symbol.pixmap(_SYMBOL_SIZE))

    def _edited(self, key: str, value: Any) -> None:
        selection = self._shown_selection.within(self.view_state.view)
        if selection and self.editor.edit(_set_value, selection, key, value) and key == "id":
            self.view_state.select(Selection.of(value))


def _heading(view: State, units: list[Unit], selection: Selection) -> str:
    if len(units) == 1:
        return unit_heading(view, units[0])
    if units:
        return ngettext("{count} unit", "{count} units", len(units)).format(count=len(units))
    if count := len(selection.walls):
        return ngettext("{count} wall", "{count} walls", count).format(count=count)
    count = len(selection.notes)
    return ngettext("{count} note", "{count} notes", count).format(count=count)


def _subtitle(view: State, unit: Unit) -> str:
    """Return a unit's role, and what the rules remark on its numbers."""
    editing = registry.rules_of_kind(unit.kind).unit_editing
    role = editing.listing(view, registry.kinds()[unit.kind], unit).role
    return "\n".join(filter(None, (role, editing.remark(view, unit))))


def _set_value(state: State, selection: Selection, key: str, value: Any) -> Edit:
    """Return the edit that sets one field of everything selected."""
    if names := sorted(selection.units, key=natural_sort_key):
        return unit_form.set_value(state, names, key, value)
    return _set_wall_or_note_value(state, selection, key, value)


def _set_wall_or_note_value(state: State, selection: Selection, key: str, value: Any) -> Edit:
    if selection.walls:
        return selection_edits.set_walls_and_notes(
            state, Selection(walls=selection.walls), **{key: value}
        )
    notes = (state.board.notes[each] for each in selection.notes)
    if key == "text" and not value and any(len(note.points) == 1 for note in notes):
        # Nothing would be left of it to see or to click.
        raise InvalidValue(_("A text cannot be empty. To remove it, press Delete on the map."))
    return selection_edits.set_walls_and_notes(state, selection, **{key: value})
