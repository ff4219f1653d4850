"""Describes events, orders, prices and odds as text."""

from hexwright_engine.model.disclosure import disclosure_of
from hexwright_engine.model.events import Event
from hexwright_engine.model.orders import Order
from hexwright_engine.model.phrases import roll_text, side_titles
from hexwright_engine.model.state import GM, State
from hexwright_engine.rules.campaign.actions import Odds, Price
from hexwright_engine.rules.campaign.options import ACTION_LABELS
from hexwright_engine.rules.campaign.refusals import describe_refusal, facts_with_names
from hexwright_engine.ruleset import order_text
from hexwright_engine.text import N_, _, join_sentences

_SENTENCES = {
    "drawn": N_("The player order: {sides} (C10)."),
    "no-orders": N_("{side} gave no orders."),
    "moved": N_("{side} moves size {size} from {start} to {to}."),
    "took": N_("{side} moves size {size} from {start} to {to}, and takes it."),
    "merged": N_("{side} moves size {size} from {start} to {to}, making size {total}."),
    "base": N_("{side} builds a base in {at}."),
    "defence": N_("{side} builds a defence in {at}, which now has {count}."),
    "road": N_("{side} builds a road from {to} to {at}."),
    "troops": N_("{side} raises troops for {at}. They arrive in turn {turn} (C16)."),
    "arrived": N_("Troops reach {at}, held by {side}: size {size}."),
    "troops-wait": N_("The troops for {at} do not fit, and wait (C6)."),
    "troops-lost": N_("The troops on their way to {at} are lost with it (C16)."),
    "defences-lost": N_("With no troops left in {at}, its defences are lost (C15)."),
    "unheard": N_(
        "{side} eavesdrops on {victim}: {roll} against {chance}, and hears nothing (C18)."
    ),
    "heard": N_("{side} eavesdrops on {victim}: {roll} against {chance}, and succeeds."),
    "lost": N_("{side} loses an action, and its {ap} AP: {verb} from {at}."),
    "dropped": N_("An order no longer stands, and is dropped: {verb} from {at}."),
    "battle": N_(
        "{verb} of {at}: {attacker} attacks {defender} from {start}, size {mine} against {theirs}."
    ),
    "unopposed": N_("{verb} of {at}: {attacker} from {start} meets no army of {defender}."),
    "rolled": N_(
        "The battle for {at} is rolled: {roll}, where the attacker needs less than {chance}."
    ),
    "decided": N_("{winner} wins the battle for {at}."),
    "forfeited": N_("{winner} wins the battle for {at} by forfeit."),
    "tied": N_("The battle for {at} is a draw, and {defender} keeps the hex."),
    "called-off": N_("The battle for {at} is called off."),
    "losses": N_("{side} loses {percent}% of its force from {at}, leaving size {left} (C24)."),
    "banned": N_("{at} cannot be conquered until turn {turn}."),
    "held": N_("The army of {side} in {at} cannot move until turn {turn} (C21)."),
    "won-recon": N_("{attacker} picks the table corner in its next attack on {at} (C19)."),
    "won-sabotage": N_("The defences and structures in {at} are destroyed (C20)."),
    "won-cut": N_("The roads of {at} are out until it is conquered (C22)."),
    "conquered": N_("{attacker} takes {at} (C21)."),
    "retreated": N_("{side} retreats from {start} to {to}."),
    "trapped": N_("The army of {side} in {at} has nowhere to retreat, and is destroyed."),
    "joined": N_("{side} joins the campaign, with its headquarters in {at}."),
    "replaced": N_("{name} now plays {side}."),
    "neutral": N_("{side} turns neutral."),
    "resumed": N_("{side} is back in the campaign."),
    "removed": N_("{side} leaves the campaign."),
}
_HEAVY_LOSSES = 50
"""The percent of a force from which its losses are called heavy."""
_TERMS = {
    "march": N_("move"),
    "off-road": N_("no road"),
    "terrain": N_("terrain"),
    "special": N_("special hex"),
}


