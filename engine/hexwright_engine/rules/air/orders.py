"""Checking and storing players' orders. An order can be changed until its side hands in."""

from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from hexwright_engine.errors import IllegalOrder, MalformedOrder
from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import GM, State, Unit
from hexwright_engine.rules.air import (
    aerobatics,
    combat,
    damage,
    deployment,
    ground_routes,
    missiles,
)
from hexwright_engine.rules.air.attack_rules import AttackRules, Refusal
from hexwright_engine.rules.air.combatants import Aircraft, GroundUnit, aircraft_of, combatant_of
from hexwright_engine.rules.air.context import AirContext
from hexwright_engine.rules.air.move_rules import PossibleMoves, ordered_move, straight_move
from hexwright_engine.rules.air.tables import FIGURES
from hexwright_engine.rules.air.turn_state import TurnState, acting_group, awaited_sides
from hexwright_engine.rules.air.unit_kinds import KINDS
from hexwright_engine.rules.air.weapons import MISSILE_TYPES, find_weapon, weapon_name, weapons_of
from hexwright_engine.ruleset import notation
from hexwright_engine.ruleset.names import UnitNames, find_unit, unit_name
from hexwright_engine.ruleset.notation import ROLL, Form
from hexwright_engine.ruleset.views import view_of
from hexwright_engine.text import _, join_sentences

_DICE = (ROLL, "[modifier {modifier:number}]")
FORMS = (
    Form(
        "fly",
        "{unit} fly {to:cell}",
        "facing {facing:number}",
        "[altitude {altitude:number}]",
        "[speed {speed:number}]",
        "[via {via:cells}]",
        *_DICE,
    ),
    Form("aerobatics", "{unit} aerobatics {figure:word}", "[aim {aim:text}]", "[allowed]", *_DICE),
    Form("leave", "{unit} leave", *_DICE),
    Form("withdraw", "{unit} withdraw", *_DICE),
    Form("recover", "{unit} recover", *_DICE),
    # The target is a word, to be looked up among what the attacker's side knows.
    Form(
        "attack",
        "{unit} attack {target:word}",
        "with {weapon:word}",
        "[count {count:number}]",
        *_DICE,
    ),
    Form("disengage", "{unit} disengage"),
    Form("hold", "{unit} hold"),
    Form("evade", "{unit} evade", *_DICE),
    Form("eject", "{unit} eject", ROLL),
    Form("cancel", "{unit} cancel", "[attack]"),
)
MOVE_VERBS = ("fly", "aerobatics", "leave", "withdraw", "recover")
ATTACK_VERBS = ("attack", "disengage", "hold")


def check_running(state: State, turn_state: TurnState) -> None:
    """Raise IllegalOrder if the mission is over or a question is unanswered."""
    if turn_state.winners is not None:
        raise IllegalOrder(_("The battle is over."), rule="A6")
    if turn_state.question:
        who = (
            _("the GM")
            if turn_state.question.who == GM
            else state.side_title(turn_state.question.who)
        )
        raise IllegalOrder(
            _("The game is waiting for an answer from {who}.").format(who=who), rule="A5"
        )


def check_turn(state: State, turn_state: TurnState, unit: Unit) -> None:
    """Raise IllegalOrder unless the unit can be given orders now."""
    check_running(state, turn_state)
    deployment.check_setup_finished(state)
    side, player = state.side(unit.side), state.player_of(unit)
    if side is None or side.role != acting_group(state, turn_state):
        waiting = ", ".join(side.title for side in awaited_sides(state, turn_state)) or _("the GM")
        message = _("It is not {unit}'s turn: the game is waiting for {sides}.")
        raise IllegalOrder(message.format(unit=unit_name(state, unit), sides=waiting), rule="A6")
    if side.id in turn_state.done or (player and player.name in turn_state.done):
        raise IllegalOrder(
            _("{unit}'s orders have been handed in.").format(unit=unit_name(state, unit)), rule="A6"
        )


