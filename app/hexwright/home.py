"""What Hexwright keeps for the user between runs: settings, and working copies."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

if TYPE_CHECKING:
    from PySide6.QtCore import QSettings

_MOST_RECENT = 10


def folder() -> Path:
    chosen = os.environ.get("HEXWRIGHT_HOME")
    return Path(chosen) if chosen else platformdirs.user_data_path("Hexwright", appauthor=False)


def settings() -> "QSettings":
    from PySide6.QtCore import QSettings  # Commands that draw nothing never load Qt.

    return QSettings(str(folder() / "settings.ini"), QSettings.Format.IniFormat)


def recent_files() -> list[Path]:
    stored = settings().value("recent", [], list)
    return [Path(name) for name in stored] if isinstance(stored, list) else []


def remember(path: Path) -> None:
    path = path.absolute()
    others = [each for each in recent_files() if each != path]
    settings().setValue("recent", [str(each) for each in [path, *others][:_MOST_RECENT]])


def last_folder() -> Path:
    """Where a file dialog starts."""
    return next((path.parent for path in recent_files() if path.parent.is_dir()), Path.cwd())
