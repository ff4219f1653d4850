"""Places labels in grid space, so that none covers a counter or another label.

Occupied cells get their labels first. Then each unit and each link takes the cheapest free place
round it: distance costs, and so does a plate over a line, or a leader line across anything.
"""

import math
from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from typing import Literal, NamedTuple

from hexwright.render import fonts
from hexwright.render.counter_layout import PlacedCounter
from hexwright.render.spatial_index import SpatialIndex, bounding_box
from hexwright_engine.board.grid import Box, Grid, Point
from hexwright_engine.model.display import Counter, Link

MAX_TEXT_WIDTH = 12
"""The widest that a line of text gets, in font sizes."""
LINE_HEIGHT, STRIPE, PADDING = 1.14, 0.34, 0.32
"""The measures of a unit's plate, in font sizes."""
_MAX_CELL_LABEL_SIZE = 0.3
_CELL_LABEL_FOOT = -0.335
"""The lowest that an occupied cell's label reaches, from the cell's centre."""
_GAPS = 0.05, 0.24, 0.42, 0.62, 0.88, 1.2, 1.6, 2.2, 3.0, 4.0
"""The distances from its owner at which a label is tried."""
_MANY_COUNTERS, _GAPS_FOR_MANY = 400, 4
_MAX_PLACEMENTS = 4000
_AMBIGUOUS = 0.2
"""A label this near another counter needs a leader line."""
_OVER_PATH, _OVER_LINK, _ACROSS_COUNTER, _ACROSS_LEADER, _ACROSS_LABEL = 0.3, 0.9, 1.4, 1.0, 3.0
"""Costs, as distances."""
_IN_FRONT = 0.4
"""The cost of hiding the cells into which a unit will move."""

Line = tuple[Point, ...]


class Label(NamedTuple):
    """A label with its box in grid space, and its font size in cells."""

    kind: Literal["unit", "link", "cell"]
    box: Box
    lines: tuple[str, ...]
    size: float
    colour: str = ""
    owner: PlacedCounter | None = None
    leader: Line = ()
    """The line from what it names to its plate, if it needs one."""

    def extent(self) -> Box:
        """Return the box that holds its plate and its leader line, with their edges."""
        if self.leader:
            return bounding_box((self.box[:2], self.box[2:], *self.leader), 0.1)
        return _grown(self.box, 0.1)


class _Placement(NamedTuple):
    """The outcome of a search for a label's place, and all that lay where it looked."""

    best: tuple[Box, Line] | None
    searched: Box
    surroundings: object


Placements = dict[tuple[object, ...], _Placement]
"""Earlier searches, by their arguments. After a step, nearly all would find the same again."""


