"""The report of an error that nobody expected."""

import contextlib
import platform
import sys
import time
import traceback
from pathlib import Path

from hexwright import user_data

_MOST_KEPT = 20


def format_report(error: BaseException) -> str:
    """For the maintainers, so in English. It holds no part of the game but the error's words."""
    from importlib.metadata import PackageNotFoundError, version  # Slow to import.

    try:
        ours = version("hexwright")
    except PackageNotFoundError:
        ours = "?"
    qt = getattr(sys.modules.get("PySide6"), "__version__", "not loaded")
    heading = f"Hexwright {ours}, Python {platform.python_version()}, PySide {qt}"
    trace = "".join(traceback.format_exception(error))
    if len(own := str(Path.home())) > 1:
        trace = trace.replace(f'File "{own}', 'File "~')
    return f"{heading}\n{platform.platform()}\n\n{trace}"


def save_report(text: str) -> Path | None:
    """Where it was written, if it could be."""
    folder = user_data.folder() / "reports"
    path = folder / time.strftime("%Y-%m-%d-%H%M%S.txt")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(text)
    except OSError:
        return None
    for old in sorted(folder.glob("*.txt"))[:-_MOST_KEPT]:
        with contextlib.suppress(OSError):
            old.unlink()
    return path
