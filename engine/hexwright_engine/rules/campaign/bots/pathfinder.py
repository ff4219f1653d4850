"""Finds a bot's routes: to a given hex, or to the nearest hex that can be taken."""

import heapq
from collections import deque
from functools import cache, cached_property

from hexwright_engine.board.labels import Cell
from hexwright_engine.rules.campaign.bots.assessment import Assessment

_MAX_EXPANSIONS = 400
"""The most hexes that one search expands, so that its time does not grow with the map."""
_AP_PER_TURN = 2
"""The cost in AP that a route is charged for each turn that it takes."""


class Pathfinder:
    """Finds routes for one side's armies, at estimated prices."""

    def __init__(self, assessment: Assessment) -> None:
        self._assessment, self._context = assessment, assessment.context
        self._budget = assessment.context.ap_budget(assessment.side)
        self._discount = assessment.context.special_effect(assessment.side, "moves")
        self._neighbours = cache(assessment.context.grid.neighbours)

    def _price(self, size: int, start: Cell, to: Cell) -> int | None:
        """Return a step's rough cost in AP; None if it exceeds a turn's AP or is a poor attack."""
        context, options, assessment = self._context, self._context.options, self._assessment
        ap = options.move_cost[size - 1] - self._discount
        ap += options.terrain_cost.get(context.state.board.terrain.get(to, ""), 0)
        ap += 0 if context.has_road(start, to) else options.off_road_cost
        ap, turns = max(1, ap), 1
        if context.is_enemy_hex(to, assessment.side):
            if assessment.conquest_chance(size, to) < assessment.min_odds(to):
                return None
            ap, turns = ap + options.costs["conquer"], turns + options.held_turns[0]
        return ap + turns * _AP_PER_TURN if ap <= self._budget else None

    def can_walk(self, start: Cell, to: Cell) -> bool:
        """Return whether a patrol, the cheapest of armies, can take this step."""
        return self._price(1, start, to) is not None

    def route(self, size: int, start: Cell, goal: Cell) -> list[Cell]:
        """Return the steps to the goal or, if it is too far or unreachable, to the nearest hex."""
        context, distance = self._context, self._context.grid.distance
        # Taking every step to be off the road keeps the search narrow on open ground.
        stride = context.options.move_cost[size - 1] + context.options.off_road_cost + _AP_PER_TURN
        spent, came_from, heap = {start: 0}, dict[Cell, Cell](), [(0, 0, start)]
        for _opened in range(_MAX_EXPANSIONS):
            if not heap or (cell := heapq.heappop(heap)[2]) == goal:
                break
            for near in self._neighbours(cell):
                # Walking through its own armies would merge them.
                in_the_way = near != goal and near in self._assessment.armies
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
        """The steps from each of the side's hexes to one that a patrol can take without a fight."""
        context, side = self._context, self._assessment.side
        own = {cell for cell, owner in context.owners.items() if owner == side}
        steps = {
            cell: 1
            for cell in sorted(own)
            if any(
                near not in own and not context.army(near) and self.can_walk(cell, near)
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
