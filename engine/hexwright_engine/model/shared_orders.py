"""The orders that every game has, and the arguments that any order may have, each as a type.

An order is stored as a verb and a table of arguments (`orders.Order`). These types write and read
that form, so their verbs and field names are part of the file format.
"""

from typing import ClassVar, Self

import msgspec
from msgspec import Struct

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.events import as_json_value
from hexwright_engine.model.orders import Order


class CommonArguments(Struct, frozen=True):
    """The arguments that mean the same in the orders of every rule set."""

    unit: str = ""
    units: tuple[str, ...] = ()
    who: str = ""
    """A side, a player or the GM."""
    side: str = ""
    roll: tuple[int, ...] = ()
    """Dice that were thrown at the table, to be used in place of the game's."""
    because: str | None = None
    """The GM's reason, for those who learn of the order's first event."""
    hidden: bool = False
    modifier: int | None = None
    shift: int | None = None
    """The columns by which an attack is shifted on a combat table."""
    overruled: str = ""
    """The result that the GM puts in place of the dice's."""
    allowed: bool = False
    """Whether the GM waives a rule that forbids the order."""

    @classmethod
    def of(cls, order: Order) -> Self:
        return msgspec.convert(order.args, cls)

    @property
    def ordered_units(self) -> tuple[str, ...]:
        """The units that the order is given to."""
        return (self.unit, *self.units) if self.unit else self.units

    def needs_gm(self, *, may_modify: bool) -> bool:
        """Return whether it hides a roll, waives a rule, or changes odds where a player may not."""
        modifies = self.modifier is not None or self.shift is not None
        return self.hidden or self.allowed or bool(self.overruled) or (modifies and not may_modify)


class SharedOrder(Struct, frozen=True, omit_defaults=True):
    """The base of the typed orders."""

    verb: ClassVar[str]

    def to_order(self) -> Order:
        return Order(self.verb, as_json_value(self))

    @classmethod
    def of(cls, order: Order) -> Self | None:
        """Return the order as this type, or None if it is of another."""
        return msgspec.convert(order.args, cls) if order.verb == cls.verb else None


class HandIn(SharedOrder, frozen=True):
    """A side, a player or the GM finishes giving orders. The rule set says what follows."""

    verb = "done"
    who: str


class ThrowDice(SharedOrder, frozen=True):
    """Throw dice such as "2d6+1" into the history."""

    verb = "dice"
    who: str
    dice: str
    reason: str = ""
    hidden: bool = False


class Restack(SharedOrder, frozen=True):
    """Put a unit directly under another of its stack, or else on top."""

    verb = "stack"
    unit: str
    under: str = ""


class MoveUnit(SharedOrder, frozen=True):
    """The GM puts a unit in a cell, whatever the rules say."""

    verb = "gm-move"
    unit: str
    to: Cell
    facing: int | None = None


class SetValue(SharedOrder, frozen=True):
    """The GM overrules one of a unit's values."""

    verb = "gm-set"
    unit: str
    key: str
    value: str


class HandOver(SharedOrder, frozen=True):
    """The GM gives a unit to a side or a player."""

    verb = "gm-give"
    unit: str
    who: str


class SetControl(SharedOrder, frozen=True):
    """The GM hands a side to a person ("human") or to the game ("bot")."""

    verb = "gm-control"
    side: str
    control: str


class Continue(SharedOrder, frozen=True):
    """The GM plays on after the game has been decided."""

    verb = "gm-continue"
    turns: int | None = None
    """How many more turns there are, if the last turn is to move."""


_BY_VERB = {kind.verb: kind for kind in SharedOrder.__subclasses__()}


def read_shared_order(order: Order) -> SharedOrder | None:
    """Return the order as its type, or None if it is a rule set's own."""
    kind = _BY_VERB.get(order.verb)
    return kind.of(order) if kind else None
