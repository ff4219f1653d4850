"""Reads, writes and carries out one order under any rules, shared or the game's own."""

import re

from msgspec.structs import replace

from hexwright_engine.errors import MalformedOrder
from hexwright_engine.model.dice import Dice
from hexwright_engine.model.orders import Order
from hexwright_engine.model.shared_events import DiceThrown, ReasonGiven
from hexwright_engine.model.shared_orders import (
    CommonArguments,
    Continue,
    HandIn,
    HandOver,
    MoveUnit,
    Restack,
    SetControl,
    SetValue,
    ThrowDice,
    read_shared_order,
)
from hexwright_engine.model.state import GM, State
from hexwright_engine.ruleset import continuing, gm_orders, notation, registry, stacks
from hexwright_engine.ruleset.core import Outcome
from hexwright_engine.ruleset.names import UnitNames
from hexwright_engine.ruleset.notation import ROLL, Form
from hexwright_engine.text import _

_SHARED_FORMS = (
    Form(HandIn.verb, "done {who}"),
    Form(ThrowDice.verb, "{who} dice {dice:word}", "[for {reason:text}]", "[hidden]", ROLL),
    *gm_orders.FORMS,
    continuing.FORM,
)
_DICE = re.compile(r"([1-9][0-9]?)?[dдк]([1-9][0-9]{0,2})([+-][0-9]{1,3})?", re.IGNORECASE)
_DICE_OF_ANY_SIZE = re.compile(r"[0-9]*[dдк][0-9]+([+-][0-9]+)?", re.IGNORECASE)


def forms_of(state: State) -> tuple[Form, ...]:
    """Return the written form of every order that this game has."""
    rules = registry.rules_of(state)
    return (*rules.forms, *([stacks.FORM] if rules.has_stacks else []), *_SHARED_FORMS)


def parse_order(line: str, view: State) -> Order:
    """Return the order that a line says, or raise MalformedOrder."""
    return notation.parse(line, forms_of(view), view, UnitNames(view))


def format_order(order: Order, view: State, *, side_names: bool = False) -> str:
    """Return the line that `parse_order` reads back as this order."""
    return notation.write(order, forms_of(view), view, side_names=side_names)


def ordering_side(order: Order, state: State) -> str:
    """Return whose order it is: a side's id, or the GM.

    It is the GM's if it names no unit, side or player, or if it names units of several sides.
    """
    arguments = CommonArguments.of(order)
    if order.verb.startswith("gm-") or arguments.hidden:
        return GM
    if chooser := registry.rules_of(state).chooser_of(order, state):
        return chooser
    if sides := {state.units[unit].side for unit in arguments.ordered_units}:
        return (sides.pop() or GM) if len(sides) == 1 else GM
    who = arguments.who or arguments.side
    if state.side(who):
        return who
    return next((player.side for player in state.players if player.name == who), GM)


def apply_order(state: State, order: Order, dice: Dice, present: frozenset[str]) -> Outcome:
    """Carry out an order, beginning the game first if need be. It checks nobody's rights."""
    rules = registry.rules_of(state)
    opening = Outcome(state, []) if state.started else rules.begin(replace(state, started=True))
    match read_shared_order(order):
        case ThrowDice() as throw:
            outcome = _throw_dice(opening.state, throw, order, dice)
        case MoveUnit() | SetValue() | HandOver() | SetControl() as ruling:
            outcome = gm_orders.apply_order(opening.state, ruling)
        case Restack() as restacking:
            outcome = stacks.restack(opening.state, restacking)
        case Continue() as going_on:
            outcome = continuing.apply_order(opening.state, going_on, dice, present)
        case _:
            outcome = rules.apply(opening.state, order, dice, present)
    events = outcome.events
    if (reason := CommonArguments.of(order).because) is not None:
        # For those who learn of the act itself, which is a GM's order's first event.
        audience = events[0].audience if events else ()
        events = [*events[:1], ReasonGiven(reason).to_event(audience), *events[1:]]
    return Outcome(outcome.state, opening.events + events)


def _throw_dice(state: State, throw: ThrowDice, order: Order, dice: Dice) -> Outcome:
    match = _DICE.fullmatch(throw.dice)
    if not match and _DICE_OF_ANY_SIZE.fullmatch(throw.dice):
        message = _("A throw has 1 to 99 dice of 1 to 999 sides, and adds or takes at most 999.")
        raise MalformedOrder(message)
    if not match:
        message = _("“{dice}” are not dice. Write them like d20, 2d6 or 3d6+2.")
        raise MalformedOrder(message.format(dice=throw.dice))
    count, sides, bonus = int(match[1] or 1), int(match[2]), int(match[3] or 0)
    order.check_rolls(count, sides)

    # Hidden throws are counted apart, so that they never shift an open one.
    tally = "hidden" if throw.hidden else "open"
    purpose = f"{tally} dice #{state.dice_thrown.get(tally, 0)}"
    rolls = [
        dice.roll(state.turn, "", purpose, index, sides=sides, typed=order.typed_roll(index))
        for index in range(count)
    ]
    thrown = DiceThrown(
        who=throw.who,
        dice=f"{count}d{sides}{match[3] or ''}",
        rolls=tuple(roll.value for roll in rolls),
        total=sum(roll.value for roll in rolls) + bonus,
        typed=any(roll.typed for roll in rolls),
        reason=throw.reason,
    )
    counts = {**state.dice_thrown, tally: state.dice_thrown.get(tally, 0) + 1}
    audience = () if throw.hidden else state.everyone()
    return Outcome(replace(state, dice_thrown=counts), [thrown.to_event(audience)])
