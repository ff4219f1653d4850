"""Finds whom a power hits when it ignores the targeting rules (S16 to S24)."""

from hexwright_engine.rules.skirmish.abilities import WIDE_THROWS, power_of
from hexwright_engine.rules.skirmish.position import Position
from hexwright_engine.rules.skirmish.unit_kinds import Character

_ADJACENT = ("force-storm", "lightsaber-sweep", "whirlwind-attack")
_ENEMIES_ONLY = ("sith-hatred", "sith-sorcery", "whirlwind-attack")


def area_targets(position: Position, user: Character, ability: str) -> list[Character]:
    """Return whom an area power hits. "Every character" includes allies, but never the user."""
    power, others = power_of(position.state, ability, user.powers), position.characters.values()
    spares_allies = ability == "lightsaber-sweep" and not position.options.sweep_hits_allies
    if ability in _ENEMIES_ONLY or spares_allies:
        candidates = position.enemies(user)
    else:
        candidates = [other for other in others if other.id != user.id]
    if ability in _ADJACENT:
        return [other for other in candidates if position.geometry.is_adjacent(user.at, other.at)]
    reach = power.cost if ability == "force-repulse" else power.range
    return [other for other in candidates if position.is_within(other, user, reach)]


def attack_targets(
    position: Position, user: Character, weapon: str, target: Character
) -> list[Character]:
    """Return the target and, for a wide throw, every enemy adjacent to it (S20)."""
    around = position.adjacent_enemies(user, target.at) if weapon in WIDE_THROWS else []
    return [target, *around]
