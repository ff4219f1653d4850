"""Masking of aircraft by the height of the terrain (A35).

Altitude counts from the surface below, as terrain following does (A12). So a hex is in the way if
it is as high as the aircraft flies, and higher than the ground unit stands.
"""

from msgspec.structs import replace

from hexwright_engine.board.board import Board, Terrain
from hexwright_engine.board.labels import Cell

_HILL = ""
"""The terrain name for a blocking hex. It is empty so that no real terrain can share it."""


def board_with_hills(
    board: Board, plane: Cell, altitude: int, unit: Cell, level: int
) -> Board | None:
    """Return the board between two units, with high hexes as terrain that blocks sight.

    Return None if no hex is high enough.
    """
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
