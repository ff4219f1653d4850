"""Kinds of unit. Each belongs to one rule set, and can be placed under any."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.display import Counter
from hexwright_engine.model.fields import Field, Values, defaults
from hexwright_engine.model.state import State, Unit
from hexwright_engine.text import N_, _

NAME = Field("name", N_("Name"), "text", "")
FACING = Field("facing", N_("Facing"), "facing", 1, low=1, high=8)
DESTROYED = Field("destroyed", N_("Destroyed"), "bool", False)


class Table(Struct, frozen=True):
    """A list of named entries that units refer to, such as stores."""

    key: str
    label: str
    fields: tuple[Field, ...]
    standard: Mapping[str, Values] = {}
    """The entries that every game has. One of the same name in a scenario changes them."""
    titles: Mapping[str, tuple[str, str]] = {}
    """The name and the rule of each standard entry."""
    single: bool = False
    """Whether it has one entry, named "", whose values a scenario has directly under its key."""
    numbered: bool = False
    """Whether its entries are named by numbers, from 1."""

    def names(self, state: State) -> list[str]:
        """Return the names of its entries, the standard ones first."""
        return list(dict.fromkeys([*self.standard, *sorted(state.tables.get(self.key, {}))]))

    def entry(self, state: State, name: str) -> dict[str, Any]:
        """Return all of an entry's values: its own, else the standard ones, else the defaults."""
        own = state.tables.get(self.key, {}).get(name, {})
        return {**defaults(self.fields), **self.standard.get(name, {}), **own}


class UnitKind(ABC):
    """A kind of unit, such as an aircraft or an army: its values, and how it is drawn."""

    id: str
    name: str
    fields: tuple[Field, ...]
    section = "units"
    """The list that holds it in a scenario, and in `show`."""
    since = 1
    """The first format of scenarios that has it."""
    needs_side = True
    loss_name = N_("Destroyed")
    """What a unit that is out of the fight is called."""
    type_names: Mapping[str, str] = {}
    """The names, to be translated, of the shipped types whose keys are ordinary words."""
    flies = False
    """Whether it can be in a cell of solid terrain."""
    lies_on_top = False
    """Whether it stays on top of its stack when other counters arrive."""

    @cached_property
    def _defaults(self) -> dict[str, Any]:
        return defaults(self.fields)

    @cached_property
    def table_fields(self) -> list[Field]:
        """The fields whose values name entries of a table."""
        return [field for field in self.fields if field.table]

    def field(self, key: str) -> Field | None:
        """Return the field with this key, or None if the kind has none."""
        return next((field for field in self.fields if field.key == key), None)

    def values(self, state: State, unit: Unit) -> dict[str, Any]:
        """Return every value as it stands: the unit's own, else its type's, else the default."""
        of_type = state.types[unit.type].values if unit.type else {}
        return {**self._defaults, **of_type, **unit.values}

    def json_values(self, state: State, unit: Unit) -> dict[str, Any]:
        """Return the values that `show --json` gives."""
        return self.values(state, unit)

    def display_name(self, state: State, unit: Unit) -> str:
        """Return what people call the unit. It must not depend on units that a viewer lacks."""
        return str(self.values(state, unit).get("name") or self.type_name(unit.type) or unit.id)

    def type_name(self, key: str) -> str:
        """Return what people call one of this kind's types."""
        return _(self.type_names[key]) if key in self.type_names else key

    def id_prefix(self, state: State, unit: Unit) -> str:
        """Return what the id of a new unit starts with."""
        initial = (unit.type or self.id)[0].upper()
        return initial if initial.isalpha() else "U"

    def errors(self, state: State, unit: Unit) -> Iterator[InvalidValue]:
        """Yield an error for values that are each in range and yet do not go together."""
        return iter(())

    def starting_tray(self, values: Values) -> str:
        """Return the tray that a scenario's unit with these values starts in, if any."""
        return ""

    def has_back(self, state: State, unit: Unit) -> bool:
        """Return whether its counter has a second side, which the value `flipped` turns up."""
        return False

    def handed_over(self, state: State, unit: Unit, side: str) -> Unit:
        """Return the unit as it would be on another side."""
        return replace(unit, side=side)

    @abstractmethod
    def counter(self, state: State, unit: Unit) -> Counter:
        """Return how the unit is drawn."""


def number_of(unit: Unit) -> str:
    """Return what tells a unit from its namesakes: the number that ends its id, else the id."""
    digits = re.search(r"[0-9]+$", unit.id)
    return digits[0] if digits else unit.id
