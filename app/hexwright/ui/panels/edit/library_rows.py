"""What the Units panel lists, and on which of its pages."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from hexwright import unit_libraries
from hexwright_engine.model.display import CounterStyle
from hexwright_engine.model.listings import Listing
from hexwright_engine.model.printed_counters import GROUP
from hexwright_engine.model.state import State
from hexwright_engine.ruleset import library_entries, registry
from hexwright_engine.ruleset.edits import selection_edits
from hexwright_engine.ruleset.library_entries import LibraryEntry
from hexwright_engine.ruleset.views import counter_of
from hexwright_engine.text import _, fold_for_search


class LibraryRow(NamedTuple):
    """A unit that can be placed, as the panel shows it."""

    entry: LibraryEntry
    listing: Listing
    style: CounterStyle
    page: str
    words: str
    """All that a search finds it by."""


def library_rows(view: State, side: str) -> list[LibraryRow]:
    """Return a row for each kind and each type, as this side's. This game's come first."""
    own = [kind.id for kind in registry.rules_of(view).kinds]
    typed = {
        entry.name: entry
        for each in (unit_libraries.all_libraries(), view)
        for entry in library_entries.entries_of(each)
    }
    entries = [*library_entries.default_entries(), *typed.values()]
    stocked = {entry.kind for entry in unit_libraries.shipped_library().types.values()}
    has_many = bool(stocked.intersection(own))
    rows: list[LibraryRow] = []
    for kind in dict.fromkeys([*own, *registry.kinds()]):
        page = _(registry.kinds()[kind].name if has_many else registry.rules_of(view).name)
        of_kind = (entry for entry in entries if entry.kind == kind)
        for row in _sorted([_row(view, side, entry, page) for entry in of_kind]):
            rows.append(row if kind in own else _of_another_game(row))
    return rows


def _row(view: State, side: str, entry: LibraryEntry, page: str) -> LibraryRow:
    state = selection_edits.paste(replace(view, units={}), entry.clip, (0, 0), side).state
    [unit] = state.units.values()
    kind, editing = registry.kinds()[entry.kind], registry.rules_of_kind(entry.kind).unit_editing
    if not unit.type:
        hint = editing.hints.get(kind.id)
        listing = Listing(entry.name, numbers=_(hint) if hint else "")
    else:
        listing = editing.listing(state, kind, unit)
        if unit.type not in unit_libraries.shipped_library().types:
            group = kind.values(state, unit).get(GROUP.key)
            listing = replace(listing, group=group or _("Your own types"))
    words = [entry.name, _(kind.name), listing.name, listing.group, listing.role, listing.details]
    style = replace(counter_of(state, unit).style, text="", points="")
    return LibraryRow(entry, listing, style, page, fold_for_search(" ".join(words)))


def _sorted(rows: list[LibraryRow]) -> Iterator[LibraryRow]:
    """Yield one kind's rows: the unit with no type, the user's own types, then the shipped ones."""
    plain, *typed = rows
    editing = registry.rules_of_kind(plain.entry.kind).unit_editing
    shipped = unit_libraries.shipped_library().types
    yield plain
    yield from sorted(
        typed, key=lambda row: (row.entry.name in shipped, editing.sort_key(row.listing))
    )


def _of_another_game(row: LibraryRow) -> LibraryRow:
    game = _(registry.rules_of_kind(row.entry.kind).name)
    return row._replace(page=_("Other games"), listing=replace(row.listing, group=game))
