"""Where the open game is stored: its file, the lock on that file, and the working copy."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from hexwright.document.recovery import LockedWorkingCopy
from hexwright_engine.errors import FileError
from hexwright_engine.files import disk, locks, saving
from hexwright_engine.files.input_files import InputFiles
from hexwright_engine.session.session import Session, Step
from hexwright_engine.text import _

_RETRY_MS = 5000


class GameStorage(QObject):
    """The open game's file and working copy, and whether the game has unsaved changes."""

    modified_changed = Signal()
    """Emitted when the game has been saved, or marked as unsaved."""
    working_copy_failed = Signal(str)
    """Emitted with why the working copy cannot be written, and with "" once it can again."""

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.root_session = session
        """The game that is saved. A campaign's session holds those of its battles."""
        self.is_open = False
        self.path: Path | None = None
        self.stamp: disk.FileStamp | None = None
        """The file's stamp when it was last opened or saved here."""
        self.inputs = InputFiles()
        """The files that the game was read from, which nothing may replace while it is open."""
        self.has_pending_edit = False
        """Whether the editor holds an edit that is not in the session yet."""
        self._lock: locks.Lock | None = None
        self._working_copy: LockedWorkingCopy | None = None
        self._has_copy_failed = False
        self._saved_heads: list[object] | None = None
        """`_heads` as the file has them. None if no undo or redo leads to what the file holds."""
        self._saved_last_steps: list[list[Step]] = []
        self._retry_timer = QTimer(self, singleShot=True, interval=_RETRY_MS)
        self._retry_timer.timeout.connect(self.update_working_copy)

    # Opening and closing

    def open(
        self,
        session: Session,
        path: Path | None,
        stamp: disk.FileStamp | None,
        inputs: InputFiles,
        *,
        modified: bool,
    ) -> None:
        """Start to store a game, and lock its file. With no `stamp`, the file's is read now."""
        self.root_session, self.is_open = session, True
        self._protect(inputs)
        self._set_file(path, stamp)
        self._saved_heads = None if modified else self._heads()
        self._saved_last_steps = self._last_steps()

    def take_over(self, other: "GameStorage") -> None:
        """Take another storage's game, lock and working copy, with its changes still unsaved."""
        self.root_session, self.is_open = other.root_session, True
        self.path, self.stamp = other.path, other.stamp
        self.inputs, other.inputs = other.inputs, self.inputs
        self._saved_heads, self._saved_last_steps = other._saved_heads, other._saved_last_steps
        self._working_copy, other._working_copy = other._working_copy, None
        self._lock, other._lock = other._lock, None

    def close(self) -> None:
        """Delete the working copy and unlock the file."""
        self.is_open = False
        self._discard_working_copy()
        self._set_file(None)
        self.inputs.release()
        self.inputs = InputFiles()

    def _protect(self, inputs: InputFiles) -> None:
        assets = self.root_session.assets
        # By content, since the paths of recovered work's images and of later ones are not known.
        inputs.is_also_input = lambda path: any(
            disk.has_contents(path, asset.data) for asset in list(assets.values())
        )
        self.inputs = inputs
        inputs.protect()

    # The file

    @property
    def name(self) -> str:
        """The file's name, or the game's title if it has no file."""
        return self.path.name if self.path else self.root_session.state.title or _("Untitled")

    @property
    def modified(self) -> bool:
        """Whether the game differs from its file."""
        return self.is_open and (self.has_pending_edit or self._saved_heads != self._heads())

    def is_from(self, path: Path) -> bool:
        """Return whether this is the open game's file."""
        return self.is_open and self.path is not None and self.path.resolve() == path.resolve()

    def write(self, path: Path, *, refuse_if_changed: bool = False) -> saving.SaveResult:
        """Write the game to a file, with backups. Any thread may; then call `mark_saved`."""
        known = self.stamp if self.is_from(path) else None
        with self.inputs.recording():
            return saving.save(self.root_session, path, known, refuse_if_changed=refuse_if_changed)

    def mark_saved(self, path: Path, stamp: disk.FileStamp | None) -> None:
        """Record that the game has just been written to this file, which is now its own."""
        self._saved_heads, self._saved_last_steps = self._heads(), self._last_steps()
        self._set_file(path, stamp)
        self.update_working_copy()
        if self._has_copy_failed:
            self._discard_working_copy()  # It is older than the file now.
        self.modified_changed.emit()

    def mark_unsaved(self) -> None:
        """Record that the file no longer holds this game, whatever is undone or redone."""
        self._saved_heads = None
        self.update_working_copy()
        self.modified_changed.emit()

    def _set_file(self, path: Path | None, stamp: disk.FileStamp | None = None) -> None:
        if self._lock:
            self._lock.release()
        self.path = path
        if path:
            self.inputs.add_game(path)
        self._lock = locks.lock_file(path) if path else None
        self.stamp = stamp or (disk.file_stamp(path) if path else None)

    def _sessions(self) -> tuple[Session, ...]:
        return self.root_session, *self.root_session.battles.values()

    def _heads(self) -> list[object]:
        """Return each session with its last step that is done. They compare by identity."""
        return [
            (session, session.steps[session.head - 1] if session.head else None)
            for session in self._sessions()
        ]

    def _last_steps(self) -> list[list[Step]]:
        """Return each session's last step, even if it is undone."""
        return [session.steps[-1:] for session in self._sessions()]

    # The working copy

    @property
    def has_working_copy(self) -> bool:
        """Whether there is a working copy, and it is up to date."""
        return self._working_copy is not None and not self._has_copy_failed

    def update_working_copy(self) -> None:
        """Write the latest steps to the working copy. If that fails, report it and try later."""
        # What has been undone is not worth a question on closing, but is worth offering back.
        is_ahead = self.modified or self._saved_last_steps != self._last_steps()
        if self._working_copy is None and not is_ahead:
            return  # Nothing could be lost yet.
        self._working_copy = self._working_copy or LockedWorkingCopy()
        try:
            self._working_copy.copy.update(self.root_session, self.path, is_ahead, self.stamp)
        except FileError as error:
            if not self._has_copy_failed:  # Once is enough, until it has worked again.
                self.working_copy_failed.emit(error.message)
            self._has_copy_failed = True
            self._retry_timer.start()
        else:
            self._clear_failure()

    def _clear_failure(self) -> None:
        self._retry_timer.stop()
        if self._has_copy_failed:
            self._has_copy_failed = False
            self.working_copy_failed.emit("")

    def _discard_working_copy(self) -> None:
        self._clear_failure()
        if self._working_copy:
            self._working_copy.discard()
        self._working_copy = None
