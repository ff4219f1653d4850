"""Scoring moves by the attacks that they allow, and choosing the attack."""

import math
from collections.abc import Iterator
from functools import partial, reduce
from typing import NamedTuple

import numpy as np

from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.rules.air.bots import dogfights, lookahead
from hexwright_engine.rules.air.bots.expected_damage import ATTACK_ALTITUDE, expected_damage
from hexwright_engine.rules.air.bots.geometry import Mask, Scores, bearing, in_firing_position
from hexwright_engine.rules.air.bots.move_ends import EndIndex, MoveEnds
from hexwright_engine.rules.air.bots.objectives import Objective
from hexwright_engine.rules.air.bots.situation import Situation
from hexwright_engine.rules.air.combatants import Aircraft, GroundUnit
from hexwright_engine.rules.air.d20 import Test
from hexwright_engine.rules.air.missiles import SECTOR_GUIDED
from hexwright_engine.rules.air.weapons import Weapon, weapons_of

# What destroying a target is worth, where losing one's own aircraft costs 1.
GROUND_TARGET_VALUE = 4.0
AIR_TARGET_VALUE = 2.0
OTHER_AIRCRAFT_VALUE = 0.4
"""The value of an aircraft that is not one of the objective's targets."""
MIN_SURVIVING_SHARE = 0.1
"""The least share of a target that counts, so that a doomed one is attacked if there is no other.
"""
MAX_BOMBS = 12


class ScoredAttack(NamedTuple):
    """One weapon against one target, with its score at each end."""

    weapon: Weapon
    target: Aircraft | GroundUnit
    scores: Scores


class AttackScorer:
    """The attacks that an aircraft could make from each end of its move."""

    def __init__(self, situation: Situation, ends: MoveEnds, objective: Objective) -> None:
        self.situation, self.ends, self.objective = situation, ends, objective
        self.attack_rules, self.plane = situation.attack_rules, ends.plane
        self._attacks = list(self._score_attacks())

    def best_scores(self) -> Scores:
        """Return the score of the best attack from each end."""
        return reduce(np.maximum, (attack.scores for attack in self._attacks), self.ends.zeros())

    def choose_attack(self, end: EndIndex) -> Order | None:
        """Return the best legal attack from an end, and record it for the side's other bots."""
        situation, plane = self.situation, self.ends.plane_at(end)
        for weapon, target, scores in sorted(self._attacks, key=lambda attack: -attack.scores[end]):
            if scores[end] > 0 and isinstance(
                self.attack_rules.assess_attack(plane, weapon, target), Test
            ):
                count = self._count(plane, weapon, target)
                situation.surviving_share[target.id] *= 1 - expected_damage(
                    self.attack_rules, plane, weapon, target, count
                )
                claims = (
                    situation.dogfight_targets
                    if weapon.type == "dogfight"
                    else situation.shot_targets
                )
                claims.add(target.id)
                order = make_order("attack", unit=plane.id, target=target.id, weapon=weapon.name)
                return order.with_args(count=count) if count > 1 else order
        return None

    def _score_attacks(self) -> Iterator[ScoredAttack]:
        situation, ends, plane = self.situation, self.ends, self.plane
        weapons = [weapon for weapon in weapons_of(situation.view, plane) if weapon.left != 0]
        reach = plane.speed + max(weapon.farthest for weapon in weapons)
        for target, value in self._target_values():
            if situation.grid.distance(plane.at, target.at) > reach:
                continue
            levels = abs(ends.altitude - target.altitude) if isinstance(target, Aircraft) else 0
            for weapon in (weapon for weapon in weapons if self._may_use(weapon, target)):
                in_position = in_firing_position(
                    weapon, ends.bearing_to(target.at), levels, situation.options.sector
                )
                if not in_position.any():
                    continue
                scores = ends.score_where(in_position, target, partial(self._gain, weapon, target))
                if weapon.guidance in SECTOR_GUIDED and isinstance(target, Aircraft):
                    scores *= self._guidance_chance(target, np.asarray(scores.any(axis=0)))
                yield ScoredAttack(weapon, target, value * scores)

    def _target_values(self) -> Iterator[tuple[Aircraft | GroundUnit, float]]:
        """Yield each target with its value. Ground stores are kept for the objective's targets."""
        wanted = {target.id for target in self.objective.targets}
        for target in self.situation.enemies.values():
            surviving = max(MIN_SURVIVING_SHARE, self.situation.surviving_share[target.id])
            if isinstance(target, Aircraft):
                yield (
                    target,
                    surviving * (AIR_TARGET_VALUE if target.id in wanted else OTHER_AIRCRAFT_VALUE),
                )
            elif target.id in wanted:
                yield target, surviving * GROUND_TARGET_VALUE

    def _may_use(self, weapon: Weapon, target: Aircraft | GroundUnit) -> bool:
        """Return whether the weapon fits the side's other plans for this target.

        A dogfight spoils other attacks on the target (A21), and keeps the aircraft from any other
        task.
        """
        if weapon.type == "dogfight":
            return target in self.objective.targets and target.id not in self.situation.shot_targets
        return target.id not in self.situation.dogfight_targets

    def _gain(self, weapon: Weapon, target: Aircraft | GroundUnit, plane: Aircraft) -> float:
        if weapon.type == "dogfight" and isinstance(target, Aircraft):
            return dogfights.gain_by_entering(self.situation, plane, target)
        count = self._count(plane, weapon, target)
        return expected_damage(self.attack_rules, plane, weapon, target, count) if count else 0.0

    def _count(self, plane: Aircraft, weapon: Weapon, target: Aircraft | GroundUnit) -> int:
        """Return how many to use: enough bombs while saving some for other targets, or else 1."""
        test = (
            self.attack_rules.assess_attack(plane, weapon, target)
            if weapon.type == "bomb"
            else None
        )
        if not isinstance(test, Test):
            return 1
        # It comes round again if a lower pass would more than double the chance.
        if test.target_number <= max(0, plane.altitude - ATTACK_ALTITUDE - 1):
            return 0
        left, hits = weapon.left or 1, math.ceil(target.health / max(1, weapon.damage))
        enough = round(hits / test.chance(self.attack_rules.options))
        return min(left, enough, max(hits, left // len(self.objective.targets)), MAX_BOMBS)

    def _guidance_chance(self, target: Aircraft, columns: Mask) -> Scores:
        """Return how likely the target is to stay in the sector, wherever it flies (A30)."""
        ends, chance = self.ends, np.zeros(len(columns))
        q, r = (axis[:, np.newaxis] for axis in lookahead.next_hexes(ends.grid, target))
        seen = bearing(ends.grid, ends.facing[columns], q - ends.q[columns], r - ends.r[columns])
        # Squared, since a pilot who has a way out will look for it.
        chance[columns] = seen.in_sector(self.attack_rules.options.sector).mean(axis=0) ** 2
        return chance
