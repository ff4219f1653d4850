"""Sight, steps, distance and cover on one skirmish board, with the results cached."""

import math
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from threading import Lock

from hexwright_engine.board.board import Board
from hexwright_engine.board.grid import Point
from hexwright_engine.board.labels import Cell
from hexwright_engine.rules.skirmish.geometry.cover_result import Cover, CoverSource

_MAX_CACHED_BOARDS = 6
"""The cache's size. Opening a door makes another board, and closing it brings the last back."""
_MAX_CACHED_PAIRS = 2**15
_PAIRS_PER_SWEEP = 24
"""The number of pair queries that cost about as much as finding all that a square sees."""
_SQUARES_PER_PAIR = 32
"""The squares that a wide sweep covers for the cost of one pair query."""


class BoardGeometry:
    """The geometry of one board of squares. Its results never change, so threads may share it."""

    def __init__(self, board: Board, diagonal: int) -> None:
        # Every command imports the rule sets, and few of them should wait for shapely and numpy.
        from hexwright_engine.board.sight import Sight
        from hexwright_engine.rules.skirmish.geometry.board_layout import BoardLayout
        from hexwright_engine.rules.skirmish.geometry.cover_search import best_cover, is_covered
        from hexwright_engine.rules.skirmish.geometry.distances import Distances
        from hexwright_engine.rules.skirmish.geometry.movement import Movement

        self._grid = board.grid
        self._sight = Sight(board)
        self._hides_nothing = not self._sight.obstacles
        layout = BoardLayout(board, self._sight.obstacles)
        self._movement = Movement(layout, diagonal)
        self._seen_from: dict[Cell, tuple[int, set[Cell]]] = {}
        """How far each sweep went, and what it saw."""
        self._asked: Counter[Cell] = Counter()
        self._since_sweep = 0
        self._sees = lru_cache(_MAX_CACHED_PAIRS)(self._sees_new_pair)
        self._line = lru_cache(_MAX_CACHED_PAIRS)(self._sight.line)
        self._best_cover = lru_cache(_MAX_CACHED_PAIRS)(partial(best_cover, layout))
        self._is_covered = lru_cache(_MAX_CACHED_PAIRS)(partial(is_covered, layout))
        self._distances = Distances(self._movement)

    def sees(self, a: Cell, b: Cell) -> bool:
        """Return whether two squares are in sight of each other (S2).

        For a square that is often asked about, all that it sees nearby is computed at once.
        """
        if self._hides_nothing:
            return True
        for origin, other in ((a, b), (b, a)):
            if origin in self._seen_from:
                reach, seen = self._seen_from[origin]
                if other in seen:
                    return True
                if abs(a[0] - b[0]) <= reach and abs(a[1] - b[1]) <= reach:
                    return False
        return self._sees(min(a, b), max(a, b))

    def _sees_new_pair(self, a: Cell, b: Cell) -> bool:
        self._asked.update((a, b))
        self._since_sweep += 1
        origin, other = (a, b) if self._asked[a] >= self._asked[b] else (b, a)
        grid, reach = self._grid, 2 * self._grid.distance(a, b)
        squares = min(grid.columns, 2 * reach + 1) * min(grid.rows, 2 * reach + 1)
        # Sweeps are spaced out, or a whole squad would fall due in the same verdict.
        due = max(_PAIRS_PER_SWEEP, squares // _SQUARES_PER_PAIR)
        if min(self._asked[origin], self._since_sweep) <= due:
            return self._line(a, b) is not None
        self._since_sweep = self._asked[origin] = 0
        x, y = grid.centre(origin)
        seen = self._sight.seen_from(origin, (x - reach, y - reach, x + reach, y + reach))
        self._seen_from[origin] = reach, seen
        return other in seen

    def line(self, a: Cell, b: Cell) -> tuple[Point, Point] | None:
        """Return a clear line from a point of `a` to a point of `b`, or None if there is none."""
        return self._line(a, b)

    def sight_blockers(self, a: Cell, b: Cell) -> list[tuple[Point, Point]]:
        """Return the wall segments and solid squares' sides that hide two squares."""
        return self._sight.blockers(a, b)

    def is_adjacent(self, a: Cell, b: Cell) -> bool:
        """Return whether `b` is one of `a`'s eight neighbours, and in its sight (S3)."""
        return self._grid.distance(a, b) == 1 and self.sees(a, b)

    def steps(self, cell: Cell) -> list[tuple[Cell, int]]:
        """Return the neighbours that can be stepped to, ignoring characters, with costs (S25)."""
        return self._movement.steps(cell)

    def distance(self, start: Cell, goal: Cell) -> float:
        """Return the walking distance, or infinity (S3). The search is kept by its `start`."""
        return self._distances.between(start, goal)

    def least_distance(self, a: Cell, b: Cell) -> int:
        """Return the walking distance as it would be with nothing in the way."""
        return self._movement.least_distance(a, b)

    def is_within(self, start: Cell, goal: Cell, reach: int) -> bool:
        """Return whether the walking distance is at most `reach`."""
        return self.least_distance(start, goal) <= reach and self.distance(start, goal) <= reach

    def nearest_distance(
        self, starts: Iterable[Cell], goal: Cell, unreachable: float = math.inf
    ) -> float:
        """Return the least walking distance from any of some squares, or infinity if none is given.

        A square with no way to the goal counts as `unreachable` plus its direct distance.
        """
        best, least = math.inf, self._movement.least_distance
        for bound, start in sorted((least(start, goal), start) for start in starts):
            if min(bound, unreachable) >= best:
                break
            walked = self.distance(start, goal)
            best = min(best, walked if walked < math.inf else unreachable + math.dist(start, goal))
        return best

    def nearest_squares(self, cell: Cell) -> Iterator[tuple[Cell, int]]:
        """Yield the squares that can be walked to, with their distances, the nearest first."""
        return self._movement.nearest_squares(cell)

    def shortest_path(self, a: Cell, b: Cell) -> list[Cell]:
        """Return a shortest path, both ends included, or an empty list if there is none."""
        return self._distances.shortest_path(a, b)

    def has_cover(self, attacker: Cell, target: Cell, occupied: frozenset[Cell]) -> bool:
        """Return whether `cover` would find any, without listing what gives it."""
        if attacker == target or self.is_adjacent(attacker, target):
            return False
        return not self.sees(attacker, target) or self._is_covered(attacker, target, occupied)

    def cover(self, attacker: Cell, target: Cell, occupied: frozenset[Cell]) -> Cover:
        """Return the target's cover from the attacker (S4).

        `occupied` is where characters stand, with or without these two.
        """
        cover = self._best_cover(attacker, target, occupied)
        if attacker == target or self.is_adjacent(attacker, target):
            return Cover(False, cover.corner, (cover.corner, self._grid.centre(target)))
        if cover.covered or self.sees(attacker, target):
            return cover
        # Sight starts a hair inside the square, so a wall can pass between there and the corner.
        walls = tuple(
            CoverSource("wall", points=wall) for wall in self.sight_blockers(attacker, target)
        )
        return cover._replace(covered=True, sources=walls)


_recent: deque[tuple[object, BoardGeometry]] = deque(maxlen=_MAX_CACHED_BOARDS)
_recent_lock = Lock()


def geometry_of(board: Board, diagonal: int) -> BoardGeometry:
    """Return a board's geometry, from the cache if the board was used recently."""
    # Tuples compare their items by identity first, so an unchanged board is found at once.
    key = diagonal, board.grid, board.walls, board.terrain, board.terrain_types
    with _recent_lock:
        entry = next((entry for entry in _recent if entry[0] == key), None)
        if entry is None:
            geometry = BoardGeometry(board, diagonal)
        else:
            _recent.remove(entry)
            geometry = entry[1]
        _recent.appendleft((key, geometry))
    return geometry
