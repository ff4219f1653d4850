"""Chooses which of a bot's armies march on which prizes, afresh each turn from the map alone."""

from collections.abc import Iterator
from typing import NamedTuple

from hexwright_engine.board.labels import Cell
from hexwright_engine.rules.campaign.bots.assessment import Assessment
from hexwright_engine.rules.campaign.bots.pathfinder import Pathfinder

_AP_PER_MISSION = 3
"""The AP that keep one mission moving. More missions would only slow each other down."""
_TOO_WEAK = 0.3
"""The share of a prize's worth that counts for an army that must grow before it can take it."""


class Mission(NamedTuple):
    """An army's march on a prize."""

    goal: Cell
    size: int
    """The size of the part that goes."""
    step: Cell | None
    """The next hex, or None if the army can get no nearer."""
    worth: float
    """The worth of one step."""
    too_weak: bool


def assign(assessment: Assessment, pathfinder: Pathfinder) -> dict[Cell, Mission]:
    """Return the missions by their armies' hexes. The best pairs of army and prize come first."""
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
            size = context.size(at) - assessment.garrison(at)
            distance = context.grid.distance(at, goal)
            if size <= 0 or not 0 < distance <= assessment.turns_left:
                continue
            if goal in assessment.armies and not context.has_room(assessment.side, size, goal, at):
                continue
            too_weak = assessment.conquest_chance(size, goal) < assessment.min_odds(goal)
            worth = prize * (_TOO_WEAK if too_weak else 1) / (distance + 2)
            yield at, Mission(goal, size, None, worth, too_weak)


def _goals(assessment: Assessment) -> Iterator[tuple[Cell, float]]:
    """Yield the prizes that the side lacks, and its own that lack a garrison, with their worth."""
    context = assessment.context
    for cell, prize in assessment.prizes.items():
        if context.owners.get(cell) != assessment.side:
            yield cell, prize
        elif context.size(cell) < assessment.garrison(cell):
            yield (
                cell,
                prize / (1 + context.size(cell)) if cell in assessment.threats else prize / 8,
            )
