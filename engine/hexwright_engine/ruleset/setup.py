"""What a game needs before it can be played, as its rules describe it to the Scenario panel."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from hexwright_engine.model.fields import Field, Values
from hexwright_engine.model.state import State, Unit
from hexwright_engine.model.unit_kinds import Table
from hexwright_engine.ruleset.rule_tables import RuleTable
from hexwright_engine.text import N_


class EntryList(ABC):
    """A table whose entries the GM reads as sentences, such as a mission's goals."""

    table: Table
    types: Mapping[str, str] = {}
    """The choices for a new entry's `type`. A list with none has entries that the GM names."""

    @abstractmethod
    def fields(self, values: Values) -> tuple[Field, ...]:
        """Return the fields that apply to an entry with these values."""

    @abstractmethod
    def sentence(self, state: State, name: str) -> str:
        """Return an entry in words."""

    @abstractmethod
    def can_name(self, state: State, values: Values, unit: Unit) -> bool:
        """Return whether it makes sense for an entry with these values to name the unit."""

    def first_pick(self, values: Values) -> str:
        """Return the key of what a new entry takes from the map at once, or ""."""
        return ""

    def completed(self, state: State, values: Values) -> Values:
        """Return an entry's values with those that follow from the others."""
        return values


class Preset(NamedTuple):
    """A set of rules to start from."""

    title: str
    summary: str
    make: Callable[[State], State]
    """Gives an empty map these rules."""


class Setup:
    """How a game under these rules is set up. The defaults suit sides of one player each."""

    summary: str = N_("Counters on a map, with dice and a history. No rule is enforced.")
    size = 32, 18
    """The columns and rows of a new map."""
    player_kind = ""
    """The kind of unit of which each player has their own. With none, each player is a side."""
    start_kind = ""
    """The kind of unit that a side starts with at its headquarters, if sides have those."""
    goals: EntryList | None = None
    pilots: EntryList | None = None
    presets: tuple[Preset, ...] = ()
    rule_tables: tuple[RuleTable, ...] = ()
    """The rules that the GM fills in as tables, the most used first."""
    portable_tables: tuple[str, ...] = ()
    """The keys of the state's tables that are rules, and so go with them to another map."""

    def rules_summary(self, state: State) -> str:
        """Return the rules that the GM has filled in, in a few words; or "" if there are none."""
        return ""

    def force_size(self, state: State, side: str) -> str:
        """Return the size of a side's force as the game counts it, such as its points; or ""."""
        return ""

    def victory(self, state: State) -> str:
        """Return how the game is won if no goal is written; or "" if its fields say so."""
        return ""

    def victory_fields(self, state: State) -> tuple[Field, ...]:
        """Return the options that now decide how and when the game ends."""
        return ()

    def goal_problems(self, state: State) -> Iterator[str]:
        """Yield a sentence for each goal that is allowed, but probably not meant."""
        return iter(())
