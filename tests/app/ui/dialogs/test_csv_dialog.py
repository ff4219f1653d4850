"""CSV in the window."""

import pytest

from hexwright import unit_libraries
from hexwright.ui.dialogs.csv_dialog import CsvExportDialog
from hexwright_engine.ruleset.edits import setup_edits
from hexwright_engine.session.session import Session
from support.paths import DATA
from support.window.encodings import expect_encoding

READ, WRITE = "Read units or a library from CSV…", "Write units or a library to CSV…"


def test_an_import_is_one_step_and_says_what_it_left_out(gm, tmp_path):
    gm.load(Session(setup_edits.new_map("skirmish")))
    path, before = tmp_path / "squad.csv", gm.state
    side = before.sides[0].id
    path.write_text(f"Side;Cell;Hit points;Mood\n{side};B2;30;grim\n{side};B3;40;\n")
    gm.expect_file(path)
    said = gm.expect_message()
    gm.pick("Map", "CSV files", READ)
    assert "2 added" in said[0]
    assert "Column D (Mood)" in said[0]
    assert [unit.values["hit_points"] for unit in gm.state.units.values()] == [30, 40]
    gm.keys("Ctrl+Z")
    assert gm.state == before


def test_the_libraries_stores_are_written(gm, tmp_path):
    gm.load(Session(setup_edits.new_map("air")))

    def choose(dialog):
        gm.choose(dialog.source, "All libraries")
        gm.choose(dialog.table, "Stores")
        gm.push("Write…", dialog)

    gm.expect(CsvExportDialog, choose)
    gm.expect_file(tmp_path / "stores.csv")
    gm.pick("Map", "CSV files", WRITE)
    header, *rows = (tmp_path / "stores.csv").read_text("utf-8-sig").splitlines()
    assert header.startswith("stores,type,guidance")
    assert any(",bomb," in row for row in rows)


def test_types_go_into_my_library_and_out_again(gm, tmp_path):
    gm.load(Session(setup_edits.new_map("skirmish")))
    path = tmp_path / "types.csv"
    path.write_text("type,hit points\nLamplighter,35\n")
    for answer, kept in (("Cancel", []), ("Save", ["Lamplighter"])):
        gm.expect_file(path)
        gm.expect_message(answer)
        gm.pick("Map", "CSV files", "Read CSV into my library…")
        assert list(unit_libraries.user_library().types) == kept
    assert not gm.state.types

    def choose(dialog):
        gm.choose(dialog.source, "My library")
        gm.choose(dialog.table, "Unit types")
        gm.push("Write…", dialog)

    gm.expect(CsvExportDialog, choose)
    gm.expect_file(tmp_path / "out.csv")
    gm.pick("Map", "CSV files", WRITE)
    _header, row = (tmp_path / "out.csv").read_text("utf-8-sig").splitlines()
    assert {"Lamplighter", "35"} <= set(row.split(","))


@pytest.mark.parametrize(
    ("file", "encoding", "names"),
    [
        ("hungarian-1250.csv", "Windows-1250", ["Győző", "Tűzmadár"]),
        ("russian-1251.csv", "Windows-1251", ["С-75", "Т-72"]),
    ],
)
def test_an_encoding_is_asked_for_and_never_guessed(gm, file, encoding, names):
    gm.load(Session(setup_edits.new_map("air")))
    gm.expect_file(DATA / "encodings" / file)
    expect_encoding(gm, encoding, "Cancel")
    gm.pick("Map", "CSV files", READ)
    assert not gm.state.units

    gm.expect_file(DATA / "encodings" / file)
    shown = expect_encoding(gm, encoding)
    gm.expect_message()
    gm.pick("Map", "CSV files", READ)
    assert names[0] in shown[0]
    assert [unit.values["name"] for unit in gm.state.units.values()] == names
