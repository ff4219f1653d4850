"""Makes the campaign's state consistent again after a GM's edit."""

from msgspec.structs import replace

from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import State
from hexwright_engine.rules.campaign import orders
from hexwright_engine.rules.campaign.context import CampaignContext
from hexwright_engine.rules.campaign.plan import TurnPlan
from hexwright_engine.rules.campaign.turn_resolution import hexes_of
from hexwright_engine.ruleset.core import Outcome


def reconcile_edit(before: State, after: State) -> Outcome:
    """Give each army and new headquarters its hex, and drop what the edit made invalid."""
    context = CampaignContext(replace(after, started=True))
    for army in context.armies():
        if before.owners.get(army.at) == army.side:
            context.owners[army.at] = army.side  # Painting cannot take an army's hex.
        context.capture(army.at, army.side)
    for side in after.sides:
        old = before.side(side.id)
        if side.hq and (old is None or old.hq != side.hq):
            context.establish_hq(side.hq, side.id)
    _drop_stale_entries(context)
    if context.turn_state.phase != "resolving":
        lists = (
            context.turn_state.added
            if context.turn_state.phase == "spying"
            else context.turn_state.orders
        )
        state = context.to_state()
        for side_id in sorted(lists):
            orders.store_plan(context, TurnPlan(state, side_id))
    reconciled = replace(context.to_state(), started=after.started)
    return Outcome(after if reconciled == after else reconciled, context.events)


def _drop_stale_entries(context: CampaignContext) -> None:
    """Drop from the turn state whatever names a side, a hex or an army that is gone."""
    turn_state = context.turn_state
    grid = context.grid
    sides = {side.id for side in context.state.sides}

    def is_valid(order: Order) -> bool:
        return order["side"] in sides and all(cell in grid for cell in hexes_of(order))

    for lists in (turn_state.orders, turn_state.added):
        for side in list(lists):
            lists[side] = list(filter(is_valid, lists[side]))
            if not lists[side]:
                del lists[side]
    turn_state.listening = [side for side in turn_state.listening if side in sides]
    turn_state.sequence = [side for side in turn_state.sequence if side in sides]
    turn_state.neutral = [side for side in turn_state.neutral if side in sides]
    turn_state.troops = [
        each for each in turn_state.troops if context.owners.get(each.at) == each.side
    ]
    turn_state.cuts = [cell for cell in turn_state.cuts if cell in grid]
    turn_state.bans = [ban for ban in turn_state.bans if ban.at in grid]
    turn_state.scouted = [
        (side, cell) for side, cell in turn_state.scouted if side in sides and cell in grid
    ]
    turn_state.queue = [action for action in turn_state.queue if is_valid(action.order)]
    for battle in list(turn_state.battles):
        attacker = context.army(battle.start)
        if (
            not attacker
            or attacker.side != battle.attacker
            or context.owners.get(battle.at) != battle.defender
        ):
            turn_state.battles.remove(battle)
            context.emit("called-off", at=battle.at)
