"""Imports VASSAL modules and saved games. None of a module's code or expressions is run."""

from pathlib import Path
from typing import NamedTuple

MODULE_SUFFIX, SAVE_SUFFIX = ".vmod", ".vsav"
SUFFIXES = MODULE_SUFFIX, SAVE_SUFFIX


class Choice(NamedTuple):
    """Which parts of a module to open. With none, it is the main board and its at-start pieces."""

    board: str = ""
    setup: str = ""
    module: Path | None = None
    """The module of a saved game, if it does not lie beside it."""
