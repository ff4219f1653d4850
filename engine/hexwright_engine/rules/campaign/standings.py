"""Counts each side's score, and finds who has won (C26)."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from hexwright_engine.rules.campaign.context import CampaignContext


class Score(NamedTuple):
    """What a side holds. Sides are ranked by these, in this order."""

    hexes: int
    specials: int
    strength: int


def tally(context: CampaignContext) -> dict[str, Score]:
    """Return each side's hexes, special hexes and army strength."""
    hexes = Counter(context.owners.values())
    specials = Counter(context.owners.get(special.at) for special in context.specials())
    strength = Counter[str]()
    for army in context.armies():
        strength[army.side] += context.size(army.at)
    return {s.id: Score(hexes[s.id], specials[s.id], strength[s.id]) for s in context.state.sides}


def ranked(counts: Mapping[str, Score]) -> list[str]:
    """Return the sides of a tally, the leader first."""
    return sorted(counts, key=counts.__getitem__, reverse=True)


def winners(context: CampaignContext) -> list[str] | None:
    """Return the winners at the end of a turn: empty for a draw, or None if the game goes on."""
    options, neutral = context.options, context.turn_state.neutral
    scores = {side: score for side, score in tally(context).items() if side not in neutral}
    if options.victory == "hq" and sum(side.hq is not None for side in context.state.sides) > 1:
        survivors = [side for side in scores if context.has_hq(side)]
        if len(survivors) <= 1:
            return survivors
    specials = {side: score.specials for side, score in scores.items()}
    if options.victory == "specials" and max([0, *specials.values()]) >= options.victory_specials:
        return _sole_leader(specials)
    if 0 < options.turn_limit <= context.turn:
        return _sole_leader({side: score.hexes for side, score in scores.items()})
    return None


def _sole_leader(counts: Mapping[str, int]) -> list[str]:
    """Return the side with the highest count, or none if several share it."""
    leaders = [side for side, count in counts.items() if count == max(counts.values())]
    return leaders if len(leaders) == 1 else []
