"""A contested cell and its neighbours, enlarged onto a battle's own grid."""

from itertools import pairwise

from msgspec.structs import replace

from hexwright_engine.board.board import NOBODY, Board, Edge, edge
from hexwright_engine.board.grid import Grid, Point
from hexwright_engine.board.labels import Cell
from hexwright_engine.game.engagements import Site

_LONG, _SHORT = 3.0, 2.6
"""The least that a site's two sides span, in the campaign's cells."""
_CELL_PIXELS, _MOST_PIXELS = 64, 2048


class Enlargement:
    """Takes the campaign's grid space to a battle's, and back."""

    def __init__(self, campaign: Grid, at: Cell, wanted: Grid) -> None:
        grid = Grid(wanted.kind, wanted.columns, wanted.rows)
        left, top, right, bottom = grid.bounds()
        short, long = sorted((right - left, bottom - top))
        self.times = min(long / _LONG, short / _SHORT)
        self.grid = replace(
            grid.sized(min(_CELL_PIXELS, _MOST_PIXELS / long)),
            colour=campaign.colour,
            scale=float(f"{campaign.scale / self.times:.3g}"),
            unit=campaign.unit,
        )
        self._campaign, self._there = campaign, campaign.centre(at)
        self._here = grid.centre(grid.cell_at(((left + right) / 2, (top + bottom) / 2)))

    def source(self, point: Point) -> Point:
        """Where a point of the battle's lies in the campaign."""
        (x, y), (x0, y0), (x1, y1) = point, self._here, self._there
        return x1 + (x - x0) / self.times, y1 + (y - y0) / self.times

    def parent(self, cell: Cell) -> Cell:
        return self._campaign.cell_at(self.source(self.grid.centre(cell)))

    def middle(self, parent: Cell) -> Cell:
        """The battle's cell in the middle of one of the campaign's, on the board or not."""
        (x, y), (x0, y0), (x1, y1) = self._campaign.centre(parent), self._here, self._there
        return self.grid.cell_at((x0 + (x - x1) * self.times, y0 + (y - y1) * self.times))


def enlarged(board: Board, at: Cell, start: Cell, zoom: Enlargement) -> Site:
    """With no image. Beyond the campaign's edge lies open ground."""
    grid = zoom.grid
    parents = {cell: up for cell in grid.cells() if (up := zoom.parent(cell)) in board.grid}
    roads: dict[Edge, str] = {}
    shown = set(parents.values())
    for one, other in board.roads:
        if one in shown or other in shown:
            for a, b in pairwise(grid.line(zoom.middle(one), zoom.middle(other))):
                if a in grid and b in grid:
                    roads[edge(a, b)] = NOBODY  # Its owner need not be in the battle.
    ground = Board(
        grid,
        terrain_types=board.terrain_types,
        terrain={cell: board.terrain[up] for cell, up in parents.items() if up in board.terrain},
        heights={cell: board.heights[up] for cell, up in parents.items() if up in board.heights},
        roads=roads,
    )
    contested = frozenset(cell for cell, up in parents.items() if up == at)
    return Site(ground, contested, zoom.middle(at), grid.clamped(zoom.middle(start)))
