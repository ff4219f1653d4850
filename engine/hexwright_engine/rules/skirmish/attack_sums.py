"""The sums of one attack: attack, defence and damage, with what adds to each (S4, S27, S31)."""

from collections.abc import Iterable
from functools import cache

from hexwright_engine.rules.skirmish.own_abilities import OwnAbility
from hexwright_engine.rules.skirmish.unit_kinds import Character

COVER_BONUS = 4  # S4

Term = tuple[str, int]
"""The name of a bonus, and what it adds."""


def _bonuses(character: Character, enemy: Character) -> list[OwnAbility]:
    """Return the character's bonuses that count in an attack between it and this enemy."""
    if not character.bonuses:
        return []
    is_close = all(abs(a - b) <= 1 for a, b in zip(character.at, enemy.at, strict=True))
    met = {"close": is_close, "ranged": not is_close, "against-wounded": enemy.is_wounded}
    return [each for each in character.bonuses if met.get(each.when, True)]


def terms(key: str, character: Character, enemy: Character) -> list[Term]:
    """Return what adds to a character's "attack", "defence" or "damage" against an enemy."""
    bonuses = _bonuses(character, enemy)
    return [(each.name, amount) for each in bonuses if (amount := getattr(each, key))]


def total(key: str, character: Character, enemy: Character) -> int:
    """Return a character's "attack", "defence" or "damage" against an enemy, without cover."""
    on_card: int = getattr(character, key)
    if not character.bonuses:
        return on_card
    return on_card + sum(amount for _name, amount in terms(key, character, enemy))


def added_text(amount: int) -> str:
    """Return an amount to write after a number, as in "+ 2"."""
    return f"{'−' if amount < 0 else '+'} {abs(amount)}"


def terms_text(added: Iterable[Term]) -> str:
    """Return terms to write after a number, as in " + 2 (Inspiring)"."""
    return "".join(f" {added_text(n)} ({name})" for name, n in added)


def best_save(target: Character, attacker: Character) -> OwnAbility | None:
    """Return the bonus that gives the target its easiest roll to avoid a hit, if any does."""
    saves = (each for each in _bonuses(target, attacker) if each.save)
    return min(saves, key=lambda each: each.save, default=None)


def damage_of(attacker: Character, target: Character, roll: int = 0) -> int:
    """Return the damage of a hit, which a natural 20 doubles."""
    return max(0, total("damage", attacker, target)) * (2 if roll == 20 else 1)


def defence_of(attacker: Character, target: Character, cover: bool) -> int:
    """Return the number that an attack must reach, with any cover."""
    return total("defence", target, attacker) + COVER_BONUS * cover


def is_hit(roll: int, attack: int, defence: int) -> bool:
    """Return whether a d20 roll hits. A 20 always does, and a 1 never does."""
    return roll == 20 or (roll != 1 and roll + attack >= defence)


def hit_chance(attacker: Character, target: Character, cover: bool) -> float:
    """Return the probability that one attack hits."""
    return _hit_chance(total("attack", attacker, target), defence_of(attacker, target, cover))


@cache
def _hit_chance(attack: int, defence: int) -> float:
    return sum(is_hit(roll, attack, defence) for roll in range(1, 21)) / 20
