"""Suggestions to replace an order that the rules refuse."""

from contextlib import suppress

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import State
from hexwright_engine.rules.air.combatants import Aircraft, active_combatant, active_combatants
from hexwright_engine.rules.air.move_rules import PossibleMoves, reachable_speeds
from hexwright_engine.rules.air.weapons import weapons_of

_MAX_SUGGESTIONS = 12


def orders_similar_to(view: State, refused: Order) -> list[Order]:
    """Return orders that resemble a refused one, closest first. They may be illegal too."""
    plane = active_combatant(view, refused.get("unit", ""))
    if not isinstance(plane, Aircraft):
        return []
    similar = []
    if refused.verb == "fly":
        similar = _flights(view, plane, refused)
    elif refused.verb == "attack":
        similar = _attacks(view, plane, refused)
    rolls = refused.get("roll", [])
    return [
        refused.with_args(roll=rolls[:count]) for count in reversed(range(len(rolls)))
    ] + similar


def _flights(view: State, plane: Aircraft, refused: Order) -> list[Order]:
    grid, wanted = view.board.grid, refused.get("speed", plane.speed)
    speed = min(
        reachable_speeds(plane, 2), key=lambda each: abs(each - wanted), default=plane.speed
    )
    ends = []
    with suppress(IllegalOrder):
        ends = PossibleMoves(view, plane, speed).survivable_ends()
    to, high = refused.cell("to"), int(refused.get("altitude", plane.altitude))

    def difference(end: tuple[tuple[int, int], int, int]) -> float:
        cell, facing, altitude = end
        sides: int = (facing - refused["facing"]) % 6
        # Of equally near ends, one with another facing comes first, and another hex last.
        return 1.2 * grid.distance(cell, to) + min(sides, 6 - sides) + 1.1 * abs(altitude - high)

    return [
        refused.with_args(
            to=cell,
            facing=facing,
            altitude=altitude if altitude != plane.altitude else None,
            speed=speed if speed != plane.speed else None,
            via=None,
        )
        for cell, facing, altitude in sorted(ends, key=difference)[:_MAX_SUGGESTIONS]
    ]


def _attacks(view: State, plane: Aircraft, refused: Order) -> list[Order]:
    rolls, weapons = refused.get("roll", []), weapons_of(view, plane)
    most = next((each.left for each in weapons if each.name == refused["weapon"]), None) or 1
    fewer = [
        refused.with_args(count=count if count > 1 else None, roll=rolls[:count])
        for count in sorted({min(most, refused.get("count", 1)), 1}, reverse=True)
    ]
    single = refused.with_args(count=None, roll=rolls[:1])
    enemies = (
        combatant.id for combatant in active_combatants(view) if combatant.enemy != plane.enemy
    )
    return [
        *fewer,
        *(single.with_args(weapon=weapon.name) for weapon in weapons),
        *(single.with_args(target=name) for name in enemies),
    ]
