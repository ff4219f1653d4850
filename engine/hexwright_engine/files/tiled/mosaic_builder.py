"""Lays a map's layers out as Tiled draws them, without touching a pixel."""

import math
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec.structs import asdict, replace

from hexwright_engine.files.mosaic.model import (
    IDENTITY,
    NO_TINT,
    Matrix,
    Region,
    Sprite,
    Tile,
    Tint,
)
from hexwright_engine.files.tiled import model, source_files
from hexwright_engine.files.tiled.cell_geometry import CellGeometry, Numbers
from hexwright_engine.files.tiled.layer_data import Cells
from hexwright_engine.files.tiled.tilesets import ResolvedTile, Tilesets, transparent_colour

# Where a tile object's own point lies in it, as shares of its width and its height.
_ANCHORS = {
    "topleft": (0, 0), "top": (0.5, 0), "topright": (1, 0),
    "left": (0, 0.5), "center": (0.5, 0.5), "right": (1, 0.5),
    "bottom": (0.5, 1), "bottomright": (1, 1),
}  # fmt: skip


class FlatLayer(NamedTuple):
    """A layer, with what its groups hand down to it."""

    layer: model.Layer
    x: float
    y: float
    tint: Tint
    visible: bool


def flatten_layers(
    layers: list[model.Layer], group: FlatLayer | None = None
) -> Iterator[FlatLayer]:
    group = group or FlatLayer(model.Layer(), 0, 0, NO_TINT, True)
    for layer in layers:
        red, green, blue, alpha = (value / 255 for value in model.rgba(layer.tintcolor))
        tint = _tinted(group.tint, (red, green, blue, alpha * layer.opacity))
        x, y = group.x + layer.offsetx, group.y + layer.offsety
        placed = FlatLayer(layer, x, y, tint, group.visible and layer.visible)
        yield from flatten_layers(layer.layers, placed) if layer.type == "group" else [placed]


def _tinted(one: Tint, other: Tint) -> Tint:
    red, green, blue, alpha = (min(1.0, max(0.0, a * b)) for a, b in zip(one, other, strict=True))
    return red, green, blue, alpha


def _turned(matrix: Matrix, degrees: float) -> Matrix:
    cos, sin = (round(ratio(math.radians(degrees)), 12) for ratio in (math.cos, math.sin))
    a, b, c, d = matrix
    return cos * a - sin * c, cos * b - sin * d, sin * a + cos * c, sin * b + cos * d


