"""Fits a grid to known points on an image, and converts between its cells and pixels."""

import math
from collections.abc import Iterator, Sequence
from itertools import permutations

from msgspec.structs import replace

from hexwright_engine.board.grid import GRID_KINDS, Grid, Point
from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import InvalidValue
from hexwright_engine.lazy_numpy import np
from hexwright_engine.text import _

_MAX_DISTORTION = 0.5
_MIN_STEP = 2


def with_axes(grid: Grid, origin: Point, across: Point, down: Point) -> Grid:
    """Return the grid with its first centre at `origin`, and these unit vectors, in pixels."""
    rotation = math.degrees(math.atan2(across[1], across[0]))
    lean = math.degrees(math.atan2(-down[0], down[1]))
    return replace(
        grid,
        origin=(float(origin[0]), float(origin[1])),
        step=(math.hypot(*across) * grid.pitch[0], math.hypot(*down) * grid.pitch[1]),
        rotation=rotation,
        skew=lean - rotation,
    )


def to_pixel(grid: Grid, point: Point) -> Point:
    """Return the image pixel at a point in grid space."""
    xx, xy, yx, yy, dx, dy = grid.to_image()
    return xx * point[0] + yx * point[1] + dx, xy * point[0] + yy * point[1] + dy


def round_grid(grid: Grid, slack: float) -> Grid:
    """Return the grid with rounded numbers, and upright if no line moves by `slack` pixels."""
    reach = max(grid.columns * grid.step[0], grid.rows * grid.step[1]) / 2
    skew, rotation = (
        0.0 if abs(math.radians(angle)) * reach < slack else round(angle, 4)
        for angle in (grid.skew, grid.rotation)
    )
    step = round(grid.step[0], 4), round(grid.step[1], 4)
    rounded = replace(grid, skew=skew, rotation=rotation, step=step)
    middle = grid.columns // 2, grid.rows // 2
    x, y = pin_cell(rounded, middle, to_pixel(grid, grid.centre(middle))).origin
    return replace(rounded, origin=(round(x, 2), round(y, 2)))


def cell_at_pixel(grid: Grid, pixel: Point) -> Cell:
    """Return the cell at a pixel of the image, on the map or not."""
    xx, xy, yx, yy, dx, dy = grid.to_image()
    x, y, area = pixel[0] - dx, pixel[1] - dy, xx * yy - xy * yx
    return grid.cell_at(((x * yy - y * yx) / area, (y * xx - x * xy) / area))


def pin_cell(grid: Grid, cell: Cell, pixel: Point) -> Grid:
    """Return the grid moved so that this cell's centre is at this pixel."""
    x, y = to_pixel(grid, grid.centre(cell))
    origin = round(grid.origin[0] + pixel[0] - x, 6), round(grid.origin[1] + pixel[1] - y, 6)
    return replace(grid, origin=origin)


def align_with(grid: Grid, model: Grid, cell: Cell, on: Cell) -> Grid:
    """Return the grid with cells of the model's shape, and `cell` over the model's cell `on`."""
    reshaped = replace(
        grid, kind=model.kind, step=model.step, rotation=model.rotation, skew=model.skew
    )
    return pin_cell(reshaped, cell, to_pixel(model, model.centre(on)))


def fit_to_centres(centres: Sequence[Point]) -> Grid:
    """Return the grid that has cells centred on these pixels. The first three cells must touch.

    Each further pixel is taken as the nearest centre so far, and makes the fit more exact.
    """
    guesses = (
        (_least_squares_fit(Grid(kind), cells, centres[:3]), cells)
        for kind in GRID_KINDS
        for cells in _touching_triples(Grid(kind))
    )
    grid, cells = min(guesses, key=lambda guess: _distortion(guess[0]))
    if _distortion(grid) > _MAX_DISTORTION or min(grid.step) < _MIN_STEP:
        raise InvalidValue(_("Those are not the centres of three cells that touch. Try again."))
    for pixel in centres[3:]:
        cells = (*cells, cell_at_pixel(grid, pixel))
        grid = _least_squares_fit(grid, cells, centres[: len(cells)])
    return grid


def _touching_triples(grid: Grid) -> Iterator[tuple[Cell, ...]]:
    """Yield each choice of cell (0, 0) and two more such that all three meet at a corner."""
    around = [grid.from_axial(*step) for step in grid.directions]
    for one, other in permutations(around, 2):
        if grid.distance(one, other) == 1:
            yield (0, 0), one, other


def _distortion(grid: Grid) -> float:
    """Return how irregular a grid is, roughly in radians. Skew counts for more than rotation."""
    width, height = (
        max(step / pitch, 1e-9) for step, pitch in zip(grid.step, grid.pitch, strict=True)
    )
    return math.radians(abs(grid.rotation) / 2 + abs(grid.skew)) + abs(math.log(width / height))


def _least_squares_fit(grid: Grid, cells: Sequence[Cell], pixels: Sequence[Point]) -> Grid:
    offsets = np.subtract([grid.centre(cell) for cell in cells], grid.centre((0, 0)))
    solved = np.linalg.lstsq(np.column_stack([np.ones(len(cells)), offsets]), np.array(pixels))[0]
    return with_axes(grid, *solved.tolist())
