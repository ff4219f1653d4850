"""The game's own pilots. They get a side's view and nothing else, and give ordinary orders."""

from hexwright_engine.game.orders import Order
from hexwright_engine.game.state import State


def plan(view: State, side: str) -> list[Order]:
    """This turn's orders for a side's aircraft, each move before its attack."""
    return []
