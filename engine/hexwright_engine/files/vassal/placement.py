"""Finds the cell or the tray for each stack, at the start or in a saved game."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from hexwright_engine.board.grid import Point
from hexwright_engine.board.labels import Cell
from hexwright_engine.files.vassal import boards, grids, omissions
from hexwright_engine.files.vassal.boards import PlacedBoard
from hexwright_engine.files.vassal.map_grid import MapGrid
from hexwright_engine.files.vassal.module import Map, Module, StartingStack, class_of
from hexwright_engine.files.vassal.saves import Stack
from hexwright_engine.files.vassal.sequences import integer, one_line
from hexwright_engine.text import _


class Place(NamedTuple):
    """Where a stack goes: a cell, or else a tray."""

    cell: Cell | None = None
    tray: str = ""
    note: str = ""
    """Its box, if it was on a numbered track."""


class Places:
    """The places on the chosen map and beside it."""

    def __init__(
        self,
        module: Module,
        chosen: Map,
        placed: list[PlacedBoard],
        map_grid: MapGrid,
        left_out: omissions.Omissions,
    ) -> None:
        self._module, self._map, self._boards = module, chosen, placed
        self._map_grid, self._left_out = map_grid, left_out

    def at_start(self) -> Iterator[tuple[Map, StartingStack, Place]]:
        """Yield the at-start stacks, except those of boards that are not in use."""
        for each in self._module.maps:
            for stack in each.stacks:
                board = next((b for b in self._boards if b.name == stack.board), None)
                if each is self._map and stack.board in each.boards and not board:
                    self._left_out.add(omissions.UNUSED_STACK, stack.board)
                elif each is not self._map or stack.is_deck:
                    yield each, stack, Place(tray=(stack.is_deck and stack.name) or each.name)
                elif not stack.location:
                    x, y = stack.point
                    point = (x + board.left, y + board.top) if board else self._less_edge((x, y))
                    yield each, stack, self._at(point)
                elif found := self._locate(stack.location, board):
                    yield each, stack, self._at(found)
                else:
                    self._left_out.add(omissions.UNKNOWN_PLACE, stack.location)
                    yield each, stack, Place(tray=one_line(stack.location) or each.name)

    def of_saved(self, stack: Stack) -> tuple[Map | None, Place]:
        """Return the map that a saved stack is on, and its place."""
        maps = self._module.maps
        by_number = (each for index, each in enumerate(maps) if stack.map == f"Map{index}")
        on = next((each for each in maps if each.id == stack.map), None) or next(by_number, None)
        if on is self._map and not stack.is_deck:
            return on, self._at(self._less_edge(stack.point))
        return on, Place(tray=(on.name if on else one_line(stack.map)) or _("Beside the map"))

    def _less_edge(self, point: Point) -> Point:
        return point[0] - self._map.edge[0], point[1] - self._map.edge[1]

    def _at(self, point: Point) -> Place:
        if (found := boards.zone_at(self._boards, point)) is None:
            return Place(tray=_("Beside the map"))
        board, zone = found
        cell = grids.cell_at(self._map_grid.grid, point)
        if self._map_grid.covers(zone) and cell in self._map_grid.grid:
            return Place(cell)
        note = zone.location(board.to_board(point)) if zone.grid else ""
        return Place(None, zone.name or _("Beside the map"), note)

    def _locate(self, location: str, on: PlacedBoard | None) -> Point | None:
        found = (
            self._locations[b.name].get(location.strip()) for b in ([on] if on else self._boards)
        )
        return next(filter(None, found), None)

    @cached_property
    def _locations(self) -> dict[str, dict[str, Point]]:
        """The point of every cell, zone and region, by its board and by VASSAL's name for it."""
        found: dict[str, dict[str, Point]] = {board.name: {} for board in self._boards}
        for board in self._boards:
            for region in (each for each in board.element.iter() if class_of(each) == "Region"):
                point = integer(region.get("originx")), integer(region.get("originy"))
                found[board.name][region.get("name", "")] = board.to_map(point)
            for zone in board.zones:
                for name, centre in grids.locations_in(zone):
                    found[board.name].setdefault(name, board.to_map(centre))
        return found
