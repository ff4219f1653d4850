"""The attacks and other orders that a character can be given by a click."""

from msgspec.structs import replace

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.decisions import Choice
from hexwright_engine.model.fields import Field
from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import make_order
from hexwright_engine.model.preview import Attack
from hexwright_engine.model.state import GM, State, Unit
from hexwright_engine.rules.skirmish import (
    activation_rules,
    attack_explanation,
    objectives,
    orders,
    power_targets,
)
from hexwright_engine.rules.skirmish.abilities import (
    AREA_POWERS,
    ATTACK,
    ability_name,
    power_of,
    rule_of,
)
from hexwright_engine.rules.skirmish.attack_sums import hit_chance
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
        activation_rules.check_attack_left(
            view, character, activation_rules.activation_of(turn_state, character), weapon
        )
        if weapon != "plant":
            activation_rules.check_force_points(view, character, weapon)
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
    activation = activation_rules.activation_of(turn_state, character)
    return character.id not in turn_state.acted and activation_rules.has_attack_left(
        view, character, activation
    )


def attacks_from(position: Position, turn_state: TurnState, name: str) -> list[Attack]:
    """Return a character's attacks in a position that may lie ahead, such as after a move."""
    if (character := position.characters.get(name)) is None:
        return []
    result = []
    for weapon in activation_rules.weapons_of(character):
        targeting = Targeting(position, character.id, weapon)
        refusal = _refusal(position.state, turn_state, character, weapon)
        result += [_attack(targeting, target, refusal) for target in targeting.enemies]
    return result


def _attack(targeting: Targeting, target: Character, refusal: Message | None) -> Attack:
    """Return one attack. `refusal` is why its weapon cannot be used now, if it cannot."""
    position, character, weapon = targeting.position, targeting.attacker, targeting.weapon
    verdict = targeting.verdict(target)
    message = attack_explanation.verdict_message(targeting, target, verdict)
    if verdict.legal and refusal:
        message = refusal
    elif verdict.legal:
        _target, *others = power_targets.attack_targets(position, character, weapon, target)
        if others:
            names = unit_names(position.state, (each.id for each in others))
            text = _("{why}; also hits {units}").format(why=message.text, units=names)
            message = replace(message, text=text)
    legal, power = verdict.legal and not refusal, "" if weapon == ATTACK else weapon
    return Attack(
        target.id,
        weapon,
        ability_name(power) if power else "",
        message,
        make_order("attack", unit=character.id, target=target.id, weapon=power) if legal else None,
        hit_chance(character, target, verdict.cover) if legal else 0.0,
        cover=verdict.cover,
        badge=attack_explanation.verdict_badge(targeting, target, verdict),
    )


def choices(view: State, unit: Unit) -> list[Choice]:
    """Return the orders that need no target: area powers, planting, and ending the activation."""
    turn_state = TurnState.of(view)
    try:
        activation_rules.check_turn(view, turn_state, unit.id)
    except IllegalOrder:
        return []
    if view.viewer not in (GM, unit.side):
        return []
    position = Position(view)
    character = position.characters[unit.id]
    result = [
        _area_power_choice(position, turn_state, character, ability)
        for ability in AREA_POWERS
        if ability in character.abilities
    ]
    if objectives.unmet_here(view, turn_state, character, "demolish"):
        refusal = _refusal(view, turn_state, character, "plant")
        message = refusal or Message(_("It takes the place of the attack."), "S28")
        order = make_order("plant", unit=character.id)
        result.append(Choice(_("Plant a charge"), order, message, disabled=bool(refusal)))
    if view.viewer == GM or view.seating == "no-gm":
        result.append(_modifier_choice(turn_state, character))
    return [*result, Choice(_("End its activation"), make_order("end", unit=character.id))]


def _area_power_choice(
    position: Position, turn_state: TurnState, character: Character, ability: str
) -> Choice:
    """Return the order to use an area power, with whom it would hit."""
    view, victims = position.state, power_targets.area_targets(position, character, ability)
    names = ", ".join(
        _("{unit} (ally)").format(unit=unit_name(view, victim.id))
        if victim.side == character.side
        else unit_name(view, victim.id)
        for victim in victims
    )
    text = _("Hits {units} (force points: {cost})") if victims else _("It would hit nobody.")
    text = text.format(units=names, cost=power_of(view, ability, character.powers).cost)
    hits_ally = any(each.side == character.side for each in victims)
    refusal = _refusal(view, turn_state, character, ability)
    return Choice(
        ability_name(ability),
        make_order("use", unit=character.id, ability=ability),
        refusal or Message(text, rule_of(ability), "risky" if hits_ally else "plain"),
        disabled=bool(refusal) or not victims,
        cells=frozenset(each.at for each in victims),
    )


def _modifier_choice(turn_state: TurnState, character: Character) -> Choice:
    now, most = turn_state.modifiers.get(character.id, Modifier(2)), orders.MAX_MODIFIER
    asks = (
        Field("modifier", N_("Add to its attacks"), default=now.amount, low=-most, high=most),
        Field("reason", N_("Reason"), "text", now.reason),
    )
    return Choice(_("Modifier…"), make_order("modifier", unit=character.id), asks=asks)
