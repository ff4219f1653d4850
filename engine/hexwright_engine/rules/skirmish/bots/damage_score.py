"""Scores damage for the bots, in hit points."""

from hexwright_engine.rules.skirmish.attack_sums import best_save, damage_of, hit_chance
from hexwright_engine.rules.skirmish.unit_kinds import Character

FORCE_POINT_SCORE = 1.0
"""The score of one force point. It is low, because points left at the end are worth nothing."""
_ROUNDS_SAVED = 2
"""The attacks that a character never makes because it has been defeated."""
_TYPICAL_DEFENCE = 15


def firepower(character: Character) -> float:
    """Return the damage that a character does in a round to a typical target."""
    odds = min(0.95, max(0.05, (21 + character.attack - _TYPICAL_DEFENCE) / 20))
    attacks = 1 + ("double-attack" in character.abilities) + character.extra_attacks
    return odds * character.damage * attacks


def damage_score(victim: Character, damage: float) -> float:
    """Return the score of damage to a victim.

    It is higher for the dangerous and the nearly defeated, so that bots concentrate their fire.
    """
    dealt = min(damage, victim.health)
    return dealt + _ROUNDS_SAVED * firepower(victim) * dealt / max(1, victim.health)


def expected_score(
    attacker: Character, target: Character, *, cover: bool, ranged: bool, times: int = 1
) -> float:
    """Return an attack's average score, allowing for misses, Evade and a save."""
    evaded = 0.5 if ranged and "evade" in target.abilities else 1.0
    if target.bonuses and (save := best_save(target, attacker)):
        evaded *= (save.save - 1) / 20
    damage = damage_of(attacker, target) * times
    return evaded * hit_chance(attacker, target, cover) * damage_score(target, damage)
