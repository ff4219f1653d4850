"""The GM's tools in the history: take back, give a reason, and mend."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hexwright.ui.dialogs.history_corrections import CorrectionDialog, ReasonDialog
from hexwright_engine.files import formats
from hexwright_engine.ruleset import registry
from support.games.builders import game, play
from support.window.driver import LEFT

MARKUP = "<b>R&D</b>"
BOMBING = "P2 attack T3 with bomb count 2 roll 6 5"
BOMBING_SAID = "two (2) is to attack tanks (3) with bomb, 2 at once, rolling 6, 5"


@pytest.fixture
def air(gm, examples):
    """The worked turn, played to its end."""
    session = formats.open_game(examples / "air-turn.toml")
    lines = (examples / "air-turn.orders").read_text("utf-8").splitlines()
    play(session, *filter(None, (line.partition("#")[0].strip() for line in lines)))
    gm.load(session)
    return gm


def line_of(gm, start):
    """Scrolled into sight: its rectangle."""
    lines = gm.docks.history.list
    rows = enumerate(zip(gm.history, gm.history_orders, strict=True))
    item = lines.item(next(row for row, texts in rows if any(t.startswith(start) for t in texts)))
    lines.scrollToItem(item)
    return lines.visualItemRect(item)


def use(gm, tool, step, kind, answer):
    spot = line_of(gm, step).topLeft() + QPoint(6, 6)
    QTest.mouseClick(gm.docks.history.list.viewport(), LEFT, pos=spot)
    gm.expect(kind, answer)
    gm.push(tool)


def rewrite(gm, dialog, text):
    assert dialog.focusWidget() is dialog.orders
    QTest.keySequence(dialog.orders, "Ctrl+A")
    QTest.keySequence(dialog.orders, "Del")
    for line in text.splitlines():
        QTest.keyClicks(dialog.orders, line)
        QTest.keySequence(dialog.orders, "Return")


def test_taking_back_keeps_the_steps_listed_and_tells_everyone_why(air):
    use(air, "Take back…", "done red", ReasonDialog, lambda box: air.type_in(box.reason, MARKUP))
    assert (air.state.turn, air.place_of("M4")) == (1, "K19")
    assert "Taken back: Red hands in." in air.history
    assert "Blue hands in." in air.history
    air.choose(air.ui.top_bar.seats.viewer, "Side: Blue")
    assert "Taken back: Red hands in." in air.history
    assert air.history[-1] == f"Reason: {MARKUP}"


def test_a_reason_is_unsaved_work_and_only_the_gm_reads_it(air, tmp_path):
    air.save_as(tmp_path / "game.hexw")
    use(air, "Reason…", "P1 fly", ReasonDialog, lambda box: air.type_in(box.reason, "By phone"))
    assert air.window.isWindowModified()
    air.keys("Ctrl+S", "Ctrl+W")
    air.open(tmp_path / "game.hexw")
    assert "Reason: By phone" in air.history
    air.choose(air.ui.top_bar.seats.viewer, "Side: Blue")
    assert "Reason: By phone" not in air.history
    assert not any(action.isEnabled() for action in air.docks.history.list.actions())


def test_a_mended_order_is_posted_as_the_reader_may_know_it(air):
    def mend(dialog):
        assert dialog.orders.toPlainText() == BOMBING
        rewrite(air, dialog, "P2 attack T3 with bomb roll 6\ngm move Z1 N4")
        air.choose(dialog.reader, "The GM")
        assert "(1) moves from N3 to N4" in dialog.differences.toPlainText()
        assert dialog.verdict.text() == "Every later step still stands."
        air.choose(dialog.reader, "All players")
        air.push("Copy for posting", dialog)
        air.push("Keep the correction", dialog)

    use(air, "Mend…", BOMBING, CorrectionDialog, mend)
    posted = QApplication.clipboard().text()
    assert "was: tanks (3) is destroyed" in posted
    assert "N4" not in posted
    assert (air.state.turn, air.place_of("Z1")) == (2, "N4")
    assert f"Taken back: {BOMBING_SAID}." in air.history


def test_the_dialog_says_as_one_types_where_the_later_orders_stop(air):
    before = air.state

    def mend(dialog):
        rewrite(air, dialog, "P2 fly D10 facing 4")
        air.qtbot.waitUntil(lambda: BOMBING_SAID in dialog.verdict.text())
        assert "(A24)" in dialog.verdict.text()
        rewrite(air, dialog, f"P2 fly D10 facing 4\n{MARKUP}")
        air.push("Keep the correction", dialog)
        assert dialog.verdict.text().startswith("Line 2:")
        assert not dialog.keep.isEnabled()
        air.push("Cancel", dialog)

    use(air, "Mend…", "P2 fly", CorrectionDialog, mend)
    assert air.state is before


@pytest.mark.parametrize("rules", registry.rule_sets())
def test_an_order_can_be_removed_under_any_rules(gm, rules):
    grid = {"kind": registry.rule_sets()[rules].grids[0]}
    session = game({"id": "U1", "side": "blue", "at": "C3"}, rules=rules, grid=grid)
    play(session, "gm move U1 D4", "gm dice d20")
    gm.load(session)
    thrown = gm.history[-1]

    def remove(dialog):
        rewrite(gm, dialog, "")
        gm.push("Keep the correction", dialog)

    use(gm, "Mend…", "gm move", CorrectionDialog, remove)
    assert (gm.place_of("U1"), gm.history[-1]) == ("C3", thrown)


def test_a_rule_number_in_the_history_leads_to_the_reference(air):
    lines, area = air.docks.history.list, line_of(air, "MiG-21M (2) is destroyed")
    row = [QPoint(x, area.top() + 6) for x in range(area.left(), area.right(), 2)]
    links = [point for point in row if lines.rule_at(point)]
    assert {lines.rule_at(point) for point in links} == {"A31"}  # And not the hex, G14.
    QTest.mouseClick(lines.viewport(), LEFT, pos=links[0])
    assert air.docks.reference.number == "A31"
