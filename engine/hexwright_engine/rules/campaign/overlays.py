"""Builds what the map shows besides the units."""

from hexwright_engine.model.display import Badge, Display, Icon, Link, Motion, Path
from hexwright_engine.model.events import Event
from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import State
from hexwright_engine.rules.campaign.actions import ACTIVE
from hexwright_engine.rules.campaign.context import CampaignContext
from hexwright_engine.rules.campaign.options import ACTION_LABELS
from hexwright_engine.rules.campaign.plan import PlannedAction, TurnPlan
from hexwright_engine.rules.campaign.turn_resolution import announced_attacks
from hexwright_engine.rules.campaign.turn_state import TurnState
from hexwright_engine.text import _, ngettext

_WARNING_COLOUR = "#ff5c5c"
_ICONS: dict[str, Icon] = {
    "base": "base",
    "defence": "shield",
    "troops": "plus",
    "eavesdrop": "eye",
    "recon": "eye",
    "sabotage": "bolt",
    "conquer": "swords",
    "cut": "cross",
}


def _planned_actions(view: State) -> list[PlannedAction]:
    sides = sorted(TurnState.of(view).orders)
    return [step for side in sides for step in TurnPlan(view, side).steps]


def overlays(view: State) -> Display:
    """Return one arrow or badge for each order and waiting battle, and the badges of hexes."""
    paths, links, badges = [], [], _hex_badges(view)
    for step in _planned_actions(view):
        order, colour = step.order, view.side_colour(step.order["side"])
        at, icon = order.cell("at"), _ICONS.get(order.verb, "")
        legend = _("Ordered: {action}").format(action=_(ACTION_LABELS[order.verb]).lower())
        if order.verb == "road":
            paths.append(Path((at, order.cell("to")), colour, planned=True, legend=legend))
        elif order.verb in ("move", *ACTIVE):
            links.append(_planned_arrow(view, order, legend))
        else:
            badges.append(Badge(at, colour, icon, planned=True, legend=legend))
    for battle in TurnState.of(view).battles:
        colour, icon = view.side_colour(battle.attacker), _ICONS[battle.verb]
        legend = _("Battle to be fought")
        links.append(Link(battle.start, battle.at, colour, legend=legend, broad=True, icon=icon))
    for action in announced_attacks(CampaignContext(view)):
        links.append(_planned_arrow(view, action.order, _("Battle that may follow")))
    return Display(paths=tuple(paths), links=tuple(links), badges=tuple(badges))


def _planned_arrow(view: State, order: Order, legend: str) -> Link:
    start, end = order.cell("at"), order.cell("to")
    colour, icon = view.side_colour(order["side"]), _ICONS.get(order.verb, "")
    return Link(start, end, colour, planned=True, legend=legend, broad=True, icon=icon)


def _hex_badges(view: State) -> list[Badge]:
    turn_state = TurnState.of(view)
    badges = [
        Badge(side.hq, view.side_colour(side.id), "flag", legend=_("Headquarters"))
        for side in view.sides
        if side.hq and view.owners.get(side.hq, "" if view.started else side.id) == side.id
    ]
    badges += [
        Badge(cell, _WARNING_COLOUR, "cross", legend=_("Its roads are cut"))
        for cell in turn_state.cuts
    ]
    for cell in sorted({ban.at for ban in turn_state.bans}):
        turns = max(ban.until for ban in turn_state.bans if ban.at == cell) - view.turn + 1
        text = ngettext(
            "No conquest of {cell} for {turns} turn",
            "No conquest of {cell} for {turns} turns",
            turns,
        ).format(cell=view.board.grid.name(cell), turns=turns)
        badges.append(Badge(cell, _WARNING_COLOUR, "ban", legend=text))
    badges += [
        Badge(each.at, view.side_colour(each.side), text="+1", legend=_("Troops on their way"))
        for each in turn_state.troops
    ]
    return badges


def motion(event: Event) -> Motion | None:
    """Return the animation for an event, if it has one."""
    match event.code.removeprefix("campaign."):
        case "moved" | "took" | "retreated" if event["unit"]:
            return Motion((event.cell("start"), event.cell("to")), event["unit"])
        case "conquered":
            return Motion((event.cell("start"), event.cell("at")), event["unit"])
        case "battle" | "unopposed":
            return Motion((event.cell("start"), event.cell("at")))
        case "losses" | "trapped" | "won-sabotage":
            return Motion((event.cell("at"),), hit=True)
    return None