def require_active(state: State, name: str) -> Aircraft | GroundUnit:
    """Return a combatant. Raise IllegalOrder if it is a plain counter, destroyed or absent."""
    if state.units[name].kind not in KINDS:
        raise IllegalOrder(
            _("{unit} is only a counter: the GM moves it.").format(unit=unit_name(state, name))
        )
    combatant = combatant_of(state, state.units[name])
    if combatant.destroyed:
        raise IllegalOrder(
            _("{unit} has been destroyed.").format(unit=unit_name(state, name)), rule="A31"
        )
    if combatant.absent:
        raise IllegalOrder(
            _("{unit} is not in the battle.").format(unit=unit_name(state, name)), rule="A16"
        )
    return combatant


def require_aircraft(state: State, name: str) -> Aircraft:
    """Return an active aircraft. Raise IllegalOrder for any other unit."""
    if state.units[name].kind != "aircraft":
        raise IllegalOrder(
            _("{unit} is not an aircraft.").format(unit=unit_name(state, name)), rule="A7"
        )
    require_active(state, name)
    return aircraft_of(state, name)


def require_movable(state: State, turn_state: TurnState, name: str) -> Aircraft:
    """Return an active aircraft. Raise IllegalOrder if it is stalled or in a dogfight."""
    plane = require_aircraft(state, name)
    if plane.stalled:
        message = _("{unit} is stalled: a test to recover replaces its move.")
        raise IllegalOrder(message.format(unit=unit_name(state, name)), rule="A15")
    if turn_state.dogfight_of(name):
        raise IllegalOrder(
            _("{unit} is in a dogfight, and does not move.").format(unit=unit_name(state, name)),
            rule="A21",
        )
    return plane


def must_leave_map(state: State, plane: Aircraft) -> bool:
    """Return whether the aircraft has no survivable move that stays on the map."""
    return not PossibleMoves(state, plane, plane.speed).can_stay_on_map()


def check_move(state: State, turn_state: TurnState, order: Order) -> None:
    """Raise IllegalOrder if a movement order is illegal."""
    name = order["unit"]
    if order.verb == "recover":
        if not require_aircraft(state, name).stalled:
            raise IllegalOrder(
                _("{unit} is not stalled.").format(unit=unit_name(state, name)), rule="A15"
            )
        order.check_rolls(1)
        return
    plane = require_movable(state, turn_state, name)
    if order.verb == "fly":
        order.check_rolls(ordered_move(state, plane, order).dice_count)
    elif order.verb == "aerobatics":
        if plane.altitude == 1 and not order.get("allowed"):
            raise IllegalOrder(_("Aerobatics at altitude 1 need the GM's leave."), rule="A12")
        if key := aerobatics.find_preset(state, order["figure"]):
            aerobatics.after_figure(state, plane, key)
        order.check_rolls(1)
    elif order.verb == "withdraw":
        if (exit_move := PossibleMoves(state, plane, plane.speed).exit_move()) is None:
            raise IllegalOrder(
                _("{unit} cannot reach the edge this turn.").format(unit=unit_name(state, name)),
                rule="A16",
            )
        order.check_rolls(exit_move.dice_count)
    elif must_leave_map(state, plane):
        order.check_rolls(straight_move(state, plane).dice_count)
    else:
        raise IllegalOrder(
            _("{unit} can stay on the map, so it has to.").format(unit=unit_name(state, name)),
            rule="A16",
        )


class AttackPosition(NamedTuple):
    """A unit as it will be when it attacks, with the speed that it will have flown at."""

    combatant: Aircraft | GroundUnit
    all_round: bool = False
    """Whether a figure lets it fire in any direction."""


