"""Imports a Tiled map: its layers become the picture, and its cells the grid."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from hexwright_engine.board.board import Board, Image, Note, Overlay
from hexwright_engine.board.grid import Grid
from hexwright_engine.errors import FileError
from hexwright_engine.files import map_import
from hexwright_engine.files.mosaic import tile_terrain
from hexwright_engine.files.mosaic.model import SUFFIX, Mosaic, Region, Sprite
from hexwright_engine.files.tiled import layer_data, model, source_files
from hexwright_engine.files.tiled.cell_geometry import CellGeometry
from hexwright_engine.files.tiled.mosaic_builder import FlatLayer, MosaicBuilder, flatten_layers
from hexwright_engine.model.assets import Asset
from hexwright_engine.text import _, ngettext

Box = tuple[int, int, int, int]


def read(data: bytes, path: Path) -> map_import.ImportedMap:
    """Import a Tiled map in XML or JSON."""
    tiled = source_files.parse(data, path, model.Map)
    geometry, layers = CellGeometry(tiled), list(flatten_layers(tiled.layers))
    if not tiled.infinite:
        map_import.check_grid(tiled.width, tiled.height)
    shown = [flat_layer for flat_layer in layers if flat_layer.visible]
    layer_data.check_size(flat_layer.layer for flat_layer in shown)
    contents = []
    for flat_layer in shown:
        with _errors_in_layer(flat_layer.layer, path):
            contents.append(layer_data.read(flat_layer.layer))
    columns, rows = _extent(tiled, contents)
    box, builder = geometry.box(columns, rows), MosaicBuilder(tiled, path, geometry)
    base_image = _add_layers(builder, list(zip(shown, contents, strict=True)), box)

    mosaic, left, top = _mosaic(builder, box)
    if tiled.backgroundcolor and not base_image:
        mosaic = replace(mosaic, background=model.rgba(tiled.backgroundcolor))
    asset = Asset(map_import.title_of(path) + SUFFIX, mosaic.encode())
    image = Image(asset.key(), mosaic.width, mosaic.height)
    assets = {image.asset: asset} if mosaic.stamps or not base_image else {}
    if base_image:
        region, x, y = base_image
        over = Overlay(image.asset, left - x, top - y, image.width, image.height)
        asset, left, top = builder.pictures.assets[region.source], x, y
        image = Image(asset.key(), region.width, region.height, overlay=over if assets else None)
        assets[image.asset] = asset

    grid = geometry.grid(columns, rows, left, top)
    notes = (_note(map_object, grid, left, top) for map_object in builder.text_objects)
    board = Board(grid, image, notes=dict(enumerate(notes, 1)))
    board = tile_terrain.with_stated_terrain(board, mosaic)
    left_out = [*_layers_left_out(layers), *_parts_left_out(builder)]
    return map_import.ImportedMap("air" if grid.is_hex else "free", board, assets, left_out)


@contextmanager
def _errors_in_layer(layer: model.Layer, path: Path) -> Iterator[None]:
    try:
        yield
    except FileError as error:
        message = _("Layer “{name}”: {cause}").format(name=layer.name, cause=error.message)
        raise FileError(message).at(path, layer.line) from None


def _extent(tiled: model.Map, contents: list[layer_data.Cells]) -> tuple[range, range]:
    """Return the map's columns and rows. An infinite map is as large as what is drawn on it."""
    columns, rows = range(tiled.width), range(tiled.height)
    if tiled.infinite and any(map(len, contents)):
        used = np.concatenate(contents)
        columns, rows = (range(used[:, axis].min(), used[:, axis].max() + 1) for axis in (0, 1))
    if not (columns and rows):
        raise FileError(_("The map has no cells: its width or height is missing or 0."))
    map_import.check_grid(len(columns), len(rows))
    return columns, rows


