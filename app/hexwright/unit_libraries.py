"""The libraries of unit types and table entries: those that ship, and the user's own.

Each is a scenario file, read as a state with no units.
"""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from msgspec.structs import replace

import hexwright_resources
from hexwright_engine.errors import HexwrightError
from hexwright_engine.files import data_folder, formats
from hexwright_engine.model.listings import Listing
from hexwright_engine.model.state import State
from hexwright_engine.ruleset import library_entries, registry, validation
from hexwright_engine.ruleset.edits import selection_edits, setup_edits
from hexwright_engine.ruleset.edits.selection_edits import Clip
from hexwright_engine.session.session import Session
from hexwright_engine.text import _


def _empty_library() -> State:
    return replace(setup_edits.new_map("free", columns=1, rows=1), sides=(), players=())


def merge(libraries: Iterable[State]) -> State:
    """Return the libraries as one. Of two entries with the same name, the first wins."""
    merged = _empty_library()
    for library in libraries:
        merged = selection_edits.import_types(
            merged, Clip(types=library.types, tables=library.tables)
        )
    return merged


@cache
def shipped_library() -> State:
    """Return all the libraries that ship with Hexwright, merged."""
    files = sorted((hexwright_resources.FOLDER / "libraries").glob("*.toml"))
    return merge(formats.open_game(path).state for path in files)


def user_library_path() -> Path:
    return data_folder.path() / "library.toml"


def user_library() -> State:
    """Return the user's library. Raise FileError if it is damaged, so it is never saved over."""
    if user_library_path().exists():
        return formats.open_game(user_library_path()).state
    return replace(_empty_library(), title=_("My library"))


def save_user_library(library: State) -> None:
    """Validate a library, and save it as the user's own."""
    validation.check_state(library)
    with suppress(OSError):  # Saving then says what is wrong.
        data_folder.path().mkdir(parents=True, exist_ok=True)
    formats.save_game(Session(library), user_library_path())
    _merged_libraries.cache_clear()


def all_libraries() -> State:
    """Return the user's library, then the shipped ones. If the first is damaged, it is left out."""
    path = user_library_path()
    return _merged_libraries(path, path.stat().st_mtime_ns if path.exists() else 0)


@lru_cache(maxsize=1)
def _merged_libraries(_path: Path, _modified: int) -> State:
    try:
        return merge([user_library(), shipped_library()])
    except HexwrightError:  # The Units panel reports it.
        return shipped_library()


def entry_listings(state: State, table: str) -> dict[str, Listing]:
    """Return, group by group, a table's entries in the map and those that the libraries add."""
    own = state.tables.get(table, {})
    taken = {name.casefold() for name in own}
    offered = all_libraries().tables.get(table, {})
    spare = {name: values for name, values in offered.items() if name.casefold() not in taken}
    known = replace(state, tables={table: {**spare, **own}})
    kinds = registry.kinds().values()
    carrier = next(kind for kind in kinds if any(f.table == table for f in kind.table_fields))
    editing = registry.rules_of_kind(carrier.id).unit_editing
    listings = ((name, editing.entry_listing(known, table, name)) for name in known.tables[table])
    return dict(sorted(listings, key=lambda pair: editing.sort_key(pair[1])))


def with_entries(state: State, table: str, names: Iterable[str]) -> State:
    """Return the state with these entries of a table, from the libraries if it lacks them."""
    offered = all_libraries().tables.get(table, {})
    entries = {name: offered[name] for name in names if name in offered}
    return selection_edits.import_types(state, Clip(tables={table: entries} if entries else {}))


def with_type(state: State, name: str) -> State:
    """Return the state with a unit type, from the libraries if it lacks it."""
    if not name or name in state.types:
        return state
    [entry] = (each for each in library_entries.entries_of(all_libraries()) if each.name == name)
    return selection_edits.import_types(state, entry.clip)
