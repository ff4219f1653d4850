"""Finds rule sets by name, so that nothing else has to import one."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from importlib import import_module

from hexwright_engine.model import play_aids
from hexwright_engine.model.state import State
from hexwright_engine.model.unit_kinds import Table, UnitKind
from hexwright_engine.ruleset.core import RuleSet

_BUILT_IN = ("air", "campaign", "skirmish", "wargame", "free")
_added: dict[str, RuleSet] = {}


@cache
def _built_in(name: str) -> RuleSet:
    rules: RuleSet = import_module(f"hexwright_engine.rules.{name}").RULES
    return rules


class _RuleSets(Mapping[str, RuleSet]):
    """The rule sets by id. Each is imported when it is first asked for."""

    def __getitem__(self, name: str) -> RuleSet:
        return _built_in(name) if name in _BUILT_IN else _added[name]

    def __iter__(self) -> Iterator[str]:
        return iter((*_BUILT_IN, *_added))

    def __len__(self) -> int:
        return len(_BUILT_IN) + len(_added)


def rule_sets() -> Mapping[str, RuleSet]:
    """Return every rule set by its id."""
    return _RuleSets()


def rules_of(state: State) -> RuleSet:
    return rule_sets()[state.rules]


@cache
def kinds() -> dict[str, UnitKind]:
    """Return every rule set's kinds of unit by id. Any of them can be placed under any rules."""
    return {kind.id: kind for rules in rule_sets().values() for kind in rules.kinds}


def rules_of_kind(kind: str) -> RuleSet:
    """Return the rule set that a kind of unit belongs to."""
    return next(rules for rules in rule_sets().values() if kinds()[kind] in rules.kinds)


@cache
def tables(rules_id: str) -> dict[str, Table]:
    """Return the tables that a game under these rules can hold, by key.

    A key means the rule set's own table. Other rule sets' tables fill the keys that it does not
    use, since their units bring entries along, and a map keeps them when its rules change.
    """
    by_key = {table.key: table for table in play_aids.TABLES}
    for rules in rule_sets().values():
        by_key |= {table.key: table for table in rules.tables if table.key not in by_key}
    return by_key | {table.key: table for table in rule_sets()[rules_id].tables}


@contextmanager
def temporarily_registered(rules: RuleSet) -> Iterator[None]:
    """Add a rule set for a while. A unit stores only its kind's id, so those ids must be new."""
    taken = {rules.id} & rule_sets().keys()
    taken |= {kind.id for kind in rules.kinds} & kinds().keys()
    if taken:
        raise ValueError(f"another rule set has {sorted(taken)}")
    _added[rules.id] = rules
    _clear_caches()
    try:
        yield
    finally:
        del _added[rules.id]
        _clear_caches()


def _clear_caches() -> None:
    kinds.cache_clear()
    tables.cache_clear()
