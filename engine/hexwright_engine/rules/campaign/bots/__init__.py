"""The game's own commanders. They get a side's view and nothing else, and give ordinary orders."""

from contextlib import suppress

from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import State
from hexwright_engine.rules.campaign.bots.planner import Candidate, Planner
from hexwright_engine.rules.campaign.plan import TurnPlan
from hexwright_engine.rules.campaign.refusals import ActionRefused


def plan_turn(view: State, side: str) -> list[Order]:
    """The side's list for this turn; or, after eavesdropping, the orders to add to it.

    It buys what is worth most for each AP, again and again, until nothing more can be paid for.
    """
    written = TurnPlan(view, side, [])
    staff, grid = Planner(written), view.board.grid
    ideas = [idea for army in written.context.armies(side) for idea in staff.candidates(army.at)]
    while ideas := [idea for idea in ideas if idea.ap <= written.ap_left]:
        best = max(ideas, key=Candidate.worth_per_ap)
        ideas.remove(best)
        with suppress(ActionRefused):  # An earlier order, perhaps far away, may have ruled it out.
            written.add(best.order)
            # Only the armies next to what has changed need to think again.
            stale = {near for cell in (best.at, best.to) for near in grid.within(cell, 1)}
            ideas = [idea for idea in ideas if idea.at not in stale]
            ideas += [idea for cell in sorted(stale) for idea in staff.candidates(cell)]
    return written.orders
