"""What every state must satisfy, whether it comes from a file or from an edit."""

import re
from collections.abc import Iterable, Iterator

from hexwright_engine.board.grid import GRID_KINDS
from hexwright_engine.errors import InvalidValue
from hexwright_engine.model import dice
from hexwright_engine.model.fields import Field, Values
from hexwright_engine.model.state import GM, PUBLIC, State, Unit
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.text import _, join_sentences, suggest_nearest

_RESERVED = (GM, PUBLIC, "done")


def check_name(name: str, taken: Iterable[str], *path: str | int) -> None:
    """Raise InvalidValue for an id that orders could not tell from another word."""
    if not name.strip() or name != name.strip():
        raise InvalidValue(_("A name cannot be empty, or start or end with a space."), *path)
    if re.search(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]", name):
        raise InvalidValue(_("A name cannot hold a tab or a line break."), *path)
    if name.casefold() in _RESERVED:
        message = _("“{name}” means something else in orders. Choose another name.")
        raise InvalidValue(message.format(name=name), *path)
    if any(name.casefold() == other.casefold() for other in taken):
        raise InvalidValue(_("“{name}” is already used: a duplicate.").format(name=name), *path)


def check_state(state: State, units: Iterable[Unit] | None = None) -> None:
    """Raise the state's first error. If `units` are given, no other unit is checked."""
    for error in _errors(state, state.units.values() if units is None else units):
        raise error


def warnings(state: State) -> list[InvalidValue]:
    """Return what is allowed in a state, but probably not meant."""
    problems = list(registry.rules_of(state).warnings(state))
    for unit in state.sorted_units():
        terrain = state.board.terrain_at(unit.at)
        if terrain and terrain.is_wall and not (unit.tray or registry.kinds()[unit.kind].flies):
            message = _("{unit} stands in {cell}, which is solid.")
            cell = state.board.grid.name(unit.at)
            problems.append(
                InvalidValue(
                    message.format(unit=unit_name(state, unit), cell=cell), "units", unit.id
                )
            )
    return problems


def seed_warning(state: State) -> InvalidValue | None:
    """Return a warning if the game has players, and a seed that they could guess."""
    if not state.players or state.seed is None or not dice.is_guessable(state.seed):
        return None
    message = _("The seed is fixed and easy to guess, so a player could foresee the dice.")
    return InvalidValue(message, "seed")


def unknown_name_error(
    message: str, word: str, known: Iterable[str], *path: str | int
) -> InvalidValue:
    """Return the error for a mistyped name, which suggests the nearest known one."""
    return InvalidValue(
        join_sentences(message.format(word=word), suggest_nearest(word, known)), *path
    )


def _errors(state: State, units: Iterable[Unit]) -> Iterator[InvalidValue]:
    rules = registry.rules_of(state)
    if state.board.grid.kind not in rules.grids:
        message = _("{rules} cannot be played on this grid: {grid}.")
        grid = _(GRID_KINDS[state.board.grid.kind])
        yield InvalidValue(message.format(rules=_(rules.name), grid=grid), "grid", "kind")
    yield from _side_and_player_errors(state)
    for name, unit_type in state.types.items():
        yield from _reference_errors(
            state, registry.kinds()[unit_type.kind].fields, unit_type.values, "types", name
        )
    for key, entries in state.tables.items():
        for name, values in entries.items():
            yield from _reference_errors(
                state, registry.tables(state.rules)[key].fields, values, key, name
            )
    for unit in units:
        for error in _unit_errors(state, unit):
            message = _("Unit {unit}: {cause}").format(unit=unit.id, cause=error.message)
            yield InvalidValue(message, "units", unit.id, *error.path, rule=error.rule)
    yield from rules.errors(state)


def _side_and_player_errors(state: State) -> Iterator[InvalidValue]:
    sides = [side.id for side in state.sides]
    for index, side in enumerate(sides):
        check_name(side, sides[:index], "sides", index, "id")
    owned: set[str] = set()
    for index, player in enumerate(state.players):
        # `done NAME` must mean one thing; a player who is the whole side may share its name.
        others = [side for side in sides if side != player.side]
        others += [other.name for other in state.players[:index]]
        check_name(player.name, others, "players", index, "name")
        # A scenario may leave the side to the player's units; then a mistyped unit is the cause.
        if player.side not in sides and (player.side or not player.units):
            yield unknown_name_error(
                _("There is no side “{word}”."), player.side, sides, "players", index
            )
        for name in player.units:
            path = ("players", index, "units")
            if name not in state.units:
                yield unknown_name_error(_("There is no unit “{word}”."), name, state.units, *path)
            elif not player.side or state.units[name].side != player.side:
                message = _("{unit} is not on {player}'s side.")
                yield InvalidValue(message.format(unit=name, player=player.name), *path)
            elif name in owned:
                yield InvalidValue(_("{unit} has two players.").format(unit=name), *path)
            owned.add(name)


def _unit_errors(state: State, unit: Unit) -> Iterator[InvalidValue]:
    grid, kind = state.board.grid, registry.kinds()[unit.kind]
    if unit.at not in grid:
        yield InvalidValue(_("It would be off the map."), "at")
    if unit.side and not state.side(unit.side):
        sides = [side.id for side in state.sides]
        yield unknown_name_error(_("There is no side “{word}”."), unit.side, sides, "side")
    if not unit.side and kind.needs_side:
        yield InvalidValue(_("It needs a side."), "side")
    if unit.type and unit.type not in state.types:
        yield unknown_name_error(_("There is no type “{word}”."), unit.type, state.types, "type")
        return
    if unit.type and state.types[unit.type].kind != unit.kind:
        yield InvalidValue(_("Its type is of another kind."), "type")
        return
    values = kind.values(state, unit)
    if values.get("facing", 1) > len(grid.directions):
        yield InvalidValue(
            _("A facing is 1 to {most}.").format(most=len(grid.directions)), "facing"
        )
    yield from _reference_errors(state, kind.fields, unit.values)
    yield from kind.errors(state, unit)


def _reference_errors(
    state: State, fields: Iterable[Field], values: Values, *path: str
) -> Iterator[InvalidValue]:
    """Yield an error for each value that names a missing entry, unit, side or cell."""
    for field in (field for field in fields if values.get(field.key)):
        value, field_path = values[field.key], (*path, field.key)
        if any(cell not in state.board.grid for cell in field.cells_in(value)):
            yield InvalidValue(
                _("“{key}” would be off the map.").format(key=field.key), *field_path
            )
        if field.shape == "side" and not state.side(value):
            sides = [side.id for side in state.sides]
            yield unknown_name_error(_("There is no side “{word}”."), value, sides, *field_path)
        for name in value if field.shape == "units" else ():
            if name not in state.units:
                yield unknown_name_error(
                    _("There is no unit “{word}”."), name, state.units, *field_path
                )
        for name in value if field.table else ():
            if name not in (entries := state.tables.get(field.table, {})):
                message = _("“{word}” is not in [{table}].").replace("{table}", field.table)
                yield unknown_name_error(message, name, entries, *field_path)
