"""How a skirmish bot's turn grows with the board and with the characters, beside a small game.

Two squads stand 23 squares apart, on a new board. Times are processor time, the best of three, and
memory is the peak that Python allocates in the turn. A wall that cut the board in two would cost
more, since one part is searched whole to show that there is no way round.
"""

import sys
import time
import tracemalloc
from pathlib import Path

from hexwright_engine.rules.skirmish.geometry import board_geometry

sys.path.insert(0, str(Path(__file__).parents[1]))
from support.games.skirmish_crowds import SCREENS, facing_squads, play_bot_turn

BOARD_TIMES, CROWD_TIMES = 2, 15
RUNS = 3


def new_game(size, per_side, walls):
    board_geometry._recent.clear()
    return facing_squads(size, per_side, walls=walls)


def seconds(*game):
    session, start = new_game(*game), time.process_time()
    play_bot_turn(session)
    return time.process_time() - start


def megabytes(*game):
    session = new_game(*game)
    tracemalloc.start()
    play_bot_turn(session)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def compare(name, game, baseline, target):
    (took, base) = (min(seconds(*each) for _ in range(RUNS)) for each in (game, baseline))
    met = took < target * base
    print(
        f"{name}: {took:.2f} s and {megabytes(*game):.1f} MB;"
        f" baseline {base:.2f} s and {megabytes(*baseline):.1f} MB;"
        f" {took / base:.1f} times; target {target} times {'met' if met else 'MISSED'}"
    )
    return met


def main() -> bool:
    seconds((40, 30), 1, ())  # The imports are no part of any turn.
    results = []
    for ground, walls in (("open", ()), ("two walls", SCREENS)):
        large, small = ((400, 400), 3, walls), ((40, 40), 3, walls)
        results.append(compare(f"400² against 40², {ground}", large, small, BOARD_TIMES))
        many, few = ((40, 30), 100, walls), ((40, 30), 10, walls)
        results.append(compare(f"100 a side against 10, {ground}", many, few, CROWD_TIMES))
    return all(results)


if __name__ == "__main__":
    sys.exit(not main())
