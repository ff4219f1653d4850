"""Carrying out one aircraft's move, with its dice (A6, A10 to A16)."""

from msgspec.structs import replace

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.game.orders import Order
from hexwright_engine.game.state import Trail
from hexwright_engine.rules.air import aerobatics, damage, dogfight, edge, mission, sums
from hexwright_engine.rules.air.battle import Battle
from hexwright_engine.rules.air.detection import witnesses
from hexwright_engine.rules.air.flight import Course, Flight, course_of, judge, straight_on
from hexwright_engine.rules.air.forces import Aircraft, aircraft_of, in_battle
from hexwright_engine.rules.air.paths import Leg
from hexwright_engine.rules.air.pieces import FASTEST_SUBSONIC, HIGHEST_SUBSONIC
from hexwright_engine.rules.air.tables import FIGURES

STALL_FALL = 3
STRAIN_DAMAGE = 1
"""To the airframe, if the GM picks that in place of a stall (A10)."""
NO_ORDER = Order("fly-on")


def move(battle: Battle, name: str) -> None:
    plane = in_battle(battle.state, name)
    if not isinstance(plane, Aircraft):
        return
    given = battle.play.moves.get(name, NO_ORDER)
    if plane.stalled:
        _recover(battle, plane, given)
        return
    battle.play.flown[name] = plane.speed
    if battle.play.dogfight_of(name):
        return
    if given.verb == "fly":
        _fly(battle, plane, course_of(battle.state, plane, given), given)
    elif given.verb == "aerobatics":
        _figure(battle, plane, given)
    elif given.verb == "withdraw" and (way := Flight(battle.state, plane, plane.speed).way_out()):
        if _fly(battle, plane, way, given):
            _withdraw(battle, name)
    else:
        _fly_on(battle, plane, given)


def _fly_on(battle: Battle, plane: Aircraft, given: Order) -> None:
    course = straight_on(battle.state, plane)
    if not _fly(battle, plane, course, given) or len(course.legs) > plane.speed:
        return
    del battle.play.flown[plane.id]
    if mission.calls_for_leaving(battle.state, battle.play, plane):
        _withdraw(battle, plane.id)
    else:
        cell, facing = edge.way_back(battle.state.board.grid, plane, course.legs[-1].cell)
        battle.change(plane.id, cell, facing=facing)
        battle.tell("returned", plane.id, to=cell, facing=facing)


def _withdraw(battle: Battle, name: str) -> None:
    battle.change(name, withdrawn=True)
    battle.tell("withdrew", name)
    damage.take_out(battle, name)


def _fly(battle: Battle, plane: Aircraft, course: Course, given: Order) -> bool:
    """Whether it is still in the air afterwards."""
    name, modifier = plane.id, given.get("modifier", 0)
    if course.doom is not None and plane.supersonic:
        return _crash(battle, plane, course, course.doom, "supersonic")
    if course.obstacle is not None:
        low = battle.test(name, sums.terrain_test(plane), given.typed_roll(0), modifier)
        if not low.passed:
            return _crash(battle, plane, course, course.obstacle, "terrain")

    strain = ""
    if course.strained:
        typed = given.typed_roll(course.dice - 1)
        if not battle.test(name, sums.speed_test(plane), typed, modifier).passed:
            strain = battle.call(name, "strain", "stall", ("stall", "damage"))
    speed, end = plane.speed if strain == "stall" else course.speed, course.legs[-1]
    _leave_trail(battle, plane, course.cells())
    battle.change(name, end.cell, facing=end.facing, altitude=end.altitude, speed=speed)
    values = {"facing": end.facing, "altitude": end.altitude, "speed": speed}
    battle.tell("flew", name, start=plane.at, to=end.cell, path=course.cells(), **values)
    if end.altitude == 1 and speed > FASTEST_SUBSONIC:
        damage.destroy(battle, name, "supersonic")
    elif strain == "stall":
        _stall(battle, name, "A10")
    elif strain:
        damage.hit(battle, name, STRAIN_DAMAGE, "strain")
    return in_battle(battle.state, name) is not None


