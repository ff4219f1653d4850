"""Locks that show other programs what is in use. The system frees one when its process dies."""

import contextlib
import sqlite3
from pathlib import Path

from hexwright_engine.files import data_folder


class Lock:
    """A lock between processes: an open transaction on an empty database.

    That is portable and cannot go stale. A `QLockFile` trusts the process number written in it, and
    cannot be taken on a full disk.
    """

    def __init__(self, path: Path, *, wait_seconds: float = 0) -> None:
        self._path, self._is_awaited = path, wait_seconds > 0
        self._database: sqlite3.Connection | None = None
        self.is_held_elsewhere = False
        """Whether another has the lock. Where none can be made at all, nobody is kept out."""
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._database = sqlite3.connect(path, timeout=wait_seconds, check_same_thread=False)
            self._database.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            self.is_held_elsewhere = error.sqlite_errorcode == sqlite3.SQLITE_BUSY
        except OSError:
            pass

    def release(self) -> None:
        database, self._database = self._database, None
        if database:
            database.close()
            # Deleting it would let one who waits and one who comes later both have the lock.
            if not (self.is_held_elsewhere or self._is_awaited):
                with contextlib.suppress(OSError):
                    self._path.unlink()


def lock_file(file: Path) -> Lock:
    """Lock a game's file. The lock itself is kept in the data folder."""
    return Lock(data_folder.path() / "open" / f"{data_folder.storage_key(file)}.lock")


def is_locked(file: Path) -> bool:
    """Return whether any window has this file open."""
    lock = lock_file(file)
    lock.release()
    return lock.is_held_elsewhere
