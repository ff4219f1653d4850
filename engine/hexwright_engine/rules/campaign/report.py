"""The turn report and the opening post: battles to fight, own armies, and the standings."""

from collections.abc import Iterator

from hexwright_engine.model.phrases import side_titles
from hexwright_engine.model.reports import ReportItem, ReportSection, ReportSource
from hexwright_engine.model.state import GM, Unit
from hexwright_engine.rules.campaign import (
    battle_sheets,
    cards,
    engagements,
    event_text,
    report_options,
    standings,
    turn_resolution,
)
from hexwright_engine.rules.campaign.actions import RULE_NUMBERS
from hexwright_engine.rules.campaign.army_lists import ARMY_LISTS
from hexwright_engine.rules.campaign.context import CampaignContext
from hexwright_engine.rules.campaign.overviews import victory_message
from hexwright_engine.rules.campaign.plan import TurnPlan
from hexwright_engine.rules.campaign.report_news import news_and_dice
from hexwright_engine.ruleset import reporting
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.ruleset.order_text import describe_order
from hexwright_engine.text import _, join_sentences


def sections(source: ReportSource) -> list[ReportSection]:
    """Return the sections of the report."""
    context = CampaignContext(source.view)
    news, dice = news_and_dice(source)
    heading = _("What happened in turn {turn}") if len(news) > 1 else _("What happened")
    return [
        *_to_do(source, context),
        *_position(context),
        ReportSection(_("Standings"), [*_standings(context), *_goal(context)]),
        *(ReportSection(heading.format(turn=turn), items) for turn, items in news.items()),
        reporting.dice_section(dice),
    ]


def opening(source: ReportSource) -> list[ReportSection]:
    """Return the sections of the opening post, which also gives the actions' prices."""
    context = CampaignContext(source.view)
    return [
        ReportSection(_("Goals"), _goal(context)),
        ReportSection(_("The sides"), list(_standings(context))),
        ReportSection(_("What an army can do"), report_options.price_list(context.options)),
        *_position(context),
        *_to_do(source, context),
    ]


def _to_do(source: ReportSource, context: CampaignContext) -> list[ReportSection]:
    """Return the battles to fight, or else whose orders are wanted, or the result."""
    view, turn_state = context.state, context.turn_state
    if turn_state.battles:
        return _battles(context)
    if view.viewer in turn_state.listening:
        return [ReportSection("", list(_overheard(context)))]
    awaited = [side.id for side in turn_resolution.awaited_sides(context)]
    if turn_state.winners is not None or turn_state.phase != "orders" or not awaited:
        return [reporting.to_do_section(source)]
    names, own = side_titles(view, awaited), reporting.own_sides(view)
    lead = _("Orders for turn {turn}, please").format(turn=view.turn)
    if not own:
        item = ReportItem(reporting.with_full_stop(names), lead)
    elif own[0] in awaited:
        plan = TurnPlan(view, own[0])
        text = _("You have {left} of {budget} AP left.") if plan.steps else _("You have {left} AP.")
        item = ReportItem(text.format(left=plan.ap_left, budget=plan.budget), lead, rule="C11")
    else:
        item = ReportItem(_("Waiting for {names}.").format(names=names))
    return [ReportSection("", [item])]


def _overheard(context: CampaignContext) -> Iterator[ReportItem]:
    view = context.state
    text = _("You have overheard orders, and may add attacks: {left} AP left.")
    yield ReportItem(text.format(left=TurnPlan(view, view.viewer).ap_left), rule="C18")
    for spy in context.turn_state.spies[view.viewer]:
        heard = join_sentences(*event_text.overheard(spy.heard, view))
        yield ReportItem(heard, view.side_title(spy.victim))


def _battles(context: CampaignContext) -> list[ReportSection]:
    """Return the battles to fight and those that may follow, the reader's own first."""
    view, to_fight = context.state, []
    for battle in sorted(
        context.turn_state.battles, key=lambda b: view.viewer not in (b.attacker, b.defender)
    ):
        attacker, defender, *rest = (each.text for each in battle_sheets.terms(context, battle))
        to_fight.append(
            ReportItem(
                _("{attacker} against {defender}.").format(
                    attacker=view.side_title(battle.attacker),
                    defender=view.side_title(battle.defender),
                ),
                engagements.battle_title(context, battle),
                (attacker, defender, join_sentences(*rest)),
                RULE_NUMBERS[battle.verb],
            )
        )
    possible = [
        ReportItem(each.lines[0], each.title, (join_sentences(*each.lines[1:]),), "C25")
        for each in sorted(
            battle_sheets.possible_battles(context),
            key=lambda each: view.viewer not in (each.attacker, *each.defenders),
        )
    ]
    return [
        ReportSection(_("Battles to fight"), to_fight),
        ReportSection(_("Battles that may follow"), possible),
    ]


