"""Reads and writes `.hexw`: an SQLite database of the images, the history and state snapshots.

The working copy is the same database, kept open and updated after every action.
"""

import errno
import gc
import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

import msgspec

from hexwright_engine import large_data
from hexwright_engine.errors import FileError, HexwrightError, InvalidValue
from hexwright_engine.files import disk, input_files, limits, versions
from hexwright_engine.files.gamefile import migrations, validate_records
from hexwright_engine.model import records
from hexwright_engine.model.assets import Asset, assets_used
from hexwright_engine.model.dice import Roll
from hexwright_engine.model.events import Event
from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import State
from hexwright_engine.ruleset import registry, validation
from hexwright_engine.session.session import Session, Step
from hexwright_engine.text import _

MAGIC = b"SQLite format 3\0"
_APPLICATION = int.from_bytes(b"HEXW")
_SCHEMA = f"""
    PRAGMA application_id = {_APPLICATION};
    PRAGMA user_version = {versions.GAME_FORMAT};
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
_STATISTICS = "CREATE TABLE sqlite_stat1(tbl,idx,stat)"
"""A table that a database browser may leave behind, and that is therefore allowed."""
_MALFORMED_DATA_ERRORS = LookupError, TypeError, ValueError, AttributeError, RecursionError


def _json(value: Any) -> str:
    return msgspec.json.encode(value).decode()


def _step_record(step: Step) -> dict[str, Any]:
    return {
        "turn": step.turn,
        "side": step.side,
        "order": step.order and [step.order.verb, step.order.args],
        "rolls": [
            [roll.turn, roll.unit, roll.purpose, roll.index, roll.sides, roll.value, roll.typed]
            for roll in step.rolls
        ],
        "events": [[event.code, event.values, event.audience] for event in step.events],
        "change": step.change,
        "reason": step.reason,
    }


def _step_from_record(record: dict[str, Any]) -> Step:
    return Step(
        record["turn"],
        record["side"],
        record["order"] and Order(*record["order"]),
        tuple(Roll(*roll) for roll in record["rolls"]),
        tuple(Event(code, values, tuple(audience)) for code, values, audience in record["events"]),
        record["change"],
        record["reason"],
    )


class _StoredGame(NamedTuple):
    """What the database holds of one game."""

    number: int
    session: Session
    steps: list[Step]


class GameStore:
    """A writer of one session and its battles into a new database, which it keeps up to date."""

    def __init__(self, database: sqlite3.Connection) -> None:
        """Create the tables."""
        self._database = database
        self._games: dict[str | None, _StoredGame] = {}
        self._assets: set[str] = set()
        database.executescript(_SCHEMA)

    def update(self, session: Session, **facts: Any) -> None:
        """Store what has changed, in one transaction, so that a crash cannot leave half of it."""
        wanted: list[tuple[str | None, Session]] = [(None, session), *session.battles.items()]
        games = {}
        with self._database as database:
            for key, old in self._games.items():
                if key is not None and session.battles.get(key) is not old.session:
                    self._delete_game(old.number)
            for key, game in wanted:
                games[key] = self._update_game(key, game)
            for key in self._assets - session.assets.keys():
                database.execute("DELETE FROM assets WHERE key = ?", (key,))
            for key in sorted(session.assets.keys() - self._assets):
                self._add_asset(key, session.assets[key])
            database.executemany(
                "REPLACE INTO facts VALUES (?, ?)",
                ((key, _json(value)) for key, value in facts.items()),
            )
        self._games, self._assets = games, set(session.assets)

    def _delete_game(self, game: int) -> None:
        self._database.execute("DELETE FROM games WHERE number = ?", (game,))
        self._delete_steps_after(game, -1)

    def _delete_steps_after(self, game: int, after: int) -> None:
        parameters = game, after
        self._database.execute("DELETE FROM steps WHERE game = ? AND number > ?", parameters)
        self._database.execute(
            "DELETE FROM snapshots WHERE game = ? AND after_step > ?", parameters
        )

    def _update_game(self, key: str | None, game: Session) -> _StoredGame:
        old = self._games.get(key)
        old = old if old and old.session is game else None
        row = old and old.number, key, game.head, game.drawn_seed
        number = self._database.execute("REPLACE INTO games VALUES (?, ?, ?, ?)", row).lastrowid
        assert number is not None
        if old and old.steps == game.steps:  # Steps are compared by identity.
            return old
        same = 0
        if old:
            pairs = enumerate(zip(old.steps, game.steps, strict=False))
            shorter = min(len(old.steps), len(game.steps))
            same = next((index for index, (was, now) in pairs if was is not now), shorter)
            self._delete_steps_after(number, same)
        else:
            self._add_snapshot(number, 0, game.state_at(0))
        self._add_steps(number, game, same)
        return _StoredGame(number, game, list(game.steps))

    def bytes_to_add(self, session: Session) -> int:
        """Return the size of the images that the next update will store."""
        return sum(len(session.assets[key].data) for key in session.assets.keys() - self._assets)

    def _add_asset(self, key: str, asset: Asset) -> None:
        # As a value of the statement, SQLite would hold two more copies of a huge image.
        row = self._database.execute(
            "INSERT INTO assets VALUES (?, ?, zeroblob(?))", (key, asset.name, len(asset.data))
        ).lastrowid
        assert row is not None
        with self._database.blobopen("assets", "data", row) as blob:
            for chunk in large_data.chunks(asset.data):
                blob.write(chunk)

    def _add_steps(self, game: int, session: Session, after: int) -> None:
        new = enumerate(session.steps[after:], after + 1)
        self._database.executemany(
            "INSERT INTO steps VALUES (?, ?, ?)",
            ((game, number, _json(_step_record(step))) for number, step in new),
        )

    def add_present_snapshots(self) -> None:
        """Store each game as it stands, so that opening it need not apply its history."""
        for number, game, _steps in self._games.values():
            if game.head:
                self._add_snapshot(number, game.head, game.state)

    def _add_snapshot(self, game: int, after: int, state: State) -> None:
        row = game, after, _json(records.to_records(state))
        self._database.execute("INSERT INTO snapshots VALUES (?, ?, ?)", row)


def write(session: Session, path: Path) -> None:
    """Save a session as a game file, atomically."""
    with disk.replacing(path) as partial:
        try:
            with closing(sqlite3.connect(partial)) as database:
                # It is a new file, which takes the old one's place only once it is whole.
                database.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF")
                store = GameStore(database)
                store.update(session)
                with database:
                    store.add_present_snapshots()
                    checksum = _checksum(database)
                    database.execute("INSERT INTO facts VALUES ('checksum', ?)", (checksum,))
                _check_size(database)  # Or it would be saved, and never open again.
        except sqlite3.Error as error:
            full = error.sqlite_errorcode == sqlite3.SQLITE_FULL
            raise OSError(errno.ENOSPC if full else errno.EIO, str(error)) from None
        except FileError as error:
            raise error.at(path) from None


def is_game_file(path: Path) -> bool:
    """Return whether the file starts as an SQLite database does."""
    return disk.read_start(path, len(MAGIC)) == MAGIC


def read(path: Path) -> Session:
    """Open a game file, or raise FileError."""
    input_files.record(path)
    # SQLite reads what is missing from its last page as zeros. Its header knows the true length.
    header = disk.read_start(path, 32)
    pages, page_size = int.from_bytes(header[28:32]), int.from_bytes(header[16:18])
    quoted_path = quote(os.fsencode("/" + path.absolute().as_posix().removeprefix("/")))
    try:
        if pages and path.stat().st_size >= pages * page_size:
            # As immutable, so that SQLite neither locks the user's file nor puts others beside it.
            address = f"file://{quoted_path}?mode=ro&immutable=1"
            with closing(sqlite3.connect(address, uri=True)) as database:
                session, facts = load(database, path)
            if "checksum" in facts or _can_be_played(session):
                return session
    except (sqlite3.Error, OSError):
        pass
    raise FileError(_("The game file is cut off or damaged.")).at(path)


def _can_be_played(session: Session) -> bool:
    """Return whether the whole history is valid. Only a file with no checksum needs this."""
    from hexwright_engine.files.gamefile import (
        validate_history,  # It loads all that tells and shows a game.
    )

    try:
        for game in (session, *session.battles.values()):
            validate_history.check_history(game)
    except (HexwrightError, ArithmeticError, *_MALFORMED_DATA_ERRORS):
        return False
    return True


def load(database: sqlite3.Connection, path: Path) -> tuple[Session, dict[str, Any]]:
    """Return the game in a database, and the facts stored with it."""
    try:
        # What SQLite advises for a database from someone else.
        database.executescript("PRAGMA trusted_schema=OFF; PRAGMA cell_size_check=ON")
        if database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
            raise FileError(_("This is a database, but not a Hexwright game."))
        version = database.execute("PRAGMA user_version").fetchone()[0]
        versions.check_not_newer(version, versions.GAME_FORMAT)
        is_current = version == versions.GAME_FORMAT
        _check_schema(database, _SCHEMA if is_current else migrations.MIGRATIONS[version].schema)
        _check_size(database)
        stated = database.execute("SELECT value FROM facts WHERE key = 'checksum'").fetchone()
        if stated and stated[0] != _checksum(database):
            raise ValueError
        if is_current:
            return _load(database)
        with closing(migrations.upgraded_copy(database, version)) as upgraded:
            return _load(upgraded)
    except FileError as error:
        raise error.at(path) from None
    except (sqlite3.Error, InvalidValue, *_MALFORMED_DATA_ERRORS):
        raise FileError(_("The game file is cut off or damaged.")).at(path) from None


def _checksum(database: sqlite3.Connection) -> str:
    """Return a checksum of the games, steps and snapshots.

    SQLite has none, and a changed digit would pass for another game. Images are checked by their
    keys.
    """
    total = 0
    for query in (
        "SELECT printf('%d %s %d %s', number, engagement, head, drawn_seed) FROM games",
        "SELECT printf('%d %d ', game, number) || record FROM steps",
        "SELECT printf('%d %d ', game, after_step) || state FROM snapshots",
    ):
        for (row,) in database.execute(f"{query} ORDER BY rowid"):
            total = zlib.crc32(row.encode(), total)
    return str(total)


def _check_schema(database: sqlite3.Connection, schema: str) -> None:
    """Raise ValueError for an unknown schema, whose views or computed columns could run SQL."""
    query = "SELECT sql FROM sqlite_master WHERE sql IS NOT NULL"
    statements = {sql for (sql,) in database.execute(query)} - {_STATISTICS}
    if not statements <= {statement.strip() for statement in schema.split(";")}:
        raise ValueError


def _check_size(database: sqlite3.Connection) -> None:
    def number(query: str) -> int:
        return int(database.execute(query).fetchone()[0])

    size = number("PRAGMA page_count") * number("PRAGMA page_size")
    limits.check_file(size, limits.MAX_GAME_BYTES)
    pictures = number("SELECT total(length(data)) FROM assets")
    if pictures > size:  # Rows that share their pages.
        raise ValueError
    limits.check_unpacked(size - pictures)


def _assets(database: sqlite3.Connection) -> dict[str, Asset]:
    assets = {}
    for row, key, name in database.execute("SELECT rowid, key, name FROM assets").fetchall():
        with database.blobopen("assets", "data", row, readonly=True) as blob:
            assets[key] = Asset(name, large_data.read(blob, len(blob)))
    return assets


def _load(database: sqlite3.Connection) -> tuple[Session, dict[str, Any]]:
    rows = database.execute("SELECT key, value FROM facts")
    facts = {key: msgspec.json.decode(value) for key, value in rows}
    assets = _assets(database)
    if any(asset.key() != key for key, asset in assets.items()):
        raise ValueError
    query = "SELECT number, engagement, head, drawn_seed FROM games ORDER BY number"
    games = {}
    for number, key, head, drawn_seed in database.execute(query).fetchall():
        games[key] = game = _load_game(database, number, head)
        game.assets, game.drawn_seed = assets, msgspec.convert(drawn_seed, int | None)
        if not set(assets_used(game.state)) <= assets.keys():
            raise ValueError
    session: Session = games.pop(None)
    session.battles = games
    return session, facts


@contextmanager
def _garbage_collection_paused() -> Iterator[None]:
    """Pause the collector: steps hold no cycles, and searching them is slower than reading."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        # This makes them old at once, and so spares them the next two searches as well.
        gc.freeze()
        gc.unfreeze()
        if was_on:
            gc.enable()


def _load_game(database: sqlite3.Connection, game: int, head: int) -> Session:
    decode = msgspec.json.decode
    rows = database.execute("SELECT number, record FROM steps WHERE game = ?", (game,))
    stored = dict(rows.fetchall())
    with _garbage_collection_paused():
        steps = [
            _step_from_record(decode(stored.pop(number))) for number in range(1, len(stored) + 1)
        ]
    after, snapshot = database.execute(
        "SELECT after_step, state FROM snapshots"
        " WHERE game = ? AND after_step <= ? ORDER BY 1 DESC",
        (game, head),
    ).fetchone()
    validate_records.check_walls(snapshot)
    stored_state = decode(snapshot)
    validate_records.check_records(stored_state, [step.change for step in steps])
    state = records.from_records(stored_state)
    state = records.apply(state, [step.change for step in steps[after:head]])
    validate_records.check_board(state.board)
    if head > len(steps) or state.rules not in registry.rule_sets():
        raise ValueError
    validation.check_state(state)
    session = Session(state)
    session.steps, session.head = steps, head
    return session
