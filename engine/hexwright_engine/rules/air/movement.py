"""Resolution of one unit's move, with its dice (A6, A10 to A16, A39, A40)."""

from msgspec.structs import replace

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import Trail
from hexwright_engine.rules.air import (
    aerobatics,
    d20,
    damage,
    dogfight,
    goals,
    ground_routes,
    map_edge,
)
from hexwright_engine.rules.air.combatants import (
    Aircraft,
    GroundUnit,
    active_combatant,
    aircraft_of,
)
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
from hexwright_engine.rules.air.unit_kinds import (
    MAX_SUBSONIC_ALTITUDE,
    MAX_SUBSONIC_SPEED,
    STALL_FALL,
)

STRAIN_DAMAGE = 1
"""The damage for a failed speed test, if the GM picks that instead of a stall (A10)."""
NO_ORDER = Order("fly-on")


def resolve_move(context: AirContext, name: str) -> None:
    """Carry out a unit's move for this turn. With no order, an aircraft flies straight on."""
    plane = active_combatant(context.state, name)
    if isinstance(plane, GroundUnit):
        _follow_route(context, plane)
    if not isinstance(plane, Aircraft):
        return
    order = context.turn_state.moves.get(name, NO_ORDER)
    if plane.stalled:
        _recover(context, plane, order)
        return
    context.turn_state.flown[name] = plane.speed
    if context.turn_state.dogfight_of(name):
        return
    if order is NO_ORDER and (side := context.state.side(plane.side)) and side.control == "human":
        context.emit_to((side.id,), "no-order", unit=name)
    if order.verb == "fly":
        _fly(context, plane, ordered_move(context.state, plane, order), order)
    elif order.verb == "aerobatics":
        _fly_figure(context, plane, order)
    elif order.verb == "withdraw" and (
        exit_move := PossibleMoves(context.state, plane, plane.speed).exit_move()
    ):
        if _fly(context, plane, exit_move, order):
            _withdraw(context, name)
    else:
        _fly_straight(context, plane, order)


def _follow_route(context: AirContext, unit: GroundUnit) -> None:
    cells, after = ground_routes.next_move(context.state.board.grid, unit)
    context.update_unit(unit.id, after.at, route=[list(cell) for cell in after.route])
    if len(cells) > 1:
        _leave_trail(context, unit, tuple(cells))
        context.emit("travelled", unit.id, start=unit.at, to=after.at, path=cells)


def _fly_straight(context: AirContext, plane: Aircraft, order: Order) -> None:
    move = straight_move(context.state, plane)
    if not _fly(context, plane, move, order) or len(move.legs) > plane.speed:
        return
    del context.turn_state.flown[plane.id]
    if goals.should_withdraw(context.state, context.turn_state, plane):
        _withdraw(context, plane.id)
    else:
        cell, facing = map_edge.return_position(context.state.board.grid, plane, move.legs[-1].cell)
        context.update_unit(plane.id, cell, facing=facing)
        context.emit("returned", plane.id, to=cell, facing=facing)


def _withdraw(context: AirContext, name: str) -> None:
    context.update_unit(name, withdrawn=True)
    context.emit("withdrew", name)
    damage.remove_from_play(context, name)


def _fly(context: AirContext, plane: Aircraft, move: Move, order: Order) -> bool:
    """Fly a move with its tests, and return whether the aircraft is still in the air."""
    name, modifier = plane.id, order.get("modifier", 0)
    if move.fatal_leg is not None and plane.supersonic:
        return _crash(context, plane, move, move.fatal_leg, "supersonic")
    if move.obstacle_leg is not None:
        low = context.roll_test(name, d20.terrain_test(plane), order.typed_roll(0), modifier)
        if not low.passed:
            return _crash(context, plane, move, move.obstacle_leg, "terrain")

    strain = ""
    if move.needs_speed_test:
        typed = order.typed_roll(move.dice_count - 1)
        passed = context.roll_test(name, d20.speed_test(plane), typed, modifier).passed
        if _take_partial_result(context, plane):
            return active_combatant(context.state, name) is not None
        if not passed:
            strain = context.ask_judgement_call(name, "strain", "stall", ("stall", "damage"))
    speed, end = plane.speed if strain == "stall" else move.speed, move.legs[-1]
    _leave_trail(context, plane, move.cells())
    context.update_unit(name, end.cell, facing=end.facing, altitude=end.altitude, speed=speed)
    values = {"facing": end.facing, "altitude": end.altitude, "speed": speed}
    context.emit("flew", name, start=plane.at, to=end.cell, path=move.cells(), **values)
    if end.altitude == 1 and speed > MAX_SUBSONIC_SPEED:
        damage.destroy(context, name, "supersonic")
    elif strain == "stall":
        _stall(context, name, "A10")
    elif strain:
        damage.apply_hit(context, name, STRAIN_DAMAGE, "strain")
    return active_combatant(context.state, name) is not None


