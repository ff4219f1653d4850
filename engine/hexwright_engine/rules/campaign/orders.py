"""Taking a side's sealed orders. The list can be changed until it is handed in."""

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.game.notation import ROLL, Form
from hexwright_engine.game.orders import Order
from hexwright_engine.game.ruleset import has_handed_in
from hexwright_engine.game.state import State
from hexwright_engine.rules.campaign.actions import ACTIVE
from hexwright_engine.rules.campaign.plan import Plan
from hexwright_engine.rules.campaign.play import Play
from hexwright_engine.rules.campaign.refusals import Refused
from hexwright_engine.rules.campaign.world import World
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


def check_writing(state: State, play: Play, side: str) -> None:
    """Raise IllegalOrder unless this side can write orders just now."""
    title = state.side_title(side)
    if play.winners is not None:
        raise IllegalOrder(_("The campaign is over."), rule="C26")
    if side in play.neutral:
        raise IllegalOrder(_("{side} is neutral, and gives no orders.").format(side=title))
    # One answer for all who are not awaited, so that it does not tell whether a spy is.
    if play.phase != "orders" and side not in play.listening:
        raise IllegalOrder(_("This turn's orders are in, and are being carried out."), rule="C10")
    if play.phase == "orders" and has_handed_in(state, side, play.done):
        raise IllegalOrder(_("{side} has handed in its orders.").format(side=title), rule="C10")


def check_percentile(given: Order) -> None:
    rolls = given.get("roll", [])
    if len(rolls) > 1:
        raise IllegalOrder(
            _("This order rolls one number, and gives {given}.").format(given=len(rolls))
        )
    if rolls and not 0 <= rolls[0] <= 99:
        raise IllegalOrder(_("The roll is 0 to 99, not {roll}.").format(roll=rolls[0]))


def take(world: World, given: Order) -> None:
    state, side = world.state, given["side"]
    check_writing(state, world.play, side)
    check_percentile(given)
    written = Plan(state, side).orders
    if given.verb in ("cancel", "reorder"):
        plan = rearranged(state, written, given)
    else:
        plan = _with(state, written, given)
    keep(world, plan)


def keep(world: World, plan: Plan) -> None:
    """Store a side's list, and tell it of any order that no longer stands."""
    lists = world.play.added if plan.adding else world.play.orders
    lists[plan.side] = plan.orders
    if not plan.orders:
        del lists[plan.side]
    for given, refusal in plan.dropped:
        world.whisper(plan.side, "dropped", **lost_facts(given, refusal))


def lost_facts(given: Order, refusal: Refused) -> dict[str, object]:
    why = {"code": refusal.code, "facts": refusal.facts, "rule": refusal.rule}
    return {"verb": given.verb, "at": given["at"], "why": why}


def _with(state: State, written: list[Order], given: Order) -> Plan:
    """At the end of the list; or in the place of the army's last order of that kind."""
    plan = Plan(state, given["side"], written)
    try:
        plan.add(given)
    except Refused as refusal:
        alike = [
            n
            for n, each in enumerate(written)
            if (each.verb, each["at"]) == (given.verb, given["at"])
        ]
        if not alike or refusal.code not in ("acted", "no-army"):
            raise
        plan = Plan(state, given["side"], [*written[: alike[-1]], given, *written[alike[-1] + 1 :]])
        for dropped, why in plan.dropped:
            if dropped is given:
                raise why from None
    return plan


def rearranged(state: State, written: list[Order], given: Order) -> Plan:
    """The list after a `cancel` or a `reorder`. Raises IllegalOrder."""
    side = given["side"]
    for number in (given[key] for key in ("number", "place") if key in given.args):
        if not 1 <= number <= len(written):
            message = _("There is no order {number}: the list has {count}.")
            raise IllegalOrder(message.format(number=number, count=len(written)))
    if not written:
        raise IllegalOrder(_("There is no order to cancel."))
    if "number" not in given.args:
        return Plan(state, side, [])
    rest = list(written)
    moved = rest.pop(given["number"] - 1)
    if given.verb == "cancel":
        return Plan(state, side, rest)
    rest.insert(given["place"] - 1, moved)
    plan = Plan(state, side, rest)
    if plan.dropped:
        raise plan.dropped[0][1]
    return plan