class LabelLayout:
    """The room that is left for labels of one font size, while they are placed one by one."""

    def __init__(self, grid: Grid, size: float, bounds: Box, placements: Placements) -> None:
        self._grid, self._size, self._bounds = grid, size, bounds
        self._placements = placements
        if len(placements) > _MAX_PLACEMENTS:
            placements.clear()
        self._taken: SpatialIndex[PlacedCounter | None] = SpatialIndex(4)
        self._lines: SpatialIndex[tuple[Line, float]] = SpatialIndex(8)
        self._counters = 0

    def add_counter(self, counter: PlacedCounter) -> None:
        self._taken.add(counter.box(), counter)
        self._counters += 1

    def add_box(self, box: Box) -> None:
        """Keep labels off a box."""
        self._taken.add(box, None)

    def add_line(self, line: Line, *, important: bool) -> None:
        """Keep labels off a line, where that takes them not much farther."""
        if self._counters <= _MANY_COUNTERS:
            price = _OVER_LINK if important else _OVER_PATH
            self._lines.add(bounding_box(line, 0.01), (line, price))

    def cell_label(self, name: str, centre: Point) -> Label | None:
        """Place an occupied cell's label over its counters, as large as their neighbours allow."""
        x, y = centre
        for shrunk in (1, 0.9, 0.8, 0.7, 0.6):
            size = min(self._size, _MAX_CELL_LABEL_SIZE) * shrunk
            half, height = size * (fonts.width(name, bold=True) + 0.5) / 2, size * 1.04
            top = y + min(_CELL_LABEL_FOOT - height, -0.485)
            # At the map's top edge it has to come down, and then stands beside the counter.
            asides = (0.0,) if top >= self._bounds[1] else (0, -half - 0.3, half + 0.3)
            top = max(top, self._bounds[1])
            for aside in asides:
                box = x + aside - half, top, x + aside + half, top + height
                if aside and not self._bounds[0] <= box[0] < box[2] <= self._bounds[2]:
                    continue
                others = self._taken.touching(box)
                if not others or all(o and _distance(o.at, box) >= o.radius for o in others):
                    self.add_box(box)
                    return Label("cell", box, (name,), size)
        return None

    def unit_label(self, owner: PlacedCounter) -> Label | None:
        """Place a counter's label; or only its first line, if the whole has no room."""
        whole, size = label_lines(owner.counter), self._size
        for lines in dict.fromkeys((whole, whole[:1])) if whole else ():
            widest = max(fonts.width(text, bold=not n) for n, text in enumerate(lines))
            width = size * (STRIPE + widest + 2 * PADDING)
            height = size * (LINE_HEIGHT * len(lines) + 0.22)
            if box := self._place_over_star(owner, width, height):
                return Label("unit", box, lines, size, owner.counter.style.colour, owner)
            if found := self._place(owner.at, owner.radius, width, height, owner):
                box, leader = found
                return Label("unit", box, lines, size, owner.counter.style.colour, owner, leader)
        return None

    def link_label(self, link: Link) -> Label | None:
        """Place a link's text beside the middle of its arrow, or at its cell."""
        text, size = fonts.elided(link.text, MAX_TEXT_WIDTH, bold=True), self._size
        (x0, y0), (x1, y1) = self._grid.centre(link.start), self._grid.centre(link.end)
        at, radius = ((x0 + x1) / 2, (y0 + y1) / 2), 0.42 if link.start == link.end else 0.03
        width, height = size * (fonts.width(text, bold=True) + 1), size * 1.36
        if found := self._place(at, radius, width, height, None):
            return Label("link", found[0], (text,), size, link.colour, None, found[1])
        return None

    def _place_over_star(self, owner: PlacedCounter, width: float, height: float) -> Box | None:
        """Take the middle of a star's own cell, if no army stands there. It names the cell."""
        if owner.counter.style.symbol != "star":
            return None
        x, bottom = self._grid.centre(owner.counter.at)[0], owner.at[1] - owner.radius - _GAPS[0]
        box = x - width / 2, bottom - height, x + width / 2, bottom
        inside = self._bounds[0] <= box[0] and box[2] <= self._bounds[2]
        if not (inside and box[1] >= self._bounds[1] and self._taken.is_free(_grown(box, 0.02))):
            return None
        self.add_box(box)
        return box

    def _place(
        self, at: Point, radius: float, width: float, height: float, owner: PlacedCounter | None
    ) -> tuple[Box, Line] | None:
        """Take the cheapest free box round a circle, and return it with its leader line."""
        if self._counters > _MANY_COUNTERS:
            best, _reach = self._search(at, radius, width, height, owner)
        else:
            key = at, radius, width, height, owner, self._size, self._bounds, self._ahead(owner)
            known = self._placements.get(key)
            if known is None or known.surroundings != self._surroundings(known.searched):
                best, reach = self._search(at, radius, width, height, owner)
                across, down = (radius + reach + side + _AMBIGUOUS for side in (width, height))
                box = at[0] - across, at[1] - down, at[0] + across, at[1] + down
                known = self._placements[key] = _Placement(best, box, self._surroundings(box))
            best = known.best
        if best:
            self.add_box(best[0])
            if best[1] and self._counters <= _MANY_COUNTERS:
                self._lines.add(bounding_box(best[1], 0.01), (best[1], _ACROSS_LABEL))
        return best

    def _surroundings(self, box: Box) -> object:
        return self._taken.touching_boxes(box), self._lines.touching(box)

    def _search(
        self, at: Point, radius: float, width: float, height: float, owner: PlacedCounter | None
    ) -> tuple[tuple[Box, Line] | None, float]:
        """Return the cheapest free box with its leader line, and the widest gap that was tried."""
        best: tuple[Box, Line] | None = None
        lowest, bounds, margin, reach = math.inf, self._bounds, self._size * 0.12, 0.0
        many = self._counters > _MANY_COUNTERS
        gaps, ahead = (_GAPS_FOR_MANY, (0.0, 0.0)) if many else (len(_GAPS), self._ahead(owner))
        for cost, gap, dx, dy, across, down in _candidates(gaps):
            if cost >= lowest:
                break
            reach = max(reach, gap)
            left = at[0] + dx * (radius + gap) + across * width
            top = at[1] + dy * (radius + gap) + down * height
            box = left, top, left + width, top + height
            if left < bounds[0] or top < bounds[1] or box[2] > bounds[2] or box[3] > bounds[3]:
                continue
            if not self._taken.is_free(_grown(box, min(margin, 0.045))):
                continue
            cost += _IN_FRONT * max(0, dx * ahead[0] + dy * ahead[1] - 0.1)
            leader: Line = ()
            if gap > _GAPS[0]:
                leader = _leader(at, radius, box)
            elif any(
                each and each is not owner and _distance(each.at, box) < each.radius + _AMBIGUOUS
                for each in self._taken.touching(_grown(box, _AMBIGUOUS))
            ):
                continue
            if many:  # The first free place must do, or the labels would be slow to come.
                return (box, leader), reach
            cost += self._leader_cost(leader, owner) if leader else 0
            cost += sum(
                price
                for line, price in self._lines.touching(box)
                if any(crosses_box(step, box) for step in pairwise(line))
            )
            if cost < lowest:
                best, lowest = (box, leader), cost
        return best, reach

    def _ahead(self, owner: PlacedCounter | None) -> Point:
        """Return the direction in which a counter faces, or (0, 0)."""
        if not (owner and owner.counter.style.facing):
            return 0, 0
        angle = math.radians(self._grid.bearing(owner.counter.style.facing))
        return math.sin(angle), -math.cos(angle)

    def _leader_cost(self, leader: Line, owner: PlacedCounter | None) -> float:
        around, cost = bounding_box(leader, 0.01), 0.0
        for box, each in self._taken.touching_boxes(around):
            if each is None:
                cost += _ACROSS_LABEL * crosses_box(leader, box)
            elif each is not owner:
                cost += _ACROSS_COUNTER * crosses_box(leader, each.box(0.85))
        for line, price in self._lines.touching(around):
            cost += _ACROSS_LEADER * (price == _ACROSS_LABEL and _lines_cross(leader, line))
        return cost


