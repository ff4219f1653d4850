"""Builds the battle sheets that players take to the table, and the GM's result forms (C25)."""

from hexwright_engine.model.decisions import Choice
from hexwright_engine.model.fields import Field
from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import make_order
from hexwright_engine.model.overviews import Overview, OverviewRow
from hexwright_engine.model.state import GM, State
from hexwright_engine.rules.campaign import battle_resolution, engagements, turn_resolution
from hexwright_engine.rules.campaign.actions import RULE_NUMBERS
from hexwright_engine.rules.campaign.army_lists import ARMY_LISTS
from hexwright_engine.rules.campaign.context import CampaignContext
from hexwright_engine.rules.campaign.turn_state import Battle
from hexwright_engine.ruleset.engagements import BattleResult
from hexwright_engine.ruleset.gm_orders import REASON
from hexwright_engine.text import N_, _, join_sentences

SIZE_NAMES = (N_("Patrol"), N_("Attack Force"), N_("Army"), N_("Main Force"))  # C7
_SCENARIOS = {
    "recon": N_("Recon"),
    "sabotage": N_("Sabotage"),
    "conquer": N_("Cleanse"),
    "cut": N_("Secure and Control"),
}


def battles_overview(context: CampaignContext) -> Overview:
    """Return the overview with a sheet for each waiting battle."""
    sheets = tuple(_sheet(context, battle) for battle in context.turn_state.battles)
    nothing = OverviewRow(messages=(Message(_("Battles to be fought will be listed here.")),))
    urgent = bool(sheets) and turn_resolution.next_action(context) is None
    return Overview(sheets or (nothing,), urgent=urgent, lists_battles=True)


def _sheet(context: CampaignContext, battle: Battle) -> OverviewRow:
    view, name = context.state, context.grid.name

    def force(side: str, size: int) -> str:
        text = _("{side}: {list}, size {size}, {points} points")
        points = context.options.list_limits[size - 1][0]
        who = ARMY_LISTS.title_with_faction(view, side)
        return text.format(side=who, list=_(SIZE_NAMES[size - 1]), size=size, points=points)

    corner = (
        _("{side} picks the table corner, having won a recon.")
        if battle.corner
        else _("Corners as the scenario says.")
    )
    messages = (
        Message(
            _("Scenario: {name}").format(name=_(_SCENARIOS[battle.verb])), RULE_NUMBERS[battle.verb]
        ),
        Message(
            _("Attacking from {cell}, {force}").format(
                cell=name(battle.start), force=force(battle.attacker, battle.forces[0])
            )
        ),
        Message(_("Defending, {force}").format(force=force(battle.defender, battle.forces[1]))),
        Message(
            _("Defences for the defender to place: {count}").format(count=battle.defences), "C15"
        ),
        Message(corner.format(side=view.side_title(battle.attacker))),
        Message(_("If rolled: {chance}% to the attacker").format(chance=battle.chance), "C23"),
    )
    heading, key = (
        engagements.battle_title(context, battle),
        engagements.battle_key(context.turn, battle),
    )
    choices = _result_choices(view, battle) if view.viewer == GM else ()
    return OverviewRow(
        heading, messages, choices, battle.at, view.side_colour(battle.attacker), key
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
    label = _("Destroyed of {side}, %")
    losses = (
        Field(f"losses.{index}", label.format(side=title), default=result.losses[index], high=100)
        for index, title in enumerate(titles.values())
    )
    winner = "attacker" if result.attacker_won else "defender"
    return Field("winner", N_("Winner"), "choice", winner, choices=titles), *losses, REASON


def result_choice(view: State, key: str, result: BattleResult | None) -> Choice:
    """Return the GM's form for a battle's result, filled in if the battle was played out."""
    context = CampaignContext(view)
    battle = next(
        b for b in context.turn_state.battles if engagements.battle_key(context.turn, b) == key
    )
    if result:
        titles = list(_side_titles(view, battle).values())
        won = _("As it was fought, {side} wins.").format(side=titles[not result.attacker_won])
        cost = _("{side} lost {percent}%, which takes {lost} off its army's size.")
        costs = (
            cost.format(
                side=side,
                percent=share,
                lost=battle_resolution.size_lost(context.options, size, share),
            )
            for side, size, share in zip(titles, battle.forces, result.losses, strict=True)
        )
        text = join_sentences(won, *costs)
    else:
        text = _("The battle has not been decided. Say who wins, and what each side has lost.")
    return Choice(
        _("Result: {battle}").format(battle=engagements.battle_title(context, battle)),
        make_order("gm-battle", at=battle.at, fought=True),
        Message(text, "C24"),
        _result_fields(view, battle, result),
    )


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
        Choice(_("Result…"), order, asks=_result_fields(view, battle)),
        Choice(_("Roll it"), order.with_args(winner="roll")),
        *forfeits,
    )
