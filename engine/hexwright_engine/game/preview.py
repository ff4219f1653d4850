"""What a rule set says about an order that has not been given yet."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from hexwright_engine.board.labels import Cell
from hexwright_engine.game.fields import Values
from hexwright_engine.game.orders import Order


class Remark(Struct, frozen=True):
    text: str
    rule: str = ""
    tone: Literal["plain", "good", "risky", "fatal"] = "plain"


class Draft(Struct, frozen=True):
    """A move as far as the player has shaped it, short of choosing where it ends."""

    unit: str
    dials: Mapping[str, int] = {}
    via: tuple[Cell, ...] = ()


class Dial(Struct, frozen=True):
    """A number that the player sets beside the pointer."""

    key: str
    label: str
    value: int
    low: int
    high: int
    remark: Remark | None = None


class Spot(Struct, frozen=True):
    """A cell that a move can end in."""

    risk: float = 0.0
    """The chance of losing the unit, by the safest way there. 1 is fatal."""
    as_dialled: bool = True
    """False if it can be reached only with a dial set otherwise."""


class Ending(Struct, frozen=True):
    """One way to end a move."""

    order: Order
    path: tuple[Cell, ...]
    values: Values
    """What the unit's values would be, if all goes well."""
    risk: float = 0.0
    remarks: tuple[Remark, ...] = ()


class Reach(ABC):
    """Everywhere that one draft can end."""

    dials: tuple[Dial, ...] = ()
    spots: Mapping[Cell, Spot]

    @abstractmethod
    def facings(self, cell: Cell) -> Mapping[int, float]:
        """Each facing possible in one of the spots, with its risk. Empty if units have none."""

    @abstractmethod
    def ending(self, cell: Cell, facing: int | None = None) -> Ending:
        """The best way to one of the spots; to its easiest facing if none is given."""

    @abstractmethod
    def why_not(self, cell: Cell) -> Remark:
        """Why a cell is not among the spots."""


class Choice(Struct, frozen=True):
    """An order that needs no more than a click."""

    label: str
    order: Order
    remark: Remark | None = None


class Decision(Struct, frozen=True):
    """Something that the game is waiting for."""

    who: str
    """A side, or the GM."""
    prompt: str
    choices: tuple[Choice, ...]
    owed: tuple[str, ...] = ()
    """Units that have no order yet."""
