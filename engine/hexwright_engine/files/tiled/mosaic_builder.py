"""Turns a Tiled map's layers into a mosaic's sprites and stamps, without painting anything."""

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
    """A layer with the offset, tint and visibility that it inherits from its groups."""

    layer: model.Layer
    x: float
    y: float
    tint: Tint
    visible: bool


def flatten_layers(
    layers: list[model.Layer], group: FlatLayer | None = None
) -> Iterator[FlatLayer]:
    """Yield the layers within all groups, from the lowest up."""
    group = group or FlatLayer(model.Layer(), 0, 0, NO_TINT, True)
    for layer in layers:
        red, green, blue, alpha = (value / 255 for value in model.rgba(layer.tintcolor))
        tint = _tinted(group.tint, (red, green, blue, alpha * layer.opacity))
        x, y = group.x + layer.offsetx, group.y + layer.offsety
        flat_layer = FlatLayer(layer, x, y, tint, group.visible and layer.visible)
        yield from (
            flatten_layers(layer.layers, flat_layer) if layer.type == "group" else [flat_layer]
        )


def _tinted(one: Tint, other: Tint) -> Tint:
    red, green, blue, alpha = (min(1.0, max(0.0, a * b)) for a, b in zip(one, other, strict=True))
    return red, green, blue, alpha


def _turned(matrix: Matrix, degrees: float) -> Matrix:
    cos, sin = (round(ratio(math.radians(degrees)), 12) for ratio in (math.cos, math.sin))
    a, b, c, d = matrix
    return cos * a - sin * c, cos * b - sin * d, sin * a + cos * c, sin * b + cos * d


