"""Finds the numbers in a clause, each with what the words beside it say that it counts."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hexwright_engine.posts.tokenizer import Token, any_means

PRICES = ("ap", "extra", "total")
_SUMS = ("+", "=", "/")


class Amount(NamedTuple):
    """A number in a clause."""

    value: int
    kind: str
    """One of `PRICES`, or empty if nothing says what it counts, or:

    "size" that moves, size that is "left", size as a "result", an army's size as a "fact",
    "roll", "chance", and "label" for one that cannot matter, such as the turn's.
    """
    token: Token


def amounts_in(tokens: Sequence[Token]) -> Iterator[Amount]:
    """Yield the numbers among the tokens, each with its kind."""
    for index, token in enumerate(tokens):
        if token.number is None:
            continue
        before = [t for t in tokens[:index] if t.text not in ":=#"]
        after = tokens[index + 1 :]
        kind = _kind(before, token, after)
        if kind == "ap" and any_means([*before[-2:], *after[:2]], "extra"):
            kind = "extra"
        elif kind == "ap" and any_means([*before[-4:], *after[:3]], "total", "left", "rest"):
            kind = "total"
        elif kind in ("size", "fact", "") and any_means(before[-4:], "result"):
            kind = "result"
        elif kind in ("size", "") and _is_left_behind(before, after):
            kind = "left"
        yield Amount(token.number, kind, token)


def _is_left_behind(before: list[Token], after: Sequence[Token]) -> bool:
    words = [token for token in after if not token.means("has", "past", "filler")]
    beside = [*before[-2:], *words[:2]]
    return any_means(beside, "left", "stay") and not any_means(beside, "waste")


def _kind(preceding: list[Token], token: Token, following: Sequence[Token]) -> str:
    """Return a number's kind, as `Amount` lists them, from the words on either side."""
    while len(following) > 1 and following[0].text in _SUMS and following[1].number:
        following = following[2:]
    before = [t for t in preceding if not t.means("filler", "own")]
    after = [t for t in following if not t.means("filler", "own", "dash", "extra")]
    last, unit = before[-1:], after[:1]
    if token.means("ordinal") or any_means(last, "label") or _is_measure(unit):
        return "label"
    if any_means(unit, "percent") or any_means(last, "chance"):
        return "chance"
    if any_means(unit, "ap"):
        is_budget = any_means(last, "of", "from") and any(t.number for t in before[-2:-1])
        return "total" if is_budget else "ap"
    if any_means(unit, "of", "from") and any_means(after[2:3], "ap") and after[1].number:
        return "ap"  # "4 of my 6 AP"
    if token.means("size") or any(t.means("size") and not t.number for t in [*last, *unit]):
        is_described = any_means([token, *after[:2]], "army") or any_means(last, "start")
        is_bracketed = "(" in [t.text for t in before[-2:]] and len(_cells(before)) == 1
        return "fact" if is_described or (is_bracketed and any_means(after, "verb")) else "size"
    if any_means(last, "ap", "cost"):
        return "ap"
    if any_means(before[-2:], "roll"):
        return "roll"
    if any_means(before[-2:], "total"):
        return "total"
    is_caption = any_means(last, "army") or [t.text for t in following[:1]] == [":"]
    if is_caption and not token.means("spelled") and not _cells(before):
        return "label"  # "Army 2", "Move 1:"
    return "size" if _is_part(preceding, after) else ""


def _cells(tokens: list[Token]) -> list[Token]:
    return [token for token in tokens if token.cell]


def _is_measure(unit: list[Token]) -> bool:
    """Return whether the word counts something else: "2 turns", "one hex"."""
    is_distance = any_means(unit, "hex") and not any_means(unit, "to", "from", "at")
    return any_means(unit, "measure") or (is_distance and not _cells(unit))


def _is_part(before: list[Token], after: list[Token]) -> bool:
    """Return whether a bare number is a part of an army: "two of D4", "one goes to C3"."""
    if any_means(after[:1], "of", "from"):
        return not any_means(after[1:2], "armies")
    opens = not before or before[-1].cell or before[-1].means("verb", "only")
    return (bool(opens) and any_means(after[:1], "to", "verb")) or any_means(before[-1:], "split")
