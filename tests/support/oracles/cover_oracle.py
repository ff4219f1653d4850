"""A brute-force check of cover, which shares nothing with the engine's method.

What a line from a corner passes through changes only where it meets a vertex. So draw one line
between each two vertices, to the far side of the target, and let shapely judge. For what touches
the corner itself, really stand a hair inside the square, on every side of it that could matter.
"""

import math
from itertools import pairwise

import numpy as np
import shapely

EPSILON = 1e-4


def square(cell):
    return shapely.box(*cell, cell[0] + 1, cell[1] + 1)


def cover_shapes(board, attacker, target, occupied):
    """Return the shape of everything that could give cover, by the fields of its cause."""
    shapes = {
        ("wall", None, segment): shapely.LineString(segment)
        for wall in board.walls.values()
        for segment in pairwise(wall.points)
    }
    for cell, kind in board.terrain.items():
        if kind == "solid" or (kind == "low" and not square(cell).intersects(square(attacker))):
            shapes[kind, cell, ()] = square(cell)
    return shapes | {
        ("character", cell, ()): square(cell) for cell in occupied - {attacker, target}
    }


def open_corners(board, attacker, target, occupied):
    """Return the attacker's corners from which nothing is in the way."""
    everything = cover_shapes(board, attacker, target, occupied)
    corners = []
    for corner in board.grid.corners(attacker):
        here = shapely.Point(corner)
        hull = shapely.GeometryCollection([here, square(target)]).convex_hull
        near = {cause: shape for cause, shape in everything.items() if shape.intersects(hull)}
        ends = _line_ends(corner, target, list(near.values()))
        lines = shapely.linestrings([[corner, end] for end in ends])
        if any(passes_through(lines, shape).any() for shape in near.values()):
            continue
        walls = [
            shape
            for (kind, _, _), shape in near.items()
            if kind in ("wall", "solid") and shape.intersects(here)
        ]
        if not walls or any(
            not shapely.intersects(
                shapely.MultiLineString([[eye, end] for end in ends]), walls
            ).any()
            for eye in _eyes(corner, attacker, walls)
        ):
            corners.append(corner)
    return corners


def passes_through(lines, shape):
    return shapely.relate_pattern(lines, shape, "T********")


def _line_ends(corner, target, shapes):
    box = square(target)
    vertices = shapely.get_coordinates([box, *shapes, *shapely.intersection(shapes, box.boundary)])
    offsets = (vertices - corner) @ (1, 1j)
    ahead = complex(*box.centroid.coords[0]) - complex(*corner)
    angles = np.unique(np.angle(offsets[offsets != 0] / ahead).round(9))
    ends = []
    for one, other in pairwise(angles):
        far = complex(*corner) + 100 * ahead * np.exp(0.5j * (one + other))
        chord = box.intersection(shapely.LineString([corner, (far.real, far.imag)]))
        if chord.length:
            first, last = sorted(chord.coords, key=lambda point: math.dist(point, corner))
            ends.append(tuple(np.add(last, np.subtract(first, last) * EPSILON)))
    return ends


def _eyes(corner, attacker, walls):
    vertices = shapely.get_coordinates([square(attacker), *walls])
    for x, y in vertices - corner:
        for turn in (-EPSILON, 0, EPSILON, math.pi):
            angle = math.atan2(y, x) + turn
            eye = corner[0] + EPSILON * math.cos(angle), corner[1] + EPSILON * math.sin(angle)
            edges = [square(attacker).boundary, *walls]
            point = shapely.Point(eye)
            if (
                square(attacker).contains(point)
                and shapely.distance(point, edges).min() > EPSILON**3
            ):
                yield eye
