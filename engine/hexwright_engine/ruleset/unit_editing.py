"""How a game's units are listed in the library, and laid out on the card that edits them."""

from collections.abc import Iterator, Mapping
from typing import Any

from hexwright_engine.model.fields import Values
from hexwright_engine.model.listings import Listing, Section
from hexwright_engine.model.state import State, Unit
from hexwright_engine.model.unit_kinds import UnitKind
from hexwright_engine.text import N_, _, natural_sort_key

OWN_DESIGN = N_("Your own design: place it and fill in its card")
"""The hint of a kind whose units, without a type, are for the user to design."""
_CONDITION_KEYS = frozenset({"destroyed", "health"})


class UnitEditing:
    """The capability of presenting units to the GM who sets a game up.

    It is asked of the rules that a unit's kind belongs to, whichever rules the map has.
    """

    groups: tuple[str, ...] = ()
    """The headings of its listings, in order."""
    note: str = ""
    """What the library says under its types."""
    hints: Mapping[str, str] = {}
    """What a unit with no type is good for, by kind."""
    placing_hints: Mapping[str, str] = {}
    """What the GM is told on placing a unit, by kind."""
    naming_hints: Mapping[str, str] = {}
    """Which units `can_name` accepts, by the key of each list of units."""
    own_keys: frozenset[str] = frozenset({"name", "facing"}) | _CONDITION_KEYS
    """The values that belong to one unit, and never to a type."""

    def listing(self, state: State, kind: UnitKind, unit: Unit) -> Listing:
        """Return how the library lists the type of this unit."""
        return Listing(kind.type_name(unit.type), _(kind.name))

    def entry_listing(self, state: State, table: str, name: str) -> Listing:
        """Return how a loadout lists an entry of a table."""
        return Listing(name)

    def sort_key(self, listing: Listing) -> tuple[Any, ...]:
        """Return what puts listings in order: by group, and then by name."""
        groups = [*map(_, self.groups), listing.group]
        return groups.index(listing.group), listing.group, natural_sort_key(listing.name.casefold())

    def slots(self, state: State, unit: Unit) -> Mapping[str, int]:
        """Return how many entries the unit has room for, by the key of each limited loadout."""
        return {}

    def sections(self, state: State, kind: UnitKind) -> tuple[Section, ...]:
        """Return the open parts of a kind's card. Values that none of them has are folded away."""
        return tuple(_by_headings(kind))

    def remark(self, state: State, unit: Unit) -> str:
        """Return what must be known to read the numbers on a unit's card."""
        return ""

    def unused_keys(self, state: State, unit: Unit) -> set[str]:
        """Return the keys of the values that do not apply to the unit as it is now."""
        return set()

    def can_name(self, state: State, unit: Unit, key: str, other: Unit) -> bool:
        """Return whether it makes sense for one of a unit's lists of units to have `other`."""
        return True

    def fitted(self, state: State, unit: Unit) -> Unit:
        """Return the unit with its condition brought within what its values allow."""
        return unit

    def fitted_type(self, kind: str, values: Values) -> Values:
        """Return a type's values such that a unit of it can be placed for any side."""
        return values


def _by_headings(kind: UnitKind) -> Iterator[Section]:
    title, keys = "", list[str]()
    for field in kind.fields:
        if field.heading:
            yield Section(title, tuple(keys))
            title, keys = field.heading, []
        if field.key not in _CONDITION_KEYS:
            keys.append(field.key)
    yield Section(title, tuple(keys))


def joined(*parts: str) -> str:
    """Return the parts of a listing's line, without those that are empty."""
    return " · ".join(filter(None, parts))
