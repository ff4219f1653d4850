"""Scores the attacks and powers that a character could use from its square."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.rules.skirmish import activation_rules, power_targets
from hexwright_engine.rules.skirmish.abilities import (
    AREA_POWERS,
    ATTACK,
    WIDE_THROWS,
    Power,
    power_of,
)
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

_ALLY_WEIGHT = 1.5
"""The weight of damage to an ally, relative to damage to an enemy."""
_PLAIN_ATTACK = Power(cost=0, range=0, damage=0, attacks=1, save=0)


class ScoredAttack(NamedTuple):
    """An order to attack or to use a power, with its score."""

    score: float
    order: Order
    is_plain: bool = False


class TargetRanking:
    """A side's enemies, in the order of what a shot at each in the open would score."""

    def __init__(self, position: Position, side: str) -> None:
        self._enemies = [each for each in position.characters.values() if each.side != side]
        self._by_card: dict[tuple[object, ...], list[Character]] = {}

    def best_first(self, attacker: Character, times: int) -> list[Character]:
        """Return the enemies. Attackers with the same numbers share one list."""
        card = attacker.attack, attacker.damage, attacker.bonuses, times
        if card not in self._by_card:
            self._by_card[card] = sorted(
                self._enemies,
                key=lambda enemy: (
                    -expected_score(attacker, enemy, cover=False, ranged=True, times=times)
                ),
            )
        return self._by_card[card]


class AttackScorer:
    """Scores the weapons and powers that one character can still use in this activation."""

    def __init__(
        self,
        position: Position,
        turn_state: TurnState,
        character: Character,
        ranking: TargetRanking,
    ) -> None:
        self._name, self._acted, self._ranking = character.id, turn_state.acted, ranking
        self._powers: dict[str, Power] = {}
        active = activation_rules.activation_of(turn_state, character)
        for key in (
            *activation_rules.weapons_of(character),
            *(each for each in AREA_POWERS if each in character.abilities),
        ):
            try:
                activation_rules.check_attack_left(position.state, character, active, key)
                activation_rules.check_force_points(position.state, character, key)
            except IllegalOrder:
                continue
            self._powers[key] = (
                _PLAIN_ATTACK if key == ATTACK else power_of(position.state, key, character.powers)
            )

    def best(
        self, position: Position, *, optimistic: bool = False, twice: bool = False
    ) -> ScoredAttack | None:
        """Return the attack with the highest score, or None if none gains anything.

        `optimistic` is quick and never too low: it takes every enemy in sight to be in the open.
        `twice` counts a plain attack double, as a Double Attack.
        """
        attacks = (
            attack._replace(score=2 * attack.score) if twice and attack.is_plain else attack
            for key in self._powers
            for attack in (
                self._area_attacks(position, key)
                if key in AREA_POWERS
                else self._targeted_attacks(position, key, optimistic)
            )
            if attack.score > 0
        )
        return max(attacks, key=lambda attack: attack.score, default=None)

    def _targeted_attacks(
        self, position: Position, weapon: str, optimistic: bool
    ) -> Iterator[ScoredAttack]:
        targeting, power = Targeting(position, self._name, weapon), self._powers[weapon]
        character, cover = targeting.attacker, False
        times = max(1, power.attacks)
        for target in self._candidates(targeting, times, optimistic):
            if not optimistic or weapon == "kohun-infestation":
                verdict = targeting.verdict(target)
                if not verdict.legal:
                    continue
                cover = verdict.cover
            elif not targeting.sees(target):
                continue
            score = sum(
                expected_score(
                    character,
                    victim,
                    cover=cover,
                    ranged=not targeting.is_adjacent(victim),
                    times=times,
                )
                for victim in power_targets.attack_targets(position, character, weapon, target)
            )
            named = "" if weapon == ATTACK else weapon
            order = make_order("attack", unit=character.id, target=target.id, weapon=named)
            yield ScoredAttack(score - FORCE_POINT_SCORE * power.cost, order, weapon == ATTACK)

    def _candidates(self, targeting: Targeting, times: int, optimistic: bool) -> list[Character]:
        """Return the enemies among whom the best target is."""
        character, weapon = targeting.attacker, targeting.weapon
        adjacent = targeting.position.adjacent_enemies(character, character.at)
        if weapon == ATTACK and "melee" in character.abilities:
            return adjacent
        if not optimistic or weapon == "kohun-infestation" or weapon in WIDE_THROWS:
            return targeting.enemies
        # The adjacent cannot evade, so they may score more than the ranking says.
        in_sight = filter(targeting.sees, self._ranking.best_first(character, times))
        return [*adjacent, *islice(in_sight, 1)]

    def _area_attacks(self, position: Position, ability: str) -> Iterator[ScoredAttack]:
        character, power = position.characters[self._name], self._powers[ability]
        victims = power_targets.area_targets(position, character, ability)
        if 2 * sum(each.side == character.side for each in victims) > len(victims):
            return

        def loss(victim: Character) -> float:
            if power.attacks:
                return expected_score(
                    character, victim, cover=False, ranged=False, times=power.attacks
                )
            if ability == "sith-sorcery":
                stunned = 0 if victim.id in self._acted else (power.save - 1) / 20
                return stunned * firepower(victim)
            return damage_score(victim, power.damage)

        score = sum(
            loss(each) * (-_ALLY_WEIGHT if each.side == character.side else 1) for each in victims
        )
        yield ScoredAttack(
            score - FORCE_POINT_SCORE * power.cost,
            make_order("use", unit=character.id, ability=ability),
        )
