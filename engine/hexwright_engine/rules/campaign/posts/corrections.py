"""Finds the corrections that give only a hex: "Edit: E6, not F5"."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hexwright_engine.model.orders import Order
from hexwright_engine.posts.tokenizer import Token, any_means, group_tokens
from hexwright_engine.rules.campaign.context import CampaignContext
from hexwright_engine.rules.campaign.posts.parsed_action import ParsedAction
from hexwright_engine.rules.campaign.posts.verbs import ACTION_WORDS


class HexCorrection(NamedTuple):
    """An earlier action, its corrected order, and the words that correct it."""

    action: ParsedAction
    order: Order
    tokens: list[Token]


def find_corrections(
    tokens: Sequence[Token], taken: dict[ParsedAction, Order], context: CampaignContext
) -> Iterator[HexCorrection]:
    """Yield the corrections that can mean only one thing. The rest are asked about later."""
    for sentence in group_tokens(tokens, "sentence"):
        is_plain = not any_means(sentence, *ACTION_WORDS, "if", "or", "maybe", "stay", "from")
        if not is_plain or not any_means(sentence, "correction"):
            continue
        if any(token.used or token.number is not None for token in sentence):
            continue
        denied = {t.cell for n, t in enumerate(sentence) if t.cell and _is_denied(sentence[:n])}
        meant = [token.cell for token in sentence if token.cell and token.cell not in denied]
        earlier = [action for action in taken if action.tokens[-1].end <= sentence[0].start]
        if len(meant) != 1 or (context.size(meant[0]) and not denied):
            continue  # A hex with an army in it may be the one that acts.
        fitting = [
            action
            for action in earlier
            if "to" in taken[action].args
            and context.grid.distance(taken[action].cell("at"), meant[0]) == 1
            and denied <= {taken[action].cell("to")}
        ]
        if len(fitting) == 1 and (denied or fitting[0] is earlier[-1]):
            yield HexCorrection(fitting[0], taken[fitting[0]].with_args(to=meant[0]), sentence)


def _is_denied(before: list[Token]) -> bool:
    return any_means([token for token in before if not token.means("to", "hex")][-1:], "not")
