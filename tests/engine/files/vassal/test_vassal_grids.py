"""A module's boards: where the grid lies, and what its cells are called."""

import math
from random import Random

import pytest

from hexwright_engine.files import formats, images
from hexwright_engine.files.vassal import Choice
from hexwright_engine.files.vassal.grids import cell_at, centre_of
from support.files import vassal_modules as made
from support.paths import SAMPLES


def opened(tmp_path, *boards, files=None, **options):
    path = made.write(
        tmp_path / "m.vmod", made.build_file(made.game_map(*boards, **options)), files
    )
    session, warnings = formats.open_with_warnings(path)
    return session, " ".join(warning.message for warning in warnings)


def vassal_label(c, r, sideways, n):
    """VASSAL's steps, written apart from the importer's, for a board of 520 × 360."""
    most_rows, most_columns = math.floor(360 / 52 + 0.5), math.floor(520 / 60 + 0.5)
    h, v = n["hDescend"] == "true", n["vDescend"] == "true"
    if sideways:
        column, row = most_rows - c if v else c, most_columns - r if h else r
    else:
        column, row = most_columns - c if h else c, most_rows - r if v else r
    if n["stagger"] == "true" and c % 2:
        row += -1 if (h if sideways else v) else 1
    halves = []
    for value, axis in ((column + n["hOff"], "h"), (row + n["vOff"], "v")):
        letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"[abs(value) % 26] * (abs(value) // 26 + 1)
        digits = f"{abs(value):0{n[axis + 'Leading'] + 1}}"
        halves.append("-" * (value < 0) + (letters if n[axis + "Type"] == "A" else digits))
    return n["sep"].join(halves if n["first"] == "H" else halves[::-1])


@pytest.mark.parametrize("seed", range(40))
def test_every_hex_lies_on_the_print_and_has_vassals_label(tmp_path, seed):
    pick = Random(seed).choice
    numbering = {key: pick(["true", "false"]) for key in ("hDescend", "vDescend", "stagger")}
    numbering |= {"first": pick("HV"), "hType": pick("NA"), "vType": pick("NNA"), "sep": pick(".-")}
    numbering |= {"hOff": pick([-2, 1, 24]), "vOff": pick([0, 1, 7])}
    numbering |= {"hLeading": pick([0, 1]), "vLeading": pick([0, 1, 2])}
    sideways, turned = pick([True, False]), pick([True, False])
    board = made.board("A", made.hexes(numbering, sideways=str(sideways).lower()))
    session, said = opened(tmp_path, board, layout="A/rev\t0\t0" if turned else "")
    grid, found = session.state.board.grid, set()
    for c in range(-2, 12):
        for r in range(-2, 12):
            x, y = (30 + 52 * c, 32 + 60 * r + 30 * (c % 2))[:: -1 if sideways else 1]
            if 0 <= x <= 520 and 0 <= y <= 360:
                found.add(cell := grid.cell(vassal_label(c, r, sideways, numbering)))
                assert grid.name(cell) == vassal_label(c, r, sideways, numbering)
                to_image, (u, v) = grid.to_image(), grid.centre(cell)
                centre = to_image.xx * u + to_image.dx, to_image.yy * v + to_image.dy
                assert centre == pytest.approx((520 - x, 360 - y) if turned else (x, y))
    assert (found, "labels" in said) == (set(grid.cells()), False)


def test_boards_that_abut_become_one_map(tmp_path):
    west = made.board("West", made.hexes())
    east = made.board("East", made.hexes({"hOff": 11}), image="east.png")
    files = {"images/east.png": made.png(520, 360, made.BLUE)}
    session, said = opened(tmp_path, west, east, layout="West\t0\t0\tEast\t1\t0", files=files)
    grid, image = session.state.board.grid, session.state.board.image
    assert centre_of(grid, grid.cell("1101")) == pytest.approx((550, 32))
    picture = images.decode(session.assets[image.asset].data)
    assert (picture.width, tuple(picture(900, 9)[:3]), "labels" in said) == (1040, made.BLUE, False)


def test_boards_with_numbers_of_their_own_are_reported(tmp_path):
    boards = (made.board(name, made.hexes()) for name in "AB")
    said = opened(tmp_path, *boards, layout="A\t0\t0\tB\t1\t0")[1]
    assert "its 0101 on the board “B” is 1101 here" in said


def test_squares_and_a_board_with_no_grid(tmp_path):
    labels = made.tag("SquareGridNumbering", hType="A", hOff=0, vLeading=0, vDescend="true", vOff=0)
    grid = opened(tmp_path, made.board("A", made.tag("SquareGrid", labels)))[0].state.board.grid
    assert (grid.kind, grid.name(cell_at(grid, (70, 20)))) == ("square", "B8")
    assert "plain squares" in opened(tmp_path, made.board("A"))[1]


@pytest.mark.skipif(not (SAMPLES / "vassal").is_dir(), reason="The samples are absent")
def test_a_real_module_with_sideways_hexes():
    path = SAMPLES / "vassal/ragnarok.vmod"
    state = formats.open_with_warnings(path, choice=Choice(setup="At Start"))[0].state
    assert (len(state.units), len(state.types), state.board.grid.kind) == (99, 34, "hex-pointy")
    assert [state.board.grid.name(u.at) for u in state.units.values() if not u.tray] == ["0101"]
