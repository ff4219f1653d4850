"""Helpers for starting Qt. Importing this module does not load Qt."""

import builtins
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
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


def load_qt() -> None:
    """Import PySide, and remove its import hook.

    The hook reads the source of every later module, for a `__feature__` that we never use. That
    would take a tenth of the time to open a game.
    """
    plain_import = builtins.__import__
    import_module("PySide6.QtCore")
    builtins.__import__ = plain_import


def start_offscreen() -> None:
    """Start Qt with no display, unless it is running. Fonts need an application object."""
    global _application
    with reporting_missing_libraries():
        load_qt()
        from PySide6.QtGui import QGuiApplication

    if QGuiApplication.instance() is None:
        if sys.platform == "win32":
            # There the offscreen platform looks only here for the scripts that our fonts lack.
            fonts = Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts")
            os.environ.setdefault("QT_QPA_FONTDIR", str(fonts))
        _application = QGuiApplication(["hexwright", "-platform", "offscreen"])
