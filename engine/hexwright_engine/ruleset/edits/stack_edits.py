"""Edits that move units within their stacks, and into and out of trays."""

from collections.abc import Collection

from msgspec.structs import replace

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.edit import Edit, make_edit
from hexwright_engine.model.shared_orders import Restack
from hexwright_engine.model.state import State
from hexwright_engine.ruleset import stacks
from hexwright_engine.ruleset.edits.selection_edits import without_trails


def restack(state: State, order: Restack) -> Edit:
    """Put a unit on top of its stack, or directly under another unit of it."""
    return make_edit(stacks.restack(state, order).state, "move", units=[order.unit])


def put_in_cell(state: State, names: Collection[str], cell: Cell) -> Edit:
    """Put units on top of the stack in a cell, from wherever they are."""
    moved = _changed(state, names, at=cell, tray="")
    return make_edit(stacks.put_on_top(moved, names), "move", units=sorted(names))


def put_in_tray(state: State, names: Collection[str], tray: str) -> Edit:
    return make_edit(_changed(state, names, tray=tray, stack_order=0), "move", units=sorted(names))


def _changed(state: State, names: Collection[str], **changes: object) -> State:
    state = state.with_units(*(replace(state.units[name], **changes) for name in names))
    return without_trails(state, names)
