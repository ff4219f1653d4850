"""The parts of sentences that every rule set's events share."""

from collections.abc import Iterable
from typing import Any

from hexwright_engine.model.fields import Values
from hexwright_engine.model.state import State
from hexwright_engine.text import _


def with_names(
    facts: Values, view: State, cells: Iterable[str], sides: Iterable[str] = ()
) -> dict[str, Any]:
    """Return the values with the cells and sides under these keys as people name them."""
    values = dict(facts)
    values.update({key: view.board.grid.name(tuple(facts[key])) for key in cells if facts.get(key)})
    values.update({key: view.side_title(facts[key]) for key in sides if key in facts})
    return values


def side_titles(view: State, sides: Iterable[str]) -> str:
    """Return the sides' names, separated by commas."""
    return ", ".join(map(view.side_title, sides))


def roll_text(facts: Values, modifier: int = 0) -> str:
    """Return a text like "12 (typed in) + 2 = 14", from an event's "roll" and "typed"."""
    roll = facts["roll"]
    text = _("{roll} (typed in)").format(roll=roll) if facts["typed"] else str(roll)
    if not modifier:
        return text
    return f"{text} {'+' if modifier > 0 else '−'} {abs(modifier)} = {roll + modifier}"
