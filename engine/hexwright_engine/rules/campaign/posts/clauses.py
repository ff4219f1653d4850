"""Splits a post into clauses, and sets apart its reasons, denials and talk of other turns."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hexwright_engine.posts.denials import drop_denied_and_deferred
from hexwright_engine.posts.tokenizer import Token, any_means, group_tokens
from hexwright_engine.rules.campaign.posts.verbs import ACTION_WORDS, MISSION_VERBS, is_terse


class Clause(NamedTuple):
    """One clause of a post."""

    tokens: list[Token]
    aside: list[Token]
    """The words that are denied, or are about another turn."""
    is_reason: bool
    """Whether it gives a reason, as in "to guard the bridge"."""


def split_clauses(tokens: Sequence[Token]) -> list[Clause]:
    """Return the clauses, renumbering the tokens', since orders are cut finer than prose."""
    for token in (token for token in tokens if token.means("roll")):
        token.cell = None  # A d100 is a die.
    for token in (token for token in tokens if token.means("because") and token.means("but")):
        token.clause += 1  # It opens the reason, and does not close the order.
    parts = [
        each
        for clause in group_tokens(_drop_bracketed_asides(tokens), "clause")
        for each in _split_clause(clause)
    ]
    for number, (part, _is_reason) in enumerate(parts):
        for token in part:
            token.clause = number
    stated = [token for part, is_reason in parts if not is_reason for token in part]
    kept = set(drop_denied_and_deferred(stated, *ACTION_WORDS))
    for part, is_reason in parts:
        kept.update(drop_denied_and_deferred(part, *ACTION_WORDS) if is_reason else ())
    return [
        Clause([t for t in part if t in kept], [t for t in part if t not in kept], is_reason)
        for part, is_reason in parts
    ]


def _drop_bracketed_asides(tokens: Sequence[Token]) -> list[Token]:
    """Drop the asides in brackets, so that they affect no word outside them."""
    kept: list[Token] = []
    opened = None
    for token in tokens:
        kept.append(token)
        if token.text in ("(", "\n"):
            opened = len(kept) - 1 if token.text == "(" else None
        elif token.text == ")" and opened is not None:
            inside = kept[opened:]
            if any_means(inside, "elsewhen", "not") and not any_means(inside, "if", "correction"):
                # But the first half of "(a recon, not an attack)" stands.
                pause = next((n for n, each in enumerate(inside) if each.means("pause")), 0)
                stands = any_means(inside[:pause], *MISSION_VERBS)
                stands = stands and not any_means(inside[:pause], "elsewhen", "not")
                del kept[opened + (pause if stands else 0) :]
            opened = None
    return kept


def _starts_new_order(so_far: list[Token], token: Token, following: list[Token]) -> bool:
    """Return whether a new order starts here: after a slash, or as in "B4 base C4 troops"."""
    if not so_far or token.text == "/":
        return bool(so_far) and so_far[-1].number is None and so_far[-1].end < token.start
    is_whole = so_far[0].cell and any_means(so_far, *ACTION_WORDS) and is_terse(so_far)
    is_closed = so_far[-1].cell or so_far[-1].means("base", "defence", "troops")
    is_subject = token.cell and not token.tags and any_means(following[:1], *ACTION_WORDS)
    return bool(is_whole and is_closed and is_subject) or _follows_complete_order(
        so_far, token, following
    )


def _follows_complete_order(so_far: list[Token], token: Token, following: list[Token]) -> bool:
    """Return whether an order starts after one with all its hexes: "base in D4 B2 to B3"."""
    if not so_far[-1].cell or not is_terse(so_far):
        return False
    cells = sum(bool(each.cell) for each in so_far)
    is_built = any_means(so_far, "base", "defence") and not any_means(
        so_far, *MISSION_VERBS, "wreck"
    )
    if token.cell:
        acts = any_means(following[:1], "to", *ACTION_WORDS) and not token.tags
        return acts and cells == (1 if is_built and not any_means(so_far, "move") else 2)
    has_hex = any(each.cell for each in following)
    return cells == 2 and has_hex and token.means("base", "defence", "troops", "build")


def _split_clause(clause: list[Token]) -> Iterator[tuple[list[Token], bool]]:
    start, is_reason = 0, False
    for index, token in enumerate(clause):
        so_far, following = clause[start:index], clause[index + 1 : index + 4]
        complete = any_means(so_far, *ACTION_WORDS) and any(each.cell for each in so_far)
        aims = token.means("to") and not token.cell
        aims = aims and any_means(following[:1], "verb", "build", "do")
        if token.means("because") or (complete and aims and not any_means(so_far, "send")):
            if so_far:
                yield so_far, is_reason
            start, is_reason = index, True
        elif _starts_new_order(so_far, token, following):
            yield so_far, is_reason
            start, is_reason = index, False
        elif token.text == ":" or (token.text == ")" and is_reason):
            yield clause[start : index + 1], is_reason
            start, is_reason = index + 1, False
    if clause[start:]:
        yield clause[start:], is_reason
