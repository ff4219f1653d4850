"""Writes a map's units, types or table entries as CSV.

Only a row's own values are filled in, so a unit goes on following its type.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from hexwright_engine.errors import InvalidValue
from hexwright_engine.files import disk
from hexwright_engine.files.csv import csv_file
from hexwright_engine.files.csv.units import cell_values, schema
from hexwright_engine.model.fields import Field, Values
from hexwright_engine.model.state import State
from hexwright_engine.ruleset import registry
from hexwright_engine.text import _


class _Entry(NamedTuple):
    """A unit, a type or a table's entry, of which one row is written."""

    key_cells: list[str]
    fields: Sequence[Field]
    own: Values


def write_csv(view: State, section: str, path: Path) -> int:
    """Write one section of a map, and return the number of rows under the header."""
    if section not in (known := schema.section_titles(view)):
        message = _("There is no sheet “{word}”. Choose one of: {names}.")
        raise InvalidValue(message.format(word=section, names=", ".join(known)))
    entries = list(_entries(view, section))
    # With no rows, the header alone is a form to fill in.
    blank = registry.tables(view.rules).get(section) or registry.rules_of(view).kinds[0]
    field_lists = [entry.fields for entry in entries] or [blank.fields]
    keys = list(dict.fromkeys(field.key for fields in field_lists for field in fields))
    key_columns = [
        key for key in schema.key_columns(view.rules, section) if key != "tray" or _uses_trays(view)
    ]
    table: list[list[str | float]] = [[*key_columns, *keys]]
    for key_cells, fields, own in entries:
        cells = {f.key: cell_values.write(f, own[f.key], view) for f in fields if f.key in own}
        table.append([*key_cells, *(cells.get(key, "") for key in keys)])
    disk.write_bytes(path, csv_file.to_bytes(table))
    return len(entries)


def _uses_trays(view: State) -> bool:
    return any(unit.tray for unit in view.units.values())


def _entries(view: State, section: str) -> Iterator[_Entry]:
    kinds = registry.kinds()
    if section == schema.UNITS:
        uses_trays = _uses_trays(view)
        players = {unit: player.name for player in view.players for unit in player.units}
        for unit in view.sorted_units():
            player, at = players.get(unit.id, ""), view.board.grid.name(unit.at)
            key_cells = [unit.id, unit.kind, unit.type, unit.side, player, at]
            yield _Entry(key_cells + [unit.tray] * uses_trays, kinds[unit.kind].fields, unit.values)
    elif section == schema.TYPES:
        for name, unit_type in sorted(view.types.items()):
            yield _Entry([name, unit_type.kind], kinds[unit_type.kind].fields, unit_type.values)
    else:
        table, own = registry.tables(view.rules)[section], view.tables.get(section, {})
        for name in table.names(view):
            yield _Entry([name], table.fields, own.get(name, {}))
