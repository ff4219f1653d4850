"""The flight preview at speed 14 and acceleration 4, beside a plain search of the same states.

It takes the median of 30, with one path, in open sky and then low over forest and AA. The baseline
uses sets, and finds the same ends and no paths. Each waypoint would add about as much again.
"""

import statistics
import sys
import time

from hexwright_engine.board.board import Board
from hexwright_engine.board.grid import Grid
from hexwright_engine.model.preview import Draft
from hexwright_engine.model.state import Side, State, Unit
from hexwright_engine.ruleset import registry

TARGET_MS = 30
GRID, START = Grid("hex-flat", 200, 200), (100, 100)
SPEED, ACCELERATION, CEILING = 14, 4, 14


def game(altitude, *, crowded):
    jet = {"speeds": [4, 14], "speed": SPEED, "acceleration": ACCELERATION, "ceiling": CEILING}
    units = [Unit("P1", "aircraft", START, "blue", "", {**jet, "altitude": altitude})]
    terrain = {}
    if crowded:
        gun = {"gun": {"ceiling": 5, "range": 3}, "detected": True}
        units += [Unit(f"Z{n}", "aa", (88 + 3 * n, 92), "red", "", gun) for n in range(8)]
        terrain = {cell: "forest" for cell in GRID.within(START, 14) if cell[0] % 3}
    sides = Side("blue"), Side("red", role="enemy")
    return State(
        "air", board=Board(GRID, terrain=terrain), sides=sides, units={u.id: u for u in units}
    )


def plain_search(altitude):
    """Sets of states, point by point. It finds the ends, but no paths, risks or exposure."""
    states = {(0, 0, 0, altitude, 0)}
    for _point in range(SPEED):
        after = set()
        for q, r, facing, level, used in states:
            dq, dr = GRID.directions[facing]
            after.update((q + dq, r + dr, (facing + turn) % 6, level, used) for turn in (-1, 0, 1))
            for climb in (1, -1, -2):
                if used + abs(climb) <= ACCELERATION and 2 <= level + climb <= CEILING:
                    after.add((q, r, facing, level + climb, used + abs(climb)))
        states = after
    return {state[:4] for state in states}


def milliseconds(job, runs):
    times = []
    for _run in range(runs):
        start = time.perf_counter()
        job()
        times.append((time.perf_counter() - start) * 1000)
    return statistics.median(times)


def main():
    rules, met = registry.rule_sets()["air"], True
    print(f"Flight preview with one path, median ms; target: under {TARGET_MS}")
    for name, altitude, crowded in (("open sky", 8, False), ("low, over forest and AA", 4, True)):
        state = game(altitude, crowded=crowded)

        def preview(state=state):
            reach = rules.movement.move_range(state, Draft.of("P1"))
            reach.plan(GRID.ahead(START, 1, 8))

        ours = milliseconds(preview, 30)
        plain = milliseconds(lambda altitude=altitude: plain_search(altitude), 3)
        ends, plain_ends = len(rules.movement.list_moves(state, "P1")), len(plain_search(altitude))
        print(f"{name}: {ours:.1f} for {ends} ends; baseline {plain:.0f} for {plain_ends}")
        met &= ours < TARGET_MS and ends == plain_ends
    return met


if __name__ == "__main__":
    sys.exit(not main())
