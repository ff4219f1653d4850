"""Keeping a mission consistent after a GM's edit."""

from msgspec.structs import replace

from hexwright_engine.model.events import Event, make_event
from hexwright_engine.model.state import State
from hexwright_engine.rules.air import dogfight, orders
from hexwright_engine.rules.air.combatants import Aircraft, active_combatant
from hexwright_engine.rules.air.detection import reveal
from hexwright_engine.rules.air.turn_state import TurnState
from hexwright_engine.rules.air.unit_kinds import KINDS, is_enemy
from hexwright_engine.ruleset.core import Outcome


def reconcile_edit(before: State, after: State) -> Outcome:
    """Return the edited state, without the missiles, dogfights and orders that it made invalid."""
    after = _reveal_transferred(before, _sync_destroyed(before, after))
    if not after.play:
        return Outcome(after, [])
    turn_state = TurnState.of(after)
    turn_state.missiles = [
        entry
        for entry in turn_state.missiles
        if active_combatant(after, entry.target) and entry.launcher in after.units
    ]
    turn_state.modifiers = [entry for entry in turn_state.modifiers if entry.unit in after.units]
    turn_state.dogfights = [
        fight for names in turn_state.dogfights if (fight := _remaining_dogfight(after, names))
    ]
    events = _drop_illegal_orders(before, after, turn_state)
    stored = turn_state.to_stored()
    return Outcome(after if stored == after.play else replace(after, play=stored), events)


def _sync_destroyed(before: State, after: State) -> State:
    """Destroy units left with no durability, and give some to those brought back (A31)."""
    for name, unit in after.units.items():
        old = before.units.get(name)
        if old is None or old is unit or unit.kind not in KINDS:
            continue
        health, destroyed = unit.values.get("health"), unit.values.get("destroyed", False)
        if health != old.values.get("health") and destroyed != (health == 0):
            after = after.with_units(unit.with_values(destroyed=health == 0 or None))
        elif health == 0 and not destroyed:
            after = after.with_units(unit.with_values(health=1))
    return after


def _reveal_transferred(before: State, after: State) -> State:
    """Keep a unit that changed teams visible to its former team (A34)."""
    for name, unit in after.units.items() if after.started else ():
        old = before.units.get(name, unit)
        if old.side != unit.side and is_enemy(before, old) != is_enemy(after, unit):
            after = reveal(after, name)
    return after


def _remaining_dogfight(state: State, names: list[str]) -> list[str]:
    """Return the members still together in a dogfight, or none if only one team is left."""
    planes = [
        plane for name in names if isinstance(plane := active_combatant(state, name), Aircraft)
    ]
    positions = [(plane.at, plane.altitude) for plane in planes]
    where = max(positions, key=positions.count, default=None)
    fight = [
        plane.id for plane, position in zip(planes, positions, strict=True) if position == where
    ]
    return fight if dogfight.is_contested(state, fight) else []


def _drop_illegal_orders(before: State, after: State, turn_state: TurnState) -> list[Event]:
    """Remove the stored orders that are no longer legal, and return the events for them."""
    events = []
    unmoved = {task.unit for task in turn_state.queue if task.phase == "movement"}
    for name in sorted({*turn_state.moves, *turn_state.attacks, *turn_state.evades}):
        side = before.units[name].side
        # An order is its side's secret, so it does not change sides with the aircraft.
        own = name in after.units and after.units[name].side == side
        # Once the turn is running, each attack is checked when it is resolved.
        waiting = turn_state.orders_of(name)
        if turn_state.queue:
            waiting = [
                order for order in waiting if name in unmoved and order.verb in orders.MOVE_VERBS
            ]
        dropped = [
            order
            for order in waiting
            if not (own and orders.is_still_legal(after, turn_state, name, order))
        ]
        if not own or any(order.verb in orders.MOVE_VERBS for order in dropped):
            turn_state.clear_orders(name)
        for order in dropped:
            (turn_state.evades if order.verb == "evade" else turn_state.attacks).pop(name, None)
        if dropped:
            events.append(make_event("air.dropped", (side,), unit=name))
    return events
