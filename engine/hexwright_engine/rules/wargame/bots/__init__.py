"""The wargame's bot. It plans from its side's view, and knows a game only by its tables.

`move_planner` garrisons places, gathers attacks and forms a line; `attack_planner` makes the
attacks; `answers` chooses losses, retreats and advances. All scores are in formations of the side's
average worth, as in `situation`.
"""

from collections.abc import Callable, Iterator

from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import State
from hexwright_engine.rules.wargame.bots import attack_planner, move_planner
from hexwright_engine.rules.wargame.bots.answers import answer
from hexwright_engine.rules.wargame.bots.move_planner import PlannedMove
from hexwright_engine.rules.wargame.options import MOVE
from hexwright_engine.rules.wargame.turn_state import TurnState

__all__ = ["PlannedMove", "answer", "phase_orders"]


def phase_orders(look: Callable[[], State], side: str) -> Iterator[Order | PlannedMove]:
    """Yield the rest of a side's phase. `look` returns its view as it then stands.

    Carry each out before taking the next, and start again if one meets a hidden formation.
    """
    view = look()
    if TurnState.of(view).current_phase(view).kind == MOVE:
        return move_planner.phase_orders(look, side)
    return attack_planner.phase_orders(look, side)
