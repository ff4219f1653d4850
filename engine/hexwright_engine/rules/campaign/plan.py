"""A side's list of orders, each judged as if those before it succeed (C11, C12, C18)."""

from collections.abc import Iterable
from typing import NamedTuple

from hexwright_engine.game.orders import Order
from hexwright_engine.game.state import State
from hexwright_engine.rules.campaign import actions, battles
from hexwright_engine.rules.campaign.actions import ACTIVE, Odds, Price
from hexwright_engine.rules.campaign.refusals import Refused
from hexwright_engine.rules.campaign.world import World


class Planned(NamedTuple):
    order: Order
    price: Price
    army: str
    size: int
    """Of the army, when its turn comes."""
    odds: Odds | None


class Plan:
    """`world` is the map as it will be, and `left` the AP that can still be spent."""

    def __init__(self, state: State, side: str, orders: Iterable[Order] | None = None) -> None:
        """`orders` take the place of the list that the side is writing just now."""
        self.side, self.world = side, World(state)
        play = self.world.play
        self.budget = self.left = self.world.budget(side)
        self.steps: list[Planned] = []
        self.dropped: list[tuple[Order, Refused]] = []
        self.lost: list[tuple[Order, Refused]] = []
        """While adding: the sealed orders that a GM's edit has made impossible."""
        self.spare = 0
        """While adding: the AP that the sealed orders left over."""
        self.adding = False
        """It is spending AP from eavesdropping."""
        self.sealed = 0
        """How many of the steps were handed in before that."""
        if play.phase == "resolving":
            return
        written = play.orders.get(side, [])
        if play.phase == "spying":
            self._follow(written)
            self.sealed, self.adding, written = len(self.steps), True, play.added.get(side, [])
            self.spare, self.lost, self.dropped = self.left, self.dropped, []
            self.budget = self.left = sum(spy.ap for spy in play.spies.get(side, ()))
        self._follow(written if orders is None else orders)

    def _follow(self, orders: Iterable[Order]) -> None:
        for given in orders:
            try:
                self.add(given)
            except Refused as refusal:
                self.dropped.append((given, refusal))

    @property
    def orders(self) -> list[Order]:
        """The list that is being written."""
        return [step.order for step in self.steps[self.sealed :]]

    def price(self, given: Order) -> Price:
        """Raises Refused."""
        state = self.world.state
        if self.adding and given.verb not in ACTIVE:
            raise Refused(state, "not-active")
        price = actions.judge(self.world, given)
        if price.ap > self.left:
            raise Refused(state, "ap", side=self.side, cost=price.ap, left=self.left)
        return price

    def add(self, given: Order) -> None:
        world, price, at = self.world, self.price(given), given.cell("at")
        army = world.army(at)
        assert army is not None
        odds = (
            actions.odds(world, given.verb, at, given.cell("to")) if given.verb in ACTIVE else None
        )
        self.steps.append(Planned(given, price, army.id, world.size(at), odds))
        self.left -= price.ap
        if battle := actions.perform(world, given):
            battles.settle(world, None, battle, won=True)
