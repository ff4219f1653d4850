"""Resolution of one unit's attack, with its dice (A17 to A28)."""

from typing import Any

from msgspec.structs import replace

from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.rules.air import damage, dogfight
from hexwright_engine.rules.air.attack_rules import AttackRules, Refusal
from hexwright_engine.rules.air.combatants import (
    Aircraft,
    GroundUnit,
    active_combatant,
    active_combatants,
    combatant_of,
)
from hexwright_engine.rules.air.context import AirContext, TestResult
from hexwright_engine.rules.air.d20 import Test
from hexwright_engine.rules.air.detection import knows, reveal
from hexwright_engine.rules.air.tables import FIGURES
from hexwright_engine.rules.air.turn_state import Missile
from hexwright_engine.rules.air.weapons import MISSILE_TYPES, Weapon, weapons_of
from hexwright_engine.text import natural_sort_key

NEAR_MISS_MARGIN = 3  # A24


def attack_dice(attacker: Aircraft | GroundUnit, weapon: Weapon, count: int) -> int:
    """Return how many dice an attack rolls to hit."""
    return attacker.shots if isinstance(attacker, GroundUnit) and weapon.type == "aa-gun" else count


def resolve_attacks(context: AirContext, name: str) -> None:
    """Carry out a unit's attacks for this turn. AA with no order picks its own targets."""
    combatant = active_combatant(context.state, name)
    orders = context.turn_state.attacks.get(name, [])
    if isinstance(combatant, Aircraft):
        _resolve_aircraft_attack(context, combatant, orders[0] if orders else None)
    elif combatant and not any(order.verb == "hold" for order in orders):
        for weapon in weapons_of(context.state, combatant):
            order = next((each for each in orders if each["weapon"] == weapon.name), None)
            if order is None:
                attack_rules = AttackRules(context.state, context.turn_state)
                order = default_aa_attack(attack_rules, combatant, weapon)
            if order:
                _resolve_attack(context, combatant, order)


def _resolve_aircraft_attack(context: AirContext, plane: Aircraft, order: Order | None) -> None:
    fight = context.turn_state.dogfight_of(plane.id)
    if plane.id not in context.turn_state.flown or (
        order and order.verb == "disengage" and not fight
    ):
        if order:
            context.emit_to((plane.side,), "dropped", unit=plane.id)
    elif order and order.verb == "disengage":
        dogfight.leave(context, plane.id)
    else:
        if fight and (order is None or order["target"] not in fight):
            weakest = dogfight.opponents(context.state, fight, plane)[0]
            order = make_order("attack", unit=plane.id, target=weakest.id, weapon="dogfight")
        if order:
            _resolve_attack(
                context, replace(plane, speed=context.turn_state.flown[plane.id]), order
            )


def default_aa_attack(attack_rules: AttackRules, aa: GroundUnit, weapon: Weapon) -> Order | None:
    """Return the attack of AA with no order: at the known aircraft it is likeliest to hit."""
    state, ranks = attack_rules.state, {}
    for target in active_combatants(state):
        if not isinstance(target, Aircraft) or target.enemy == aa.enemy:
            continue
        test = attack_rules.assess_attack(aa, weapon, target)
        # It does not give itself away for a shot that cannot hit.
        if not isinstance(test, Test) or not test.chance(attack_rules.options):
            continue
        if knows(state, aa.side, target.id):
            incoming = attack_rules.turn_state.missiles_at(target.id)
            ranks[target.id] = (
                -test.target_number,
                len(incoming) if weapon.type == "sam" else 0,
                attack_rules.grid.distance(aa.at, target.at),
                natural_sort_key(target.id),
            )
    if not ranks:
        return None
    best = min(sorted(ranks), key=ranks.__getitem__)
    return make_order("attack", unit=aa.id, target=best, weapon=weapon.name)


def _resolve_attack(context: AirContext, attacker: Aircraft | GroundUnit, order: Order) -> None:
    state, figure = context.state, context.turn_state.figures.get(attacker.id)
    weapon = next((w for w in weapons_of(state, attacker) if w.name == order["weapon"]), None)
    target = active_combatant(state, order["target"])
    all_round = bool(figure and FIGURES.entry(state, figure)["all_round"])
    test = (
        weapon
        and target
        and AttackRules(state, context.turn_state).assess_attack(
            attacker, weapon, target, all_round=all_round
        )
    )
    known = target and knows(state, attacker.side, target.id)  # The GM may have hidden it.
    if weapon is None or target is None or not known or not isinstance(test, Test):
        why = {}
        if not known:
            why = {"cause": "target-gone"}
        elif context.turn_state.dogfight_of(order["target"]):
            why = {"cause": "target-in-dogfight"}
        context.emit_to((attacker.side,), "dropped", unit=attacker.id, **why)
        return
    count = min(order.get("count", 1), weapon.left or 1)
    _fire(context, attacker, weapon, target, test, order.with_args(count=count), "")
    if isinstance(attacker, Aircraft) and isinstance(target, GroundUnit):
        _return_fire(context, target, attacker.id)


