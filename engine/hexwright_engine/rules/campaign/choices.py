"""Lists the orders that a click can give, for an army and for the GM."""

from collections.abc import Iterator
from contextlib import suppress

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.decisions import Choice
from hexwright_engine.model.fields import Field
from hexwright_engine.model.orders import make_order
from hexwright_engine.model.state import GM, Side, State, Unit
from hexwright_engine.rules.campaign import move_preview, orders
from hexwright_engine.rules.campaign.context import CampaignContext
from hexwright_engine.rules.campaign.gm_orders import FIRST_ARMY_SIZE
from hexwright_engine.rules.campaign.plan import TurnPlan
from hexwright_engine.rules.campaign.turn_state import TurnState
from hexwright_engine.rules.campaign.unit_kinds import MAX_ARMY_SIZE
from hexwright_engine.ruleset.gm_orders import REASON
from hexwright_engine.text import N_, _


def army_choices(view: State, unit: Unit) -> list[Choice]:
    """Return an army's passive actions, and the cancelling of its order."""
    choices: list[Choice] = []
    if unit.kind != "army" or view.viewer not in (GM, unit.side):
        return choices
    with suppress(IllegalOrder):  # No more choices out of turn, or once it has an order.
        orders.check_can_order(view, TurnState.of(view), unit.side)
        plan = TurnPlan(view, unit.side)
        own = [
            n for n, step in enumerate(plan.steps[plan.sealed_count :], 1) if step.army == unit.id
        ]
        if own:
            cancel = make_order("cancel", side=unit.side, number=own[-1])
            choices.append(Choice(_("Cancel its order"), cancel))
        choices += move_preview.passive_choices(plan, move_preview.planned_cell(plan, unit))
    return choices


def gm_choices(view: State, cell: Cell | None) -> list[Choice]:
    """Return the GM's orders. A new player's headquarters defaults to `cell`, if it is free."""
    context, choices = CampaignContext(view), []
    turn_state, owners = context.turn_state, context.owners
    if turn_state.winners is not None:
        return []
    if turn_state.phase != "resolving" and view.sides:
        names = {side.id: side.title for side in view.sides}
        order_fields = tuple(
            Field(f"sides.{index}", str(index + 1), "choice", side, choices=names)
            for index, side in enumerate(names)
        )
        choices.append(
            Choice(_("Set the player order…"), make_order("gm-order"), asks=order_fields)
        )
    if turn_state.phase != "resolving":
        choices.append(
            Choice(_("Close the orders: hand in for everyone"), make_order("done", who=GM))
        )
    free = (candidate for candidate in view.board.grid.cells() if candidate not in owners)
    if (start := cell if cell and cell not in owners else next(free, None)) is not None:
        asks = (
            Field("name", N_("Name"), "text", f"side{len(view.sides) + 1}"),
            Field("at", N_("Headquarters"), "cell", list(start)),
            Field(
                "size",
                N_("Size of the first army"),
                default=FIRST_ARMY_SIZE,
                low=1,
                high=MAX_ARMY_SIZE,
            ),
        )
        choices.append(Choice(_("A player joins…"), make_order("gm-join"), asks=(*asks, REASON)))
    return choices + [choice for side in view.sides for choice in _side_choices(context, side)]


def _side_choices(context: CampaignContext, side: Side) -> Iterator[Choice]:
    """Yield the GM's orders that change who plays a side, or whether it plays."""
    turn_state = context.turn_state

    def choice(label: str, verb: str, *asks: Field) -> Choice:
        return Choice(label, make_order(verb, side=side.id), asks=(*asks, REASON), menu=side.title)

    name = Field("name", N_("The new player"), "text", side.title)
    yield choice(_("Another player takes over…"), "gm-replace", name)
    if side.id in turn_state.neutral:
        yield choice(_("Comes back…"), "gm-resume")
    elif turn_state.phase == "orders":
        yield choice(_("Turns neutral…"), "gm-neutral")
    if turn_state.phase == "orders" and side.id in context.owners.values():
        yield choice(_("Is removed…"), "gm-remove")
