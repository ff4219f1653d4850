"""The game's own pilots. They get a side's view and nothing else, and give ordinary orders.

`tasks` says what an aircraft is after. `pilot` then scores every end of its move (`ends`) for
the attacks that it offers (`shots`), the ground that it gains (`approach`) and the fire that it
draws (`dangers`), all in the one measure of `harm`.
"""

from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import State
from hexwright_engine.rules.air.bots.planner import orders_for
from hexwright_engine.rules.air.bots.situation import Situation


def plan_turn(view: State, side: str) -> list[Order]:
    """This turn's orders for a side's aircraft, each move before its attack."""
    situation = Situation(view, side)
    own = [plane for plane in situation.friendly_aircraft if plane.side == side]
    # Escorts go last, to know where their charges will be.
    own.sort(key=lambda plane: plane.task == "escort")
    return [order for plane in own for order in orders_for(situation, plane)]
