"""Units and libraries, from and to CSV."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QDialogButtonBox, QMessageBox, QWidget

from hexwright import home
from hexwright.document import Document
from hexwright.widgets import basics, dialogs
from hexwright.widgets.room import Dialog
from hexwright.workshop import libraries
from hexwright_engine.errors import FileError, HexwrightError
from hexwright_engine.files import csvtext
from hexwright_engine.files.sheets import layout
from hexwright_engine.files.sheets.header import find_header
from hexwright_engine.files.sheets.reader import Imported, read_sheet
from hexwright_engine.files.sheets.writer import write_sheet
from hexwright_engine.game.state import State
from hexwright_engine.text import _

_MOST_LISTED = 12


def _library() -> State:
    return libraries.merged([libraries.own(), libraries.shipped()])


def _ask_sheet(parent: QWidget, title: str) -> Path | None:
    kinds = dialogs.file_filter(_("Spreadsheets saved as text"), csvtext.SUFFIXES)
    return dialogs.ask_open(parent, title, kinds)


def read_csv(parent: QWidget, document: Document) -> None:
    if not document.may_edit("units"):
        return
    if (path := _ask_sheet(parent, _("Read units or a library"))) is None:
        return
    document.settle()
    state, pictures = document.state, set(document.session.assets)
    read = dialogs.work(
        parent, _("Reading…"), lambda _progress: read_sheet(path, state, _library(), pictures)
    )
    if read and document.edit(lambda _state: read.edit):
        dialogs.message_box(parent, QMessageBox.Icon.Information, _summary(read)).exec()


def read_csv_into_library(parent: QWidget, saved: Callable[[], None]) -> None:
    if (path := _ask_sheet(parent, _("Read into my library"))) is None:
        return
    read = dialogs.work(parent, _("Reading…"), lambda _progress: _for_own_library(path))
    if read is None:
        return
    question = _summary(read) + "\n\n" + _("Save this in your library? This cannot be undone.")
    if dialogs.confirm(parent, question, _("Save")):
        try:
            libraries.save_own(read.edit.state)
        except HexwrightError as error:
            dialogs.complain(parent, error)
        saved()


def _for_own_library(path: Path) -> Imported:
    own = libraries.own()
    if find_header(csvtext.read_text(path), layout.titles(_library()), path).sheet == layout.UNITS:
        message = _("This sheet lists units on a map. A library holds types, stores and the like.")
        raise FileError(message).at(path)
    return read_sheet(path, own, libraries.shipped(), any_kind=True)


def _summary(read: Imported) -> str:
    title = layout.titles(read.edit.state).get(read.sheet, read.sheet)
    counts = _("{sheet}: {added} added, {changed} changed.")
    lines = [counts.format(sheet=title, added=read.added, changed=read.changed)]
    if read.left_out:
        lines += ["", _("Left out:"), *(f"• {each}" for each in read.left_out[:_MOST_LISTED])]
    if (more := len(read.left_out) - _MOST_LISTED) > 0:
        lines.append(_("And {count} more.").format(count=more))
    return "\n".join(lines)


class SheetDialog(Dialog):
    """Which sheet to write, of the map or of the libraries."""

    def __init__(self, parent: QWidget, view: State) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Write units or a library"))
        self._sources = {"map": view, "own": libraries.own(), "library": _library()}
        self.source = basics.Chooser(
            [("map", _("This map")), ("own", _("My library")), ("library", _("All libraries"))]
        )
        self.sheet = basics.Chooser()
        self.sheet.setMinimumContentsLength(24)
        self.source.chosen.connect(self._offer_sheets)
        self._offer_sheets()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton(_("Write…"), QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form = basics.form(self)
        form.addRow(_("From"), self.source)
        form.addRow(_("Sheet"), self.sheet)
        form.addRow(buttons)

    @property
    def state(self) -> State:
        return self._sources[self.source.key]

    def _offer_sheets(self) -> None:
        on_map = self.source.key == "map"
        titles = layout.titles(self._sources["map" if on_map else "library"])
        if not on_map:
            del titles[layout.UNITS]
        self.sheet.offer(titles.items())


def write_csv(parent: QWidget, document: Document) -> None:
    try:
        dialog = SheetDialog(parent, document.view)
        accepted, state, sheet = dialog.exec(), dialog.state, dialog.sheet.key
        start = home.last_folder() / f"{dialogs.file_stem(dialog.sheet.currentText())}.csv"
        title = dialog.windowTitle()
        dialog.deleteLater()
        kinds = {".csv": _("Spreadsheets saved as text")}
        if accepted and (path := dialogs.ask_save(parent, title, start, kinds)):
            write_sheet(state, sheet, path)
    except HexwrightError as error:
        dialogs.complain(parent, error)
