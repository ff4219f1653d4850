"""VASSAL's grids and zones, in one board's pixels, and the labels that it gives their cells."""

import math
import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple
from xml.etree.ElementTree import Element

import shapely

from hexwright_engine.board.grid import Grid, Point
from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import FileError
from hexwright_engine.files import limits
from hexwright_engine.files.vassal.module import class_of
from hexwright_engine.files.vassal.sequences import integer, number, one_line
from hexwright_engine.text import _


class Numbering(NamedTuple):
    """How a grid's cells are labelled. Each pair is for VASSAL's column, and then its row.

    On a sideways grid, VASSAL's columns run across the board.
    """

    lettered: tuple[bool, ...]
    widths: tuple[int, ...]
    offsets: tuple[int, ...]
    descend_from: tuple[int | None, ...]
    stagger: bool
    oblique: bool
    row_first: bool
    separator: str
    format: str
    is_drawn: bool
    """Whether VASSAL draws the labels. If not, they are usually printed on the board."""

    def numbers(self, raw: Cell) -> Cell:
        """Return the column and the row in a cell's label. A is 0."""
        column, row = (
            index if last is None else last - index
            for index, last in zip(raw, self.descend_from, strict=True)
        )
        if self.stagger and raw[0] & 1:
            row += 1 if self.descend_from[1] is None else -1
        if self.oblique:
            row += int(column / 2) if self.stagger else 1 - int(column / 2)
        return column + self.offsets[0], row + self.offsets[1]

    def label(self, raw: Cell) -> str:
        column, row = map(_written, self.numbers(raw), self.lettered, self.widths)
        location = self.separator.join((row, column) if self.row_first else (column, row))
        return _filled(self.format, gridLocation=location, column=column, row=row)


class BoardGrid(NamedTuple):
    """One of a board's grids. It has no extent of its own."""

    cells: Grid
    numbering: Numbering | None

    def raw(self, cell: Cell) -> Cell:
        """Return VASSAL's own column and row of a cell."""
        return (cell[1], cell[0]) if self.cells.kind == "hex-pointy" else cell

    def label_at(self, point: Point) -> str:
        """Return the label of the cell at a point, or "" if the grid has no labels."""
        cell = cell_at(self.cells, point)
        return self.numbering.label(self.raw(cell)) if self.numbering else ""


class Zone(NamedTuple):
    """A named part of a board."""

    name: str
    shape: shapely.Polygon
    grid: BoardGrid | None
    format: str = "$gridLocation$"

    def location(self, point: Point) -> str:
        """Return what VASSAL calls a point in it."""
        label = self.grid.label_at(point) if self.grid else ""
        return one_line(_filled(self.format, name=self.name, gridLocation=label))


def cell_at(grid: Grid, point: Point) -> Cell:
    """Return the cell at a point in pixels, on a grid that is not rotated."""
    x, y = (
        (point[axis] - grid.origin[axis]) / grid.step[axis] * grid.pitch[axis]
        + grid.half_size[axis]
        for axis in (0, 1)
    )
    return grid.cell_at((x, y))


def centre_of(grid: Grid, cell: Cell) -> Point:
    """Return a cell's centre in pixels, on a grid that is not rotated."""
    centre = grid.centre(cell)
    x, y = (
        (centre[axis] - grid.half_size[axis]) / grid.pitch[axis] * grid.step[axis]
        + grid.origin[axis]
        for axis in (0, 1)
    )
    return x, y


def locations_in(zone: Zone) -> Iterator[tuple[str, Point]]:
    """Yield the name and the centre of each labelled cell in a zone, and then of the zone."""
    if zone.grid and zone.grid.numbering:
        cells, (left, top, right, bottom) = zone.grid.cells, zone.shape.bounds
        first, last = cell_at(cells, (left, top)), cell_at(cells, (right, bottom))
        limits.check_cells(last[0] - first[0], last[1] - first[1])
        for cell in product(range(first[0] - 1, last[0] + 2), range(first[1] - 1, last[1] + 2)):
            if shapely.intersects_xy(zone.shape, *(centre := centre_of(cells, cell))):
                yield zone.location(centre), centre
    if zone.shape.area:
        inside = zone.shape.representative_point()
        yield zone.name, (inside.x, inside.y)


def has_grid(board: Element, *, hexes: bool) -> bool:
    """Return whether a board has a grid of hexes, or one of squares."""
    return any(_is_grid(each) and _is_hex(each) == hexes for each in board.iter())


