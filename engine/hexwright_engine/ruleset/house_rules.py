"""A rule set's options and standard tables as one list of values, each with its default."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from hexwright_engine.board.board import terrain_name
from hexwright_engine.model.edit import Edit
from hexwright_engine.model.events import Event
from hexwright_engine.model.fields import Field, Values
from hexwright_engine.model.messages import rule_name
from hexwright_engine.model.shared_events import HouseRuleChanged, RulesChanged
from hexwright_engine.model.state import State
from hexwright_engine.model.unit_kinds import Table
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.core import RuleSet
from hexwright_engine.ruleset.edits import setup_edits, table_edits
from hexwright_engine.ruleset.views import view_of
from hexwright_engine.text import _

Path = tuple[str, ...]
"""Where a value is kept: an option; a group and its part; or a table, an entry and a value."""


class HouseRule(NamedTuple):
    """One value of the rules that the GM can change."""

    path: Path
    field: Field
    """Its description, with the default and the rule that hold here."""
    group: str = ""
    """The name of what it is a part of."""
    minor: bool = False
    """Whether its entry leaves it out, like the damage of a power that does none."""

    @property
    def name(self) -> str:
        return f"{self.group} › {_(self.field.label)}" if self.group else _(self.field.label)

    @property
    def is_in_table(self) -> bool:
        """Whether it is a value of a table's entry, rather than an option."""
        return len(self.path) == 3

    def value(self, state: State) -> Any:
        """Return what it is in this game."""
        holder: Values = state.tables if self.is_in_table else state.options
        for key in self.path[:-1]:
            holder = holder.get(key, {})
        return holder.get(self.path[-1], self.field.default)


def house_rules(rules: RuleSet) -> list[HouseRule]:
    """Return every option of a rule set, and every value of its standard entries."""
    listed = []
    for option in rules.options:
        if option.shape != "group":
            listed.append(HouseRule((option.key,), option))
        for part in option.fields:
            field = replace(part, rule=part.rule or option.rule)
            listed.append(HouseRule((option.key, part.key), field, _(option.label)))
    for table in rules.tables:
        for name in table.standard:
            listed += _rules_of_entry(table, name)
    return listed


def _rules_of_entry(table: Table, name: str) -> Iterator[HouseRule]:
    standard, (title, rule) = table.standard.get(name, {}), table.titles.get(name, ("", ""))
    group = f"{_(table.label)} › {_(title) or name}"
    for field in table.fields:
        own = replace(
            field, default=standard.get(field.key, field.default), rule=rule or field.rule
        )
        yield HouseRule((table.key, name, field.key), own, group, field.key not in standard)


def set_house_rules(state: State, title: str, rules: str, values: Mapping[Path, Any]) -> Edit:
    """Set the title, the rule set, and these of its values. One at its default is not stored."""
    options = state.options if rules == state.rules else {}
    for rule in house_rules(registry.rule_sets()[rules]):
        if rule.path not in values:
            continue
        value = None if values[rule.path] == rule.field.default else values[rule.path]
        if rule.is_in_table:
            table, name, key = rule.path
            entry = _with_value(state.tables.get(table, {}).get(name, {}), (key,), value)
            state = table_edits.set_entry(state, table, name, entry or None).state
        else:
            options = _with_value(options, rule.path, value)
    return setup_edits.set_settings(state, title, rules, options)


def _with_value(values: Values, path: Path, value: Any) -> Values:
    """Return the values with one changed. None removes it, and a group that it leaves empty."""
    key, *rest = path
    if rest:
        value = _with_value(values.get(key, {}), tuple(rest), value) or None
    return {name: each for name, each in {**values, key: value}.items() if each is not None}


def change_events(before: State, after: State) -> Iterator[Event]:
    """Yield an event for each rule that an edit in mid-game changed, for those who knew it."""
    if not before.started:
        return
    rules = registry.rules_of(after)
    if before.rules != after.rules:
        yield RulesChanged(before.rules, after.rules).to_event(after.everyone())
        return
    if before.options == after.options and before.tables == after.tables:
        return
    for rule in (*house_rules(rules), *_rules_of_changed_entries(rules, before, after)):
        old, new = rule.value(before), rule.value(after)
        if old != new:
            audience = tuple(v for v in after.everyone() if _knows(v, rule, before, after))
            yield HouseRuleChanged(rules.id, rule.path, old, new).to_event(audience)


def _rules_of_changed_entries(rules: RuleSet, before: State, after: State) -> Iterator[HouseRule]:
    """Yield the values of the scenario's own entries that an edit changed, army lists apart."""
    for table in rules.tables:
        if rules.rosters and table.key == rules.rosters.table.key:
            continue
        old_entries = before.tables.get(table.key, {})
        for name, entry in after.tables.get(table.key, {}).items():
            if name not in table.standard and old_entries.get(name, entry) != entry:
                yield from _rules_of_entry(table, name)


def _knows(viewer: str, rule: HouseRule, *states: State) -> bool:
    """Return whether a viewer knows a value. An entry, such as an enemy's store, may be secret."""
    if not rule.is_in_table:
        return True
    key, name, _field = rule.path
    views = [view_of(state, viewer) for state in states]
    return all(
        name in registry.tables(state.rules)[key].names(view)
        and rule.value(view) == rule.value(state)
        for state, view in zip(states, views, strict=True)
    )


def describe_value(field: Field, value: Any, view: State) -> str:
    """Return a value in words. A table of numbers has a line for each row."""
    if value in (None, "", [], {}):
        return _("none")
    match field.shape:
        case "bool":
            return _("yes") if value else _("no")
        case "choice":
            return _(field.choices.get(value, value))
        case "words" | "units":
            return ", ".join(_(field.choices[w]) if w in field.choices else w for w in value)
        case "counts":
            named = str if field.table else terrain_name
            return ", ".join(f"{named(name)} {count}" for name, count in value.items())
        case "texts":
            return ", ".join(f"{name} = {text}" for name, text in value.items())
        case "matrix" | "rows":
            return "\n".join(", ".join(map(str, row)) for row in value)
        case "cell" | "cells":
            return ", ".join(map(view.board.grid.name, field.cells_in(value)))
        case "side":
            return view.side_title(value)
        case "span" | "range" | "numbers" if isinstance(value, list):
            return (", " if field.shape == "numbers" else "–").join(map(str, value))
    return str(value)


def describe_change(change: HouseRuleChanged, view: State) -> str:
    """Return a sentence for each value that the change of a house rule altered."""
    old, new, path = change.old, change.new, change.path
    listed = house_rules(registry.rule_sets()[change.rules])
    if len(path) == 3:
        listed += _rules_of_entry(registry.tables(change.rules)[path[0]], path[1])
    # A saved game may tell of an option that the rules no longer have.
    gone = HouseRule(path, Field(path[-1], ".".join(path), "text"))
    rule = next((each for each in listed if each.path == path), gone)
    field = rule.field
    if field.columns:
        both = (old, new) if field.rows else ([old], [new])
        changed = [
            (field.number_name(row, column), was, now)
            for row, rows in enumerate(zip(*both, strict=True))
            for column, (was, now) in enumerate(zip(*rows, strict=True))
            if was != now
        ]
    else:
        changed = [(rule.name, describe_value(field, old, view), describe_value(field, new, view))]
    message = _("House rule: {name} was {old}, and is now {new}.")
    number = f" ({rule_name(field.rule)})" if field.rule else ""
    return " ".join(
        message.format(name=f"“{name}”{number}", old=was, new=now) for name, was, now in changed
    )
