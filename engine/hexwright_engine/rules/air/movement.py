"""Carrying out one aircraft's move, with its dice (A6, A10 to A16)."""

from msgspec.structs import replace

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import Trail
from hexwright_engine.rules.air import aerobatics, d20, damage, dogfight, goals, map_edge
from hexwright_engine.rules.air.combatants import Aircraft, active_combatant, aircraft_of
from hexwright_engine.rules.air.context import AirContext
from hexwright_engine.rules.air.detection import witnesses
from hexwright_engine.rules.air.move_rules import (
    Move,
    PossibleMoves,
    assess_move,
    ordered_move,
    straight_move,
)
from hexwright_engine.rules.air.path_search import Leg
from hexwright_engine.rules.air.tables import FIGURES
from hexwright_engine.rules.air.unit_kinds import MAX_SUBSONIC_ALTITUDE, MAX_SUBSONIC_SPEED

STALL_FALL = 3
STRAIN_DAMAGE = 1
"""To the airframe, if the GM picks that in place of a stall (A10)."""
NO_ORDER = Order("fly-on")


def resolve_move(battle: AirContext, name: str) -> None:
    plane = active_combatant(battle.state, name)
    if not isinstance(plane, Aircraft):
        return
    order = battle.turn_state.moves.get(name, NO_ORDER)
    if plane.stalled:
        _recover(battle, plane, order)
        return
    battle.turn_state.flown[name] = plane.speed
    if battle.turn_state.dogfight_of(name):
        return
    if order.verb == "fly":
        _fly(battle, plane, ordered_move(battle.state, plane, order), order)
    elif order.verb == "aerobatics":
        _figure(battle, plane, order)
    elif order.verb == "withdraw" and (
        way := PossibleMoves(battle.state, plane, plane.speed).exit_move()
    ):
        if _fly(battle, plane, way, order):
            _withdraw(battle, name)
    else:
        _fly_on(battle, plane, order)


def _fly_on(battle: AirContext, plane: Aircraft, order: Order) -> None:
    course = straight_move(battle.state, plane)
    if not _fly(battle, plane, course, order) or len(course.legs) > plane.speed:
        return
    del battle.turn_state.flown[plane.id]
    if goals.should_withdraw(battle.state, battle.turn_state, plane):
        _withdraw(battle, plane.id)
    else:
        cell, facing = map_edge.return_position(
            battle.state.board.grid, plane, course.legs[-1].cell
        )
        battle.update_unit(plane.id, cell, facing=facing)
        battle.emit("returned", plane.id, to=cell, facing=facing)


def _withdraw(battle: AirContext, name: str) -> None:
    battle.update_unit(name, withdrawn=True)
    battle.emit("withdrew", name)
    damage.remove_from_play(battle, name)


def _fly(battle: AirContext, plane: Aircraft, course: Move, order: Order) -> bool:
    """Whether it is still in the air afterwards."""
    name, modifier = plane.id, order.get("modifier", 0)
    if course.fatal_leg is not None and plane.supersonic:
        return _crash(battle, plane, course, course.fatal_leg, "supersonic")
    if course.obstacle_leg is not None:
        low = battle.roll_test(name, d20.terrain_test(plane), order.typed_roll(0), modifier)
        if not low.passed:
            return _crash(battle, plane, course, course.obstacle_leg, "terrain")

    strain = ""
    if course.needs_speed_test:
        typed = order.typed_roll(course.dice_count - 1)
        if not battle.roll_test(name, d20.speed_test(plane), typed, modifier).passed:
            strain = battle.ask_judgement_call(name, "strain", "stall", ("stall", "damage"))
    speed, end = plane.speed if strain == "stall" else course.speed, course.legs[-1]
    _leave_trail(battle, plane, course.cells())
    battle.update_unit(name, end.cell, facing=end.facing, altitude=end.altitude, speed=speed)
    values = {"facing": end.facing, "altitude": end.altitude, "speed": speed}
    battle.emit("flew", name, start=plane.at, to=end.cell, path=course.cells(), **values)
    if end.altitude == 1 and speed > MAX_SUBSONIC_SPEED:
        damage.destroy(battle, name, "supersonic")
    elif strain == "stall":
        _stall(battle, name, "A10")
    elif strain:
        damage.apply_hit(battle, name, STRAIN_DAMAGE, "strain")
    return active_combatant(battle.state, name) is not None


