"""What keeps a long game and a crowded map quick must not change what is shown."""

import numpy as np
import pytest
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtTest import QTest

from hexwright.render.image_cache import ImageCache
from hexwright.render.render_model import RenderModel
from hexwright.ui.canvas.tile_cache import TileCache
from hexwright_engine.board.board import Board
from hexwright_engine.board.grid import Grid
from hexwright_engine.model.state import Side, State, Unit
from hexwright_engine.session.session import Session
from support.games.crowded import CROWDED


def crowd(rules="free", kind="counter"):
    units = {f"U{n}": Unit(f"U{n}", kind, (n % 4, n // 4), "blue") for n in range(12)}
    board = Board(Grid("hex-flat", 8, 8))
    return State(rules, board=board, sides=(Side("blue"),), units=units, seed=1)


def long_game(turns):
    session = Session(crowd())
    for _turn in range(turns):
        for line in ("blue dice d6", "blue dice 2d6", "done gm"):
            session.order(line)
    return session


def lines(history):
    return [history.list.item(row) for row in range(history.list.count())]


def shown(history):
    return [(line.text(), line.font().strikeOut(), line.font().italic()) for line in lines(history)]


def test_a_turn_is_reached_by_its_number_and_its_last_step_is_listed(gm):
    session = long_game(70)
    session.order("blue dice d4")
    gm.document.load(session, None)
    history = gm.docks.history
    assert (history.turn.isVisible(), history.turn.value()) == (True, 71)
    for turn, head in ((30, 87), (1, 0), (71, 211), (5, 12)):
        history.turn.selectAll()
        QTest.keyClicks(history.turn, str(turn))
        QTest.keyClick(history.turn, Qt.Key.Key_Return)
        assert (gm.view_state.view.turn, gm.editor.session.head) == (turn, head)
    done = [text for text, undone, _taken_back in shown(history) if not undone]
    assert done[-1] == "Turn 5 begins."
    gm.view_state.set_viewer("blue")
    assert not history.turn.isVisible()


def test_the_history_reads_the_same_step_by_step_as_when_listed_afresh(gm):
    gm.document.load(long_game(26), None)
    document, history = gm.document, gm.docks.history
    for act in (
        *[lambda: document.view_state.give_order("blue dice d8")] * 4,
        document.view_state.undo,
        lambda: document.view_state.give_order("blue dice d10"),
        lambda: document.editor.set_reason(70, "A late post"),
        lambda: document.editor.apply_change(lambda: document.editor.session.take_back(75)),
        lambda: document.view_state.give_order("done gm"),
    ):
        act()
        afresh = type(history)(gm.editor)
        afresh.refresh()
        assert shown(history) == shown(afresh)
        afresh.deleteLater()
    assert ("Reason: A late post", False, False) in shown(history)


def test_the_standing_steps_follow_undo_and_taking_back():
    session = long_game(2)
    assert session.effective_steps() == [0, 1, 2, 3, 4, 5]
    session.take_back(2)
    assert session.effective_steps() == [0, 1]
    session.undo()
    session.order("blue dice d6")
    assert session.effective_steps() == [0, 1, 2, 3, 4, 5, 6]
    session.take_back(7)
    session.order("blue dice d6")
    assert session.effective_steps() == [0, 1, 2, 3, 4, 5, 6, 8]


def test_labels_laid_out_over_many_frames_lie_where_they_would_at_once(qapp):
    slow, quick = (RenderModel(crowd("air", "aircraft"), ImageCache({})) for _each in range(2))
    frames = 1
    while not slow.lay_out_labels(0.2, deadline=0):
        frames += 1
    assert frames > 12
    assert slow.labels(0.2).items == quick.labels(0.2).items != []


def drawn(tiles):
    image = QImage(768, 768, QImage.Format.Format_RGB32)
    image.fill(0)
    with QPainter(image) as painter:
        tiles.draw(painter, 1, QRect(0, 0, 768, 768), 1)
        while not tiles.complete:
            tiles.draw(painter, 1, QRect(0, 0, 768, 768), 1)
    return np.frombuffer(image.constBits(), np.uint8).astype(int)


@pytest.mark.parametrize("game", CROWDED)
def test_the_tiles_and_labels_that_steps_leave_alone_look_as_if_painted_afresh(qapp, game):
    session, images, pictures = CROWDED[game](), ImageCache({}), []
    tiles = TileCache(RenderModel(session.state, images), QColor())
    for head in range(session.head - 8, session.head + 1):
        state = session.state_at(head)
        tiles.set_model(RenderModel(state, images))
        pictures.append(drawn(tiles))
        afresh = drawn(TileCache(RenderModel(state, images), QColor()))
        assert abs(pictures[-1] - afresh).max() <= 16  # Clipping may round an edge otherwise.
    assert abs(pictures[0] - pictures[-1]).max() > 100
