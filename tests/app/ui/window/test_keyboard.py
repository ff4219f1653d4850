"""The window with no mouse: the map cursor, the way round the panels, and the menus' keys."""

from collections import Counter

from PySide6.QtGui import QAction, QShortcut
from PySide6.QtWidgets import QApplication

from hexwright_engine.files.formats import open_game
from hexwright_engine.session.seats import GM_SEAT
from support.games.builders import game, jet
from support.games.campaigns import armies, campaign
from support.window.campaign import start_playing
from support.window.playing import pick
from support.window.skirmish import blue, health, lay_out, red

SQUARES = {"kind": "square", "columns": 8, "rows": 8}


def go(gm, label):
    """Walk the cursor there, bringing it out if need be."""
    if gm.canvas.keyboard_cursor.point is None:
        gm.keys("C")
    across, down = (a - b for a, b in zip(gm.cell(label), gm.canvas.pointed_cell, strict=True))
    gm.keys(*["Right"] * across, *["Left"] * -across, *["Down"] * down, *["Up"] * -down)
    assert gm.ui.status_bar.cell_label.text().startswith(label)


def click(gm, label):
    go(gm, label)
    gm.keys("Return")


def test_a_sample_is_opened_with_tab_and_enter(gm):
    gm.keys(*["Tab"] * (len(gm.window.start_page.buttons) + 1), "Return")
    assert gm.state.title == "First flight"


def test_a_unit_is_found_placed_dragged_and_nudged(gm):
    gm.load(game(rules="free", grid=SQUARES))
    gm.keys("F4", "Right", "Tab", "Tab")
    gm.type_in(QApplication.focusWidget(), "army")
    click(gm, "B2")
    [name] = gm.state.units
    assert gm.place_of(name) == "B2"
    gm.keys("V", "Space", "Right", "Down", "Space")
    assert gm.place_of(name) == "C3"
    gm.keys("Ctrl+Right")
    assert gm.place_of(name) == "D3"
    gm.keys("Escape", *["Up"] * 4)
    assert gm.ui.status_bar.cell_label.text() == "C1"
    gm.keys("PgDown", "Shift+F10")
    pick(gm, "&Delete")
    assert not gm.state.units


def test_a_wall_is_drawn_from_corner_to_corner(gm):
    gm.load(game(rules="free", grid=SQUARES))
    gm.keys("W")
    go(gm, "B2")
    gm.keys("Shift+Left", "Shift+Up", "Return", "Right", "Right", "Return", "Ctrl+Return")
    [wall] = gm.state.board.walls.values()
    x, y = gm.state.board.grid.centre(gm.cell("B2"))
    assert wall.points == ((x - 0.5, y - 0.5), (x + 1.5, y - 0.5))


def test_an_aircraft_is_flown_with_a_speed_and_a_facing(gm, examples):
    start_playing(gm, open_game(examples / "air-turn.toml"))
    click(gm, "D6")
    gm.keys("Ctrl+Right")
    click(gm, "F10")
    gm.keys("4", "Shift+Tab")
    assert QApplication.focusWidget().text() == "Hand in for Blue"
    gm.keys("Return")
    flown = gm.state.units["P2"].values
    assert (gm.place_of("P2"), flown["facing"], flown["speed"]) == ("F10", 4, 6)


def test_an_army_is_moved(gm):
    session = start_playing(gm, campaign({"blue": "F5:1 F6:1", "red": "H8"}))
    click(gm, "F5")
    click(gm, "F6")
    gm.push("Hand in for Blue")
    gm.push("Hand in for Red")
    gm.push("All the rest")
    assert armies(session, "blue") == "F6:2"


def test_a_character_attacks(gm):
    lay_out(gm, blue("Ann", "B2"), red("Bob", "F2"))
    click(gm, "B2")
    gm.keys("PgDown")
    assert "Ann against Bob" in gm.card
    gm.keys("Return")
    assert health(gm, "Bob") < 200


def test_an_arrow_brings_the_cursor_out_and_a_click_or_the_curtain_puts_it_away(gm):
    gm.load(game(rules="free", grid=SQUARES))
    gm.keys("Right")
    assert "Enter clicks" in gm.ui.status_bar.usage_label.text()
    gm.click("A1")
    assert "Enter clicks" not in gm.ui.status_bar.usage_label.text()
    go(gm, "C3")
    gm.view_state.lower_curtain(GM_SEAT)
    assert (gm.canvas.keyboard_cursor.point, gm.canvas.pointed_cell) == (None, None)


def test_f4_goes_round_the_panels_and_tab_is_never_trapped(gm, examples):
    start_playing(gm, open_game(examples / "air-turn.toml"))
    docks = gm.docks
    for stop in (docks.tabs[docks.orders].tabBar(), docks.tabs[docks.history].tabBar(), gm.canvas):
        gm.keys("F4")
        assert stop.hasFocus()
    gm.keys("N", "F4", "Tab")
    assert docks.orders.isAncestorOf(QApplication.focusWidget())
    stops = []
    while len(stops) < 60 and gm.canvas not in stops:
        gm.keys("Tab")
        stops.append(QApplication.focusWidget())
    assert stops.index(docks.history.line) < stops.index(gm.ui.turn_strip.gm_button)
    assert stops[-1] is gm.canvas


def test_no_two_commands_share_a_shortcut_or_a_menus_letter(gm):
    bar = gm.window.menuBar()
    menus = [action.menu() for action in bar.actions()]
    menus += [action.menu() for menu in menus for action in menu.actions() if action.menu()]
    keys = Counter(key.toString() for m in menus for a in m.actions() for key in a.shortcuts())
    assert [key for key, count in keys.items() if count > 1] == []
    for menu in (bar, *menus):
        texts = [action.text() for action in menu.actions() if "&" in action.text()]
        letters = Counter(text[text.index("&") + 1].lower() for text in texts)
        assert [letter for letter, count in letters.items() if count > 1] == [], texts


def test_no_shortcut_has_ctrl_and_alt(gm):
    """On Windows that is AltGr, with which many keyboards type @ and €."""
    gm.load(game(jet()))
    actions, shortcuts = gm.window.findChildren(QAction), gm.window.findChildren(QShortcut)
    keys = [key.toString() for action in actions for key in action.shortcuts()]
    keys += [shortcut.key().toString() for shortcut in shortcuts]
    assert "Ctrl+Shift+X" in keys
    assert [key for key in keys if "Ctrl+" in key and "Alt+" in key] == []
