"""Putting a paste right in the Posts panel: its HTML, its questions, and the GM's own cuts."""

import pytest
from PySide6.QtCore import QMimeData, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QToolButton

from hexwright.ui.panels.gm.posts.lines_dialog import PostLinesDialog
from hexwright_engine.files.formats import open_game
from hexwright_engine.ruleset.order_dispatch import format_order
from support.forum_pages import phpbb_post, phpbb_quote
from support.window.driver import LEFT
from support.window.posts import BOMBS, paste

ONE, TWO = "Over to J17, facing 2.", "Fly to D11, facing 3, speed 4."
BOTH = ["P1 fly J17 facing 2", "P2 fly D11 facing 3 speed 4"]
MOTTO = "Hawk flight, speed 4"


@pytest.fixture
def air(gm, examples):
    gm.load(open_game(examples / "air-turn.toml"))
    gm.keys("F5")
    return gm


def visible(gm, kind):
    return [each for each in gm.docks.posts.findChildren(kind) if each.isVisible()]


def is_blocked(gm):
    return not gm.docks.posts.close_turn.isEnabled()


def close_turn(gm):
    """Return the orders that the players' units were given."""
    gm.push("Accept all and close the turn")
    orders = (step.order for step in gm.editor.session.done_steps if step.order)
    lines = (format_order(order, gm.state) for order in orders)
    return [line for line in lines if line.startswith("P")]


def pick(gm, text):
    """Choose from the first card's menu."""
    more = next(each for each in visible(gm, QToolButton) if each.accessibleName() == "More")
    menu = more.menu()
    [action] = [each for each in menu.actions() if each.text() == text]
    QTimer.singleShot(
        0, lambda: QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
    )
    QTest.mouseClick(more, LEFT)
    gm.settle()


def mark(gm, line, button):
    def answer(dialog):
        QTest.keyClicks(dialog.lines, line[:4])
        assert [item.text() for item in dialog.lines.selectedItems()] == [line]
        gm.push(button, dialog)

    gm.expect(PostLinesDialog, answer)
    pick(gm, "Cut or mark the post…")


def test_the_clipboards_html_is_read(air):
    data = QMimeData()
    data.setText("one: Fly to A1.")
    data.setHtml(phpbb_post("one", ONE, MOTTO) + phpbb_post("two", phpbb_quote("", ONE) + TWO))
    QApplication.clipboard().setMimeData(data)
    air.keys("Ctrl+V")
    QApplication.clipboard().clear()
    assert close_turn(air) == BOTH


def test_a_line_like_a_header_is_cut_with_one_click(air):
    paste(air, ("one", f"{ONE}\ntwo • 5 Mar, 19:02\n{TWO}"))
    assert is_blocked(air)
    air.push("Cut the post here")
    assert close_turn(air) == BOTH


def test_a_post_is_cut_by_hand_and_the_cut_undone(air):
    paste(air, ("one", f"{ONE}\n{TWO}"))
    mark(air, TWO, "A new post starts here")
    air.keys("Ctrl+Z")
    assert "Whose post is this?" not in [label.text() for label in visible(air, QLabel)]
    air.keys("Ctrl+Shift+Z")
    air.push("two")
    assert close_turn(air) == BOTH


def test_a_post_is_joined_to_the_one_above(air):
    paste(air, ("two", "Fly to D11, facing 3."), ("Tower", "Speed 4."))
    pick(air, "Join it to the post above")
    assert close_turn(air) == BOTH[1:]


def test_a_signature_marked_by_hand_is_known_in_later_posts(air):
    paste(air, ("one", f"Good morning to you all.\n{MOTTO}"))
    mark(air, MOTTO, "The signature starts here")
    paste(air, ("one", f"{ONE}\n{MOTTO}"))
    assert close_turn(air) == BOTH[:1]


@pytest.mark.parametrize(
    ("answer", "order"),
    [("It is a signature", BOTH[0]), ("Read these words", f"{BOTH[0]} speed 4")],
)
def test_a_repeated_last_line_is_asked_about(air, answer, order):
    paste(air, ("one", f"Good morning to you all.\n{MOTTO}"))
    pick(air, "Ignore the post")
    paste(air, ("one", f"{ONE}\n{MOTTO}"))
    assert is_blocked(air)
    air.push(answer)
    assert close_turn(air) == [order]


def test_words_from_anothers_post_are_asked_about(air):
    paste(air, ("one", ONE), ("two", f"{ONE}\n{TWO}"))
    assert is_blocked(air)
    air.push("It is a quotation")
    assert close_turn(air) == BOTH


@pytest.mark.parametrize("between", [" ", "\none — Today at 7:03 PM\n"])
def test_one_click_dismisses_a_blocking_word_as_story(air, between):
    paste(air, ("one", f"{ONE}{between}M2 looks lovely today."))
    assert is_blocked(air)
    air.push("It is story")
    assert close_turn(air) == BOTH[:1]


def test_a_post_with_no_order_blocks_until_it_is_dismissed(air):
    paste(air, ("one", "What a morning."), ("two", TWO))
    assert is_blocked(air)
    air.push("It is story")
    assert close_turn(air) == BOTH[1:]


def test_the_next_post_cancels_an_accepted_order(air):
    paste(air, ("two", BOMBS))
    air.push("Accept")
    paste(air, ("two", "Scratch the bombs."))
    close_turn(air)
    assert air.place_of("P2") == "D11"
    assert not air.state.units["T3"].values.get("destroyed")


@pytest.mark.parametrize(("answer", "orders"), [("Read them", BOTH), ("Ignore them", BOTH[1:])])
def test_the_earlier_posts_of_a_long_thread_wait_for_the_gm(air, answer, orders):
    chatter = [("one", f"What a morning{'!' * count}") for count in range(1, 11)]
    paste(air, ("one", ONE), *chatter, ("two", TWO))
    assert is_blocked(air)
    air.push(answer)
    if answer == "Ignore them":
        air.push("It is story")
    assert close_turn(air) == orders


def test_a_players_post_is_cut_out_of_an_onlookers(air):
    paste(air, ("Rook", "Good morning."))
    air.push("No player")
    paste(air, ("Rook", f"Lovely weather.\ntwo • 5 Mar, 19:02\n{TWO}"))
    air.push("Cut the post here")
    assert close_turn(air) == BOTH[1:]
