"""C7 in the window: army lists typed, read from CSV, and read by a player."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from hexwright.ui.dialogs.rosters import RosterDialog
from support.window.driver import LEFT
from support.window.encodings import expect_encoding


@pytest.fixture
def campaign(gm, examples):
    gm.open(examples / "campaign-armies.toml")
    return gm


def in_dialog(gm, use, button="OK"):
    gm.expect(RosterDialog, lambda dialog: (use(dialog), gm.push(button, dialog)))
    gm.pick("Map", "Army lists…")


def click_cell(dialog, row):
    dialog.activateWindow()
    QApplication.processEvents()
    spot = dialog.table.visualRect(dialog.table.model().index(row, 0)).center()
    QTest.mouseClick(dialog.table.viewport(), LEFT, pos=spot)


def type_on(text):
    """Key by key, as the focus moves from cell to cell."""
    keys = {"\t": Qt.Key.Key_Tab, "\n": Qt.Key.Key_Return}
    for letter in text:
        QTest.keyClick(QApplication.focusWidget(), keys.get(letter, letter))
        QApplication.processEvents()


def lists(gm):
    return gm.state.tables.get("lists", {})


def test_c7_a_list_is_typed_judged_at_once_and_kept_in_spite_of_a_breach(campaign):
    def write(dialog):
        campaign.type_in(dialog.faction, "Marsh Clans")
        QTest.mouseClick(dialog.tabs, LEFT, pos=dialog.tabs.tabRect(1).center())
        click_cell(dialog, 0)
        type_on("<b>Boss\thq\t120\tWardens\te\t450\n")
        assert "570 of 1000 points" in dialog.totals.text()
        assert "within its limits" in dialog.verdict.text()
        type_on("\tBikers\tf\t60\n")
        assert "Attack Force: 510 EFH points, at most 500 (Rule C7)" in dialog.verdict.text()
        click_cell(dialog, 1)
        campaign.keys("Del")
        assert "within its limits" in dialog.verdict.text()
        click_cell(dialog, 2)
        type_on("Mob\t\t900")  # Still being typed when OK is pressed.

    in_dialog(campaign, write)
    picks = ["HQ: <b>Boss (120)", "Fast attack: Bikers (60)", "Troops: Mob (900)"]
    assert lists(campaign) == {"purple": {"faction": "Marsh Clans", "attack_force": picks}}
    campaign.keys("Ctrl+Z")
    assert lists(campaign) == {}


def test_csv_is_read_and_a_faulty_one_changes_nothing(campaign, tmp_path):
    good, bad = tmp_path / "good.csv", tmp_path / "bad.csv"
    good.write_text("Size;Name;Slot;Points\n3;Вожак;HQ;1 600\n", "cp1251")
    bad.write_text("Name,Slot,Points\nBoss,HQ,120\nSpears,Troops,many\n")

    def read(dialog):
        campaign.choose(dialog.side, "Orange")
        campaign.expect_file(good)
        expect_encoding(campaign, "Windows-1251")
        campaign.push("Read CSV…", dialog)
        assert dialog.message.text() == "Read for Orange: Army."
        assert "Army: 1600 points, at most 1500" in dialog.verdict.text()
        campaign.expect_file(bad)
        said = campaign.expect_message()
        campaign.push("Read CSV…", dialog)
        assert "line 3: Points must be a whole number" in said[0]

    in_dialog(campaign, read)
    assert lists(campaign) == {"orange": {"army": ["HQ: Вожак (1600)"]}}


def test_cancelling_asks_before_it_discards_what_was_typed(campaign):
    def write(dialog):
        campaign.type_in(dialog.faction, "Marsh Clans")
        campaign.expect_message("Discard")

    in_dialog(campaign, write, "Cancel")
    assert lists(campaign) == {}


def test_a_player_reads_their_own_lists_and_only_the_faction_of_others(gm, examples, tmp_path):
    text = 'seating = "hotseat"\n' + (examples / "campaign-armies.toml").read_text("utf-8")
    for side, faction in (("purple", "Marsh Clans"), ("orange", "Elves")):
        text += f'[lists.{side}]\nfaction = "{faction}"\npatrol = ["HQ: {faction} boss (1)"]\n'
    (tmp_path / "seats.toml").write_text(text, "utf-8")
    gm.open(tmp_path / "seats.toml")
    gm.keys("F5", "F6")
    gm.choose_seat("Orange")

    def look(dialog):
        click_cell(dialog, 0)
        type_on("x\n")
        gm.keys("Del")
        assert [pick.name for pick in dialog.table.picks] == ["Elves boss"]
        assert len(dialog.findChildren(QPushButton)) == 1
        gm.choose(dialog.side, "Purple")
        assert (dialog.faction.text(), dialog.table.picks) == ("Marsh Clans", ())

    in_dialog(gm, look, "Close")


def test_other_rules_have_no_army_lists(gm, examples):
    gm.open(examples / "air-turn.toml")
    assert not gm.window.menus.actions["rosters"].isVisible()
