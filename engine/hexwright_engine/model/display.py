"""A view as data to draw. Rule sets fill it in; the renderer knows nothing else about them."""

from typing import Literal

from msgspec import Struct

from hexwright_engine.board.grid import Point
from hexwright_engine.board.labels import Cell

Symbol = Literal["triangle", "square", "diamond", "dots", "base", "star", "disc", "tile"]
"""A counter's shape, which also gives its place in the cell, under the cell's label.

Dots stand in the middle, with a base and a star below them. Any other shape fills the cell, or
shares it with the rest of its stack. A disc is a token, with a portrait or initials.
"""
Icon = Literal["", "flag", "swords", "eye", "bolt", "base", "shield", "plus", "cross", "ban"]
"""A small sign on a badge or a broad arrow."""


class PrintedFace(Struct, frozen=True):
    """What is printed on the upper side of a cardboard counter."""

    unit_symbol: str = ""
    """A key of `printed_counters.UNIT_SYMBOLS`. The style's picture takes its place."""
    echelon: str = ""
    """A key of `printed_counters.ECHELONS`: the size mark over the symbol."""
    values: str = ""
    """The line at its foot, such as "4-4-6"."""
    name: str = ""
    back: bool = False
    """Whether this is its back, such as a reduced side."""
    face_down: bool = False
    """Whether the viewer knows only whose it is."""
    concealed: bool = False
    """Whether the viewer sees its face and the other sides do not. It has a dashed edge."""


class CounterStyle(Struct, frozen=True):
    """How a counter is drawn, wherever it stands."""

    symbol: Symbol
    colour: str
    filled: bool = True
    hostile: bool = False
    """Whether it gets the enemy's mark, so that colour is not the only signal."""
    facing: int = 0
    pips: int = 0
    """The number of an army's dots, or of a base's teeth."""
    text: str = ""
    """Up to three letters on the symbol, unless it has a picture."""
    picture: str = ""
    """The asset that is drawn on it. A disc shows it as a round portrait in a coloured rim."""
    destroyed: bool = False
    unseen: bool = False
    """Whether the players do not know of it. Only the GM's view has this."""
    absent: bool = False
    """Whether it has left the game, or has yet to arrive."""
    acted: bool = False
    """Whether it has had its turn. It is then faded, as an absent one is."""
    health: float = 1.0
    """The share of its health that is left. Below 1, it is drawn as a bar at the symbol's foot."""
    points: str = ""
    """Its hit points, written on the health bar, which is then drawn even when it is full."""
    printed: PrintedFace | None = None
    """What is printed on a tile, in place of `text`."""


class Counter(Struct, frozen=True):
    """A unit as it is drawn: its cell, its style and its label.

    The label is a dark plate with a stripe of the unit's colour. It stands where it covers no
    unit and no other label, with a leader line if it could be taken for another unit's. Keep each
    line under about 20 letters: where there is no room for all, only the first is drawn.
    """

    unit: str
    at: Cell
    style: CounterStyle
    label: str = ""
    """The label's first line, in bold: the unit's name."""
    detail: str = ""
    """The label's second line."""
    legend: str = ""
    """What its symbol means."""
    fixed: bool = False
    """Whether it is part of the landscape, and so lies under the others."""
    status: str = ""
    """What it has left, and what ails it. It follows `detail`, on a third line if need be."""
    legend_notes: tuple[str, ...] = ()
    """The lines under the legend that explain its label and its marks."""


class Path(Struct, frozen=True):
    """A line through cells: a move that was made, or one that is ordered."""

    cells: tuple[Cell, ...]
    colour: str
    planned: bool = False
    ghost: CounterStyle | None = None
    """The counter as it will stand at the end."""
    legend: str = ""
    arrow: bool = False
    """Whether it ends in an arrow: for a counter that does not show which way it went, or a line
    that would pass for a road.
    """


class Link(Struct, frozen=True):
    """An arrow from one cell to another, such as a missile. Within one cell, the cell's outline."""

    start: Cell
    end: Cell
    colour: str
    text: str = ""
    """A few words on a plate of its colour, which is placed like a unit's label."""
    planned: bool = False
    """Whether it is only ordered. It is then dashed, or hollow if it is broad."""
    legend: str = ""
    broad: bool = False
    """Whether it is a short, broad arrow over the border of the cell where it ends: an army's
    order or battle. It carries its icon, or else a text of one or two letters, and has no plate.
    """
    icon: Icon = ""


class Badge(Struct, frozen=True):
    """A small round mark at the side of a cell: a headquarters, a ban, or an order given there.

    A cell shows its first four, and two more if it has room. The legend says it in words.
    """

    at: Cell
    colour: str
    icon: Icon = ""
    text: str = ""
    """Up to three letters, which are drawn if it has no icon."""
    planned: bool = False
    """Whether it is only ordered. It is then hollow."""
    legend: str = ""


class Stroke(Struct, frozen=True):
    """A line through points of grid space; of one point, a dot."""

    points: tuple[Point, ...]
    colour: str
    dashed: bool = False
    thin: bool = False


class Area(Struct, frozen=True):
    """A named set of cells, outlined or filled."""

    cells: frozenset[Cell]
    colour: str
    name: str
    filled: bool = False
    quiet: bool = False
    """Whether its outline is thin and dashed, so that it stays in the background."""
    dotted: bool = False
    """Whether each cell has a dot, which shows what is inside even over another area's tint."""


class Motion(Struct, frozen=True):
    """Something to animate: a unit along its path, or else a shot."""

    cells: tuple[Cell, ...]
    unit: str = ""
    hit: bool = False


class Display(Struct, frozen=True):
    """Everything that is drawn over the board."""

    counters: tuple[Counter, ...] = ()
    """The counters. Tiles that share a cell are stacked in this order, from the bottom."""
    paths: tuple[Path, ...] = ()
    links: tuple[Link, ...] = ()
    areas: tuple[Area, ...] = ()
    badges: tuple[Badge, ...] = ()
