"""The settings of an exported picture. It loads no Qt, so the command line starts quickly."""

import math
import re

from msgspec import Struct

from hexwright_engine.board.grid import Grid
from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.state import State
from hexwright_engine.text import _

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
DEFAULT_WIDTH = 1600
MIN_WIDTH = 200
MAX_SIDE = 16383  # WebP's limit, kept for every format.
MAX_PIXELS = 50_000_000
"""The limit for a picture held whole in memory, as all are but a PNG on its way to a file."""

Region = tuple[Cell, Cell]
"""A rectangle of cells, as its top left cell and its bottom right."""


class PictureSettings(Struct, frozen=True):
    """A picture's width in pixels, the region that it shows, and the parts that it includes."""

    width: int = DEFAULT_WIDTH
    region: Region | None = None
    title: bool = True
    rulers: bool = True
    legend: bool = True
    hidden: frozenset[str] = frozenset()
    """The layers to leave out."""
    after_turn: int = 0
    """The turn that the title says has just ended; 0 to name the one that is being played."""


def check_width(width: int, least: int = MIN_WIDTH) -> None:
    """Raise InvalidValue if a picture is too narrow."""
    if width < least:
        raise InvalidValue(_("A picture must be at least {least} pixels wide.").format(least=least))


def check_size(width: int, height: int, max_pixels: float = math.inf) -> None:
    """Raise InvalidValue if a picture has too many pixels, or too long a side."""
    fits = min(MAX_SIDE / max(width, height), math.sqrt(max_pixels / (width * height)))
    if fits < 1:
        message = _("A picture of {width} × {height} is too large. The widest is about {most}.")
        most = int(width * fits * 0.99)  # A little less, since the margins do not scale evenly.
        raise InvalidValue(message.format(width=width, height=height, most=most))


def region_around(grid: Grid, cells: list[Cell], margin: int = 0) -> Region:
    """Return the smallest region that holds the cells and a margin, within the grid."""
    columns, rows = zip(*cells, strict=True)
    return (
        grid.clamped((min(columns) - margin, min(rows) - margin)),
        grid.clamped((max(columns) + margin, max(rows) + margin)),
    )


def action_region(view: State) -> Region | None:
    """Return the region around the units on the map and their paths, or None if there are none."""
    cells = [unit.at for unit in view.units.values() if not unit.tray]
    cells += [cell for trail in view.trails.values() for cell in trail.cells]
    return region_around(view.board.grid, cells, 2) if cells else None


def parse_region(grid: Grid, text: str) -> Region:
    """Return the region named by two opposite corners, like "A1:F9"."""
    has_hyphens = grid.labels.separator == "-" or grid.label_signed
    between = r"[\s:,–]+" if has_hyphens else r"[\s:,–-]+"
    corners = [corner for corner in re.split(between, text) if corner]
    if len(corners) != 2:
        example = f"{grid.example_label}:{grid.name(grid.far_corner)}"
        message = _("A region is two opposite corners, like {example}.")
        raise InvalidValue(message.format(example=example))
    return region_around(grid, [grid.cell(corner, even_off_map=True) for corner in corners])
