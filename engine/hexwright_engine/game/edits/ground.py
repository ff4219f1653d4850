"""Edits to the grid, the image, and what is painted on cells."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import TypeVar

from msgspec.structs import replace

from hexwright_engine.board.board import Image, Terrain, edge
from hexwright_engine.board.grid import Grid
from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import InvalidValue
from hexwright_engine.game.edits import Edit, edit
from hexwright_engine.game.state import State
from hexwright_engine.game.views import values_of
from hexwright_engine.text import _

Key = TypeVar("Key")


def _painted(layer: Mapping[Key, str], keys: Iterable[Key], paint: str | None) -> dict[Key, str]:
    painted = dict(layer)
    for key in keys:
        if paint is None:
            painted.pop(key, None)
        else:
            painted[key] = paint
    return painted


def _on_map(state: State, cells: Iterable[Cell]) -> list[Cell]:
    """A stroke may run over the edge, and a scenario with paint there would not open."""
    return [cell for cell in cells if cell in state.board.grid]


def paint_terrain(state: State, cells: Iterable[Cell], terrain: str | None) -> Edit:
    painted = _painted(state.board.terrain, _on_map(state, cells), terrain)
    return edit(state.with_board(terrain=painted), "terrain")


def paint_owners(state: State, cells: Iterable[Cell], side: str | None) -> Edit:
    painted = _painted(state.owners, _on_map(state, cells), side)
    return edit(replace(state, owners=painted), "owners")


def patch(state: State, start: Cell, layer: Mapping[Cell, str]) -> set[Cell]:
    """The connected cells that are painted like this one: what a fill covers."""
    paint, found, frontier = layer.get(start), {start}, [start]
    while frontier:
        for near in state.board.grid.neighbours(frontier.pop(), diagonals=False):
            if near not in found and layer.get(near) == paint:
                found.add(near)
                frontier.append(near)
    return found


def lay_road(state: State, cells: list[Cell], side: str | None) -> Edit:
    """A road along a chain of neighbours; None takes it up."""
    grid = state.board.grid
    steps = (edge(a, b) for a, b in pairwise(cells) if a in grid and b in grid.neighbours(a))
    roads = _painted(state.board.roads, steps, side)
    return edit(state.with_board(roads=roads), "erase" if side is None else "road")


def erase(state: State, cells: set[Cell], layer: str) -> Edit:
    """Clear cells of their "terrain", their "owners" or their "roads"."""
    if layer == "roads":
        gone = [step for step in state.board.roads if not cells.isdisjoint(step)]
        return edit(state.with_board(roads=_painted(state.board.roads, gone, None)), "erase")
    paint = paint_terrain if layer == "terrain" else paint_owners
    return edit(paint(state, cells, None).state, "erase")


def least_size(state: State) -> tuple[int, int]:
    """The columns and rows that it takes to keep every unit on the map."""
    cells = [unit.at for unit in state.units.values()]
    cells += [side.hq for side in state.sides if side.hq]
    return max((c for c, _r in cells), default=0) + 1, max((r for _c, r in cells), default=0) + 1


def set_grid(state: State, grid: Grid) -> Edit:
    """Everything stays on its cell. Paint beyond the new edge goes; units never do."""
    columns, rows = least_size(state)
    grid = replace(grid, columns=max(grid.columns, columns), rows=max(grid.rows, rows))
    board, old = state.board, state.board.grid
    changed = state.with_board(grid=grid)
    same_shape = (grid.kind, grid.stagger) == (old.kind, old.stagger)
    if same_shape and grid.columns >= old.columns and grid.rows >= old.rows:
        return edit(changed, "grid")

    roads = {}
    for (one, other), side in board.roads.items():
        # Under another stagger, the two ends may no longer be neighbours.
        for a, b in pairwise(grid.line(one, other)):
            if a in grid and b in grid:
                roads[edge(a, b)] = side
    terrain = {cell: name for cell, name in board.terrain.items() if cell in grid}
    facings = {unit.id: values_of(state, unit).get("facing", 1) for unit in state.units.values()}
    turned = [
        state.units[name].with_values(facing=len(grid.directions))
        for name, facing in facings.items()
        if facing > len(grid.directions)
    ]
    changed = replace(
        changed.with_board(terrain=terrain, roads=roads).with_units(*turned),
        owners={cell: side for cell, side in state.owners.items() if cell in grid},
        trails={},
    )
    return edit(changed, "grid")


def set_image(state: State, image: Image | None) -> Edit:
    """The grid keeps its cells, and is scaled to lie on the new image as it did on the old."""
    grid, old = state.board.grid, state.board.image
    if image and old:
        ratio = image.width / old.width
        origin = grid.origin[0] * ratio, grid.origin[1] * ratio * old.stretch
        step = grid.step[0] * ratio, grid.step[1] * ratio * old.stretch
        grid = replace(grid, origin=origin, step=step)
    elif image:
        left, _top, right, _bottom = grid.bounds()
        grid = grid.sized(image.width / (right - left))
    elif old:
        grid = grid.sized(grid.size)
    return edit(state.with_board(image=image, grid=grid), "image")


def set_terrain_type(state: State, name: str, terrain: Terrain, was: str | None = None) -> Edit:
    """Add a terrain, or change and rename the one that `was`."""
    types = state.board.terrain_types
    if not name.strip():
        raise InvalidValue(_("A terrain needs a name."))
    if name != was and name in types:
        raise InvalidValue(_("There is already a terrain called “{name}”.").format(name=name))
    renamed = {(name if key == was else key): kind for key, kind in types.items()}
    cells = state.board.terrain
    if was is not None and was != name:
        cells = {cell: name if key == was else key for cell, key in cells.items()}
    changed = state.with_board(terrain_types={**renamed, name: terrain}, terrain=cells)
    return edit(changed, "terrain-types")


def remove_terrain_type(state: State, name: str) -> Edit:
    types = {key: kind for key, kind in state.board.terrain_types.items() if key != name}
    cells = {cell: key for cell, key in state.board.terrain.items() if key != name}
    return edit(state.with_board(terrain_types=types, terrain=cells), "terrain-types")
