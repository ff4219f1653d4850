"""Crash reports: the text written for an unexpected exception, and its storage."""

import contextlib
import platform
import sys
import time
import traceback
from pathlib import Path

from hexwright_engine.files import data_folder

_MAX_REPORTS = 20


def format_report(error: BaseException) -> str:
    """Return the versions and the traceback, in English since it is for the maintainers.

    It holds no part of the game but the error's own message.
    """
    from importlib.metadata import PackageNotFoundError, version  # Slow to import.

    try:
        app_version = version("hexwright")
    except PackageNotFoundError:
        app_version = "?"
    qt = getattr(sys.modules.get("PySide6"), "__version__", "not loaded")
    heading = f"Hexwright {app_version}, Python {platform.python_version()}, PySide {qt}"
    trace = "".join(traceback.format_exception(error))
    if len(home_folder := str(Path.home())) > 1:
        trace = trace.replace(f'File "{home_folder}', 'File "~')
    return f"{heading}\n{platform.platform()}\n\n{trace}"


def save_report(text: str) -> Path | None:
    """Write a report into the data folder, and return its path, or None if that failed.

    The oldest reports are deleted.
    """
    folder = data_folder.path() / "reports"
    path = folder / time.strftime("%Y-%m-%d-%H%M%S.txt")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(text)
    except OSError:
        return None
    for old in sorted(folder.glob("*.txt"))[:-_MAX_REPORTS]:
        with contextlib.suppress(OSError):
            old.unlink()
    return path
