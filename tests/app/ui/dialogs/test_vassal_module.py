"""Opening a VASSAL module in the window, and giving its counters strengths."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QMessageBox

from hexwright.ui.dialogs.strengths import StrengthsDialog
from hexwright.ui.dialogs.vassal_module import ModuleDialog
from hexwright.ui.panels.edit.library_rows import library_rows
from support.files import vassal_modules as made


def test_a_set_up_is_chosen_and_its_counters_become_formations(gm, qtbot, tmp_path):
    def click_row(names, row):
        centre = names.visualItemRect(names.item(row)).center()
        qtbot.mouseClick(names.viewport(), Qt.MouseButton.LeftButton, pos=centre)

    def choose(dialog):
        assert dialog.setups.currentRow() == 1
        click_row(dialog.setups, 2)
        qtbot.waitUntil(lambda: "lost.vsav" in dialog.summary.text(), timeout=20_000)
        assert not dialog.open_button.isEnabled()
        click_row(dialog.setups, 1)
        qtbot.waitUntil(lambda: "on the map: 3" in dialog.summary.text(), timeout=20_000)
        gm.expect(QMessageBox, summary)
        gm.push("Open", dialog)

    def summary(box):
        assert "“Table”" in box.text()
        gm.expect(StrengthsDialog, fill_in)
        gm.push("Strengths and sides…", box)

    def fill_in(dialog):
        def type_strengths(text):
            qtbot.keyClick(dialog.table, text[0])
            editor = dialog.table.findChildren(QLineEdit)[-1]
            qtbot.keyClicks(editor, text[1:])
            qtbot.keyClick(editor, Qt.Key.Key_Return)
            qtbot.waitUntil(lambda: dialog.table.state() != dialog.table.State.EditingState)

        assert dialog.table.currentItem().text() == "4-3-2"
        type_strengths("5-x")
        gm.push("OK", dialog)
        assert "“5-x” is not an attack" in dialog.message.text()
        type_strengths("5 5 3")
        assert dialog.table.currentItem().text() == "3-3-6"
        gm.push("Switch the rules to “Wargame”", dialog)

    gm.expect_file(made.write(tmp_path / "game.vmod", made.full_build_file()))
    gm.expect(ModuleDialog, choose)
    gm.keys("Ctrl+O")
    guards = gm.state.types["Guards 4-3-2"]
    assert (gm.state.rules, guards.kind, guards.values["movement"]) == ("wargame", "formation", 3)
    groups = {row.entry.name: row.listing.group for row in library_rows(gm.state, "north")}
    assert groups["Horse"] == "South"


def test_a_saved_game_opens_with_the_module_beside_it(gm, tmp_path):
    made.write(tmp_path / "game.vmod", made.full_build_file())
    (tmp_path / "turn.vsav").write_bytes(made.save(made.full_save_text()))
    gm.expect_file(tmp_path / "turn.vsav")
    gm.expect_message()
    gm.keys("Ctrl+O")
    assert len(gm.state.units) == 3


@pytest.mark.themed
def test_the_rows_of_the_set_ups_do_not_overlap(gm, tmp_path):
    rows = []

    def measure(dialog):
        rows.extend(dialog.setups.visualItemRect(dialog.setups.item(row)) for row in (0, 1))
        gm.push("Cancel", dialog)

    gm.expect_file(made.write(tmp_path / "game.vmod", made.full_build_file()))
    gm.expect(ModuleDialog, measure)
    gm.keys("Ctrl+O")
    assert rows[0].bottom() < rows[1].top()
