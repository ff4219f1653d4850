"""The page's map coordinates, and the engine's answers as JSON in those coordinates."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict
from PySide6.QtCore import QPointF
from PySide6.QtGui import QTransform

from hexwright.render.grid_to_pixels import CoordinateFrame
from hexwright_engine.board.board import Board
from hexwright_engine.board.grid import Point
from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import HexwrightError
from hexwright_engine.model.decisions import Decision
from hexwright_engine.model.display import Stroke
from hexwright_engine.model.fields import Field
from hexwright_engine.model.messages import with_rule_names
from hexwright_engine.model.orders import Order
from hexwright_engine.model.results import Result
from hexwright_engine.model.state import State
from hexwright_engine.ruleset import order_dispatch
from hexwright_engine.text import _

_CELL_FIELDS = {"at", "cell", "start", "end"}
_CELLS_FIELDS = {"cells", "path", "via"}
DECIMALS = 3
"""The precision of the map coordinates that are sent."""


def map_frame(board: Board, scale: float = 1) -> CoordinateFrame:
    """Return the frame of map coordinates, or of the pixels in which a cell is `scale` across.

    The map's top left corner is at 0, 0, y runs down, and neighbouring cells are 1 apart.
    """
    scene = CoordinateFrame(board)
    corner, factor = scene.bounds().topLeft(), scale / scene.cell_size
    shift = QTransform.fromTranslate(-corner.x(), -corner.y())
    return CoordinateFrame(board, shift * QTransform.fromScale(factor, factor))


class MapSpace:
    """Converts for one view between the engine's cells and the page's coordinates."""

    def __init__(self, view: State) -> None:
        self._view, self.grid, self.frame = view, view.board.grid, map_frame(view.board)

    def point(self, point: Point) -> Point:
        """Convert a point from grid space to map coordinates."""
        x, y = self.frame.xy(point)
        return round(x, DECIMALS), round(y, DECIMALS)

    def place(self, cell: Cell) -> dict[str, Any]:
        """Return a cell with its label and its centre."""
        x, y = self.point(self.grid.centre(cell))
        return {"cell": cell, "label": self.grid.name(cell), "x": x, "y": y}

    def cell_at(self, x: float, y: float) -> Cell:
        """Return the cell at these map coordinates, on the map or not."""
        return self.grid.cell_at(self.frame.to_grid(QPointF(x, y)))

    def to_json(self, value: Any) -> Any:
        """Return an answer of the engine's as plain data, with a place for each cell."""
        match value:
            case Order():
                return {"verb": value.verb, "args": value.args, "text": self._line(value)}
            case Field():
                return self._field(value)
            case Stroke():
                return {**asdict(value), "points": [*map(self.point, value.points)]}
            case Decision(prompt=prompt):
                return self._table(asdict(value) | {"prompt": with_rule_names(prompt)})
            case Result(lines=lines):
                return self._table(asdict(value) | {"lines": list(map(with_rule_names, lines))})
            case Struct():
                return self._table(asdict(value))
            case tuple() if hasattr(value, "_asdict"):
                return self._table(value._asdict())
            case tuple() | list():
                return [self.to_json(each) for each in value]
            case frozenset():
                return sorted(value)
            case Mapping():
                return {key: self.to_json(each) for key, each in value.items()}
        return value

    def _table(self, fields: dict[str, Any]) -> dict[str, Any]:
        for key, value in fields.items():
            if key in _CELL_FIELDS and value:
                fields[key] = self.place(value)
            elif key in _CELLS_FIELDS:
                cells = sorted(value) if isinstance(value, frozenset) else value
                fields[key] = [self.place(cell) for cell in cells]
            else:
                fields[key] = self.to_json(value)
        return fields

    def _line(self, order: Order) -> str | None:
        try:
            return order_dispatch.format_order(order, self._view, side_names=True)
        except (HexwrightError, KeyError):  # It lacks what its choice asks for.
            return None

    def _field(self, field: Field) -> dict[str, Any]:
        kept = {key: getattr(field, key) for key in ("key", "shape", "default", "low", "high")}
        choices = [[key, _(title)] for key, title in field.choices.items()]
        return {**kept, "label": _(field.label), "empty": _(field.empty), "choices": choices}
