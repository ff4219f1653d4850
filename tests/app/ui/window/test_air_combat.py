"""Air combat from the window: previews, attacks, the GM's word, and the end of a mission."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QPushButton, QSpinBox

from hexwright.ui.widgets.order_choices import ChoiceDialog
from hexwright_engine.files.formats import open_game
from support.games.builders import bandit, facts, flak, game, jet
from support.window.driver import RIGHT
from support.window.playing import answer, gm_report, pick, text_of

STORES = {
    "ir": {"type": "air-missile", "range": 4, "accuracy": 3, "damage": 4},
    "command": {"type": "air-missile", "guidance": "radio-command", "range": 9, "accuracy": 17},
    "bomb": {"type": "bomb", "accuracy": 1, "damage": 12},
}


@pytest.fixture
def worked_turn(gm, examples):
    gm.document.load(open_game(examples / "air-turn.toml"), None)
    gm.keys("F5")
    return gm


def sit_down(gm, *units, **keys):
    gm.document.load(game(*units, stores=STORES, **keys), None)
    gm.keys("F5")
    return gm.editor.session


def fly(gm, start, end, facing):
    gm.click(start)
    gm.click(end)
    gm.keys(str(facing))


def test_a_hovered_move_shows_its_attacks_and_their_chance(worked_turn):
    gm = worked_turn
    gm.click("E20")
    gm.hover("J17")
    assert "Can attack MiG-21M (2): 80%" in gm.card
    gm.hover("E16")
    assert "Can attack" not in gm.card


def test_the_gm_drags_an_aircraft_to_its_partial_result(gm):
    session = sit_down(gm, jet(), bandit(at="A1"))
    gm.give("P1 aerobatics Immelmann roll 20", "done blue")
    gm.expect(ChoiceDialog, lambda dialog: gm.push("OK", dialog))
    gm.drag("K11", "L10", "M10")
    assert facts(session, "P1", "at", "facing", "altitude") == ("M10", 2, 5)


def test_the_gm_continues_a_game_that_is_over(gm):
    session = sit_down(gm, jet(), bandit(destroyed=True))
    gm.give("done blue", "done red")
    gm.push("Continue the game")
    assert (session.state.turn, session.rules.result(session.state)) == (2, None)


def test_a_hovered_move_shows_known_aa_and_no_other(gm):
    known = flak("K5", reach=2, detected=True)
    sit_down(gm, jet(altitude=2), known, flak("M5", reach=5))
    gm.click("K11")
    gm.hover("K7")
    gm.settle()
    assert text_of(gm.docks.orders).count("Under ") == 1
    assert "Under AA (5)" in text_of(gm.docks.orders)


def test_a_hovered_move_says_whether_it_shakes_off_a_missile(gm):
    launcher = bandit(at="K3", facing=4, speed=4, detected=True, stores={"command": 1})
    session = sit_down(gm, jet(at="K14", detected=True), launcher)
    for line in ("done blue", "M2 attack P1 with command", "done red"):
        assert gm.view_state.give_order(line)
    assert [link.text for link in gm.view_state.render_model.display.links] == ["command"]
    assert facts(session, "P1", "at") == ("K10",)
    gm.click("K10")
    gm.hover("K6")
    assert "Shakes off Aircraft (2)'s command" in gm.card
    gm.hover("M9")
    assert "Chance to evade command: 0%" in gm.card
    gm.settle()
    assert "s command: piloting 5 + luck 3" in text_of(gm.docks.orders)


def test_the_worked_turn_by_mouse(worked_turn):
    gm = worked_turn
    fly(gm, "E20", "J17", 2)
    gm.hover("L16")
    assert "ir: luck 8 + accuracy 3 + radar 5 = 16: 80%" in gm.card
    assert "A20" not in gm.card
    assert "gun" not in gm.card
    gm.click("L16")
    fly(gm, "D6", "D11", 3)
    gm.type_in(gm.docks.orders.findChildren(QSpinBox)[-1], 2, enter=False)
    gm.push("tanks (3) with bomb")
    assert "two (2) is to attack tanks (3) with bomb, 2 at once." in text_of(gm.docks.orders)
    assert {link.text for link in gm.view_state.render_model.display.links} == {"ir", "bomb"}
    gm.push("Hand in for Blue")
    assert facts(gm.editor.session, "P2", "stores") == ({"bomb": 2},)
    assert "one (1) attacks MiG-21M (2) with ir." in gm_report(gm)
    assert "Enemy: orders" in gm.ui.turn_strip.phase.text()


def test_a_forbidden_attack_links_to_its_rule(worked_turn):
    gm = worked_turn
    gm.click("E20")
    gm.push("Why not?")
    [label] = [e for e in gm.docks.orders.findChildren(QLabel) if "(4) is outside" in e.text()]
    label.setFocus()
    QTest.keyClick(label, Qt.Key.Key_Tab)
    QTest.keyClick(label, Qt.Key.Key_Return)
    assert gm.docks.reference.isVisible()
    gm.docks.reference.close()


def test_an_order_can_be_changed_until_it_is_handed_in(worked_turn):
    gm = worked_turn
    fly(gm, "E20", "J17", 2)
    gm.push("MiG-21M (2) with ir")
    gm.click("E20")
    gm.click("E16")
    gm.keys("1")
    assert "one (1) is to fly to E16, facing 1" in text_of(gm.docks.orders)
    assert "attack is not possible after that move" in gm_report(gm)
    gm.push("Cancel its orders")
    assert gm.ui.turn_strip.units_without_orders() == ["P1", "P2"]


def test_moves_animate_and_a_key_skips_them(worked_turn):
    gm, film = worked_turn, worked_turn.canvas.map_scene.animator
    gm.push("Hand in for Blue")
    assert not {"P1", "P2"} & film.backdrop.counters_by_unit.keys()
    gm.canvas.viewport().repaint()
    gm.canvas.setFocus()
    gm.keys("Escape")
    assert film.backdrop is None


def test_dice_are_typed_in_from_the_table(worked_turn):
    gm = worked_turn
    gm.click("A1", RIGHT)
    pick(gm, "Dice are typed in")
    fly(gm, "E20", "J17", 2)
    gm.push("MiG-21M (2) with ir")
    gm.push("Hand in for Blue")
    assert "luck 8 + accuracy 3 + radar 5 = 16" in gm.ui.turn_strip.prompt.text()
    gm.type_in(QApplication.focusWidget(), 17)
    assert "rolls 17 (typed in): failure" in gm_report(gm)


def test_the_gm_confirms_modifies_and_overrules(worked_turn):
    gm = worked_turn
    gm.click("A1", RIGHT)
    pick(gm, "The GM confirms", "Each result")
    for line in ("P2 fly D11 facing 3", "P2 attack T3 with bomb count 2 roll 8 2"):
        gm.type_in(gm.docks.history.line, line)
    gm.push("Hand in for Blue")
    assert "rolls 8 (typed in): success" in gm.ui.turn_strip.prompt.text()
    answer(gm, amount=3, hidden=True, because="smoke")
    gm.push("Modifier…")
    assert "8 (typed in) + 3 = 11: failure" in gm.ui.turn_strip.prompt.text()
    gm.push("Confirm")
    answer(gm, because="a dud")
    gm.push("Rule it a failure…")
    assert facts(gm.editor.session, "T3", "health") == (20,)
    assert "failure, by the GM's word" in gm_report(gm)
    assert "Reason: a dud" in gm_report(gm)
    gm.view_state.set_viewer("blue")
    assert "smoke" not in gm_report(gm)


def test_the_gm_judges_a_figure(gm):
    session = sit_down(gm, jet(piloting=20))
    gm.click("K11")
    [button] = [b for b in gm.docks.orders.findChildren(QPushButton) if b.isVisible() and b.menu()]
    answer(gm, figure="Kulbit", aim="to turn round")
    button.menu().popup(button.mapToGlobal(button.rect().bottomLeft()))
    pick(gm, "Another figure")
    gm.push("Hand in for Blue")
    assert "Kulbit (to turn round)" in gm.ui.turn_strip.prompt.text()
    gm.push("Confirm")
    [menu] = [
        b.menu()
        for b in gm.ui.turn_strip.findChildren(QPushButton)
        if b.isVisible() and b.text() == "As a figure"
    ]
    menu.popup(gm.window.pos())
    pick(gm, "Immelmann")
    assert facts(session, "P1", "facing", "altitude") == (4, 7)


def test_the_gms_other_powers(gm):
    reserve = bandit(id="M3", at="A1", arrives=9)
    session = sit_down(gm, jet(radar=4), bandit(at="C3"), reserve)
    gm.click("K10", RIGHT)
    answer(gm, radius=2)
    pick(gm, "Set off an EMP")
    assert facts(session, "P1", "radar") == (0,)
    gm.click("C3", RIGHT)
    answer(gm, because="a tip-off")
    pick(gm, "Reveal Aircraft (2)")
    assert "M2" in session.view("blue").units
    gm.click("R4", RIGHT)
    answer(gm)
    pick(gm, "Bring in", "Aircraft (3)")
    assert facts(session, "M3", "at", "arrives") == ("R4", 0)
    gm.click("C3", RIGHT)
    answer(gm, value="1")
    pick(gm, "Overrule a value")
    assert gm.view_state.render_model.counters_by_unit["M2"].counter.status == "1 of 3"
    gm.click("C3", RIGHT)
    answer(gm, who="Blue")
    pick(gm, "Hand Aircraft (2) over")
    assert session.state.units["M2"].side == "blue"


def test_a_refused_choice_stays_open_and_says_why(gm):
    session = sit_down(gm, jet())

    def overdo_it(dialog):
        gm.choose(dialog.form.editors["key"], "Altitude")
        gm.type_in(dialog.form.editors["value"], "40")
        assert "above its ceiling" in dialog.problem.text()
        gm.push("Cancel", dialog)

    gm.click("K11", RIGHT)
    gm.expect(ChoiceDialog, overdo_it)
    pick(gm, "Overrule a value")
    assert session.head == 0


def test_the_gm_changes_a_bots_order_before_it_runs(gm):
    sides = [{"id": "blue"}, {"id": "red"}]
    session = sit_down(gm, jet(), bandit(at="D4", facing=4), sides=sides)
    gm.push("Hand in for Blue")
    assert "change its orders first" in gm.ui.turn_strip.prompt.text()
    assert [path for path in gm.view_state.render_model.display.paths if path.planned]
    gm.click("D4")
    fly(gm, "D4", "D8", 5)
    gm.push("Play on")
    assert facts(session, "M2", "at", "facing") == ("D8", 5)


def test_a_dogfight_is_marked_and_can_be_left(gm):
    tough = {"durability": 99, "detected": True}
    session = sit_down(gm, jet(**tough), bandit(at="K7", **tough))
    gm.click("K11")
    gm.push("Aircraft (2) with dogfight")
    gm.push("Hand in for Blue")
    assert [link.text for link in gm.view_state.render_model.display.links] == ["dogfight"]
    gm.keys("N")
    gm.push("Leave the dogfight")
    gm.push("Hand in for Red")
    assert facts(session, "M2", "at") != ("K7",)
    assert not gm.view_state.render_model.display.links


def test_ejecting_asks_first_and_the_report_lists_it(gm):
    sides = [{"id": "blue", "briefing": "<b>Hold</b> the line"}, {"id": "red", "control": "human"}]
    sit_down(gm, jet(), bandit(at="C3", facing=4), sides=sides)
    assert "<b>Hold</b> the line" in text_of(gm.docks.mission)
    gm.click("K11")
    gm.expect_message("Cancel")
    gm.push("Eject…")
    assert gm.editor.session.head == 0
    gm.expect_message("Eject")
    gm.push("Eject…")
    gm.push("Hand in for Blue")
    gm.push("Hand in for Red")
    assert "Victory: Red" in gm.ui.turn_strip.prompt.text()
    assert "Ejection of " in text_of(gm.docks.mission)
    gm.push("Copy the report")
    assert QApplication.clipboard().text().startswith("The battle is over")


def test_each_player_hands_in_for_their_own_aircraft(gm):
    players = [{"name": "one", "units": ["P1"]}, {"name": "two", "units": ["P2"]}]
    planes = jet(), jet(id="P2", at="M11"), bandit(at="C3", facing=4)
    session = game(*planes, players=players, seating="no-gm", sides=[{"id": "blue"}, {"id": "red"}])
    gm.document.load(session, None)
    gm.settle()
    assert gm.ui.turn_strip.units_without_orders() == ["P1"]
    gm.push("Hand in for one")
    gm.settle()
    assert gm.ui.turn_strip.units_without_orders() == ["P2"]
    gm.click("M11")
    gm.expect_message("Eject")
    gm.push("Eject…")
    gm.push("Play on")
    assert session.state.turn == 2
    gm.keys("F6")
    gm.push("Hand in for one")
    assert session.state.turn == 3, "a player with no aircraft is not waited for"
