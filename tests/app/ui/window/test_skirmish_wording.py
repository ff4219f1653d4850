"""What the window says and marks as a skirmish is built, played and published."""

import re

from PySide6.QtWidgets import QApplication

from hexwright.render import strokes
from hexwright.ui.dialogs.replay import ReplayDialog
from hexwright_engine.rules.skirmish import objective_display
from hexwright_engine.ruleset.names import unit_name
from support.window.playing import text_of
from support.window.publishing import publish
from support.window.skirmish import blue, lay_out, red


def play_a_round(gm):
    lay_out(gm, blue("a", "B2"), red("x", "J2"))
    for start, end, side in (("B2", "D2", "Blue"), ("J2", "H2", "Red")):
        gm.click(start)
        gm.click(end)
        gm.push(f"End the turn of {side}")
    assert gm.state.turn == 2


def test_the_published_files_count_rounds(gm, tmp_path):
    play_a_round(gm)
    files = publish(gm, tmp_path / "out")
    [text] = [data.decode() for name, data in files.items() if re.match("public.(?!jpg|png)", name)]
    assert "Orders for round 2, please" in text
    assert not re.search(r"[Tt]urn \d", text)
    assert all(" round 1 " in path.name for path in (tmp_path / "out").iterdir())


def test_the_replay_counts_rounds(gm):
    play_a_round(gm)

    def use(dialog):
        gm.push("Next round", dialog)
        assert dialog.position_label.text().startswith("Round ")
        assert dialog.span.currentText() == "This round"
        gm.push("Close", dialog)

    gm.expect(ReplayDialog, use)
    gm.keys("Ctrl+Shift+R")


def test_a_sides_last_character_has_the_only_activation(gm):
    lay_out(gm, blue("a", "B2"), red("x", "J2"))
    gm.click("B2")
    gm.click("D2")
    said = text_of(gm.ui.turn_strip)
    assert "Blue: activation 1 of 1" in said
    assert "Go on with a, or end the turn." in said


def test_a_click_in_the_orders_panel_leaves_the_keys_to_the_map(gm):
    lay_out(gm, blue("a", "B2"), red("x", "J2"))
    gm.click("B2")
    gm.click("D2")
    gm.push("End its activation")
    assert QApplication.focusWidget() is gm.canvas


def test_the_menu_of_attacks_gives_each_ones_chance(gm):
    lay_out(gm, blue("a", "B2", "lightsaber-throw"), red("x", "E2"))
    gm.click("B2")
    gm.click("E2")
    menu = QApplication.activePopupWidget()
    texts = [action.text() for action in menu.actions()]
    menu.close()
    assert texts == ["Attack x\t95%", "Attack x with Lightsaber Throw\t95%"]


def test_no_chance_is_written_on_a_neighbours_token(gm, monkeypatch):
    crowd = [red(f"Raider {at}", at) for at in ("F4", "F5", "F6", "G5", "E5")]
    lay_out(gm, blue("a", "B5", "accurate-shot"), *crowd)
    gm.click("B5")
    grid, drawn = gm.state.board.grid, []
    monkeypatch.setattr(strokes, "draw_badge", lambda _painter, at, *_rest: drawn.append(at))
    gm.canvas.viewport().repaint()
    cells = [grid.name(grid.cell_at(gm.canvas.frame.to_grid(at))) for at in drawn]
    # The one in the middle has no free side, so it alone carries its own.
    assert len(cells) == 5
    assert [cell for cell in cells if cell in ("F4", "F5", "F6", "G5", "E5")] == ["F5"]


def test_a_new_character_is_not_called_like_a_square(gm):
    lay_out(gm, red("x", "J2"))
    gm.keys("F5")
    gm.take_from_library("Character", "blue")
    gm.click("B2")
    [placed] = gm.view_state.selection.units
    assert unit_name(gm.state, placed) == "Character"


def test_a_squad_is_listed_by_name_and_its_points_follow_each_placing(gm):
    lay_out(gm, {**blue("C1", "B2"), "name": "Inky Meg", "cost": 45}, red("x", "J2"), format=2)
    gm.keys("F5")
    assert "Blue (45 points): Inky Meg" in text_of(gm.show_panel(gm.docks.scenario))
    gm.take_from_library("Lantern guard", "blue")
    gm.click("B3")
    assert gm.docks.library.force_size.text() == "61 points"


def test_goals_say_whose_they_are_and_how_far_they_reach(gm):
    goals = {
        "1": {"side": "blue", "type": "scout", "at": "E3", "count": 2},
        "2": {"side": "red", "type": "hold", "at": "H3", "radius": 0},
    }
    lay_out(gm, blue("a", "B2"), red("x", "J2"), objectives=goals)
    marks = [link.text for link in objective_display.links(gm.view_state.view)]
    assert marks == ["scout 0/2 · Blue", "hold · Red"]
    gm.show_panel(gm.docks.mission)
    gm.settle()
    said = text_of(gm.docks.mission)
    assert "Scout E3 (D2–F4):" in said
    assert "Hold H3:" in said
