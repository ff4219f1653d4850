"""Reads a Universal VTT map: a picture on squares, with its walls, doors and windows."""

import base64
import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from hexwright_engine.board.board import Board, Image, Wall
from hexwright_engine.board.grid import Grid, Point
from hexwright_engine.errors import FileError
from hexwright_engine.files import images, limits, map_import
from hexwright_engine.model.assets import Asset
from hexwright_engine.text import _, ngettext

_FORMATS = (0.2, 0.3, 1.0)
_SLACK = 1e-4
"""The tolerance at the picture's edge, in squares: exporters round, so a wall may lie outside."""
_Number = Annotated[float, Meta(ge=-1e6, le=1e6)]
"""A number well within a scenario's limits, so that the map opens again once saved as one."""


class _Point(Struct, gc=False):
    x: _Number
    y: _Number


class _Resolution(Struct):
    map_size: _Point
    map_origin: _Point | None = None
    pixels_per_grid: Annotated[float, Meta(ge=1, le=1e5)] = 64


class _Portal(Struct):
    bounds: list[_Point] = []
    position: _Point | None = None
    rotation: _Number = 0
    closed: bool = True

    def ends(self) -> list[_Point]:
        if self.bounds or not self.position:
            return self.bounds
        x, y = self.position.x, self.position.y
        dx, dy = math.cos(self.rotation) / 2, math.sin(self.rotation) / 2
        return [_Point(x - dx, y - dy), _Point(x + dx, y + dy)]


class _File(Struct):
    resolution: _Resolution
    format: float = 1.0
    line_of_sight: list[list[_Point]] = []
    objects_line_of_sight: list[list[_Point]] = []
    portals: list[_Portal] = []
    lights: list[object] = []
    image: str = ""


def read(data: bytes, path: Path) -> map_import.ImportedMap:
    """Import a Universal VTT map."""
    limits.check_walls(0, data.count(b'"x"'))  # Counting takes far less than parsing.
    file = map_import.parse_json(data, path, _File)
    if file.format not in _FORMATS:
        message = _("It is in Universal VTT format {version:g}. Hexwright reads 0.2, 0.3 and 1.")
        raise FileError(message.format(version=file.format))
    size = file.resolution.map_size
    if min(size.x, size.y) < 0.01:
        raise FileError(_("“map_size” must be two numbers above 0."))
    columns, rows = math.ceil(size.x - _SLACK), math.ceil(size.y - _SLACK)
    map_import.check_grid(columns, rows)

    left_out: list[str] = []
    asset, image = _picture(file.image, map_import.title_of(path), left_out)
    grid = Grid("square", columns, rows).with_cell_size(file.resolution.pixels_per_grid)
    if asset and image:  # It may have been resized since `pixels_per_grid` was written.
        grid = grid.with_cell_size(image.width / size.x, image.height / size.y)
        grid = replace(grid, colour=images.grid_colour(asset.data))
    board = Board(grid, image, walls=dict(enumerate(_walls(file, left_out), 1)))
    if count := len(file.lights):
        message = ngettext("{count} light was left out.", "{count} lights were left out.", count)
        left_out.append(message.format(count=count))
    assets = {image.asset: asset} if image and asset else {}
    return map_import.ImportedMap("skirmish", board, assets, left_out)


def _picture(text: str, title: str, left_out: list[str]) -> tuple[Asset, Image] | tuple[None, None]:
    text = re.sub(r"\Adata:[^,]{0,99},", "", text.strip())
    if not text:
        left_out.append(_("The file holds no picture, so the map is on white."))
        return None, None
    if len(text) < 2000 and "." in text:  # A path or an address, which is never followed.
        message = _("The file only names its picture, “{name}”, so the map is on white.")
        left_out.append(message.format(name=text))
        return None, None
    try:
        data = base64.b64decode(text + "==", altchars=b"-_")
        asset = Asset(f"{title}.{images.detect_format(data)}", data)
        return asset, images.measure(asset)
    except ValueError:
        cause = _("The image is cut off or damaged.")
    except FileError as error:
        cause = error.message
    raise FileError(_("“{key}” is wrong: {cause}.").format(key="image", cause=cause.rstrip(".")))


def _walls(file: _File, left_out: list[str]) -> list[Wall]:
    walls = list(_all_walls(file))
    lines = [wall for wall in walls if len(set(wall.points)) > 1]
    kept = [wall for wall in lines if _touches(wall.points, file.resolution.map_size)]
    if count := len(lines) - len(kept):
        message = ngettext(
            "{count} wall or door that lies wholly off the picture was left out.",
            "{count} walls or doors that lie wholly off the picture were left out.",
            count,
        )
        left_out.append(message.format(count=count))
    if count := len(walls) - len(lines):
        message = ngettext(
            "{count} wall or door with no length was left out.",
            "{count} walls or doors with no length were left out.",
            count,
        )
        left_out.append(message.format(count=count))
    if count := sum(wall.window for wall in kept):
        message = ngettext(
            "{count} portal that is not closed was taken for a window, which is seen through "
            "and not walked through.",
            "{count} portals that are not closed were taken for windows, which are seen through "
            "and not walked through.",
            count,
        )
        left_out.append(message.format(count=count))
    return kept


def _all_walls(file: _File) -> Iterator[Wall]:
    origin = file.resolution.map_origin or _Point(0, 0)
    lines = [*file.line_of_sight, *file.objects_line_of_sight]
    portals = file.portals
    limits.check_walls(len(lines) + len(portals), sum(map(len, lines)))

    def moved(points: list[_Point]) -> tuple[Point, ...]:
        return tuple((round(s.x - origin.x, 6), round(s.y - origin.y, 6)) for s in points)

    yield from (Wall(moved(line)) for line in lines)
    # A file can hold a portal twice, and opening one door would leave the other shut.
    places: dict[frozenset[Point], Wall] = {}
    for portal in portals:
        ends = moved(portal.ends())
        place = frozenset((round(x, 2), round(y, 2)) for x, y in ends)
        if portal.closed or place not in places:
            places[place] = Wall(ends, door=portal.closed, window=not portal.closed)
    yield from places.values()


def _touches(points: tuple[Point, ...], size: _Point) -> bool:
    right, bottom = size.x + _SLACK, size.y + _SLACK
    if any(-_SLACK <= x <= right and -_SLACK <= y <= bottom for x, y in points):
        return True
    import shapely  # Slow to import, and most maps have no wall that needs it.

    return bool(shapely.LineString(points).intersects(shapely.box(-_SLACK, -_SLACK, right, bottom)))
