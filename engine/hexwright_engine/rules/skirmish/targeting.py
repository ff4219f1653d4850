"""The targeting rules: whom a character may attack (S5 to S12, S14, S20, S21).

Previews, orders, bots and reactions all use them. Each fact is computed only if it matters.
"""

import math
from functools import cached_property
from typing import NamedTuple

from hexwright_engine.rules.skirmish.abilities import ATTACK, WIDE_THROWS, power_of
from hexwright_engine.rules.skirmish.geometry import Cover
from hexwright_engine.rules.skirmish.position import Position
from hexwright_engine.rules.skirmish.unit_kinds import Character


class Verdict(NamedTuple):
    """Whether an attack on a target is legal, with the rule and the reason that decide it."""

    legal: bool
    rule: str
    reason: str
    """The key of a sentence in `attack_explanation.py`."""
    cover: bool = False
    other: Character | None = None
    """The enemy whose presence decides it."""


class Targeting:
    """The targeting rules for one attacker with one weapon."""

    def __init__(self, position: Position, name: str, weapon: str = ATTACK) -> None:
        self.position, self.weapon = position, weapon
        self.attacker = position.characters[name]
        self._needs_no_sight = weapon == "kohun-infestation"
        self._covers: dict[str, Cover] = {}

    @cached_property
    def enemies(self) -> list[Character]:
        return self.position.enemies(self.attacker)

    def sees(self, target: Character) -> bool:
        return self.position.geometry.sees(target.at, self.attacker.at)

    def is_adjacent(self, target: Character) -> bool:
        return self.position.geometry.is_adjacent(target.at, self.attacker.at)

    def distance(self, target: Character) -> float:
        return self.position.distance(self.attacker, target)

    def cover(self, target: Character) -> Cover:
        if target.id not in self._covers:
            geometry, occupied = self.position.geometry, self.position.occupied
            self._covers[target.id] = geometry.cover(self.attacker.at, target.at, occupied)
        return self._covers[target.id]

    def _has_cover(self, target: Character) -> bool:
        geometry, occupied = self.position.geometry, self.position.occupied
        return geometry.has_cover(self.attacker.at, target.at, occupied)

    @cached_property
    def _adjacent_enemy(self) -> Character | None:
        return next(iter(self.position.adjacent_enemies(self.attacker, self.attacker.at)), None)

    def _protection(self, target: Character) -> Verdict | None:
        """Return the verdict of an ability that protects the target, if any.

        A protected enemy does not count as the nearest either.
        """
        if "invisible" in target.abilities and not self.is_adjacent(target):
            return Verdict(False, "S11", "invisible")
        if protector := self.position.diplomat_protector(self.attacker, target):
            return Verdict(False, "S12", "diplomat", other=protector)
        if self.position.has_super_stealth(target) and self._has_cover(target):
            return Verdict(False, "S10", "super-stealth", True)
        return None

    def _is_stealthy(self, target: Character) -> bool:
        """Return whether Stealth hides the target: it is far away and has cover (S8)."""
        return (
            "stealth" in target.abilities
            and not self.position.is_within(
                self.attacker, target, self.position.stealth_range(target)
            )
            and self._has_cover(target)
        )

    @cached_property
    def _nearest_enemy(self) -> Character | None:
        """The nearest enemy that is in sight and not protected or hidden (S6)."""
        least, at = self.position.geometry.least_distance, self.attacker.at
        bounds = sorted((least(enemy.at, at), index) for index, enemy in enumerate(self.enemies))
        nearest, best = None, (math.inf, len(bounds))
        for bound, index in bounds:
            if (bound, index) > best:
                break
            enemy = self.enemies[index]
            if (
                (self._needs_no_sight or self.sees(enemy))
                and (rank := (self.distance(enemy), index)) < best
                and not (self._protection(enemy) or self._is_stealthy(enemy))
            ):
                nearest, best = enemy, rank
        return nearest

    def is_exposed(self, target: Character) -> bool:
        """Return whether the verdict on a target is that it is legal and has no cover."""
        if self.weapon not in WIDE_THROWS and self._has_cover(target):
            # Only the verdict on a target in cover has to measure the way to every enemy.
            return False
        return self.verdict(target).legal

    def verdict(self, target: Character) -> Verdict:
        """Return whether the attacker may attack this target, and why."""
        target, attacker = self.position.characters[target.id], self.attacker
        if self._needs_no_sight:
            if (
                self.distance(target)
                > power_of(self.position.state, self.weapon, attacker.powers).range
            ):
                return Verdict(False, "S21", "far")
        elif not self.sees(target):
            return Verdict(False, "S5", "unseen")
        if self.weapon in WIDE_THROWS:
            return Verdict(True, "S20", "thrown")
        verdict = self._protection(target)
        if verdict is None and self.is_adjacent(target):
            return Verdict(True, "S7", "adjacent")
        cover = self._has_cover(target)
        if verdict:
            return verdict._replace(cover=cover)
        if self._adjacent_enemy:
            return Verdict(False, "S7", "other-adjacent", cover, self._adjacent_enemy)
        if "melee" in attacker.abilities and self.weapon == ATTACK:
            return Verdict(False, "S14", "melee", cover)
        if not cover:
            return Verdict(True, "S5", "open")
        if "accurate-shot" in attacker.abilities:
            return Verdict(True, "S9", "accurate", True)
        if self._is_stealthy(target):
            return Verdict(False, "S8", "stealth", True)
        nearest = self._nearest_enemy or target
        if self.distance(nearest) < self.distance(target):
            return Verdict(False, "S6", "not-nearest", True, nearest)
        return Verdict(True, "S6", "nearest", True)
