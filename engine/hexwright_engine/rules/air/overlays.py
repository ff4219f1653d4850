"""What the map shows besides counters, and how events are animated."""

from msgspec.structs import replace

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.display import Area, Link, Motion, Path
from hexwright_engine.model.events import Event
from hexwright_engine.model.state import State
from hexwright_engine.rules.air import (
    aerobatics,
    attack_preview,
    ground_routes,
)
from hexwright_engine.rules.air.combatants import (
    GroundUnit,
    aircraft_of,
    combatant_of,
)
from hexwright_engine.rules.air.goals import goals_of
from hexwright_engine.rules.air.move_rules import PossibleMoves, ordered_move
from hexwright_engine.rules.air.orders import ordered_attack_position
from hexwright_engine.rules.air.turn_state import TurnState
from hexwright_engine.rules.air.unit_kinds import KINDS
from hexwright_engine.rules.air.weapons import weapon_name
from hexwright_engine.text import N_, _

_MISSILE_COLOUR, _DOGFIGHT_COLOUR, _GOAL_COLOUR = "#ff922b", "#f06595", "#ffd43b"
_GOAL_LEGENDS = {
    "hold": N_("Area to hold"),
    "reach": N_("Hex to reach"),
    "deny": N_("Area to defend"),
}


def paths(view: State) -> list[Path]:
    """Return the paths of the moves that have been ordered."""
    turn_state, result = TurnState.of(view), []
    for name, order in sorted(turn_state.moves.items()) if not turn_state.queue else ():
        plane = aircraft_of(view, name)
        style = KINDS["aircraft"].counter(view, view.units[name]).style
        if order.verb == "fly":
            cells, facing = ordered_move(view, plane, order).cells(), order["facing"]
        elif order.verb == "aerobatics" and (key := aerobatics.find_preset(view, order["figure"])):
            after = aerobatics.after_figure(view, plane, key)
            cells, facing = tuple(view.board.grid.line(plane.at, after.at)), after.facing
        elif order.verb == "withdraw" and (
            exit_move := PossibleMoves(view, plane, plane.speed).exit_move()
        ):
            cells, facing = exit_move.cells(), exit_move.legs[-1].facing
        else:
            continue
        result.append(
            Path(cells, style.colour, True, replace(style, facing=facing), _("Ordered move"))
        )
    return result


def routes(view: State) -> list[Path]:
    """Return the way ahead of each ground unit whose route the viewer knows."""
    result = []
    for unit in (unit for unit in view.sorted_units() if unit.kind in ("ground", "aa")):
        mover = combatant_of(view, unit)
        assert isinstance(mover, GroundUnit)
        moves = () if mover.destroyed else ground_routes.moves_ahead(view.board.grid, mover)
        if cells := [cell for move in moves for cell in move[1:]]:
            colour = KINDS[unit.kind].counter(view, unit).style.colour
            result.append(Path((unit.at, *cells), colour, True, legend=_("Route"), arrow=True))
    return result


def _goal_areas(view: State) -> dict[tuple[Cell, int], str]:
    """Return the legend text of each open goal that has a hex, by its hex and radius."""
    decided = TurnState.of(view).goals
    # Where both teams' goals are known, a hex is labelled for the attacker.
    goals = sorted(goals_of(view), key=lambda goal: goal.type != "deny")
    return {
        (goal.at, goal.radius): _(_GOAL_LEGENDS[goal.type])
        for goal in goals
        if goal.at and goal.type in _GOAL_LEGENDS and goal.name not in decided
    }


def links(view: State) -> list[Link]:
    """Return the markers and lines for goals, dogfights, missiles and ordered attacks."""
    turn_state, units = TurnState.of(view), view.units
    result = [
        Link(at, at, _GOAL_COLOUR, _("goal"), True, name)
        for (at, _radius), name in _goal_areas(view).items()
    ]
    for fight in turn_state.dogfights:
        at = units[fight[0]].at
        result.append(Link(at, at, _DOGFIGHT_COLOUR, _("dogfight"), legend=_("Dogfight")))
    for missile in turn_state.missiles:
        text, legend = weapon_name(missile.weapon), _("Missile on its way")
        result.append(
            Link(missile.origin, units[missile.target].at, _MISSILE_COLOUR, text, legend=legend)
        )
    for name, attacks in sorted(turn_state.attacks.items()) if not turn_state.queue else ():
        for order in (each for each in attacks if each.get("target") in units):
            start = ordered_attack_position(view, turn_state, name).combatant.at
            end, text = units[order["target"]].at, weapon_name(order["weapon"])
            result.append(
                Link(start, end, attack_preview.AIM_COLOUR, text, True, _("Ordered attack"))
            )
    return result


def areas(view: State) -> list[Area]:
    """Return the areas of the open goals that have a radius."""
    return [
        Area(frozenset(view.board.grid.within(at, radius)), _GOAL_COLOUR, name)
        for (at, radius), name in _goal_areas(view).items()
        if radius
    ]


def motion(event: Event) -> Motion | None:
    """Return how to animate an event, or None if it has no animation."""
    match event.code.removeprefix("air."):
        case "flew" | "travelled":
            return Motion(tuple((c, r) for c, r in event["path"]), event["unit"])
        case "attacks" | "returns-fire" | "missile-hit":
            return Motion((event.cell("start"), event.cell("at")))
        case "damage" | "destroyed":
            return Motion((event.cell("at"),), hit=True)
    return None