def _stall(context: AirContext, name: str, rule: str) -> None:
    context.turn_state.flown.pop(name, None)
    context.update_unit(name, stalled=True)
    context.emit("stalled", name, rule=rule)


def _crash(context: AirContext, plane: Aircraft, move: Move, leg: int, cause: str) -> bool:
    cell, altitude, facing = move.legs[leg]
    _leave_trail(context, plane, move.cells(leg))
    context.update_unit(plane.id, cell, facing=facing, altitude=altitude)
    damage.destroy(context, plane.id, cause)
    return False


def _leave_trail(context: AirContext, unit: Aircraft | GroundUnit, cells: tuple[Cell, ...]) -> None:
    # Only those who knew of it before it moved learn where it came from.
    trail = Trail(cells, context.state.turn, witnesses(context.state, unit.id))
    context.state = replace(context.state, trails={**context.state.trails, unit.id: trail})
    goals.record_reached_goals(context.state, context.turn_state, unit, cells)


def _take_partial_result(context: AirContext, plane: Aircraft) -> bool:
    """Put the aircraft where the GM has ruled that it ends, and return whether the GM has (A40)."""
    end, grid, name = context.turn_state.partial_result, context.state.board.grid, plane.id
    if end is None:
        return False
    cells = tuple(cell for cell in grid.line(plane.at, end.to) if cell in grid)
    values = {"facing": end.facing, "altitude": end.altitude, "speed": end.speed}
    context.emit("partial-result", name)
    _leave_trail(context, plane, cells)
    context.update_unit(name, end.to, **values)
    context.emit("flew", name, start=plane.at, to=end.to, path=cells, **values)
    if end.altitude == 1 and end.speed > MAX_SUBSONIC_SPEED:
        damage.destroy(context, name, "supersonic")
    return True


def _fly_figure(context: AirContext, plane: Aircraft, order: Order) -> None:
    state, name = context.state, plane.id
    key = aerobatics.find_preset(state, order["figure"])
    modifier = order.get("modifier", 0) + (FIGURES.entry(state, key)["difficulty"] if key else 0)
    about = {"figure": key or order["figure"], "aim": order.get("aim", "")}
    test, typed = d20.aerobatics_test(plane), order.typed_roll(0)
    passed = context.roll_test(name, test, typed, modifier, judgement_call=True, **about).passed
    if _take_partial_result(context, plane):
        return
    if not passed:
        if (
            context.ask_judgement_call(name, "failed-figure", "straight", ("straight", "stall"))
            == "stall"
        ):
            _stall(context, name, "A14")
        else:
            _fly_straight(context, plane, NO_ORDER)
            context.turn_state.flown.pop(name, None)
        return
    if key is None:
        key = context.ask_judgement_call(
            name, "figure", "nothing", ("nothing", *_possible_figures(context, plane)), **about
        )
    if key not in FIGURES.names(state):
        return
    context.turn_state.figures[name] = key
    after = aerobatics.after_figure(state, plane, key)
    cells = state.board.grid.line(plane.at, after.at)
    legs = [Leg(cell, plane.altitude, plane.facing) for cell in cells]
    if (after.altitude, after.facing) != (plane.altitude, plane.facing):
        legs.append(Leg(after.at, after.altitude, after.facing))
    # The figure's own test stands in for the one that its change of speed would need.
    _fly(
        context,
        plane,
        assess_move(state, plane, legs, after.speed)._replace(needs_speed_test=False),
        NO_ORDER,
    )


def _possible_figures(context: AirContext, plane: Aircraft) -> list[str]:
    possible = []
    for key in FIGURES.names(context.state):
        try:
            aerobatics.after_figure(context.state, plane, key)
        except IllegalOrder:
            continue
        possible.append(key)
    return possible


def _recover(context: AirContext, plane: Aircraft, order: Order) -> None:
    """Test a stalled aircraft: it regains control, or falls (A15)."""
    name, test = plane.id, d20.stall_test(plane)
    if context.roll_test(name, test, order.typed_roll(0), order.get("modifier", 0)).passed:
        facing, speed = context.random_index(name, "facing", 6) + 1, plane.speeds[0]
        highest = plane.altitude if speed > MAX_SUBSONIC_SPEED else MAX_SUBSONIC_ALTITUDE
        values = {"facing": facing, "speed": speed, "altitude": min(plane.altitude, highest)}
        context.update_unit(name, None, stalled=None, **values)
        context.emit("recovered", name, **values)
    elif plane.altitude > STALL_FALL:
        context.update_unit(name, altitude=plane.altitude - STALL_FALL)
        context.emit("fell", name, altitude=plane.altitude - STALL_FALL)
        dogfight.remove_member(context, name)
    else:
        damage.destroy(context, name, "stall")
        return
    after = aircraft_of(context.state, name)
    if after.altitude == 1 and after.supersonic:
        damage.destroy(context, name, "supersonic")
