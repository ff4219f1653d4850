"""Edits to the grid, the image, and what is painted on cells."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import TypeVar

from msgspec.structs import replace

from hexwright_engine.board.board import Image, Terrain, edge
from hexwright_engine.board.grid import Grid
from hexwright_engine.board.heights import are_aligned, resample_heights
from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.edit import Edit, make_edit
from hexwright_engine.model.state import REINFORCEMENTS, State, Unit
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.edits import geo_edits
from hexwright_engine.ruleset.views import values_of
from hexwright_engine.text import _

_Key = TypeVar("_Key")


def _painted(layer: Mapping[_Key, str], keys: Iterable[_Key], paint: str | None) -> dict[_Key, str]:
    painted = dict(layer)
    for key in keys:
        if paint is None:
            painted.pop(key, None)
        else:
            painted[key] = paint
    return painted


def _on_map(state: State, cells: Iterable[Cell]) -> list[Cell]:
    """Return the cells that are on the map. A scenario with paint off the map would not open."""
    return [cell for cell in cells if cell in state.board.grid]


def paint_terrain(state: State, cells: Iterable[Cell], terrain: str | None) -> Edit:
    """Paint cells with one terrain. None clears them."""
    own, marks = _on_map(state, cells), dict(state.board.marks)
    for cell in own:
        if marks.pop(cell, None) and terrain is None:
            marks[cell] = "open"  # A guess that was wiped by hand must not come back.
    painted = _painted(state.board.terrain, own, terrain)
    return make_edit(state.with_board(terrain=painted, marks=marks), "terrain")


def set_terrain(state: State, painted: Mapping[Cell, str | None]) -> Edit:
    """Paint several terrains in one step. None clears a cell."""
    for terrain in dict.fromkeys(painted.values()):
        cells = (cell for cell, name in painted.items() if name == terrain)
        state = paint_terrain(state, cells, terrain).state
    return make_edit(state, "terrain")


def paint_owners(state: State, cells: Iterable[Cell], side: str | None) -> Edit:
    """Give cells to a side. None gives them to nobody."""
    painted = _painted(state.owners, _on_map(state, cells), side)
    return make_edit(replace(state, owners=painted), "owners")


def fill_region(state: State, start: Cell, layer: Mapping[Cell, str]) -> set[Cell]:
    """Return the connected cells that are painted like this one: what a fill covers."""
    paint, region, frontier = layer.get(start), {start}, [start]
    while frontier:
        for neighbour in state.board.grid.neighbours(frontier.pop(), diagonals=False):
            if neighbour not in region and layer.get(neighbour) == paint:
                region.add(neighbour)
                frontier.append(neighbour)
    return region


def lay_road(state: State, cells: list[Cell], side: str | None) -> Edit:
    """Lay a side's road along a chain of neighbours. None takes it up."""
    grid = state.board.grid
    steps = (edge(a, b) for a, b in pairwise(cells) if a in grid and b in grid.neighbours(a))
    roads = _painted(state.board.roads, steps, side)
    return make_edit(state.with_board(roads=roads), "erase" if side is None else "road")


def erase(state: State, cells: set[Cell], layer: str) -> Edit:
    """Clear cells of their "terrain", their "owners" or their "roads"."""
    if layer == "roads":
        gone = [step for step in state.board.roads if not cells.isdisjoint(step)]
        return make_edit(state.with_board(roads=_painted(state.board.roads, gone, None)), "erase")
    paint = paint_terrain if layer == "terrain" else paint_owners
    return make_edit(paint(state, cells, None).state, "erase")


def _needs_its_cell(unit: Unit) -> bool:
    return unit.tray in ("", REINFORCEMENTS)  # A reinforcement may enter there.


def cells_in_use(state: State) -> set[Cell]:
    """Return the cells that must stay on the map: those of units, headquarters, goals and tasks."""
    kinds, tables = registry.kinds(), registry.tables(state.rules)
    holders = [(kinds[e.kind].fields, e.values) for e in state.units.values()]
    holders += [(kinds[e.kind].fields, e.values) for e in state.types.values()]
    holders += [(tables[k].fields, e) for k, table in state.tables.items() for e in table.values()]
    cells = {unit.at for unit in state.units.values() if _needs_its_cell(unit)}
    cells |= {s.hq for s in state.sides if s.hq}
    for fields, values in holders:
        cells.update(cell for field in fields for cell in field.cells_in(values.get(field.key)))
    return cells


def grown_to(grid: Grid, *cells: Cell) -> Grid:
    """Return the grid with the columns and rows that it needs to reach these cells."""
    (left, top), (right, bottom) = grid.corner, grid.far_corner
    columns, rows = zip(grid.corner, grid.far_corner, *cells, strict=True)
    return grid.grown(
        left - min(columns), top - min(rows), max(columns) - right, max(rows) - bottom
    )


def _grown_to_hold(grid: Grid, cells: set[Cell]) -> Grid:
    """Return the grid grown until these cells are on the map, with no marks beyond its edges."""
    if not all(map(grid.encloses, cells)):
        grid = grown_to(grid, *cells)
    off_map = frozenset(filter(grid.encloses, grid.off_map)) - cells
    return grid if off_map == grid.off_map else replace(grid, off_map=off_map)


