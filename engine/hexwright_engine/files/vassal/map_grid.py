"""Makes one grid for a map's boards, on their print and with VASSAL's labels."""

import math
from functools import partial
from itertools import product
from typing import NamedTuple, cast, get_args

import numpy as np
import shapely
from msgspec.structs import replace

from hexwright_engine.board.grid import Grid, Point
from hexwright_engine.board.labels import (
    MAX_LABEL_NUMBER,
    Cell,
    LabelPattern,
    LabelSeparator,
)
from hexwright_engine.files import map_import
from hexwright_engine.files.vassal import boards, grids
from hexwright_engine.files.vassal.boards import PlacedBoard
from hexwright_engine.files.vassal.grids import BoardGrid, cell_at, centre_of
from hexwright_engine.files.vassal.omissions import Omissions
from hexwright_engine.text import _

_TOLERANCE = 0.25
"""How far another grid's centres may lie from the main one's, in cells, and still belong to it."""
_WHOLE_HEX = 0.8
"""How much of a hex must lie within the map's border for it to be played on."""
_PLAIN_CELL = 75
_LABELS_COMPARED = 500


class MapGrid(NamedTuple):
    """A map's grid, and the zones that it covers."""

    grid: Grid
    zones: list[grids.Zone]
    area: shapely.Geometry | None = None
    """The borders that the module has drawn around its hexes, in the map's pixels."""

    def covers(self, zone: grids.Zone) -> bool:
        """Return whether a zone's cells are part of the grid."""
        return any(zone is each for each in self.zones)


def make(placed: list[PlacedBoard], left_out: Omissions) -> MapGrid:
    """Return the largest grid, of hexes if there are any, with all that lines up with it."""
    gridded = [(board, zone, zone.grid) for board in placed for zone in board.zones if zone.grid]
    size = boards.size_of(placed)
    if gridded:
        board, _zone, main = max(gridded, key=lambda e: (e[2].cells.is_hex, e[1].shape.area))
        grid = _on_map(board, main.cells)
        zones = [zone for on, zone, own in gridded if _lines_up(grid, on, zone, own)]
        if cut := _cut_to_zones(grid, placed, zones):
            grid = _labelled(cut, board, main)
            _compare_labels(grid, placed, left_out)
            if any(
                own.cells.is_hex and not MapGrid(grid, zones).covers(z) for _b, z, own in gridded
            ):
                message = _("Some hexes do not line up with the main grid, and are off the map.")
                left_out.remark(message)
            return MapGrid(grid, zones, _drawn_area(placed, MapGrid(grid, zones)))
    left_out.remark(_("The board has no grid of hexes or squares, so it was given plain squares."))
    columns, rows = (math.ceil(length / _PLAIN_CELL) for length in size)
    grid = replace(Grid("square", columns, rows).with_cell_size(_PLAIN_CELL), opacity=0.2)
    return MapGrid(grid, [zone for board in placed for zone in board.zones])


def _drawn_area(placed: list[PlacedBoard], map_grid: MapGrid) -> shapely.Geometry | None:
    """Return the area of the grid's zones; None if one is a whole board.

    A board's own edge proves nothing: half hexes there are played on, and join the next board's.
    """
    if any(map_grid.covers(board.zones[-1]) for board in placed):
        return None
    return shapely.union_all(
        [
            shapely.make_valid(shapely.transform(zone.shape, partial(_points_on_map, board)))
            for board in placed
            for zone in board.zones
            if map_grid.covers(zone)
        ]
    )


def _points_on_map(board: PlacedBoard, points: np.ndarray) -> np.ndarray:
    return np.array([board.to_map((x, y)) for x, y in points])


def _on_map(board: PlacedBoard, cells: Grid) -> Grid:
    stagger = "odd" if board.reversed and cells.is_hex else "even"
    return replace(cells, origin=board.to_map(cells.origin), stagger=stagger)


def _lines_up(grid: Grid, board: PlacedBoard, zone: grids.Zone, own: BoardGrid) -> bool:
    if own.cells.kind != grid.kind or not np.allclose(own.cells.step, grid.step, rtol=0.03):
        return False
    left, top, right, bottom = zone.shape.bounds
    middle = cell_at(own.cells, ((left + right) / 2, (top + bottom) / 2))
    centre = board.to_map(centre_of(own.cells, middle))
    return math.dist(centre, centre_of(grid, cell_at(grid, centre))) <= _TOLERANCE * min(grid.step)


