"""A skirmish's turn state: whose turn it is, and what is queued. Games store these field names."""

# A Struct copies its empty defaults, but ruff cannot see that `StoredStruct` is one.
# ruff: noqa: RUF012

from typing import Literal

from hexwright_engine.board.labels import Cell
from hexwright_engine.ruleset.turn_state import BaseTurnState, StoredStruct

STANDARD_SPEED, ACTIVATIONS_PER_TURN = 6, 2  # S26

Reaction = Literal["draw-fire", "force-alter"]
"""An ability that is used during an enemy's attack."""


class Activation(StoredStruct):
    """What the active character has done so far in its activation."""

    unit: str
    moved: int = 0
    attacks: int = 0
    powered: bool = False
    """Whether it has used a power."""
    halted: bool = False
    """Whether it has attacked after a move, and so cannot move again."""
    provoked: list[str] = []
    """The enemies that have had their attack of opportunity."""
    speed: int = STANDARD_SPEED
    """Its speed as the activation began."""
    extra_attacks: int = 0
    """The extra attacks that it has made (S31). They are not counted in `attacks`."""


class Modifier(StoredStruct):
    """An open modifier to a character's attacks, until its activation ends (S32)."""

    amount: int
    reason: str = ""


class QueuedAttack(StoredStruct, tag="strike"):
    """An attack that is resolved in stages, so that the other side can react between them."""

    unit: str
    target: str
    weapon: str
    cover: bool = False
    ranged: bool = False
    stage: Literal["aimed", "roll", "rolled", "lands"] = "roll"
    """What comes next: Draw Fire, the roll, Force Alter, or the saves and the damage."""
    typed: int | None = None
    """The die that was typed in for the attack, as the others are for Evade and for a save."""
    typed_evade: int | None = None
    modifier: int = 0
    roll: int = 0
    typed_save: int | None = None


class QueuedMove(StoredStruct, tag="walk"):
    """A move that waits for the attacks of opportunity that it provoked."""

    unit: str
    path: list[Cell]
    cost: int


class ReactionQuestion(StoredStruct):
    """A question to a side: does one of these characters react to the first queued attack?"""

    side: str
    ability: Reaction
    units: list[str]


class TurnState(BaseTurnState):
    """Everything that is stored about the progress of a skirmish."""

    # Reset each round
    sequence: list[str] = []
    """The sides in their order; empty until the first round has been rolled for."""
    side: str = ""
    used: int = 0
    """The number of activations that the side has begun in its current turn."""
    active: Activation | None = None
    acted: list[str] = []
    queue: list[QueuedAttack | QueuedMove] = []
    question: ReactionQuestion | None = None
    rolls: dict[str, int] = {}
    """The number of dice that each character has rolled, which makes each roll distinct."""
    chooser: str = ""
    """The side that won the roll, while it may still let another start."""
    modifiers: dict[str, Modifier] = {}

    # Kept between rounds
    keepers: list[str] = []
    """The characters who hold open any door beside them."""
    opened: list[int] = []
    """The doors that they hold open, as opposed to those that the GM has opened."""
    cornered: bool = False
    """Whether the side that may pick its corner has done so."""
    posts: dict[str, list[Cell]] = {}
    """The squares where each side has built its defences."""
    progress: dict[str, int] = {}
    """The rounds spent scouting, or the charges planted, for each objective."""
    winners: list[str] | None = None
