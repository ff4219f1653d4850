"""What a rule set says about an order that has not been given yet."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Self

from msgspec import Struct

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.decisions import Choice
from hexwright_engine.model.display import Area, Link, Path, Stroke
from hexwright_engine.model.fields import Values
from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import Order


class Draft(Struct, frozen=True):
    """A move as far as the player has shaped it, short of choosing where it ends."""

    units: tuple[str, ...]
    """The units that move together. Most games move one at a time."""
    dials: Mapping[str, int] = {}
    via: tuple[Cell, ...] = ()
    """The waypoints."""

    @classmethod
    def of(cls, unit: str, dials: Mapping[str, int] | None = None) -> Self:
        """Return a draft for one unit."""
        return cls((unit,), dials or {})

    @property
    def unit(self) -> str:
        """The unit that moves, or the first of several."""
        return self.units[0]


class Dial(Struct, frozen=True):
    """A number that the player sets beside the pointer."""

    key: str
    label: str
    value: int
    low: int
    high: int
    message: Message | None = None


class Destination(Struct, frozen=True):
    """A cell that a move can end in."""

    risk: float = 0.0
    """The chance of losing the unit, by the safest way there. 1 is fatal."""
    as_dialled: bool = True
    """False if it can be reached only with a dial set otherwise."""
    badge: str = ""
    """A cost or odds, to be written on it."""
    hostile: bool = False


class MovePlan(Struct, frozen=True):
    """One way to end a move."""

    order: Order
    path: tuple[Cell, ...]
    values: Values
    """What the unit's values would be, if all goes well."""
    risk: float = 0.0
    messages: tuple[Message, ...] = ()


class Preview(Struct, frozen=True):
    """How things would stand at the end of a move."""

    areas: tuple[Area, ...] = ()
    links: tuple[Link, ...] = ()
    messages: tuple[Message, ...] = ()
    paths: tuple[Path, ...] = ()
    strokes: tuple[Stroke, ...] = ()


class MoveRange(ABC):
    """Everywhere that one draft can end."""

    dials: tuple[Dial, ...] = ()
    destinations: Mapping[Cell, Destination]

    @abstractmethod
    def facings(self, cell: Cell) -> Mapping[int, float]:
        """Each facing possible in one of the spots, with its risk. Empty if units have none."""

    @abstractmethod
    def plan(self, cell: Cell, facing: int | None = None) -> MovePlan:
        """The best way to one of the spots; to its easiest facing if none is given."""

    @abstractmethod
    def why_not(self, cell: Cell) -> Message:
        """Why a cell is not among the spots."""

    def preview(self, plan: MovePlan) -> Preview:
        return Preview()

    def choices(self, cell: Cell) -> list[Choice]:
        """If there are several things to do in a spot. They take the place of its ending."""
        return []


class Attack(Struct, frozen=True):
    """One weapon against one target."""

    target: str
    weapon: str
    label: str
    """The weapon's name; empty for an attack that needs none."""
    message: Message
    """The sum and its odds, or what forbids it."""
    order: Order | None = None
    """None if it is not legal."""
    chance: float = 0.0
    max_count: int = 1
    """How many can be used at once, as the order's `count`."""
    cover: bool = False
    ordered: bool = False
    badge: str = ""
    """A text to write on the target in place of the chance, even if the attack is illegal."""
    attackers: tuple[str, ...] = ()
    """The units that attack together. Empty if it is just the one that was asked about."""
