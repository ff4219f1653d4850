"""Tiled maps made up for tests, and their pictures as Hexwright and as Tiled draw them."""

import base64
import gzip
import os
import subprocess
import sys
import zlib

import numpy as np

from hexwright_engine.files import formats, images

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

COMPRESSORS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}
TILESET = (
    '<tileset firstgid="1" name="land" tilewidth="16" tileheight="16" margin="1" spacing="2">'
    '<image source="sheet.png"/>{}</tileset>'
)
SQUARES = 'orientation="orthogonal"'


def hexes(axis, index):
    return f'orientation="hexagonal" hexsidelength="8" staggeraxis="{axis}" staggerindex="{index}"'


def save_picture(path, pixels):
    image = images.vips().Image.new_from_array(np.asarray(pixels, np.uint8))
    image.copy(interpretation="srgb").write_to_file(str(path))


def save_tileset_image(folder):
    """Save four tiles that every flip changes, each with a clear and a translucent corner."""
    tileset_image = np.zeros((36, 36, 4), np.uint8)
    y, x = np.mgrid[:16, :16]
    for number in range(4):
        alpha = np.where(x + y < 4, 0, np.where(x - y > 10, 128, 255))
        left, top = 1 + number % 2 * 18, 1 + number // 2 * 18
        tile = np.dstack([x * 16, y * 16, np.full_like(x, number * 80), alpha])
        tileset_image[top : top + 16, left : left + 16] = tile
    save_picture(folder / "sheet.png", tileset_image)
    return tileset_image


def packed(gids, compression):
    return base64.b64encode(COMPRESSORS[compression](np.array(gids, "<u4").tobytes())).decode()


def layer(rows, more="", encoding="csv"):
    gids = [gid for row in rows for gid in row]
    if encoding == "csv":
        data = f'<data encoding="csv">{",".join(map(str, gids))}</data>'
    elif encoding == "xml":
        data = (
            "<data>" + "".join(f'<tile gid="{n}"/>' if n else "<tile/>" for n in gids) + "</data>"
        )
    else:
        data = f'<data encoding="base64" compression="{encoding}">{packed(gids, encoding)}</data>'
    return f'<layer name="land" width="{len(rows[0])}" height="{len(rows)}" {more}>{data}</layer>'


def write(folder, *parts, kind=SQUARES, size=(3, 2), tile=(16, 16), tileset=None):
    """Write a map of these XML parts, with its tileset image, and return its path."""
    save_tileset_image(folder)
    head = (
        f'<map {kind} width="{size[0]}" height="{size[1]}" '
        f'tilewidth="{tile[0]}" tileheight="{tile[1]}">'
    )
    lines = [head, TILESET.format("") if tileset is None else tileset, *parts, "</map>"]
    path = folder / "map.tmx"
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def picture(session):
    """Return the pixels of the game's image with its overlay, over white."""
    image = session.state.board.image
    whole = images.decode(session.assets[image.asset].data)
    if over := image.overlay:
        tiles = images.decode(session.assets[over.asset].data)
        whole = whole.composite2(tiles, "over", x=over.left, y=over.top)
    return whole.flatten(background=255).numpy().astype(int)


def hexwright_picture(path):
    return picture(formats.open_game(path))


def rasterize(path, out, *options):
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    command = ["tmxrasterizer", *options, path, out]
    subprocess.run(command, env=environment, check=True, capture_output=True)


def tiled_picture(path):
    rasterize(path, out := path.with_name("tiled.png"))
    return images.decode(out.read_bytes()).flatten(background=255).numpy().astype(int)
