"""Reads and writes a scenario's [earth] and [heights] tables."""

from typing import Any

from hexwright_engine.board.board import MAX_HEIGHT, MIN_HEIGHT, Board
from hexwright_engine.board.georeference import MAX_LATTICE_SIDE, Georeference
from hexwright_engine.board.grid import Grid
from hexwright_engine.board.labels import Cell
from hexwright_engine.files.scenario.node import Node
from hexwright_engine.model.fields import Field
from hexwright_engine.text import _

_WIDTH = Field("width", "", "number", low=0.001, high=10**8)


def read_earth(node: Node) -> Georeference | None:
    """Return the image's place on the Earth, or None if the scenario has no [earth]."""
    if not node.is_present:
        return None
    node.require("width")
    width, lattice = node.values([_WIDTH], ["lattice"])["width"], node.get("lattice").points(0)
    try:
        return Georeference(width, lattice)
    except ValueError:
        message = _("“lattice” must be n × n longitudes and latitudes, with n from 2 to {most}.")
        raise node.get("lattice").error(message.format(most=MAX_LATTICE_SIDE)) from None


def read_heights(node: Node, grid: Grid) -> dict[Cell, int]:
    """Return each cell's height in metres."""
    heights = {}
    for label, entry in node.entries():
        with node.locating_errors():
            metres = Field(label, "", low=MIN_HEIGHT, high=MAX_HEIGHT).check(entry.value)
        heights[Node(label, entry.path).cell(grid, even_off_map=True)] = metres
    return heights


def tables(board: Board) -> dict[str, Any]:
    """Return a board's [earth] and [heights] tables, for writing."""
    earth = board.image.earth if board.image else None
    return {
        "earth": earth and {"width": earth.width, "lattice": earth.lattice},
        "heights": {board.grid.name(cell): board.heights[cell] for cell in sorted(board.heights)},
    }
