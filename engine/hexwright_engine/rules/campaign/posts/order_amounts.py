"""Gives an order its numbers: the size that moves, the AP of eavesdropping, and the roll."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from hexwright_engine.model.orders import Order
from hexwright_engine.posts.tokenizer import Token, any_means
from hexwright_engine.rules.campaign.actions import ACTIVE, check_action
from hexwright_engine.rules.campaign.plan import TurnPlan
from hexwright_engine.rules.campaign.posts.mentions import Amount
from hexwright_engine.rules.campaign.posts.parsed_action import ParsedAction
from hexwright_engine.rules.campaign.refusals import ActionRefused

_PRICES = ("ap", "extra", "total")


class OrdersWithAmounts(NamedTuple):
    """The orders that an action's numbers allow, and the numbers left over."""

    orders: list[Order]
    """The possible orders: more than one if the numbers leave a choice."""
    stray: list[Amount]
    """The numbers that fit nowhere."""


def apply_amounts(order: Order, action: ParsedAction, plan: TurnPlan) -> OrdersWithAmounts:
    """Return the order with the action's size, AP and rolls filled in."""
    rolls = [amount for amount in action.amounts if amount.kind == "roll"]
    if cue := next((token for token in action.tokens if token.means("roll") and not rolls), None):
        bare = (
            amount
            for amount in action.amounts
            if not amount.kind and not amount.token.means("spelled")
        )
        rolls = [amount for amount in bare if amount.token.start > cue.start]
    amounts = [
        amount for amount in action.amounts if amount.kind not in _PRICES and amount not in rolls
    ]
    if order.verb not in ("move", "eavesdrop"):
        amounts = [amount for amount in amounts if not _is_price(order, amount, action, plan)]
    if order.verb in (*ACTIVE, "eavesdrop"):
        order, rolls = order.with_args(roll=[amount.value for amount in rolls]), []
    if order.verb == "move":
        orders, stray = _with_sizes(
            order, action, [*amounts, *_points_as_sizes(order, action, plan)], plan
        )
    elif order.verb == "eavesdrop":
        orders, stray = _with_ap(order, action, amounts, plan)
    else:
        orders, stray = (
            [order],
            [amount for amount in amounts if not _is_plain_fact(order, amount, plan)],
        )
    return OrdersWithAmounts(orders, [*stray, *rolls])


def _price(order: Order, plan: TurnPlan) -> int | None:
    try:
        return check_action(plan.context, order).ap
    except ActionRefused:
        return None


def _is_price(order: Order, amount: Amount, action: ParsedAction, plan: TurnPlan) -> bool:
    """Return whether a bare number in brackets is the order's price: "defence in C4 (2)"."""
    following = (
        action.tokens[action.tokens.index(amount.token) + 1 :]
        if amount.token in action.tokens
        else []
    )
    closes = [token.text for token in following[:1]] == [")"]
    return closes and not amount.kind and amount.value == _price(order, plan)


def _points_as_sizes(order: Order, action: ParsedAction, plan: TurnPlan) -> Iterator[Amount]:
    """Yield as sizes the "points" that count the army that moves, and not AP."""
    units = {one: other for one, other in pairwise(action.tokens) if other.means("size")}
    end = max((mention.token.start for mention in action.mentions), default=0)
    for amount in (each for each in action.amounts if each.kind == "ap" and each.token in units):
        is_cost = amount.token.start > end and amount.value == _price(order, plan)
        if amount.value < plan.context.size(order.cell("at")) and not is_cost:
            yield amount._replace(kind="size")


def _is_plain_fact(order: Order, amount: Amount, plan: TurnPlan) -> bool:
    """Return whether a number only states a fact: an army's size, or what the action adds."""
    context, at = plan.context, order.cell("at")
    if order.verb == "defence" and amount.kind != "size":
        return amount.value == 1 or (
            amount.value == context.defences(at) + 1 and amount.kind == "result"
        )
    facts = {1, context.size(at)}
    if order.verb == "troops" and amount.kind:
        facts.add(context.size(at) + 1)
    elif order.verb in ACTIVE:
        facts |= {context.size(order.cell("to")), context.defences(order.cell("to"))}
    return amount.value in facts


def _with_sizes(
    order: Order, action: ParsedAction, amounts: list[Amount], plan: TurnPlan
) -> OrdersWithAmounts:
    army_size, target_size = (plan.context.size(order.cell(key)) for key in ("at", "to"))
    target = next((p.token for p in action.mentions if p.cell == order.cell("to")), None)
    sizes: set[int] = set()
    results = []
    for amount in amounts:
        beside = _may_be_target_size(amount, target, action)
        if amount.kind == "left":
            sizes.add(army_size - amount.value)
        elif amount.kind == "result" or (
            beside and target_size and amount.value > army_size + target_size - 1
        ):
            results.append(amount)
        elif not (beside and amount.value == target_size and not action.says("split")):
            sizes.add(amount.value)
    if action.says("half") and not army_size % 2:
        sizes.add(army_size // 2)
    sizes = sizes - {army_size} if len(sizes) > 1 or action.says("split") else sizes
    if not sizes:
        sizes = (
            set(range(1, army_size))
            if action.says("split", "half") and army_size > 1
            else {army_size}
        )
    true_sizes = {*(size + target_size for size in sizes), *(army_size - size for size in sizes)}
    stray = [amount for amount in results if amount.value not in true_sizes]
    stray += [
        amount
        for amount in amounts
        if not amount.kind and amount.value > max(army_size, army_size + target_size)
    ]
    orders = [order.with_args(size=None if size == army_size else size) for size in sorted(sizes)]
    return OrdersWithAmounts(orders, stray)


def _may_be_target_size(amount: Amount, target: Token | None, action: ParsedAction) -> bool:
    """Return whether a number may be the size of the army that is joined: "into the 2 in C4"."""
    before = [token for token in action.tokens if token.start <= amount.token.start]
    after = action.tokens[len(before) :]
    if target in before:
        return not any(token.cell for token in before[before.index(target) + 1 :])
    marked = any_means(before[-4:], "to", "with", "merge") or any_means(after[:2], "army")
    return marked and any(token.cell for token in before) and action.says("merge")


def _with_ap(
    order: Order, action: ParsedAction, amounts: list[Amount], plan: TurnPlan
) -> OrdersWithAmounts:
    least = plan.context.options.costs["eavesdrop"]
    said = {kind: {a.value for a in action.amounts if a.kind == kind} for kind in _PRICES}
    sums = said["ap"] - {least} | {least + extra for extra in said["extra"]}
    if any(token.text == "+" for token in action.tokens) and not said["extra"]:
        terms = [amount.value for amount in action.amounts if amount.kind in _PRICES]
        sums = {max(terms) if len(terms) > 2 else sum(terms)} if terms else sums
    if not sums and action.says("all", "rest") and action.says("ap") and not said["ap"]:
        sums = said["total"] or {plan.ap_left}
    sums = sums or said["ap"] or said["total"]
    stray = [
        amount for amount in amounts if not amount.kind or not _is_plain_fact(order, amount, plan)
    ]
    is_unsaid = action.says("extra", "ap") or (action.says("all", "rest") and action.says("do"))
    if not sums and (is_unsaid or stray):
        sums = {amount.value for amount in stray} or set(range(least, plan.ap_left + 1))
    orders = [order.with_args(ap=ap) for ap in sorted(sums)]
    return OrdersWithAmounts(orders or [order], stray)
