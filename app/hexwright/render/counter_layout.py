"""Gives counters, badges and broad arrows their fixed places in a cell, in grid space.

All of them stay below the strip at the top of the cell, which is kept for its label.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hexwright.render.spatial_index import SpatialIndex, bounding_box
from hexwright_engine.board.grid import Box, Grid, Point
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.display import Badge, Counter, Display, Link

COUNTER_RADIUS = 0.37
"""The radius of a counter that has its cell to itself."""
BADGE_RADIUS = 0.115
ARROW_LENGTH, ARROW_WIDTH = 0.38, 0.32
"""The size of a broad arrow."""
_DROP = 0.04
"""How far below the centre a counter stands, in a cell that has a label."""

_STACK_STEP, _STACK_LAYERS = 0.055, 4
"""How far each counter of a stack is offset from the one below, and how many of them show."""

_ARMY = 0.0, -0.1, 0.23
"""An army's offset and radius. It leaves room for the row of bases and stars below."""
_LOWER_ROW, _LOWER_RADIUS = 0.29, 0.155
_BADGE_PLACES: dict[str, tuple[Point, ...]] = {
    "hex-flat": (
        (-0.41, 0.035), (0.41, 0.035), (-0.335, -0.185), (0.335, -0.185),
        (-0.295, 0.245), (0.295, 0.245),
    ),
    "hex-pointy": (
        (-0.37, -0.16), (0.37, -0.16), (-0.37, 0.075), (0.37, 0.075), (-0.24, 0.28), (0.24, 0.28)
    ),
    "square": ((-0.37, -0.2), (0.37, -0.2), (-0.37, 0.04), (0.37, 0.04), (-0.37, 0.3), (0.37, 0.3)),
}  # fmt: skip
_ARROW_OFFSETS = 0, 0.07, -0.07, 0.15, -0.15, 0.23, -0.23, 0.31, -0.31
"""How far along its border an arrow may slide."""
_CORNERS = (-0.37, 0.37), (0.37, 0.37), (-0.37, -0.37), (0.37, -0.37)


class PlacedCounter(NamedTuple):
    """A counter with its centre and radius in grid space."""

    counter: Counter
    at: Point
    radius: float
    above: int = 0
    below: int = 0
    """The numbers of counters over it and under it in its stack."""

    @property
    def is_buried(self) -> bool:
        """Whether it lies so deep in its stack that it is not drawn."""
        return self.above >= _STACK_LAYERS

    def box(self, reach: float = 1.0) -> Box:
        """Return its bounding box, with the radius multiplied by `reach`."""
        (x, y), r = self.at, self.radius * reach
        return x - r, y - r, x + r, y + r


class PlacedBadge(NamedTuple):
    """A badge with its centre in grid space."""

    badge: Badge
    at: Point


class PlacedArrow(NamedTuple):
    """A broad arrow with its middle in grid space, and its direction as a unit vector."""

    link: Link
    at: Point
    along: Point


def place_counters(grid: Grid, display: Display) -> list[PlacedCounter]:
    """Place every counter in its cell, and return them in the order of drawing.

    Fixed counters come first, then wrecks, then the rest.
    """
    by_cell: dict[Cell, list[Counter]] = defaultdict(list)
    for counter in display.counters:
        by_cell[counter.at].append(counter)
    badged = {badge.at for badge in display.badges}
    placed: list[PlacedCounter] = []
    for cell, stack in by_cell.items():
        x, y = grid.centre(cell)
        if all(counter.style.symbol == "tile" for counter in stack):
            placed += _stacked(grid, stack)
            continue
        placed += [
            PlacedCounter(counter, (x + across, y + down), radius)
            for counter, (across, down, radius) in _arrange(grid, stack, cell in badged)
        ]
    return sorted(placed, key=lambda item: _layer(item.counter))


def _layer(counter: Counter) -> tuple[bool, bool]:
    return not counter.fixed, not counter.style.destroyed


def _stacked(grid: Grid, stack: list[Counter]) -> Iterator[PlacedCounter]:
    """Yield a cell's tiles, each a little above and to the left of the one under it."""
    (x, y), (_across, down, whole) = grid.centre(stack[0].at), lone_place(grid, "tile")
    depth = min(len(stack), _STACK_LAYERS) - 1
    radius = whole - depth * _STACK_STEP * 0.3
    down += depth * _STACK_STEP * 0.2  # So that it leaves as much room for the cell's label.
    for below, counter in enumerate(sorted(stack, key=_layer)):
        above = len(stack) - 1 - below
        offset = (min(above, depth) - depth / 2) * _STACK_STEP
        yield PlacedCounter(counter, (x + offset, y + down + offset), radius, above, below)


Circle = tuple[float, float, float]
"""An offset from a cell's centre, and a radius."""


def lone_place(grid: Grid, symbol: str) -> Circle:
    """Return the place of a counter that has its cell to itself."""
    if symbol == "dots":
        return _ARMY
    return 0, _DROP if grid.cell_labels else 0, COUNTER_RADIUS


