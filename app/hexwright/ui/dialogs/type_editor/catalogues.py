"""One interface for editing unit types and the rules' tables, in a map or a library alike."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

from msgspec.structs import replace

from hexwright import unit_libraries
from hexwright.document.view_state import ViewState
from hexwright.ui.widgets.field_editors import FieldForm, Form
from hexwright.ui.widgets.field_editors.card_form import CardForm
from hexwright.ui.widgets.field_editors.loadout import SLOTS
from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.edit import Edit
from hexwright_engine.model.fields import Field, Values, defaults
from hexwright_engine.model.listings import Section
from hexwright_engine.model.state import State, Unit, UnitType
from hexwright_engine.model.unit_kinds import Table, UnitKind
from hexwright_engine.ruleset import registry, validation
from hexwright_engine.ruleset.edits import selection_edits, table_edits
from hexwright_engine.ruleset.edits.selection_edits import Clip
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.text import _, natural_sort_key

_MAP_SPECIFIC_SHAPES = ("side", "cell", "cells", "units", "picture")
"""The shapes of value that mean nothing on another map."""


class Catalogue(ABC):
    """A collection of named entries that have the same fields."""

    title: str
    fields: tuple[Field, ...]
    portable = True
    """Whether its entries can be kept in a library."""

    @abstractmethod
    def entries(self, state: State) -> dict[str, Values]:
        """Return the entries by name, in listing order, each with only the values that it sets."""

    @abstractmethod
    def put(self, state: State, name: str, values: Values | None) -> Edit:
        """Return the edit that adds or replaces an entry, or removes it if `values` is None."""

    @abstractmethod
    def _used_names(self, state: State) -> list[str]:
        """Return the names that a new entry cannot have."""

    @abstractmethod
    def _redirect_references(self, state: State, old: str, new: str) -> State:
        """Return the state with every reference to the entry `old` changed to `new`."""

    def make_form(self, view_state: ViewState, on_edit: Callable[[str, Any], object]) -> Form:
        """Return a form that edits one entry."""
        return FieldForm(self.fields, view_state, on_edit)

    @abstractmethod
    def display_name(self, state: State, name: str) -> str:
        """Return what people call an entry, which for a shipped one is not its key."""

    def is_standard(self, name: str) -> bool:
        """Return whether every map has this entry. If so, removing it only resets it."""
        return False

    def can_add(self, state: State) -> bool:
        """Return whether the rules accept entries beyond their standard ones."""
        return True

    def values(self, state: State, name: str) -> dict[str, Any]:
        """Return all of an entry's values, defaults included."""
        return {**defaults(self.fields), **self.entries(state)[name]}

    def set_value(self, state: State, name: str, key: str, value: Any) -> Edit:
        """Return the edit that sets one of an entry's values. None resets it to the default."""
        values = {**self.entries(state)[name], key: value}
        for field in (field for field in self.fields if field.key == key and field.table):
            state = unit_libraries.with_entries(state, field.table, value or ())
        return self.put(state, name, {k: v for k, v in values.items() if v is not None})

    def rename(self, state: State, old: str, new: str) -> Edit:
        """Return the edit that renames an entry, and all references to it."""
        validation.check_name(new, (name for name in self._used_names(state) if name != old))
        values = self.entries(state)[old]
        state = self.put(self._redirect_references(state, old, new), old, None).state
        return self.put(state, new, values)

    def unused_name(self, state: State, stem: str) -> str:
        """Return `stem`, with a number added if the name is in use."""
        taken = {name.casefold() for name in self._used_names(state)}
        names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        return next(name for name in names if name.casefold() not in taken)

    def add(self, state: State, name: str) -> Edit:
        """Return the edit that adds an entry with default values."""
        side = state.sides[0].id if state.sides else ""
        return self.put(state, name, {f.key: side for f in self.fields if f.shape == "side"})

    def copy(self, state: State, name: str, new_name: str) -> Edit:
        """Return the edit that duplicates an entry under a new name."""
        return self.put(state, new_name, self.entries(state)[name])

    def transfer(self, state: State, source: State, name: str, new_name: str) -> Edit:
        """Return the edit that copies an entry between a library and a map, with those it names."""
        local = {field.key for field in self._all_fields() if field.shape in _MAP_SPECIFIC_SHAPES}
        values = {k: value for k, value in self.entries(source)[name].items() if k not in local}
        named: dict[str, dict[str, Values]] = {}
        for field in (field for field in self._all_fields() if field.table):
            for entry in values.get(field.key, ()):
                named.setdefault(field.table, {})[entry] = source.tables[field.table][entry]
        return self.put(selection_edits.import_types(state, Clip(tables=named)), new_name, values)

    def _all_fields(self) -> tuple[Field, ...]:
        return self.fields


