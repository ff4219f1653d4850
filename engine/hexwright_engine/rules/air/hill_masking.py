"""The ground's own height, as it hides aircraft (A35).

Altitude counts from the ground below, as terrain following does (A12). So a hex is in the way if it
is as high as the aircraft flies, and higher than the ground unit stands.
"""

from msgspec.structs import replace

from hexwright_engine.board.board import Board, Terrain
from hexwright_engine.board.labels import Cell

_HILL = ""
"""No terrain can have this name."""


def board_with_hills(
    board: Board, plane: Cell, altitude: int, unit: Cell, level: int
) -> Board | None:
    """The ground between the two, with high hexes as blocking terrain. None if there are none."""
    grid, heights = board.grid, board.heights
    if plane not in heights or unit not in heights:
        return None
    least = max(heights[plane] + altitude * level, heights[unit] + 1)
    # Every line from one hex to the other stays within a hex of the line between their centres.
    between = {near for cell in grid.line(plane, unit) for near in grid.within(cell, 1)}
    hills = {cell: _HILL for cell in between if heights.get(cell, least - 1) >= least}
    if not hills:
        return None
    terrain = {cell: board.terrain[cell] for cell in between if cell in board.terrain}
    types = {**board.terrain_types, _HILL: Terrain(blocks_sight=True, height=altitude)}
    return replace(board, terrain_types=types, terrain=terrain | hills)
