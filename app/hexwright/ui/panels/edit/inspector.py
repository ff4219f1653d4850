"""The Inspector panel."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import asdict, replace
from PySide6.QtWidgets import QVBoxLayout, QWidget

from hexwright.ui.panels.edit.base import EditPanel
from hexwright.ui.widgets import basics
from hexwright.ui.widgets.field_editors import FieldForm
from hexwright.ui.widgets.field_editors.base import PerItem
from hexwright_engine.board.board import NO_SIDE
from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.edit import Edit
from hexwright_engine.model.fields import Field
from hexwright_engine.model.selection import Selection
from hexwright_engine.model.state import GM, State, Unit
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.edits import selection_edits
from hexwright_engine.ruleset.names import unit_heading
from hexwright_engine.ruleset.views import values_of
from hexwright_engine.text import N_, _, natural_sort_key, ngettext

_WALL_FIELDS = (
    Field("door", N_("Door"), "bool"),
    Field("open", N_("Stands open"), "bool"),
    Field("height", N_("Height"), high=99),
)
_NOTE_FIELDS = (
    Field("text", N_("Text"), "text"),
    Field("colour", N_("Colour"), "colour"),
    Field("size", N_("Size"), "number", low=0.05, high=20),
    Field("gm_only", N_("GM only"), "bool"),
)


class Inspector(EditPanel):
    """A panel that shows and edits the values of the selection, of several items at once."""

    id, title = "inspector", N_("Inspector")

    def build(self) -> None:
        self._fields: list[Field] = []
        self._shown_selection = Selection()
        self.form: FieldForm | None = None
        self.heading = basics.label(bold=True, wrap=True)
        self._empty_label = basics.label(
            _("Select a unit, a wall or a note to see its values."), wrap=True, quiet=True
        )
        content = QWidget()
        self._column = QVBoxLayout(content)
        self._column.setContentsMargins(0, 0, 4, 0)
        self._column.addWidget(self._empty_label)
        self._column.addStretch()
        self.box.addWidget(self.heading)
        self.box.addWidget(basics.scroll_area(content))
        self.view_state.selection_changed.connect(self.refresh_if_visible)

    def refresh(self) -> None:
        view, selection = self.view_state.view, self.view_state.selection
        self._shown_selection = selection
        units = [view.units[name] for name in sorted(selection.units, key=natural_sort_key)]
        items: list[Mapping[str, Any]]
        if units:
            fields, items = _unit_fields(view, units), [_unit_values(view, unit) for unit in units]
        elif selection.walls:
            fields, items = (
                list(_WALL_FIELDS),
                [asdict(view.board.walls[key]) for key in selection.walls],
            )
        else:
            items = [asdict(view.board.notes[key]) for key in selection.notes]
            fields = list(_NOTE_FIELDS) if items else []
        self.heading.setText(_heading(view, units, selection))
        self.heading.setVisible(bool(items))
        self._empty_label.setVisible(not items)
        if fields != self._fields:  # Otherwise keep the form, and with it the focus.
            self._fields = fields
            if self.form:
                self.form.hide()
                self.form.deleteLater()
            self.form = self.make_form(fields, self._edited)
            self._column.insertWidget(0, self.form)
        if self.form and items:
            self.form.display(items)
            self.form.setEnabled(view.viewer == GM)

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


def _unit_fields(view: State, units: list[Unit]) -> list[Field]:
    """Return the fields that all these units have."""
    kinds = [registry.kinds()[kind] for kind in dict.fromkeys(unit.kind for unit in units)]
    fields = []
    if len(units) == 1:
        fields += [Field("id", N_("Id"), "text"), Field("at", N_("Cell"), "text")]
    sides = {side.id: side.title for side in view.sides}
    if not any(kind.needs_side for kind in kinds):
        sides[NO_SIDE] = N_("No side")
    fields.append(Field("side", N_("Side"), "choice", choices=sides))
    players = {p.name: p.name for p in view.players if all(u.side == p.side for u in units)}
    if players:
        fields.append(Field("player", N_("Player"), "choice", choices={"": N_("Any"), **players}))
    types = {
        name: kinds[0].type_name(name)
        for name, each in sorted(view.types.items())
        if each.kind == kinds[0].id
    }
    if types and len(kinds) == 1:
        fields.append(Field("type", N_("Type"), "choice", choices={"": N_("None"), **types}))
    shared = (field for field in kinds[0].fields if all(kind.field(field.key) for kind in kinds))
    return [
        *fields,
        *(field if len(kinds) == 1 else replace(field, heading="") for field in shared),
    ]


def _unit_values(view: State, unit: Unit) -> dict[str, Any]:
    player = view.player_of(unit)
    return {
        **values_of(view, unit),
        "id": unit.id,
        "at": view.board.grid.name(unit.at),
        "side": unit.side,
        "player": player.name if player else "",
        "type": unit.type,
    }


def _set_value(state: State, selection: Selection, key: str, value: Any) -> Edit:
    """Return the edit that sets one field of everything selected."""
    names = sorted(selection.units, key=natural_sort_key)
    if not names:
        return _set_wall_or_note_value(state, selection, key, value)
    first = state.units[names[0]]
    match key:
        case "id":
            return selection_edits.rename(state, first.id, value)
        case "at":
            return selection_edits.move(
                state, Selection.of(first.id), first.at, state.board.grid.cell(value)
            )
        case "side":
            return selection_edits.hand_over(state, names, value)
        case "player":
            return selection_edits.hand_over(state, names, first.side, value or None)
        case "type":
            return selection_edits.set_type(state, names, value)
    if not isinstance(value, PerItem):
        return selection_edits.set_values(state, names, {key: value})
    for name, own in zip(names, value.values, strict=True):
        state = selection_edits.set_values(state, [name], {key: own}).state
    return selection_edits.set_values(state, names, {})  # One step, which names them all.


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
