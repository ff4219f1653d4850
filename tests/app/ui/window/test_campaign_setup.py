"""Setting a campaign up in the window: the map, the colours and the options."""

from itertools import combinations

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox, QColorDialog, QComboBox, QSpinBox

from hexwright.imagery.side_colours import Palette, distance
from hexwright.ui.dialogs.house_rules.dialog import HouseRulesDialog
from hexwright.ui.dialogs.new_map import NewMapDialog
from hexwright_engine.files import formats
from hexwright_engine.model.selection import Selection
from hexwright_engine.ruleset import validation
from hexwright_engine.ruleset.edits import setup_edits
from hexwright_engine.ruleset.views import values_of
from support.window.driver import LEFT

CLEAR = 0.1
"""About five times the least difference that an eye can see."""


@pytest.fixture
def new(gm):
    gm.load(formats.new_game(setup_edits.new_map("campaign", columns=10, rows=8)))
    return gm


def start_white_map(gm):
    def create(dialog):
        gm.choose(dialog.rules, "Map campaign")
        gm.type_in(dialog.columns, 10, enter=False)
        gm.type_in(dialog.rows, 8, enter=False)
        gm.push("Create", dialog)

    gm.expect(NewMapDialog, create)
    gm.keys("Ctrl+Shift+N")
    return gm


def choose_row(gm, row):
    row = gm.show_panel(gm.docks.scenario).players.rows[row]
    QTest.mouseClick(row.more, LEFT)
    gm.settle()
    return row


def place(gm, name, side, cell):
    """Gives the inspector's editors for it."""
    gm.take_from_library(name, side)
    gm.click(cell)
    return gm.show_panel(gm.docks.inspector).form.editors


def piece(gm, kind, cell):
    [unit] = [u for u in gm.state.units.values() if (u.kind, u.at) == (kind, gm.cell(cell))]
    return {**values_of(gm.state, unit), "side": unit.side}


def colours(gm):
    return [gm.state.side_colour(side.id) for side in gm.state.sides]


@pytest.mark.parametrize("under_way", [False, True])
def test_c3_c5_a_campaign_is_set_up_from_a_new_map(gm, under_way, tmp_path):
    new = start_white_map(gm)
    for row, (side, cell) in enumerate((("purple", "B2"), ("orange", "H6"))):
        new.type_in(choose_row(new, row).form.editors["hq"], cell)
        assert new.state.owners[new.cell(cell)] == piece(new, "base", cell)["side"] == side
        [army] = [u.id for u in new.state.units.values() if (u.kind, u.side) == ("army", side)]
        new.view_state.select(Selection.of(army))
        new.type_in(new.show_panel(new.docks.inspector).form.editors["size"], 3)
    if under_way:
        new.keys("F5")
        new.give("done purple", "done orange")
        new.keys("F5")
        assert new.state.turn == 2

    new.pick("Tools", "Terrain brush")
    new.choose(new.ui.tools.brush.paint_chooser, "Held by Purple")
    new.drag("B3", "B5")
    new.pick("Tools", "Road")
    new.choose(new.ui.tools.current.side, "Nobody's")
    new.drag("B2", "B5")
    new.type_in(place(new, "Base", "No side", "B5")["defences"], 2)
    star = place(new, "Special hex", "No side", "B5")
    new.type_in(star["benefit"], "A depot")
    new.push("Effects")
    new.type_in(star["effects"].findChild(QSpinBox), 2)

    assert {new.state.owners[new.cell(cell)] for cell in ("B3", "B4", "B5")} == {"purple"}
    assert list(new.state.board.roads.values()) == [""] * 3
    assert (piece(new, "base", "B5")["side"], piece(new, "base", "B5")["defences"]) == ("", 2)
    assert piece(new, "special", "B5")["benefit"] == "A depot"
    assert piece(new, "army", "H6")["size"] == 3
    assert validation.warnings(new.state) == []
    new.save_as(tmp_path / "campaign.hexw")
    again = formats.open_game(tmp_path / "campaign.hexw")
    assert again.rules.supply.list_lines(again.state, "purple")["B5"]["distance"] == 3
    assert (
        "8 of 8 AP" in again.rules.overviews.overview(again.view("purple"), "plan").rows[0].heading
    )


