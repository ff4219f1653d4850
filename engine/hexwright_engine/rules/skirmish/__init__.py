"""The squad skirmish. Its pieces can be set up; the GM moves them, as its orders are not judged."""

from hexwright_engine.game.ruleset import RuleSet
from hexwright_engine.rules.skirmish.pieces import Character
from hexwright_engine.text import N_


class SkirmishRules(RuleSet):
    id = "skirmish"
    name = N_("Skirmish")
    kinds = (Character(),)
    grids = ("square",)


RULES = SkirmishRules()
