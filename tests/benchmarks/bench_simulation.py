"""How long `hexwright simulate` takes on two cores, beside the same games in one plain loop.

Both play 200 games of `tests/examples/air-turn.toml`, with the bots used in play, and get the same
wins and losses.
"""

import json
import subprocess
import sys
import time
from pathlib import Path

from hexwright_engine.files.formats import open_game
from hexwright_engine.simulation import games
from hexwright_engine.simulation.summary import Summary

SCENARIO = Path(__file__).parents[1] / "examples/air-turn.toml"
GAMES, SEED, TARGET_SECONDS = 200, 1, 120


def main():
    words = ["simulate", SCENARIO, f"--games={GAMES}", f"--seed={SEED}", "--jobs=2", "--json"]
    began = time.perf_counter()
    found = json.loads(subprocess.check_output([sys.executable, "-m", "hexwright", *words]))
    ours = time.perf_counter() - began

    position, began, cpu = open_game(SCENARIO).state, time.perf_counter(), time.process_time()
    plain = Summary(position, [games.play(position, SEED, n + 1) for n in range(GAMES)])
    baseline, cpu = time.perf_counter() - began, time.process_time() - cpu

    deaths = {position.board.grid.name(cell): count for cell, count in plain.deaths().items()}
    wins = {side: share.times for side, share in plain.wins.items()}
    same = (found["wins"], found["deaths"]) == (wins, deaths)
    print(f"{GAMES} games of {SCENARIO.name}; target: under {TARGET_SECONDS} s")
    print(f"  two processes {ours:.1f} s; one loop {baseline:.1f} s, {cpu:.1f} s of processor time")
    print(f"  wins {wins}; the same both ways: {same}")
    return ours >= TARGET_SECONDS or not same


if __name__ == "__main__":
    sys.exit(main())
