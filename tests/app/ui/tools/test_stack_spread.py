"""Stacks, trays, charts and rivers in the window."""

import pyvips
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from hexwright.ui.widgets.chart_window import ChartWindow
from hexwright_engine.board.hexsides import ends_of
from hexwright_engine.ruleset.names import unit_name
from support.games.cardboard import cardboard_game
from support.window.driver import LEFT, PLAIN


def drag(gm, start, end):
    handle = gm.window.windowHandle()
    QTest.mouseMove(handle, start)
    QTest.mousePress(handle, LEFT, PLAIN, start)
    for point in (start + QPoint(15, 0), end):
        QTest.mouseMove(handle, point)
    QTest.mouseRelease(handle, LEFT, PLAIN, end)
    gm.settle()


def slot(gm, grid, index):
    return grid.mapTo(gm.window, grid.slot(index).center())


def on_map(gm, label):
    return gm.canvas.viewport().mapTo(gm.window, gm.pixel(label))


def stack(gm, label):
    return "".join(gm.view_state.render_model.stack_at(gm.cell(label)))


def test_a_stack_is_moved_reordered_split_and_joined_from_a_tray(gm, qtbot, tmp_path):
    gm.load(cardboard_game(tmp_path))
    gm.keys("F5")
    gm.drag("C4", "D5")
    assert stack(gm, "D5") == "cba"
    spread = gm.ui.tools.move.spread
    gm.hover("A1")
    gm.hover("D5")
    qtbot.waitUntil(spread.isVisible)
    drag(gm, slot(gm, spread.counters, 0), slot(gm, spread.counters, 2))
    assert stack(gm, "D5") == "bac"
    QTest.mouseClick(gm.window.windowHandle(), LEFT, PLAIN, slot(gm, spread.counters, 1))
    drag(gm, slot(gm, spread.counters, 1), on_map(gm, "F7"))
    assert (stack(gm, "D5"), gm.place_of("a")) == ("bc", "F7")
    trays = gm.show_panel(gm.docks.trays)
    gm.settle()
    drag(gm, slot(gm, trays.grids["Reserve"], 0), on_map(gm, "F7"))
    assert stack(gm, "F7") == "da"
    gm.push("Put here", within=trays.grids["eliminated"].parent())
    gm.canvas.viewport().repaint()
    assert trays.grids["eliminated"].units == ["d"]


def test_a_river_is_dragged_along_the_sides_and_the_ruler_counts_it(gm, tmp_path):
    gm.load(cardboard_game(tmp_path))
    grid = gm.state.board.grid
    pairs = [
        (gm.cell(one), gm.cell(other)) for one, other in (("E3", "F2"), ("E3", "F3"), ("E4", "F3"))
    ]
    gm.keys("H")
    gm.drag(ends_of(grid, pairs[0])[0], *(ends_of(grid, pair)[1] for pair in pairs))
    assert gm.state.board.hexsides == dict.fromkeys(pairs, ("river",))
    gm.keys("M")
    gm.click("E3")
    gm.hover("F3")
    assert "Crossings of river: 1" in gm.card


def test_a_chart_is_added_and_a_player_opens_it(gm, tmp_path):
    gm.load(cardboard_game(tmp_path))
    pyvips.Image.black(300, 200).write_to_file(str(path := tmp_path / "Fire & melee.png"))
    gm.show_panel(gm.docks.trays)
    gm.expect_file(path)
    gm.push("Add a chart…")
    gm.keys("F5")
    gm.view_state.set_viewer("red")
    gm.show_panel(gm.docks.trays)
    gm.settle()
    [button] = [
        each
        for each in gm.docks.trays.findChildren(QPushButton)
        if each.isVisible() and "Fire" in each.text()
    ]
    assert button.text() == "Fire && melee"  # As Qt writes one ampersand.
    gm.push("Fire  melee")
    chart = gm.window.findChild(ChartWindow)
    assert (chart.isVisible(), chart.sceneRect().width()) == (True, 300)


def test_the_card_of_a_stack_names_every_counter(gm, tmp_path):
    gm.load(cardboard_game(tmp_path))
    gm.keys("F5")
    gm.hover("C4")
    title, *lines = gm.card.splitlines()
    assert title == "The stack in C4"
    names = [unit_name(gm.state, unit) for unit in stack(gm, "C4")]
    assert [line.partition(":")[0] for line in lines] == names
