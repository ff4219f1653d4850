"""The Map menu's commands on the map as a whole."""

import pytest

from hexwright_engine.board.grid_fitting import to_pixel
from hexwright_engine.files import images
from hexwright_engine.files.formats import open_game
from support.games.builders import duel, jet


def colour_under(session, label):
    board = session.state.board
    x, y = to_pixel(board.grid, board.grid.centre(board.grid.cell(label)))
    return images.decode(session.assets[board.image.asset].data)(int(x), int(y))


@pytest.mark.parametrize("command", ["clockwise", "anticlockwise"])
def test_the_image_turns_with_the_map_and_is_saved(gm, tmp_path, command):
    images.vips().Image.xyz(200, 120).bandjoin(0).cast("uchar").copy(
        interpretation="srgb"
    ).write_to_file(tmp_path / "slope.png")
    scenario = 'format = 2\n[image]\nfile = "slope.png"\n[grid]\nkind = "hex-flat"\n'
    (tmp_path / "map.toml").write_text(f'rules = "air"\n{scenario}columns = 9\nrows = 5\n')
    gm.open(tmp_path / "map.toml")
    before = colour_under(gm.editor.session, "B4")
    gm.pick("Map", "Image", f"Turn the map 90° {command}")
    gm.save_as(tmp_path / "turned.hexw")
    turned = open_game(tmp_path / "turned.hexw")
    assert turned.state.board.grid.kind == "hex-pointy"
    assert colour_under(turned, "B4") == pytest.approx(before, abs=1)


def test_a_game_in_progress_says_why_it_is_not_turned(gm):
    session = duel(jet())
    session.order("done blue")
    gm.load(session)
    gm.pick("Map", "Image", "Turn the map 90° clockwise")
    assert "only before the first order" in gm.notice
