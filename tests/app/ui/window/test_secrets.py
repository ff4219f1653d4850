"""Two games that differ only in what blue cannot know look the same from blue's seat."""

import pytest
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QListWidget,
    QWidget,
)

from hexwright import user_data
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.edits import setup_edits
from support.games.secret_pairs import CASES, secret_pair
from support.window.driver import Picture


def words_in(widget):
    """Also those that are scrolled out of sight, folded away or shown only on pointing."""
    found = [widget.toolTip(), widget.accessibleName(), widget.isEnabled()]
    match widget:
        case QLabel() | QAbstractButton() | QLineEdit():
            found.append(widget.text())
        case QComboBox():
            found += map(widget.itemText, range(widget.count()))
        case QListWidget():
            items = map(widget.item, range(widget.count()))
            found += [(item.text(), item.toolTip()) for item in items]
    return found


def all_words(root):
    return [words_in(widget) for widget in root.findChildren(QWidget) if widget.isVisible()]


def seen_from_blue(table, session):
    window, canvas, seen = table.window, table.canvas, {}
    session.edit(setup_edits.set_seating(session.state, "hotseat"))
    table.load(session)
    seen["curtain"] = all_words(window)
    table.choose_seat("one")
    assert table.view_state.viewer == "blue"

    for unit in ("P1", "M2"):
        table.hover(table.place_of(unit))
        seen[f"card against {unit}"] = table.card
        table.keys("Escape")  # Or the click could be an attack, which rolls dice.
        table.click(table.place_of(unit))
        seen[f"card on {unit}"] = table.card
        seen[f"words with {unit}"] = all_words(window)
    seen["window"] = Picture(window, canvas)
    for panel in dict.fromkeys([*table.panels, table.docks.layers]):
        table.show_panel(panel)
        table.settle()
        seen[panel.id] = Picture(panel), all_words(panel)
    seen["commands"] = [
        (action.objectName(), action.isEnabled())
        for action in window.findChildren(QAction)
        if action.objectName()
    ]
    table.keys("Ctrl+Shift+C")
    seen["exported picture"] = QApplication.clipboard().image()

    window.map_ui.second_screen.show("public")
    projector = window.map_ui.second_screen.window
    table.settle()
    seen["projector"] = Picture(projector, projector.canvas)
    window.map_ui.second_screen.close()
    table.show_panel(table.docks.orders)
    return seen


def differences(one, other):
    return {part for part in one if one[part] != other[part]}


@pytest.fixture
def table(gm):
    user_data.settings().setValue("picture-width", 500)
    gm.window.resize(1100, 600)
    return gm


@pytest.mark.parametrize("rules", registry.rule_sets())
def test_twin_games_look_the_same(table, rules):
    usual = None  # Most secrets share their first twin, and drawing it is what takes the time.
    for secret in (secret for each, secret in CASES if each == rules):
        one, other = secret_pair(rules, secret)
        if usual is None:
            seen_from_blue(
                table, secret_pair(rules, secret)[0]
            )  # The panels remember the last game.
        if usual is None or usual[0] != one.state:
            usual = one.state, seen_from_blue(table, one)
        assert differences(usual[1], seen_from_blue(table, other)) == set(), secret


def test_a_difference_that_blue_knows_of_would_be_noticed(table):
    one, other = secret_pair("free", "seed")
    other.order("gm move M2 K7")
    found = differences(seen_from_blue(table, one), seen_from_blue(table, other))
    assert {"window", "minimap", "history", "exported picture", "projector"} <= found
