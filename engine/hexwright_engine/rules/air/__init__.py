"""The air combat game: jets on hexes, with a d20. Comments cite its rules by number, as in A8."""

from hexwright_engine.rules.air.rules import AirRules

RULES = AirRules()
