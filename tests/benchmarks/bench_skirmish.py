"""How fast a skirmish says who may be shot, and from where, beside cover worked out slowly.

The board has 34 × 22 squares, 200 wall pieces and 40 low objects. It takes 40 new squares on each
of 5 boards, each timed once, in processor time. The baseline is the tests' slow method, which works
out cover alone.

The first call also prepares the board, and a door that opens makes a new board. Imports are not
timed, and what exists beforehand is kept from the garbage collector, as in the window; a full
collection would add some 40 ms.
"""

import gc
import random
import sys
import time
from pathlib import Path
from statistics import median

from bench_sight import walled_squares
from msgspec.structs import replace

from hexwright_engine.board.board import Board
from hexwright_engine.board.grid import Grid
from hexwright_engine.model.state import Side, State, Unit
from hexwright_engine.rules.skirmish.geometry import geometry_of
from hexwright_engine.rules.skirmish.position import Position
from hexwright_engine.rules.skirmish.rules import SkirmishRules
from hexwright_engine.rules.skirmish.turn_state import STANDARD_SPEED
from hexwright_engine.ruleset import registry

sys.path.insert(0, str(Path(__file__).parents[1]))
from support.oracles import cover_oracle
from support.timing import print_verdict

VERDICT_MS, VANTAGE_MS = 50, 1000
BOARDS, SQUARES, ENEMIES = 5, 40, 20
RULES = SkirmishRules()


def skirmishes(seed):
    """The same enemies on one new board, with the shooter on a different square each time."""
    luck = random.Random(seed)
    board = walled_squares(luck)
    cells = luck.sample(list(board.grid.cells()), ENEMIES + SQUARES + 40)
    board = replace(board, terrain=dict.fromkeys(cells[-40:], "low"))
    units = {f"e{n}": Unit(f"e{n}", "character", cells[n], "red") for n in range(ENEMIES)}
    state = State("skirmish", board=board, sides=(Side("blue"), Side("red")), units=units)
    return [state.with_units(Unit("hero", "character", at, "blue")) for at in cells[ENEMIES:-40]]


def verdict(state):
    return RULES.combat.attacks(state, [state.units["hero"]])


def nearest(state):
    """It is in sight from the most squares, so it makes the most work."""
    at, distance = state.units["hero"].at, state.board.grid.distance
    enemies = (unit for unit in state.units.values() if unit.side == "red")
    return min(enemies, key=lambda unit: distance(at, unit.at))


def vantage(state):
    return RULES.attack_explainer.firing_positions(state, "hero", nearest(state).id)


def slow_verdict(state):
    """The baselines find cover only, and leave out sight, distance and the rules."""
    occupied, at = {unit.at for unit in state.units.values()}, state.units["hero"].at
    for enemy in occupied - {at}:
        cover_oracle.open_corners(state.board, at, enemy, occupied)


def slow_vantage(state):
    position = Position(state)
    hero = position.characters["hero"]
    for cell in (hero.at, *position.routes(hero, STANDARD_SPEED)):
        cover_oracle.open_corners(
            state.board, cell, nearest(state).at, position.occupied - {hero.at}
        )


def milliseconds(work, state):
    """Timed once, since a second run would find the answers remembered."""
    start = time.process_time()
    work(state)
    return (time.process_time() - start) * 1000


def measure(name, work, slow, seeds, target):
    """The target is for every call, even the first on a board, which also prepares the board."""
    boards = [skirmishes(seed) for seed in seeds]
    gc.freeze()  # As the window does when it has opened a game.
    times = [[milliseconds(work, state) for state in states] for states in boards]
    cold, later = [each[0] for each in times], [ms for each in times for ms in each[1:]]
    baseline = median(milliseconds(slow, states[0]) for states in boards)
    return print_verdict(
        f"A skirmish among 200 walls: {name}",
        f"median {median(later):.0f} ms, worst {max(later):.0f} ms;"
        f" first on a board, worst {max(cold):.0f} ms",
        f"Cover alone, the slow way: {baseline:.0f} ms",
        f"{target:,} ms",
        max(cold + later) < target,
    )


def main() -> bool:
    geometry_of(Board(Grid("square", 2, 2)), 2)  # Its imports are no part of any board's cost.
    registry.rule_sets()["skirmish"]  # Nor are the rule set's, made as the game is opened.
    print(
        f"34 × 22 squares, 200 walls, 40 low objects; {SQUARES} squares on each of {BOARDS} boards"
    )
    first, second = range(BOARDS), range(BOARDS, 2 * BOARDS)
    results = [
        measure(f"a verdict on {ENEMIES} enemies", verdict, slow_verdict, first, VERDICT_MS),
        measure("where to shoot one from", vantage, slow_vantage, second, VANTAGE_MS),
    ]
    return all(results)


if __name__ == "__main__":
    sys.exit(not main())
