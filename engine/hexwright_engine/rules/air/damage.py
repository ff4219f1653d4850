"""Damage, criticals, destruction and ejection (A31, A32)."""

from hexwright_engine.game.state import State
from hexwright_engine.rules.air import dogfight
from hexwright_engine.rules.air.battle import Battle
from hexwright_engine.rules.air.detection import witnesses
from hexwright_engine.rules.air.forces import Aircraft, Ground, aircraft_of, in_battle
from hexwright_engine.rules.air.options import Options
from hexwright_engine.rules.air.pieces import is_players, pilot_of, role_of
from hexwright_engine.rules.air.pilots.records import name_of


def possible_criticals(target: Aircraft | Ground, options: Options) -> list[str]:
    """The entries of the table that this kind of unit can suffer."""
    table = options.critical_table if options.criticals else ()
    if isinstance(target, Aircraft):
        return list(table)
    return [entry for entry in table if entry == "radar" and target.radar]


def hit(
    battle: Battle, name: str, amount: int, source: str, typed: int | None = None, by: str = ""
) -> None:
    """`source` tells this hit from the unit's others this turn; `typed` is the critical's die."""
    target = in_battle(battle.state, name)
    if target is None:
        return
    health = max(0, target.health - amount)
    battle.change(name, health=health)
    battle.tell("damage", name, amount=amount, health=health, at=target.at)
    if amount and not health:
        destroy(battle, name, "damage")
        if by in battle.state.units and name_of(battle.state, battle.state.units[by]):
            battle.play.kills.setdefault(by, []).append(name)
        if isinstance(target, Aircraft) and _ejects(battle.state, name):
            eject(battle, name)
    elif amount and (table := possible_criticals(target, battle.options)):
        rolled = battle.d20(name, f"critical {source}", typed, {"purpose": "critical"})
        if rolled["roll"] <= battle.options.critical_roll:
            entry = table[battle.draw(name, f"which critical {source}", len(table))]
            battle.tell("critical", name, entry=entry, **rolled)
            _suffer(battle, target, entry, source)


def _suffer(battle: Battle, target: Aircraft | Ground, entry: str, source: str) -> None:
    if entry == "radar":
        battle.change(target.id, radar=0)
    elif entry != "store":
        battle.change(target.id, None, **{entry: weakened(getattr(target, entry), 1)})
    elif isinstance(target, Aircraft):
        hung = [name for name, count in sorted(target.stores.items()) for _each in range(count)]
        if hung:
            lost = hung[battle.draw(target.id, f"which store {source}", len(hung))]
            battle.change(target.id, stores={**target.stores, lost: target.stores[lost] - 1})
            battle.tell_to(
                team_of(battle.state, target.id), "store-lost", unit=target.id, weapon=lost
            )


def weakened(value: int, by: int) -> int:
    """Never below 1, and never raised to it."""
    return min(value, max(1, value - by))


def team_of(state: State, name: str) -> tuple[str, ...]:
    enemy = role_of(state, state.units[name]) == "enemy"
    return tuple(side.id for side in state.sides if (side.role == "enemy") == enemy)


def _ejects(state: State, name: str) -> bool:
    unit = state.units[name]
    return bool(is_players(state, unit) or state.player_of(unit) or pilot_of(state, name))


def destroy(battle: Battle, name: str, cause: str) -> None:
    stalled = {"stalled": None} if battle.state.units[name].kind == "aircraft" else {}
    battle.change(name, destroyed=True, health=0, **stalled)
    battle.tell("destroyed", name, cause=cause, at=battle.state.units[name].at)
    take_out(battle, name)


def take_out(battle: Battle, name: str) -> None:
    """Clear up after a unit that is no longer in the battle."""
    battle.play.forget_orders(name)
    battle.play.missiles = [each for each in battle.play.missiles if each.target != name]
    dogfight.drop_out(battle, name)


def eject(battle: Battle, name: str, typed: int | None = None) -> None:
    rolled = battle.d20(name, "ejection", typed, {"purpose": "ejection"})
    luck = aircraft_of(battle.state, name).luck
    battle.play.ejections[name] = rolled["roll"] - luck
    battle.tell_to(witnesses(battle.state, name), "ejected", unit=name)
    # The pilot's fate is told after the battle.
    battle.tell_to((), "ejection", unit=name, luck=luck, result=rolled["roll"] - luck, **rolled)
