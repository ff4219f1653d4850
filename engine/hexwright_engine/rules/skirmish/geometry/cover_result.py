"""The result of a search for cover, with what is needed to explain it (S4)."""

from typing import Literal, NamedTuple

from hexwright_engine.board.grid import Point
from hexwright_engine.board.labels import Cell


class CoverSource(NamedTuple):
    """A wall, square or character that gives cover."""

    kind: Literal["wall", "solid", "low", "character"]
    cell: Cell | None = None
    """The source's square, or None for a wall."""
    points: tuple[Point, ...] = ()
    """The two ends of a wall's straight segment."""


class Cover(NamedTuple):
    """Whether a target has cover from an attacker, and what gives it."""

    covered: bool
    corner: Point
    """The attacker's best corner."""
    line: tuple[Point, Point]
    """A line from that corner to the target's square, through the first source if any."""
    sources: tuple[CoverSource, ...] = ()
    """Everything that gives cover from that corner, the nearest first."""
