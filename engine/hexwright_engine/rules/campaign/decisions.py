"""Lists what the campaign is waiting for, and from whom."""

from hexwright_engine.model.decisions import Choice, Decision, Pause
from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import make_order
from hexwright_engine.model.state import GM, State
from hexwright_engine.rules.campaign import engagements, turn_resolution
from hexwright_engine.rules.campaign.context import CampaignContext
from hexwright_engine.rules.campaign.plan import TurnPlan
from hexwright_engine.rules.campaign.turn_state import TurnState
from hexwright_engine.ruleset.handing_in import hand_in_choice
from hexwright_engine.ruleset.order_text import describe_order
from hexwright_engine.text import _, ngettext


def phase(view: State) -> str:
    """Return the name of the current phase."""
    turn_state = TurnState.of(view)
    if turn_state.winners is not None:
        return _("The campaign is over")
    names = {"orders": _("Orders"), "spying": _("Eavesdropping"), "resolving": _("Resolution")}
    return _("Battles") if turn_state.battles else names[turn_state.phase]


def decisions(view: State) -> list[Decision]:
    """Return the decisions that the game is waiting for."""
    context = CampaignContext(view)
    turn_state = context.turn_state
    if turn_state.winners is not None:
        return []
    writing = (
        [side.id for side in turn_resolution.awaited_sides(context)]
        if turn_state.phase == "orders"
        else turn_state.listening
    )
    if writing:
        return [
            Decision(side, _prompt(view, side), (hand_in_choice(view, side),)) for side in writing
        ]
    go_on = make_order("done", who=GM)
    if view.viewer != GM:
        return [Decision(GM, "", (Choice(_("Play on"), go_on),), notice=_battle_notice(context))]
    if action := turn_resolution.next_action(context):
        prompt = _("Next: {order} Actions left: {count}.").format(
            order=describe_order(action.order, view), count=len(turn_state.queue)
        )
        choices = Choice(_("Next action"), make_order("gm-next")), Choice(_("All the rest"), go_on)
        return [Decision(GM, prompt, choices, pause=Pause(f"actions of turn {view.turn}", go_on))]
    if count := len(turn_state.battles):
        prompt = ngettext(
            "{count} battle is to be fought. Settle it under Battles.",
            "{count} battles are to be fought. Settle them under Battles, in any order.",
            count,
        )
        return [Decision(GM, prompt.format(count=count), _all_battles_choices())]
    if turn_state.phase == "resolving":
        return [Decision(GM, _("Nothing is left to settle."), (Choice(_("End turn"), go_on),))]
    return [Decision(GM, _("Nobody has orders to hand in."), (Choice(_("Play on"), go_on),))]


def _all_battles_choices() -> tuple[Choice, ...]:
    """Return the GM's choices that decide every waiting battle at once."""
    menu = _("Forfeit all")
    warning = Message(
        _("Dice will decide every battle that is left, and none will be fought at the table."),
        tone="fatal",
    )
    return (
        Choice(_("To the attackers"), make_order("gm-battles", winner="attacker"), menu=menu),
        Choice(_("To the defenders"), make_order("gm-battles", winner="defender"), menu=menu),
        Choice(_("Roll all that are left"), make_order("gm-battles", winner="roll"), warning),
    )


def _battle_notice(context: CampaignContext) -> str:
    """Return the sentence that sends the viewer to their battles, if they have any."""
    own = [
        engagements.battle_title(context, battle)
        for battle in context.turn_state.battles
        if context.state.viewer in (battle.attacker, battle.defender)
    ]
    text = ngettext(
        "You have a battle to fight: {battles}. Tell the GM the result.",
        "You have battles to fight: {battles}. Tell the GM the results.",
        len(own),
    )
    return text.format(battles=", ".join(own)) if own else ""


def _prompt(view: State, side: str) -> str:
    if view.viewer != side:
        return _("Choose an army to give it an order.")
    plan = TurnPlan(view, side)
    if plan.is_adding:
        return _("You have overheard orders, and may add attacks: {left} AP left.").format(
            left=plan.ap_left
        )
    text = _("Choose an army to give it an order. {left} of {budget} AP left.")
    return text.format(left=plan.ap_left, budget=plan.budget)
