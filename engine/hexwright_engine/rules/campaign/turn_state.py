"""The campaign's stored turn state, with everything that waits. Field names are stored in games."""

# A Struct copies its empty defaults, but ruff cannot see that `StoredStruct` is one.
# ruff: noqa: RUF012

from collections.abc import Mapping
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.events import as_json_value
from hexwright_engine.model.fields import Values
from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import State
from hexwright_engine.ruleset.turn_state import BaseTurnState, StoredStruct

_Standing = tuple[int, dict[str, tuple[int, int, int]]]
"""A turn, and each side's hexes, special hexes and strength at its end."""


class QueuedAction(StoredStruct):
    """An order in the turn's queue, with the AP that were set aside for it."""

    order: Order
    paid: int


class Battle(StoredStruct):
    """A battle that an active action has started."""

    verb: str
    attacker: str
    defender: str
    start: Cell
    at: Cell
    forces: tuple[int, int]
    """The sizes that fight: the attacker's, and the defender's."""
    defences: int
    chance: int
    corner: bool = False
    """Whether the attacker has won a recon here, and so picks the table corner."""
    modifier: int = 0
    """The GM's modifier from the order, used if the battle is rolled."""


class Ban(StoredStruct):
    """A ban on conquering a hex, up to and including the turn `until`."""

    at: Cell
    side: str
    """The side whose failure caused it."""
    until: int
    verb: str = "recon"
    """The action that failed."""


class Reinforcement(StoredStruct):
    """Troops on their way to a hex (C16)."""

    side: str
    at: Cell
    arrives: int


class EavesdropResult(StoredStruct):
    """The orders that a side has overheard this turn (C18)."""

    victim: str
    heard: list[Order]
    ap: int
    """The AP left to spend on added orders."""


class TurnState(BaseTurnState):
    """The phase, the orders and the battles of this turn, and the effects that outlast it."""

    # For this turn
    phase: Literal["orders", "spying", "resolving"] = "orders"
    done: list[str] = []
    """The sides and the players who have handed in."""
    orders: dict[str, list[Order]] = {}
    sequence: list[str] = []
    """The sides in the order in which they act (C10)."""
    spies: dict[str, list[EavesdropResult]] = {}
    listening: list[str] = []
    """The eavesdropping sides whose added orders are awaited."""
    added: dict[str, list[Order]] = {}
    """The orders that those sides add (C18)."""
    queue: list[QueuedAction] = []
    spare: dict[str, int] = {}
    """Each side's AP that no order has taken, for a move whose price has risen."""
    acted: list[str] = []
    """The armies that have acted or been moved into."""
    battles: list[Battle] = []

    # Kept from turn to turn
    bans: list[Ban] = []
    cuts: list[Cell] = []
    """The hexes whose roads are out (C22)."""
    troops: list[Reinforcement] = []
    scouted: list[tuple[str, Cell]] = []
    """Each side that has won a recon, with the hex where it has yet to attack (C19)."""
    neutral: list[str] = []
    standings: list[Any] = []
    """A `_Standing` for each turn, left undecoded: a long game's would slow every order."""
    winners: list[str] | None = None

    @classmethod
    def checked(cls, state: State) -> "TurnState":
        turn_state = cls.of(state)
        msgspec.convert(turn_state.standings, list[_Standing])
        return turn_state

    def to_stored(self) -> Values:
        values: Values = as_json_value(replace(self, standings=[]))
        return {**values, "standings": list(self.standings)} if self.standings else values

    def record_standings(self, turn: int, tally: Mapping[str, tuple[int, int, int]]) -> None:
        self.standings = [*self.standings, as_json_value((turn, tally))]

    def next_turn(self) -> "TurnState":
        """Return the state for a new turn, with only the fields that outlast this one."""
        lasting = ("bans", "cuts", "troops", "scouted", "neutral", "standings", "set_aside")
        return TurnState(**{name: getattr(self, name) for name in lasting})
