"""Each tool, through the mouse and the keys."""

from contextlib import contextmanager

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from hexwright_engine.model.selection import Selection
from support.window.driver import LEFT, PLAIN, RIGHT, SHIFT
from support.window.editing import (
    MARKUP,
    put_counters,
    reopened,
    start_blank,
    start_from,
    steps,
    value,
)

on_every_grid = pytest.mark.parametrize("kind", ["hex-flat", "hex-pointy", "square"])


def names(gm, cells):
    return {gm.state.board.grid.name(cell) for cell in cells}


def off_centre(gm, label, across, down):
    x, y = gm.state.board.grid.centre(gm.cell(label))
    return x + across, y + down


def in_window(gm, place):
    return gm.canvas.viewport().mapTo(gm.window, gm.pixel(place))


@contextmanager
def holding(gm, start, end):
    """A drag that is still under way."""
    handle = gm.window.windowHandle()
    gm.hover(start)
    QTest.mousePress(handle, LEFT, PLAIN, in_window(gm, start))
    gm.hover(end)
    yield
    gm.hover(end)
    QTest.mouseRelease(handle, LEFT, PLAIN, in_window(gm, end))


@on_every_grid
def test_every_drawing_tool_makes_one_step_and_the_map_reopens(gm, kind, tmp_path):
    start_blank(gm, kind)
    with steps(gm, 8):
        put_counters(gm, "A1")
        for key, start, end in [
            ("B", "B2", (-1.5, 1)),
            ("R", "C3", "H6"),
            ("W", "D8", "G8"),
            ("D", "J2", "J4"),
            ("A", "K8", "M9"),
            ("X", "B2", "B3"),
        ]:
            gm.keys(key)
            gm.drag(start, end)
        gm.keys("G")
        gm.click("N1")
    board, again = gm.state.board, reopened(gm, tmp_path).board
    assert (again.terrain, again.roads) == (board.terrain, board.roads)
    assert [wall.door for wall in again.walls.values()] == [False, True]
    assert len(again.notes) == 1


def test_escape_gives_up_any_drag(gm):
    start_blank(gm)
    put_counters(gm, "C3")
    for key in "VFUKBRWDA":
        gm.keys(key)
        with steps(gm, 0), holding(gm, "C3", "F6"):
            gm.keys("Escape")


@on_every_grid
def test_a_band_selects_and_a_drag_moves_them_all(gm, kind):
    start_blank(gm, kind)
    put_counters(gm, "C3", "E3", "K8")
    gm.drag("A1", "G5")
    assert gm.view_state.selection == Selection.of("C1", "C2")
    with steps(gm, 1):
        gm.drag("C3", "E5")
    assert [gm.place_of(unit) for unit in ("C1", "C2", "C3")] == ["E5", "G5", "K8"]
    gm.click("K8", modifier=SHIFT)
    gm.click("E5", modifier=SHIFT)
    with steps(gm, 1):
        gm.keys("Del")
    assert list(gm.state.units) == ["C1"]


def test_a_unit_cannot_be_pushed_off_the_map(gm):
    start_blank(gm)
    put_counters(gm, "A2")
    gm.click("A2")
    with steps(gm, 1):
        gm.keys("Up", "Up")
        assert "off the map" in gm.notice
    assert gm.place_of("C1") == "A1"


def test_the_handle_and_the_keys_turn_a_unit(gm, examples):
    start_from(gm, examples / "air-turn.toml")
    gm.click("D6")
    with steps(gm, 1):
        gm.drag(gm.beside("D6", 4), "D3")
    assert (gm.place_of("P2"), value(gm, "P2", "facing")) == ("D6", 1)
    gm.keys("Q", "Q", "E")
    assert value(gm, "P2", "facing") == 6
    with steps(gm, 1), holding(gm, gm.beside("D6", 6), "H6"):
        gm.keys("Del")


def test_a_counter_with_no_facing_says_why_it_does_not_turn(gm):
    start_blank(gm)
    put_counters(gm, "C3")
    gm.click("C3")
    with steps(gm, 0):
        gm.keys("E")
    assert "facing" in gm.notice


def test_zoomed_far_out_a_drag_still_moves_and_does_not_turn(gm, examples):
    start_from(gm, examples / "air-turn.toml")
    gm.keys(*["Ctrl+-"] * 4)
    gm.click("D6")
    gm.drag(off_centre(gm, "D6", 0, 0.3), "H6")
    assert (gm.place_of("P2"), value(gm, "P2", "facing")) == ("H6", 4)


@pytest.fixture
def clipboard(qapp):
    yield
    qapp.clipboard().clear()  # Off screen, Qt crashes at exit if it still holds Python's data.


@pytest.mark.usefixtures("clipboard")
def test_copies_land_under_the_pointer_also_on_another_map(gm, examples, tmp_path):
    start_from(gm, examples / "air-turn.toml")
    gm.click("D6")
    gm.keys("Ctrl+C")
    gm.hover("H9")
    with steps(gm, 1):
        gm.keys("Ctrl+V")
        [copy] = gm.view_state.selection.units
    assert (gm.place_of(copy), gm.place_of("P2")) == ("H9", "D6")

    start_blank(gm)
    gm.hover("B2")
    gm.keys("Ctrl+V", "Ctrl+D")
    assert len({unit.at for unit in gm.state.units.values()}) == 2
    assert reopened(gm, tmp_path).units == gm.state.units
    gm.keys("Ctrl+A", "Ctrl+X")
    assert not gm.state.units


