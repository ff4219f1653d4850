"""Turns a whole map by a right angle, with all that is on it."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from msgspec.structs import replace

from hexwright_engine.board.board import Board, Image, Note, Wall, edge
from hexwright_engine.board.georeference import Georeference
from hexwright_engine.board.grid import Grid, GridKind, Point
from hexwright_engine.board.grid_fitting import to_pixel
from hexwright_engine.board.label_fitting import with_cell_numbers
from hexwright_engine.board.labels import Cell, LabelPattern
from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.edit import Edit, make_edit
from hexwright_engine.model.fields import Field, Values, defaults
from hexwright_engine.model.state import State, Unit
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.views import values_of
from hexwright_engine.text import _

_Value = TypeVar("_Value")
_WallOrNote = TypeVar("_WallOrNote", Wall, Note)
_TURNED_KINDS: dict[GridKind, GridKind] = {
    "hex-flat": "hex-pointy",
    "hex-pointy": "hex-flat",
    "square": "square",
}
_TURNED_SLANTS: dict[LabelPattern, LabelPattern] = {
    "slant-down": "slant-up",
    "slant-up": "slant-down",
}
_MAX_ROTATION = 45


def check_can_rotate(state: State) -> None:
    """Raise InvalidValue if the map cannot be turned."""
    if state.started:
        # The history and the waiting orders name cells and facings as they were.
        raise InvalidValue(_("A map can be turned only before the first order is given."))
    grid = state.board.grid
    if abs(grid.rotation + grid.skew) > _MAX_ROTATION:
        raise InvalidValue(_("The grid leans too far for the map to be turned."))


def rotate_map(state: State, clockwise: bool, turned_assets: Mapping[str, str]) -> Edit:
    """Turn the map by 90°. Every cell keeps its label, and flat hexes become pointy ones.

    `turned_assets` has, for the key of the image and of its overlay, that of its turned copy.
    """
    check_can_rotate(state)
    for _quarter in range(1 if clockwise else 3):
        state = _QuarterTurn(state.board).state(state)
    if image := state.board.image:
        overlay = image.overlay and replace(image.overlay, asset=turned_assets[image.overlay.asset])
        image = replace(image, asset=turned_assets[image.asset], overlay=overlay)
    return make_edit(state.with_board(image=image), "rotate-map")


class _QuarterTurn:
    """Says where each part of a board is after a quarter turn clockwise."""

    def __init__(self, board: Board) -> None:
        self._old = old = board.grid
        self._row_sum = old.corner[1] + old.far_corner[1]
        """The first row plus the last. Taking a row from it mirrors the rows onto themselves."""
        self._new = self._placed(self._turned_cells(), board.image)

    def cell(self, cell: Cell) -> Cell:
        return self._row_sum - cell[1], cell[0]

    def facing(self, facing: int) -> int:
        bearing = (self._old.bearing(facing) + 90) % 360
        facings = range(1, len(self._new.directions) + 1)
        return next(each for each in facings if self._new.bearing(each) == bearing)

    def point(self, point: Point) -> Point:
        (x0, y0), (x1, y1) = self._old.centre((0, 0)), self._new.centre(self.cell((0, 0)))
        return x1 - (point[1] - y0), y1 + (point[0] - x0)

    # The grid and the image

    def _turned_cells(self) -> Grid:
        """Return the grid with its cells and their labels turned, but not yet placed."""
        old = self._old
        # What was shifted down is now shifted left; what was shifted right may be an even column.
        swaps_stagger = old.kind == "hex-flat" or (old.is_hex and self._row_sum % 2 == 1)
        turned = replace(
            old,
            kind=_TURNED_KINDS[old.kind],
            columns=old.rows,
            rows=old.columns,
            corner=(old.corner[1], old.corner[0]),
            stagger="odd" if (old.stagger == "odd") != swaps_stagger else "even",
            off_map=frozenset(map(self.cell, old.off_map)),
            label_order="row-column" if old.label_order == "column-row" else "column-row",
            label_pattern=_TURNED_SLANTS.get(old.label_pattern, old.label_pattern),
            columns_run="left" if old.rows_run == "down" else "right",
            rows_run="down" if old.columns_run == "right" else "up",
            step=(old.step[1], old.step[0]),
            rotation=old.rotation + old.skew,
            skew=0.0 - old.skew,
        )
        return with_cell_numbers(turned, self.cell((0, 0)), old.label_start[1], old.label_start[0])

    def _placed(self, grid: Grid, image: Image | None) -> Grid:
        if image is None:
            return grid.with_cell_size(grid.size, grid.step[1] / grid.pitch[1])
        x, y = to_pixel(self._old, self._old.centre((0, self._row_sum)))
        return replace(grid, origin=(image.height - y, x))

    def _image(self, image: Image) -> Image:
        overlay = (over := image.overlay) and replace(
            over,
            left=image.height - over.top - over.height,
            top=over.left,
            width=over.height,
            height=over.width,
        )
        earth = image.earth and Georeference(
            image.earth.width * image.height / image.width, _turned_lattice(image.earth.lattice)
        )
        size = {"width": image.height, "height": image.width}
        return replace(image, **size, stretch=1 / image.stretch, overlay=overlay, earth=earth)

    # What is on the map

    def _layer(self, layer: Mapping[Cell, _Value]) -> dict[Cell, _Value]:
        return {self.cell(cell): value for cell, value in layer.items()}

    def _lines(self, items: Mapping[int, _WallOrNote]) -> dict[int, _WallOrNote]:
        return {
            key: replace(item, points=tuple(map(self.point, item.points)))
            for key, item in items.items()
        }

    def _board(self, board: Board) -> Board:
        return replace(
            board,
            grid=self._new,
            image=board.image and self._image(board.image),
            terrain=self._layer(board.terrain),
            heights=self._layer(board.heights),
            marks=self._layer(board.marks),
            roads={edge(*map(self.cell, step)): side for step, side in board.roads.items()},
            hexsides={(self.cell(a), self.cell(b)): on for (a, b), on in board.hexsides.items()},
            walls=self._lines(board.walls),
            notes=self._lines(board.notes),
        )

    def _values(self, own: Values, fields: Iterable[Field], effective: Values) -> dict[str, Any]:
        """Return values with their cells turned, and with each facing that is in effect."""
        values = dict(own)
        for field in fields:
            if field.shape == "facing" and effective.get(field.key):
                values[field.key] = self.facing(effective[field.key])
            elif field.key in own:
                values[field.key] = field.with_cells_mapped(
                    own[field.key], lambda cell: list(self.cell(cell))
                )
        return values

    def _unit(self, state: State, unit: Unit) -> Unit:
        fields = registry.kinds()[unit.kind].fields
        values = self._values(unit.values, fields, values_of(state, unit))
        return replace(unit, at=self.cell(unit.at), values=values)

    def state(self, state: State) -> State:
        kinds, tables = registry.kinds(), registry.tables(state.rules)

        def entry(key: str, own: Values) -> Values:
            fields = tables[key].fields
            return self._values(own, fields, {**defaults(fields), **own})

        return replace(
            state,
            board=self._board(state.board),
            owners=self._layer(state.owners),
            sides=tuple(replace(side, hq=side.hq and self.cell(side.hq)) for side in state.sides),
            units={name: self._unit(state, unit) for name, unit in state.units.items()},
            types={
                name: replace(each, values=self._values(each.values, kinds[each.kind].fields, {}))
                for name, each in state.types.items()
            },
            tables={
                key: {name: entry(key, own) for name, own in entries.items()}
                for key, entries in state.tables.items()
            },
        )


def _turned_lattice(lattice: tuple[Point, ...]) -> tuple[Point, ...]:
    side = math.isqrt(len(lattice))
    return tuple(
        lattice[(side - 1 - column) * side + row] for row in range(side) for column in range(side)
    )
