"""Taking orders. They wait, and can be changed, until their side hands in."""

from hexwright_engine.errors import IllegalOrder, MalformedOrder
from hexwright_engine.game import notation
from hexwright_engine.game.notation import ROLL, Form
from hexwright_engine.game.orders import Order
from hexwright_engine.game.state import State, Unit
from hexwright_engine.rules.air.flight import Flight, course_of, straight_on
from hexwright_engine.rules.air.forces import Aircraft, aircraft_of
from hexwright_engine.rules.air.play import Play, acting_group, awaited
from hexwright_engine.text import _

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
    Form("leave", "{unit} leave", *_DICE),
    Form("recover", "{unit} recover", *_DICE),
    Form("cancel", "{unit} cancel"),
)


def check_turn(state: State, unit: Unit) -> None:
    play, side, player = Play.of(state), state.side(unit.side), state.player_of(unit)
    if side is None or side.role != acting_group(state, play):
        waiting = ", ".join(side.title for side in awaited(state, play)) or _("the GM")
        message = _("It is not {unit}'s turn: the game is waiting for {sides}.")
        raise IllegalOrder(message.format(unit=unit.id, sides=waiting), rule="A6")
    if side.id in play.done or (player and player.name in play.done):
        message = _("{unit}'s orders have been handed in.")
        raise IllegalOrder(message.format(unit=unit.id), rule="A6")


def airborne(state: State, name: str) -> Aircraft:
    if state.units[name].kind != "aircraft":
        raise IllegalOrder(_("{unit} is not an aircraft.").format(unit=name), rule="A7")
    plane = aircraft_of(state, name)
    if plane.destroyed:
        raise IllegalOrder(_("{unit} has been destroyed.").format(unit=name), rule="A31")
    return plane


def under_control(state: State, name: str) -> Aircraft:
    plane = airborne(state, name)
    if plane.stalled:
        message = _("{unit} is stalled: a test to recover replaces its move.")
        raise IllegalOrder(message.format(unit=name), rule="A15")
    return plane


def must_leave(state: State, plane: Aircraft) -> bool:
    return not Flight(state, plane, plane.speed).safe_ends()


def check_move(state: State, given: Order) -> None:
    name = given["unit"]
    if given.verb == "fly":
        given.check_rolls(course_of(state, under_control(state, name), given).dice)
    elif given.verb == "leave":
        plane = under_control(state, name)
        if not must_leave(state, plane):
            message = _("{unit} can stay on the map, so it has to.")
            raise IllegalOrder(message.format(unit=name), rule="A16")
        given.check_rolls(straight_on(state, plane).dice)
    elif airborne(state, name).stalled:
        given.check_rolls(1)
    else:
        raise IllegalOrder(_("{unit} is not stalled.").format(unit=name), rule="A15")


def still_stands(state: State, name: str, given: Order) -> bool:
    """Whether a waiting order, which may come from a file, could be given as it is."""
    if given.verb not in ("fly", "leave", "recover") or given["unit"] != name:
        return False
    try:
        if notation.parse(notation.write(given, FORMS, state), FORMS, state) != given:
            return False
        check_move(state, given)
    except (IllegalOrder, MalformedOrder):
        return False
    return True


def take(state: State, play: Play, given: Order) -> None:
    name = given["unit"]
    check_turn(state, state.units[name])
    if given.verb != "cancel":
        check_move(state, given)
        play.moves[name] = given
    elif play.moves.pop(name, None) is None:
        raise IllegalOrder(_("{unit} has no order to cancel.").format(unit=name))
