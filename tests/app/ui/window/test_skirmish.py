"""The skirmish from the window: the referee's verdicts, abilities, and a game to its end."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

import hexwright_maps
from hexwright_engine.files.formats import open_game
from hexwright_engine.files.scenario import reader
from hexwright_engine.model.messages import with_rule_names
from hexwright_engine.rules.skirmish import bots
from hexwright_engine.rules.skirmish.abilities import AREA_POWERS, TARGETED_POWERS, ability_name
from hexwright_engine.rules.skirmish.unit_kinds import living_characters
from support.games import skirmishes
from support.window.playing import pick, text_of
from support.window.skirmish import blue, health, lay_out, red

SHIFT = Qt.KeyboardModifier.ShiftModifier


def shown(gm, place):
    return gm.canvas.viewport().grab().toImage().pixelColor(gm.pixel(place))


@pytest.fixture
def argument(gm, examples):
    """In the editor, with no game started."""
    gm.load(open_game(examples / "skirmish-cover.toml"))
    gm.click("B6")
    return gm


@pytest.mark.parametrize("tool", ["V", "F"])
def test_s6_pointing_at_an_enemy_says_why(argument, tool):
    gm = argument
    gm.keys(tool)
    gm.hover("B11")
    assert "behind the low object in B9, and drone (4) is nearer: 4 against 5" in gm.card
    gm.hover("F6")
    assert "10 + 4 hits 90%" in gm.card
    gm.hover("B2")
    assert "out of sight" in gm.card
    assert not gm.state.started


def test_every_enemy_is_ringed_by_its_verdict(argument):
    gm = argument

    def hue(label):
        x, y = gm.state.board.grid.centre(gm.cell(label))
        return shown(gm, (x - 0.46, y)).hue()

    gm.hover("M2")
    assert 110 < hue("H11") < 150
    assert 25 < hue("F6") < 50
    assert all(min(hue(label), 360 - hue(label)) < 12 for label in ("B11", "G3", "B2"))


def test_a_square_in_reach_tells_the_verdicts_from_there(argument):
    argument.keys("F")
    argument.hover("E8")
    assert "Can attack 3 enemies\n4 enemies could shoot back" in argument.card


def test_picking_an_enemy_lights_the_squares_to_shoot_from(argument, qtbot):
    gm = argument
    gm.keys("F")
    gm.click("B11", modifier=SHIFT)
    qtbot.waitUntil(lambda: "attacked from 20 squares" in gm.card)
    assert 110 < shown(gm, "D9").hue() < 160 < shown(gm, "C4").hue()
    gm.keys("Escape")
    assert shown(gm, "D9").hue() > 160
    assert gm.view_state.selection.units == {"captain"}


def test_the_explanation_exports_as_a_picture(argument, tmp_path):
    gm, path = argument, tmp_path / "why.png"
    gm.keys("Ctrl+Shift+X")
    assert "point at an enemy" in gm.notice
    gm.hover("B11")
    gm.expect_file(path)
    gm.keys("Ctrl+Shift+X")
    image = QImage(str(path))
    colours = {image.pixel(x, y) for x in range(0, 1000, 2) for y in range(0, image.height(), 9)}
    assert {QColor("#ff5c5c").rgb(), QColor("#3bc9ff").rgb()} <= colours


def test_the_wall_tool_points_out_ends_that_nearly_meet(gm):
    walls = [{"points": [[1, 1], [5, 1]]}, {"points": [[3, 1.1], [3, 4]]}]
    lay_out(gm, blue("a", "A1"), walls=walls)
    gm.push("Edit")
    gm.keys("W")
    assert "at 1 red wall end" in text_of(gm.window)
    assert shown(gm, (3, 1.1)) == QColor("#ff4d4d")


def test_s26_move_attack_and_end_the_turn(gm):
    lay_out(gm, blue("a", "B2"), red("x", "J2"))
    gm.click("B2")
    gm.click("D2")
    gm.click("J2")
    assert (gm.place_of("a"), health(gm, "x") < 200) == ("D2", True)
    gm.push("End the turn of Blue")  # Nobody is left to activate, so nothing is asked.
    gm.click("J2")
    assert gm.view_state.selection.units == {"x"}


@pytest.mark.parametrize("ability", AREA_POWERS)
def test_s16_to_s24_an_area_ability_shows_whom_it_hits(gm, ability):
    lay_out(gm, blue("a", "E5", ability), red("x", "F5"), red("far", "L10"))
    gm.click("E5")
    panel, name = gm.docks.orders, ability_name(ability)
    [button] = [b for b in panel.findChildren(QPushButton) if b.isVisible() and b.text() == name]
    QTest.mouseMove(gm.window.windowHandle(), button.mapTo(gm.window, button.rect().center()))
    assert gm.canvas.map_scene.threatened == {gm.cell("F5")}
    gm.push(name, panel)
    assert any(name in line for line in gm.history)
    assert health(gm, "far") == 200
    assert not gm.canvas.map_scene.threatened


def test_s18_friends_in_the_way_are_named(gm):
    lay_out(gm, blue("a", "E5", "force-storm"), blue("b", "D5"), red("x", "F5"))
    gm.click("E5")
    assert "b (ally)" in text_of(gm.docks.orders)
    gm.push("Force Storm", gm.docks.orders)
    assert (health(gm, "b"), health(gm, "x")) == (180, 180)


@pytest.mark.parametrize("ability", TARGETED_POWERS)
def test_s14_s20_s21_an_aimed_ability_is_offered_on_its_target(gm, ability):
    lay_out(gm, blue("a", "E5", "melee", ability), red("x", "H5"))
    gm.click("E5")
    gm.click("H5")
    assert living_characters(gm.state)["a"].force_left < 9


def test_s14_an_enemy_that_only_a_power_reaches_is_a_legal_target(gm):
    lay_out(gm, blue("a", "E5", "melee", "lightsaber-throw"), red("x", "H5"))
    gm.click("E5")
    gm.hover("H5")
    assert "Lightsaber Throw: x is in sight" in gm.card


def test_s26_with_its_attack_spent_there_is_nowhere_to_shoot_from(gm, qtbot):
    lay_out(gm, blue("a", "B2"), red("x", "J2"))
    gm.give("a attack x")
    gm.click("B2")
    gm.click("J2")
    qtbot.waitUntil(lambda: "from 0 squares" in gm.card)
    assert "no attack left" in gm.card


def test_one_click_leads_from_an_enemy_to_ones_own_character(gm):
    lay_out(gm, blue("a", "B2"), red("x", "J2"), seating="no-gm")
    gm.click("J2")
    gm.click("B2")
    assert gm.view_state.selection.units == {"a"}


def test_s13_draw_fire_asks_the_other_player(gm):
    lay_out(gm, blue("a", "B2"), red("x", "J2"), red("y", "J4", "draw-fire"))
    gm.click("B2")
    gm.click("J2")
    assert "Draw its fire?" in text_of(gm.window)
    assert health(gm, "x") == 200
    gm.push("Let it be")
    assert health(gm, "x") < 200


def test_s15_force_alter_asks_the_player_who_was_hit(gm):
    lay_out(gm, blue("a", "B2"), red("x", "F2", "force-alter"), seating="hotseat")
    if gm.view_state.is_curtain_down:
        gm.choose_seat("Blue")
    gm.give("a attack x roll 12")
    assert "Make it roll again?" in text_of(gm.window)
    gm.push("x alters it")
    assert living_characters(gm.state)["x"].force_left == 8


def give_by_mouse(gm, order):
    view, args = gm.view_state.view, order.args
    if order.verb == "initiative":
        gm.push("Roll for who starts")
    elif order.verb == "done":
        [decision] = gm.view_state.client.own_decisions()
        if decision.choices[-1].message.tone == "fatal":
            gm.expect_message("End the turn of The Lantern Watch")
        gm.push("End the turn of The Lantern Watch")
    else:
        gm.canvas.setFocus()
        gm.keys("Escape")
        gm.click(gm.place_of(args["unit"]))
        if order.verb == "move":
            gm.click(view.board.grid.name(tuple(args["to"])))
        elif order.verb == "attack":
            gm.click(gm.place_of(args["target"]))
            if QApplication.activePopupWidget():
                pick(gm, "Attack")
        else:
            gm.push("End its activation")


def test_s27_a_skirmish_is_played_to_its_end(gm):
    path = hexwright_maps.FOLDER / "7-the-customs-yard.toml"
    gm.load(reader.read(b"seed = 1\n" + path.read_bytes(), path)[0])
    session = gm.editor.session
    while not (result := session.rules.result(gm.view_state.view)):
        steps = session.head
        give_by_mouse(gm, bots.decide(gm.view_state.view, "blue"))
        assert steps < session.head < 300, gm.notice
    assert with_rule_names(result.lines[0]) in text_of(gm.docks.mission)


def test_ending_a_turn_with_an_activation_left_asks_first(gm):
    lay_out(gm, blue("a", "B2"), blue("b", "B4"), red("x", "J2"))
    gm.give("a end")
    said = gm.expect_message("Cancel")
    gm.push("End the turn of Blue")
    assert said[0].startswith("Not every activation has been used.")
    gm.expect_message("End the turn of Blue")
    gm.push("End the turn of Blue")
    assert gm.ui.turn_strip.phase.text().startswith("Red")


def test_letting_the_other_side_start_passes_the_computer_on(gm, qtbot):
    units = skirmishes.blue("hero", "B2"), skirmishes.red("foe", "H2")
    session = skirmishes.skirmish(*units, seating="hotseat")
    session.order("blue initiative roll 12 3")
    gm.load(session)
    gm.choose_seat("Blue")
    assert gm.view_state.viewer == "blue"
    gm.push("Let Red start")
    qtbot.waitUntil(lambda: gm.view_state.viewer == "red")
