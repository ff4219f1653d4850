"""The division of a map among printed pages, in millimetres. It loads no Qt."""

import math
from typing import NamedTuple

from msgspec import Struct

from hexwright_engine.text import N_

PAPER_SIZES = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
PAPER_NAMES = {"a4": N_("A4"), "letter": N_("Letter")}
DEFAULT_CELL_MM, MIN_CELL_MM, MAX_CELL_MM = 25.4, 8.0, 100.0
MAX_PAGES = 100
MARGIN = 14.0
"""A page's margin. It holds a line of text, clear of the edge that a printer cannot reach."""
OVERLAP = 8.0


class PrintSettings(Struct, frozen=True):
    """The choices for a printed map."""

    paper: str = "a4"
    cell_mm: float = DEFAULT_CELL_MM
    """The distance between neighbouring centres: a square's side, or a hex from flat to flat."""
    counters: bool = True
    """Whether the units are printed as counters to cut out, instead of on the map."""
    hidden: frozenset[str] = frozenset()


class Tiling(NamedTuple):
    """A grid of overlapping pages that covers a map."""

    paper_size: tuple[float, float]
    map_size: tuple[float, float]
    columns: int
    rows: int

    @property
    def page_count(self) -> int:
        return self.columns * self.rows

    def page_area(self, index: int) -> tuple[float, float, float, float]:
        """Return the left, top, width and height of the part of the map that a page shows."""
        row, column = divmod(index, self.columns)
        width, height = (side - 2 * MARGIN for side in self.paper_size)
        left, top = column * (width - OVERLAP), row * (height - OVERLAP)
        return left, top, min(width, self.map_size[0] - left), min(height, self.map_size[1] - top)


def tile_pages(paper: str, width: float, height: float) -> Tiling:
    """Return the tiling of a map in portrait or landscape, whichever takes fewer pages."""

    def count(length: float, side: float) -> int:
        return max(1, math.ceil((length - OVERLAP) / (side - 2 * MARGIN - OVERLAP) - 1e-9))

    short, long = PAPER_SIZES[paper]
    orientations = [
        Tiling((across, down), (width, height), count(width, across), count(height, down))
        for across, down in ((short, long), (long, short))
    ]
    return min(orientations, key=lambda option: option.page_count)
