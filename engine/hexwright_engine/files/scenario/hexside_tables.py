"""Reads and writes a scenario's [hexside_types] and [hexsides] tables."""

from typing import Any

from msgspec.structs import asdict

from hexwright_engine.board.board import Board, HexsideType
from hexwright_engine.board.grid import Grid
from hexwright_engine.board.labels import Cell
from hexwright_engine.files.scenario import keys
from hexwright_engine.files.scenario.node import Node
from hexwright_engine.ruleset.validation import unknown_name_error
from hexwright_engine.text import _


def read(root: Node, grid: Grid) -> dict[str, Any]:
    """Return a board's `hexside_types` and `hexsides`."""
    for key in ("hexside_types", "hexsides"):
        root.get(key).check_format(2)
    types = {
        name: HexsideType(**node.values(keys.HEXSIDE_TYPE))
        for name, node in root.get("hexside_types").entries()
    }
    hexsides: dict[tuple[Cell, Cell], tuple[str, ...]] = {}
    for name, node in root.get("hexsides").entries():
        if name not in types:
            message = _("“{word}” is not in [hexside_types].")
            raise unknown_name_error(message, name, types, *node.path)
        for pair in (_pair(item, grid) for item in node.items()):
            if name not in hexsides.get(pair, ()):
                hexsides[pair] = (*hexsides.get(pair, ()), name)
    return {"hexside_types": types, "hexsides": hexsides}


def _pair(node: Node, grid: Grid) -> tuple[Cell, Cell]:
    if not isinstance(node.value, list) or len(node.value) != 2:
        raise node.error(_('A hexside is a pair of cells, like ["A1", "B1"].'))
    one, other = node.cells(grid)
    if other not in grid.neighbours(one, diagonals=False):
        message = _("A hexside lies between neighbours, and {one} is not next to {other}.")
        raise node.error(message.format(one=grid.name(one), other=grid.name(other)))
    return one, other


def tables(board: Board) -> dict[str, Any]:
    """Return the two tables as a scenario has them."""
    default = asdict(HexsideType())
    pairs: dict[str, list[list[str]]] = {}
    for pair, names in sorted(board.hexsides.items()):
        for name in names:
            pairs.setdefault(name, []).append(list(map(board.grid.name, pair)))
    return {
        "hexside_types": {
            name: {key: value for key, value in asdict(kind).items() if value != default[key]}
            for name, kind in board.hexside_types.items()
        },
        "hexsides": {name: pairs[name] for name in board.hexside_types if name in pairs},
    }
