"""Carrying out one unit's attack, with its dice (A17 to A28)."""

from msgspec.structs import replace

from hexwright_engine.game.orders import Order, order
from hexwright_engine.rules.air import damage, dogfight
from hexwright_engine.rules.air.battle import Battle, Tested
from hexwright_engine.rules.air.detection import knows, reveal
from hexwright_engine.rules.air.forces import Aircraft, Ground, force_of, forces_of, in_battle
from hexwright_engine.rules.air.play import Missile
from hexwright_engine.rules.air.sky import Refusal, Sky
from hexwright_engine.rules.air.sums import Sum
from hexwright_engine.rules.air.tables import FIGURES
from hexwright_engine.rules.air.weapons import MISSILES, Weapon, weapons_of
from hexwright_engine.text import natural

NEAR_MISS = 3  # A24


def dice_of(attacker: Aircraft | Ground, weapon: Weapon, count: int) -> int:
    return attacker.shots if isinstance(attacker, Ground) and weapon.type == "aa-gun" else count


def attack(battle: Battle, name: str) -> None:
    force = in_battle(battle.state, name)
    orders = battle.play.attacks.get(name, [])
    if isinstance(force, Aircraft):
        _aircraft(battle, force, orders[0] if orders else None)
    elif force and not any(given.verb == "hold" for given in orders):
        for weapon in weapons_of(battle.state, force):
            given = next((each for each in orders if each["weapon"] == weapon.name), None)
            if given := given or aa_choice(Sky(battle.state, battle.play), force, weapon):
                _carry_out(battle, force, given)


def _aircraft(battle: Battle, plane: Aircraft, given: Order | None) -> None:
    fight = battle.play.dogfight_of(plane.id)
    if plane.id not in battle.play.flown or (given and given.verb == "disengage" and not fight):
        if given:
            battle.tell_to((plane.side,), "dropped", unit=plane.id)
    elif given and given.verb == "disengage":
        dogfight.leave(battle, plane.id)
    else:
        if fight and (given is None or given["target"] not in fight):
            weakest = dogfight.opponents(battle.state, fight, plane)[0]
            given = order("attack", unit=plane.id, target=weakest.id, weapon="dogfight")
        if given:
            _carry_out(battle, replace(plane, speed=battle.play.flown[plane.id]), given)


def aa_choice(sky: Sky, aa: Ground, weapon: Weapon) -> Order | None:
    """What AA with no order fires at: the known aircraft that it is likeliest to hit."""
    shots = []
    for target in forces_of(sky.state):
        if isinstance(target, Aircraft) and target.enemy != aa.enemy:
            test = sky.judge(aa, weapon, target)
            # It does not give itself away for a shot that cannot hit.
            if (
                isinstance(test, Sum)
                and test.chance(sky.options)
                and knows(sky.state, aa.side, target.id)
            ):
                waiting = len(sky.play.missiles_at(target.id)) if weapon.type == "sam" else 0
                rank = -test.need, waiting, sky.grid.distance(aa.at, target.at), natural(target.id)
                shots.append((rank, target.id))
    return order("attack", unit=aa.id, target=min(shots)[1], weapon=weapon.name) if shots else None


def _carry_out(battle: Battle, attacker: Aircraft | Ground, given: Order) -> None:
    state, figure = battle.state, battle.play.figures.get(attacker.id)
    weapon = next((w for w in weapons_of(state, attacker) if w.name == given["weapon"]), None)
    target = in_battle(state, given["target"])
    all_round = bool(figure and FIGURES.entry(state, figure)["all_round"])
    test = (
        weapon
        and target
        and Sky(state, battle.play).judge(attacker, weapon, target, all_round=all_round)
    )
    known = target and knows(state, attacker.side, target.id)  # The GM may have hidden it.
    if weapon is None or target is None or not known or not isinstance(test, Sum):
        battle.tell_to((attacker.side,), "dropped", unit=attacker.id)
        return
    count = min(given.get("count", 1), weapon.left or 1)
    _fire(battle, attacker, weapon, target, test, given.with_args(count=count), "")
    if isinstance(attacker, Aircraft) and isinstance(target, Ground):
        _return_fire(battle, target, attacker.id)