def _stall(battle: Battle, name: str, rule: str) -> None:
    battle.play.flown.pop(name, None)
    battle.change(name, stalled=True)
    battle.tell("stalled", name, rule=rule)


def _crash(battle: Battle, plane: Aircraft, course: Course, leg: int, cause: str) -> bool:
    cell, altitude, facing = course.legs[leg]
    _leave_trail(battle, plane, course.cells(leg))
    battle.change(plane.id, cell, facing=facing, altitude=altitude)
    damage.destroy(battle, plane.id, cause)
    return False


def _leave_trail(battle: Battle, plane: Aircraft, cells: tuple[Cell, ...]) -> None:
    # Only those who knew of it before it moved learn where it came from.
    trail = Trail(cells, battle.state.turn, witnesses(battle.state, plane.id))
    battle.state = replace(battle.state, trails={**battle.state.trails, plane.id: trail})
    mission.note_passage(battle.state, battle.play, plane, cells)


def _figure(battle: Battle, plane: Aircraft, given: Order) -> None:
    state, name = battle.state, plane.id
    key = aerobatics.preset(state, given["figure"])
    modifier = given.get("modifier", 0) + (FIGURES.entry(state, key)["difficulty"] if key else 0)
    about = {"figure": key or given["figure"], "aim": given.get("aim", "")}
    test, typed = sums.aerobatics_test(plane), given.typed_roll(0)
    if not battle.test(name, test, typed, modifier, detail="", judged=True, **about).passed:
        if battle.call(name, "failed-figure", "straight", ("straight", "stall")) == "stall":
            _stall(battle, name, "A14")
        else:
            _fly_on(battle, plane, NO_ORDER)
            battle.play.flown.pop(name, None)
        return
    if key is None:
        key = battle.call(
            name, "figure", "nothing", ("nothing", *_room_for(battle, plane)), **about
        )
    if key not in FIGURES.names(state):
        return
    battle.play.figures[name] = key
    after = aerobatics.after_figure(state, plane, key)
    cells = state.board.grid.line(plane.at, after.at)
    legs = [Leg(cell, plane.altitude, plane.facing) for cell in cells]
    if (after.altitude, after.facing) != (plane.altitude, plane.facing):
        legs.append(Leg(after.at, after.altitude, after.facing))
    # The figure's own test stands in for the one that its change of speed would need.
    _fly(battle, plane, judge(state, plane, legs, after.speed)._replace(strained=False), NO_ORDER)


def _room_for(battle: Battle, plane: Aircraft) -> list[str]:
    possible = []
    for key in FIGURES.names(battle.state):
        try:
            aerobatics.after_figure(battle.state, plane, key)
        except IllegalOrder:
            continue
        possible.append(key)
    return possible


def _recover(battle: Battle, plane: Aircraft, given: Order) -> None:
    name, test = plane.id, sums.stall_test(plane)
    if battle.test(name, test, given.typed_roll(0), given.get("modifier", 0)).passed:
        facing, speed = battle.draw(name, "facing", 6) + 1, plane.speeds[0]
        highest = plane.altitude if speed > FASTEST_SUBSONIC else HIGHEST_SUBSONIC
        values = {"facing": facing, "speed": speed, "altitude": min(plane.altitude, highest)}
        battle.change(name, None, stalled=None, **values)
        battle.tell("recovered", name, **values)
    elif plane.altitude > STALL_FALL:
        battle.change(name, altitude=plane.altitude - STALL_FALL)
        battle.tell("fell", name, altitude=plane.altitude - STALL_FALL)
        dogfight.drop_out(battle, name)
    else:
        damage.destroy(battle, name, "stall")
        return
    after = aircraft_of(battle.state, name)
    if after.altitude == 1 and after.supersonic:
        damage.destroy(battle, name, "supersonic")
