"""The settings and recent files that are kept in the data folder between runs."""

from pathlib import Path
from typing import TYPE_CHECKING

from hexwright_engine.files import data_folder

if TYPE_CHECKING:
    from PySide6.QtCore import QSettings

_MAX_RECENT_FILES = 10


def settings() -> "QSettings":
    from PySide6.QtCore import QSettings  # Commands that draw nothing never load Qt.

    return QSettings(str(data_folder.path() / "settings.ini"), QSettings.Format.IniFormat)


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
