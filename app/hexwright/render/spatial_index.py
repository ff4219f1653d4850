"""An index of items by their boxes in grid space."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import product
from typing import Generic, TypeVar

from hexwright_engine.board.grid import Box, Point
from hexwright_engine.board.labels import Cell

Item = TypeVar("Item")


def bounding_box(points: tuple[Point, ...], margin: float) -> Box:
    """Return the box that holds some points, with a margin all round."""
    xs, ys = zip(*points, strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


class SpatialIndex(Generic[Item]):
    """A collection of items with boxes, which can be searched by overlap."""

    def __init__(self, block: float) -> None:
        self._block = block
        self._blocks: dict[Cell, list[tuple[Box, int]]] = defaultdict(list)
        self.items: list[Item] = []

    def _blocks_under(self, box: Box) -> Iterable[Cell]:
        size = self._block
        left, top = int(box[0] // size), int(box[1] // size)
        right, bottom = int(box[2] // size), int(box[3] // size)
        return product(range(left, right + 1), range(top, bottom + 1))

    def add(self, box: Box, item: Item) -> None:
        entry = box, len(self.items)
        for block in self._blocks_under(box):
            self._blocks[block].append(entry)
        self.items.append(item)

    def _touching(self, box: Box) -> dict[int, Box]:
        left, top, right, bottom = box
        blocks = self._blocks
        # Zoomed far out, the box may cover many more blocks than hold anything.
        vast = (right - left) * (bottom - top) > 4 * self._block**2 * len(blocks)
        found = {}
        for block in blocks if vast else self._blocks_under(box):
            if block in blocks:
                for other, number in blocks[block]:
                    x0, y0, x1, y1 = other
                    if x0 < right and left < x1 and y0 < bottom and top < y1:
                        found[number] = other
        return found

    def touching(self, box: Box) -> list[Item]:
        """Return the items that overlap a box, in the order in which they were added."""
        return [self.items[number] for number in sorted(self._touching(box))]

    def touching_boxes(self, box: Box) -> list[tuple[Box, Item]]:
        """Return the items that overlap a box, each after its own box."""
        return [(other, self.items[number]) for number, other in self._touching(box).items()]

    def is_free(self, box: Box) -> bool:
        """Return whether no item overlaps a box."""
        return not self._touching(box)
