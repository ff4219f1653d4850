"""A small pattern language for phrases of tokens.

A pattern is a row of elements, each a tag or several joined by `|`. An element may end in `?`, `*`
or `+`, as in a regular expression, and may start with `name=` to capture its tokens. These take no
token: `>tag` (the next has it), `!tag` (the next has not), `<tag` and `^tag` (the same for the one
before). Only they see used tokens. The tag "word" fits any unknown word, and the ends of the text
count as "stop".
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from hexwright_engine.posts.reader import consume_tokens
from hexwright_engine.posts.tokenizer import Token

_ELEMENT = re.compile(r"([<>!^]?)(?:(\w+)=)?(.+?)([?*+]?)")
_MAX_REPEATS = 40


class _Element(NamedTuple):
    look: str
    name: str
    tags: frozenset[str]
    repeat: str

    def fits(self, tokens: Sequence[Token], index: int) -> bool:
        if not 0 <= index < len(tokens):
            return "stop" in self.tags
        token = tokens[index]
        return not self.tags.isdisjoint(token.tags) or ("word" in self.tags and token.is_unknown)


class Match(NamedTuple):
    """The tokens that fit a pattern, each with the name that captured it."""

    parts: tuple[tuple[str, Token], ...]

    @property
    def tokens(self) -> list[Token]:
        return [token for _name, token in self.parts]

    def named(self, name: str) -> list[Token]:
        """Return the tokens captured under this name."""
        return [token for its_name, token in self.parts if its_name == name]

    def use(self) -> list[Token]:
        """Mark the tokens as used, except for punctuation and unknown words, and return those."""
        words = [t for t in self.tokens if not (t.is_unknown or t.means("stop", "pause", "and"))]
        consume_tokens(words)
        return words


def find(tokens: Sequence[Token], *patterns: str) -> Iterator[Match]:
    """Yield each pattern's matches among the tokens that are still unused, from left to right."""
    for elements in map(_compile, patterns):
        start = 0
        while start < len(tokens):
            parts = _match(elements, tokens, start)
            if parts:
                yield Match(parts)
            start += len(parts or ()) or 1


def match_at(tokens: Sequence[Token], start: int, *patterns: str) -> Match | None:
    """Return the match of the first pattern that fits at this index."""
    found = (_match(_compile(pattern), tokens, start) for pattern in patterns)
    return next((Match(parts) for parts in found if parts), None)


@cache
def _compile(pattern: str) -> tuple[_Element, ...]:
    parts = (match.groups("") for match in map(_ELEMENT.fullmatch, pattern.split()) if match)
    return tuple(_Element(a, b, frozenset(tags.split("|")), c) for a, b, tags, c in parts)


def _match(
    elements: tuple[_Element, ...], tokens: Sequence[Token], at: int
) -> tuple[tuple[str, Token], ...] | None:
    if not elements:
        return ()
    element, rest = elements[0], elements[1:]
    if element.look:
        fits = element.fits(tokens, at - (element.look in "<^"))
        return _match(rest, tokens, at) if fits == (element.look in "<>") else None
    most = min(_MAX_REPEATS if element.repeat in ("*", "+") else 1, len(tokens) - at)
    count = 0
    while count < most and not tokens[at + count].used and element.fits(tokens, at + count):
        count += 1
    for taken in range(count, -1 if element.repeat in ("?", "*") else 0, -1):
        if (tail := _match(rest, tokens, at + taken)) is not None:
            return (*((element.name, token) for token in tokens[at : at + taken]), *tail)
    return None
