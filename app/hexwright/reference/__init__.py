"""The rules in our own words, for the numbers that the game quotes."""

from hexwright.reference.window import RuleReference

__all__ = ["RuleReference"]
