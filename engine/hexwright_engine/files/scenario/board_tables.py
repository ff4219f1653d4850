"""Reads and writes what a scenario draws on its grid: terrain, roads, walls and notes."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, get_args

from msgspec.structs import replace

from hexwright_engine.board.board import (
    STANDARD_TERRAIN,
    Board,
    Edge,
    Image,
    Note,
    Terrain,
    TerrainMark,
    Wall,
    edge,
)
from hexwright_engine.board.grid import Grid
from hexwright_engine.board.labels import Cell
from hexwright_engine.files import limits
from hexwright_engine.files.scenario import geo_tables, hexside_tables, keys
from hexwright_engine.files.scenario.grid_tables import rounded_point
from hexwright_engine.files.scenario.node import Node
from hexwright_engine.model.fields import Field
from hexwright_engine.ruleset import validation
from hexwright_engine.text import _


def read(root: Node, grid: Grid, image: Image | None, side_ids: Sequence[str]) -> Board:
    """Return the whole board, given its grid and its image."""
    terrain_types = _read_terrain_types(root.get("terrain_types"))
    terrain = _read_terrain(root.get("terrain"), grid, terrain_types)
    walls = [
        Wall(**node.values(keys.WALL, ["points"]), points=node.require("points").points(2))
        for node in root.get("walls").items()
    ]
    notes = [
        Note(**node.values(keys.NOTE, ["points"]), points=node.require("points").points(1))
        for node in root.get("notes").items()
    ]
    limits.check_walls(len(walls), sum(len(wall.points) for wall in walls))
    return Board(
        grid,
        image,
        terrain_types,
        terrain,
        roads=_read_roads(root.get("roads"), grid, side_ids),
        walls=dict(enumerate(walls, 1)),
        notes=dict(enumerate(notes, 1)),
        marks=_read_marks(root.get("terrain_marks"), grid),
        heights=geo_tables.read_heights(root.get("heights"), grid),
        **hexside_tables.read(root, grid),
    )


def _read_terrain_types(table: Node) -> dict[str, Terrain]:
    """Return the standard types, as the table changes, removes (with false) and adds to them."""
    types = dict(STANDARD_TERRAIN)
    for name, node in table.entries():
        if node.value is False:
            types.pop(name, None)
        else:
            types[name] = replace(types.get(name, Terrain()), **node.values(keys.TERRAIN))
    return types


def _read_terrain(table: Node, grid: Grid, types: Mapping[str, Terrain]) -> dict[Cell, str]:
    terrain: dict[Cell, str] = {}
    for name, node in table.entries():
        if name not in types:
            message = _("“{word}” is not a known terrain.")
            raise validation.unknown_name_error(message, name, types, *node.path)
        for cell in node.cells(grid):
            if terrain.setdefault(cell, name) != name:
                message = _("{cell} cannot be both {one} and {other}.")
                message = message.format(cell=grid.name(cell), one=terrain[cell], other=name)
                raise node.error(message)
    return terrain


def _read_marks(table: Node, grid: Grid) -> dict[Cell, TerrainMark]:
    table.values((), get_args(TerrainMark))
    return {cell: mark for mark in get_args(TerrainMark) for cell in table.get(mark).cells(grid)}


def _read_roads(listed: Node, grid: Grid, side_ids: Sequence[str]) -> dict[Edge, str]:
    roads = {}
    for node in listed.items():
        node.values(keys.ROAD, ["cells"])
        side = node.get("side").side(side_ids)
        for one, other in pairwise(node.require("cells").cells(grid)):
            if grid.distance(one, other) != 1:
                message = _("A road joins neighbours, and {one} is not next to {other}.")
                message = message.format(one=grid.name(one), other=grid.name(other))
                raise node.get("cells").error(message)
            roads[edge(one, other)] = side
    return roads


def tables(board: Board) -> dict[str, Any]:
    """Return the tables of all that is drawn on the grid, for writing."""
    return {
        "terrain_types": _terrain_types_table(board.terrain_types),
        "terrain": {
            name: cells
            for name in board.terrain_types
            if (cells := labels_with(board.grid, board.terrain, name))
        },
        "terrain_marks": {
            mark: labels_with(board.grid, board.marks, mark)
            for mark in sorted(set(board.marks.values()))
        },
        **hexside_tables.tables(board),
        "roads": _road_tables(board),
        "walls": [_drawing_table(wall, keys.WALL) for _key, wall in sorted(board.walls.items())],
        "notes": [_drawing_table(note, keys.NOTE) for _key, note in sorted(board.notes.items())],
    }


def labels_with(grid: Grid, by_cell: Mapping[Cell, str], value: str) -> list[str]:
    """Return the labels of the cells that have this value, in order."""
    return [grid.name(cell) for cell in sorted(by_cell) if by_cell[cell] == value]


def _terrain_types_table(types: Mapping[str, Terrain]) -> dict[str, Any]:
    table: dict[str, Any] = {name: False for name in STANDARD_TERRAIN if name not in types}
    for name, terrain in types.items():
        if terrain != STANDARD_TERRAIN.get(name):
            standard = STANDARD_TERRAIN.get(name, Terrain())
            table[name] = keys.non_default_values(terrain, standard, keys.TERRAIN)
    return table


def _drawing_table(drawing: Wall | Note, fields: Iterable[Field]) -> dict[str, Any]:
    return {
        "points": list(map(rounded_point, drawing.points)),
        **keys.non_default_values(drawing, type(drawing)(()), fields),
    }


def _road_tables(board: Board) -> list[dict[str, Any]]:
    """Return the roads with their edges joined into chains, as a person would write them."""
    remaining = dict(sorted(board.roads.items()))
    roads = []
    for first, side in list(remaining.items()):
        if remaining.pop(first, None) is None:
            continue
        chain = list(first)
        for _end in range(2):
            _extend_chain(chain, side, remaining, board.grid)
            chain.reverse()
        cells = list(map(board.grid.name, chain))
        roads.append({"side": side, "cells": cells} if side else {"cells": cells})
    return roads


def _extend_chain(chain: list[Cell], side: str, remaining: dict[Edge, str], grid: Grid) -> None:
    """Add to a chain's end for as long as the side has a road on, taking each from `remaining`."""
    while onward := [
        near for near in grid.neighbours(chain[-1]) if remaining.get(edge(near, chain[-1])) == side
    ]:
        del remaining[edge(onward[0], chain[-1])]
        chain.append(onward[0])
