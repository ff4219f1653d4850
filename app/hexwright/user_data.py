"""The user's data folder, and the settings and recent files that are kept there between runs."""

import hashlib
import os
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

if TYPE_CHECKING:
    from PySide6.QtCore import QSettings

_MAX_RECENT_FILES = 10


def folder() -> Path:
    """Return the folder of settings, working copies and backups. HEXWRIGHT_HOME overrides it."""
    chosen = os.environ.get("HEXWRIGHT_HOME")
    return Path(chosen) if chosen else platformdirs.user_data_path("Hexwright", appauthor=False)


def storage_key(file: Path) -> str:
    """Return a name for data kept about a file, the same by whichever link the file is reached."""
    real = os.path.normcase(os.path.realpath(file))
    return f"{Path(real).stem[:40]}-{hashlib.sha256(os.fsencode(real)).hexdigest()[:12]}"


def settings() -> "QSettings":
    from PySide6.QtCore import QSettings  # Commands that draw nothing never load Qt.

    return QSettings(str(folder() / "settings.ini"), QSettings.Format.IniFormat)


def recent_files() -> list[Path]:
    """Return the files that were opened or saved lately, the latest first."""
    stored = settings().value("recent", [], list)
    return [Path(name) for name in stored] if isinstance(stored, list) else []


def add_recent_file(path: Path) -> None:
    path = path.absolute()
    others = [each for each in recent_files() if each != path]
    settings().setValue("recent", [str(each) for each in [path, *others][:_MAX_RECENT_FILES]])


def last_folder() -> Path:
    """Return the folder in which a file dialog starts."""
    return next((path.parent for path in recent_files() if path.parent.is_dir()), Path.cwd())
