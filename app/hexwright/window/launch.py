"""Starts the application."""

import signal
import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFont, QFontDatabase, QIcon, QPixmap
from PySide6.QtWidgets import QApplication

from hexwright.paint import fonts
from hexwright.paint.emblem import app_icon
from hexwright.window import languages
from hexwright.window.finder import FileOpenEventFilter
from hexwright.window.main import MainWindow
from hexwright.window.mishaps import ErrorHandler


def configure_application(application: QApplication) -> None:
    application.setApplicationName("Hexwright")
    application.setStyle("Fusion")  # The one style that follows a dark theme everywhere.
    if not QFontDatabase.families():
        application.setFont(QFont(fonts.family(), 10))
    application.setWindowIcon(QIcon(QPixmap.fromImage(app_icon(128))))
    application.setDesktopFileName("hexwright")  # How Wayland finds the icon.


def run(path: Path | None) -> int:
    # Qt's loop would swallow Ctrl+C in the terminal. The working copy keeps any unsaved work.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    application = QApplication(["hexwright"])
    languages.apply_saved_languages()
    configure_application(application)
    ErrorHandler(application).install()
    window = MainWindow()
    window.show()
    if sys.platform == "darwin":
        application.installEventFilter(FileOpenEventFilter(window, window.files.open_path))
    if path:
        QTimer.singleShot(0, lambda: window.files.open_path(path))
    return application.exec()
