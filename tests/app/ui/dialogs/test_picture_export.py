"""Pictures for posting, through the export dialog."""

import os
import subprocess
import sys

import pytest
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QFileDialog

import hexwright_maps
from hexwright.export import legend, picture
from hexwright.export.picture_settings import PictureSettings, parse_region
from hexwright.render.image_cache import ImageCache
from hexwright.ui.dialogs.export.picture_dialog import PictureDialog
from hexwright_engine.board.board import Wall
from hexwright_engine.files import images
from hexwright_engine.files.formats import open_game
from support.window.exporting import export

IN_ANOTHER_WINDOW = """
import sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from hexwright.ui.window.launch import configure_application
from hexwright.ui.window.main_window import MainWindow

configure_application(application := QApplication())
window = MainWindow()
window.show()
window.files.open_path(Path(sys.argv[1]))
application.processEvents()
assert window.devicePixelRatioF() == 2
window.map_ui.export_commands.copy_picture()
application.clipboard().image().save(sys.argv[2])
application.clipboard().clear()
"""


@pytest.fixture
def air(gm, examples):
    gm.open(examples / "air-turn.toml")


def copied(gm, prepare=lambda dialog: None):
    gm.expect(PictureDialog, lambda dialog: (prepare(dialog), gm.push("Copy", dialog)))
    gm.keys("Ctrl+E")
    return QGuiApplication.clipboard().image()


def drawn(gm, viewer="public", **plan):
    return picture.render(
        gm.editor.session.view(viewer), gm.view_state.image_cache, PictureSettings(**plan)
    )


@pytest.mark.parametrize(("kind", "width"), [("png", 200), ("jpg", 2600), ("webp", 700)])
def test_each_format_at_a_chosen_width(gm, air, tmp_path, kind, width):
    data = export(gm, tmp_path / f"ход 1.{kind}", picture_width=width)
    assert (images.detect_format(data), images.decode(data).width) == (kind, width)
    assert f"ход 1.{kind}" in gm.window.statusBar().currentMessage()


def test_the_width_and_format_are_remembered(gm, air, tmp_path):
    export(gm, tmp_path / "first.jpg", picture_width=640)
    gm.expect(PictureDialog, lambda dialog: gm.push("Save…", dialog))
    gm.expect_file(tmp_path / "second")
    gm.keys("Ctrl+E")
    assert (tmp_path / "second.jpg").read_bytes() == (tmp_path / "first.jpg").read_bytes()


def test_the_clipboard_gets_what_the_players_know_unless_told_otherwise(gm, air):
    gm.keys("Ctrl+Shift+C")
    public = QGuiApplication.clipboard().image()
    assert public == copied(gm) == drawn(gm)
    assert (
        copied(gm, lambda dialog: gm.choose(dialog.viewer, "The GM")) == drawn(gm, "gm") != public
    )


def test_a_region(gm, air):
    image = copied(gm, lambda dialog: gm.type_in(dialog.cells, "m12 c9", enter=False))
    assert image == drawn(gm, region=(gm.cell("C9"), gm.cell("M12")))


def test_the_region_on_screen(gm, air):
    def on_screen(dialog):
        gm.choose(dialog.area, "What is on screen")
        dialog.show_preview()
        regions.append(parse_region(gm.state.board.grid, dialog.cells.text()))

    regions = []
    gm.keys(*["Ctrl++"] * 5)
    assert copied(gm, on_screen) == drawn(gm, region=regions[0])
    (_left, top), (_right, bottom) = regions[0]
    assert 0 < top < bottom < gm.state.board.grid.rows - 1


def test_parts_can_be_left_out(gm, air):
    def bare(dialog):
        for part in ("Title and turn", "Rulers", "Legend and scale", "This turn's paths"):
            gm.push(part, dialog)

    gm.view_state.give_order("P1 fly J17 facing 2")
    hidden = frozenset({"paths"})
    assert copied(gm, bare) == drawn(gm, title=False, rulers=False, legend=False, hidden=hidden)


@pytest.mark.parametrize(
    ("box", "text", "cause"),
    [("cells", "C3", "two opposite corners"), ("picture_width", 16000, "too large")],
)
def test_what_cannot_be_drawn_is_explained(gm, qtbot, air, box, text, cause):
    def try_it(dialog):
        gm.type_in(getattr(dialog, box), text, enter=False)
        qtbot.waitUntil(lambda: not dialog.save.isEnabled())
        assert cause in dialog.facts.text()
        gm.push("Close", dialog)

    gm.expect(PictureDialog, try_it)
    gm.keys("Ctrl+E")


def test_a_failed_export_is_told_and_the_dialog_stays(gm, air, tmp_path):
    def save_then_close(dialog):
        gm.push("Save…", dialog)
        assert dialog.isVisible()
        gm.push("Close", dialog)

    def pull_the_folder_away(dialog):
        dialog.accepted.connect(lambda: folder.rmdir())
        gm.type_in(dialog.focusWidget(), folder / "turn.png")

    folder = tmp_path / "gone"
    folder.mkdir()
    gm.expect(PictureDialog, save_then_close)
    gm.expect(QFileDialog, pull_the_folder_away)
    said = gm.expect_message()
    gm.keys("Ctrl+E")
    assert "its folder does not exist" in said[0]


def test_cancelling_at_the_last_moment_keeps_the_old_file(gm, air, tmp_path):
    def cancel(_share):
        raise InterruptedError

    path = tmp_path / "turn.png"
    path.write_bytes(b"old")
    with pytest.raises(InterruptedError):
        picture.save_image(drawn(gm, width=200), path, cancel)
    assert path.read_bytes() == b"old"


def test_the_legend_names_only_what_the_region_shows(qapp, examples):
    state = open_game(examples / "air-turn.toml").state
    view = state.with_board(walls={1: Wall(((1, 1), (2, 2)))})

    def named(region):
        page = picture.lay_out(
            view, ImageCache({}), PictureSettings(region=parse_region(view.board.grid, region))
        )
        return [entry.text for entry in legend.legend_entries(page.model)]

    assert named("A1:C3") == ["Wall"]
    assert named("C10:E12") == ["Ground target"]


def test_the_bytes_do_not_depend_on_the_zoom_or_the_size_of_the_window(gm, tmp_path):
    gm.open(hexwright_maps.scenarios()[0])
    first = export(gm, tmp_path / "first.png")
    gm.window.resize(1000, 640)
    gm.keys(*["Ctrl++"] * 4, "Ctrl+A", "F9")
    assert export(gm, tmp_path / "second.png") == first


def test_the_picture_does_not_depend_on_the_display_scale(gm, tmp_path):
    scenario, other = hexwright_maps.scenarios()[0], tmp_path / "other.png"
    subprocess.run(
        [sys.executable, "-c", IN_ANOTHER_WINDOW, scenario, other],
        env={**os.environ, "QT_QPA_PLATFORM": "offscreen", "QT_SCALE_FACTOR": "2"},
        check=True,
    )
    gm.open(scenario)
    assert picture.encode(QImage(str(other)), ".png") == export(gm, tmp_path / "here.png")
