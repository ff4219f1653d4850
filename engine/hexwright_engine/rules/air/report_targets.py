"""What a report says of the enemies that an aircraft could attack after its next move."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.state import State, Unit
from hexwright_engine.rules.air import orders
from hexwright_engine.rules.air.attack_preview import attack_rules_for_side
from hexwright_engine.rules.air.attack_rules import AttackRules
from hexwright_engine.rules.air.combatants import Aircraft, GroundUnit, active_combatants
from hexwright_engine.rules.air.d20 import Test
from hexwright_engine.rules.air.disclosure import is_disclosed
from hexwright_engine.rules.air.move_rules import PossibleMoves
from hexwright_engine.rules.air.turn_state import TurnState
from hexwright_engine.rules.air.weapons import Weapon, weapon_name, weapons_of
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.text import _, format_percent, natural_sort_key, ngettext

_MOST_TARGETS = 3


class _Shot(NamedTuple):
    """An attack, and the aircraft as it would stand to make it."""

    weapon: Weapon
    plane: Aircraft
    chance: float


def target_lines(view: State, unit: Unit) -> list[str]:
    """Return a line for each of the nearest enemies that it could attack, as they now stand."""
    if unit.kind != "aircraft" or not is_disclosed(view, unit.id):
        return []
    turn_state = TurnState.of(view)
    try:
        orders.check_turn(view, turn_state, unit)
        plane = orders.require_movable(view, turn_state, unit.id)
        moves = PossibleMoves(view, plane, plane.speed)
    except IllegalOrder:
        return []
    rules, grid = attack_rules_for_side(view, unit.side), view.board.grid
    enemies = sorted(
        (each for each in active_combatants(rules.state) if each.enemy != plane.enemy),
        key=lambda each: (grid.distance(plane.at, each.at), natural_sort_key(each.id)),
    )
    ends = _ends(plane, moves)
    lines = [
        _line(view, enemy, shots)
        for enemy in enemies
        if (shots := list(_shots(rules, plane, ends, enemy)))
    ]
    if (more := len(lines) - _MOST_TARGETS) > 0:
        text = ngettext(
            "It could reach {count} more enemy.", "It could reach {count} more enemies.", more
        )
        lines[_MOST_TARGETS:] = [text.format(count=more)]
    return lines or ([_("No move brings an enemy within its reach.")] if enemies else [])


def _ends(plane: Aircraft, moves: PossibleMoves) -> list[Aircraft]:
    """Return the aircraft after each move that risks no crash, the least change first."""
    ends = [
        replace(plane, at=cell, facing=facing, altitude=altitude)
        for cell, facing, altitude in moves.safe_ends()
    ]
    return sorted(ends, key=lambda e: (abs(e.altitude - plane.altitude), e.facing != plane.facing))


def _shots(
    rules: AttackRules, plane: Aircraft, ends: list[Aircraft], enemy: Aircraft | GroundUnit
) -> Iterator[_Shot]:
    """Yield for each weapon the first of the ends from which it can attack."""
    away = {cell: rules.grid.distance(cell, enemy.at) for cell in {end.at for end in ends}}
    modifier = rules.turn_state.visible_modifier(plane.id, "attack")
    for weapon in weapons_of(rules.state, plane):
        for end in (end for end in ends if away[end.at] <= weapon.farthest):
            if isinstance(test := rules.assess_attack(end, weapon, enemy), Test):
                yield _Shot(weapon, end, test.chance(rules.options, modifier))
                break


def _line(view: State, enemy: Aircraft | GroundUnit, shots: list[_Shot]) -> str:
    text = _("{weapon} from {cell}, facing {facing}, altitude {altitude}")
    ways = []
    for weapon, end, chance in shots:
        way = text.format(
            weapon=weapon_name(weapon.name),
            cell=view.board.grid.name(end.at),
            facing=end.facing,
            altitude=end.altitude,
        )
        # These chances would give away the target's manoeuvre.
        is_secret = (
            weapon.type in ("dogfight", "rockets")
            and isinstance(enemy, Aircraft)
            and not is_disclosed(view, enemy.id)
        )
        ways.append(way if is_secret else f"{way} ({format_percent(chance)})")
    return _("Could attack {target}: {ways}.").format(
        target=unit_name(view, enemy.id), ways="; ".join(ways)
    )