def _add_layers(
    builder: MosaicBuilder, layers: list[tuple[FlatLayer, layer_data.Cells]], box: Box
) -> tuple[Region, int, int] | None:
    """Add the layers to the mosaic, and return any base image with its corner.

    The base image is a plain image under all else and most of the map. It stays out of the mosaic,
    so that it is stored and drawn like any other map's image.
    """
    base_image = None
    for flat_layer, tiles in layers:
        layer = flat_layer.layer
        if len(tiles):
            builder.add_tiles(flat_layer, tiles)
        builder.add_objects(flat_layer)
        if layer.image or layer.imagedata:
            sprite, left, top = builder.image(flat_layer, box)
            region = sprite.region
            plain = sprite == Sprite(
                Region(region.source, 0, 0, *builder.pictures.sizes[region.source])
            )
            across = min(box[2], left + region.width) - max(box[0], left)
            down = min(box[3], top + region.height) - max(box[1], top)
            large = 2 * max(0, across) * down >= (box[2] - box[0]) * (box[3] - box[1])
            if plain and large and not base_image and not builder.sprites:
                base_image = region, left, top
            else:
                builder.add(sprite, left, top)
    return base_image


def _mosaic(builder: MosaicBuilder, box: Box) -> tuple[Mosaic, int, int]:
    """Return a mosaic that holds the grid and all stamps, and its corner in Tiled's pixels."""
    stamps, sprites = np.concatenate(builder.stamps), tuple(builder.sprites)
    sizes = np.array([sprite.size for sprite in sprites], np.int64).reshape(-1, 2)
    corners = np.concatenate([stamps[:, 1:3], stamps[:, 1:3] + sizes[stamps[:, 0]]])
    corners = np.concatenate([corners, [box[:2], box[2:]]])
    (left, top), (right, bottom) = corners.min(axis=0).tolist(), corners.max(axis=0).tolist()
    used = {each.region.source for each in sprites}
    mosaic = Mosaic(
        right - left,
        bottom - top,
        tuple(each.data if n in used else b"" for n, each in enumerate(builder.pictures.assets)),
        tuple(builder.tiles),
        sprites,
        (stamps - [0, left, top, left, top]).astype("<i4").tobytes(),
    )
    mosaic.check()
    return mosaic, left, top


def _note(map_object: model.Object, grid: Grid, left: int, top: int) -> Note:
    x = map_object.x + (map_object.width or 0) / 2 - left
    y = map_object.y + (map_object.height or 0) / 2 - top
    transform = grid.to_image()
    x, y = (x - transform.dx) / transform.xx, (y - transform.dy) / transform.yy
    points = ((round(x, 6), round(y, 6)),)
    if map_object.text is None:  # Tiled shows a point's name to its author alone.
        return Note(points, map_object.name or "", gm_only=True)
    colour = "#" + bytes(model.rgba(map_object.text.color)[:3]).hex()
    return Note(
        points,
        map_object.text.text,
        colour,
        min(20, max(0.05, map_object.text.pixelsize / transform.yy)),
    )


def _layers_left_out(layers: list[FlatLayer]) -> Iterator[str]:
    for flat_layer in layers:
        layer = flat_layer.layer
        if not flat_layer.visible:
            yield _("The hidden layer “{name}” was left out.").format(name=layer.name)
            continue
        if (layer.parallaxx, layer.parallaxy) != (1, 1):
            yield _("The parallax of the layer “{name}” was left out.").format(name=layer.name)
        if layer.mode != "normal":
            yield _("The blend mode of the layer “{name}” was left out.").format(name=layer.name)


def _parts_left_out(builder: MosaicBuilder) -> Iterator[str]:
    for what, count in builder.left_out.items():
        sentences = {
            "shapes": ngettext(
                "{count} shape on an object layer was left out.",
                "{count} shapes on object layers were left out.",
                count,
            ),
            "hidden": ngettext(
                "{count} hidden object was left out.",
                "{count} hidden objects were left out.",
                count,
            ),
            "unknown": ngettext(
                "{count} tile that is in no tileset was left out.",
                "{count} tiles that are in no tileset were left out.",
                count,
            ),
            "animated": ngettext(
                "{count} animated tile shows only its first frame.",
                "{count} animated tiles show only their first frame.",
                count,
            ),
        }
        yield sentences[what].format(count=count)
