"""Generates a skirmish board from a battle's site: cover, the base, and paths between them."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

import networkx
from msgspec.structs import replace

from hexwright_engine.board.board import Board, Terrain, Wall
from hexwright_engine.board.labels import Cell
from hexwright_engine.ruleset.engagements import BattleSite

BASE_RADIUS = 2
_Shape = tuple[Cell, ...]
_DOT: _Shape = ((0, 0),)
_PAIR: _Shape = ((0, 0), (1, 0))
_ROW: _Shape = ((-1, 0), (0, 0), (1, 0))
_BEND: _Shape = ((0, 0), (1, 0), (0, 1))
_BLOCK: _Shape = (*_BEND, (1, 1))
_HOUSE: _Shape = (*_BLOCK, (2, 0), (2, 1))
_PATCH: _Shape = (*_BLOCK, (-1, 0), (0, -1))


class _Feature(NamedTuple):
    """A kind of obstacle that is scattered over one type of land."""

    terrain: str
    chance: float
    """The probability that one is tried on any given square."""
    shapes: tuple[_Shape, ...]


_FEATURES_BY_LAND = {
    "open": (
        _Feature("solid", 0.045, (_PAIR, _BEND, _ROW)),
        _Feature("low", 0.04, (_PAIR, _ROW)),
    ),
    "forest": (
        _Feature("solid", 0.09, (_DOT, _DOT, _PAIR)),
        _Feature("low", 0.12, (_DOT, _PAIR)),
        _Feature("difficult", 0.06, (_BEND, _PATCH)),
    ),
    "city": (
        _Feature("solid", 0.2, (_BLOCK, _HOUSE)),
        _Feature("low", 0.08, (_DOT, _PAIR)),
    ),
    "mountain": (
        _Feature("solid", 0.07, (_BEND, _BLOCK, _PATCH)),
        _Feature("low", 0.05, (_DOT,)),
        _Feature("difficult", 0.12, (_BLOCK, _PATCH)),
    ),
    "rough": (
        _Feature("solid", 0.02, (_DOT, _PAIR)),
        _Feature("low", 0.05, (_DOT, _PAIR)),
        _Feature("difficult", 0.12, (_BLOCK, _PATCH)),
    ),
}
_CLEARING_COSTS = {"water": 8, "solid": 4}
"""The path cost of clearing a square, which is the longest detour that is preferred to it."""


def _land_type(key: str, terrain: Terrain | None) -> str:
    """Return the type of land for a terrain. A GM's own terrain is classed by its properties."""
    if terrain is None:
        return "open"
    if key in _FEATURES_BY_LAND:
        return key
    if terrain.blocks_sight:
        return "mountain"
    if not terrain.passable:
        return "water"
    if terrain.height:
        return "forest"
    return "rough" if terrain.cost > 1 else "open"


def generate_board(
    site: BattleSite, has_base: bool, key_cells: Iterable[Cell], random: Random
) -> Board:
    """Return a board on which each key cell has room around it, and a path to the centre."""
    board, grid, key_cells = site.board, site.board.grid, list(key_cells)
    lands = {at: _land_type(board.terrain.get(at, ""), board.terrain_at(at)) for at in grid.cells()}
    yard = set(grid.within(site.centre, BASE_RADIUS + 1 if has_base else 1))
    roads = {cell for road in board.roads for cell in road}
    reserved = yard | roads | {cell for key_cell in key_cells for cell in grid.within(key_cell, 1)}
    terrain = {at: "water" for at, land in lands.items() if land == "water" and at not in reserved}
    _scatter_features(board, lands, terrain, reserved, random)
    for key_cell in key_cells:
        _make_fords(terrain, grid.within(key_cell, 3))
    _make_fords(terrain, grid.within(site.centre, BASE_RADIUS + 3))
    _clear_paths(board, terrain, site.centre, key_cells)
    # Roads are left as clear lanes: drawn as lines, they would pass for walls.
    # A square is a few paces, whatever the piece of the image that lies under it.
    result = Board(replace(grid, scale=0), board.image, terrain=terrain)
    return _with_base(result, site.centre) if has_base else result


def _scatter_features(
    board: Board,
    lands: dict[Cell, str],
    terrain: dict[Cell, str],
    reserved: set[Cell],
    random: Random,
) -> None:
    grid, order = board.grid, list(lands)
    random.shuffle(order)
    for x, y in order:
        for feature in _FEATURES_BY_LAND.get(lands[x, y], ()):
            if random.random() >= feature.chance:
                continue
            shape, flip = random.choice(feature.shapes), random.choice((1, -1))
            shape = shape if random.random() < 0.5 else tuple((dy, dx) for dx, dy in shape)
            cells = [(x + flip * dx, y + dy) for dx, dy in shape]
            around = (terrain.get(near) for cell in cells for near in grid.neighbours(cell))
            # Solid things stand apart, so that there are lanes between them and no pockets.
            crowded = feature.terrain == "solid" and "solid" in around
            if not crowded and all(
                c in grid and c not in reserved and c not in terrain for c in cells
            ):
                terrain.update(dict.fromkeys(cells, feature.terrain))


def _make_fords(terrain: dict[Cell, str], cells: Iterable[Cell]) -> None:
    """Turn any water in these cells into difficult terrain."""
    terrain.update({cell: "difficult" for cell in cells if terrain.get(cell) == "water"})


def _clear_paths(
    board: Board, terrain: dict[Cell, str], centre: Cell, key_cells: list[Cell]
) -> None:
    """Make fords three squares wide, and gaps in solid terrain, where no detour is near."""
    grid = board.grid
    graph: networkx.Graph[Cell] = networkx.Graph()
    graph.add_edges_from(
        (cell, near) for cell in grid.cells() for near in grid.neighbours(cell, diagonals=False)
    )

    def cost(_start: Cell, end: Cell, _edge: object) -> int:
        return _CLEARING_COSTS.get(terrain.get(end, ""), 1)

    for key_cell in key_cells:
        for cell in networkx.dijkstra_path(graph, centre, key_cell, cost):
            if terrain.get(cell) == "solid":
                del terrain[cell]
            elif terrain.get(cell) == "water":
                _make_fords(terrain, grid.within(cell, 1))


def _with_base(board: Board, centre: Cell) -> Board:
    """Return the board with a room that has a door in each wall and a crate in each corner."""
    (x, y), far, walls = board.grid.centre(centre), BASE_RADIUS + 0.5, []
    corners = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    for dx, dy in corners:
        bend = ((0.5, far), (far, far), (far, 0.5))
        walls.append(Wall(tuple((x + dx * across, y + dy * down) for across, down in bend)))
    for offset in (-far, far):
        walls.append(Wall(((x - 0.5, y + offset), (x + 0.5, y + offset)), door=True))
        walls.append(Wall(((x + offset, y - 0.5), (x + offset, y + 0.5)), door=True))
    crates = {(centre[0] + dx * BASE_RADIUS, centre[1] + dy * BASE_RADIUS) for dx, dy in corners}
    return replace(
        board,
        walls=dict(enumerate(walls, 1)),
        terrain={**board.terrain, **dict.fromkeys(crates, "low")},
    )
