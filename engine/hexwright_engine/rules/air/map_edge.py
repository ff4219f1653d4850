"""Flying off the map's edge and coming back (A16)."""

from hexwright_engine.board.grid import Grid
from hexwright_engine.board.labels import Cell
from hexwright_engine.rules.air.combatants import Aircraft


def cells_ahead(grid: Grid, plane: Aircraft, hexes: int) -> list[Cell]:
    """Return the aircraft's hex and those straight ahead of it, as far as the map goes."""
    cells = [plane.at]
    while len(cells) <= hexes and (ahead := grid.ahead(cells[-1], plane.facing)) in grid:
        cells.append(ahead)
    return cells


def return_position(grid: Grid, plane: Aircraft, last: Cell) -> tuple[Cell, int]:
    """Return the edge hex and facing of an aircraft that flew off the map from `last`."""
    sides = 2 if plane.can_turn_sharply and plane.altitude > 1 else 1
    arrivals = []
    for turn in (sides, -sides):
        cell, facing, hexes = grid.ahead(last, plane.facing), plane.facing, 0
        # A full circle passes through `last` again, so this ends.
        while cell not in grid:
            facing = grid.turned(facing, turn)
            cell, hexes = grid.ahead(cell, facing), hexes + 1
        arrivals.append((hexes, cell, facing))
    _hexes, cell, facing = min(arrivals, key=lambda arrival: arrival[0])  # A tie turns right.

    def inwardness(sides: int) -> tuple[bool, bool]:
        ahead = grid.ahead(cell, grid.turned(facing, sides))
        return ahead in grid, len(grid.neighbours(ahead)) == 6

    return cell, grid.turned(facing, max((0, 1, -1, 2, -2, 3), key=inwardness))
