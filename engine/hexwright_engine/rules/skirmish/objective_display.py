"""Shows a skirmish's objectives as text and as marks on the map (S28)."""

from hexwright_engine.model.display import Area, Link
from hexwright_engine.model.results import Goal
from hexwright_engine.model.state import State
from hexwright_engine.rules.skirmish import defences
from hexwright_engine.rules.skirmish.objectives import Objective, objectives_of
from hexwright_engine.rules.skirmish.options import options_of
from hexwright_engine.rules.skirmish.turn_state import TurnState
from hexwright_engine.ruleset.names import unit_names
from hexwright_engine.text import N_, _

_OPEN, _MET = "#ffd43b", "#69db7c"
_TASKS = {
    "scout": N_("Scout {cell}: have a character there as a round ends ({done} of {needed})."),
    "demolish": N_("Demolish {cell}: plant charges there ({done} of {needed})."),
    "hold": N_("Hold {cell}: outnumber the enemy there as round {last} ends ({done} to {others})."),
    "destroy": N_("Defeat enemies ({done} of {needed})."),
}
_MAP_LABELS = {"scout": N_("scout"), "demolish": N_("demolish"), "hold": N_("hold")}


def _place_name(view: State, objective: Objective) -> str:
    """Return the square in the middle, with the corners if the place is larger: "E3 (D2–F4)"."""
    if objective.at is None:
        return ""
    name, area = view.board.grid.name, objective.area(view)
    corners = f" ({name(min(area))}–{name(max(area))})" if len(area) > 1 else ""
    return name(objective.at) + corners


def objective_text(view: State, turn_state: TurnState, objective: Objective) -> str:
    """Return an objective's own text, or else a sentence, with how far it has come."""
    done, needed = objective.progress(view, turn_state), objective.needed(view)
    if objective.text:
        return objective.text if needed == 1 else f"{objective.text} ({done}/{needed})"
    named = objective.type == "destroy" and objective.units
    task = _("Defeat {units} ({done} of {needed}).") if named else _(_TASKS[objective.type])
    return task.format(
        cell=_place_name(view, objective),
        units=unit_names(view, objective.units),
        done=done,
        needed=needed,
        last=options_of(view).turn_limit,
        others=len(objective.occupants(view)) - done,
    )


def goals(view: State) -> list[Goal]:
    """Return every side's goals, and whether each is open, met or failed."""
    turn_state, result = TurnState.of(view), []
    over = turn_state.winners is not None
    won = turn_state.winners or []
    objectives = objectives_of(view)
    for objective in objectives:
        met = objective.is_met(view, turn_state) or objective.side in won
        text = objective_text(view, turn_state, objective)
        result.append(Goal(objective.side, text, "met" if met else "failed" if over else "open"))
    text = _("Keep the enemy from its goals until round {last} has ended.")
    text = text.format(last=options_of(view).turn_limit)
    for side in view.sides if objectives else ():
        if all(objective.side != side.id for objective in objectives):
            met = side.id in won
            result.append(Goal(side.id, text, "met" if met else "failed" if over else "open"))
    return result


def summary(view: State) -> list[str]:
    """Return the final report's lines on which goals were met."""
    met, failed = _("Met: {goal}"), _("Failed: {goal}")
    return [
        f"{view.side_title(goal.side)} · "
        + (met if goal.state == "met" else failed).format(goal=goal.text)
        for goal in goals(view)
    ]


def links(view: State) -> list[Link]:
    """Return a labelled ring for each objective that has a square."""
    turn_state, objectives, result = TurnState.of(view), objectives_of(view), []
    sides = {objective.side for objective in objectives}
    for objective in objectives:
        if objective.at and objective.type != "destroy":
            text, needed = _(_MAP_LABELS[objective.type]), objective.needed(view)
            if needed > 1:
                text = f"{text} {objective.progress(view, turn_state)}/{needed}"
            if len(sides) > 1:
                text = f"{text} · {view.side_title(objective.side)}"
            colour = _MET if objective.is_met(view, turn_state) else _OPEN
            result.append(
                Link(objective.at, objective.at, colour, text, planned=True, legend=_("Objective"))
            )
    return result


def areas(view: State) -> list[Area]:
    """Return the outlines of the objectives' areas and of the unbuilt defences."""
    turn_state, grid = TurnState.of(view), view.board.grid
    result = [
        Area(squares, _MET if objective.is_met(view, turn_state) else _OPEN, _("Objective"))
        for objective in objectives_of(view)
        if (squares := objective.area(view))
    ]
    for defence in defences.unbuilt_defences(view):
        cells = frozenset(cell for cell in defences.footprint(view, defence) if cell in grid)
        result.append(Area(cells, view.side_colour(defence.side), _(defences.DEFENCE.name)))
    return result
