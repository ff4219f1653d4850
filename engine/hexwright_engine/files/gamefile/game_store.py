"""Writes a session into a game's database: once for a file, and after each action for a copy."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

import msgspec

from hexwright_engine import large_data
from hexwright_engine.files.gamefile import schema, source_files
from hexwright_engine.model import records
from hexwright_engine.model.assets import Asset
from hexwright_engine.model.state import State
from hexwright_engine.session.session import Session, Step


def _json(value: Any) -> str:
    return msgspec.json.encode(value).decode()


class _StoredGame(NamedTuple):
    """What the database holds of one game."""

    number: int
    session: Session
    steps: list[Step]


def _count_shared(one: list[Step], other: list[Step]) -> int:
    """Return how many steps two histories begin with that are the very same."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (a, b) in pairs if a is not b), min(len(one), len(other)))


class GameStore:
    """A writer of one session and its battles into a new database, which it keeps up to date."""

    def __init__(self, database: sqlite3.Connection) -> None:
        """Create the tables."""
        self._database = database
        self._games: dict[str | None, _StoredGame] = {}
        self._assets: set[str] = set()
        self._source: source_files.SourceFile | None = None
        database.executescript(schema.STATEMENTS)

    @contextmanager
    def copying_from_file(self, session: Session) -> Iterator[None]:
        """Have the first update copy a session's history from its file, if that is unchanged.

        That is several times quicker than encoding it. The database must allow URIs.
        """
        source = source_files.take(session)
        if source and not self._games:
            with suppress(sqlite3.Error):  # It may have become unreadable.
                self._database.execute(
                    "ATTACH ? AS source", (source_files.read_only_uri(source.path),)
                )
                self._source = source
        try:
            yield
        finally:
            if self._source:
                self._source = None
                self._database.execute("DETACH source")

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
        # With no number, SQLite gives it a new one.
        row = old and old.number, key, game.head, game.drawn_seed
        number = self._database.execute("REPLACE INTO games VALUES (?, ?, ?, ?)", row).lastrowid
        assert number is not None
        if old and old.steps == game.steps:  # Steps are compared by identity.
            return old
        same = 0
        if old:
            same = _count_shared(old.steps, game.steps)
            self._delete_steps_after(number, same)
        elif key is None and self._source:
            same = _count_shared(self._source.steps, game.steps)
            self._copy_steps(number, same)
        else:
            self._add_snapshot(number, 0, game.state_at(0))
        self._add_steps(number, game, same)
        return _StoredGame(number, game, list(game.steps))

    def _copy_steps(self, game: int, count: int) -> None:
        """Copy the first state and steps of the source's main game."""
        of_game = "game = (SELECT number FROM source.games WHERE engagement IS NULL)"
        self._database.execute(
            "INSERT INTO main.snapshots SELECT ?, 0, state FROM source.snapshots"
            f" WHERE {of_game} AND after_step = 0",
            (game,),
        )
        self._database.execute(
            "INSERT INTO main.steps SELECT ?, number, record FROM source.steps"
            f" WHERE {of_game} AND number <= ?",
            (game, count),
        )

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
            ((game, number, _json(schema.step_record(step))) for number, step in new),
        )

    def add_present_snapshots(self) -> None:
        """Store each game as it stands, so that opening it need not apply its history."""
        for number, game, _steps in self._games.values():
            if game.head:
                self._add_snapshot(number, game.head, game.state)

    def _add_snapshot(self, game: int, after: int, state: State) -> None:
        row = game, after, _json(records.to_records(state))
        self._database.execute("INSERT INTO snapshots VALUES (?, ?, ?)", row)
