"""Edits between a unit and its type: taking another type's values, and making a type of its own."""

from collections.abc import Iterable

from msgspec.structs import replace

from hexwright_engine.model.edit import Edit
from hexwright_engine.model.fields import Values
from hexwright_engine.model.state import State, Unit, UnitType
from hexwright_engine.ruleset import registry, validation
from hexwright_engine.ruleset.edits import selection_edits, table_edits
from hexwright_engine.ruleset.views import values_of


def type_values(state: State, unit: Unit) -> Values:
    """Return the values of a type that is just like this unit."""
    editing = registry.rules_of_kind(unit.kind).unit_editing
    of_type = state.types[unit.type].values if unit.type else {}
    own = {key: value for key, value in unit.values.items() if key not in editing.own_keys}
    return editing.fitted_type(unit.kind, {**of_type, **own})


def differs_from_type(state: State, unit: Unit) -> bool:
    """Return whether a unit has values that its type could have, and does not."""
    plain = Unit("", unit.kind, unit.at, type=unit.type)
    like_it = replace(plain, values=type_values(state, unit))
    return values_of(state, like_it) != values_of(state, plain)


def make_type(state: State, unit_id: str, name: str) -> Edit:
    """Add a type with a unit's values, and make the unit one of that type."""
    validation.check_name(name, state.types)
    return _store_as_type(state, state.units[unit_id], name)


def update_type(state: State, unit_id: str) -> Edit:
    """Give a unit's values to its type, and so to the other units of that type."""
    unit = state.units[unit_id]
    return _store_as_type(state, unit, unit.type)


def _store_as_type(state: State, unit: Unit, name: str) -> Edit:
    values, before = type_values(state, unit), values_of(state, unit)
    edit = table_edits.set_type(state, name, UnitType(unit.kind, values))
    # It follows the type from now on, except where that would change it.
    typed = replace(unit, type=name).with_values(**dict.fromkeys(values))
    after = values_of(edit.state, typed)
    kept = {key: before[key] for key in values if after[key] != before[key]}
    return edit._replace(state=edit.state.with_units(typed.with_values(**kept)))


def change_type(state: State, unit_ids: Iterable[str], name: str) -> Edit:
    """Give units a type, with its numbers and loadout. With no name they keep what they have."""
    units = [state.units[unit_id] for unit_id in unit_ids]
    for unit in units:
        if name:
            loadouts = (field.key for field in registry.kinds()[unit.kind].table_fields)
            own_keys = registry.rules_of_kind(unit.kind).unit_editing.own_keys
            replaced = {*state.types[name].values, *loadouts} - own_keys
            changed = unit.with_values(**dict.fromkeys(replaced))
        else:
            of_type = state.types[unit.type].values if unit.type else {}
            changed = replace(unit, values={**of_type, **unit.values})
        state = state.with_units(changed)
    return fitted(selection_edits.set_type(state, (unit.id for unit in units), name), units)


def fitted(edit: Edit, units: Iterable[Unit]) -> Edit:
    """Return the edit with these units' condition brought within their new values."""
    state = edit.state
    changed = (
        registry.rules_of_kind(unit.kind).unit_editing.fitted(state, state.units[unit.id])
        for unit in units
    )
    return edit._replace(state=state.with_units(*changed))
