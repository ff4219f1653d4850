"""What a character can do with a click, and what is known of it at a glance."""

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.decisions import Choice
from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import make_order
from hexwright_engine.model.preview import Attack
from hexwright_engine.model.state import GM, State, Unit
from hexwright_engine.rules.skirmish import attack_explanation, objectives, orders, power_targets
from hexwright_engine.rules.skirmish.abilities import (
    ABILITIES,
    AREA_POWERS,
    ATTACK,
    ability_name,
    power_of,
    rule_of,
)
from hexwright_engine.rules.skirmish.position import Position
from hexwright_engine.rules.skirmish.targeting import Targeting, hit_chance
from hexwright_engine.rules.skirmish.turn_state import TurnState
from hexwright_engine.rules.skirmish.unit_kinds import Character, living_characters
from hexwright_engine.text import _


def _barrier(view: State, play: TurnState, who: Character, weapon: str) -> Message | None:
    try:
        orders.check_attack_left(who, orders.activation_of(play, who.id), weapon)
        if weapon != "plant":
            orders.check_force_points(view, who, weapon)
    except IllegalOrder as error:
        return Message(error.message, error.rule or "")
    return None


def attacks(view: State, unit: Unit, as_ordered: bool) -> list[Attack]:
    """`as_ordered` also minds what is left of its activation, and its force points."""
    position, play, found = Position(view), TurnState.of(view), []
    if (who := position.characters.get(unit.id)) is None:
        return []
    for weapon in orders.weapons_of(who):
        aim = Targeting(position, who.id, weapon)
        label = "" if weapon == ATTACK else ability_name(weapon)
        barrier = _barrier(view, play if as_ordered else TurnState(), who, weapon)
        for target in aim.enemies:
            verdict = aim.verdict(target)
            remark = attack_explanation.verdict_message(aim, target, verdict)
            if verdict.legal and (
                others := power_targets.attack_targets(position, who, weapon, target)[1:]
            ):
                text = _("{why}; also hits {units}").format(
                    why=remark.text, units=", ".join(e.id for e in others)
                )
                remark = Message(text, remark.rule, remark.tone)
            legal = verdict.legal and not barrier
            order = make_order(
                "attack", unit=who.id, target=target.id, weapon="" if weapon == ATTACK else weapon
            )
            found.append(
                Attack(
                    target.id,
                    weapon,
                    label,
                    barrier if barrier and verdict.legal else remark,
                    order if legal else None,
                    hit_chance(who, target, verdict.cover) if legal else 0.0,
                    cover=verdict.cover,
                    badge=attack_explanation.verdict_badge(aim, target, verdict),
                )
            )
    return found


def choices(view: State, unit: Unit) -> list[Choice]:
    play = TurnState.of(view)
    try:
        orders.check_turn(view, play, unit.id)
    except IllegalOrder:
        return []
    if view.viewer not in (GM, unit.side):
        return []
    position, found = Position(view), []
    who = position.characters[unit.id]
    for ability in (each for each in AREA_POWERS if each in who.abilities):
        victims = power_targets.area_targets(position, who, ability)
        names = ", ".join(
            _("{unit} (ally)").format(unit=v.id) if v.side == who.side else v.id for v in victims
        )
        text = _("Hits {units}, for {cost} force points") if victims else _("It would hit nobody.")
        friendly = any(each.side == who.side for each in victims)
        remark = Message(
            text.format(units=names, cost=power_of(view, ability).cost),
            rule_of(ability),
            "risky" if friendly else "plain",
        )
        barrier = _barrier(view, play, who, ability)
        found.append(
            Choice(
                ability_name(ability),
                make_order("use", unit=who.id, ability=ability),
                barrier or remark,
                disabled=bool(barrier) or not victims,
                cells=frozenset(each.at for each in victims),
            )
        )
    if objectives.unmet_here(view, play, who, "demolish"):
        barrier = _barrier(view, play, who, "plant")
        remark = barrier or Message(_("It takes the place of the attack."), "S28")
        order = make_order("plant", unit=who.id)
        found.append(Choice(_("Plant a charge"), order, remark, disabled=bool(barrier)))
    return [*found, Choice(_("End its activation"), make_order("end", unit=who.id))]


def facts(view: State, unit: Unit) -> list[Message]:
    if (who := living_characters(view).get(unit.id)) is None:
        return []
    text = _("Hit points {health} of {full}; defence {defence}, attack {attack:+}, damage {damage}")
    text = text.format(
        health=who.health,
        full=who.hit_points,
        defence=who.defence,
        attack=who.attack,
        damage=who.damage,
    )
    found = [Message(text, tone="risky" if who.health < who.hit_points else "plain")]
    if who.force:
        found.append(
            Message(_("Force points {left} of {full}").format(left=who.force_left, full=who.force))
        )
    found += [Message(ability_name(key), rule_of(key)) for key in ABILITIES if key in who.abilities]
    if who.has_lightsaber and "lightsaber" not in who.abilities:
        found.append(Message(_("Counts as having a lightsaber"), "S14"))
    if who.commands:
        found.append(
            Message(_("Grants Super Stealth to: {group}").format(group=who.commands), "S10")
        )
    return found
