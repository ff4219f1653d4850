"""The questions that a skirmish asks of its board."""

from collections import Counter, deque
from collections.abc import Mapping
from functools import lru_cache, partial
from threading import Lock

from hexwright_engine.board.board import Board
from hexwright_engine.board.grid import Point
from hexwright_engine.board.labels import Cell
from hexwright_engine.rules.skirmish.geometry.cover_result import Cover, CoverSource

_MAX_CACHED_BOARDS = 6
"""Each door that opens makes another board, and closing it brings the last one back."""
_MAX_CACHED_PAIRS = 2**15
_MAX_CACHED_SQUARES = 2**20
"""In all the tables of distances together."""
_PAIRS_PER_SWEEP = 24
"""Finding all that a square sees costs about as much as asking about this many pairs."""


class BoardGeometry:
    """One board of squares. Its answers never change, so threads may share it."""

    def __init__(self, board: Board, diagonal: int) -> None:
        # Every command imports the rule sets, and few of them should wait for shapely and numpy.
        from hexwright_engine.board.sight import Sight
        from hexwright_engine.rules.skirmish.geometry.board_layout import BoardLayout
        from hexwright_engine.rules.skirmish.geometry.cover_search import best_cover
        from hexwright_engine.rules.skirmish.geometry.movement import Movement

        layout = BoardLayout(board)
        self._grid = grid = board.grid
        self._sight = Sight(board)
        self._movement = Movement(layout, diagonal)
        self._seen_from: dict[Cell, set[Cell]] = {}
        self._asked: Counter[Cell] = Counter()
        self._since_sweep = 0
        self._sees = lru_cache(_MAX_CACHED_PAIRS)(self._sees_new_pair)
        self._line = lru_cache(_MAX_CACHED_PAIRS)(self._sight.line)
        self._best_cover = lru_cache(_MAX_CACHED_PAIRS)(partial(best_cover, layout))
        tables = max(1, _MAX_CACHED_SQUARES // (grid.columns * grid.rows))
        self._distances = lru_cache(tables)(self._movement.distances)

    def sees(self, a: Cell, b: Cell) -> bool:
        """S2. A square that is often asked about has all that it sees worked out at once."""
        for origin, other in ((a, b), (b, a)):
            if origin in self._seen_from:
                return other in self._seen_from[origin]
        return self._sees(min(a, b), max(a, b))

    def _sees_new_pair(self, a: Cell, b: Cell) -> bool:
        self._asked.update((a, b))
        self._since_sweep += 1
        origin, other = (a, b) if self._asked[a] >= self._asked[b] else (b, a)
        # Sweeps are spaced out, or a whole squad would fall due in the same verdict.
        if min(self._asked[origin], self._since_sweep) > _PAIRS_PER_SWEEP:
            self._since_sweep = 0
            self._seen_from[origin] = self._sight.seen_from(origin)
            return other in self._seen_from[origin]
        return self._line(a, b) is not None

    def line(self, a: Cell, b: Cell) -> tuple[Point, Point] | None:
        """A clear line from a point of a to a point of b, or None if they are hidden."""
        return self._line(a, b)

    def sight_blockers(self, a: Cell, b: Cell) -> list[tuple[Point, Point]]:
        """The wall pieces and solid squares' sides that hide two squares from each other."""
        return self._sight.blockers(a, b)

    def is_adjacent(self, a: Cell, b: Cell) -> bool:
        """One of the eight neighbours, in sight (S3)."""
        return self._grid.distance(a, b) == 1 and self.sees(a, b)

    def steps(self, cell: Cell) -> list[tuple[Cell, int]]:
        """The neighbours that can be stepped to, characters aside, and the cost of each (S25)."""
        return self._movement.steps(cell)

    def distances(self, cell: Cell) -> Mapping[Cell, int]:
        """The count to every square that there is a way to (S3)."""
        return self._distances(cell)

    def shortest_path(self, a: Cell, b: Cell) -> list[Cell]:
        """The squares of one such count, both ends included; none if it is endless."""
        return self._movement.shortest_path(self._distances(a), a, b)

    def cover(self, attacker: Cell, target: Cell, occupied: frozenset[Cell]) -> Cover:
        """S4. `occupied` is where characters stand, with or without these two."""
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
    """The ground of a board, with all that it has worked out if it was asked for lately."""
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
