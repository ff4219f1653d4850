"""Answers questions about line of sight on a board."""

import shapely

from hexwright_engine.board.board import Board
from hexwright_engine.board.grid import Box
from hexwright_engine.board.labels import Cell
from hexwright_engine.board.sight.beams import doubled_area
from hexwright_engine.board.sight.clear_line import free_point, line_along
from hexwright_engine.board.sight.geometry import (
    TOUCH_DISTANCE,
    Axial,
    Segment,
    cells_touching,
    core_corners,
    point_along,
    sides,
)
from hexwright_engine.board.sight.obstacles import Obstacles
from hexwright_engine.board.sight.sectors import sectors
from hexwright_engine.board.sight.sweep import Sweep

_MARGIN = 2.0
"""The margin of a search box. A line may pass a cell's gate a little after or before its end."""


class Sight:
    """Line of sight on one board. It never changes, so threads may share it.

    Only walls and terrain of at least `height` block (A35). A solid cell sees only itself and is
    never seen. Other blocking terrain is seen and sees out, but is not seen through.
    """

    def __init__(self, board: Board, *, height: int = 0) -> None:
        self._grid = board.grid
        self._obstacles = Obstacles(board, height)
        self._sectors = sectors(board.grid)

    @property
    def obstacles(self) -> Obstacles:
        """The walls and terrain that block it."""
        return self._obstacles

    def line(self, a: Cell, b: Cell) -> Segment | None:
        """Return a clear line from a point of a to a point of b, or None if there is none."""
        obstacles = self._obstacles
        if a == b:
            point = free_point(obstacles, a)
            return point, point
        if b < a:
            # Both parties are shown the same line.
            back = self.line(b, a)
            return back and (back[1], back[0])
        if a in obstacles.solid or b in obstacles.solid:
            return None
        direct = self._grid.centre(a), self._grid.centre(b)
        if obstacles.is_clear(direct, (a, b)):
            return direct
        candidates = [(sweep, beam) for sweep in self._sweeps(a) for beam in sweep.beams_to(b)]
        if not candidates:
            return None
        sweep, beam = max(candidates, key=lambda pair: doubled_area(pair[1]))
        return line_along(obstacles, sweep, beam, a, b)

    def seen_from(self, cell: Cell, within: Box | None = None) -> set[Cell]:
        """Return the cells on the map that a cell sees, itself included.

        With `within`, only the cells that touch that box are returned.
        """
        grid = self._grid
        wanted = None if within is None else cells_touching(grid, within)
        if not self._obstacles:
            return set(grid.cells()) if wanted is None else wanted
        seen: set[Axial] = {grid.to_axial(cell)}
        if cell not in self._obstacles.solid:
            box = self._search_box(cell, within)
            for sweep in self._sweeps(cell):
                sweep.add_seen(seen, box)
        cells = {grid.from_axial(q, r) for q, r in seen} - (self._obstacles.solid - {cell})
        return {other for other in cells if other in grid} if wanted is None else cells & wanted

    def blockers(self, a: Cell, b: Cell) -> list[Segment]:
        """Return the wall segments and terrain edges that hide two cells from each other."""
        if self.line(a, b):
            return []
        grid, obstacles = self._grid, self._obstacles
        cores = shapely.MultiPolygon([shapely.Polygon(core_corners(grid, end)) for end in (a, b)])
        between = cores.convex_hull.difference(cores)
        edges = [
            edge
            for cell in obstacles.cells_touching(between)
            if cell in obstacles.solid or cell not in (a, b)
            for edge in self._exposed_sides(cell, (a, b))
            if shapely.dwithin(between, shapely.LineString(edge), TOUCH_DISTANCE)
        ]
        return obstacles.walls_touching(between) + edges

    def _sweeps(self, viewer: Cell) -> list[Sweep]:
        return [Sweep(self._obstacles, sector, viewer) for sector in self._sectors]

    def _search_box(self, viewer: Cell, within: Box | None) -> Box:
        """Return a box around every line from the viewer to a cell that is asked about."""
        left, top, right, bottom = self._grid.bounds()
        if within is not None:
            x, y = self._grid.centre(viewer)
            left, top = max(left, min(x, within[0] - 1)), max(top, min(y, within[1] - 1))
            right, bottom = min(right, max(x, within[2] + 1)), min(bottom, max(y, within[3] + 1))
        return left - _MARGIN, top - _MARGIN, right + _MARGIN, bottom + _MARGIN

    def _exposed_sides(self, cell: Cell, ends: tuple[Cell, Cell]) -> list[Segment]:
        """Return the sides of a blocking cell that do not border another blocking cell."""
        grid, faces = self._grid, []
        for side in sides(grid.corners(cell)):
            beyond = grid.cell_at(point_along((grid.centre(cell), point_along(side, 0.5)), 2))
            if beyond in ends or grid.to_axial(beyond) not in self._obstacles.opaque:
                faces.append(side)
        return faces
