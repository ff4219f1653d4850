"""A contested cell and its neighbours, enlarged onto a battle's own grid."""

from itertools import pairwise

from msgspec.structs import replace

from hexwright_engine.board.board import NO_SIDE, Board, Edge, edge
from hexwright_engine.board.grid import Grid, Point
from hexwright_engine.board.labels import Cell
from hexwright_engine.ruleset.engagements import BattleSite

_LONG, _SHORT = 3.0, 2.6
"""The least that a site's two sides span, in the campaign's cells."""
_CELL_PIXELS, _MOST_PIXELS = 64, 2048


class Enlargement:
    """Takes the campaign's grid space to a battle's, and back."""

    def __init__(self, campaign: Grid, at: Cell, wanted: Grid) -> None:
        grid = Grid(wanted.kind, wanted.columns, wanted.rows)
        left, top, right, bottom = grid.bounds()
        short, long = sorted((right - left, bottom - top))
        self.factor = min(long / _LONG, short / _SHORT)
        self.grid = replace(
            grid.with_cell_size(min(_CELL_PIXELS, _MOST_PIXELS / long)),
            colour=campaign.colour,
            scale=float(f"{campaign.scale / self.factor:.3g}"),
            unit=campaign.unit,
        )
        self._campaign, self._there = campaign, campaign.centre(at)
        self._here = grid.centre(grid.cell_at(((left + right) / 2, (top + bottom) / 2)))

    def campaign_point(self, point: Point) -> Point:
        """Where a point of the battle's lies in the campaign."""
        (x, y), (x0, y0), (x1, y1) = point, self._here, self._there
        return x1 + (x - x0) / self.factor, y1 + (y - y0) / self.factor

    def campaign_cell(self, cell: Cell) -> Cell:
        return self._campaign.cell_at(self.campaign_point(self.grid.centre(cell)))

    def battle_cell(self, parent: Cell) -> Cell:
        """The battle's cell in the middle of one of the campaign's, on the board or not."""
        (x, y), (x0, y0), (x1, y1) = self._campaign.centre(parent), self._here, self._there
        return self.grid.cell_at((x0 + (x - x1) * self.factor, y0 + (y - y1) * self.factor))


def enlarged_site(board: Board, at: Cell, start: Cell, zoom: Enlargement) -> BattleSite:
    """With no image. Beyond the campaign's edge lies open ground."""
    grid = zoom.grid
    parents = {cell: up for cell in grid.cells() if (up := zoom.campaign_cell(cell)) in board.grid}
    roads: dict[Edge, str] = {}
    shown = set(parents.values())
    for one, other in board.roads:
        if one in shown or other in shown:
            for a, b in pairwise(grid.line(zoom.battle_cell(one), zoom.battle_cell(other))):
                if a in grid and b in grid:
                    roads[edge(a, b)] = NO_SIDE  # Its owner need not be in the battle.
    ground = Board(
        grid,
        terrain_types=board.terrain_types,
        terrain={cell: board.terrain[up] for cell, up in parents.items() if up in board.terrain},
        heights={cell: board.heights[up] for cell, up in parents.items() if up in board.heights},
        roads=roads,
    )
    contested = frozenset(cell for cell, up in parents.items() if up == at)
    return BattleSite(
        ground, contested, zoom.battle_cell(at), grid.clamped(zoom.battle_cell(start))
    )
