import json
import os
import shutil

import numpy as np
import pytest
from msgspec.structs import replace

from hexwright_engine.errors import FileError
from hexwright_engine.files import formats
from hexwright_engine.files.mosaic import model, painter, png, tile_terrain
from support.files import tiled_maps as maps
from support.files.tiled_maps import SQUARES, TILESET, hexes, hexwright_picture, layer, write

ROWS = [[1, 2, 3], [4, 0, 1]]
STAGGERS = [(axis, index) for axis in "xy" for index in ("odd", "even")]
needs_tiled = pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="needs Tiled")


def refusal(path):
    with pytest.raises(FileError) as caught:
        formats.open_game(path)
    return caught.value


def over_ground(folder, *parts, **more):
    maps.save_picture(folder / "ground.png", np.full((40, 60, 3), (200, 180, 90)))
    ground = '<imagelayer offsetx="-5" offsety="-3"><image source="ground.png"/></imagelayer>'
    return write(folder, ground, *parts, **more)


@pytest.mark.parametrize("encoding", ["csv", "xml", *maps.COMPRESSORS])
def test_every_encoding_puts_each_tile_in_its_cell(tmp_path, encoding):
    picture = hexwright_picture(write(tmp_path, layer(ROWS, encoding=encoding)))
    assert picture[8::16, 8::16, 2].tolist() == [[0, 80, 160], [240, 255, 0]]


@pytest.mark.parametrize("compression", [None, "zstd"])
def test_json_with_an_outside_tileset_looks_like_xml(tmp_path, compression):
    wanted, gids = hexwright_picture(write(tmp_path, layer(ROWS))), np.ravel(ROWS).tolist()
    size = {"tilewidth": 16, "tileheight": 16}
    (tmp_path / "sets").mkdir()
    tileset = {**size, "image": "..\\SHEET.png", "margin": 1, "spacing": 2}
    (tmp_path / "sets/land.tsj").write_text(json.dumps(tileset))
    data = {"data": gids}
    if compression:
        data = {"data": maps.packed(gids, "zstd"), "encoding": "base64", "compression": "zstd"}
    tiled = {
        **size,
        "orientation": "orthogonal",
        "width": 3,
        "height": "2",
        "tilesets": [{"firstgid": 1, "source": "sets/land.tsj"}],
        "layers": [{"type": "tilelayer", "width": 3, "height": 2, **data}],
    }
    (tmp_path / "map.tmj").write_text(json.dumps(tiled), encoding="utf-8-sig")
    assert (hexwright_picture(tmp_path / "map.tmj") == wanted).all()


@pytest.mark.parametrize(("axis", "index"), STAGGERS)
@pytest.mark.parametrize("first", [-16, -3])
def test_the_grid_lies_on_the_tiles_of_an_infinite_map(tmp_path, axis, index, first):
    chunk = f'<chunk x="{first}" y="{first}" width="3" height="2">1,2,3,4,2,1</chunk>'
    tiles = f'<layer><data encoding="csv">{chunk}</data></layer>'
    session = formats.open_game(write(tmp_path, tiles, kind=hexes(axis, index) + ' infinite="1"'))
    grid, picture = session.state.board.grid, maps.picture(session)
    assert (grid.kind, grid.columns, grid.rows) == (
        {"x": "hex-flat", "y": "hex-pointy"}[axis],
        3,
        2,
    )
    xx, _xy, _yx, yy, dx, dy = grid.to_image()
    centres = [grid.centre((column, row)) for row in range(2) for column in range(3)]
    found = [picture[round(y * yy + dy), round(x * xx + dx)].tolist() for x, y in centres]
    assert found == [[128, 128, blue] for blue in (0, 80, 160, 240, 80, 0)]


def assert_as_in_tiled(path, share=0.0):
    own, theirs = hexwright_picture(path), maps.tiled_picture(path)
    height, width = np.minimum(own.shape, theirs.shape)[:2]
    assert (abs(own[:height, :width] - theirs[:height, :width]).max(axis=2) > 3).mean() <= share


@needs_tiled
@pytest.mark.parametrize("kind", [SQUARES, *(hexes(*each) for each in STAGGERS)])
def test_flips_groups_tints_and_opacity_look_as_in_tiled(tmp_path, kind):
    flips = range(8) if kind == SQUARES else (0, 2, 4, 6) * 2
    rows = [[number + (flip << 29) for flip in flips] for number in (1, 2, 3)]
    inner = layer(rows[::-1], 'offsety="5" tintcolor="#80ff40"')
    group = f'<group opacity="0.6" offsetx="3">{inner}</group>'
    hidden = layer([[4] * 8] * 3, 'visible="0"')
    assert_as_in_tiled(write(tmp_path, layer(rows), group, hidden, kind=kind, size=(8, 3)))


