"""Supply (W15), and the values that it and the weather (W5) leave a formation."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from weakref import WeakKeyDictionary

from hexwright_engine.board.labels import Cell
from hexwright_engine.rules.wargame.ground import Ground
from hexwright_engine.rules.wargame.position import Position
from hexwright_engine.rules.wargame.tables import SUPPLY_SOURCES, sites, turn_of
from hexwright_engine.rules.wargame.unit_kinds import Formation, Strengths, flag_of


class SupplyLines:
    """One side's supply while its enemies stay where they are."""

    def __init__(
        self, ground: Ground, sources: Iterable[Cell], blocked: frozenset[Cell], reach: int
    ) -> None:
        self.ground, self.sources, self.blocked, self.reach = ground, tuple(sources), blocked, reach
        self._along_road = self._follow_roads()
        self._paths: dict[Cell, tuple[Cell, ...]] = {}

    def _follow_roads(self) -> dict[Cell, Cell | None]:
        """Return the open sources and the roads that lead to them, each with its next hex."""
        ground, blocked = self.ground, self.blocked
        onward: dict[Cell, Cell | None] = {
            cell: None for cell in self.sources if cell not in blocked
        }
        # Not with networkx, which takes longer to import than `moves` takes to answer.
        roads: dict[Cell, list[Cell]] = defaultdict(list)
        for one, other in ground.board.roads if ground.use_roads else ():
            if one not in blocked and other not in blocked:
                roads[one].append(other)
                roads[other].append(one)
        layer = dict(onward)
        while layer:
            reached = (near for cell in layer for near in roads[cell] if near not in onward)
            layer = {cell: next(n for n in roads[cell] if n in onward) for cell in reached}
            onward |= layer
        return onward

    def path(self, start: Cell) -> tuple[Cell, ...]:
        """Return the way from a hex to a source, or nothing. The hex itself may be in a zone."""
        if start not in self._paths:
            self._paths[start] = self._search(start)
        return self._paths[start]

    def _search(self, start: Cell) -> tuple[Cell, ...]:
        if start in self.sources:
            return (start,)
        ways: dict[Cell, tuple[Cell, ...]] = {start: (start,)}
        layer = [start]
        for _length in range(self.reach + 1):
            if end := next((cell for cell in layer if cell in self._along_road), None):
                return (*ways[end], *self._road_from(end))
            before, layer = layer, []
            for cell in before:
                for near, step in self.ground[cell].items():
                    if near not in ways and near not in self.blocked and step.passable:
                        ways[near] = (*ways[cell], near)
                        layer.append(near)
        return ()

    def _road_from(self, start: Cell) -> Iterator[Cell]:
        cell = self._along_road[start]
        while cell is not None:
            yield cell
            cell = self._along_road[cell]

    def distances(self) -> dict[Cell, int]:
        """Return every hex that has supply, with the length of its path to a source or a road."""
        ground, blocked = self.ground, self.blocked
        found, layer = dict.fromkeys(self._along_road, 0), list(self._along_road)
        for length in range(1, self.reach + 1):
            before, layer = layer, []
            for cell in before:
                is_open = cell not in ground.obstructed
                for near in ground.board.grid.neighbours(cell):
                    if near not in found and (is_open or ground[near][cell].passable):
                        found[near] = length
                        if near not in blocked:
                            layer.append(near)
        return found | dict.fromkeys(self.sources, 0)


@lru_cache(maxsize=4)
def _lines(
    ground: Ground, sources: tuple[Cell, ...], enemies: frozenset[tuple[Cell, bool]], reach: int
) -> SupplyLines:
    """Return the lines past these enemies, each a hex and whether it has a zone."""
    zones = (
        s.to for at, zone in enemies if zone for s in ground[at].values() if not s.blocks_zones
    )
    return SupplyLines(
        ground, sources, frozenset(chain((at for at, _zone in enemies), zones)), reach
    )


_by_position: WeakKeyDictionary[Position, dict[str, SupplyLines]] = WeakKeyDictionary()


def sources_of(position: Position, side: str) -> tuple[Cell, ...]:
    """Return a side's supply sources: those in the table, and its headquarters."""
    listed = sites(position.state, SUPPLY_SOURCES)
    cells = [cell for site in listed if site.counts_for(side) for cell in site.cells]
    return (*cells, *(each.hq for each in position.state.sides if each.id == side and each.hq))


def lines_of(position: Position, side: str) -> SupplyLines:
    """Return a side's supply. An enemy that is hidden from it cuts nothing, so none shows by it."""
    known = _by_position.setdefault(position, {})
    if side not in known:
        state, has_zones = position.state, position.options.zones != "none"
        enemies = frozenset(
            (unit.at, has_zones and flag_of(state, unit, "zone", True))
            for stack in position.stacks.values()
            for unit in stack
            if unit.side != side and not position.is_hidden_from(unit, side)
        )
        sources, reach = sources_of(position, side), position.options.supply_range
        known[side] = _lines(position.ground, sources, enemies, reach)
    return known[side]


def open_lines_of(position: Position, side: str) -> SupplyLines:
    """Return a side's supply as it would be with no enemy on the map."""
    sources, reach = sources_of(position, side), position.options.supply_range
    return _lines(position.ground, sources, frozenset(), reach)


def is_supplied(position: Position, formation: Formation) -> bool:
    """Return whether a formation has supply, as all do in a game without it."""
    return not position.options.supply or bool(
        lines_of(position, formation.side).path(formation.at)
    )


def strengths_of(position: Position, formation: Formation, turn: int | None = None) -> Strengths:
    """Return a formation's values with its supply, and the weather of this turn or another."""
    attack, defence, movement = formation.printed
    if not is_supplied(position, formation):
        factors = position.options.unsupplied
        attack, defence = attack * factors.attack, defence * factors.defence
        movement *= factors.movement
    weather = turn_of(position.state, turn or position.state.turn)
    return Strengths(attack * weather.attack, defence, movement * weather.movement)
