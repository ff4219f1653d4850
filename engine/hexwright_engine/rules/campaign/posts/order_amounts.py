"""Gives an order its numbers: the size that moves, or the AP of eavesdropping."""

from itertools import pairwise
from typing import NamedTuple

from hexwright_engine.model.orders import Order
from hexwright_engine.posts.tokenizer import any_means
from hexwright_engine.rules.campaign.actions import ACTIVE, check_action
from hexwright_engine.rules.campaign.plan import TurnPlan
from hexwright_engine.rules.campaign.posts.amounts import PRICES, Amount
from hexwright_engine.rules.campaign.posts.parsed_action import ParsedAction
from hexwright_engine.rules.campaign.refusals import ActionRefused


class OrdersWithAmounts(NamedTuple):
    """The orders that an action's numbers allow, and the numbers that fit nowhere."""

    orders: list[Order]
    stray: list[Amount]


def apply_amounts(order: Order, action: ParsedAction, plan: TurnPlan) -> OrdersWithAmounts:
    """Return the order with the action's size or AP. Rolls and chances are left to `rolls`."""
    amounts = [each for each in action.amounts if each.kind not in ("label", "roll", "chance")]
    if order.verb == "move":
        return _with_sizes(order, action, amounts, plan)
    others = [each for each in amounts if each.kind not in PRICES]
    stray = [each for each in others if not _is_fact(order, each, plan)]
    orders = _with_ap(order, action, plan) if order.verb == "eavesdrop" else [order]
    return OrdersWithAmounts(orders, stray)


def _price(order: Order, plan: TurnPlan) -> int | None:
    try:
        return check_action(plan.context, order).ap
    except ActionRefused:
        return None


def _is_fact(order: Order, amount: Amount, plan: TurnPlan) -> bool:
    """Return whether a number only states a fact: a size, the price, or what the action adds."""
    context, at = plan.context, order.cell("at")
    if amount.kind == "result":
        grown = context.defences(at) if order.verb == "defence" else context.size(at)
        return amount.value == grown + 1
    if not amount.kind and amount.token.means("spelled"):
        return amount.value == 1  # Not "two defences".
    facts = {1, context.size(at), None if amount.kind else _price(order, plan)}
    if order.verb in ("conquer", "cut") and amount.kind:
        facts.discard(1 if context.size(at) > 1 else 0)  # The whole army fights.
    if order.verb in ACTIVE and amount.kind != "size":
        facts |= {context.size(order.cell("to")), context.defences(order.cell("to"))}
    elif order.verb == "troops" and amount.kind:
        facts.add(context.size(at) + 1)
    return amount.value in facts


def _with_sizes(
    order: Order, action: ParsedAction, amounts: list[Amount], plan: TurnPlan
) -> OrdersWithAmounts:
    """Return a move with each size that its numbers allow."""
    whole, joined = (plan.context.size(order.cell(key)) for key in ("at", "to"))
    is_split = action.says("split", "half") or _leaves_some(action)
    is_sent = is_split or action.says("send")
    target = next((m.token.start for m in action.mentions if m.cell == order.cell("to")), 0)
    sizes = {whole // 2} if action.says("half") and not whole % 2 else set()
    unplaced = []
    for amount in amounts:
        value, kind, is_late = amount.value, amount.kind, amount.token.start > target
        if kind == "ap" and value < whole and says_points(action, amount):
            kind = "ap" if is_late and value == _price(order, plan) else "size"
        if kind == "left":
            sizes.add(whole - value)
        elif (
            kind in ("size", "fact") and joined and _may_be_joined(action, amount, is_late=is_late)
        ):
            unplaced.append(amount)
        elif kind == "size" or (kind == "fact" and is_sent):
            sizes.add(value)
        elif kind not in PRICES:
            unplaced.append(amount)
    is_whole_said = any(each.kind == "size" and each.value == whole for each in amounts)
    if is_split or len(sizes) > 1:
        sizes.discard(whole)
    is_unsaid = is_split and not sizes and whole > 1
    sizes = set(range(1, whole)) if is_unsaid else sizes or {whole}
    facts = {whole, joined, *(size + joined for size in sizes), *(whole - size for size in sizes)}
    price = _price(order, plan) or 0
    stray = [
        each
        for each in unplaced
        # A bare number that is the price could be a part only of a larger army.
        if each.value not in facts | sizes and (each.kind or not whole <= each.value == price)
    ]
    if is_unsaid:  # Even if only one part is possible, the army may have been meant to go whole.
        is_halved = action.says("half") or (action.says("split") and not is_whole_said)
        sizes |= set() if is_halved and whole == 2 else {whole}
    sizes |= {each.value for each in stray if 0 < each.value < whole}
    orders = [order.with_args(size=None if size == whole else size) for size in sorted(sizes)]
    return OrdersWithAmounts(orders, stray)


def _leaves_some(action: ParsedAction) -> bool:
    """Return whether a part stays: "leaving a guard", and not "leaves D4" or "2 AP left"."""
    words = [t for t in action.tokens if not t.means("filler", "at", "own")]
    return any(
        word.means("left", "stay")
        and not any_means(words[max(0, index - 2) : index + 3], "ap")
        and not any(t.cell or t.means("hex", "hq", "base") for t in words[index + 1 : index + 2])
        for index, word in enumerate(words)
    )


def says_points(action: ParsedAction, amount: Amount) -> bool:
    """Return whether a number counts "points", which are either AP or an army's dots."""
    return any(one is amount.token and unit.means("size") for one, unit in pairwise(action.tokens))


def _may_be_joined(action: ParsedAction, amount: Amount, *, is_late: bool) -> bool:
    """Return whether a size may be that of the army which is joined: "joins C4 (size 2)"."""
    before = [token for token in action.tokens if token.start < amount.token.start]
    if is_late:
        return not action.says("split") and not any_means(before[-2:], "only", "with")
    return any_means(before[-4:], "to", "with", "merge") and any(token.cell for token in before)


def _with_ap(order: Order, action: ParsedAction, plan: TurnPlan) -> list[Order]:
    """Return an eavesdropping with each sum of AP that its numbers allow."""
    least = plan.context.options.costs["eavesdrop"]
    said = {kind: {a.value for a in action.amounts if a.kind == kind} for kind in PRICES}
    sums = said["ap"] - {least} | {least + extra for extra in said["extra"]}
    if any(token.text == "+" for token in action.tokens) and not said["extra"]:
        terms = [amount.value for amount in action.amounts if amount.kind in PRICES]
        sums = {max(terms) if len(terms) > 2 else sum(terms)} if terms else sums
    sums = sums or said["ap"] or said["total"]
    if not sums and action.says("all", "rest") and action.says("ap"):
        sums = {plan.ap_left}
    if not sums and action.says("extra", "ap", "all"):
        sums = set(range(least, plan.ap_left + 1))
    return [order.with_args(ap=ap) for ap in sorted(sums)] or [order]
