"""Standard dialogs: messages, questions, file choosers, and the progress of long jobs."""

import re
import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import (
    QApplication,
    QFileDialog,
    QMessageBox,
    QProgressBar,
    QProgressDialog,
    QWidget,
)

from hexwright import user_data
from hexwright.imagery import map_files
from hexwright_engine.errors import HexwrightError
from hexwright_engine.text import _

Result = TypeVar("Result")
Progress = Callable[[float], None]

_PROGRESS_DELAY_MS = 300


def message_box(parent: QWidget, kind: QMessageBox.Icon, text: str) -> QMessageBox:
    """Return a message box that shows its text as plain text."""
    box = QMessageBox(kind, _("Hexwright"), text, parent=parent.window())
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def show_error(parent: QWidget, error: HexwrightError) -> None:
    message_box(parent, QMessageBox.Icon.Warning, str(error)).exec()


def show_information(parent: QWidget, text: str) -> None:
    message_box(parent, QMessageBox.Icon.Information, text).exec()


def file_filter(name: str, suffixes: Iterable[str]) -> str:
    """Return a file dialog's filter for these suffixes."""
    return f"{name} ({' '.join(f'*{suffix}' for suffix in suffixes)})"


def ask_open(parent: QWidget, title: str, *filters: str) -> Path | None:
    """Ask for a file to open. Return None if the user cancels."""
    choices = ";;".join([*filters, file_filter(_("All files"), [""])])
    name, _filter = QFileDialog.getOpenFileName(
        parent, title, str(user_data.last_folder()), choices
    )
    return Path(name) if name else None


def ask_image(parent: QWidget) -> Path | None:
    return ask_open(parent, _("Choose an image"), file_filter(_("Images"), map_files.SUFFIXES))


def ask_save(parent: QWidget, title: str, start: Path, kinds: dict[str, str]) -> Path | None:
    """Ask for a file to save to. Return None if the user cancels.

    `kinds` names each extension. The dialog adds one itself, so that it can warn of a clash.
    """
    filters = {file_filter(name, [suffix]): suffix for suffix, name in kinds.items()}
    dialog = QFileDialog(parent, title, str(start.parent), ";;".join(filters))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    first = next((text for text in filters if filters[text] == start.suffix), next(iter(filters)))
    dialog.selectNameFilter(first)
    dialog.setDefaultSuffix(filters[first])
    dialog.selectFile(start.name)
    dialog.filterSelected.connect(lambda text: dialog.setDefaultSuffix(filters[text]))
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    if (
        chosen
        and re.search(r"\.\d+$|\.[^.]*\s", chosen.name)
        and chosen.suffix.lower() not in kinds
    ):
        # Qt takes the end of "Game v1.2" for an extension, and so adds none.
        chosen = chosen.with_name(f"{chosen.name}.{dialog.defaultSuffix()}")
        if chosen.exists() and not _may_replace(parent, chosen):
            chosen = None
    dialog.deleteLater()
    return chosen


def _may_replace(parent: QWidget, path: Path) -> bool:
    question = _("“{name}” already exists. Replace it?").format(name=path.name)
    return confirm(parent, question, _("Replace"))


def confirm(parent: QWidget, question: str, yes: str, *, is_safe: bool = False) -> bool:
    """Ask a question, and return whether the user pressed the button labelled `yes`.

    Enter cancels, unless agreeing `is_safe`.
    """
    box = message_box(parent, QMessageBox.Icon.Question, question)
    agreed: list[bool] = []
    agree = box.addButton(yes, QMessageBox.ButtonRole.AcceptRole)
    agree.clicked.connect(lambda: agreed.append(True))
    cancel = box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(agree if is_safe else cancel)
    box.exec()
    return bool(agreed)


def ask_choice(parent: QWidget, problem: str, *choices: str) -> str:
    """Show a problem, and return the choice made, or "" for Cancel. Enter picks the first."""
    box = message_box(parent, QMessageBox.Icon.Warning, problem)
    chosen: list[str] = []
    for choice in choices:
        button = box.addButton(choice, QMessageBox.ButtonRole.AcceptRole)
        button.clicked.connect(lambda _checked=False, choice=choice: chosen.append(choice))
        if choice == choices[0]:
            box.setDefaultButton(button)
    box.addButton(QMessageBox.StandardButton.Cancel)
    box.exec()
    return "".join(chosen)


class _Cancelled(Exception):
    """Raised inside a job to stop it when the user cancels."""


def run_with_progress(
    parent: QWidget, text: str, job: Callable[[Progress], Result], *, can_cancel: bool = True
) -> Result | None:
    """Run a job on another thread, and return its result.

    Return None if it was cancelled, or if it raised a HexwrightError, which is then shown.
    """
    results: list[Result] = []
    errors: list[Exception] = []
    cancelled, fraction = threading.Event(), [0.0]

    def progress(done: float) -> None:
        if cancelled.is_set():
            raise _Cancelled
        fraction[0] = done

    def run() -> None:
        try:
            results.append(job(progress))
        except _Cancelled:
            pass
        except Exception as error:  # Raised again on the window's thread.
            errors.append(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    thread.join(_PROGRESS_DELAY_MS / 1000)  # Most jobs are over before a dialog could be read.
    if thread.is_alive():
        _show_progress_until_done(parent, text, thread, cancelled if can_cancel else None, fraction)
    if cancelled.is_set():
        return None
    if errors and isinstance(errors[0], HexwrightError):
        show_error(parent, errors[0])
        return None
    if errors:
        raise errors[0]
    return results[0]


def _show_progress_until_done(
    parent: QWidget,
    text: str,
    thread: threading.Thread,
    cancelled: threading.Event | None,
    fraction: list[float],
) -> None:
    dialog = QProgressDialog(
        text, _("Cancel"), 0, 0, parent.window(), autoClose=False, autoReset=False
    )
    dialog.setBar(QProgressBar(maximum=0, textVisible=False))
    dialog.setWindowTitle(QApplication.applicationName())
    dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
    if cancelled:
        dialog.canceled.connect(cancelled.set)
    else:
        dialog.setCancelButton(None)
    loop, timer = QEventLoop(), QTimer(interval=30)

    def poll() -> None:
        if (cancelled and cancelled.is_set()) or not thread.is_alive():
            loop.quit()
        elif not dialog.isVisible():  # Escape hides it even with no button.
            dialog.show()
        elif fraction[0]:
            dialog.setMaximum(100)
            dialog.setValue(round(fraction[0] * 100))

    timer.timeout.connect(poll)
    timer.start()
    dialog.show()
    loop.exec()
    timer.stop()
    dialog.hide()
    dialog.deleteLater()


def file_stem(title: str) -> str:
    """Return a title as a file name without an extension, safe on every system."""
    return re.sub(r'[\\/:*?"<>|.\x00-\x1f]+', " ", title).strip() or _("Untitled")
