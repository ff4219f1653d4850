"""The order of the counters that share a cell. No rule reads it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import count

from msgspec.structs import replace

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.decisions import Choice
from hexwright_engine.model.shared_events import Restacked
from hexwright_engine.model.shared_orders import Restack
from hexwright_engine.model.state import State, Unit, bottom_up
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.core import Outcome
from hexwright_engine.ruleset.free_move import audience_of
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.ruleset.notation import Form
from hexwright_engine.text import _

FORM = Form(Restack.verb, "{unit} stack", "[under {under:unit}]")


def stack_in(state: State, cell: Cell) -> list[Unit]:
    """Return the units in a cell, from the bottom."""
    return bottom_up(unit for unit in state.units.values() if unit.at == cell and not unit.tray)


def with_stacks(state: State, units: Iterable[Unit]) -> State:
    """Return the state with these units stacked in their cells in this order, from the bottom."""
    heights: dict[Cell, Iterator[int]] = defaultdict(count)
    return state.with_units(*(replace(unit, stack_order=next(heights[unit.at])) for unit in units))


def put_on_top(state: State, names: Collection[str]) -> State:
    """Lay units that have just arrived on top of their stacks, but under any markers."""
    kinds = registry.kinds()
    cells = {state.units[name].at for name in names}
    units = bottom_up(unit for unit in state.units.values() if unit.at in cells and not unit.tray)
    units.sort(key=lambda unit: (kinds[unit.kind].lies_on_top, unit.id in names))
    return with_stacks(state, units)


def restack(state: State, order: Restack) -> Outcome:
    """Put a unit on top of its stack, or directly under another unit of it."""
    unit = state.units[order.unit]
    name = unit_name(state, unit)
    if unit.tray:
        raise IllegalOrder(_("{unit} is not on the map.").format(unit=name))
    stack = [other for other in stack_in(state, unit.at) if other is not unit]
    if order.under and state.units[order.under] not in stack:
        message = _("{unit} is not stacked with {other}.")
        raise IllegalOrder(message.format(unit=name, other=unit_name(state, order.under)))
    stack.insert(stack.index(state.units[order.under]) if order.under else len(stack), unit)
    event = Restacked(unit.id, unit.at).to_event(audience_of(state, unit.id))
    return Outcome(with_stacks(state, stack), [event])


def choices(view: State, unit: Unit) -> list[Choice]:
    """Return the orders that move a unit to either end of its stack."""
    stack = [] if unit.tray else stack_in(view, unit.at)
    offered = []
    if stack and stack[-1] != unit:
        offered.append(Choice(_("Put on top"), Restack(unit.id).to_order()))
    if stack and stack[0] != unit:
        offered.append(Choice(_("Put at the bottom"), Restack(unit.id, stack[0].id).to_order()))
    return offered
