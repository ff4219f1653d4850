"""A view as data to draw. Rule sets fill it in; the renderer knows nothing else about them."""

from typing import Literal

from msgspec import Struct

from hexwright_engine.board.grid import Point
from hexwright_engine.board.labels import Cell

Symbol = Literal["triangle", "square", "diamond", "dots", "base", "star", "disc", "tile"]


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
    picture: str = ""
    destroyed: bool = False
    unseen: bool = False
    """Whether the players do not know of it. Only the GM's view has this."""
    absent: bool = False
    """Whether it has left the game, or has yet to arrive."""
    health: float = 1.0
    """The share of its health that is left."""


class Counter(Struct, frozen=True):
    """A unit as it is drawn: its cell, its style and its labels."""

    unit: str
    at: Cell
    style: CounterStyle
    label: str = ""
    detail: str = ""
    """A second line under the label."""
    legend: str = ""
    """What its symbol means."""
    fixed: bool = False
    """Whether it is part of the landscape, and so lies under the others."""
    status: str = ""
    """A third line: what it has left, and what ails it."""
    label_key: str = ""
    """A line that explains the abbreviations in its label."""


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
    """A line from one cell to another: a missile, or an aim. Within one cell, a ring."""

    start: Cell
    end: Cell
    colour: str
    text: str = ""
    planned: bool = False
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


class Motion(Struct, frozen=True):
    """Something to animate: a unit along its path, or else a shot."""

    cells: tuple[Cell, ...]
    unit: str = ""
    hit: bool = False


class Display(Struct, frozen=True):
    """Everything that is drawn over the board."""

    counters: tuple[Counter, ...] = ()
    paths: tuple[Path, ...] = ()
    links: tuple[Link, ...] = ()
    areas: tuple[Area, ...] = ()
