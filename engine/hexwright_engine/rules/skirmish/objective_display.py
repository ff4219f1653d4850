"""Objectives in words, and on the map (S28)."""

from hexwright_engine.model.display import Area, Link
from hexwright_engine.model.results import Goal
from hexwright_engine.model.state import State
from hexwright_engine.rules.skirmish import defences
from hexwright_engine.rules.skirmish.objectives import Objective, objectives_of
from hexwright_engine.rules.skirmish.options import options_of
from hexwright_engine.rules.skirmish.turn_state import TurnState
from hexwright_engine.text import N_, _

_OPEN, _MET = "#ffd43b", "#69db7c"
_TASKS = {
    "scout": N_("Scout {cell}: have a character there as a round ends ({done} of {needed})."),
    "demolish": N_("Demolish {cell}: plant charges there ({done} of {needed})."),
    "hold": N_("Hold {cell}: outnumber the enemy there as round {last} ends ({done} to {others})."),
    "destroy": N_("Defeat enemies ({done} of {needed})."),
}
_MARKS = {"scout": N_("scout"), "demolish": N_("demolish"), "hold": N_("hold")}


def _text(view: State, play: TurnState, objective: Objective) -> str:
    done, needed = objective.progress(view, play), objective.needed(view)
    if objective.text:
        return objective.text if needed == 1 else f"{objective.text} ({done}/{needed})"
    named = objective.type == "destroy" and objective.units
    task = _("Defeat {units} ({done} of {needed}).") if named else _(_TASKS[objective.type])
    return task.format(
        cell=view.board.grid.name(objective.at) if objective.at else "",
        units=", ".join(objective.units),
        done=done,
        needed=needed,
        last=options_of(view).turn_limit,
        others=len(objective.occupants(view)) - done,
    )


def goals(view: State) -> list[Goal]:
    play, found = TurnState.of(view), []
    over, won, every = play.winners is not None, play.winners or [], objectives_of(view)
    for each in every:
        met = each.is_met(view, play) or each.side in won
        text = _text(view, play, each)
        found.append(Goal(each.side, text, "met" if met else "failed" if over else "open"))
    text = _("Keep the enemy from its goals until round {last} has ended.")
    text = text.format(last=options_of(view).turn_limit)
    for side in view.sides if every else ():
        if all(each.side != side.id for each in every):
            met = side.id in won
            found.append(Goal(side.id, text, "met" if met else "failed" if over else "open"))
    return found


def summary(view: State) -> list[str]:
    """For the final report."""
    met, failed = _("Met: {goal}"), _("Failed: {goal}")
    return [
        f"{view.side_title(each.side)} · "
        + (met if each.state == "met" else failed).format(goal=each.text)
        for each in goals(view)
    ]


def links(view: State) -> list[Link]:
    play, found = TurnState.of(view), []
    for each in objectives_of(view):
        if each.at and each.type != "destroy":
            text, needed = _(_MARKS[each.type]), each.needed(view)
            if needed > 1:
                text = f"{text} {each.progress(view, play)}/{needed}"
            colour = _MET if each.is_met(view, play) else _OPEN
            found.append(Link(each.at, each.at, colour, text, True, _("Objective")))
    return found


def areas(view: State) -> list[Area]:
    play, grid = TurnState.of(view), view.board.grid
    found = [
        Area(place, _MET if each.is_met(view, play) else _OPEN, _("Objective"))
        for each in objectives_of(view)
        if (place := each.area(view))
    ]
    for piece in defences.unbuilt_defences(view):
        cells = frozenset(cell for cell in defences.footprint(view, piece) if cell in grid)
        found.append(Area(cells, view.side_colour(piece.side), _(defences.DEFENCE.name)))
    return found
