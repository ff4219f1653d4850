"""Qt takes text that looks like HTML for HTML, and loads any picture that it names."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import Qt as Guess
from PySide6.QtWidgets import QLabel, QListWidget, QMenu, QTextBrowser, QWidget

from hexwright_engine.files import formats
from hexwright_engine.model.assets import Asset
from hexwright_engine.model.state import Unit
from hexwright_engine.session.session import Session

TAG = "<img src=bait.png>"


def baited(state):
    sides = tuple(replace(side, name=TAG, briefing=TAG) for side in state.sides)
    players = tuple(
        replace(player, name=f"{TAG}{place}") for place, player in enumerate(state.players)
    )
    units = {
        key: replace(unit, values={**unit.values, "name": TAG, "notes": TAG})
        for key, unit in state.units.items()
    }
    kinds = {**state.board.terrain_types, TAG: state.board.terrain_types["forest"]}
    state = state.with_board(terrain_types=kinds, grid=replace(state.board.grid, unit=TAG))
    return replace(state, title=TAG, sides=sides, players=players, units=units)


def marked_up(window):
    """All that any widget would take for markup."""
    for widget in window.findChildren(QWidget):
        yield widget.styleSheet()
        tips = [widget.toolTip()]
        if isinstance(widget, QMenu) and widget.toolTipsVisible():
            tips += [action.toolTip() for action in widget.actions()]
        if isinstance(widget, QListWidget):
            tips += [widget.item(row).toolTip() for row in range(widget.count())]
        yield from filter(Guess.mightBeRichText, tips)
        if isinstance(widget, QLabel | QTextBrowser):
            assert not widget.openExternalLinks()
        if isinstance(widget, QLabel) and widget.textFormat() != Qt.TextFormat.PlainText:
            yield widget.text()


@pytest.mark.parametrize("name", ["air-turn", "campaign-supply", "skirmish-cover"])
def test_a_strangers_text_is_never_markup(gm, examples, tmp_path, name):
    state = baited(formats.open_game(examples / f"{name}.toml").state)
    formats.save_game(Session(state), tmp_path / "game.hexw")
    gm.window.files.open_path(tmp_path / "game.hexw")
    seen = set()
    gm.keys("Ctrl+L")
    for playing in (False, True):
        gm.view_state.set_playing(playing)
        gm.click(gm.place_of(next(iter(state.units))))
        for panel in gm.panels:
            gm.show_panel(panel)
            seen.update(marked_up(gm.window))
    assert TAG in gm.window.windowTitle() or any(
        TAG in label.text() for label in gm.window.findChildren(QLabel)
    )
    assert [text for text in seen if TAG in text] == []


def test_a_picture_that_is_no_image_is_left_out_and_said_to_be(gm, examples, tmp_path):
    state, asset = formats.open_game(examples / "air-turn.toml").state, Asset("a.png", b"<svg/>")
    counter = Unit("C", "counter", (1, 1), values={"picture": asset.key()})
    units = {**state.units, "C": counter}
    session = Session(replace(state, units=units), {asset.key(): asset})
    formats.save_game(session, tmp_path / "game.hexw")
    gm.window.files.open_path(tmp_path / "game.hexw")
    gm.qtbot.waitUntil(lambda: "not a JPEG" in gm.notice)
