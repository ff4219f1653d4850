"""Finds a bot's routes: to a given hex, or to the nearest hex that can be taken."""

from collections import deque
from collections.abc import Iterator
from functools import cache, cached_property, partial

from hexwright_engine.board.labels import Cell
from hexwright_engine.board.path_search import PathSearch
from hexwright_engine.rules.campaign.bots.assessment import Assessment

_MAX_EXPANSIONS = 400
"""The most hexes that one search expands, so that its time does not grow with the map."""
_AP_PER_TURN = 2
"""The cost in AP that a route is charged for each turn that it takes."""

_Cost = tuple[int, int, int]
"""A route's estimated AP in all, its hexes left to the goal, and the AP spent so far."""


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
        context = self._context
        hexes_left = cache(partial(context.grid.distance, goal))
        # Taking every step to be off the road keeps the search narrow on open ground.
        stride = context.options.move_cost[size - 1] + context.options.off_road_cost + _AP_PER_TURN

        def steps(cell: Cell) -> Iterator[tuple[Cell, tuple[int, int]]]:
            for near in self._neighbours(cell):
                # Walking through its own armies would merge them.
                in_the_way = near != goal and near in self._assessment.armies
                if not in_the_way and (price := self._price(size, cell, near)) is not None:
                    yield near, (price, hexes_left(near))

        def add(cost: _Cost, step: tuple[int, int]) -> _Cost:
            spent, left = cost[2] + step[0], step[1]
            return spent + stride * left, left, spent

        search = PathSearch[Cell, _Cost](start, (0, hexes_left(start), 0))
        for cell in search.visit(steps, add, _MAX_EXPANSIONS):
            if cell == goal:
                break
        nearest = min(search.costs, key=lambda cell: search.costs[cell][1:])
        return search.path_to(nearest)[1:]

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
