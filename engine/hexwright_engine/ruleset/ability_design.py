"""The capability of letting a GM make abilities from parts, with no code."""

from collections.abc import Collection, Mapping
from typing import Any, Protocol

from hexwright_engine.model.edit import Edit
from hexwright_engine.model.fields import Field, Values
from hexwright_engine.model.messages import Message
from hexwright_engine.model.state import State
from hexwright_engine.model.unit_kinds import Table


class AbilityDesign(Protocol):
    """Rules whose units can have abilities of the GM's own, which are the entries of a table."""

    table: Table
    target_fields: tuple[Field, ...]
    """The values that say whom an ability affects, and when."""
    effect_fields: tuple[Field, ...]
    """The things that it can do. It has only those that are set."""
    suggestions: Mapping[str, Any]
    """The values to start from, for a new ability's targets and for each effect."""

    def unused_keys(self, values: Values) -> set[str]:
        """Return the keys that mean nothing beside these values."""

    def describe(self, values: Values) -> str:
        """Return an ability in words."""

    def reach(self, state: State, name: str) -> Message:
        """Return whom an ability is for as the units stand, or why it is for nobody."""

    def put(
        self, state: State, old: str, name: str, values: Values, give_to: Collection[str] = ()
    ) -> Edit:
        """Return the edit that stores an ability in place of `old`, and gives it to some units."""

    def remove(self, state: State, name: str) -> Edit:
        """Return the edit that removes an ability, also from every card."""
