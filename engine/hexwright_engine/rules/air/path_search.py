"""The search over every way in which an aircraft can spend its movement points (A7, A8, A9).

After each point it keeps the least cost of being in each state: waypoints passed, altitude with
levels used, facing, and hex. All hexes are stepped at once, as arrays. A path is recovered by
walking back through those costs.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from hexwright_engine.board.grid import Grid
from hexwright_engine.board.labels import Cell
from hexwright_engine.lazy_numpy import NDArray, np
from hexwright_engine.rules.air.combatants import Aircraft

Costs: TypeAlias = "NDArray[np.int32]"

BLOCKED = 1 << 28
# Each outweighs any number of the next: a hex under AA, a level changed, a side turned.
EXPOSURE_COST = 1 << 12
_LEVEL_COST = 1 << 7
_CLIMBS = (1, -1, -2)


class Leg(NamedTuple):
    """An aircraft's position after one movement point."""

    cell: Cell
    altitude: int
    facing: int


class Limits(NamedTuple):
    """The rules that limit a search."""

    altitudes: range
    sharp: bool
    """Whether it may turn two sides after a hex, above altitude 1."""
    climb_moves_forward: bool


CellCosts = Callable[[int, bool], Costs]
"""A function that gives each hex's cost at an altitude.

The flag is True for flying into the hex, and False for changing altitude in it. The array is
square, and indexed by axial steps from the start plus the speed.
"""


