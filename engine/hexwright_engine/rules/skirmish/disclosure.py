"""How much a published view tells of a character's values."""

from hexwright_engine.model.disclosure import disclosure_of
from hexwright_engine.model.state import State
from hexwright_engine.text import _


def is_disclosed(view: State, *names: str) -> bool:
    """Return whether the exact values of all these characters may be told."""
    sides = (view.units[name].side if name in view.units else "" for name in names)
    return all(disclosure_of(view, side) == "exact" for side in sides)


def wound_word(health: int, full: int) -> str:
    """Return a character's condition in words, such as "badly wounded"."""
    if health >= full:
        return _("unhurt")
    return _("wounded") if 2 * health > full else _("badly wounded")
