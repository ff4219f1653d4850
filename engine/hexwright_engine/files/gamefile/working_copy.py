"""The copy of an open game that is written after every action, so that a crash loses nothing."""

import contextlib
import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hexwright_engine import large_data
from hexwright_engine.errors import FileError
from hexwright_engine.files import disk
from hexwright_engine.files.gamefile import hexw_file
from hexwright_engine.files.gamefile.game_store import GameStore
from hexwright_engine.session.session import Session
from hexwright_engine.text import _

# A commit then survives a crash without waiting for the disk each time.
# On macOS, only a full sync reaches the disk; elsewhere that setting does nothing.
_WRITE_AHEAD_LOG = "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL"
_LONG_HISTORY = 1000


class RecoveredGame(NamedTuple):
    """A game read back from a working copy after a crash."""

    session: Session
    file: Path | None
    """The user's own file, if the game had one."""
    modified: bool
    stamp: disk.FileStamp | None
    """The stamp of that file when it was last opened or saved."""


def _is_blank(database: sqlite3.Connection) -> bool:
    has_table = database.execute("SELECT 1 FROM sqlite_master WHERE name = 'games'").fetchone()
    return not (has_table and database.execute("SELECT 1 FROM games").fetchone())


def _stamp(stored: list[int], file: Path) -> disk.FileStamp:
    """Return a stored stamp. Format 1 kept no checksum, so there the file's own is trusted."""
    if len(stored) == 2:
        present = disk.file_stamp(file)
        stored = [*stored, present.checksum if present else 0]
    return disk.FileStamp(*stored)


class WorkingCopy:
    """The database on disk that mirrors one open game."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._database: sqlite3.Connection | None = None
        self._store: GameStore | None = None
        self._session: Session | None = None

    def update(
        self,
        session: Session,
        file: Path | None,
        modified: bool,
        stamp: disk.FileStamp | None = None,
    ) -> None:
        """Store the session's changes, creating the database first if necessary."""
        is_new = session is not self._session
        try:
            if self._store is None or is_new:
                self.discard()
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self._database = sqlite3.connect(self.path.absolute(), uri=True)
                self._database.executescript(_WRITE_AHEAD_LOG)
                self._store, self._session = GameStore(self._database), session
            # As bytes, since a path need not be valid Unicode.
            name = file and os.fsencode(file.absolute()).hex()
            is_huge = self._store.bytes_to_add(session) > large_data.LARGE_BYTES
            is_huge |= is_new and len(session.steps) > _LONG_HISTORY
            with self._log_suspended(is_huge), self._store.copying_from_file(session):
                self._store.update(session, file=name, modified=modified, stamp=stamp)
        except (sqlite3.Error, OSError) as error:
            message = _("The working copy cannot be written, so save often. {cause}")
            is_full = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
            cause = _("The disk is full.") if is_full else error
            raise FileError(message.format(cause=cause)).at(self.path) from None

    @contextlib.contextmanager
    def _log_suspended(self, huge: bool) -> Iterator[None]:
        """Turn off the log for a `huge` image or history, which it would write a second time."""
        if not (huge and self._database):
            yield
            return
        self._database.executescript("PRAGMA journal_mode=DELETE; PRAGMA synchronous=OFF")
        try:
            yield
        finally:
            self._database.executescript(_WRITE_AHEAD_LOG)

    def recover(self) -> RecoveredGame | None:
        """Return the stored game, or None if the copy was interrupted before it held anything."""
        try:
            with contextlib.closing(self._reopen()) as database:
                if _is_blank(database):
                    return None
                session, facts = hexw_file.load(database, self.path)
        except sqlite3.OperationalError:
            message = _("This unsaved work cannot be read while its folder cannot be written.")
            raise FileError(message).at(self.path) from None
        except sqlite3.Error:
            raise FileError(_("The game file is cut off or damaged.")).at(self.path) from None
        file = Path(os.fsdecode(bytes.fromhex(facts["file"]))) if facts.get("file") else None
        stamp = _stamp(facts["stamp"], file) if file and facts.get("stamp") else None
        return RecoveredGame(session, file, facts.get("modified", True), stamp)

    def _reopen(self) -> sqlite3.Connection:
        database = sqlite3.connect(self.path)
        try:
            database.execute("PRAGMA user_version")
        except sqlite3.DatabaseError:
            # A full disk has no room for the log's index. This keeps it in memory.
            database.close()
            database = sqlite3.connect(self.path)
            database.execute("PRAGMA locking_mode=EXCLUSIVE")
        database.execute("PRAGMA fullfsync=ON")  # Closing it moves the log into the database.
        return database

    def close(self) -> None:
        if self._database:
            self._database.close()
        self._database = self._store = self._session = None

    def discard(self) -> None:
        """Close the database and delete its files."""
        self.close()
        for suffix in ("", "-wal", "-shm", "-journal"):
            with contextlib.suppress(OSError):
                self.path.with_name(self.path.name + suffix).unlink()