@needs_tiled
def test_turned_hexes_and_tile_objects_look_as_in_tiled(tmp_path):
    rows = [[0] * 18, [0, *(1 + (flags << 28) for flags in range(16)), 0], [0] * 18, [0] * 18]
    thing = '<object gid="2" x="40" y="40" width="30" height="20" rotation="20"/>'
    objects = f"<objectgroup>{thing}</objectgroup>"
    path = write(tmp_path, layer(rows), objects, kind=hexes("y", "odd"), size=(18, 4))
    assert_as_in_tiled(path, 0.03)


def test_a_tint_multiplies_and_a_colour_can_be_clear(tmp_path):
    tileset = TILESET.format("").replace("<image", '<image trans="808050"')
    picture = hexwright_picture(
        write(tmp_path, layer(ROWS, 'tintcolor="#ff8000"'), tileset=tileset)
    )
    assert picture[8, 8].tolist() == [128, 64, 0]
    assert picture[8, 24].tolist() == [255, 255, 255]


def test_an_image_layer_repeats(tmp_path):
    maps.save_picture(tmp_path / "stripe.png", [[[0, 0, 0], [90, 90, 90]]])
    stripes = '<imagelayer repeatx="1" offsetx="1"><image source="stripe.png"/></imagelayer>'
    picture = hexwright_picture(write(tmp_path, stripes))
    assert picture[:2, :, 0].tolist() == [[90, 0] * 24, [255] * 48]


def test_bands_and_large_sprites_join_without_a_seam(tmp_path, monkeypatch):
    path = write(tmp_path, layer(ROWS), layer(ROWS, 'opacity="0.5" offsety="7"'))
    whole = hexwright_picture(path)
    monkeypatch.setattr(png, "_BAND_PIXELS", 48 * 5)
    assert (hexwright_picture(path) == whole).all()
    monkeypatch.setattr(painter, "_MAX_CACHED_SPRITE_PIXELS", 0)
    assert abs(hexwright_picture(path) - whole).max() <= 2


@pytest.mark.parametrize("small", [0, 999])
def test_a_step_paints_every_third_pixel(tmp_path, monkeypatch, small):
    monkeypatch.setattr(painter, "_MAX_CACHED_SPRITE_PIXELS", small)
    session = formats.open_game(write(tmp_path, layer(ROWS), layer(ROWS, 'offsety="7"')))
    mosaic = tile_terrain.mosaic_of(session.state.board, session.assets)
    sparse, whole = (
        painter.MosaicPainter(mosaic, 3),
        painter.MosaicPainter(mosaic).band(0, 39)[::3, ::3],
    )
    assert (np.vstack([sparse.band(0, 4), sparse.band(4, 13)]) >> 24 == whole >> 24).all()


def test_a_plain_image_layer_is_kept_as_it_is_and_opening_paints_nothing(tmp_path, monkeypatch):
    monkeypatch.delattr(png, "MosaicPainter")
    session = formats.open_game(over_ground(tmp_path, layer(ROWS)))
    board = session.state.board
    assert session.assets[board.image.asset].data == (tmp_path / "ground.png").read_bytes()
    assert (board.image.overlay.left, board.image.overlay.top, board.grid.origin) == (
        5,
        3,
        (13, 11),
    )


@pytest.mark.parametrize("suffix", [".hexw", ".toml"])
@pytest.mark.parametrize("make", [write, over_ground])
def test_the_picture_and_its_tiles_survive_saving(tmp_path, make, suffix):
    session, out = formats.open_game(make(tmp_path, layer(ROWS))), tmp_path / f"saved{suffix}"
    formats.save_game(session.as_known_to("public"), out)
    again = formats.open_game(out)
    assert (maps.picture(again) == maps.picture(session)).all()
    board = again.state.board
    mosaic = tile_terrain.mosaic_of(board, again.assets)
    assert dict(tile_terrain.tiles_on_cells(board, mosaic)) == {
        (0, 0): 0, (1, 0): 1, (2, 0): 2, (0, 1): 3, (2, 1): 0,
    }  # fmt: skip


