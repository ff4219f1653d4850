"""Starts the application."""

import signal
import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFont, QFontDatabase, QIcon, QPixmap
from PySide6.QtWidgets import QApplication

from hexwright.paint import fonts
from hexwright.paint.emblem import emblem
from hexwright.window import languages
from hexwright.window.finder import FinderRequests
from hexwright.window.main import MainWindow
from hexwright.window.mishaps import Mishaps


def dress(application: QApplication) -> None:
    application.setApplicationName("Hexwright")
    application.setStyle("Fusion")  # The one style that follows a dark theme everywhere.
    if not QFontDatabase.families():
        application.setFont(QFont(fonts.family(), 10))
    application.setWindowIcon(QIcon(QPixmap.fromImage(emblem(128))))
    application.setDesktopFileName("hexwright")  # How Wayland finds the icon.


def run(path: Path | None) -> int:
    # Qt's loop would swallow Ctrl+C in the terminal. The working copy keeps any unsaved work.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    application = QApplication(["hexwright"])
    languages.recall()
    dress(application)
    Mishaps(application).install()
    window = MainWindow()
    window.show()
    if sys.platform == "darwin":
        application.installEventFilter(FinderRequests(window, window.files.open_path))
    if path:
        QTimer.singleShot(0, lambda: window.files.open_path(path))
    return application.exec()
