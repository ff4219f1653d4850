"""How well the campaign's bots play, and how fast they plan, beside a player who acts at random.

It plays 100 mirrored campaigns of 20 turns on 12 × 8 hexes, against random legal orders.
"""

import random
import statistics
import sys
import time
from collections import Counter
from itertools import pairwise

from hexwright_engine.board.board import NO_SIDE, Board, edge
from hexwright_engine.board.grid import Grid
from hexwright_engine.model.orders import make_order
from hexwright_engine.model.state import Side, State, Unit
from hexwright_engine.rules.campaign import bots
from hexwright_engine.rules.campaign.actions import ACTIVE
from hexwright_engine.rules.campaign.context import CampaignContext
from hexwright_engine.rules.campaign.plan import TurnPlan
from hexwright_engine.rules.campaign.refusals import ActionRefused
from hexwright_engine.rules.campaign.turn_state import TurnState
from hexwright_engine.session.session import Session

WON, PLAN_SECONDS = 0.9, 0.1
SEEDS = range(1000, 1100)
"""Tune the bots on others, or the figures will flatter them."""

GRID, TURNS = Grid("hex-flat", 12, 8), 20
SIDES = "purple", "orange"


def roads_along(cells):
    return {edge(one, other): NO_SIDE for one, other in pairwise(cells)}


def mirrored(seed):
    """Orange has what purple has, turned half round about the middle of the map."""
    luck = random.Random(seed)
    hq = luck.randint(1, 2), luck.randint(1, GRID.rows - 2)
    star = luck.randint(4, 5), luck.randrange(GRID.rows)
    camps = [hq, *luck.sample(GRID.neighbours(hq), 2)]
    sizes = [luck.randint(1, 3) for _camp in camps]

    def opposite(cell):
        return GRID.columns - 1 - cell[0], GRID.rows - 1 - cell[1]

    sides, units, roads = [], [], {}
    for side, place in zip(SIDES, (tuple, opposite), strict=True):
        sides.append(Side(side, hq=place(hq)))
        roads |= roads_along([place(cell) for cell in GRID.line(hq, star)])
        units.append(Unit(f"star-{side}", "special", place(star), values={"effects": {"ap": 1}}))
        for number, (camp, size) in enumerate(zip(camps, sizes, strict=True), 1):
            units.append(Unit(f"{side}-{number}", "army", place(camp), side, values={"size": size}))
    return State(
        "campaign",
        board=Board(GRID, roads=roads),
        options={"battles": "roll", "step_through": False, "turn_limit": TURNS},
        sides=tuple(sides),
        units={unit.id: unit for unit in units},
        seed=seed,
    )


def conceivable(plan):
    """Every order that the side's armies could be given, legal or not. Spies stake the least."""
    world, side = plan.context, plan.side
    for army in (army for army in world.armies(side) if army.id not in world.turn_state.acted):
        yield from ((verb, army.at, {}) for verb in ("base", "defence", "troops"))
        for victim in world.state.sides:
            yield "eavesdrop", army.at, {"victim": victim.id}
        for to in world.grid.neighbours(army.at):
            yield from ((verb, army.at, {"to": to}) for verb in ("road", *ACTIVE))
            for size in range(1, world.size(army.at) + 1):
                yield "move", army.at, {"to": to, "size": size}


def random_player(luck):
    """It adds one of its legal orders, each as likely as any other, until there is none."""

    def add_one(plan):
        orders = list(conceivable(plan))
        luck.shuffle(orders)
        for verb, at, more in orders:
            try:
                plan.add(make_order(verb, side=plan.side, at=at, **more))
            except ActionRefused:
                continue
            return True
        return False

    def write(view, side):
        plan = TurnPlan(view, side, [])
        while plan.ap_left and add_one(plan):
            pass
        return plan.orders

    return write


def campaign(seed, player):
    """How it ends for the player. Each map is played once from either side."""
    ours, theirs = SIDES if seed % 2 else SIDES[::-1]
    players = {ours: player, theirs: random_player(random.Random(seed))}
    session = Session(mirrored(seed // 2))
    while (winners := TurnState.of(session.state).winners) is None:
        for side in SIDES:
            for given in players[side](session.view(side), side):
                session.order(given)
        session.order("done gm")
    if not winners:
        return "drawn"
    how = (
        "on hexes" if all(map(CampaignContext(session.state).has_hq, SIDES)) else "by headquarters"
    )
    return f"{'won' if winners == [ours] else 'lost'} {how}"


def record(name, player, seeds):
    """The share of campaigns that the player won."""
    results = Counter(campaign(seed, player) for seed in seeds)
    won = sum(count for result, count in results.items() if result.startswith("won"))
    details = ", ".join(f"{count} {result}" for result, count in results.most_common())
    print(f"{name}: {won / len(seeds):.0%} won ({details})")
    return won / len(seeds)


def crowded():
    """Eight sides share 100 by 100 hexes, with 25 armies each, 16 stars and 2,000 roads."""
    grid, luck = Grid("hex-flat", 100, 100), random.Random(0)
    sides, units, owners, roads = [], [], {}, {}
    for number in range(8):
        side, left, top = f"side{number}", number % 4 * 25, number // 4 * 50
        land = [(left + column, top + row) for column in range(25) for row in range(45)]
        sides.append(Side(side, hq=(left + 12, top + 20)))
        owners |= dict.fromkeys(land, side)
        for column in range(2, 25, 5):
            roads |= roads_along([(left + column, top + row) for row in range(46)])
        roads |= roads_along([(left + column, top + 20) for column in range(25)])
        for n, cell in enumerate(luck.sample(land, 25)):
            units.append(Unit(f"{side}-{n}", "army", cell, side, values={"size": 1 + n % 3}))
            units += [Unit(f"base-{side}-{n}", "base", cell, side)] * (n % 2)
        for n, cell in enumerate(luck.sample(land, 2)):
            units.append(Unit(f"star-{side}-{n}", "special", cell, values={"effects": {"ap": 1}}))
    board, by_id = Board(grid, roads=roads), {unit.id: unit for unit in units}
    return State("campaign", board=board, sides=tuple(sides), units=by_id, owners=owners, seed=0)


def planning_seconds(player):
    session, times = Session(crowded()), []
    for side in session.state.sides:
        view, start = session.view(side.id), time.perf_counter()
        player(view, side.id)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def main() -> bool:
    baseline = random_player(random.Random(0))
    print(f"25 armies plan a turn on 100 × 100 hexes, median seconds; target: under {PLAN_SECONDS}")
    ours, plain = planning_seconds(bots.plan_turn), planning_seconds(baseline)
    print(f"bots: {ours:.3f}; baseline, at random: {plain:.3f}")

    print(f"{len(SEEDS)} mirrored campaigns of {TURNS} turns against a random player;", end=" ")
    print(f"target: {WON:.0%} won")
    won = record("bots", bots.plan_turn, SEEDS)
    record("baseline, at random", baseline, SEEDS)
    return ours < PLAN_SECONDS and won >= WON


if __name__ == "__main__":
    sys.exit(not main())
