"""Typing orders with completion."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from hexwright_engine.ruleset.order_completion import completions
from support.games.builders import bandit, flak, game, jet


@pytest.fixture
def session():
    return game(jet(), jet(id="Red Two", at="C9"), bandit(at="K8", detected=True), flak("U1"))


def words(line, view):
    return [word for word, _line in completions(line, view)]


def test_verbs_clauses_and_names_follow_the_form(session):
    view = session.view("gm")
    assert words("p1 fl", view) == ["fly"]
    assert "facing" in words("P1 fly K7 ", view)
    assert "facing" not in words("P1 fly K7 facing 1 ", view)
    assert words("P1 attack м", view) == ["Aircraft (2)"]
    assert completions('"red t', view) == [("Aircraft (Red Two)", '"Aircraft (Red Two)" ')]
    assert words('"aircraft (1)" fl', view) == ["fly"]


def test_a_player_is_offered_nothing_secret(session):
    assert words("P1 attack Z", session.view("gm")) == ["AA (1)"]
    assert words("P1 attack Z", session.view("blue")) == []
    assert "modifier" in words("gm ", session.view("gm"))
    assert "modifier" not in words("gm ", session.view("blue"))


def test_tab_takes_each_word_in_turn(gm, session):
    gm.load(session)
    gm.keys("F5")
    line = gm.show_panel(gm.docks.history).line
    gm.type_in(line, "P1 att", enter=False)
    assert (line.hint.isVisible(), line.hint.text()) == (True, "Tab: attack")
    typed = []
    for _ in range(4):
        QTest.keyClick(line, Qt.Key.Key_Tab)
        typed.append(line.text())
    assert typed == ["P1 attack ", *(f'P1 attack "Aircraft ({n})" ' for n in (2, 1, "Red Two"))]
    line.clear()
    assert not line.hint.isVisible()
