"""Starts the application."""

import signal
import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QApplication

from hexwright.render.app_icon import app_icon
from hexwright.ui.widgets import language_menu, theme
from hexwright.ui.window.error_handler import ErrorHandler
from hexwright.ui.window.macos_open_event import FileOpenEventFilter
from hexwright.ui.window.main_window import MainWindow


def configure_application(application: QApplication) -> None:
    """Set the application's name, look and icon."""
    application.setApplicationName("Hexwright")
    theme.install(application)
    application.setWindowIcon(QIcon(QPixmap.fromImage(app_icon(128))))
    application.setDesktopFileName("hexwright")  # How Wayland finds the icon.


def run(path: Path | None) -> int:
    """Show a window, with this file if any, and return the exit code once it is closed."""
    # Qt's loop would swallow Ctrl+C in the terminal. The working copy keeps any unsaved work.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    application = QApplication(["hexwright"])
    language_menu.apply_saved_languages()
    configure_application(application)
    ErrorHandler(application).install()
    window = MainWindow()
    window.show()
    if sys.platform == "darwin":
        application.installEventFilter(FileOpenEventFilter(window, window.files.open_path))
    if path:
        QTimer.singleShot(0, lambda: window.files.open_path(path))
    return application.exec()
