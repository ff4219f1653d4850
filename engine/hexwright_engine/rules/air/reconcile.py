"""What follows from a GM's edit, so that the mission stays whole."""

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
    after = _still_known(before, _wrecked(before, after))
    if not after.play:
        return Outcome(after, [])
    play = TurnState.of(after)
    play.missiles = [
        each
        for each in play.missiles
        if active_combatant(after, each.target) and each.launcher in after.units
    ]
    play.modifiers = [each for each in play.modifiers if each.unit in after.units]
    play.dogfights = [fight for names in play.dogfights if (fight := _still_fighting(after, names))]
    events = _drop_orders(before, after, play)
    stored = play.to_stored()
    return Outcome(after if stored == after.play else replace(after, play=stored), events)


def _wrecked(before: State, after: State) -> State:
    """A unit left with no durability is destroyed; one brought back has some (A31)."""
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


def _still_known(before: State, after: State) -> State:
    """A team goes on seeing a unit that it has lost to the other (A34)."""
    for name, unit in after.units.items() if after.started else ():
        old = before.units.get(name, unit)
        if old.side != unit.side and is_enemy(before, old) != is_enemy(after, unit):
            after = reveal(after, name)
    return after


def _still_fighting(state: State, names: list[str]) -> list[str]:
    planes = [
        plane for name in names if isinstance(plane := active_combatant(state, name), Aircraft)
    ]
    places = [(plane.at, plane.altitude) for plane in planes]
    where = max(places, key=places.count, default=None)
    fight = [plane.id for plane, place in zip(planes, places, strict=True) if place == where]
    return fight if dogfight.is_contested(state, fight) else []


def _drop_orders(before: State, after: State, play: TurnState) -> list[Event]:
    events = []
    unmoved = {task.unit for task in play.queue if task.phase == "movement"}
    for name in sorted({*play.moves, *play.attacks, *play.evades}):
        side = before.units[name].side
        # An order is its side's secret, so it does not change sides with the aircraft.
        own = name in after.units and after.units[name].side == side
        # Once the turn is under way, attacks are judged as they come.
        waiting = play.orders_of(name)
        if play.queue:
            waiting = [
                each for each in waiting if name in unmoved and each.verb in orders.MOVE_VERBS
            ]
        dropped = [
            each for each in waiting if not (own and orders.is_still_legal(after, play, name, each))
        ]
        if not own or any(each.verb in orders.MOVE_VERBS for each in dropped):
            play.clear_orders(name)
        for each in dropped:
            (play.evades if each.verb == "evade" else play.attacks).pop(name, None)
        if dropped:
            events.append(make_event("air.dropped", (side,), unit=name))
    return events
