"""How fast sight is, beside a plain and inexact check of centre to centre with shapely.

The figures are medians, for one pair of cells and for all that a cell sees. The baseline tries only
that one line, so it misses cells.
"""

import random
import sys
import time
from collections.abc import Callable, Sequence
from itertools import pairwise
from statistics import median
from typing import TypeVar

import shapely

from hexwright_engine.board.board import Board, Wall
from hexwright_engine.board.grid import Grid
from hexwright_engine.board.labels import Cell
from hexwright_engine.board.sight import Sight

Case = TypeVar("Case")


class Centres:
    """The baseline: one line for each pair of cells."""

    def __init__(self, board: Board) -> None:
        self.grid = grid = board.grid
        pieces = [piece for wall in board.walls.values() for piece in pairwise(wall.points)]
        cells = [shapely.Polygon(grid.corners(cell)) for cell in board.terrain]
        self.tree = shapely.STRtree([*map(shapely.LineString, pieces), *cells])

    def check(self, viewer: Cell, targets: Sequence[Cell]) -> object:
        start = self.grid.centre(viewer)
        lines = shapely.linestrings([(start, self.grid.centre(cell)) for cell in targets])
        return self.tree.query(lines, predicate="intersects")


def walled_squares(rng: random.Random) -> Board:
    """200 scattered pieces, a quarter of them slanted, which leave far more in sight than rooms."""
    walls = {}
    for index in range(200):
        x, y = rng.randrange(34), rng.randrange(22)
        slant = rng.uniform(-1.5, 1.5), rng.uniform(-1.5, 1.5)
        dx, dy = rng.choice([(1, 0), (0, 1)]) if index % 4 else slant
        walls[index] = Wall(((x, y), (x + dx, y + dy)))
    return Board(Grid("square", 34, 22), walls=walls)


def mountainous_hexes(rng: random.Random) -> Board:
    grid = Grid("hex-flat", 200, 200)
    terrain: dict[Cell, str] = {}
    while len(terrain) < 3000:
        clump = grid.within((rng.randrange(200), rng.randrange(200)), rng.randint(1, 4))
        terrain.update((cell, "mountain") for cell in clump if rng.random() < 0.85)
    return Board(grid, terrain=terrain)


def timings(work: Callable[[Case], object], cases: Sequence[Case]) -> list[float]:
    """Milliseconds of processor time for each case, the better of two runs."""

    def once(case: Case) -> float:
        start = time.process_time()
        work(case)
        return (time.process_time() - start) * 1000

    return [min(once(case), once(case)) for case in cases]


def report(name: str, times: list[float], baseline: list[float], target: float | None) -> bool:
    met = target is None or max(times) < target
    verdict = "" if target is None else f"; target {target:g} ms {'met' if met else 'MISSED'}"
    print(
        f"{name}: median {median(times):.2f} ms, worst {max(times):.2f} ms;"
        f" baseline median {median(baseline):.2f} ms{verdict}"
    )
    return met


def measure(name: str, board: Board, viewers: int, line_ms: float | None, seen_ms: float) -> bool:
    rng, cells = random.Random(2), list(board.grid.cells())
    sight, centres = Sight(board), Centres(board)
    pairs = [rng.sample(cells, 2) for _ in range(300)]
    report(f"{name}, preparing", timings(Sight, [board]), timings(Centres, [board]), None)
    lines_met = report(
        f"{name}, one pair",
        timings(lambda pair: sight.line(*pair), pairs),
        timings(lambda pair: centres.check(pair[0], pair[1:]), pairs),
        line_ms,
    )
    middle = board.grid.columns // 2, board.grid.rows // 2
    seen_met = report(
        f"{name}, all that a cell sees",
        timings(sight.seen_from, [middle, *rng.sample(cells, viewers)]),
        timings(lambda cell: centres.check(cell, cells), [middle]),
        seen_ms,
    )
    return lines_met and seen_met


def main() -> bool:
    rng = random.Random(1)
    empty = Board(Grid("hex-flat", 200, 200))
    # Lone peaks hide little and split the view most, so they are the hardest case.
    peaks = dict.fromkeys(rng.sample(list(empty.grid.cells()), 300), "mountain")
    results = [
        measure("34 × 22 squares, 200 walls", walled_squares(rng), 40, 2, 50),
        measure("200 × 200 hexes, 3,000 mountains", mountainous_hexes(rng), 8, None, 300),
        measure("200 × 200 hexes, 300 peaks", Board(empty.grid, terrain=peaks), 4, None, 300),
        measure("200 × 200 hexes, empty", empty, 2, None, 50),
    ]
    return all(results)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