def _position(context: CampaignContext) -> Iterator[ReportSection]:
    """Yield the reader's armies and troops, and the hexes with something to know about them."""
    view, turn_state = context.state, context.turn_state
    for side in reporting.own_sides(view):
        plan = TurnPlan(view, side)
        may_order = side in turn_state.listening or (
            turn_state.phase == "orders"
            and turn_state.winners is None
            and any(each.id == side for each in turn_resolution.awaited_sides(context))
        )
        armies = [_army(context, plan, army, may_order) for army in context.armies(side)]
        yield ReportSection(_("Your armies"), armies)
    yield ReportSection(_("Troops on their way"), list(_troops(context)))
    specials = sorted(context.specials(), key=lambda s: context.owners.get(s.at) != view.viewer)
    yield ReportSection(_("Special hexes"), [_special(context, each) for each in specials])
    yield ReportSection(_("Still in force"), list(_lasting_effects(context)))


def _army(context: CampaignContext, plan: TurnPlan, army: Unit, may_order: bool) -> ReportItem:
    view = context.state
    notes = (note.text for note in cards.unit_notes(context, army))
    status = join_sentences(_place(context, army), cards.size_text(context, army), *notes)
    orders = [step.order for step in plan.steps if step.army == army.id]
    orders += [
        action.order
        for action in context.turn_state.queue
        if action.order["side"] == army.side and action.order.cell("at") == army.at
    ]
    lines = [describe_order(order, view) for order in orders]
    if may_order:
        lines += report_options.army_options(plan, army)
    return ReportItem(status, unit_name(view, army), tuple(lines))


def _place(context: CampaignContext, unit: Unit) -> str:
    """Return where a unit is, if it has a name of its own. Any other name says so already."""
    place = _("In {cell}").format(cell=context.grid.name(unit.at)) + "."
    return place if context.value(unit, "name") else ""


def _troops(context: CampaignContext) -> Iterator[ReportItem]:
    view = context.state
    for troops in sorted(context.turn_state.troops, key=lambda each: (each.arrives, each.at)):
        text = _("Size 1 more in {cell}, in turn {turn}.")
        if troops.arrives <= context.turn:
            text = _("Size 1 more in {cell}, as soon as there is room.")
        side = view.side_title(troops.side) if view.viewer == GM else ""
        cell = context.grid.name(troops.at)
        yield ReportItem(text.format(cell=cell, turn=troops.arrives), side, rule="C16")


def _special(context: CampaignContext, special: Unit) -> ReportItem:
    notes = (note.text for note in cards.unit_notes(context, special))
    text = join_sentences(_place(context, special), *notes)
    return ReportItem(text, unit_name(context.state, special), rule="C5")


def _lasting_effects(context: CampaignContext) -> Iterator[ReportItem]:
    view, name, turn_state = context.state, context.grid.name, context.turn_state
    binds_all = context.options.ban_binds_all
    longest = {
        (ban.at, "" if binds_all else ban.side): ban
        for ban in sorted(turn_state.bans, key=lambda ban: (ban.at, ban.until))
    }
    for ban in longest.values():
        text = _("{at} cannot be conquered until turn {turn}.")
        if not binds_all:
            text = _("{side} cannot conquer {at} until turn {turn}.")
        text = text.format(side=view.side_title(ban.side), at=name(ban.at), turn=ban.until + 1)
        yield ReportItem(text, rule=RULE_NUMBERS[ban.verb])
    for cell in turn_state.cuts:
        text = _("The roads of {at} are out until it is conquered.")
        yield ReportItem(text.format(at=name(cell)), rule="C22")
    for side, cell in turn_state.scouted:
        text = _("{attacker} picks the table corner in its next attack on {at}.")
        yield ReportItem(text.format(attacker=view.side_title(side), at=name(cell)), rule="C19")


def _standings(context: CampaignContext) -> Iterator[ReportItem]:
    """Yield each side's score, the leader first, and its armies unless they are the reader's."""
    view, counts = context.state, standings.tally(context)
    for side in standings.ranked(counts):
        hexes, specials, strength = counts[side]
        if not hexes and side in context.turn_state.neutral:
            continue
        score = _("Hexes {hexes}, special hexes {specials}, strength {strength}, {ap} AP a turn.")
        ap = context.ap_budget(side)
        text = score.format(hexes=hexes, specials=specials, strength=strength, ap=ap)
        own = side in reporting.own_sides(view)
        armies = ", ".join(_army_in_brief(context, army) for army in context.armies(side))
        places = [_("Armies: {armies}.").format(armies=armies)] if armies and not own else []
        if (each := view.side(side)) and each.hq and context.has_hq(side):
            places.insert(0, _("Headquarters in {cell}.").format(cell=context.grid.name(each.hq)))
        more = (join_sentences(*places),) if places else ()
        yield ReportItem(text, ARMY_LISTS.title_with_faction(view, side), more)


def _army_in_brief(context: CampaignContext, army: Unit) -> str:
    text = _("size {size} in {cell}")
    if context.is_held(army):
        text = _("size {size} in {cell} (cannot move until turn {turn})")
    turn = context.value(army, "held_until") + 1
    text = text.format(size=context.size(army.at), cell=context.grid.name(army.at), turn=turn)
    return f"{name}: {text}" if (name := context.value(army, "name")) else text


def _goal(context: CampaignContext) -> list[ReportItem]:
    message = victory_message(context)
    is_open = message.text and context.turn_state.winners is None
    return [ReportItem(message.text, rule=message.rule)] if is_open else []
