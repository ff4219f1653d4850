"""How well the wargame's bot plays, beside a player who acts at random.

It plays 50 mirrored positions of 6 a side on 10 × 8 hexes, with a river and four places, each from
both sides for 6 turns, on seeds that the bot was not tuned on. The opponent moves each formation to
a random hex in reach, attacks random targets with all who can, and answers questions at random.
"""

import random
import sys
from collections import Counter

from support.games.wargames import mirrored, play_against_chance

WON = 0.9
SEEDS = range(1000, 1100)
"""Tune the bot on others, or the figures will flatter it."""


def battle(seed, control):
    """How it ends for the side with this control. Each position is played once from either side."""
    ours = ("blue", "red")[seed % 2]
    sides = [{"id": id, "control": control if id == ours else "human"} for id in ("blue", "red")]
    winners = play_against_chance(mirrored(seed // 2, sides=sides), random.Random(seed))
    return "drawn" if not winners else "won" if winners == (ours,) else "lost"


def record(name, control):
    """The share of battles that the side won."""
    results = Counter(battle(seed, control) for seed in SEEDS)
    print(f"{name}:", ", ".join(f"{results[each]} {each}" for each in ("won", "lost", "drawn")))
    return results["won"] / len(SEEDS)


def main() -> bool:
    print(
        f"{len(SEEDS)} mirrored wargames, 6 a side, against a random player; target: {WON:.0%} won"
    )
    won = record("the bot", "bot")
    record("baseline, at random", "human")
    return won >= WON


if __name__ == "__main__":
    sys.exit(not main())
