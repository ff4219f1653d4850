"""The dialog that asks which encoding a text file is in, with a preview."""

import re
from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import (
    QDialogButtonBox,
    QPlainTextEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from hexwright.ui.widgets import basics, common_dialogs
from hexwright.ui.widgets.base_dialog import Dialog
from hexwright_engine.errors import FileError, WrongEncoding
from hexwright_engine.files import disk, limits
from hexwright_engine.files.csv import csv_file
from hexwright_engine.text import N_, _

_ENCODINGS = {
    "Windows-1252": N_("Western European"),
    "Windows-1250": N_("Central European"),
    "Windows-1251": N_("Cyrillic"),
    "Windows-1257": N_("Baltic"),
    "Windows-1253": N_("Greek"),
    "Windows-1254": N_("Turkish"),
    "Mac-Roman": N_("Western European"),
    "Mac-Cyrillic": N_("Cyrillic"),
    "CP850": N_("Western European"),
    "CP852": N_("Central European"),
    "CP866": N_("Cyrillic"),
    "ISO-8859-2": N_("Central European"),
    "KOI8-R": N_("Cyrillic"),
    "CP932": N_("Japanese"),
    "GB18030": N_("Simplified Chinese"),
    "Big5": N_("Traditional Chinese"),
    "CP949": N_("Korean"),
    "UTF-16-LE": N_("Unicode"),
    "UTF-16-BE": N_("Unicode"),
}
_PREVIEW_LINES, _LINE_LENGTH, _SAMPLE_WORDS = 50, 1000, 8
_BETWEEN_WORDS = re.compile(r"""[\s,;|="']+""", re.ASCII)


def _differing(parts: list[str]) -> list[str]:
    """Return the parts in which encodings differ: those that are not plain ASCII, if any."""
    return [part for part in parts if not part.isascii()] or parts


def _sample(lines: list[str]) -> str:
    """Return the first words in which encodings differ, since they may stand far along a row."""
    words = _differing(_BETWEEN_WORDS.split(" ".join(lines)))
    return " ".join(list(dict.fromkeys(words))[:_SAMPLE_WORDS])


def _previews(path: Path) -> dict[str, list[str]]:
    """Return the lines to show of a file, for each encoding in which it can be read."""
    data, previews = disk.read_bytes(path, max_bytes=limits.MAX_TEXT_BYTES), {}
    for encoding in _ENCODINGS:
        # Almost any bytes pass for UTF-16, but real text in it has zeros, at least at line ends.
        if encoding.startswith("UTF-16") and b"\0" not in data:
            continue
        with suppress(WrongEncoding):
            lines = _differing(disk.decode_text(data, path, encoding).split("\n"))
            previews[encoding] = [line[:_LINE_LENGTH] for line in lines[:_PREVIEW_LINES]]
    return previews


class EncodingDialog(Dialog):
    """Shows how a file reads in each encoding. None is chosen until the user chooses it."""

    def __init__(self, parent: QWidget, path: Path, previews: dict[str, list[str]]) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Choose the encoding"))
        self._previews = previews
        question = _("“{name}” is not in UTF-8. Choose the encoding in which its text looks right.")
        self.choices = QTreeWidget()
        self.choices.setRootIsDecorated(False)
        self.choices.setAccessibleName(_("Encoding"))
        self.choices.setHeaderLabels([_("Encoding"), _("Alphabet"), _("Sample")])
        for encoding, lines in previews.items():
            QTreeWidgetItem(self.choices, [encoding, _(_ENCODINGS[encoding]), _sample(lines)])
        for column in (0, 1):
            self.choices.resizeColumnToContents(column)
        self.choices.itemSelectionChanged.connect(self._show_preview)
        self.choices.itemDoubleClicked.connect(self.accept)
        self.preview = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.preview.setAccessibleName(_("Preview"))
        self.preview.setPlaceholderText(_("Preview"))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._read = buttons.addButton(_("Read the file"), QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        column_layout = QVBoxLayout(self)
        column_layout.addWidget(basics.label(question.format(name=path.name), wrap=True))
        column_layout.addWidget(self.choices, 2)
        column_layout.addWidget(self.preview, 1)
        column_layout.addWidget(buttons)
        self.resize(620, 520)
        self._show_preview()

    @property
    def encoding(self) -> str | None:
        """The chosen encoding, if any."""
        return next((item.text(0) for item in self.choices.selectedItems()), None)

    def _show_preview(self) -> None:
        self.preview.setPlainText("\n".join(self._previews.get(self.encoding or "", ())))
        self._read.setEnabled(self.encoding is not None)


def ask_encoding(parent: QWidget, path: Path, error: WrongEncoding) -> str | None:
    """Return the encoding that the user chooses, or None. Raise `error` if none fits the file."""
    previews = common_dialogs.run_with_progress(
        parent, _("Reading…"), lambda _progress: _previews(path)
    )
    if previews is None:
        return None
    if not previews:
        raise error
    dialog = EncodingDialog(parent, path, previews)
    return dialog.encoding if dialog.run() else None


def ask_csv_file(parent: QWidget, title: str) -> tuple[Path, str | None] | None:
    """Ask for a CSV file, and for its encoding if need be. Return None if it is not to be read."""
    kinds = common_dialogs.file_filter(_("Spreadsheets saved as text"), csv_file.SUFFIXES)
    if (path := common_dialogs.ask_open(parent, title, kinds)) is None:
        return None
    try:
        try:
            csv_file.read_text(path)
        except WrongEncoding as error:
            return (path, encoding) if (encoding := ask_encoding(parent, path, error)) else None
    except FileError as error:
        common_dialogs.show_error(parent, error)
        return None
    return path, None
