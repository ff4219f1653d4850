"""Units and libraries, from and to CSV."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QDialogButtonBox, QMessageBox, QWidget

from hexwright import unit_libraries, user_data
from hexwright.document.document import Document
from hexwright.ui.widgets import basics, common_dialogs
from hexwright.ui.widgets.base_dialog import Dialog
from hexwright_engine.errors import FileError, HexwrightError
from hexwright_engine.files.csv import csv_file
from hexwright_engine.files.csv.units import schema
from hexwright_engine.files.csv.units.header import find_header
from hexwright_engine.files.csv.units.reader import ImportedCsv, read_csv
from hexwright_engine.files.csv.units.writer import write_csv
from hexwright_engine.model.state import State
from hexwright_engine.text import _

_MOST_LISTED = 12


def _library() -> State:
    return unit_libraries.merge([unit_libraries.user_library(), unit_libraries.shipped_library()])


def _ask_sheet(parent: QWidget, title: str) -> Path | None:
    kinds = common_dialogs.file_filter(_("Spreadsheets saved as text"), csv_file.SUFFIXES)
    return common_dialogs.ask_open(parent, title, kinds)


def import_csv(parent: QWidget, document: Document) -> None:
    if not document.check_can_edit("units"):
        return
    if (path := _ask_sheet(parent, _("Read units or a library"))) is None:
        return
    document.commit_pending_edit()
    state, pictures = document.state, set(document.session.assets)
    read = common_dialogs.run_with_progress(
        parent, _("Reading…"), lambda _progress: read_csv(path, state, _library(), pictures)
    )
    if read and document.edit(lambda _state: read.edit):
        common_dialogs.message_box(parent, QMessageBox.Icon.Information, _summary(read)).exec()


def import_csv_into_library(parent: QWidget, saved: Callable[[], None]) -> None:
    if (path := _ask_sheet(parent, _("Read into my library"))) is None:
        return
    read = common_dialogs.run_with_progress(
        parent, _("Reading…"), lambda _progress: _for_own_library(path)
    )
    if read is None:
        return
    question = _summary(read) + "\n\n" + _("Save this in your library? This cannot be undone.")
    if common_dialogs.confirm(parent, question, _("Save")):
        try:
            unit_libraries.save_user_library(read.edit.state)
        except HexwrightError as error:
            common_dialogs.show_error(parent, error)
        saved()


def _for_own_library(path: Path) -> ImportedCsv:
    own = unit_libraries.user_library()
    if (
        find_header(
            csv_file.read_text(path), _library().rules, schema.section_titles(_library()), path
        ).section
        == schema.UNITS
    ):
        message = _("This sheet lists units on a map. A library holds types, stores and the like.")
        raise FileError(message).at(path)
    return read_csv(path, own, unit_libraries.shipped_library(), any_kind=True)


def _summary(read: ImportedCsv) -> str:
    title = schema.section_titles(read.edit.state).get(read.section, read.section)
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
        self._sources = {"map": view, "own": unit_libraries.user_library(), "library": _library()}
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
        titles = schema.section_titles(self._sources["map" if on_map else "library"])
        if not on_map:
            del titles[schema.UNITS]
        self.table.set_choices(titles.items())


def export_csv(parent: QWidget, document: Document) -> None:
    try:
        dialog = CsvExportDialog(parent, document.view)
        accepted, state, sheet = dialog.exec(), dialog.state, dialog.table.key
        start = (
            user_data.last_folder() / f"{common_dialogs.file_stem(dialog.table.currentText())}.csv"
        )
        title = dialog.windowTitle()
        dialog.deleteLater()
        kinds = {".csv": _("Spreadsheets saved as text")}
        if accepted and (path := common_dialogs.ask_save(parent, title, start, kinds)):
            write_csv(state, sheet, path)
    except HexwrightError as error:
        common_dialogs.show_error(parent, error)
