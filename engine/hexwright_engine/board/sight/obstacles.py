"""An index of the walls and terrain that block sight on a board."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import pairwise

import numpy as np
import shapely

from hexwright_engine.board.board import Board
from hexwright_engine.board.grid import Grid
from hexwright_engine.board.labels import Cell
from hexwright_engine.board.sight.geometry import (
    APOTHEM,
    TOUCH_DISTANCE,
    Axial,
    Segment,
    clipped,
    point_along,
    side_normals,
)

_CELL_OVERLAP = 1e-9
"""The overlap between cells, so that a wall along a side cannot fall between them."""
_MIN_SEGMENT_LENGTH = TOUCH_DISTANCE / 10
"""The shortest segment kept. A shorter one only brushes a cell, and the next one covers it."""


class Obstacles:
    """The walls and terrain of at least some height, indexed by cell and by shape."""

    def __init__(self, board: Board, height: int) -> None:
        self.grid = grid = board.grid
        self.height = height
        self.walls = [
            segment
            for wall in board.walls.values()
            if wall.blocks_sight and wall.height >= height
            for segment in pairwise(wall.points)
        ]
        blocking = {
            cell: terrain
            for cell, key in board.terrain.items()
            if (terrain := board.terrain_types[key]).blocks_sight
            and terrain.height >= height
            and cell in grid
        }
        self.solid = {cell for cell, terrain in blocking.items() if terrain.is_wall}

        # By cell, for sweeps.
        self.opaque = {grid.to_axial(cell) for cell in blocking}

        # By shape, for single lines.
        self._cells = list(blocking)
        centres = np.reshape([grid.centre(cell) for cell in blocking], (-1, 1, 2))
        outlines = shapely.polygons(centres + np.array(grid.outline))
        self._cell_tree = shapely.STRtree(np.asarray(outlines))
        self._wall_tree = shapely.STRtree([_shape(wall) for wall in self.walls])

    @cached_property
    def wall_segments(self) -> dict[Axial, list[Segment]]:
        """The walls' parts in each cell. Only a sweep needs them."""
        segments: dict[Axial, list[Segment]] = defaultdict(list)
        for axial, segment in _split_by_cell(self.grid, self.walls):
            segments[axial].append(segment)
        return segments

    def __bool__(self) -> bool:
        return bool(self.walls or self.opaque)

    def walls_touching(self, shape: shapely.Geometry) -> list[Segment]:
        """Return the wall segments that touch a shape."""
        return [self.walls[index] for index in _touching(self._wall_tree, shape)]

    def walls_by_square(self) -> dict[Cell, list[Segment]]:
        """Return the whole walls that touch each square, leaving out the squares with none."""
        cells = list({cell for _part, near in _near_cells(self.grid, self.walls) for cell in near})
        x, y = np.reshape(cells, (-1, 2)).T
        boxes = np.asarray(shapely.box(x, y, x + 1, y + 1), dtype=object)
        pairs = self._wall_tree.query(boxes, predicate="dwithin", distance=TOUCH_DISTANCE)
        walls: dict[Cell, list[Segment]] = {}
        for cell, wall in sorted(pairs.T.tolist()):
            walls.setdefault(cells[cell], []).append(self.walls[wall])
        return walls

    def cells_touching(self, shape: shapely.Geometry) -> list[Cell]:
        """Return the cells of blocking terrain that touch a shape."""
        return [self._cells[index] for index in _touching(self._cell_tree, shape)]

    def is_clear(self, segment: Segment, ends: Collection[Cell]) -> bool:
        """Return whether a line touches nothing, apart from the terrain of its own end cells."""
        line = _shape(segment)
        return not self.walls_touching(line) and all(
            cell in ends for cell in self.cells_touching(line)
        )


def _shape(segment: Segment) -> shapely.Geometry:
    # To shapely's index, a line of no length is near nothing.
    return shapely.Point(segment[0]) if segment[0] == segment[1] else shapely.LineString(segment)


def _touching(tree: shapely.STRtree, shape: shapely.Geometry) -> list[int]:
    return sorted(tree.query(shape, predicate="dwithin", distance=TOUCH_DISTANCE).tolist())


def _near_cells(grid: Grid, walls: list[Segment]) -> Iterator[tuple[Segment, set[Axial]]]:
    """Yield each wall's part on or near the map, with the cells that it may touch."""
    normals, around = side_normals(grid), ((0, 0), *grid.directions)
    left, top, right, bottom = grid.bounds()
    for wall in walls:
        part = clipped(wall, (left, top), normals, math.hypot(right - left, bottom - top))
        if part is None:
            continue
        # With stops under a cell apart, each cell that it touches is at or next to one of them.
        steps = math.floor(math.dist(*part)) + 1
        stops = {grid.cell_at(point_along(part, step / steps)) for step in range(steps + 1)}
        yield part, {(q + dq, r + dr) for q, r in map(grid.to_axial, stops) for dq, dr in around}


def _split_by_cell(grid: Grid, walls: list[Segment]) -> Iterator[tuple[Axial, Segment]]:
    """Yield each wall's part in each cell, even those just off the map, which lines may cross."""
    normals = side_normals(grid)
    reach = max(abs(value) for corner in grid.outline for value in corner) + TOUCH_DISTANCE
    for near_map, cells in _near_cells(grid, walls):
        length = math.dist(*near_map)
        (min_x, max_x), (min_y, max_y) = map(sorted, zip(*near_map, strict=True))
        for axial in cells:
            x, y = centre = grid.centre(grid.from_axial(*axial))
            if min_x - reach <= x <= max_x + reach and min_y - reach <= y <= max_y + reach:
                segment = clipped(near_map, centre, normals, APOTHEM + _CELL_OVERLAP)
                if segment and math.dist(*segment) >= min(_MIN_SEGMENT_LENGTH, length / 4):
                    yield axial, segment
