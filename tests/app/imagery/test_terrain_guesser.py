"""Terrain from the picture."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from hexwright.imagery import terrain_classifier
from hexwright.render.image_cache import to_asset
from hexwright_engine.files import formats, images
from hexwright_engine.ruleset.edits import setup_edits
from hexwright_engine.session.session import Session


def picture():
    """Four bands, three cells wide: water, forest, open ground, and something else."""
    pixels = np.full((96, 192, 4), 255, np.uint8)
    for band, colour in enumerate([(5, 14, 24), (16, 26, 10), (190, 150, 100), (250, 0, 250)]):
        pixels[:, 48 * band : 48 * band + 48, :3] = colour
    return pixels


@pytest.fixture
def tool(gm):
    pixels = picture()
    asset = to_asset(QImage(pixels.data, 192, 96, QImage.Format.Format_RGBA8888), "land.png")
    state = setup_edits.new_map("free", image=images.measure(asset), kind="square", columns=12)
    gm.load(Session(state, {asset.key(): asset}))
    gm.keys("I")
    tool = gm.ui.tools.guess
    for name, cell in (("water", "A1"), ("forest", "E1"), ("open ground", "H1")):
        gm.choose(tool.paint_chooser, name)
        gm.click(cell)
    return tool


def apply(gm, tool):
    gm.canvas.setFocus()
    gm.keys("Return")
    gm.qtbot.waitUntil(lambda: not tool.guesser.is_busy)


def terrain(gm, *labels):
    return [gm.state.board.terrain.get(gm.cell(label)) for label in labels]


def test_guesses_are_shown_first_and_then_applied_in_one_step(gm, tool):
    gm.qtbot.waitUntil(lambda: not tool.guesser.is_busy)
    before = gm.state
    assert len(before.board.terrain) == 2
    assert tool.guesser.result.unsure >= {(c, r) for c in (9, 10, 11) for r in range(6)}
    assert gm.cell("B4") not in tool.guesser.result.unsure
    apply(gm, tool)
    assert terrain(gm, "B4", "E5", "H6") == ["water", "forest", None]
    gm.keys("Ctrl+Z")
    assert gm.state == before


@pytest.mark.parametrize("suffix", [".hexw", ".toml"])
def test_the_gms_cells_stay_and_guesses_change_even_after_saving(gm, tool, tmp_path, suffix):
    apply(gm, tool)
    gm.keys("X")
    gm.click("B2")
    gm.keys("B")
    gm.choose(gm.ui.tools.brush.paint_chooser, "city")
    gm.click("E3")
    formats.save_game(gm.editor.session, tmp_path / f"map{suffix}")
    gm.load(formats.open_game(tmp_path / f"map{suffix}"))
    gm.keys("I")
    gm.click("E1", Qt.MouseButton.RightButton)  # The only example of forest.
    apply(gm, tool)
    assert terrain(gm, "A1", "B2", "E3", "E5", "E1") == ["water", None, "city", "city", "city"]
    gm.push("Remove guesses")
    assert sorted(gm.state.board.terrain.values()) == ["city", "water"]


def test_grain_tells_apart_what_colour_cannot_and_clear_pixels_are_skipped():
    pixels = np.full((96, 192, 4), 255, np.uint8)
    y, x = np.mgrid[:96, :192]
    pixels[..., :3] = np.where(np.where(x < 96, x + y, y // 8) % 2, 90, 130)[..., None]
    pixels[80:, :, 3] = 0
    grid = setup_edits.new_map("free", kind="square", columns=12, rows=6).board.grid.with_cell_size(
        16
    )
    found = terrain_classifier.classify(
        terrain_classifier.cell_features(pixels, 1, grid), {(0, 0): "fine", (11, 0): "coarse"}
    )
    assert len(found.terrain) == 12 * 5 - 2
    assert all(name == ("fine" if c < 6 else "coarse") for (c, _r), name in found.terrain.items())
