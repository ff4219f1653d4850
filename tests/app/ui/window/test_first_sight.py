"""What a new user sees at first is no more than the first release showed."""

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QMenu, QToolButton

from hexwright_engine.files.formats import open_game
from hexwright_engine.ruleset.edits.setup_edits import set_seating
from support.paths import CHECKOUT
from support.window.skirmish import blue, lay_out

MENUS = {"File": 16, "Edit": 11, "Map": 13, "Game": 3, "View": 8, "Language": 6, "Help": 2}

# The tools, controls in the top bar and panels that a GM had: in Edit, and then in Play.
# The wargame is new. It may have as many tools as the campaign, and as many panels in Play.
FIRST_RELEASE = {
    "1-first-flight": ((18, 7, 8), (6, 9, 8)),
    "4-first-campaign": ((19, 7, 8), (7, 9, 10)),
    "6-the-isles": ((18, 7, 8), (6, 9, 6)),
    "7-the-customs-yard": ((18, 7, 8), (6, 9, 6)),
    "9-the-road-to-orrin": ((19, 7, 8), (7, 9, 10)),
}


def entries(gm):
    menus = {menu.menuAction(): menu for menu in gm.window.findChildren(QMenu)}
    return {
        title.iconText(): [
            a.iconText() for a in menus[title].actions() if a.text() and a.isVisible()
        ]
        for title in gm.window.menuBar().actions()
    }


def tool_buttons(gm):
    return [b.text() for b in gm.ui.tools.bar.findChildren(QToolButton) if b.isVisible()]


def top_controls(gm):
    bar = gm.ui.top_bar
    controls = [*bar.findChildren(QToolButton), *bar.findChildren(QComboBox)]
    return [control for control in controls if control.isVisible()]


@pytest.mark.parametrize("name", FIRST_RELEASE)
def test_menus_bars_and_panels_are_no_fuller_than_in_the_first_release(gm, name):
    session = open_game(CHECKOUT / f"maps/hexwright_maps/{name}.toml")
    session.edit(set_seating(session.state, "gm"))
    gm.load(session)
    for playing, (tools, controls, panels) in zip((False, True), FIRST_RELEASE[name], strict=True):
        if gm.view_state.playing != playing:
            gm.keys("F5")
        assert gm.view_state.playing == playing
        limits = {**MENUS, "Tools": tools}
        assert {
            title: rows for title, rows in entries(gm).items() if len(rows) > limits[title]
        } == {}
        assert 0 < len(tool_buttons(gm)) <= tools
        assert 0 < len(top_controls(gm)) <= controls
        assert len(gm.panels) <= panels, [panel.id for panel in gm.panels]


def test_a_folded_tool_is_under_more_tools_and_has_a_button_while_it_is_active(gm):
    lay_out(gm, blue("Ann", "B2"))
    gm.keys("F5")
    assert "Wall" in tool_buttons(gm)
    assert "Road" not in tool_buttons(gm)
    gm.pick("Tools", "More tools", "Road")
    assert gm.ui.tools.current is gm.ui.tools.roads
    assert "Road" in tool_buttons(gm)
    gm.keys("H")
    assert gm.ui.tools.current is gm.ui.tools.hexsides
    assert "Road" not in tool_buttons(gm)


def test_the_view_menu_brings_up_the_layers(gm):
    lay_out(gm, blue("Ann", "B2"))
    assert gm.docks.layers not in gm.panels
    gm.pick("View", "Layers")
    assert gm.docks.layers.isVisible()


def test_the_share_button_offers_every_way_to_reach_the_players(gm):
    lay_out(gm, blue("Ann", "B2"))
    offered = []

    def read_menu():
        menu = QApplication.activePopupWidget()
        offered.extend(action.objectName() for action in menu.actions())
        QTest.keyClick(menu, Qt.Key.Key_Escape)

    QTimer.singleShot(0, read_menu)
    gm.push("Share")
    assert offered == ["publish", "invite", "export"]
