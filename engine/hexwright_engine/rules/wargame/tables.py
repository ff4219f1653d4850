"""A scenario's turn track, supply sources, places and exits."""

from typing import NamedTuple

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.fields import Field
from hexwright_engine.model.state import State
from hexwright_engine.model.unit_kinds import Table
from hexwright_engine.text import N_

_SIDE = Field("side", N_("Side"), "side", "", empty=N_("Any side"))
_CELLS = Field("cells", N_("Hexes"), "cells", [])
_POINTS = Field("points", N_("Points"), "number", 1, rule="W18")

TURNS = Table(
    "turns",
    N_("Turn track"),
    (
        Field("name", N_("Name"), "text", "", rule="W5"),
        Field("weather", N_("Weather"), "text", "", rule="W5"),
        Field("movement", N_("Movement factor"), "number", 1, high=9, rule="W5"),
        Field("attack", N_("Attack factor"), "number", 1, high=9, rule="W5"),
    ),
    numbered=True,
)
SUPPLY_SOURCES = Table("supply_sources", N_("Supply sources"), (_SIDE, _CELLS))
PLACES = Table(
    "places",
    N_("Places"),
    (
        _SIDE,
        _CELLS,
        _POINTS,
        Field("wins", N_("Taking it wins at once"), "bool", False, rule="W18"),
    ),
)
EXITS = Table("exits", N_("Exits"), (_SIDE, _CELLS, _POINTS))


class Turn(NamedTuple):
    """One turn of the turn track (W5)."""

    name: str
    weather: str
    movement: float
    attack: float


class Site(NamedTuple):
    """Some named hexes: a supply source, a place to hold, or an exit."""

    name: str
    side: str
    """The side that it counts for, or "" for any."""
    cells: tuple[Cell, ...]
    points: float
    wins: bool

    def counts_for(self, side: str) -> bool:
        return self.side in ("", side)


def turn_of(state: State, turn: int) -> Turn:
    """Return what the turn track says of a turn."""
    return Turn(**TURNS.entry(state, str(turn)))


def sites(state: State, table: Table) -> list[Site]:
    """Return the entries of `SUPPLY_SOURCES`, `PLACES` or `EXITS`."""
    entries = {name: table.entry(state, name) for name in table.names(state)}
    return [
        Site(
            name,
            e["side"],
            tuple(_CELLS.cells_in(e["cells"])),
            e.get("points", 0),
            e.get("wins", False),
        )
        for name, e in entries.items()
    ]
