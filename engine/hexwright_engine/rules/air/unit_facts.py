"""What is said of a unit at a glance: its condition, its weapons and its alerts."""

from msgspec.structs import asdict

from hexwright_engine.model.disclosure import condition_word
from hexwright_engine.model.messages import Message
from hexwright_engine.model.state import GM, State, Unit
from hexwright_engine.rules.air import (
    attack_preview,
    cards,
    d20,
    deployment,
    event_text,
)
from hexwright_engine.rules.air.attack_rules import AttackRules
from hexwright_engine.rules.air.combatants import (
    Aircraft,
    GroundUnit,
    active_combatant,
    combatant_of,
)
from hexwright_engine.rules.air.disclosure import disclosure_of_unit, is_disclosed
from hexwright_engine.rules.air.traits import traits_text
from hexwright_engine.rules.air.unit_kinds import KINDS, pilot_of
from hexwright_engine.rules.air.weapons import Weapon, range_text, weapon_name, weapons_of
from hexwright_engine.ruleset.names import unit_names
from hexwright_engine.text import _


def unit_condition(view: State, unit: Unit) -> list[Message]:
    """Return a combatant's durability, and an aircraft's flight and pilot."""
    combatant = combatant_of(view, unit)
    if not combatant.is_active:
        return [Message(_("Destroyed.") if combatant.destroyed else _("Not in the battle."))]
    full = cards.full_health(view, unit)
    disclosure, facts = disclosure_of_unit(view, unit.id), []
    if disclosure == "exact":
        text = _("Durability {health} of {full}").format(health=combatant.health, full=full)
        facts.append(Message(text, tone="risky" if combatant.health < full else "plain"))
    elif disclosure == "words":
        facts.append(Message(condition_word(combatant.health, full).capitalize()))
    if pilot := pilot_of(view, unit.id):
        facts.append(Message(_("Pilot: {pilot}").format(pilot=pilot)))
    if isinstance(combatant, Aircraft):
        text = _("Altitude {altitude}, speed {speed}, facing {facing}").format(
            altitude=combatant.altitude, speed=combatant.speed, facing=combatant.facing
        )
        facts.append(Message(text))
    return facts


def unit_facts(view: State, unit: Unit) -> list[Message]:
    """Return the lines that summarise a unit's condition and weapons."""
    if unit.kind not in KINDS:
        return []
    combatant, facts = combatant_of(view, unit), unit_condition(view, unit)
    if not combatant.is_active:
        return facts
    if isinstance(combatant, GroundUnit) and (route := cards.route_text(view, combatant)):
        facts.append(Message(route, "A39"))
    if isinstance(combatant, Aircraft) and combatant.used and not combatant.stores:
        used = cards.counted_weapons(combatant.used)
        facts.append(Message(_("Has used: {stores}").format(stores=used)))
    if is_disclosed(view, unit.id):
        weapons = (w for w in weapons_of(view, combatant) if w.type not in ("gun", "dogfight"))
        facts += [Message(_weapon_text(weapon)) for weapon in weapons]
    facts += unit_alerts(view, unit)
    if combatant.traits and view.viewer == GM:
        facts.append(Message(traits_text(combatant.traits)))
    return facts


def unit_alerts(view: State, unit: Unit) -> list[Message]:
    """Return what needs attention just now: a stall, a dogfight, missiles and modifiers."""
    if (combatant := active_combatant(view, unit.id)) is None:
        return []
    attack_rules, alerts = AttackRules(view), []
    if deployment.is_placeable(unit):
        alerts.append(Message(_("To place it, choose a lit hex."), "A37"))
    if fight := attack_rules.turn_state.dogfight_of(unit.id):
        others = unit_names(view, (name for name in fight if name != unit.id))
        text = _("In a dogfight with {units}").format(units=others)
        alerts.append(Message(text, "A21", "risky"))
    if not is_disclosed(view, unit.id):  # The sums below would give its values away.
        return alerts
    if isinstance(combatant, Aircraft) and combatant.stalled:
        odds = d20.stall_test(combatant).describe_odds(attack_rules.options)
        alerts.append(Message(_("Stalled. To recover: {odds}").format(odds=odds), "A15", "fatal"))
    turn_state = attack_rules.turn_state
    alerts += [
        attack_preview.missile_message(attack_rules, missile, combatant)
        for missile in turn_state.missiles_at(unit.id)
        if is_disclosed(view, missile.launcher)
    ]
    alerts += [
        Message(event_text.modifier_text(asdict(modifier), view), "A5")
        for modifier in turn_state.modifiers
        if modifier.unit == unit.id
    ]
    return alerts


def _weapon_text(weapon: Weapon) -> str:
    name = weapon_name(weapon.name) + ("" if weapon.left is None else f" × {weapon.left}")
    if weapon.ceiling:
        text = _("{name}: range {reach}, ceiling {ceiling}, damage {damage}")
    elif weapon.farthest:
        text = _("{name}: range {reach}, damage {damage}")
    else:
        text = _("{name}: damage {damage}")
    reach = range_text(weapon)
    return text.format(name=name, reach=reach, ceiling=weapon.ceiling, damage=weapon.damage)
