from itertools import product

import pytest
from msgspec.structs import replace

from hexwright.wordlists import load_word_lists
from hexwright_engine.board import label_fitting
from hexwright_engine.board.grid import Grid
from hexwright_engine.errors import HexwrightError, InvalidValue
from hexwright_engine.files.formats import open_game, save_game
from hexwright_engine.posts.reader import posters_of
from hexwright_engine.posts.validation import read_post
from hexwright_engine.ruleset.edits import board_edits, setup_edits
from hexwright_engine.ruleset.edits.map_rotation import rotate_map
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
        ({(0, 0): "12"}, "not a label"),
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


def scheme(kind="hex-flat", **fields):
    return Grid(kind, 30, 12, **fields)


DOTTED = {"label_style": "0101", "label_separator": ".", "label_widths": (1, 2)}
PRINTED = {
    "1.12 2.11 1.11 28.09": scheme(
        **DOTTED, label_pattern="offset", rows_run="up", label_start=(1, 12)
    ),
    "A1 B1 A2 BB3": scheme(label_letters="BB"),
    "A1 B1 A2 AD3": scheme(label_letters="AB-no-IO"),
    "A1 B1 A2 CC3": scheme(label_letters="BB-no-I"),
    "A1 B2 A3 AB6": scheme(label_pattern="doubled"),
    "A2 B1 A4 AB5": scheme(label_pattern="doubled", stagger="odd", label_start=(1, 2)),
    "0101 0202 0102 2817": scheme(label_style="0101", label_pattern="slant-up"),
    "A21 A22 B21 C47": scheme(
        "hex-pointy", label_pattern="slant-down", label_order="row-column", label_start=(21, 1)
    ),
    "101 201 102 2803": scheme(label_style="0101", label_widths=(1, 2)),
    "1A 2A 1B 28C": scheme("square", label_style="1A"),
    "A-01 B-01 A-02 AB-03": scheme(label_separator="-", label_widths=(1, 2)),
    "A/A B/A A/B AB/C": scheme(label_style="AA", label_separator="/"),
}
SIGNED = scheme(label_style="0101", label_widths=(2, 2), label_signed=True, label_start=(-1, -2))
on_every_scheme = pytest.mark.parametrize("grid", PRINTED.values(), ids=PRINTED)


@pytest.mark.parametrize(("labels", "grid"), PRINTED.items(), ids=PRINTED)
def test_labels_as_printed(labels, grid):
    assert list(map(grid.name, [(0, 0), (1, 0), (0, 1), (27, 2)])) == labels.split()
    grown = grid.grown(3, 4, 30, 5)
    assert names(grown, list(grid.cells())) == names(grid)
    assert all(grown.cell(label) == cell for cell, label in names(grown).items())


@pytest.mark.parametrize(
    ("grid", "cell", "label"),
    [
        (SIGNED, (0, 0), "-01-02"),
        (replace(SIGNED, label_style="A1", label_separator="-"), (1, 0), "-B--02"),
        (Grid(columns=9, rows=12, label_style="0101", label_widths=(1, 1)), (0, 11), "112"),
        (Grid(columns=12, rows=12, label_style="0101", label_widths=(1, 1)), (10, 1), "1102"),
        (Grid(columns=30, rows=30, label_style="AA"), (26, 0), "AA-A"),
    ],
)
def test_no_two_cells_share_a_label(grid, cell, label):
    assert grid.name(cell) == label
    assert all(grid.cell(label) == cell for cell, label in names(grid).items())


@pytest.mark.parametrize(("number", "label"), [(0, "1.1"), (1, "AB1"), (2, "O1"), (4, "A2")])
def test_a_label_that_the_scheme_never_gives_is_refused(number, label):
    with pytest.raises(InvalidValue, match="is not a cell"):
        list(PRINTED.values())[number].cell(label)


@on_every_scheme
def test_three_labels_find_any_scheme_if_the_suggested_cells_are_taken(grid):
    fitted, printed, cell = scheme(grid.kind, stagger=grid.stagger), {}, (2, 3)
    while cell:
        printed[cell] = grid.name(cell)
        fitted = label_fitting.fit_to_labels(fitted, printed)
        cell = label_fitting.cell_to_check(fitted, printed)
    assert len(printed) <= 3
    assert names(fitted) == names(grid)


def test_a_comma_in_a_printed_label_becomes_a_dot():
    assert label_fitting.fit_to_labels(GRID, {(0, 0): "1,01"}).name((1, 1)) == "2.02"


@on_every_scheme
@pytest.mark.parametrize("clockwise", [True, False])
def test_turning_the_map_keeps_every_label_and_its_neighbours(grid, clockwise):
    def neighbours(grid):
        return {grid.name(at): set(map(grid.name, grid.neighbours(at))) for at in grid.cells()}

    grid = grid.grown(right=-24, bottom=-6)
    state = setup_edits.new_map("free").with_board(grid=grid)
    assert neighbours(rotate_map(state, clockwise, {}).state.board.grid) == neighbours(grid)


@pytest.mark.parametrize("grid", [*(g for g in PRINTED.values() if g.is_hex), SIGNED])
def test_files_posts_and_orders_use_any_scheme(grid, tmp_path):
    session = game(jet(), jet(id="M2", side="red"), players=[{"name": "one", "units": ["P1"]}])
    keys = [key for key in Grid.__struct_fields__ if "label_" in key or "_run" in key]
    grid = replace(session.state.board.grid, **{key: getattr(grid, key) for key in keys})
    session.edit(board_edits.set_grid(session.state, grid))
    for name in ("map.toml", "map.hexw"):
        save_game(session, tmp_path / name)
        state = open_game(tmp_path / name).state
        assert names(state.board.grid) == names(grid)
    to = grid.name((10, 6))
    reading = read_post(state, posters_of(state)[0], f"I fly to {to}. Facing 1.", load_word_lists())
    assert [each.order.cell("to") for each in reading.orders] == [(10, 6)]
    play(session, f"P1 fly {to} facing 1", "done blue", "done red")
    assert facts(session, "P1", "at") == (to,)


@pytest.mark.parametrize("line", ['label_separator = "."', 'label_style = "1A"'])
def test_format_1_has_none_of_the_new_schemes(line, tmp_path):
    path = tmp_path / "map.toml"
    path.write_text(
        f'format = 1\nrules = "free"\n[grid]\nkind = "square"\ncolumns = 3\nrows = 3\n{line}'
    )
    with pytest.raises(HexwrightError, match="new in format 2"):
        open_game(path)
