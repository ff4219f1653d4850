"""Reads and writes a scenario's units, its unit types, and its rule set's own tables."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, count
from typing import Any

from msgspec.structs import replace

from hexwright_engine.board.grid import Grid
from hexwright_engine.errors import InvalidValue
from hexwright_engine.files.scenario import keys
from hexwright_engine.files.scenario.image_files import ImageFiles
from hexwright_engine.files.scenario.node import Node
from hexwright_engine.model.assets import PICTURE_KEYS
from hexwright_engine.model.fields import CELL_SHAPES, Field, Values, with_cell_labels
from hexwright_engine.model.state import State, Unit, UnitType
from hexwright_engine.model.unit_kinds import UnitKind
from hexwright_engine.ruleset import registry, validation
from hexwright_engine.ruleset.core import RuleSet
from hexwright_engine.ruleset.notation import find_name
from hexwright_engine.text import _


class UnitReader:
    """A reader of the values that rule sets describe: those of units, types and table entries."""

    def __init__(
        self, rules: RuleSet, grid: Grid, side_ids: Sequence[str], image_files: ImageFiles
    ) -> None:
        self._rules, self._grid, self._side_ids = rules, grid, side_ids
        self._image_files = image_files

    def read_types(self, table: Node) -> dict[str, UnitType]:
        """Return the unit types. One that names no kind is of the rules' first."""
        types = {}
        for name, node in table.entries():
            kind = _named_kind(node) if node.get("kind").is_present else self._rules.kinds[0]
            types[name] = UnitType(kind.id, self._values(node, kind.fields, ["kind"]))
        return types

    def read_tables(self, root: Node, table_keys: Iterable[str]) -> dict[str, dict[str, Values]]:
        """Return the entries of each of these tables that the scenario has."""
        tables: dict[str, dict[str, Values]] = {}
        for key in table_keys:
            if (node := root.get(key)).table():
                table = registry.tables(self._rules.id)[key]
                entries = [("", node)] if table.single else node.entries()
                tables[key] = {name: self._values(entry, table.fields) for name, entry in entries}
        return tables

    def read_units(self, nodes: Sequence[Node], types: Mapping[str, UnitType]) -> dict[str, Unit]:
        """Return a unit for each node, in their order. One with no id is given one."""
        named = {
            str(node.get("id").value).casefold() for node in nodes if node.get("id").is_present
        }
        units: dict[str, Unit] = {}
        taken: set[str] = set()
        for node in nodes:
            unit = self._unit(node, types)
            if node.get("id").is_present:
                validation.check_name(unit.id, taken & {unit.id.casefold()}, *node.path, "id")
            else:
                # Numbered in file order, so that the id is the same each time it is opened.
                stem = unit.side if node.path[0] == "units" and unit.side else unit.kind
                names = (f"{stem}-{number}" for number in count(1))
                free = (n for n in names if n.casefold() not in named and n.casefold() not in taken)
                unit = replace(unit, id=next(free))
            taken.add(unit.id.casefold())
            units[unit.id] = unit
        return units

    def _unit(self, node: Node, types: Mapping[str, UnitType]) -> Unit:
        head, grid = node.values(keys.UNIT, node.table()), self._grid
        type_name = _named_type(node.get("type"), types)
        kind = self._kind(node, types[type_name] if type_name else None)
        try:
            values = self._values(node, kind.fields, [*(field.key for field in keys.UNIT), "at"])
            of_type = types[type_name].values if type_name else {}
            tray = head.get("tray", "")
            if not tray and kind in self._rules.kinds:  # No other rules would bring it out again.
                tray = kind.starting_tray({**of_type, **values})
            is_nowhere = tray and not node.get("at").is_present
            at = grid.nearest(grid.corner) if is_nowhere else node.require("at").cell(grid)
        except InvalidValue as error:
            if "id" in head:
                message = _("Unit {unit}: {cause}")
                error.message = message.format(unit=head["id"], cause=error.message)
            raise
        side, stack_order = node.get("side").side(self._side_ids), head.get("stack_order", 0)
        return Unit(head.get("id", ""), kind.id, at, side, type_name, values, tray, stack_order)

    def _kind(self, node: Node, unit_type: UnitType | None) -> UnitKind:
        """Return the kind that a unit names, or else its type's, or else the first of its list."""
        kinds = registry.kinds()
        if node.get("kind").is_present:
            return _named_kind(node)
        if unit_type:
            return kinds[unit_type.kind]
        own_first = chain(self._rules.kinds, kinds.values())
        return next(kind for kind in own_first if kind.section == node.path[0])

    def _values(
        self, node: Node, fields: Sequence[Field], also: Sequence[str] = ()
    ) -> dict[str, Any]:
        """Return a table's values, with cells for their labels and keys for their pictures."""
        cells = {field.key: field for field in fields if field.shape in CELL_SHAPES}
        node.check_formats(cells.values())
        values = node.values((field for field in fields if field.key not in cells), [*also, *cells])
        for key in (key for key in cells if node.get(key).is_present):
            if cells[key].shape == "cell":
                values[key] = list(node.get(key).cell(self._grid))
            else:
                values[key] = [list(cell) for cell in node.get(key).cells(self._grid)]
        for key in (key for key in PICTURE_KEYS if values.get(key)):
            values[key] = self._image_files.picture_key(node.get(key))
        return values


