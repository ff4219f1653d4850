"""Who can sit at the computer, and whom the game is waiting for."""

from typing import NamedTuple

from msgspec.structs import replace

from hexwright_engine.model.decisions import Decision
from hexwright_engine.model.orders import Order
from hexwright_engine.model.shared_orders import CommonArguments
from hexwright_engine.model.state import GM, PUBLIC, State
from hexwright_engine.ruleset import registry
from hexwright_engine.text import _


class Seat(NamedTuple):
    viewer: str
    player: str = ""
    """Empty for the GM, and for a side that lists no players."""

    def title(self, state: State) -> str:
        names = {GM: _("The GM"), PUBLIC: _("All players")}
        return self.player or names.get(self.viewer) or state.side_title(self.viewer)

    def is_asked(self, decision: Decision) -> bool:
        """Not if its player has handed in, and only the side's others have not."""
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
        own = next((each.colour for each in state.players if each.name == self.player), "")
        return own or (state.side_colour(self.viewer) if state.side(self.viewer) else "")


GM_SEAT = Seat(GM)
PUBLIC_SEAT = Seat(PUBLIC)
"""For reading the result together, and for watching a game that only bots play."""


def viewer_choices(state: State) -> list[tuple[str, str]]:
    """Whose eyes the GM can look through."""
    sides = [(side.id, _("Side: {side}").format(side=side.title)) for side in state.sides]
    return [*((seat.viewer, seat.title(state)) for seat in (GM_SEAT, PUBLIC_SEAT)), *sides]


def _is_over(state: State) -> bool:
    return registry.rules_of(state).result(state) is not None


def seats_of(state: State) -> list[Seat]:
    """Never empty. A side that the game runs has no seat, which would give its secrets away."""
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
    """Once the game is over, that is everyone, to see how it ended."""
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
    return (awaited_seats(state) or seats_of(state))[0]


def unattended_order(state: State) -> Order | None:
    """The usual answer to a decision that falls to someone with no seat, such as an absent GM."""
    seated = {seat.viewer for seat in seats_of(state)}
    for decision in registry.rules_of(state).decisions(state):
        if state.seating != "gm" and decision.who not in seated and decision.choices:
            return decision.choices[-1].order
    return None