class MosaicBuilder:
    """Gathers sprites and their stamps, in Tiled's pixels, from the lowest layer up."""

    def __init__(self, tiled: model.Map, path: Path, lattice: CellGeometry) -> None:
        self._map, self._path, self._lattice = tiled, path, lattice
        self.pictures = source_files.SourceImages()
        self._tilesets = Tilesets(tiled.tilesets, path, self.pictures)
        self._templates: dict[str, tuple[model.Object, Tilesets]] = {}
        self.tiles: dict[Tile, int] = {}
        self.sprites: dict[Sprite, int] = {}
        self.stamps: list[Numbers] = [np.empty((0, 5), np.int64)]
        self.text_objects: list[model.Object] = []
        self.left_out: Counter[str] = Counter()

    def _number(self, sprite: Sprite) -> int:
        return self.sprites.setdefault(sprite, len(self.sprites))

    def _find(self, tilesets: Tilesets, gid: int, uses: int = 1) -> ResolvedTile | None:
        if (found := tilesets.find(gid)) is None:
            self.left_out["unknown"] += uses
        elif found.animated:
            self.left_out["animated"] += uses
        return found

    def _pose(
        self, found: ResolvedTile, gid: int, width: float, height: float
    ) -> tuple[Matrix, float, float]:
        """How a tile of this size is turned, and its centre from its bottom left corner."""
        cut, offset = found.tile.cut, found.tileset.tileoffset
        wide, tall = width / cut.width, height / cut.height
        if found.tileset.fillmode == "preserve-aspect-fit":
            wide = tall = min(wide, tall)
        x, y = width / 2 + offset.x * wide, -height / 2 + offset.y * tall
        across, down, turn = bool(gid & model.FLIP_HORIZONTAL), bool(gid & model.FLIP_VERTICAL), 0
        if self._lattice.is_hex:
            turn = 60 * bool(gid & model.FLIP_DIAGONAL) + 120 * bool(gid & model.ROTATE_120)
        elif gid & model.FLIP_DIAGONAL:
            across, down, turn = down, not across, 90
            x, y = x + (height - width) / 2, y + (height - width) / 2
        return _turned((-wide if across else wide, 0, 0, -tall if down else tall), turn), x, y

    def add_tiles(self, placed: FlatLayer, cells: Cells) -> None:
        lattice = self._lattice
        columns, rows, gids = cells[lattice.drawing_order(cells[:, 0], cells[:, 1])].T
        kinds, which, uses = np.unique(gids, return_inverse=True, return_counts=True)
        looks = np.full((len(kinds), 3), -1)
        for place, (gid, count) in enumerate(zip(kinds.tolist(), uses.tolist(), strict=True)):
            if found := self._find(self._tilesets, gid, count):
                cut = found.tile.cut
                size = cut.width, cut.height
                if found.tileset.tilerendersize == "grid":
                    size = self._map.tilewidth, self._map.tileheight
                matrix, x, y = self._pose(found, gid, *size)
                tile = self.tiles.setdefault(found.tile, len(self.tiles))
                sprite = Sprite(cut, matrix, placed.tint, tile=tile)
                sprite, left, top = sprite.centred(
                    placed.x + x, placed.y + y + lattice.cell_size[1]
                )
                looks[place] = self._number(sprite), left, top
        (numbers, lefts, tops), (xs, ys) = looks[which].T, lattice.corners(columns, rows)
        middles = xs + lattice.cell_size[0] // 2, ys + lattice.cell_size[1] // 2
        self.stamps.append(
            np.column_stack([numbers, xs + lefts, ys + tops, *middles])[numbers >= 0]
        )

    def image(self, placed: FlatLayer, box: tuple[int, int, int, int]) -> tuple[Sprite, int, int]:
        """An image layer and its corner. One that repeats does so over the box."""
        layer = placed.layer
        source = self.pictures.number(layer, self._path)
        width, height = self.pictures.sizes[source]
        # Early versions of Tiled place it by x and y.
        left, top = math.floor(placed.x + layer.x + 0.5), math.floor(placed.y + layer.y + 0.5)
        cut = Region(source, 0, 0, width, height, transparent_colour(layer))
        if layer.repeatx:
            cut, left = replace(cut, left=(box[0] - left) % width, width=box[2] - box[0]), box[0]
        if layer.repeaty:
            cut, top = replace(cut, top=(box[1] - top) % height, height=box[3] - box[1]), box[1]
        return Sprite(cut, IDENTITY, placed.tint), left, top

    def add(self, sprite: Sprite, left: int, top: int) -> None:
        self.stamps.append(np.array([[self._number(sprite), left, top, 0, 0]]))

    def add_objects(self, placed: FlatLayer) -> None:
        objects = placed.layer.objects
        if placed.layer.draworder == "topdown":
            objects = sorted(objects, key=lambda each: each.y)
        for own in objects:
            thing, tilesets = self._completed(own)
            thing = replace(thing, x=thing.x + placed.x, y=thing.y + placed.y)
            if thing.visible is False:
                self.left_out["hidden"] += 1
            elif thing.gid:
                if found := self._find(tilesets, thing.gid):
                    self._add_tile_object(thing, found, placed.tint)
            elif (thing.text and thing.text.text.strip()) or (thing.point and thing.name):
                self.text_objects.append(thing)
            else:
                self.left_out["shapes"] += 1

    def _completed(self, own: model.Object) -> tuple[model.Object, Tilesets]:
        """With what its template gives, and the tilesets that its tile is from."""
        if not own.template:
            return own, self._tilesets
        if own.template not in self._templates:
            template, path = source_files.read_referenced(
                own.template, self._path, own.line, model.Template
            )
            listed = [template.tileset] if template.tileset else []
            self._templates[own.template] = template.object, Tilesets(listed, path, self.pictures)
        usual, tilesets = self._templates[own.template]
        given = {key: value for key, value in asdict(own).items() if value is not None}
        return replace(usual, **given), self._tilesets if own.gid else tilesets

    def _add_tile_object(self, thing: model.Object, found: ResolvedTile, tint: Tint) -> None:
        cut, turn = found.tile.cut, thing.rotation or 0
        width, height = thing.width or cut.width, thing.height or cut.height
        if min(abs(width), abs(height)) < 0.5:
            return
        matrix, x, y = self._pose(found, thing.gid or 0, width, height)
        across, down = _ANCHORS.get(found.tileset.objectalignment, (0, 1))
        x, _b, y, _d = _turned((x - across * width, 0, y + (1 - down) * height, 0), turn)
        tint = _tinted(tint, (1, 1, 1, 1 if thing.opacity is None else thing.opacity))
        self.add(*Sprite(cut, _turned(matrix, turn), tint).centred(thing.x + x, thing.y + y))
