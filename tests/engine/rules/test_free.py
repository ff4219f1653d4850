"""Free play's counters."""

import pytest
import pyvips

from hexwright_engine.errors import FileError, IllegalOrder, InvalidValue
from hexwright_engine.files.csv.units.reader import read_csv
from hexwright_engine.files.csv.units.writer import write_csv
from hexwright_engine.files.scenario import reader, writer
from hexwright_engine.model import records
from hexwright_engine.model.state import State, Unit
from hexwright_engine.ruleset import gm_orders, stacks
from hexwright_engine.ruleset.edits import board_edits, setup_edits
from hexwright_engine.ruleset.views import counter_of, view_of
from hexwright_engine.session.seat_client import SeatClient
from hexwright_engine.session.seats import Seat
from support.games.builders import play
from support.games.cardboard import SCENARIO, cardboard_game


@pytest.mark.parametrize(
    ("name", "face", "label"),
    [
        ("4-6-7", "4-6-7", ""),
        ("10-12-8", "10-12-8", "10-12-8"),
        ("C1000", "C1000", ""),
        ("Sir Kay", "SK", "Sir Kay"),
        ("Tanks", "Tan", "Tanks"),
        ("Guards 4-6-7", "Gua", "Guards 4-6-7"),
        ("10-12-8-14", "", "10-12-8-14"),
    ],
)
def test_a_counters_face_never_shows_part_of_a_number(name, face, label):
    unit = Unit("C1", "counter", (0, 0), values={"name": name})
    counter = counter_of(setup_edits.new_map("free"), unit)
    assert (counter.style.text, counter.label) == (face, label)


@pytest.fixture
def game(tmp_path):
    return cardboard_game(tmp_path)


def stack(game, label):
    return "".join(u.id for u in stacks.stack_in(game.state, game.state.board.grid.cell(label)))


def face(state, name):
    return counter_of(state, state.units[name]).style.printed


def test_counters_arrive_on_top_in_their_order_but_under_markers(game):
    play(game, "d move E2", "a stack", "c stack under b")
    assert (stack(game, "E2"), stack(game, "C4")) == ("dm", "cba")
    play(game, "a move E2 with c")
    assert (stack(game, "E2"), stack(game, "C4")) == ("dcam", "b")
    with pytest.raises(IllegalOrder, match="2nd is not stacked with 1st"):
        play(game, "b stack under a")


def test_a_back_has_its_own_numbers_and_the_fronts_name(game):
    assert face(game.state, "a").values == "4-4-3"
    play(game, "a flip")
    back = face(game.state, "a")
    assert (back.values, back.name, back.back) == ("2-2-0", "1st", True)


def test_the_other_side_learns_nothing_of_face_down_and_hidden_counters(game, tmp_path):
    other = SCENARIO.replace('type = "guns", at = "H4", name = "Big Bertha"', 'at = "H4"')
    other = cardboard_game(tmp_path, other.replace('"H4", hidden', '"A1", hidden'))
    play(game, "s move H5", "r flip", "s move H4", "t move G4", "t move H4")
    play(other, "t move G4", "t move H4")
    one, two = (SeatClient(each, Seat("blue")) for each in (game, other))
    assert one.view == two.view
    assert one.report() == two.report()
    assert face(one.view, "r").face_down
    assert face(view_of(game.state, "red"), "r").values == "9-1-1"
    play(game, "r reveal with s")
    assert [face(one.view, name).values for name in "rs"] == ["9-1-1"] * 2


def test_other_rules_refuse_a_secret_that_they_would_not_keep(game):
    with pytest.raises(InvalidValue, match="Unit r: Only free play keeps"):
        game.edit(setup_edits.set_settings(game.state, "", "air", {}))


def write_pictures(folder, *names):
    for width, name in enumerate(names, 8):
        pyvips.Image.black(width, 8).write_to_file(str(folder / name))


def test_pictures_stacks_trays_and_charts_are_stored(tmp_path):
    write_pictures(tmp_path, "f.png", "b.png", "m.png", "crt.png")
    own = 'own = { picture = "f.png", back_picture = "b.png", mask_picture = "m.png" }\n'
    game = cardboard_game(tmp_path, f'{SCENARIO}{own}[charts.Combat]\npicture = "crt.png"')
    play(game, "a stack", "b tray eliminated")
    (path := tmp_path / "copy" / "game.toml").parent.mkdir()
    writer.write(game.state, game.assets, path)
    again = reader.read(path.read_bytes(), path)[0]
    assert (again.state.units, again.state.tables) == (game.state.units, game.state.tables)
    assert len(again.assets) == 4
    assert records.from_records(records.to_records(game.state)).units == game.state.units
    assert view_of(game.state, "red").tables == game.state.tables


def test_a_sheet_without_cells_fills_a_tray_and_brings_its_pictures(game, tmp_path):
    write_pictures(tmp_path, "front.png")
    sheet = tmp_path / "counters.csv"
    header = "Name,Side,Symbol,Size mark,Attack,Defence,Movement,Picture\n"
    sheet.write_text(f"{header}7th,Red,Cavalry,Regiment,3,2,8,\nHQ,Red,,,,,,front.png\n")
    imported = read_csv(sheet, game.state, State("free"))
    state = imported.edit.state
    seventh, hq = (unit for unit in state.units.values() if unit.tray == "unplaced")
    printed = face(state, seventh.id)
    assert (printed.unit_symbol, printed.echelon, printed.values) == (
        "cavalry",
        "regiment",
        "3-2-8",
    )
    assert [hq.values["picture"]] == [picture.key() for picture in imported.pictures]
    write_csv(state, "units", sheet)
    assert read_csv(sheet, state, State("free"), [hq.values["picture"]]).changed == 0
    sheet.write_text(f"{header}HQ,Red,,,,,,gone.png\n")
    with pytest.raises(FileError, match=r"Picture.*gone\.png"):
        read_csv(sheet, game.state, State("free"))


def test_a_counter_in_a_tray_does_not_keep_a_cell_on_the_map(game):
    game.edit(board_edits.set_grid(game.state, game.state.board.grid.grown(left=-1)))
    assert (game.state.board.grid.columns, game.state.units["d"].tray) == (9, "Reserve")


def test_no_side_is_offered_to_a_bot_since_free_play_has_none(tmp_path):
    state = cardboard_game(tmp_path).state
    assert state.sides
    labels = [choice.label for choice in gm_orders.choices(state, None, None)]
    assert not [label for label in labels if label.startswith("Let the game run")]
