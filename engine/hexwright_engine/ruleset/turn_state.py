"""The bases of a rule set's turn state, kept in `State.play`, and of its order context."""

from collections.abc import Iterator
from typing import Generic, Self, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.dice import Dice
from hexwright_engine.model.events import Event, as_json_value
from hexwright_engine.model.fields import Values
from hexwright_engine.model.state import State
from hexwright_engine.ruleset.core import Outcome
from hexwright_engine.text import _


class StoredStruct(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A struct that is saved, so its fields' names and defaults are part of the file format."""


class BaseTurnState(StoredStruct):
    """A typed working copy of `State.play`."""

    set_aside: list[str] | None = None
    """The winners whose victory the GM has set aside to play on. It is empty for a draw."""

    def unless_set_aside(self, winners: list[str] | None) -> list[str] | None:
        """Return the winners as things stand, or None if that is the result which was set aside.

        Once things stand otherwise, any result ends the game again.
        """
        if winners != self.set_aside:
            self.set_aside = None
        return winners if self.set_aside is None else None

    @classmethod
    def of(cls, state: State) -> Self:
        """Return a fresh copy of the state's turn state."""
        return msgspec.convert(state.play, cls)

    @classmethod
    def checked(cls, state: State) -> Self:
        """Return the same as `of`, having also checked whatever that takes on trust."""
        return cls.of(state)

    @classmethod
    def errors(cls, state: State) -> Iterator[InvalidValue]:
        """Yield an error if `State.play` does not have this shape."""
        try:
            cls.checked(state)
        except msgspec.ValidationError as error:
            message = _("This is not a game of these rules: {cause}").format(cause=error)
            yield InvalidValue(message, "game", "play")

    def to_stored(self) -> Values:
        """Return it in the form that `State.play` holds."""
        values: Values = as_json_value(self)
        return values


_TurnState = TypeVar("_TurnState", bound=BaseTurnState)


class OrderContext(Generic[_TurnState]):
    """One order's work in progress: the state as it changes, the dice, and what has happened."""

    def __init__(self, state: State, turn_state: _TurnState, dice: Dice) -> None:
        self.state, self.turn_state, self.dice = state, turn_state, dice
        self.events: list[Event] = []

    def current_state(self) -> State:
        """Return the state as it stands, with the turn state stored in it."""
        return replace(self.state, play=self.turn_state.to_stored())

    def outcome(self) -> Outcome:
        return Outcome(self.current_state(), self.events)