class PathSearch:
    """The cheapest paths from one aircraft to every end of its move."""

    def __init__(
        self,
        grid: Grid,
        plane: Aircraft,
        limits: Limits,
        cell_costs: CellCosts,
        via: tuple[Cell, ...] = (),
    ) -> None:
        self._grid, self._plane, self._limits = grid, plane, limits
        self._start = grid.to_axial(plane.at)
        self._via = [self._offset(cell) for cell in via]
        self._layers = self._find_layers()
        self._index = {layer: index for index, layer in enumerate(self._layers)}
        self.altitudes = sorted({altitude for altitude, _used in self._layers})
        self._entry_costs = self._costs_by_layer(cell_costs, flying=True)
        self._climb_costs = self._costs_by_layer(cell_costs, flying=False)
        self._sharp = [i for i, (a, _used) in enumerate(self._layers) if limits.sharp and a > 1]
        self._climbs = [pairs for levels in _CLIMBS if (pairs := self._layer_pairs(levels))[0]]

        costs = np.full((len(via) + 1, len(self._layers), 6, 1, 1), BLOCKED, np.int32)
        costs[0, 0, plane.facing - 1] = 0
        self._costs = [costs]
        for spent in range(1, plane.speed + 1):
            self._costs.append(self._spend_point(self._costs[-1], spent))

        used = np.array([used * _LEVEL_COST for _altitude, used in self._layers], np.int32)
        self._final = self._costs[-1][-1] + used[:, None, None, None]
        self.ends = {
            altitude: self._final[self._layers_at(altitude)].min(axis=0)
            for altitude in self.altitudes
        }
        """The least cost by facing and hex, for each altitude; BLOCKED or more with no path."""

    def _offset(self, cell: Cell) -> tuple[int, int]:
        q, r = self._grid.to_axial(cell)
        return q - self._start[0], r - self._start[1]

    def _costs_by_layer(self, cell_costs: CellCosts, *, flying: bool) -> Costs:
        by_altitude = {altitude: cell_costs(altitude, flying) for altitude in self.altitudes}
        return np.stack([by_altitude[altitude] for altitude, _used in self._layers])[:, np.newaxis]

    def _layers_at(self, altitude: int) -> list[int]:
        return [index for index, layer in enumerate(self._layers) if layer[0] == altitude]

    def _find_layers(self) -> list[tuple[int, int]]:
        """Return each altitude, with each number of levels that can be used to reach it."""
        layers = [(self._plane.altitude, 0)]
        for altitude, used in layers:
            for levels in _CLIMBS:
                layer = altitude + levels, used + abs(levels)
                allowed = (
                    layer[0] in self._limits.altitudes and layer[1] <= self._plane.acceleration
                )
                if allowed and layer not in layers:
                    layers.append(layer)
        return layers

    def _layer_pairs(self, levels: int) -> tuple[list[int], list[int]]:
        """Return the layers that this change of altitude leads from, and those it leads to."""
        pairs = [
            (index, self._index[layer])
            for index, (altitude, used) in enumerate(self._layers)
            if (layer := (altitude + levels, used + abs(levels))) in self._index
        ]
        return [before for before, _after in pairs], [after for _before, after in pairs]

    def _window(self, step_costs: Costs, radius: int) -> Costs:
        first, last = self._plane.speed - radius, self._plane.speed + radius + 1
        return step_costs[..., first:last, first:last]

    def _spend_point(self, before: Costs, spent: int) -> Costs:
        """Return the costs after one more movement point."""
        climbed = np.full_like(before, BLOCKED)
        for sources, targets in self._climbs:
            climbed[:, targets] = np.minimum(climbed[:, targets], before[:, sources])
        forward = self._limits.climb_moves_forward
        source = np.minimum(before, climbed) if forward else before

        size = before.shape[-1]
        flown = np.full((*before.shape[:3], size + 2, size + 2), BLOCKED, np.int32)
        for facing, (dq, dr) in enumerate(self._grid.directions):
            flown[:, :, facing, 1 + dq : 1 + dq + size, 1 + dr : 1 + dr + size] = source[
                :, :, facing
            ]
        flown += self._window(self._entry_costs, spent)
        # Last first, so that entering a hex passes one waypoint at most.
        for passed, (q, r) in reversed(list(enumerate(self._via))):
            if max(abs(q), abs(r)) <= spent:
                here = flown[..., q + spent, r + spent]
                here[passed + 1] = np.minimum(here[passed + 1], here[passed])

        after: Costs = np.minimum(
            flown, np.minimum(np.roll(flown, 1, 2), np.roll(flown, -1, 2)) + 1
        )
        if self._sharp:
            sharp = flown[:, self._sharp]
            two_sides = np.minimum(np.roll(sharp, 2, 2), np.roll(sharp, -2, 2)) + 2
            after[:, self._sharp] = np.minimum(after[:, self._sharp], two_sides)
        if not forward:
            inner = after[..., 1:-1, 1:-1]
            np.minimum(inner, climbed + self._window(self._climb_costs, spent - 1), out=inner)
        return np.minimum(after, BLOCKED, out=after)

    def cost(self, cell: Cell, facing: int, altitude: int) -> int | None:
        """Return the least cost of an end, or None if it is unreachable."""
        (q, r), speed = self._offset(cell), self._plane.speed
        if altitude not in self.ends or max(abs(q), abs(r)) > speed:
            return None
        cost = int(self.ends[altitude][facing - 1, q + speed, r + speed])
        return cost if cost < BLOCKED else None

    def legs(self, cell: Cell, facing: int, altitude: int) -> list[Leg]:
        """Return the cheapest path to a reachable end, starting at the aircraft's position."""
        (q, r), speed = self._offset(cell), self._plane.speed
        layer = min(
            self._layers_at(altitude),
            key=lambda index: int(self._final[index, facing - 1, q + speed, r + speed]),
        )
        node = _Node(len(self._via), layer, facing - 1, q, r)
        nodes = [node]
        for spent in range(speed, 0, -1):
            cost = self._cost_at(node, spent)
            node = next(
                earlier
                for earlier, step_cost in self._predecessors(node)
                if self._cost_at(earlier, spent - 1) + step_cost == cost
            )
            nodes.append(node)
        return [
            Leg(
                self._grid.from_axial(self._start[0] + node.q, self._start[1] + node.r),
                self._layers[node.layer][0],
                node.facing + 1,
            )
            for node in reversed(nodes)
        ]

    def _cost_at(self, node: _Node, spent: int) -> int:
        if max(abs(node.q), abs(node.r)) > spent:
            return BLOCKED
        return int(self._costs[spent][(*node[:3], node.q + spent, node.r + spent)])

    def _predecessors(self, node: _Node) -> Iterator[tuple[_Node, int]]:
        """Yield the states one point earlier, each with the cost of the step.

        Their order breaks ties: pilots climb and turn early, and descend late.
        """
        altitude, used = self._layers[node.layer]
        position = node.layer, 0, node.q + self._plane.speed, node.r + self._plane.speed
        sources = {
            levels: self._index[layer]
            for levels in _CLIMBS
            if (layer := (altitude - levels, used - abs(levels))) in self._index
        }
        forward = self._limits.climb_moves_forward
        in_place = {} if forward else sources

        for levels, source in in_place.items():
            if levels < 0:
                yield node._replace(layer=source), int(self._climb_costs[position])
        stages = [node.passed]
        if node.passed and self._via[node.passed - 1] == (node.q, node.r):
            stages.append(node.passed - 1)
        for sides in (0, 1, -1, 2, -2)[: 5 if node.layer in self._sharp else 3]:
            facing = (node.facing - sides) % 6
            dq, dr = self._grid.directions[facing]
            for layer_before in (node.layer, *(sources.values() if forward else ())):
                for passed in stages:
                    earlier = _Node(passed, layer_before, facing, node.q - dq, node.r - dr)
                    yield earlier, int(self._entry_costs[position]) + abs(sides)
        if 1 in in_place:
            yield node._replace(layer=in_place[1]), int(self._climb_costs[position])


class _Node(NamedTuple):
    """One state of the search. `passed` counts waypoints."""

    passed: int
    layer: int
    facing: int
    q: int
    r: int