def _return_fire(context: AirContext, aa: GroundUnit, name: str) -> None:
    """Fire an AA unit's gun back at its attacker (A27).

    `aa` is as it was before the attack, since it fires back even if that destroyed it.
    """
    plane = combatant_of(context.state, context.state.units[name])
    for gun in (weapon for weapon in weapons_of(context.state, aa) if weapon.type == "aa-gun"):
        test = AttackRules(context.state, context.turn_state).assess_attack(aa, gun, plane)
        if not isinstance(test, Refusal):
            _fire(context, aa, gun, plane, test, Order("attack"), f"back at {name} ")


def _fire(
    context: AirContext,
    attacker: Aircraft | GroundUnit,
    weapon: Weapon,
    target: Aircraft | GroundUnit,
    test: Test,
    order: Order,
    return_fire_key: str,
) -> None:
    """Roll an attack and apply its results. `return_fire_key` is empty for an ordinary attack."""
    name, count = attacker.id, order.get("count", 1)
    context.state = reveal(context.state, name)  # A34
    if name not in context.turn_state.attacked:
        context.turn_state.attacked.append(name)
    if isinstance(attacker, Aircraft) and weapon.left is not None:
        _spend_stores(context, attacker, weapon, count)
    if isinstance(attacker, Aircraft) and isinstance(target, Aircraft) and test.margin_is_damage:
        dogfight.enter(context, attacker, target)
    about = {"target": target.id, "weapon": weapon.name}
    code = "returns-fire" if return_fire_key else "attacks"
    context.emit(code, name, start=attacker.at, at=target.at, count=count, **about)

    dice, modifier = attack_dice(attacker, weapon, count), order.get("modifier", 0)
    details = [f"{return_fire_key}{weapon.name} {index}" for index in range(dice)]
    results = [
        context.roll_test(
            name,
            test,
            order.typed_roll(index),
            modifier,
            detail=detail,
            judgement_call=False,
            **about,
        )
        for index, detail in enumerate(details)
    ]
    for index, (result, detail) in enumerate(zip(results, details, strict=True)):
        if weapon.type in MISSILE_TYPES:
            _launch(context, attacker, weapon, target, result.passed)
        elif active_combatant(context.state, target.id):
            amount = _damage_dealt(context, name, weapon, target, result, detail, index + 1, dice)
            if amount is not None:
                critical = order.typed_roll(dice + index)
                damage.apply_hit(context, target.id, amount, f"{name} {detail}", critical, by=name)


def _spend_stores(context: AirContext, plane: Aircraft, weapon: Weapon, count: int) -> None:
    """Use up stores or salvos. A pod is gone with its last salvo."""
    before = plane.used.get(weapon.name, 0)
    emptied = (before + count) // weapon.salvos - before // weapon.salvos
    stores = {**plane.stores, weapon.name: plane.stores[weapon.name] - emptied}
    context.update_unit(plane.id, stores=stores, used={**plane.used, weapon.name: before + count})


def _launch(
    context: AirContext,
    attacker: Aircraft | GroundUnit,
    weapon: Weapon,
    target: Aircraft | GroundUnit,
    launched: bool,
) -> None:
    if launched:
        facts = weapon.guidance, weapon.accuracy, weapon.damage, weapon.stratospheric
        context.turn_state.missiles.append(
            Missile(attacker.id, target.id, weapon.name, attacker.at, *facts)
        )
    code = "missile-away" if launched else "missile-failed"
    context.emit(code, attacker.id, target=target.id, weapon=weapon.name)


def _damage_dealt(
    context: AirContext,
    name: str,
    weapon: Weapon,
    target: Aircraft | GroundUnit,
    result: TestResult,
    detail: str,
    number: int,
    dice: int,
) -> int | None:
    """Return the damage that roll `number` of an attack's `dice` does, or None for a clean miss."""
    soft = isinstance(target, GroundUnit) and not target.armoured

    def call(matter: str, default: int, **more: int) -> int:
        about: dict[str, Any] = {"target": target.id, "detail": detail, **more}
        return context.ask_judgement_call(name, matter, default, **about)

    if not result.passed:
        near = weapon.type == "bomb" and soft and result.margin >= -NEAR_MISS_MARGIN
        return call("near-miss", weapon.damage // 2, number=number, bombs=dice) if near else None
    if weapon.type == "dogfight":
        return result.margin
    if weapon.type == "rockets":
        return call("rockets", weapon.damage)
    if weapon.type == "gun" and isinstance(target, GroundUnit):
        return call("strafing", weapon.damage if soft else 0)
    return weapon.damage
