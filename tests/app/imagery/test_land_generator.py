"""Generated pictures of land."""

from functools import cache

import numpy as np
import pytest
import pyvips
from msgspec.structs import replace

from hexwright.imagery.land_generator import LANDSCAPES, generate
from hexwright_engine.board.grid import Grid

WIDTH, HEIGHT = 480, 300
GRID = Grid().with_columns_across(WIDTH, HEIGHT, 48)


@cache
def preview(landscape="coast"):
    return generate(1, WIDTH, HEIGHT, landscape)


def difference(one, other):
    return np.abs(one.astype(float) - other).mean()


def shrunk(pixels, times):
    return pixels.reshape(len(pixels) // times, times, -1, times, 3).mean(axis=(1, 3))


def on_image(grid, cell):
    (x, y), to = grid.centre(cell), grid.to_image()
    return to.xx * x + to.yx * y + to.dx, to.xy * x + to.yy * y + to.dy


def colours(relief, grid, key):
    """Red, green and blue about the middle of each cell of one terrain."""
    terrain = relief.terrain(grid)
    middles = [on_image(grid, cell) for cell in grid.cells() if terrain.get(cell) == key]
    patches = [
        relief.pixels[int(y) - 2 : int(y) + 3, int(x) - 2 : int(x) + 3]
        for x, y in middles
        if 2 <= x < WIDTH - 3 and 2 <= y < HEIGHT - 3
    ]
    return np.mean(patches, axis=(1, 2)).T


def test_same_seed_gives_same_picture_and_progress_rises_to_one():
    reports = []
    again = generate(1, WIDTH, HEIGHT, progress=reports.append)
    assert np.array_equal(again.pixels, preview().pixels)
    assert reports == sorted(reports)
    assert 0 <= reports[0] < 0.1
    assert reports[-1] == 1


def test_other_seed_gives_other_land():
    assert difference(generate(-1, WIDTH, HEIGHT).pixels, preview().pixels) > 15


def test_preview_shows_the_land_of_a_larger_picture():
    large = generate(1, 2 * WIDTH, 2 * HEIGHT)
    # Both are shrunk, because the larger has gullies that are too fine for the preview.
    assert difference(shrunk(large.pixels, 8), shrunk(preview().pixels, 4)) < 3
    assert large.terrain(GRID.with_cell_size(2 * GRID.size)) == preview().terrain(GRID)


@pytest.mark.parametrize("landscape", LANDSCAPES)
def test_landscape_is_mid_toned_and_has_every_terrain(landscape):
    relief = preview(landscape)
    assert (relief.pixels.shape, relief.pixels.dtype) == ((HEIGHT, WIDTH, 3), np.uint8)
    darkest, lightest = np.quantile(relief.pixels @ [0.3, 0.59, 0.11], [0.01, 0.99])
    assert 60 < darkest < lightest < 225
    assert set(relief.terrain(GRID).values()) == {"water", "forest", "city", "mountain"}


@pytest.mark.parametrize("landscape", LANDSCAPES)
def test_rivers_run_downhill_and_widen_until_they_reach_water(landscape):
    country = preview(landscape).model
    rivers, height = country.rivers, country.elevation.height.ravel()
    below = country.elevation.drains[rivers.sources]
    assert (height[below] <= height[rivers.sources]).all()
    widths = np.zeros(height.size)
    widths[rivers.sources] = rivers.widths
    flows_on = widths[below] > 0
    assert (widths[below] >= rivers.widths)[flows_on].all()
    assert (height[below[~flows_on]] < 0).all()
    assert len(set(below[flows_on])) < flows_on.sum(), "some rivers join"


@pytest.mark.parametrize(
    "grid", [GRID, replace(GRID, kind="square", rotation=12, skew=5)], ids=["hexes", "turned"]
)
def test_terrain_agrees_with_the_colours(grid):
    red, _green, blue = colours(preview(), grid, "water")
    assert (blue > red).mean() > 0.97
    red, open_green, blue = colours(preview(), grid, None)
    assert (blue < red).mean() > 0.95
    red, green, blue = colours(preview(), grid, "forest")
    assert ((green > red) & (green > blue) & (green < np.median(open_green))).mean() > 0.95
    for bare in ("mountain", "city"):
        red, green, _blue = colours(preview(), grid, bare)
        assert np.median(green - red) < 5


def test_every_town_has_its_cell_however_large_the_cells():
    grid, country = Grid(columns=9, rows=5).stretched_to_fill(WIDTH, HEIGHT), preview().model
    rows, columns = country.elevation.height.shape
    terrain = preview().terrain(grid)
    cities = [on_image(grid, cell) for cell in terrain if terrain[cell] == "city"]
    assert country.towns
    for town in country.towns:
        x, y = town.centre.real * WIDTH / columns, town.centre.imag * HEIGHT / rows
        assert min(np.hypot(x - city_x, y - city_y) for city_x, city_y in cities) < 0.6 * grid.size


def test_cells_off_the_picture_have_no_terrain():
    assert preview().terrain(replace(GRID, origin=(WIDTH + 50, 0))) == {}


def test_jpeg_holds_the_picture():
    decoded = pyvips.Image.new_from_buffer(preview().jpeg(), "").numpy()
    assert difference(decoded, preview().pixels) < 4


def test_progress_can_cancel():
    def cancel(done):
        if done > 0.05:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        generate(1, progress=cancel)
