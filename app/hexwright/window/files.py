"""New, open, save and close, with the questions that go with them."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QMessageBox, QWidget

import hexwright_maps
from hexwright import home, recovery
from hexwright.document import Document
from hexwright.imagery.gallery import to_asset
from hexwright.places import adding
from hexwright.recovery import Claim, Leftover
from hexwright.widgets import dialogs
from hexwright.window.newmap import Backdrop, NewMapDialog, Opened, decoded
from hexwright_engine.errors import HexwrightError
from hexwright_engine.files import formats
from hexwright_engine.game.edits import ground
from hexwright_engine.game.state import GM
from hexwright_engine.text import _, sentences

_Button = QMessageBox.StandardButton


def local_file(data: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), None)


def _leftover_of(path: Path) -> Leftover | None:
    for leftover in recovery.leftovers():
        file = leftover.found.file if leftover.found else None
        if file and file.resolve() == path.resolve():
            return leftover
    return None


class Files(QObject):
    """Whatever fails or is cancelled here, the open map stays as it was."""

    closed = Signal()
    leftovers_changed = Signal()
    told = Signal(str)

    def __init__(self, window: QWidget, document: Document) -> None:
        super().__init__(window)
        self._window, self._document = window, document

    # New

    def new(self, source: str) -> None:
        if source == "file":
            if path := dialogs.ask_image(self._window):
                self._new_on(lambda: Backdrop.read(path))
        elif source == "clipboard":
            if not self.take(QGuiApplication.clipboard().mimeData()):
                dialogs.complain(
                    self._window, HexwrightError(_("There is no image on the clipboard."))
                )
        else:
            self._ask_new(NewMapDialog(self._window, None, generated=source == "generated"))

    def take(self, data: QMimeData | None) -> bool:
        """Open what was dropped or pasted. False if it is neither a file nor an image."""
        if data is not None and (path := local_file(data)):
            self.open_path(path)
        elif (
            data is not None
            and data.hasImage()
            and not (image := QImage(data.imageData())).isNull()
        ):
            self._new_on(lambda: Backdrop.of(to_asset(image, _("Pasted image") + ".png")))
        else:
            return False
        return True

    def _read(self, read: Callable[[], Backdrop]) -> Backdrop | None:
        return dialogs.work(self._window, _("Reading the image…"), lambda _progress: read())

    def _new_on(self, read: Callable[[], Backdrop]) -> None:
        if backdrop := self._read(read):
            self._ask_new(NewMapDialog(self._window, backdrop))

    def _ask_new(self, dialog: NewMapDialog) -> None:
        made = dialog.made if dialog.exec() else None
        dialog.deleteLater()
        if made and self.may_close():
            self._document.load(made.session, None, made.gallery, modified=True)

    def replace_image(self) -> None:
        document = self._document
        path = document.may_edit("image") and dialogs.ask_image(self._window)
        if path and (backdrop := self._read(lambda: Backdrop.read(path))):
            document.session.keep(backdrop.asset)
            document.gallery.adopt(backdrop.gallery)
            document.edit(ground.set_image, backdrop.image)
            if backdrop.remarks:
                document.refused.emit("\n".join(backdrop.remarks))

    def terrain_from_tiles(self) -> None:
        from hexwright.window import imported  # It loads numpy.

        imported.terrain_from_tiles(self._window, self._document)

    # Open

    def open(self) -> None:
        kinds: dict[str, tuple[str, ...]] = {
            _("Hexwright games and scenarios"): formats.SUFFIXES,
            _("Tiled maps"): formats.TILED_SUFFIXES,
            _("Universal VTT maps"): formats.UVTT_SUFFIXES,
        }
        kinds = {_("All maps"): sum(kinds.values(), ()), **kinds}
        filters = (dialogs.file_filter(name, suffixes) for name, suffixes in kinds.items())
        if path := dialogs.ask_open(self._window, _("Open"), *filters):
            self.open_path(path)

    def open_path(self, path: Path) -> None:
        if path.suffix.lower() in adding.FEATURE_SUFFIXES:
            adding.add_features(self._window, self._document, path)
            return
        if path.suffix.lower() in dialogs.IMAGE_SUFFIXES:
            self._new_on(lambda: Backdrop.read(path))
            return
        if leftover := _leftover_of(path):
            question = _("Recover it? Otherwise the file opens as it was last saved.")
            answer = self._ask(sentences(leftover.description, question), _Button.Yes, _Button.No)
            if answer == _Button.Yes:
                self.recover(leftover)
            if answer != _Button.No:
                return
        self._open_game(path)

    def _open_game(self, path: Path) -> None:
        def read(_progress: dialogs.Progress) -> tuple[Opened, list[HexwrightError]]:
            session, warnings = formats.open_with_warnings(path)
            return decoded(session), warnings

        # Read first, so that nobody is asked to give up a map for a file that will not open.
        result = dialogs.work(self._window, _("Opening…"), read)
        was_modified = self._document.modified
        if result is None or not self.may_close():
            return
        if was_modified and not self._document.modified:
            self._open_game(path)  # Saving may have changed this very file.
            return
        (session, gallery), warnings = result
        shipped = path.resolve().parent == hexwright_maps.FOLDER.resolve()
        foreign = formats.is_foreign(path)  # With no path, Save asks for a file of our own.
        self._document.load(session, None if shipped or foreign else path, gallery)
        if not shipped:
            home.remember(path)
        if foreign:
            from hexwright.window import imported

            imported.report(self._window, self._document, warnings)
        elif warnings and self._document.viewer == GM:  # They may name what is hidden.
            self._document.refused.emit("\n".join(warning.message for warning in warnings[:3]))

    # What a crash left behind

    def recover(self, leftover: Leftover) -> None:
        found = leftover.found
        if found is None or not self.may_close() or not (claim := self._claim(leftover)):
            return
        opened = dialogs.work(self._window, _("Opening…"), lambda _progress: decoded(found.session))
        if opened:
            self._document.load(opened.session, found.file, opened.gallery, modified=True)
        if opened and self._document.has_working_copy:
            claim.discard()
        else:
            claim.release()  # It is still the only copy.

    def discard(self, leftover: Leftover) -> None:
        answer = self._ask(_("Discard this work? That cannot be undone."), _Button.Discard)
        if answer == _Button.Discard and (claim := self._claim(leftover)):
            claim.discard()
            self.leftovers_changed.emit()

    def _claim(self, leftover: Leftover) -> Claim | None:
        if (claim := leftover.claim()) is None:
            message = _("Another window has already recovered or discarded this work.")
            dialogs.complain(self._window, HexwrightError(message))
            self.leftovers_changed.emit()
        return claim

    # Save

    def finish_typing(self) -> None:
        """Take in a value that is still in its box: a shortcut does not move the focus."""
        if box := self._window.focusWidget():
            box.clearFocus()
            box.setFocus()
        self._document.settle()

    def save(self) -> bool:
        path = self._document.path
        if path is None:
            return self.save_as()
        if path.suffix.lower() == ".toml" and self._document.whole.state.started:
            return self.save_as()  # So that a game's history is never dropped without a choice.
        return self._save_to(path)

    def save_as(self) -> bool:
        own = self._document.path
        start = own or home.last_folder() / f"{dialogs.file_stem(self._document.name)}.hexw"
        if self._document.whole.state.started:
            start = start.with_suffix(".hexw")
        kinds = {
            ".hexw": _("Game, with images and history"),
            ".toml": _("Scenario as text, no history"),
        }
        path = dialogs.ask_save(self._window, _("Save as"), start, kinds)
        return path is not None and self._save_to(path)

    def _save_to(self, path: Path) -> bool:
        self.finish_typing()
        session = self._document.whole
        if (loss := formats.left_out(session, path)) and not dialogs.confirm(
            self._window, loss, _("Save as text")
        ):
            return False

        def write(_progress: dialogs.Progress) -> Path:
            formats.save_game(session, path)
            return path

        if not dialogs.work(self._window, _("Saving…"), write, may_cancel=False):
            return False
        self._document.mark_saved(path)
        home.remember(path)
        self.told.emit(_("Saved {file}.").format(file=path))
        return True

    # Close

    def may_close(self) -> bool:
        self.finish_typing()
        if not self._document.modified:
            return True
        question = _("Save the changes to “{name}”?").format(name=self._document.name)
        answer = self._ask(question, _Button.Save, _Button.Discard)
        return answer == _Button.Discard or (answer == _Button.Save and self.save())

    def close(self) -> None:
        if self.may_close():
            self._document.close()
            self.closed.emit()

    def _ask(self, question: str, *answers: _Button) -> int:
        """Enter gives the first answer, unless that destroys work. Cancel is always offered."""
        box = dialogs.message_box(self._window, QMessageBox.Icon.Question, question)
        for answer in (*answers, _Button.Cancel):
            box.addButton(answer)
        box.setDefaultButton(_Button.Cancel if answers[0] == _Button.Discard else answers[0])
        return box.exec()
