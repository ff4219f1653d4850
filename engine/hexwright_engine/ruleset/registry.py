"""Finds rule sets by name, so that nothing else has to import one."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, cached_property
from importlib import import_module
from typing import TypeVar

from hexwright_engine.model import play_aids
from hexwright_engine.model.state import State
from hexwright_engine.model.unit_kinds import Table, UnitKind
from hexwright_engine.ruleset.core import RuleSet

_BUILT_IN = ("air", "campaign", "skirmish", "wargame", "free")
_imported: dict[str, RuleSet] = {}
_added: dict[str, RuleSet] = {}
_Item = TypeVar("_Item")


def _built_in(name: str) -> RuleSet:
    if name not in _imported:
        _imported[name] = import_module(f"hexwright_engine.rules.{name}").RULES
    return _imported[name]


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


class _OfAllRuleSets(Mapping[str, _Item]):
    """A mapping that imports every rule set only if it is listed, or a key is not yet `known`."""

    def __init__(
        self, known: Callable[[], dict[str, _Item]], everything: Callable[[], dict[str, _Item]]
    ) -> None:
        self._known, self._everything = known, everything
        self._found: dict[str, _Item] = {}

    @cached_property
    def _all(self) -> dict[str, _Item]:
        return self._everything()

    def __getitem__(self, key: str) -> _Item:
        if key not in self._found:
            self._found |= self._known()
        if key not in self._found:
            self._found |= self._all
        return self._found[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)


@cache
def kinds() -> Mapping[str, UnitKind]:
    """Return every rule set's kinds of unit by id. Any of them can be placed under any rules."""

    def kinds_of(listed: Iterable[RuleSet]) -> dict[str, UnitKind]:
        return {kind.id: kind for rules in listed for kind in rules.kinds}

    return _OfAllRuleSets(
        lambda: kinds_of(list(_imported.values())), lambda: kinds_of(rule_sets().values())
    )


def rules_of_kind(kind: str) -> RuleSet:
    """Return the rule set that a kind of unit belongs to."""
    found = kinds()[kind]  # Which imports its rule set.
    return next(rules for rules in (*_imported.values(), *_added.values()) if found in rules.kinds)


@cache
def tables(rules_id: str) -> Mapping[str, Table]:
    """Return the tables that a game under these rules can hold, by key.

    A key means the rule set's own table. Other rule sets' tables fill the keys that it does not
    use, since their units bring entries along, and a map keeps them when its rules change.
    """

    def tables_with(others: Iterable[RuleSet]) -> dict[str, Table]:
        by_key = {table.key: table for table in play_aids.TABLES}
        for rules in others:
            by_key |= {table.key: table for table in rules.tables if table.key not in by_key}
        return by_key | {table.key: table for table in rule_sets()[rules_id].tables}

    return _OfAllRuleSets(lambda: tables_with(()), lambda: tables_with(rule_sets().values()))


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
