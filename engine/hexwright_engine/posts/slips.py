"""Finds the known words that a misspelt word may stand for."""

from collections import defaultdict
from collections.abc import Iterable

_MIN_STEM_LENGTH = 4
_MAX_SHORT_STEM_ENDING = 2
_MAX_ENDING = 8
"""A word that goes on for longer after a stem is a compound of other words."""


class SlipIndex:
    """Known words, to be found by a word with one letter missing, added, changed or moved.

    A word that ends in * stands for any word that starts so.
    """

    def __init__(self, words: Iterable[str]) -> None:
        self._words: dict[tuple[str, int | None], set[str]] = defaultdict(set)
        for word in words:
            if len(word) > 1 and word.rstrip("*").isalpha():
                stem, mark = (word[:-1], "*") if word[-1] == "*" else (word, "")
                self._words[stem + mark, None].add(stem)
                for index, rest in enumerate(_deletions(stem)):
                    self._words[rest + mark, index].add(stem)

    def near(self, word: str) -> set[str]:
        """Return the known words and stems that are one slip away."""
        found = self._near(word, "")
        for length in range(max(_MIN_STEM_LENGTH - 1, len(word) - _MAX_ENDING), len(word) + 1):
            stems = self._near(word[:length], "*")
            # Too many long words start almost as a short stem does.
            shortest = _MIN_STEM_LENGTH + (len(word) - length > _MAX_SHORT_STEM_ENDING)
            found |= {stem for stem in stems if len(stem) >= shortest}
        return found

    def _near(self, word: str, mark: str) -> set[str]:
        keys: list[tuple[str, int | None]] = [(word + mark, n) for n in range(len(word) + 1)]
        for index, rest in enumerate(_deletions(word)):
            swapped = word[:index] + word[index : index + 2][::-1] + word[index + 2 :]
            keys += [(rest + mark, None), (rest + mark, index), (swapped + mark, None)]
        return {known for key in keys for known in self._words.get(key, ())}


def _deletions(word: str) -> list[str]:
    return [word[:index] + word[index + 1 :] for index in range(len(word))]
