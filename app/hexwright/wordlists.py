"""Finds the word lists that posts are read with: those that ship, and the GM's own."""

from pathlib import Path

import hexwright_resources
from hexwright import home
from hexwright_engine.files import disk
from hexwright_engine.game.posts.understanding import WordLists


def own_folder() -> Path:
    return home.folder() / "words"


def word_lists() -> WordLists:
    """A language is a folder of files, or one file. The GM's add to those of the same name."""
    found: dict[str, dict[str, str]] = {}
    for folder in (hexwright_resources.FOLDER / "words", own_folder()):
        for path in sorted([*folder.glob("*.toml"), *folder.glob("*/*.toml")]):
            language = path.relative_to(folder).parts[0].removesuffix(".toml")
            found.setdefault(language, {})[str(path)] = _text(path)
    return found


def _text(path: Path) -> str:
    return disk.decode_text(disk.read_bytes(path, may_be_empty=True), path)
