"""The events that code outside a rule set reads, each as a type.

An event is stored as a code and a table of values (`events.Event`). These types write and read
that form, so their codes and field names are part of the file format.
"""

from typing import Any, ClassVar, Self

import msgspec
from msgspec import Struct

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.events import Event, as_json_value


class SharedEvent(Struct, frozen=True):
    """The base of the typed events."""

    code: ClassVar[str]

    def to_event(self, audience: tuple[str, ...] = ()) -> Event:
        """Return the stored form. With no audience, only the GM learns of it."""
        return Event(self.code, as_json_value(self), audience)

    @classmethod
    def matches(cls, event: Event) -> bool:
        return event.code == cls.code

    @classmethod
    def of(cls, event: Event) -> Self | None:
        """Return the event as this type, or None if it is of another."""
        return msgspec.convert(event.values, cls) if event.code == cls.code else None


class HandedIn(SharedEvent, frozen=True):
    """A side, a player or the GM has finished giving orders."""

    code = "done"
    who: str


class OrdersResolved(SharedEvent, frozen=True):
    """Waiting orders were carried out, or something hidden came to light.

    Nobody is shown this event. It ends the players' undo, and closes the posts pasted before it.
    """

    code = "resolved"


class TurnBegan(SharedEvent, frozen=True):
    """A new turn has begun. It ends the players' undo, and reports file later events under it."""

    code = "turn"
    turn: int


class UnitMoved(SharedEvent, frozen=True):
    """A unit was moved or turned by hand, with no rule judging the move."""

    code = "moved"
    unit: str
    start: Cell
    to: Cell
    facing: int | None


class Restacked(SharedEvent, frozen=True):
    """A unit was given another place in its stack."""

    code = "restacked"
    unit: str
    at: Cell


class DiceThrown(SharedEvent, frozen=True):
    """Somebody threw dice for a purpose of their own."""

    code = "dice"
    who: str
    dice: str
    rolls: tuple[int, ...]
    total: int
    typed: bool
    reason: str


class ValueSet(SharedEvent, frozen=True):
    """The GM overruled one of a unit's values."""

    code = "set"
    unit: str
    key: str
    value: Any


class UnitHandedOver(SharedEvent, frozen=True):
    """The GM gave a unit to another side or player."""

    code = "given"
    unit: str
    who: str


class ControlChanged(SharedEvent, frozen=True):
    """A side passed from a person to the bots, or back."""

    code = "control"
    side: str
    bot: bool


class Continued(SharedEvent, frozen=True):
    """The GM set the game's result aside, to play on."""

    code = "continued"
    last_turn: int | None
    """The new last turn, if it has moved."""


class ReasonGiven(SharedEvent, frozen=True):
    """The GM's reason for the event before this one."""

    code = "because"
    text: str


class TakenBack(SharedEvent, frozen=True):
    """The GM returned the game to an earlier point. It is always its step's first event."""

    code = "back"
    head: int
    """How many steps had been done at that point."""
    turn: int


class BattleFought(SharedEvent, frozen=True):
    """The result that follows comes from a battle that was fought on a map of its own."""

    code = "fought"
    key: str
    at: Cell


class RulesChanged(SharedEvent, frozen=True):
    """The GM switched to another rule set in mid-game."""

    code = "rules"
    old: str
    new: str


class HouseRuleChanged(SharedEvent, frozen=True):
    """The GM changed an option, or a value in a table, in mid-game."""

    code = "house-rule"
    rules: str
    path: tuple[str, ...]
    old: Any
    new: Any


class Edited(SharedEvent, frozen=True, omit_defaults=True):
    """The GM edited the game or kept a note. It is always its step's first event.

    A note, such as a pasted post, has further values that only its writer reads.
    """

    code = "edit"
    what: str
    """A key of `EDIT_NAMES`."""
    name: str | None = None
    units: tuple[str, ...] = ()
    walls: int = 0
    notes: int = 0


_BY_CODE = {kind.code: kind for kind in SharedEvent.__subclasses__()}


def read_shared_event(event: Event) -> SharedEvent | None:
    """Return the event as its type, or None if it is a rule set's own."""
    kind = _BY_CODE.get(event.code)
    return kind.of(event) if kind else None
