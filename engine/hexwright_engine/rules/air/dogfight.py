"""Getting into a dogfight, and out of it (A21, A22)."""

from hexwright_engine.board.labels import Cell
from hexwright_engine.game.state import State
from hexwright_engine.rules.air.battle import Battle
from hexwright_engine.rules.air.forces import Aircraft, aircraft_of, precedence


def opponents(state: State, fight: list[str], plane: Aircraft) -> list[Aircraft]:
    """The weakest first: the one that it strikes at if it has no order."""
    others = (aircraft_of(state, name) for name in fight if name in state.units)
    found = [other for other in others if other.enemy != plane.enemy]
    return sorted(found, key=lambda other: (other.health, precedence(other)))


def is_contested(state: State, fight: list[str]) -> bool:
    return len({aircraft_of(state, name).enemy for name in fight}) == 2


def enter(battle: Battle, plane: Aircraft, target: Aircraft) -> None:
    if battle.play.dogfight_of(plane.id):
        return
    if (fight := battle.play.dogfight_of(target.id)) is None:
        battle.play.dogfights.append(fight := [target.id])
    fight.append(plane.id)
    battle.change(plane.id, altitude=target.altitude)
    battle.tell("dogfight", plane.id, target=target.id, at=target.at, altitude=target.altitude)


def leave(battle: Battle, name: str) -> None:
    fight = battle.play.dogfight_of(name)
    assert fight is not None
    fight.remove(name)
    scattered = [name]
    if not is_contested(battle.state, fight):
        battle.play.dogfights.remove(fight)
        scattered += fight
    around = battle.state.board.grid.neighbours(battle.state.units[name].at)
    free = list(around)
    for each in scattered:
        free = free or list(around)
        cell = free.pop(battle.draw(each, "dogfight hex", len(free))) if free else None
        _come_out(battle, each, cell, "left-dogfight")


def drop_out(battle: Battle, name: str) -> None:
    """It was shot down, or fell. If that leaves only winners, they stay in the hex."""
    if fight := battle.play.dogfight_of(name):
        fight.remove(name)
        if not is_contested(battle.state, fight):
            battle.play.dogfights.remove(fight)
            for winner in fight:
                _come_out(battle, winner, None, "won-dogfight")


def _come_out(battle: Battle, name: str, cell: Cell | None, code: str) -> None:
    plane = aircraft_of(battle.state, name)
    slowest, fastest = plane.speeds
    facing = battle.draw(name, "dogfight facing", 6) + 1
    speed = slowest + battle.draw(name, "dogfight speed", fastest - slowest + 1)
    battle.change(name, cell, facing=facing, speed=speed)
    battle.play.flown.pop(name, None)  # It has had its fight for this turn.
    battle.tell(code, name, to=cell or plane.at, facing=facing, speed=speed)
