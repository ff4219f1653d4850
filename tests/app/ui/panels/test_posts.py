from itertools import combinations

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QScrollArea, QToolButton

from hexwright.render.object_layers import boxes_overlap
from hexwright.ui.canvas.overlay import Overlay
from hexwright.ui.dialogs.export.publish_dialog import PublishDialog
from hexwright.ui.widgets.basics import Chooser
from hexwright_engine.files.formats import open_game
from hexwright_engine.model.display import Display, Link
from support.games.builders import duel, jet
from support.window.driver import LEFT, Picture
from support.window.posts import BOMBS, paste
from support.window.publishing import publish

TURN = "Ухожу в гекс J17, направление 2."
CLOSE = "Accept all and close the turn"


def shown(gm):
    labels = gm.docks.posts.findChildren(QLabel)
    return "\n".join(label.text() for label in labels if label.isVisible())


def waiting(gm, unit):
    return gm.editor.session.rules.unit_actions.pending_orders(gm.state, gm.state.units[unit])


def correct(gm, order):
    buttons = gm.docks.posts.findChildren(QToolButton)
    [pencil] = [b for b in buttons if b.isVisible() and b.accessibleName() == f"Correct “{order}”"]
    QTest.mouseClick(pencil, LEFT)
    return QApplication.focusWidget()


@pytest.fixture
def air(gm, examples):
    gm.load(open_game(examples / "air-turn.toml"))
    gm.keys("F5")
    return gm


def test_pasted_posts_become_a_published_turn_in_four_clicks(gm, examples, tmp_path):
    scenario = (examples / "air-turn.toml").read_text("utf-8").replace('"human"', '"bot"')
    (tmp_path / "game.toml").write_text(scenario, "utf-8")
    gm.open(tmp_path / "game.toml")
    gm.keys("F5")
    paste(gm, ("Игрок 1", TURN), ("two", BOMBS))
    gm.push(CLOSE)
    gm.push("Play on")
    gm.expect(PublishDialog, lambda dialog: gm.push("Publish", dialog))
    gm.push("Publish the turn…")
    assert (gm.state.turn, gm.place_of("P1"), gm.place_of("P2")) == (2, "J17", "D11")
    [report] = tmp_path.glob("*/*public.bbcode")
    assert "[b]two (2)[/b]: D11, facing 3" in report.read_text("utf-8")


def test_an_order_is_drawn_and_shown_by_its_words_before_it_is_accepted(air):
    air.show_panel(air.docks.posts)
    bare = Picture(air.canvas, air.canvas)
    paste(air, ("two", f"<img src=x> {BOMBS}"))
    assert Picture(air.canvas, air.canvas) != bare
    assert "two (2) is to attack tanks (3) with bomb, 2 at once, rolling 6, 5." in shown(air)
    assert "&lt;img src=x&gt;" in shown(air)
    assert "D11 facing 3</span>" in shown(air)
    assert not waiting(air, "P2")
    air.push("Accept")
    assert len(waiting(air, "P2")) == 2
    paste(air, ("two", f"<img src=x> {BOMBS}"))
    assert "0 new posts. 1 was pasted before." in shown(air)


def test_an_illegal_order_is_answered_with_a_button(air):
    paste(air, ("one", "I fly to K17 facing 2."))
    assert not air.docks.posts.close_turn.isEnabled()
    air.push("Copy a reply to the player")
    reply = QApplication.clipboard().text()
    assert "(A7)" in reply
    nearest = reply.partition("Possible orders: ")[2].split(";")[0]
    air.push(f"{nearest}.")
    air.push(CLOSE)
    assert f"is to fly to {air.place_of('P1')}," in nearest


def test_an_order_is_corrected_with_completion(air):
    paste(air, ("one", TURN))
    line = correct(air, "P1 fly J17 facing 2")
    air.type_in(line, "P1 fly")
    assert "It needs a cell" in shown(air)
    air.type_in(line, "P1 fly J17 facing 2 sp", enter=False)
    air.keys("Tab", "6", "Return")
    air.push("Accept")
    assert [each["speed"] for each in waiting(air, "P1")] == [6]


