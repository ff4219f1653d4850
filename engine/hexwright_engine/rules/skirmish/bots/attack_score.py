"""The attacks and powers that a character could use from where it stands, and their worth."""

from collections.abc import Iterator
from typing import NamedTuple

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.rules.skirmish import orders, power_targets
from hexwright_engine.rules.skirmish.abilities import AREA_POWERS, ATTACK, Power, power_of
from hexwright_engine.rules.skirmish.bots.damage_score import (
    FORCE_POINT_SCORE,
    damage_score,
    expected_score,
    firepower,
)
from hexwright_engine.rules.skirmish.position import Position
from hexwright_engine.rules.skirmish.targeting import Targeting
from hexwright_engine.rules.skirmish.turn_state import TurnState
from hexwright_engine.rules.skirmish.unit_kinds import Character

_FRIEND = 1.5
"""How many times as much harm to a friend counts."""
_PLAIN = Power(cost=0, range=0, damage=0, attacks=1, save=0)


class ScoredAttack(NamedTuple):
    score: float
    order: Order
    is_plain: bool = False


class AttackScorer:
    """What one character has left to use in this activation."""

    def __init__(self, position: Position, play: TurnState, who: Character) -> None:
        self._name, self._acted = who.id, play.acted
        self._powers: dict[str, Power] = {}
        active = orders.activation_of(play, who.id)
        for key in (
            *orders.weapons_of(who),
            *(each for each in AREA_POWERS if each in who.abilities),
        ):
            try:
                orders.check_attack_left(who, active, key)
                orders.check_force_points(position.state, who, key)
            except IllegalOrder:
                continue
            self._powers[key] = _PLAIN if key == ATTACK else power_of(position.state, key)

    def best(
        self, position: Position, *, optimistic: bool = False, twice: bool = False
    ) -> ScoredAttack | None:
        """`hoped` is quick, and never too low: it takes every enemy in sight to be in the open.

        `twice` counts a plain attack double, as a Double Attack.
        """
        blows = (
            blow._replace(score=2 * blow.score) if twice and blow.is_plain else blow
            for key in self._powers
            for blow in (
                self._area(position, key)
                if key in AREA_POWERS
                else self._aimed(position, key, optimistic)
            )
            if blow.score > 0
        )
        return max(blows, key=lambda blow: blow.score, default=None)

    def _aimed(self, position: Position, weapon: str, hoped: bool) -> Iterator[ScoredAttack]:
        aim, power = Targeting(position, self._name, weapon), self._powers[weapon]
        who, cover = aim.attacker, False
        for target in aim.enemies:
            if weapon == ATTACK and "melee" in who.abilities and not aim.is_adjacent(target):
                continue
            if not hoped or weapon == "kohun-infestation":
                verdict = aim.verdict(target)
                if not verdict.legal:
                    continue
                cover = verdict.cover
            elif not aim.sees(target):
                continue
            times = max(1, power.attacks)
            worth = sum(
                expected_score(
                    who, each, cover=cover, ranged=not aim.is_adjacent(each), times=times
                )
                for each in power_targets.attack_targets(position, who, weapon, target)
            )
            named = "" if weapon == ATTACK else weapon
            order = make_order("attack", unit=who.id, target=target.id, weapon=named)
            yield ScoredAttack(worth - FORCE_POINT_SCORE * power.cost, order, weapon == ATTACK)

    def _area(self, position: Position, ability: str) -> Iterator[ScoredAttack]:
        who, power = position.characters[self._name], self._powers[ability]
        victims = power_targets.area_targets(position, who, ability)
        if 2 * sum(each.side == who.side for each in victims) > len(victims):
            return

        def loss(victim: Character) -> float:
            if power.attacks:
                return expected_score(who, victim, cover=False, ranged=False, times=power.attacks)
            if ability == "sith-sorcery":
                stunned = 0 if victim.id in self._acted else (power.save - 1) / 20
                return stunned * firepower(victim)
            return damage_score(victim, power.damage)

        worth = sum(loss(each) * (-_FRIEND if each.side == who.side else 1) for each in victims)
        yield ScoredAttack(
            worth - FORCE_POINT_SCORE * power.cost, make_order("use", unit=who.id, ability=ability)
        )
