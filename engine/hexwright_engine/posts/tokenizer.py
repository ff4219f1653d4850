"""Splits a post into tokens: words with their meanings, numbers, cells and names."""

import re
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import NamedTuple

from hexwright_engine.board.labels import Cell, Labels, to_latin_upper
from hexwright_engine.posts.name_matching import NameIndex, transliterate
from hexwright_engine.posts.vocabulary import LEXEME, Vocabulary, fold

TERSE = 2
"""The most unknown words in a sentence that reads like an order."""
_SPEECH = re.compile(
    r'"[^"\n]{6,600}"|«[^»\n]{6,600}»|[“„”][^“”\n]{6,600}[“”]|^[ \t]*[—–][^\n]*', re.MULTILINE
)
_SENTENCE = re.compile(r" \S+ |[.!?]")
"""Matches text that is long enough to be speech. A word or two in quotation marks is a name."""
_SIGNS = {
    **dict.fromkeys(("->", "=>", "→", "⇒", "➜", "➡", ">"), ("to", "arrow")),
    **dict.fromkeys(".!?\n…;", ("stop",)),
    **dict.fromkeys(",—–|", ("pause",)),
}
_EVERYDAY = frozenset(
    (
        "plain",
        "auxiliary",
        "subject",
        "self",
        "third",
        "it",
        "like",
        "hedge",
        "objection",
        "too",
        "rolled",
        "says",
        "theirs",
        "motionless",
    )
)
"""The tags of words that matter only by their place in a sentence."""
_PLAIN_LABEL_DIGITS = 4
"""A number this long is a label wherever it reads as one, even off the map."""
_LOOKAHEAD, _MIN_BORROWED_LENGTH, _MAX_DIGITS, _MAX_WORD_LENGTH = 8, 4, 6, 30


@dataclass(eq=False)
class Token:
    """A word, phrase, number, cell or sign in a post, with the tags that give its meanings."""

    text: str
    """The text, normalized by `fold`."""
    start: int
    end: int
    tags: frozenset[str] = frozenset()
    number: int | None = None
    cell: Cell | None = None
    names: frozenset[tuple[str, str]] = frozenset()
    is_whole_name: bool = False
    written: str = ""
    """The text as its author wrote it."""
    sentence: int = 0
    clause: int = 0
    in_speech: bool = False
    """Whether it is in quotation marks, or in a line of dialogue."""
    used: bool = field(default=False, repr=False)
    """Whether the reader has accounted for it."""
    in_order: bool = field(default=False, repr=False)
    """Whether an order came from it."""

    def means(self, *tags: str) -> bool:
        """Return whether the token has any of these tags."""
        return not self.tags.isdisjoint(tags)

    def keys_of(self, kind: str) -> set[str]:
        """Return the keys of the things of this kind that the token names."""
        return {key for its_kind, key in self.names if its_kind == kind}

    def tag_values(self, prefix: str) -> list[str]:
        """Return the values of the token's tags of the form `prefix:value`."""
        return sorted(tag.partition(":")[2] for tag in self.tags if tag.startswith(f"{prefix}:"))

    @property
    def is_unknown(self) -> bool:
        """Whether it is a word that means nothing to the game."""
        known = self.tags - _EVERYDAY or self.names or self.cell or self.number is not None
        return not known and self.text[0].isalpha()


class _Lexeme(NamedTuple):
    """A run of letters, a run of digits or one sign, with its position."""

    text: str
    start: int
    end: int


def group_tokens(tokens: Iterable[Token], by: str) -> list[list[Token]]:
    """Return the tokens grouped by "sentence" or by "clause"."""
    groups: dict[int, list[Token]] = {}
    for token in tokens:
        groups.setdefault(getattr(token, by), []).append(token)
    return list(groups.values())


def any_means(tokens: Iterable[Token], *tags: str) -> bool:
    """Return whether any of the tokens has any of the tags."""
    return any(token.means(*tags) for token in tokens)


def count_unknown(tokens: Iterable[Token]) -> int:
    """Return how many of the tokens are words that mean nothing to the game."""
    return sum(token.is_unknown for token in tokens)


class Respelling(NamedTuple):
    """A known word to be read in place of an unknown one."""

    start: int
    word: str


