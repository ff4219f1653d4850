"""Finds rule sets by name, so that nothing else has to import one."""

from functools import cache
from importlib import import_module

from hexwright_engine.game.kinds import Kind, Table
from hexwright_engine.game.ruleset import RuleSet

_BUILT_IN = ("air", "campaign", "skirmish", "free")


@cache
def rule_sets() -> dict[str, RuleSet]:
    return {name: import_module(f"hexwright_engine.rules.{name}").RULES for name in _BUILT_IN}


@cache
def kinds() -> dict[str, Kind]:
    return {kind.id: kind for rules in rule_sets().values() for kind in rules.kinds}


@cache
def tables() -> dict[str, Table]:
    return {table.key: table for rules in rule_sets().values() for table in rules.tables}
