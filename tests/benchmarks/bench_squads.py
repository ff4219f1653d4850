"""How well the skirmish's bots play, beside a player who acts at random.

It plays 50 positions of 3 a side on 14 × 8 squares, each from both sides, for at most 20 rounds, on
seeds that the bots were not tuned on. The opponent picks a kind of legal order at random, and then
one of that kind.
"""

import random
import statistics
import sys
import time
from collections import Counter

from hexwright_engine.board.board import Board, Wall
from hexwright_engine.board.grid import Grid
from hexwright_engine.model.orders import make_order
from hexwright_engine.model.state import Side, State, Unit
from hexwright_engine.rules.skirmish import activation_rules, bots, choices, decisions, turn
from hexwright_engine.rules.skirmish.position import Position
from hexwright_engine.rules.skirmish.turn_state import ACTIVATIONS_PER_TURN, TurnState
from hexwright_engine.session.session import Session

WON = 0.9
SEEDS = range(1000, 1100)
"""Tune the bots on others, or the figures will flatter them."""

GRID, MAPS = Grid("square", 14, 8), 10
SIDES = "purple", "orange"
TROOPER = {"hit_points": 30, "defence": 15, "attack": 6, "damage": 10}
ADEPT = {"hit_points": 50, "defence": 17, "attack": 9, "damage": 20, "force": 3}
TALENTS = "stealth", "accurate-shot", "double-attack", "draw-fire", "evade", "cloaked"
POWERS = "force-burst", "force-storm", "force-alter", "lightsaber-throw", "whirlwind-attack"


def opposite(cell):
    return GRID.columns - 1 - cell[0], GRID.rows - 1 - cell[1]


def mirrored_board(number):
    """Each half has a wall with a door in it, two solid squares and four low objects."""
    luck = random.Random(number)
    half = [(x, y) for x in range(2, GRID.columns // 2) for y in range(GRID.rows)]
    x, y = luck.randint(3, 5), luck.randint(0, 4)
    free = [cell for cell in half if cell not in ((x - 1, y + 2), (x, y + 2))]
    terrain = dict(zip(luck.sample(free, 6), ["solid"] * 2 + ["low"] * 4, strict=True))
    terrain |= {opposite(cell): kind for cell, kind in terrain.items()}
    walls = [Wall(((x, y + a), (x, y + b)), door=a == 2) for a, b in ((0, 2), (2, 3), (3, 4))]
    walls += [
        Wall(tuple((GRID.columns - x, GRID.rows - y) for x, y in wall.points), door=wall.door)
        for wall in walls
    ]
    return Board(GRID, terrain=terrain, walls=dict(enumerate(walls)))


def mirrored(seed):
    """Orange has what purple has, turned half round about the middle of the map."""
    luck = random.Random(seed // 2)
    cards = [TROOPER | {"abilities": [talent]} for talent in luck.sample(TALENTS, 2)]
    cards.append(ADEPT | {"abilities": ["melee", *luck.sample(POWERS, 2)]})
    cells = luck.sample([(x, y) for x in range(2) for y in range(GRID.rows)], len(cards))
    units = [
        Unit(f"{side}-{number}", "character", place(cell), side, values=card)
        for side, place in zip(SIDES, (tuple, opposite), strict=True)
        for number, (cell, card) in enumerate(zip(cells, cards, strict=True), 1)
    ]
    return State(
        "skirmish",
        board=mirrored_board(seed // (len(SEEDS) // MAPS)),
        sides=tuple(map(Side, SIDES)),
        units={unit.id: unit for unit in units},
        seed=seed,
    )


def random_player(luck):
    """It picks a kind of legal order (move, attack or power), and then one of that kind.

    Picking among all orders at once would be no contest: nearly all of them are moves.
    """

    def decide(view, side):
        play = TurnState.of(view)
        if play.question:
            return luck.choice(decisions.decisions(view)[0].choices).order
        waiting = turn.unactivated(view, play, side) if play.used < ACTIVATIONS_PER_TURN else []
        if not (play.active or waiting):
            return make_order("done", who=side)
        name = play.active.unit if play.active else luck.choice(waiting)
        position, unit = Position(view), view.units[name]
        active = activation_rules.activation_of(play, position.characters[name])
        ways = position.routes(position.characters[name], activation_rules.movement_left(active))
        kinds = (
            [make_order("move", unit=name, to=cell) for cell in ways],
            [each.order for each in choices.attacks(view, unit, True) if each.order],
            [
                c.order
                for c in choices.choices(view, unit)
                if c.order.verb == "use" and not c.disabled
            ],
        )
        return luck.choice(luck.choice([k for k in kinds if k] or [[make_order("end", unit=name)]]))

    return decide


def skirmish(seed, player, seconds):
    """How it ends for the player. Each position is played once from either side."""
    ours, theirs = SIDES if seed % 2 else SIDES[::-1]
    players = {ours: player, theirs: random_player(random.Random(seed))}
    session = Session(mirrored(seed))
    session.order(make_order("initiative", side=ours))
    while (play := TurnState.of(session.state)).winners is None:
        side = play.question.side if play.question else play.side
        view, start = session.view(side), time.process_time()
        given = players[side](view, side)
        seconds += [time.process_time() - start] * (side == ours)
        session.order(given)
    return "drawn" if not play.winners else "won" if play.winners == [ours] else "lost"


def record(name, player, seeds):
    """The share of skirmishes that the player won."""
    seconds = []
    results = Counter(skirmish(seed, player, seconds) for seed in seeds)
    details = ", ".join(f"{results[result]} {result}" for result in ("won", "lost", "drawn"))
    print(
        f"{name}: {details}; an order takes {statistics.median(seconds) * 1000:.1f} ms"
        f" (median), at worst {max(seconds) * 1000:.0f} ms",
        flush=True,
    )
    return results["won"] / len(seeds)


def main() -> bool:
    print(f"{len(SEEDS)} mirrored skirmishes, 3 a side, against a random player;", end=" ")
    print(f"target: {WON:.0%} won")
    won = record("bots", bots.decide, SEEDS)
    record("baseline, at random", random_player(random.Random(0)), SEEDS)
    return won >= WON


if __name__ == "__main__":
    sys.exit(not main())
