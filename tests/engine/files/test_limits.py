"""Files from someone else: too large, or pointing where they should not."""

import json
import os
import sqlite3
import struct
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from hexwright_engine.errors import FileError
from hexwright_engine.files import disk, images, limits, mosaic
from hexwright_engine.files.csv import csv_file
from hexwright_engine.files.formats import open_game, save_game
from hexwright_engine.files.geo import gdal
from hexwright_engine.model.assets import Asset
from support.games.builders import game

HEAD = 'format = 1\nrules = "free"\ngrid = { kind = "square", columns = 4, rows = 4 }\n'
WALL = "[[walls]]\npoints = [[0, 0], [1, 1]]\n"


def opened(folder, text):
    (folder / "map.toml").write_text(HEAD + text)
    return open_game(folder / "map.toml")


def claiming(width, height, interlaced=False):
    """A PNG with hardly more than a header."""
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, interlaced)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(bytes(99)), b"IEND")
    framed = ((len(each) - 4).to_bytes(4) + each + zlib.crc32(each).to_bytes(4) for each in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (claiming(60_000, 60_000), "60000 × 60000 pixels .* 1100 megapixels"),
        (claiming(900_000, 2), "65535 on a side"),
        (claiming(20_000, 20_000, interlaced=True), "not interlaced"),
    ],
    ids=["pixels", "side", "interlaced"],
)
def test_an_image_is_refused_by_its_header(data, cause):
    for read in (images.decode, images.thumbnail, lambda data: images.measure(Asset("", data))):
        with pytest.raises(FileError, match=cause):
            read(data)


@pytest.mark.parametrize(
    ("name", "most", "read"),
    [
        ("map.toml", limits.MAX_TEXT_BYTES, open_game),
        ("map.png", limits.MAX_FILE_BYTES, images.read),
    ],
)
def test_a_file_is_refused_by_its_size(tmp_path, name, most, read):
    with (tmp_path / name).open("wb") as file:
        file.truncate(most + 1)
    with pytest.raises(FileError, match=f"{name}: .* limit of {most // 10**6} MB"):
        read(tmp_path / name)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (WALL * (limits.MAX_WALLS + 1), "too many walls: 100001"),
        (f"[[walls]]\npoints = [{'[0, 0],' * (limits.MAX_WALL_POINTS + 1)}]\n", "points: 1000001"),
    ],
    ids=["walls", "points"],
)
def test_too_many_walls_are_refused_before_the_text_is_parsed(tmp_path, text, cause):
    with pytest.raises(FileError, match=f"map.toml: .*{cause}"):
        opened(tmp_path, text + "this is not TOML")


def test_walls_are_counted_however_they_are_written(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_WALLS", 2)
    assert len(opened(tmp_path, WALL * 2).state.board.walls) == 2
    with pytest.raises(FileError, match=r"map\.toml: .*too many walls: 3"):
        opened(tmp_path, f"walls = [{'{ points = [[0, 0], [1, 1]] },' * 3}]")


@pytest.mark.parametrize(
    "name",
    [
        "https://maps.invalid/a.png",
        "file://maps.invalid/a.png",
        "//maps.invalid/share/a.png",
        r"\\maps.invalid\share\a.png",
        r"\??\UNC\maps.invalid\share\a.png",
        "/net/maps.invalid/a.png",
        "../" * 30 + "net/maps.invalid/a.png",
    ],
)
def test_an_image_on_a_network_is_refused_by_its_name_alone(tmp_path, monkeypatch, name):
    with monkeypatch.context() as patched:
        patched.delattr(Path, "stat")  # So that nothing can look for it.
        with pytest.raises(FileError, match="not on a network"):
            disk.referenced_path(tmp_path, name)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
def test_a_scenario_cannot_wait_on_a_pipe(tmp_path):
    os.mkfifo(tmp_path / "a.png")
    with pytest.raises(FileError, match=r"line 4: .*a device or a pipe"):
        opened(tmp_path, 'image = { file = "a.png" }')


def test_an_image_that_can_link_to_others_is_not_read_whatever_its_name(tmp_path):
    (tmp_path / "a.png").write_text('<svg width="9" height="9"><image href="b.png"/></svg>')
    with pytest.raises(FileError, match="not a JPEG"):
        opened(tmp_path, 'image = { file = "a.png" }')


def changed(path, value):
    return f"UPDATE snapshots SET state = json_set(state, '$.{path}', json('{json.dumps(value)}'))"


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("ALTER TABLE facts RENAME TO f; CREATE VIEW facts AS SELECT * FROM f", "damaged"),
        ("ALTER TABLE steps ADD more AS (abs(number))", "damaged"),
        ("CREATE TRIGGER t AFTER INSERT ON facts BEGIN SELECT 1; END", "damaged"),
        (f"INSERT INTO facts VALUES ('deep', '{'[' * 100_000}')", "damaged"),
        (changed("game.grid.columns", 10**9), "limit of 4000000 cells"),
        (changed("game.grid.columns", -1), "damaged"),
        (changed("game.sides[0].colour", "red; image: url(a.png)"), "damaged"),
        (changed("game.image", {"asset": "", "width": 10**6, "height": 10**6}), "megapixels"),
        (changed("walls", dict.fromkeys("123", 0)), "too many walls: 3"),
        (changed("walls", {"1": {"points": [[0, 0]] * 11}}), "too many points: 11"),
        ("INSERT INTO facts VALUES ('filler', zeroblob(2000000))", "Unpacked"),
    ],
    ids=lambda text: text[:30],
)
def test_a_game_with_its_own_sql_or_past_a_limit_is_refused(
    tmp_path, monkeypatch, statement, cause
):
    lowered = {"MAX_WALLS": 2, "MAX_WALL_POINTS": 10, "MAX_UNPACKED_BYTES": 10**6}
    for name, limit in lowered.items():
        monkeypatch.setattr(limits, name, limit)
    save_game(game(), path := tmp_path / "game.hexw")
    open_game(path)
    with closing(sqlite3.connect(path)) as database:
        database.executescript(f"DELETE FROM facts; {statement}")  # With no checksum.
    with pytest.raises(FileError, match=f"game.hexw: .*{cause}"):
        open_game(path)


