"""Traces supply lines (C16), their choke points, and the roads that would make one."""

import math
import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

from hexwright_engine.board.board import NO_SIDE, Edge, edge
from hexwright_engine.board.labels import Cell
from hexwright_engine.board.path_search import PathSearch
from hexwright_engine.rules.campaign.context import CampaignContext

if TYPE_CHECKING:
    import networkx

_ROOT: Cell = (-sys.maxsize, -sys.maxsize)
"""A node joined to all of a side's sources, so that one search covers them. It is on no map."""

_RoadCost = tuple[int, int, Cell, Cell]
"""The new roads on a way to a hex, and how many of them enter hexes that nobody holds.

The second count prefers the easier of equally short ways. The hex and the one before it follow, to
break ties.
"""


@lru_cache(maxsize=16)
def _network(
    sources: tuple[Cell, ...], roads: tuple[Edge, ...]
) -> "tuple[networkx.Graph[Cell], Mapping[Cell, int]]":
    """Return the road graph and each hex's distance from a source.

    It is cached, since most actions leave most networks as they were.
    """
    import networkx  # Slow to import.

    graph: networkx.Graph[Cell] = networkx.Graph()
    graph.add_node(_ROOT)
    graph.add_edges_from([*((_ROOT, source) for source in sources), *roads])
    lengths = networkx.single_source_shortest_path_length(graph, _ROOT)
    return graph, {cell: length - 1 for cell, length in lengths.items() if cell != _ROOT}


class SupplyNetwork:
    """One side's supply network on the map as it is now. `without` is a hex to treat as lost."""

    def __init__(self, context: CampaignContext, side: str, without: Cell | None = None) -> None:
        self.context, self.side = context, side
        self._blocked = {*context.turn_state.cuts, *([without] if without else [])}
        sources = self._sources() if without != self._hq() else []
        self.sources = [cell for cell in sources if cell != without]
        usable = (step for step, owner in context.roads.items() if owner in (NO_SIDE, side))
        roads = tuple(step for step in usable if self._is_open(step[0]) and self._is_open(step[1]))
        self.graph, self.distance = _network(tuple(self.sources), roads)

    def _hq(self) -> Cell | None:
        side = self.context.state.side(self.side)
        return side.hq if side and self.context.has_hq(self.side) else None

    def _sources(self) -> list[Cell]:
        context, hq = self.context, self._hq()
        specials = context.active_specials(self.side)
        second = [
            special.at
            for special in specials
            if (context.value(special, "effects") or {}).get("supply")
        ]
        return [hq, *second] if hq else []  # C26

    def _is_open(self, cell: Cell) -> bool:
        return cell not in self._blocked and self.context.owners.get(cell, self.side) == self.side

    @cached_property
    def _turns_saved(self) -> int:
        return self.context.special_effect(self.side, "troops")

    def travel_turns(self, cell: Cell) -> int:
        """Return the turns that troops take to reach a supplied hex."""
        return max(
            1, math.ceil(self.distance[cell] / self.context.options.troop_speed) - self._turns_saved
        )

    def route(self, cell: Cell) -> list[Cell]:
        """Return the supply line from its source to a supplied hex."""
        cells = [cell]
        while steps := self.distance[cells[-1]]:
            nearer = (
                near for near in self.graph[cells[-1]] if self.distance.get(near) == steps - 1
            )
            cells.append(min(nearer))
        return cells[::-1]

    def roads(self) -> list[tuple[Cell, Cell]]:
        """Return the stretches of road that carry supply."""
        return [(a, b) for a, b in self.graph.edges if a in self.distance and b in self.distance]

    def supplied_cells(self) -> set[Cell]:
        """Return the side's own hexes that have a supply line."""
        return {cell for cell in self.distance if self.context.owners.get(cell) == self.side}

    def cut_off_cells(self) -> list[Cell]:
        """Return the side's own hexes that have no supply line."""
        own = (cell for cell, owner in self.context.owners.items() if owner == self.side)
        return sorted(cell for cell in own if cell not in self.distance)

    def choke_points(self) -> list[tuple[Cell, int]]:
        """Return the hexes whose loss would cut off others, with how many, the worst first."""
        import networkx

        # In a depth-first tree, a branch depends on its parent unless a road leads higher up.
        tree = list(networkx.dfs_edges(self.graph, _ROOT))
        visit_order = {_ROOT: 0} | {cell: n for n, (_parent, cell) in enumerate(tree, 1)}
        highest, below, behind = dict(visit_order), Counter(self.supplied_cells()), Counter[Cell]()
        neighbours = dict(self.graph.adjacency())
        for parent, cell in reversed(tree):
            top = min(highest[cell], *map(visit_order.__getitem__, neighbours[cell]))
            highest[parent] = min(highest[parent], top)
            below[parent] += below[cell]
            if top >= visit_order[parent]:
                behind[parent] += below[cell]
        obvious = _ROOT, self._hq()
        points = [(cell, n) for cell, n in behind.items() if n and cell not in obvious]
        return sorted(points, key=lambda each: (-each[1], each[0]))

    def _is_built(self, one: Cell, other: Cell) -> bool:
        return self.context.roads.get(edge(one, other)) in (NO_SIDE, self.side)

    def roads_to_connect(self, cell: Cell) -> list[tuple[Cell, Cell]] | None:
        """Return the fewest new roads that supply a hex, from the network out; None if none can."""
        if not self.distance or not self._is_open(cell):
            return None
        visited: set[Cell] = set()

        def steps(here: Cell) -> Iterator[tuple[Cell, _RoadCost]]:
            for near in self.context.grid.neighbours(here):
                if near not in visited and self._is_open(near):
                    new = not self._is_built(here, near)
                    yield near, (new, new and near not in self.context.owners, near, here)

        def add(cost: _RoadCost, step: _RoadCost) -> _RoadCost:
            return cost[0] + step[0], cost[1] + step[1], step[2], step[3]

        search = PathSearch[Cell, _RoadCost](cell, (0, 0, cell, cell))
        for here in search.visit(steps, add):
            if here in self.distance:
                cells = reversed(search.path_to(here))
                return [step for step in pairwise(cells) if not self._is_built(*step)]
            visited.add(here)
        return None
