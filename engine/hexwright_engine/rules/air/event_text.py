"""Events and tests as sentences."""

from typing import Any

from hexwright_engine.model.events import Event
from hexwright_engine.model.fields import Values
from hexwright_engine.model.phrases import roll_text, side_titles, with_names
from hexwright_engine.model.state import State
from hexwright_engine.rules.air import d20
from hexwright_engine.rules.air.disclosure import disclosure_of_unit, is_disclosed
from hexwright_engine.rules.air.final_report import outcome_text
from hexwright_engine.rules.air.goal_text import goal_text
from hexwright_engine.rules.air.goals import goals_of
from hexwright_engine.rules.air.options import CRITICALS
from hexwright_engine.rules.air.tables import FATES, figure_name
from hexwright_engine.rules.air.weapons import weapon_name
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.text import N_, _

_SENTENCES = {
    "flew": N_(
        "{unit} flies from {start} to {to}: facing {facing}, altitude {altitude}, speed {speed}."
    ),
    "no-order": N_("{unit} has no order, and flies straight on (A6)."),
    "travelled": N_("{unit} moves from {start} to {to}."),
    "partial-result": N_("The GM gives {unit} a partial result (A40)."),
    "returned": N_("{unit} leaves the map and is back in {to}, facing {facing} (A16)."),
    "withdrew": N_("{unit} leaves the battle (A16)."),
    "arrived": N_("{unit} arrives in {at}."),
    "stalled": N_("{unit} stalls ({rule})."),
    "recovered": N_("{unit} recovers: facing {facing}, altitude {altitude}, speed {speed} (A15)."),
    "fell": N_("{unit} falls to altitude {altitude} (A15)."),
    "detected": N_("{unit} is detected in {at} by {sides} (A34)."),
    "lost": N_("{unit} is lost from sight of {sides} (A34)."),
    "dropped": N_("{unit}'s order is no longer possible, and is dropped."),
    "attack-dropped": N_("{unit}'s attack is not possible after that move, and is dropped."),
    "attacks": N_("{unit} attacks {target} with {weapon}."),
    "returns-fire": N_("{unit} fires back at {target} (A27)."),
    "missile-away": N_("{unit}'s {weapon} is on its way to {target}."),
    "missile-failed": N_("The launch fails, and the missile is spent."),
    "missile-hit": N_("{launcher}'s {weapon} hits {unit}."),
    "damage": N_("{unit} takes {amount} damage, and has {health} left."),
    "critical": N_("Critical hit on {unit}, with a roll of {roll}: {entry} (A31)."),
    "store-lost": N_("{unit} loses one {weapon}."),
    "dogfight": N_(
        "{unit} closes with {target} in a dogfight in {at}, at altitude {altitude} (A21)."
    ),
    "left-dogfight": N_(
        "{unit} comes out of the dogfight in {to}: facing {facing}, speed {speed} (A22)."
    ),
    "won-dogfight": N_("{unit} wins the dogfight in {to}: facing {facing}, speed {speed} (A22)."),
    "ejected": N_("The pilot of {unit} ejects (A32)."),
    "ejection": N_("{unit}'s ejection: rolls {roll} − luck {luck} = {result}."),
    "emp": N_("An EMP goes off over {at}, with a radius of {radius} (A33)."),
    "emp-hit": N_(
        "{unit} loses radar, EW and guided stores; manoeuvre is now {manoeuvre}, "
        "and acceleration {acceleration}."
    ),
    "placed": N_("{unit} is placed in {at} (A37)."),
    "approach": N_("{sides} picks its approach: {name} (A37)."),
    "pilot": N_("{pilot} flies {unit}."),
    "fate": N_("The GM tells the fate of {pilot}: {fate} (A32)."),
    "ruling": N_("The GM rules on {unit}."),
    "hidden-modifier": N_("That roll had a hidden modifier of {amount}."),
    "unmodified": N_("A launch takes no modifier ({rule})."),
    "goal-met": N_("Goal met: {goal}"),
    "goal-failed": N_("Goal failed: {goal}"),
}
_CONCEALED = {
    "damage": N_("{unit} is hit."),
    "critical": N_("{unit} takes a critical hit (A31)."),
    "emp-hit": N_("{unit} loses radar, EW and guided stores."),
}
"""The sentences for a unit whose values are not told."""
_OTHER_UNITS_TERMS = ("missile", "their-manoeuvre")
"""The terms of a sum that are hidden values of its target or its launcher."""
_BY_CAUSE = {
    "supersonic": N_("{unit} is supersonic at altitude 1 and breaks up in {at} (A11)."),
    "terrain": N_("{unit} crashes in {at} (A12)."),
    "stall": N_("{unit} falls to the ground in {at} (A15)."),
    "damage": N_("{unit} is destroyed in {at} (A31)."),
    "abandoned": N_("{unit} is lost in {at}."),
    "target-gone": N_("{unit} does not attack: its target is no longer there."),
    "target-in-dogfight": N_("{unit} does not attack: its target is now in a dogfight."),
    "launcher": N_("{launcher}'s {weapon} misses {unit} by itself: its launcher is gone (A30)."),
    "sector": N_("{launcher}'s {weapon} misses by itself: {unit} has left its sector (A30)."),
    "stratosphere": N_("{launcher}'s {weapon} cannot follow {unit} into the stratosphere (A13)."),
}
_ATTEMPTS = {
    "terrain": N_("{unit} follows the terrain"),
    "speed": N_("{unit} forces its speed"),
    "stall": N_("{unit} fights the stall"),
    "aerobatics": N_("{unit} tries a figure, {figure}"),
    "attack": N_("{unit}'s {weapon} at {target}"),
    "evasion": N_("{unit} against {launcher}'s {weapon}"),
    "critical": N_("Critical damage to {unit}"),
    "ejection": N_("{unit}'s ejection"),
}


