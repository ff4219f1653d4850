"""The copy of an open game that is written after every action, so that a crash loses nothing."""

import contextlib
import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hexwright_engine import scratch
from hexwright_engine.errors import FileError
from hexwright_engine.files import gamefile
from hexwright_engine.game.session import Session
from hexwright_engine.text import _

# A commit then survives a crash without waiting for the disk each time.
_LOGGED = "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL"


class Recovered(NamedTuple):
    session: Session
    file: Path | None
    """The user's own file, if the game had one."""
    modified: bool


class WorkingCopy:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._database: sqlite3.Connection | None = None
        self._store: gamefile.GameStore | None = None
        self._session: Session | None = None

    def update(self, session: Session, file: Path | None, modified: bool) -> None:
        try:
            if self._store is None or session is not self._session:
                self.discard()
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self._database = sqlite3.connect(self.path)
                self._database.executescript(_LOGGED)
                self._store, self._session = gamefile.GameStore(self._database), session
            # As bytes, since a path need not be valid Unicode.
            name = file and os.fsencode(file.absolute()).hex()
            with self._at_ease(self._store.bytes_to_add(session) > scratch.LARGE):
                self._store.update(session, file=name, modified=modified)
        except (sqlite3.Error, OSError) as error:
            message = _("The working copy cannot be written, so save often. {cause}")
            raise FileError(message.format(cause=error)).at(self.path) from None

    @contextlib.contextmanager
    def _at_ease(self, huge: bool) -> Iterator[None]:
        """The log would write a huge image twice, and keep the window waiting for the disk."""
        if not (huge and self._database):
            yield
            return
        self._database.executescript("PRAGMA journal_mode=DELETE; PRAGMA synchronous=OFF")
        try:
            yield
        finally:
            self._database.executescript(_LOGGED)

    def recover(self) -> Recovered:
        try:
            with contextlib.closing(sqlite3.connect(self.path)) as database:
                session, facts = gamefile.load(database, self.path)
        except sqlite3.Error:
            raise FileError(_("The game file is cut off or damaged.")).at(self.path) from None
        file = Path(os.fsdecode(bytes.fromhex(facts["file"]))) if facts.get("file") else None
        return Recovered(session, file, facts.get("modified", True))

    def close(self) -> None:
        if self._database:
            self._database.close()
        self._database = self._store = self._session = None

    def discard(self) -> None:
        self.close()
        for ending in ("", "-wal", "-shm"):
            with contextlib.suppress(OSError):
                self.path.with_name(self.path.name + ending).unlink()
