"""The fields and values of the card that edits units, and the edit that each field makes."""

from collections.abc import Sequence
from typing import Any

from hexwright import unit_libraries
from hexwright.ui.widgets.field_editors.base import PerItem, values_per_item
from hexwright.ui.widgets.field_editors.card_form import UNUSED
from hexwright.ui.widgets.field_editors.loadout import SLOTS
from hexwright_engine.board.board import NO_SIDE
from hexwright_engine.model.edit import Edit
from hexwright_engine.model.fields import Field
from hexwright_engine.model.listings import Section
from hexwright_engine.model.selection import Selection
from hexwright_engine.model.state import State, Unit
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.edits import selection_edits, type_edits
from hexwright_engine.ruleset.views import values_of
from hexwright_engine.text import N_, natural_sort_key


def fields_of(view: State, units: Sequence[Unit]) -> list[Field]:
    """Return the fields that all these units have."""
    kinds = [registry.kinds()[kind] for kind in dict.fromkeys(unit.kind for unit in units)]
    sides = {side.id: side.title for side in view.sides}
    if not any(kind.needs_side for kind in kinds):
        sides[NO_SIDE] = N_("No side")
    fields = [Field("side", N_("Side"), "choice", choices=sides)]
    players = {p.name: p.name for p in view.players if all(u.side == p.side for u in units)}
    if players:
        fields.append(Field("player", N_("Player"), "choice", choices={"": N_("Any"), **players}))
    known = {**unit_libraries.all_libraries().types, **view.types}
    types = {
        key: kinds[0].type_name(key) for key, each in known.items() if each.kind == kinds[0].id
    }
    if types and len(kinds) == 1:
        by_name = dict(sorted(types.items(), key=lambda pair: natural_sort_key(pair[1])))
        fields.append(
            Field("type", N_("Type"), "choice", choices={"": N_("Its own design"), **by_name})
        )
    fields += (f for f in kinds[0].fields if all(kind.field(f.key) for kind in kinds))
    if len(units) == 1:
        fields += [Field("id", N_("Id"), "text"), Field("at", N_("Cell"), "text")]
    return fields


def sections_of(view: State, unit: Unit) -> list[Section]:
    """Return the open sections of a unit's card. The first says what it is, and whose."""
    editing = registry.rules_of_kind(unit.kind).unit_editing
    return [
        Section("", ("name", "type", "side", "player")),
        *editing.sections(view, registry.kinds()[unit.kind]),
    ]


def item_of(view: State, unit: Unit) -> dict[str, Any]:
    """Return a unit as an item of a form."""
    player, editing = view.player_of(unit), registry.rules_of_kind(unit.kind).unit_editing
    return {
        **values_of(view, unit),
        "id": unit.id,
        "at": view.board.grid.name(unit.at),
        "side": unit.side,
        "player": player.name if player else "",
        "type": unit.type,
        SLOTS: editing.slots(view, unit),
        UNUSED: editing.unused_keys(view, unit),
    }


def set_value(state: State, names: Sequence[str], key: str, value: Any) -> Edit:
    """Return the edit that sets one field of these units."""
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
            return type_edits.change_type(unit_libraries.with_type(state, value), names, value)
    return _set_own_value(state, names, key, value)


def _set_own_value(state: State, names: Sequence[str], key: str, value: Any | PerItem) -> Edit:
    units = [state.units[name] for name in names]
    for unit, own in zip(units, values_per_item(value, len(units)), strict=True):
        if (field := registry.kinds()[unit.kind].field(key)) and field.table:
            state = unit_libraries.with_entries(state, field.table, own)
        state = selection_edits.set_values(state, [unit.id], {key: own}).state
    edit = selection_edits.set_values(state, names, {})  # One step, which names them all.
    # A condition that is typed is refused if it is out of bounds, but it follows bounds that move.
    is_condition = key in registry.rules_of_kind(units[0].kind).unit_editing.own_keys
    return edit if is_condition else type_edits.fitted(edit, units)