def test_a_fill_stops_at_other_paint_and_the_right_button_wipes(gm):
    start_blank(gm)
    gm.keys("B")
    gm.drag("C1", "C10")
    gm.keys("G")
    gm.choose(gm.ui.tools.fill.paint_chooser, "water")
    gm.click("A5")
    water = [cell for cell, name in gm.state.board.terrain.items() if name == "water"]
    assert names(gm, water) == {f"{column}{row}" for column in "AB" for row in range(1, 11)}
    gm.click("C5", RIGHT)
    assert set(gm.state.board.terrain) == set(water)


def test_the_brush_paints_holdings_as_wide_as_asked(gm):
    start_blank(gm, "hex-flat")
    brush = gm.ui.tools.brush
    gm.keys("B")
    gm.choose(brush.paint_chooser, "Held by Red")
    gm.type_in(brush.size, 2)
    gm.click("E5")
    assert list(gm.state.owners.values()) == ["red"] * 7


def test_a_road_turns_a_square_corner_unless_the_pointer_only_clips_it(gm):
    start_blank(gm)
    gm.keys("R")
    gm.drag("B2", "C2", "C3")
    gm.drag("F2", off_centre(gm, "G2", -0.4, 0.4), "G3", "H3", "G3")
    roads = {"-".join(sorted(names(gm, step))) for step in gm.state.board.roads}
    assert roads == {"B2-C2", "C2-C3", "F2-G3"}
    gm.drag("B2", "C2", button=RIGHT)
    assert len(gm.state.board.roads) == 2


def test_walls_snap_to_corners_or_go_free(gm):
    start_blank(gm)
    grid = gm.state.board.grid
    gm.keys("W")
    with steps(gm, 1):
        for label in ("B2", "F2", "F8"):
            gm.click(off_centre(gm, label, 0.3, 0.3))
        gm.keys("Backspace")
        gm.click(off_centre(gm, "F5", 0.3, 0.3))
        gm.keys("Return")
    gm.push("Snap to corners")
    gm.drag("K2", "K6")
    snapped, free = gm.state.board.walls.values()
    for point, label in zip(snapped.points, ("B2", "F2", "F5"), strict=True):
        assert point == pytest.approx(off_centre(gm, label, 0.5, 0.5))
    assert free.points[0] == pytest.approx(grid.centre(gm.cell("K2")), abs=0.05)


def test_a_door_blocks_sight_and_routes_until_it_is_opened(gm):
    start_blank(gm)
    gm.keys("D")
    gm.drag(off_centre(gm, "D1", 0.4, -0.4), off_centre(gm, "D10", 0.4, 0.4))

    def ask(key):
        gm.keys(key)
        gm.click("B5")
        gm.hover("G5")
        return gm.card

    assert "No way there" in ask("O")
    assert "B5 does not see G5" in ask("L")
    gm.keys("V")
    door = in_window(gm, off_centre(gm, "D5", 0.5, 0))
    QTest.mouseDClick(gm.window.windowHandle(), LEFT, PLAIN, door)
    assert "Costs 5" in ask("O")
    assert "B5 sees G5" in ask("L")
    gm.keys("Ctrl+Z")
    assert "B5 does not see G5" in gm.card


def test_the_ruler_counts_cells_and_real_distance(gm):
    start_blank(gm)
    gm.type_in(gm.show_panel(gm.docks.grid).scale, 2)
    gm.canvas.setFocus()
    gm.keys("M")
    gm.click("A1")
    gm.hover("D5")
    assert "4 squares" in gm.card
    assert "10 km" in gm.card
    gm.keys("Escape")
    assert not gm.card


def test_text_is_kept_as_typed_and_can_be_for_the_gm_alone(gm, tmp_path):
    start_blank(gm)
    gm.keys("T")
    gm.push("GM only")
    line = gm.ui.tools.current.line
    with steps(gm, 1):
        gm.click("C3")
        gm.type_in(line, "never mind", enter=False)
        QTest.keyClick(line, Qt.Key.Key_Escape)
        gm.click("C3")
        gm.type_in(line, MARKUP)
    [note] = reopened(gm, tmp_path).board.notes.values()
    assert (note.text, note.gm_only) == (MARKUP, True)
    assert not gm.editor.session.view("blue").board.notes


def test_taking_another_tool_keeps_the_text_being_typed(gm):
    start_blank(gm)
    gm.keys("T")
    gm.click("C3")
    gm.type_in(gm.ui.tools.current.line, "ford", enter=False)
    gm.push("Ruler")
    assert [note.text for note in gm.state.board.notes.values()] == ["ford"]


def test_the_grid_slides_and_grows_by_hand(gm, tmp_path):
    start_blank(gm)
    gm.keys("K")
    handle = gm.window.windowHandle()

    def drag(start, end, modifier):
        """In pixels, as the cells move with the pointer."""
        start, end = (in_window(gm, place) for place in (start, end))
        QTest.mousePress(handle, LEFT, modifier, start)
        QTest.mouseMove(handle, end)
        QTest.mouseRelease(handle, LEFT, modifier, end)

    with steps(gm, 1):
        drag("C3", "D3", PLAIN)
    assert gm.state.board.grid.origin == pytest.approx((96, 32), abs=2)
    with steps(gm, 1):
        drag("E1", "G1", SHIFT)
    assert reopened(gm, tmp_path).board.grid.size == pytest.approx(96, abs=2)


def test_in_free_play_a_counter_is_dragged_anywhere(gm):
    start_blank(gm)
    put_counters(gm, "B2")
    gm.keys("F5")
    assert "Drag a counter" in gm.ui.status_bar.usage_label.text()
    with steps(gm, 1):
        gm.drag("B2", "M9")
    assert gm.place_of("C1") == "M9"
