"""The ranges of direction within which all lines meet cells in the same order.

A sector runs from the direction of one side of a cell to that of the next: 90° on squares, 60° on
hexes. Its coordinates are u, along its middle, and v, across. In them both grids look alike:

- Centres stand in *ranks* of equal u. A line that leaves a cell enters one of a later rank.
- Each cell has a diagonal straight across, its *gate*. A line meets the cell just when it passes
  the gate, so one segment stands for the whole cell.
- Every line enters a cell by the same sides, and leaves by the others.
"""

import math

from hexwright_engine.board.grid import Grid, Point
from hexwright_engine.board.sight.geometry import Axial, dot, side_normals, unit_vector


class Sector:
    """One range of directions, with its own coordinates u and v."""

    def __init__(self, grid: Grid, left: Axial, right: Axial) -> None:
        """Make the sector between `left` and `right`, the steps from a cell to the next rank."""
        (x0, y0), (x1, y1) = _vector(grid, left), _vector(grid, right)
        self.u_axis = unit_vector((x0 + x1, y0 + y1))
        self.v_axis = unit_vector((x1 - x0, y1 - y0))
        self.rank_step = left
        self.index_step = right[0] - left[0], right[1] - left[1]
        self.rank_gap = dot((x1, y1), self.u_axis)
        self.index_gap = math.dist((x0, y0), (x1, y1))
        self.steepest = math.tan(math.pi / len(grid.outline))
        self.half_gate = math.hypot(*grid.outline[0])
        normals = [self.from_grid(normal) for normal in side_normals(grid)]
        self.entry_normals = [normal for normal in normals if normal[0] < 0]
        self.exit_normals = [normal for normal in normals if normal[0] > 0]

    def from_grid(self, vector: Point) -> Point:
        """Return a vector in grid space as its u and v."""
        return dot(vector, self.u_axis), dot(vector, self.v_axis)

    def to_grid(self, vector: Point) -> Point:
        """Return a vector of u and v in grid space."""
        (u, v), (ux, uy), (vx, vy) = vector, self.u_axis, self.v_axis
        return u * ux + v * vx, u * uy + v * vy

    def centre(self, rank: int, index: int) -> Point:
        """Return the centre of the cell with this rank and this index within the rank."""
        return rank * self.rank_gap, (index - rank / 2) * self.index_gap

    def indices_between(self, rank: int, low: float, high: float) -> range:
        """Return the indices in a rank of the cells whose centres have a v between these."""
        first, last = low / self.index_gap + rank / 2, high / self.index_gap + rank / 2
        return range(math.ceil(first), math.floor(last) + 1)


def sectors(grid: Grid) -> list[Sector]:
    """Return the sectors that cover all directions: six on hexes, and four on squares."""
    steps = grid.directions
    # A sector's middle points at a neighbour: any on hexes, a diagonal one on squares.
    middles = range(6) if grid.is_hex else range(1, 8, 2)
    return [Sector(grid, steps[index - 1], steps[(index + 1) % len(steps)]) for index in middles]


def _vector(grid: Grid, step: Axial) -> Point:
    (x0, y0), (x1, y1) = grid.centre(grid.from_axial(0, 0)), grid.centre(grid.from_axial(*step))
    return x1 - x0, y1 - y0
