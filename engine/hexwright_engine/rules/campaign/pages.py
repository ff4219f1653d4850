"""The lists beside the map: the plan, the battles and the standings."""

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.game.orders import order
from hexwright_engine.game.pages import Chart, Page, Row, Series
from hexwright_engine.game.preview import Choice, Remark
from hexwright_engine.game.state import GM, State
from hexwright_engine.rules.campaign import orders, report, standings, turn
from hexwright_engine.rules.campaign.actions import RULES
from hexwright_engine.rules.campaign.plan import Plan
from hexwright_engine.rules.campaign.sheets import battles_page
from hexwright_engine.rules.campaign.world import World
from hexwright_engine.text import N_, _

TITLES = {"plan": N_("Plan"), "battles": N_("Battles"), "standings": N_("Standings")}
_COLUMNS = (N_("Hexes"), N_("Special hexes"), N_("Strength"))


def page_of(view: State, key: str) -> Page:
    return {"plan": _plan, "battles": battles_page, "standings": _standings}[key](World(view))


def _plan(world: World) -> Page:
    view, play, rows = world.state, world.play, []
    for side, spies in play.spies.items():
        for spy in spies:
            names = {"side": view.side_title(side), "victim": view.side_title(spy.victim)}
            heard = tuple(Remark(report.line(each, view), tone="risky") for each in spy.heard)
            heading = _("{side} has overheard {victim}").format(**names)
            rows.append(Row(heading, heard or (Remark(_("no orders")),)))
    if play.phase == "resolving":
        rows += _sequence(world)
    else:
        for each in turn.playing(world):
            if view.viewer in (GM, each.id) and (play.phase == "orders" or each.id in play.orders):
                rows += _list(world, each.id)
    if not rows:
        rows.append(Row(remarks=(Remark(_("Orders are sealed. Each side sees its own here.")),)))
    urgent = view.viewer in play.listening or (view.viewer == GM and bool(turn.next_action(world)))
    return Page(tuple(rows), urgent=urgent)


def _list(world: World, side: str) -> list[Row]:
    view, plan = world.state, Plan(world.state, side)
    try:
        orders.check_writing(view, world.play, side)
    except IllegalOrder:
        count = 0
    else:
        count = len(plan.orders)
    heading = _("{side}: {left} of {budget} AP left")
    heading = heading.format(side=view.side_title(side), left=plan.left, budget=plan.budget)
    rows = [Row(heading, colour=view.side_colour(side))]
    for place, step in enumerate(plan.steps, 1):
        text = f"{place}. {report.line(step.order, view)}: {report.cost(step.price)}"
        text += f"; {report.chance(step.odds)}" if step.odds else ""
        number, choices = place - plan.sealed, []
        if 1 < number <= count:
            choices.append(_reordering(plan, _("Earlier"), number, number - 1))
        if 1 <= number < count:
            choices.append(_reordering(plan, _("Later"), number, number + 1))
        if 1 <= number <= count:
            choices.append(Choice(_("Cancel order"), order("cancel", side=side, number=number)))
        rows.append(Row("", (Remark(text, RULES[step.order.verb]),), tuple(choices)))
    return rows


def _reordering(plan: Plan, label: str, number: int, place: int) -> Choice:
    given = order("reorder", side=plan.side, number=number, place=place)
    try:
        orders.rearranged(plan.world.state, plan.orders, given)
    except IllegalOrder as refusal:
        return Choice(label, given, Remark(refusal.message, refusal.rule or ""), barred=True)
    return Choice(label, given)


def _sequence(world: World) -> list[Row]:
    view, play, coming = world.state, world.play, turn.next_action(world)
    names = ", ".join(map(view.side_title, play.sequence))
    rows = [Row(_("The player order: {sides}").format(sides=names))] if names else []
    fought_over = {cell for battle in play.battles for cell in (battle.start, battle.at)}
    for action in play.queue:
        text = f"{view.side_title(action.order['side'])}: {report.line(action.order, view)}"
        if not fought_over.isdisjoint(turn.hexes_of(action.order)):
            remark = Remark(_("{order}; waits for a battle").format(order=text), "C25", "risky")
        else:
            remark = Remark(
                text, tone="good" if action is coming and view.viewer == GM else "plain"
            )
        rows.append(Row(remarks=(remark,)))
    return rows


def _standings(world: World) -> Page:
    view, now = world.state, standings.tally(world)
    ranked = sorted(now, key=lambda side: now[side], reverse=True)
    table = [("", *map(_, _COLUMNS))]
    table += [(view.side_title(side), *map(str, now[side])) for side in ranked]
    history = world.play.standings or [(view.turn - 1, now)]
    charts = tuple(
        Chart(
            _(title),
            tuple(
                Series(
                    side.title,
                    view.side_colour(side.id),
                    tuple(
                        (when, counts[side.id][column])
                        for when, counts in history
                        if side.id in counts
                    ),
                )
                for side in view.sides
            ),
        )
        for column, title in enumerate(_COLUMNS)
    )
    return Page(
        (Row(remarks=(_how_it_is_won(world),)),),
        tuple(table),
        charts,
        world.play.winners is not None,
    )


def _how_it_is_won(world: World) -> Remark:
    options = world.options
    if world.play.winners is not None:
        return Remark(report.verdict(world.state, world.play.winners), tone="good")
    ways = {
        "hq": _("The last headquarters standing wins."),
        "specials": _("{count} special hexes win.").format(count=options.victory_specials),
        "hexes": "",
    }
    limit = (
        _("After turn {turn}, most hexes win.").format(turn=options.turn_limit)
        if options.turn_limit
        else ""
    )
    return Remark(f"{ways[options.victory]} {limit}".strip(), "C26")
