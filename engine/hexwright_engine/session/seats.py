"""A game's seats, and which of them it is waiting for."""

from typing import NamedTuple

from msgspec.structs import replace

from hexwright_engine.model.decisions import Decision
from hexwright_engine.model.orders import Order
from hexwright_engine.model.shared_orders import CommonArguments
from hexwright_engine.model.state import GM, PUBLIC, State
from hexwright_engine.model.state_cache import cached_for_last_state
from hexwright_engine.ruleset import registry
from hexwright_engine.text import _


class Seat(NamedTuple):
    """Somebody's position at a game: a player, a whole side, the GM or the public."""

    viewer: str
    """Whose view it has: a side's id, the GM or the public."""
    player: str = ""
    """The player's name. It is empty for any seat that is not one player's."""

    def title(self, state: State) -> str:
        names = {GM: _("The GM"), PUBLIC: _("All players")}
        return self.player or names.get(self.viewer) or state.side_title(self.viewer)

    def is_asked(self, decision: Decision) -> bool:
        """Return whether a decision of its side waits for this seat, and not only for teammates."""
        return not (decision.players and self.player) or self.player in decision.players

    def own_part(self, decision: Decision, view: State) -> Decision:
        """Return a side's decision for one of its players: their units, and their hand-in."""
        player = self.player
        own = [c for c in decision.choices if player and CommonArguments.of(c.order).who == player]
        if not own:
            return decision
        others = {unit for other in view.players if other.name != player for unit in other.units}
        whole_side = [replace(decision.choices[-1], menu=_("Everyone"))]
        return replace(
            decision,
            choices=(*(whole_side if len(decision.players) > 1 else ()), replace(own[0], menu="")),
            unordered_units=tuple(unit for unit in decision.unordered_units if unit not in others),
        )

    def colour(self, state: State) -> str:
        """Return the player's colour, else the side's; nothing for the GM and the public."""
        own = next((each.colour for each in state.players if each.name == self.player), "")
        return own or (state.side_colour(self.viewer) if state.side(self.viewer) else "")


GM_SEAT = Seat(GM)
PUBLIC_SEAT = Seat(PUBLIC)
"""The seat for reading the result together, and for watching a game that only bots play."""


def viewer_choices(state: State) -> list[tuple[str, str]]:
    """Return the id and title of each view that the GM can look at."""
    sides = [(side.id, _("Side: {side}").format(side=side.title)) for side in state.sides]
    return [*((seat.viewer, seat.title(state)) for seat in (GM_SEAT, PUBLIC_SEAT)), *sides]


def _is_over(state: State) -> bool:
    return registry.rules_of(state).result(state) is not None


def seats_of(state: State) -> list[Seat]:
    """Return the seats at a hotseat game, of which there is always one.

    A side that the game runs has none, since a seat would give its secrets away.
    """
    if state.seating == "gm":
        return [GM_SEAT]
    seats: list[Seat] = []
    for side in state.sides:
        players = [Seat(side.id, each.name) for each in state.players if each.side == side.id]
        seats += players or ([Seat(side.id)] if side.control == "human" else [])
    if state.seating == "hotseat":
        seats.append(GM_SEAT)
    if not seats or (len({seat.viewer for seat in seats}) > 1 and _is_over(state)):
        seats.append(PUBLIC_SEAT)
    return seats


def awaited_seats(state: State) -> list[Seat]:
    """Return the seats that the game waits for; once it is over, the public, to see the end."""
    seats = seats_of(state)
    if PUBLIC_SEAT in seats:
        return [PUBLIC_SEAT]
    return [
        seat
        for decision in registry.rules_of(state).decisions(state)
        for seat in seats
        if seat.viewer == decision.who and seat.is_asked(decision)
    ]


def first_seat(state: State) -> Seat:
    """Return the seat to show when the game is opened."""
    return (awaited_seats(state) or seats_of(state))[0]


@cached_for_last_state
def unattended_order(state: State) -> Order | None:
    """Return the default answer to a decision of someone with no seat, such as an absent GM."""
    if state.seating == "gm":
        return None
    seated = {seat.viewer for seat in seats_of(state)}
    for decision in registry.rules_of(state).decisions(state):
        if decision.who not in seated and decision.choices:
            return decision.choices[-1].order
    return None
