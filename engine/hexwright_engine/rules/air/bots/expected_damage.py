"""Expected damage, as the share of a unit that an attack should destroy. All bot scores use it."""

import math

from msgspec.structs import replace

from hexwright_engine.rules.air import d20
from hexwright_engine.rules.air.attack_rules import AttackRules
from hexwright_engine.rules.air.combatants import Aircraft, GroundUnit
from hexwright_engine.rules.air.d20 import Test
from hexwright_engine.rules.air.missiles import can_evade
from hexwright_engine.rules.air.options import Options
from hexwright_engine.rules.air.turn_state import Missile
from hexwright_engine.rules.air.weapons import MISSILE_TYPES, Weapon

ATTACK_ALTITUDE = 2
"""The altitude for ground attacks: low enough for every weapon, and clear of the trees."""
_ROLLS = range(1, 21)


def _share(damage: int, target: Aircraft | GroundUnit) -> float:
    return min(1.0, max(0, damage) / max(1, target.health))


def expected_missile_damage(
    missile: Missile | Weapon, target: Aircraft | GroundUnit, options: Options
) -> float:
    """Return the expected damage of a missile that has been launched."""
    evasion = d20.evasion_test(target, missile.accuracy, options)
    evades = evasion.chance(options) if can_evade(target) else 0.0
    return (1 - evades) * _share(missile.damage, target)


def expected_damage(
    attack_rules: AttackRules,
    attacker: Aircraft | GroundUnit,
    weapon: Weapon,
    target: Aircraft | GroundUnit,
    count: int = 1,
) -> float:
    """Return the expected damage of `count` bombs or shots, or 0 if the attack is illegal."""
    test = attack_rules.assess_attack(attacker, weapon, target)
    if not isinstance(test, Test):
        return 0.0
    if test.margin_is_damage:
        need = test.target_number
        return sum(_share(need - roll, target) for roll in _ROLLS if roll < need) / len(_ROLLS)
    if weapon.type == "gun" and isinstance(target, GroundUnit) and target.armoured:
        return 0.0
    chance = test.chance(attack_rules.options)
    if weapon.type in MISSILE_TYPES:
        return chance * expected_missile_damage(weapon, target, attack_rules.options)
    return sum(
        math.comb(count, hits)
        * chance**hits
        * (1 - chance) ** (count - hits)
        * _share(hits * weapon.damage, target)
        for hits in range(1, count + 1)
    )


def best_expected_damage(
    attack_rules: AttackRules, plane: Aircraft, weapon: Weapon, target: Aircraft | GroundUnit
) -> float:
    """Return the expected damage from the best position for the weapon, at the current speed."""
    hexes = 0 if weapon.type in ("bomb", "dogfight") else max(1, weapon.nearest)
    altitude = target.altitude if isinstance(target, Aircraft) else ATTACK_ALTITUDE
    positioned = replace(
        plane, at=attack_rules.grid.ahead(target.at, plane.facing, -hexes), altitude=altitude
    )
    return expected_damage(attack_rules, positioned, weapon, target)