def _return_fire(battle: Battle, aa: Ground, name: str) -> None:
    """`aa` is as it was before the attack, since it fires back even if that destroyed it (A27)."""
    plane = force_of(battle.state, battle.state.units[name])
    for gun in (weapon for weapon in weapons_of(battle.state, aa) if weapon.type == "aa-gun"):
        test = Sky(battle.state, battle.play).judge(aa, gun, plane)
        if not isinstance(test, Refusal):
            _fire(battle, aa, gun, plane, test, Order("attack"), f"back at {name} ")


def _fire(
    battle: Battle,
    attacker: Aircraft | Ground,
    weapon: Weapon,
    target: Aircraft | Ground,
    test: Sum,
    given: Order,
    occasion: str,
) -> None:
    name, count = attacker.id, given.get("count", 1)
    battle.state = reveal(battle.state, name)  # A34
    if name not in battle.play.attacked:
        battle.play.attacked.append(name)
    if isinstance(attacker, Aircraft) and weapon.left is not None:
        _spend(battle, attacker, weapon, count)
    if isinstance(attacker, Aircraft) and isinstance(target, Aircraft) and test.strike:
        dogfight.enter(battle, attacker, target)
    about = {"target": target.id, "weapon": weapon.name}
    code = "returns-fire" if occasion else "attacks"
    battle.tell(code, name, start=attacker.at, at=target.at, count=count, **about)

    dice, modifier = dice_of(attacker, weapon, count), given.get("modifier", 0)
    details = [f"{occasion}{weapon.name} {index}" for index in range(dice)]
    results = [
        battle.test(
            name, test, given.typed_roll(index), modifier, detail=detail, judged=False, **about
        )
        for index, detail in enumerate(details)
    ]
    for index, (result, detail) in enumerate(zip(results, details, strict=True)):
        if weapon.type in MISSILES:
            _launch(battle, attacker, weapon, target, result.passed)
        elif in_battle(battle.state, target.id):
            amount = _harm(battle, name, weapon, target, result, detail)
            if amount is not None:
                critical = given.typed_roll(dice + index)
                damage.hit(battle, target.id, amount, f"{name} {detail}", critical, by=name)


def _spend(battle: Battle, plane: Aircraft, weapon: Weapon, count: int) -> None:
    """A pod is gone with its last salvo."""
    before = plane.used.get(weapon.name, 0)
    emptied = (before + count) // weapon.salvos - before // weapon.salvos
    stores = {**plane.stores, weapon.name: plane.stores[weapon.name] - emptied}
    battle.change(plane.id, stores=stores, used={**plane.used, weapon.name: before + count})


def _launch(
    battle: Battle,
    attacker: Aircraft | Ground,
    weapon: Weapon,
    target: Aircraft | Ground,
    away: bool,
) -> None:
    if away:
        facts = weapon.guidance, weapon.accuracy, weapon.damage, weapon.stratospheric
        battle.play.missiles.append(
            Missile(attacker.id, target.id, weapon.name, attacker.at, *facts)
        )
    code = "missile-away" if away else "missile-failed"
    battle.tell(code, attacker.id, target=target.id, weapon=weapon.name)


def _harm(
    battle: Battle,
    name: str,
    weapon: Weapon,
    target: Aircraft | Ground,
    result: Tested,
    detail: str,
) -> int | None:
    """None for a clean miss."""
    soft = isinstance(target, Ground) and not target.armoured

    def call(matter: str, usual: int) -> int:
        return battle.call(name, matter, usual, target=target.id, detail=detail)

    if not result.passed:
        near = weapon.type == "bomb" and soft and result.margin >= -NEAR_MISS
        return call("near-miss", weapon.damage // 2) if near else None
    if weapon.type == "dogfight":
        return result.margin
    if weapon.type == "rockets":
        return call("rockets", weapon.damage)
    if weapon.type == "gun" and isinstance(target, Ground):
        return call("strafing", weapon.damage if soft else 0)
    return weapon.damage
