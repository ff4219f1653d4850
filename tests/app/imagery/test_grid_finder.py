"""Finding a printed grid, and fitting one by hand."""

import json
from functools import cache
from itertools import permutations

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QDialog

from hexwright.cli import main
from hexwright.imagery import grid_finder, land_generator
from hexwright.render.grid_to_pixels import CoordinateFrame
from hexwright_engine.board import grid_fitting
from hexwright_engine.board.grid import GRID_KINDS, Grid
from hexwright_engine.errors import InvalidValue
from hexwright_engine.files import formats, images
from hexwright_engine.model.assets import Asset
from hexwright_engine.ruleset.edits import board_edits, grid_fit, setup_edits
from support.files.printed_grids import (
    PrintStyle,
    grid_error,
    largest_grid_within,
    printed_image,
    same_cells,
)

on_every_grid = pytest.mark.parametrize("kind", GRID_KINDS)


@cache
def land():
    return images.decode(
        land_generator.generate(3, 640, 440, next(iter(land_generator.LANDSCAPES))).jpeg()
    )


def crooked(kind, stagger="even", width=640):
    return largest_grid_within(
        Grid(kind, stagger=stagger, rotation=1).with_cell_size(36, 37), width, 440, 25
    )


def start_on(gm, truth, rules="free"):
    asset = Asset("map.png", printed_image(land(), truth, PrintStyle()))
    gm.load(
        formats.new_game(setup_edits.new_map(rules, image=images.measure(asset), columns=8), asset)
    )


def at(gm, truth, cell):
    """Where a printed cell is, in the space of the map's grid."""
    pixel = QPointF(*grid_fitting.to_pixel(truth, truth.centre(cell)))
    return CoordinateFrame(gm.state.board).to_grid(pixel)


@pytest.mark.parametrize(
    ("kind", "stagger", "how"),
    [
        ("hex-flat", "odd", PrintStyle(labels=True, centre_dots=True, panel=120)),
        ("hex-flat", "even", PrintStyle(tiles=True)),
        ("hex-pointy", "odd", PrintStyle(ink=(255, 255, 255), opacity=0.3)),
        ("hex-pointy", "even", PrintStyle(paper=True)),
        ("square", "even", PrintStyle(dotted=True)),
    ],
)
def test_a_spoilt_grid_is_found_with_its_columns_and_rows(kind, stagger, how):
    truth = crooked(kind, stagger, 640 - how.panel)
    found = grid_finder.find_grid(
        printed_image(land(), truth, how._replace(blur=0.8, noise=5, quality=60))
    )
    assert found.is_sure
    assert grid_error(found.grid, truth) < 0.03
    assert same_cells(found.grid, truth)


def test_land_blocks_blanks_and_specks_have_no_grid():
    blank = images.vips().Image.black
    assert grid_finder.find_grid(printed_image(land(), None, PrintStyle(quality=10))) is None
    for size in ((300, 200), (1, 1), (3000, 2), (22, 22)):
        assert grid_finder.find_grid(blank(*size).pngsave_buffer()) is None


def test_a_photograph_held_sideways_is_searched_upright():
    truth, vips = crooked("hex-flat"), images.vips()
    stored = images.decode(printed_image(land(), truth, PrintStyle()))[:3].rot("d270").copy()
    stored.set_type(vips.GValue.gint_type, "orientation", 6)
    assert grid_error(grid_finder.find_grid(stored.jpegsave_buffer()).grid, truth) < 0.03


@pytest.mark.parametrize(
    ("name", "shape", "origin", "step"),
    [
        ("hex-flat-godot.png", ("hex-flat", 10, 4), (150, 136.6), (150, 173.205)),
        ("square-azheim.webp", ("square", 8, 8), (128, 128), (256, 256)),
    ],
)
def test_real_maps(samples, name, shape, origin, step):
    grid = grid_finder.find_grid((samples / "gridded" / name).read_bytes()).grid
    assert (grid.kind, grid.columns, grid.rows) == shape
    assert grid.origin == pytest.approx(origin, abs=1)
    assert grid.step == pytest.approx(step, rel=0.001)


def test_the_command_finds_a_grid_or_says_that_there_is_none(tmp_path, capsys):
    picture, out, truth = tmp_path / "map.png", tmp_path / "map.toml", crooked("square")
    words = ["new", str(out), "--image", str(picture), "--grid", "auto", "--json"]
    picture.write_bytes(printed_image(land(), None, PrintStyle()))
    assert main(words) == 1
    assert "No grid" in json.loads(capsys.readouterr().out)["error"]["message"]
    assert not out.exists()
    picture.write_bytes(printed_image(land(), truth, PrintStyle()))
    assert main(words) == 0
    assert grid_error(formats.open_game(out).state.board.grid, truth) < 0.03


def test_a_new_map_takes_the_printed_grid(gm, tmp_path):
    truth, path = crooked("square"), tmp_path / "map.png"
    path.write_bytes(printed_image(land(), truth, PrintStyle()))
    gm.expect_file(path)
    gm.expect(QDialog, lambda dialog: gm.push("Create", dialog))
    gm.keys("Ctrl+N")
    assert gm.state.board.grid.kind == "square"
    assert same_cells(gm.state.board.grid, truth)


