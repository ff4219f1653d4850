"""Classes a board's squares and walls as the skirmish's rules do (S1)."""

from functools import cache

import shapely

from hexwright_engine.board.board import Board
from hexwright_engine.board.labels import Cell
from hexwright_engine.board.sight.geometry import Segment
from hexwright_engine.board.sight.obstacles import Obstacles


class BoardLayout:
    """A board's low, slow, impassable and solid squares, and its walls by square."""

    def __init__(self, board: Board) -> None:
        self._obstacles = Obstacles(board, height=0)
        self.grid = board.grid
        terrain = board.terrain.items()
        self.low = {cell for cell, key in terrain if key == "low"}
        self.slow = self.low | {cell for cell, key in terrain if key == "difficult"}
        self.impassable = {cell for cell, key in terrain if not board.terrain_types[key].passable}
        self.solid = self._obstacles.solid
        self.opaque = self._obstacles.opaque
        """The solid squares, and any others that block sight though they can be entered."""
        self.walls_at = cache(self._walls_at)

    def _walls_at(self, cell: Cell) -> list[Segment]:
        """Return the whole segments of wall and closed door that touch a square."""
        x, y = cell
        return self._obstacles.walls_touching(shapely.box(x, y, x + 1, y + 1))
