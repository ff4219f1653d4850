"""The `.hexw` file: an SQLite database with the images, the history and snapshots of the state.

The working copy is the same database, kept open and brought up to date after every action.
"""

import errno
import os
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any
from urllib.parse import quote

import msgspec

from hexwright_engine import scratch
from hexwright_engine.errors import FileError, InvalidValue
from hexwright_engine.files import disk, limits, vetting
from hexwright_engine.game import checks, records, registry
from hexwright_engine.game.assets import Asset, assets_used
from hexwright_engine.game.dice import Roll
from hexwright_engine.game.events import Event
from hexwright_engine.game.orders import Order
from hexwright_engine.game.session import Session, Step
from hexwright_engine.text import _

FORMAT = 1
MAGIC = b"SQLite format 3\0"
_APPLICATION = int.from_bytes(b"HEXW")
_SCHEMA = f"""
    PRAGMA application_id = {_APPLICATION};
    PRAGMA user_version = {FORMAT};
    CREATE TABLE facts (key TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE assets (key TEXT PRIMARY KEY, name TEXT NOT NULL, data BLOB NOT NULL);
    CREATE TABLE steps (number INTEGER PRIMARY KEY, record TEXT NOT NULL);
    CREATE TABLE snapshots (after_step INTEGER PRIMARY KEY, state TEXT NOT NULL);
"""
_STATISTICS = "CREATE TABLE sqlite_stat1(tbl,idx,stat)"
"""A database browser may leave this behind."""
_MISSHAPEN = LookupError, TypeError, ValueError, AttributeError, RecursionError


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


def _step(record: dict[str, Any]) -> Step:
    return Step(
        record["turn"],
        record["side"],
        record["order"] and Order(*record["order"]),
        tuple(Roll(*roll) for roll in record["rolls"]),
        tuple(Event(code, values, tuple(audience)) for code, values, audience in record["events"]),
        record["change"],
        record["reason"],
    )


class GameStore:
    """Writes one session into one new database, and keeps it up to date."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._steps: list[Step] | None = None
        self._assets: set[str] = set()
        database.executescript(_SCHEMA)

    def update(self, session: Session, **facts: Any) -> None:
        """One transaction, so that a crash leaves the game as it was before or after."""
        stored = self._steps or []
        pairs = enumerate(zip(stored, session.steps, strict=False))
        shorter = min(len(stored), len(session.steps))
        same = next((place for place, (old, new) in pairs if old is not new), shorter)
        with self._database as database:
            database.execute("DELETE FROM steps WHERE number > ?", (same,))
            database.execute("DELETE FROM snapshots WHERE after_step > ?", (same,))
            self._add_steps(session, same)
            for key in sorted(session.assets.keys() - self._assets):
                self._add_asset(key, session.assets[key])
            facts.update(head=session.head, drawn_seed=session.drawn_seed)
            database.executemany(
                "REPLACE INTO facts VALUES (?, ?)",
                ((key, _json(value)) for key, value in facts.items()),
            )
        self._steps, self._assets = list(session.steps), set(session.assets)

    def bytes_to_add(self, session: Session) -> int:
        """Of images, at the next update."""
        return sum(len(session.assets[key].data) for key in session.assets.keys() - self._assets)

    def _add_asset(self, key: str, asset: Asset) -> None:
        # As a value of the statement, SQLite would hold two more copies of a huge image.
        row = self._database.execute(
            "INSERT INTO assets VALUES (?, ?, zeroblob(?))", (key, asset.name, len(asset.data))
        ).lastrowid
        assert row is not None
        with self._database.blobopen("assets", "data", row) as blob:
            for piece in scratch.pieces(asset.data):
                blob.write(piece)

    def _add_steps(self, session: Session, after: int) -> None:
        new = list(enumerate(session.steps[after:], after + 1))
        self._database.executemany(
            "INSERT INTO steps VALUES (?, ?)",
            ((number, _json(_step_record(step))) for number, step in new),
        )
        snapshots = [number for number, step in new if "turn" in step.change.get("game", ())]
        if self._steps is None:
            snapshots.insert(0, 0)
        state, at = None, 0
        for number in snapshots:
            changes = [step.change for step in session.steps[at:number]]
            state = records.apply(state, changes) if state else session.state_at(number)
            at = number
            record = _json(records.to_records(state))
            self._database.execute("INSERT INTO snapshots VALUES (?, ?)", (number, record))


def write(session: Session, path: Path) -> None:
    with disk.replacing(path) as partial:
        try:
            with closing(sqlite3.connect(partial)) as database:
                # It is a new file, which takes the old one's place only once it is whole.
                database.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF")
                GameStore(database).update(session)
                _check_size(database)  # Or it would be saved, and never open again.
        except sqlite3.Error as error:
            full = error.sqlite_errorcode == sqlite3.SQLITE_FULL
            raise OSError(errno.ENOSPC if full else errno.EIO, str(error)) from None
        except FileError as error:
            raise error.at(path) from None


def is_game(path: Path) -> bool:
    return disk.read_start(path, len(MAGIC)) == MAGIC


def read(path: Path) -> Session:
    # SQLite reads what is missing from its last page as zeros. Its header knows the true length.
    header = disk.read_start(path, 32)
    pages, page_size = int.from_bytes(header[28:32]), int.from_bytes(header[16:18])
    place = quote(os.fsencode("/" + path.absolute().as_posix().removeprefix("/")))
    try:
        if pages and path.stat().st_size >= pages * page_size:
            # As immutable, so that SQLite neither locks the user's file nor puts others beside it.
            address = f"file://{place}?mode=ro&immutable=1"
            with closing(sqlite3.connect(address, uri=True)) as database:
                return load(database, path)[0]
    except (sqlite3.Error, OSError):
        pass
    raise FileError(_("The game file is cut off or damaged.")).at(path)


def load(database: sqlite3.Connection, path: Path) -> tuple[Session, dict[str, Any]]:
    """The game, and the facts stored with it."""
    try:
        # What SQLite advises for a database from someone else.
        database.executescript("PRAGMA trusted_schema=OFF; PRAGMA cell_size_check=ON")
        if database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
            raise FileError(_("This is a database, but not a Hexwright game."))
        refuse_newer(database.execute("PRAGMA user_version").fetchone()[0], FORMAT, path)
        _check_schema(database)
        _check_size(database)
        return _load(database)
    except FileError as error:
        raise error.at(path) from None
    except (sqlite3.Error, InvalidValue, *_MISSHAPEN):
        raise FileError(_("The game file is cut off or damaged.")).at(path) from None


def _check_schema(database: sqlite3.Connection) -> None:
    """A view or a computed column would run its author's SQL when we read it."""
    query = "SELECT sql FROM sqlite_master WHERE sql IS NOT NULL"
    found = {sql for (sql,) in database.execute(query)} - {_STATISTICS}
    if not found <= {statement.strip() for statement in _SCHEMA.split(";")}:
        raise ValueError


