"""The result of a mission that is over: its winners, goals, losses and pilots."""

from hexwright_engine.model.phrases import side_titles
from hexwright_engine.model.results import Result
from hexwright_engine.model.state import State
from hexwright_engine.rules.air.combatants import combatant_of
from hexwright_engine.rules.air.goal_text import goal_text
from hexwright_engine.rules.air.goals import goals_of
from hexwright_engine.rules.air.pilots.overview import report_lines
from hexwright_engine.rules.air.turn_state import TurnState
from hexwright_engine.rules.air.unit_kinds import KINDS
from hexwright_engine.ruleset.names import unit_name, unit_names
from hexwright_engine.text import _, natural_sort_key


def outcome_text(view: State, winners: list[str]) -> str:
    """Return the sentence on who has won."""
    if not winners:
        return _("The battle is over: a draw.")
    return _("The battle is over. Victory: {sides}.").format(sides=side_titles(view, winners))


def final_report(view: State) -> Result | None:
    """Return the winners, goals, losses and pilots' fates, or None while the mission goes on."""
    turn_state = TurnState.of(view)
    if turn_state.winners is None:
        return None
    lines = [outcome_text(view, turn_state.winners)]
    for goal in goals_of(view):
        met = turn_state.goals.get(goal.name) == "met"
        text = _("{side} met its goal: {goal}") if met else _("{side} failed its goal: {goal}")
        lines.append(text.format(side=view.side_title(goal.side), goal=goal_text(view, goal)))
    combatants = [combatant_of(view, unit) for unit in view.sorted_units() if unit.kind in KINDS]
    for side in view.sides:
        own = [combatant for combatant in combatants if combatant.side == side.id]
        lost = [combatant.id for combatant in own if combatant.destroyed]
        left = [each.id for each in own if each.has_left and not each.destroyed]
        text = _("{side} lost: {units}.") if lost else _("{side} had no losses.")
        lines.append(text.format(side=side.title, units=unit_names(view, lost)))
        if left:
            lines.append(_("Left the battle: {units}.").format(units=unit_names(view, left)))
    for name in sorted(turn_state.ejections, key=natural_sort_key):
        text = _("Ejection of {pilot}: {result}, where lower is better (A32).")
        lines.append(text.format(pilot=unit_name(view, name), result=turn_state.ejections[name]))
    return Result(tuple(turn_state.winners), (*lines, *report_lines(view)))