def test_an_order_is_typed_in_a_players_words(air):
    paste(air, ("two", "I fly to K17 facing 2."))
    air.push("Type the order…")
    line = QApplication.focusWidget()
    air.type_in(line, "E10")
    assert not air.docks.posts.close_turn.isEnabled()
    assert line.isVisible()
    assert "Which way does two (2) face in E10?" in shown(air)
    air.type_in(line, "D11, направление 3, две бомбы по танкам")
    assert "No orders yet from one." in shown(air)
    air.push("Accept")
    move, attack = waiting(air, "P2")
    assert (move.cell("to"), attack["target"], attack["count"]) == (air.cell("D11"), "T3", 2)


def test_an_order_is_corrected_in_its_own_sentence(air):
    paste(air, ("one", TURN))
    line = correct(air, "P1 fly J17 facing 2")
    assert line.text() == "one (1) is to fly to J17, facing 2"
    air.type_in(line, f"{line.text()}, speed 6")
    air.push("Accept")
    assert [each["speed"] for each in waiting(air, "P1")] == [6]


def test_the_opening_post_is_offered_and_its_folder_serves_for_the_turns(gm, examples, tmp_path):
    session = open_game(examples / "air-turn.toml")
    session.state = replace(session.state, seed=None)
    gm.load(session)
    gm.keys("F5")
    assert gm.show_panel(gm.docks.posts).publish.isVisible()
    assert gm.docks.posts.publish.text() == "Publish the opening post…"
    publish(gm, tmp_path / "posts")
    gm.give("P1 fly J17 facing 2")
    folders = []
    gm.expect(PublishDialog, lambda dialog: (folders.append(dialog.folder.text()), dialog.reject()))
    gm.push("Publish the turn…")
    assert folders == [str(tmp_path / "posts")]


def test_an_edit_shows_its_difference_and_its_dice(air):
    paste(air, ("two", BOMBS))
    paste(air, ("two", BOMBS.replace("6, 5", "6, 1")))
    assert 'line-through">5.</span>' in shown(air)
    assert "The dice have changed: first 6 5, now 6 1." in shown(air)
    air.push("Leave it as it is")
    air.push("Accept")
    assert waiting(air, "P2")[1]["roll"] == [6, 1]


def test_a_stranger_is_named_a_bot_stands_in_and_a_late_post_reopens(air):
    paste(air, ("Rook", TURN))
    air.push("one")
    assert "Rook" in air.state.players[0].aliases
    assert "two has not posted." in shown(air)
    [choice] = [each for each in air.docks.posts.findChildren(Chooser) if each.isVisible()]
    air.choose(choice, "A bot plays")
    air.push(CLOSE)
    assert any(line.startswith("P2 fly ") for line in air.history_orders)
    paste(air, ("two", BOMBS))
    air.expect_message("Reopen the turn")
    air.push("It is late: reopen the turn…")
    assert air.place_of("P2") == "D6"
    air.push(CLOSE)
    assert air.state.units["T3"].values["destroyed"]


def test_handing_in_with_an_aircraft_that_has_no_order_asks_first(air):
    air.hands_in_anyway = False
    said = air.expect_message("Cancel")
    air.push("Hand in for Blue")
    assert said == ["No order yet for one (1), two (2)."]
    assert air.place_of("P2") == "D6"


def test_handing_in_for_everyone_asks_what_each_side_would(gm):
    sides = [{"id": "blue"}, {"id": "green", "role": "player", "control": "human"}]
    gm.load(duel(jet(), jet(id="P2", side="green", at="C11"), sides=sides))
    gm.keys("F5")
    gm.hands_in_anyway = False
    said = gm.expect_message("Cancel")
    gm.push("Hand in for everyone")
    assert said == ["No order yet for Aircraft (1). No order yet for Aircraft (2)."]
    assert gm.place_of("P1") == "K11"


def test_handing_in_over_an_unaccepted_post_asks_first(air):
    paste(air, ("two", BOMBS))
    said = air.expect_message("Cancel")
    air.push("Hand in for Blue")
    assert "has not been accepted" in said[0]
    assert air.place_of("P2") == "D6"


