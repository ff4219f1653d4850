"""Derives terrain from a mosaic's tiles: which tile means which terrain, on which cells."""

import difflib
import re
from collections.abc import Iterable, Mapping

import numpy as np
from msgspec.structs import replace

from hexwright_engine.board.board import Board, Terrain
from hexwright_engine.board.labels import Cell
from hexwright_engine.files.mosaic import model
from hexwright_engine.files.mosaic.model import Mosaic, Tile
from hexwright_engine.model.assets import Asset

_TERRAIN_KEYWORDS = {
    "forest": "forest wood woodland tree jungle pine grove taiga лес роща дерево",
    "city": "city town village house building castle urban settlement город деревня дом",
    "water": "water ocean sea lake river pond boat ship вода море озеро река океан",
    "mountain": "mountain peak volcano cliff cave гора горы скала",
    "low": "low crate barrel fence table hedge ящик забор",
    "difficult": "difficult swamp marsh bog mud rubble rough hill болото холм",
    "solid": "solid wall pillar impassable blocked collides collision стена",
}
_TERRAIN_BY_KEYWORD = {
    word: terrain for terrain, words in _TERRAIN_KEYWORDS.items() for word in words.split()
}


def mosaic_of(board: Board, assets: Mapping[str, Asset]) -> Mosaic | None:
    """Return the mosaic that a board's picture is or was painted from, or None."""
    if board.image is None:
        return None
    return model.find_mosaic(assets[(board.image.overlay or board.image).asset].data)


def guess_terrain(tile: Tile, terrains: Iterable[str]) -> str | None:
    """Return the terrain that a tile's hints suggest, or None."""
    known = {name.casefold(): name for name in terrains}
    meanings = {
        word: known[name] for word, name in _TERRAIN_BY_KEYWORD.items() if name in known
    } | known
    for hint in tile.hints:
        words = re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", hint).casefold())
        for word in (hint.casefold(), *words):
            # Close enough for a plural, or a slip in a long word.
            near = difflib.get_close_matches(word, meanings, 1, 0.92)
            for form in (word, word.removesuffix("s"), *near):
                if form in meanings:
                    return meanings[form]
    return None


def tiles_on_cells(board: Board, mosaic: Mosaic) -> list[tuple[Cell, int]]:
    """Return each cell with the number of a tile on it, from the lowest layer up.

    Tiles are located by their pixels, so this still works after the grid is cropped or refitted.
    """
    grid, over = board.grid, board.image and board.image.overlay
    numbers = np.array([-1 if each.tile is None else each.tile for each in mosaic.sprites], int)
    tiles = numbers[mosaic.stamp_table[:, 0]]
    pixels = mosaic.stamp_table[tiles >= 0, 3:] + np.array(
        (over.left, over.top) if over else (0, 0)
    )
    xx, xy, yx, yy, dx, dy = grid.to_image()
    points = (pixels - [dx, dy]) @ np.linalg.inv([[xx, xy], [yx, yy]])
    cells = zip(map(grid.cell_at, points.tolist()), tiles[tiles >= 0].tolist(), strict=True)
    return [(cell, tile) for cell, tile in cells if cell in grid]


def propose_terrain(
    board: Board, mosaic: Mosaic, cell_tiles: list[tuple[Cell, int]]
) -> dict[int, str]:
    """Return, for each tile, the terrain shared by all cells where it is on top, or a guess."""
    painted: dict[int, set[str | None]] = {}
    for cell, number in dict(cell_tiles).items():
        painted.setdefault(number, set()).add(board.terrain.get(cell))
    proposal = {}
    for number, tile in enumerate(mosaic.tiles):
        own = painted.get(number, set())
        shared = own.pop() if len(own) == 1 else None
        if name := shared or guess_terrain(tile, board.terrain_types):
            proposal[number] = name
    return proposal


def terrain_by_cell(
    cell_tiles: Iterable[tuple[Cell, int]], chosen: Mapping[int, str | None]
) -> dict[Cell, str | None]:
    """Return each cell's terrain, from its highest tile in `chosen`. None is open terrain."""
    return {cell: chosen[tile] for cell, tile in cell_tiles if tile in chosen}


def with_stated_terrain(board: Board, mosaic: Mosaic) -> Board:
    """Return the board painted wherever a tile has a `terrain` property, adding new terrains."""
    types, chosen = dict(board.terrain_types), {}
    for number, tile in enumerate(mosaic.tiles):
        if name := tile.terrain.strip():
            chosen[number] = next((k for k in types if k.casefold() == name.casefold()), name)
            types.setdefault(chosen[number], Terrain())
    if not chosen:
        return board
    painted = {cell: chosen[tile] for cell, tile in tiles_on_cells(board, mosaic) if tile in chosen}
    return replace(board, terrain_types=types, terrain=painted)
