"""The game's own commanders. They get a side's view and nothing else, and give ordinary orders."""

from contextlib import suppress

from hexwright_engine.game.orders import Order
from hexwright_engine.game.state import State
from hexwright_engine.rules.campaign.bots.ideas import Idea, Staff
from hexwright_engine.rules.campaign.plan import Plan
from hexwright_engine.rules.campaign.refusals import Refused


def plan(view: State, side: str) -> list[Order]:
    """The side's list for this turn; or, after eavesdropping, the orders to add to it.

    It buys what is worth most for each AP, again and again, until nothing more can be paid for.
    """
    written = Plan(view, side, [])
    staff, grid = Staff(written), view.board.grid
    ideas = [idea for army in written.world.armies(side) for idea in staff.ideas(army.at)]
    while ideas := [idea for idea in ideas if idea.ap <= written.left]:
        best = max(ideas, key=Idea.rate)
        ideas.remove(best)
        with suppress(Refused):  # An earlier order, perhaps far away, may have ruled it out.
            written.add(best.order)
            # Only the armies next to what has changed need to think again.
            stale = {near for cell in (best.at, best.to) for near in grid.within(cell, 1)}
            ideas = [idea for idea in ideas if idea.at not in stale]
            ideas += [idea for cell in sorted(stale) for idea in staff.ideas(cell)]
    return written.orders
