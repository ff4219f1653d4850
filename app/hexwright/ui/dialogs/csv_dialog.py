"""The dialogs that import and export units and libraries as CSV."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QDialogButtonBox, QWidget

from hexwright import unit_libraries, user_data
from hexwright.document.editor import GameEditor
from hexwright.ui.dialogs.encoding_dialog import ask_csv_file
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

_MAX_LISTED = 12


def _all_libraries() -> State:
    """Return the libraries as one. Unlike `all_libraries`, it raises if the user's is damaged."""
    return unit_libraries.merge([unit_libraries.user_library(), unit_libraries.shipped_library()])


def import_csv(parent: QWidget, editor: GameEditor) -> None:
    """Ask for a CSV file, and read its units, types or table entries into the map."""
    if not editor.check_can_edit("units"):
        return
    if (chosen := ask_csv_file(parent, _("Read units or a library"))) is None:
        return
    path, encoding = chosen
    editor.commit_pending_edit()
    state, pictures = editor.state, set(editor.session.assets)
    imported = common_dialogs.run_with_progress(
        parent,
        _("Reading…"),
        lambda _progress: read_csv(path, state, _all_libraries(), pictures, encoding=encoding),
    )
    for picture in imported.pictures if imported else ():
        editor.session.add_asset(picture)
    if imported and editor.edit(lambda _state: imported.edit):
        common_dialogs.show_information(parent, _summary(imported))


def import_csv_into_library(parent: QWidget, saved: Callable[[], None]) -> None:
    """Ask for a CSV file, and read it into the user's library. Then call `saved`."""
    if (chosen := ask_csv_file(parent, _("Read into my library"))) is None:
        return
    imported = common_dialogs.run_with_progress(
        parent, _("Reading…"), lambda _progress: _read_for_user_library(*chosen)
    )
    if imported is None:
        return
    question = _summary(imported) + "\n\n" + _("Save this in your library? This cannot be undone.")
    if common_dialogs.confirm(parent, question, _("Save")):
        try:
            unit_libraries.save_user_library(imported.edit.state)
        except HexwrightError as error:
            common_dialogs.show_error(parent, error)
        saved()


def _read_for_user_library(path: Path, encoding: str | None) -> ImportedCsv:
    own, known = unit_libraries.user_library(), _all_libraries()
    text = csv_file.read_text(path, encoding)
    if find_header(text, known.rules, schema.section_titles(known), path).section == schema.UNITS:
        message = _("This sheet lists units on a map. A library holds types, stores and the like.")
        raise FileError(message).at(path)
    return read_csv(path, own, unit_libraries.shipped_library(), any_kind=True, encoding=encoding)


def _summary(imported: ImportedCsv) -> str:
    title = schema.section_titles(imported.edit.state).get(imported.section, imported.section)
    counts = _("{sheet}: {added} added, {changed} changed.")
    lines = [counts.format(sheet=title, added=imported.added, changed=imported.changed)]
    if imported.left_out:
        lines += ["", _("Left out:"), *(f"• {each}" for each in imported.left_out[:_MAX_LISTED])]
    if (more := len(imported.left_out) - _MAX_LISTED) > 0:
        lines.append(_("And {count} more.").format(count=more))
    return "\n".join(lines)


class CsvExportDialog(Dialog):
    """A dialog that asks which table to write, from the map or from the libraries."""

    def __init__(self, parent: QWidget, view: State) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Write units or a library"))
        self._sources = {
            "map": view,
            "own": unit_libraries.user_library(),
            "library": _all_libraries(),
        }
        self.source = basics.Chooser(
            [("map", _("This map")), ("own", _("My library")), ("library", _("All libraries"))]
        )
        self.table = basics.Chooser()
        self.table.setMinimumContentsLength(24)
        self.source.chosen.connect(self._offer_tables)
        self._offer_tables()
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
        """The map or library that is chosen."""
        return self._sources[self.source.key]

    def _offer_tables(self) -> None:
        on_map = self.source.key == "map"
        titles = schema.section_titles(self._sources["map" if on_map else "library"])
        if not on_map:
            del titles[schema.UNITS]
        self.table.set_choices(titles.items())


def export_csv(parent: QWidget, editor: GameEditor) -> None:
    """Ask for a table and a file, and write the table as CSV."""
    try:
        dialog = CsvExportDialog(parent, editor.view_state.view)
        if not dialog.run():
            return
        state, table = dialog.state, dialog.table.key
        name = f"{common_dialogs.file_stem(dialog.table.currentText())}.csv"
        start, kinds = user_data.last_folder() / name, {".csv": _("Spreadsheets saved as text")}
        if path := common_dialogs.ask_save(parent, dialog.windowTitle(), start, kinds):
            write_csv(state, table, path)
    except HexwrightError as error:
        common_dialogs.show_error(parent, error)
