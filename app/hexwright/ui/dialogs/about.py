"""The About dialog."""

import sys
from pathlib import Path

from PySide6.QtCore import Qt, qVersion
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import (
    QApplication,
    QDialogButtonBox,
    QHBoxLayout,
    QLabel,
    QListWidget,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from hexwright.ui.widgets import basics
from hexwright.ui.widgets.base_dialog import Dialog
from hexwright_engine.text import _

_APP_NAME = "Hexwright"


def _bundled_licences() -> dict[str, str]:
    """Return the texts that installer/bundle/licences.py wrote. There are none outside a bundle."""
    bundle = getattr(sys, "_MEIPASS", None)
    files = Path(bundle, "licences").glob("*.txt") if bundle else ()
    return {file.stem: file.read_text(encoding="utf-8") for file in files}


class AboutDialog(Dialog):
    """A dialog with the version, and the licences of Hexwright and of all that comes with it."""

    def __init__(self, parent: QWidget) -> None:
        from importlib.metadata import distribution  # Slow to import.

        super().__init__(parent)
        self.setWindowTitle(_("About Hexwright"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        package, bundled = distribution("hexwright"), _bundled_licences()
        self._texts = {_APP_NAME: package.read_text("licenses/LICENSE") or "", **bundled}

        picture = QLabel()
        picture.setPixmap(QApplication.windowIcon().pixmap(64))
        words = QVBoxLayout()
        title = _("Hexwright {version}").format(version=package.version)
        words.addWidget(basics.label(title, bold=True))
        terms = _(
            "Free software under the MIT licence, with no warranty. It uses Qt {qt}, libvips and "
            "GEOS under the GNU Lesser General Public License."
        ).format(qt=qVersion())
        others = (
            _("Choose a part to read its licence, and where its source is.")
            if bundled
            else _("The packages that it uses were installed separately, with their own licences.")
        )
        words.addWidget(basics.label(f"{terms} {others}", wrap=True))
        heading = QHBoxLayout()
        heading.addWidget(picture)
        heading.addLayout(words, 1)

        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName(_("Licence"))
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.parts = QListWidget()
        self.parts.setAccessibleName(_("Parts of the program"))
        self.parts.addItems(sorted(self._texts, key=lambda name: (name != _APP_NAME, name.lower())))
        self.parts.setFixedWidth(self.parts.sizeHintForColumn(0) + 30)
        self.parts.currentTextChanged.connect(self._show_licence)
        self.parts.setCurrentRow(0)
        reading = QHBoxLayout()
        reading.addWidget(self.parts)
        reading.addWidget(self.text, 1)

        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        column = QVBoxLayout(self)
        column.addLayout(heading)
        column.addLayout(reading, 1)
        column.addWidget(buttons)
        self.parts.setVisible(bool(bundled))
        self.resize(900 if bundled else 700, 560)

    def _show_licence(self, name: str) -> None:
        self.text.setPlainText(self._texts[name])