class MosaicBuilder:
    """A collector of sprites and their stamps, in Tiled's pixels, from the lowest layer up."""

    def __init__(self, tiled: model.Map, path: Path, geometry: CellGeometry) -> None:
        self._map, self._path, self._geometry = tiled, path, geometry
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
        if (resolved := tilesets.find(gid)) is None:
            self.left_out["unknown"] += uses
        elif resolved.animated:
            self.left_out["animated"] += uses
        return resolved

    def _pose(
        self, resolved: ResolvedTile, gid: int, width: float, height: float
    ) -> tuple[Matrix, float, float]:
        """Return the matrix for a tile of this size, and its centre from its bottom left corner."""
        region, offset = resolved.tile.region, resolved.tileset.tileoffset
        wide, tall = width / region.width, height / region.height
        if resolved.tileset.fillmode == "preserve-aspect-fit":
            wide = tall = min(wide, tall)
        x, y = width / 2 + offset.x * wide, -height / 2 + offset.y * tall
        across, down, turn = bool(gid & model.FLIP_HORIZONTAL), bool(gid & model.FLIP_VERTICAL), 0
        if self._geometry.is_hex:
            turn = 60 * bool(gid & model.FLIP_DIAGONAL) + 120 * bool(gid & model.ROTATE_120)
        elif gid & model.FLIP_DIAGONAL:
            across, down, turn = down, not across, 90
            x, y = x + (height - width) / 2, y + (height - width) / 2
        return _turned((-wide if across else wide, 0, 0, -tall if down else tall), turn), x, y

    def add_tiles(self, flat_layer: FlatLayer, cells: Cells) -> None:
        """Add a stamp for each of a tile layer's cells."""
        geometry = self._geometry
        columns, rows, gids = cells[geometry.drawing_order(cells[:, 0], cells[:, 1])].T
        kinds, which, uses = np.unique(gids, return_inverse=True, return_counts=True)
        stamps_by_gid = np.full((len(kinds), 3), -1)
        for index, (gid, count) in enumerate(zip(kinds.tolist(), uses.tolist(), strict=True)):
            if resolved := self._find(self._tilesets, gid, count):
                region = resolved.tile.region
                size = region.width, region.height
                if resolved.tileset.tilerendersize == "grid":
                    size = self._map.tilewidth, self._map.tileheight
                matrix, x, y = self._pose(resolved, gid, *size)
                tile = self.tiles.setdefault(resolved.tile, len(self.tiles))
                sprite = Sprite(region, matrix, flat_layer.tint, tile=tile)
                sprite, left, top = sprite.centred(
                    flat_layer.x + x, flat_layer.y + y + geometry.cell_size[1]
                )
                stamps_by_gid[index] = self._number(sprite), left, top
        (numbers, lefts, tops), (xs, ys) = stamps_by_gid[which].T, geometry.corners(columns, rows)
        middles = xs + geometry.cell_size[0] // 2, ys + geometry.cell_size[1] // 2
        self.stamps.append(
            np.column_stack([numbers, xs + lefts, ys + tops, *middles])[numbers >= 0]
        )

    def image(
        self, flat_layer: FlatLayer, box: tuple[int, int, int, int]
    ) -> tuple[Sprite, int, int]:
        """Return an image layer's sprite and its corner. A repeating layer fills the box."""
        layer = flat_layer.layer
        source = self.pictures.number(layer, self._path)
        width, height = self.pictures.sizes[source]
        # Early versions of Tiled place it by x and y.
        left, top = (
            math.floor(flat_layer.x + layer.x + 0.5),
            math.floor(flat_layer.y + layer.y + 0.5),
        )
        region = Region(source, 0, 0, width, height, transparent_colour(layer))
        if layer.repeatx:
            region, left = (
                replace(region, left=(box[0] - left) % width, width=box[2] - box[0]),
                box[0],
            )
        if layer.repeaty:
            region, top = (
                replace(region, top=(box[1] - top) % height, height=box[3] - box[1]),
                box[1],
            )
        return Sprite(region, IDENTITY, flat_layer.tint), left, top

    def add(self, sprite: Sprite, left: int, top: int) -> None:
        """Add one stamp, with its top left corner at this pixel."""
        self.stamps.append(np.array([[self._number(sprite), left, top, 0, 0]]))

    def add_objects(self, flat_layer: FlatLayer) -> None:
        """Add a layer's tile objects, and keep its texts and named points for notes."""
        objects = flat_layer.layer.objects
        if flat_layer.layer.draworder == "topdown":
            objects = sorted(objects, key=lambda each: each.y)
        for own in objects:
            map_object, tilesets = self._with_template(own)
            map_object = replace(
                map_object, x=map_object.x + flat_layer.x, y=map_object.y + flat_layer.y
            )
            if map_object.visible is False:
                self.left_out["hidden"] += 1
            elif map_object.gid:
                if resolved := self._find(tilesets, map_object.gid):
                    self._add_tile_object(map_object, resolved, flat_layer.tint)
            elif (map_object.text and map_object.text.text.strip()) or (
                map_object.point and map_object.name
            ):
                self.text_objects.append(map_object)
            else:
                self.left_out["shapes"] += 1

    def _with_template(self, own: model.Object) -> tuple[model.Object, Tilesets]:
        """Return an object completed from its template, and the tilesets that its tile is from."""
        if not own.template:
            return own, self._tilesets
        if own.template not in self._templates:
            template, path = source_files.read_referenced(
                own.template, self._path, own.line, model.Template
            )
            listed = [template.tileset] if template.tileset else []
            self._templates[own.template] = template.object, Tilesets(listed, path, self.pictures)
        template_object, tilesets = self._templates[own.template]
        overrides = {key: value for key, value in asdict(own).items() if value is not None}
        return replace(template_object, **overrides), self._tilesets if own.gid else tilesets

    def _add_tile_object(
        self, map_object: model.Object, resolved: ResolvedTile, tint: Tint
    ) -> None:
        region, turn = resolved.tile.region, map_object.rotation or 0
        width, height = map_object.width or region.width, map_object.height or region.height
        if min(abs(width), abs(height)) < 0.5:
            return
        matrix, x, y = self._pose(resolved, map_object.gid or 0, width, height)
        across, down = _ANCHORS.get(resolved.tileset.objectalignment, (0, 1))
        x, _b, y, _d = _turned((x - across * width, 0, y + (1 - down) * height, 0), turn)
        tint = _tinted(tint, (1, 1, 1, 1 if map_object.opacity is None else map_object.opacity))
        self.add(
            *Sprite(region, _turned(matrix, turn), tint).centred(map_object.x + x, map_object.y + y)
        )
