"""Joins the tiles of an MBTiles file into one picture, in Web Mercator."""

import math
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from selectolax.lexbor import LexborHTMLParser

from hexwright_engine.errors import FileError
from hexwright_engine.files import image_decoding, images, input_files
from hexwright_engine.files.conversion import picture
from hexwright_engine.files.geo.placement import Placement
from hexwright_engine.files.images import VipsImage
from hexwright_engine.lazy_numpy import np
from hexwright_engine.text import _

_WORLD = 2 * math.pi * 6_378_137
"""The width of Web Mercator's square, in metres."""
_MAX_ZOOM, _MAX_TILE_SIDE, _MAX_TILE_BYTES = 30, 4096, 64_000_000
_STEPS_PER_CHECK, _MAX_CHECKS = 100_000, 2000
"""The limit on SQLite's work, since `tiles` may be a view that never ends."""


def convert(path: Path) -> picture.ConvertedPicture:
    """Return the most detailed zoom level that fits in a picture."""
    input_files.record(path)
    try:
        uri = f"{path.resolve().as_uri()}?mode=ro&immutable=1"
        with closing(sqlite3.connect(uri, uri=True)) as database:
            database.text_factory = lambda text: text.decode(errors="replace")
            database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _MAX_TILE_BYTES)
            database.execute("PRAGMA trusted_schema = OFF")
            checks = count()
            database.set_progress_handler(lambda: next(checks) > _MAX_CHECKS, _STEPS_PER_CHECK)
            return _convert(database)
    except (sqlite3.Error, TypeError):
        raise FileError(_("This is not a whole MBTiles file.")) from None


class _Level(NamedTuple):
    """A zoom level, with its first and last columns and rows of tiles."""

    zoom: int
    left: int
    low: int
    right: int
    high: int

    def size(self, tile_side: int) -> tuple[int, int]:
        """Return its width and height in pixels."""
        return (self.right - self.left + 1) * tile_side, (self.high - self.low + 1) * tile_side


def _convert(database: sqlite3.Connection) -> picture.ConvertedPicture:
    keys = "'attribution', 'scheme', 'format'"
    rows = database.execute(f"SELECT name, value FROM metadata WHERE name IN ({keys}) LIMIT 99")
    about = {name: str(value or "") for name, value in rows}
    side = _tile_side(database, about.get("format"))
    levels = _levels(database)
    level = _finest_that_fits(levels, side)
    # The format counts rows from the south, but some programs count from the north and say so.
    from_north = about.get("scheme") == "xyz"
    pixels = _joined(database, level, side, from_north=from_north)
    # Tiles at the edge are mostly padding.
    columns, lines = (np.flatnonzero(pixels[..., 3].any(axis)) for axis in (0, 1))
    if not len(columns):
        raise FileError(_("It has no tiles."))
    pixels = pixels[lines[0] : lines[-1] + 1, columns[0] : columns[-1] + 1]
    step = _WORLD / (side << level.zoom)
    top = level.low if from_north else (1 << level.zoom) - 1 - level.high
    west = (level.left * side + int(columns[0])) * step - _WORLD / 2
    north = _WORLD / 2 - (top * side + int(lines[0])) * step
    remarks: tuple[str, ...] = ()
    if level is not levels[0]:
        message = _("Zoom level {used} is used, since level {finest} would be too large a picture.")
        remarks = (message.format(used=level.zoom, finest=levels[0].zoom),)
    return picture.ConvertedPicture(
        picture.encode(images.vips().Image.new_from_array(pixels)),
        picture.clean_credit(LexborHTMLParser(about.get("attribution", "")).text()),
        remarks,
        Placement(((step, 0), (0, -step), (west, north)), "EPSG:3857"),
    )


def _tile_side(database: sqlite3.Connection, tile_format: str | None) -> int:
    """Return the first tile's width. Raise FileError if there is none, or it is no picture."""
    sample = database.execute("SELECT tile_data FROM tiles LIMIT 1").fetchone()
    if sample is None:
        raise FileError(_("It has no tiles."))
    if tile_format == "pbf" or sample[0][:2] == b"\x1f\x8b":  # Vector tiles are gzipped.
        message = _(
            "Its tiles are vector data, not pictures. Open it in QGIS, and export the map as a "
            "GeoTIFF."
        )
        raise FileError(message)
    return int(_tile(sample[0]).width)


def _levels(database: sqlite3.Connection) -> list[_Level]:
    """Return the zoom levels, the finest first."""
    rows = database.execute(
        "SELECT zoom_level, min(tile_column), min(tile_row), max(tile_column), max(tile_row) "
        "FROM tiles WHERE zoom_level BETWEEN 0 AND ? GROUP BY 1 ORDER BY 1 DESC",
        [_MAX_ZOOM],
    )
    return [_Level(*row) for row in rows]


def _finest_that_fits(levels: list[_Level], side: int) -> _Level:
    for level in levels:
        if not 0 <= min(level.left, level.low) <= max(level.right, level.high) < 1 << level.zoom:
            raise FileError(_("This is not a whole MBTiles file."))
        if picture.scale_within_limit(*level.size(side)) >= 1:
            return level
    message = _("Even its coarsest tiles make over {most} megapixels. Export a smaller area.")
    raise FileError(message.format(most=picture.MAX_PIXELS // 10**6))


def _joined(database: sqlite3.Connection, level: _Level, side: int, *, from_north: bool) -> Any:
    """Return a level's tiles as one array of RGBA pixels."""
    width, height = level.size(side)
    pixels = np.zeros((height, width, 4), np.uint8)
    tiles = "SELECT tile_column, tile_row, tile_data FROM tiles WHERE zoom_level = ? LIMIT ?"
    for column, row, data in database.execute(tiles, [level.zoom, width * height // side**2]):
        x = (column - level.left) * side
        y = (row - level.low if from_north else level.high - row) * side
        with images.reporting_damage():
            tile = image_decoding.to_upright_rgba(_tile(data), None)
            if (tile.width, tile.height) != (side, side):
                tile = tile.thumbnail_image(side, height=side, size="force")
            pixels[y : y + side, x : x + side] = tile.numpy()
    return pixels


def _tile(data: bytes) -> VipsImage:
    tile = image_decoding.open_header(data)
    if max(tile.width, tile.height) > _MAX_TILE_SIDE:
        raise FileError(_("This is not a whole MBTiles file."))
    return tile
