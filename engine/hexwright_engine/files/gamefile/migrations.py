"""Upgrades a game file of an earlier format as it is read. No migration runs the rules."""

import sqlite3
from collections.abc import Callable
from typing import NamedTuple

import msgspec

from hexwright_engine.files import versions
from hexwright_engine.model import records

_FORMAT_1_SCHEMA = """
    CREATE TABLE facts (key TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE assets (key TEXT PRIMARY KEY, name TEXT NOT NULL, data BLOB NOT NULL);
    CREATE TABLE games (
        number INTEGER PRIMARY KEY, engagement TEXT UNIQUE,
        head INTEGER NOT NULL, drawn_seed INTEGER);
    CREATE TABLE steps (
        game INTEGER NOT NULL, number INTEGER NOT NULL, record TEXT NOT NULL,
        PRIMARY KEY (game, number));
    CREATE TABLE snapshots (
        game INTEGER NOT NULL, after_step INTEGER NOT NULL, state TEXT NOT NULL,
        PRIMARY KEY (game, after_step));
"""


class Migration(NamedTuple):
    """An upgrade of a game file from one format to the next."""

    schema: str
    """The earlier format's `CREATE` statements. A file with any others is refused unread."""
    upgrade: Callable[[sqlite3.Connection], object]


def _upgrade_format_1(database: sqlite3.Connection) -> None:
    """Give each turn's standings a record of their own, in each step that has the whole list.

    The snapshots can stay: a list in `play` still loads, and saving writes new ones.
    """
    query = """SELECT rowid FROM steps WHERE instr(record, '"standings"')"""
    for (row,) in database.execute(query).fetchall():
        (text,) = database.execute("SELECT record FROM steps WHERE rowid = ?", (row,)).fetchone()
        step = msgspec.json.decode(text)
        records.split_standings(step["change"])
        text = msgspec.json.encode(step).decode()
        database.execute("UPDATE steps SET record = ? WHERE rowid = ?", (text, row))


MIGRATIONS = {1: Migration(_FORMAT_1_SCHEMA, _upgrade_format_1)}
"""Each migration, under the format that it reads."""


def upgraded_copy(database: sqlite3.Connection, version: int) -> sqlite3.Connection:
    """Return a temporary copy of a game's database in the current format."""
    copy = sqlite3.connect("")
    try:
        database.backup(copy)
        for earlier in range(version, versions.GAME_FORMAT):
            with copy:
                MIGRATIONS[earlier].upgrade(copy)
    except Exception:
        copy.close()
        raise
    return copy
