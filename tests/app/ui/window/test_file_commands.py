"""New, open, save, close and map settings, through the window."""

import errno
import os
import shutil
from itertools import combinations

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QDragEnterEvent, QDropEvent, QGuiApplication, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QToolButton, QWidget

import hexwright_maps
from hexwright import user_data
from hexwright.render.image_cache import ImageCache, to_asset
from hexwright.ui.dialogs.house_rules.dialog import HouseRulesDialog
from hexwright.ui.dialogs.new_map import NewMapDialog
from hexwright_engine.files.formats import open_game
from hexwright_engine.ruleset.views import values_of
from support.window.driver import LEFT, PLAIN

TEAL = QColor("#208080")


def teal_image():
    image = QImage(300, 200, QImage.Format.Format_RGB32)
    image.fill(TEAL)
    return image


def backdrop(gm):
    return gm.view_state.image_cache.levels(gm.state.board.image.asset)[0]


def create(gm, **typed):
    def answer(dialog):
        for box, text in typed.items():
            gm.type_in(getattr(dialog, box), text, enter=False)
        gm.push("Create", dialog)

    gm.expect(NewMapDialog, answer)


def drop(gm, data):
    at, action = gm.window.rect().center(), Qt.DropAction.CopyAction
    for event in (
        QDragEnterEvent(at, action, data, LEFT, PLAIN),
        QDropEvent(QPointF(at), action, data, LEFT, PLAIN),
    ):
        QApplication.sendEvent(gm.window.windowHandle(), event)
    gm.settle()


@pytest.fixture
def game(gm, examples, tmp_path):
    """The path of a saved game that is open, with P1 at E20."""
    path = tmp_path / "Бой, 1 & 2.hexw"
    gm.open(examples / "air-turn.toml")
    gm.save_as(path)
    return path


@pytest.fixture
def changed(gm, game):
    """The same, with P1 since moved to G20."""
    gm.drag("E20", "F20", "G20")
    assert gm.window.isWindowModified()
    return game


def saved_place(path):
    state = open_game(path).state
    return state.board.grid.name(state.units["P1"].at)


# New maps


@pytest.mark.parametrize("suffix", ["png", "bmp"])
def test_a_new_map_from_a_file(gm, tmp_path, suffix):
    path = tmp_path / f"моя карта.{suffix}"
    teal_image().save(str(path))
    gm.expect_file(path)
    create(gm, columns=12)
    gm.keys("Ctrl+N")
    assert (gm.state.title, gm.state.board.grid.columns) == ("моя карта", 12)
    assert backdrop(gm).pixelColor(5, 5) == TEAL
    assert gm.window.isWindowModified()


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")  # Older Qt has no other way to make one.
@pytest.mark.parametrize("as_file", [True, False])
def test_a_new_map_from_a_drop(gm, tmp_path, as_file):
    data = QMimeData()
    if as_file:
        teal_image().save(str(tmp_path / "land.png"))
        data.setUrls([QUrl.fromLocalFile(tmp_path / "land.png")])
    else:
        data.setImageData(teal_image())
    create(gm)
    drop(gm, data)
    assert backdrop(gm).pixelColor(5, 5) == TEAL


def test_a_new_map_from_the_clipboard(gm):
    QGuiApplication.clipboard().clear()
    said = gm.expect_message()
    gm.push("From the clipboard")
    assert said == ["There is no image on the clipboard."]

    QGuiApplication.clipboard().setImage(teal_image())
    create(gm)
    gm.keys("Ctrl+V")
    assert backdrop(gm).pixelColor(5, 5) == TEAL


def test_a_white_map(gm):
    create(gm, columns=15, rows=11)
    gm.push("Plain white…")
    board = gm.state.board
    assert (board.grid.columns, board.grid.rows, board.image) == (15, 11, None)


def test_a_generated_map(gm):
    create(gm, seed=41)
    gm.push("Generate a land…")
    assert gm.editor.session.assets[gm.state.board.image.asset].name.endswith("-41.jpg")
    assert "forest" in gm.state.board.terrain.values()


def test_a_cancelled_new_map_leaves_the_open_one(gm, changed):
    gm.expect(NewMapDialog, lambda dialog: gm.push("Cancel", dialog))
    gm.keys("Ctrl+Shift+N")
    create(gm)
    gm.expect_message("Cancel")
    gm.keys("Ctrl+Shift+N")
    assert (gm.storage.path, gm.place_of("P1")) == (changed, "G20")


def test_hidden_colour_does_not_bleed_into_a_shrunken_image(qapp):
    image = QImage(256, 256, QImage.Format.Format_ARGB32)
    image.fill(QColor(255, 0, 0, 0))
    for x in range(101):
        for y in range(256):
            image.setPixelColor(x, y, QColor("blue"))
    edge = ImageCache({"key": to_asset(image, "half.png")}).levels("key")[1].pixelColor(50, 60)
    assert 0 < edge.alpha() < 255
    assert edge.red() == 0


# Opening


def test_a_sample_is_never_saved_over(gm, tmp_path):
    sample = hexwright_maps.scenarios()[0]
    QTest.mouseClick(gm.window.start_page.findChild(QToolButton, sample.stem), LEFT)
    gm.settle()
    gm.expect_file(tmp_path / "mine")
    gm.keys("Ctrl+S")
    assert open_game(tmp_path / "mine.hexw").state == open_game(sample).state


