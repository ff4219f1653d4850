"""Counts each side's score, and finds who has won (C26)."""

from collections import Counter

from hexwright_engine.rules.campaign.context import CampaignContext


def tally(context: CampaignContext) -> dict[str, tuple[int, int, int]]:
    """Return each side's hexes, special hexes and army strength."""
    hexes = Counter(context.owners.values())
    specials = Counter(context.owners.get(special.at) for special in context.specials())
    strength = Counter[str]()
    for army in context.armies():
        strength[army.side] += context.size(army.at)
    return {s.id: (hexes[s.id], specials[s.id], strength[s.id]) for s in context.state.sides}


def ranked(counts: dict[str, tuple[int, int, int]]) -> list[str]:
    """Return the sides of a tally, the leader first."""
    return sorted(counts, key=counts.__getitem__, reverse=True)


def winners(context: CampaignContext) -> list[str] | None:
    """Return the winners at the end of a turn: empty for a draw, or None if the game goes on."""
    options = context.options
    counts = {
        side: tallied
        for side, tallied in tally(context).items()
        if side not in context.turn_state.neutral
    }

    def sole_leader(column: int) -> list[str]:
        best = max((tallied[column] for tallied in counts.values()), default=0)
        leaders = [side for side, tallied in counts.items() if tallied[column] == best]
        return leaders if len(leaders) == 1 else []

    if options.victory == "hq" and sum(side.hq is not None for side in context.state.sides) > 1:
        survivors = [side for side in counts if context.has_hq(side)]
        if len(survivors) <= 1:
            return survivors
    if options.victory == "specials" and any(
        n >= options.victory_specials for _h, n, _s in counts.values()
    ):
        return sole_leader(1)
    return sole_leader(0) if 0 < options.turn_limit <= context.turn else None
