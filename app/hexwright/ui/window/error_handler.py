"""The handler of unexpected errors, which stores the work, shows the error, and goes on."""

import contextlib
import sys
import threading
import traceback
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QFontDatabase, QGuiApplication
from PySide6.QtWidgets import (
    QApplication,
    QDialogButtonBox,
    QMainWindow,
    QPlainTextEdit,
    QVBoxLayout,
)

from hexwright import crash_report
from hexwright.document.document import Document
from hexwright.ui.widgets import basics
from hexwright.ui.widgets.base_dialog import Dialog
from hexwright.ui.window import exception_guard
from hexwright_engine.errors import HexwrightError
from hexwright_engine.text import _

_MESSAGE_MS = 6000


class ErrorDialog(Dialog):
    """Reports an unexpected error, and whether the user's work is safe."""

    def __init__(self, report: str, cause: str, *, is_safe: bool) -> None:
        # With no parent, since the dialog in which the error arose may be about to go.
        super().__init__(None, modal=True)
        self.setWindowTitle(_("Hexwright"))
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.advice = basics.label(
            _("Your work is safe, and you can go on. Check whether your last action was done.")
            if is_safe
            else _("The working copy could not be written. Save your work now, under a new name."),
            wrap=True,
        )
        self._report = report
        text = QPlainTextEdit(report, readOnly=True, tabChangesFocus=True)
        text.setMinimumSize(680, 300)
        text.hide()
        text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok)
        buttons.accepted.connect(self.accept)
        # Not shown at once: an error's words may name what the players must not know.
        reveal = basics.button(_("Show the report"), lambda: text.setVisible(text.isHidden()))
        reveal.setCheckable(True)
        self._copy = basics.button(_("Copy the report"), self._copy_report)
        for button in (self._copy, reveal):
            buttons.addButton(button, QDialogButtonBox.ButtonRole.ActionRole)
        column = QVBoxLayout(self)
        heading = cause or _("Hexwright ran into an error of its own.")
        for part in (basics.label(heading, wrap=True, bold=True), self.advice, text, buttons):
            column.addWidget(part)
        self.advice.setMinimumWidth(520)
        column.setSizeConstraint(QVBoxLayout.SizeConstraint.SetFixedSize)  # It follows the report.
        buttons.button(QDialogButtonBox.StandardButton.Ok).setFocus()

    def _copy_report(self) -> None:
        QGuiApplication.clipboard().setText(self._report)
        self._copy.setText(_("Copied"))


class ErrorHandler(QObject):
    """Handles uncaught exceptions.

    They are queued, since they come from any thread, and from the middle of painting.
    """

    _caught = Signal(str, str, str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._reported: set[str] = set()
        self._queued: set[str] = set()
        self._dialog: ErrorDialog | None = None
        self._caught.connect(self._handle, Qt.ConnectionType.QueuedConnection)

    def install(self) -> None:
        """Catch the uncaught exceptions of every thread, and of every method that Qt calls."""
        exception_guard.install()
        sys.excepthook = self._catch
        threading.excepthook = lambda args: self._catch(
            args.exc_type, args.exc_value, args.exc_traceback
        )

    def _catch(
        self, kind: type[BaseException], error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if not isinstance(error, Exception):
            return
        lines = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(trace)]
        location = f"{kind.__name__} {lines[-1:]}"
        if location not in self._queued:
            self._queued.add(location)
            cause = str(error) if isinstance(error, HexwrightError) else ""
            self._caught.emit(
                location,
                "" if location in self._reported else crash_report.format_report(error),
                cause,
            )
        traceback.clear_frames(trace)  # They may hold a painter, which must end before its widget.

    def _handle(self, location: str, report: str, cause: str) -> None:
        is_safe = self._rescue()
        self._queued.discard(location)
        if location in self._reported:
            # An error in painting comes back whenever its dialog closes, so it gets only one.
            self._remind()
            return
        self._reported.add(location)
        crash_report.save_report(report)
        with contextlib.suppress(OSError):
            print(report, file=sys.stderr)
        if self._dialog and self._dialog.isVisible():
            return
        while popup := QApplication.activePopupWidget():
            popup.hide()
        self._dialog = ErrorDialog(report, cause, is_safe=is_safe)
        self._dialog.show()

    @staticmethod
    def _documents() -> list[Document]:
        documents = (getattr(window, "document", None) for window in QApplication.topLevelWidgets())
        return [each for each in documents if isinstance(each, Document)]

    def _rescue(self) -> bool:
        """Store every window's work, and return whether all of it is safe."""
        is_safe = True
        for document in self._documents():
            try:
                is_safe &= document.rescue()
            except Exception:  # It may be the very same error.
                is_safe = False
        return is_safe

    def _remind(self) -> None:
        for window in QApplication.topLevelWidgets():
            if isinstance(window, QMainWindow):
                window.statusBar().showMessage(_("The same error has happened again."), _MESSAGE_MS)
