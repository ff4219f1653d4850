"""Starting Qt. Importing this module does not load it."""

from collections.abc import Iterator
from contextlib import contextmanager

from hexwright_engine.errors import HexwrightError
from hexwright_engine.text import _

_application: object = None


@contextmanager
def reporting_missing_libraries() -> Iterator[None]:
    """Wrap the first import of Qt, which fails on a Linux that lacks its system libraries."""
    try:
        yield
    except ImportError as error:
        message = _("Qt cannot start: {cause}. See docs/install.md for the libraries it needs.")
        raise HexwrightError(message.format(cause=error)) from None


def start_offscreen() -> None:
    """Fonts need an application, though not a display."""
    global _application
    with reporting_missing_libraries():
        from PySide6.QtGui import QGuiApplication

    if QGuiApplication.instance() is None:
        _application = QGuiApplication(["hexwright", "-platform", "offscreen"])
