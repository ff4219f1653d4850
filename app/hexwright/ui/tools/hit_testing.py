"""Finding the units, walls and notes under the pointer or inside a rubber band."""

import math
from itertools import pairwise

from hexwright.document.view_state import ViewState
from hexwright.render.render_model import RenderModel, text_box
from hexwright.render.spatial_index import bounding_box
from hexwright_engine.board.grid import Box, Point
from hexwright_engine.model.selection import Selection
from hexwright_engine.model.state import Unit, bottom_up

_TOLERANCE = 7
"""How many pixels away a line can still be picked."""


def selected_unit(view_state: ViewState) -> Unit | None:
    """Return the one selected unit, or the uppermost of several in one stack; else None."""
    return next(iter(selected_stack(view_state)), None)


def selected_stack(view_state: ViewState) -> list[Unit]:
    """Return the selected units from the top, if they all lie in one stack or one tray."""
    view = view_state.view
    units = [view.units[name] for name in view_state.selection.units if name in view.units]
    if len(units) > 1 and not view_state.client.features().has_stacks:
        return []
    return bottom_up(units)[::-1] if len({unit.tray or unit.at for unit in units}) == 1 else []


def unit_at(model: RenderModel, point: Point, *, movers_first: bool = False) -> str | None:
    """Return the id of the nearest counter in the cell at a point.

    With `movers_first`, one that can move is preferred to a fixed or destroyed one.
    """
    cell = model.board.grid.cell_at(point)
    near = [
        each
        for each in model.counters.touching(bounding_box((point,), 1))
        if each.counter.at == cell and not each.above
    ]
    nearest = min(near, key=lambda each: math.dist(each.at, point), default=None)
    movers = [each for each in near if not (each.counter.fixed or each.counter.style.destroyed)]
    if movers and movers_first and nearest not in movers:
        nearest = movers[0]
    return nearest.counter.unit if nearest and model.shows("units") else None


def _distance(point: Point, line: tuple[Point, ...]) -> float:
    def to_segment(start: Point, end: Point) -> float:
        dx, dy = end[0] - start[0], end[1] - start[1]
        along = ((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy or 1)
        along = min(1.0, max(0.0, along))
        return math.dist(point, (start[0] + along * dx, start[1] + along * dy))

    return min((to_segment(*pair) for pair in pairwise(line)), default=math.inf)


def _is_inside(point: Point, box: Box) -> bool:
    return box[0] <= point[0] <= box[2] and box[1] <= point[1] <= box[3]


def items_at(model: RenderModel, point: Point, cell_pixels: float) -> list[Selection]:
    """Return each unit, wall and note at a point, the likeliest meant first."""
    tolerance, board = _TOLERANCE / cell_pixels, model.board
    hits = [
        Selection(notes=frozenset([key]))
        for key, note in sorted(board.notes.items(), reverse=True)
        if (note.text and _is_inside(point, text_box(note)))
        or _distance(point, note.points) <= tolerance
    ]
    hits += [
        Selection(walls=frozenset([key]))
        for key, wall in sorted(board.walls.items(), key=lambda item: not item[1].door)
        if _distance(point, wall.points) <= tolerance
    ]
    if name := unit_at(model, point):
        placed = model.counters_by_unit[name]
        on_it = math.dist(placed.at, point) <= placed.radius
        hits.insert(0 if on_it else len(hits), Selection.of(name))
    return hits


def items_in_box(model: RenderModel, one: Point, other: Point) -> Selection:
    """Return everything that lies wholly inside the box with these two corners."""
    box, board = bounding_box((one, other), 0), model.board

    def holds(points: tuple[Point, ...]) -> bool:
        return all(_is_inside(point, box) for point in points)

    return Selection(
        frozenset(each.counter.unit for each in model.counters.items if _is_inside(each.at, box)),
        frozenset(key for key, wall in board.walls.items() if holds(wall.points)),
        frozenset(key for key, note in board.notes.items() if holds(note.points)),
    )
