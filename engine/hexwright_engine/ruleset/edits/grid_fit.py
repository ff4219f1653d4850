"""Laying the map's grid on one that is printed on its image."""

from collections.abc import Iterable
from itertools import chain, product
from typing import Literal

from msgspec.structs import replace

from hexwright_engine.board import grid_fitting
from hexwright_engine.board.board import Board
from hexwright_engine.board.grid import GRID_KINDS, Box, Grid
from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.edit import Edit
from hexwright_engine.model.state import State
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.edits import board_edits
from hexwright_engine.text import _

End = Literal["left", "right", "top", "bottom"]
"""One of a grid's four ends."""

_SIZE_TOLERANCE = 0.1
"""The share by which two cell sizes can differ, and still be taken for the same grid."""


def _used_cells(state: State) -> set[Cell]:
    board = state.board
    painted = chain(board.terrain, board.marks, state.owners, *board.roads)
    return {*board_edits.cells_in_use(state), *painted}


def _as_printed(grid: Grid, printed: Grid) -> Grid:
    """Return the grid with the printed columns and rows, the first of which keep their labels."""
    left, top = grid.corner
    flipped = (top if printed.kind == "hex-pointy" else left) % 2 == 1
    odd = printed.is_hex and (printed.stagger == "odd") != flipped
    shaped = replace(
        grid, columns=printed.columns, rows=printed.rows, stagger="odd" if odd else "even"
    )
    return grid_fitting.align_with(shaped, printed, grid.corner, (0, 0))


def _snapped(grid: Grid, printed: Grid) -> Grid:
    """Return the grid with its own columns and rows, moved no further than it takes."""
    first = grid_fitting.to_pixel(grid, grid.centre(grid.corner))
    return grid_fitting.align_with(
        grid, printed, grid.corner, grid_fitting.cell_at_pixel(printed, first)
    )


def fit_grid(state: State, printed: Grid) -> Edit:
    """Lay the grid on a printed one. Nothing leaves its cell, so it may stay the larger."""
    rules, grid = registry.rules_of(state), state.board.grid
    if printed.kind not in rules.grids:
        message = _("The image's grid is “{kind}”, which the rules “{rules}” are not played on.")
        raise InvalidValue(message.format(kind=_(GRID_KINDS[printed.kind]), rules=_(rules.name)))
    used = _used_cells(state)
    in_use = used or state.board.walls or state.board.notes or grid.off_map
    if in_use and grid.kind == printed.kind and abs(grid.size / printed.size - 1) < _SIZE_TOLERANCE:
        fitted = _snapped(grid, printed)
    else:
        fitted = board_edits.grown_to(_as_printed(grid, printed), *used)
    if image := state.board.image:  # It was stretched only to suit the old grid.
        state = state.with_board(image=replace(image, stretch=1.0))
    return board_edits.set_grid(state, fitted)


def cells_left_out(board: Board, within: Box | None = None) -> list[Cell]:
    """Return the cells beyond the grid's edges whose centres lie on its image, or on its very edge.

    `within` is a box in grid space to which to keep.
    """
    if board.image is None:
        return []
    grid, width, height = board.grid, board.image.width, board.image.height * board.image.stretch
    slack = 0.05 * grid.size
    corners = [grid_fitting.cell_at_pixel(grid, at) for at in product((0, width), (0, height))]
    ranges = [range(min(each) - 1, max(each) + 2) for each in zip(*corners, strict=True)]
    if within:
        near, far = grid.cell_at(within[:2]), grid.cell_at(within[2:])
        ranges = [
            range(max(each.start, low - 1), min(each.stop, high + 2))
            for each, low, high in zip(ranges, near, far, strict=True)
        ]
    xx, xy, yx, yy, dx, dy = grid.to_image()

    def is_on_image(cell: Cell) -> bool:
        x, y = grid.centre(cell)
        return (
            -slack < xx * x + yx * y + dx < width + slack
            and -slack < xy * x + yy * y + dy < height + slack
        )

    cells = product(ranges[0], ranges[1])
    return [cell for cell in cells if not grid.encloses(cell) and is_on_image(cell)]


def outer_cells(grid: Grid, ends: Iterable[End]) -> dict[Cell, End]:
    """Return the cells of the last column or row at each of these ends, with that end."""
    columns, rows = grid.column_range, grid.row_range
    lines = {
        "left": (columns[:1], rows),
        "right": (columns[-1:], rows),
        "top": (columns, rows[:1]),
        "bottom": (columns, rows[-1:]),
    }
    return {cell: end for end in ends for cell in product(*lines[end])}


def trim_grid(state: State, end: End) -> Edit:
    """Remove the last column or row at one end of the grid."""
    return board_edits.set_grid(state, state.board.grid.grown(**{end: -1}))


def grid_over_image(lattice: Grid, width: int, height: int) -> Grid:
    """Return a grid whose cells lie like these, from an image's first corner to its far one."""
    inside = 0.3 * min(lattice.step)
    near = grid_fitting.cell_at_pixel(lattice, (inside, inside))
    cells = [(near[0] + right, near[1] + down) for right in (-1, 0, 1) for down in (-1, 0, 1)]
    centres = {cell: grid_fitting.to_pixel(lattice, lattice.centre(cell)) for cell in cells}
    # The leftmost column of flat hexes, or the top row of pointy ones, and the first cell in it.
    axis = 1 if lattice.kind == "hex-pointy" else 0
    complete = [cell for cell in cells if min(centres[cell]) >= inside] or cells[-1:]
    first = min(complete, key=lambda cell: (cell[axis], cell[1 - axis]))
    odd = lattice.is_hex and centres[first][1 - axis] - lattice.step[1 - axis] / 2 >= inside
    grid = replace(lattice, stagger="odd" if odd else "even")
    return grid_fitting.align_with(grid, lattice, (0, 0), first).extended_to_cover(width, height)