def _check_size(database: sqlite3.Connection) -> None:
    def number(query: str) -> int:
        return int(database.execute(query).fetchone()[0])

    size = number("PRAGMA page_count") * number("PRAGMA page_size")
    limits.check_file(size, limits.GAME_BYTES)
    pictures = number("SELECT total(length(data)) FROM assets")
    if pictures > size:  # Rows that share their pages.
        raise ValueError
    limits.check_unpacked(size - pictures)


def _assets(database: sqlite3.Connection) -> dict[str, Asset]:
    assets = {}
    for row, key, name in database.execute("SELECT rowid, key, name FROM assets").fetchall():
        with database.blobopen("assets", "data", row, readonly=True) as blob:
            assets[key] = Asset(name, scratch.read(blob, len(blob)))
    return assets


def refuse_newer(version: int, newest: int, path: Path, line: int | None = None) -> None:
    if version > newest:
        message = _(
            "It is in format {version}, from a newer Hexwright. This one reads up to format "
            "{newest}: update Hexwright to open it."
        )
        raise FileError(message.format(version=version, newest=newest)).at(path, line)


def _load(database: sqlite3.Connection) -> tuple[Session, dict[str, Any]]:
    decode = msgspec.json.decode
    facts = {key: decode(value) for key, value in database.execute("SELECT key, value FROM facts")}
    stored = dict(database.execute("SELECT number, record FROM steps").fetchall())
    steps = [_step(decode(stored[number])) for number in range(1, len(stored) + 1)]
    head = facts["head"]
    after, snapshot = database.execute(
        "SELECT after_step, state FROM snapshots WHERE after_step <= ? ORDER BY 1 DESC", (head,)
    ).fetchone()
    vetting.check_walls(snapshot)
    stored_state = decode(snapshot)
    vetting.check_records(stored_state, [step.change for step in steps])
    state = records.from_records(stored_state)
    state = records.apply(state, [step.change for step in steps[after:head]])
    vetting.check_board(state.board)
    assets = _assets(database)
    whole = all(asset.key() == key for key, asset in assets.items()) and head <= len(steps)
    if not whole or not set(assets_used(state)) <= assets.keys():
        raise ValueError
    if state.rules not in registry.rule_sets():
        raise ValueError
    checks.check(state)
    session = Session(state, assets)
    session.steps, session.head, session.drawn_seed = steps, head, facts["drawn_seed"]
    return session, facts
