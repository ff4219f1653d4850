"""The rule reference: the rules in our own words, under the numbers that the game quotes."""

from hexwright.ui.dialogs.rule_reference.dialog import RuleReference

__all__ = ["RuleReference"]
