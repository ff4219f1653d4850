"""What a rule set says about an order that has not been given yet."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.display import Area, Link, Path, Stroke
from hexwright_engine.model.fields import Field, Values
from hexwright_engine.model.orders import Order


class Message(Struct, frozen=True):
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

    def choices(self, cell: Cell) -> "list[Choice]":
        """If there are several things to do in a spot. They take the place of its ending."""
        return []


class Choice(Struct, frozen=True):
    """An order that needs no gesture on the map."""

    label: str
    order: Order
    message: Message | None = None
    asks: tuple[Field, ...] = ()
    """Arguments for the user to fill in first."""
    menu: str = ""
    """Choices that name the same menu are offered together."""
    disabled: bool = False
    """It is not legal, and is listed so that its remark can say why."""
    cells: frozenset[Cell] = frozenset()
    """Whom it would hit, to be shown while it is pointed at."""

    def with_answers(self, answers: Values) -> Order:
        """The order, with what `asks` asked for."""
        given = {key: value for key, value in answers.items() if value is not False}
        if "roll" in given:
            given["roll"] = [given["roll"]]
        for key in [key for key in given if "." in key]:
            # Fields such as "losses.0" and "losses.1" make one list.
            given.setdefault(key.partition(".")[0], []).append(given.pop(key))
        if "answer" in given:
            given["answer"] = str(given["answer"])
        return self.order.with_args(**given)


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
    """For the target on the map, in place of its chance; also if it is not legal."""


class Goal(Struct, frozen=True):
    side: str
    text: str
    state: Literal["open", "met", "failed"]


class Result(Struct, frozen=True):
    winners: tuple[str, ...]
    """Empty for a draw."""
    lines: tuple[str, ...]
    """The final report. Its first line says who won."""


class Pause(Struct, frozen=True):
    """What lets a mended game give each old answer to its own question."""

    key: str
    """The same whenever the game stops for the same thing, and for nothing else."""
    default_order: Order
    """Goes on as if nobody had been there to ask."""


class Decision(Struct, frozen=True):
    """Something that the game is waiting for."""

    who: str
    """A side, or the GM."""
    prompt: str
    choices: tuple[Choice, ...]
    unordered_units: tuple[str, ...] = ()
    """Units that have no order yet."""
    players: tuple[str, ...] = ()
    """If the side has several, who each hand in: those who have not."""
    question: bool = False
    """The game has stopped half way through something, until this is answered."""
    pause: Pause | None = None
    """Set if the game has stopped here only because `who` was present."""
