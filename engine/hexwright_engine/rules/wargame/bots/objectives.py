"""Where the bot is heading, and how far each hex is from there."""

from collections.abc import Iterable
from functools import lru_cache
from heapq import heappop, heappush

from hexwright_engine.board.labels import Cell
from hexwright_engine.rules.wargame.bots.situation import Situation
from hexwright_engine.rules.wargame.ground import Ground
from hexwright_engine.rules.wargame.tables import EXITS, sites

_ALERT = 6
"""How near an enemy must be, in hexes, for a held place to draw defenders."""
_PERIMETER = 2.0
"""How far from a held place a defender is as well off as in it."""
_ROAD_STEP, _STOPPING_STEP = 0.75, 2
"""What a step along a road costs, and what one that ends a move adds, in hexes of open ground."""


def exits(situation: Situation) -> set[Cell]:
    """Return the hexes where leaving the map earns the side points."""
    paying = (
        s for s in sites(situation.view, EXITS) if s.counts_for(situation.side) and s.points > 0
    )
    return {cell for site in paying for cell in site.cells}


def distances(situation: Situation, enemies: Iterable[Cell]) -> dict[Cell, float]:
    """Return each hex's distance from the nearest objective.

    Those are the exits, the places to take, and the held places that enemies are near. With none of
    these they are the enemies, and with no enemy in sight the middle of the map.
    """
    view, grid, enemies = situation.view, situation.position.grid, sorted(enemies)
    starts = dict.fromkeys(exits(situation), 0.0)
    gaps = {}
    for cell in situation.places:
        if view.owners.get(cell) != situation.side:
            starts[cell] = 0
        else:
            gaps[cell] = min((grid.distance(cell, enemy) for enemy in enemies), default=_ALERT + 1)
    # With nothing to take, it guards the places that the enemy will reach first.
    alert = _ALERT if starts else max(_ALERT, min(gaps.values(), default=0))
    starts |= {cell: -_PERIMETER for cell, gap in gaps.items() if gap <= alert}
    if not starts:
        cells = enemies or sorted(grid.cells())
        starts = dict.fromkeys(enemies or [cells[len(cells) // 2]], 0.0)
    open_cost = situation.position.options.open_cost
    return _costs_to_nearest(situation.position.ground, tuple(sorted(starts.items())), open_cost)


@lru_cache(maxsize=8)
def _costs_to_nearest(
    ground: Ground, starts: tuple[tuple[Cell, float], ...], open_cost: float
) -> dict[Cell, float]:
    """Return the cost from each hex to the nearest start, in hexes of open ground."""
    found: dict[Cell, float] = {}
    queue = sorted((cost, cell) for cell, cost in starts)
    while queue:
        cost, cell = heappop(queue)
        if cell in found:
            continue
        found[cell] = max(0, cost)
        for near in ground[cell]:
            if near not in found and (step := ground[near][cell]).passable:
                price = (step.terrain.cost if step.terrain else open_cost) + step.hexside_cost
                slow = _STOPPING_STEP * (step.stops or step.takes_all)
                length = _ROAD_STEP if step.road else price / open_cost + slow
                heappush(queue, (cost + length, near))
    return found
