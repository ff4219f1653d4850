"""How much a published view tells of the enemy's values."""

from collections.abc import Collection

from hexwright_engine.model.state import GM, PUBLIC, Disclosure, State
from hexwright_engine.text import _


def disclosure_of(view: State, side: str, friends: Collection[str] | None = None) -> Disclosure:
    """Return how much may be told of a side's values. The GM and its friends are told all.

    Unless a game names the viewer's `friends`, they are its own side and, for the players, their
    allies. The public has none where the players are on several sides.
    """
    if view.disclosure == "exact" or view.viewer == GM:
        return "exact"
    return "exact" if side in (_friends(view) if friends is None else friends) else view.disclosure


def _friends(view: State) -> list[str]:
    own = view.player_sides() if view.viewer == PUBLIC else [view.viewer]
    if len(own) != 1:
        return []
    side = view.side(own[0])
    allies = [each.id for each in view.sides if each.role == "ally"]
    return [*own, *allies] if side and side.role != "enemy" else own


def condition_word(left: int, full: int) -> str:
    """Return a machine's or a force's condition in words, such as "badly damaged"."""
    if left >= full:
        return _("undamaged")
    return _("damaged") if 2 * left > full else _("badly damaged")
