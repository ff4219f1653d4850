"""Validates every step of a game that may have been edited by hand, so that it cannot fail in play.

Data that Hexwright never writes raises whatever it would have raised later, or a ValueError.
"""

from collections.abc import Iterable
from typing import Any

import msgspec

from hexwright_engine.board.board import Board, Note, Wall
from hexwright_engine.files.scenario import keys
from hexwright_engine.files.scenario.node import Node
from hexwright_engine.model import records
from hexwright_engine.model.dice import Roll
from hexwright_engine.model.fields import Field, check_values
from hexwright_engine.model.state import GM, State, Unit, UnitType
from hexwright_engine.ruleset import registry, validation
from hexwright_engine.ruleset.views import view_of
from hexwright_engine.session import step_text
from hexwright_engine.session.session import Session
from hexwright_engine.session.turn_report import build_report


def check_history(session: Session) -> None:
    """Raise an error if any step or state is invalid. This is slow for a long game."""
    state = session.state_at(0)
    _check_state(state)
    for step in session.steps:
        after = records.apply(state, [step.change])
        _check_state(after)
        _check_state(records.apply(after, [step.change], backwards=True))
        _check_shape((step.turn, step.side, step.reason), tuple[int, str, str])
        _check_shape(step.rolls, tuple[Roll, ...])
        for event in step.events:
            _check_shape(event.audience, tuple[str, ...])
        step_text.describe_step(step, after)
        step_text.motions([step], after)
        state = after
    build_report(session, GM, None)


def _check_views(state: State) -> None:
    """Compute what each viewer will be shown, so that any error is raised now."""
    rules = registry.rules_of(state)
    for viewer in (GM, *state.everyone()):
        view = view_of(state, viewer)
        rules.decisions(view)
        for unit in view.units.values():
            registry.kinds()[unit.kind].counter(view, unit)
            rules.unit_actions.pending_orders(view, unit)


def _check_shape(value: Any, shape: Any) -> None:
    msgspec.convert(msgspec.to_builtins(value), shape)


def _check_parts(parts: Iterable[Any], fields: Iterable[Field]) -> None:
    """Check each struct against its own annotations, and its values against these fields."""
    for part in parts:
        _check_shape(part, type(part))
        for field in fields:
            field.check(msgspec.to_builtins(getattr(part, field.key)))


def _check_state(state: State) -> None:
    _check_shape((state.title, state.started), tuple[str, bool])
    _check_shape((state.dice_thrown, state.seed), tuple[dict[str, int], int | None])
    _check_shape(state.contacts, dict[str, tuple[str, ...]])
    for field in keys.TOP:
        if (value := getattr(state, field.key, None)) is not None:
            field.check(value)
    _check_board(state.board)
    _check_parts([*state.sides, *state.players, *state.trails.values(), *state.units.values()], ())
    if any(unit.id != key for key, unit in state.units.items()):
        raise ValueError
    _check_described_values(state)
    validation.check_state(state)
    _check_views(state)


def _check_board(board: Board) -> None:
    _check_shape([*board.terrain.values(), *board.roads.values()], list[str])
    _check_parts([board.grid], keys.GRID)
    _check_parts(filter(None, [board.image]), ())
    _check_parts(board.terrain_types.values(), keys.TERRAIN)
    if not board.terrain_types.keys() >= set(board.terrain.values()):
        raise ValueError
    _check_parts(board.hexside_types.values(), keys.HEXSIDE_TYPE)
    if not board.hexside_types.keys() >= {name for on in board.hexsides.values() for name in on}:
        raise ValueError
    _check_parts(board.walls.values(), keys.WALL)
    _check_parts(board.notes.values(), keys.NOTE)
    drawn: list[Wall | Note] = [*board.walls.values(), *board.notes.values()]
    for line in drawn:
        points = Node([list(point) for point in line.points], ("points",))
        points.points(2 if isinstance(line, Wall) else 1)


def _check_described_values(state: State) -> None:
    """Check the values that rule sets describe: those of units, types, tables and options."""
    kinds, tables = registry.kinds(), registry.tables(state.rules)
    typed: list[Unit | UnitType] = [*state.units.values(), *state.types.values()]
    for unit_or_type in typed:
        check_values(unit_or_type.values, kinds[unit_or_type.kind].fields)
    for key, entries in state.tables.items():
        for values in entries.values():
            check_values(values, tables[key].fields)
    check_values(state.options, registry.rules_of(state).options)
