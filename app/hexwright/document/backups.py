"""Copies of what was saved, in the data folder, for the day when a file no longer opens."""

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
"""Of each file: the newest few, and the last of each of a few days before those."""
MAX_BYTES = 2_000_000_000
_SPARE_BYTES = 50_000_000


class Backup(NamedTuple):
    path: Path
    session: Session

    @property
    def saved_at(self) -> str:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(self.path.stat().st_mtime))


def _backups_folder() -> Path:
    return user_data.folder() / "backups"


def list_backups(file: Path) -> list[Path]:
    """Newest first. Each is named by its number, since clocks are set back."""
    return sorted((_backups_folder() / user_data.storage_key(file)).glob("[0-9]*"), reverse=True)


def save_with_backups(session: Session, file: Path) -> bool:
    """Save, and keep both what that replaces and what it wrote. False if a backup failed."""
    disk.remove_partial_files(file)
    kept_old = file.suffix.lower() not in formats.SUFFIXES or back_up(file)
    formats.save_game(session, file)
    kept_new = back_up(file)
    with contextlib.suppress(OSError):  # Another window may be thinning them too.
        _prune(file)
    return kept_old and kept_new


def back_up(file: Path) -> bool:
    """As it is now, unless that is kept already. False if it could not be."""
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
    """The newest that opens, for a file that did not."""
    if not isinstance(error, NewerFormat):
        for backup in list_backups(file):
            with contextlib.suppress(HexwrightError):
                return Backup(backup, formats.open_copy(backup, file))
    return None


def open_or_suggest_backup(file: Path) -> tuple[Session, list[HexwrightError]]:
    """For the command line: the game and its warnings, or an error that names a backup."""
    try:
        return formats.open_with_warnings(file)
    except FileError as error:
        if backup := newest_good_backup(file, error):
            advice = _("The newest good backup was saved on {time}. Copy it from {backup}")
            advice = advice.format(time=backup.saved_at, backup=backup.path)
            error.message = join_sentences(error.message, advice)
        raise
