"""The canvas, the Move tool and the play panels need nothing but one seat's client."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QLineEdit

from hexwright.document.view_state import ViewSettings, ViewState
from hexwright.render.image_cache import ImageCache
from hexwright.ui.canvas.map_scene import Pointer
from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.panels.play.history import HistoryPanel
from hexwright.ui.panels.play.orders import OrdersPanel
from hexwright.ui.panels.play.turn_strip import TurnStrip
from hexwright.ui.tools.play.move import MoveTool
from hexwright.ui.widgets.field_editors import FieldForm
from hexwright_engine.files.formats import open_game
from hexwright_engine.model.fields import Field
from hexwright_engine.model.preview import Draft
from hexwright_engine.model.selection import Selection
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.session.seat_client import SeatClient
from hexwright_engine.session.seats import Seat


@pytest.fixture
def canvas(qtbot, examples):
    session = open_game(examples / "air-turn.toml")
    settings = ViewSettings(Seat("blue"), "blue", playing=True)
    view_state = ViewState(
        lambda seat: SeatClient(session, seat), ImageCache(session.assets), settings
    )
    qtbot.addWidget(canvas := MapView(view_state))
    return canvas


def shown(qtbot, panel):
    qtbot.addWidget(panel)
    panel.show()
    return panel


def test_a_move_is_ordered_and_listed_with_no_document(qtbot, canvas):
    view_state, tool = canvas.view_state, MoveTool(canvas)
    strip, history = shown(qtbot, TurnStrip(canvas)), shown(qtbot, HistoryPanel(view_state))
    unit = strip.units_without_orders()[0]
    view_state.select(Selection.of(unit))
    tool.refresh()
    cell, _destination = view_state.client.move_options(Draft.of(unit)).destinations[0]
    pointer = Pointer(view_state.view.board.grid.centre(cell), cell, on_map=True)
    for _click in ("cell", "facing"):
        tool.hover(pointer)
        tool.press(pointer)
    assert unit not in strip.units_without_orders()
    assert history.list.item(0).text().startswith(f"{unit_name(view_state.view, unit)} is to fly")
    assert f"{unit} fly" in history.list.item(0).toolTip()


def test_the_history_keeps_up_with_steps_that_read_alike(qtbot, canvas):
    history = shown(qtbot, HistoryPanel(canvas.view_state))
    history.max_listed = 3
    for _roll in range(12):
        assert canvas.view_state.give_order("blue dice d2")
        rows = canvas.view_state.client.history(3).rows
        listed = [history.list.item(index).text() for index in range(history.list.count())]
        assert listed == [line for row in rows for line in row.lines]


def test_a_panel_signals_the_rule_whose_link_is_clicked(qtbot, canvas):
    unit = canvas.view_state.client.own_decisions()[0].unordered_units[0]
    canvas.view_state.select(Selection.of(unit))
    orders = shown(qtbot, OrdersPanel(canvas))
    orders.why_not.click()
    label = next(label for label in orders.findChildren(QLabel) if "<a href" in label.text())
    with qtbot.waitSignal(orders.rule_requested) as signal:
        label.linkActivated.emit("A11")
    assert signal.args == ["A11"]


def test_a_form_signals_input_that_is_no_value(qtbot, canvas):
    edits = []
    fields = [Field("hq", "Headquarters", "cell")]
    form = shown(qtbot, FieldForm(fields, canvas.view_state, lambda *edit: edits.append(edit)))
    form.display([{"hq": None}])
    line = form.findChild(QLineEdit)
    qtbot.keyClicks(line, "nowhere")
    with qtbot.waitSignal(form.input_rejected) as signal:
        qtbot.keyClick(line, Qt.Key.Key_Return)
    assert "nowhere" in signal.args[0]
    assert (edits, line.text()) == ([], "nowhere")
