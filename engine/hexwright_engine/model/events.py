"""What happened: a code and values, never a sentence, so that it can be told in any language."""

from typing import Any

import msgspec
from msgspec import Struct

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.fields import Values
from hexwright_engine.model.state import GM, PUBLIC, State


def as_json_value(value: Any) -> Any:
    """Return the value as it will be after saving: tuples become lists, and structs tables."""
    return msgspec.json.decode(msgspec.json.encode(value))


class Event(Struct, frozen=True):
    """One thing that happened. A rule set's codes start with its id; see also `shared_events`."""

    code: str
    values: Values = {}
    audience: tuple[str, ...] = ()
    """The sides that learn of it. The GM always does."""

    def __getitem__(self, key: str) -> Any:
        return self.values[key]

    def cell(self, key: str) -> Cell:
        """Return the value under this key as a cell."""
        column, row = self.values[key]
        return column, row

    def is_visible_in(self, view: State) -> bool:
        """Return whether the view's viewer learns of this event."""
        if view.viewer == GM or view.viewer in self.audience:
            return True
        sides = view.player_sides()
        return view.viewer == PUBLIC and bool(sides) and set(sides) <= set(self.audience)


def make_event(code: str, audience: tuple[str, ...] = (), /, **values: Any) -> Event:
    """Return an event whose values are already in their stored form."""
    return Event(code, as_json_value(values), audience)
