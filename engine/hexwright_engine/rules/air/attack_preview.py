"""Previews of attacks: each weapon against each known enemy, and the enemy's fire in return."""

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
from hexwright_engine.rules.air.weapons import Weapon, store_weapon, weapon_name, weapons_of
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.ruleset.views import view_of
from hexwright_engine.text import _, format_percent, natural_sort_key

AIM_COLOUR, DANGER_COLOUR = "#69db7c", "#ff5c5c"
_SECTOR_COLOUR, _RADAR_COLOUR = "#ffffff", "#74c0fc"
_RANGE_COLOURS = ("#ffd43b", "#f783ac", "#b197fc", "#ffa94d")
_MAX_LINES = 4
"""The most attacks, and the most threats, that are listed beside the pointer."""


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


def attacks_of(view: State, unit: Unit, as_ordered: bool) -> list[Attack]:
    """Return a unit's attacks, legal or not, from the end of its ordered move or from here."""
    attack_rules = attack_rules_for_side(view, unit.side)
    if (combatant := active_combatant(attack_rules.state, unit.id)) is None:
        return []
    try:
        if as_ordered:
            return attacks_from(
                attack_rules,
                orders.ordered_attack_position(
                    attack_rules.state, attack_rules.turn_state, unit.id
                ),
            )
        return attacks_from(
            attack_rules, orders.current_attack_position(attack_rules.state, unit.id)
        )
    except IllegalOrder as error:
        why = Message(error.message, error.rule or "")
        every = attacks_from(attack_rules, AttackPosition(combatant))
        return [Attack(each.target, each.weapon, each.label, why) for each in every]


def attacks_from(attack_rules: AttackRules, stance: AttackPosition) -> list[Attack]:
    """Return every weapon against every known enemy, with its odds or why it is illegal."""
    combatant, weapons = stance.combatant, weapons_of(attack_rules.state, stance.combatant)
    modifier = attack_rules.turn_state.visible_modifier(combatant.id, "attack")
    ordered = {
        (g.get("target"), g.get("weapon"))
        for g in attack_rules.turn_state.attacks.get(combatant.id, ())
    }
    attacks = []
    for target in _enemies(attack_rules, combatant):
        for weapon in weapons:
            head = target.id, weapon.name, weapon_name(weapon.name)
            test = attack_rules.assess_attack(combatant, weapon, target, all_round=stance.all_round)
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
    """Return the attacks, threats and ranges at the end of a move.

    `plane` is where its move would end, with the speed that it flew at.
    """
    links: list[Link] = []
    best: dict[str, Attack] = {}
    for attack in attacks_from(attack_rules, AttackPosition(plane)):
        if attack.order and (
            attack.target not in best or attack.chance > best[attack.target].chance
        ):
            best[attack.target] = attack
    messages = []
    for attack in best.values():
        links.append(
            Link(
                plane.at,
                attack_rules.state.units[attack.target].at,
                AIM_COLOUR,
                format_percent(attack.chance),
            )
        )
        text = _("Can attack {target} with {weapon}: {chance}")
        text = text.format(
            target=unit_name(attack_rules.state, attack.target),
            weapon=attack.label,
            chance=format_percent(attack.chance),
        )
        messages.append(Message(text, attack.message.rule, "good"))

    after = replace(plane, speed=new_speed)
    dangers = []
    for enemy, weapon, test in _threats_to(attack_rules, after):
        chance, shots = (
            format_percent(test.chance(attack_rules.options)),
            attack_dice(enemy, weapon, 1),
        )
        if isinstance(enemy, Aircraft):
            text = _("Under {enemy}'s {weapon}, as it stands now: {chance}")
        else:
            text = _("Under {enemy}'s {weapon}: {chance}")
        chance += f" × {shots}" if shots > 1 else ""
        text = text.format(
            enemy=unit_name(attack_rules.state, enemy.id),
            weapon=weapon_name(weapon.name),
            chance=chance,
        )
        dangers.append(Message(text, test.rule, "risky"))
        links.append(Link(enemy.at, plane.at, DANGER_COLOUR, planned=True))
    incoming = [
        missile_message(attack_rules, each, after)
        for each in attack_rules.turn_state.missiles_at(plane.id)
    ]
    lines = (*incoming, *messages[:_MAX_LINES], *dangers[:_MAX_LINES])
    return Preview(_areas(attack_rules, plane), tuple(links), lines)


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
            weapons += [
                replace(store_weapon(attack_rules.state, enemy, name), left=None)
                for name in enemy.used
            ]
        for weapon in (each for each in weapons if each.type != "dogfight"):
            if isinstance(test := attack_rules.assess_attack(enemy, weapon, plane), Test):
                threats.append((enemy, weapon, test))
    return threats


def missile_message(
    attack_rules: AttackRules, missile: Missile, target: Aircraft | GroundUnit
) -> Message:
    """Return what an incoming missile will do to its target."""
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
    odds = test.describe_odds(
        attack_rules.options, attack_rules.turn_state.visible_modifier(target.id, "evasion")
    )
    return Message(
        _("Must evade {launcher}'s {weapon}: {odds}").format(odds=odds, **names), test.rule, "fatal"
    )


def _areas(attack_rules: AttackRules, plane: Aircraft) -> tuple[Area, ...]:
    grid = attack_rules.grid

    def wedge(nearest: int, farthest: int) -> frozenset[Cell]:
        return frozenset(
            cell
            for cell in grid.within(plane.at, farthest)
            if grid.distance(plane.at, cell) >= nearest
            and in_sector(grid, plane.at, plane.facing, cell, attack_rules.options.sector)
        )

    stores = [w for w in weapons_of(attack_rules.state, plane) if w.left and w.type != "bomb"]
    farthest = max([3, plane.radar, *(weapon.farthest for weapon in stores)])
    areas = [Area(wedge(1, farthest), _SECTOR_COLOUR, _("sector"), filled=True)]
    if plane.radar:
        areas.append(
            Area(wedge(1, plane.radar), _RADAR_COLOUR, _("radar {range}").format(range=plane.radar))
        )
    for index, weapon in enumerate(stores):
        cells = wedge(weapon.nearest, weapon.farthest)
        if weapon.type == "rockets":
            row = range(max(1, weapon.nearest), weapon.farthest + 1)
            cells &= {grid.ahead(plane.at, plane.facing, steps) for steps in row}
        areas.append(
            Area(
                cells,
                _RANGE_COLOURS[index % len(_RANGE_COLOURS)],
                f"{weapon.name} {weapon.farthest}",
            )
        )
    return tuple(areas)
