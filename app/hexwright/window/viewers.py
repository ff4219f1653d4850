"""Whose eyes the map can be seen with."""

from hexwright_engine.game.state import GM, PUBLIC, State
from hexwright_engine.text import _


def viewer_choices(view: State) -> list[tuple[str, str]]:
    sides = [(side.id, _("Side: {side}").format(side=side.title)) for side in view.sides]
    return [(GM, _("The GM")), (PUBLIC, _("All players")), *sides]
