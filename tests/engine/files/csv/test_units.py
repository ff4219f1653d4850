"""Units and libraries, from and to CSV."""

import csv
import io
import json
from pathlib import Path

import pytest
from msgspec.structs import replace

import hexwright_maps
from hexwright.cli import main
from hexwright.unit_libraries import shipped_library
from hexwright_engine.errors import FileError
from hexwright_engine.files.csv.units import schema
from hexwright_engine.files.csv.units.reader import read_csv
from hexwright_engine.files.csv.units.writer import write_csv
from hexwright_engine.files.formats import open_game
from hexwright_engine.model.state import Side, Unit
from hexwright_engine.ruleset.edits import setup_edits

MAPS = Path(hexwright_maps.__file__).parent
AIR = replace(setup_edits.new_map("air"), sides=(Side("blue"), Side("red", "Raiders")), players=())
PLAIN = "id,side,at,name,speed\nF1,blue,C3,Сокол,4\nF2,red,D5,Беркут,5\n"


@pytest.fixture
def read(tmp_path):
    def read(content, state=AIR):
        path = tmp_path / "in.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_csv(path, state, shipped_library())

    return read


@pytest.fixture
def written(tmp_path):
    def written(state, sheet):
        write_csv(state, sheet, tmp_path / "out.csv")
        return (tmp_path / "out.csv").read_bytes()

    return written


@pytest.mark.parametrize(
    "name", ["2-harbour-strike", "5-four-banners", "7-the-customs-yard", "9-the-road-to-orrin"]
)
def test_every_sheet_of_every_game_comes_back_as_it_was(read, written, name):
    state = open_game(MAPS / f"{name}.toml").state
    for sheet in schema.section_titles(state):
        if written(state, sheet).count(b"\n") > 1:
            again = read(written(state, sheet), state)
            assert (again.section, again.left_out, again.edit.state) == (sheet, [], state)
    tables = {key: entries for key, entries in state.tables.items() if key != "goals"}
    players = tuple(replace(player, units=()) for player in state.players)
    bare = replace(state, units={}, players=players, tables=tables)
    assert read(written(state, "units"), bare).edit.state.units == state.units


def test_the_shipped_library_comes_back_into_an_empty_map(read, written):
    state = read(written(shipped_library(), "stores")).edit.state
    state = read(written(shipped_library(), "types"), state).edit.state
    assert (state.types, state.tables["stores"]) == (
        shipped_library().types,
        shipped_library().tables["stores"],
    )


@pytest.mark.parametrize(
    "content",
    [
        PLAIN.replace(",", ";").encode("utf-32"),
        PLAIN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        PLAIN.encode("utf-8-sig"),
        "Order of battle, day 1,,,\n,,,,\n" + PLAIN.replace("\nF2", "\n,,,,\n\nF2"),
        "```csv\n" + PLAIN.replace(",4", ",４") + "```\n",
        "sep=;\n" + PLAIN.replace(",", ";"),
        'ID, Side ,Hex,NAME,"Speed (hexes)"\nF1,BLUE,c3,Сокол,"4,0"\nF2,raiders,d5,Беркут,5.0\n',
    ],
)
def test_it_is_read_however_it_was_saved(read, content):
    assert read(content).edit.state.units == {
        "F1": Unit("F1", "aircraft", (2, 2), "blue", "", {"name": "Сокол", "speed": 4}),
        "F2": Unit("F2", "aircraft", (3, 4), "red", "", {"name": "Беркут", "speed": 5}),
    }


@pytest.mark.parametrize("text", ["=1+1", "+7", "-x", "@A1", "'=1", "''-", "'tis", 'a,\n"b",c,d'])
def test_text_stays_text(read, written, text):
    state = AIR.with_units(Unit("=F", "aircraft", (0, 0), "blue", "", {"name": text}))
    data = written(state, "units")
    cells = [cell for row in csv.reader(io.StringIO(data.decode())) for cell in row]
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]
    assert read(data).edit.state.units == state.units


