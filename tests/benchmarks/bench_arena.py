"""How a campaign's battles end when bots fight them as skirmishes, beside C19 to C23's chances.

Each row is 20 battles, with a base and no army lists, on random land and on seeds that the battles
were not tuned on. The factions change places each time. So few battles leave a share near a half
uncertain by about 20 points.
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.games.skirmish_battles import play_to_end, staged_skirmish

SEEDS = range(1000, 1020)
"""Tune the battles on others, or the figures will flatter them."""

BATTLES = (
    ("scout", (1, 1), 0, 50),
    ("demolish", (1, 2), 0, 30),
    ("hold", (1, 1), 0, 50),
    ("hold", (2, 1), 0, 70),
    ("destroy", (1, 1), 0, 50),
    ("destroy", (1, 1), 3, 20),
    ("destroy", (2, 1), 0, 70),
    ("destroy", (1, 2), 0, 30),
)
"""The aim, the sizes, the defences, and the campaign's chance that the attacker wins."""


def is_fair(aim, sizes, defences, chance):
    endings = [play_to_end(staged_skirmish(aim, sizes, seed, defences=defences)) for seed in SEEDS]
    won = sum(each.attacker_won for each in endings) / len(SEEDS)
    lost = [round(sum(each.losses[side] for each in endings) / len(SEEDS)) for side in (0, 1)]
    print(
        f"{aim}, {sizes[0]} against {sizes[1]}, {defences} defences: the attacker wins {won:.0%}"
        f" (baseline, the roll: {chance}%); mean losses {lost[0]}% and {lost[1]}%",
        flush=True,
    )
    bigger_wins = sizes[0] == sizes[1] or (won > 0.5) == (sizes[0] > sizes[1])
    return bigger_wins and (0 < won < 1 or (sizes[0] != sizes[1] and aim != "demolish"))


def main() -> bool:
    print(f"{len(SEEDS)} battles each; target: both sides can win, and the bigger usually does")
    fair = [is_fair(*battle) for battle in BATTLES]
    return all(fair)


if __name__ == "__main__":
    sys.exit(not main())
