"""The steps that are allowed between squares, and their costs (S3, S25).

A step runs from centre to centre and may touch no wall. So a square whose centre is on a wall is
never entered or left: it would be a way through.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product

from hexwright_engine.board.grid import Point
from hexwright_engine.board.labels import Cell
from hexwright_engine.board.path_search import PathSearch
from hexwright_engine.board.sight.geometry import (
    APOTHEM,
    TOUCH_DISTANCE,
    Segment,
    clipped,
    point_along,
    unit_vector,
)
from hexwright_engine.rules.skirmish.geometry.board_layout import BoardLayout

_MAX_CACHED_SQUARES = 2**16


class Movement:
    """The steps on one board, ignoring characters."""

    def __init__(self, layout: BoardLayout, diagonal: int) -> None:
        self._layout = layout
        self._diagonal = diagonal
        self.links = lru_cache(_MAX_CACHED_SQUARES)(self._find_links)
        self._is_open = cache(self._can_step)
        self._obstructed = {*layout.barriers, *layout.impassable, *layout.solid}
        self._is_bare = not self._obstructed and not layout.grid.off_map

    def least_distance(self, a: Cell, b: Cell) -> int:
        """Return the distance that two squares would be apart with nothing in the way."""
        across, down = abs(a[0] - b[0]), abs(a[1] - b[1])
        return across + down if self._diagonal == 2 else max(across, down)

    def is_unobstructed(self, a: Cell, b: Cell) -> bool:
        """Return whether both squares are on a board that has nothing to walk round."""
        return self._is_bare and a in self._layout.grid and b in self._layout.grid

    def steps(self, cell: Cell) -> list[tuple[Cell, int]]:
        """Return the neighbours that can be stepped to, with costs. Slow squares cost double."""
        slow = self._layout.slow
        return [(near, 2 * count if near in slow else count) for near, count in self.links(cell)]

    def nearest_squares(self, start: Cell) -> Iterator[tuple[Cell, int]]:
        """Yield the squares that can be reached, with distances. Slow squares add nothing."""
        search = PathSearch(start, 0)
        return ((cell, search.costs[cell]) for cell in search.visit(self.links))

    def _find_links(self, cell: Cell) -> list[tuple[Cell, int]]:
        """Return the neighbours within one step, each with its distance."""
        neighbours = self._layout.grid.neighbours(cell)
        x, y = cell
        # A square that is off the map can still hold a wall whose end a diagonal step passes.
        if not self._obstructed.isdisjoint(product((x - 1, x, x + 1), (y - 1, y, y + 1))):
            # Asked in one order, so that no rounding can make a step one-way.
            neighbours = [near for near in neighbours if self._is_open(*sorted((cell, near)))]
        return [(near, self._diagonal if _is_diagonal(cell, near) else 1) for near in neighbours]

    def _can_step(self, a: Cell, b: Cell) -> bool:
        layout = self._layout
        if a in layout.impassable or b in layout.impassable:
            return False
        step = layout.grid.centre(a), layout.grid.centre(b)
        if _is_diagonal(a, b) and self._cuts_corner(a, b, point_along(step, 0.5)):
            return False
        barriers = {*layout.barriers.get(a, ()), *layout.barriers.get(b, ())}
        return not any(_touches(wall, step) for wall in barriers)

    def _cuts_corner(self, a: Cell, b: Cell, corner: Point) -> bool:
        """Return whether a diagonal step passes a solid square, or a wall's corner or end.

        Walls drawn by hand miss the grid's corners, so each end belongs to the nearest of them.
        """
        flanks = (a[0], b[1]), (b[0], a[1])
        return any(cell in self._layout.solid for cell in flanks) or any(
            max(abs(x - corner[0]), abs(y - corner[1])) < APOTHEM - TOUCH_DISTANCE
            for cell in (a, b, *flanks)
            for wall in self._layout.barriers.get(cell, ())
            for x, y in wall
        )


def _is_diagonal(a: Cell, b: Cell) -> bool:
    return a[0] != b[0] and a[1] != b[1]


def _touches(wall: Segment, step: Segment) -> bool:
    """Return whether a wall enters the box that reaches `TOUCH_DISTANCE` all round a step."""
    (x0, y0), (x1, y1) = step
    (wx0, wy0), (wx1, wy1) = wall
    # Most walls run along a square's side, well clear of the step's bounding box.
    gap_x = abs(wx0 + wx1 - x0 - x1) - abs(wx1 - wx0) - abs(x1 - x0)
    gap_y = abs(wy0 + wy1 - y0 - y1) - abs(wy1 - wy0) - abs(y1 - y0)
    if max(gap_x, gap_y) > 4 * TOUCH_DISTANCE:
        return False
    x, y = unit_vector((x1 - x0, y1 - y0))
    beside = clipped(wall, step[0], [(-y, x), (y, -x), (-x, -y)], TOUCH_DISTANCE)
    return bool(beside and clipped(beside, step[1], [(x, y)], TOUCH_DISTANCE))
