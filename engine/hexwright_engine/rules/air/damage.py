"""Damage, criticals, destruction and ejection (A31, A32)."""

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
from hexwright_engine.rules.air.unit_kinds import is_player_unit, pilot_of, role_of


def possible_criticals(target: Aircraft | GroundUnit, options: Options) -> list[str]:
    """The entries of the table that this kind of unit can suffer."""
    table = options.critical_table if options.criticals else ()
    if isinstance(target, Aircraft):
        return list(table)
    return [entry for entry in table if entry == "radar" and target.radar]


def apply_hit(
    battle: AirContext, name: str, amount: int, source: str, typed: int | None = None, by: str = ""
) -> None:
    """`source` tells this hit from the unit's others this turn; `typed` is the critical's die."""
    target = active_combatant(battle.state, name)
    if target is None:
        return
    health = max(0, target.health - amount)
    battle.update_unit(name, health=health)
    battle.emit("damage", name, amount=amount, health=health, at=target.at)
    if amount and not health:
        destroy(battle, name, "damage")
        if by in battle.state.units and pilot_name(battle.state, battle.state.units[by]):
            battle.turn_state.kills.setdefault(by, []).append(name)
        if isinstance(target, Aircraft) and _ejects(battle.state, name):
            eject(battle, name)
    elif amount and (table := possible_criticals(target, battle.options)):
        rolled = battle.roll_d20(name, f"critical {source}", typed, {"purpose": "critical"})
        if rolled["roll"] <= battle.options.critical_roll:
            entry = table[battle.random_index(name, f"which critical {source}", len(table))]
            battle.emit("critical", name, entry=entry, **rolled)
            _suffer(battle, target, entry, source)


def _suffer(battle: AirContext, target: Aircraft | GroundUnit, entry: str, source: str) -> None:
    if entry == "radar":
        battle.update_unit(target.id, radar=0)
    elif entry != "store":
        battle.update_unit(target.id, None, **{entry: reduce_value(getattr(target, entry), 1)})
    elif isinstance(target, Aircraft):
        hung = [name for name, count in sorted(target.stores.items()) for _each in range(count)]
        if hung:
            lost = hung[battle.random_index(target.id, f"which store {source}", len(hung))]
            battle.update_unit(target.id, stores={**target.stores, lost: target.stores[lost] - 1})
            battle.emit_to(
                team_sides(battle.state, target.id), "store-lost", unit=target.id, weapon=lost
            )


def reduce_value(value: int, by: int) -> int:
    """Never below 1, and never raised to it."""
    return min(value, max(1, value - by))


def team_sides(state: State, name: str) -> tuple[str, ...]:
    enemy = role_of(state, state.units[name]) == "enemy"
    return tuple(side.id for side in state.sides if (side.role == "enemy") == enemy)


def _ejects(state: State, name: str) -> bool:
    unit = state.units[name]
    return bool(is_player_unit(state, unit) or state.player_of(unit) or pilot_of(state, name))


def destroy(battle: AirContext, name: str, cause: str) -> None:
    stalled = {"stalled": None} if battle.state.units[name].kind == "aircraft" else {}
    battle.update_unit(name, destroyed=True, health=0, **stalled)
    battle.emit("destroyed", name, cause=cause, at=battle.state.units[name].at)
    remove_from_play(battle, name)


def remove_from_play(battle: AirContext, name: str) -> None:
    """Clear up after a unit that is no longer in the battle."""
    battle.turn_state.clear_orders(name)
    battle.turn_state.missiles = [
        each for each in battle.turn_state.missiles if each.target != name
    ]
    dogfight.remove_member(battle, name)


def eject(battle: AirContext, name: str, typed: int | None = None) -> None:
    rolled = battle.roll_d20(name, "ejection", typed, {"purpose": "ejection"})
    luck = aircraft_of(battle.state, name).luck
    battle.turn_state.ejections[name] = rolled["roll"] - luck
    battle.emit_to(witnesses(battle.state, name), "ejected", unit=name)
    # The pilot's fate is told after the battle.
    battle.emit_to((), "ejection", unit=name, luck=luck, result=rolled["roll"] - luck, **rolled)