@pytest.mark.parametrize(("example", "hq"), [("campaign-armies", True), ("air-turn", False)])
def test_a_side_has_a_headquarters_or_a_role_as_the_rules_say(gm, examples, example, hq):
    gm.open(examples / f"{example}.toml")
    editors = choose_row(gm, 0).form.editors
    assert ("hq" in editors, "role" in editors) == (hq, not hq)


def test_a_headquarters_off_the_map_is_refused(new):
    new.type_in(choose_row(new, 0).form.editors["hq"], "Z99")
    assert "Z99" in new.notice
    assert new.state.sides[0].hq is None


def test_c2_black_and_white_are_refused_with_the_reason(new):
    before = colours(new)
    button = choose_row(new, 0).colour
    for colour in map(QColor, ("#000000", "#fafafa")):
        new.expect(QColorDialog, lambda box, c=colour: (box.setCurrentColor(c), box.accept()))
        QTest.mouseClick(button, LEFT)
        assert "choose another colour. (Rule C2)" in new.notice
        assert (colours(new), button.colour) == (before, before[0])


def test_c2_a_suggested_colour_is_a_click_away(new):
    panel = choose_row(new, 1)
    offered = panel.suggestions.colours
    QTest.mouseClick(panel.suggestions.buttons[2], LEFT)
    assert colours(new)[1] == offered[2]
    assert panel.suggestions.colours == offered
    new.push("Player", panel)
    QTest.mouseClick(choose_row(new, 2).suggestions.buttons[0], LEFT)
    assert min(distance(new.state.players[0].colour, each) for each in colours(new)) > CLEAR


def test_c2_eight_sides_are_coloured_in_one_step(new):
    add_side, colour_all = new.docks.scenario.players.menu.actions()
    for _more in range(6):
        add_side.trigger()
    before = colours(new)
    colour_all.trigger()
    assert min(distance(*pair) for pair in combinations([*colours(new), "#ffffff"], 2)) > CLEAR
    new.view_state.undo()
    assert colours(new) == before


@pytest.mark.parametrize("ground", ["#3f7d3a", "#2f6fb0", "#d8b070", "#101010"])
def test_c2_colours_stand_out_from_the_image(ground):
    image = QImage(8, 8, QImage.Format.Format_RGB32)
    image.fill(QColor(ground))
    palette = Palette(image)
    for colour in (*palette.suggest(6), *palette.scheme(4)):
        assert min(distance(colour, each) for each in (ground, "#000000", "#ffffff")) > CLEAR


def test_colours_that_the_colour_blind_confuse_are_near():
    assert distance("#c04000", "#608000") < CLEAR / 2  # Red and green
    assert distance("#000000", "#ffffff") == pytest.approx(1, abs=0.001)


def test_every_option_can_be_changed_on_a_small_screen(new):
    def change_all(dialog):
        assert dialog.frameGeometry().height() <= 720
        assert not dialog.scroller.horizontalScrollBar().isVisible()
        for editor in (row.editor for row in dialog.form.rows.values()):
            if spin := editor.findChild(QSpinBox):
                QTest.keyClick(spin, Qt.Key.Key_Up)
            elif box := editor.findChild(QComboBox):
                new.choose(box, box.itemText(1))
            else:
                new.push(editor.findChild(QCheckBox).text(), dialog)
        new.push("OK", dialog)

    new.expect(HouseRulesDialog, change_all)
    new.keys("Ctrl+,")
    for option in new.editor.session.rules.options:
        assert new.state.options[option.key] != option.default
    assert new.state.options["bans"] == {"recon": 3, "sabotage": 3, "cut": 2}