def test_a_row_changes_only_what_it_has_columns_for(read):
    state = read(PLAIN).edit.state
    again = read("id,speed,altitude\nf1,,7\n", state)
    assert again.edit.state.units["F1"].values == {"name": "Сокол", "altitude": 7}
    assert (again.added, again.changed, len(again.edit.state.units)) == (0, 1, 2)


def test_types_and_stores_come_from_the_library_and_ids_are_made_up(read):
    name, each = next((n, t) for n, t in shipped_library().types.items() if t.values.get("stores"))
    state = read(f"type,side,at\n{name.upper()},blue,A1\n{name},blue,A2\n").edit.state
    assert [unit.type for unit in state.units.values()] == [name, name]
    assert state.tables["stores"].keys() == each.values["stores"].keys()


def test_units_with_names_are_not_taken_for_goals(read):
    got = read("name,type,side,at\nKite,,blue,A1\n")
    assert [unit.values for unit in got.edit.state.units.values()] == [{"name": "Kite"}]


def test_stores_are_read_as_people_type_them(read):
    got = read("Name,Type,Range,Accuracy\n,,hexes,points\nDart,Rocket pod,2-8,(1)\n")
    dart = {"type": "rockets", "range": [2, 8], "accuracy": -1}
    assert (got.edit.state.tables, len(got.left_out)) == ({"stores": {"Dart": dart}}, 1)


def test_a_label_that_lost_its_zero_is_found(read):
    state = AIR.with_board(grid=replace(AIR.board.grid, label_style="0101"))
    assert read("id,side,at\nF,blue,304\n", state).edit.state.units["F"].at == (2, 3)


def test_what_is_left_out_is_said(read):
    got = read("id,side,at,sped,hit_points\nFirst wave\nF1,blue,C3,4,20\nTotal,,,4,20\n")
    assert list(got.edit.state.units) == ["F1"]
    for said, words in zip(
        got.left_out, ["D (sped)", "E (hit_points)", "Row 2", "Row 4"], strict=True
    ):
        assert words in said


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        ("Title\n\n" + PLAIN.replace(",5", ",fast"), "Row 5, column E (speed): “fast” is not a"),
        pytest.param(PLAIN.replace(",5", "," + "9" * 400), "too large a number", id="huge"),
        (PLAIN.replace("D5", "ZZ99"), "Row 3, column C (at): ZZ99 is off the map"),
        (PLAIN.replace("red", "rde"), "Row 3, column B (side): There is no side"),
        (PLAIN.replace("red", ""), "Row 3, column B (side): Unit F2: It needs a side"),
        (PLAIN.replace("F2", "f1"), "Row 3, column A (id): “F1” is already in row 2"),
        (PLAIN.replace("Беркут", "a, b"), "Row 3: The row has more cells"),
        (PLAIN.replace("Сокол", '"Сокол'), "line 2: A quotation mark"),
        ("id,side,at,stores\nF,blue,A1,2 x Pie\n", "Row 2, column D (stores)"),
        ("id,side,at,health\nF,blue,A1,1.000\n", "thousands or a fraction"),
        ("id,side,at,hex\nF,blue,A1,A2\n", "mean the same"),
        ("type,range,damage,anti_air\nbomb,0,3,no\n", "a column called “name”"),
        ("id,side,at\n", "no rows"),
        ("one,two\n1,2\n", "No header"),
    ],
)
def test_a_fault_is_named_with_its_place(read, content, fault):
    with pytest.raises(FileError) as raised:
        read(content)
    assert fault in str(raised.value)


def test_export_gives_a_side_only_the_units_that_it_knows(tmp_path, capsys):
    path, out = MAPS / "2-harbour-strike.toml", tmp_path / "units.csv"
    game = open_game(path)
    side = game.state.sides[0].id
    assert main(["export", str(path), str(out), "--as", side, "--json"]) == 0
    ids = {row["id"] for row in csv.DictReader(io.StringIO(out.read_text("utf-8-sig")))}
    assert ids == game.view(side).units.keys() < game.state.units.keys()
    assert json.loads(capsys.readouterr().out)["rows"] == len(ids)
