"""Entering and leaving dogfights (A21, A22)."""

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.state import State
from hexwright_engine.rules.air.combatants import Aircraft, acting_order, aircraft_of
from hexwright_engine.rules.air.context import AirContext


def opponents(state: State, fight: list[str], plane: Aircraft) -> list[Aircraft]:
    """Return an aircraft's opponents in a dogfight, weakest first.

    With no order, it attacks the first.
    """
    others = (aircraft_of(state, name) for name in fight if name in state.units)
    enemies = [other for other in others if other.enemy != plane.enemy]
    return sorted(enemies, key=lambda other: (other.health, acting_order(other)))


def is_contested(state: State, fight: list[str]) -> bool:
    """Return whether both teams still have aircraft in a dogfight."""
    return len({aircraft_of(state, name).enemy for name in fight}) == 2


def enter(context: AirContext, plane: Aircraft, target: Aircraft) -> None:
    """Put an attacker into its target's dogfight, starting one if necessary."""
    if context.turn_state.dogfight_of(plane.id):
        return
    if (fight := context.turn_state.dogfight_of(target.id)) is None:
        context.turn_state.dogfights.append(fight := [target.id])
    fight.append(plane.id)
    context.update_unit(plane.id, altitude=target.altitude)
    context.emit("dogfight", plane.id, target=target.id, at=target.at, altitude=target.altitude)


def leave(context: AirContext, name: str) -> None:
    """Move an aircraft out to a random neighbouring hex, and the rest too if the fight ends."""
    fight = context.turn_state.dogfight_of(name)
    assert fight is not None
    fight.remove(name)
    scattered = [name]
    if not is_contested(context.state, fight):
        context.turn_state.dogfights.remove(fight)
        scattered += fight
    around = context.state.board.grid.neighbours(context.state.units[name].at)
    free = list(around)
    for member in scattered:
        free = free or list(around)
        cell = free.pop(context.random_index(member, "dogfight hex", len(free))) if free else None
        _exit_dogfight(context, member, cell, "left-dogfight")


def remove_member(context: AirContext, name: str) -> None:
    """Remove an aircraft that was shot down or fell. If only winners remain, they keep the hex."""
    if fight := context.turn_state.dogfight_of(name):
        fight.remove(name)
        if not is_contested(context.state, fight):
            context.turn_state.dogfights.remove(fight)
            for winner in fight:
                _exit_dogfight(context, winner, None, "won-dogfight")


def _exit_dogfight(context: AirContext, name: str, cell: Cell | None, code: str) -> None:
    plane = aircraft_of(context.state, name)
    slowest, fastest = plane.speeds
    facing = context.random_index(name, "dogfight facing", 6) + 1
    speed = slowest + context.random_index(name, "dogfight speed", fastest - slowest + 1)
    context.update_unit(name, cell, facing=facing, speed=speed)
    context.turn_state.flown.pop(name, None)  # It has had its fight for this turn.
    context.emit(code, name, to=cell or plane.at, facing=facing, speed=speed)
