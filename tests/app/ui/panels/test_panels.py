"""Each panel, through the mouse and the keys."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QColorDialog,
    QLabel,
    QSpinBox,
    QWidget,
)

import hexwright_maps
from hexwright.export.picture import render
from hexwright.export.picture_settings import PictureSettings
from hexwright.render.render_model import LAYERS
from hexwright.ui.widgets.basics import ColourButton
from hexwright_engine.files import formats, images
from hexwright_engine.files.formats import open_game, save_game
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.edits import setup_edits
from hexwright_engine.session.session import Session
from hexwright_engine.text import _
from support.window.driver import LEFT, SHIFT
from support.window.editing import (
    MARKUP,
    put_counters,
    reopened,
    start_blank,
    start_from,
    steps,
    value,
)


@pytest.fixture
def air(gm, examples):
    start_from(gm, examples / "air-turn.toml")
    return gm


@pytest.fixture
def picture(tmp_path):
    image = QImage(1200, 800, QImage.Format.Format_RGB32)
    image.fill(QColor("teal"))
    image.save(str(tmp_path / "teal.png"))
    return tmp_path / "teal.png"


def editor(gm, key):
    return gm.docks.inspector.form.editors[key]


def select(gm, first, *more):
    gm.click(first)
    for place in more:
        gm.click(place, modifier=SHIFT)
    gm.show_panel(gm.docks.inspector)


def listed(box):
    return [box.item(row).text() for row in range(box.count()) if not box.isRowHidden(row)]


def to_its_ends(gm, panel):
    """Turns each number box as far as it goes, both ways, and yields each time."""
    for box in panel.findChildren(QAbstractSpinBox):
        for end in (box.minimum, box.maximum):
            if box.isVisible():
                gm.type_in(box, box.textFromValue(end()))
                yield


@pytest.mark.parametrize("kind", registry.kinds())
def test_no_number_in_the_inspector_makes_a_unit_that_would_not_reopen(gm, kind, tmp_path):
    start_blank(gm)
    gm.take_from_library(_(registry.kinds()[kind].name), "blue")
    gm.click("C3")
    [unit] = gm.state.units.values()
    assert unit.kind == kind
    for _end in to_its_ends(gm, gm.show_panel(gm.docks.inspector)):
        assert reopened(gm, tmp_path).units == gm.state.units


def test_the_inspector_changes_several_units_in_one_step(air):
    select(air, "E20", "D6")
    assert editor(air, "altitude").focusProxy().text() == "mixed"
    with steps(air, 1):
        air.type_in(editor(air, "altitude"), 7)
    assert [value(air, unit, "altitude") for unit in ("P1", "P2", "M2")] == [7, 7, 5]
    with steps(air, 1):
        air.choose(editor(air, "side"), "Red")
    assert {air.state.units[unit].side for unit in ("P1", "P2")} == {"red"}


def test_several_units_keep_the_parts_of_a_value_that_were_not_edited(air):
    select(air, "E20", "D6")
    with steps(air, 1):
        air.type_in(editor(air, "speeds").findChildren(QSpinBox)[1], 9)
    assert [value(air, unit, "speeds") for unit in ("P1", "P2")] == [[3, 9], [2, 9]]
    with steps(air, 1):
        air.choose(editor(air, "stores").add, "command")
    assert value(air, "P1", "stores") == {"ir": 2, "command": 1}
    assert value(air, "P2", "stores") == {"bomb": 4, "command": 1}


def test_arming_several_units_leaves_a_gun_that_one_already_has(air):
    air.take_from_library("AA", "red")
    air.click("H3")
    [other] = air.view_state.selection.units
    air.keys("V")
    gun = value(air, "Z1", "gun")
    select(air, "N3", "H3")
    assert not value(air, other, "gun")
    QTest.keyClick(editor(air, "gun").focusProxy(), Qt.Key.Key_Space)
    air.type_in(editor(air, "gun").findChild(QWidget, "damage"), 9)
    assert value(air, "Z1", "gun") == {**gun, "damage": 9}
    assert value(air, other, "gun")["damage"] == 9


@pytest.mark.parametrize(("key", "text", "kept"), [("id", "p1", "P2"), ("at", "Z99", "D6")])
def test_a_refused_value_is_explained_and_stays_until_escape(air, key, text, kept):
    select(air, "D6")
    with steps(air, 0):
        air.type_in(editor(air, key), text)
    assert text in air.notice
    assert editor(air, key).focusProxy().text() == text
    air.keys("Esc")
    assert editor(air, key).focusProxy().text() == kept


def test_a_counter_takes_a_name_a_colour_and_a_picture(gm, picture, tmp_path):
    start_blank(gm)
    put_counters(gm, "C3")
    select(gm, "C3")
    with steps(gm, 4):
        gm.type_in(editor(gm, "id"), MARKUP)
        heading = gm.docks.inspector.heading
        assert (heading.text(), heading.textFormat()) == (MARKUP, Qt.TextFormat.PlainText)
        gm.type_in(editor(gm, "name"), "Sir Kay")
        assert heading.text() == "Sir Kay"
        gm.expect(QColorDialog, lambda box: (box.setCurrentColor("#123456"), box.accept()))
        QTest.mouseClick(editor(gm, "colour").findChild(ColourButton), LEFT)
        gm.expect_file(picture)
        gm.push("Choose…", editor(gm, "picture"))
    values = reopened(gm, tmp_path).units[MARKUP].values
    assert (values["name"], values["colour"]) == ("Sir Kay", "#123456")
    assert values["picture"] in gm.editor.session.assets


def test_walls_and_notes_are_inspected_and_a_text_cannot_be_emptied(gm, tmp_path):
    start_blank(gm)
    gm.keys("W")
    gm.drag((2, 2), (6, 2))
    gm.keys("T")
    gm.click("H8")
    gm.type_in(gm.ui.tools.current.line, "ford")
    gm.keys("V")
    select(gm, gm.state.board.walls[1].points[0])
    gm.push("Door", gm.docks.inspector)
    gm.push("Stands open", gm.docks.inspector)
    assert not reopened(gm, tmp_path).board.walls[1].blocks
    select(gm, "H8")
    with steps(gm, 0):
        gm.type_in(editor(gm, "text"), "")
    assert "cannot be empty" in gm.notice
    for _end in to_its_ends(gm, gm.docks.inspector):
        assert reopened(gm, tmp_path).board.notes[1].size == gm.state.board.notes[1].size


def test_a_side_cannot_edit_from_its_own_view(air):
    air.keys("F5")
    air.view_state.set_viewer("blue")
    select(air, "D6")
    assert not editor(air, "altitude").isEnabled()


@pytest.mark.parametrize("with_image", [False, True])
def test_no_number_in_the_grid_panel_makes_a_map_that_would_not_reopen(
    gm, with_image, picture, tmp_path
):
    asset, image = images.read(picture) if with_image else (None, None)
    gm.document.load(formats.new_game(setup_edits.new_map("free", image=image), asset), None)
    for _end in to_its_ends(gm, gm.show_panel(gm.docks.grid)):
        grid, again = gm.state.board.grid, reopened(gm, tmp_path).board.grid
        assert (again.columns, again.rows) == (grid.columns, grid.rows)
        assert again.step == pytest.approx(grid.step, abs=0.01)


def test_the_grid_changes_shape_and_never_drops_a_unit(gm):
    start_blank(gm)
    put_counters(gm, "H3")
    panel = gm.show_panel(gm.docks.grid)
    with steps(gm, 1):
        gm.choose(panel.kind, panel.kind.itemText(panel.kind.findData("hex-pointy")))
    gm.choose(panel.stagger, "Odd rows to the right")
    gm.type_in(panel.columns, 3)
    grid = gm.state.board.grid
    assert (grid.kind, grid.stagger, grid.columns) == ("hex-pointy", "odd", 8)
    assert "hold every unit" in gm.notice


def test_a_new_terrain_is_named_painted_and_removed(gm, tmp_path):
    start_blank(gm)
    panel = gm.show_panel(gm.docks.terrain)
    with steps(gm, 3):
        gm.push("Add", panel)
        QTest.keyClicks(QApplication.focusWidget(), MARKUP)
        gm.keys("Return")
        gm.click("C3")
    assert gm.state.board.terrain == {gm.cell("C3"): MARKUP}
    QTest.mouseClick(
        panel.list.viewport(), LEFT, pos=panel.list.visualItemRect(panel.list.item(7)).center()
    )
    for _end in to_its_ends(gm, panel):
        assert reopened(gm, tmp_path).board == gm.state.board
    gm.push("Remove", panel)
    assert not gm.state.board.terrain
    assert MARKUP not in listed(panel.list)


@pytest.mark.parametrize("column", ["shown", "locked"])
def test_a_hidden_or_locked_layer_is_out_of_reach(air, column):
    boxes = getattr(air.show_panel(air.docks.layers), column)
    air.click("D6")
    for layer in ("units", "terrain"):
        QTest.keyClick(boxes[layer], Qt.Key.Key_Space)
    with steps(air, 0):
        air.drag("D6", "H6")
        air.keys("Ctrl+A", "Del", "B")
        air.click("C3")
    assert "locked or hidden" in air.notice
    air.keys("F5", "N")
    air.hover("D9")
    assert air.ui.turn_strip.units_without_orders() == ["P1", "P2"]


def test_the_gm_dims_and_greys_the_image_for_the_window_and_every_export(gm, tmp_path):
    def colours():
        image = render(gm.view_state.view, gm.view_state.image_cache, only_image)
        return [image.pixelColor(x, 150) for x in range(50, 350, 20)]

    only_image = PictureSettings(400, hidden=frozenset(LAYERS) - {"image"})
    shipped = open_game(hexwright_maps.scenarios()[0])
    gm.load(Session(replace(shipped.state, seating="gm"), shipped.assets))
    panel, plain = gm.show_panel(gm.docks.layers), colours()
    with steps(gm, 1):
        QTest.keyClick(panel.grey, Qt.Key.Key_Space)
    grey = colours()
    assert max(each.saturation() for each in grey) == 0 < max(each.saturation() for each in plain)
    QTest.keyClick(panel.dim, Qt.Key.Key_Space)
    assert sum(each.value() for each in colours()) < 0.7 * sum(each.value() for each in grey)
    for name in ("toned.toml", "toned.hexw"):
        save_game(gm.editor.session, tmp_path / name)
        image = open_game(tmp_path / name).state.board.image
        assert (image.dim, image.grey) == (True, True)
    gm.keys("Ctrl+Z", "Ctrl+Z")
    assert (colours(), panel.dim.isChecked(), panel.grey.isChecked()) == (plain, False, False)


def test_the_minimap_moves_the_view(air):
    air.keys(*["Ctrl+="] * 8)
    minimap, before = air.show_panel(air.docks.minimap), air.canvas.visible_scene_rect().center()
    QTest.mouseClick(minimap, LEFT, pos=minimap.rect().center() + QPoint(0, 50))
    assert air.canvas.visible_scene_rect().center().y() > before.y() + 100


def test_dice_are_rolled_into_the_history_and_a_double_click_goes_back(gm):
    start_blank(gm)
    put_counters(gm, "B2")
    gm.keys("F5")
    history = gm.show_panel(gm.docks.history)
    with steps(gm, 2):
        gm.type_in(history.line, "2d6")
        gm.type_in(history.line, "C1 move D4")
    assert any("rolls 2d6" in line for line in listed(history.list))
    assert gm.place_of("C1") == "D4"
    first = history.list.visualItemRect(history.list.item(0)).center()
    QTest.mouseClick(history.list.viewport(), LEFT, pos=first)
    QTest.mouseDClick(history.list.viewport(), LEFT, pos=first)
    assert gm.place_of("C1") == "B2"


def test_a_wrong_order_stays_in_the_line_to_be_mended(air):
    history = air.show_panel(air.docks.history)
    with steps(air, 0):
        air.type_in(history.line, MARKUP)
    assert MARKUP in air.notice
    assert history.line.text() == MARKUP


def test_the_strip_shows_a_name_as_it_was_typed(air):
    select(air, "D6")
    air.type_in(editor(air, "id"), MARKUP)
    air.keys("F5", "Escape")
    air.click("E20")
    air.push(f"two ({MARKUP})".replace("&", ""), air.ui.turn_strip)
    assert air.view_state.selection.units == {MARKUP}
    labels = air.ui.turn_strip.findChildren(QLabel)
    assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}


def test_history_in_play_folds_away_how_the_scenario_was_built(gm, examples):
    gm.load(open_game(examples / "air-turn.toml"))
    gm.drag("E20", "E19")
    [built] = gm.history[:1]
    gm.keys("F5")
    assert gm.history == []
    gm.give("P2 fly D11 facing 3")
    assert built not in gm.history
    gm.keys("F5")
    assert gm.history[0] == built
