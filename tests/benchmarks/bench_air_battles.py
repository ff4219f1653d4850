"""Whether a campaign's battles are fair as air missions, with bots on both sides.

Each row is 80 games of Kestrels over open ground, on seeds that the missions were not tuned on. A
share near a half is uncertain by about 11 points.
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.games.air_battles import ARENA, mission, play_to_end

SEEDS = range(2000, 2080)
"""Tune the missions on others, or the figures will flatter them."""
STARTS = ((5, 4), (6, 5), (6, 6), (5, 6), (4, 6), (4, 5))
EVEN, FAVOURED, HARD, UNLIKELY = (0.35, 0.65), (0.7, 1), (0.1, 0.4), (0, 0.3)
CASES = (
    # The aim, the sizes, the defences, C19 to C23's chance, and the target.
    ("scout", (1, 1), 0, 50, EVEN),
    ("demolish", (1, 2), 0, 30, HARD),
    ("hold", (1, 1), 0, 50, EVEN),
    ("destroy", (1, 1), 0, 50, EVEN),
    ("destroy", (1, 1), 3, 20, HARD),
    ("destroy", (2, 1), 0, 70, FAVOURED),
    ("destroy", (1, 2), 0, 30, UNLIKELY),
)


def main() -> bool:
    met = True
    for aim, sizes, defences, rolled, (least, most) in CASES:
        games = (
            mission(aim, sizes, "bot", defences=defences, seed=seed, start=STARTS[seed % 6])
            for seed in SEEDS
        )
        endings = [ARENA.result(play_to_end(game).state) for game in games]
        won = sum(each.attacker_won for each in endings)
        lost = [sum(each.losses[side] for each in endings) // len(SEEDS) for side in (0, 1)]
        print(f"{aim} {sizes}, {defences} AA: attacker won {won} of {len(SEEDS)};", end=" ")
        print(f"target {least:.0%} to {most:.0%}; baseline, rolled: {rolled}%; percent lost {lost}")
        met &= least <= won / len(SEEDS) <= most
    return met


if __name__ == "__main__":
    sys.exit(not main())
