"""Setting a wargame's rules up from the Scenario panel."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from hexwright import user_data
from hexwright.ui.dialogs.rule_tables.dialog import RuleTablesDialog
from hexwright_engine.ruleset.edits import setup_edits
from hexwright_engine.session.session import Session


def test_a_preset_gets_a_pasted_combat_table_and_is_kept_for_another_map(gm, tmp_path):
    def paste_and_mend(dialog):
        page = dialog.tabs.currentWidget()
        rows = [f"{total}\tAR\t{'' if total == 4 else 'DE'}" for total in range(1, 7)]
        QApplication.clipboard().setText("\n".join(["\t1:1\t3:1", *rows]))
        gm.push("Paste a whole table", page)
        gm.push("OK", dialog)
        assert "Row 4 of the combat table has no result under 3:1" in page.status.text()
        assert (page.cells.currentRow(), page.cells.currentColumn()) == (4, 2)
        QApplication.clipboard().setText("EX\n")
        gm.keys("Ctrl+V")
        gm.push("OK", dialog)

    gm.load(Session(setup_edits.new_map("wargame")))
    rules = gm.show_panel(gm.docks.scenario).rules
    gm.push("Step losses", rules)
    gm.expect(RuleTablesDialog, paste_and_mend)
    gm.push("Combat table", rules)
    actions = {action.text(): action for action in rules.menu.actions()}
    gm.expect_file(tmp_path / "kept.toml")
    actions["Keep these rules for other maps…"].trigger()
    gm.load(Session(setup_edits.new_map("wargame")))
    gm.expect_file(tmp_path / "kept.toml")
    actions["Use the rules of another game…"].trigger()
    assert gm.state.tables["combat"][""]["rows"][3] == ["AR", "EX"]
    assert rules.summary.text() == "Combat from 1:1 to 3:1 on 1d6. Stacking limit: 2."


def test_a_column_of_the_combat_table_is_typed_with_enter(gm):
    def type_column(dialog):
        cells = dialog.tabs.currentWidget().cells
        cells.setCurrentCell(1, 1)
        for result in ("DE", "EX", "DR"):
            QTest.keyClick(cells, result[0])
            editor = cells.indexWidget(cells.currentIndex())
            QTest.keyClicks(editor, result[1:])
            QTest.keyClick(editor, Qt.Key.Key_Return)
            QApplication.processEvents()
        gm.push("OK", dialog)

    gm.load(Session(setup_edits.new_map("wargame")))
    rules = gm.show_panel(gm.docks.scenario).rules
    gm.push("Step losses", rules)
    gm.expect(RuleTablesDialog, type_column)
    gm.push("Combat table", rules)
    assert [row[0] for row in gm.state.tables["combat"][""]["rows"][:3]] == ["DE", "EX", "DR"]


def test_a_combat_table_with_spaces_between_its_cells_is_pasted(gm):
    def paste(dialog):
        rows = [f"{total}  AR DL+DR" for total in range(1, 7)]
        QApplication.clipboard().setText("\n".join(["Die 1:1 3:1", *rows]))
        gm.push("Paste a whole table", dialog.tabs.currentWidget())
        gm.push("OK", dialog)

    gm.load(Session(setup_edits.new_map("wargame")))
    rules = gm.show_panel(gm.docks.scenario).rules
    gm.push("Step losses", rules)
    gm.expect(RuleTablesDialog, paste)
    gm.push("Combat table", rules)
    assert gm.state.tables["combat"][""]["rows"] == [["AR", "DL+DR"]] * 6


def test_rules_are_kept_in_the_last_folder_at_first(gm, tmp_path):
    folders = []

    def look(dialog):
        folders.append(Path(dialog.directory().absolutePath()))
        dialog.reject()

    user_data.add_recent_file(tmp_path / "game.hexw")
    gm.load(Session(setup_edits.new_map("wargame")))
    rules = gm.show_panel(gm.docks.scenario).rules
    gm.expect(QFileDialog, look)
    next(each for each in rules.menu.actions() if each.text().startswith("Keep")).trigger()
    assert folders == [tmp_path]
