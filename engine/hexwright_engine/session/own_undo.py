"""Undo for seats that play at the same time, where a seat's order is seldom the last step.

Were another side's sealed order to stand in the way, the refusal would show that it exists. So the
order is taken out of the history, and the steps after it are taken again.
"""

from itertools import takewhile

from msgspec.structs import replace

from hexwright_engine.errors import HexwrightError, IllegalOrder
from hexwright_engine.model import records
from hexwright_engine.model.events import as_json_value
from hexwright_engine.model.shared_events import HandedIn
from hexwright_engine.model.state import State
from hexwright_engine.session.rights import is_players_own
from hexwright_engine.session.seats import Seat
from hexwright_engine.session.session import Session, Step
from hexwright_engine.text import _


def undo_own_order(session: Session, seat: Seat) -> None:
    """Undo a player's or a side's latest order, or raise IllegalOrder and change nothing."""
    index = _latest_own_order(session, seat)
    later = session.steps[index + 1 : session.head]
    try:
        with session.all_or_nothing():
            session.go_to(index)
            for step in later:
                _take_again(session, step)
    except HexwrightError:  # Its own message could tell of a hidden step.
        message = _("That order can no longer be taken back, since a later one depends on it.")
        raise IllegalOrder(message) from None


def _latest_own_order(session: Session, seat: Seat) -> int:
    view = session.view(seat.viewer)
    this_turn = takewhile(lambda step: step.turn == view.turn, session.steps[: session.head][::-1])
    if not any(step.order and step.side == seat.viewer for step in this_turn):
        raise IllegalOrder(_("You have given no order this turn."))
    for index in reversed(range(session.head)):
        step = session.steps[index]
        if _ends_undo(step, view):
            break
        is_sides = step.side == seat.viewer
        if step.order and is_sides and (not seat.player or _is_players(session, index, seat)):
            if step.rolls:
                break
            return index
    raise IllegalOrder(_("A player undoes only their own orders, and never a roll or a reveal."))


def _is_players(session: Session, index: int, seat: Seat) -> bool:
    order = session.steps[index].order
    return order is not None and is_players_own(order, session.state_at(index), seat)


def _ends_undo(step: Step, view: State) -> bool:
    """Return whether the viewer learnt something by the step that could change their mind."""
    if step.resolves_orders:
        return True
    is_seen = any(each.is_visible_in(view) and not HandedIn.matches(each) for each in step.events)
    return is_seen and (bool(step.rolls) or step.side != view.viewer)


def _take_again(session: Session, step: Step) -> None:
    """Take a step on the changed game. Raise HexwrightError unless it comes out the same."""
    before = session.state
    if step.order:
        again = session.order(step.order, by=step.side, recorded=step.rolls)
        session.set_reason(session.head - 1, step.reason)
        # The game's opening events move to whichever order is now the first.
        own_events = again.events[len(again.events) - len(step.events) :]
        is_same = (own_events if not before.started else again.events) == step.events
    else:
        session.steps[session.head :] = [replace(step)]
        session.redo()
        change = records.difference(before, session.state)
        is_same = as_json_value(change) == as_json_value(step.change)
    if not is_same:
        raise IllegalOrder("")
