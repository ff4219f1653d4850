"""The commands that make a new map, open a file, or recover unsaved work."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QMimeData, Signal
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QMessageBox, QWidget

import hexwright_maps
from hexwright import user_data
from hexwright.document import recovery
from hexwright.document.loading import LoadedGame, MapImage, decode_images
from hexwright.document.recovery import LockedWorkingCopy, UnsavedWork
from hexwright.imagery import map_files
from hexwright.render.image_cache import to_asset
from hexwright.ui.dialogs.geo import import_actions
from hexwright.ui.dialogs.new_map import NewMapDialog
from hexwright.ui.widgets import common_dialogs
from hexwright.ui.window.save_commands import SaveCommands
from hexwright_engine.errors import FileError, HexwrightError, WrongEncoding
from hexwright_engine.files import backups, disk, formats, locks, vassal
from hexwright_engine.files.input_files import InputFiles
from hexwright_engine.model.state import GM
from hexwright_engine.session.session import Session
from hexwright_engine.text import _, join_sentences

_Button = QMessageBox.StandardButton


def local_file(data: QMimeData) -> Path | None:
    """Return the first local file among what was dropped or pasted, if any."""
    return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), None)


def read_map_image(window: QWidget, read: Callable[[], MapImage]) -> MapImage | None:
    """Return the image that `read` gives, or None if that fails or the user cancels it."""
    return common_dialogs.run_with_progress(
        window, _("Reading the image…"), lambda _progress: read()
    )


def choose_map_image(window: QWidget, path: Path) -> Callable[[], MapImage] | None:
    """Return a reader of a file's image, after asking for a PDF's pages. None if cancelled."""
    if path.suffix.lower() != ".pdf":
        return lambda: MapImage.read(path)
    from hexwright.ui.dialogs.pdf_pages.dialog import ask_pages  # Slow to import.

    pages = ask_pages(window, path)
    return (lambda: MapImage.read(path, pages)) if pages else None


def _unsaved_work_of(path: Path) -> UnsavedWork | None:
    for work in recovery.find_unsaved_work():
        file = work.recovered.file if work.recovered else None
        if file and file.resolve() == path.resolve():
            return work
    return None


class FileCommands(SaveCommands):
    """Makes, opens and recovers games. If that fails or is cancelled, the open map stays."""

    unsaved_work_changed = Signal()

    # New

    def new_map(self, source: str) -> None:
        """Make a map from a source: "file", "clipboard", "generated" or "white"."""
        if source == "file":
            self._new_map_on_chosen_file()
        elif source == "clipboard":
            if not self.open_mime_data(QGuiApplication.clipboard().mimeData()):
                common_dialogs.show_error(
                    self._window, HexwrightError(_("There is no image on the clipboard."))
                )
        else:
            self._run_new_map_dialog(
                NewMapDialog(self._window, None, generated=source == "generated")
            )

    def open_mime_data(self, data: QMimeData | None) -> bool:
        """Open what was dropped or pasted. Return False if it is neither a file nor an image."""
        if data is not None and (path := local_file(data)):
            self.open_path(path)
        elif (
            data is not None
            and data.hasImage()
            and not (image := QImage(data.imageData())).isNull()
        ):
            self._new_map_on_image(
                lambda: MapImage.from_asset(to_asset(image, _("Pasted image") + ".png"))
            )
        else:
            return False
        return True

    def _new_map_on_chosen_file(self) -> None:
        # To a GM, another tool's map is an image too.
        imported = (*formats.TILED_SUFFIXES, *formats.UVTT_SUFFIXES, *vassal.SUFFIXES)
        kinds = common_dialogs.file_filter(_("All maps"), (*map_files.SUFFIXES, *imported))
        if path := common_dialogs.ask_open(self._window, _("Choose an image"), kinds):
            (self.open_path if path.suffix.lower() in imported else self._new_map_on_file)(path)

    def _new_map_on_file(self, path: Path) -> None:
        if read := choose_map_image(self._window, path):
            self._new_map_on_image(read)

    def _new_map_on_image(self, read: Callable[[], MapImage]) -> None:
        inputs = InputFiles()
        if map_image := read_map_image(self._window, inputs.recording()(read)):
            self._run_new_map_dialog(NewMapDialog(self._window, map_image), inputs)

    def _run_new_map_dialog(self, dialog: NewMapDialog, inputs: InputFiles | None = None) -> None:
        created = dialog.created if dialog.run() else None
        doubtful_ends = dialog.doubtful_ends
        if created and self.confirm_close():
            self._document.load(
                created.session, None, created.image_cache, modified=True, inputs=inputs
            )
            self._document.view_state.grid_doubted.emit(doubtful_ends)

    # Open

    def open(self) -> None:
        """Ask for a file, and open it."""
        kinds: dict[str, tuple[str, ...]] = {
            _("Hexwright games and scenarios"): formats.SUFFIXES,
            _("Tiled maps"): formats.TILED_SUFFIXES,
            _("Universal VTT maps"): formats.UVTT_SUFFIXES,
            _("VASSAL modules and saved games"): vassal.SUFFIXES,
            _("Images, PDFs and maps of real places"): map_files.SUFFIXES,
        }
        kinds = {_("All maps"): sum(kinds.values(), ()), **kinds}
        filters = (common_dialogs.file_filter(name, suffixes) for name, suffixes in kinds.items())
        if path := common_dialogs.ask_open(self._window, _("Open"), *filters):
            self.open_path(path)

    def open_path(self, path: Path) -> None:
        """Open a game, make a new map on an image, or add a file's features to the map."""
        if import_actions.holds_only_features(path):
            import_actions.import_features(self._window, self._document.editor, path)
            return
        if path.suffix.lower() in map_files.SUFFIXES:
            self._new_map_on_file(path)
            return
        if path.suffix.lower() in vassal.SUFFIXES:
            from hexwright.ui.dialogs.vassal_module import ask_what_to_open  # Slow to import.

            if open_chosen := ask_what_to_open(self._window, path):
                self._open_game(path, open_chosen=open_chosen)
            return
        if work := _unsaved_work_of(path):
            question = _("Recover it? Otherwise the file opens as it was last saved.")
            answer = self._ask(join_sentences(work.description, question), _Button.Yes, _Button.No)
            if answer == _Button.Yes:
                self.recover(work)
            if answer != _Button.No:
                return
        self._open_game(path)

    def _open_game(
        self,
        path: Path,
        encoding: str | None = None,
        open_chosen: Callable[[], tuple[Session, list[HexwrightError]]] | None = None,
    ) -> None:
        inputs = InputFiles()

        @inputs.recording()
        def read(
            _progress: common_dialogs.Progress,
        ) -> tuple[LoadedGame, list[HexwrightError]] | FileError:
            try:
                session, warnings = (
                    open_chosen() if open_chosen else formats.open_with_warnings(path, encoding)
                )
            except FileError as error:
                return error
            return decode_images(session), warnings

        stamp = disk.file_stamp(path)

        # Read first, so that nobody is asked to give up a map for a file that will not open.
        result = common_dialogs.run_with_progress(self._window, _("Opening…"), read)
        if isinstance(result, WrongEncoding) and not encoding and path.suffix.lower() == ".toml":
            self._open_in_chosen_encoding(path, result)
            return
        if isinstance(result, FileError):
            self._offer_backup(path, result)
            return
        is_locked_elsewhere = self._is_open_elsewhere(path)
        if (
            result is None
            or (is_locked_elsewhere and not self._confirm_copy(path))
            or not self.confirm_close()
        ):
            return
        if self._storage.is_from(path) and self._storage.stamp == disk.file_stamp(path) != stamp:
            self._open_game(path)  # Saving has just changed this very file.
            return
        (session, image_cache), warnings = result
        is_shipped = path.resolve().parent == hexwright_maps.FOLDER.resolve()
        is_imported = formats.is_imported_format(path)
        # With no path, Save asks for a file in our own format.
        own_path = None if is_shipped or is_imported or is_locked_elsewhere else path
        if not is_imported:
            inputs.add_game(path)
        own_stamp = stamp if own_path else None
        self._document.load(session, own_path, image_cache, stamp=own_stamp, inputs=inputs)
        if not is_shipped:
            user_data.add_recent_file(path)
        if is_imported:
            from hexwright.ui.dialogs import imported_map

            imported_map.show_import_summary(self._window, self._document, warnings)
        elif warnings and self._document.view_state.viewer == GM:  # They may name what is hidden.
            self.notice.emit("\n".join(warning.message for warning in warnings[:3]))

    def _open_in_chosen_encoding(self, path: Path, error: WrongEncoding) -> None:
        from hexwright.ui.dialogs.encoding_dialog import ask_encoding

        try:
            encoding = ask_encoding(self._window, path, error)
        except WrongEncoding:
            self._offer_backup(path, error)
            return
        if encoding:
            self._open_game(path, encoding)
        else:  # It may look wrong in every encoding because it is damaged.
            self._offer_backup(path, error, quietly=True)

    def _is_open_elsewhere(self, path: Path) -> bool:
        return not self._storage.is_from(path) and locks.is_locked(path)

    def _confirm_copy(self, path: Path) -> bool:
        question = _(
            "“{name}” is already open in another window. You can open a copy here, "
            "and save that under another name."
        )
        return bool(
            common_dialogs.ask_choice(
                self._window, question.format(name=path.name), _("Open a copy")
            )
        )

    def _offer_backup(self, path: Path, error: FileError, *, quietly: bool = False) -> None:
        """Offer a backup of a file that will not open. With none, show the error unless quiet."""
        text = _("Looking for a backup…")
        backup = common_dialogs.run_with_progress(
            self._window, text, lambda _progress: backups.newest_good_backup(path, error)
        )
        if backup is None:
            if not quietly:
                common_dialogs.show_error(self._window, error)
            return
        message = _(
            "The newest good backup was saved on {time}. The file stays as it is until you save."
        )
        text = f"{error}\n\n{message.format(time=backup.saved_at)}"
        if (
            common_dialogs.ask_choice(self._window, text, _("Open the backup"))
            and self.confirm_close()
        ):
            self._load_unsaved(backup.session, path, None)

    def _load_unsaved(
        self, session: Session, file: Path | None, stamp: disk.FileStamp | None
    ) -> bool:
        """Open a backup or recovered work as an unsaved game, and return whether that was done."""
        opened = common_dialogs.run_with_progress(
            self._window, _("Opening…"), lambda _progress: decode_images(session)
        )
        if opened is None:
            return False
        is_locked_elsewhere = file is not None and self._is_open_elsewhere(file)
        own_path = None if is_locked_elsewhere else file
        self._document.load(
            opened.session, own_path, opened.image_cache, modified=True, stamp=stamp
        )
        if is_locked_elsewhere:
            self.notice.emit(_("Its file is open in another window, so this is a copy."))
        elif file:
            disk.remove_partial_files(file)
        return True

    # What a crash left behind

    def recover(self, work: UnsavedWork) -> None:
        """Open the unsaved work that a crash left."""
        recovered = work.recovered
        if recovered is None or not self.confirm_close() or not (working_copy := self._lock(work)):
            return
        opened = self._load_unsaved(recovered.session, recovered.file, recovered.stamp)
        if opened and self._storage.has_working_copy:
            working_copy.discard()
        else:
            working_copy.release()  # It is still the only copy.

    def discard(self, work: UnsavedWork) -> None:
        """Delete the unsaved work that a crash left, if the user confirms it."""
        answer = self._ask(_("Discard this work? That cannot be undone."), _Button.Discard)
        if answer == _Button.Discard and (working_copy := self._lock(work)):
            working_copy.discard()
            self.unsaved_work_changed.emit()

    def _lock(self, work: UnsavedWork) -> LockedWorkingCopy | None:
        """Lock unsaved work. If another window has taken it, say so and return None."""
        if (working_copy := work.lock()) is None:
            message = _("Another window has already recovered or discarded this work.")
            common_dialogs.show_error(self._window, HexwrightError(message))
            self.unsaved_work_changed.emit()
        return working_copy
