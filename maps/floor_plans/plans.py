"""What lies where in each shipped skirmish. The walls and the water are the scenario's own."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtGui import QImage, QPainterPath

from floor_plans import floors, furniture
from floor_plans.canvas import Canvas, box, polygon, polyline
from hexwright_engine.board.grid import Grid
from hexwright_engine.board.labels import Cell

Piece = Callable[[Canvas, int, int], None]


class Plan(NamedTuple):
    """A map's floors, and its pieces, each with its blocks of squares, as in "C4 E7:E8"."""

    lay_floors: Callable[[Canvas], None]
    pieces: dict[Piece, str]


def _yard_floors(canvas: Canvas) -> None:
    floors.planks(canvas, box(5, 0, 4, 3), "#c6a678")
    floors.rug(canvas, 6.2, 0.5, 2.2, 1.4)
    floors.planks(canvas, box(9, 8, 5, 2), "#b09d82")


def _hall_floors(canvas: Canvas) -> None:
    floors.planks(canvas, box(0, 0, 7, 5), "#b8a688")
    floors.tiles(canvas, box(19, 0, 7, 5), "#d0cfc7", "#c8c7c0")
    floors.planks(canvas, box(0, 13, 7, 5), "#c6a678")
    floors.rug(canvas, 1.3, 13.5, 2.4, 2)
    floors.tiles(canvas, box(19, 13, 7, 5), "#bd9f8e", "#b59686")
    hall = ((10, 5), (16, 5), (18, 7), (18, 11), (16, 13), (10, 13), (8, 11), (8, 7))
    floors.tiles(canvas, polygon(hall), "#cbc6b2", "#bbc2b9")
    floors.compass_inlay(canvas, 13, 9, 3.4)


PLANS = {
    "customs-yard": Plan(
        _yard_floors,
        {
            furniture.mud: "G6:H7 G10:H10",
            furniture.seaweed: "A9:B9",
            furniture.crate: "C4 C5 N9",
            furniture.cart: "E7:E8",
            furniture.desk: "F1",
            furniture.scales: "J5",
            furniture.barrels: "L2 L3 N10",
            furniture.sacks: "L7",
            furniture.pillar: "G5 I7",
        },
    ),
    "tide-hall": Plan(
        _hall_floors,
        {
            furniture.seaweed: "J1 K1:K2 P1:P2 Q1 J18 K17:K18 P17:P18 Q18",
            furniture.nets: "G11:H12 S7:T8",
            furniture.crate: "A1 B1 E3 H7 S12 K4 P15 A18 Z18",
            furniture.barrels: "A2 P4 K15 A17 B18 V16 Y18 Z17",
            furniture.sacks: "V4 Y1 Z1 Z2",
            furniture.desk: "E15",
            furniture.fish_stall: "E8:E11 V8:V11",
            furniture.tide_clock: "M9:N10",
            furniture.pillar: "K8 K11 P8 P11",
        },
    ),
}


def draw(name: str, scenario: dict[str, Any]) -> QImage:
    """Return a scenario's picture. Raise ValueError if its terrain and the plan disagree."""
    plan, terrain = PLANS[name], scenario["terrain"]
    grid = Grid(**{key: scenario["grid"][key] for key in ("kind", "columns", "rows")})
    cells = {grid.name(cell): cell for cell in grid.cells()}
    canvas = Canvas(grid.columns, grid.rows, name)
    floors.cobbles(canvas, box(0, 0, grid.columns, grid.rows))
    plan.lay_floors(canvas)
    basins, walls = QPainterPath(), QPainterPath()
    for label in terrain["water"]:
        basins = basins.united(box(*cells[label], 1, 1))
    floors.water(canvas, basins.simplified())
    for wall in scenario["walls"]:
        if not wall.get("door"):
            walls.addPath(polyline(wall["points"]))
    floors.shade_edges(canvas, walls)
    furnished: set[Cell] = set()
    for piece, blocks in plan.pieces.items():
        for block in blocks.split():
            corners = block.split(":")
            furnished |= _draw_piece(canvas, piece, cells[corners[0]], cells[corners[-1]])
    canvas.painter.end()
    wanted = {cells[label] for key in ("low", "difficult", "solid") for label in terrain[key]}
    if odd := sorted(map(grid.name, furnished ^ wanted)):
        raise ValueError(f"{name}: the plan and the terrain differ in {', '.join(odd)}")
    return canvas.image


def _draw_piece(canvas: Canvas, piece: Piece, first: Cell, last: Cell) -> set[Cell]:
    """Draw a piece in a block, and return the block's squares."""
    columns, rows = range(first[0], last[0] + 1), range(first[1], last[1] + 1)
    with canvas.at(first[0] + len(columns) / 2, first[1] + len(rows) / 2):
        piece(canvas, len(columns), len(rows))
    return {(column, row) for column in columns for row in rows}
