"""The page of house rules, and how a change in mid-game is told."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QSpinBox

from hexwright.ui.dialogs.house_rules.dialog import HouseRulesDialog
from hexwright_engine.files.formats import open_game, save_game
from hexwright_engine.ruleset.edits import table_edits
from support.games import wargames
from support.games.builders import STORES, bandit, game, jet, play
from support.games.hotseat import begun_mission
from support.window.driver import LEFT
from support.window.publishing import report


def on_page(gm, steps, button="OK"):
    gm.expect(HouseRulesDialog, lambda dialog: (steps(dialog), gm.push(button, dialog)))
    gm.keys("Ctrl+,")


def shown(dialog):
    return [key for key, row in dialog.form.rows.items() if row.isVisible()]


def test_search_marks_reset_and_the_link_to_the_rule(gm):
    gm.load(game(jet(), options={"sector": 60, "turn_limit": 5}))

    def steps(dialog):
        row = dialog.form.rows["sector"]
        gm.type_in(dialog.search, "a18")
        assert shown(dialog) == ["sector"]
        for _stop in ("Only changed", "Reset all", "Sector"):
            QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Tab)
        assert dialog.focusWidget() is row.editor.findChild(QSpinBox)
        assert (row.mark.isVisible(), row.default.text()) == (True, "Default: 120")
        QTest.mouseClick(row.link, LEFT, pos=QPoint(8, row.link.height() // 2))
        assert (dialog.reference.isVisible(), dialog.reference.number) == (True, "A18")
        dialog.reference.close()
        QTest.mouseClick(row.reset, LEFT)
        assert (row.mark.isVisible(), row.editor.findChild(QSpinBox).value()) == (False, 120)
        gm.type_in(dialog.search, "no such thing")
        assert dialog.form.empty_label.isVisible()
        gm.type_in(dialog.search, "")
        gm.push("Only changed (1)", dialog)
        assert shown(dialog) == ["turn_limit"]

    on_page(gm, steps)
    assert gm.state.options == {"turn_limit": 5}
    on_page(gm, lambda dialog: gm.push("Reset all", dialog), "Cancel")
    assert gm.state.options == {"turn_limit": 5}
    on_page(gm, lambda dialog: gm.push("Reset all", dialog))
    assert gm.state.options == {}
    assert "House rule:" not in report(gm.editor.session, "gm")  # The game had not begun.


def test_changes_in_mid_game_are_in_the_history_and_the_players_report(gm, examples, tmp_path):
    gm.open(examples / "campaign-supply.toml")
    gm.keys("F5")
    gm.give("done gm")

    def steps(dialog):
        rows = dialog.form.rows
        gm.type_in(rows["costs.conquer"].editor, 3, enter=False)
        gm.type_in(rows["odds"].editor.findChildren(QSpinBox)[5], 55, enter=False)

    on_page(gm, steps)
    told = [
        "House rule: “AP for each action › Conquest” (Rule C14) was 2, and is now 3.",
        "› Defender 2 › Attacker 2” (Rule C23) was 50, and is now 55.",
    ]
    save_game(gm.editor.session, tmp_path / "game.hexw")
    for text in ("\n".join(gm.history), report(open_game(tmp_path / "game.hexw"), "public")):
        assert [line for line in told if line not in text] == []
        assert text.count("House rule:") == 2
    gm.pick("Edit", "Undo")
    assert "House rule:" not in report(gm.editor.session, "public")


def test_a_player_reads_them_and_cannot_change_them(gm):
    gm.load(begun_mission("hotseat", options={"sector": 60}))
    gm.push("I am Ann")

    def steps(dialog):
        row = dialog.form.rows["sector"]
        assert row.mark.isVisible()
        assert not any([row.editor.isEnabled(), row.reset.isVisible(), dialog.rules.isEnabled()])

    on_page(gm, steps, "Close")


def test_a_change_to_a_secret_store_is_told_only_to_those_who_know_it():
    session = game(jet(at="A21"), bandit(at="U1", stores={"far": 1}), stores=STORES)
    play(session, "blue dice d6")
    session.edit(
        table_edits.set_entry(session.state, "stores", "far", {**STORES["far"], "damage": 5})
    )
    session.edit(table_edits.set_entry(session.state, "figures", "cobra", {"speed": -3}))
    assert "far › Damage” was 2, and is now 5." in report(session, "red")
    assert "far" not in report(session, "blue")
    assert "(Rule A14) was -2, and is now -3." in report(session, "blue")


def test_no_choice_and_no_rule_is_cut_off(gm):
    gm.load(wargames.wargame(wargames.blue("a", "C4")))

    def steps(dialog):
        for row in (row for row in dialog.form.rows.values() if row.isVisible()):
            assert row.link.sizeHint().width() <= row.link.width()
            for box in row.findChildren(QComboBox):
                texts = map(box.itemText, range(box.count()))
                assert max(map(box.fontMetrics().horizontalAdvance, texts)) < box.width() - 24

    on_page(gm, steps)
