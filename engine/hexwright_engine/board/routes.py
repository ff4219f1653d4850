"""Finds the cheapest route across terrain and roads, for the route tool."""

import math
from typing import NamedTuple

from hexwright_engine.board.board import Board, edge
from hexwright_engine.board.labels import Cell

ROAD_COST = 0.5
"""The cost of a step along a road, whatever lies under it: a road over water is a bridge."""
_STRAIGHTNESS = 1e-6
"""The weight of the straight distance left, so that of equal routes a straight one is found."""


class Route(NamedTuple):
    """The cells of a route, both ends included, and its total cost."""

    cells: list[Cell]
    cost: float


class Router:
    """A route finder for one board, which keeps what it learns for the next query."""

    def __init__(self, board: Board) -> None:
        import networkx  # Slow to import, and most commands never need it.

        self._board = board
        self._graph: networkx.DiGraph[Cell] = networkx.DiGraph()
        self._walled = _walled_steps(board)
        self._expanded: set[Cell] = set()
        costs = [kind.cost for kind in board.terrain_types.values() if kind.passable]
        self._min_step_cost = min([ROAD_COST if board.roads else 1.0, *costs])

    def step_cost(self, start: Cell, end: Cell) -> float | None:
        """Return the cost of one step between neighbours, or None if it cannot be taken."""
        step = edge(start, end)
        if step in self._walled:
            return None
        diagonal = not self._board.grid.is_hex and start[0] != end[0] and start[1] != end[1]
        length = math.sqrt(2) if diagonal else 1.0
        if step in self._board.roads:
            return ROAD_COST * length
        if diagonal and any(map(self._is_wall, ((start[0], end[1]), (end[0], start[1])))):
            return None
        terrain = self._board.terrain_at(end)
        crossing = self._crossing_cost(start, end, diagonal=diagonal)
        if crossing == math.inf or (terrain and not terrain.passable):
            return None
        return (terrain.cost if terrain else 1) * length + crossing

    def _crossing_cost(self, start: Cell, end: Cell, *, diagonal: bool = False) -> float:
        """Return what hexsides add to a step. A diagonal one goes round the cheaper corner."""
        board = self._board
        if not board.hexsides:
            return 0
        if diagonal:
            corners = (start[0], end[1]), (end[0], start[1])
            return min(
                self._crossing_cost(start, by) + self._crossing_cost(by, end) for by in corners
            )
        crossed = (board.hexside_types[name] for name in board.hexsides_crossed(start, end))
        return sum(kind.cost if kind.passable else math.inf for kind in crossed)

    def route(self, start: Cell, end: Cell) -> Route | None:
        """Return the cheapest route, or None if there is none."""
        import networkx

        grid = self._board.grid
        goal = grid.centre(end)

        def estimate(cell: Cell, _end: Cell) -> float:
            # The search asks about a cell before it leaves it, so the graph grows only where the
            # search goes. Building all of a large map first would take longer than searching it.
            self._expand(cell)
            least_left = grid.distance(cell, end) * self._min_step_cost
            return least_left + _STRAIGHTNESS * math.dist(grid.centre(cell), goal)

        if start != end and all(self.step_cost(near, end) is None for near in grid.neighbours(end)):
            return None  # Or the search would cover the whole map.
        self._expand(start)
        self._graph.add_node(end)
        try:
            cells = networkx.astar_path(self._graph, start, end, estimate)
        except networkx.NetworkXNoPath:
            return None
        return Route(cells, networkx.path_weight(self._graph, cells, "weight"))

    def _expand(self, cell: Cell) -> None:
        if cell not in self._expanded:
            self._expanded.add(cell)
            self._graph.add_node(cell)
            for near in self._board.grid.neighbours(cell):
                if (cost := self.step_cost(cell, near)) is not None:
                    self._graph.add_edge(cell, near, weight=cost)

    def _is_wall(self, cell: Cell) -> bool:
        terrain = self._board.terrain_at(cell)
        return terrain is not None and terrain.is_wall


def _walled_steps(board: Board) -> set[tuple[Cell, Cell]]:
    """Return the steps whose line from centre to centre touches a wall or a closed door."""
    walls = [wall for wall in board.walls.values() if wall.blocks]
    if not walls:
        return set()
    import shapely

    grid = board.grid
    lines = [shapely.LineString(wall.points) for wall in walls]
    near_walls: set[Cell] = set()
    for line in lines:
        for x, y in shapely.segmentize(line, 0.5).coords:
            cell = grid.cell_at((x, y))
            near_walls.update(grid.within(cell, 1))
    steps = list({edge(cell, near) for cell in near_walls for near in grid.neighbours(cell)})
    if not steps:
        return set()
    strides = [shapely.LineString([grid.centre(a), grid.centre(b)]) for a, b in steps]
    blocked, _walls = shapely.STRtree(lines).query(strides, predicate="dwithin", distance=1e-5)
    return {steps[index] for index in blocked}
