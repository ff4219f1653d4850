"""Which orders a seat may give."""

from msgspec import Struct

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.orders import Order
from hexwright_engine.model.shared_orders import CommonArguments
from hexwright_engine.model.state import GM, State
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.order_dispatch import ordering_side
from hexwright_engine.session.seats import Seat
from hexwright_engine.text import _


class Rights(Struct, frozen=True):
    """What a player's seat may do beyond ordering its own units. The GM may do everything."""

    order_teammates: bool = False
    """Whether it may order the units of its side's other players, and hand in for them."""
    own_dice: bool = False
    """Whether it may write into an order the dice that its player threw."""


OWN_UNITS_ONLY = Rights()
HOTSEAT_RIGHTS = Rights(order_teammates=True, own_dice=True)
"""Friends at one computer help each other, and can see each other throw."""


def check_side(order: Order, view: State) -> None:
    """Raise IllegalOrder if the order is the GM's or another side's, and so not the viewer's."""
    if view.viewer == GM:
        return
    side = ordering_side(order, view)
    may_modify = view.seating == "no-gm" and registry.rules_of(view).open_modifiers
    if side == GM or CommonArguments.of(order).needs_gm(may_modify=may_modify):
        raise IllegalOrder(_("Only the GM can give that order."))
    if side != view.viewer:
        raise IllegalOrder(_("That is another side's order to give."))


def check_rights(order: Order, view: State, seat: Seat, rights: Rights) -> None:
    """Raise IllegalOrder if this seat may not give the order."""
    check_side(order, view)
    if view.viewer == GM:
        return
    if seat.player and not rights.order_teammates and not is_players_own(order, view, seat):
        raise IllegalOrder(_("That is another player's order to give."))
    if CommonArguments.of(order).roll and not rights.own_dice:
        raise IllegalOrder(_("The game rolls the dice here."))


def is_players_own(order: Order, view: State, seat: Seat) -> bool:
    """Return whether the order is this player's. A unit with no player is any player's."""
    arguments, player = CommonArguments.of(order), seat.player
    if units := arguments.ordered_units:
        owners = (view.player_of(view.units[unit]) for unit in units)
        # Another side's unit is ordered only when this side chooses its retreat.
        return all(not o or o.name == player or o.side != seat.viewer for o in owners)
    is_alone = sum(other.side == seat.viewer for other in view.players) == 1
    return is_alone or arguments.who in ("", player)
