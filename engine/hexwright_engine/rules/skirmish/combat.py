"""Carrying out queued moves and attacks, with their reactions, and area powers (S13 to S27)."""

from msgspec.structs import replace

from hexwright_engine.model.state import Trail
from hexwright_engine.rules.skirmish import attack_sums, power_targets
from hexwright_engine.rules.skirmish.abilities import power_of
from hexwright_engine.rules.skirmish.context import SkirmishContext
from hexwright_engine.rules.skirmish.targeting import Targeting
from hexwright_engine.rules.skirmish.turn_state import (
    QueuedAttack,
    QueuedMove,
    Reaction,
    ReactionQuestion,
)
from hexwright_engine.rules.skirmish.unit_kinds import Character, living_characters


def apply_area_power(
    context: SkirmishContext, user: Character, ability: str, typed: list[int]
) -> None:
    """Apply an ability that needs no attack roll to everyone in its area."""
    damage, rolls = power_of(context.state, ability, user.powers).damage, iter(typed)
    for victim in power_targets.area_targets(context.position(), user, ability):
        if ability != "sith-sorcery":
            context.deal_damage(victim.id, damage)
        elif (
            not context.roll_save(victim.id, ability, user, next(rolls, None))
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
            _run_attack(context, task)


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


def _opponents(context: SkirmishContext, attack: QueuedAttack) -> tuple[Character, Character]:
    characters = context.position().characters
    return characters[attack.unit], characters[attack.target]


def _run_attack(context: SkirmishContext, attack: QueuedAttack) -> None:
    """Take an attack through its next stage."""
    attacker, target = _opponents(context, attack)
    if attack.stage == "aimed":
        attack.stage = "roll"
        _ask_for_reaction(context, "draw-fire", _can_draw_fire(context, attack, target))
    elif attack.stage == "roll":
        _roll_attack(context, attack, attack.typed)
        attack.stage = "rolled"
    elif attack.stage == "rolled":
        attack.stage = "lands"
        if _is_hit(attack, attacker, target):
            _ask_for_reaction(context, "force-alter", _can_force_alter(context, attacker, target))
    else:
        del context.turn_state.queue[0]
        if _is_hit(attack, attacker, target) and not _avoids(context, attack, attacker, target):
            context.deal_damage(
                target.id,
                attack_sums.damage_of(attacker, target, attack.roll),
                attack_sums.terms("damage", attacker, target),
            )


def _avoids(
    context: SkirmishContext, attack: QueuedAttack, attacker: Character, target: Character
) -> bool:
    """Roll the target's Evade (S14) and then its save (S31), and return whether one succeeds."""
    evades = attack.ranged and "evade" in target.abilities
    if evades and context.roll_save(target.id, "evade", target, attack.typed_evade):
        return True
    save = attack_sums.best_save(target, attacker)
    return save is not None and context.roll_own_save(target.id, save, attack.typed_save)


def _is_hit(attack: QueuedAttack, attacker: Character, target: Character) -> bool:
    bonus = attack_sums.total("attack", attacker, target) + attack.modifier
    defence = attack_sums.defence_of(attacker, target, attack.cover)
    return attack_sums.is_hit(attack.roll, bonus, defence)


def _roll_attack(context: SkirmishContext, attack: QueuedAttack, typed: int | None) -> None:
    """Roll an attack's d20, and emit the result."""
    roll = context.roll_d20(attack.unit, "attack", typed)
    attack.roll, (attacker, target) = roll.value, _opponents(context, attack)
    terms = {
        "attack_terms": attack_sums.terms("attack", attacker, target),
        "defence_terms": attack_sums.terms("defence", target, attacker),
    }
    context.emit(
        "attacks",
        unit=attack.unit,
        target=attack.target,
        ability=attack.weapon,
        start=attacker.at,
        at=target.at,
        roll=roll.value,
        typed=roll.typed,
        attack=attack_sums.total("attack", attacker, target) + attack.modifier,
        defence=attack_sums.defence_of(attacker, target, attack.cover),
        cover=attack.cover,
        hit=_is_hit(attack, attacker, target),
        **{key: added for key, added in terms.items() if added},
    )


def _ask_for_reaction(
    context: SkirmishContext, ability: Reaction, candidates: list[Character]
) -> None:
    if candidates:
        names = [each.id for each in candidates]
        context.turn_state.question = ReactionQuestion(candidates[0].side, ability, names)


def _can_draw_fire(
    context: SkirmishContext, attack: QueuedAttack, target: Character
) -> list[Character]:
    """Return the target's allies who can draw this attack (S13)."""
    position = context.position()
    targeting = Targeting(position, attack.unit, attack.weapon)
    return [
        enemy
        for enemy in targeting.enemies
        if enemy.side == target.side and enemy.id != target.id and "draw-fire" in enemy.abilities
        if position.distance(target, enemy)
        <= power_of(context.state, "draw-fire", enemy.powers).range
        and targeting.verdict(enemy).legal
    ]


def _can_force_alter(
    context: SkirmishContext, attacker: Character, target: Character
) -> list[Character]:
    """Return the characters on the target's side who can force a second roll (S15)."""
    position = context.position()
    return [
        enemy
        for enemy in position.enemies(attacker)
        if enemy.side == target.side and "force-alter" in enemy.abilities
        if enemy.force_left >= (power := power_of(context.state, "force-alter", enemy.powers)).cost
        and position.distance(attacker, enemy) <= power.range
    ]


def react(context: SkirmishContext, name: str | None, typed: int | None = None) -> None:
    """Answer the pending reaction question with this character, or decline with None."""
    question = context.turn_state.question
    attack = context.turn_state.queue[0]
    context.turn_state.question = None
    if name is None or question is None or not isinstance(attack, QueuedAttack):
        return
    position = context.position()
    if question.ability == "force-alter":
        context.pay_force_points(position.characters[name], question.ability)
        _roll_attack(context, attack, typed)
        return
    context.emit("draws-fire", unit=name, target=attack.unit)
    if not context.roll_save(attack.unit, question.ability, position.characters[name], typed):
        targeting = Targeting(position, attack.unit, attack.weapon)
        drawer = position.characters[name]
        attack.target, attack.cover = name, targeting.verdict(drawer).cover
        attack.ranged = not targeting.is_adjacent(drawer)
        attack.typed_evade = attack.typed_save = None  # Those dice were the first target's.
