"""Loads the word lists, which give the meanings of words and phrases. A TOML file is a language."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Self

from hexwright_engine.errors import FileError
from hexwright_engine.posts.slips import SlipIndex
from hexwright_engine.text import _

LEXEME = re.compile(r"[^\W\d_]+|[0-9]+|->|=>|\.{2,}|\S|\n")
"""Matches a run of letters, a run of digits, or one sign."""

_LOOKALIKES = str.maketrans("ё’ʼ−‐‑", "е''---")
_PREFIXES = {"numbers": "number:", "ordinals": "ordinal:", "letters": "letter:", "names": "name:"}


@lru_cache(maxsize=4096)
def fold(word: str) -> str:
    """Return a word in lower case, with characters that look alike made the same."""
    return unicodedata.normalize("NFKC", word).casefold().translate(_LOOKALIKES)


class Phrase(NamedTuple):
    """A word or phrase from a word list, with one of its meanings."""

    lexemes: tuple[str, ...]
    """The phrase's parts. One that ends in * matches any word that starts so."""
    tag: str

    def matches(self, words: Sequence[str]) -> bool:
        """Return whether `words` start with this phrase."""
        return len(words) >= len(self.lexemes) and all(
            word.startswith(lexeme[:-1]) if lexeme[-1] == "*" else word == lexeme
            for lexeme, word in zip(self.lexemes, words, strict=False)
        )

    @property
    def weight(self) -> tuple[int, int]:
        """The rank among matches: the longest phrase wins, then the one that spells more out."""
        return len(self.lexemes), sum(2 * len(p.rstrip("*")) + (p[-1] != "*") for p in self.lexemes)


class Vocabulary:
    """One language's words for one game."""

    def __init__(self, phrases: Sequence[Phrase]) -> None:
        self._by_initial: dict[str, list[Phrase]] = defaultdict(list)
        for phrase in phrases:
            self._by_initial[phrase.lexemes[0][:2].rstrip("*")].append(phrase)

    @classmethod
    def parse(cls, sources: Mapping[str, str], section: str) -> Self:
        """Build a vocabulary from the texts of one language's files, given by their names."""
        phrases: list[Phrase] = []
        for name, text in sources.items():
            try:
                lists = tomllib.loads(text)
                for key in ("common", section):
                    phrases += _phrases(lists.get(key, {}), key)
            except tomllib.TOMLDecodeError as error:
                message = _("This word list is not valid TOML: {cause}").format(cause=error)
                raise FileError(message).at(name) from None
            except FileError as error:
                raise error.at(name) from None
        return cls(phrases)

    def match(self, words: Sequence[str]) -> tuple[int, frozenset[str]]:
        """Return how many of these folded words the best phrase covers, and its tags."""
        starts = {words[0][:1], words[0][:2]}
        near = (phrase for start in starts for phrase in self._by_initial.get(start, ()))
        fitting = [phrase for phrase in near if phrase.matches(words)]
        if not fitting:
            return 0, frozenset()
        best = max(phrase.weight for phrase in fitting)
        return best[0], frozenset(phrase.tag for phrase in fitting if phrase.weight == best)

    @cached_property
    def slips(self) -> SlipIndex:
        """The words of all the phrases, to be found by a misspelling."""
        phrases = (phrase for group in self._by_initial.values() for phrase in group)
        return SlipIndex({word for each in phrases if each.tag != "plain" for word in each.lexemes})


def _phrases(table: Any, path: str, prefix: str = "") -> Iterator[Phrase]:
    wrong = _("“{key}” must be a list of words, separated by commas, in quotes.")
    if not isinstance(table, dict):
        raise FileError(wrong.format(key=path))
    for key, value in table.items():
        if key in _PREFIXES and not prefix:
            yield from _phrases(value, f"{path}.{key}", _PREFIXES[key])
            continue
        if not isinstance(value, str):
            raise FileError(wrong.format(key=f"{path}.{key}"))
        if prefix in ("number:", "ordinal:") and not re.fullmatch("[0-9]{1,3}", key):
            raise FileError(_("“{word}” is not a whole number.").format(word=f"{path}.{key}"))
        for phrase in value.split(","):
            lexemes = re.findall(rf"[^\W\d_]+\*|{LEXEME.pattern}", fold(" ".join(phrase.split())))
            if lexemes and "*" not in lexemes:
                # "speed up" as a key gives a phrase both meanings.
                tags = [key] if prefix else key.split()
                yield from (Phrase(tuple(lexemes), prefix + tag) for tag in tags)
