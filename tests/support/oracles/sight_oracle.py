"""A brute-force check of line of sight, which shares nothing with the engine's method.

If there is a clear line, it can be slid and turned until it rests on two vertices: corners of the
two cells, ends of walls, or points where walls cross the cells' sides. So try every pair of
vertices, passing a hair to either side of each, and let shapely judge.
"""

from itertools import combinations, pairwise, product

import numpy as np
import shapely

EPSILON = 1e-4


def obstacles(board, ends=()):
    """Return the shape of everything that blocks a line between these end cells."""
    walls = [
        shapely.LineString(segment)
        for wall in board.walls.values()
        if wall.blocks
        for segment in pairwise(wall.points)
    ]
    cells = [
        shapely.Polygon(board.grid.corners(cell))
        for cell in board.terrain
        if (terrain := board.terrain_at(cell)).blocks_sight
        and (terrain.is_wall or cell not in ends)
    ]
    return walls + cells


def sees(board, a, b):
    one, other = (shapely.Polygon(board.grid.corners(cell)) for cell in (a, b))
    hull = shapely.MultiPolygon([one, other]).convex_hull
    near = [shape for shape in obstacles(board, (a, b)) if shape.dwithin(hull, EPSILON)]
    if not near:
        return True
    crossings = [shape.intersection(cell.boundary) for shape in near for cell in (one, other)]
    points = shapely.get_coordinates([one, other, *near, *crossings])
    points = np.unique(
        points[shapely.dwithin(hull, shapely.points(points), EPSILON)].round(6), axis=0
    )

    starts, directions = _lines_past(points)
    a_in, a_out = _chords(board.grid.corners(a), starts, directions)
    b_in, b_out = _chords(board.grid.corners(b), starts, directions)
    # The shortest stretch of each line that joins the two cells.
    stops = np.stack([np.minimum(a_out, b_out), np.maximum(a_in, b_in)], axis=1)
    both = (a_in < a_out) & (b_in < b_out)
    stretches = starts[both, None] + stops[both, :, None] * directions[both, None]
    blockers = shapely.union_all(shapely.buffer(near, EPSILON / 50, quad_segs=1))
    shapely.prepare(blockers)
    return not shapely.intersects(blockers, shapely.linestrings(stretches)).all()


def _lines_past(points):
    pairs = np.array(list(combinations(points, 2)))
    pairs = pairs[np.linalg.norm(pairs[:, 1] - pairs[:, 0], axis=1) > EPSILON]
    first, second = pairs[:, 0], pairs[:, 1]
    aside = (second - first)[:, ::-1] * (1, -1)
    aside *= EPSILON / np.linalg.norm(aside, axis=1, keepdims=True)
    signs = list(product((-1, 1), repeat=2))
    starts = np.concatenate([first + sign * aside for sign, _ in signs])
    ends = np.concatenate([second + sign * aside for _, sign in signs])
    return starts, ends - starts


def _chords(corners, starts, directions):
    """Return how far along each line it enters and leaves a cell, a little inside its sides."""
    corners = np.array(corners)
    centre = corners.mean(axis=0)
    normals = corners + np.roll(corners, 1, axis=0) - 2 * centre
    room = 0.5 - EPSILON / 5 - (starts - centre) @ normals.T
    rates = directions @ normals.T
    with np.errstate(divide="ignore"):
        limits = room / np.where(rates == 0, 0.0, rates)
    enters = np.where(rates < 0, limits, -np.inf).max(axis=1)
    leaves = np.where(rates >= 0, limits, np.inf).min(axis=1)
    return enters, leaves
