"""Working copies: this window's own, and those that a crash left behind."""

import contextlib
import secrets
from pathlib import Path

from PySide6.QtCore import QLockFile

from hexwright import home
from hexwright_engine.files.workingcopy import WorkingCopy


class Claim:
    """A working copy with a lock on it, which tells other windows that it is in use."""

    def __init__(self, path: Path | None = None) -> None:
        path = path or _folder() / f"{secrets.token_hex(8)}.hexw"
        self.copy = WorkingCopy(path)
        with contextlib.suppress(OSError):  # Writing the copy will say what is wrong.
            path.parent.mkdir(parents=True, exist_ok=True)
        self._lock = QLockFile(f"{path}.lock")
        self._lock.setStaleLockTime(0)  # Stale only once its process has died.
        self.held = self._lock.tryLock(0)

    def release(self) -> None:
        self.copy.close()
        self._lock.unlock()

    def discard(self) -> None:
        self.copy.discard()
        self._lock.unlock()


def _folder() -> Path:
    return home.folder() / "working"


def abandoned() -> list[Claim]:
    """Newest first. The caller releases or discards each."""
    claims = [claim for path in _folder().glob("*.hexw") if (claim := Claim(path)).held]
    return sorted(claims, key=lambda claim: -claim.copy.path.stat().st_mtime)
