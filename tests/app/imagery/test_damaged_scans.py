"""Finding all of a printed grid on a scan with folds, joins, a frame or a sea."""

import json
import math
import re
from functools import cache

import numpy as np
import pytest
from PySide6.QtWidgets import QDialog

from hexwright.cli import main
from hexwright.imagery.grid_finder import find_grid
from hexwright.imagery.grid_finder.straightening import Misfit, straightened
from hexwright_engine.board.grid import Grid
from hexwright_engine.board.grid_fitting import to_pixel
from hexwright_engine.files import formats, images
from hexwright_engine.model.assets import Asset
from hexwright_engine.ruleset.edits import grid_fit, setup_edits
from support.files.printed_grids import (
    Damage,
    PrintStyle,
    largest_grid_within,
    printed_image,
    same_cells,
)

SIZE = 640, 480
STYLE = PrintStyle(blur=0.7, noise=3, quality=70)
FOLD = Damage(folds=((1, 250, (1, 6)),))


def board(kind="hex-flat"):
    return largest_grid_within(Grid(kind, rotation=0.5).with_cell_size(38), *SIZE, 45)


def land():
    speckles = images.vips().Image.gaussnoise(*SIZE, mean=0, sigma=60, seed=1).gaussblur(2)
    return speckles.linear(1, [190, 180, 130])


@cache
def scan(kind, damage):
    return printed_image(land(), board(kind), STYLE, damage=damage)


@cache
def black_on_the_right(kind="hex-flat"):
    """A scan whose last columns are black on black."""
    return printed_image(land().crop(0, 0, 500, SIZE[1]).embed(0, 0, *SIZE), board(kind), STYLE)


def start_on(gm, data, grid=None):
    asset = Asset("scan.jpg", data)
    state = setup_edits.new_map("free", image=images.measure(asset), columns=8)
    gm.load(formats.new_game(state.with_board(grid=grid) if grid else state, asset))


def assert_straight(gm):
    """Check that the map's image has no fold left, and that the grid lies on it."""
    grid = gm.state.board.grid
    found = find_grid(gm.editor.session.assets[gm.state.board.image.asset].data)
    assert found.misfit is None
    assert same_cells(grid, board())
    for cell in (grid.corner, grid.far_corner):
        assert math.dist(*(to_pixel(each, each.centre(cell)) for each in (grid, found.grid))) < 1


@pytest.mark.parametrize(
    ("kind", "damage"),
    [
        ("hex-flat", FOLD),
        ("hex-pointy", Damage(folds=((0, 330, (-5, 1)), (1, 230, (0, 4))))),
        ("square", Damage(folds=((0, 480, (5, 0)),))),
        ("hex-flat", Damage(frame=7)),
        ("hex-pointy", Damage(sea=(0, 4, "#9cf"))),
        ("hex-flat", Damage(sea=(0, 5, "#39d"))),
        ("hex-flat", Damage(sea=(1, 7, None))),
    ],
    ids=["fold", "crossed folds", "join", "frame", "light sea", "faint sea", "blank sea"],
)
def test_every_printed_cell_is_covered_and_no_margin(kind, damage):
    found = find_grid(scan(kind, damage))
    assert found.is_sure
    assert same_cells(found.grid, board(kind))
    assert bool(found.misfit) == bool(damage.folds)


@pytest.mark.parametrize(
    ("name", "shape"),
    [
        ("crease", (8, 9)),
        ("joined-scan", (27, 30)),
        ("left-columns", (42, 20)),
        ("framed-edge", (12, 13)),
        ("dotted-labels", (12, 9)),
    ],
)
def test_boards_that_once_lost_rows_or_columns(samples, name, shape):
    found = find_grid((samples.parent / "faults" / "boards" / f"{name}.png").read_bytes())
    assert (found.is_sure, found.grid.columns, found.grid.rows) == (True, *shape)


def test_a_last_row_beyond_a_join_is_covered():
    truth = board("hex-pointy")
    join = to_pixel(truth, truth.centre(truth.far_corner))[1] - 8
    found = find_grid(scan("hex-pointy", Damage(folds=((1, join, (-2, -4)),))))
    assert same_cells(found.grid, truth)


