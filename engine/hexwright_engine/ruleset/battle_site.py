"""A contested cell and its neighbours, enlarged onto a battle's own grid."""

from itertools import pairwise

from msgspec.structs import replace

from hexwright_engine.board.board import NO_SIDE, Board, Edge, edge
from hexwright_engine.board.grid import Grid, Point
from hexwright_engine.board.labels import Cell
from hexwright_engine.ruleset.engagements import BattleSite

_MIN_LONG_SIDE, _MIN_SHORT_SIDE = 3.0, 2.6
"""The least that a site's two sides span, in the campaign's cells."""
_CELL_PIXELS, _MAX_PIXELS = 64, 2048


class Enlargement:
    """The mapping between the campaign's grid space and a battle's."""

    def __init__(self, campaign: Grid, at: Cell, battle: Grid) -> None:
        grid = Grid(battle.kind, battle.columns, battle.rows)
        left, top, right, bottom = grid.bounds()
        short, long = sorted((right - left, bottom - top))
        self.factor = min(long / _MIN_LONG_SIDE, short / _MIN_SHORT_SIDE)
        self.grid = replace(
            grid.with_cell_size(min(_CELL_PIXELS, _MAX_PIXELS / long)),
            colour=campaign.colour,
            scale=float(f"{campaign.scale / self.factor:.3g}"),
            unit=campaign.unit,
        )
        self._campaign, self._campaign_centre = campaign, campaign.centre(at)
        self._battle_centre = grid.centre(grid.cell_at(((left + right) / 2, (top + bottom) / 2)))

    def campaign_point(self, point: Point) -> Point:
        """Return where a point of the battle's grid lies in the campaign's."""
        (x, y), (x0, y0), (x1, y1) = point, self._battle_centre, self._campaign_centre
        return x1 + (x - x0) / self.factor, y1 + (y - y0) / self.factor

    def campaign_cell(self, cell: Cell) -> Cell:
        """Return the campaign's cell that a cell of the battle lies in."""
        return self._campaign.cell_at(self.campaign_point(self.grid.centre(cell)))

    def battle_cell(self, parent: Cell) -> Cell:
        """Return the cell in the middle of a campaign's cell, on the board or not."""
        (x, y), (x0, y0), (x1, y1) = (
            self._campaign.centre(parent),
            self._battle_centre,
            self._campaign_centre,
        )
        return self.grid.cell_at((x0 + (x - x1) * self.factor, y0 + (y - y1) * self.factor))


def enlarged_site(board: Board, at: Cell, start: Cell, enlargement: Enlargement) -> BattleSite:
    """Return the site of a battle for `at`, with no image. Beyond the map it is open."""
    grid = enlargement.grid
    parents = {
        cell: parent
        for cell in grid.cells()
        if (parent := enlargement.campaign_cell(cell)) in board.grid
    }
    roads: dict[Edge, str] = {}
    shown = set(parents.values())
    for one, other in board.roads:
        if one in shown or other in shown:
            for a, b in pairwise(
                grid.line(enlargement.battle_cell(one), enlargement.battle_cell(other))
            ):
                if a in grid and b in grid:
                    roads[edge(a, b)] = NO_SIDE  # Its owner need not be in the battle.
    enlarged = Board(
        grid,
        terrain_types=board.terrain_types,
        terrain={
            cell: board.terrain[parent]
            for cell, parent in parents.items()
            if parent in board.terrain
        },
        heights={
            cell: board.heights[parent]
            for cell, parent in parents.items()
            if parent in board.heights
        },
        roads=roads,
    )
    contested = frozenset(cell for cell, parent in parents.items() if parent == at)
    return BattleSite(
        enlarged,
        contested,
        enlargement.battle_cell(at),
        grid.clamped(enlargement.battle_cell(start)),
    )
