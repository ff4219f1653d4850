"""The grid: its cells, their neighbours, and where it lies on the image.

In *grid space* every cell is regular, neighbouring centres are 1 apart, and (0, 0) is the top
left corner of cell (0, 0)'s bounding box. Walls, notes and sight lines are in grid space, so
they follow the grid when it is refitted. An affine transform takes grid space to image pixels.

Growing and cropping move only the grid's edges. No cell is renumbered, so nothing that refers to
one has to change, whether in the state or in the history.
"""

import math
from collections.abc import Iterator
from itertools import filterfalse, product
from typing import Literal, NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from hexwright_engine.board.labels import (
    Cell,
    Counting,
    LabelLetters,
    LabelOrder,
    LabelPattern,
    Labels,
    LabelSeparator,
    LabelStyle,
    Writing,
    labels_for,
)
from hexwright_engine.errors import InvalidValue
from hexwright_engine.text import N_, _

Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""A rectangle: left, top, right and bottom."""

GridKind = Literal["hex-flat", "hex-pointy", "square"]
Stagger = Literal["even", "odd"]

GRID_KINDS: dict[GridKind, str] = {
    "hex-flat": N_("Hexes, flat top"),
    "hex-pointy": N_("Hexes, pointy top"),
    "square": N_("Squares"),
}
MAX_CELLS_ACROSS = 2000

_PITCH = math.sqrt(3) / 2
"""The distance from one line of hexes to the next, in grid space."""
_SIDE = 1 / math.sqrt(3)
"""The length of a hex's side."""
_PITCHES = {"hex-flat": (_PITCH, 1.0), "hex-pointy": (1.0, _PITCH), "square": (1.0, 1.0)}
_HALF_SIZES = {"hex-flat": (_SIDE, 0.5), "hex-pointy": (0.5, _SIDE), "square": (0.5, 0.5)}
_FLAT = (
    (-_SIDE / 2, -0.5), (_SIDE / 2, -0.5), (_SIDE, 0.0),
    (_SIDE / 2, 0.5), (-_SIDE / 2, 0.5), (-_SIDE, 0.0),
)  # fmt: skip
_OUTLINES = {
    "hex-flat": _FLAT,
    "hex-pointy": tuple((-y, x) for x, y in _FLAT[5:] + _FLAT[:5]),
    "square": ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)),
}
# Axial steps for facings 1, 2, … (A3).
_DIRECTIONS = {
    "hex-flat": ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)),
    "hex-pointy": ((1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1)),
    "square": ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)),
}


class Affine(NamedTuple):
    """An affine transform, in the order of Qt's and SVG's matrices.

    x' = xx·x + yx·y + dx, and y' = xy·x + yy·y + dy.
    """

    xx: float
    xy: float
    yx: float
    yy: float
    dx: float
    dy: float


