"""A wargame's events as sentences and motions."""

from collections.abc import Sequence

from hexwright_engine.model.disclosure import disclosure_of
from hexwright_engine.model.display import Motion
from hexwright_engine.model.events import Event
from hexwright_engine.model.phrases import roll_text, side_titles, with_names
from hexwright_engine.model.state import State
from hexwright_engine.rules.wargame.attack_preview import result_meaning, shift_cause, sum_text
from hexwright_engine.rules.wargame.combat_table import CombatTable
from hexwright_engine.rules.wargame.options import MOVE
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.text import N_, _, join_sentences

# A counter's name may be singular or plural, so no verb agrees with it.
_SENTENCES = {
    "move": N_("{units}: moved from {start} to {end}."),
    "retreat": N_("{units}: retreated from {start} to {end}."),
    "advance": N_("{units}: advanced into {end}."),
    "enter": N_("{units}: entered the map at {end}."),
    "exit": N_("{unit}: left the map from {at}."),
    "meets": N_("A hidden enemy ends the move in {at} (W17)."),
    "found": N_("{unit}: found in {at}."),
    "takes": N_("{side} takes {at}."),
    "reduced": N_("{unit}: lost a step, and turned over."),
    "eliminated": N_("{unit}: eliminated in {at}."),
    "trapped": N_("{unit}: unable to retreat from {at}, and eliminated (W13)."),
    "stays": N_("{side} does not advance."),
    "ruling": N_("For the GM to carry out: {text} (W12)."),
    "illegal": N_("Against the rules, and played all the same: {why} ({rule})"),
}


def _names(view: State, units: Sequence[str]) -> str:
    """Return the units' names. One that has gone back into the fog since has none."""
    return ", ".join(
        unit_name(view, unit)
        if unit in view.units or unit in view.former_names
        else _("Unknown unit")
        for unit in units
    )


def result_text(view: State, winners: Sequence[str]) -> str:
    """Return the sentence that says who has won."""
    return (
        _("{side} wins.").format(side=side_titles(view, winners)) if winners else _("It is a draw.")
    )


def describe_event(event: Event, view: State) -> str:
    """Return one of the wargame's events as a sentence."""
    code = event.code.removeprefix("wargame.")
    facts = with_names(event.values, view, ["at"], ["side"])
    if "unit" in facts:
        facts["unit"] = _names(view, [event["unit"]])
    if "units" in facts:
        facts["units"] = _names(view, event["units"])
    if path := facts.get("path"):
        facts["start"], facts["end"] = (view.board.grid.name(tuple(path[i])) for i in (0, -1))
    match code:
        case "over":
            return result_text(view, event["winners"])
        case "attack":
            return join_sentences(attack_text(event, view), dice_text(event, view))
        case "stays" if event.values.get("after_others"):
            text = _("{side} advances no more units.")
        case "phase-ends":
            text = (
                _("{side} ends the movement phase.")
                if event["kind"] == MOVE
                else _("{side} ends the combat phase.")
            )
        case _:
            text = _(_SENTENCES[code])
    return text.format(**facts)


def attack_text(event: Event, view: State) -> str:
    """Return who attacked whom, and with what result."""
    text = _("{side} attacks {defenders} in {at} with {units}: {result} ({meaning}).").format(
        side=view.side_title(event["side"]),
        defenders=_names(view, event["defenders"]),
        at=view.board.grid.name(event.cell("at")),
        units=_names(view, event["units"]),
        result=event["result"],
        meaning=result_meaning(CombatTable.of(view), event["result"]),
    )
    overruled = _("The GM has overruled the table's {result}.").format(result=event["overruled"])
    return join_sentences(text, overruled if event["overruled"] else "")


def dice_text(event: Event, view: State) -> str:
    """Return an attack's sums and roll; or nothing, if they would tell values that are withheld."""
    if any(disclosure_of(view, event[key]) != "exact" for key in ("side", "enemy")):
        return ""
    shifts = [(shift_cause(cause, name), columns) for cause, name, columns in event["shifts"]]
    strengths = event["attack"], event["defence"]
    sums = sum_text(CombatTable.of(view), *strengths, event["reached"], shifts, event["column"])
    return _("{sums}; the roll is {roll}.").format(
        sums=sums, roll=roll_text(event.values, event["modifier"])
    )


def motion(event: Event, view: State) -> Motion | None:
    """Return a move along its path, or an attack as a shot."""
    if len(path := event.values.get("path", ())) > 1:
        return Motion(tuple((column, row) for column, row in path), event["units"][0])
    if event.code == "wargame.attack" and (unit := view.units.get(event["units"][0])):
        effects = CombatTable.of(view).effects(event["result"])
        return Motion((unit.at, event.cell("at")), hit=any(not e.on_attackers for e in effects))
    return None