def test_a_game_too_large_to_open_is_not_saved_over_one_that_opens(tmp_path, monkeypatch):
    save_game(game(), path := tmp_path / "game.hexw")
    before = path.read_bytes()
    monkeypatch.setattr(limits, "MAX_GAME_BYTES", 1000)
    with pytest.raises(FileError, match="over the limit"):
        save_game(game(), path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("a" + ".a" * 20_000 + " = 1", "at most 32 parts"),
        ("[a" + ' . "a.b"' * 20_000 + "]", "at most 32 parts"),
        ("a = { b" + ".'c'" * 20_000 + " = 1 }", "at most 32 parts"),
        ("a = " + "[" * 5000 + "]" * 5000, "at most 32 deep"),
        ("a = " + "{ a = " * 5000 + "1" + "}" * 5000, "at most 32 deep"),
        ("seed = " + "9" * 5000, "at most 1000 digits"),
        ("seed = 0x" + "f" * 5000, "at most 1000 digits"),
        ("walls = [{ points = [[0, 0], [1e9, 1e9]] }]", "between -10000000 and 10000000"),
    ],
    ids=range(8),
)
def test_a_scenario_over_a_limit_is_told_the_limit_and_the_line(tmp_path, text, limit):
    with pytest.raises(FileError, match=f"line 4: .*{limit}"):
        opened(tmp_path, text)


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_texts_and_comments_count_towards_no_limit(tmp_path, quote):
    words = "[" * 50 + "a." * 50 + "9" * 2000
    assert opened(tmp_path, f"title = {quote}{words}{quote} # {words}").state.title == words


def test_deep_json_is_not_called_damaged(tmp_path):
    (tmp_path / "map.tmj").write_text('{"x": ' + "[" * 50_000 + "]" * 50_000 + "}")
    with pytest.raises(FileError, match="nested too deeply"):
        open_game(tmp_path / "map.tmj")


def test_deep_xml_is_told_the_limit(tmp_path):
    (tmp_path / "map.tmx").write_text("<map>" + "<group>" * 5000)
    with pytest.raises(FileError, match="the limit is 100 levels"):
        open_game(tmp_path / "map.tmx")


def test_a_huge_csv_cell_is_told_the_limit():
    with pytest.raises(FileError, match="limit of 131072 characters"):
        list(csv_file.read_rows("a," + "b" * 200_000, ",", Path("in.csv")))


def test_a_mosaic_is_no_raster():
    with (
        pytest.raises(FileError, match="not a GeoTIFF"),
        gdal.open_dataset(mosaic.MAGIC + b"\x80", Path("heights.tif")),
    ):
        pass
