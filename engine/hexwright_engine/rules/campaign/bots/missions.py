"""Which armies march on which prizes. It is decided afresh each turn, from the map alone."""

from collections.abc import Iterator
from typing import NamedTuple

from hexwright_engine.board.labels import Cell
from hexwright_engine.rules.campaign.bots.assessment import Assessment
from hexwright_engine.rules.campaign.bots.pathfinder import Pathfinder

_AP_FOR_EACH = 3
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


def assign(survey: Assessment, ways: Pathfinder) -> dict[Cell, Mission]:
    """By the hex of the army. The best pairs of army and prize are served first."""
    missions: dict[Cell, Mission] = {}
    most = max(1, survey.context.ap_budget(survey.side) // _AP_FOR_EACH)
    offers = sorted(_offers(survey), key=lambda offer: -offer[1].worth)
    tries = 2 * most
    for at, mission in offers:
        if at in missions or any(mission.goal == other.goal for other in missions.values()):
            continue
        route = ways.route(mission.size, at, mission.goal)
        # With no way on, it is a mission only for an army that is there and waits to grow.
        if route or (mission.too_weak and survey.context.grid.distance(at, mission.goal) == 1):
            missions[at] = mission._replace(step=route[0] if route else None)
        tries -= 1
        if len(missions) == most or not tries:
            break
    return missions


def _offers(survey: Assessment) -> Iterator[tuple[Cell, Mission]]:
    world = survey.context
    for goal, prize in _goals(survey):
        for at in survey.armies:
            size, distance = world.size(at) - survey.garrison(at), world.grid.distance(at, goal)
            if size <= 0 or not 0 < distance <= survey.turns_left:
                continue
            if goal in survey.armies and not world.has_room(survey.side, size, goal, at):
                continue
            too_weak = survey.conquest_chance(size, goal) < survey.min_odds(goal)
            worth = prize * (_TOO_WEAK if too_weak else 1) / (distance + 2)
            yield at, Mission(goal, size, None, worth, too_weak)


def _goals(survey: Assessment) -> Iterator[tuple[Cell, float]]:
    """The prizes that it lacks, and those of its own that lack a garrison."""
    world = survey.context
    for cell, prize in survey.prizes.items():
        if world.owners.get(cell) != survey.side:
            yield cell, prize
        elif world.size(cell) < survey.garrison(cell):
            yield cell, prize / (1 + world.size(cell)) if cell in survey.threats else prize / 8
