"""New, open, save and close, with the questions that go with them."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QMessageBox, QWidget

import hexwright_maps
from hexwright import home
from hexwright.document import Document
from hexwright.imagery.gallery import to_asset
from hexwright.recovery import Claim
from hexwright.widgets import dialogs
from hexwright.window.newmap import Backdrop, NewMapDialog, Opened, decoded
from hexwright_engine.errors import HexwrightError
from hexwright_engine.files import formats
from hexwright_engine.files.workingcopy import Recovered
from hexwright_engine.game.edits import ground
from hexwright_engine.text import _

_Button = QMessageBox.StandardButton


def local_file(data: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), None)


class Files(QObject):
    """Whatever fails or is cancelled here, the open map stays as it was."""

    closed = Signal()
    told = Signal(str)

    def __init__(self, window: QWidget, document: Document) -> None:
        super().__init__(window)
        self._window, self._document = window, document

    # New

    def new(self, source: str) -> None:
        if source == "file":
            if path := dialogs.ask_image(self._window):
                self._new_on(lambda: Backdrop.of(*dialogs.read_image(path)))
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
        if path and (backdrop := self._read(lambda: Backdrop.of(*dialogs.read_image(path)))):
            document.session.keep(backdrop.asset)
            document.gallery.adopt(backdrop.gallery)
            document.edit(ground.set_image, backdrop.image)

    # Open

    def open(self) -> None:
        games = dialogs.file_filter(_("Hexwright games and scenarios"), formats.SUFFIXES)
        if path := dialogs.ask_open(self._window, _("Open"), games):
            self.open_path(path)

    def open_path(self, path: Path) -> None:
        if path.suffix.lower() in dialogs.IMAGE_SUFFIXES:
            self._new_on(lambda: Backdrop.of(*dialogs.read_image(path)))
            return

        def read(_progress: dialogs.Progress) -> tuple[Opened, list[HexwrightError]]:
            session, warnings = formats.open_with_warnings(path)
            return decoded(session), warnings

        # Asked first: saving could change the very file that is about to be read.
        if not self.may_close() or not (result := dialogs.work(self._window, _("Opening…"), read)):
            return
        (session, gallery), warnings = result
        shipped = path.parent == hexwright_maps.FOLDER
        self._document.load(session, None if shipped else path, gallery)
        if not shipped:
            home.remember(path)
        if warnings:
            self._document.refused.emit("\n".join(warning.message for warning in warnings[:3]))

    def recover(self, claim: Claim, found: Recovered) -> None:
        opened = dialogs.work(self._window, _("Opening…"), lambda _progress: decoded(found.session))
        if opened is None:
            claim.release()
            return
        self._document.load(opened.session, found.file, opened.gallery, modified=True)
        claim.discard()  # Only now that the document has a working copy of its own.

    # Save

    def save(self) -> bool:
        path = self._document.path
        if path is None:
            return self.save_as()
        if path.suffix.lower() == ".toml" and self._document.state.started:
            return self.save_as()  # So that a game's history is never dropped without a choice.
        return self._save_to(path)

    def save_as(self) -> bool:
        own = self._document.path
        start = own or home.last_folder() / f"{dialogs.file_stem(self._document.name)}.hexw"
        if self._document.state.started:
            start = start.with_suffix(".hexw")
        kinds = {
            ".hexw": _("Game, with images and history"),
            ".toml": _("Scenario as text, no history"),
        }
        path = dialogs.ask_save(self._window, _("Save as"), start, kinds)
        return path is not None and self._save_to(path)

    def _save_to(self, path: Path) -> bool:
        try:
            self._document.save(path)
        except HexwrightError as error:
            dialogs.complain(self._window, error)
            return False
        home.remember(path)
        self.told.emit(_("Saved {file}.").format(file=path))
        return True

    # Close

    def may_close(self) -> bool:
        if not self._document.modified:
            return True
        question = _("Save the changes to “{name}”?").format(name=self._document.name)
        box = dialogs.message_box(self._window, QMessageBox.Icon.Question, question)
        box.setStandardButtons(_Button.Save | _Button.Discard | _Button.Cancel)
        box.setDefaultButton(_Button.Save)
        answer = box.exec()
        return answer == _Button.Discard or (answer == _Button.Save and self.save())

    def close(self) -> None:
        if self.may_close():
            self._document.close()
            self.closed.emit()
