"""The Orders panel: a unit's card, and attacks that follow the move on the map."""

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from hexwright.ui.panels.play.attack_list import AttackButton
from hexwright_engine.files.formats import open_game
from support.games.builders import bandit, game, jet
from support.window.playing import text_of

STORES = {
    "poor": {"type": "air-missile", "range": 6, "accuracy": 1, "damage": 4},
    "sharp": {"type": "air-missile", "range": 3, "accuracy": 9, "damage": 4},
}


@pytest.fixture
def pilot(gm):
    """With an aircraft selected that can fly to K7, two hexes behind an enemy."""
    own = jet(stores={"poor": 1, "sharp": 1}, name="<b>Ace</b>")
    gm.load(game(own, bandit(at="K5", altitude=5, detected=True), stores=STORES))
    gm.keys("F5")
    gm.click("K11")
    return gm


def buttons(gm):
    gm.settle()
    return [each for each in gm.docks.orders.findChildren(AttackButton) if each.isVisible()]


def point_at(gm, widget):
    QTest.mouseMove(gm.window.windowHandle(), widget.mapTo(gm.window, widget.rect().center()))
    gm.settle()


def test_attacks_follow_the_move_under_the_pointer_best_first(pilot):
    pilot.hover("K7")
    assert [each.attack.weapon for each in buttons(pilot)] == ["sharp", "poor"]
    assert "From K7, facing 1" in text_of(pilot.docks.orders)
    assert f"{buttons(pilot)[0].attack.chance:.0%}" in pilot.card
    pilot.hover("M9")
    assert not buttons(pilot)
    assert "Can attack" not in pilot.card


def test_a_button_orders_the_move_that_is_shown_and_then_its_attack(pilot):
    pilot.click("K7")
    point_at(pilot, buttons(pilot)[0])
    pilot.push("Aircraft (2) with sharp")
    orders = [step.order for step in pilot.editor.session.done_steps]
    assert [order.verb for order in orders] == ["fly", "attack"]
    assert (orders[0].cell("to"), orders[1]["weapon"]) == (pilot.cell("K7"), "sharp")


def test_two_possible_attacks_need_a_menu(pilot):
    pilot.click("K7")
    pilot.keys("1")
    pilot.click("K5")
    menu = QApplication.activePopupWidget()
    assert len(menu.actions()) == 2
    menu.close()


def test_a_weapons_range_shows_while_it_is_pointed_at(pilot):
    focus = pilot.canvas.map_scene.move_focus
    pilot.click("K7")
    [label] = [
        each
        for each in pilot.docks.orders.findChildren(QLabel)
        if each.isVisible() and each.text() == "sharp × 1"
    ]
    point_at(pilot, label)
    assert pilot.cell("K4") in focus.weapon_range.cells
    assert not {pilot.cell("K3"), pilot.cell("K8")} & focus.weapon_range.cells
    pilot.hover("A1")
    assert focus.weapon_range is None


def test_the_reasons_are_folded_and_stay_open_once_opened(pilot):
    pilot.hover("K7")
    pilot.settle()
    assert "gun:" not in text_of(pilot.docks.orders)
    pilot.push("Why not?")
    pilot.hover("M9")
    pilot.settle()
    assert "gun:" in text_of(pilot.docks.orders)


def test_the_hover_card_covers_no_unit_and_no_destination(pilot):
    lit = pilot.view_state.client.move_options(pilot.ui.tools.current._planner.draft).destinations
    cells = [cell for cell, _destination in lit] + [unit.at for unit in pilot.state.units.values()]
    pilot.hover("K7")
    card = pilot.canvas.card
    assert card.isVisible()
    covered = QRect(card.mapTo(pilot.canvas, QPoint()), card.size())
    assert not any(map(covered.contains, pilot.canvas.cell_positions(cells)))


def test_a_characters_attacks_agree_with_the_map(gm, examples):
    gm.load(open_game(examples / "skirmish-cover.toml"))
    gm.keys("F5")
    gm.click("B6")
    focus = gm.canvas.map_scene.move_focus
    for square, count in (("E8", 3), ("J6", 0)):
        gm.hover(square)
        offered = {gm.state.units[each.attack.target].at for each in buttons(gm)}
        assert offered == {link.end for link in focus.move.outlook.links if link.text}
        assert len(offered) == count
