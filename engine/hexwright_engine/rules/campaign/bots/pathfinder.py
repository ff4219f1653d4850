"""Finding the way: to a given hex, or to the nearest ground that can be taken."""

import heapq
from collections import deque
from functools import cache, cached_property

from hexwright_engine.board.labels import Cell
from hexwright_engine.rules.campaign.bots.assessment import Assessment

_PATIENCE = 400
"""The most hexes that one search opens, so that its time does not grow with the map."""
_TURN = 2
"""What a turn on the way is reckoned at, in AP."""


class Pathfinder:
    def __init__(self, survey: Assessment) -> None:
        self._survey, self._world = survey, survey.context
        self._budget = survey.context.ap_budget(survey.side)
        self._discount = survey.context.special_effect(survey.side, "moves")
        self._neighbours = cache(survey.context.grid.neighbours)

    def _price(self, size: int, start: Cell, to: Cell) -> int | None:
        """Roughly, in AP. None if the step takes more than a turn's AP, or is a poor attack."""
        world, options, survey = self._world, self._world.options, self._survey
        ap = options.move_cost[size - 1] - self._discount
        ap += options.terrain_cost.get(world.state.board.terrain.get(to, ""), 0)
        ap += 0 if world.has_road(start, to) else options.off_road_cost
        ap, turns = max(1, ap), 1
        if world.is_enemy_hex(to, survey.side):
            if survey.conquest_chance(size, to) < survey.min_odds(to):
                return None
            ap, turns = ap + options.costs["conquer"], turns + options.held_turns[0]
        return ap + turns * _TURN if ap <= self._budget else None

    def can_walk(self, start: Cell, to: Cell) -> bool:
        """For a patrol, the cheapest of armies."""
        return self._price(1, start, to) is not None

    def route(self, size: int, start: Cell, goal: Cell) -> list[Cell]:
        """The steps to the goal; or, if it is too far or out of reach, to the nearest hex found."""
        world, distance = self._world, self._world.grid.distance
        # Taking every step to be off the road keeps the search narrow on open ground.
        stride = world.options.move_cost[size - 1] + world.options.off_road_cost + _TURN
        spent, came_from, heap = {start: 0}, dict[Cell, Cell](), [(0, 0, start)]
        for _opened in range(_PATIENCE):
            if not heap or (cell := heapq.heappop(heap)[2]) == goal:
                break
            for near in self._neighbours(cell):
                # Walking through its own armies would merge them.
                in_the_way = near != goal and near in self._survey.armies
                if in_the_way or (price := self._price(size, cell, near)) is None:
                    continue
                if near not in spent or spent[cell] + price < spent[near]:
                    spent[near], came_from[near] = spent[cell] + price, cell
                    left = distance(near, goal)
                    heapq.heappush(heap, (spent[near] + stride * left, left, near))
        cells = [min(spent, key=lambda each: (distance(each, goal), spent[each]))]
        while cells[-1] != start:
            cells.append(came_from[cells[-1]])
        return cells[-2::-1]

    @cached_property
    def border_distance(self) -> dict[Cell, int]:
        """For the side's own hexes, the steps to one that a patrol could take without a fight."""
        world, side = self._world, self._survey.side
        own = {cell for cell, owner in world.owners.items() if owner == side}
        steps = {
            cell: 1
            for cell in sorted(own)
            if any(
                near not in own and not world.army(near) and self.can_walk(cell, near)
                for near in self._neighbours(cell)
            )
        }
        queue = deque(steps)
        while queue:
            cell = queue.popleft()
            for near in self._neighbours(cell):
                if near in own and near not in steps and self.can_walk(near, cell):
                    steps[near] = steps[cell] + 1
                    queue.append(near)
        return steps
