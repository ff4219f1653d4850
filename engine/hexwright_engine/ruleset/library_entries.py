"""Lists the units that a library offers for placing. A library is a scenario with unit types."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from hexwright_engine.model.selection import Selection
from hexwright_engine.model.state import State, Unit
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.edits.selection_edits import Clip, copy
from hexwright_engine.ruleset.unit_editing import OWN_DESIGN
from hexwright_engine.text import _


class LibraryEntry(NamedTuple):
    """A unit that can be placed, with everything that it needs in its clip."""

    name: str
    kind: str
    clip: Clip

    @property
    def is_own_design(self) -> bool:
        """Whether it has no type, and is of a kind whose values the user is to fill in."""
        hints = registry.rules_of_kind(self.kind).unit_editing.hints
        return not self.clip.types and hints.get(self.kind) == OWN_DESIGN


def entries_of(state: State) -> Iterator[LibraryEntry]:
    """Yield an entry for each unit type in a scenario."""
    for name, unit_type in sorted(state.types.items()):
        sample = replace(state, units={name: Unit(name, unit_type.kind, (0, 0), type=name)})
        yield LibraryEntry(name, unit_type.kind, copy(sample, Selection.of(name)))


def default_entries() -> Iterator[LibraryEntry]:
    """Yield an entry for each kind of unit, with default values."""
    for kind in registry.kinds().values():
        yield LibraryEntry(_(kind.name), kind.id, Clip((Unit(kind.id, kind.id, (0, 0)),)))
