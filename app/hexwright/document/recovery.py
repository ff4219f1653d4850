"""Working copies: this window's own, and those that a crash left behind."""

import secrets
from pathlib import Path
from typing import NamedTuple

from hexwright_engine.errors import FileError
from hexwright_engine.files import data_folder
from hexwright_engine.files.gamefile.working_copy import RecoveredGame, WorkingCopy
from hexwright_engine.files.locks import Lock
from hexwright_engine.text import _


class LockedWorkingCopy:
    """A working copy, with a lock that shows other windows that it is in use."""

    def __init__(self, path: Path | None = None) -> None:
        path = path or _folder() / f"{secrets.token_hex(8)}.hexw"
        self.copy = WorkingCopy(path)
        self._lock = Lock(Path(f"{path}.lock"))
        self.is_held = not self._lock.is_held_elsewhere

    def release(self) -> None:
        """Unlock the copy, and leave it on the disk."""
        self.copy.close()
        self._lock.release()

    def discard(self) -> None:
        """Delete the copy, and unlock it."""
        self.copy.discard()
        self._lock.release()


def _folder() -> Path:
    return data_folder.path() / "working"


class UnsavedWork(NamedTuple):
    """A working copy whose window is gone. It holds no lock, so every window can offer it."""

    path: Path
    recovered: RecoveredGame | None
    """The game that it holds, or None if it cannot be read."""
    description: str

    def lock(self) -> LockedWorkingCopy | None:
        """Lock the copy. Return None if another window has recovered or discarded it meanwhile."""
        working_copy = LockedWorkingCopy(self.path)
        if working_copy.is_held and self.path.exists():
            return working_copy
        working_copy.release()
        return None


def find_unsaved_work() -> list[UnsavedWork]:
    """Return the unsaved work that crashes have left, newest first."""
    dated = []
    for path in _folder().glob("*.hexw"):
        working_copy = LockedWorkingCopy(path)
        if working_copy.is_held and path.exists():
            written = path.stat().st_mtime
            if work := _examine(working_copy):
                dated.append((written, work))
        working_copy.release()
    return [work for _written, work in sorted(dated, key=lambda each: -each[0])]


def _examine(working_copy: LockedWorkingCopy) -> UnsavedWork | None:
    """Return the unsaved work in a copy. If it holds none, delete it and return None."""
    try:
        recovered = working_copy.copy.recover()
    except FileError as error:
        return UnsavedWork(working_copy.copy.path, None, str(error))
    if recovered is None or not recovered.modified:
        working_copy.discard()
        return None
    name = recovered.file.name if recovered.file else recovered.session.state.title or _("Untitled")
    text = _("Hexwright was interrupted with unsaved work in “{name}”.").format(name=name)
    return UnsavedWork(working_copy.copy.path, recovered, text)
