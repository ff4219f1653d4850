"""Looks up a Tiled map's tiles by number: where each one's pixels are, and its name."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple

from hexwright_engine.errors import FileError
from hexwright_engine.files.mosaic.model import Region, Tile
from hexwright_engine.files.tiled import model, source_files
from hexwright_engine.text import _


class ResolvedTile(NamedTuple):
    """A tile that has been looked up, with its tileset."""

    tile: Tile
    tileset: model.Tileset
    animated: bool


class Tilesets:
    """A map's tilesets. Each is read on first use, so an unused one may be missing."""

    def __init__(
        self, listed: list[model.Tileset], path: Path, pictures: source_files.SourceImages
    ) -> None:
        ordered = sorted(listed, key=lambda each: -each.firstgid)
        self._sets = [_LoadedTileset(each, path, pictures) for each in ordered]
        self._resolved: dict[int, ResolvedTile | None] = {}

    def find(self, gid: int) -> ResolvedTile | None:
        """Return the tile with this global number, or None if no tileset has it."""
        gid &= model.TILE_BITS
        if gid not in self._resolved:
            own = next((each for each in self._sets if each.first <= gid), None)
            self._resolved[gid] = own.find(gid - own.first) if own else None
        return self._resolved[gid]


class _LoadedTileset:
    """One tileset, which is read on first use."""

    def __init__(
        self, entry: model.Tileset, path: Path, pictures: source_files.SourceImages
    ) -> None:
        self.first = entry.firstgid
        self._entry, self._holder, self._pictures = entry, path, pictures

    @cached_property
    def _file(self) -> tuple[model.Tileset, Path]:
        if not self._entry.source:
            return self._entry, self._holder
        return source_files.read_referenced(
            self._entry.source, self._holder, self._entry.line, model.Tileset
        )

    @cached_property
    def _tiles(self) -> dict[int, model.Tile]:
        tiles = self._file[0].tiles
        return tiles if isinstance(tiles, dict) else {tile.id: tile for tile in tiles}

    @cached_property
    def _brushes(self) -> dict[int, list[str]]:
        """The names of Tiled's own terrains on each tile's corners and edges."""
        tileset = self._file[0]

        def names(named: list[model.Named], numbers: list[int], first: int) -> list[str]:
            return [named[n - first].name for n in numbers if 0 <= n - first < len(named)]

        names_by_tile = {
            n: names(tileset.terrains, tile.terrain, 0) for n, tile in self._tiles.items()
        }
        for wang_set in tileset.wangsets:
            for tile in wang_set.wangtiles:
                names_by_tile.setdefault(tile.tileid, []).extend(
                    names(wang_set.colors, tile.wangid, 1)
                )
        return names_by_tile

    def find(self, number: int) -> ResolvedTile | None:
        tileset, tile = self._file[0], self._tiles.get(number, model.Tile())
        if (region := self._region(tile.animation[0].tileid if tile.animation else number)) is None:
            return None
        values = list(_values(tile.properties))
        stated = next((value for key, value in values if key.casefold() == "terrain"), "")
        brush = [name for name, _count in Counter(self._brushes.get(number)).most_common(1)]
        names = [stated, tile.kind, tile.type, PureWindowsPath(tile.image).stem, *brush]
        names = [name for name in names if name]
        # A flag that is set speaks by its name, as in `solid = true`.
        hints = [key if value.casefold() == "true" else value for key, value in values]
        name = names[0] if names else f"{tileset.name} {number}".strip()
        described = Tile(name, region, (*names, *filter(None, hints)), stated)
        return ResolvedTile(described, tileset, bool(tile.animation))

    def _region(self, number: int) -> Region | None:
        (tileset, path), tile = self._file, self._tiles.get(number, model.Tile())
        if tile.image or tile.imagedata:
            source = self._pictures.number(tile, path)
            across, down = self._pictures.sizes[source]
            width = min(tile.width or across, across - tile.x)
            height = min(tile.height or down, down - tile.y)
            return Region(source, tile.x, tile.y, width, height) if min(width, height) > 0 else None
        if not (tileset.image or tileset.imagedata):
            return None
        width, height = tileset.tilewidth, tileset.tileheight
        if not (width and height):
            message = _("The tileset “{name}” gives no size for its tiles.")
            raise FileError(message.format(name=tileset.name)).at(path, tileset.line)
        source, margin, gap = self._pictures.number(tileset, path), tileset.margin, tileset.spacing
        across, down = self._pictures.sizes[source]
        columns = (across - margin + gap) // (width + gap)
        row, column = divmod(number, max(1, columns))
        left, top = margin + column * (width + gap), margin + row * (height + gap)
        if columns < 1 or top + height > down:
            return None
        return Region(source, left, top, width, height, transparent_colour(tileset))


def transparent_colour(part: model.ImagePart) -> tuple[int, int, int] | None:
    """Return the colour that stands for transparency in an element's image, or None."""
    return model.rgba(part.transparentcolor)[:3] if part.transparentcolor else None


def _values(properties: Any, key: str = "") -> Iterator[tuple[str, str]]:
    """Yield the names and texts of properties, from a list or a table and from classes in them."""
    if isinstance(properties, list):
        for item in properties:
            if isinstance(item, dict):
                yield from _values(item.get("value"), str(item.get("name")))
    elif isinstance(properties, dict):
        for name, value in properties.items():
            yield from _values(value, name)
    elif isinstance(properties, str | bool):
        yield key, str(properties)
