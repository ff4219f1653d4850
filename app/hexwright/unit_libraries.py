"""The libraries of unit types and table entries: those that ship, and the user's own.

Each is a scenario file, read as a state with no units.
"""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from msgspec.structs import replace

import hexwright_resources
from hexwright_engine.files import data_folder, formats
from hexwright_engine.model.state import State
from hexwright_engine.ruleset import registry, validation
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


def with_equipment(clip: Clip, kind: str, library: State, state: State) -> Clip:
    """Return the clip plus all that the library has for this kind of unit to carry.

    Entries whose names the map already uses are left out.
    """
    tables = dict(clip.tables)
    for key in (field.table for field in registry.kinds()[kind].fields if field.table):
        taken = {name.casefold() for name in state.tables.get(key, {})}
        spare = {n: v for n, v in library.tables.get(key, {}).items() if n.casefold() not in taken}
        tables[key] = {**spare, **tables.get(key, {})}
    return replace(clip, tables=tables)
