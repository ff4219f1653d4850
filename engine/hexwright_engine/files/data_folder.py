"""The user's data folder, which the window, the commands and the library share."""

import hashlib
import os
from pathlib import Path


def path() -> Path:
    """Return the folder of settings, working copies and backups. HEXWRIGHT_HOME overrides it."""
    import platformdirs  # Slow to import, and a command that only reads a game never needs it.

    chosen = os.environ.get("HEXWRIGHT_HOME")
    return Path(chosen) if chosen else platformdirs.user_data_path("Hexwright", appauthor=False)


def storage_key(file: Path) -> str:
    """Return a name for data kept about a file, the same by whichever link the file is reached."""
    real = os.path.normcase(os.path.realpath(file))
    return f"{Path(real).stem[:40]}-{hashlib.sha256(os.fsencode(real)).hexdigest()[:12]}"
