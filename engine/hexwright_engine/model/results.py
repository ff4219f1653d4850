"""How a side's goals stand, and how a game ended."""

from typing import Literal, NamedTuple

from msgspec import Struct

from hexwright_engine.board.labels import Cell


class Goal(Struct, frozen=True):
    """One of a side's goals in words, and how it stands."""

    side: str
    text: str
    state: Literal["open", "met", "failed"]


class Result(Struct, frozen=True):
    """How a game ended."""

    winners: tuple[str, ...]
    """The sides that won. It is empty for a draw."""
    lines: tuple[str, ...]
    """The final report. Its first line says who won."""


class Casualty(NamedTuple):
    """A unit that was destroyed, and where."""

    side: str
    at: Cell
    units: tuple[str, ...]
    """Its ids at the start: several if they have merged since, and none if it is new."""
