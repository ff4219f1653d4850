"""Decides whether a bot draws an enemy's fire (S13), or makes it roll again (S15)."""

from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.rules.skirmish.abilities import power_of
from hexwright_engine.rules.skirmish.attack_sums import damage_of, hit_chance
from hexwright_engine.rules.skirmish.bots.damage_score import (
    FORCE_POINT_SCORE,
    damage_score,
    expected_score,
)
from hexwright_engine.rules.skirmish.position import Position
from hexwright_engine.rules.skirmish.targeting import Targeting
from hexwright_engine.rules.skirmish.turn_state import QueuedAttack, ReactionQuestion, TurnState
from hexwright_engine.rules.skirmish.unit_kinds import Character


def answer(position: Position, turn_state: TurnState, question: ReactionQuestion) -> Order:
    """Return the `react` or `pass` order that answers a reaction question."""
    attack = turn_state.queue[0]
    assert isinstance(attack, QueuedAttack)
    candidates = [position.characters[name] for name in question.units]
    choose = _choose_draw_fire if question.ability == "draw-fire" else _choose_force_alter
    character = choose(position, attack, candidates) if candidates else None
    return (
        make_order("react", unit=character.id)
        if character
        else make_order("pass", side=question.side)
    )


def _choose_draw_fire(
    position: Position, attack: QueuedAttack, candidates: list[Character]
) -> Character | None:
    targeting = Targeting(position, attack.unit, attack.weapon)
    target = position.characters[attack.target]

    def share_lost(character: Character) -> float:
        # As a share of all that it has, so that the sturdy shield the frail.
        cover, ranged = targeting.verdict(character).cover, not targeting.is_adjacent(character)
        return expected_score(targeting.attacker, character, cover=cover, ranged=ranged) / (
            damage_score(character, character.health) or 1
        )

    best = min(candidates, key=share_lost)
    return best if share_lost(best) < share_lost(target) else None


def _choose_force_alter(
    position: Position, attack: QueuedAttack, candidates: list[Character]
) -> Character | None:
    attacker, target = position.characters[attack.unit], position.characters[attack.target]
    now = damage_score(target, damage_of(attacker, target, attack.roll))
    again = hit_chance(attacker, target, attack.cover) * damage_score(
        target, damage_of(attacker, target)
    )
    user = max(candidates, key=lambda character: character.force_left)
    cost = power_of(position.state, "force-alter", user.powers).cost
    return user if now - again > FORCE_POINT_SCORE * cost else None