def _arrange(grid: Grid, stack: list[Counter], badged: bool) -> Iterator[tuple[Counter, Circle]]:
    """Yield each of a cell's counters with its place."""
    lower = [each for each in stack if each.style.symbol in ("base", "star")]
    rest = [each for each in stack if each.style.symbol not in ("base", "star")]
    lower.sort(key=lambda each: each.style.symbol)
    radius = min(_LOWER_RADIUS, 2 * _LOWER_RADIUS / max(1, len(lower)))
    for index, counter in enumerate(lower):
        yield counter, ((2 * index + 1 - len(lower)) * radius * 1.04, _LOWER_ROW, radius)
    if not rest:
        return
    if lower or badged or rest[0].style.symbol == "dots":
        yield from zip(rest, _share(_ARMY, len(rest), 1), strict=True)
        return
    whole = lone_place(grid, rest[0].style.symbol)
    wrecks = [each for each in rest if each.style.destroyed]
    live = [each for each in rest if not each.style.destroyed]
    if len(live) == 1 and not grid.is_hex and len(wrecks) <= len(_CORNERS):
        # A token keeps its size when it steps over the fallen.
        yield live[0], whole
        yield from ((each, (*at, BADGE_RADIUS)) for each, at in zip(wrecks, _CORNERS, strict=False))
    elif len(live) == len(wrecks) == 1:
        yield live[0], (-0.12, whole[1], 0.3)
        yield wrecks[0], (0.33, whole[1], 0.14)
    else:
        yield from zip(rest, _share(whole, len(rest), 1.28), strict=True)


def _share(room: Circle, count: int, widening: float) -> list[Circle]:
    """Divide a circle among counters. A few may spread sideways, by the factor `widening`."""
    x, y, whole = room
    if count == 1:
        return [room]
    if count == 2:
        radius = whole * widening / 2
        return [(x - radius, y, radius), (x + radius, y, radius)]
    if count == 3:
        radius = whole * min(widening, 1.14) * 0.464
        top = y - radius * 0.72
        return [
            (x - radius, top, radius),
            (x + radius, top, radius),
            (x, top + radius * 3**0.5, radius),
        ]
    if count <= 6:
        sine = math.sin(math.pi / count)
        ring = whole * min(widening, 1.14 if count == 4 else 1) / (1 + sine)
        angles = ((2 * index - 1) * math.pi / count for index in range(count))
        return [(x + ring * math.sin(a), y - ring * math.cos(a), ring * sine) for a in angles]
    side = math.ceil(math.sqrt(count))
    radius = whole * 0.82 / side
    offsets = [(2 * index + 1 - side) * radius for index in range(side)]
    return [(x + across, y + down, radius) for down in offsets for across in offsets][:count]


def place_arrows(
    grid: Grid, links: Iterable[Link], counters: SpatialIndex[PlacedCounter]
) -> list[PlacedArrow]:
    """Place each broad arrow on the border of the cell where it ends, where it covers least."""
    placed: SpatialIndex[PlacedArrow] = SpatialIndex(2)
    for link in (link for link in links if link.broad and link.start != link.end):
        ends = [grid.centre(cell) for cell in list(grid.line(link.start, link.end))[-2:]]
        (x0, y0), (x1, y1) = ends
        x, y, length = (x0 + x1) / 2, (y0 + y1) / 2, math.dist(*ends)
        dx, dy = (x1 - x0) / length, (y1 - y0) / length
        near = bounding_box(((x, y),), 0.7)
        circles = [(*each.at, each.radius) for each in counters.touching(near)]
        # Hiding another arrow is worst, so it counts three times.
        circles += [(*each.at, ARROW_LENGTH * 0.4) for each in placed.touching(near)] * 3
        if grid.cell_labels:
            circles += [(cx + side, cy - 0.42, 0.1) for cx, cy in ends for side in (-0.06, 0.06)]
        places = [((x - dy * aside, y + dx * aside), abs(aside)) for aside in _ARROW_OFFSETS]
        _cost, at = min((_overlap(at, circles) + aside * 0.6, at) for at, aside in places)
        placed.add(bounding_box((at,), ARROW_LENGTH), PlacedArrow(link, at, (dx, dy)))
    return placed.items


def _overlap(at: Point, circles: list[Circle]) -> float:
    """Return how far an arrow at a point reaches into some circles, in all."""
    return sum(max(0, r + ARROW_LENGTH / 2 - math.dist(at, (x, y))) for x, y, r in circles)


def place_badges(
    grid: Grid,
    badges: tuple[Badge, ...],
    counters: SpatialIndex[PlacedCounter],
    arrows: list[PlacedArrow],
) -> list[PlacedBadge]:
    """Place the badges at the sides of their cells, clear of counters and, if possible, arrows."""
    by_cell: dict[Cell, list[Badge]] = defaultdict(list)
    for badge in badges:
        by_cell[badge.at].append(badge)
    placed: list[PlacedBadge] = []
    for cell, own in by_cell.items():
        x, y = grid.centre(cell)
        near = [arrow.at for arrow in arrows if math.dist(arrow.at, (x, y)) < 1]
        standing = counters.touching(bounding_box(((x, y),), 0.5))
        places = [(x + across, y + down) for across, down in _BADGE_PLACES[grid.kind]]
        free = [
            at
            for at in places
            if all(
                math.dist(at, each.at) > each.radius + BADGE_RADIUS
                or each.counter.style.symbol == "tile"  # It keeps its size, and wears the badge.
                for each in standing
            )
        ]
        free.sort(key=lambda at: max([0, *(0.28 - math.dist(at, arrow) for arrow in near)]))
        placed += map(PlacedBadge, own, free)
    return placed
