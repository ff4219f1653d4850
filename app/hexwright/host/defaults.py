"""The GM's decisions that are taken by default when a game is hosted with no GM."""

from hexwright_engine.model.orders import Order
from hexwright_engine.model.shared_orders import HandIn
from hexwright_engine.model.state import GM
from hexwright_engine.session.session import Session

_MAX_DEFAULTS = 200
"""How many defaults are taken in a row, since a game that awaits no player may never end."""


def take_defaults(session: Session) -> None:
    """Take the GM's decisions, for as long as they have defaults."""
    for _step in range(_MAX_DEFAULTS):
        if not ((order := default_order(session)) and session.order(order).change):
            return


def default_order(session: Session) -> Order | None:
    """Return the default of a judgement call, or the word to go on if that is all it takes.

    A battle's result and the like have no default, and wait for the GM's link.
    """
    state, rules = session.state, session.rules
    if rules.result(state):
        return None
    has_players = any(side.control == "human" for side in state.sides)
    go_on = HandIn(GM).to_order()
    for decision in (each for each in rules.decisions(state) if each.who == GM):
        if decision.pause:
            return decision.pause.default_order
        if has_players and [choice.order for choice in decision.choices] == [go_on]:
            return go_on
    return None
