"""Lays out counters and their labels in grid space, so that stacks fan out and labels fit."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Generic, NamedTuple, TypeVar

from hexwright.render import fonts
from hexwright_engine.board.grid import Box, Grid, Point
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.display import Counter

COUNTER_RADIUS = 0.37
"""The radius of a counter that has its cell to itself."""
_MAX_LABEL_WIDTH = 12
"""The widest that a label gets, in font sizes."""

Item = TypeVar("Item")


class SpatialIndex(Generic[Item]):
    """A collection of items with boxes, which can be searched by overlap."""

    def __init__(self, block: float) -> None:
        self._block = block
        self._blocks: dict[Cell, list[tuple[Box, int]]] = defaultdict(list)
        self.items: list[Item] = []

    def _blocks_under(self, box: Box) -> Iterator[Cell]:
        size = self._block
        for x in range(int(box[0] // size), int(box[2] // size) + 1):
            for y in range(int(box[1] // size), int(box[3] // size) + 1):
                yield x, y

    def add(self, box: Box, item: Item) -> None:
        for block in self._blocks_under(box):
            self._blocks[block].append((box, len(self.items)))
        self.items.append(item)

    def _touching(self, box: Box) -> Iterator[int]:
        left, top, right, bottom = box
        # Zoomed far out, the box may cover many more blocks than hold anything.
        vast = (right - left) * (bottom - top) > 4 * self._block**2 * len(self._blocks)
        for block in list(self._blocks) if vast else self._blocks_under(box):
            for other, number in self._blocks.get(block, ()):
                if other[0] < right and left < other[2] and other[1] < bottom and top < other[3]:
                    yield number

    def touching(self, box: Box) -> list[Item]:
        """Return the items that overlap a box, in the order in which they were added."""
        return [self.items[number] for number in sorted(set(self._touching(box)))]

    def is_free(self, box: Box) -> bool:
        """Return whether no item overlaps a box."""
        return next(self._touching(box), None) is None


class PlacedCounter(NamedTuple):
    """A counter with its centre and radius in grid space."""

    counter: Counter
    at: Point
    radius: float

    def box(self, reach: float = 1.0) -> Box:
        """Return its bounding box, with the radius multiplied by `reach`."""
        (x, y), r = self.at, self.radius * reach
        return x - r, y - r, x + r, y + r


class Label(NamedTuple):
    """A counter's label, with its box in grid space."""

    box: Box
    lines: tuple[str, ...]
    owner: PlacedCounter
    needs_leader: bool
    """Whether it is so far from its counter that a line must join them."""


def fan_out(grid: Grid, counters: Iterable[Counter]) -> list[PlacedCounter]:
    """Spread out the counters that share a cell, and return all in the order of drawing.

    Fixed counters come first, then wrecks, then the rest.
    """
    by_cell: dict[Cell, list[Counter]] = defaultdict(list)
    for counter in counters:
        by_cell[counter.at].append(counter)
    placed = []
    for cell, stack in by_cell.items():
        x, y = grid.centre(cell)
        count = len(stack)
        if count == 1:
            placed.append(PlacedCounter(stack[0], (x, y), COUNTER_RADIUS))
            continue
        radius = max(0.13, 0.35 - 0.032 * count)
        spread = min(0.38, 0.2 + 0.03 * count)
        for index, counter in enumerate(sorted(stack, key=lambda item: item.fixed)):
            angle = math.radians(200) + index * math.tau / count
            at = x + spread * math.cos(angle), y + spread * math.sin(angle)
            placed.append(PlacedCounter(counter, at, radius))
    return sorted(
        placed, key=lambda item: (not item.counter.fixed, not item.counter.style.destroyed)
    )


def lay_out_labels(
    counters: list[PlacedCounter], size: float, bounds: Box, taken: Iterable[Box] = ()
) -> Iterator[Label | None]:
    """Yield a label for each counter that has room for one. `size` is the font's.

    It also yields None after each small piece of work, so that the caller can pause there.
    """
    used: SpatialIndex[None] = SpatialIndex(2)
    for box in chain(taken, (each.box(0.9) for each in counters)):
        used.add(box, None)
        yield None
    for owner in reversed(counters):  # Those on top matter most, and choose first.
        yield None
        lines = _lines(owner.counter)
        if not lines:
            continue
        width = size * (max(fonts.width(text, bold=not n) for n, text in enumerate(lines)) + 0.6)
        height = size * (1.12 * len(lines) + 0.16)
        for box, far in _candidate_boxes(owner, width, height):
            inside = bounds[0] <= box[0] and box[2] <= bounds[2]
            if inside and bounds[1] <= box[1] and box[3] <= bounds[3] and used.is_free(box):
                used.add(box, None)
                yield Label(box, lines, owner, far)
                break


def _lines(counter: Counter) -> tuple[str, ...]:
    texts = [text for text in (counter.label, counter.detail, counter.status) if text]
    if len(texts) == 3:  # Two lines hide less of the map: break where it is narrowest.
        name, detail, status = texts
        splits = [f"{name} · {detail}", status], [name, f"{detail} · {status}"]
        texts = min(splits, key=lambda lines: max(map(fonts.width, lines)))
    return tuple(fonts.elided(text, _MAX_LABEL_WIDTH, bold=True) for text in texts)


_DIRECTIONS = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))


def _candidate_boxes(
    owner: PlacedCounter, width: float, height: float
) -> Iterator[tuple[Box, bool]]:
    """Yield the boxes to try for a label, the nearest first, each with whether it is far."""
    x, y = owner.at
    for ring in range(6):
        gap = owner.radius * 1.28 + ring * max(0.35, height * 0.6)
        for across, down in _DIRECTIONS:
            near = gap * (0.8 if across and down else 1)
            left = x + across * (near + width / 2) - width / 2
            top = y + down * (near + height / 2) - height / 2
            yield (left, top, left + width, top + height), ring > 0