def test_terrain_is_stated_or_guessed(tmp_path):
    def tile(number, name, value):
        own = f'<properties><property name="{name}" value="{value}"/></properties>'
        return f'<tile id="{number}">{own}</tile>'

    tiles = '<tile id="0" class="DeepWoods"/>' + tile(1, "Terrain", "lava")
    tiles += tile(2, "solid", "true") + tile(3, "solid", "false")
    session = formats.open_game(write(tmp_path, layer(ROWS), tileset=TILESET.format(tiles)))
    board = session.state.board
    assert board.terrain == {(1, 0): "lava"}
    mosaic = tile_terrain.mosaic_of(board, session.assets)
    guesses = [tile_terrain.guess_terrain(tile, board.terrain_types) for tile in mosaic.tiles]
    assert guesses == ["forest", "lava", "solid", None]


def test_what_is_left_out_is_told_and_words_become_notes(tmp_path):
    objects = (
        '<objectgroup><object x="1" y="1" width="4" height="4"/>'
        '<object name="Ambush" x="8" y="24"><point/></object>'
        '<object x="16" y="0" width="16" height="16"><text>Mill &amp; ford</text></object>'
        "</objectgroup>"
    )
    path = write(tmp_path, layer([[1, 99, 99], [0] * 3]), layer(ROWS, 'visible="0"'), objects)
    session, warnings = formats.open_with_warnings(path)
    assert [warning.message for warning in warnings] == [
        "The hidden layer “land” was left out.",
        "2 tiles that are in no tileset were left out.",
        "1 shape on an object layer was left out.",
    ]
    notes = [(note.text, *note.points, note.gm_only) for note in session.state.board.notes.values()]
    assert notes == [("Mill & ford", (1.5, 0.5), False), ("Ambush", (0.5, 1.5), True)]


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("<map", '<!DOCTYPE map [<!ENTITY a "b">]><map', 1, "XML entity"),
        ("orthogonal", "isometric", None, "isometric"),
        ("sheet.png", "https://example.invalid/sheet.png", 2, "not on a network"),
        ("sheet.png", r"\\example.invalid\sheet.png", 2, "not on a network"),
        ("sheet.png", "map.tmx", 2, "not a JPEG"),
        ("sheet.png", "lost.png", 2, "“lost.png”: There is no such file"),
        ("sheet.png", ".", 2, "not a regular file"),
        ('name="land" tilew', 'source="sheet.png" tilew', 2, "not a Tiled tileset"),
        ("4,0,1", "4,0", 3, "does not hold 3 × 2 tiles"),
        ("4,0,1", "4,x,1", 3, "damaged"),
        ('"csv"', '"hex"', 3, "“hex” is not an encoding"),
        ('margin="1"', 'margin="wide"', 2, "“margin” is wrong"),
        ("</map>", "", 4, "cut off"),
        ('width="3" height="2" t', 'width="90000" height="90000" t', None, "over the limit"),
        ('"land" width="3"', '"land" width="9000000"', None, "Unpacked"),
        ('tilewidth="16" tileheight="16">', 'tilewidth="90000" tileheight="90000">', None, "limit"),
    ],
)
def test_faults_are_named(tmp_path, old, new, line, words):
    path = write(tmp_path, layer(ROWS))
    path.write_text(path.read_text().replace(old, new, 1))
    error = refusal(path)
    assert words in error.message
    assert (error.file, error.line) == (str(path), line)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs pipes")
def test_a_pipe_is_not_read(tmp_path):
    os.mkfifo(tmp_path / "set.tsx")
    path = write(tmp_path, layer(ROWS), tileset='<tileset firstgid="1" source="set.tsx"/>')
    assert "pipe" in refusal(path).message


@pytest.mark.parametrize("compression", ["zlib", "gzip", "zstd"])
def test_no_more_is_unpacked_than_the_layer_declares(tmp_path, compression):
    tiles = layer([[1] * 999] * 9, encoding=compression).replace('"999"', '"3"')
    assert "does not hold 3 × 9" in refusal(write(tmp_path, tiles)).message


def test_a_damaged_mosaic_is_refused(tmp_path):
    session = formats.open_game(write(tmp_path, layer(ROWS)))
    mosaic = tile_terrain.mosaic_of(session.state.board, session.assets)
    wrong = [{"width": 5}, {"sources": ()}, {"sprites": ()}, {"tiles": ()}, {"stamps": b"1"}]
    for data in [mosaic.encode()[:-9], *(replace(mosaic, **each).encode() for each in wrong)]:
        with pytest.raises(FileError, match="damaged"):
            model.decode(data)
