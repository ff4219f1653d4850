"""Classes a board's squares and walls as the skirmish's rules do (S1)."""

from collections.abc import Sequence

from msgspec.structs import replace

from hexwright_engine.board.board import Board
from hexwright_engine.board.labels import Cell
from hexwright_engine.board.sight.geometry import Segment
from hexwright_engine.board.sight.obstacles import Obstacles


class BoardLayout:
    """A board's low, slow, impassable and solid squares, and its walls by square."""

    def __init__(self, board: Board, obstacles: Obstacles) -> None:
        self.grid = board.grid
        terrain = board.terrain.items()
        self.low = {cell for cell, key in terrain if key == "low"}
        self.slow = self.low | {cell for cell, key in terrain if key == "difficult"}
        self.impassable = {cell for cell, key in terrain if not board.terrain_types[key].passable}
        self.solid = obstacles.solid
        self.opaque = obstacles.opaque
        """The solid squares, and any others that block sight though they can be entered."""
        self.walls = obstacles.walls_by_square()
        self.barriers = self.walls
        """What stops a step, by square: the walls, the closed doors, and also the windows."""
        if any(wall.window for wall in board.walls.values()):
            unglazed = {key: replace(wall, window=False) for key, wall in board.walls.items()}
            with_windows = Obstacles(replace(board, walls=unglazed), obstacles.height)
            self.barriers = with_windows.walls_by_square()

    def walls_at(self, cell: Cell) -> Sequence[Segment]:
        """Return the whole segments of wall and closed door that touch a square."""
        return self.walls.get(cell, ())
