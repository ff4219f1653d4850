"""Finds rule sets by name, so that nothing else has to import one."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from importlib import import_module

from hexwright_engine.model.unit_kinds import Table, UnitKind
from hexwright_engine.ruleset.core import RuleSet

_BUILT_IN = ("air", "campaign", "skirmish", "free")
_added: dict[str, RuleSet] = {}


@cache
def _built_in(name: str) -> RuleSet:
    rules: RuleSet = import_module(f"hexwright_engine.rules.{name}").RULES
    return rules


class _RuleSets(Mapping[str, RuleSet]):
    """Each is loaded when it is first asked for."""

    def __getitem__(self, name: str) -> RuleSet:
        return _built_in(name) if name in _BUILT_IN else _added[name]

    def __iter__(self) -> Iterator[str]:
        return iter((*_BUILT_IN, *_added))

    def __len__(self) -> int:
        return len(_BUILT_IN) + len(_added)


def rule_sets() -> Mapping[str, RuleSet]:
    return _RuleSets()


@cache
def kinds() -> dict[str, UnitKind]:
    return {kind.id: kind for rules in rule_sets().values() for kind in rules.kinds}


@cache
def tables() -> dict[str, Table]:
    return {table.key: table for rules in rule_sets().values() for table in rules.tables}


@contextmanager
def temporarily_registered(rules: RuleSet) -> Iterator[None]:
    """With one more rule set for a while. Files name its kinds and tables, so each must be new."""
    taken = {rules.id} & rule_sets().keys()
    taken |= {kind.id for kind in rules.kinds} & kinds().keys()
    taken |= {table.key for table in rules.tables} & tables().keys()
    if taken:
        raise ValueError(f"another rule set has {sorted(taken)}")
    _added[rules.id] = rules
    _forget()
    try:
        yield
    finally:
        del _added[rules.id]
        _forget()


def _forget() -> None:
    kinds.cache_clear()
    tables.cache_clear()
