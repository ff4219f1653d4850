from itertools import product

import pytest
from msgspec.structs import replace

from hexwright.wordlists import load_word_lists
from hexwright_engine.board import label_fitting
from hexwright_engine.board.grid import Grid
from hexwright_engine.errors import InvalidValue
from hexwright_engine.files.formats import open_game, save_game
from hexwright_engine.posts.reader import posters_of
from hexwright_engine.posts.validation import read_post
from hexwright_engine.ruleset.edits import board_edits
from support.games.builders import facts, game, jet, play

GRID = Grid(columns=12, rows=9)
WAYS = [
    dict(zip(("label_style", "label_order", "columns_run", "rows_run"), way, strict=True))
    for way in product(
        ("A1", "0101"), ("column-row", "row-column"), ("right", "left"), ("down", "up")
    )
]


def names(grid, cells=None):
    return {cell: grid.name(cell) for cell in cells or grid.cells()}


@pytest.mark.parametrize(
    ("ways", "top_left", "top_right", "bottom_left"),
    [
        ({"label_order": "row-column"}, "A1", "A12", "I1"),
        ({"rows_run": "up"}, "A9", "L9", "A1"),
        ({"label_style": "0101", "columns_run": "left"}, "1201", "0101", "1209"),
        ({"label_style": "0101", "label_order": "row-column"}, "0101", "0112", "0901"),
    ],
)
def test_ways_of_counting(ways, top_left, top_right, bottom_left):
    grid = label_fitting.with_numbering(GRID, **ways)
    assert list(map(grid.name, [(0, 0), (11, 0), (0, 8)])) == [top_left, top_right, bottom_left]


@pytest.mark.parametrize("ways", WAYS)
def test_every_label_is_read_back_and_outlives_growing(ways):
    grid = label_fitting.with_numbering(GRID, **ways)
    grown = grid.grown(3, 4, 30, 5)
    assert names(grown, list(grid.cells())) == names(grid)
    assert all(grown.cell(label) == cell for cell, label in names(grown).items())


def test_counting_back_past_the_start_wraps_round():
    grid = GRID.grown(left=2, top=2)
    assert [grid.name((n, n)) for n in (-2, -1, 0)] == ["ZY99", "ZZ0", "A1"]
    assert replace(grid, label_style="0101").name((-2, -1)) == "9900"
    assert label_fitting.with_cell_label(grid, grid.corner, "ZY5").name((0, 0)) == "A7"


def test_cropping_keeps_long_labels_and_growing_still_reads_short_ones():
    wide = Grid(columns=99, rows=3, label_style="0101").grown(right=1)
    assert (wide.name((4, 1)), wide.cell("0502")) == ("005002", (4, 1))
    assert wide.grown(right=-50).name((4, 1)) == "005002"


@pytest.mark.parametrize("ways", WAYS)
def test_two_printed_labels_give_all_the_others(ways):
    printed = label_fitting.with_cell_label(
        label_fitting.with_numbering(GRID, **ways), (5, 5), "Q31"
    )
    printed = replace(printed, label_style=ways["label_style"])
    assert names(label_fitting.fit_to_labels(GRID, names(printed, [(2, 1), (9, 4)]))) == names(
        printed
    )


def test_one_label_is_enough_for_a_map_that_counts_from_a_corner():
    assert label_fitting.fit_to_labels(GRID, {(0, 8): "a1"}).name((1, 0)) == "B9"
    assert label_fitting.fit_to_labels(GRID, {(7, 2): "0308"}).name((1, 0)) == "0102"
    assert label_fitting.fit_to_labels(GRID, {(0, 0): "2140"}).name((1, 2)) == "2242"


@pytest.mark.parametrize(
    ("printed", "cause"),
    [
        ({(0, 0): "123"}, "not a label"),
        ({(0, 0): "A1", (1, 1): "F9"}, "No way of counting"),
        ({(0, 0): "A999999"}, "too high"),
    ],
)
def test_labels_that_cannot_be_matched(printed, cause):
    with pytest.raises(InvalidValue, match=cause):
        label_fitting.fit_to_labels(GRID, printed)


@pytest.mark.parametrize(
    ("label", "ways", "to"),
    [("3150", {"rows_run": "up"}, "3154"), ("C7", {"label_order": "row-column"}, "ZY7")],
)
def test_orders_posts_reports_and_files_use_the_maps_labels(label, ways, to, tmp_path):
    session = game(jet(), jet(id="M2", side="red"), players=[{"name": "one", "units": ["P1"]}])
    grid = label_fitting.with_cell_label(replace(session.state.board.grid, **ways), (10, 10), label)
    session.edit(board_edits.set_grid(session.state, grid))
    save_game(session, tmp_path / "map.toml")
    assert f'at = "{label}"' in (tmp_path / "map.toml").read_text()
    state = open_game(tmp_path / "map.toml").state
    assert names(state.board.grid) == names(grid)

    reading = read_post(state, posters_of(state)[0], f"I fly to {to}, facing 1.", load_word_lists())
    assert [each.order.cell("to") for each in reading.orders] == [(10, 6)]
    assert to in " ".join(play(session, f"P1 fly {to} facing 1", "done blue", "done red"))
    assert facts(session, "P1", "at") == (to,)