def _named_type(node: Node, types: Mapping[str, UnitType]) -> str:
    """Return the name of the type that a unit's `type` names, or "" if it names none."""
    if not node.value:
        return ""
    if (name := find_name(node.value, types)) is None:
        message = _("There is no type “{word}”.")
        raise validation.unknown_name_error(message, node.value, types, *node.path)
    return name


def _named_kind(node: Node) -> UnitKind:
    """Return the kind that a unit's or a type's `kind` names."""
    kinds, word = registry.kinds(), node.get("kind")
    # Listing the choices would import every rule set.
    is_known = isinstance(word.value, str) and word.value in kinds
    kind = kinds[word.value if is_known else word.choice(kinds)]
    word.check_format(kind.since, kind.id)
    return kind


def tables(state: State, file_names: Mapping[str, str]) -> dict[str, Any]:
    """Return the rule set's tables, the types and the lists of units, for writing."""

    def written(own: Values, fields: Iterable[Field]) -> dict[str, Any]:
        pictures = {key: file_names[own[key]] for key in PICTURE_KEYS if own.get(key)}
        return with_cell_labels(own, fields, state.board.grid) | pictures

    kinds, known_tables = registry.kinds(), registry.tables(state.rules)
    document: dict[str, Any] = {}
    for key, entries in sorted(state.tables.items()):
        fields = known_tables[key].fields
        document[key] = {name: written(entries[name], fields) for name in sorted(entries)}
    document["types"] = {
        name: {"kind": unit_type.kind, **written(unit_type.values, kinds[unit_type.kind].fields)}
        for name, unit_type in sorted(state.types.items())
    }
    for unit in state.sorted_units():
        kind = kinds[unit.kind]
        table = _unit_head(state, unit) | written(unit.values, kind.fields)
        document.setdefault(kind.section, []).append(table)
    return document


def _unit_head(state: State, unit: Unit) -> dict[str, Any]:
    """Return the keys that any unit can have, less those that reading would fill in."""
    kind, default = registry.kinds()[unit.kind], registry.rules_of(state).kinds[0]
    is_implied = unit.type or kind is default or kind.section != "units"
    head = {
        "id": unit.id,
        "side": unit.side,
        "kind": "" if is_implied else kind.id,
        "type": unit.type,
        "at": state.board.grid.name(unit.at),
        "tray": unit.tray,
        "stack_order": unit.stack_order,
    }
    return {key: value for key, value in head.items() if value}
