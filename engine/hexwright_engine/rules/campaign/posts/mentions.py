"""The hexes and the numbers in a clause, each with the part that the words around give it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hexwright_engine.board.labels import Cell
from hexwright_engine.posts.tokenizer import Token, any_means
from hexwright_engine.rules.campaign.context import CampaignContext

_ROLES = ("from", "to", "at", "with", "by", "via")
_BETWEEN = ("filler", "hex", "army", "size", "enemy", "own", "hq", "base", "troops")
_SUMS = ("+", "=", "/")


class CellMention(NamedTuple):
    cell: Cell
    role: str
    """One of `_ROLES`, or nothing."""
    token: Token
    is_indirect: bool = False
    """Only described: "the main force", "our headquarters"."""


class Amount(NamedTuple):
    value: int
    kind: str
    """Of "ap", "extra", "total", "roll", "size", "left" and "result"; or nothing."""
    token: Token


def _role(tokens: Sequence[Token], place: int) -> str:
    """From its own ending, or from the words before it: "into the army in C4" is "to"."""
    found = ""
    for token in reversed(tokens[: place + 1]):
        is_self = token is tokens[place]
        if not is_self and (token.cell or token.means("verb")):
            return found or ("to" if token.means("merge") and _has_subject(tokens, token) else "")
        role = next((role for role in _ROLES if token.means(role)), "")
        if role and role != "at":
            return found if found and token.means("base", "hq") else role
        found = found or role
        passable = token.means(*_BETWEEN) or token.names or token.number or token.text in "(['"
        if not (is_self or role or passable):
            break
    return found


def _has_subject(tokens: Sequence[Token], verb: Token) -> bool:
    return any(t.cell or t.means("army") for t in tokens[: tokens.index(verb)])


def cell_mentions_in(
    tokens: Sequence[Token], world: CampaignContext, side: str
) -> Iterator[CellMention]:
    for place, token in enumerate(tokens):
        units = [world.units[name].at for name in token.keys_of("unit")]
        if _is_landmark(tokens, place):
            continue
        if token.cell:
            yield CellMention(token.cell, _role(tokens, place), token)
        elif len(units) == 1:
            yield CellMention(units[0], _role(tokens, place), token, is_indirect=True)
        elif cell := _described(tokens, place, world, side):
            yield CellMention(cell, _role(tokens, place), token, is_indirect=True)


def _is_landmark(tokens: Sequence[Token], place: int) -> bool:
    """The hex next to C4 is not C4."""
    before = [t for t in tokens[:place] if not t.means(*_BETWEEN, "at") or t.cell]
    after = tokens[place + 1 : place + 2]
    return any_means(before[-1:], "beside") or any_means(after, "beside-after")


def _described(
    tokens: Sequence[Token], place: int, world: CampaignContext, side: str
) -> Cell | None:
    token, before = tokens[place], tokens[max(0, place - 3) : place]
    owners = {name for each in before for name in each.keys_of("side")}
    if not owners:
        others = {each.id for each in world.state.sides} - {side}
        owners = others if any_means(before, "enemy") else {side}
    cells = []
    if token.means("hq"):
        cells = [each.hq for each in world.state.sides if each.id in owners and each.hq]
    elif any_means(tokens[place : place + 4], "army") or token.means("largest", "smallest"):
        sizes = {army.at: world.size(army.at) for army in world.armies() if army.side in owners}
        wanted = token.number if _kind(tokens, place) == "size" else None
        if token.means("largest", "smallest"):
            wanted = (max if token.means("largest") else min)(sizes.values(), default=None)
        cells = [cell for cell, size in sizes.items() if size == wanted]
    return cells[0] if len(cells) == 1 else None


def amounts_in(tokens: Sequence[Token]) -> Iterator[Amount]:
    for place, token in enumerate(tokens):
        if token.number is None or token.means("ordinal"):
            continue
        kind = _kind(tokens, place)
        before, after = tokens[max(0, place - 4) : place], tokens[place + 1 : place + 4]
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
    """As in "4 of my 6 AP"."""
    if len(words) < 4 or words[0].number is None or words[2].number is None:
        return False
    return words[1].means("at", "from") and words[3].means("ap")


def _kind(tokens: Sequence[Token], place: int) -> str:
    token = tokens[place]
    last = place
    while last + 2 < len(tokens) and tokens[last + 1].text in _SUMS and tokens[last + 2].number:
        last += 2
    before = [t for t in tokens[:place] if not t.means("filler") and t.text not in ":=#"][-2:]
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
    if any_means(before[-1:], "ap", "cost") or last > place:
        return "ap"
    return "total" if any_means(before, "total") else ""
