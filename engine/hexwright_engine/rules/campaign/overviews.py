"""Builds the lists beside the map: the plan, the battles and the standings."""

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.decisions import Choice
from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import make_order
from hexwright_engine.model.overviews import Chart, Overview, OverviewRow, Series
from hexwright_engine.model.state import GM, Side, State
from hexwright_engine.rules.campaign import event_text, orders, standings, turn_resolution
from hexwright_engine.rules.campaign.actions import RULE_NUMBERS
from hexwright_engine.rules.campaign.battle_overview import battles_overview
from hexwright_engine.rules.campaign.context import CampaignContext
from hexwright_engine.rules.campaign.plan import TurnPlan
from hexwright_engine.ruleset.order_text import describe_order
from hexwright_engine.text import N_, _, join_sentences, ngettext

TITLES = {"plan": N_("Plan"), "battles": N_("Battles"), "standings": N_("Standings")}
_COLUMNS = (N_("Hexes"), N_("Special hexes"), N_("Strength"))


def build_overview(view: State, key: str) -> Overview:
    """Return the overview with this key of `TITLES`."""
    builders = {
        "plan": _plan_overview,
        "battles": battles_overview,
        "standings": _standings_overview,
    }
    return builders[key](CampaignContext(view))


def _plan_overview(context: CampaignContext) -> Overview:
    view, turn_state, rows = context.state, context.turn_state, []
    for side, spies in turn_state.spies.items():
        for spy in spies:
            names = {"side": view.side_title(side), "victim": view.side_title(spy.victim)}
            heard = (Message(text, tone="risky") for text in event_text.overheard(spy.heard, view))
            heading = _("{side} has overheard {victim}").format(**names)
            rows.append(OverviewRow(heading, tuple(heard)))
    if turn_state.phase == "resolving":
        rows += _queue_rows(context)
    else:
        for active_side in turn_resolution.active_sides(context):
            if view.viewer in (GM, active_side.id) and (
                turn_state.phase == "orders" or active_side.id in turn_state.orders
            ):
                rows += _plan_rows(context, active_side.id)
    if not rows:
        rows.append(
            OverviewRow(messages=(Message(_("Orders are sealed. Each side sees its own here.")),))
        )
    urgent = view.viewer in turn_state.listening or (
        view.viewer == GM and bool(turn_resolution.next_action(context))
    )
    return Overview(tuple(rows), urgent=urgent)


def _plan_rows(context: CampaignContext, side: str) -> list[OverviewRow]:
    view, plan = context.state, TurnPlan(context.state, side)
    try:
        orders.check_can_order(view, context.turn_state, side)
    except IllegalOrder:
        count = 0  # None of its orders can be changed.
    else:
        count = len(plan.orders)
    heading = _("{side}: {left} of {budget} AP left")
    heading = heading.format(side=view.side_title(side), left=plan.ap_left, budget=plan.budget)
    rows = [OverviewRow(heading, colour=view.side_colour(side))]
    for position, step in enumerate(plan.steps, 1):
        cost = event_text.describe_price(step.price)
        cost += f"; {event_text.describe_odds(step.odds)}" if step.odds else ""
        price = _("Cost: {cost}.").format(cost=cost)
        text = f"{position}. {join_sentences(describe_order(step.order, view), price)}"
        number, choices = position - plan.sealed_count, []
        if 1 < number <= count:
            choices.append(_reorder_choice(plan, _("Earlier"), number, number - 1))
        if 1 <= number < count:
            choices.append(_reorder_choice(plan, _("Later"), number, number + 1))
        if 1 <= number <= count:
            choices.append(
                Choice(_("Cancel order"), make_order("cancel", side=side, number=number))
            )
        rows.append(
            OverviewRow("", (Message(text, RULE_NUMBERS[step.order.verb]),), tuple(choices))
        )
    return rows


def _reorder_choice(plan: TurnPlan, label: str, number: int, position: int) -> Choice:
    order = make_order("reorder", side=plan.side, number=number, place=position)
    try:
        orders.rearrange_plan(plan.context.state, plan.orders, order)
    except IllegalOrder as refusal:
        return Choice(label, order, Message(refusal.message, refusal.rule or ""), disabled=True)
    return Choice(label, order)


def _queue_rows(context: CampaignContext) -> list[OverviewRow]:
    view = context.state
    turn_state = context.turn_state
    coming = turn_resolution.next_action(context)
    names = ", ".join(map(view.side_title, turn_state.sequence))
    rows = [OverviewRow(_("The player order: {sides}").format(sides=names))] if names else []
    fought_over = turn_resolution.hexes_fought_over(context)
    for action in turn_state.queue:
        text = describe_order(action.order, view)
        if not fought_over.isdisjoint(turn_resolution.hexes_of(action.order)):
            message = Message(join_sentences(text, _("It waits for a battle.")), "C25", "risky")
        else:
            message = Message(
                text, tone="good" if action is coming and view.viewer == GM else "plain"
            )
        rows.append(OverviewRow(messages=(message,)))
    return rows


def _standings_overview(context: CampaignContext) -> Overview:
    view, now = context.state, standings.tally(context)
    ranked = standings.ranked(now)
    table = [("", *map(_, _COLUMNS))]
    table += [(view.side_title(side), *map(str, now[side])) for side in ranked]
    history = context.turn_state.standings or [(view.turn - 1, now)]

    def series(side: Side, column: int) -> Series:
        points = ((turn, scores[side.id][column]) for turn, scores in history if side.id in scores)
        return Series(side.title, view.side_colour(side.id), tuple(points))

    charts = tuple(
        Chart(_(title), tuple(series(side, column) for side in view.sides))
        for column, title in enumerate(_COLUMNS)
    )
    return Overview(
        (OverviewRow(messages=(victory_message(context),)),),
        tuple(table),
        charts,
        context.turn_state.winners is not None,
    )


def victory_message(context: CampaignContext) -> Message:
    """Return how the campaign is won, or who has won it."""
    options = context.options
    if context.turn_state.winners is not None:
        return Message(
            event_text.describe_result(context.state, context.turn_state.winners), tone="good"
        )
    ways = {
        "hq": _("The last headquarters standing wins."),
        "specials": ngettext(
            "{count} special hex wins.", "{count} special hexes win.", options.victory_specials
        ).format(count=options.victory_specials),
        "hexes": "",
    }
    limit = (
        _("After turn {turn}, most hexes win.").format(turn=options.turn_limit)
        if options.turn_limit
        else ""
    )
    return Message(f"{ways[options.victory]} {limit}".strip(), "C26")