def has_label(counter: Counter) -> bool:
    return bool(counter.label or counter.detail or counter.status)


def label_lines(counter: Counter) -> tuple[str, ...]:
    """Return the lines of a counter's label."""
    name, detail, status = counter.label, counter.detail, counter.status
    both = f"{detail} · {status}"
    if detail and status and fonts.width(both) <= max(7, fonts.width(name, bold=True)):
        detail, status = both, ""
    return tuple(
        fonts.elided(text, MAX_TEXT_WIDTH, bold=text is name)
        for text in (name, detail, status)
        if text
    )


def most_crowded_first(
    counters: Iterable[PlacedCounter], index: SpatialIndex[PlacedCounter]
) -> list[PlacedCounter]:
    """Return the counters that have labels in the order in which they choose, with wrecks last.

    One in the thick of a fight has few ways out for its leader line, so it goes first.
    """
    counters = list(counters)
    listed = [each for each in reversed(counters) if has_label(each.counter)]
    if len(counters) > _MANY_COUNTERS:
        return listed

    def crowding(each: PlacedCounter) -> float:
        near = index.touching(bounding_box((each.at,), 2))
        return sum(1 / (0.5 + math.dist(each.at, other.at)) for other in near)

    return sorted(listed, key=lambda each: (each.counter.style.destroyed, -crowding(each)))


@cache
def _candidates(gaps: int) -> list[tuple[float, float, float, float, float, float]]:
    """Return the places to try, the cheapest first.

    Each is a cost, a gap, a direction, and the box's corner from there in its own width and height.
    """
    found = []
    for gap in _GAPS[:gaps]:
        steps = 4 if gap == _GAPS[0] else 16
        for step in range(steps):
            dx, dy = math.sin(step * math.tau / steps), math.cos(step * math.tau / steps)
            across, down = (max(-1, min(1, 1.5 * each)) / 2 - 0.5 for each in (dx, dy))
            # Below is where a label is looked for first.
            found.append((gap + 0.04 * (1 - dy), gap, dx, dy, across, down))
    return sorted(found)


def _grown(box: Box, margin: float) -> Box:
    return box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin


def _nearest(point: Point, box: Box) -> Point:
    return min(max(point[0], box[0]), box[2]), min(max(point[1], box[1]), box[3])


def _distance(point: Point, box: Box) -> float:
    return math.dist(point, _nearest(point, box))


def _leader(at: Point, radius: float, box: Box) -> Line:
    """Return the line from inside a circle to a box, which it meets clear of the round corners."""
    end = _nearest(at, _grown(box, -0.04))
    share = radius * 0.5 / math.dist(at, end)
    return (at[0] + (end[0] - at[0]) * share, at[1] + (end[1] - at[1]) * share), end


def crosses_box(line: Line, box: Box) -> bool:
    """Return whether a straight line passes through a box."""
    ((x0, y0), (x1, y1)), (left, top, right, bottom) = line, box
    if max(x0, x1) < left or min(x0, x1) > right or max(y0, y1) < top or min(y0, y1) > bottom:
        return False
    dx, dy = x1 - x0, y1 - y0
    aside = dx * ((top + bottom) / 2 - y0) - dy * ((left + right) / 2 - x0)
    return 2 * abs(aside) <= abs(dx) * (bottom - top) + abs(dy) * (right - left)


def _lines_cross(one: Line, other: Line) -> bool:
    def separates(line: Line, ends: Line) -> bool:
        (x0, y0), (x1, y1) = line
        first, second = ((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0) for x, y in ends)
        return first * second < 0

    return separates(one, other) and separates(other, one)
