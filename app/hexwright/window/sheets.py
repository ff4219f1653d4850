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
from hexwright_engine.files.sheets.reader import ImportedCsv, read_csv
from hexwright_engine.files.sheets.writer import write_csv
from hexwright_engine.game.state import State
from hexwright_engine.text import _

_MOST_LISTED = 12


def _library() -> State:
    return libraries.merge([libraries.user_library(), libraries.shipped_library()])


def _ask_sheet(parent: QWidget, title: str) -> Path | None:
    kinds = dialogs.file_filter(_("Spreadsheets saved as text"), csvtext.SUFFIXES)
    return dialogs.ask_open(parent, title, kinds)


def import_csv(parent: QWidget, document: Document) -> None:
    if not document.check_can_edit("units"):
        return
    if (path := _ask_sheet(parent, _("Read units or a library"))) is None:
        return
    document.commit_pending_edit()
    state, pictures = document.state, set(document.session.assets)
    read = dialogs.run_with_progress(
        parent, _("Reading…"), lambda _progress: read_csv(path, state, _library(), pictures)
    )
    if read and document.edit(lambda _state: read.edit):
        dialogs.message_box(parent, QMessageBox.Icon.Information, _summary(read)).exec()


def import_csv_into_library(parent: QWidget, saved: Callable[[], None]) -> None:
    if (path := _ask_sheet(parent, _("Read into my library"))) is None:
        return
    read = dialogs.run_with_progress(
        parent, _("Reading…"), lambda _progress: _for_own_library(path)
    )
    if read is None:
        return
    question = _summary(read) + "\n\n" + _("Save this in your library? This cannot be undone.")
    if dialogs.confirm(parent, question, _("Save")):
        try:
            libraries.save_user_library(read.edit.state)
        except HexwrightError as error:
            dialogs.show_error(parent, error)
        saved()


def _for_own_library(path: Path) -> ImportedCsv:
    own = libraries.user_library()
    if (
        find_header(csvtext.read_text(path), layout.section_titles(_library()), path).section
        == layout.UNITS
    ):
        message = _("This sheet lists units on a map. A library holds types, stores and the like.")
        raise FileError(message).at(path)
    return read_csv(path, own, libraries.shipped_library(), any_kind=True)


def _summary(read: ImportedCsv) -> str:
    title = layout.section_titles(read.edit.state).get(read.section, read.section)
    counts = _("{sheet}: {added} added, {changed} changed.")
    lines = [counts.format(sheet=title, added=read.added, changed=read.changed)]
    if read.left_out:
        lines += ["", _("Left out:"), *(f"• {each}" for each in read.left_out[:_MOST_LISTED])]
    if (more := len(read.left_out) - _MOST_LISTED) > 0:
        lines.append(_("And {count} more.").format(count=more))
    return "\n".join(lines)


class CsvExportDialog(Dialog):
    """Which sheet to write, of the map or of the libraries."""

    def __init__(self, parent: QWidget, view: State) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Write units or a library"))
        self._sources = {"map": view, "own": libraries.user_library(), "library": _library()}
        self.source = basics.Chooser(
            [("map", _("This map")), ("own", _("My library")), ("library", _("All libraries"))]
        )
        self.table = basics.Chooser()
        self.table.setMinimumContentsLength(24)
        self.source.chosen.connect(self._offer_sheets)
        self._offer_sheets()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton(_("Write…"), QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form = basics.form(self)
        form.addRow(_("From"), self.source)
        form.addRow(_("Sheet"), self.table)
        form.addRow(buttons)

    @property
    def state(self) -> State:
        return self._sources[self.source.key]

    def _offer_sheets(self) -> None:
        on_map = self.source.key == "map"
        titles = layout.section_titles(self._sources["map" if on_map else "library"])
        if not on_map:
            del titles[layout.UNITS]
        self.table.set_choices(titles.items())


def export_csv(parent: QWidget, document: Document) -> None:
    try:
        dialog = CsvExportDialog(parent, document.view)
        accepted, state, sheet = dialog.exec(), dialog.state, dialog.table.key
        start = home.last_folder() / f"{dialogs.file_stem(dialog.table.currentText())}.csv"
        title = dialog.windowTitle()
        dialog.deleteLater()
        kinds = {".csv": _("Spreadsheets saved as text")}
        if accepted and (path := dialogs.ask_save(parent, title, start, kinds)):
            write_csv(state, sheet, path)
    except HexwrightError as error:
        dialogs.show_error(parent, error)
