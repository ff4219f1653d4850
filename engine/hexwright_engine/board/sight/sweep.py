"""Follows every line that leaves one cell within one sector, rank by rank."""

import math
from collections.abc import Iterator
from itertools import count

from hexwright_engine.board.grid import Box, Point
from hexwright_engine.board.labels import Cell
from hexwright_engine.board.sight.beams import Beam, avoiding, fan, passing_near, range_at
from hexwright_engine.board.sight.geometry import (
    APOTHEM,
    CORE_SCALE,
    TOUCH_DISTANCE,
    Axial,
    Segment,
    clipped,
)
from hexwright_engine.board.sight.obstacles import Obstacles
from hexwright_engine.board.sight.sectors import Sector


class Sweep:
    """The lines from one cell within one sector.

    It works in the sector's coordinates, with the viewer's centre as origin.
    """

    def __init__(self, obstacles: Obstacles, sector: Sector, viewer: Cell) -> None:
        self.sector = sector
        self._obstacles = obstacles
        self._viewer = obstacles.grid.to_axial(viewer)
        self._origin = obstacles.grid.centre(viewer)
        self._core_gate = sector.half_gate * CORE_SCALE
        self._fan = fan(sector.steepest, self._core_gate)

    def from_grid(self, point: Point) -> Point:
        return self.sector.from_grid((point[0] - self._origin[0], point[1] - self._origin[1]))

    def to_grid(self, point: Point) -> Point:
        x, y = self.sector.to_grid(point)
        return x + self._origin[0], y + self._origin[1]

    def beams_to(self, target: Cell) -> list[Beam]:
        """Return all the clear lines from the viewer's core to the target's."""
        grid = self._obstacles.grid
        centre = self.from_grid(grid.centre(target))
        last_rank = round(centre[0] / self.sector.rank_gap)
        aimed = passing_near(self._fan, centre, self._core_gate)
        if last_rank < 1 or not aimed:
            return []
        beams = self._leaving(aimed)
        for rank in range(1, last_rank):
            u = rank * self.sector.rank_gap
            beams = [
                rest
                for beam in beams
                for rest in self._crossing(beam, rank, self._cells_met(rank, *range_at(beam, u)))
            ]
        return self._entering(beams, grid.to_axial(target), centre)

    def add_seen(self, seen: set[Axial], box: Box) -> None:
        """Add the cells that clear lines reach, for as long as they stay in the box."""
        beams = self._leaving(self._fan)
        for rank in count(1):
            if not beams:
                return
            u = rank * self.sector.rank_gap
            min_v, max_v = self._range_in_box(box, u)
            onward = []
            for beam in beams:
                low, high = range_at(beam, u)
                low, high = max(low, min_v), min(high, max_v)
                if low > high:
                    continue
                met = self._cells_met(rank, low, high)
                core_indices = self.sector.indices_between(
                    rank, low - self._core_gate, high + self._core_gate
                )
                seen.update(
                    axial
                    for index, axial in met
                    if index in core_indices
                    and axial not in seen
                    and self._reaches_core(beam, axial, rank, index)
                )
                onward += self._crossing(beam, rank, met)
            beams = onward

    def _cells_met(self, rank: int, low: float, high: float) -> list[tuple[int, Axial]]:
        """Return the index and cell of each cell in a rank that lines between two v's touch."""
        sector, reach = self.sector, self.sector.half_gate + TOUCH_DISTANCE
        q = self._viewer[0] + rank * sector.rank_step[0]
        r = self._viewer[1] + rank * sector.rank_step[1]
        dq, dr = sector.index_step
        indices = sector.indices_between(rank, low - reach, high + reach)
        return [(index, (q + index * dq, r + index * dr)) for index in indices]

    def _crossing(self, beam: Beam, rank: int, met: list[tuple[int, Axial]]) -> list[Beam]:
        """Return what is left of a beam beyond these cells."""
        beams, opaque, segments = [beam], self._obstacles.opaque, self._obstacles.wall_segments
        for index, axial in met:
            if axial in opaque:
                (u, v), half = self.sector.centre(rank, index), self.sector.half_gate
                beams = avoiding(beams, [((u, v - half), (u, v + half))])
            elif axial in segments:
                beams = avoiding(beams, self._walls(axial))
        return beams

    def _reaches_core(self, beam: Beam, axial: Axial, rank: int, index: int) -> bool:
        """Return whether a beam heading for a cell's core gets past the walls on its rim."""
        if axial not in self._obstacles.wall_segments:
            return True
        centre = self.sector.centre(rank, index)
        return bool(self._entering([passing_near(beam, centre, self._core_gate)], axial, centre))

    def _leaving(self, beam: Beam) -> list[Beam]:
        return avoiding([beam], self._rim_walls(self._viewer, (0, 0), self.sector.exit_normals))

    def _entering(self, beams: list[Beam], axial: Axial, centre: Point) -> list[Beam]:
        return avoiding(beams, self._rim_walls(axial, centre, self.sector.entry_normals))

    def _rim_walls(self, axial: Axial, centre: Point, normals: list[Point]) -> Iterator[Segment]:
        """Yield the parts of a cell's walls that lie beyond these sides of its core.

        In an end cell only they count, since a line may stop as soon as it is in the core.
        """
        for wall in self._walls(axial):
            for nu, nv in normals:
                if part := clipped(wall, centre, [(-nu, -nv)], -APOTHEM * CORE_SCALE):
                    yield part

    def _walls(self, axial: Axial) -> list[Segment]:
        segments = self._obstacles.wall_segments.get(axial, ())
        return [(self.from_grid(start), self.from_grid(end)) for start, end in segments]

    def _range_in_box(self, box: Box, u: float) -> tuple[float, float]:
        """Return the least and greatest v in the box at this u; reversed if there is none."""
        min_v, max_v = -math.inf, math.inf
        point = self.to_grid((u, 0))
        for low, high, at, rate in zip(box[:2], box[2:], point, self.sector.v_axis, strict=True):
            if abs(rate) > TOUCH_DISTANCE:
                first, last = sorted(((low - at) / rate, (high - at) / rate))
                min_v, max_v = max(min_v, first), min(max_v, last)
            elif not low <= at <= high:
                return math.inf, -math.inf
        return min_v, max_v
