"""Starts the application."""

import signal
from pathlib import Path

from PySide6.QtCore import QPointF, QTimer
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPainter, QPixmap, QPolygonF
from PySide6.QtWidgets import QApplication

from hexwright.imagery.gallery import Gallery
from hexwright.paint import fonts
from hexwright.paint.strokes import PAPER, pen
from hexwright.paint.symbols import blank, draw_symbol
from hexwright.window import languages
from hexwright.window.main import MainWindow
from hexwright_engine.board.grid import Grid
from hexwright_engine.game.display import Look


def dress(application: QApplication) -> None:
    application.setApplicationName("Hexwright")
    application.setStyle("Fusion")  # The one style that follows a dark theme everywhere.
    if not QFontDatabase.families():
        application.setFont(QFont(fonts.family(), 10))
    application.setWindowIcon(_emblem())


def _emblem() -> QIcon:
    image = blank(128, 128)
    painter = QPainter(image)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(pen(PAPER, 5))
    painter.setBrush(QColor("#2b6a4a"))
    painter.drawPolygon(QPolygonF([QPointF(64 + x * 104, 64 + y * 104) for x, y in Grid().outline]))
    draw_symbol(painter, Look("triangle", "#f2c200"), QPointF(64, 64), 34, 60, Gallery({}))
    painter.end()
    return QIcon(QPixmap.fromImage(image))


def run(path: Path | None) -> int:
    # Qt's loop would swallow Ctrl+C in the terminal. The working copy keeps any unsaved work.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    application = QApplication(["hexwright"])
    languages.recall()
    dress(application)
    window = MainWindow()
    window.show()
    if path:
        QTimer.singleShot(0, lambda: window.files.open_path(path))
    return application.exec()
