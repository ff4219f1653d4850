"""Finds small gaps between walls that were probably meant to be closed, and let sight through."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise

import shapely

from hexwright_engine.board.board import Board
from hexwright_engine.board.grid import Point
from hexwright_engine.board.sight.geometry import TOUCH_DISTANCE


def find_loose_ends(board: Board, within: float = 0.15) -> list[Point]:
    """Return the ends of walls and doors that nearly meet a wall or a solid cell, but miss it.

    An end is not loose if what is near it is connected to it there: a wall may overshoot a joint,
    or curve in short segments.
    """
    walls = [wall.points for wall in board.walls.values() if len(wall.points) > 1]
    ends = list(dict.fromkeys(end for points in walls for end in (points[0], points[-1])))
    if not ends:
        return []
    # The hull of a segment of no length is a point, which shapely's index can find.
    segments = shapely.multipoints([segment for points in walls for segment in pairwise(points)])
    solids = [
        shapely.Polygon(board.grid.corners(cell))
        for cell, key in board.terrain.items()
        if board.terrain_types[key].is_wall
    ]
    shapes = [*shapely.convex_hull(segments), *solids]
    tree = shapely.STRtree(shapes)
    points = [shapely.Point(end) for end in ends]
    on, near = _within(tree, points, TOUCH_DISTANCE), _within(tree, points, within)
    touching = _within(tree, shapes, TOUCH_DISTANCE)
    return [end for index, end in enumerate(ends) if _unconnected(near[index], on[index], touching)]


def _within(
    tree: shapely.STRtree, shapes: Sequence[shapely.Geometry], distance: float
) -> Mapping[int, set[int]]:
    """Return, for each shape, the indices of the tree's shapes within this distance of it."""
    nearby = defaultdict(set)
    for index, other in tree.query(shapes, predicate="dwithin", distance=distance).T.tolist():
        nearby[index].add(other)
    return nearby


def _unconnected(shapes: set[int], start: set[int], touching: Mapping[int, set[int]]) -> set[int]:
    """Return the shapes that no chain of them, each touching the next, connects to `start`."""
    remaining, reached = shapes - start, list(start)
    while remaining and reached:
        joined = remaining & touching[reached.pop()]
        remaining -= joined
        reached += joined
    return remaining
