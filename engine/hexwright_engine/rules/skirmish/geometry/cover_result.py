"""A verdict on cover, with what is needed to explain it (S4)."""

from typing import Literal, NamedTuple

from hexwright_engine.board.grid import Point
from hexwright_engine.board.labels import Cell


class CoverSource(NamedTuple):
    kind: Literal["wall", "solid", "low", "character"]
    cell: Cell | None = None
    """None for a wall."""
    points: tuple[Point, ...] = ()
    """The two ends of a wall's straight piece."""


class Cover(NamedTuple):
    covered: bool
    corner: Point
    """The attacker's best corner."""
    line: tuple[Point, Point]
    """From that corner to a point of the target's square, through the first cause if any."""
    sources: tuple[CoverSource, ...] = ()
    """Everything that gives cover from that corner, the nearest first."""
