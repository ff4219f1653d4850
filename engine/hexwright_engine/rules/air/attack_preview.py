"""Previews of attacks: each weapon against each known enemy, and the enemy's fire in return."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec.structs import replace

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.display import Area, Link
from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import make_order
from hexwright_engine.model.preview import Attack, Preview
from hexwright_engine.model.state import GM, State, Unit
from hexwright_engine.rules.air import d20, missiles, orders
from hexwright_engine.rules.air.attack_rules import AttackRules, Refusal
from hexwright_engine.rules.air.combat import attack_dice
from hexwright_engine.rules.air.combatants import (
    Aircraft,
    GroundUnit,
    active_combatant,
    active_combatants,
)
from hexwright_engine.rules.air.d20 import Test
from hexwright_engine.rules.air.detection import in_sector
from hexwright_engine.rules.air.orders import AttackPosition
from hexwright_engine.rules.air.turn_state import Missile
from hexwright_engine.rules.air.weapons import Weapon, table_weapon, weapon_name, weapons_of
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.ruleset.views import view_of
from hexwright_engine.text import _, format_percent, natural_sort_key, ngettext

AIM_COLOUR, DANGER_COLOUR = "#69db7c", "#ff5c5c"
SECTOR_COLOUR = "#ffffff"
_MIN_SECTOR_LENGTH = 3


def attack_rules_for_side(view: State, side: str) -> AttackRules:
    """Return the attack rules for a side's view, so that the GM is offered no more than it is."""
    return AttackRules(view_of(view, side) if view.viewer == GM else view)


def _enemies(
    attack_rules: AttackRules, combatant: Aircraft | GroundUnit
) -> list[Aircraft | GroundUnit]:
    enemies = [
        other for other in active_combatants(attack_rules.state) if other.enemy != combatant.enemy
    ]
    return sorted(enemies, key=lambda other: natural_sort_key(other.id))


def attacks_of(view: State, unit: Unit, *, as_ordered: bool) -> list[Attack]:
    """Return a unit's attacks, legal or not, from the end of its ordered move or from here."""
    attack_rules = attack_rules_for_side(view, unit.side)
    if (combatant := active_combatant(attack_rules.state, unit.id)) is None:
        return []
    side_view, turn_state = attack_rules.state, attack_rules.turn_state
    try:
        if as_ordered:
            position = orders.ordered_attack_position(side_view, turn_state, unit.id)
        else:
            position = orders.current_attack_position(side_view, unit.id)
    except IllegalOrder as error:
        why = Message(error.message, error.rule or "")
        every = attacks_from(attack_rules, AttackPosition(combatant))
        return [Attack(each.target, each.weapon, each.label, why) for each in every]
    return attacks_from(attack_rules, position)


def attacks_from(attack_rules: AttackRules, position: AttackPosition) -> list[Attack]:
    """Return every weapon against every known enemy, with its odds or why it is illegal."""
    combatant, weapons = position.combatant, weapons_of(attack_rules.state, position.combatant)
    modifier = attack_rules.turn_state.visible_modifier(combatant.id, "attack")
    ordered = {
        (order.get("target"), order.get("weapon"))
        for order in attack_rules.turn_state.attacks.get(combatant.id, ())
    }
    attacks = []
    for target in _enemies(attack_rules, combatant):
        for weapon in weapons:
            head = target.id, weapon.name, weapon_name(weapon.name)
            test = attack_rules.assess_attack(
                combatant, weapon, target, all_round=position.all_round
            )
            if isinstance(test, Refusal):
                attacks.append(Attack(*head, Message(test.error().message, test.rule)))
                continue
            text = test.describe_odds(attack_rules.options, modifier)
            if test.margin_is_damage:
                text = _("{odds}; what is left after the roll is damage").format(odds=text)
            attacks.append(
                Attack(
                    *head,
                    Message(text, test.rule, "good"),
                    make_order("attack", unit=combatant.id, target=target.id, weapon=weapon.name),
                    test.chance(attack_rules.options, modifier),
                    max_count=weapon.left if weapon.type == "bomb" and weapon.left else 1,
                    ordered=head[:2] in ordered,
                )
            )
    return attacks


def preview_move_end(attack_rules: AttackRules, plane: Aircraft, new_speed: int) -> Preview:
    """Return the best attacks and the threats at the end of a move, its sector, and one range.

    `plane` is where its move would end, with the speed that it flew at. The range is that of the
    weapon with the best chance, if any could hit.
    """
    position, best = AttackPosition(plane), dict[str, Attack]()
    legal = (attack for attack in attacks_from(attack_rules, position) if attack.order)
    for attack in sorted(legal, key=lambda each: -each.chance):
        best.setdefault(attack.target, attack)
    units = attack_rules.state.units
    links = [
        Link(plane.at, units[attack.target].at, AIM_COLOUR, format_percent(attack.chance))
        for attack in best.values()
    ]
    after = replace(plane, speed=new_speed)
    incoming = attack_rules.turn_state.missiles_at(plane.id)
    messages = [missile_message(attack_rules, each, after) for each in incoming]
    summary = [missile_message(attack_rules, each, after, short=True) for each in incoming]
    sector = sector_cells(attack_rules, plane)
    areas = [Area(sector, SECTOR_COLOUR, _("sector"), filled=True, quiet=True)]
    if first := next(iter(best.values()), None):
        text = _("Can attack {target}: {chance}").format(
            target=unit_name(attack_rules.state, first.target), chance=format_percent(first.chance)
        )
        summary.append(Message(text, tone="good"))
        areas += [area for area in ranges_from(attack_rules, position) if area.name == first.label]
    threats = _threats_to(attack_rules, after)
    messages += [_threat_message(attack_rules, *threat) for threat in threats]
    options = attack_rules.options
    if shooters := {enemy.id: enemy.at for enemy, _weapon, test in threats if test.chance(options)}:
        links += [Link(at, plane.at, DANGER_COLOUR, planned=True) for at in shooters.values()]
        worst = max(test.chance(options) for _enemy, _weapon, test in threats)
        text = ngettext(
            "Under fire from {count} enemy: {chance}",
            "Under fire from {count} enemies: up to {chance}",
            len(shooters),
        ).format(count=len(shooters), chance=format_percent(worst))
        summary.append(Message(text, tone="risky"))
    return Preview(tuple(areas), tuple(links), tuple(messages), summary=tuple(summary))


