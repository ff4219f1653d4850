"""What the board says about each step between hexes (W2 to W4), worked out once."""

from collections import deque
from functools import cached_property
from typing import NamedTuple

from hexwright_engine.board.board import Board, Terrain, edge
from hexwright_engine.board.labels import Cell


class Step(NamedTuple):
    """A step to a neighbour, with all that a road changes already applied."""

    to: Cell
    road: bool = False
    terrain: Terrain | None = None
    hexside_cost: float = 0
    barred_by_terrain: bool = False
    barred_by_hexside: bool = False
    stops: bool = False
    takes_all: bool = False
    blocks_zones: bool = False

    @property
    def passable(self) -> bool:
        return not (self.barred_by_terrain or self.barred_by_hexside)


class Ground:
    """The steps from each hex, by where they lead. A hex is worked out when first asked for."""

    def __init__(self, board: Board, use_roads: bool) -> None:
        self.board, self.use_roads = board, use_roads
        self._steps: dict[Cell, dict[Cell, Step]] = {}

    def __getitem__(self, cell: Cell) -> dict[Cell, Step]:
        if (steps := self._steps.get(cell)) is None:
            neighbours = self.board.grid.neighbours(cell)
            steps = self._steps[cell] = {near: self._step(cell, near) for near in neighbours}
        return steps

    @cached_property
    def obstructed(self) -> frozenset[Cell]:
        """The hexes that some step into may be impassable. All others need no look at a step."""
        board, types = self.board, self.board.hexside_types
        barring = {name for name, terrain in board.terrain_types.items() if not terrain.passable}
        pairs = (
            pair for pair, on in board.hexsides.items() if not all(types[n].passable for n in on)
        )
        return frozenset(cell for cell, name in board.terrain.items() if name in barring).union(
            *pairs
        )

    def _step(self, start: Cell, end: Cell) -> Step:
        board = self.board
        crossed = [board.hexside_types[name] for name in board.hexsides_crossed(start, end)]
        blocks_zones = bool(crossed) and any(each.blocks_zones for each in crossed)
        if self.use_roads and edge(start, end) in board.roads:
            return Step(end, road=True, blocks_zones=blocks_zones)
        terrain = board.terrain_at(end)
        barred, stops = (not terrain.passable, terrain.stops) if terrain else (False, False)
        if not crossed:
            return Step(end, terrain=terrain, barred_by_terrain=barred, stops=stops)
        return Step(
            end,
            terrain=terrain,
            hexside_cost=sum(each.cost for each in crossed),
            barred_by_terrain=barred,
            barred_by_hexside=not all(each.passable for each in crossed),
            stops=stops,
            takes_all=any(each.takes_all for each in crossed),
            blocks_zones=blocks_zones,
        )


_PARTS = ("grid", "terrain", "terrain_types", "roads", "hexsides", "hexside_types")
"""The parts of a board that its steps depend on."""
_recent: deque[Ground] = deque(maxlen=2)


def ground_of(board: Board, use_roads: bool) -> Ground:
    """Return a board's steps. States and views with the same map share them."""
    for ground in tuple(_recent):
        same = (getattr(ground.board, part) is getattr(board, part) for part in _PARTS)
        if ground.use_roads == use_roads and all(same):
            return ground
    _recent.append(ground := Ground(board, use_roads))
    return ground