def current_attack_position(state: State, name: str) -> AttackPosition:
    """Return a unit's attack position without a move. Raise IllegalOrder if it cannot attack."""
    combatant = require_active(state, name)
    if isinstance(combatant, Aircraft) and combatant.stalled:
        raise IllegalOrder(
            _("{unit} is stalled, and cannot attack.").format(unit=unit_name(state, name)),
            rule="A15",
        )
    return AttackPosition(combatant)


def ordered_attack_position(state: State, turn_state: TurnState, name: str) -> AttackPosition:
    """Return a unit's attack position if its ordered move succeeds.

    Raise IllegalOrder if that move leaves it no attack.
    """
    plane, order = current_attack_position(state, name).combatant, turn_state.moves.get(name)
    if not isinstance(plane, Aircraft):
        return AttackPosition(ground_routes.next_move(state.board.grid, plane)[1])
    if turn_state.dogfight_of(name):
        return AttackPosition(plane)
    if order and order.verb == "fly":
        altitude = order.get("altitude", plane.altitude)
        return AttackPosition(
            replace(plane, at=order.cell("to"), facing=order["facing"], altitude=altitude)
        )
    if order and order.verb == "aerobatics":
        if (key := aerobatics.find_preset(state, order["figure"])) is None:
            # The GM has yet to set the figure's effect, so allow any direction for now.
            return AttackPosition(plane, all_round=True)
        after = replace(aerobatics.after_figure(state, plane, key), speed=plane.speed)
        return AttackPosition(after, FIGURES.entry(state, key)["all_round"])
    ahead = state.board.grid.ahead(plane.at, plane.facing, plane.speed)
    if order or len(straight_move(state, plane).legs) <= plane.speed:
        raise IllegalOrder(
            _("{unit} leaves the map, and makes no attack.").format(unit=unit_name(state, name)),
            rule="A16",
        )
    return AttackPosition(replace(plane, at=ahead))


def check_attack(view: State, order: Order) -> Order:
    """Return an attack order with its names spelled as in the game, or raise IllegalOrder.

    `view` is that of the attacker's side.
    """
    name, attack_rules = order["unit"], AttackRules(view)
    if order.verb == "disengage":
        current_attack_position(view, name)  # It raises for an aircraft that cannot act.
        if not attack_rules.turn_state.dogfight_of(name):
            raise IllegalOrder(
                _("{unit} is not in a dogfight.").format(unit=unit_name(view, name)), rule="A22"
            )
        return order
    if order.verb == "hold":
        if not isinstance(aa := require_active(view, name), GroundUnit) or not aa.batteries:
            raise IllegalOrder(
                _("Only AA fires without an order, so only AA can hold."), rule="A27"
            )
        return order
    try:
        target = require_active(view, find_unit(view, order["target"]))
    except (MalformedOrder, IllegalOrder) as error:
        raise IllegalOrder(error.message, rule="A17") from None
    combatant, all_round = ordered_attack_position(view, attack_rules.turn_state, name)
    weapons = {weapon.name: weapon for weapon in weapons_of(view, combatant)}
    if (weapon_key := find_weapon(order["weapon"], weapons)) is None:
        message = _("{unit} has no “{weapon}”.").format(
            unit=unit_name(view, name), weapon=order["weapon"]
        )
        has = (
            _("It has: {weapons}.").format(weapons=", ".join(map(weapon_name, weapons)))
            if weapons
            else ""
        )
        raise IllegalOrder(join_sentences(message, has), rule="A17")
    weapon, count = weapons[weapon_key], order.get("count", 1)
    test = attack_rules.assess_attack(combatant, weapon, target, all_round=all_round)
    if isinstance(test, Refusal):
        raise test.error()
    if count != 1 and weapon.type != "bomb":
        raise IllegalOrder(_("Only bombs can be used several at once."), rule="A17")
    if not 1 <= count <= (weapon.left or 1):
        message = _("{unit} can drop 1 to {left}, not {count}.")
        raise IllegalOrder(
            message.format(unit=unit_name(view, name), left=weapon.left, count=count), rule="A24"
        )
    # After the dice to hit may come one for each critical.
    criticals = weapon.type not in MISSILE_TYPES and damage.possible_criticals(
        target, attack_rules.options
    )
    order.check_rolls(combat.attack_dice(combatant, weapon, count) * (2 if criticals else 1))
    return order.with_args(target=target.id, weapon=weapon.name)


