"""Units and libraries, from and to CSV."""

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QMessageBox, QWidget

from hexwright import home
from hexwright.document import Document
from hexwright.widgets import basics, dialogs
from hexwright.workshop import libraries
from hexwright_engine.errors import HexwrightError
from hexwright_engine.files import csvtext
from hexwright_engine.files.sheets import layout
from hexwright_engine.files.sheets.reader import Imported, read_sheet
from hexwright_engine.files.sheets.writer import write_sheet
from hexwright_engine.game.state import State
from hexwright_engine.text import _

_MOST_LISTED = 12


def _library() -> State:
    return libraries.merged([libraries.own(), libraries.shipped()])


def read_csv(parent: QWidget, document: Document) -> None:
    if not document.may_edit("units"):
        return
    kinds = dialogs.file_filter(_("Spreadsheets saved as text"), csvtext.SUFFIXES)
    if (path := dialogs.ask_open(parent, _("Read units or a library"), kinds)) is None:
        return
    document.settle()
    state, pictures = document.state, set(document.session.assets)
    read = dialogs.work(
        parent, _("Reading…"), lambda _progress: read_sheet(path, state, _library(), pictures)
    )
    if read and document.edit(lambda _state: read.edit):
        dialogs.message_box(parent, QMessageBox.Icon.Information, _summary(read)).exec()


def _summary(read: Imported) -> str:
    title = layout.titles(read.edit.state).get(read.sheet, read.sheet)
    counts = _("{sheet}: {added} added, {changed} changed.")
    lines = [counts.format(sheet=title, added=read.added, changed=read.changed)]
    if read.left_out:
        lines += ["", _("Left out:"), *(f"• {each}" for each in read.left_out[:_MOST_LISTED])]
    if (more := len(read.left_out) - _MOST_LISTED) > 0:
        lines.append(_("And {count} more.").format(count=more))
    return "\n".join(lines)


class SheetDialog(QDialog):
    """Which sheet to write, of the map or of the libraries."""

    def __init__(self, parent: QWidget, view: State, library: State) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Write units or a library"))
        self._sources = {"map": view, "library": library}
        self.source = basics.Chooser([("map", _("This map")), ("library", _("The libraries"))])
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
        titles = layout.titles(self.state)
        if self.source.key == "library":
            del titles[layout.UNITS]
        self.sheet.offer(titles.items())


def write_csv(parent: QWidget, document: Document) -> None:
    try:
        dialog = SheetDialog(parent, document.view, _library())
        accepted, state, sheet = dialog.exec(), dialog.state, dialog.sheet.key
        start = home.last_folder() / f"{dialogs.file_stem(dialog.sheet.currentText())}.csv"
        title = dialog.windowTitle()
        dialog.deleteLater()
        kinds = {".csv": _("Spreadsheets saved as text")}
        if accepted and (path := dialogs.ask_save(parent, title, start, kinds)):
            write_sheet(state, sheet, path)
    except HexwrightError as error:
        dialogs.complain(parent, error)
