"""A scenario's [earth] and [heights], read and written."""

from typing import Any

from hexwright_engine.board.board import HIGHEST, LOWEST, Board
from hexwright_engine.board.earth import MOST_LATTICE_SIDE, Earth
from hexwright_engine.board.grid import Grid
from hexwright_engine.board.labels import Cell
from hexwright_engine.files.scenario.node import Node
from hexwright_engine.game.fields import Field
from hexwright_engine.text import _

_WIDTH = Field("width", "", "number", low=0.001, high=10**8)


def read_earth(node: Node) -> Earth | None:
    if not node.given:
        return None
    node.need("width")
    width, lattice = node.values([_WIDTH], ["lattice"])["width"], node.get("lattice").points(0)
    try:
        return Earth(width, lattice)
    except ValueError:
        message = _("“lattice” must be n × n longitudes and latitudes, with n from 2 to {most}.")
        raise node.get("lattice").error(message.format(most=MOST_LATTICE_SIDE)) from None


def read_heights(node: Node, grid: Grid) -> dict[Cell, int]:
    heights = {}
    for label, entry in node.entries():
        with node.blamed():
            metres = Field(label, "", low=LOWEST, high=HIGHEST).check(entry.value)
        heights[Node(label, entry.path).cell(grid, even_off_map=True)] = metres
    return heights


def tables(board: Board) -> dict[str, Any]:
    earth = board.image.earth if board.image else None
    return {
        "earth": earth and {"width": earth.width, "lattice": earth.lattice},
        "heights": {board.grid.name(cell): board.heights[cell] for cell in sorted(board.heights)},
    }
