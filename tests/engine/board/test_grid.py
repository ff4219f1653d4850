import math
from itertools import pairwise

import pytest

from hexwright_engine.board.grid import GRID_KINDS, Grid
from hexwright_engine.errors import InvalidValue


@pytest.fixture(params=[(k, s) for k in GRID_KINDS for s in ("even", "odd")], ids="-".join)
def grid(request):
    kind, stagger = request.param
    return Grid(kind, 7, 6, stagger)


def on_image(grid, point):
    to, (x, y) = grid.to_image(), point
    return to.xx * x + to.yx * y + to.dx, to.xy * x + to.yy * y + to.dy


def test_a3_column_b_is_half_a_hex_lower_and_side_1_is_up():
    grid = Grid()
    assert grid.centre((1, 0))[1] - grid.centre((0, 0))[1] == 0.5
    around = [grid.name(grid.ahead(grid.cell("C3"), facing)) for facing in range(1, 7)]
    assert around == ["C2", "D2", "D3", "C4", "B3", "B2"]


def test_a3_on_pointy_hexes_side_1_is_upper_right():
    assert Grid("hex-pointy").bearing(1) == 30


def test_a_step_goes_along_its_bearing(grid):
    for cell in grid.cells():
        for facing in range(1, len(grid.directions) + 1):
            start, end = grid.centre(cell), grid.centre(grid.ahead(cell, facing))
            angle = math.degrees(math.atan2(end[0] - start[0], start[1] - end[1]))
            assert round(angle) % 360 == grid.bearing(facing)
            assert grid.facing_towards(start, end) == facing


def test_neighbours_are_the_cells_that_share_a_corner(grid):
    def corners(cell):
        return {(round(x, 6), round(y, 6)) for x, y in grid.corners(cell)}

    for cell in grid.cells():
        touching = {near for near in grid.cells() if corners(near) & corners(cell)}
        assert set(grid.neighbours(cell)) == touching - {cell}


def test_distance_counts_steps_between_neighbours(grid):
    for start in grid.cells():
        found = {start}
        for radius in range(5):
            assert set(grid.within(start, radius)) == found
            found |= {near for cell in found for near in grid.neighbours(cell)}


def test_a_line_is_a_shortest_chain(grid):
    for start in grid.cells():
        for end in grid.cells():
            line = grid.line(start, end)
            assert (line[0], line[-1], len(line)) == (start, end, grid.distance(start, end) + 1)
            assert all(grid.distance(*step) == 1 for step in pairwise(line))
            assert all(cell in grid for cell in line)


def test_a_point_just_inside_a_corner_is_in_that_cell(grid):
    for cell in [*grid.cells(), (-1, -1), (-2, 3)]:
        x, y = grid.centre(cell)
        assert {grid.cell_at((x + dx * 0.99, y + dy * 0.99)) for dx, dy in grid.outline} == {cell}


def test_bounds_hug_the_cells(grid):
    xs, ys = zip(*(corner for cell in grid.cells() for corner in grid.corners(cell)), strict=True)
    assert grid.bounds() == pytest.approx((min(xs), min(ys), max(xs), max(ys)))


def test_filling_puts_the_bounds_on_the_images_corners(grid):
    grid, bounds = grid.stretched_to_fill(900, 400), grid.bounds()
    assert on_image(grid, bounds[:2]) == pytest.approx((0, 0), abs=1e-9)
    assert on_image(grid, bounds[2:]) == pytest.approx((900, 400))


def test_a_grid_laid_over_an_image_is_regular_and_on_it(grid):
    grid = grid.with_columns_across(1000, 700, 12)
    centres = [on_image(grid, grid.centre(cell)) for cell in grid.cells()]
    assert grid.columns == 12
    assert grid.step[0] / grid.pitch[0] == pytest.approx(grid.step[1] / grid.pitch[1])
    assert all(0 < x < 1000 and 0 < y < 700 for x, y in centres)
    assert max(y for _x, y in centres) > 700 - 1.5 * grid.size


@pytest.mark.parametrize("kind", GRID_KINDS)
def test_origin_step_rotation_and_skew_place_the_cells(kind):
    grid = Grid(kind, origin=(50, 40), step=(20, 30), rotation=30, skew=-30)
    assert on_image(grid, grid.centre((0, 0))) == pytest.approx((50, 40))
    assert on_image(grid, grid.centre((2, 0))) == pytest.approx((50 + 20 * math.sqrt(3), 60))
    assert on_image(grid, grid.centre((0, 2))) == pytest.approx((50, 100))


@pytest.mark.parametrize(
    ("label", "cell"), [("A1", (0, 0)), ("Z9", (25, 8)), ("AA10", (26, 9)), ("AAA1", (702, 0))]
)
def test_labels(label, cell):
    labels = Grid().labels
    assert (labels.name(cell), labels.parse(label)) == (label, cell)


@pytest.mark.parametrize("style", ["A1", "0101"])
def test_every_label_reads_back(style):
    grid = Grid(columns=2000, rows=2, label_style=style)
    assert all(grid.cell(grid.name(cell)) == cell for cell in grid.cells())


@pytest.mark.parametrize("label", ["", "4", "C", "4C", "Ж4", "C-4", "C0", "C17", "Y1"])
def test_a_label_that_is_no_cell_of_the_map_is_refused(label):
    with pytest.raises(InvalidValue, match=r"not a cell|off the map"):
        Grid().cell(label)
