"""Whether to draw an enemy's fire (S13), or to make it roll again (S15)."""

from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.rules.skirmish.abilities import power_of
from hexwright_engine.rules.skirmish.bots.damage_score import (
    FORCE_POINT_SCORE,
    damage_score,
    expected_score,
)
from hexwright_engine.rules.skirmish.position import Position
from hexwright_engine.rules.skirmish.targeting import Targeting, hit_chance
from hexwright_engine.rules.skirmish.turn_state import QueuedAttack, ReactionQuestion, TurnState
from hexwright_engine.rules.skirmish.unit_kinds import Character


def answer(position: Position, play: TurnState, question: ReactionQuestion) -> Order:
    strike = play.queue[0]
    assert isinstance(strike, QueuedAttack)
    able = [position.characters[name] for name in question.units]
    choose = _drawer if question.ability == "draw-fire" else _alterer
    who = choose(position, strike, able) if able else None
    return make_order("react", unit=who.id) if who else make_order("pass", side=question.side)


def _drawer(position: Position, strike: QueuedAttack, able: list[Character]) -> Character | None:
    aim, target = (
        Targeting(position, strike.unit, strike.weapon),
        position.characters[strike.target],
    )

    def share_lost(who: Character) -> float:
        # As a share of all that it has, so that the sturdy shield the frail.
        cover, ranged = aim.verdict(who).cover, not aim.is_adjacent(who)
        return expected_score(aim.attacker, who, cover=cover, ranged=ranged) / (
            damage_score(who, who.health) or 1
        )

    best = min(able, key=share_lost)
    return best if share_lost(best) < share_lost(target) else None


def _alterer(position: Position, strike: QueuedAttack, able: list[Character]) -> Character | None:
    attacker, target = position.characters[strike.unit], position.characters[strike.target]
    now = damage_score(target, attacker.damage * (2 if strike.roll == 20 else 1))
    again = hit_chance(attacker, target, strike.cover) * damage_score(target, attacker.damage)
    pays = now - again > FORCE_POINT_SCORE * power_of(position.state, "force-alter").cost
    return max(able, key=lambda who: who.force_left) if pays else None
