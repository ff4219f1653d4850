"""The squad skirmish's rule set. Comments cite its rules by number, as in S6."""

from hexwright_engine.rules.skirmish.rules import SkirmishRules

RULES = SkirmishRules()
