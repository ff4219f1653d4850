"""Backups of saved files, kept in the data folder in case a file no longer opens."""

import contextlib
import shutil
import time
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from hexwright_engine.errors import FileError, HexwrightError, NewerFormat
from hexwright_engine.files import data_folder, disk, formats, vassal
from hexwright_engine.session.session import Session
from hexwright_engine.text import _, join_sentences

KEEP_NEWEST, KEEP_DAYS = 5, 5
"""How many backups a file keeps: its newest, and the last of each of a few days before those."""
KEEP_OVERWRITTEN = 50
"""How many it keeps, besides, of the versions that a save replaced without having read them."""
_OVERWRITTEN = "-overwritten"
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
    return data_folder.path() / "backups"


def folder_of(file: Path) -> Path:
    """Return the folder of a file's backups."""
    return _backups_folder() / data_folder.storage_key(file)


def list_backups(file: Path) -> list[Path]:
    """Return a file's backups, newest first. They are numbered, since clocks can be set back."""
    return sorted(folder_of(file).glob("[0-9]*"), reverse=True)


def back_up(file: Path, *, is_overwritten: bool = False) -> Path | None:
    """Back up a file, unless its newest backup is the same. Return the backup, or None on failure.

    `is_overwritten` marks another writer's work, which ordinary saves must not soon push out.
    """
    folder, ending = folder_of(file), (_OVERWRITTEN if is_overwritten else "") + file.suffix.lower()
    try:
        stamp, earlier = disk.file_stamp(file), list_backups(file)
        number = int(earlier[0].name[:6]) if earlier else 0
        if earlier and disk.file_stamp(earlier[0]) == stamp:
            newest = earlier[0]
            return newest.replace(folder / f"{number:06}{ending}") if is_overwritten else newest
        backup = folder / f"{number + 1:06}{ending}"
        folder.mkdir(parents=True, exist_ok=True)
        if shutil.disk_usage(folder).free < 2 * file.stat().st_size + _SPARE_BYTES:
            return None  # The save itself and the working copy need the room more.
        disk.remove_partial_files(backup)
        with disk.replacing(backup) as partial:
            disk.copy(file, partial)
    except (OSError, ValueError, FileError):
        return None
    return backup


def prune(file: Path) -> None:
    """Delete the file's surplus backups, and the oldest of any file once all take too much room."""
    own = list_backups(file)
    overwritten = [backup for backup in own if backup.stem.endswith(_OVERWRITTEN)]
    for backup in overwritten[KEEP_OVERWRITTEN:]:
        backup.unlink()
    days: set[object] = set()
    for backup in [each for each in own if each not in overwritten][KEEP_NEWEST:]:
        day = datetime.fromtimestamp(backup.stat().st_mtime).astimezone().date()
        if day in days or len(days) == KEEP_DAYS:
            backup.unlink()
        else:
            days.add(day)
    spared, total = own[:2] + overwritten[:1], 0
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


def open_or_suggest_backup(
    file: Path, choice: vassal.Choice | None = None
) -> tuple[Session, list[HexwrightError]]:
    """Return a file's game and warnings, or raise an error that names a good backup."""
    try:
        return formats.open_with_warnings(file, choice=choice)
    except FileError as error:
        if backup := newest_good_backup(file, error):
            advice = _("The newest good backup was saved on {time}. Copy it from {backup}")
            advice = advice.format(time=backup.saved_at, backup=backup.path)
            error.message = join_sentences(error.message, advice)
        raise
