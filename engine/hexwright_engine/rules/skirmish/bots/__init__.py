"""The skirmish's bots. They get a side's view, and give ordinary orders.

`activation_planner` picks who acts, and adds each square's `attack_score` to its `position_score`.
`reactions` answers the enemy's attacks. All scores are in hit points, as in `damage_score`.
"""

from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.model.state import State
from hexwright_engine.rules.skirmish.bots import activation_planner, reactions
from hexwright_engine.rules.skirmish.position import Position
from hexwright_engine.rules.skirmish.turn_state import TurnState


def decide(view: State, side: str) -> Order:
    """Return a side's next order: a reaction if it is asked for one, and `done` to end its turn."""
    turn_state = TurnState.of(view)
    if turn_state.question:
        return reactions.answer(Position(view), turn_state, turn_state.question)
    if not turn_state.sequence:
        return make_order("initiative", side=side)
    return activation_planner.next_order(Position(view), turn_state, side) or make_order(
        "done", who=side
    )
