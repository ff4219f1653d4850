"""Seats, the curtain, play with no GM, and the second screen."""

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QPushButton

from hexwright.ui.dialogs.type_editor.dialog import TypeEditorDialog
from hexwright.ui.panels.play.turn_strip import TurnStrip
from hexwright_engine.files import formats
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.edits import setup_edits
from support.games.builders import game, play
from support.games.hotseat import begun_mission, mission
from support.window.driver import LEFT, Picture

BOTS = [{"id": "blue"}, {"id": "red", "control": "bot"}]


@pytest.fixture
def table(gm):
    gm.seats = gm.ui.top_bar.seats
    return gm


@pytest.fixture
def ann(table):
    table.load(begun_mission("hotseat"))
    table.push("I am Ann")
    return table


def curtain(table):
    return table.ui.curtain.heading.text() if table.ui.curtain.isVisible() else None


def onward(table):
    return table.seats.advance_button.text() if table.seats.advance_button.isVisible() else None


class Witness(QObject):
    """Notes whose view a map has each time that it is painted."""

    def __init__(self, canvas):
        super().__init__(canvas)
        self.viewers, self._view_state = set(), canvas.view_state
        canvas.viewport().installEventFilter(self)

    def eventFilter(self, _watched, event):
        if event.type() in (QEvent.Type.Paint, QEvent.Type.Show):
            self.viewers.add(self._view_state.render_model.view.viewer)
        return False


def test_a_turn_goes_round_the_table(table):
    table.load(mission("gm"))
    table.keys("F5")
    assert onward(table) is None
    table.choose(table.seats.seating, "Hotseat, with a GM")
    table.push("Pass to Ann")
    assert curtain(table) == "Pass the computer to Ann"
    table.keys("Return")
    assert (table.view_state.viewer, onward(table)) == ("blue", None)
    assert table.history == ["Change who sits at the computer"]

    table.push("Hand in for Ann")
    table.settle()  # They know the same, so no curtain comes.
    assert (curtain(table), table.seats.seat.currentText()) == (None, "Bo")
    table.push("Hand in for Bo")
    assert any("(2) flies" in line for line in table.history)
    assert (table.view_state.viewer, onward(table)) == ("blue", "Pass to Red")
    table.keys("F6")
    table.push("I am Red")
    assert "Z9" in table.view_state.view.units


@pytest.mark.parametrize("rules", registry.rule_sets())
def test_every_rule_set_can_be_played_with_no_gm(table, rules):
    grid = {"kind": registry.rule_sets()[rules].grids[0]}
    units = {"id": "U1", "side": "blue", "at": "C9"}, {"id": "U2", "side": "red", "at": "R9"}
    witness = Witness(table.canvas)
    table.load(game(*units, rules=rules, grid=grid, seating="no-gm"))
    assert (table.view_state.viewer, curtain(table)) == ("blue", None)
    finish = "Hand in for"
    if rules == "skirmish":
        table.give("U1 end")  # The first order settles who starts.
        finish = "End the turn of"
    if rules == "wargame":
        table.push("End the movement of Blue")
        finish = "End the combat of"
    table.push(f"{finish} Blue")
    table.settle()
    if rules == "air":  # The aircraft have flown, which their player is left to watch.
        table.push("Pass to Red")
    if rules == "skirmish":
        table.expect_message("End the turn of Red")
    if not table.editor.session.have_same_knowledge("blue", "red"):
        table.push("I am Red")
    if rules == "wargame":
        table.push("End the movement of Red")
    table.push(f"{finish} Red")
    assert table.state.turn == 2
    assert witness.viewers == {"blue", "red"}


