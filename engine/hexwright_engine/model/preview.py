"""What a rule set says about a move or an attack that has not been ordered yet."""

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
    """Whether it can be reached with the dials as they are set."""
    badge: str = ""
    """A cost or odds, to be written on it."""
    hostile: bool = False


class MovePlan(Struct, frozen=True):
    """One way to end a move: its order, its path and its risk."""

    order: Order
    path: tuple[Cell, ...]
    values: Values
    """What the unit's values would be, if all goes well."""
    risk: float = 0.0
    messages: tuple[Message, ...] = ()
    summary: tuple[Message, ...] = ()
    """A few short lines to show beside the pointer, where `messages` would be too long."""


class Preview(Struct, frozen=True):
    """Areas, lines and messages that show how things would stand."""

    areas: tuple[Area, ...] = ()
    links: tuple[Link, ...] = ()
    messages: tuple[Message, ...] = ()
    paths: tuple[Path, ...] = ()
    strokes: tuple[Stroke, ...] = ()
    summary: tuple[Message, ...] = ()
    """A few short lines to show beside the pointer, where `messages` would be too long."""


class MoveRange(ABC):
    """Everywhere that one draft can end. It works out a cell's details only when asked."""

    dials: tuple[Dial, ...] = ()
    destinations: Mapping[Cell, Destination]
    areas: tuple[Area, ...] = ()
    """What limits the move and is shown with it, such as the enemy's zones of control."""

    @abstractmethod
    def facings(self, cell: Cell) -> Mapping[int, float]:
        """Return each facing possible in a destination, with its risk; none if units have none."""

    @abstractmethod
    def plan(self, cell: Cell, facing: int | None = None) -> MovePlan:
        """Return the best way to a destination; to its easiest facing, if none is given."""

    @abstractmethod
    def why_not(self, cell: Cell) -> Message:
        """Return why a cell is not among the destinations."""

    def preview(self, plan: MovePlan) -> Preview:
        """Return how things would stand at the end of the move."""
        return Preview()

    def armament(self, plan: MovePlan) -> "Armament | None":
        """Return the attacks from the end of the move, or None if moving does not change them."""
        return None

    def choices(self, cell: Cell) -> list[Choice]:
        """Return the orders to offer in place of the plan's, if a destination has several."""
        return []

    def illegal_choices(self, cell: Cell) -> list[Choice]:
        """Return the orders that go to any other cell all the same, where rules only advise."""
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
    """The order that makes the attack, or None if it is not legal."""
    chance: float = 0.0
    max_count: int = 1
    """How many of the weapon can be used at once, as the order's `count`."""
    cover: bool = False
    ordered: bool = False
    badge: str = ""
    """A text to write on the target in place of the chance, even if the attack is illegal."""
    attackers: tuple[str, ...] = ()
    """The units that attack together. Empty if it is just the one that was asked about."""


class ResultChance(Struct, frozen=True):
    """One result that an attack can have."""

    code: str
    chance: float
    meaning: str
    hurts_defender: bool


class Odds(Struct, frozen=True):
    """An attack of several units on a cell, worked out on a combat table."""

    cell: Cell
    attackers: tuple[str, ...]
    candidates: tuple[str, ...]
    """All the units that could take part."""
    attack: float
    shifts: tuple[tuple[str, int], ...]
    """Each shift's cause, and its number of columns."""
    order: Order | None
    """The order that makes the attack, or None if it would be refused."""
    refusal: Message | None
    """Why it is illegal in any phase."""
    wait: Message | None
    """Why it cannot be made just now."""
    summary: str = ""
    """The strengths, the shifts and the column, as one phrase."""
    defence: float | None = None
    """None if the viewer does not know the defenders. There is then no column and no result."""
    reached: str = ""
    """The column before the shifts."""
    column: str = ""
    results: tuple[ResultChance, ...] = ()


class Armament(Struct, frozen=True):
    """What a unit's weapons can do from one place."""

    attacks: tuple[Attack, ...] = ()
    """Each weapon against each known enemy, legal or not."""
    ranges: tuple[Area, ...] = ()
    """The cells that each weapon reaches, under the weapon's name."""