def _cut_to_zones(grid: Grid, placed: list[PlacedBoard], zones: list[grids.Zone]) -> Grid | None:
    """Return the grid with the cells whose centres are in these zones, or None if none is."""
    (left, top), (right, bottom) = cell_at(grid, (0, 0)), cell_at(grid, boards.size_of(placed))
    map_import.check_grid(right - left + 3, bottom - top + 3)
    columns, rows = np.mgrid[left - 1 : right + 2, top - 1 : bottom + 2]
    across = grid.offset * (rows & 1) * (grid.kind == "hex-pointy")
    down = grid.offset * (columns & 1) * (grid.kind == "hex-flat")
    x = grid.origin[0] + (columns + across) * grid.step[0]
    y = grid.origin[1] + (rows + down) * grid.step[1]
    on_map = np.zeros(x.shape, bool)
    for board in placed:
        own_x, own_y = np.array(board.to_board(cast(Point, (x, y))))
        free = shapely.intersects_xy(board.zones[-1].shape, own_x, own_y)
        for zone in board.zones:
            inside = free & shapely.intersects_xy(zone.shape, own_x, own_y)
            free &= ~inside
            if MapGrid(grid, zones).covers(zone):
                on_map |= inside
    if not on_map.any():
        return None
    (left, right), (top, bottom) = (
        (int(a[on_map].min()), int(a[on_map].max())) for a in (columns, rows)
    )
    off = ~on_map & (columns >= left) & (columns <= right) & (rows >= top) & (rows <= bottom)
    return replace(
        grid,
        corner=(left, top),
        columns=right - left + 1,
        rows=bottom - top + 1,
        off_map=frozenset(zip(columns[off].tolist(), rows[off].tolist(), strict=True)),
    )


def cut_hexes(map_grid: MapGrid) -> set[Cell]:
    """Return the hexes of which the border of the map leaves only a part."""
    grid = map_grid.grid
    if not (grid.is_hex and map_grid.area):
        return set()
    rim = [c for c in grid.cells() if sum(near in grid for near in grid.neighbours(c)) < 6]
    outline = np.multiply(grid.outline, grid.step) / grid.pitch
    hexes = {cell: shapely.Polygon(outline + centre_of(grid, cell)) for cell in rim}
    return {
        cell
        for cell, shape in hexes.items()
        if shape.intersection(map_grid.area).area < _WHOLE_HEX * shape.area
    }


def _labelled(grid: Grid, board: PlacedBoard, main: BoardGrid) -> Grid:
    """Return the grid with the scheme of labels that agrees best with VASSAL's."""
    if (numbering := main.numbering) is None:
        return replace(grid, label_start=(1 - grid.corner[0], 1 - grid.corner[1]))

    def numbers(cell: Cell) -> Cell:
        own = cell_at(main.cells, board.to_board(centre_of(grid, cell)))
        column, row = numbering.numbers(main.raw(own))
        return main.raw((column + numbering.lettered[0], row + numbering.lettered[1]))

    way = -1 if numbering.row_first else 1
    first, second = numbering.lettered[::way]
    widths = numbering.widths[::way]
    separator = numbering.separator if numbering.separator in get_args(LabelSeparator) else "."
    is_swapped = numbering.row_first != (grid.kind == "hex-pointy")
    grid = replace(
        grid,
        label_style=("0101", "1A", "A1", "AA")[2 * first + second],
        label_order="row-column" if is_swapped else "column-row",
        label_widths=(0 if first else widths[0], 0 if second else widths[1]),
        label_separator=separator,
        label_letters="BB",
        label_signed=True,
        cell_labels=numbering.is_drawn,
    )
    middle = grid.corner[0] + grid.columns // 2, grid.corner[1] + grid.rows // 2
    near = [(middle[0] + x, middle[1] + y) for x in range(4) for y in range(4)]
    for pattern, across, down in product(get_args(LabelPattern), (1, -1), (1, -1)):
        counting = replace(grid, label_pattern=pattern).labels.counting
        starts = {
            (column - across * x, row - down * y)
            for (column, row), (x, y) in ((numbers(cell), counting.indices(cell)) for cell in near)
        }
        if len(starts) == 1 and max(map(abs, start := starts.pop())) <= MAX_LABEL_NUMBER:
            return replace(
                grid,
                label_pattern=pattern,
                label_start=start,
                columns_run="right" if across > 0 else "left",
                rows_run="down" if down > 0 else "up",
            )
    return replace(grid, label_start=(1 - grid.corner[0], 1 - grid.corner[1]))


def _compare_labels(grid: Grid, placed: list[PlacedBoard], left_out: Omissions) -> None:
    """Say so if VASSAL calls a cell something else, as where each board has numbers of its own."""
    cells = list(grid.cells())
    for cell in cells[:: 1 + len(cells) // _LABELS_COMPARED]:
        centre = centre_of(grid, cell)
        board, zone = boards.zone_at(placed, centre) or (None, None)
        label = zone.grid.label_at(board.to_board(centre)) if board and zone and zone.grid else ""
        if label and label != grid.name(cell):
            message = _(
                "A map has one scheme of labels, so some differ from the module's: its {theirs} "
                "on the board “{board}” is {ours} here."
            )
            name = board.name if board else ""
            left_out.remark(message.format(theirs=label, ours=grid.name(cell), board=name))
            return