def test_the_curtain_shows_nothing_of_the_last_seat_and_leaves_nothing_behind(ann):
    def pass_to_red():
        ann.choose(ann.seats.seat, "Red")
        hidden = ann.window.grab().toImage()
        ann.push("I am Red")
        return hidden, Picture(ann.window, ann.canvas)

    clean = pass_to_red()
    ann.choose(ann.seats.seat, "Ann")
    ann.push("I am Ann")
    ann.keys("Ctrl+Shift+C", "F1")
    ann.type_in(ann.docks.reference.search, "stall")
    ann.click("E18")
    ann.keys(*["Ctrl+="] * 4)
    ann.hover("E15")
    ann.type_in(ann.docks.history.line, "P2 fly at dawn")
    assert ann.notice
    assert pass_to_red() == clean
    assert [each for each in QApplication.topLevelWidgets() if each.isVisible()] == [ann.window]
    assert not ann.docks.history.line.isUndoAvailable()
    ann.keys("F1")
    assert ann.docks.reference.search.text() == ""


def test_no_key_reaches_the_game_behind_the_curtain(ann):
    ann.choose(ann.seats.seat, "The GM")
    before, picture = ann.state, ann.window.grab().toImage()
    leaving = ("open", "close", "quit", "new-file", "new-clipboard", "new-generated", "new-white")
    for action in ann.window.findChildren(QAction):
        if action.objectName() not in leaving and not action.shortcut().isEmpty():
            assert not action.isEnabled(), action.text()
            ann.keys(action.shortcut())
    assert ann.state is before
    assert ann.window.grab().toImage() == picture


def test_a_saved_game_is_whole_and_reopens_at_the_curtain(ann, tmp_path):
    ann.save_as(tmp_path / "game.hexw")
    assert "Z9" in formats.open_game(tmp_path / "game.hexw").state.units
    ann.keys("Ctrl+W")
    witness = Witness(ann.canvas)
    ann.open(tmp_path / "game.hexw")
    assert (curtain(ann), witness.viewers) == ("Pass the computer to Ann", set())
    ann.choose_seat("Red")
    assert witness.viewers == {"red"}


def test_a_recovered_game_comes_back_at_the_curtain(ann, start_window):
    ann.give("done blue")
    ann.storage._working_copy.release()  # As a crash would.
    again = start_window()
    again.push("Recover")
    assert curtain(again) == "Pass the computer to Red"


def test_edit_is_reached_from_a_seat_only_through_the_curtain(ann):
    ann.keys("F5")
    assert curtain(ann) == "Pass the computer to the GM"
    ann.choose_seat("Ann")
    assert ann.ui.top_bar.play.isChecked()
    ann.push("Edit")
    ann.push("I am the GM")
    assert (ann.view_state.playing, ann.view_state.viewer) == (False, "gm")


def test_so_is_a_game_that_the_gm_runs(ann):
    witness = Witness(ann.canvas)
    ann.choose(ann.seats.seating, "The GM runs it all")
    assert curtain(ann) == "Pass the computer to the GM"
    assert "gm" not in witness.viewers


def test_a_gm_comes_into_a_game_with_none_only_on_the_record(table):
    table.load(begun_mission("no-gm"))
    assert "The GM" not in [each.text() for each in table.ui.curtain.findChildren(QPushButton)]
    table.push("I am Ann")
    assert table.seats.seat.findText("The GM") < 0
    table.expect_message("Cancel")
    table.push("Edit")
    assert (table.state.seating, table.ui.top_bar.play.isChecked()) == ("no-gm", True)

    table.expect_message("Bring in a GM")
    table.keys("F5")
    table.push("I am the GM")
    table.keys("Ctrl+Z")
    assert table.state.seating == "hotseat"
    assert "Take back" in table.notice
    table.keys("F5")
    table.choose(table.seats.seating, "Hotseat, with no GM")
    table.push("I am Ann")
    assert table.history.count("Change who sits at the computer") == 2


def test_an_author_edits_a_scenario_with_no_gm_and_keeps_it_so(table):
    table.load(mission("no-gm"))
    table.keys("F5")
    table.push("I am the GM")
    table.keys("F5")
    assert (curtain(table), table.state.seating) == ("Pass the computer to Ann", "no-gm")
    assert not table.storage.modified


