"""A wargame's move preview, supply and bot's turn, beside a plain networkx search, at two sizes.

The figures are processor time, with supply on. A move's preview is the median of 50 formations. A
side's supply is the slower of the two sides, each worked out for the first time. A bot's turn is
one side's movement and combat, planned and carried out. The baseline builds the map as a graph and
searches it once.

On the smaller map, more moves are cut short by its edges: the bot's formations reach 13 times as
many hexes on the larger one, and its time grows with those.
"""

import random
import sys
import time
from pathlib import Path
from statistics import median

import networkx
from msgspec.structs import replace

sys.path.insert(0, str(Path(__file__).parents[1]))

from hexwright_engine.board.board import Board, edge
from hexwright_engine.board.grid import Grid
from hexwright_engine.model.dice import Dice
from hexwright_engine.model.orders import make_order
from hexwright_engine.model.preview import Draft
from hexwright_engine.model.state import Side, State, Unit
from hexwright_engine.rules.wargame import RULES
from support.timing import print_verdict

TARGETS_MS = {"a move's preview": 10, "a side's supply": 100, "a bot's turn": 5000}


def front(size: int, counters: int) -> State:
    """Two armies on the halves of a wooded map, with a road along every tenth row."""
    rng, grid = random.Random(1), Grid("hex-flat", size, size)
    cells = list(grid.cells())
    roads = {edge((c, r), (c + 1, r)): "" for r in range(0, size, 10) for c in range(size - 1)}
    units = {
        f"u{n}": Unit(
            f"u{n}", "formation", at, "blue" if at[0] < size / 2 else "red", values={"movement": 6}
        )
        for n, at in enumerate(rng.sample(cells, counters))
    }
    edges = {"blue": 0, "red": size - 1}
    sources = {s: {"side": s, "cells": [[c, r] for r in range(size)]} for s, c in edges.items()}
    board = Board(
        grid, terrain=dict.fromkeys(rng.sample(cells, size * size // 5), "forest"), roads=roads
    )
    return State(
        "wargame",
        "",
        board,
        {"supply": True},
        (Side("blue"), Side("red")),
        tables={"supply_sources": sources},
        units=units,
    )


def milliseconds(work, *arguments) -> float:
    start = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - start)


def plain_search(grid: Grid) -> object:
    graph = networkx.Graph((cell, near) for cell in grid.cells() for near in grid.neighbours(cell))
    return networkx.single_source_shortest_path_length(graph, (0, 0))


def bots_turn(state: State) -> None:
    """Blue's movement and combat, with the default answers to red's questions."""
    state = replace(state, sides=(Side("blue", control="bot"), Side("red")))
    order = make_order("done", who="gm")
    while order:
        state = RULES.apply(state, order, Dice(1), frozenset()).state
        [decision] = RULES.decisions(state)
        order = decision.question and decision.choices[-1].order


def measure(size: int, counters: int) -> tuple[list[float], float]:
    """Return the milliseconds of each of `TARGETS_MS`, and of the plain search."""
    state = front(size, counters)
    supply = max(milliseconds(RULES.supply.overlay, state, side) for side in ("blue", "red"))
    drafts = [Draft.of(name) for name in list(state.units)[:50]]
    move = median(milliseconds(RULES.movement.move_range, state, each) for each in drafts)
    turn = milliseconds(bots_turn, state)
    return [move, supply, turn], milliseconds(plain_search, state.board.grid)


def main() -> bool:
    (small, _search), (large, search) = measure(32, 100), measure(100, 1000)
    met = [
        print_verdict(
            f"A wargame of 100 × 100 hexes and 1,000 counters: {work}",
            f"{took:,.1f} ms, {took / tenth:.1f} times",
            f"A tenth of that: {tenth:,.1f} ms; a plain search: {search:.0f} ms",
            f"{target:,} ms, and linear",
            took < target and took <= 10 * tenth,
        )
        for (work, target), took, tenth in zip(TARGETS_MS.items(), large, small, strict=True)
    ]
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
