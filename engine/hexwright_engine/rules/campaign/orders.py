"""Takes a side's sealed orders. The list can be changed until it is handed in."""

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import State
from hexwright_engine.rules.campaign.actions import ACTIVE
from hexwright_engine.rules.campaign.context import CampaignContext
from hexwright_engine.rules.campaign.plan import TurnPlan
from hexwright_engine.rules.campaign.refusals import ActionRefused
from hexwright_engine.rules.campaign.turn_state import TurnState
from hexwright_engine.ruleset.handing_in import has_handed_in
from hexwright_engine.ruleset.notation import ROLL, Form
from hexwright_engine.text import _

_DICE = (ROLL, "[modifier {modifier:number}]")
FORMS = (
    Form("move", "{side} {at:cell} move {to:cell}", "[size {size:number}]"),
    *(Form(verb, f"{{side}} {{at:cell}} {verb}") for verb in ("base", "defence", "troops")),
    Form("road", "{side} {at:cell} road {to:cell}"),
    Form("eavesdrop", "{side} {at:cell} eavesdrop {victim:side}", "[ap {ap:number}]", *_DICE),
    *(Form(verb, f"{{side}} {{at:cell}} {verb} {{to:cell}}", *_DICE) for verb in ACTIVE),
    Form("cancel", "{side} cancel", "[order {number:number}]"),
    Form("reorder", "{side} reorder {number:number}", "to {place:number}"),
)


def check_can_order(state: State, turn_state: TurnState, side: str) -> None:
    """Raise IllegalOrder unless this side can write orders now."""
    title = state.side_title(side)
    if turn_state.winners is not None:
        raise IllegalOrder(_("The campaign is over."), rule="C26")
    if side in turn_state.neutral:
        raise IllegalOrder(_("{side} is neutral, and gives no orders.").format(side=title))
    # One answer for all who are not awaited, so that it does not reveal whether a spy is.
    if turn_state.phase != "orders" and side not in turn_state.listening:
        raise IllegalOrder(_("This turn's orders are in, and are being carried out."), rule="C10")
    if turn_state.phase == "orders" and has_handed_in(state, side, turn_state.done):
        raise IllegalOrder(_("{side} has handed in its orders.").format(side=title), rule="C10")


def check_percentile(order: Order) -> None:
    """Raise IllegalOrder if the order has several typed rolls, or one outside 0 to 99."""
    rolls = order.get("roll", [])
    if len(rolls) > 1:
        raise IllegalOrder(
            _("This order rolls one number, and gives {given}.").format(given=len(rolls))
        )
    if rolls and not 0 <= rolls[0] <= 99:
        raise IllegalOrder(_("The roll is 0 to 99, not {roll}.").format(roll=rolls[0]))


def take_order(context: CampaignContext, order: Order) -> None:
    """Add an order to its side's plan, or cancel or reorder one."""
    state, side = context.state, order["side"]
    check_can_order(state, context.turn_state, side)
    check_percentile(order)
    written = TurnPlan(state, side).orders
    if order.verb in ("cancel", "reorder"):
        plan = rearrange_plan(state, written, order)
    else:
        plan = _plan_with_order(state, written, order)
    store_plan(context, plan)


def store_plan(context: CampaignContext, plan: TurnPlan) -> None:
    """Store a side's orders, and emit an event to it for each one that was dropped."""
    lists = context.turn_state.added if plan.is_adding else context.turn_state.orders
    lists[plan.side] = plan.orders
    if not plan.orders:
        del lists[plan.side]
    for order, refusal in plan.dropped:
        context.emit_private(plan.side, "dropped", **refusal_facts(order, refusal))


def refusal_facts(order: Order, refusal: ActionRefused) -> dict[str, object]:
    """Return the values of the event for an order that was dropped or lost."""
    why = {"code": refusal.code, "facts": refusal.facts, "rule": refusal.rule}
    return {"verb": order.verb, "at": order["at"], "why": why}


def _plan_with_order(state: State, written: list[Order], order: Order) -> TurnPlan:
    """Return the plan with the order appended, or replacing the army's last order of that kind."""
    plan = TurnPlan(state, order["side"], written)
    try:
        plan.add(order)
    except ActionRefused as refusal:
        same_kind = [
            index
            for index, earlier in enumerate(written)
            if (earlier.verb, earlier["at"]) == (order.verb, order["at"])
        ]
        if not same_kind or refusal.code not in ("acted", "no-army"):
            raise
        plan = TurnPlan(
            state, order["side"], [*written[: same_kind[-1]], order, *written[same_kind[-1] + 1 :]]
        )
        for dropped, why in plan.dropped:
            if dropped is order:
                raise why from None
    return plan


def rearrange_plan(state: State, written: list[Order], order: Order) -> TurnPlan:
    """Return the plan after a `cancel` or a `reorder`, or raise IllegalOrder."""
    side = order["side"]
    for number in (order[key] for key in ("number", "place") if key in order.args):
        if not 1 <= number <= len(written):
            message = _("There is no order {number}: the list has {count}.")
            raise IllegalOrder(message.format(number=number, count=len(written)))
    if not written:
        raise IllegalOrder(_("There is no order to cancel."))
    if "number" not in order.args:
        return TurnPlan(state, side, [])
    rest = list(written)
    moved = rest.pop(order["number"] - 1)
    if order.verb == "cancel":
        return TurnPlan(state, side, rest)
    rest.insert(order["place"] - 1, moved)
    plan = TurnPlan(state, side, rest)
    if plan.dropped:
        raise plan.dropped[0][1]
    return plan
