"""1920 × 1080 at 200%, less a task bar, and in Russian, whose words are the longest."""

import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import (
    QAbstractButton,
    QDialog,
    QDialogButtonBox,
    QLineEdit,
    QPushButton,
    QVBoxLayout,
)

from hexwright import language
from hexwright.ui.widgets.base_dialog import Dialog
from hexwright_engine.files.formats import open_game
from support.window.driver import Picture
from support.window.posts import BOMBS, paste

pytestmark = pytest.mark.themed

SCREEN = QSize(960, 500)
ROOM = SCREEN - QSize(0, 24)


@pytest.fixture
def small(start_window, monkeypatch):
    monkeypatch.setattr(QScreen, "availableSize", lambda _screen: SCREEN)
    language.set_language("ru")
    gm = start_window()
    gm.window.resize(ROOM)
    return gm


def fits(widget):
    return widget.size().boundedTo(ROOM) == widget.size()


def is_whole(widget):
    return widget.visibleRegion().boundingRect() == widget.rect()


@pytest.mark.parametrize("name", ["air-turn", "campaign-armies"])
def test_the_window_fits_with_every_tool_and_button_in_sight(small, examples, name):
    small.load(open_game(examples / f"{name}.toml"))
    window = small.window
    for _mode in ("edit", "play"):
        Picture(window)
        assert fits(window), window.size()
        assert small.canvas.width() > 480
        tools = window.map_ui.tools
        listed = {action for group in tools.groups for action in group if action.isVisible()}
        offered = listed - {action for tool, action in tools.actions.items() if tool.is_folded}
        buttons = window.map_ui.tools.bar.findChildren(QAbstractButton)
        assert {b.defaultAction() for b in buttons if is_whole(b)} == offered
        assert window.map_ui.top_bar.seats.isVisible() == small.view_state.playing
        for button in window.map_ui.turn_strip.findChildren(QPushButton):
            if button.isVisible() and not button.isFlat():
                assert button.width() >= button.sizeHint().width(), button.text()
        small.keys("F5")


def test_the_dialogs_fit_with_their_buttons_in_sight(small, examples):
    small.load(open_game(examples / "air-turn.toml"))
    seen = []

    def look(dialog):
        Picture(dialog)
        assert fits(dialog), dialog
        for box in dialog.findChildren(QDialogButtonBox):
            assert is_whole(box), dialog
            for button in filter(QAbstractButton.isVisible, box.buttons()):
                assert button.width() >= button.sizeHint().width(), button.text()
        seen.append(type(dialog))
        dialog.reject()

    names = [
        "settings",
        "workshop",
        "publish",
        "export",
        "print",
        "replay",
        "simulate",
        "write-csv",
        "new-white",
    ]
    for name in names:
        small.expect(QDialog, look)
        small.window.menus.actions[name].trigger()
        small.settle()
    assert len(set(seen)) == len(names)


def test_posts_take_the_whole_height_until_a_lower_tab_is_clicked(small, examples):
    small.load(open_game(examples / "air-turn.toml"))
    small.keys("F5")
    paste(small, ("Ann", BOMBS))
    Picture(small.window)
    docks = small.docks
    assert docks.posts.height() > 0.8 * docks.dock.height()
    small.show_panel(docks.history)
    Picture(small.window)
    assert is_whole(docks.history.line)


def test_a_dialog_too_tall_scrolls_to_the_field_in_focus(small):
    dialog = Dialog(small.window)
    column = QVBoxLayout(dialog)
    lines = [QLineEdit() for _line in range(40)]
    for line in lines:
        column.addWidget(line)

    def tab_to_the_last(dialog):
        dialog.activateWindow()
        small.settle()
        assert fits(dialog)
        assert not is_whole(lines[-1])
        small.keys(*["Tab"] * 39)
        assert lines[-1].hasFocus()
        assert not lines[-1].visibleRegion().isEmpty()
        dialog.reject()

    small.expect(Dialog, tab_to_the_last)
    dialog.exec()
    small.settle()