def test_what_was_left_for_the_gm_does_not_stop_a_game_with_none(table):
    session = mission("hotseat", sides=BOTS)
    session.present = frozenset(["gm"])
    play(session, "done blue")
    assert [each.who for each in session.rules.decisions(session.state)] == ["gm"]
    session.edit(setup_edits.set_seating(session.state, "no-gm"))
    table.load(session)
    table.keys("Return")
    assert table.seats.seat.findText("red") < 0
    table.push("Play on")
    assert (table.state.turn, table.view_state.viewer, onward(table)) == (2, "blue", None)


def test_a_bot_with_the_first_turn_does_not_wait_for_a_gm_who_is_not_there(table):
    units = {"id": "U1", "side": "blue", "at": "C9"}, {"id": "U2", "side": "red", "at": "R9"}
    table.load(game(*units, rules="wargame", sides=BOTS[::-1], seating="no-gm"))
    prompt = table.window.findChild(TurnStrip).prompt
    assert "Play on" in prompt.text()
    table.push("Play on")
    assert "Click a unit" in prompt.text()


def test_everyone_sees_the_result(table):
    goals = {"home": {"side": "blue", "type": "reach", "at": "C14", "units": ["P1"]}}
    table.load(begun_mission("no-gm", goals=goals))
    table.push("I am Ann")
    table.give("done blue")
    table.keys("F6", "Return")
    table.push("Hand in for Red")
    table.push("Show everyone the result")
    result = table.editor.session.rules.result(table.view_state.view)
    shown = [label.text() for label in table.window.findChildren(QLabel) if label.isVisible()]
    assert result.lines[0] in shown
    assert (table.view_state.viewer, onward(table)) == ("public", None)


def test_a_player_undoes_their_own_order_but_not_a_reveal(ann):
    ann.give("P2 fly E14 facing 1")
    ann.pick("Edit", "Undo")
    assert ann.history_orders == ["P1 fly C14 facing 1"]
    ann.pick("Edit", "Redo")
    ann.give("done blue")
    ann.pick("Edit", "Undo")
    assert ann.place_of("P2") == "E14"
    assert "never a roll or a reveal" in ann.notice


def test_a_name_stays_text(table):
    name = "<i>R&D</i>"
    table.load(begun_mission("hotseat", players=[{"name": name, "side": "blue"}]))
    assert curtain(table) == f"Pass the computer to {name}"
    assert table.ui.curtain.sit_button.text() == "I am <i>R&&D</i>"


def test_the_second_screen_follows_one_side_and_takes_no_orders(table):
    table.load(begun_mission("gm"))
    table.pick("View", "Show on a second screen", "Side: Blue")
    projector = table.ui.second_screen.window
    witness, steps = Witness(projector.canvas), []
    projector.view_state.stepped.connect(steps.append)
    assert projector.isFullScreen()
    before = Picture(projector, projector.canvas)
    table.give("gm move Z9 U2")
    assert Picture(projector, projector.canvas) == before
    table.give("done blue", "done red")
    assert Picture(projector, projector.canvas) != before
    assert (len(steps), witness.viewers, table.view_state.viewer) == (3, {"blue"}, "gm")
    assert projector.status.text().startswith("Turn 2 · ")

    state, handle = table.state, projector.windowHandle()
    QTest.mouseClick(handle, LEFT, pos=projector.rect().center())
    assert not projector.view_state.give_order("done blue")
    assert table.state is state
    QTest.keySequence(projector, "Esc")
    assert not projector.isVisible()


def test_the_second_screen_offers_a_player_no_other_side_and_closes_with_the_game(ann):
    screen = ann.ui.second_screen
    assert screen.viewer_choices() == [("public", "All players")]
    ann.pick("View", "Show on a second screen", "All players")
    ann.choose(ann.seats.seat, "Red")
    ann.push("I am Red")
    assert (screen.viewer, screen.viewer_choices()) == ("public", [])
    ann.keys("Ctrl+W")
    assert screen.viewer is None


def test_the_workshop_is_the_gms(ann):
    assert not ann.window.menus.actions["workshop"].isEnabled()
    ann.choose(ann.seats.seat, "The GM")
    ann.push("I am the GM")
    ann.expect(TypeEditorDialog, lambda dialog: QTest.keySequence(dialog, "Esc"))
    ann.pick("Map", "Library of types and stores…")
