"""Reads and writes `.hexw`: an SQLite database of the images, the history and state snapshots.

The working copy is the same database, kept open and updated after every action.
"""

import errno
import gc
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import msgspec

from hexwright_engine import large_data
from hexwright_engine.errors import FileError, HexwrightError, InvalidValue
from hexwright_engine.files import disk, input_files, limits, versions
from hexwright_engine.files.gamefile import migrations, schema, source_files, validate_records
from hexwright_engine.files.gamefile.game_store import GameStore
from hexwright_engine.model import records
from hexwright_engine.model.assets import Asset, assets_used
from hexwright_engine.ruleset import registry, validation
from hexwright_engine.session.session import Session
from hexwright_engine.text import _

MAGIC = b"SQLite format 3\0"
_STATISTICS = "CREATE TABLE sqlite_stat1(tbl,idx,stat)"
"""A table that a database browser may leave behind, and that is therefore allowed."""
_MALFORMED_DATA_ERRORS = LookupError, TypeError, ValueError, AttributeError, RecursionError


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
    stamp = disk.file_stamp(path)
    try:
        if pages and path.stat().st_size >= pages * page_size:
            with closing(sqlite3.connect(source_files.read_only_uri(path), uri=True)) as database:
                session, facts = load(database, path)
                (version,) = database.execute("PRAGMA user_version").fetchone()
            if "checksum" in facts and version == versions.GAME_FORMAT:
                source_files.record(session, path, stamp)
            if "checksum" in facts or _can_be_played(session):
                return session
    except (sqlite3.Error, OSError):
        pass
    raise FileError(_("The game file is cut off or damaged.")).at(path)


def _can_be_played(session: Session) -> bool:
    """Return whether the whole history is valid. Only a file with no checksum needs this."""
    from hexwright_engine.files.gamefile import validate_history  # Slow to import.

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
        if database.execute("PRAGMA application_id").fetchone()[0] != schema.APPLICATION_ID:
            raise FileError(_("This is a database, but not a Hexwright game."))
        version = database.execute("PRAGMA user_version").fetchone()[0]
        versions.check_not_newer(version, versions.GAME_FORMAT)
        is_current = version == versions.GAME_FORMAT
        expected = schema.STATEMENTS if is_current else migrations.MIGRATIONS[version].schema
        _check_schema(database, expected)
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


def _check_schema(database: sqlite3.Connection, expected: str) -> None:
    """Raise ValueError for an unknown schema, whose views or computed columns could run SQL."""
    query = "SELECT sql FROM sqlite_master WHERE sql IS NOT NULL"
    statements = {sql for (sql,) in database.execute(query)} - {_STATISTICS}
    if not statements <= {statement.strip() for statement in expected.split(";")}:
        raise ValueError


def _check_size(database: sqlite3.Connection) -> None:
    """Raise FileError if the database, or the part that is read into memory, is too large."""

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
    """Return one game, from its last snapshot up to `head` and the steps after that."""
    decode = msgspec.json.decode
    rows = database.execute("SELECT number, record FROM steps WHERE game = ?", (game,))
    stored = dict(rows.fetchall())
    with _garbage_collection_paused():
        steps = [
            schema.step_from_record(decode(stored.pop(number)))
            for number in range(1, len(stored) + 1)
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
