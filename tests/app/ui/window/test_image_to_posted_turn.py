"""From an image to a posted turn, with nothing but the mouse and the keys."""

import pytest
from PySide6.QtGui import QColor, QImage

from hexwright.export import picture
from hexwright.export.picture_settings import PictureSettings
from hexwright.imagery import land_generator
from hexwright.render.image_cache import ImageCache
from hexwright.ui.dialogs.export.picture_dialog import PictureDialog
from hexwright.ui.dialogs.new_map import NewMapDialog
from hexwright_engine.files.formats import open_game
from hexwright_engine.ruleset.views import values_of

pytestmark = pytest.mark.themed


@pytest.fixture(params=["generated", "satellite"])
def image(request, tmp_path):
    if request.param == "satellite":
        return request.getfixturevalue("samples") / "imagery" / "villarrica.jpg"
    path = tmp_path / "my land.jpg"
    path.write_bytes(land_generator.generate(7, 640, 360).jpeg())
    return path


def test_from_an_image_to_a_posted_turn(gm, image, tmp_path):
    def lay_grid(dialog):
        gm.type_in(dialog.title, "Over the lakes", enter=False)
        gm.type_in(dialog.columns, 26, enter=False)
        gm.push("Create", dialog)

    gm.expect_file(image)
    gm.expect(NewMapDialog, lay_grid)
    gm.push("New from image…")
    grid = gm.state.board.grid
    assert (grid.kind, grid.columns, grid.rows) == ("hex-flat", 26, 12)

    gm.take_from_library("Kestrel", "blue")
    gm.drag("D8", "F7")
    gm.take_from_library("Tanks", "red")
    gm.click("K6")
    gm.take_from_library("ZSU-57-2", "red")
    gm.click("W3")
    gm.take_from_library("Army", "red")
    gm.click("R10")
    kinds = {unit.kind: gm.place_of(unit.id) for unit in gm.state.units.values()}
    assert kinds == {"aircraft": "D8", "ground": "K6", "aa": "W3", "army": "R10"}

    gm.keys("F5")
    gm.click("D8")
    gm.hover("P8")
    assert "12 hexes away" in gm.card
    gm.keys("Down", "Right")
    gm.hover("H6")
    assert "H6, facing 2" in gm.card
    gm.click("H6")
    gm.click(gm.beside("H6", 3))
    gm.push("Hand in for Blue")
    flown = values_of(gm.state, gm.state.units["P1"])
    assert (gm.place_of("P1"), flown["facing"], flown["altitude"], flown["speed"]) == (
        "H6",
        3,
        4,
        6,
    )

    saved = tmp_path / "Игра 1.hexw"
    gm.expect_file(saved)
    gm.keys("Ctrl+S")
    assert not gm.window.isWindowModified()
    reopened = open_game(saved)
    assert reopened.state == gm.state

    posted = tmp_path / "turn 1.png"

    def export(dialog):
        assert "1 unit is left out" in dialog.facts.text()
        gm.push("Save…", dialog)

    gm.expect(PictureDialog, export)
    gm.expect_file(posted)
    gm.keys("Ctrl+E")
    result = QImage(str(posted))
    assert result.width() == 1600
    frame = picture.lay_out(
        reopened.view("public"), ImageCache(reopened.assets), PictureSettings()
    ).frame

    def colour_in(label):
        return result.pixelColor(frame.centre(gm.cell(label)).toPoint())

    assert colour_in("H6") == QColor(gm.state.side_colour("blue"))
    assert colour_in("K6") == QColor("#e01b1b"), "the tanks have been detected"
    assert colour_in("W3") != QColor("#e01b1b"), "the gun has not"
