"""Damage, critical hits, destruction and ejection (A31, A32)."""

from hexwright_engine.model.state import State
from hexwright_engine.rules.air import dogfight
from hexwright_engine.rules.air.combatants import (
    Aircraft,
    GroundUnit,
    active_combatant,
    aircraft_of,
)
from hexwright_engine.rules.air.context import AirContext
from hexwright_engine.rules.air.detection import witnesses
from hexwright_engine.rules.air.options import Options
from hexwright_engine.rules.air.pilots.records import pilot_name
from hexwright_engine.rules.air.unit_kinds import is_player_unit, pilot_of, team_sides


def possible_criticals(target: Aircraft | GroundUnit, options: Options) -> list[str]:
    """Return the entries of the critical table that this unit can suffer."""
    table = options.critical_table if options.criticals else ()
    if isinstance(target, Aircraft):
        return list(table)
    return [entry for entry in table if entry == "radar" and target.radar]


def apply_hit(
    context: AirContext, name: str, amount: int, source: str, typed: int | None = None, by: str = ""
) -> None:
    """Damage a unit, then destroy it or roll for a critical hit.

    `source` distinguishes this hit from the unit's others this turn. `typed` is a typed roll for
    the critical hit, and `by` is the unit to credit with a kill.
    """
    target = active_combatant(context.state, name)
    if target is None:
        return
    health = max(0, target.health - amount)
    context.update_unit(name, health=health)
    context.emit("damage", name, amount=amount, health=health, at=target.at)
    if amount and not health:
        destroy(context, name, "damage")
        if by in context.state.units and pilot_name(context.state, context.state.units[by]):
            context.turn_state.kills.setdefault(by, []).append(name)
        if isinstance(target, Aircraft) and _pilot_ejects(context.state, name):
            eject(context, name)
    elif amount and (table := possible_criticals(target, context.options)):
        rolled = context.roll_d20(name, f"critical {source}", typed, {"purpose": "critical"})
        if rolled["roll"] <= context.options.critical_roll:
            entry = table[context.random_index(name, f"which critical {source}", len(table))]
            context.emit("critical", name, entry=entry, **rolled)
            _apply_critical(context, target, entry, source)


def _apply_critical(
    context: AirContext, target: Aircraft | GroundUnit, entry: str, source: str
) -> None:
    if entry == "radar":
        context.update_unit(target.id, radar=0)
    elif entry != "store":
        context.update_unit(target.id, None, **{entry: reduce_value(getattr(target, entry), 1)})
    elif isinstance(target, Aircraft):
        carried = [name for name, count in sorted(target.stores.items()) for _each in range(count)]
        if carried:
            lost = carried[context.random_index(target.id, f"which store {source}", len(carried))]
            context.update_unit(target.id, stores={**target.stores, lost: target.stores[lost] - 1})
            team = team_sides(context.state, enemy=target.enemy)
            context.emit_to(team, "store-lost", unit=target.id, weapon=lost)


def reduce_value(value: int, by: int) -> int:
    """Return `value - by`, but at least 1. A value of 0 stays 0."""
    return min(value, max(1, value - by))


def _pilot_ejects(state: State, name: str) -> bool:
    unit = state.units[name]
    return bool(is_player_unit(state, unit) or state.player_of(unit) or pilot_of(state, name))


def destroy(context: AirContext, name: str, cause: str) -> None:
    """Mark a unit as destroyed and remove it from play."""
    stalled = {"stalled": None} if context.state.units[name].kind == "aircraft" else {}
    context.update_unit(name, destroyed=True, health=0, **stalled)
    context.emit("destroyed", name, cause=cause, at=context.state.units[name].at)
    remove_from_play(context, name)


def remove_from_play(context: AirContext, name: str) -> None:
    """Clear a unit's orders, its dogfight and the missiles that are aimed at it."""
    context.turn_state.clear_orders(name)
    context.turn_state.missiles = [
        missile for missile in context.turn_state.missiles if missile.target != name
    ]
    dogfight.remove_member(context, name)


def eject(context: AirContext, name: str, typed: int | None = None) -> None:
    """Roll for a pilot's ejection and store the result (A32)."""
    rolled = context.roll_d20(name, "ejection", typed, {"purpose": "ejection"})
    luck = aircraft_of(context.state, name).luck
    context.turn_state.ejections[name] = rolled["roll"] - luck
    context.emit_to(witnesses(context.state, name), "ejected", unit=name)
    # Only the GM sees the result until the mission is over.
    context.emit_to((), "ejection", unit=name, luck=luck, result=rolled["roll"] - luck, **rolled)
