"""The stored state of a mission's turn: who acts, and everything that is pending (A6).

The field names are stored in games, so they must not change.
"""

# A Struct copies its empty defaults, but ruff cannot see that `StoredStruct` is one.
# ruff: noqa: RUF012

from typing import Any, Literal

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import Role, Side, State
from hexwright_engine.ruleset.handing_in import has_handed_in
from hexwright_engine.ruleset.turn_state import BaseTurnState, StoredStruct

GROUPS: tuple[Role, ...] = ("player", "ally", "enemy")


class Missile(StoredStruct):
    """A missile in flight."""

    launcher: str
    target: str
    weapon: str
    origin: Cell
    guidance: str
    accuracy: int
    damage: int
    stratospheric: bool = False


class Modifier(StoredStruct):
    """A GM's modifier to a unit's next test, of one purpose or of any."""

    unit: str
    amount: int
    purpose: str = ""
    hidden: bool = False
    test: str = ""
    """The key of the question that it answered, if any. It then applies to that roll alone."""


class Fate(StoredStruct):
    """A pilot's fate, as the GM has set it."""

    fate: Literal["fit", "wounded", "captured", "dead"]
    story: str = ""


class Task(StoredStruct):
    """One queued part of a group's turn."""

    phase: Literal["movement", "detection", "attack", "evasion", "end"]
    unit: str = ""


class Question(StoredStruct):
    """The question that stopped the first task, which runs again from its start once answered."""

    who: str
    kind: Literal["roll", "test", "call", "hidden"]
    key: str = ""
    facts: dict[str, Any] = {}


class PartialResult(StoredStruct):
    """How the GM has ruled that a figure or a forced change of speed ends."""

    to: Cell
    facing: int
    altitude: int
    speed: int


class TurnState(BaseTurnState):
    """The air game's part of `State.play`. Players, allies and enemies act in turn, as groups."""

    # For the group whose turn it is
    group: Role = "player"
    done: list[str] = []
    """The sides and players who have handed in."""
    planned: list[str] = []
    """The sides whose bots have given their orders."""
    moves: dict[str, Order] = {}
    attacks: dict[str, list[Order]] = {}
    """The ordered attacks: one for an aircraft, and one for each weapon of AA."""
    evades: dict[str, Order] = {}
    queue: list[Task] = []
    question: Question | None = None
    answers: dict[str, str | int] = {}
    partial_result: PartialResult | None = None
    """An answer like the others, which is kept until the first task has run."""
    flown: dict[str, int] = {}
    """The speed at which each aircraft made its move, if it may still attack."""
    figures: dict[str, str] = {}
    """The figure that each aircraft has flown successfully."""

    # Kept from turn to turn
    missiles: list[Missile] = []
    dogfights: list[list[str]] = []
    modifiers: list[Modifier] = []
    attacked: list[str] = []
    """The units that have revealed themselves by attacking since their group's turn began."""
    ejections: dict[str, int] = {}
    kills: dict[str, list[str]] = {}
    """The units destroyed by each aircraft that has a named pilot."""
    fates: dict[str, Fate] = {}
    setting_up: list[str] = []
    """The other sides that are setting up. Only a view has it, since a view hides their setup."""
    reached: dict[str, list[str]] = {}
    """The units that have been at each goal's hex."""
    goals: dict[str, Literal["met", "failed"]] = {}
    overtime: bool = False
    """Whether the mission was decided a turn ago, and went on for the missiles in flight."""
    winners: list[str] | None = None
    """The winning sides: None while the mission goes on, and empty for a draw."""

    def start_group(self, group: Role) -> None:
        """Begin a group's turn, and clear the previous group's orders."""
        self.group, self.done, self.planned = group, [], []
        self.moves, self.attacks, self.evades, self.flown, self.figures = {}, {}, {}, {}, {}

    def orders_of(self, name: str) -> list[Order]:
        """Return a unit's stored move, attacks and evasion."""
        orders = (self.moves.get(name), *self.attacks.get(name, ()), self.evades.get(name))
        return [each for each in orders if each]

    def clear_orders(self, name: str) -> None:
        for waiting in (self.moves, self.attacks, self.evades):
            waiting.pop(name, None)

    def dogfight_of(self, name: str) -> list[str] | None:
        """Return the members of the unit's dogfight, or None if it is in none."""
        return next((fight for fight in self.dogfights if name in fight), None)

    def missiles_at(self, name: str) -> list[Missile]:
        """Return the missiles that are aimed at a unit."""
        return [missile for missile in self.missiles if missile.target == name]

    def engaged_units(self) -> set[str]:
        """Return the units that have just attacked or are aimed at, whose contacts do not fade."""
        ordered = (order.get("target") for each in self.attacks.values() for order in each)
        return {*self.attacked, *filter(None, ordered), *(m.target for m in self.missiles)}

    def modifiers_for(self, name: str, purpose: str, test: str = "") -> list[Modifier]:
        """Return the GM's modifiers that apply to a test."""
        return [
            modifier
            for modifier in self.modifiers
            if modifier.unit == name
            and modifier.purpose in ("", purpose)
            and modifier.test in ("", test)
        ]

    def visible_modifier(self, name: str, purpose: str) -> int:
        """Return the sum of the modifiers to a test that players can see."""
        return sum(m.amount for m in self.modifiers_for(name, purpose) if not m.hidden)


def acting_group(state: State, turn_state: TurnState) -> Role:
    """Return the group whose turn it is, skipping any that has no side."""
    roles = {side.role for side in state.sides}
    start = GROUPS.index(turn_state.group)
    return next((g for g in GROUPS[start:] + GROUPS[:start] if g in roles), turn_state.group)


def is_first_group(state: State, turn_state: TurnState) -> bool:
    """Return whether the acting group is the one that begins each turn."""
    return acting_group(state, turn_state) == acting_group(state, TurnState())


def is_start_of_bots_only_turn(state: State, turn_state: TurnState) -> bool:
    """Return whether a new turn is starting with bots on every side.

    The game stops there, or nobody would see it played.
    """
    return is_first_group(state, turn_state) and all(side.control == "bot" for side in state.sides)


def not_awaited(state: State, turn_state: TurnState) -> list[str]:
    """Return the sides and players that the game does not wait for.

    They have handed in, or have nothing left to fly while another player on their side has.
    """

    def is_out(name: str) -> bool:
        values = state.units[name].values
        return bool(values.get("destroyed") or values.get("withdrawn"))

    out = [player for player in state.players if player.units and all(map(is_out, player.units))]
    flying = {player.side for player in state.players if player not in out}
    return [*turn_state.done, *(player.name for player in out if player.side in flying)]


def awaited_sides(state: State, turn_state: TurnState) -> list[Side]:
    """Return the human sides in the acting group that have yet to hand in."""
    group, done = acting_group(state, turn_state), not_awaited(state, turn_state)
    return [
        side
        for side in state.sides
        if side.role == group
        and side.control == "human"
        and not has_handed_in(state, side.id, done)
    ]
