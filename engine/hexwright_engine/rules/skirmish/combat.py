"""Carrying out queued moves and attacks, with their reactions, and area powers (S13 to S27)."""

from typing import Any

from msgspec.structs import replace

from hexwright_engine.model.state import Trail
from hexwright_engine.rules.skirmish import power_targets
from hexwright_engine.rules.skirmish.abilities import power_of
from hexwright_engine.rules.skirmish.context import SkirmishContext
from hexwright_engine.rules.skirmish.targeting import COVER_BONUS, Targeting, damage_of, is_hit
from hexwright_engine.rules.skirmish.turn_state import QueuedAttack, QueuedMove, ReactionQuestion
from hexwright_engine.rules.skirmish.unit_kinds import Character, living_characters


def apply_area_power(
    context: SkirmishContext, user: Character, ability: str, typed: list[int]
) -> None:
    """Apply an ability that needs no attack roll to everyone in its area."""
    damage, rolls = power_of(context.state, ability).damage, iter(typed)
    for victim in power_targets.area_targets(context.position(), user, ability):
        if ability != "sith-sorcery":
            context.deal_damage(victim.id, damage)
        elif (
            not context.roll_save(victim.id, ability, next(rolls, None))
            and victim.id not in context.turn_state.acted
        ):
            context.turn_state.acted.append(victim.id)
            context.emit("stunned", unit=victim.id)


def run_queue(context: SkirmishContext) -> None:
    """Run queued moves and attacks until none is left or a side must be asked to react."""
    while context.turn_state.queue and not context.turn_state.question:
        task, alive = context.turn_state.queue[0], living_characters(context.state)
        if task.unit not in alive or (isinstance(task, QueuedAttack) and task.target not in alive):
            del context.turn_state.queue[0]
        elif isinstance(task, QueuedMove):
            _run_move(context, task)
        else:
            _run_attack(context, task, alive[task.unit], alive[task.target])


def _run_move(context: SkirmishContext, move: QueuedMove) -> None:
    del context.turn_state.queue[0]
    state, end = context.state, move.path[-1]
    if end in context.position().occupied:
        return  # The GM has put someone there while the walk waited.
    if not all(cell in state.board.grid for cell in move.path):
        return  # Or has taken part of the way off the map.
    earlier = state.trails[move.unit].cells[:-1] if move.unit in state.trails else ()
    trail = Trail((*earlier, *move.path), state.turn, state.everyone())
    state = state.with_units(replace(state.units[move.unit], at=end))
    context.state = replace(state, trails={**state.trails, move.unit: trail})
    context.emit(
        "moves", unit=move.unit, start=move.path[0], to=end, path=move.path, cost=move.cost
    )
    context.hold_doors(move.unit)


def _run_attack(
    context: SkirmishContext, attack: QueuedAttack, attacker: Character, target: Character
) -> None:
    """Take an attack through its next stage."""
    if attack.stage == "aimed":
        attack.stage = "roll"
        _ask_for_reaction(context, "draw-fire", _can_draw_fire(context, attack, target))
    elif attack.stage == "roll":
        roll_attack(context, attack, attack.typed)
        attack.stage = "rolled"
    elif attack.stage == "rolled":
        attack.stage = "lands"
        if _is_hit(context, attack):
            _ask_for_reaction(context, "force-alter", _can_force_alter(context, attacker, target))
    else:
        del context.turn_state.queue[0]
        evades = attack.ranged and "evade" in target.abilities
        if _is_hit(context, attack) and not (
            evades and context.roll_save(target.id, "evade", attack.typed_evade)
        ):
            context.deal_damage(target.id, damage_of(attacker, attack.roll))


def _defence(context: SkirmishContext, attack: QueuedAttack) -> int:
    return living_characters(context.state)[attack.target].defence + COVER_BONUS * attack.cover


def _is_hit(context: SkirmishContext, attack: QueuedAttack) -> bool:
    bonus = living_characters(context.state)[attack.unit].attack + attack.modifier
    return is_hit(attack.roll, bonus, _defence(context, attack))


def roll_attack(context: SkirmishContext, attack: QueuedAttack, typed: int | None) -> None:
    """Roll an attack's d20, and emit the result."""
    roll, alive = context.roll_d20(attack.unit, "attack", typed), living_characters(context.state)
    attack.roll, attacker = roll.value, alive[attack.unit]
    context.emit(
        "attacks",
        unit=attack.unit,
        target=attack.target,
        ability=attack.weapon,
        start=attacker.at,
        at=alive[attack.target].at,
        roll=roll.value,
        typed=roll.typed,
        attack=attacker.attack + attack.modifier,
        defence=_defence(context, attack),
        cover=attack.cover,
        hit=_is_hit(context, attack),
    )


def _ask_for_reaction(context: SkirmishContext, ability: Any, candidates: list[Character]) -> None:
    if candidates:
        context.turn_state.question = ReactionQuestion(
            candidates[0].side, ability, [enemy.id for enemy in candidates]
        )


def _can_draw_fire(
    context: SkirmishContext, attack: QueuedAttack, target: Character
) -> list[Character]:
    """Return the target's allies who can draw this attack (S13)."""
    position, reach = context.position(), power_of(context.state, "draw-fire").range
    targeting = Targeting(position, attack.unit, attack.weapon)
    return [
        enemy
        for enemy in targeting.enemies
        if enemy.side == target.side and enemy.id != target.id and "draw-fire" in enemy.abilities
        if position.distance(target, enemy) <= reach and targeting.verdict(enemy).legal
    ]


def _can_force_alter(
    context: SkirmishContext, attacker: Character, target: Character
) -> list[Character]:
    """Return the characters on the target's side who can force a second roll (S15)."""
    position, power = context.position(), power_of(context.state, "force-alter")
    return [
        enemy
        for enemy in position.enemies(attacker)
        if enemy.side == target.side and "force-alter" in enemy.abilities
        if enemy.force_left >= power.cost and position.distance(attacker, enemy) <= power.range
    ]


def react(context: SkirmishContext, name: str | None, typed: int | None = None) -> None:
    """Answer the pending reaction question with this character, or decline with None."""
    question, attack, context.turn_state.question = (
        context.turn_state.question,
        context.turn_state.queue[0],
        None,
    )
    if name is None or question is None or not isinstance(attack, QueuedAttack):
        return
    position = context.position()
    if question.ability == "force-alter":
        context.pay_force_points(position.characters[name], question.ability)
        roll_attack(context, attack, typed)
        return
    context.emit("draws-fire", unit=name, target=attack.unit)
    if not context.roll_save(attack.unit, question.ability, typed):
        targeting, drawer = (
            Targeting(position, attack.unit, attack.weapon),
            position.characters[name],
        )
        attack.target, attack.cover = name, targeting.verdict(drawer).cover
        attack.ranged = not targeting.is_adjacent(drawer)
        attack.typed_evade = None  # That die was the first target's.
