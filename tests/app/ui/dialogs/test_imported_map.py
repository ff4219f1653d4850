import json

from PySide6.QtWidgets import QMessageBox

from hexwright.ui.dialogs.imported_map import TileTerrainDialog
from hexwright_engine.files import formats
from support.files.tiled_maps import TILESET, layer, write


def test_tiles_become_terrain_and_save_leaves_the_tiled_file_alone(gm, tmp_path):
    tileset = TILESET.format('<tile id="0" class="lake"/>')
    path = write(tmp_path, layer([[1, 1, 1], [2, 2, 3]]), tileset=tileset)
    before = path.read_bytes()

    def choose(dialog):
        dialog.list.setCurrentItem(dialog.list.topLevelItem(1))
        gm.choose(dialog.terrain, "city")
        gm.push("Paint", dialog)

    gm.expect_file(path)
    gm.expect(QMessageBox, lambda box: gm.push("Terrain from tiles…", box))
    gm.expect(TileTerrainDialog, choose)
    gm.keys("Ctrl+O")
    wanted = {(0, 0): "water", (1, 0): "water", (2, 0): "water", (0, 1): "city", (1, 1): "city"}
    assert gm.state.board.terrain == wanted
    gm.expect_file(tmp_path / "map.hexw")
    gm.keys("Ctrl+S")
    assert path.read_bytes() == before
    assert formats.open_game(tmp_path / "map.hexw").state.board.terrain == wanted
    gm.keys("Ctrl+Z")
    assert gm.state.board.terrain == {}


def test_the_window_says_what_was_left_out(gm, tmp_path):
    path = tmp_path / "hall.uvtt"
    path.write_text(json.dumps({"resolution": {"map_size": {"x": 5, "y": 4}}, "lights": [{}]}))
    gm.expect_file(path)
    said = gm.expect_message()
    gm.keys("Ctrl+O")
    assert "on white" in said[0]
    assert "1 light was left out" in said[0]
    assert (gm.state.rules, gm.storage.path) == ("skirmish", None)


def test_new_from_an_image_takes_another_tools_map_too(gm, tmp_path):
    path = tmp_path / "hall.dd2vtt"
    path.write_text(json.dumps({"resolution": {"map_size": {"x": 5, "y": 4}}}))
    gm.expect_file(path)
    gm.expect_message()
    gm.keys("Ctrl+N")
    assert (gm.state.rules, gm.state.board.grid.columns) == ("skirmish", 5)


def test_portals_that_were_taken_for_windows_can_be_open_doors(gm, tmp_path):
    portal = {"bounds": [{"x": 1, "y": 1}, {"x": 2, "y": 1}], "closed": False}
    document = {"resolution": {"map_size": {"x": 4, "y": 3}}, "portals": [portal]}
    (path := tmp_path / "cellar.dd2vtt").write_text(json.dumps(document))
    gm.expect_file(path)
    gm.expect_message("Open doors")
    gm.keys("Ctrl+O")
    assert [(w.window, w.door, w.open) for w in gm.state.board.walls.values()] == [
        (False, True, True)
    ]
