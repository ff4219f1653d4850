"""Taking orders. They wait, and can be changed, until their side hands in."""

from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from hexwright_engine.errors import IllegalOrder, MalformedOrder
from hexwright_engine.game import notation
from hexwright_engine.game.notation import ROLL, Form, find_name, find_unit
from hexwright_engine.game.orders import Order
from hexwright_engine.game.state import GM, State, Unit
from hexwright_engine.game.views import view_of
from hexwright_engine.rules.air import aerobatics, combat, damage, deployment, missiles
from hexwright_engine.rules.air.battle import Battle
from hexwright_engine.rules.air.flight import Flight, course_of, straight_on
from hexwright_engine.rules.air.forces import Aircraft, Ground, aircraft_of, force_of
from hexwright_engine.rules.air.pieces import KINDS
from hexwright_engine.rules.air.play import Play, acting_group, awaited
from hexwright_engine.rules.air.sky import Refusal, Sky
from hexwright_engine.rules.air.tables import FIGURES
from hexwright_engine.rules.air.weapons import MISSILES, weapons_of
from hexwright_engine.text import _, sentences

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
MOVES = ("fly", "aerobatics", "leave", "withdraw", "recover")
ATTACKS = ("attack", "disengage", "hold")


def check_running(play: Play) -> None:
    if play.winners is not None:
        raise IllegalOrder(_("The battle is over."), rule="A6")
    if play.question:
        who = _("the GM") if play.question.who == GM else play.question.who
        raise IllegalOrder(
            _("The game is waiting for an answer from {who}.").format(who=who), rule="A5"
        )


def check_turn(state: State, play: Play, unit: Unit) -> None:
    check_running(play)
    deployment.check_done(state)
    side, player = state.side(unit.side), state.player_of(unit)
    if side is None or side.role != acting_group(state, play):
        waiting = ", ".join(side.title for side in awaited(state, play)) or _("the GM")
        message = _("It is not {unit}'s turn: the game is waiting for {sides}.")
        raise IllegalOrder(message.format(unit=unit.id, sides=waiting), rule="A6")
    if side.id in play.done or (player and player.name in play.done):
        raise IllegalOrder(
            _("{unit}'s orders have been handed in.").format(unit=unit.id), rule="A6"
        )


def fighting(state: State, name: str) -> Aircraft | Ground:
    if state.units[name].kind not in KINDS:
        raise IllegalOrder(_("{unit} is only a counter: the GM moves it.").format(unit=name))
    force = force_of(state, state.units[name])
    if force.destroyed:
        raise IllegalOrder(_("{unit} has been destroyed.").format(unit=name), rule="A31")
    if force.absent:
        raise IllegalOrder(_("{unit} is not in the battle.").format(unit=name), rule="A16")
    return force


def airborne(state: State, name: str) -> Aircraft:
    if state.units[name].kind != "aircraft":
        raise IllegalOrder(_("{unit} is not an aircraft.").format(unit=name), rule="A7")
    fighting(state, name)
    return aircraft_of(state, name)


def under_control(state: State, play: Play, name: str) -> Aircraft:
    plane = airborne(state, name)
    if plane.stalled:
        message = _("{unit} is stalled: a test to recover replaces its move.")
        raise IllegalOrder(message.format(unit=name), rule="A15")
    if play.dogfight_of(name):
        raise IllegalOrder(
            _("{unit} is in a dogfight, and does not move.").format(unit=name), rule="A21"
        )
    return plane


def must_leave(state: State, plane: Aircraft) -> bool:
    return not Flight(state, plane, plane.speed).can_stay()


def check_move(state: State, play: Play, given: Order) -> None:
    name = given["unit"]
    if given.verb == "recover":
        if not airborne(state, name).stalled:
            raise IllegalOrder(_("{unit} is not stalled.").format(unit=name), rule="A15")
        given.check_rolls(1)
        return
    plane = under_control(state, play, name)
    if given.verb == "fly":
        given.check_rolls(course_of(state, plane, given).dice)
    elif given.verb == "aerobatics":
        if plane.altitude == 1 and not given.get("allowed"):
            raise IllegalOrder(_("Aerobatics at altitude 1 need the GM's leave."), rule="A12")
        if key := aerobatics.preset(state, given["figure"]):
            aerobatics.after_figure(state, plane, key)
        given.check_rolls(1)
    elif given.verb == "withdraw":
        if (way := Flight(state, plane, plane.speed).way_out()) is None:
            raise IllegalOrder(
                _("{unit} cannot reach the edge this turn.").format(unit=name), rule="A16"
            )
        given.check_rolls(way.dice)
    elif must_leave(state, plane):
        given.check_rolls(straight_on(state, plane).dice)
    else:
        raise IllegalOrder(
            _("{unit} can stay on the map, so it has to.").format(unit=name), rule="A16"
        )


class Stance(NamedTuple):
    """A unit as it will be when it attacks, with the speed that it will have flown at."""

    force: Aircraft | Ground
    all_round: bool = False


def stance_now(state: State, name: str) -> Stance:
    force = fighting(state, name)
    if isinstance(force, Aircraft) and force.stalled:
        raise IllegalOrder(_("{unit} is stalled, and cannot attack.").format(unit=name), rule="A15")
    return Stance(force)


