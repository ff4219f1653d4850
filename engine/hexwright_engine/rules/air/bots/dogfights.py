"""Whether to enter a dogfight, and whether to stay in one (A21, A22)."""

from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.rules.air.bots.expected_damage import best_expected_damage, expected_damage
from hexwright_engine.rules.air.bots.objectives import Objective
from hexwright_engine.rules.air.bots.situation import Situation
from hexwright_engine.rules.air.combatants import Aircraft
from hexwright_engine.rules.air.weapons import Weapon

DOGFIGHT = Weapon("dogfight", "dogfight")
MIN_DAMAGE_RATIO = 0.8
"""It stays while its team does this much harm for each that it takes: leaving costs a turn."""


def _members(situation: Situation, name: str) -> tuple[list[Aircraft], list[Aircraft]]:
    """Ours and theirs in this unit's dogfight, if it is in one."""
    fight = situation.play.dogfight_of(name) or [name]
    ours, theirs = situation.friendly_aircraft, situation.enemy_aircraft
    return [each for each in ours if each.id in fight], [p for p in theirs if p.id in fight]


def _blows(situation: Situation, strikers: list[Aircraft], struck: list[Aircraft]) -> float:
    """The harm of one round, if each picks its best target."""
    return sum(
        max(
            (
                best_expected_damage(situation.attack_rules, striker, DOGFIGHT, each)
                for each in struck
            ),
            default=0.0,
        )
        for striker in strikers
        if not striker.stalled
    )


def gain_by_entering(situation: Situation, plane: Aircraft, target: Aircraft) -> float:
    """Its first blow, less the answer. Opponents who are already busy give none."""
    first = expected_damage(situation.attack_rules, plane, DOGFIGHT, target)
    ours, _theirs = _members(situation, target.id)
    answer = 0.0 if ours else _blows(situation, [target], [plane])
    return max(0.0, first - (1 - first) * answer)


def choose_order(situation: Situation, plane: Aircraft, aim: Objective) -> Order:
    """The order for an aircraft that is in a dogfight."""
    ours, theirs = _members(situation, plane.id)
    blows = {
        each.id: expected_damage(situation.attack_rules, plane, DOGFIGHT, each) for each in theirs
    }
    losing = _blows(situation, ours, theirs) < MIN_DAMAGE_RATIO * _blows(situation, theirs, ours)
    if aim.has_fixed_destination or losing or not any(blows.values()):
        return make_order("disengage", unit=plane.id)
    target = max(blows, key=blows.__getitem__)
    return make_order("attack", unit=plane.id, target=target, weapon=DOGFIGHT.name)
