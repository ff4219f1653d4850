"""The game's own squad leaders. They get a side's view, and give ordinary orders."""

from hexwright_engine.game.orders import Order, order
from hexwright_engine.game.state import State
from hexwright_engine.rules.skirmish.play import Play


def decide(view: State, side: str) -> Order:
    """The side's next order: a reaction if it is asked for one, and `done` to end its turn."""
    return order("pass", side=side) if Play.of(view).question else order("done", who=side)
