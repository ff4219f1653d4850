"""Hex-and-counter wargames (W1 to W19): the rules that most share, with differences as data."""

from hexwright_engine.rules.wargame.rules import WargameRules

RULES = WargameRules()