def display_values(facts: Values, view: State) -> dict[str, Any]:
    """Return an event's values with ids, hexes and keys replaced by their display names."""
    values = with_names(facts, view, ("start", "to", "at"))
    for key in values.keys() & {"unit", "target", "launcher"}:
        values[key] = unit_name(view, values[key])
    if "weapon" in values:
        several = f" × {values['count']}" if values.get("count", 1) > 1 else ""
        values["weapon"] = weapon_name(values["weapon"]) + several
    if "figure" in values:
        aim = f" ({values['aim']})" if values["aim"] else ""
        values["figure"] = figure_name(values["figure"]) + aim
    if "entry" in values:
        values["entry"] = _(CRITICALS[values["entry"]]).lower()
    if "fate" in values:
        values["fate"] = _(FATES[values["fate"]]).lower()
    if "sides" in values:
        values["sides"] = side_titles(view, values["sides"])
    if "goal" in values:
        goal = next((each for each in goals_of(view) if each.name == values["goal"]), None)
        values["goal"] = goal_text(view, goal) if goal else values["goal"]
    return values


def describe_event(event: Event, view: State) -> str:
    """Return an event as a sentence."""
    code, values = event.code.removeprefix("air."), display_values(event.values, view)
    if code == "test":
        return test_text(event.values, view)
    if code == "over":
        return outcome_text(view, event["winners"])
    if code == "modifier":
        return modifier_text(event.values, view)
    if code in _CONCEALED and not is_disclosed(view, event["unit"]):
        untold = code == "critical" and disclosure_of_unit(view, event["unit"]) == "none"
        return "" if untold else _(_CONCEALED[code]).format(**values)
    if code == "hidden-modifier":
        values["amount"] = d20.format_signed(values["amount"])
    return _(_BY_CAUSE[values["cause"]] if "cause" in values else _SENTENCES[code]).format(**values)


def modifier_text(facts: Values, view: State) -> str:
    """Return the sentence for a GM's modifier."""
    text = _("The GM adds {amount} to {unit}'s next roll")
    if facts["hidden"]:
        text = _("The GM adds a hidden {amount} to {unit}'s next roll")
    text = text.format(
        amount=d20.format_signed(facts["amount"]), unit=unit_name(view, facts["unit"])
    )
    return (
        f"{text}: {_(d20.PURPOSES[facts['purpose']]).lower()}." if facts["purpose"] else f"{text}."
    )


def attempt_text(facts: Values, view: State) -> str:
    """Return what a roll is for, with its sum if it has one."""
    attempt = _(_ATTEMPTS[facts["purpose"]]).format(**display_values(facts, view))
    if "terms" in facts and _is_sum_disclosed(facts, view):
        return f"{attempt}: {d20.format_terms(facts['terms'])}"
    return attempt


def _is_sum_disclosed(facts: Values, view: State) -> bool:
    """Return whether a sum holds no hidden value. Its total alone would give one away."""
    units = [facts["unit"]] if "unit" in facts else []
    if any(name in _OTHER_UNITS_TERMS for name, _value in facts["terms"]):
        units += [facts[key] for key in ("target", "launcher") if key in facts]
    return all(is_disclosed(view, name) for name in units)


def test_text(facts: Values, view: State) -> str:
    """Return the sentence for a test, with its roll and result."""
    roll = roll_text(facts, facts["modifier"] + facts.get("hidden", 0))
    result = _("success") if facts["passed"] else _("failure")
    if facts["overruled"]:
        result = _("{result}, by the GM's word").format(result=result)
    if not _is_sum_disclosed(facts, view):  # A few rolls and their results would tell the sum.
        return _("{attempt}: {result} ({rule}).").format(
            attempt=attempt_text(facts, view), result=result, rule=facts["rule"]
        )
    return _("{attempt}, rolls {roll}: {result} ({rule}).").format(
        attempt=attempt_text(facts, view), roll=roll, result=result, rule=facts["rule"]
    )
