"""Setup before the first turn: placing AA and picking an approach (A37).

What a side may still set up is stored in the scenario itself, and is removed once the side is
ready.
"""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from hexwright_engine.board.grid import Grid
from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.decisions import Choice, Decision
from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.model.preview import Destination, MovePlan, MoveRange
from hexwright_engine.model.shared_events import HandedIn, OrdersResolved
from hexwright_engine.model.state import GM, State, Unit
from hexwright_engine.rules.air import contact_tracking
from hexwright_engine.rules.air.context import AirContext
from hexwright_engine.rules.air.tables import APPROACHES
from hexwright_engine.rules.air.unit_kinds import KINDS
from hexwright_engine.ruleset.handing_in import side_of
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.ruleset.notation import Form, find_name
from hexwright_engine.text import _

FORMS = (Form("place", "{unit} place {to:cell}"), Form("approach", "{side} approach {name:word}"))
VERBS = {form.verb for form in FORMS}


def formation(grid: Grid, lead: Cell, facing: int) -> Iterator[Cell]:
    """Yield the hexes of a line abreast, from the middle outwards, spaced for the labels."""
    yield grid.nearest(lead)
    wingtips = {1: lead, -1: lead}
    while True:
        for direction, cell in wingtips.items():
            for sides in (direction, 2 * direction):
                wingtips[direction] = cell = grid.ahead(cell, grid.turned(facing, sides))
            yield grid.nearest(cell)


# Who is still setting up


def is_placeable(unit: Unit) -> bool:
    """Return whether the unit's side may still choose its hex."""
    return "place_near" in unit.values


def _approaches(state: State, side: str) -> list[str]:
    approaches = state.tables.get(APPROACHES.key, {})
    return [
        name
        for name in sorted(approaches)
        if approaches[name]["side"] == side and "at" in approaches[name]
    ]


def _unready_sides(state: State) -> set[str]:
    if state.turn > 1:
        return set()
    sides = {each["side"] for each in state.tables.get(APPROACHES.key, {}).values()}
    sides.update(unit.side for unit in state.units.values() if is_placeable(unit))
    return {*sides, *state.play.get("setting_up", ())}


def sides_setting_up(state: State) -> list[str]:
    """Return the human sides that are not ready yet. Bots keep their starting positions."""
    sides = _unready_sides(state)
    return [side.id for side in state.sides if side.id in sides and side.control == "human"]


def check_setup_finished(state: State) -> None:
    """Raise IllegalOrder if any side is still setting up."""
    if sides := sides_setting_up(state):
        message = _("The first turn has not begun: the game is waiting for {sides} to set up.")
        titles = ", ".join(map(state.side_title, sides))
        raise IllegalOrder(message.format(sides=titles), rule="A37")


def decisions(view: State) -> list[Decision]:
    """Return a decision for each side that is still setting up."""
    return [_decision(view, side) for side in sides_setting_up(view)]


def _decision(view: State, side: str) -> Decision:
    choices = [
        Choice(
            name,
            make_order("approach", side=side, name=name),
            menu=_("Approach"),
            cells=frozenset(unit.at for unit in _in_formation(view, side, name)),
        )
        for name in _approaches(view, side)
    ]
    placeable = tuple(
        unit.id for unit in view.sorted_units() if unit.side == side and is_placeable(unit)
    )
    prompt = _("Pick where your aircraft come from.") if choices else _("Setting up.")
    prompt = _("Choose your AA, then the hex for it.") if placeable else prompt
    ready = _("{side} is ready").format(side=view.side_title(side))
    return Decision(side, prompt, (*choices, Choice(ready, make_order("done", who=side))))


# Orders


class AAPlacement(MoveRange):
    """The preview of where an AA unit can be placed."""

    def __init__(self, view: State, unit: Unit) -> None:
        self._unit, self._grid, values = unit, view.board.grid, KINDS["aa"].values(view, unit)
        self._name = unit_name(view, unit)
        self._near, self._within = tuple(values["place_near"]), values["place_within"]
        self.destinations = {
            cell: Destination() for cell in self._grid.within(self._near, self._within)
        }

    def facings(self, cell: Cell) -> Mapping[int, float]:
        return {}

    def plan(self, cell: Cell, facing: int | None = None) -> MovePlan:
        return MovePlan(make_order("place", unit=self._unit.id, to=cell), (cell,), {})

    def why_not(self, cell: Cell) -> Message:
        text = _("{unit} has to be within {radius} of {cell}.")
        near = self._grid.name(self._near)
        return Message(text.format(unit=self._name, radius=self._within, cell=near), "A37")


def _in_formation(state: State, side: str, name: str) -> list[Unit]:
    """Return a side's aircraft, positioned on the named approach."""
    approach = APPROACHES.entry(state, name)
    cells = formation(state.board.grid, tuple(approach["at"]), approach["facing"])
    return [
        replace(unit, at=next(cells)).with_values(facing=approach["facing"])
        for unit in state.sorted_units()
        if unit.side == side and unit.kind == "aircraft"
    ]


def apply_order(context: AirContext, order: Order) -> None:
    """Apply a `place` or `approach` order."""
    state = context.state
    if order.verb == "place":
        unit, to = state.units[order["unit"]], order.cell("to")
        if not is_placeable(unit) or state.turn > 1:
            raise IllegalOrder(
                _("{unit} is not to be placed.").format(unit=unit_name(context.state, unit)),
                rule="A37",
            )
        if to not in (placement := AAPlacement(state, unit)).destinations:
            raise IllegalOrder(placement.why_not(to).text, rule="A37")
        context.update_unit(unit.id, to)
        context.emit_to((unit.side,), "placed", unit=unit.id, at=to)
        return
    side = order["side"]
    if not (names := _approaches(state, side)) or state.turn > 1:
        message = _("{side} has no approach to pick.")
        raise IllegalOrder(message.format(side=state.side_title(side)), rule="A37")
    if (name := find_name(order["name"], names)) is None:
        message = _("The approach is one of: {names}.")
        raise IllegalOrder(message.format(names=", ".join(names)), rule="A37")
    context.state = state.with_units(*_in_formation(state, side, name))
    context.emit_to((side,), "approach", sides=[side], name=name)


def hand_in(context: AirContext, who: str) -> bool:
    """Finish the setup of a side, a player's side or, for the GM, every side.

    Return False if nobody was setting up, so the turn's orders are being handed in instead.
    """
    state, sides = context.state, sides_setting_up(context.state)
    side = side_of(state, who)
    if who != GM and side not in sides:
        check_setup_finished(state)
    if not (unready := _unready_sides(state)):
        return False
    last = who == GM or sides in ([], [side])
    _finish_setup(context, unready if last else {side})
    if sides and who != GM:
        context.events.append(HandedIn(who).to_event(state.everyone()))
    if last:
        context.events.append(OrdersResolved().to_event())
        contact_tracking.run_detection(context)
    return bool(sides)


def _finish_setup(context: AirContext, sides: set[str]) -> None:
    """Remove these sides' remaining setup choices from the scenario."""
    state = context.state
    for unit in state.units.values():
        if unit.side in sides and is_placeable(unit):
            context.update_unit(unit.id, place_near=None, place_within=None)
    approaches = state.tables.get(APPROACHES.key, {})
    kept = {name: each for name, each in approaches.items() if each["side"] not in sides}
    context.state = context.state.with_table(APPROACHES.key, kept)
    context.turn_state.setting_up = [
        side for side in context.turn_state.setting_up if side not in sides
    ]
