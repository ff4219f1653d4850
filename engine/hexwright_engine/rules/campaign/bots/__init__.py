"""The game's own commanders. They get a side's view and nothing else, and give ordinary orders."""

from hexwright_engine.game.orders import Order
from hexwright_engine.game.state import State


def plan(view: State, side: str) -> list[Order]:
    """The side's list for this turn; or, after eavesdropping, the orders to add to it."""
    return []
