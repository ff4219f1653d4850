"""What an aircraft's planning picture shows besides its reach: its sector, and known threats."""

from msgspec.structs import replace

from hexwright_engine.model.display import Area
from hexwright_engine.model.state import State, Unit
from hexwright_engine.rules.air.attack_preview import DANGER_COLOUR, SECTOR_COLOUR, sector_cells
from hexwright_engine.rules.air.attack_rules import AttackRules
from hexwright_engine.rules.air.combatants import Aircraft, active_combatant, active_combatants
from hexwright_engine.rules.air.d20 import Test
from hexwright_engine.rules.air.weapons import weapons_of
from hexwright_engine.text import _


def planning_areas(view: State, unit: Unit) -> list[Area]:
    """Return the hexes where known enemies could fire at it as they stand, and its sector."""
    plane = active_combatant(view, unit.id)
    if not isinstance(plane, Aircraft):
        return []
    grid, attack_rules = view.board.grid, AttackRules(view)
    threatened = frozenset(
        cell
        for enemy in active_combatants(view)
        if enemy.enemy != plane.enemy
        for weapon in weapons_of(view, enemy)
        if weapon.type != "dogfight"
        for cell in grid.within(enemy.at, weapon.farthest)
        if isinstance(attack_rules.assess_attack(enemy, weapon, replace(plane, at=cell)), Test)
    )
    sector = sector_cells(attack_rules, plane)
    return [
        Area(threatened, DANGER_COLOUR, _("Under fire at this altitude"), quiet=True, dotted=True),
        Area(sector, SECTOR_COLOUR, _("Its sector now"), quiet=True),
    ]
