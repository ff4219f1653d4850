"""Shows a failure to start in a message box, for a Windows program that has no console."""

import io
import sys
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout

_ERROR_ICON = 0x10


def run_showing_errors(program: Callable[[], int]) -> int:
    """Run the program and return its exit status. If it fails, show what it printed as errors."""
    errors = io.StringIO()
    with redirect_stderr(errors), redirect_stdout(sys.stdout or io.StringIO()):
        try:
            status = program()
        except SystemExit as stop:  # From argparse.
            status = stop.code if isinstance(stop.code, int) else 1
    if status and errors.getvalue():
        show_message(errors.getvalue().strip())
    return status


def show_message(text: str) -> None:
    """Show an error in the system's own box, since Qt may be what failed."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, text, "Hexwright", _ERROR_ICON)
