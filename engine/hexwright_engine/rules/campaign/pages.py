"""The lists beside the map: orders, battle sheets and standings."""

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.game.engagements import Ending
from hexwright_engine.game.fields import Field
from hexwright_engine.game.gm import REASON
from hexwright_engine.game.orders import order
from hexwright_engine.game.pages import Chart, Page, Row, Series
from hexwright_engine.game.preview import Choice, Remark
from hexwright_engine.game.state import GM, State
from hexwright_engine.rules.campaign import battles, engagements, orders, report, standings, turn
from hexwright_engine.rules.campaign.actions import RULES
from hexwright_engine.rules.campaign.lists import ARMY_LISTS
from hexwright_engine.rules.campaign.plan import Plan
from hexwright_engine.rules.campaign.play import Battle
from hexwright_engine.rules.campaign.world import World
from hexwright_engine.text import N_, _, sentences

TITLES = {"plan": N_("Plan"), "battles": N_("Battles"), "standings": N_("Standings")}
SIZES = (N_("Patrol"), N_("Attack Force"), N_("Army"), N_("Main Force"))  # C7
_SCENARIOS = {
    "recon": N_("Recon"),
    "sabotage": N_("Sabotage"),
    "conquer": N_("Cleanse"),
    "cut": N_("Secure and Control"),
}
_COLUMNS = (N_("Hexes"), N_("Special hexes"), N_("Strength"))


def page_of(view: State, key: str) -> Page:
    return {"plan": _plan, "battles": _battles, "standings": _standings}[key](World(view))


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


def _battles(world: World) -> Page:
    sheets = tuple(_sheet(world, battle) for battle in world.play.battles)
    nothing = Row(remarks=(Remark(_("Battles to be fought will be listed here.")),))
    urgent = bool(sheets) and turn.next_action(world) is None
    return Page(sheets or (nothing,), urgent=urgent, lists_battles=True)


def _sheet(world: World, battle: Battle) -> Row:
    view, name = world.state, world.grid.name

    def force(side: str, size: int) -> str:
        text = _("{side}: {list}, size {size}, {points} points")
        points = world.options.list_limits[size - 1][0]
        who = ARMY_LISTS.with_faction(view, side)
        return text.format(side=who, list=_(SIZES[size - 1]), size=size, points=points)

    corner = (
        _("{side} picks the table corner, having won a recon.")
        if battle.corner
        else _("Corners as the scenario says.")
    )
    remarks = (
        Remark(_("Scenario: {name}").format(name=_(_SCENARIOS[battle.verb])), RULES[battle.verb]),
        Remark(
            _("Attacking from {cell}, {force}").format(
                cell=name(battle.start), force=force(battle.attacker, battle.forces[0])
            )
        ),
        Remark(_("Defending, {force}").format(force=force(battle.defender, battle.forces[1]))),
        Remark(
            _("Defences for the defender to place: {count}").format(count=battle.defences), "C15"
        ),
        Remark(corner.format(side=view.side_title(battle.attacker))),
        Remark(_("If rolled: {chance}% to the attacker").format(chance=battle.chance), "C23"),
    )
    heading, key = engagements.title_of(world, battle), engagements.key_of(world.turn, battle)
    choices = _results(view, battle) if view.viewer == GM else ()
    return Row(heading, remarks, choices, battle.at, view.side_colour(battle.attacker), key)


def _titles(view: State, battle: Battle) -> dict[str, str]:
    return {
        "attacker": view.side_title(battle.attacker),
        "defender": view.side_title(battle.defender),
    }


def _asks(view: State, battle: Battle, ending: Ending | None = None) -> tuple[Field, ...]:
    titles, ending = _titles(view, battle), ending or Ending(True, (0, 0))
    label = _("Destroyed of {side}, %")
    losses = (
        Field(f"losses.{place}", label.format(side=title), default=ending.losses[place], high=100)
        for place, title in enumerate(titles.values())
    )
    winner = "attacker" if ending.attacker_won else "defender"
    return Field("winner", N_("Winner"), "choice", winner, choices=titles), *losses, REASON


def settlement(view: State, key: str, ending: Ending | None) -> Choice:
    world = World(view)
    battle = next(b for b in world.play.battles if engagements.key_of(world.turn, b) == key)
    if ending:
        titles = list(_titles(view, battle).values())
        won = _("As it was fought, {side} wins.").format(side=titles[not ending.attacker_won])
        cost = _("{side} lost {percent}%, which takes {lost} off its army's size.")
        costs = (
            cost.format(side=side, percent=share, lost=battles.loss(world.options, size, share))
            for side, size, share in zip(titles, battle.forces, ending.losses, strict=True)
        )
        text = sentences(won, *costs)
    else:
        text = _("The battle has not been decided. Say who wins, and what each side has lost.")
    return Choice(
        _("Result: {battle}").format(battle=engagements.title_of(world, battle)),
        order("gm-battle", at=battle.at, fought=True),
        Remark(text, "C24"),
        _asks(view, battle, ending),
    )


def _results(view: State, battle: Battle) -> tuple[Choice, ...]:
    given = order("gm-battle", at=battle.at)
    forfeits = (
        Choice(
            _("To {side}").format(side=title),
            given.with_args(winner=role, forfeit=True),
            menu=_("Forfeit"),
        )
        for role, title in _titles(view, battle).items()
    )
    return (
        Choice(_("Result…"), given, asks=_asks(view, battle)),
        Choice(_("Roll it"), given.with_args(winner="roll")),
        *forfeits,
    )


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
