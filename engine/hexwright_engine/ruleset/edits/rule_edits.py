"""Edits to a game's rules as a whole: its tables, a preset, and the rules of another game."""

from collections.abc import Iterable

from msgspec.structs import replace

from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.edit import Edit
from hexwright_engine.model.shared_events import Edited
from hexwright_engine.model.state import State, UnitType
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.edits import setup_edits
from hexwright_engine.ruleset.rule_tables import Contents, RuleTable
from hexwright_engine.ruleset.setup import Preset
from hexwright_engine.text import _


def _rules_edit(state: State) -> Edit:
    return Edit(state, Edited("rule-tables").to_event(state.everyone()))


def set_tables(state: State, tables: Iterable[tuple[RuleTable, Contents]]) -> Edit:
    """Write several tables as one edit."""
    for table, contents in tables:
        state = table.write(state, contents)
    return _rules_edit(state)


def use_preset(state: State, preset: Preset) -> Edit:
    """Take a preset's rules. A game that has no last turn gets the preset's."""
    edit = use_rules_of(state, source := preset.make(setup_edits.new_map(state.rules)))
    kept = registry.rules_of(state).setup.victory_fields(state)
    ending = {f.key: source.options[f.key] for f in kept if f.key in source.options}
    return _rules_edit(replace(edit.state, options={**ending, **edit.state.options}))


def use_rules_of(state: State, source: State) -> Edit:
    """Take another game's options, tables and types. How this one is won stays as it is.

    Terrain, hexsides and types that only this game has are kept, since its map may use them.
    """
    rules = registry.rules_of(state)
    if source.rules != state.rules:
        message = _("That game has other rules: {other}, not {own}.")
        other = _(registry.rules_of(source).name)
        raise InvalidValue(message.format(other=other, own=_(rules.name)))
    own = {field.key for field in rules.setup.victory_fields(state)}
    options = {key: value for key, value in source.options.items() if key not in own}
    options |= {key: value for key, value in state.options.items() if key in own}
    portable = rules.setup.portable_tables
    tables = {key: entries for key, entries in state.tables.items() if key not in portable}
    tables |= {key: entries for key, entries in source.tables.items() if key in portable}
    types = _merged_types(state, source)
    state = state.with_board(
        terrain_types={**state.board.terrain_types, **source.board.terrain_types},
        hexside_types={**state.board.hexside_types, **source.board.hexside_types},
    )
    return _rules_edit(replace(state, options=options, tables=tables, types=types))


def _merged_types(state: State, source: State) -> dict[str, UnitType]:
    """Return the types of both games. The source's replace namesakes of the same kind."""
    types = dict(state.types)
    for name, unit_type in source.types.items():
        name = next((each for each in types if each.casefold() == name.casefold()), name)
        if types.get(name, unit_type).kind != unit_type.kind:
            continue
        # A cell of that map means nothing on this one.
        fields = registry.kinds()[unit_type.kind].fields
        cell_keys = {f.key for f in fields if f.cells_in(unit_type.values.get(f.key))}
        values = {key: value for key, value in unit_type.values.items() if key not in cell_keys}
        types[name] = replace(unit_type, values=values)
    return types


def rules_alone(state: State) -> State:
    """Return an empty map with a game's rules, to be kept for other maps."""
    empty = setup_edits.new_map(state.rules, title=state.title)
    return use_rules_of(empty.with_board(terrain_types={}), state).state
