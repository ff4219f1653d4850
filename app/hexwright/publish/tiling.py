"""How a map is shared out over sheets of paper, in millimetres. No Qt here."""

import math
from typing import NamedTuple

from msgspec import Struct

from hexwright_engine.text import N_

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
PAPER_NAMES = {"a4": N_("A4"), "letter": N_("Letter")}
CELL_MM, SMALLEST_CELL, LARGEST_CELL = 25.4, 8.0, 100.0
MOST_PAGES = 100
MARGIN = 14.0
"""Holds a line of text, clear of the edge that a printer cannot reach."""
OVERLAP = 8.0


class Printing(Struct, frozen=True):
    paper: str = "a4"
    cell_mm: float = CELL_MM
    """Between neighbouring centres: a square's side, or a hex from flat to flat."""
    counters: bool = True
    """The units go on a sheet to cut out, instead of on the map."""
    hidden: frozenset[str] = frozenset()


class Tiling(NamedTuple):
    paper: tuple[float, float]
    size: tuple[float, float]
    """Of the whole map."""
    columns: int
    rows: int

    @property
    def pages(self) -> int:
        return self.columns * self.rows

    def part(self, index: int) -> tuple[float, float, float, float]:
        """The left, top, width and height of what a page shows of the map."""
        row, column = divmod(index, self.columns)
        width, height = (side - 2 * MARGIN for side in self.paper)
        left, top = column * (width - OVERLAP), row * (height - OVERLAP)
        return left, top, min(width, self.size[0] - left), min(height, self.size[1] - top)


def tile(paper: str, width: float, height: float) -> Tiling:
    """Upright or on its side, whichever takes fewer pages."""

    def count(length: float, side: float) -> int:
        return max(1, math.ceil((length - OVERLAP) / (side - 2 * MARGIN - OVERLAP) - 1e-9))

    short, long = PAPERS[paper]
    ways = [
        Tiling((across, down), (width, height), count(width, across), count(height, down))
        for across, down in ((short, long), (long, short))
    ]
    return min(ways, key=lambda way: way.pages)
