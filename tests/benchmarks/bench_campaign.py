"""A large campaign's supply overlay and turn, beside plain ways of doing the same.

The map has 100 × 100 hexes, 8 players, 200 armies and 2,000 pieces of road, as eight networks and
as one. The figures are medians. The baseline for a turn copies the game for each action.
"""

import random
import statistics
import sys
import time
from contextlib import suppress

import networkx

from hexwright_engine.board.board import NO_SIDE, Board, edge
from hexwright_engine.board.grid import Grid
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model import records
from hexwright_engine.model.orders import make_order
from hexwright_engine.model.state import SIDE_COLOURS, Side, State, Unit
from hexwright_engine.rules.campaign import supply
from hexwright_engine.session.session import Session

OVERLAY_MS, TURN_MS = 30, 200
GRID, ARMIES, ROADS = Grid("hex-flat", 100, 100), 200, 2000
HQS = dict(zip(SIDE_COLOURS, [(x, y) for x in (12, 37, 62, 87) for y in (25, 75)], strict=True))


def grow(rng, roads, start, count, within, side):
    """A network with branches and loops. Gives its hexes."""
    cells, wanted = [start], len(roads) + count
    while len(roads) < wanted:
        one = rng.choice(cells[-12:] if rng.random() < 0.9 else cells)
        other = rng.choice(GRID.neighbours(one))
        if within(other) and (other not in cells or rng.random() < 0.1):
            roads.setdefault(edge(one, other), side)
            cells.append(other)
    return list(dict.fromkeys(cells))


def game(*, shared):
    """Every hex is held, each side with its own roads; or one white network is open to all."""
    rng, roads, units = random.Random(1), {}, []
    land = {at: min(HQS, key=lambda side: GRID.distance(at, HQS[side])) for at in GRID.cells()}
    hqs, owners = dict(HQS), {} if shared else land
    if shared:
        grow(rng, roads, (50, 50), ROADS, bool, NO_SIDE)
        # At dead ends, where they are least in each other's way.
        graph = networkx.Graph(list(roads))
        cells = sorted(graph, key=graph.degree)[:ARMIES]
    for place, side in enumerate(HQS):
        if shared:
            own = cells[place :: len(HQS)]
        else:
            own = grow(rng, roads, HQS[side], ROADS // 8, lambda at, s=side: land[at] == s, side)
            own = own[:: len(own) // 25][:25]
        hqs[side] = own[0]
        for at in own:
            owners[at] = side
            units.append(Unit(f"{side}-{len(units)}", "army", at, side))
            units.append(Unit(f"base-{len(units)}", "base", at, side))
    return State(
        "campaign",
        board=Board(GRID, roads=roads),
        sides=tuple(Side(side, hq=hq) for side, hq in hqs.items()),
        units={unit.id: unit for unit in units},
        owners=owners,
        seed=1,
    )


def with_orders(state, verbs):
    """All the AP that can be are spent, on these actions in rotation."""
    session = Session(state)
    for number, army in enumerate(u for u in state.units.values() if u.kind == "army"):
        verb = verbs[number % len(verbs)]
        to = GRID.neighbours(army.at)[0] if verb in ("move", "road") else None
        with suppress(IllegalOrder):
            session.order(make_order(verb, side=army.side, at=army.at, to=to))
    return session.state


def plain_overlay(state):
    """The network once, and again without each of its hexes to find the choke points."""
    graph = networkx.Graph(
        step
        for step, side in state.board.roads.items()
        if side in (NO_SIDE, "blue") and all(state.owners.get(at, "blue") == "blue" for at in step)
    )
    hq = state.side("blue").hq
    for at in networkx.descendants(graph, hq):
        roads = list(graph.edges(at))
        graph.remove_edges_from(roads)
        networkx.descendants(graph, hq)
        graph.add_edges_from(roads)


def plain_turn(state):
    """Only the copy of the whole game that a plain engine would make for each action."""
    for _action in (each for orders in state.play["orders"].values() for each in orders):
        records.from_records(records.to_records(state))


def milliseconds(job, state, runs):
    times = []
    for _run in range(runs):
        supply._network.cache_clear()
        start = time.perf_counter()
        job(state)
        times.append((time.perf_counter() - start) * 1000)
    return statistics.median(times)


def overlay(state):
    session = Session(state)
    session.rules.supply.overlay(session.view("blue"), "blue")


def resolve(state):
    session = Session(state)
    session.order("done gm")
    assert session.state.turn == 2


def main() -> bool:
    met = True
    print(f"Campaign, median ms; targets: overlay under {OVERLAY_MS}, turn under {TURN_MS}")
    for name, shared in (("eight networks", False), ("one network", True)):
        start = game(shared=shared)
        reached = len(Session(start).rules.supply.list_lines(start, "blue"))
        print(f"{name}: {len(start.board.roads)} roads, of whose hexes one side reaches {reached}")
        turns = {
            "mixed turn": with_orders(start, ["move", "troops", "road", "defence"]),
            "turn of troops": with_orders(start, ["troops"]),
        }
        jobs = [("overlay", overlay, plain_overlay, turns["mixed turn"], OVERLAY_MS)]
        jobs += [(what, resolve, plain_turn, state, TURN_MS) for what, state in turns.items()]
        for what, ours, plain, state, target in jobs:
            took = milliseconds(ours, state, 15)
            print(f"  {what}: {took:.1f}; baseline {milliseconds(plain, state, 1):.0f}")
            met &= took < target
    return met


if __name__ == "__main__":
    sys.exit(not main())