class Grid(Struct, frozen=True):
    """A grid of hexes or squares: its cells, their labels, and its position on the image."""

    kind: GridKind = "hex-flat"
    columns: int = 24
    rows: int = 16
    stagger: Stagger = "even"
    """Which columns (rows, on pointy hexes) lie half a hex on, counting from 1."""
    origin: Point = (64 * _SIDE, 32.0)
    """The centre of cell (0, 0), in image pixels."""
    step: Point = (64 * _PITCH, 64.0)
    """The distance from column to column and from row to row, in image pixels."""
    rotation: float = 0.0
    """The rotation about the origin, in degrees clockwise."""
    skew: float = 0.0
    """The angle by which the columns lean, in degrees."""
    label_style: LabelStyle = "A1"
    cell_labels: bool = True
    colour: str = "#000000"
    opacity: float = 0.5
    scale: float = 0.0
    """The real distance between neighbouring centres, in `unit`; 0 if there is none."""
    unit: str = "km"
    corner: Cell = (0, 0)
    """The top left cell."""
    off_map: frozenset[Cell] = frozenset()
    """The cells within the edges that count as off the map."""
    label_order: LabelOrder = "column-row"
    label_start: tuple[int, int] = (1, 1)
    """The numbers of the column and the row of cell (0, 0). A is 1."""
    columns_run: Literal["right", "left"] = "right"
    rows_run: Literal["down", "up"] = "down"
    label_digits: int = 2
    """The minimum number of digits in each half of a label like 0101."""
    label_widths: tuple[int, int] = (0, 0)
    """The minimum number of digits in a label's first half and its second, unless both are 0."""
    label_separator: LabelSeparator = ""
    label_letters: LabelLetters = "AB"
    label_pattern: LabelPattern = "plain"
    label_signed: bool = False
    """Whether numbers before the start have a minus, and do not wrap round."""

    # Cells

    @property
    def is_hex(self) -> bool:
        return self.kind != "square"

    @property
    def directions(self) -> tuple[tuple[int, int], ...]:
        """The axial step for each facing, starting with facing 1."""
        return _DIRECTIONS[self.kind]

    @property
    def column_range(self) -> range:
        return range(self.corner[0], self.corner[0] + self.columns)

    @property
    def row_range(self) -> range:
        return range(self.corner[1], self.corner[1] + self.rows)

    @property
    def far_corner(self) -> Cell:
        """The bottom right cell."""
        return self.corner[0] + self.columns - 1, self.corner[1] + self.rows - 1

    def __contains__(self, cell: Cell) -> bool:
        # `encloses`, spelled out: this is in every search's inner loop.
        (column, row), (left, top) = cell, self.corner
        return (
            0 <= column - left < self.columns
            and 0 <= row - top < self.rows
            and not (self.off_map and (column, row) in self.off_map)
        )

    def encloses(self, cell: Cell) -> bool:
        """Return whether a cell is within the four edges, even if it is marked as off the map."""
        left, top = self.corner
        return 0 <= cell[0] - left < self.columns and 0 <= cell[1] - top < self.rows

    def cells(self) -> Iterator[Cell]:
        """Yield the cells that are on the map."""
        return filterfalse(self.off_map.__contains__, product(self.column_range, self.row_range))

    def clamped(self, cell: Cell) -> Cell:
        """Return the cell moved to within the four edges."""
        (left, top), (right, bottom) = self.corner, self.far_corner
        return max(left, min(right, cell[0])), max(top, min(bottom, cell[1]))

    def nearest(self, cell: Cell) -> Cell:
        """Return the cell itself if it is on the map, or else a nearby one that is."""
        cell, radius = self.clamped(cell), 0
        while not (near := self.within(cell, radius)) and radius < self.columns + self.rows:
            radius = 2 * radius + 1
        return min(near, key=lambda other: self.distance(cell, other), default=cell)

    def grown(self, left: int = 0, top: int = 0, right: int = 0, bottom: int = 0) -> Self:
        """Return the grid with cells added on each side, or removed if the count is negative.

        Every cell keeps its position and its label.
        """
        columns, rows = self.columns + left + right, self.rows + top + bottom
        if not (1 <= columns <= MAX_CELLS_ACROSS and 1 <= rows <= MAX_CELLS_ACROSS):
            message = _("A grid has 1 to {most} columns, and as many rows.")
            raise InvalidValue(message.format(most=MAX_CELLS_ACROSS))
        corner = self.corner[0] - left, self.corner[1] - top
        grid = replace(self, corner=corner, columns=columns, rows=rows)
        if grid.labels.digits < self.labels.digits:
            return replace(grid, label_digits=self.labels.digits)
        return grid

    def _shear(self, index: int) -> int:
        """Return the whole cells that axial coordinates have slanted by at this line of hexes."""
        return (index + (self.stagger == "odd")) // 2

    def to_axial(self, cell: Cell) -> tuple[int, int]:
        """Return a cell's axial coordinates, in which a direction is the same step everywhere."""
        column, row = cell
        if self.kind == "hex-flat":
            return column, row - self._shear(column)
        if self.kind == "hex-pointy":
            return column - self._shear(row), row
        return cell

    def from_axial(self, q: int, r: int) -> Cell:
        """Return the cell with these axial coordinates."""
        if self.kind == "hex-flat":
            return q, r + self._shear(q)
        if self.kind == "hex-pointy":
            return q + self._shear(r), r
        return q, r

    def ahead(self, cell: Cell, facing: int, steps: int = 1) -> Cell:
        """Return the cell some steps away in the direction of a facing, on the map or not."""
        q, r = self.to_axial(cell)
        dq, dr = self.directions[facing - 1]
        return self.from_axial(q + dq * steps, r + dr * steps)

    def turned(self, facing: int, sides: int) -> int:
        """Return the facing after turning clockwise by a number of sides."""
        return (facing - 1 + sides) % len(self.directions) + 1

    def neighbours(self, cell: Cell, *, diagonals: bool = True) -> list[Cell]:
        """Return the neighbours that are on the map."""
        q, r = self.to_axial(cell)
        steps = self.directions if diagonals or self.is_hex else self.directions[::2]
        return [near for dq, dr in steps if (near := self.from_axial(q + dq, r + dr)) in self]

    def distance(self, start: Cell, end: Cell) -> int:
        """Return the number of steps between two cells. On squares a diagonal is one step."""
        (q0, r0), (q1, r1) = self.to_axial(start), self.to_axial(end)
        dq, dr = q1 - q0, r1 - r0
        return max(abs(dq), abs(dr), abs(dq + dr) if self.is_hex else 0)

    def within(self, cell: Cell, radius: int) -> list[Cell]:
        """Return the cells on the map that are at most `radius` steps away."""
        (column, row), off_map = cell, self.off_map
        columns, rows = self._clip_ranges(
            column - radius, row - radius, column + radius, row + radius
        )
        square = product(columns, rows)
        return [at for at in square if self.distance(cell, at) <= radius and at not in off_map]

    def _clip_ranges(self, left: int, top: int, right: int, bottom: int) -> tuple[range, range]:
        """Return the columns and rows between these limits that the grid has."""
        (c0, r0), (c1, r1) = self.corner, self.far_corner
        return range(max(c0, left), min(c1, right) + 1), range(max(r0, top), min(r1, bottom) + 1)

    def line(self, start: Cell, end: Cell) -> list[Cell]:
        """Return a chain of neighbours along the straight line, both ends included."""
        steps = self.distance(start, end)
        (x0, y0), (x1, y1) = self.centre(start), self.centre(end)

        def under(fraction: float) -> Cell:
            # The nudge moves a line that runs exactly along an edge to the map's side of it.
            x, y = x0 + (x1 - x0) * fraction, y0 + (y1 - y0) * fraction
            cell = self.cell_at((x + 1e-6, y + 2e-6))
            return cell if cell in self else self.cell_at((x - 1e-6, y - 2e-6))

        return [under(index / max(steps, 1)) for index in range(steps + 1)]

    def shifted(self, cell: Cell, start: Cell, end: Cell) -> Cell:
        """Return `cell` moved as from `start` to `end`, so that a formation keeps its shape."""
        (q, r), (q0, r0), (q1, r1) = map(self.to_axial, (cell, start, end))
        return self.from_axial(q + q1 - q0, r + r1 - r0)

    # Labels

    @property
    def labels(self) -> Labels:
        return labels_for(
            Writing(
                self.label_style,
                self.label_order,
                self.label_separator,
                self.label_letters,
                self.label_digits,
                self.label_widths,
                self.label_signed,
            ),
            Counting(
                self.label_pattern if self.is_hex else "plain",
                int(self.kind == "hex-flat"),
                1 if self.stagger == "even" else -1,
            ),
            (self.label_start[0], 1 if self.columns_run == "right" else -1, self.column_range),
            (self.label_start[1], 1 if self.rows_run == "down" else -1, self.row_range),
        )

    def name(self, cell: Cell) -> str:
        """Return a cell's label."""
        return self.labels.name(cell)

    @property
    def example_label(self) -> str:
        """A label to show in messages as an example."""
        return self.name(self.clamped((self.corner[0] + 2, self.corner[1] + 3)))

    def cell(self, label: str, *, even_off_map: bool = False) -> Cell:
        """Return the cell with this label. Raise InvalidValue if there is none on the map."""
        cell = self.labels.parse(label)
        if cell is None:
            message = _("“{label}” is not a cell. Cells are written like {example}.")
            raise InvalidValue(message.format(label=label, example=self.example_label))
        if not self.encloses(cell):
            message = _("{label} is off the map, which runs from {first} to {last}.")
            first, last = self.name(self.corner), self.name(self.far_corner)
            raise InvalidValue(message.format(label=label, first=first, last=last))
        if cell in self.off_map and not even_off_map:
            raise InvalidValue(_("{label} is marked as off the map.").format(label=label))
        return cell

    # Grid space

    @property
    def pitch(self) -> Point:
        """The distance from column to column and from row to row, in grid space."""
        return _PITCHES[self.kind]

    @property
    def half_size(self) -> Point:
        """Half a cell's width and height."""
        return _HALF_SIZES[self.kind]

    @property
    def outline(self) -> tuple[Point, ...]:
        """A cell's corners about its centre, clockwise. On hexes, side 1 starts at the first."""
        return _OUTLINES[self.kind]

    @property
    def offset(self) -> float:
        """The stagger of the second column (row, on pointy hexes) from the first."""
        return 0.0 if not self.is_hex else 0.5 if self.stagger == "even" else -0.5

    def centre(self, cell: Cell) -> Point:
        """Return a cell's centre in grid space."""
        column, row = cell
        if self.kind == "hex-flat":
            return _SIDE + column * _PITCH, 0.5 + row + (self.offset if column & 1 else 0)
        if self.kind == "hex-pointy":
            return 0.5 + column + (self.offset if row & 1 else 0), _SIDE + row * _PITCH
        return column + 0.5, row + 0.5

    def corners(self, cell: Cell) -> list[Point]:
        """Return a cell's corners in grid space, clockwise."""
        x, y = self.centre(cell)
        return [(x + dx, y + dy) for dx, dy in self.outline]

    def cell_at(self, point: Point) -> Cell:
        """Return the cell under a point in grid space, on the map or not."""
        x, y = point
        if not self.is_hex:
            return math.floor(x), math.floor(y)
        flat = self.kind == "hex-flat"
        across, along = (x, y) if flat else (y, x)
        first = math.floor((across - _SIDE) / _PITCH)
        candidates = []
        for index in (first, first + 1):
            other = math.floor(along - (self.offset if index & 1 else 0))
            candidates.append((index, other) if flat else (other, index))
        return min(candidates, key=lambda cell: math.dist(point, self.centre(cell)))

    def bearing(self, facing: int) -> float:
        """Return the direction of a facing, in degrees clockwise from up."""
        return (facing - 1) * 360 / len(self.directions) + (30 if self.kind == "hex-pointy" else 0)

    def facing_towards(self, start: Point, end: Point) -> int:
        """Return the facing nearest to the direction from one point to another."""
        angle = math.degrees(math.atan2(end[0] - start[0], start[1] - end[1])) - self.bearing(1)
        return self.turned(1, round(angle * len(self.directions) / 360))

    def bounds(self) -> Box:
        """Return the box around all cells, in grid space."""
        (left, top), (right, bottom) = self.corner, self.far_corner
        half_x, half_y = self.half_size
        # A second cell beside the first, since every other one is staggered.
        second = self.clamped((left + 1, top + 1))
        cells = product((left, second[0], right), (top, second[1], bottom))
        xs, ys = zip(*map(self.centre, cells), strict=True)
        return min(xs) - half_x, min(ys) - half_y, max(xs) + half_x, max(ys) + half_y

    def span(self, box: Box) -> tuple[range, range]:
        """Return the columns and rows that hold every cell touching the box, and a few more."""
        (pitch_x, pitch_y), (left, top, right, bottom) = self.pitch, box
        c0, c1 = math.floor(left / pitch_x), math.floor(right / pitch_x)
        r0, r1 = math.floor(top / pitch_y), math.floor(bottom / pitch_y)
        return self._clip_ranges(c0 - 1, r0 - 1, c1 + 1, r1 + 1)

    # On the image

    def to_image(self) -> Affine:
        """Return the transform from grid space to image pixels."""
        scale_x, scale_y = self.step[0] / self.pitch[0], self.step[1] / self.pitch[1]
        turn, lean = math.radians(self.rotation), math.radians(self.rotation + self.skew)
        xx, xy = scale_x * math.cos(turn), scale_x * math.sin(turn)
        yx, yy = -scale_y * math.sin(lean), scale_y * math.cos(lean)
        (x, y), (half_x, half_y) = self.origin, self.half_size
        return Affine(xx, xy, yx, yy, x - xx * half_x - yx * half_y, y - xy * half_x - yy * half_y)

    @property
    def size(self) -> float:
        """The distance between neighbouring centres, in image pixels."""
        return self.step[0] / self.pitch[0]

    def with_cell_size(self, size: float, height: float | None = None) -> Self:
        """Return the grid with cells of this size, and its top left corner at the image's."""
        height = height or size
        left, top, _right, _bottom = self.bounds()
        origin = (self.half_size[0] - left) * size, (self.half_size[1] - top) * height
        return replace(self, origin=origin, step=(self.pitch[0] * size, self.pitch[1] * height))

    def stretched_to_fill(self, width: float, height: float) -> Self:
        """Return the grid with its columns and rows stretched over exactly this many pixels."""
        left, top, right, bottom = self.bounds()
        return self.with_cell_size(width / (right - left), height / (bottom - top))

    def extended_to_cover(self, width: float, height: float) -> Self:
        """Return the grid with as many columns and rows as lie on an image of this size."""
        spare_x = self.offset * self.step[0] if self.kind == "hex-pointy" else 0
        spare_y = self.offset * self.step[1] if self.kind == "hex-flat" else 0

        def count(length: float, step: float, first: int) -> int:
            # A cell counts if about four fifths of it are on the image.
            return max(1, min(MAX_CELLS_ACROSS, math.floor(length / step - 0.3) + 1 - first))

        return replace(
            self,
            columns=count(width - self.origin[0] - max(spare_x, 0), self.step[0], self.corner[0]),
            rows=count(height - self.origin[1] - max(spare_y, 0), self.step[1], self.corner[1]),
        )

    def with_columns_across(self, width: float, height: float, columns: int) -> Self:
        """Return a grid of regular cells, with this many columns across an image."""
        left, _top, right, _bottom = replace(self, columns=columns, rows=2).bounds()
        grid = replace(self, columns=columns, rows=2).with_cell_size(width / (right - left))
        return replace(grid.extended_to_cover(width, height), columns=columns)