class Tokenizer:
    """Joins a text's lexemes into tokens, taking the longest phrase, name or cell at each place."""

    def __init__(
        self, text: str, languages: Sequence[Vocabulary], names: NameIndex, labels: Labels
    ) -> None:
        self._text, self._names, self._labels = text, names, labels
        self._written = [_Lexeme(match[0], *match.span()) for match in LEXEME.finditer(text)]
        self._lexemes, self._folded = self._written, [fold(x.text) or " " for x in self._written]
        self._speeches = [m.span() for m in _SPEECH.finditer(text) if _SENTENCE.search(m[0])]
        self._scanned: dict[tuple[object, ...], tuple[int, Token]] = {}

        def known(words: Vocabulary) -> int:
            return sum(len(word) for word in self._folded if words.match([word])[0])

        self._languages = sorted(languages, key=known, reverse=True)

    def tokens(self, respelling: Respelling | None = None) -> list[Token]:
        """Return fresh tokens, with their sentences and clauses numbered."""
        self._lexemes = [
            each._replace(text=respelling.word)
            if respelling and each.start == respelling.start
            else each
            for each in self._written
        ]
        self._folded = [fold(lexeme.text) or " " for lexeme in self._lexemes]
        tokens = list(self._scan())
        sentence = clause = 0
        for token, following in zip(tokens, [*tokens[1:], None], strict=False):
            token.in_speech = any(start <= token.start < end for start, end in self._speeches)
            token.sentence, token.clause = sentence, clause
            crossing = following and any(following.start in span for span in self._speeches)
            sentence += token.means("stop")
            clause += bool(token.means("stop", "pause", "and", "but") or crossing)
        return tokens

    def respellings(self, token: Token) -> list[Respelling]:
        """Return the known words that an unknown one is one slip away from."""
        if not token.is_unknown or token.tags or len(token.text) > _MAX_WORD_LENGTH:
            return []
        indexes = [self._names.slips, *(language.slips for language in self._languages[:1])]
        words = {word for index in indexes for word in index.near(token.text)}
        return [Respelling(token.start, word) for word in sorted(words)]

    def _scan(self) -> Iterator[Token]:
        at = 0
        while at < len(self._lexemes):
            # A respelt word changes only the tokens near it, so the others are not made again.
            key = at, *self._folded[max(0, at - 1) : at + _LOOKAHEAD]
            if key not in self._scanned:
                self._scanned[key] = self._token(at)
            length, token = self._scanned[key]
            yield copy(token)
            at += length

    def _touches(self, at: int) -> bool:
        """Return whether this lexeme follows the one before it with no space."""
        return 0 < at < len(self._lexemes) and self._lexemes[at - 1].end == self._lexemes[at].start

    def _meaning(self, words: Sequence[str]) -> tuple[int, frozenset[str]]:
        """Return the length and tags of the longest phrase that starts `words`.

        Only long words count from languages other than the post's: "on" is Finnish and English.
        """
        matches = [language.match(words) for language in self._languages]
        borrowed = [
            match
            for match in matches[1:]
            if len("".join(words[: match[0]])) >= _MIN_BORROWED_LENGTH and "plain" not in match[1]
        ]
        return max([*matches[:1], *borrowed], key=lambda match: match[0], default=(0, frozenset()))

    def _token(self, at: int) -> tuple[int, Token]:
        """Return the longest token that starts at this lexeme, and its length in lexemes."""
        word = self._folded[at]
        phrase, tags = self._meaning(self._folded[at : at + _LOOKAHEAD])
        named, whole, names = self._name(at)
        if named == phrase == 1 and not whole:
            named = 0  # "Missile" means any missile, and not just those with it in their name.
        if named == 1 and "plain" in tags and word not in self._names.words:
            named = 0  # "Thanks" is no spelling of "tanks".
        labelled, cell = self._cell(at, tags, phrase)
        length = max(phrase, named, labelled, 1)
        token = Token("", self._lexemes[at].start, 0, tags if phrase == length else frozenset())
        token.names = names if named == length else frozenset()
        token.is_whole_name = whole and named == length
        hyphenated = "-" in self._folded[at : at + length]
        if labelled == length and not (hyphenated and (token.names or token.tags)):
            token.cell = cell
            token.tags |= {tag for tag in tags if tag.startswith("short:")}
        for nickname in token.tag_values("name"):
            token.names |= self._names.find_by_nickname(nickname)
        if spelled := token.tag_values("number") or token.tag_values("ordinal"):
            token.number = int(spelled[0])
            token.tags |= {"ordinal" if token.tag_values("ordinal") else "spelled"}
        elif length == 1 and word.isdecimal() and not token.cell and len(word) <= _MAX_DIGITS:
            token.number = int(word)
        elif length == 1 and not word[0].isalnum():
            token.tags |= set(self._sign(at))
        if self._folded[at + length - 1].isdecimal():
            length += self._case_ending(at + length, token)
        token.text = "".join(self._folded[at : at + length])
        token.end = self._lexemes[at + length - 1].end
        token.written = self._text[token.start : token.end]
        return length, token

    def _sign(self, at: int) -> tuple[str, ...]:
        word = self._folded[at]
        between = self._touches(at) and self._touches(at + 1)
        if word in "-–—" and between:
            return ("dash",)
        if word == "-" and not self._touches(at + 1):
            return ("pause",)
        return _SIGNS.get(word[0] if word.startswith("..") else word, ())

    def _name(self, at: int) -> tuple[int, bool, frozenset[tuple[str, str]]]:
        """Return the length of a name here, whether it is whole, and what it names."""
        ahead = range(at, min(at + _LOOKAHEAD, len(self._lexemes)))
        indices = [n for n in ahead if n == at or self._folded[n] not in ("-", "_", "/")]
        match = self._names.match([self._lexemes[n].text for n in indices])
        if match is None:
            return 0, False, frozenset()
        length = indices[match.length - 1] - at + 1
        spaced = not all(map(self._touches, range(at + 1, at + length)))
        if spaced and len(self._folded[at]) == 1 and not self._lexemes[at].text.isupper():
            return 0, False, frozenset()  # "с 8" is "from 8", not the S-8.
        return length, match.whole, match.names

    def _cell(self, at: int, tags: frozenset[str], phrase: int) -> tuple[int, Cell | None]:
        """Return the length and cell of a label here."""
        if self._touches(at) and self._folded[at - 1].isalnum():
            return 0, None
        return self._spelled_cell(at, tags, phrase) or self._joined_cell(at) or (0, None)

    def _spelled_cell(self, at: int, tags: frozenset[str], phrase: int) -> tuple[int, Cell] | None:
        """Return the length and cell of K9, K-9, "Kilo 9", 0907, or Д11 for D11."""
        first, *rest = (lexeme.text for lexeme in self._lexemes[at : at + 3])
        letter = next((tag.partition(":")[2] for tag in tags if tag.startswith("letter:")), "")
        if phrase == 1 and letter:
            first = letter
        elif not to_latin_upper(first).isascii():
            first = transliterate(first) if len(first) == 1 else ""
        if len(first) > 2 and first.isalpha():
            return None
        hyphen = rest[:1] == ["-"] and self._touches(at + 1) and self._touches(at + 2)
        after_hex = at and "hex" in self._meaning([self._folded[at - 1]])[1] and first.isupper()
        joined = not hyphen and (self._touches(at + 1) or letter or after_hex)
        if rest and (hyphen or joined) and first.isalpha() != rest[hyphen].isalpha():
            digits = self._meaning([fold(rest[hyphen])])[1] if letter else ()
            spelled = (tag.partition(":")[2] for tag in digits if tag.startswith("number:"))
            second = next(spelled, rest[hyphen])
            if first.isalpha() and (cell := self._labels.parse(first + second)):
                return 2 + hyphen, cell
        cell = self._labels.parse(first) if len(first) >= _PLAIN_LABEL_DIGITS else None
        return (1, cell) if cell else None

    def _joined_cell(self, at: int) -> tuple[int, Cell] | None:
        """Return the length and cell of a label that has no spaces: 1.35, AAA7, 12C or 109.

        Many words and numbers look like these, so it has to be within the map's numbering.
        """
        most = next(n for n in range(1, 6) if n == 5 or not self._touches(at + n))
        for length in range(most, 0, -1):
            text = "".join(lexeme.text for lexeme in self._lexemes[at : at + length])
            cell = self._labels.parse(text)
            if cell is None or text != text.strip() or not self._labels.spans(cell):
                continue
            after_hex = at and "hex" in self._meaning([self._folded[at - 1]])[1]
            is_word = length == 1 and (not text.isupper() if text.isalpha() else len(text) < 3)
            if after_hex or not is_word:
                return length, cell
        return None

    def _case_ending(self, at: int, token: Token) -> int:
        """Return the length of an ending after a digit: C4:ään, 4-е, 3rd, or the M of R-60M."""
        joiner = self._touches(at) and self._folded[at] in (":", "-", "'")
        index = at + joiner
        if not self._touches(index) or not self._folded[index].isalpha():
            return 0
        length, tags = self._meaning(["-", self._folded[index]])
        if length == 2:
            token.tags |= tags
        elif joiner or not token.names:
            return 0
        return joiner + 1
