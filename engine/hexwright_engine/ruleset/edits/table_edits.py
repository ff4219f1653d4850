"""Edits to a map's unit types, and to the lists that its rules keep, such as stores and goals."""

from msgspec.structs import replace

from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.edit import Edit, make_edit
from hexwright_engine.model.fields import Values, check_values
from hexwright_engine.model.state import State, UnitType
from hexwright_engine.ruleset import registry, validation
from hexwright_engine.ruleset.names import unit_name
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
    tables = {key: each for key, each in {**state.tables, table: entries}.items() if each}
    return make_edit(replace(state, tables=tables), "table", name=name)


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
