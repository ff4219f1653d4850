"""Helpers for starting Qt. Importing this module does not load Qt."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hexwright_engine.errors import HexwrightError
from hexwright_engine.text import _

_application: object = None


@contextmanager
def reporting_missing_libraries() -> Iterator[None]:
    """Turn an ImportError into a message for the user.

    Wrap the first import of Qt in it, which fails on a Linux that lacks Qt's system libraries.
    """
    try:
        yield
    except ImportError as error:
        message = _("Qt cannot start: {cause}. See docs/reference/installing.md for what it needs.")
        raise HexwrightError(message.format(cause=error)) from None


def start_offscreen() -> None:
    """Start Qt with no display, unless it is running. Fonts need an application object."""
    global _application
    with reporting_missing_libraries():
        from PySide6.QtGui import QGuiApplication

    if QGuiApplication.instance() is None:
        if sys.platform == "win32":
            # There the offscreen platform looks only here for the scripts that our fonts lack.
            fonts = Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts")
            os.environ.setdefault("QT_QPA_FONTDIR", str(fonts))
        _application = QGuiApplication(["hexwright", "-platform", "offscreen"])
