"""Finds the hexes and numbers in a clause, each with the role that the words around it give."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hexwright_engine.board.labels import Cell
from hexwright_engine.posts.tokenizer import Token, any_means
from hexwright_engine.rules.campaign.context import CampaignContext

_ROLES = ("from", "to", "at", "with", "by", "via")
_BETWEEN = ("filler", "hex", "army", "size", "enemy", "own", "hq", "base", "troops")
_SUMS = ("+", "=", "/")


class CellMention(NamedTuple):
    """A hex that a clause names or describes."""

    cell: Cell
    role: str
    """One of `_ROLES`, or empty."""
    token: Token
    is_indirect: bool = False
    """Whether the hex is only described: "the main force", "our headquarters"."""


class Amount(NamedTuple):
    """A number in a clause, with what it counts."""

    value: int
    kind: str
    """One of "ap", "extra", "total", "roll", "size", "left" and "result", or empty."""
    token: Token


def _role(tokens: Sequence[Token], index: int) -> str:
    """Return a hex's role, from its ending or the words before: "into the army in C4" is "to"."""
    fallback = ""
    for token in reversed(tokens[: index + 1]):
        is_self = token is tokens[index]
        if not is_self and (token.cell or token.means("verb")):
            return fallback or (
                "to" if token.means("merge") and _has_subject(tokens, token) else ""
            )
        role = next((role for role in _ROLES if token.means(role)), "")
        if role and role != "at":
            return fallback if fallback and token.means("base", "hq") else role
        fallback = fallback or role
        passable = token.means(*_BETWEEN) or token.names or token.number or token.text in "(['"
        if not (is_self or role or passable):
            break
    return fallback


def _has_subject(tokens: Sequence[Token], verb: Token) -> bool:
    return any(t.cell or t.means("army") for t in tokens[: tokens.index(verb)])


def cell_mentions_in(
    tokens: Sequence[Token], context: CampaignContext, side: str
) -> Iterator[CellMention]:
    for index, token in enumerate(tokens):
        units = [context.units[name].at for name in token.keys_of("unit")]
        if _is_landmark(tokens, index):
            continue
        if token.cell:
            yield CellMention(token.cell, _role(tokens, index), token)
        elif len(units) == 1:
            yield CellMention(units[0], _role(tokens, index), token, is_indirect=True)
        elif cell := _described_cell(tokens, index, context, side):
            yield CellMention(cell, _role(tokens, index), token, is_indirect=True)


def _is_landmark(tokens: Sequence[Token], index: int) -> bool:
    """Return whether a hex only locates another: "the hex next to C4" is not C4."""
    before = [t for t in tokens[:index] if not t.means(*_BETWEEN, "at") or t.cell]
    after = tokens[index + 1 : index + 2]
    return any_means(before[-1:], "beside") or any_means(after, "beside-after")


def _described_cell(
    tokens: Sequence[Token], index: int, context: CampaignContext, side: str
) -> Cell | None:
    token, before = tokens[index], tokens[max(0, index - 3) : index]
    owners = {name for each in before for name in each.keys_of("side")}
    if not owners:
        others = {each.id for each in context.state.sides} - {side}
        owners = others if any_means(before, "enemy") else {side}
    cells = []
    if token.means("hq"):
        cells = [each.hq for each in context.state.sides if each.id in owners and each.hq]
    elif any_means(tokens[index : index + 4], "army") or token.means("largest", "smallest"):
        sizes = {army.at: context.size(army.at) for army in context.armies() if army.side in owners}
        wanted = token.number if _amount_kind(tokens, index) == "size" else None
        if token.means("largest", "smallest"):
            wanted = (max if token.means("largest") else min)(sizes.values(), default=None)
        cells = [cell for cell, size in sizes.items() if size == wanted]
    return cells[0] if len(cells) == 1 else None


def amounts_in(tokens: Sequence[Token]) -> Iterator[Amount]:
    for index, token in enumerate(tokens):
        if token.number is None or token.means("ordinal"):
            continue
        kind = _amount_kind(tokens, index)
        before, after = tokens[max(0, index - 4) : index], tokens[index + 1 : index + 4]
        if kind == "ap" and any_means([*before[-2:], *after[:2]], "extra"):
            kind = "extra"
        elif kind == "ap" and any_means([*before, *after], "total", "left"):
            kind = "total"
        elif kind in ("size", "") and any_means(before, "result"):
            kind = "result"
        elif kind in ("size", "") and any_means([*before[-2:], *after[:2]], "left", "stay"):
            kind = "left"
        is_article = token.number == 1 and token.means("spelled") and any_means(before[-1:], "to")
        if kind != "label" and not (is_article and not kind and after and after[0].is_unknown):
            yield Amount(token.number, kind, token)


def _is_share(words: Sequence[Token]) -> bool:
    """Return whether the words give a part of the AP, as in "4 of my 6 AP"."""
    if len(words) < 4 or words[0].number is None or words[2].number is None:
        return False
    return words[1].means("at", "from") and words[3].means("ap")


def _amount_kind(tokens: Sequence[Token], index: int) -> str:
    token = tokens[index]
    last = index
    while last + 2 < len(tokens) and tokens[last + 1].text in _SUMS and tokens[last + 2].number:
        last += 2
    before = [t for t in tokens[:index] if not t.means("filler") and t.text not in ":=#"][-2:]
    after = [t for t in tokens[last + 1 :] if not t.means("dash", "extra", "filler")][:1]
    if token.means("size"):
        return "size"
    words = [t for t in tokens if t is token or not t.means("filler", "own")]
    here = words.index(token)
    if _is_share(words[here : here + 4]):
        return "ap"
    if any_means(after, "ap"):
        return "total" if here > 1 and _is_share(words[here - 2 : here + 2]) else "ap"
    if any_means(after, "size") and after[0].number is None:
        return "size"
    if any_means(before[-1:], "label") or any_means(after, "measure"):
        return "label"
    if any_means(before[-1:], "size") and before[-1].number is None:
        return "size"
    if any_means(before, "roll"):
        return "roll"
    if any_means(before[-1:], "ap", "cost") or last > index:
        return "ap"
    return "total" if any_means(before, "total") else ""