def check_evade(view: State, order: Order) -> None:
    """Raise IllegalOrder if an `evade` order is illegal."""
    name, attack_rules = order["unit"], AttackRules(view)
    combatant, incoming = require_active(view, name), attack_rules.turn_state.missiles_at(name)
    if not incoming:
        raise IllegalOrder(
            _("No missile is on its way to {unit}.").format(unit=unit_name(view, name)), rule="A29"
        )
    guided = [
        each
        for each in incoming
        if missiles.miss_cause(attack_rules, each, combatant) != "launcher"
    ]
    order.check_rolls(len(guided) if missiles.can_evade(combatant) else 0)


def _side_view(state: State, turn_state: TurnState, name: str) -> State:
    return view_of(replace(state, play=turn_state.to_stored()), state.units[name].side)


def is_still_legal(state: State, turn_state: TurnState, name: str, order: Order) -> bool:
    """Return whether a stored order, which may come from a file, could be given as it is."""
    if order.verb not in (*MOVE_VERBS, *ATTACK_VERBS, "evade") or order["unit"] != name:
        return False
    with suppress(IllegalOrder, MalformedOrder):
        line = notation.write(order, FORMS, state)
        if notation.parse(line, FORMS, state, UnitNames(state)) != order:
            return False
        if order.verb in MOVE_VERBS:
            check_move(state, turn_state, order)
        elif order.verb in ATTACK_VERBS:
            check_attack(_side_view(state, turn_state, name), order)
        else:
            check_evade(_side_view(state, turn_state, name), order)
        return True
    return False


def apply_order(context: AirContext, order: Order) -> None:
    """Check one of the orders in FORMS and store it. Ejecting and cancelling happen at once."""
    state, turn_state, name = context.state, context.turn_state, order["unit"]
    if order.verb == "eject":
        _eject(context, order)
        return
    check_turn(state, turn_state, state.units[name])
    attacks = turn_state.attacks.get(name, [])
    if order.verb in MOVE_VERBS:
        check_move(state, turn_state, order)
        turn_state.moves[name] = order
        if not all(is_still_legal(state, turn_state, name, attack) for attack in attacks):
            del turn_state.attacks[name]
            context.emit_to((state.units[name].side,), "attack-dropped", unit=name)
    elif order.verb in ATTACK_VERBS:
        order = check_attack(_side_view(state, turn_state, name), order)
        # AA keeps an attack for each of its weapons (A28).
        keeps_others = state.units[name].kind == "aa" and order.verb == "attack"
        others = [
            attack
            for attack in attacks
            if keeps_others and attack.get("weapon", order["weapon"]) != order["weapon"]
        ]
        turn_state.attacks[name] = [*others, order]
    elif order.verb == "evade":
        check_evade(_side_view(state, turn_state, name), order)
        turn_state.evades[name] = order
    elif not (attacks if order.get("attack") else turn_state.orders_of(name)):
        raise IllegalOrder(
            _("{unit} has no order to cancel.").format(unit=unit_name(context.state, name))
        )
    elif order.get("attack"):
        del turn_state.attacks[name]
    else:
        turn_state.clear_orders(name)


def _eject(context: AirContext, order: Order) -> None:
    """Eject a pilot. This is allowed at any moment, even out of turn (A32)."""
    check_running(context.state, context.turn_state)
    name = require_aircraft(context.state, order["unit"]).id
    order.check_rolls(1)
    context.present = frozenset()  # There is no task to come back to, so nothing can be asked.
    damage.eject(context, name, order.typed_roll(0))
    damage.destroy(context, name, "abandoned")
