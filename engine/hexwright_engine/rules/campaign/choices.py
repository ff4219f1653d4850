"""What an army, and the GM, can do with a click."""

from contextlib import suppress

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.decisions import Choice
from hexwright_engine.model.fields import Field
from hexwright_engine.model.orders import make_order
from hexwright_engine.model.state import GM, State, Unit
from hexwright_engine.rules.campaign import move_preview, orders
from hexwright_engine.rules.campaign.context import CampaignContext
from hexwright_engine.rules.campaign.plan import TurnPlan
from hexwright_engine.rules.campaign.turn_state import TurnState
from hexwright_engine.ruleset.gm_orders import REASON
from hexwright_engine.text import N_, _


def army_choices(view: State, unit: Unit) -> list[Choice]:
    found: list[Choice] = []
    if unit.kind != "army" or view.viewer not in (GM, unit.side):
        return found
    with suppress(IllegalOrder):  # Out of turn, or with its order given, there is no more.
        orders.check_can_order(view, TurnState.of(view), unit.side)
        plan = TurnPlan(view, unit.side)
        own = [
            n for n, step in enumerate(plan.steps[plan.sealed_count :], 1) if step.army == unit.id
        ]
        if own:
            cancel = make_order("cancel", side=unit.side, number=own[-1])
            found.append(Choice(_("Cancel its order"), cancel))
        found += move_preview.passive_choices(plan, move_preview.planned_cell(plan, unit))
    return found


def gm_choices(view: State, cell: Cell | None) -> list[Choice]:
    world, found = CampaignContext(view), []
    play, owners = world.turn_state, world.owners
    if play.winners is not None:
        return []
    if play.phase != "resolving" and view.sides:
        names = {side.id: side.title for side in view.sides}
        places = tuple(
            Field(f"sides.{place}", str(place + 1), "choice", side, choices=names)
            for place, side in enumerate(names)
        )
        found.append(Choice(_("Set the player order…"), make_order("gm-order"), asks=places))
    if play.phase != "resolving":
        found.append(
            Choice(_("Close the orders: hand in for everyone"), make_order("done", who=GM))
        )
    free = (each for each in view.board.grid.cells() if each not in owners)
    if (start := cell if cell and cell not in owners else next(free, None)) is not None:
        asks = (
            Field("name", N_("Name"), "text", f"side{len(view.sides) + 1}"),
            Field("at", N_("Headquarters"), "cell", list(start)),
            Field("size", N_("Size of the first army"), default=2, low=1, high=4),
        )
        found.append(Choice(_("A player joins…"), make_order("gm-join"), asks=(*asks, REASON)))
    for side in view.sides:
        name = Field("name", N_("The new player"), "text", side.id)
        offered: list[tuple[str, str, tuple[Field, ...]]] = [
            (_("Another player takes over…"), "gm-replace", (name, REASON))
        ]
        if side.id in play.neutral:
            offered.append((_("Comes back…"), "gm-resume", (REASON,)))
        elif play.phase == "orders":
            offered.append((_("Turns neutral…"), "gm-neutral", (REASON,)))
        if play.phase == "orders" and side.id in owners.values():
            offered.append((_("Is removed…"), "gm-remove", (REASON,)))
        found += [
            Choice(text, make_order(verb, side=side.id), asks=fields, menu=side.title)
            for text, verb, fields in offered
        ]
    return found