def test_the_list_keeps_its_place(air):
    paste(air, ("one", "A long night.\n" * 60 + TURN), ("two", "I fly to D12 facing 3."))
    bar = air.docks.posts.findChild(QScrollArea).verticalScrollBar()
    Picture(air.window)
    bar.setValue(300)
    air.push("Drop the order")
    Picture(air.window)
    assert bar.value() == 300


def test_no_side_sees_the_posts(air):
    air.view_state.set_viewer("red")
    before = Picture(air.canvas, air.canvas)
    air.view_state.set_viewer("gm")
    paste(air, ("two", BOMBS))
    air.view_state.set_viewer("red")
    assert air.docks.posts not in air.panels
    assert not air.docks.posts.isVisible()
    assert Picture(air.canvas, air.canvas) == before
    assert not air.window.menus.actions["paste-posts"].isEnabled()


def test_the_menu_pastes_a_campaigns_posts_from_edit_mode(gm, examples):
    gm.load(open_game(examples / "campaign-armies.toml"))
    QApplication.clipboard().setText("purple: Armeija B4 siirtyy ruutuun C4.")
    gm.pick("Edit", "Paste players' posts")
    gm.push(CLOSE)
    gm.push("All the rest")
    assert gm.state.turn == 2
    assert gm.cell("B4") not in {unit.at for unit in gm.state.units.values()}


def test_posts_stay_open_while_a_unit_is_selected(air):
    paste(air, ("one", "I fly to K17 facing 2."))
    air.click(air.place_of("P2"))
    assert air.view_state.selection.units == {"P2"}
    air.push("Drop the order")
    assert air.docks.posts.isVisible()
    air.canvas.setFocus()
    air.keys("N")
    assert air.docks.orders.isVisible()


def test_posts_widen_the_dock_only_while_they_are_open(air):
    usual = air.docks.dock.width()
    paste(air, ("one", TURN))
    assert air.docks.dock.width() > usual + 150
    assert air.canvas.width() >= 600
    air.show_panel(air.docks.orders)
    air.settle()
    assert air.docks.dock.width() == usual


def test_a_change_of_speed_that_needs_a_test_is_pointed_out(air):
    paste(air, ("two", "Over to D11 facing 3, speed 7."))
    assert "This change of speed" not in shown(air)
    paste(air, ("one", "To J17 facing 2, speed 9."))
    assert "This change of speed stalls it unless it passes" in shown(air)
    assert air.docks.posts.close_turn.isEnabled()


def test_a_ruling_quotes_the_post_to_the_gm_alone(air):
    paste(air, ("one", "Full throttle! To J17 facing 2, speed 9. Roll: 20."))
    air.push(CLOSE)
    quotation = air.ui.turn_strip.quotation
    assert quotation.isVisible()
    assert quotation.text() == "one wrote: “Full throttle! To J17 facing 2, speed 9. Roll: 20.”"
    air.choose(air.ui.top_bar.seats.viewer, "Side: Red")
    assert (quotation.isVisible(), quotation.text()) == (False, "")


def test_the_map_closes_in_on_pasted_orders_until_the_turn_is_closed(air):
    paste(air, ("two", BOMBS))
    close = air.canvas.zoom
    assert air.canvas.viewport().rect().contains(air.pixel("D11"))
    air.push(CLOSE)
    assert close > 1.2 * air.canvas.zoom


def test_the_count_of_new_posts_goes_once_one_is_dealt_with(air):
    paste(air, ("two", BOMBS))
    assert "1 new post." in shown(air)
    air.push("Accept")
    assert "new post" not in shown(air)


def test_the_badges_of_several_attacks_on_one_unit_do_not_cover_each_other(air):
    at = air.state.units["P1"].at
    links = tuple(Link((at[0] + 1, at[1]), at, "#40c057", "rocket", True) for _each in range(4))
    image = QImage(air.canvas.size(), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        model, area = air.view_state.render_model, QRectF(image.rect())
        overlay = Overlay(painter, model, air.canvas.frame, area)
        overlay.proposed_orders(Display(links=links))
    assert len(overlay.badge_boxes) == 4
    assert not any(boxes_overlap(*pair) for pair in combinations(overlay.badge_boxes, 2))
