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
    orders: list[Order]
    """More than one if the numbers leave a choice."""
    stray: list[Amount]
    """The numbers that fit nowhere."""


def apply_amounts(order: Order, deed: ParsedAction, plan: TurnPlan) -> OrdersWithAmounts:
    rolls = [each for each in deed.amounts if each.kind == "roll"]
    if cue := next((token for token in deed.tokens if token.means("roll") and not rolls), None):
        bare = (each for each in deed.amounts if not each.kind and not each.token.means("spelled"))
        rolls = [each for each in bare if each.token.start > cue.start]
    amounts = [each for each in deed.amounts if each.kind not in _PRICES and each not in rolls]
    if order.verb not in ("move", "eavesdrop"):
        amounts = [each for each in amounts if not _is_price(order, each, deed, plan)]
    if order.verb in (*ACTIVE, "eavesdrop"):
        order, rolls = order.with_args(roll=[each.value for each in rolls]), []
    if order.verb == "move":
        orders, stray = _sized(order, deed, [*amounts, *_dots(order, deed, plan)], plan)
    elif order.verb == "eavesdrop":
        orders, stray = _paid(order, deed, amounts, plan)
    else:
        orders, stray = [order], [each for each in amounts if not _is_true(order, each, plan)]
    return OrdersWithAmounts(orders, [*stray, *rolls])


def _price(order: Order, plan: TurnPlan) -> int | None:
    try:
        return check_action(plan.context, order).ap
    except ActionRefused:
        return None


def _is_price(order: Order, amount: Amount, deed: ParsedAction, plan: TurnPlan) -> bool:
    """A bare number in brackets, as in "defence in C4 (2)"."""
    following = (
        deed.tokens[deed.tokens.index(amount.token) + 1 :] if amount.token in deed.tokens else []
    )
    closes = [token.text for token in following[:1]] == [")"]
    return closes and not amount.kind and amount.value == _price(order, plan)


def _dots(order: Order, deed: ParsedAction, plan: TurnPlan) -> Iterator[Amount]:
    """ "Two points" may be of the army that moves, and not of AP."""
    units = {one: other for one, other in pairwise(deed.tokens) if other.means("size")}
    end = max((place.token.start for place in deed.mentions), default=0)
    for amount in (each for each in deed.amounts if each.kind == "ap" and each.token in units):
        is_cost = amount.token.start > end and amount.value == _price(order, plan)
        if amount.value < plan.context.size(order.cell("at")) and not is_cost:
            yield amount._replace(kind="size")


def _is_true(order: Order, amount: Amount, plan: TurnPlan) -> bool:
    """Whether it only says what is so: an army's size, or what the action adds."""
    world, at = plan.context, order.cell("at")
    if order.verb == "defence" and amount.kind != "size":
        return amount.value == 1 or (
            amount.value == world.defences(at) + 1 and amount.kind == "result"
        )
    facts = {1, world.size(at)}
    if order.verb == "troops" and amount.kind:
        facts.add(world.size(at) + 1)
    elif order.verb in ACTIVE:
        facts |= {world.size(order.cell("to")), world.defences(order.cell("to"))}
    return amount.value in facts


def _sized(
    order: Order, deed: ParsedAction, amounts: list[Amount], plan: TurnPlan
) -> OrdersWithAmounts:
    has, there = (plan.context.size(order.cell(key)) for key in ("at", "to"))
    target = next((p.token for p in deed.mentions if p.cell == order.cell("to")), None)
    sizes: set[int] = set()
    results = []
    for amount in amounts:
        beside = _is_of_target(amount, target, deed)
        if amount.kind == "left":
            sizes.add(has - amount.value)
        elif amount.kind == "result" or (beside and there and amount.value > has + there - 1):
            results.append(amount)
        elif not (beside and amount.value == there and not deed.says("split")):
            sizes.add(amount.value)
    if deed.says("half") and not has % 2:
        sizes.add(has // 2)
    sizes = sizes - {has} if len(sizes) > 1 or deed.says("split") else sizes
    if not sizes:
        sizes = set(range(1, has)) if deed.says("split", "half") and has > 1 else {has}
    true = {*(size + there for size in sizes), *(has - size for size in sizes)}
    stray = [each for each in results if each.value not in true]
    stray += [each for each in amounts if not each.kind and each.value > max(has, has + there)]
    orders = [order.with_args(size=None if size == has else size) for size in sorted(sizes)]
    return OrdersWithAmounts(orders, stray)


def _is_of_target(amount: Amount, target: Token | None, deed: ParsedAction) -> bool:
    """Whether a number may be the size of the army that is joined: "into the 2 in C4"."""
    before = [token for token in deed.tokens if token.start <= amount.token.start]
    after = deed.tokens[len(before) :]
    if target in before:
        return not any(token.cell for token in before[before.index(target) + 1 :])
    marked = any_means(before[-4:], "to", "with", "merge") or any_means(after[:2], "army")
    return marked and any(token.cell for token in before) and deed.says("merge")


def _paid(
    order: Order, deed: ParsedAction, amounts: list[Amount], plan: TurnPlan
) -> OrdersWithAmounts:
    least = plan.context.options.costs["eavesdrop"]
    said = {kind: {a.value for a in deed.amounts if a.kind == kind} for kind in _PRICES}
    sums = said["ap"] - {least} | {least + extra for extra in said["extra"]}
    if any(token.text == "+" for token in deed.tokens) and not said["extra"]:
        terms = [each.value for each in deed.amounts if each.kind in _PRICES]
        sums = {max(terms) if len(terms) > 2 else sum(terms)} if terms else sums
    if not sums and deed.says("all", "rest") and deed.says("ap") and not said["ap"]:
        sums = said["total"] or {plan.ap_left}
    sums = sums or said["ap"] or said["total"]
    stray = [each for each in amounts if not each.kind or not _is_true(order, each, plan)]
    is_unsaid = deed.says("extra", "ap") or (deed.says("all", "rest") and deed.says("do"))
    if not sums and (is_unsaid or stray):
        sums = {each.value for each in stray} or set(range(least, plan.ap_left + 1))
    orders = [order.with_args(ap=ap) for ap in sorted(sums)]
    return OrdersWithAmounts(orders or [order], stray)