def zones_of(board: Element, width: int, height: int) -> list[Zone]:
    """Return a board's zones, of which the first that holds a point counts.

    The last is the whole board, and has no name.
    """
    zoned = [part for each in board if not _is_grid(each) for part in each]
    background = _first_grid([*board, *zoned], width, height)
    zones = []
    for element in (each for each in zoned if "path" in each.attrib):
        pairs = (pair.partition(",") for pair in element.attrib["path"].split(";"))
        points = [(number(x), number(y)) for x, comma, y in pairs if comma]
        if len(points) >= 3:
            shape = shapely.Polygon(points)
            left, top, right, bottom = shape.bounds
            own = _first_grid(list(element), right - left, bottom - top)
            grid = background if element.get("useParentGrid") == "true" else own
            name, format_ = one_line(element.get("name")), element.get("locationFormat", "$name$")
            zones.append(Zone(name, shape, grid, format_))
    return [*zones, Zone("", shapely.box(0, 0, width, height), background)]


def _is_grid(element: Element) -> bool:
    return "dy" in element.attrib or class_of(element) in ("HexGrid", "SquareGrid")


def _is_hex(element: Element) -> bool:
    return "sideways" in element.attrib or "Hex" in class_of(element)


def _first_grid(elements: list[Element], width: float, height: float) -> BoardGrid | None:
    if (element := next(filter(_is_grid, elements), None)) is None:
        return None
    is_hex = _is_hex(element)
    sideways = is_hex and element.get("sideways") == "true"
    dy = number(element.get("dy"), 64 if is_hex else 48)
    dx = number(element.get("dx"), dy * math.sqrt(3) / 2 if is_hex else 48)
    if min(dx, dy) < 2:
        raise FileError(_("A board's grid has cells of less than 2 pixels."))
    x0 = number(element.get("x0"), 0 if is_hex else 24)
    y0 = number(element.get("y0"), 32 if is_hex else 24)
    if sideways:
        cells = Grid("hex-pointy", origin=(y0, x0), step=(dy, dx))
    else:
        cells = Grid("hex-flat" if is_hex else "square", origin=(x0, y0), step=(dx, dy))
    # On hexes the divisors look swapped, but VASSAL's labels depend on it.
    most = (width / dy, height / dx) if is_hex else (width / dx, height / dy)
    labels = next((e for e in element if "hType" in e.attrib or "Numbering" in e.tag), None)
    return BoardGrid(cells, None if labels is None else _numbering(labels, most, is_hex, sideways))


def _numbering(element: Element, most: Point, is_hex: bool, sideways: bool) -> Numbering:
    descend_from = tuple(
        math.floor(count + 0.5) if element.get(f"{axis}Descend") == "true" else None
        for axis, count in zip("hv", most, strict=True)
    )
    row_first, separator = element.get("first") == "V", element.get("sep", "")
    format_ = element.get("locationFormat") or "$gridLocation$"
    if match := re.fullmatch(r"\$(column|row)\$([^$]*)\$(?!\1)(?:column|row)\$", format_):
        row_first, separator, format_ = match[1] == "row", match[2], "$gridLocation$"
    return Numbering(
        lettered=tuple(element.get(f"{axis}Type") == "A" for axis in "hv"),
        widths=tuple(
            min(5, max(0, integer(element.get(f"{axis}Leading"), 1))) + 1 for axis in "hv"
        ),
        offsets=tuple(
            max(-5000, min(5000, integer(element.get(f"{axis}Off"), 1))) for axis in "hv"
        ),
        descend_from=descend_from[::-1] if sideways else descend_from,
        stagger=is_hex and element.get("stagger") != "false",
        oblique="Oblique" in element.tag,
        row_first=row_first,
        separator=separator,
        format=format_,
        is_drawn=element.get("visible") == "true",
    )


def _written(value: int, lettered: bool, width: int) -> str:
    repeats, letter = divmod(abs(value), 26)
    text = chr(ord("A") + letter) * (repeats + 1) if lettered else str(abs(value)).zfill(width)
    return "-" * (value < 0) + text


def _filled(format_: str, **values: str) -> str:
    """Return a format with its names filled in. For an expression, it is the grid's own label."""
    if format_.startswith("{"):
        return values["gridLocation"]
    return re.sub(r"\$(\w+)\$", lambda match: values.get(match[1], ""), format_)
