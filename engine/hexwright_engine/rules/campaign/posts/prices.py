"""Checks the AP that a post counts. A wrong sum may mean that an order is missed or misread."""

from itertools import accumulate, pairwise

from hexwright_engine.model.state import State
from hexwright_engine.posts.reader import ParsedPost
from hexwright_engine.rules.campaign.plan import TurnPlan
from hexwright_engine.rules.campaign.posts.amounts import PRICES
from hexwright_engine.rules.campaign.posts.corrections import OrderList
from hexwright_engine.rules.campaign.posts.order_amounts import says_points
from hexwright_engine.rules.campaign.posts.parsed_action import ParsedAction
from hexwright_engine.text import _


def check_prices(
    view: State, side: str, parts: list[ParsedAction], given: OrderList, parsed: ParsedPost
) -> None:
    """Ask about each number of AP that is no price, running sum or remainder of the orders."""
    parts = [each for each in parts if each.says("ap", "cost")]
    said = [(part, [each for each in part.amounts if each.kind in PRICES]) for part in parts]
    orders, start = given.orders, TurnPlan(view, side, [])
    if not said or not orders:
        return
    left = [TurnPlan(view, side, orders[:count]).ap_left for count in range(len(orders) + 1)]
    prices = [before - after for before, after in pairwise(left)]
    if 0 in prices:
        return  # An illegal order has no price, and gets a question of its own.
    for part, counts in said:
        order, cost = given.taken.get(part), sum(prices)
        if part.kind == "deferred" or (order and order.verb == "eavesdrop"):
            continue
        fitting = {cost}
        if order:
            cost = prices[orders.index(order)]
            fitting |= set(accumulate(prices[orders.index(order) :: -1]))  # It may sum up a list.
            if any(says_points(part, each) for each in counts):
                fitting.add(order.get("size", start.context.size(order.cell("at"))))
        elif not part.says("total"):
            fitting |= {*prices, *left, *accumulate(prices)}
        if part.says("left", "rest", "all"):
            fitting |= {*left, *accumulate(prices)}
        # "1 AP + 1 for no road = 2 AP" gives the price once.
        if counts and fitting.isdisjoint(each.value for each in counts):
            text = _("The post counts {said} AP here, but the rules make it {cost}.")
            text = text.format(said=counts[0].value, cost=cost)
            parsed.ask(text, [counts[0].token], dismissable=True)
