"""Carrying out one aircraft's move, with its dice (A6, A10 to A13, A15, A16)."""

from msgspec.structs import replace

from hexwright_engine.board.labels import Cell
from hexwright_engine.game.orders import Order
from hexwright_engine.game.state import Trail
from hexwright_engine.rules.air import edge, sums
from hexwright_engine.rules.air.battle import Battle
from hexwright_engine.rules.air.detection import witnesses
from hexwright_engine.rules.air.flight import Course, course_of, straight_on
from hexwright_engine.rules.air.forces import Aircraft
from hexwright_engine.rules.air.pieces import FASTEST_SUBSONIC, HIGHEST_SUBSONIC

STALL_FALL = 3
NO_ORDER = Order("fly-on")


def move(battle: Battle, plane: Aircraft) -> None:
    given = battle.play.moves.get(plane.id, NO_ORDER)
    if plane.stalled:
        _recover(battle, plane, given)
    elif given.verb == "fly":
        _fly(battle, plane, course_of(battle.state, plane, given), given)
    else:
        _fly_on(battle, plane, given)


def _fly_on(battle: Battle, plane: Aircraft, given: Order) -> None:
    course = straight_on(battle.state, plane)
    if _fly(battle, plane, course, given) and len(course.legs) <= plane.speed:
        cell, facing = edge.way_back(battle.state.board.grid, plane, course.legs[-1].cell)
        battle.change(plane.id, cell, facing=facing)
        battle.tell("returned", plane.id, to=cell, facing=facing)


def _fly(battle: Battle, plane: Aircraft, course: Course, given: Order) -> bool:
    """Whether it is still in the air afterwards."""
    modifier = given.get("modifier", 0)
    if course.doom is not None and plane.supersonic:
        return _crash(battle, plane, course, course.doom, "supersonic")
    if course.obstacle is not None and not battle.test(
        plane.id, sums.terrain_test(plane), given.typed_roll(0), modifier
    ):
        return _crash(battle, plane, course, course.obstacle, "terrain")

    speed, end = course.speed, course.legs[-1]
    stalls = course.strained and not battle.test(
        plane.id, sums.speed_test(plane), given.typed_roll(course.dice - 1), modifier
    )
    if stalls:
        speed = plane.speed
    _leave_trail(battle, plane, course.cells())
    battle.change(plane.id, end.cell, facing=end.facing, altitude=end.altitude, speed=speed)
    battle.tell(
        "flew",
        plane.id,
        start=plane.at,
        to=end.cell,
        facing=end.facing,
        altitude=end.altitude,
        speed=speed,
    )
    if stalls:
        battle.change(plane.id, stalled=True)
        battle.tell("stalled", plane.id)
    elif end.altitude == 1 and speed > FASTEST_SUBSONIC:
        battle.destroy(plane.id, "supersonic")
        return False
    return True


def _crash(battle: Battle, plane: Aircraft, course: Course, leg: int, cause: str) -> bool:
    cell, altitude, facing = course.legs[leg]
    _leave_trail(battle, plane, course.cells(leg))
    battle.change(plane.id, cell, facing=facing, altitude=altitude)
    battle.destroy(plane.id, cause)
    return False


def _leave_trail(battle: Battle, plane: Aircraft, cells: tuple[Cell, ...]) -> None:
    # Only those who knew of it before it moved learn where it came from.
    trail = Trail(cells, battle.state.turn, witnesses(battle.state, plane.id))
    battle.state = replace(battle.state, trails={**battle.state.trails, plane.id: trail})


def _recover(battle: Battle, plane: Aircraft, given: Order) -> None:
    if battle.test(plane.id, sums.stall_test(plane), given.typed_roll(0), given.get("modifier", 0)):
        facing, speed = battle.roll(plane.id, "facing", 6), plane.speeds[0]
        altitude = (
            plane.altitude if speed > FASTEST_SUBSONIC else min(plane.altitude, HIGHEST_SUBSONIC)
        )
        battle.change(plane.id, stalled=None, facing=facing, speed=speed, altitude=altitude)
        battle.tell("recovered", plane.id, facing=facing, speed=speed, altitude=altitude)
    elif plane.altitude > STALL_FALL:
        battle.change(plane.id, altitude=plane.altitude - STALL_FALL)
        battle.tell("fell", plane.id, altitude=plane.altitude - STALL_FALL)
    else:
        battle.destroy(plane.id, "stall")
        return
    after = battle.state.units[plane.id].values
    if after["altitude"] == 1 and after.get("speed", plane.speed) > FASTEST_SUBSONIC:
        battle.destroy(plane.id, "supersonic")
