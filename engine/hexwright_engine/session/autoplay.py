"""Bots play a game on to its end, under any rules that have them."""

from collections.abc import Iterator

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.orders import Order
from hexwright_engine.model.shared_orders import SetControl
from hexwright_engine.model.state import State
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.capabilities import Bots
from hexwright_engine.session.session import Session, Step
from hexwright_engine.text import _

MAX_TURNS = 100
"""How long bots play at most, since a game with no last turn may never end."""


def check_playable(state: State) -> None:
    """Raise IllegalOrder if bots cannot play this game."""
    if registry.rules_of(state).bots is None:
        raise IllegalOrder(_("These rules have no bots."))
    if not any(state.side(unit.side) for unit in state.units.values()):
        raise IllegalOrder(_("No side has a unit, so there is nothing for bots to play."))


def next_order(state: State) -> Order:
    """Return the GM's order that takes the game further when bots run every side."""
    rules = registry.rules_of(state)
    return (rules.bots or Bots()).next_order(state, rules.decisions(state))


def play_out(session: Session, max_turns: int = MAX_TURNS) -> Iterator[Step]:
    """Hand every side to the bots, and yield each step as it is taken: a turn at most.

    To cancel, stop iterating: the game is whole after any step. If it is still undecided after
    `max_turns` more turns, it is left so. Nobody is asked, so rulings take their defaults.
    """
    check_playable(session.state)
    rules, last = session.rules, session.state.turn + max_turns
    if rules.result(session.state):
        return
    for side in session.state.sides:
        if side.control != "bot":
            yield session.order(SetControl(side.id, "bot").to_order())
    while rules.result(session.state) is None and session.state.turn < last:
        present, session.present = session.present, frozenset()
        try:
            step = session.order(next_order(session.state))
        finally:
            session.present = present
        yield step
        if not step.change:
            return  # The same order would change nothing again, for ever.