def stance_as_ordered(state: State, play: Play, name: str) -> Stance:
    """If its move goes well. Raises IllegalOrder if that leaves it no attack."""
    plane, given = stance_now(state, name).force, play.moves.get(name)
    if not isinstance(plane, Aircraft) or play.dogfight_of(name):
        return Stance(plane)
    if given and given.verb == "fly":
        altitude = given.get("altitude", plane.altitude)
        return Stance(
            replace(plane, at=given.cell("to"), facing=given["facing"], altitude=altitude)
        )
    if given and given.verb == "aerobatics":
        if (key := aerobatics.preset(state, given["figure"])) is None:
            return Stance(plane, all_round=True)  # Whether it comes to that is for the GM to say.
        after = replace(aerobatics.after_figure(state, plane, key), speed=plane.speed)
        return Stance(after, FIGURES.entry(state, key)["all_round"])
    ahead = state.board.grid.ahead(plane.at, plane.facing, plane.speed)
    if given or len(straight_on(state, plane).legs) <= plane.speed:
        raise IllegalOrder(
            _("{unit} leaves the map, and makes no attack.").format(unit=name), rule="A16"
        )
    return Stance(replace(plane, at=ahead))


def check_attack(view: State, given: Order) -> Order:
    """The order with its names spelled as the game has them. `view` is the attacker's side's."""
    name, sky = given["unit"], Sky(view)
    if given.verb == "disengage":
        if not sky.play.dogfight_of(stance_now(view, name).force.id):
            raise IllegalOrder(_("{unit} is not in a dogfight.").format(unit=name), rule="A22")
        return given
    if given.verb == "hold":
        if not isinstance(aa := fighting(view, name), Ground) or not aa.batteries:
            raise IllegalOrder(
                _("Only AA fires without an order, so only AA can hold."), rule="A27"
            )
        return given
    try:
        target = fighting(view, find_unit(view, given["target"]))
    except (MalformedOrder, IllegalOrder) as error:
        raise IllegalOrder(error.message, rule="A17") from None
    force, all_round = stance_as_ordered(view, sky.play, name)
    weapons = {weapon.name: weapon for weapon in weapons_of(view, force)}
    if (found := find_name(given["weapon"], weapons)) is None:
        message = _("{unit} has no “{weapon}”.").format(unit=name, weapon=given["weapon"])
        has = _("It has: {weapons}.").format(weapons=", ".join(weapons)) if weapons else ""
        raise IllegalOrder(sentences(message, has), rule="A17")
    weapon, count = weapons[found], given.get("count", 1)
    if isinstance(test := sky.judge(force, weapon, target, all_round=all_round), Refusal):
        raise test.error()
    if count != 1 and weapon.type != "bomb":
        raise IllegalOrder(_("Only bombs can be used several at once."), rule="A17")
    if not 1 <= count <= (weapon.left or 1):
        message = _("{unit} can drop 1 to {left}, not {count}.")
        raise IllegalOrder(message.format(unit=name, left=weapon.left, count=count), rule="A24")
    # After the dice to hit may come one for each critical.
    criticals = weapon.type not in MISSILES and damage.possible_criticals(target, sky.options)
    given.check_rolls(combat.dice_of(force, weapon, count) * (2 if criticals else 1))
    return given.with_args(target=target.id, weapon=weapon.name)


def check_evade(view: State, given: Order) -> None:
    name, sky = given["unit"], Sky(view)
    force, incoming = fighting(view, name), sky.play.missiles_at(name)
    if not incoming:
        raise IllegalOrder(_("No missile is on its way to {unit}.").format(unit=name), rule="A29")
    guided = [each for each in incoming if missiles.lost(sky, each, force) != "launcher"]
    given.check_rolls(len(guided) if missiles.can_evade(force) else 0)


def _side_view(state: State, play: Play, name: str) -> State:
    return view_of(replace(state, play=play.stored()), state.units[name].side)


def still_stands(state: State, play: Play, name: str, given: Order) -> bool:
    """Whether a waiting order, which may come from a file, could be given as it is."""
    if given.verb not in (*MOVES, *ATTACKS, "evade") or given["unit"] != name:
        return False
    with suppress(IllegalOrder, MalformedOrder):
        if notation.parse(notation.write(given, FORMS, state), FORMS, state) != given:
            return False
        if given.verb in MOVES:
            check_move(state, play, given)
        elif given.verb in ATTACKS:
            check_attack(_side_view(state, play, name), given)
        else:
            check_evade(_side_view(state, play, name), given)
        return True
    return False


def take(battle: Battle, given: Order) -> None:
    state, play, name = battle.state, battle.play, given["unit"]
    if given.verb == "eject":
        _eject(battle, given)
        return
    check_turn(state, play, state.units[name])
    attacks = play.attacks.get(name, [])
    if given.verb in MOVES:
        check_move(state, play, given)
        play.moves[name] = given
        if not all(still_stands(state, play, name, each) for each in attacks):
            del play.attacks[name]
            battle.tell_to((state.units[name].side,), "attack-dropped", unit=name)
    elif given.verb in ATTACKS:
        given = check_attack(_side_view(state, play, name), given)
        both = state.units[name].kind == "aa" and given.verb == "attack"
        others = [
            each
            for each in attacks
            if both and each.get("weapon", given["weapon"]) != given["weapon"]
        ]
        play.attacks[name] = [*others, given]
    elif given.verb == "evade":
        check_evade(_side_view(state, play, name), given)
        play.evades[name] = given
    elif not (attacks if given.get("attack") else play.orders_of(name)):
        raise IllegalOrder(_("{unit} has no order to cancel.").format(unit=name))
    elif given.get("attack"):
        del play.attacks[name]
    else:
        play.forget_orders(name)


def _eject(battle: Battle, given: Order) -> None:
    """At any moment, so also out of turn (A32)."""
    check_running(battle.play)
    name = airborne(battle.state, given["unit"]).id
    given.check_rolls(1)
    battle.present = frozenset()  # There is no task to come back to, so nothing can be asked.
    damage.eject(battle, name, given.typed_roll(0))
    damage.destroy(battle, name, "abandoned")
