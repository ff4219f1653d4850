from PySide6.QtTest import QTest

from hexwright.render.grid_to_pixels import CoordinateFrame
from support.games.builders import game, jet
from support.window.driver import LEFT, RIGHT, Picture


def test_labels_are_matched_by_clicking_and_typing(gm):
    gm.load(game(jet()))
    gm.keys("J")
    line = gm.ui.tools.current.line
    gm.click("C3")
    gm.type_in(line, "30x1")
    assert "not a label" in gm.notice
    gm.type_in(line, "3140")
    gm.click((4.9, 6.2))
    gm.type_in(line, "2843")
    assert gm.place_of("P1") == "2348"
    gm.keys("Ctrl+Z", "Ctrl+Z")
    assert gm.place_of("P1") == "K11"


def test_the_panel_relabels_grows_and_crops(gm):
    gm.load(game(jet()))
    panel, before = gm.show_panel(gm.docks.grid), CoordinateFrame(gm.state.board).centre((10, 10))
    gm.choose(panel.label_controls.rows, "Bottom to top")
    assert panel.label_controls.top_left.text() == "A21"
    gm.type_in(panel.label_controls.top_left, "d40")
    for button in [("left", 1), ("top", -1), ("top", -1), ("bottom", 1)]:
        QTest.mouseClick(panel.edges.buttons[button], LEFT)
    grid = gm.state.board.grid
    assert (panel.label_controls.top_left.text(), grid.columns, grid.rows) == ("C38", 22, 20)
    assert (gm.place_of("P1"), CoordinateFrame(gm.state.board).centre((10, 10))) == ("N30", before)


def test_the_brush_takes_cells_off_the_map_and_puts_them_back(gm):
    gm.load(game(jet()))
    gm.keys("Z")
    first, last = map(gm.state.board.grid.centre, [(10, 8), (10, 12)])
    gm.drag(first, last)
    grid = gm.state.board.grid
    assert sorted(map(grid.name, grid.off_map)) == ["K10", "K12", "K13", "K9"]
    assert "K11" in gm.notice
    marked = Picture(gm.canvas, gm.canvas).image.pixelColor(gm.pixel(first))
    gm.drag(first, last, button=RIGHT)
    assert not gm.state.board.grid.off_map
    assert Picture(gm.canvas, gm.canvas).image.pixelColor(gm.pixel(first)).value() > marked.value()


def test_the_tool_asks_for_cells_until_one_numbering_is_left(gm):
    gm.load(game(jet()))
    gm.keys("J")
    tool, cell = gm.ui.tools.current, (0, 0)

    def printed(column, row):
        return f"{column + 1}.{40 - row - column % 2:02}"

    for _label in range(3):
        if cell:
            gm.click(gm.state.board.grid.name(cell))
            gm.type_in(tool.line, printed(*cell))
            cell = tool.cell_to_check
    assert "Only one numbering" in tool.advice.text()
    grid = gm.state.board.grid
    assert all(grid.name(cell) == printed(*cell) for cell in grid.cells())
