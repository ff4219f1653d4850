"""A side's list of orders, each checked as if those before it succeed (C11, C12, C18)."""

from collections.abc import Iterable
from typing import NamedTuple

from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import State
from hexwright_engine.rules.campaign import actions, battle_resolution
from hexwright_engine.rules.campaign.actions import ACTIVE, Odds, Price
from hexwright_engine.rules.campaign.context import CampaignContext
from hexwright_engine.rules.campaign.refusals import ActionRefused


class PlannedAction(NamedTuple):
    """An order in a plan, with its price, its army and its odds."""

    order: Order
    price: Price
    army: str
    size: int
    """The army's size when the action comes."""
    odds: Odds | None


class TurnPlan:
    """A side's orders for this turn, tried on a copy of the map.

    `context` is the map as the orders leave it, and `ap_left` the AP that can still be spent.
    """

    def __init__(self, state: State, side: str, orders: Iterable[Order] | None = None) -> None:
        """Build the plan from the list that the side is writing, or from `orders` if given."""
        self.side, self.context = side, CampaignContext(state)
        turn_state = self.context.turn_state
        self.budget = self.ap_left = self.context.ap_budget(side)
        self.steps: list[PlannedAction] = []
        self.dropped: list[tuple[Order, ActionRefused]] = []
        self.lost: list[tuple[Order, ActionRefused]] = []
        """The sealed orders that a GM's edit has made impossible. Set only while adding."""
        self.spare_ap = 0
        """The AP that the sealed orders left over. Set only while adding."""
        self.is_adding = False
        """Whether the side is adding orders with AP from eavesdropping."""
        self.sealed_count = 0
        """The number of steps that were handed in before the eavesdropping."""
        if turn_state.phase == "resolving":
            return
        written = turn_state.orders.get(side, [])
        if turn_state.phase == "spying":
            self._add_all(written)
            self.sealed_count = len(self.steps)
            self.is_adding = True
            written = turn_state.added.get(side, [])
            self.spare_ap, self.lost, self.dropped = self.ap_left, self.dropped, []
            self.budget = self.ap_left = sum(spy.ap for spy in turn_state.spies.get(side, ()))
        self._add_all(written if orders is None else orders)

    def _add_all(self, orders: Iterable[Order]) -> None:
        for order in orders:
            try:
                self.add(order)
            except ActionRefused as refusal:
                self.dropped.append((order, refusal))

    @property
    def orders(self) -> list[Order]:
        """The list that is being written."""
        return [step.order for step in self.steps[self.sealed_count :]]

    def price(self, order: Order) -> Price:
        """Return an order's price. Raise ActionRefused if it is illegal or cannot be paid for."""
        state = self.context.state
        if self.is_adding and order.verb not in ACTIVE:
            raise ActionRefused(state, "not-active")
        price = actions.check_action(self.context, order)
        if price.ap > self.ap_left:
            raise ActionRefused(state, "ap", side=self.side, cost=price.ap, left=self.ap_left)
        return price

    def add(self, order: Order) -> None:
        """Append an order and apply it as if it succeeds, or raise ActionRefused."""
        context, price, at = self.context, self.price(order), order.cell("at")
        army = context.army(at)
        assert army is not None
        odds = (
            actions.attack_odds(context, order.verb, at, order.cell("to"))
            if order.verb in ACTIVE
            else None
        )
        self.steps.append(PlannedAction(order, price, army.id, context.size(at), odds))
        self.ap_left -= price.ap
        if battle := actions.perform(context, order):
            battle_resolution.apply_result(context, None, battle, won=True)
