"""The campaign's bots. They get a side's view and nothing else, and give ordinary orders."""

from contextlib import suppress

from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import State
from hexwright_engine.rules.campaign.bots.planner import Candidate, Planner
from hexwright_engine.rules.campaign.plan import TurnPlan
from hexwright_engine.rules.campaign.refusals import ActionRefused


def plan_turn(view: State, side: str) -> list[Order]:
    """Return the side's orders for this turn or, after eavesdropping, those to add.

    It takes the order that is worth most for each AP, until nothing more can be paid for.
    """
    plan = TurnPlan(view, side, [])
    planner, grid = Planner(plan), view.board.grid
    candidates = [
        candidate for army in plan.context.armies(side) for candidate in planner.candidates(army.at)
    ]
    while candidates := [candidate for candidate in candidates if candidate.ap <= plan.ap_left]:
        best = max(candidates, key=Candidate.worth_per_ap)
        candidates.remove(best)
        with suppress(ActionRefused):  # An earlier order, perhaps far away, may have ruled it out.
            plan.add(best.order)
            # Only the armies next to what has changed need new candidates.
            stale = {near for cell in (best.at, best.to) for near in grid.within(cell, 1)}
            candidates = [candidate for candidate in candidates if candidate.at not in stale]
            candidates += [
                candidate for cell in sorted(stale) for candidate in planner.candidates(cell)
            ]
    return plan.orders
