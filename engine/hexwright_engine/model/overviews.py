"""What a rule set offers besides the map, as data: lists, tables, charts and the supply overlay."""

from abc import ABC, abstractmethod

from msgspec import Struct

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.decisions import Choice
from hexwright_engine.model.messages import Message
from hexwright_engine.model.preview import Preview


class OverviewRow(Struct, frozen=True):
    """One item of an overview's list, with the orders that can be given about it."""

    heading: str = ""
    messages: tuple[Message, ...] = ()
    choices: tuple[Choice, ...] = ()
    cell: Cell | None = None
    """The cell that it is about."""
    colour: str = ""
    engagement: str = ""
    """The key of the battle that it describes, which can be fought under other rules."""


class Series(Struct, frozen=True):
    """One side's line in a chart."""

    name: str
    colour: str
    points: tuple[tuple[int, int], ...]
    """Each turn, with the value at its end."""


class Chart(Struct, frozen=True):
    """A line for each side over the turns."""

    title: str
    series: tuple[Series, ...]


class Overview(Struct, frozen=True):
    """A list, a table and charts to show beside the map."""

    rows: tuple[OverviewRow, ...] = ()
    table: tuple[tuple[str, ...], ...] = ()
    """The table's rows. The first is the heading."""
    charts: tuple[Chart, ...] = ()
    urgent: bool = False
    """Whether it holds what the game is waiting for from this viewer."""
    lists_battles: bool = False
    """Whether the battles that were fought under other rules belong at its end."""


class SupplyOverlay(ABC):
    """One side's supply, laid over the map."""

    preview: Preview
    """What it shows of the whole map."""

    @abstractmethod
    def at(self, cell: Cell) -> Preview:
        """Return what it adds for the cell under the pointer."""

    @abstractmethod
    def choices(self, cell: Cell) -> list[Choice]:
        """Return the orders that would bring supply to the cell."""
