"""The map campaign. Its pieces can be set up; the GM moves them, as its orders are not judged."""

from hexwright_engine.game.ruleset import RuleSet
from hexwright_engine.game.state import Player, Side
from hexwright_engine.rules.campaign.pieces import Army, Base, Special
from hexwright_engine.text import N_


class CampaignRules(RuleSet):
    id = "campaign"
    name = N_("Map campaign")
    kinds = (Army(), Base(), Special())
    grids = ("hex-flat", "hex-pointy")

    def first_sides(self) -> tuple[tuple[Side, ...], tuple[Player, ...]]:
        return (Side("purple"), Side("orange")), ()


RULES = CampaignRules()
