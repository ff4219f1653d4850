"""Saving and closing, with the questions that keep work from being lost or overwritten."""

from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from hexwright import user_data
from hexwright.document.document import Document
from hexwright.ui.widgets import common_dialogs
from hexwright_engine.errors import FileError
from hexwright_engine.files import disk, formats, locks, saving
from hexwright_engine.text import _

_Button = QMessageBox.StandardButton


class SaveCommands(QObject):
    """Saves and closes the game. Whatever fails or is cancelled, the open map stays as it was."""

    closed = Signal()
    status_message = Signal(str)
    notice = Signal(str)
    """Emitted with a message to show over the map."""

    def __init__(self, window: QWidget, document: Document) -> None:
        super().__init__(window)
        self._window, self._document, self._storage = window, document, document.storage
        self._reported_change: object = None
        self._is_writing = False
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.applicationStateChanged.connect(self._check_file_on_activation)

    def finish_typing(self) -> None:
        """Commit a value that is still being typed, since a shortcut does not move the focus."""
        if box := self._window.focusWidget():
            box.clearFocus()
            box.setFocus()
        self._document.editor.commit_pending_edit()

    # What others do to the file

    def _check_file_on_activation(self, state: Qt.ApplicationState) -> None:
        if state == Qt.ApplicationState.ApplicationActive and not self._is_writing:
            self._check_file()

    def _check_file(self) -> str:
        """Return what another program has done to the file, or "" if nothing, and show it once.

        The game on the screen may now be the only copy, so it is marked as unsaved.
        """
        storage, path = self._storage, self._storage.path
        if not (storage.is_open and path) or (stamp := disk.file_stamp(path)) == storage.stamp:
            return ""
        if stamp is None:
            message = _("“{name}” has been moved or deleted. The game is still open here.")
        else:
            message = _("“{name}” has been changed by another program since it was opened here.")
        message = message.format(name=path.name)
        if self._reported_change != (path, storage.stamp, stamp):
            self._reported_change = path, storage.stamp, stamp
            if stamp is None or path.suffix.lower() != ".toml":  # Text is meant to be edited.
                storage.mark_unsaved()
            self.notice.emit(message)
        return message

    # Save

    def save(self) -> bool:
        """Save the game to its file, or ask for one. Return whether it was saved."""
        path = self._storage.path
        if path is None:
            return self.save_as()
        if path.suffix.lower() == ".toml" and self._storage.root_session.state.started:
            return self.save_as()  # So that a game's history is never dropped without a choice.
        return self._save_to(path)

    def save_as(self, *, as_game: bool = False) -> bool:
        """Ask for a file, a .hexw if `as_game`, and save to it. Return whether it was saved."""
        own_path = self._storage.path
        start = (
            own_path
            or user_data.last_folder() / f"{common_dialogs.file_stem(self._storage.name)}.hexw"
        )
        if as_game or self._storage.root_session.state.started:
            start = start.with_suffix(".hexw")
        kinds = {
            ".hexw": _("Game, with images and history"),
            ".toml": _("Scenario as text, no history"),
        }
        if as_game:
            del kinds[".toml"]
        path = common_dialogs.ask_save(self._window, _("Save as"), start, kinds)
        return path is not None and self._save_to(path)

    def _save_to(self, path: Path) -> bool:
        self.finish_typing()
        is_own = self._storage.is_from(path)
        if not is_own and locks.is_locked(path):
            message = _("It is open in another window. Close it there, or choose another name.")
            return self._save_elsewhere(FileError(message).at(path))
        may_replace = False
        if is_own and disk.file_stamp(path) and (change := self._check_file()):
            advice = _("If you replace it, the other version is kept among the backups.")
            other, replace = _("Save as…"), _("Replace")
            answer = common_dialogs.ask_choice(
                self._window, f"{change}\n\n{advice}", other, replace
            )
            if answer != replace:
                return answer == other and self.save_as()
            may_replace = True
        if (
            loss := formats.describe_save_losses(self._storage.root_session, path)
        ) and not common_dialogs.confirm(self._window, loss, _("Save as text")):
            return False
        was_gone = is_own and disk.file_stamp(path) is None
        return self._write(path, was_gone=was_gone, may_replace=may_replace)

    def _write(self, path: Path, *, was_gone: bool, may_replace: bool) -> bool:
        def write(_progress: common_dialogs.Progress) -> saving.SaveResult | FileError:
            try:
                return self._storage.write(path, refuse_if_changed=not may_replace)
            except FileError as error:
                return error

        self._is_writing = True
        try:
            outcome = common_dialogs.run_with_progress(
                self._window, _("Saving…"), write, can_cancel=False
            )
        finally:
            self._is_writing = False
        if outcome is None:
            return False
        if isinstance(outcome, FileError):
            return self._save_elsewhere(outcome)
        self._storage.mark_saved(path, outcome.stamp)
        user_data.add_recent_file(path)
        if was_gone:
            message = _("{file} had been moved or deleted, and is now saved there again.")
        else:
            message = _("Saved {file}.")
        self.status_message.emit(outcome.warning(path) or message.format(file=path))
        return True

    def _save_elsewhere(self, error: FileError) -> bool:
        """Show why saving failed, and offer another file. Return whether the game was saved."""
        advice = _("Nothing was saved or overwritten. Your work is still open here.")
        text = f"{error}\n\n{advice}"
        return bool(common_dialogs.ask_choice(self._window, text, _("Save as…"))) and self.save_as()

    # Close

    def confirm_close(self) -> bool:
        """Offer to save any changes, and return whether the game may be closed."""
        self.finish_typing()
        message = self._check_file()
        if not self._storage.modified:
            return True
        question = _("Save the changes to “{name}”?").format(name=self._storage.name)
        answer = self._ask(f"{message}\n\n{question}".strip(), _Button.Save, _Button.Discard)
        return answer == _Button.Discard or (answer == _Button.Save and self.save())

    def close(self) -> None:
        """Close the game, after offering to save it."""
        if self.confirm_close():
            self._document.close()
            self.closed.emit()

    def _ask(self, question: str, *answers: _Button) -> int:
        """Ask a question with these answers and Cancel, and return the one that was chosen.

        Enter gives the first answer, unless that destroys work.
        """
        box = common_dialogs.message_box(self._window, QMessageBox.Icon.Question, question)
        for answer in (*answers, _Button.Cancel):
            box.addButton(answer)
        box.setDefaultButton(_Button.Cancel if answers[0] == _Button.Discard else answers[0])
        return box.exec()
