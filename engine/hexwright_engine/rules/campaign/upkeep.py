"""What follows from a GM's edit, so that the campaign stays whole."""

from msgspec.structs import replace

from hexwright_engine.game.orders import Order
from hexwright_engine.game.ruleset import Outcome
from hexwright_engine.game.state import State
from hexwright_engine.rules.campaign import orders
from hexwright_engine.rules.campaign.plan import Plan
from hexwright_engine.rules.campaign.turn import hexes_of
from hexwright_engine.rules.campaign.world import World


def mend(before: State, after: State) -> Outcome:
    """An army or a new headquarters holds its hex; what no longer has a place is dropped."""
    world = World(replace(after, started=True))
    for army in world.armies():
        if before.owners.get(army.at) == army.side:
            world.owners[army.at] = army.side  # Paint passes an army by.
        world.take(army.at, army.side)
    for side in after.sides:
        old = before.side(side.id)
        if side.hq and (old is None or old.hq != side.hq):
            world.found_hq(side.hq, side.id)
    _forget(world)
    if world.play.phase != "resolving":
        lists = world.play.added if world.play.phase == "spying" else world.play.orders
        state = world.frozen()
        for side_id in sorted(lists):
            orders.keep(world, Plan(state, side_id))
    mended = replace(world.frozen(), started=after.started)
    return Outcome(after if mended == after else mended, world.events)


def _forget(world: World) -> None:
    play, grid, sides = world.play, world.grid, {side.id for side in world.state.sides}

    def has_a_place(given: Order) -> bool:
        return given["side"] in sides and all(cell in grid for cell in hexes_of(given))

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
            world.tell("called-off", at=battle.at)