def mark_off_map(state: State, cells: Iterable[Cell], off: bool) -> Edit:
    """Take cells off the map, or put them back. Cells in use stay on it."""
    grid = state.board.grid
    off_map = grid.off_map.union(cells) if off else grid.off_map.difference(cells)
    changed = set_grid(state, replace(grid, off_map=off_map)).state
    return make_edit(changed, "off-map" if off else "on-map")


def set_grid(state: State, grid: Grid) -> Edit:
    """Change the grid, keeping everything on its cell. Paint off the map goes; units never do."""
    grid = _grown_to_hold(grid, cells_in_use(state))
    if len(grid.off_map) == grid.columns * grid.rows:
        raise InvalidValue(_("At least one cell must stay on the map."))
    board, old = state.board, state.board.grid
    if grid.step != old.step:
        grid = geo_edits.with_true_scale(board, grid)
    heights = board.heights
    if heights and board.image and board.image.earth and not are_aligned(old, grid):
        heights = resample_heights(heights, old, grid)
    changed = state.with_board(grid=grid, heights=heights)
    if cut_off := [unit for unit in state.units.values() if unit.at not in grid]:  # In trays.
        changed = changed.with_units(*(replace(u, at=grid.nearest(u.at)) for u in cut_off))
    same_shape = (grid.kind, grid.stagger) == (old.kind, old.stagger)
    no_smaller = grid.encloses(old.corner) and grid.encloses(old.far_corner)
    if not (same_shape and no_smaller and grid.off_map <= old.off_map):
        changed = _with_facings_on_grid(_without_paint_off_map(changed))
        trails = {
            unit: trail
            for unit, trail in state.trails.items()
            if same_shape and all(cell in grid for cell in trail.cells)
        }
        changed = replace(changed, trails=trails)
    return make_edit(changed, "grid")


def _without_paint_off_map(state: State) -> State:
    """Return the state less the terrain, roads, hexsides and holdings that its grid has lost."""
    board, grid = state.board, state.board.grid
    roads = {}
    for (one, other), side in board.roads.items():
        # Under another stagger, the two ends may no longer be neighbours.
        for a, b in pairwise(grid.line(one, other)):
            if a in grid and b in grid:
                roads[edge(a, b)] = side
    state = state.with_board(
        terrain={cell: name for cell, name in board.terrain.items() if cell in grid},
        roads=roads,
        marks={cell: mark for cell, mark in board.marks.items() if cell in grid},
        heights={cell: metres for cell, metres in board.heights.items() if grid.encloses(cell)},
        hexsides={
            (one, other): names
            for (one, other), names in board.hexsides.items()
            if one in grid and other in grid.neighbours(one)
        },
    )
    owners = {cell: side for cell, side in state.owners.items() if cell in grid}
    return replace(state, owners=owners)


def _with_facings_on_grid(state: State) -> State:
    """Return the state with each facing that its grid lacks turned to the last that it has."""
    last = len(state.board.grid.directions)
    turned = [
        unit.with_values(facing=last)
        for unit in state.units.values()
        if values_of(state, unit).get("facing", 1) > last
    ]
    return state.with_units(*turned)


def set_image(state: State, image: Image | None) -> Edit:
    """Change the image. The grid keeps its cells, and lies on it as it did on the old one."""
    grid, old = state.board.grid, state.board.image
    if image and old:
        image = replace(image, dim=old.dim, grey=old.grey)
        if (image.width, image.height) == (old.width, old.height):
            image = replace(image, overlay=image.overlay or old.overlay)
            image = replace(image, credit=image.credit or old.credit)
        ratio = image.width / old.width
        origin = grid.origin[0] * ratio, grid.origin[1] * ratio * old.stretch
        step = grid.step[0] * ratio, grid.step[1] * ratio * old.stretch
        grid = replace(grid, origin=origin, step=step)
    elif image:
        left, _top, right, _bottom = grid.bounds()
        grid = grid.with_cell_size(image.width / (right - left))
    elif old:
        grid = grid.with_cell_size(grid.size)
    grid = geo_edits.with_true_scale(replace(state.board, image=image), grid)
    return make_edit(state.with_board(image=image, grid=grid), "image")


def set_image_tone(state: State, *, dim: bool, grey: bool) -> Edit:
    """Dim or grey the image, or show it as it is."""
    image = state.board.image and replace(state.board.image, dim=dim, grey=grey)
    return make_edit(state.with_board(image=image), "image")


def set_image_credit(state: State, credit: str) -> Edit:
    """Set the line that says who made the image."""
    image = state.board.image and replace(state.board.image, credit=credit.strip())
    return make_edit(state.with_board(image=image), "image")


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
    return make_edit(changed, "terrain-types")


def remove_terrain_type(state: State, name: str) -> Edit:
    types = {key: kind for key, kind in state.board.terrain_types.items() if key != name}
    cells = {cell: key for cell, key in state.board.terrain.items() if key != name}
    return make_edit(state.with_board(terrain_types=types, terrain=cells), "terrain-types")
