"""The bot's choice of losses, retreats and advances (W12 to W14)."""

from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.rules.wargame import combat, result_rules
from hexwright_engine.rules.wargame.bots.situation import place_worths
from hexwright_engine.rules.wargame.position import Position
from hexwright_engine.rules.wargame.turn_state import Advance, AnyTask, Retreat

_TRAP = 3
"""The number of enemy stacks next to a hex from which it is not worth advancing into."""


def answer(position: Position, task: AnyTask) -> Order:
    """Return the answer to a combat's question. It is the default, unless the bot has won."""
    order = combat.default_answer(position, task)
    if isinstance(task, Retreat) and position.formation(order["unit"]).side != task.side:
        least_safe = result_rules.retreat_ways(position, order["unit"], task.hexes)[-1]
        return make_order("retreat", unit=order["unit"], path=least_safe)
    if isinstance(task, Advance) and (name := _who_advances(position, task)):
        return make_order("advance", unit=name)
    return order


def _who_advances(position: Position, task: Advance) -> str | None:
    """Return the best defender that leaves no better place empty, unless the hex is a trap."""
    places = place_worths(position.state)
    enemies = sum(bool(position.enemies_in(near, task.side)) for near in position.ground[task.to])
    if enemies >= _TRAP and task.to not in places:
        return None
    able = map(position.formation, result_rules.able_to_advance(position, task))
    free = [
        each
        for each in able
        if len(position.stacks[each.at]) > 1 or places.get(each.at, 0) <= places.get(task.to, 0)
    ]
    return max(free, key=lambda each: each.printed.defence).id if free else None
