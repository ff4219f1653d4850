"""What a `SeatClient` answers. Each is plain data that can be sent as JSON."""

from msgspec import Struct

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.cards import Card
from hexwright_engine.model.decisions import Choice
from hexwright_engine.model.display import Area, Motion
from hexwright_engine.model.messages import Message
from hexwright_engine.model.preview import Destination, Dial, MovePlan, Preview
from hexwright_engine.model.results import Goal, Result


class Features(Struct, frozen=True):
    """What the game's rules offer a player. It does not change in play."""

    has_supply: bool
    move_then_attack: bool
    """Whether a unit's attack is ordered after its move, and made from where that ends."""
    explains_attacks: bool
    overviews: tuple[tuple[str, str], ...]
    """The key and the title of each."""
    has_ability_design: bool
    """Whether the GM can make abilities."""
    opens_on_overview: bool
    has_stacks: bool = False
    """Whether counters lie in stacks and trays, and a stack can move as one."""
    has_odds: bool = False
    """Whether several units attack a cell together, on a combat table."""


class Status(Struct, frozen=True):
    """Where the game stands."""

    turn: int
    phase: str
    result: Result | None
    goals: tuple[Goal, ...]


class UnitCard(Struct, frozen=True):
    """All that a seat knows of one unit, and can order it to do with a click."""

    facing: int | None
    printed: Card
    facts: tuple[Message, ...]
    alerts: tuple[Message, ...]
    """What needs attention just now, and is not on the printed card."""
    orders: tuple[str, ...]
    """The orders that wait to be carried out, as sentences."""
    choices: tuple[Choice, ...]
    blocked: Message | None
    """Why it cannot be given an order just now."""
    moves_by_rule: bool
    attacks_after_move: bool


class MoveOptions(Struct, frozen=True):
    """Everywhere that a draft of a move can end."""

    destinations: tuple[tuple[Cell, Destination], ...] = ()
    dials: tuple[Dial, ...] = ()
    has_waypoints: bool = False
    blocked: Message | None = None
    """Why the units cannot move at all."""
    wait: Message | None = None
    """Why they cannot be ordered to just now, though they can move when their turn comes."""
    areas: tuple[Area, ...] = ()
    """What limits the move, such as the enemy's zones of control."""

    @property
    def can_move(self) -> bool:
        return self.blocked is None


class MovePreview(Struct, frozen=True):
    """What a move to one cell would be: a plan, or else a refusal."""

    plan: MovePlan | None = None
    facings: tuple[tuple[int, float], ...] = ()
    """Each facing possible there, with its risk."""
    choices: tuple[Choice, ...] = ()
    """The orders to offer in place of the plan's, if there are several things to do there."""
    outlook: Preview = Preview()
    """How things would stand afterwards."""
    refusal: Message | None = None


class StepSummary(Struct, frozen=True):
    """What a seat may know of one step."""

    lines: tuple[str, ...] = ()
    motions: tuple[Motion, ...] = ()
    handed_in: bool = False
    alerts: tuple[str, ...] = ()
    """Those of the lines that the seat must not miss."""


class HistoryRow(Struct, frozen=True):
    """One step as a seat's history lists it."""

    title: str
    lines: tuple[str, ...]
    taken_back: bool
    order: str = ""
    """The step's order in its one-line form, if the seat may know it."""
    index: int | None = None
    """Its index among all steps. Only the GM gets it, since a gap would show a hidden step."""
    undone: bool = False


class History(Struct, frozen=True):
    """The latest steps that a seat knows of, oldest first."""

    rows: tuple[HistoryRow, ...]
    has_earlier: bool
    head: int | None = None
    """How many steps are done. Only the GM gets this, and the next two."""
    step_count: int | None = None
    """How many steps there are, done or undone."""
    turns: tuple[int, int] | None = None
    """The first and the last turn that undo and redo can reach."""
