"""Edits to a map's unit types, and to the lists that its rules keep, such as stores and goals."""

from msgspec.structs import replace

from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.edit import Edit, make_edit
from hexwright_engine.model.fields import Values, check_values, defaults
from hexwright_engine.model.state import State, UnitType
from hexwright_engine.ruleset import registry, validation
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.ruleset.setup import EntryList
from hexwright_engine.text import _


def set_entry(state: State, table: str, name: str, values: Values | None) -> Edit:
    """Add or change an entry. None removes it, or gives a standard one its values back."""
    entries = {**state.tables.get(table, {})}
    if values is None:
        entries.pop(name, None)
    else:
        if name not in entries:
            validation.check_name(name, entries)
        entries[name] = check_values(values, registry.tables(state.rules)[table].fields)
    return make_edit(state.with_table(table, entries), "table", name=name)


def set_listed_entry(state: State, entries: EntryList, name: str, values: Values | None) -> Edit:
    """Add or change a goal or a pilot. None removes it."""
    kept = None if values is None else _values_to_store(state, entries, name, values)
    edit = set_entry(state, entries.table.key, name, kept)
    return make_edit(edit.state, "goals") if entries.types else edit  # A goal's name is an id.


def _values_to_store(state: State, entries: EntryList, name: str, values: Values) -> Values:
    """Return the values that apply to an entry, less the defaults that it did not spell out."""
    values, usual = entries.completed(state, values), defaults(entries.table.fields)
    stored = state.tables.get(entries.table.key, {}).get(name, {})
    keys = {"side", *(field.key for field in entries.fields(values))}
    return {
        key: value
        for key, value in values.items()
        if key in keys and value is not None and (value != usual.get(key) or key in stored)
    }


def rename_entry(state: State, table: str, old: str, new: str) -> Edit:
    """Rename an entry that no unit refers to. It is refused once the game has begun."""
    if state.started:
        raise InvalidValue(_("The game has begun, and its record uses this name."))
    return set_entry(set_entry(state, table, old, None).state, table, new, state.tables[table][old])


def set_type(state: State, name: str, unit_type: UnitType | None) -> Edit:
    """Add or change a type, and so its units, where they have no own value. None removes it."""
    types = {**state.types}
    if unit_type is None:
        if users := [unit for unit in state.sorted_units() if unit.type == name]:
            raise InvalidValue(
                _("{units} is of this type.").format(units=unit_name(state, users[0]))
            )
        types.pop(name, None)
    else:
        if name not in types:
            validation.check_name(name, types)
        fields = registry.kinds()[unit_type.kind].fields
        types[name] = replace(unit_type, values=check_values(unit_type.values, fields))
    return make_edit(replace(state, types=types), "table", name=name)