class TypeCatalogue(Catalogue):
    """The unit types of one kind of unit."""

    def __init__(self, kind: UnitKind, state: State) -> None:
        self.kind, self.title = kind, _(kind.name)
        own_keys = registry.rules_of_kind(kind.id).unit_editing.own_keys
        used_keys = {key for values in self.entries(state).values() for key in values}
        self.fields = tuple(
            field
            for field in kind.fields
            if (field.key in used_keys or field.key not in own_keys)
            and (field.default is not None or field.shape == "group")
        )

    def entries(self, state: State) -> dict[str, Values]:
        names = (name for name, each in state.types.items() if each.kind == self.kind.id)
        return {name: state.types[name].values for name in sorted(names, key=natural_sort_key)}

    def display_name(self, state: State, name: str) -> str:
        return self.kind.type_name(name)

    def put(self, state: State, name: str, values: Values | None) -> Edit:
        if name not in self.entries(state):
            validation.check_name(name, state.types)  # One of another kind is not to be replaced.
        return table_edits.set_type(
            state, name, None if values is None else UnitType(self.kind.id, values)
        )

    def make_form(self, view_state: ViewState, on_edit: Callable[[str, Any], object]) -> Form:
        editing = registry.rules_of_kind(self.kind.id).unit_editing
        # Nothing is folded, since a library's entry is disabled, and could not be unfolded.
        rest = Section("", tuple(field.key for field in self.fields))
        sections = (*editing.sections(view_state.view, self.kind), rest)
        return CardForm(self.fields, sections, view_state, on_edit)

    def values(self, state: State, name: str) -> dict[str, Any]:
        sample = Unit("", self.kind.id, (0, 0), type=name)
        slots = registry.rules_of_kind(self.kind.id).unit_editing.slots(state, sample)
        return {**super().values(state, name), SLOTS: slots}

    def _used_names(self, state: State) -> list[str]:
        return list(state.types)

    def _redirect_references(self, state: State, old: str, new: str) -> State:
        users = (unit for unit in state.units.values() if unit.type == old)
        return state.with_units(*(replace(unit, type=new) for unit in users))

    def _all_fields(self) -> tuple[Field, ...]:
        return self.kind.fields


class TableCatalogue(Catalogue):
    """The entries of one of the rules' tables."""

    def __init__(self, table: Table) -> None:
        self.table, self.title, self.fields = table, _(table.label), table.fields
        self.portable = not any(field.shape in _MAP_SPECIFIC_SHAPES for field in table.fields)

    def entries(self, state: State) -> dict[str, Values]:
        own, standard = state.tables.get(self.table.key, {}), self.table.standard
        return {n: {**standard.get(n, {}), **own.get(n, {})} for n in self.table.names(state)}

    def display_name(self, state: State, name: str) -> str:
        if name in self.table.titles:
            return _(self.table.titles[name][0])
        for rules in registry.rule_sets().values():
            if self.table in rules.tables:
                return rules.unit_editing.entry_listing(state, self.table.key, name).name
        return name

    def is_standard(self, name: str) -> bool:
        return name in self.table.standard

    def unused_name(self, state: State, stem: str) -> str:
        if not self.table.numbered:
            return super().unused_name(state, stem)
        return next(name for name in map(str, count(1)) if name not in self._used_names(state))

    def can_add(self, state: State) -> bool:
        if not self.table.standard:
            return True
        name = self.unused_name(state, "new")
        grown = self.copy(state, next(iter(self.table.standard)), name).state
        errors = registry.rules_of(state).errors(grown)
        return all(error.path != (self.table.key, name) for error in errors)

    def put(self, state: State, name: str, values: Values | None) -> Edit:
        if values is None and (user := next(self._users(state, name), None)):
            message = _("{user} still has “{name}”.")
            raise InvalidValue(message.format(user=user, name=self.display_name(state, name)))
        return table_edits.set_entry(state, self.table.key, name, values)

    def rename(self, state: State, old: str, new: str) -> Edit:
        if state.started:
            raise InvalidValue(_("The game has begun, and its record uses this name."))
        return super().rename(state, old, new)

    def _used_names(self, state: State) -> list[str]:
        return self.table.names(state)

    def _referring_keys(self, holder: Unit | UnitType, name: str) -> list[str]:
        """Return the keys of the holder's values that refer to this entry."""
        fields = registry.kinds()[holder.kind].fields
        ours = (field.key for field in fields if field.table == self.table.key)
        return [key for key in ours if name in holder.values.get(key, ())]

    def _users(self, state: State, name: str) -> Iterator[str]:
        """Yield the names of the units and types that refer to this entry."""
        for unit in state.units.values():
            if self._referring_keys(unit, name):
                yield unit_name(state, unit)
        for key, unit_type in state.types.items():
            if self._referring_keys(unit_type, name):
                yield registry.kinds()[unit_type.kind].type_name(key)

    def _redirect_references(self, state: State, old: str, new: str) -> State:
        def values(holder: Unit | UnitType) -> Values:
            renamed = {
                key: {new if name == old else name: n for name, n in holder.values[key].items()}
                for key in self._referring_keys(holder, old)
            }
            return {**holder.values, **renamed}

        return replace(
            state,
            units={name: replace(each, values=values(each)) for name, each in state.units.items()},
            types={name: replace(each, values=values(each)) for name, each in state.types.items()},
        )


def catalogues_of(state: State) -> list[Catalogue]:
    """Return the catalogues of the map's rules, and any that came with units of other rules."""
    rules = registry.rules_of(state)
    kinds = [*(kind.id for kind in rules.kinds), *(each.kind for each in state.types.values())]
    keys = [*(table.key for table in rules.tables), *state.tables]
    # Abilities stay with their units under other rules, and only their own dialog can show them.
    designs = (each.ability_design for each in registry.rule_sets().values())
    edited_elsewhere = (rules.rosters, rules.setup.goals, rules.setup.pilots, *designs)
    keys = [key for key in keys if all(key != each.table.key for each in edited_elsewhere if each)]
    tables = (registry.tables(state.rules)[key] for key in dict.fromkeys(keys))
    return [
        *(TypeCatalogue(registry.kinds()[kind], state) for kind in dict.fromkeys(kinds)),
        *(TableCatalogue(table) for table in tables if not table.single),
    ]
