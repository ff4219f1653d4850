"""The version numbers of the two formats. `gamefile/migrations.py` upgrades older games."""

import re
from typing import Any

from hexwright_engine.errors import NewerFormat
from hexwright_engine.text import _

SCENARIO_FORMAT = 2
GAME_FORMAT = 2


def check_not_newer(version: int, newest: int) -> None:
    """Raise NewerFormat if the version is later than the newest that can be read."""
    if version > newest:
        message = _(
            "It is in format {version}, from a newer Hexwright. This one reads up to format "
            "{newest}: update Hexwright to open it."
        )
        raise NewerFormat(message.format(version=version, newest=newest))


def scenario_format(document: dict[str, Any]) -> int:
    """Return a parsed scenario's format. A missing or invalid one is left to the reader."""
    # The reader takes 2.0 and "2" for whole numbers, so they must count here too.
    whole = re.fullmatch(r"\s*\+?([0-9]{1,10})(?:\.0*)?\s*", str(document.get("format")))
    version = int(whole[1]) if whole else SCENARIO_FORMAT
    check_not_newer(version, SCENARIO_FORMAT)
    return version
