"""Deciding whether to enter a dogfight, and whether to stay in one (A21, A22)."""

from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.rules.air.bots.expected_damage import best_expected_damage, expected_damage
from hexwright_engine.rules.air.bots.objectives import Objective
from hexwright_engine.rules.air.bots.situation import Situation
from hexwright_engine.rules.air.combatants import Aircraft
from hexwright_engine.rules.air.weapons import Weapon

DOGFIGHT = Weapon("dogfight", "dogfight")
MIN_DAMAGE_RATIO = 0.8
"""The least ratio of damage dealt to damage taken at which a bot stays. Leaving costs a turn."""


def _members(situation: Situation, name: str) -> tuple[list[Aircraft], list[Aircraft]]:
    """Return the friendly and the enemy aircraft in a unit's dogfight, or just that unit."""
    fight = situation.turn_state.dogfight_of(name) or [name]
    ours, theirs = situation.friendly_aircraft, situation.enemy_aircraft
    return [each for each in ours if each.id in fight], [p for p in theirs if p.id in fight]


def _round_damage(
    situation: Situation, attackers: list[Aircraft], targets: list[Aircraft]
) -> float:
    """Return the expected damage of one round, if each attacker picks its best target."""
    return sum(
        max(
            (
                best_expected_damage(situation.attack_rules, attacker, DOGFIGHT, target)
                for target in targets
            ),
            default=0.0,
        )
        for attacker in attackers
        if not attacker.stalled
    )


def gain_by_entering(situation: Situation, plane: Aircraft, target: Aircraft) -> float:
    """Return the expected damage of the first attack, less that of the reply.

    An opponent that is already in a dogfight is assumed not to reply.
    """
    first = expected_damage(situation.attack_rules, plane, DOGFIGHT, target)
    ours, _theirs = _members(situation, target.id)
    reply = 0.0 if ours else _round_damage(situation, [target], [plane])
    return max(0.0, first - (1 - first) * reply)


def choose_order(situation: Situation, plane: Aircraft, objective: Objective) -> Order:
    """Return the order for an aircraft that is in a dogfight: attack or disengage."""
    ours, theirs = _members(situation, plane.id)
    damage = {
        enemy.id: expected_damage(situation.attack_rules, plane, DOGFIGHT, enemy)
        for enemy in theirs
    }
    losing = _round_damage(situation, ours, theirs) < MIN_DAMAGE_RATIO * _round_damage(
        situation, theirs, ours
    )
    if objective.has_fixed_destination or losing or not any(damage.values()):
        return make_order("disengage", unit=plane.id)
    target = max(damage, key=damage.__getitem__)
    return make_order("attack", unit=plane.id, target=target, weapon=DOGFIGHT.name)
