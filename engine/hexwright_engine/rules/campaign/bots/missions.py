"""Which armies march on which prizes. It is decided afresh each turn, from the map alone."""

from collections.abc import Iterator
from typing import NamedTuple

from hexwright_engine.board.labels import Cell
from hexwright_engine.rules.campaign.bots.assessment import Assessment
from hexwright_engine.rules.campaign.bots.pathfinder import Pathfinder

_AP_PER_MISSION = 3
"""More missions than the AP can keep moving would only slow each other down."""
_TOO_WEAK = 0.3
"""What is left of a prize's worth to an army that must grow before it can take it."""


class Mission(NamedTuple):
    goal: Cell
    size: int
    """Of the part that goes."""
    step: Cell | None
    """Its next hex; None if it can get no nearer."""
    worth: float
    """Of a step."""
    too_weak: bool


def assign(assessment: Assessment, pathfinder: Pathfinder) -> dict[Cell, Mission]:
    """By the hex of the army. The best pairs of army and prize are served first."""
    missions: dict[Cell, Mission] = {}
    max_missions = max(1, assessment.context.ap_budget(assessment.side) // _AP_PER_MISSION)
    candidates = sorted(_possible_missions(assessment), key=lambda candidate: -candidate[1].worth)
    tries = 2 * max_missions
    for at, mission in candidates:
        if at in missions or any(mission.goal == other.goal for other in missions.values()):
            continue
        route = pathfinder.route(mission.size, at, mission.goal)
        # With no way on, it is a mission only for an army that is there and waits to grow.
        if route or (mission.too_weak and assessment.context.grid.distance(at, mission.goal) == 1):
            missions[at] = mission._replace(step=route[0] if route else None)
        tries -= 1
        if len(missions) == max_missions or not tries:
            break
    return missions


def _possible_missions(assessment: Assessment) -> Iterator[tuple[Cell, Mission]]:
    context = assessment.context
    for goal, prize in _goals(assessment):
        for at in assessment.armies:
            size, distance = (
                context.size(at) - assessment.garrison(at),
                context.grid.distance(at, goal),
            )
            if size <= 0 or not 0 < distance <= assessment.turns_left:
                continue
            if goal in assessment.armies and not context.has_room(assessment.side, size, goal, at):
                continue
            too_weak = assessment.conquest_chance(size, goal) < assessment.min_odds(goal)
            worth = prize * (_TOO_WEAK if too_weak else 1) / (distance + 2)
            yield at, Mission(goal, size, None, worth, too_weak)


def _goals(assessment: Assessment) -> Iterator[tuple[Cell, float]]:
    """The prizes that it lacks, and those of its own that lack a garrison."""
    context = assessment.context
    for cell, prize in assessment.prizes.items():
        if context.owners.get(cell) != assessment.side:
            yield cell, prize
        elif context.size(cell) < assessment.garrison(cell):
            yield (
                cell,
                prize / (1 + context.size(cell)) if cell in assessment.threats else prize / 8,
            )
