"""Real places, through the window."""

import numpy as np

from hexwright.render import renderer
from hexwright.ui.dialogs.geo.features_dialog import FeaturesDialog
from hexwright.ui.dialogs.new_map import NewMapDialog
from hexwright_engine.files import images
from support.files.geo_files import collection, degrees, feature, line, raster, ring


def make_map(gm, path, more=lambda dialog: None):
    def answer(dialog):
        gm.choose(dialog.geo_fields.unit, "km")
        assert "does not suit" in dialog.geo_fields.error_label.text()
        gm.type_in(dialog.geo_fields.amount, "1", enter=False)
        assert dialog.columns.value() == 13
        more(dialog)
        gm.push("Create", dialog)

    gm.expect_file(path)
    gm.expect(NewMapDialog, answer)
    gm.keys("Ctrl+N")


def run(gm, command):
    gm.window.menus.actions[command].trigger()
    gm.settle()


def test_bands_cell_size_and_position(gm, tmp_path):
    def recolour(dialog):
        gm.choose(dialog.geo_fields.bands[0], "Band 3")

    bands = np.ones((3, 90, 120), np.uint8) * np.array([10, 20, 200], np.uint8)[:, None, None]
    make_map(gm, raster(tmp_path / "a.tif", bands), recolour)
    board = gm.state.board
    shown = images.decode(gm.editor.session.assets[board.image.asset].data)
    assert (shown(5, 5), board.grid.scale) == ([200, 20, 200, 255], 1)
    gm.hover("A1")
    east, north = degrees(3**-0.5, 0.5)
    assert gm.ui.status_bar.cell_label.text() == f"A1 · {north:.4f}° N, {east:.4f}° E"

    panel = gm.ui.panels.grid
    gm.show_panel(panel)
    gm.type_in(panel.scale, "2")
    assert gm.state.board.grid.columns == 6


def test_heights_shade_the_slope_that_faces_away(gm, tmp_path):
    make_map(gm, raster(tmp_path / "a.tif"))
    ridge = np.tile(900 - 15 * np.abs(np.arange(120) - 60), (1, 90, 1)).astype(np.int16)
    gm.expect_file(raster(tmp_path / "dem.tif", ridge))
    said = gm.expect_message()
    run(gm, "heights")
    assert "heights run from" in said[0]

    def greys():
        picture = renderer.thumbnail(gm.view_state.render_model, 120, 90, base_only=True)
        return [picture.pixelColor(x, 45).red() for x in (30, 90)]

    west, east = greys()
    assert west > 110 > 70 > east
    gm.keys("Ctrl+Z")
    assert greys() == [90, 90]


def test_features_are_one_step_and_can_be_given_other_uses(gm, tmp_path):
    def answer(dialog):
        boxes = {group.shape: box for group, box in dialog.boxes.items()}
        gm.choose(boxes["polygon"], "mountain")
        gm.push("Add", dialog)

    make_map(gm, raster(tmp_path / "a.tif"))
    before = gm.state
    town, far = (feature("Point", degrees(x, 2), name="Mill") for x in (3, 300))
    wood = feature("Polygon", [ring(4, 4, 7, 7)], natural="wood")
    gm.expect_file(
        collection(tmp_path / "a.geojson", line((1, 1), (5, 1), highway="track"), wood, town, far)
    )
    gm.expect(FeaturesDialog, answer)
    said = gm.expect_message()
    run(gm, "features")
    board = gm.state.board
    assert (set(board.terrain.values()), len(board.notes), len(board.roads)) == ({"mountain"}, 1, 4)
    assert "off the map: 1" in said[0]
    gm.keys("Ctrl+Z")
    assert gm.state == before