@pytest.mark.parametrize("width", [800, 1400])
def test_the_samples_wrap_to_fit_the_window(gm, qtbot, width):
    start = gm.window.start_page
    buttons = [start.findChild(QToolButton, path.stem) for path in hexwright_maps.scenarios()]
    gm.window.resize(width, 800)
    qtbot.waitUntil(lambda: all(button.text().strip() for button in buttons))
    gm.settle()
    boxes = [b.rect().translated(b.mapTo(start, QPoint(0, 0))) for b in buttons]
    assert len({box.top() for box in boxes}) > 1
    assert all(box.left() >= 0 and box.right() < start.width() for box in boxes)
    assert all(button.width() >= button.sizeHint().width() for button in buttons)
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))


def test_recent_games_outlive_the_window(gm, game, start_window):
    gm.keys("Ctrl+Q")
    later = start_window()
    later.push(game.name.replace("&", ""))
    assert later.storage.path == game

    later.keys("Ctrl+W")
    menu = later.window.menus.recent
    menu.popup(QPoint())
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[0]).center())
    assert (later.storage.is_open, later.storage.path) == (True, game)


@pytest.mark.parametrize(
    ("name", "spoil", "cause"),
    [
        ("empty.hexw", lambda good: b"", "empty"),
        ("cut.hexw", lambda good: good[: len(good) // 2], "cut off"),
        ("notes.txt", lambda good: b"Dear all", "neither"),
        ("newer.toml", lambda good: b"format = 99", "newer"),
        ("typo.toml", lambda good: b'format = 1\nrules = "air"\ntitel = "x"', "line 3"),
        ("cut.png", lambda good: to_asset(teal_image(), "").data[:200], "cut off"),
    ],
)
def test_a_bad_file_gets_one_message_and_changes_nothing(gm, changed, name, spoil, cause):
    bad = changed.with_name(name)
    bad.write_bytes(spoil(changed.read_bytes()))
    gm.expect_file(bad)
    said = gm.expect_message()
    gm.keys("Ctrl+O")
    assert said[0].startswith(str(bad))
    assert cause in said[0].removeprefix(str(bad))
    assert (gm.storage.path, gm.place_of("P1"), gm.storage.modified) == (changed, "G20", True)
    assert bad not in user_data.recent_files()


@pytest.mark.parametrize(("answer", "place"), [("Save", "G20"), ("Discard", "E20")])
def test_opening_the_open_file_again(gm, changed, answer, place):
    gm.expect_file(changed)
    gm.expect_message(answer)
    gm.keys("Ctrl+O")
    assert (gm.place_of("P1"), gm.storage.modified) == (place, False)


# Saving and closing


def test_save_and_save_as(gm, changed):
    gm.keys("Ctrl+S")
    assert (saved_place(changed), gm.window.isWindowModified()) == ("G20", False)
    gm.keys("Ctrl+Z")
    assert gm.window.isWindowModified()
    other = changed.with_name("other.toml")
    gm.save_as(other)
    assert (saved_place(changed), saved_place(other)) == ("G20", "E20")
    assert gm.window.windowTitle().startswith("other.toml")


def test_saving_takes_in_a_value_that_is_still_being_typed(gm, game):
    gm.click("E20")
    gm.type_in(gm.docks.inspector.findChild(QWidget, "altitude"), 9, enter=False)
    gm.keys("Ctrl+S")
    state = open_game(game).state
    assert values_of(state, state.units["P1"])["altitude"] == 9


def test_a_scenario_in_play_is_not_saved_without_its_history(gm, examples, tmp_path):
    scenario = shutil.copy(examples / "air-turn.toml", tmp_path)
    gm.open(scenario)
    gm.view_state.give_order("P1 fly J17 facing 2")
    gm.expect(QFileDialog, lambda dialog: gm.push("Save", dialog))
    gm.keys("Ctrl+S")
    assert open_game(tmp_path / "air-turn.hexw").head == 1


@pytest.mark.parametrize("keys", ["Ctrl+W", "Ctrl+Q"])
@pytest.mark.parametrize(
    ("answer", "stays_open", "place"),
    [("Save", False, "G20"), ("Discard", False, "E20"), ("Cancel", True, "E20")],
)
def test_the_prompt_on_unsaved_work(gm, changed, keys, answer, stays_open, place):
    said = gm.expect_message(answer)
    gm.keys(keys)
    assert changed.name in said[0]
    assert (gm.storage.is_open, saved_place(changed)) == (stays_open, place)


def test_a_failed_save_keeps_the_old_file_and_the_open_map(gm, changed, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "")

    monkeypatch.setattr(os, "fsync", full)
    gm.expect_message("Save")
    said = gm.expect_message("Cancel")
    gm.keys("Ctrl+Q")
    assert said[0].startswith(f"{changed}: It cannot be written. The disk is full.\n")
    assert (gm.window.isVisible(), gm.storage.modified) == (True, True)
    assert saved_place(changed) == "E20"
    assert list(changed.parent.iterdir()) == [changed]


# Map settings


def test_map_settings_are_one_step(gm, game):
    before = gm.state

    def change(dialog):
        gm.type_in(dialog.title, "Второй вылет", enter=False)
        gm.type_in(dialog.findChild(QWidget, "player_durability"), 5)

    gm.expect(HouseRulesDialog, change)
    gm.keys("Ctrl+,")
    assert (gm.state.title, gm.state.options["player_durability"]) == ("Второй вылет", 5)
    gm.keys("Ctrl+Z")
    assert gm.state == before


def test_the_rules_can_be_changed(gm, game):
    def change(dialog):
        gm.choose(dialog.rules, dialog.rules.itemText(dialog.rules.findData("free")))
        gm.push("OK", dialog)

    gm.expect(HouseRulesDialog, change)
    gm.keys("Ctrl+,")
    assert (gm.state.rules, gm.place_of("P1")) == ("free", "E20")
