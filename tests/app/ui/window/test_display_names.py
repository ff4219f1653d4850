"""The window calls units and sides by their display names, and never by their ids."""

import re

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QLabel,
    QWidget,
)

from hexwright_engine.model.edit import make_edit
from hexwright_engine.ruleset.names import unit_name
from support.games.crowded import CROWDED


def item_texts(model, parent):
    for row in range(model.rowCount(parent)):
        index = model.index(row, 0, parent)
        yield str(index.data())
        if hasattr(model, "hasIndex") and model.hasIndex(0, 0, index):
            yield from item_texts(model, index)


def texts_in(widget):
    match widget:
        case QLabel() if widget.textFormat() == Qt.TextFormat.RichText:
            without_links = re.sub("<a .*?</a>", "", widget.text())
            yield from QTextDocumentFragment.fromHtml(without_links).toPlainText().splitlines()
        case QLabel() | QAbstractButton():
            yield widget.text()
        case QComboBox():
            yield from map(widget.itemText, range(widget.count()))
        case QAbstractItemView():
            yield from item_texts(widget.model(), widget.rootIndex())


def shown(window):
    """Every text but what is typed, such as a unit's id in its editor."""
    widgets = [widget for widget in window.findChildren(QWidget) if widget.isVisible()]
    return {text for widget in widgets for text in texts_in(widget)}


def walk(gm):
    """Select each unit, point at another side's, open its menu, and open every panel."""
    seen, units = set(), gm.state.sorted_units()
    for mode in ("Play", "Edit"):
        gm.push(mode)
        for unit in {(each.side, each.kind): each for each in units}.values():
            gm.keys("Escape", "Escape")
            gm.click(gm.place_of(unit.id))
            for other in [each for each in units if each.side != unit.side][:2]:
                gm.hover(gm.place_of(other.id))
                seen |= shown(gm.window)
            gm.click(gm.place_of(unit.id), Qt.MouseButton.RightButton)
            if menu := QApplication.activePopupWidget():
                seen |= {action.text() for action in menu.findChildren(QAction)}
                menu.close()
        for panel in gm.panels:
            gm.show_panel(panel)
            gm.settle()
            seen |= shown(gm.window)
    return seen


def bare_ids(state, text):
    names = {unit.id: unit_name(state, unit) for unit in state.units.values()}
    names |= {side.id: side.title for side in state.sides}
    ids = {key for key, name in names.items() if key not in name}
    return ids & set(re.findall(r"[\w-]+", text))


@pytest.mark.parametrize("game", CROWDED)
def test_a_crowded_game_shows_no_bare_id(gm, game):
    session = CROWDED[game]()
    # So that no cell is called what a unit's id is.
    grid = replace(session.state.board.grid, label_start=(1, 101))
    session.edit(make_edit(session.state.with_board(grid=grid), "grid"))
    gm.load(session)
    state, seen = gm.state, walk(gm)
    assert any(bare_ids(state, unit) for unit in state.units)
    assert sum(any(unit_name(state, unit) in text for text in seen) for unit in state.units) > 3
    assert not [text for text in seen if bare_ids(state, text)]


def test_a_refusal_on_the_map_links_to_its_rule(gm):
    gm.load(CROWDED["air"]())
    gm.push("Play")
    plane = next(unit for unit in gm.state.sorted_units() if gm.state.player_of(unit))
    name = unit_name(gm.state, plane)
    assert not gm.view_state.give_order(f"gm reinforce {name}")
    assert gm.notice == f"{name} is not waiting off the map. (Rule A6)"
    notice = gm.canvas.notice
    end = QPoint(
        notice.fontMetrics().horizontalAdvance(f"{name} is not waiting off the map. ") + 18, 0
    )
    QTest.mouseClick(notice, Qt.MouseButton.LeftButton, pos=end + QPoint(0, notice.height() // 2))
    assert gm.docks.reference.number == "A6"
    gm.docks.reference.close()
