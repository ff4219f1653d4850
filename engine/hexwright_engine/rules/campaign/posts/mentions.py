"""Finds the hexes in a clause, each with the role that the words around it give."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hexwright_engine.board.labels import Cell
from hexwright_engine.posts.tokenizer import Token, any_means
from hexwright_engine.rules.campaign.context import CampaignContext

_ROLES = ("from", "to", "at", "with", "by", "via")
_BETWEEN = ("filler", "hex", "army", "size", "enemy", "own", "hq", "base", "troops")


class CellMention(NamedTuple):
    """A hex that a clause names or describes."""

    cell: Cell
    role: str
    """One of `_ROLES`, or empty."""
    token: Token

    @property
    def is_indirect(self) -> bool:
        """Whether the hex is only described: "the main force", "our headquarters"."""
        return self.token.cell is None


def cell_mentions_in(
    tokens: Sequence[Token], context: CampaignContext, side: str
) -> Iterator[CellMention]:
    """Yield the hexes that the tokens name or describe, without those that only locate another."""
    for index, token in enumerate(tokens):
        cell = token.cell or _described_cell(tokens, index, context, side)
        if cell and not _is_landmark(tokens, index):
            yield CellMention(cell, _role(tokens, index), token)
        elif not cell and (cell := _cell_by_compass(tokens, index, context)):
            yield CellMention(cell, "to", token)


def _cell_by_compass(tokens: Sequence[Token], index: int, context: CampaignContext) -> Cell | None:
    """Return the neighbour that a clause such as "E4 goes one hex north" leads to."""
    facings, before = tokens[index].tag_values("compass"), tokens[:index]
    cells = [token.cell for token in before if token.cell]
    if not facings or len(cells) != 1 or context.grid.kind != "hex-flat":
        return None
    is_last = all(token.means("stop", "pause", "and") for token in tokens[index + 1 :])
    is_one_step = all(token.number in (None, 1) and not token.is_unknown for token in before)
    if not (is_last and is_one_step and any_means(before[-1:], "verb", "hex", "measure")):
        return None
    cell = context.grid.ahead(cells[0], int(facings[0]))
    return cell if cell in context.grid else None


def _role(tokens: Sequence[Token], index: int) -> str:
    """Return a hex's role, from its ending or the words before: "into the army in C4" is "to"."""
    fallback = ""
    for token in reversed(tokens[: index + 1]):
        is_self = token is tokens[index]
        if not is_self and (token.cell or token.means("verb")):
            has_subject = any(t.cell or t.means("army") for t in tokens[: tokens.index(token)])
            return fallback or ("to" if token.means("merge") and has_subject else "")
        role = next((role for role in _ROLES if token.means(role)), "")
        if role and role != "at":
            return fallback if fallback and token.means("base", "hq") else role
        fallback = fallback or role
        passable = token.means(*_BETWEEN) or token.names or token.number or token.text in "(['"
        if not (is_self or role or passable):
            break
    return fallback


def _is_landmark(tokens: Sequence[Token], index: int) -> bool:
    """Return whether a hex only locates another: "next to C4", "to F6, towards the airfield"."""
    before = [t for t in tokens[:index] if not t.means(*_BETWEEN, "at") or t.cell]
    after = tokens[index + 1 : index + 2]
    others = sum(bool(t.cell) for t in tokens if t is not tokens[index])
    is_beyond = any_means(before[-1:], "toward") and others != 1
    return is_beyond or any_means(before[-1:], "beside") or any_means(after, "beside-after")


def _described_cell(
    tokens: Sequence[Token], index: int, context: CampaignContext, side: str
) -> Cell | None:
    """Return the only hex that fits "red's headquarters", "the patrol" or "my big army"."""
    token, before = tokens[index], tokens[max(0, index - 3) : index]
    owners = {name for each in before for name in each.keys_of("side")}
    if token.means("base") and any(each.keys_of("side") - {side} for each in before[-1:]):
        units = context.state.units.values()
        bases = [unit.at for unit in units if unit.kind == "base" and unit.side in owners]
        return bases[0] if len(bases) == 1 and not any(each.cell for each in tokens) else None
    if not token.means("hq", "army") and token.number is None:
        return None
    if not owners:
        others = {each.id for each in context.state.sides} - {side}
        owners = others if any_means(before, "enemy") else {side}
    sizes = {army.at: context.size(army.at) for army in context.armies() if army.side in owners}
    wanted = None
    if token.means("largest", "smallest"):
        wanted = (max if token.means("largest") else min)(sizes.values(), default=None)
    elif any_means([*before[-1:], *tokens[index : index + 3]], "size"):
        wanted = token.number if any_means(tokens[index : index + 4], "army") else None
    cells = [cell for cell, size in sizes.items() if size == wanted]
    if token.means("hq"):
        cells = [each.hq for each in context.state.sides if each.id in owners and each.hq]
    return cells[0] if len(cells) == 1 else None
