"""The bots. They get only a side's view, and give ordinary orders.

`objectives` chooses what an aircraft is to do. `planner` then scores every end of its move
(`move_ends`) for the attacks that it allows (`attack_score`), the progress that it makes
(`approach_score`) and the fire that it draws (`danger_score`), all in units of `expected_damage`.
"""

from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import State
from hexwright_engine.rules.air.bots.planner import orders_for
from hexwright_engine.rules.air.bots.situation import Situation


def plan_turn(view: State, side: str) -> list[Order]:
    """Return this turn's orders for a side's aircraft, each move before its attack."""
    situation = Situation(view, side)
    own = [plane for plane in situation.friendly_aircraft if plane.side == side]
    # Escorts are planned last, so that they know where the escorted aircraft will be.
    own.sort(key=lambda plane: plane.task == "escort")
    return [order for plane in own for order in orders_for(situation, plane)]
