"""Finds rule sets by name, so that nothing else has to import one."""

from collections.abc import Iterator
from contextlib import contextmanager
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


@contextmanager
def including(rules: RuleSet) -> Iterator[None]:
    """With one more rule set for a while. Files name its kinds and tables, so each must be new."""
    taken = {rules.id} & rule_sets().keys()
    taken |= {kind.id for kind in rules.kinds} & kinds().keys()
    taken |= {table.key for table in rules.tables} & tables().keys()
    if taken:
        raise ValueError(f"another rule set has {sorted(taken)}")
    rule_sets()[rules.id] = rules
    _forget()
    try:
        yield
    finally:
        del rule_sets()[rules.id]
        _forget()


def _forget() -> None:
    kinds.cache_clear()
    tables.cache_clear()
