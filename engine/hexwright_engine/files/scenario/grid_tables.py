"""Reads and writes a scenario's [grid] and [image] tables."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from hexwright_engine.board.board import (
    Board,
    Image,
    Overlay,
)
from hexwright_engine.board.grid import Grid, Point
from hexwright_engine.files.scenario import geo_tables, keys
from hexwright_engine.files.scenario.image_files import ImageFiles
from hexwright_engine.files.scenario.node import Node
from hexwright_engine.text import _

_CELL_PIXELS = 64
"""The size of a cell where neither `step` nor an image gives one."""
_MIN_STEP = 1e-4


def read(root: Node, image_files: ImageFiles) -> tuple[Grid, Image | None]:
    """Return the grid and any image. With no `step`, the grid is stretched over the image."""
    node = root.require("grid")
    grid = _read_cells(node)
    image = _read_image(root, image_files) if root.get("image").is_present else None
    if node.get("step").is_present:
        step = node.get("step").point()
        if min(step) < _MIN_STEP:
            raise node.get("step").error(_("“step” must be two numbers above 0."))
        grid = grid.with_cell_size(step[0] / grid.pitch[0], step[1] / grid.pitch[1])
        grid = replace(grid, step=step)
    elif image:
        grid = grid.stretched_to_fill(image.width, image.height)
        image = replace(image, stretch=grid.size * grid.pitch[1] / grid.step[1])
    if node.get("origin").is_present:
        grid = replace(grid, origin=node.get("origin").point())
    return grid, image


def _read_cells(node: Node) -> Grid:
    """Return the grid's cells and labels, before it is placed on an image."""
    values = node.values((*keys.GRID, *keys.GRID_PAIRS), ["origin", "step", "off_map"])
    values |= {
        field.key: tuple(values[field.key]) for field in keys.GRID_PAIRS if field.key in values
    }
    if (style := values.get("label_style")) in ("1A", "AA"):
        node.get("label_style").check_format(2, style)
    for key in ("kind", "columns", "rows"):
        node.require(key)
    grid = Grid(**values).with_cell_size(_CELL_PIXELS)
    grid = replace(grid, off_map=frozenset(node.get("off_map").cells(grid)))
    if len(grid.off_map) == grid.columns * grid.rows:
        raise node.get("off_map").error(_("At least one cell must stay on the map."))
    return grid


def _read_image(root: Node, image_files: ImageFiles) -> Image:
    node = root.get("image")
    values = node.values(keys.IMAGE, ["overlay"])
    look = {key: value for key, value in values.items() if key != "file"}
    image = replace(image_files.read(node.require("file")), **look)
    if node.get("overlay").is_present:
        image = replace(image, overlay=_read_overlay(node.get("overlay"), image_files))
    return replace(image, earth=geo_tables.read_earth(root.get("earth")))


def _read_overlay(node: Node, image_files: ImageFiles) -> Overlay:
    values, image = node.values(keys.OVERLAY), image_files.read(node.require("file"))
    left, top = values.get("left", 0), values.get("top", 0)
    return Overlay(image.asset, left, top, image.width, image.height)


def tables(board: Board, file_names: Mapping[str, str]) -> dict[str, Any]:
    """Return the two tables, for writing. `file_names` has each asset's, by its key."""
    return {
        "image": board.image and _image_table(board.image, file_names),
        "grid": _grid_table(board.grid),
    }


def _image_table(image: Image, file_names: Mapping[str, str]) -> dict[str, Any]:
    table: dict[str, Any] = {"file": file_names[image.asset]}
    if over := image.overlay:
        table["overlay"] = {"file": file_names[over.asset], "left": over.left, "top": over.top}
    look = (field for field in keys.IMAGE if field.key != "file")
    return table | keys.non_default_values(image, Image("", 0, 0), look)


def _grid_table(grid: Grid) -> dict[str, Any]:
    table = {
        "kind": grid.kind,
        "columns": grid.columns,
        "rows": grid.rows,
        **keys.non_default_values(grid, Grid(), (*keys.GRID, *keys.GRID_PAIRS)),
        "origin": rounded_point(grid.origin),
        "step": rounded_point(grid.step),
    }
    if grid.off_map:
        table["off_map"] = list(map(grid.name, sorted(grid.off_map)))
    return table


def rounded_point(point: Point) -> list[float]:
    """Return a point as it is written: to six decimals, with none on a whole number."""
    return [int(each) if each == int(each) else each for each in (round(x, 6) for x in point)]
