"""The one way in which the window, the commands and the library save a game.

A save notices that another writer has changed the file, and keeps backups.
"""

import contextlib
from pathlib import Path
from typing import NamedTuple

from hexwright_engine.errors import FileChangedError, HexwrightError
from hexwright_engine.files import backups, data_folder, disk, formats, input_files, vassal
from hexwright_engine.files.locks import Lock
from hexwright_engine.session.session import Session
from hexwright_engine.text import _, join_sentences

_WAIT_SECONDS = 60


class SaveResult(NamedTuple):
    """What a save did, besides writing the game."""

    stamp: disk.FileStamp | None
    """The stamp of the file as it was written."""
    is_backed_up: bool
    """Whether both the old version and the new have a backup."""
    overwritten: Path | None
    """The backup of another writer's version, if the save replaced one."""

    def warning(self, path: Path) -> str:
        """Return what the user should be told of this save, or "" if nothing."""
        if self.overwritten:
            message = _(
                "{file} had been changed by another program since it was read. This save has "
                "replaced that version, which is kept as {backup}"
            )
            return message.format(file=path, backup=self.overwritten)
        if not self.is_backed_up:
            return _("Saved {file}, but a backup of it could not be written.").format(file=path)
        return ""


def save(
    session: Session,
    path: Path,
    known: disk.FileStamp | None = None,
    *,
    refuse_if_changed: bool = False,
) -> SaveResult:
    """Save a game, and back up both the old file and the new.

    `known` is the file's stamp when the caller last read or wrote it, if it has. Raise
    FileChangedError if it has changed since, and that is refused or no backup can be made of it.
    """
    formats.check_save_suffix(path)
    input_files.check_output(path)  # Before a scenario's images are written.
    # Or two writers could both find the file unchanged, and then both replace it.
    lock = Lock(backups.folder_of(path) / "saving.lock", wait_seconds=_WAIT_SECONDS)
    try:
        disk.remove_partial_files(path)
        present, overwritten = disk.file_stamp(path), None
        if known and present and present != known:
            overwritten = _keep_changed_version(path, refuse=refuse_if_changed)
        kept_old = present is None or overwritten or backups.back_up(path)
        formats.save_game(session, path)
        stamp, kept_new = disk.file_stamp(path), backups.back_up(path)
        with contextlib.suppress(OSError):  # Another file's save may be pruning them too.
            backups.prune(path)
    finally:
        lock.release()
    return SaveResult(stamp, bool(kept_old and kept_new), overwritten)


def _keep_changed_version(path: Path, *, refuse: bool) -> Path:
    """Back up another writer's version and return the backup, or raise FileChangedError."""
    message = _("Another program has changed it since it was read.")
    if not refuse:
        if backup := backups.back_up(path, is_overwritten=True):
            return backup
        message = join_sentences(message, _("No backup of the other version can be written."))
    raise FileChangedError(message).at(path)


class GameFiles:
    """Opens and saves for a command or a script, and remembers how it left each file."""

    def __init__(self, choice: vassal.Choice | None = None) -> None:
        self._choice = choice
        self.inputs = input_files.InputFiles()
        self._stamps: dict[str, disk.FileStamp | None] = {}

    def open(self, path: Path) -> tuple[Session, list[HexwrightError]]:
        """Return a file's game and warnings, or raise an error that names a good backup."""
        stamp = disk.file_stamp(path)  # First, so that a change during the reading is noticed.
        with self.inputs.recording():
            opened = backups.open_or_suggest_backup(path, self._choice)
        if not formats.is_imported_format(path):
            self._remember(path, stamp)
        return opened

    def save(self, session: Session, path: Path, *, refuse_if_changed: bool = False) -> SaveResult:
        """Save a game as the function `save` does, over none of the files that it was read from."""
        known = self._stamps.get(data_folder.storage_key(path))
        with self.inputs.guarding():
            result = save(session, path, known, refuse_if_changed=refuse_if_changed)
        self._remember(path, result.stamp)
        return result

    def _remember(self, path: Path, stamp: disk.FileStamp | None) -> None:
        self.inputs.add_game(path)
        self._stamps[data_folder.storage_key(path)] = stamp
