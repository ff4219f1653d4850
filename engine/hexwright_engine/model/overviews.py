"""What a rule set offers beside the map, as data: lists, tables, charts, and a lens on the map."""

from abc import ABC, abstractmethod

from msgspec import Struct

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.decisions import Choice
from hexwright_engine.model.messages import Message
from hexwright_engine.model.preview import Preview


class OverviewRow(Struct, frozen=True):
    heading: str = ""
    messages: tuple[Message, ...] = ()
    choices: tuple[Choice, ...] = ()
    cell: Cell | None = None
    """Where on the map it is."""
    colour: str = ""
    engagement: str = ""
    """The key of the battle that it describes, which can be fought under other rules."""


class Series(Struct, frozen=True):
    name: str
    colour: str
    points: tuple[tuple[int, int], ...]
    """A turn, and the value at its end."""


class Chart(Struct, frozen=True):
    title: str
    series: tuple[Series, ...]


class Overview(Struct, frozen=True):
    rows: tuple[OverviewRow, ...] = ()
    table: tuple[tuple[str, ...], ...] = ()
    """Its first row is the heading."""
    charts: tuple[Chart, ...] = ()
    urgent: bool = False
    """It holds what the game is waiting for from this viewer."""
    lists_battles: bool = False
    """Those that have been fought under other rules belong at its end."""


class SupplyOverlay(ABC):
    preview: Preview
    """What it shows of the whole map."""

    @abstractmethod
    def at(self, cell: Cell) -> Preview:
        """What it adds for the cell under the pointer."""

    @abstractmethod
    def choices(self, cell: Cell) -> list[Choice]: ...