def _stall(battle: AirContext, name: str, rule: str) -> None:
    battle.turn_state.flown.pop(name, None)
    battle.update_unit(name, stalled=True)
    battle.emit("stalled", name, rule=rule)


def _crash(battle: AirContext, plane: Aircraft, course: Move, leg: int, cause: str) -> bool:
    cell, altitude, facing = course.legs[leg]
    _leave_trail(battle, plane, course.cells(leg))
    battle.update_unit(plane.id, cell, facing=facing, altitude=altitude)
    damage.destroy(battle, plane.id, cause)
    return False


def _leave_trail(battle: AirContext, plane: Aircraft, cells: tuple[Cell, ...]) -> None:
    # Only those who knew of it before it moved learn where it came from.
    trail = Trail(cells, battle.state.turn, witnesses(battle.state, plane.id))
    battle.state = replace(battle.state, trails={**battle.state.trails, plane.id: trail})
    goals.record_reached_goals(battle.state, battle.turn_state, plane, cells)


def _figure(battle: AirContext, plane: Aircraft, order: Order) -> None:
    state, name = battle.state, plane.id
    key = aerobatics.find_preset(state, order["figure"])
    modifier = order.get("modifier", 0) + (FIGURES.entry(state, key)["difficulty"] if key else 0)
    about = {"figure": key or order["figure"], "aim": order.get("aim", "")}
    test, typed = d20.aerobatics_test(plane), order.typed_roll(0)
    if not battle.roll_test(
        name, test, typed, modifier, detail="", judgement_call=True, **about
    ).passed:
        if (
            battle.ask_judgement_call(name, "failed-figure", "straight", ("straight", "stall"))
            == "stall"
        ):
            _stall(battle, name, "A14")
        else:
            _fly_on(battle, plane, NO_ORDER)
            battle.turn_state.flown.pop(name, None)
        return
    if key is None:
        key = battle.ask_judgement_call(
            name, "figure", "nothing", ("nothing", *_room_for(battle, plane)), **about
        )
    if key not in FIGURES.names(state):
        return
    battle.turn_state.figures[name] = key
    after = aerobatics.after_figure(state, plane, key)
    cells = state.board.grid.line(plane.at, after.at)
    legs = [Leg(cell, plane.altitude, plane.facing) for cell in cells]
    if (after.altitude, after.facing) != (plane.altitude, plane.facing):
        legs.append(Leg(after.at, after.altitude, after.facing))
    # The figure's own test stands in for the one that its change of speed would need.
    _fly(
        battle,
        plane,
        assess_move(state, plane, legs, after.speed)._replace(needs_speed_test=False),
        NO_ORDER,
    )


def _room_for(battle: AirContext, plane: Aircraft) -> list[str]:
    possible = []
    for key in FIGURES.names(battle.state):
        try:
            aerobatics.after_figure(battle.state, plane, key)
        except IllegalOrder:
            continue
        possible.append(key)
    return possible


def _recover(battle: AirContext, plane: Aircraft, order: Order) -> None:
    name, test = plane.id, d20.stall_test(plane)
    if battle.roll_test(name, test, order.typed_roll(0), order.get("modifier", 0)).passed:
        facing, speed = battle.random_index(name, "facing", 6) + 1, plane.speeds[0]
        highest = plane.altitude if speed > MAX_SUBSONIC_SPEED else MAX_SUBSONIC_ALTITUDE
        values = {"facing": facing, "speed": speed, "altitude": min(plane.altitude, highest)}
        battle.update_unit(name, None, stalled=None, **values)
        battle.emit("recovered", name, **values)
    elif plane.altitude > STALL_FALL:
        battle.update_unit(name, altitude=plane.altitude - STALL_FALL)
        battle.emit("fell", name, altitude=plane.altitude - STALL_FALL)
        dogfight.remove_member(battle, name)
    else:
        damage.destroy(battle, name, "stall")
        return
    after = aircraft_of(battle.state, name)
    if after.altitude == 1 and after.supersonic:
        damage.destroy(battle, name, "supersonic")
