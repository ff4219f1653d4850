"""How each side stands, and who has won (C26)."""

from collections import Counter

from hexwright_engine.rules.campaign.context import CampaignContext


def tally(world: CampaignContext) -> dict[str, tuple[int, int, int]]:
    """Hexes, special hexes and army strength."""
    hexes = Counter(world.owners.values())
    stars = Counter(world.owners.get(star.at) for star in world.specials())
    strength = Counter[str]()
    for army in world.armies():
        strength[army.side] += world.size(army.at)
    return {s.id: (hexes[s.id], stars[s.id], strength[s.id]) for s in world.state.sides}


def winners(world: CampaignContext) -> list[str] | None:
    """At the end of a turn. None if it goes on; empty for a draw."""
    options = world.options
    counts = {
        side: each for side, each in tally(world).items() if side not in world.turn_state.neutral
    }

    def most(column: int) -> list[str]:
        best = max((each[column] for each in counts.values()), default=0)
        leaders = [side for side, each in counts.items() if each[column] == best]
        return leaders if len(leaders) == 1 else []

    if options.victory == "hq" and sum(side.hq is not None for side in world.state.sides) > 1:
        standing = [side for side in counts if world.has_hq(side)]
        if len(standing) <= 1:
            return standing
    if options.victory == "specials" and any(
        n >= options.victory_specials for _h, n, _s in counts.values()
    ):
        return most(1)
    return most(0) if 0 < options.turn_limit <= world.turn else None
