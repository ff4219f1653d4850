"""A mission's goals as sentences (A6)."""

from hexwright_engine.model.state import State
from hexwright_engine.rules.air.combatants import combatant_of
from hexwright_engine.rules.air.goals import Goal
from hexwright_engine.rules.air.options import options_of
from hexwright_engine.rules.air.turn_state import TurnState
from hexwright_engine.rules.air.unit_kinds import KINDS
from hexwright_engine.ruleset.names import unit_names
from hexwright_engine.text import N_, _, join_sentences

_GOALS = {
    "destroy": N_("Destroy {units}"),
    "protect": N_("Protect {units}"),
    "reach": N_("Reach {cell} with {units}"),
    "leave": N_("Leave the map with {units}"),
    "survive": N_("Survive with {units}"),
}


def goal_text(view: State, goal: Goal) -> str:
    """Return a goal's own text, or else a sentence made from its values."""
    if goal.text:
        return goal.text
    if goal.type == "deny":
        return _("Keep the other team from its goals.")
    if goal.type == "hold":
        return _hold_text(view, goal)
    units = unit_names(view, goal.units)
    units = units or (_("the enemy's aircraft") if goal.type == "destroy" else _("your aircraft"))
    if goal.count:
        units = _("{count} of {units}").format(count=goal.count, units=units)
    text = _(_GOALS[goal.type]).format(units=units, cell=goal.at and view.board.grid.name(goal.at))
    if goal.type == "survive" or (goal.type == "protect" and goal.turn):
        turn = goal.turn or options_of(view).turn_limit
        return _("{goal} until turn {turn} ends.").format(goal=text, turn=turn)
    return (
        _("{goal} by turn {turn}.").format(goal=text, turn=goal.turn) if goal.turn else f"{text}."
    )


def goal_progress_text(view: State, goal: Goal) -> str:
    """Return a goal's sentence, and which of its targets are destroyed while it is still open."""
    is_open = goal.type == "destroy" and goal.name not in TurnState.of(view).goals
    known = (view.units[name] for name in goal.units if is_open and name in view.units)
    done = [unit.id for unit in known if unit.kind in KINDS and combatant_of(view, unit).destroyed]
    so_far = _("Destroyed so far: {units}.").format(units=unit_names(view, done)) if done else ""
    return join_sentences(goal_text(view, goal), so_far)


def _hold_text(view: State, goal: Goal) -> str:
    turn = goal.turn or options_of(view).turn_limit
    if goal.at is None:
        text = _("Clear the sky, or have more durability left in it when turn {turn} ends.")
        return text.format(turn=turn)
    text = _(
        "Have more durability left in the air within {radius} of {cell} when turn {turn} ends."
    )
    return text.format(radius=goal.radius, cell=view.board.grid.name(goal.at), turn=turn)
