"""Where a mission stands: whose turn it is, and everything that waits (A6).

These names are stored in games, so they stay as they are.
"""

# A Struct copies its empty defaults, but ruff cannot see that `Stored` is one.
# ruff: noqa: RUF012

from typing import Any, Literal

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import Role, Side, State
from hexwright_engine.ruleset.handing_in import has_handed_in
from hexwright_engine.ruleset.turn_state import BaseTurnState, StoredStruct

GROUPS: tuple[Role, ...] = ("player", "ally", "enemy")


class Missile(StoredStruct):
    launcher: str
    target: str
    weapon: str
    origin: Cell
    guidance: str
    accuracy: int
    damage: int
    stratospheric: bool = False


class Modifier(StoredStruct):
    """The GM's, for a unit's next test: of one purpose, or of any."""

    unit: str
    amount: int
    purpose: str = ""
    hidden: bool = False
    test: str = ""
    """The key of the question that it was given in answer to: it goes on that roll alone."""


class Fate(StoredStruct):
    """A pilot's, as the GM has told it."""

    fate: Literal["fit", "wounded", "captured", "dead"]
    story: str = ""


class Task(StoredStruct):
    """One piece of a group's turn that is still to be carried out."""

    phase: Literal["movement", "detection", "attack", "evasion", "end"]
    unit: str = ""


class Question(StoredStruct):
    """Why the first task has stopped. Once it is answered, the task is run again from its start."""

    who: str
    kind: Literal["roll", "test", "call", "hidden"]
    key: str = ""
    facts: dict[str, Any] = {}


class TurnState(BaseTurnState):
    # For the group whose turn it is
    group: Role = "player"
    done: list[str] = []
    """The sides and players who have handed in."""
    planned: list[str] = []
    """The sides whose bots have given their orders."""
    moves: dict[str, Order] = {}
    attacks: dict[str, list[Order]] = {}
    """One for an aircraft; for AA, one for each weapon."""
    evades: dict[str, Order] = {}
    queue: list[Task] = []
    question: Question | None = None
    answers: dict[str, str | int] = {}
    flown: dict[str, int] = {}
    """The speed at which each aircraft made its move, if it may still attack."""
    figures: dict[str, str] = {}
    """The aerobatics that came off."""

    # For longer
    missiles: list[Missile] = []
    dogfights: list[list[str]] = []
    modifiers: list[Modifier] = []
    attacked: list[str] = []
    """Units that have given themselves away since their group's turn began."""
    ejections: dict[str, int] = {}
    kills: dict[str, list[str]] = {}
    """For each aircraft with a named pilot, what it has destroyed."""
    fates: dict[str, Fate] = {}
    setting_up: list[str] = []
    """Only in a view, which does not show what other sides have still to set up."""
    reached: dict[str, list[str]] = {}
    """For each goal, the units that have been at its hex."""
    goals: dict[str, Literal["met", "failed"]] = {}
    overtime: bool = False
    """The battle was decided a turn ago, and has gone on for the missiles that were in the air."""
    winners: list[str] | None = None
    """None while the battle goes on, and empty for a draw."""

    def start_group(self, group: Role) -> None:
        self.group, self.done, self.planned = group, [], []
        self.moves, self.attacks, self.evades, self.flown, self.figures = {}, {}, {}, {}, {}

    def orders_of(self, name: str) -> list[Order]:
        orders = (self.moves.get(name), *self.attacks.get(name, ()), self.evades.get(name))
        return [each for each in orders if each]

    def clear_orders(self, name: str) -> None:
        for waiting in (self.moves, self.attacks, self.evades):
            waiting.pop(name, None)

    def dogfight_of(self, name: str) -> list[str] | None:
        return next((fight for fight in self.dogfights if name in fight), None)

    def missiles_at(self, name: str) -> list[Missile]:
        return [missile for missile in self.missiles if missile.target == name]

    def engaged_units(self) -> set[str]:
        """Units that have just attacked, or are aimed at. Contact with them does not fade."""
        ordered = (order.get("target") for each in self.attacks.values() for order in each)
        return {*self.attacked, *filter(None, ordered), *(m.target for m in self.missiles)}

    def modifiers_for(self, name: str, purpose: str, test: str = "") -> list[Modifier]:
        return [
            modifier
            for modifier in self.modifiers
            if modifier.unit == name
            and modifier.purpose in ("", purpose)
            and modifier.test in ("", test)
        ]

    def visible_modifier(self, name: str, purpose: str) -> int:
        return sum(m.amount for m in self.modifiers_for(name, purpose) if not m.hidden)


def acting_group(state: State, turn_state: TurnState) -> Role:
    """The group that is to act, passing over any that has no side."""
    roles = {side.role for side in state.sides}
    start = GROUPS.index(turn_state.group)
    return next((g for g in GROUPS[start:] + GROUPS[:start] if g in roles), turn_state.group)


def is_start_of_bots_only_turn(state: State, turn_state: TurnState) -> bool:
    """With bots on every side the game stops at each new turn, or nobody would see it."""
    first = acting_group(state, turn_state) == acting_group(state, TurnState())
    return first and all(side.control == "bot" for side in state.sides)


def not_awaited(state: State, turn_state: TurnState) -> list[str]:
    """Those who have handed in; and players with nothing left to fly, while a comrade flies on."""

    def is_out(name: str) -> bool:
        values = state.units[name].values
        return bool(values.get("destroyed") or values.get("withdrawn"))

    out = [player for player in state.players if player.units and all(map(is_out, player.units))]
    flying = {player.side for player in state.players if player not in out}
    return [*turn_state.done, *(player.name for player in out if player.side in flying)]


def awaited_sides(state: State, turn_state: TurnState) -> list[Side]:
    group, done = acting_group(state, turn_state), not_awaited(state, turn_state)
    return [
        side
        for side in state.sides
        if side.role == group
        and side.control == "human"
        and not has_handed_in(state, side.id, done)
    ]
