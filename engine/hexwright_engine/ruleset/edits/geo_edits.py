"""Edits to a map of a real place: the size of its cells, and what is read from geographic files."""

from collections.abc import Mapping

from msgspec.structs import replace

from hexwright_engine.board.board import Board
from hexwright_engine.board.georeference import METRES_PER_UNIT, Length
from hexwright_engine.board.grid import MAX_CELLS_ACROSS, Grid
from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.edit import Edit, make_edit
from hexwright_engine.model.state import State
from hexwright_engine.text import _


def grid_with_cell_size(board: Board, length: Length) -> Grid:
    """Return a grid over the whole image, with neighbouring centres this far apart."""
    image = board.image
    if not (image and image.earth):
        message = _("The image's scale is not known. That takes a GeoTIFF, or a world file.")
        raise InvalidValue(message)
    size = length.metres / image.earth.width * image.width
    grid = board.grid.with_cell_size(size).extended_to_cover(image.width, image.height)
    counts = image.width / grid.step[0], image.height / grid.step[1]
    if min(counts) < 1 or max(counts) > MAX_CELLS_ACROSS:
        message = _(
            "The image is {width} {unit} wide, which does not suit cells of {size} {unit}: a map "
            "has from 1 to {most} each way."
        )
        width = f"{image.earth.width / METRES_PER_UNIT[length.unit]:.5g}"
        size_text = f"{length.amount:g}"
        raise InvalidValue(
            message.format(width=width, unit=length.unit, size=size_text, most=MAX_CELLS_ACROSS)
        )
    return replace(grid, scale=length.amount, unit=length.unit)


def with_true_scale(board: Board, grid: Grid) -> Grid:
    """Return the grid with its cells' real size, if the image's scale is known."""
    image = board.image
    if not (image and image.earth and grid.unit in METRES_PER_UNIT):
        return grid
    metres = grid.size * image.earth.width / image.width
    unit = "m" if not grid.scale and metres < METRES_PER_UNIT["km"] else grid.unit
    return replace(grid, scale=min(1e6, float(f"{metres / METRES_PER_UNIT[unit]:.4g}")), unit=unit)


def set_heights(state: State, heights: Mapping[Cell, int]) -> Edit:
    """Set cells' heights. The others keep theirs, so a map can be covered tile by tile."""
    return make_edit(state.with_board(heights={**state.board.heights, **heights}), "heights")


def clear_heights(state: State) -> Edit:
    return make_edit(state.with_board(heights={}), "no-heights")


def add_features(state: State, traced: Board) -> Edit:
    """Take the terrain, roads, hexsides and names from a board that has had features laid on it."""
    parts = ("terrain_types", "terrain", "roads", "notes", "hexside_types", "hexsides")
    return make_edit(
        state.with_board(**{part: getattr(traced, part) for part in parts}), "features"
    )
