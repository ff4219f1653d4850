"""Describes a skirmish's events as sentences, and as motions to animate."""

from typing import Any

from hexwright_engine.model.display import Motion
from hexwright_engine.model.events import Event
from hexwright_engine.model.phrases import roll_text, side_titles, with_names
from hexwright_engine.model.state import State
from hexwright_engine.rules.skirmish.abilities import ATTACK, OPPORTUNITY, ability_name, rule_of
from hexwright_engine.rules.skirmish.attack_sums import Term, added_text, terms_text
from hexwright_engine.rules.skirmish.disclosure import is_disclosed
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.text import N_, _

_SENTENCES = {
    "initiative": N_("The sides roll for who starts: {rolls} (S26)."),
    "starts": N_("{side} starts the round."),
    "defers": N_("{side} lets {first} start the round (S26)."),
    "placed": N_("{unit} is placed at {to}."),
    "built": N_("{unit} is built at {to} (S29)."),
    "deploys": N_("{side} comes on in the corner at {to} (S29)."),
    "scouts": N_("{unit} scouts {to}: {done} of {needed} (S28)."),
    "plants": N_("{unit} plants a charge at {to}: {done} of {needed} (S28)."),
    "stands": N_("{unit} stands."),
    "moves": N_("{unit} moves from {start} to {to}."),
    "door-opens": N_("A door opens (S26)."),
    "door-closes": N_("A door closes (S26)."),
    "uses": N_("{unit} uses {ability} ({rule}). Force points left: {left}."),
    "saved": N_("{unit} rolls {roll} for {ability}, needing {need}: success ({rule})."),
    "unsaved": N_("{unit} rolls {roll} for {ability}, needing {need}: failure ({rule})."),
    "stunned": N_("{unit} is stunned, and loses its activation."),
    "draws-fire": N_("{unit} draws {target}'s fire (S13)."),
    "hurt": N_("{unit} takes {amount} damage, and has {health} left."),
    "defeated": N_("{unit} takes {amount} damage, and is defeated."),
}
_WITHOUT_VALUES = {
    "uses": N_("{unit} uses {ability} ({rule})."),
    "hurt": N_("{unit} is wounded."),
    "defeated": N_("{unit} is defeated."),
}


def result_text(view: State, winners: list[str]) -> str:
    """Return the sentence that says who has won."""
    if not winners:
        return _("The skirmish is over: a draw (S27).")
    return _("The skirmish is over. Victory: {side} (S27).").format(side=side_titles(view, winners))


def describe_event(event: Event, view: State) -> str:
    """Return an event as a sentence."""
    code = event.code.removeprefix("skirmish.")
    values = with_names(event.values, view, ("start", "to"), ("side", "first"))
    units = {key: values[key] for key in ("unit", "target") if key in values}
    values.update({key: unit_name(view, unit) for key, unit in units.items()})
    exact = is_disclosed(view, *units.values())
    if code == "over":
        return result_text(view, values["winners"])
    if code == "attacks":
        return _attack_text(values, exact=exact)
    if code == "modifier":
        return _modifier_text(values)
    if "damage_terms" in values:
        values["amount"] = _with_terms_text(values["amount"], values["damage_terms"])
    if "own_name" in values:
        values.update(rule="S31", ability=values["own_name"])
    elif "ability" in values:
        values.update(rule=rule_of(values["ability"]), ability=ability_name(values["ability"]))
    if "rolls" in values:
        values["rolls"] = ", ".join(
            f"{view.side_title(side)} {roll}" for side, roll in values["rolls"]
        )
    if "roll" in values:
        values["roll"] = roll_text(values)
    sentences = _SENTENCES if exact else _SENTENCES | _WITHOUT_VALUES
    return _(sentences[code]).format(**values)


def _with_terms_text(total: int, terms: list[Term]) -> str:
    """Return a total with the bonuses that are counted in it, as in "20 (Fury +10)"."""
    listed = ", ".join(f"{name} {amount:+}" for name, amount in terms)
    return f"{total} ({listed})" if terms else str(total)


def _modifier_text(values: dict[str, Any]) -> str:
    if not values["amount"]:
        return _("{unit} has no modifier any more (S32).").format(**values)
    if values["reason"]:
        return _("{unit} takes a modifier of {amount:+} to attack: {reason} (S32).").format(
            **values
        )
    return _("{unit} takes a modifier of {amount:+} to attack (S32).").format(**values)


def _attack_text(values: dict[str, Any], *, exact: bool) -> str:
    if values["ability"] == OPPORTUNITY:
        attempt = _("{unit} has an attack of opportunity on {target}")
    elif values["ability"] == ATTACK:
        attempt = _("{unit} attacks {target}")
    else:
        attempt = _("{unit} attacks {target} with {name}")
        values = {**values, "name": ability_name(values["ability"])}
    hit = _("a hit, for double") if values["roll"] == 20 else _("a hit")
    result = hit if values["hit"] else _("a miss")
    if not exact:
        text = _("{attempt}: {result} (S27).")
        return text.format(attempt=attempt.format(**values), result=result)
    defence = _with_terms_text(values["defence"], values.get("defence_terms", []))
    if values["cover"]:
        defence = _("{defence} with cover").format(defence=defence)
    added = values.get("attack_terms", [])
    attack = values["attack"] - sum(amount for _name, amount in added)
    return _(
        "{attempt}: rolls {roll} {attack} = {total} against {defence}, {result} (S27)."
    ).format(
        attempt=attempt.format(**values),
        roll=roll_text(values),
        attack=added_text(attack) + terms_text(added),
        total=values["roll"] + values["attack"],
        defence=defence,
        result=result,
    )


def motion(event: Event) -> Motion | None:
    """Return the motion that animates an event, or None if it has none."""
    match event.code.removeprefix("skirmish."):
        case "moves":
            return Motion(tuple((c, r) for c, r in event["path"]), event["unit"])
        case "attacks":
            return Motion((event.cell("start"), event.cell("at")))
        case "hurt" | "defeated":
            return Motion((event.cell("at"),), hit=True)
    return None
