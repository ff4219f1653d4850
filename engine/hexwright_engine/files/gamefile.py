"""The `.hexw` file: an SQLite database with the images, the history and snapshots of the state.

The working copy is the same database, kept open and brought up to date after every action.
"""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

import msgspec

from hexwright_engine.errors import FileError, InvalidValue
from hexwright_engine.files import disk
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
            added = sorted(session.assets.keys() - self._assets)
            database.executemany(
                "INSERT INTO assets VALUES (?, ?, ?)",
                ((key, *session.assets[key]) for key in added),
            )
            facts.update(head=session.head, drawn_seed=session.drawn_seed)
            database.executemany(
                "REPLACE INTO facts VALUES (?, ?)",
                ((key, _json(value)) for key, value in facts.items()),
            )
        self._steps, self._assets = list(session.steps), set(session.assets)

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
    with closing(sqlite3.connect(":memory:")) as database:
        GameStore(database).update(session)
        disk.write_bytes(path, database.serialize())


def read(data: bytes, path: Path) -> Session:
    # SQLite reads what is missing from its last page as zeros. Its header knows the true length.
    pages, page_size = int.from_bytes(data[28:32]), int.from_bytes(data[16:18])
    if not pages or len(data) < pages * page_size:
        raise FileError(_("The game file is cut off or damaged.")).at(path)
    # From memory, so that SQLite neither locks the user's file nor puts others beside it.
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(data)
        return load(database, path)[0]


def load(database: sqlite3.Connection, path: Path) -> tuple[Session, dict[str, Any]]:
    """The game, and the facts stored with it."""
    try:
        if database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
            raise FileError(_("This is a database, but not a Hexwright game.")).at(path)
        refuse_newer(database.execute("PRAGMA user_version").fetchone()[0], FORMAT, path)
        return _load(database)
    except (sqlite3.Error, InvalidValue, LookupError, TypeError, ValueError, AttributeError):
        raise FileError(_("The game file is cut off or damaged.")).at(path) from None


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
    state = records.from_records(decode(snapshot))
    state = records.apply(state, [step.change for step in steps[after:head]])
    assets = {
        key: Asset(name, data)
        for key, name, data in database.execute("SELECT key, name, data FROM assets")
    }
    whole = all(asset.key() == key for key, asset in assets.items()) and head <= len(steps)
    if not whole or not set(assets_used(state)) <= assets.keys():
        raise ValueError
    if state.rules not in registry.rule_sets():
        raise ValueError
    checks.check(state)
    session = Session(state, assets)
    session.steps, session.head, session.drawn_seed = steps, head, facts["drawn_seed"]
    return session, facts