def test_find_grid_is_one_step_and_keeps_what_is_on_the_cells(gm):
    start_on(gm, truth := crooked("hex-flat"))
    gm.editor.edit(board_edits.paint_terrain, [(2, 2)], "forest")
    gm.editor.edit(board_edits.lay_road, [(1, 1), (1, 2)], "")
    before = gm.state.board
    gm.push("Find grid", gm.show_panel(gm.docks.grid))
    board = gm.state.board
    assert same_cells(board.grid, truth)
    assert (board.terrain, board.roads) == (before.terrain, before.roads)
    gm.keys("Ctrl+Z")
    assert gm.state.board == before


def test_no_grid_and_a_doubtful_one_change_nothing_unasked(gm, monkeypatch):
    start_on(gm, None)
    before, said = gm.state, gm.expect_message()
    gm.keys("Ctrl+K")
    assert "No grid" in said[0]
    truth = crooked("hex-flat")
    monkeypatch.setattr(
        grid_finder, "find_grid", lambda *_given: grid_finder.DetectedGrid(truth, 0.9)
    )
    gm.expect_message("Cancel")
    gm.keys("Ctrl+K")
    assert gm.state == before
    gm.expect_message("Keep it")
    gm.keys("Ctrl+K")
    assert same_cells(gm.state.board.grid, truth)
    assert gm.state.board.grid.colour == before.board.grid.colour


@on_every_grid
def test_clicked_centres_lay_the_grid_in_one_step(gm, kind):
    start_on(gm, truth := crooked(kind))
    before = gm.state
    gm.keys("K")
    gm.push("Click three centres")
    for cell in ((2, 2), (3, 2), (2, 3), (6, 6), (14, 1), (1, 9)):
        gm.click(at(gm, truth, cell))
    gm.keys("Return")
    assert grid_error(gm.state.board.grid, truth) < 0.05
    gm.keys("Ctrl+Z")
    assert gm.state == before


@on_every_grid
def test_three_centres_may_come_in_any_order_but_must_touch(kind):
    truth = crooked(kind)
    centres = [
        grid_fitting.to_pixel(truth, truth.centre(cell)) for cell in ((2, 2), (3, 2), (2, 3))
    ]
    for order in permutations(centres):
        assert (
            grid_error(
                grid_fit.grid_over_image(grid_fitting.fit_to_centres(order), 640, 440), truth
            )
            < 1e-6
        )
    for wrong in ([(0, 0), (50, 0), (100, 0)], [(5, 5)] * 3):
        with pytest.raises(InvalidValue):
            grid_fitting.fit_to_centres(wrong)


def test_keys_stretch_turn_and_skew_about_the_first_cell(gm):
    start_on(gm, None)
    before = gm.state.board.grid
    gm.keys("K", "Shift+Right", "Ctrl+Down", "Ctrl+Left", "Alt+Down")
    grid = gm.state.board.grid
    assert (grid.step[0] - before.step[0]) * (grid.columns - 1) == pytest.approx(1)
    assert grid.step[1] == before.step[1]
    assert min(grid.rotation, grid.skew) > 0
    assert grid.origin == pytest.approx((before.origin[0], before.origin[1] + 0.2))


def test_a_map_in_use_that_nearly_fits_moves_the_least():
    truth = crooked("hex-pointy")
    cropped = truth.grown(left=-2, top=-1, right=-3)
    state = setup_edits.new_map("free").with_board(
        grid=replace(cropped, rotation=0.5), terrain={(4, 4): "forest"}
    )
    grid = grid_fit.fit_grid(state, truth).state.board.grid
    assert (grid.corner, grid.columns, grid.rotation) == (cropped.corner, cropped.columns, 1)
    assert grid.origin == pytest.approx(truth.origin)


def test_a_sharper_scan_replaces_the_image_under_a_crooked_grid(gm, tmp_path):
    start_on(gm, None)
    gm.editor.edit(board_edits.set_grid, grid := replace(crooked("hex-flat"), skew=3))
    gm.editor.edit(board_edits.paint_terrain, [(9, 8)], "forest")
    land().resize(2).write_to_file(str(tmp_path / "sharper.png"))
    gm.expect_file(tmp_path / "sharper.png")
    gm.window.menus.actions["replace-image"].trigger()
    board, (x, y) = gm.state.board, grid_fitting.to_pixel(grid, grid.centre((9, 8)))
    assert board.terrain == {(9, 8): "forest"}
    assert grid_fitting.to_pixel(board.grid, grid.centre((9, 8))) == pytest.approx((2 * x, 2 * y))


def test_paint_beyond_a_smaller_printed_grid_is_kept():
    state = setup_edits.new_map("free", columns=40).with_board(terrain={(30, 2): "forest"})
    assert grid_fit.fit_grid(state, crooked("hex-flat")).state.board.terrain == {(30, 2): "forest"}


@on_every_grid
def test_a_skewed_grid_is_picked_and_saved_where_it_lies(gm, tmp_path, kind):
    start_on(gm, None)
    grid = replace(crooked(kind).with_cell_size(34, 25), origin=(90, 40), rotation=4, skew=9)
    gm.editor.edit(board_edits.set_grid, grid)
    gm.keys("B")
    gm.click(
        CoordinateFrame(gm.state.board).to_grid(
            QPointF(*grid_fitting.to_pixel(grid, grid.centre((9, 8))))
        )
    )
    assert list(gm.state.board.terrain) == [(9, 8)]
    formats.save_game(gm.editor.session, tmp_path / "map.toml")
    assert grid_error(formats.open_game(tmp_path / "map.toml").state.board.grid, grid) < 0.001
