"""Scoring moves by the share of the aircraft that it can expect to lose before its next move."""

from functools import partial

import numpy as np
from msgspec.structs import replace

from hexwright_engine.rules.air import missiles
from hexwright_engine.rules.air.bots import lookahead
from hexwright_engine.rules.air.bots.expected_damage import (
    best_expected_damage,
    expected_damage,
    expected_missile_damage,
)
from hexwright_engine.rules.air.bots.geometry import Mask, Scores
from hexwright_engine.rules.air.bots.move_ends import MoveEnds
from hexwright_engine.rules.air.bots.objectives import Objective
from hexwright_engine.rules.air.bots.situation import Situation
from hexwright_engine.rules.air.combatants import Aircraft, GroundUnit
from hexwright_engine.rules.air.turn_state import Missile
from hexwright_engine.rules.air.weapons import Weapon, table_weapon, weapons_of

PRESUMED_MISSILE = Weapon("missile", "air-missile", 0, 4, accuracy=3, damage=4, guidance="infrared")
"""The missile that an enemy is assumed to carry, since stores are unknown until used (A34)."""
MAX_UNAVOIDABLE_AA = 0.15
"""The highest score for AA that covers the objective itself.

It is enough to pick the safer way in, and too little to keep the aircraft out.
"""


def from_missiles(situation: Situation, ends: MoveEnds) -> Scores:
    """Return the expected damage at each end from missiles already in flight."""
    danger = ends.zeros()
    for missile in situation.turn_state.missiles_at(ends.plane.id):
        launcher = situation.enemies.get(missile.launcher)
        cost = partial(_missile_cost, situation, missile)
        guided = _guided_ends(situation, ends, missile, launcher)
        danger += ends.score_where(guided, ends.plane, cost)
    return danger


def _guided_ends(
    situation: Situation, ends: MoveEnds, missile: Missile, launcher: Aircraft | GroundUnit | None
) -> Mask:
    """Return the ends at which a missile's launcher can still guide it (A30)."""
    if missile.guidance in missiles.SECTOR_GUIDED:
        if isinstance(launcher, Aircraft):
            return ends.bearing_from(launcher).in_sector(situation.options.sector)
        if launcher and launcher.sam:
            return _in_range(
                ends, launcher, launcher.sam.range_limits, situation.options.sam_slant_range
            )
    return ends.possible


def _missile_cost(situation: Situation, missile: Missile, plane: Aircraft) -> float:
    if missiles.miss_cause(situation.attack_rules, missile, plane):
        return 0.0
    return expected_missile_damage(missile, plane, situation.options)


def _in_range(ends: MoveEnds, aa: GroundUnit, reach: tuple[int, int], slant: bool) -> Mask:
    distance = ends.bearing_to(aa.at).distance + (ends.altitude if slant else 0)
    return (reach[0] <= distance) & (distance <= reach[1])


def from_aa(situation: Situation, ends: MoveEnds, objective: Objective) -> Scores:
    """Return the expected damage at each end from known AA."""
    grid, plane = situation.grid, ends.plane
    avoidable, unavoidable = ends.zeros(), ends.zeros()
    for aa in (
        combatant for combatant in situation.enemies.values() if isinstance(combatant, GroundUnit)
    ):
        for weapon in weapons_of(situation.view, aa):
            if grid.distance(plane.at, aa.at) > plane.speed + weapon.farthest:
                continue
            slant = weapon.type == "sam" and situation.options.sam_slant_range
            covered = _in_range(ends, aa, (weapon.nearest, weapon.farthest), slant)
            cost = partial(_aa_cost, situation, aa, weapon, ends.moves.speed)
            if (
                objective.has_fixed_destination
                and grid.distance(objective.at, aa.at) <= weapon.farthest
            ):
                unavoidable += ends.score_where(covered, aa, cost)
            else:
                avoidable += ends.score_where(covered, aa, cost)
    return avoidable + MAX_UNAVOIDABLE_AA * unavoidable / max(1.0, float(unavoidable.max()))


def _aa_cost(
    situation: Situation, aa: GroundUnit, weapon: Weapon, new_speed: int, plane: Aircraft
) -> float:
    shots = aa.shots if weapon.type == "aa-gun" else 1
    return expected_damage(
        situation.attack_rules, aa, weapon, replace(plane, speed=new_speed), shots
    )


def from_aircraft(situation: Situation, ends: MoveEnds) -> Scores:
    """Return the expected damage at each end from enemy aircraft, after their next move."""
    danger, plane, sector = ends.zeros(), ends.plane, situation.options.sector
    for enemy in situation.enemy_aircraft:
        if enemy.stalled:
            continue
        gap = situation.grid.distance(plane.at, enemy.at) - plane.speed - enemy.speed
        weapons = [weapon for weapon in _armament(situation, enemy) if weapon.farthest >= gap]
        if not weapons:
            continue
        seen = ends.bearing_from(enemy)
        # It can spend a part of its move on coming to the same altitude.
        levels = np.maximum(0, abs(ends.altitude - enemy.altitude) - enemy.acceleration // 2)
        worst = ends.zeros()
        for weapon in weapons:
            if cost := best_expected_damage(situation.attack_rules, enemy, weapon, plane):
                # The square root, since the enemy will choose its move rather than move at random.
                likely = np.sqrt(lookahead.firing_chance(enemy, weapon, seen, levels, sector))
                worst = np.maximum(worst, cost * likely)
        danger += worst
    return danger


def _armament(situation: Situation, enemy: Aircraft) -> list[Weapon]:
    used = (table_weapon(situation.view, name) for name in enemy.used)
    known = [weapon for weapon in used if weapon.type == "air-missile"]
    guns = [weapon for weapon in weapons_of(situation.view, enemy) if weapon.type == "gun"]
    return [*(known or [PRESUMED_MISSILE]), *guns]
