"""Builds the list of waiting battles, and the GM's result forms (C25)."""

from hexwright_engine.model.decisions import Choice
from hexwright_engine.model.fields import Field
from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.model.overviews import Overview, OverviewRow
from hexwright_engine.model.state import GM, State
from hexwright_engine.rules.campaign import (
    battle_resolution,
    battle_sheets,
    engagements,
    gm_orders,
    turn_resolution,
)
from hexwright_engine.rules.campaign.context import CampaignContext
from hexwright_engine.rules.campaign.options import options_of
from hexwright_engine.rules.campaign.turn_state import Battle
from hexwright_engine.ruleset.engagements import BattleResult
from hexwright_engine.ruleset.gm_orders import REASON
from hexwright_engine.text import N_, _


def battles_overview(context: CampaignContext) -> Overview:
    """Return the overview with the terms of each waiting battle, and those that may follow."""
    rows = [_battle_row(context, battle) for battle in context.turn_state.battles]
    rows += [
        OverviewRow(
            _("May follow: {battle}").format(battle=each.title),
            tuple(map(Message, each.lines)),
            cell=each.at,
            colour=context.state.side_colour(each.attacker),
        )
        for each in battle_sheets.possible_battles(context)
    ]
    nothing = OverviewRow(messages=(Message(_("Battles to be fought will be listed here.")),))
    urgent = bool(rows) and turn_resolution.next_action(context) is None
    return Overview(tuple(rows) or (nothing,), urgent=urgent, lists_battles=True)


def _battle_row(context: CampaignContext, battle: Battle) -> OverviewRow:
    view = context.state
    rolled = Message(_("If rolled: {chance}% to the attacker").format(chance=battle.chance), "C23")
    return OverviewRow(
        engagements.battle_title(context, battle),
        (*battle_sheets.terms(context, battle), rolled),
        _result_choices(view, battle) if view.viewer == GM else (),
        battle.at,
        view.side_colour(battle.attacker),
        engagements.battle_key(context.turn, battle),
    )


def _side_titles(view: State, battle: Battle) -> dict[str, str]:
    return {
        "attacker": view.side_title(battle.attacker),
        "defender": view.side_title(battle.defender),
    }


def _result_fields(
    view: State, battle: Battle, result: BattleResult | None = None
) -> tuple[Field, ...]:
    titles, result = _side_titles(view, battle), result or BattleResult(True, (0, 0))
    points = [options_of(view).limits_for(force).points for force in battle.forces]
    losses = (
        Field(
            f"losses.{index}",
            _("Lost by {side}").format(side=title),
            default=result.losses[index],
            high=max(100, points[index]),
        )
        for index, title in enumerate(titles.values())
    )
    winner = "draw" if result.is_draw else "attacker" if result.attacker_won else "defender"
    winners = {**titles, "draw": N_("Nobody: a draw")}
    return (
        Field("winner", N_("Winner"), "choice", winner, choices=winners),
        Field("points", N_("Losses in points, not percent"), "bool", False, rule="C24"),
        *losses,
        REASON,
    )


def preview_result(view: State, order: Order) -> list[Message]:
    """Return what the losses in a battle's result would do to each army's size (C24)."""
    context = CampaignContext(view)
    battle, options = gm_orders.battle_at(context, order), context.options
    percents = gm_orders.percents_lost(options, battle, order)
    messages = []
    sides = (battle.attacker, battle.start), (battle.defender, battle.at)
    for (side, cell), force, percent in zip(sides, battle.forces, percents, strict=True):
        size = context.size(cell)
        left = max(0, size - battle_resolution.size_lost(options, force, percent))
        if left == size:
            text = _("{side} loses {percent}% of {points} points, and stays at size {size}.")
        elif left:
            text = _("{side} loses {percent}% of {points} points: size {size} becomes {left}.")
        else:
            text = _("{side} loses {percent}% of {points} points: its army is destroyed.")
        text = text.format(
            side=view.side_title(side),
            percent=percent,
            points=options.limits_for(force).points,
            size=size,
            left=left,
        )
        messages.append(Message(text, tone="plain" if left == size else "risky"))
    return messages


def result_choice(view: State, key: str, result: BattleResult | None) -> Choice:
    """Return the GM's form for a battle's result, filled in if the battle was played out."""
    context = CampaignContext(view)
    battle = engagements.battle_with_key(context, key)
    if result and result.is_draw:
        text = _("As it was fought, it is a draw.")
    elif result:
        winner = battle.attacker if result.attacker_won else battle.defender
        text = _("As it was fought, {side} wins.").format(side=view.side_title(winner))
    else:
        text = _("The battle has not been decided. Say who wins, and what each side has lost.")
    return Choice(
        _form_title(view, battle),
        make_order("gm-battle", at=battle.at, fought=True),
        Message(text, "C24"),
        _result_fields(view, battle, result),
    )


def _form_title(view: State, battle: Battle) -> str:
    name = engagements.battle_title(CampaignContext(view), battle)
    return _("Result: {battle}").format(battle=name)


def _result_choices(view: State, battle: Battle) -> tuple[Choice, ...]:
    order = make_order("gm-battle", at=battle.at)
    forfeits = (
        Choice(
            _("To {side}").format(side=title),
            order.with_args(winner=role, forfeit=True),
            menu=_("Forfeit"),
        )
        for role, title in _side_titles(view, battle).items()
    )
    return (
        Choice(
            _("Result…"), order, asks=_result_fields(view, battle), title=_form_title(view, battle)
        ),
        Choice(_("Roll it"), order.with_args(winner="roll")),
        *forfeits,
    )
