"""Where a skirmish stands, and everything that waits. These names are stored in games."""

# A Struct copies its empty defaults, but ruff cannot see that `Stored` is one.
# ruff: noqa: RUF012

from typing import Literal

from hexwright_engine.board.labels import Cell
from hexwright_engine.ruleset.turn_state import BaseTurnState, StoredStruct

MOVE, DOUBLE_MOVE, ACTIVATIONS_PER_TURN = 6, 12, 2  # S26


class Activation(StoredStruct):
    unit: str
    moved: int = 0
    attacks: int = 0
    powered: bool = False
    halted: bool = False
    """It has attacked after a move, and so cannot move again."""
    provoked: list[str] = []
    """The enemies that have had their attack of opportunity."""


class QueuedAttack(StoredStruct, tag="strike"):
    """One attack on its way through the other side's reactions."""

    unit: str
    target: str
    weapon: str
    cover: bool = False
    ranged: bool = False
    stage: Literal["aimed", "roll", "rolled", "lands"] = "roll"
    typed: int | None = None
    typed_evade: int | None = None
    modifier: int = 0
    roll: int = 0


class QueuedMove(StoredStruct, tag="walk"):
    unit: str
    path: list[Cell]
    cost: int


class ReactionQuestion(StoredStruct):
    """Whether one of these characters reacts to the first strike in the queue."""

    side: str
    ability: Literal["draw-fire", "force-alter"]
    units: list[str]


class TurnState(BaseTurnState):
    # For this round
    sequence: list[str] = []
    """The sides in their order; empty until the first round has been rolled for."""
    side: str = ""
    used: int = 0
    """The activations that it has begun in this turn of its."""
    active: Activation | None = None
    acted: list[str] = []
    queue: list[QueuedAttack | QueuedMove] = []
    question: ReactionQuestion | None = None
    rolls: dict[str, int] = {}
    """How many dice each character has rolled, which tells each from the others."""

    # For longer
    keepers: list[str] = []
    """The characters who hold open any door beside them."""
    opened: list[int] = []
    """The doors that they hold open, as opposed to those that the GM has opened."""
    cornered: bool = False
    """The side that may pick its corner has done so."""
    posts: dict[str, list[Cell]] = {}
    """Where each side has built its defences."""
    progress: dict[str, int] = {}
    """For each objective, the rounds spent scouting or the charges planted."""
    winners: list[str] | None = None
