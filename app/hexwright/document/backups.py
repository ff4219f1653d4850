"""Backups of saved files, kept in the data folder in case a file no longer opens."""

import contextlib
import shutil
import time
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from hexwright import user_data
from hexwright_engine.errors import FileError, HexwrightError, NewerFormat
from hexwright_engine.files import disk, formats
from hexwright_engine.session.session import Session
from hexwright_engine.text import _, join_sentences

KEEP_NEWEST, KEEP_DAYS = 5, 5
"""How many backups a file keeps: its newest, and the last of each of a few days before those."""
MAX_BYTES = 2_000_000_000
"""The limit on the size of all backups together."""
_SPARE_BYTES = 50_000_000


class Backup(NamedTuple):
    """A backup's path, and the game that it holds."""

    path: Path
    session: Session

    @property
    def saved_at(self) -> str:
        """The local time at which it was saved, as text."""
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(self.path.stat().st_mtime))


def _backups_folder() -> Path:
    return user_data.folder() / "backups"


def list_backups(file: Path) -> list[Path]:
    """Return a file's backups, newest first. They are numbered, since clocks can be set back."""
    return sorted((_backups_folder() / user_data.storage_key(file)).glob("[0-9]*"), reverse=True)


def save_with_backups(session: Session, file: Path) -> bool:
    """Save a game, and back up both the old file and the new. Return False if a backup failed."""
    disk.remove_partial_files(file)
    kept_old = file.suffix.lower() not in formats.SUFFIXES or back_up(file)
    formats.save_game(session, file)
    kept_new = back_up(file)
    with contextlib.suppress(OSError):  # Another window may be pruning them too.
        _prune(file)
    return kept_old and kept_new


def back_up(file: Path) -> bool:
    """Back up a file, unless its newest backup is the same. Return False if that failed."""
    stamp, earlier = disk.file_stamp(file), list_backups(file)
    if stamp is None or (earlier and disk.file_stamp(earlier[0]) == stamp):
        return True
    folder = _backups_folder() / user_data.storage_key(file)
    try:
        number = int(earlier[0].name[:6]) + 1 if earlier else 1
        backup = folder / f"{number:06}{file.suffix.lower()}"
        folder.mkdir(parents=True, exist_ok=True)
        if shutil.disk_usage(folder).free < 2 * stamp.size + _SPARE_BYTES:
            return False  # The save itself and the working copy need the room more.
        disk.remove_partial_files(backup)
        with disk.replacing(backup) as partial:
            disk.copy(file, partial)
    except (OSError, ValueError, FileError):
        return False
    return True


def _prune(file: Path) -> None:
    """Delete the file's surplus backups, and the oldest of any file once all take too much room."""
    days: set[object] = set()
    for backup in list_backups(file)[KEEP_NEWEST:]:
        day = datetime.fromtimestamp(backup.stat().st_mtime).astimezone().date()
        if day in days or len(days) == KEEP_DAYS:
            backup.unlink()
        else:
            days.add(day)
    spared, total = list_backups(file)[:2], 0
    all_backups = [(backup.stat(), backup) for backup in _backups_folder().glob("*/[0-9]*")]
    for stat, backup in sorted(all_backups, key=lambda each: -each[0].st_mtime):
        total += stat.st_size
        if total > MAX_BYTES and backup not in spared:
            backup.unlink()


def newest_good_backup(file: Path, error: HexwrightError) -> Backup | None:
    """Return the newest backup that opens, for a file that failed to open with this error.

    A file from a newer version of Hexwright is not damaged, so it gets none.
    """
    if not isinstance(error, NewerFormat):
        for backup in list_backups(file):
            with contextlib.suppress(HexwrightError):
                return Backup(backup, formats.open_copy(backup, file))
    return None


def open_or_suggest_backup(file: Path) -> tuple[Session, list[HexwrightError]]:
    """Return a file's game and warnings, or raise an error that names a good backup."""
    try:
        return formats.open_with_warnings(file)
    except FileError as error:
        if backup := newest_good_backup(file, error):
            advice = _("The newest good backup was saved on {time}. Copy it from {backup}")
            advice = advice.format(time=backup.saved_at, backup=backup.path)
            error.message = join_sentences(error.message, advice)
        raise
