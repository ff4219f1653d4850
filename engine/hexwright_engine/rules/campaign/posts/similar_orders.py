"""Suggests orders that are like a refused one."""

from collections.abc import Iterator

from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.rules.campaign.actions import ACTIVE, PASSIVE
from hexwright_engine.rules.campaign.plan import TurnPlan


def order_variants(plan: TurnPlan, refused: Order) -> Iterator[Order]:
    """Yield the order with one thing changed: an amount, the action, the target or the army."""
    context, verb, at = plan.context, refused.verb, refused.cell("at")
    grid, here = context.grid, {"side": plan.side, "at": at}
    target = refused.cell("to") if "to" in refused.args else at
    if "roll" in refused.args:
        yield refused.with_args(roll=None)
    if verb == "eavesdrop":
        yield from (refused.with_args(ap=ap) for ap in (plan.ap_left, None))
    if verb == "move":
        army_size = context.size(at)
        yield from (
            refused.with_args(size=None if n == army_size else n) for n in range(army_size, 0, -1)
        )
    if verb in PASSIVE:
        yield make_order("base", **here)
    else:
        yield from (make_order(other, **here, to=target) for other in ("move", "conquer", *ACTIVE))
    if "to" in refused.args:
        cells = sorted(grid.neighbours(at), key=lambda cell: (grid.distance(cell, target), cell))
        yield from (refused.with_args(to=cell) for cell in cells)
    armies = sorted(context.armies(plan.side), key=lambda army: grid.distance(army.at, at))
    yield from (refused.with_args(at=army.at) for army in armies)
    if verb in PASSIVE:
        yield from (make_order(other, **here) for other in ("defence", "troops"))
