"""Matches the game's own names as people write them: cut short, inflected or transliterated."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from hexwright_engine.board.labels import to_latin_upper
from hexwright_engine.posts.slips import SlipIndex
from hexwright_engine.posts.vocabulary import fold

_TRANSLITERATION = str.maketrans(
    dict(zip("абвгдезийклмнопрстуфхыэ", "abvgdeziiklmnoprstufhie", strict=True))
    | {"ж": "zh", "ц": "ts", "ч": "ch", "ш": "sh", "щ": "sch", "ю": "iu", "я": "ia"}
    | {"ь": "", "ъ": "", "y": "i"}
)
_PARTS = re.compile(r"[^\W\d_]+|[0-9]+")
_PARTS_AND_BRACKETS = re.compile(_PARTS.pattern + "|[()]")
_MAX_ENDING_LENGTH, _MIN_STEM_LENGTH = 3, 3


class Name(NamedTuple):
    """One spelling of something in the game that a post may mention."""

    kind: str
    """The kind of thing that it names: "unit", "store", "side"…"""
    key: str
    spelling: str
    whole_only: bool = False
    """Whether it counts only when all of it is written, with its brackets: "Kestrel (2)"."""


class NameMatch(NamedTuple):
    """A match: its length in words, whether it is a whole name, and the (kind, key) pairs."""

    length: int
    whole: bool
    names: frozenset[tuple[str, str]]


@lru_cache(maxsize=4096)
def transliterate(word: str) -> str:
    """Return a Latin spelling in which МиГ and MiG, or Х-25 and Kh-25, are the same."""
    return (
        fold(word)
        .translate(_TRANSLITERATION)
        .replace("kh", "h")
        .replace("ph", "f")
        .replace("th", "t")
        .replace("ca", "ka")
    )


def name_parts(name: str) -> list[str]:
    """Return a name's runs of letters and of digits, transliterated."""
    return [transliterate(part) for part in _PARTS.findall(name)]


@lru_cache(maxsize=65536)
def _is_form_of(word: str, part: str) -> bool:
    spelling = transliterate(word)
    if part in (spelling, transliterate(to_latin_upper(word))):
        return True
    if len(part) < _MIN_STEM_LENGTH or not part.isalpha():
        return False
    if word.isascii():
        return part in (spelling.removesuffix("s"), spelling + "s")
    stem = part[:-1] if part[-1] in "aeiou" and len(part) > _MIN_STEM_LENGTH else part
    return spelling.startswith(stem) and len(spelling) - len(stem) <= _MAX_ENDING_LENGTH


class NameIndex:
    """A game's names, prepared for matching against the words of a post."""

    def __init__(self, names: Iterable[Name]) -> None:
        names = list(names)
        self._whole_only = [
            (name, tuple(map(transliterate, _PARTS_AND_BRACKETS.findall(name.spelling))))
            for name in names
            if name.whole_only
        ]
        names = [name for name in names if not name.whole_only]
        words = {fold(word) for name in names for word in _PARTS.findall(name.spelling)}
        self.words = frozenset(words)
        """The words of the names, exactly as they are spelt."""
        self.slips = SlipIndex(word + "*" * (len(word) > 4) for word in words if len(word) > 2)
        # Х-25 is also typed with a Latin X.
        spellings = (
            (name, spelling)
            for name in names
            for spelling in (name.spelling, to_latin_upper(name.spelling))
        )
        self._parts = list(
            {(name, tuple(name_parts(spelling))): None for name, spelling in spellings}
        )

    def match(self, words: Sequence[str]) -> NameMatch | None:
        """Return the names that match the most words from the start of `words`, or None."""
        matches: list[tuple[tuple[int, bool], Name]] = []
        for name, spelled in self._parts:
            for start in (n for n, part in enumerate(spelled) if not n or len(part) > 3):
                length = 0
                for word, part in zip(words, spelled[start:], strict=False):
                    if not _is_form_of(word, part):
                        break
                    length += 1
                whole = length == len(spelled)
                is_distinctive = length and spelled[start].isalpha() and len(spelled[start]) > 2
                if whole or length > 1 or is_distinctive:
                    matches.append(((length, whole), name))
        for name, spelled in self._whole_only:
            if 1 < len(spelled) <= len(words) and all(map(_is_form_of, words, spelled)):
                matches.append(((len(spelled), True), name))
        if not matches:
            return None
        best = max(score for score, _name in matches)
        return NameMatch(*best, frozenset(name[:2] for score, name in matches if score == best))

    def find_by_nickname(self, nickname: str) -> frozenset[tuple[str, str]]:
        """Return the names that contain every part of a nickname, such as "AIM-9" or "convoy"."""
        wanted = name_parts(nickname)
        return frozenset(
            name[:2]
            for name, spelled in self._parts
            if all(any(_is_form_of(word, part) for part in spelled) for word in wanted)
        )
