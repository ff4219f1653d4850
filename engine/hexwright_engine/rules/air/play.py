"""Where a mission stands: whose turn it is, and the orders that wait (A6)."""

import msgspec
from msgspec import Struct

from hexwright_engine.game.events import plain
from hexwright_engine.game.fields import Values
from hexwright_engine.game.orders import Order
from hexwright_engine.game.ruleset import has_handed_in
from hexwright_engine.game.state import Role, Side, State

GROUPS: tuple[Role, ...] = ("player", "ally", "enemy")


class Play(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A working copy of `State.play`. Its names are stored in games, so they stay as they are."""

    group: Role = "player"
    done: list[str] = []
    """The sides and players who have handed in."""
    moves: dict[str, Order] = {}

    @staticmethod
    def of(state: State) -> "Play":
        return msgspec.convert(state.play, Play)

    def stored(self) -> Values:
        values: Values = plain(self)
        return values


def acting_group(state: State, play: Play) -> Role:
    """The group that is to act, passing over any that has no side."""
    roles = {side.role for side in state.sides}
    start = GROUPS.index(play.group)
    return next((g for g in GROUPS[start:] + GROUPS[:start] if g in roles), play.group)


def awaited(state: State, play: Play) -> list[Side]:
    group = acting_group(state, play)
    return [
        side
        for side in state.sides
        if side.role == group
        and side.control == "human"
        and not has_handed_in(state, side.id, play.done)
    ]
