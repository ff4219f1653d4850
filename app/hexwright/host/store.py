"""What a host keeps about a game in the data folder: the seats' tokens, and its own answers."""

import contextlib
import hashlib
import secrets
import sqlite3
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hexwright_engine.errors import FileError
from hexwright_engine.files import data_folder
from hexwright_engine.session.seats import Seat
from hexwright_engine.text import _

_TOKEN_BYTES = 18
_ANSWERS_KEPT = 1000
"""How many of each seat's latest answers are kept, for requests that are sent again."""
_SCHEMA = """
    PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;
    CREATE TABLE IF NOT EXISTS tokens (
        viewer TEXT, player TEXT, token TEXT, PRIMARY KEY (viewer, player));
    CREATE TABLE IF NOT EXISTS answers (
        viewer TEXT, player TEXT, id TEXT, status INTEGER, body BLOB, unconfirmed INTEGER,
        PRIMARY KEY (viewer, player, id));
"""


class Answer(NamedTuple):
    """An HTTP status, and a body of JSON."""

    status: int
    body: bytes


def _digest(token: str) -> bytes:
    """Return what a token is looked up by, so that the time taken tells nothing of any token."""
    return hashlib.sha256(token.encode()).digest()


def hosted_folder() -> Path:
    """Return the folder of the hosted games' secrets, which a `HostStore` makes private."""
    return data_folder.path() / "hosted"


class HostStore:
    """The host's own database for one game file. Any thread may use it."""

    def __init__(self, game_file: Path) -> None:
        folder = hosted_folder()
        self.path = folder / f"{data_folder.storage_key(game_file)}.sqlite"
        self._lock = threading.Lock()
        with self._reporting_errors():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.path.touch(mode=0o600)
            self._database = sqlite3.connect(self.path, check_same_thread=False)
            self._database.executescript(_SCHEMA)
        self._read_tokens()

    def close(self) -> None:
        with self._lock:
            self._database.close()

    @contextlib.contextmanager
    def _reporting_errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            message = _("The players' links cannot be stored. {cause}").format(cause=error)
            raise FileError(message).at(self.path) from None

    @contextlib.contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._reporting_errors(), self._database as database:
            yield database

    # Tokens

    def _read_tokens(self) -> None:
        with self._transaction() as database:
            rows = database.execute("SELECT viewer, player, token FROM tokens").fetchall()
            self._tokens = {Seat(viewer, player): token for viewer, player, token in rows}
            self._seats = {_digest(token): seat for seat, token in self._tokens.items() if token}

    def _set_token(self, seat: Seat, token: str | None) -> None:
        with self._transaction() as database:
            database.execute("REPLACE INTO tokens VALUES (?, ?, ?)", (*seat, token))
        self._read_tokens()

    def token(self, seat: Seat) -> str | None:
        """Return a seat's token, making one if it has never had any. None if it is revoked."""
        if seat not in self._tokens:
            self.reissue(seat)
        token: str | None = self._tokens[seat]
        return token

    def reissue(self, seat: Seat) -> None:
        """Give a seat a new token, which ends its old one."""
        self._set_token(seat, secrets.token_urlsafe(_TOKEN_BYTES))

    def revoke(self, seat: Seat) -> None:
        """Leave a seat with no token until it is given a new one."""
        self._set_token(seat, None)

    def seat_of(self, token: str) -> Seat | None:
        """Return whose token this is. It never waits for the disk."""
        return self._seats.get(_digest(token))

    # Answers

    def answer(self, seat: Seat, request_id: str) -> Answer | None:
        """Return the answer that a seat's request was first given, if it is known."""
        query = "SELECT status, body FROM answers WHERE (viewer, player, id) = (?, ?, ?)"
        with self._transaction() as database:
            row = database.execute(query, (*seat, request_id)).fetchone()
        return Answer(*row) if row else None

    def add_answer(
        self, seat: Seat, request_id: str, answer: Answer, unconfirmed: int | None = None
    ) -> None:
        """Keep an answer. Give it `unconfirmed` while the game that it tells of is not yet stored.

        That is the whole game's revision, by which `confirm_answer` can tell after a crash whether
        the game was stored or not.
        """
        with self._transaction() as database:
            row = *seat, request_id, *answer, unconfirmed
            database.execute("INSERT INTO answers VALUES (?, ?, ?, ?, ?, ?)", row)
            database.execute(
                "DELETE FROM answers WHERE rowid IN (SELECT rowid FROM answers"
                " WHERE (viewer, player) = (?, ?) ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
                (*seat, _ANSWERS_KEPT),
            )

    def confirm_answer(self, stored_revision: int | None) -> None:
        """Confirm the answer that led to the stored game, and forget any other unconfirmed one."""
        with self._transaction() as database:
            confirm = "UPDATE answers SET unconfirmed = NULL WHERE unconfirmed = ?"
            database.execute(confirm, (stored_revision,))
            database.execute("DELETE FROM answers WHERE unconfirmed IS NOT NULL")
