"""What follows from a GM's edit, so that the campaign stays whole."""

from msgspec.structs import replace

from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import State
from hexwright_engine.rules.campaign import orders
from hexwright_engine.rules.campaign.context import CampaignContext
from hexwright_engine.rules.campaign.plan import TurnPlan
from hexwright_engine.rules.campaign.turn_resolution import hexes_of
from hexwright_engine.ruleset.core import Outcome


def reconcile_edit(before: State, after: State) -> Outcome:
    """An army or a new headquarters holds its hex; what no longer has a place is dropped."""
    world = CampaignContext(replace(after, started=True))
    for army in world.armies():
        if before.owners.get(army.at) == army.side:
            world.owners[army.at] = army.side  # Paint passes an army by.
        world.capture(army.at, army.side)
    for side in after.sides:
        old = before.side(side.id)
        if side.hq and (old is None or old.hq != side.hq):
            world.establish_hq(side.hq, side.id)
    _forget(world)
    if world.turn_state.phase != "resolving":
        lists = (
            world.turn_state.added
            if world.turn_state.phase == "spying"
            else world.turn_state.orders
        )
        state = world.to_state()
        for side_id in sorted(lists):
            orders.store_plan(world, TurnPlan(state, side_id))
    mended = replace(world.to_state(), started=after.started)
    return Outcome(after if mended == after else mended, world.events)


def _forget(world: CampaignContext) -> None:
    play, grid, sides = world.turn_state, world.grid, {side.id for side in world.state.sides}

    def has_a_place(order: Order) -> bool:
        return order["side"] in sides and all(cell in grid for cell in hexes_of(order))

    for lists in (play.orders, play.added):
        for side in list(lists):
            lists[side] = list(filter(has_a_place, lists[side]))
            if not lists[side]:
                del lists[side]
    play.listening = [side for side in play.listening if side in sides]
    play.sequence = [side for side in play.sequence if side in sides]
    play.neutral = [side for side in play.neutral if side in sides]
    play.troops = [each for each in play.troops if world.owners.get(each.at) == each.side]
    play.cuts = [cell for cell in play.cuts if cell in grid]
    play.bans = [ban for ban in play.bans if ban.at in grid]
    play.queue = [action for action in play.queue if has_a_place(action.order)]
    for battle in list(play.battles):
        attacker = world.army(battle.start)
        if (
            not attacker
            or attacker.side != battle.attacker
            or world.owners.get(battle.at) != battle.defender
        ):
            play.battles.remove(battle)
            world.emit("called-off", at=battle.at)
