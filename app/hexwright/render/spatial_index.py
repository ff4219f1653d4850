"""An index of items by their boxes in grid space."""

from collections import defaultdict
from collections.abc import Iterator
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

    def _blocks_under(self, box: Box) -> Iterator[Cell]:
        size = self._block
        for x in range(int(box[0] // size), int(box[2] // size) + 1):
            for y in range(int(box[1] // size), int(box[3] // size) + 1):
                yield x, y

    def add(self, box: Box, item: Item) -> None:
        for block in self._blocks_under(box):
            self._blocks[block].append((box, len(self.items)))
        self.items.append(item)

    def _touching(self, box: Box) -> Iterator[tuple[Box, int]]:
        left, top, right, bottom = box
        # Zoomed far out, the box may cover many more blocks than hold anything.
        vast = (right - left) * (bottom - top) > 4 * self._block**2 * len(self._blocks)
        for block in list(self._blocks) if vast else self._blocks_under(box):
            for other, number in self._blocks.get(block, ()):
                if other[0] < right and left < other[2] and other[1] < bottom and top < other[3]:
                    yield other, number

    def touching(self, box: Box) -> list[Item]:
        """Return the items that overlap a box, in the order in which they were added."""
        return [self.items[n] for n in sorted({number for _box, number in self._touching(box)})]

    def touching_boxes(self, box: Box) -> list[tuple[Box, Item]]:
        """Return the items that overlap a box, each after its own box, in no set order."""
        return [(other, self.items[number]) for other, number in set(self._touching(box))]

    def is_free(self, box: Box) -> bool:
        """Return whether no item overlaps a box."""
        return next(self._touching(box), None) is None