def describe_event(event: Event, view: State) -> str:
    """Return one of the campaign's events as a sentence."""
    code, values = event.code.removeprefix("campaign."), facts_with_names(event.values, view)
    if code == "over":
        return describe_result(view, values["winners"])
    if "verb" in values:
        values["verb"] = _(ACTION_LABELS[values["verb"]])
    if "forces" in values:
        values["mine"], values["theirs"] = values["forces"]
    if "sides" in values:
        values["sides"] = side_titles(view, values["sides"])
    if "roll" in values:
        values["roll"] = roll_text(values, values["modifier"])
    text = _(_sentence_for(code, event, view)).format(**values)
    if why := values.get("why"):
        reason = describe_refusal(why["code"], why["facts"], view)
        return _cited(join_sentences(text, reason), why["rule"])
    if code == "heard":
        heard = [Order(each["verb"], each["args"]) for each in values["heard"]]
        added = _("{side} may add attacks for {ap} AP.").format(**values)
        told = join_sentences(text, *overheard(heard, view), added if values["ap"] else "")
        return _cited(told, "C18")
    return text


def _cited(text: str, rule: str) -> str:
    return f"{text.removesuffix('.')} ({rule})."


def _sentence_for(code: str, event: Event, view: State) -> str:
    """Return an event's sentence, without the values that the viewer is not to be told."""
    if code == "losses" and (disclosure := disclosure_of(view, event["side"])) != "exact":
        if not event["left"]:
            return N_("The army of {side} in {at} is destroyed (C24).")
        if disclosure == "none":
            return N_("The army of {side} in {at} shrinks to size {left} (C24).")
        if event["percent"] >= _HEAVY_LOSSES:
            return N_("{side} has heavy losses in {at}, leaving size {left} (C24).")
        return N_("{side} has light losses in {at}, leaving size {left} (C24).")
    if code == "losses" and not event["left"]:
        return N_(
            "{side} loses {percent}% of its force from {at}, and the army is destroyed (C24)."
        )
    if code == "rolled" and view.disclosure != "exact" and view.viewer != GM:
        return N_("The battle for {at} is rolled.")
    return _SENTENCES[code]


def overheard(orders: list[Order], view: State) -> list[str]:
    """Return a sentence for each order that a spy has heard."""
    return [order_text.describe_order(each, view) for each in orders] or [_("There are no orders.")]


def describe_result(view: State, winners: list[str]) -> str:
    """Return the sentence that says who has won the campaign."""
    if not winners:
        return _("The campaign is over: a draw (C26).")
    return _("The campaign is over. Victory: {side} (C26).").format(
        side=view.side_title(winners[0])
    )


def describe_price(price: Price) -> str:
    """Return a price as a sum, such as "action 2 + move 2 + no road 1 = 5 AP"."""
    if len(price.terms) == 1:
        return _("{ap} AP").format(ap=price.ap)
    text = ""
    for name, ap in price.terms:
        label = _(_TERMS[name]) if name in _TERMS else _("action")
        if text or ap < 0:
            text += " − " if ap < 0 else " + "
        text += f"{label} {abs(ap)}"
    return _("{sum} = {ap} AP").format(sum=text, ap=price.ap)


def describe_odds(odds: Odds) -> str:
    """Return an attack's chance, with the sizes, defences and bonuses that make it."""
    mine, theirs = odds.forces
    if not theirs:
        return _("no army there: it wins without a roll")
    text = _("size {mine} against {theirs}: {chance}%").format(
        mine=mine, theirs=theirs, chance=odds.base_chance
    )
    if odds.chance == odds.base_chance and not odds.defences:
        return text
    parts = [_("less defences ({count})").format(count=odds.defences)] if odds.defences else []
    parts += [_("plus special hexes ({bonus})").format(bonus=odds.bonus)] if odds.bonus else []
    return f"{text}, {', '.join(parts)}: {odds.chance}%"
