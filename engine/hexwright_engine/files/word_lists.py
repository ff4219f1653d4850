"""Reads the word lists that are used to understand players' posts."""

from pathlib import Path

import hexwright_resources
from hexwright_engine.files import disk, toml_limits
from hexwright_engine.posts.parsing import WordLists


def read_word_lists(*more: Path) -> WordLists:
    """Return the shipped word lists and those in `more` folders, by language.

    A language is a folder of files, or one file.
    """
    texts: dict[str, dict[str, str]] = {}
    for folder in (hexwright_resources.FOLDER / "words", *more):
        for path in sorted([*folder.glob("*.toml"), *folder.glob("*/*.toml")]):
            language = path.relative_to(folder).parts[0].removesuffix(".toml")
            data = disk.read_bytes(path, may_be_empty=True)
            text = disk.decode_text(data, path)
            toml_limits.check(text, path)
            texts.setdefault(language, {})[str(path)] = text
    return texts
