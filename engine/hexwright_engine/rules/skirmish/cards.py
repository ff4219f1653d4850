"""A character's card, with a line on what each of its abilities does, and its short facts."""

from collections.abc import Iterator

from msgspec.structs import asdict

from hexwright_engine.model.cards import Card, Stat, WeaponLine
from hexwright_engine.model.disclosure import disclosure_of
from hexwright_engine.model.messages import Message
from hexwright_engine.model.state import State, Unit
from hexwright_engine.rules.skirmish.abilities import (
    ABILITIES,
    POWERS,
    ability_name,
    power_of,
    rule_of,
)
from hexwright_engine.rules.skirmish.disclosure import wound_word
from hexwright_engine.rules.skirmish.own_abilities import describe, describe_received, own_abilities
from hexwright_engine.rules.skirmish.position import Position
from hexwright_engine.rules.skirmish.unit_kinds import CHARACTER, Character, character_of
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.text import N_, _

_NO_TARGET_IN_COVER = N_("cannot be attacked while it has cover")
_WIDE_THROW = N_("attack × {attacks} on an enemy in sight and on each enemy adjacent to that one")
_TRAITS = {
    "stealth": N_("in cover, cannot be attacked from farther than {range}"),
    "accurate-shot": N_("may attack an enemy in cover that is not the nearest"),
    "super-stealth": _NO_TARGET_IN_COVER,
    "cloaked": _NO_TARGET_IN_COVER,
    "invisible": N_("can be attacked only from an adjacent square"),
    "diplomat": N_("cannot be attacked by anyone who sees another enemy"),
    "draw-fire": N_("may try to draw an attack that is aimed at an ally within {range}"),
    "melee": N_("attacks only adjacent enemies"),
    "evade": N_("avoids a ranged hit on a roll of {save} or more"),
    "double-attack": N_("attacks twice if it does not move"),
}
_POWERS = {
    "lightsaber-throw": N_("attack × {attacks} at range"),
    "force-alter": N_("an enemy within {range} rolls its hit again"),
    "force-burst": N_("{damage} damage to everyone else within {range}"),
    "force-repulse": N_("{damage} damage to everyone else within {cost}"),
    "force-storm": N_("{damage} damage to everyone adjacent"),
    "lightsaber-sweep": N_("attack × {attacks} on each adjacent character"),
    "lightsaber-throw-3": _WIDE_THROW,
    "lightsaber-throw-5": _WIDE_THROW,
    "kohun-infestation": N_("attack × {attacks} on an enemy within {range}, even out of sight"),
    "sith-hatred": N_("{damage} damage to enemies within {range} as its activation ends"),
    "sith-sorcery": N_("stuns each enemy within {range} that rolls under {save}"),
    "whirlwind-attack": N_("attack × {attacks} on each adjacent enemy"),
}


def card(view: State, unit: Unit) -> Card | None:
    """Return a character's card, with no more of an enemy's values than may be told."""
    if unit.kind != CHARACTER.id:
        return None
    character, name = character_of(view, unit), unit_name(view, unit)
    of_type = CHARACTER.type_name(unit.type)
    subtitle = "" if of_type in name else of_type
    if character.destroyed:
        return Card(name, subtitle, notes=(_("Defeated."),))
    character = Position(view).characters[unit.id]
    disclosure, stats = disclosure_of(view, unit.side), []
    if disclosure == "exact":
        stats = list(_stats(character))
    elif disclosure == "words":
        stats = [Stat(_("Condition"), wound_word(character.health, character.hit_points))]
    powers = tuple(
        WeaponLine(
            ability_name(key), _power_text(view, character, key) if disclosure == "exact" else ""
        )
        for key in _POWERS
        if key in character.abilities
    )
    notes = [*_notes(view, character), *_own_ability_notes(view, character)]
    if text := CHARACTER.values(view, unit)["notes"]:
        notes.append(text)
    return Card(name, subtitle, tuple(stats), powers, tuple(notes))


def _own_ability_notes(view: State, character: Character) -> Iterator[str]:
    """Yield the GM's own abilities that a character has, and then what else affects it now."""
    names = dict.fromkeys(character.own_abilities)
    if disclosure_of(view, character.side) != "exact":
        yield from names
        return
    abilities = own_abilities(view)
    yield from (f"{name} – {describe(abilities[name])}" for name in names)
    for bonus in character.bonuses:
        if bonus.name not in names or bonus.affects in ("allies", "enemies"):
            yield _("Affected by {effect}").format(effect=describe_received(bonus))


def _stats(character: Character) -> Iterator[Stat]:
    share = _("{left} of {full}")
    yield Stat(_("Hit points"), share.format(left=character.health, full=character.hit_points))
    yield Stat(_("Defence"), str(character.defence))
    yield Stat(_("Attack"), f"{character.attack:+}")
    yield Stat(_("Damage"), str(character.damage))
    yield Stat(_("Speed"), str(character.speed))
    if character.force:
        yield Stat(_("Force points"), share.format(left=character.force_left, full=character.force))
    if character.cost:
        yield Stat(_("Cost in points"), str(character.cost))


def _power_text(view: State, character: Character, key: str) -> str:
    power = power_of(view, key, character.powers)
    effect = _(_POWERS[key]).format(**asdict(power))
    if not power.cost:
        return effect
    return _("{effect} (force points: {cost})").format(effect=effect, cost=power.cost)


def _notes(view: State, character: Character) -> Iterator[str]:
    for key in ABILITIES:
        if key not in character.abilities or key in _POWERS:
            continue
        numbers = asdict(power_of(view, key, character.powers)) if key in POWERS.standard else {}
        name = ability_name(key)
        yield f"{name}: {_(_TRAITS[key]).format(**numbers)}" if key in _TRAITS else name
    if character.commands:
        yield _("Grants Super Stealth to: {group}").format(group=character.commands)


def facts(view: State, unit: Unit) -> list[Message]:
    """Return a character's hit points, numbers and abilities as messages."""
    if (character := Position(view).characters.get(unit.id)) is None:
        return []
    result = _number_facts(view, character)
    result += [
        Message(ability_name(key), rule_of(key)) for key in ABILITIES if key in character.abilities
    ]
    result += [Message(text, "S31") for text in _own_ability_notes(view, character)]
    if character.has_lightsaber and "lightsaber" not in character.abilities:
        result.append(Message(_("Counts as having a lightsaber"), "S14"))
    if character.commands:
        result.append(
            Message(_("Grants Super Stealth to: {group}").format(group=character.commands), "S10")
        )
    return result


def _number_facts(view: State, character: Character) -> list[Message]:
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
