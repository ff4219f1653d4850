"""The formats' version numbers, and the migrations that upgrade older files as they are read."""

import re
import sqlite3
from collections.abc import Callable
from typing import Any, NamedTuple

from hexwright_engine.errors import NewerFormat
from hexwright_engine.text import _

SCENARIO_FORMAT = 1
GAME_FORMAT = 1


class GameMigration(NamedTuple):
    """An upgrade of a game file from one format to the next."""

    schema: str
    """The earlier format's `CREATE` statements. A file with any others is refused unread."""
    upgrade: Callable[[sqlite3.Connection], object]


# Each migration is listed under the format that it reads, and changes a copy into the next format.
SCENARIO_MIGRATIONS: dict[int, Callable[[dict[str, Any]], object]] = {}
GAME_MIGRATIONS: dict[int, GameMigration] = {}


def check_not_newer(version: int, newest: int) -> None:
    """Raise NewerFormat if the version is later than the newest that can be read."""
    if version > newest:
        message = _(
            "It is in format {version}, from a newer Hexwright. This one reads up to format "
            "{newest}: update Hexwright to open it."
        )
        raise NewerFormat(message.format(version=version, newest=newest))


def upgrade_scenario(document: dict[str, Any]) -> None:
    """Upgrade a parsed scenario in place. A missing or invalid `format` is left to the reader."""
    version = document.get("format")
    # The reader takes 2.0 and "2" for whole numbers, so they must count here too.
    if whole := re.fullmatch(r"\s*\+?([0-9]{1,9})(?:\.0*)?\s*", str(version)):
        version = int(whole[1])
        check_not_newer(version, SCENARIO_FORMAT)
        while version in SCENARIO_MIGRATIONS:
            SCENARIO_MIGRATIONS[version](document)
            document["format"] = version = version + 1


def upgraded_game(database: sqlite3.Connection, version: int) -> sqlite3.Connection:
    """Return a temporary copy of a game's database in the current format."""
    copy = sqlite3.connect("")
    database.backup(copy)
    for step_version in range(version, GAME_FORMAT):
        with copy:
            GAME_MIGRATIONS[step_version].upgrade(copy)
    return copy
