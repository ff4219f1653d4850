"""A wargame's turn state: whose phase it is, and what waits. Games store these field names."""

# A Struct copies its empty defaults, but ruff cannot see that `StoredStruct` is one.
# ruff: noqa: RUF012

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.state import State
from hexwright_engine.rules.wargame.options import Phase, options_of
from hexwright_engine.ruleset.turn_state import BaseTurnState, StoredStruct


class Task(StoredStruct):
    """A part of a combat's result that has yet to be carried out."""

    side: str
    """Who is asked, if there is a choice."""
    units: list[str]


class Elimination(Task, tag="elimination"):
    """The units are all eliminated."""


class Loss(Task, tag="loss"):
    """The units lose steps between them (W12)."""

    steps: int


class Exchange(Task, tag="exchange"):
    """The units lose steps until they have lost this much attack strength (W12)."""

    strength: float


class Retreat(Task, tag="retreat"):
    """Each of the units retreats (W13)."""

    hexes: int
    ways: dict[str, list[tuple[Cell, ...]]] = {}
    """Each unit's ways. Only a victor's view has them, since fog hides which hexes are full."""


class Advance(Task, tag="advance"):
    """Some of the units may enter the hex, if it is empty (W14)."""

    to: Cell
    left: int


class Ruling(Task, tag="ruling"):
    """A result that the GM carries out (W12)."""

    text: str


AnyTask = Elimination | Loss | Exchange | Retreat | Advance | Ruling


class TurnState(BaseTurnState):
    """Everything that is stored about the progress of a wargame."""

    side: str = ""
    """Whose phase it is. It is empty for the first side, until that has ended a phase."""
    phase: int = 0
    done: list[str] = []
    """The side's players who have ended the phase."""
    acted: list[str] = []
    """The formations that have moved or attacked in this phase."""
    attacked: list[Cell] = []
    queue: list[AnyTask] = []
    """What is left of a combat. The first task waits for an answer."""
    winners: list[str] | None = None

    def side_to_play(self, state: State) -> str:
        return self.side or next((side.id for side in state.sides), "")

    def current_phase(self, state: State) -> Phase:
        phases = options_of(state).phases
        return Phase.parse(phases[min(self.phase, len(phases) - 1)])
