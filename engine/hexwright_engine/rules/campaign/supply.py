"""Supply lines (C16), the hexes that they hang on, and the roads that would make one."""

import math
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

from hexwright_engine.board.board import NOBODY, edge
from hexwright_engine.board.labels import Cell
from hexwright_engine.rules.campaign.world import World

if TYPE_CHECKING:
    pass

_HOME: Cell = (-1, -1)
"""Stands behind all of a side's sources, so that one search covers them."""


class Supply:
    """One side's network, as the world stands now. `without` is a hex to treat as lost."""

    def __init__(self, world: World, side: str, without: Cell | None = None) -> None:
        import networkx  # Slow to import.

        self.world, self.side = world, side
        self.sources = [cell for cell in self._sources() if cell != without]
        self._out = {*world.play.cuts, *([without] if without else [])}
        self.graph: networkx.Graph[Cell] = networkx.Graph()
        self.graph.add_node(_HOME)
        if without is None or without != self._hq():
            self.graph.add_edges_from((_HOME, source) for source in self.sources)
        self.graph.add_edges_from(
            step
            for step, owner in world.roads.items()
            if owner in (NOBODY, side) and self._is_open(step[0]) and self._is_open(step[1])
        )
        lengths = networkx.single_source_shortest_path_length(self.graph, _HOME)
        self.distance = {cell: length - 1 for cell, length in lengths.items() if cell != _HOME}

    def _hq(self) -> Cell | None:
        side = self.world.state.side(self.side)
        return side.hq if side and self.world.has_hq(self.side) else None

    def _sources(self) -> list[Cell]:
        world, hq = self.world, self._hq()
        stars = world.working_specials(self.side)
        second = [star.at for star in stars if (world.value(star, "effects") or {}).get("supply")]
        return [hq, *second] if hq else []  # C26

    def _is_open(self, cell: Cell) -> bool:
        return cell not in self._out and not self.world.is_enemys(cell, self.side)

    @cached_property
    def _sooner(self) -> int:
        return self.world.effect(self.side, "troops")

    def turns(self, cell: Cell) -> int:
        return max(
            1, math.ceil(self.distance[cell] / self.world.options.troop_speed) - self._sooner
        )

    def route(self, cell: Cell) -> list[Cell]:
        """From its source."""
        cells = [cell]
        while steps := self.distance[cells[-1]]:
            nearer = (
                near for near in self.graph[cells[-1]] if self.distance.get(near) == steps - 1
            )
            cells.append(min(nearer))
        return cells[::-1]

    def roads(self) -> list[tuple[Cell, Cell]]:
        """The stretches that carry supply."""
        return [(a, b) for a, b in self.graph.edges if a in self.distance and b in self.distance]

    def held(self) -> set[Cell]:
        """The side's own hexes that have a line."""
        return {cell for cell in self.distance if self.world.owners.get(cell) == self.side}

    def cut_off(self) -> list[Cell]:
        """The side's own hexes that have none."""
        own = (cell for cell, owner in self.world.owners.items() if owner == self.side)
        return sorted(cell for cell in own if cell not in self.distance)

    def choke_points(self) -> list[tuple[Cell, int]]:
        """Hexes with how many others of the side's their loss would cut off, the worst first."""
        import networkx

        flows: networkx.DiGraph[Cell] = networkx.DiGraph()
        flows.add_node(_HOME)
        flows.add_edges_from((_HOME, source) for source in self.sources)
        flows.add_edges_from(pair for a, b in self.roads() for pair in ((a, b), (b, a)))
        gates = networkx.immediate_dominators(flows, _HOME)
        held, behind = self.held(), dict.fromkeys([*self.distance, _HOME], 0)
        # Every way to a hex passes its gate, which is therefore nearer: so count from afar.
        for cell in sorted(self.distance, key=self.distance.__getitem__, reverse=True):
            behind[gates[cell]] += behind[cell] + (cell in held)
        found = [(c, n) for c, n in behind.items() if n and c != _HOME and c not in self.sources]
        return sorted(found, key=lambda each: (-each[1], each[0]))

    def roads_to_connect(self, cell: Cell) -> list[tuple[Cell, Cell]] | None:
        """The fewest new roads that give a hex a line, from the network out. None if none can."""
        import networkx

        world, grid = self.world, self.world.grid
        if not self.distance or not self._is_open(cell):
            return None

        def is_built(one: Cell, other: Cell) -> bool:
            return world.roads.get(edge(one, other)) in (NOBODY, self.side)

        # Only the ground about the hex and the nearest of the network is worth searching.
        nearest = min(grid.distance(cell, each) for each in self.distance)
        ground = {each for each in grid.within(cell, nearest + 6) if self._is_open(each)}
        graph: networkx.Graph[Cell] = networkx.Graph()
        graph.add_nodes_from([_HOME, cell])
        graph.add_edges_from(((_HOME, each) for each in ground & self.distance.keys()), weight=0)
        for one in sorted(ground):
            for other in (near for near in grid.neighbours(one) if near > one and near in ground):
                # Among equally few roads, those in hexes that it already holds are easier.
                foreign = sum(world.owners.get(end) != self.side for end in (one, other))
                graph.add_edge(
                    one, other, weight=1 if is_built(one, other) else 10_000 + 10 * foreign
                )
        try:
            cells = networkx.dijkstra_path(graph, _HOME, cell)[1:]
        except networkx.NetworkXNoPath:
            return None
        return [(one, other) for one, other in pairwise(cells) if not is_built(one, other)]