def _threat_message(
    attack_rules: AttackRules, enemy: Aircraft | GroundUnit, weapon: Weapon, test: Test
) -> Message:
    chance, shots = format_percent(test.chance(attack_rules.options)), attack_dice(enemy, weapon, 1)
    if isinstance(enemy, Aircraft):
        text = _("Under {enemy}'s {weapon}, as it stands now: {chance}")
    else:
        text = _("Under {enemy}'s {weapon}: {chance}")
    text = text.format(
        enemy=unit_name(attack_rules.state, enemy.id),
        weapon=weapon_name(weapon.name),
        chance=f"{chance} × {shots}" if shots > 1 else chance,
    )
    return Message(text, test.rule, "risky")


def _threats_to(
    attack_rules: AttackRules, plane: Aircraft
) -> list[tuple[Aircraft | GroundUnit, Weapon, Test]]:
    """Return the enemy attacks that could be made on an aircraft.

    An enemy aircraft is assumed to have its gun, and the stores that it has been seen to use.
    """
    threats = []
    for enemy in _enemies(attack_rules, plane):
        weapons = weapons_of(attack_rules.state, enemy)
        if isinstance(enemy, Aircraft):
            weapons += [table_weapon(attack_rules.state, name) for name in enemy.used]
        for weapon in (each for each in weapons if each.type != "dogfight"):
            if isinstance(test := attack_rules.assess_attack(enemy, weapon, plane), Test):
                threats.append((enemy, weapon, test))
    return threats


def missile_message(
    attack_rules: AttackRules,
    missile: Missile,
    target: Aircraft | GroundUnit,
    *,
    short: bool = False,
) -> Message:
    """Return what an incoming missile will do to its target; if `short`, without the sum."""
    names = {
        "launcher": unit_name(attack_rules.state, missile.launcher),
        "weapon": weapon_name(missile.weapon),
    }
    if cause := missiles.miss_cause(attack_rules, missile, target):
        text = _("Shakes off {launcher}'s {weapon}")
        if cause == "launcher":
            text = _("{launcher}'s {weapon} has lost its launcher, and will miss")
        return Message(text.format(**names), "A13" if cause == "stratosphere" else "A30", "good")
    if not missiles.can_evade(target):
        return Message(_("{launcher}'s {weapon} will hit").format(**names), "A26", "fatal")
    test = d20.evasion_test(target, missile.accuracy, attack_rules.options)
    modifier = attack_rules.turn_state.visible_modifier(target.id, "evasion")
    if short:
        chance = format_percent(test.chance(attack_rules.options, modifier))
        text = _("Chance to evade {weapon}: {chance}").format(chance=chance, **names)
        return Message(text, test.rule, "fatal")
    odds = test.describe_odds(attack_rules.options, modifier)
    return Message(
        _("Must evade {launcher}'s {weapon}: {odds}").format(odds=odds, **names), test.rule, "fatal"
    )


def _cells_ahead(
    attack_rules: AttackRules, plane: Aircraft, cells: Iterable[Cell]
) -> frozenset[Cell]:
    grid, width = attack_rules.grid, attack_rules.options.sector
    return frozenset(cell for cell in cells if in_sector(grid, plane.at, plane.facing, cell, width))


def sector_cells(attack_rules: AttackRules, plane: Aircraft) -> frozenset[Cell]:
    """Return an aircraft's sector, as far as its radar or any weapon reaches."""
    ranges = (weapon.farthest for weapon in weapons_of(attack_rules.state, plane) if weapon.left)
    near = attack_rules.grid.within(plane.at, max(_MIN_SECTOR_LENGTH, plane.radar, *ranges))
    return _cells_ahead(attack_rules, plane, near)


def ranges_of(view: State, unit: Unit) -> list[Area]:
    """Return what each weapon reaches from the end of a unit's ordered move, or else from here."""
    attack_rules = AttackRules(view)
    if (combatant := active_combatant(view, unit.id)) is None:
        return []
    position = AttackPosition(combatant)
    if view.viewer in (GM, unit.side):
        with suppress(IllegalOrder):  # It leaves the map.
            position = orders.ordered_attack_position(view, attack_rules.turn_state, unit.id)
    return ranges_from(attack_rules, position)


def ranges_from(attack_rules: AttackRules, position: AttackPosition) -> list[Area]:
    """Return the hexes that each weapon reaches, for a target at the same altitude."""
    grid, combatant, areas = attack_rules.grid, position.combatant, []
    for weapon in weapons_of(attack_rules.state, combatant):
        cells = frozenset(
            cell
            for cell in grid.within(combatant.at, weapon.farthest)
            if grid.distance(combatant.at, cell) >= weapon.nearest
        )
        if isinstance(combatant, Aircraft) and weapon.farthest and not position.all_round:
            cells = _cells_ahead(attack_rules, combatant, cells)
            if weapon.type == "rockets":
                row = range(1, weapon.farthest + 1)
                cells &= {grid.ahead(combatant.at, combatant.facing, steps) for steps in row}
        areas.append(Area(cells, AIM_COLOUR, weapon_name(weapon.name)))
    return areas
