"""The attacks and other orders that a character can be given by a click, and its summary."""

from msgspec.structs import replace

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.decisions import Choice
from hexwright_engine.model.disclosure import disclosure_of
from hexwright_engine.model.fields import Field
from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import make_order
from hexwright_engine.model.preview import Attack
from hexwright_engine.model.state import GM, State, Unit
from hexwright_engine.rules.skirmish import (
    attack_explanation,
    cards,
    objectives,
    orders,
    power_targets,
)
from hexwright_engine.rules.skirmish.abilities import (
    ABILITIES,
    AREA_POWERS,
    ATTACK,
    ability_name,
    power_of,
    rule_of,
)
from hexwright_engine.rules.skirmish.attack_sums import hit_chance
from hexwright_engine.rules.skirmish.disclosure import wound_word
from hexwright_engine.rules.skirmish.position import Position
from hexwright_engine.rules.skirmish.targeting import Targeting
from hexwright_engine.rules.skirmish.turn_state import Modifier, TurnState
from hexwright_engine.rules.skirmish.unit_kinds import Character
from hexwright_engine.ruleset.names import unit_name, unit_names
from hexwright_engine.text import N_, _


def _refusal(
    view: State, turn_state: TurnState, character: Character, weapon: str
) -> Message | None:
    """Return why the character cannot use this weapon or ability now, or None if it can."""
    try:
        orders.check_attack_left(
            view, character, orders.activation_of(turn_state, character), weapon
        )
        if weapon != "plant":
            orders.check_force_points(view, character, weapon)
    except IllegalOrder as error:
        return Message(error.message, error.rule or "")
    return None


def attacks(view: State, unit: Unit, as_ordered: bool) -> list[Attack]:
    """Return an attack, legal or not, for each of a character's weapons on each enemy.

    With `as_ordered`, what it has already done in this activation counts too.
    """
    position, turn_state = Position(view), TurnState.of(view)
    result = attacks_from(position, turn_state if as_ordered else TurnState(), unit.id)
    if result and not _can_still_attack(view, turn_state, position.characters[unit.id]):
        return [replace(attack, badge="") for attack in result]
    return result


def _can_still_attack(view: State, turn_state: TurnState, character: Character) -> bool:
    """Return whether a character has an attack left in this round."""
    activation = orders.activation_of(turn_state, character)
    return character.id not in turn_state.acted and orders.has_attack_left(
        view, character, activation
    )


def attacks_from(position: Position, turn_state: TurnState, name: str) -> list[Attack]:
    """Return a character's attacks in a position that may lie ahead, such as after a move."""
    view, result = position.state, []
    if (character := position.characters.get(name)) is None:
        return []
    for weapon in orders.weapons_of(character):
        targeting = Targeting(position, character.id, weapon)
        label = "" if weapon == ATTACK else ability_name(weapon)
        refusal = _refusal(view, turn_state, character, weapon)
        for target in targeting.enemies:
            verdict = targeting.verdict(target)
            message = attack_explanation.verdict_message(targeting, target, verdict)
            if verdict.legal and (
                others := power_targets.attack_targets(position, character, weapon, target)[1:]
            ):
                text = _("{why}; also hits {units}").format(
                    why=message.text, units=unit_names(view, (e.id for e in others))
                )
                message = Message(text, message.rule, message.tone)
            legal = verdict.legal and not refusal
            order = make_order(
                "attack",
                unit=character.id,
                target=target.id,
                weapon="" if weapon == ATTACK else weapon,
            )
            result.append(
                Attack(
                    target.id,
                    weapon,
                    label,
                    refusal if refusal and verdict.legal else message,
                    order if legal else None,
                    hit_chance(character, target, verdict.cover) if legal else 0.0,
                    cover=verdict.cover,
                    badge=attack_explanation.verdict_badge(targeting, target, verdict),
                )
            )
    return result


def choices(view: State, unit: Unit) -> list[Choice]:
    """Return the orders that need no target: area powers, planting, and ending the activation."""
    turn_state = TurnState.of(view)
    try:
        orders.check_turn(view, turn_state, unit.id)
    except IllegalOrder:
        return []
    if view.viewer not in (GM, unit.side):
        return []
    position, result = Position(view), []
    character = position.characters[unit.id]
    for ability in (each for each in AREA_POWERS if each in character.abilities):
        victims = power_targets.area_targets(position, character, ability)
        names = ", ".join(
            _("{unit} (ally)").format(unit=unit_name(view, victim.id))
            if victim.side == character.side
            else unit_name(view, victim.id)
            for victim in victims
        )
        text = _("Hits {units} (force points: {cost})") if victims else _("It would hit nobody.")
        friendly = any(each.side == character.side for each in victims)
        message = Message(
            text.format(units=names, cost=power_of(view, ability, character.powers).cost),
            rule_of(ability),
            "risky" if friendly else "plain",
        )
        refusal = _refusal(view, turn_state, character, ability)
        result.append(
            Choice(
                ability_name(ability),
                make_order("use", unit=character.id, ability=ability),
                refusal or message,
                disabled=bool(refusal) or not victims,
                cells=frozenset(each.at for each in victims),
            )
        )
    if objectives.unmet_here(view, turn_state, character, "demolish"):
        refusal = _refusal(view, turn_state, character, "plant")
        message = refusal or Message(_("It takes the place of the attack."), "S28")
        order = make_order("plant", unit=character.id)
        result.append(Choice(_("Plant a charge"), order, message, disabled=bool(refusal)))
    if view.viewer == GM or view.seating == "no-gm":
        result.append(_modifier_choice(turn_state, character))
    return [*result, Choice(_("End its activation"), make_order("end", unit=character.id))]


def _modifier_choice(turn_state: TurnState, character: Character) -> Choice:
    now, most = turn_state.modifiers.get(character.id, Modifier(2)), orders.MAX_MODIFIER
    asks = (
        Field("modifier", N_("Add to its attacks"), default=now.amount, low=-most, high=most),
        Field("reason", N_("Reason"), "text", now.reason),
    )
    return Choice(_("Modifier…"), make_order("modifier", unit=character.id), asks=asks)


def _numbers(view: State, character: Character) -> list[Message]:
    """Return a character's values, or as much of them as may be told."""
    disclosure = disclosure_of(view, character.side)
    if disclosure != "exact":
        word = wound_word(character.health, character.hit_points)
        return [Message(word)] if disclosure == "words" else []
    text = _("Hit points {health} of {full}; defence {defence}, attack {attack:+}, damage {damage}")
    text = text.format(
        health=character.health,
        full=character.hit_points,
        defence=character.defence,
        attack=character.attack,
        damage=character.damage,
    )
    result = [Message(text, tone="risky" if character.health < character.hit_points else "plain")]
    if character.force:
        result.append(
            Message(
                _("Force points {left} of {full}").format(
                    left=character.force_left, full=character.force
                )
            )
        )
    return result


def facts(view: State, unit: Unit) -> list[Message]:
    """Return a character's hit points, numbers and abilities as messages."""
    if (character := Position(view).characters.get(unit.id)) is None:
        return []
    result = _numbers(view, character)
    result += [
        Message(ability_name(key), rule_of(key)) for key in ABILITIES if key in character.abilities
    ]
    result += [Message(text, "S31") for text in cards.own_ability_notes(view, character)]
    if character.has_lightsaber and "lightsaber" not in character.abilities:
        result.append(Message(_("Counts as having a lightsaber"), "S14"))
    if character.commands:
        result.append(
            Message(_("Grants Super Stealth to: {group}").format(group=character.commands), "S10")
        )
    return result
