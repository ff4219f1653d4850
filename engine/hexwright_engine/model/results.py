"""How a side's goals stand, and how a game ended."""

from typing import Literal, NamedTuple

from msgspec import Struct

from hexwright_engine.board.labels import Cell


class Goal(Struct, frozen=True):
    side: str
    text: str
    state: Literal["open", "met", "failed"]


class Result(Struct, frozen=True):
    winners: tuple[str, ...]
    """Empty for a draw."""
    lines: tuple[str, ...]
    """The final report. Its first line says who won."""


class Casualty(NamedTuple):
    side: str
    at: Cell
    units: tuple[str, ...]
    """Its names at the start: several if they have merged since, and none if it is new."""
