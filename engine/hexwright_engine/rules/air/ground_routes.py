"""Where ground units and AA go as they follow their routes (A39)."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexwright_engine.board.grid import Grid
from hexwright_engine.board.labels import Cell
from hexwright_engine.board.path_search import PathSearch
from hexwright_engine.rules.air.combatants import GroundUnit


def next_move(grid: Grid, unit: GroundUnit) -> tuple[list[Cell], GroundUnit]:
    """Return the hexes of a unit's next move, its own first, and the unit after that move."""
    cells, route = [unit.at], unit.route
    while route:
        cells += _way(grid, cells[-1], route[0])[1 : unit.speed + 2 - len(cells)]
        if cells[-1] != route[0]:
            break
        route = route[1:]
    return cells, replace(unit, at=cells[-1], route=route)


def moves_ahead(grid: Grid, unit: GroundUnit) -> Iterator[list[Cell]]:
    """Yield the hexes of each move that a unit has still to make."""
    while True:
        cells, unit = next_move(grid, unit)
        if len(cells) == 1:
            return
        yield cells


def _way(grid: Grid, start: Cell, end: Cell) -> list[Cell]:
    """Return the straight way, or else a shortest one round the hexes that are off the map.

    If there is none, it is only the start.
    """
    line = grid.line(start, end)
    if all(cell in grid for cell in line):
        return line
    search = PathSearch(start, 0)
    reached = end in search.visit(lambda cell: ((near, 1) for near in grid.neighbours(cell)))
    return search.path_to(end) if reached else [start]
