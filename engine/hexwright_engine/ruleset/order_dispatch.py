"""Carries out one order under any rules: the orders that all games share, and the game's own."""

import re

from msgspec.structs import replace

from hexwright_engine.errors import IllegalOrder, MalformedOrder
from hexwright_engine.model.dice import Dice
from hexwright_engine.model.events import make_event
from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import GM, State
from hexwright_engine.ruleset import gm_orders, notation, registry
from hexwright_engine.ruleset.core import Outcome
from hexwright_engine.ruleset.notation import ROLL, Form
from hexwright_engine.text import _

_SHARED = (
    Form("done", "done {who}"),
    Form("dice", "{who} dice {dice:word}", "[for {reason:text}]", "[hidden]", ROLL),
    *gm_orders.FORMS,
)
_GM_ONLY = {"modifier", "allowed"}
_DICE = re.compile(r"([1-9][0-9]?)?[dдк]([1-9][0-9]{0,2})([+-][0-9]{1,3})?", re.IGNORECASE)


def forms_of(state: State) -> tuple[Form, ...]:
    return (*registry.rule_sets()[state.rules].forms, *_SHARED)


def parse_order(line: str, view: State) -> Order:
    return notation.parse(line, forms_of(view), view)


def format_order(order: Order, view: State) -> str:
    return notation.write(order, forms_of(view), view)


def side_of(order: Order, state: State) -> str:
    """Whose order it is: a side's id, or the GM."""
    if order.verb.startswith("gm-") or order.get("hidden"):
        return GM
    if "unit" in order.args:
        return state.units[order["unit"]].side or GM
    who: str = order.get("who") or order["side"]
    if state.side(who):
        return who
    return next((player.side for player in state.players if player.name == who), GM)


def check_right(order: Order, view: State, player: str = "") -> None:
    """Refuse an order that is not the viewer's to give; or not that one player's, of its side."""
    if view.viewer == GM:
        return
    if side_of(order, view) == GM or not _GM_ONLY.isdisjoint(order.args):
        raise IllegalOrder(_("Only the GM can give that order."))
    if side_of(order, view) != view.viewer:
        raise IllegalOrder(_("That is another side's order to give."))
    if player and not _is_players_own(order, view, player):
        raise IllegalOrder(_("That is another player's order to give."))


def _is_players_own(order: Order, view: State, player: str) -> bool:
    """What no player has been given, any player of the side may command."""
    if "unit" in order.args:
        owner = view.player_of(view.units[order["unit"]])
        return owner is None or owner.name == player
    alone = sum(each.side == view.viewer for each in view.players) == 1
    return alone or order.get("who", player) == player


def apply_order(state: State, order: Order, dice: Dice, present: frozenset[str]) -> Outcome:
    rules = registry.rule_sets()[state.rules]
    opening = Outcome(state, []) if state.started else rules.begin(replace(state, started=True))
    state = opening.state
    if order.verb == "dice":
        outcome = _throw(state, order, dice)
    elif order.verb in gm_orders.VERBS:
        outcome = gm_orders.apply_order(state, order, rules)
    else:
        outcome = rules.apply(state, order, dice, present)
    events = outcome.events
    if "because" in order.args:
        # For those who learn of the act itself, which is what a GM's order tells first.
        audience = events[0].audience if events else ()
        events = [*events[:1], make_event("because", audience, text=order["because"]), *events[1:]]
    return Outcome(outcome.state, opening.events + events)


def _throw(state: State, order: Order, dice: Dice) -> Outcome:
    match = _DICE.fullmatch(order["dice"])
    if not match:
        message = _("“{dice}” are not dice. Write them like d20, 2d6 or 3d6+2.")
        raise MalformedOrder(message.format(dice=order["dice"]))
    count, sides, bonus = int(match[1] or 1), int(match[2]), int(match[3] or 0)
    order.check_rolls(count, sides)
    # Hidden throws are counted apart, so that they never shift an open one.
    tally = "hidden" if order.get("hidden") else "open"
    purpose = f"{tally} dice #{state.dice_thrown.get(tally, 0)}"
    rolls = [
        dice.roll(state.turn, "", purpose, index, sides=sides, typed=order.typed_roll(index))
        for index in range(count)
    ]
    thrown = make_event(
        "dice",
        () if order.get("hidden") else state.everyone(),
        who=order["who"],
        dice=f"{count}d{sides}{match[3] or ''}",
        rolls=[roll.value for roll in rolls],
        total=sum(roll.value for roll in rolls) + bonus,
        typed=any(roll.typed for roll in rolls),
        reason=order.get("reason", ""),
    )
    counts = {**state.dice_thrown, tally: state.dice_thrown.get(tally, 0) + 1}
    return Outcome(replace(state, dice_thrown=counts), [thrown])