@pytest.mark.parametrize("kind", ["hex-flat", "hex-pointy", "square"])
def test_an_end_where_lines_would_not_show_is_in_doubt(kind):
    found = find_grid(black_on_the_right(kind))
    assert (found.is_on_lines, found.is_sure, found.doubtful_ends) == (True, False, ("right",))


def test_the_command_makes_the_map_and_names_an_end_in_doubt(tmp_path, capsys):
    (picture := tmp_path / "scan.jpg").write_bytes(black_on_the_right())
    out = str(tmp_path / "map.toml")
    assert main(["new", out, "--image", str(picture), "--grid", "auto", "--json"]) == 0
    assert "last on the right" in json.loads(capsys.readouterr().out)["remarks"][0]


@pytest.mark.parametrize("is_new", [True, False])
def test_a_click_removes_or_adds_a_column_at_an_end_in_doubt(gm, tmp_path, is_new):
    if is_new:
        (path := tmp_path / "scan.jpg").write_bytes(black_on_the_right())
        gm.expect_file(path)
        gm.expect(QDialog, lambda dialog: gm.push("Create", dialog))
        gm.keys("Ctrl+N")
    else:
        start_on(gm, black_on_the_right())
        gm.keys("Ctrl+K")
        assert "last on the right" in gm.notice
    found = gm.state.board.grid
    last = found.centre((found.far_corner[0], 3))
    gm.click(last)
    assert gm.state.board.grid == found.grown(right=-1)
    gm.click(last)
    assert gm.state.board.grid == found
    gm.click(found.centre((0, 3)))
    gm.keys("Escape", "K")
    gm.click(last)
    assert gm.state.board.grid.columns == found.columns


def test_the_command_says_how_far_a_fold_leaves_the_print_off_the_grid(tmp_path, capsys):
    (picture := tmp_path / "scan.jpg").write_bytes(scan("hex-flat", FOLD))
    out = str(tmp_path / "map.toml")
    assert main(["new", out, "--image", str(picture), "--grid", "auto", "--json"]) == 0
    # Half of the shift, since the grid lies between the two sides.
    assert re.search("up to [34] px", json.loads(capsys.readouterr().out)["remarks"][0])


def test_straightening_leaves_no_gap_at_the_edges():
    asset = Asset("scan.png", images.decode(scan("hex-flat", FOLD)).pngsave_buffer())
    copy = images.decode(straightened(asset, Misfit(np.full((4, 4, 2), (-6, 6)), 8)).data)
    assert (copy.width, copy.height, copy[3].min()) == (*SIZE, 255)


def test_a_new_map_straightens_a_folded_scan(gm, tmp_path):
    (path := tmp_path / "scan.jpg").write_bytes(scan("hex-flat", FOLD))
    gm.expect_file(path)
    gm.expect(QDialog, lambda dialog: gm.push("Create", dialog))
    gm.keys("Ctrl+N")
    assert_straight(gm)


def test_find_grid_straightens_only_if_asked_and_as_one_step(gm):
    start_on(gm, scan("hex-flat", FOLD))
    before = gm.state.board
    gm.expect_message("Straighten the folds")
    gm.keys("Ctrl+K")
    assert_straight(gm)
    assert "left out" in gm.notice
    gm.keys("Ctrl+Z")
    assert gm.state.board == before
    gm.expect_message("Keep the image")
    gm.keys("Ctrl+K")
    assert gm.state.board.image == before.image
    assert same_cells(gm.state.board.grid, board())


def test_one_drag_adds_the_cells_that_were_left_out(gm):
    whole = board()
    start_on(gm, scan("hex-flat", FOLD), part := whole.grown(left=-3, top=-2))
    left_out = set(grid_fit.cells_left_out(gm.state.board))
    assert left_out >= set(whole.cells()) - set(part.cells())
    assert not left_out & {(5, 5), (-4, 0)}
    gm.keys("K")
    gm.drag(whole.centre((2, 4)), whole.centre((-1, 2)), whole.centre((0, 0)))
    assert gm.state.board.grid == whole
    gm.keys("Ctrl+Z")
    assert gm.state.board.grid == part
