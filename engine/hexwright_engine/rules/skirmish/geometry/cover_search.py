"""Finds a target's cover, by trying each of the attacker's corners (S4)."""

import math
from collections.abc import Iterator

from hexwright_engine.board.labels import Cell
from hexwright_engine.board.sight.geometry import Segment
from hexwright_engine.rules.skirmish.geometry.board_layout import BoardLayout
from hexwright_engine.rules.skirmish.geometry.corner_walls import hits_at_corner
from hexwright_engine.rules.skirmish.geometry.cover_result import Cover, CoverSource
from hexwright_engine.rules.skirmish.geometry.sight_cone import Cone, Hit


def best_cover(
    layout: BoardLayout, attacker: Cell, target: Cell, occupied: frozenset[Cell]
) -> Cover:
    """Return the cover from the corner with the fewest obstacles; of equal ones, the nearest."""
    (x, y), centre = attacker, layout.grid.centre(target)
    corners = (x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)
    candidates = []
    for corner in sorted(corners, key=lambda corner: math.dist(corner, centre)):
        cone = Cone(corner, target)
        at_corner = hits_at_corner(layout, cone, attacker)
        hits = at_corner | dict(_hits(layout, cone, attacker, target, occupied))
        if not hits:
            return Cover(False, corner, (corner, centre))
        # Nobody would aim from a corner that is walled off, and it explains the least.
        candidates.append(((bool(at_corner), len(hits)), cone, hits))
    _, cone, hits = min(candidates, key=lambda candidate: candidate[0])
    sources = tuple(sorted(hits, key=lambda source: hits[source].distance))
    return Cover(True, cone.corner, cone.line_through(hits[sources[0]]), sources)


def is_covered(
    layout: BoardLayout, attacker: Cell, target: Cell, occupied: frozenset[Cell]
) -> bool:
    """Return whether `best_cover` would find cover. It stops at each corner's first obstacle."""
    x, y = attacker
    cones = (Cone(corner, target) for corner in ((x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)))
    return all(
        any(_hits(layout, cone, attacker, target, occupied, ends_first=True))
        or hits_at_corner(layout, cone, attacker)
        for cone in cones
    )


def _hits(
    layout: BoardLayout,
    cone: Cone,
    attacker: Cell,
    target: Cell,
    occupied: frozenset[Cell],
    *,
    ends_first: bool = False,
) -> Iterator[tuple[CoverSource, Hit]]:
    walls: set[Segment] = set()
    for cell in cone.cells(ends_first=ends_first):
        if cell in layout.walls:
            walls.update(layout.walls[cell])
        is_end = cell in (attacker, target)
        if cell in (layout.solid if is_end else layout.opaque):
            yield CoverSource("solid", cell), cone.hit_on_cell(cell)
        if cell in layout.low and layout.grid.distance(attacker, cell) > 1:
            yield CoverSource("low", cell), cone.hit_on_cell(cell)
        if cell in occupied and not is_end:
            yield CoverSource("character", cell), cone.hit_on_cell(cell)
    for wall in sorted(walls):
        if hit := cone.hit_on_wall(wall):
            yield CoverSource("wall", points=wall), hit
