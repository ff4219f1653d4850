"""Starts Hexwright, breaks it in one way after another, and plays on after each."""

import os
import sys
import threading
import traceback
from pathlib import Path

from PySide6.QtCore import QRectF, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication, QGraphicsItem, QPushButton, QWidget

from hexwright.ui.window import launch
from hexwright.ui.window.error_handler import ErrorDialog
from hexwright.ui.window.main_window import MainWindow

OURS = "hexwright.faulty"  # Only the classes of the program are guarded.


def errors(window):
    """Return functions that each fail on a line of their own: a repeated error gets no dialog."""

    def slot():
        window.document.editor.session.order("gm dice d4")  # Done, but never stored.
        raise ValueError("slot")

    def thread():
        raise ValueError("thread")

    class Painting(QWidget):
        __module__ = OURS

        def paintEvent(self, event) -> None:
            painter = QPainter(self)
            painter.drawLine(0, 0, 5, 5)
            raise ValueError("painting")

    class Bounds(QGraphicsItem):
        __module__ = OURS

        def boundingRect(self) -> QRectF:
            raise ValueError("bounds")

        def paint(self, *_arguments) -> None:
            pass

    class Showing(QWidget):
        __module__ = OURS

        def showEvent(self, event) -> None:
            raise ValueError("showing")

    def closing():
        raise ValueError("closing")

    yield "slot", slot
    yield "thread", threading.Thread(target=thread).start
    yield "painting", Painting(window).show
    yield "bounds", lambda: window.map_ui.canvas.scene().addItem(Bounds())
    yield "showing", Showing(window).show
    window.files.confirm_close = closing
    yield "closing", window.close


def drive():
    [window] = [each for each in QApplication.topLevelWidgets() if isinstance(each, MainWindow)]
    while not window.document.storage.is_open:
        yield
    for name, error in errors(window):
        QTimer.singleShot(0, lambda error=error: error())
        while not isinstance(dialog := QApplication.activeModalWidget(), ErrorDialog):
            yield
        assert dialog.advice.text().startswith("Your work is safe")
        assert (
            window.document.storage._working_copy.copy.recover().session.head
            == window.document.editor.session.head
        )
        buttons = {button.text(): button for button in dialog.findChildren(QPushButton)}
        buttons["Copy the report"].click()
        assert QApplication.clipboard().text().endswith(f"ValueError: {name}\n")
        buttons["OK"].click()
        assert window.isVisible()
        assert window.document.view_state.give_order("gm dice d6")
        print(name, flush=True)


def go_on(steps):
    try:
        next(steps)
    except StopIteration:
        os._exit(0)
    except Exception:
        traceback.print_exc()
        os._exit(1)
    QTimer.singleShot(5, lambda: go_on(steps))


def dress(application, real=launch.configure_application):
    real(application)
    QTimer.singleShot(0, lambda: go_on(drive()))


if __name__ == "__main__":
    launch.configure_application = dress
    launch.run(Path(sys.argv[1]))
