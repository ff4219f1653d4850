"""The game's own squad leaders. They get a side's view, and give ordinary orders.

`activation` picks who acts, and weighs the `blows` that it could strike from each square against
the `footing` that it would have there. `reactions` answers the enemy's attacks. All of them count
in the one measure of `harm`.
"""

from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.model.state import State
from hexwright_engine.rules.skirmish.bots import activation_planner, reactions
from hexwright_engine.rules.skirmish.position import Position
from hexwright_engine.rules.skirmish.turn_state import TurnState


def decide(view: State, side: str) -> Order:
    """The side's next order: a reaction if it is asked for one, and `done` to end its turn."""
    turn_state = TurnState.of(view)
    if turn_state.question:
        return reactions.answer(Position(view), turn_state, turn_state.question)
    if not turn_state.sequence:
        return make_order("initiative", side=side)
    return activation_planner.next_order(Position(view), turn_state, side) or make_order(
        "done", who=side
    )
