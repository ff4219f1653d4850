"""Walking distances between two squares, found without walking the whole board (S3)."""

import math
from collections import deque
from collections.abc import Iterator
from heapq import heapify, heappop, heappush
from threading import Lock

from hexwright_engine.board.labels import Cell
from hexwright_engine.rules.skirmish.geometry.movement import Movement

_MAX_CACHED_SQUARES = 2**20
"""The limit for all the searches together."""
_SQUARES_PER_FLOOD_STEP = 8
"""The squares searched for each one that is tried in the check for a walled-in goal."""


class Distances:
    """The walking distances on one board. Threads may share it."""

    def __init__(self, movement: Movement) -> None:
        self._movement = movement
        self._searches: dict[Cell, _Search] = {}
        self._areas: dict[Cell, set[Cell]] = {}
        """The squares that can be reached from each square that is known to be walled in."""
        self._cached_squares = 0
        self._lock = Lock()

    def between(self, start: Cell, goal: Cell) -> float:
        """Return the distance, or infinity. Later questions about the same start cost less."""
        if self._movement.is_unobstructed(start, goal):
            return self._movement.least_distance(start, goal)
        with self._lock:
            if goal in self._areas and start not in self._areas[goal]:
                return math.inf
            if self._cached_squares > _MAX_CACHED_SQUARES:
                self._searches, self._cached_squares = {}, 0
            if start not in self._searches:
                self._searches[start] = _Search(self._movement, start)
            search = self._searches[start]
            if goal not in search.settled:
                self._settle(search, start, goal)
            return search.settled.get(goal, math.inf)

    def shortest_path(self, start: Cell, end: Cell) -> list[Cell]:
        """Return a shortest path, both ends included, or an empty list if there is none."""
        if self.between(start, end) == math.inf:
            return []
        (x0, y0), (x1, y1) = start, end

        def deviation(link: tuple[Cell, int]) -> int:
            # Of equal ways, the one beside the straight line is the easiest to follow by eye.
            (x, y), _count = link
            return abs((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0))

        path = [end]
        while (cell := path[-1]) != start:
            left = self.between(start, cell)
            nearer = (
                near
                for near, count in sorted(self._movement.links(cell), key=deviation)
                if self._movement.least_distance(start, near) + count <= left
                and self.between(start, near) + count == left
            )
            path.append(next(nearer))
        return path[::-1]

    def _settle(self, search: "_Search", start: Cell, goal: Cell) -> None:
        """Search until the goal is reached, or is found to be walled off from the start.

        A flood from the goal goes along with it, or a closed room would cost all the board outside.
        """
        area, edge = {goal}, deque([goal])
        for count, _cell in enumerate(search.towards(goal), 1):
            self._cached_squares += 1
            if edge and count % _SQUARES_PER_FLOOD_STEP == 0:
                new = [near for near, _ in self._movement.links(edge.popleft()) if near not in area]
                area.update(new)
                edge.extend(new)
                if not edge and start not in area:
                    self._areas.update(dict.fromkeys(area, area))
                    return


class _Search:
    """An A* search from one square which, unlike `PathSearch`, can go on to another goal."""

    def __init__(self, movement: Movement, start: Cell) -> None:
        self._movement = movement
        self.settled: dict[Cell, int] = {}
        """The distances that are final."""
        self._frontier = {start: 0}

    def towards(self, goal: Cell) -> Iterator[Cell]:
        """Settle squares and yield them, until the goal is settled or none is left."""
        settled, frontier = self.settled, self._frontier
        links, least = self._movement.links, self._movement.least_distance
        # Of equally promising squares the farthest goes first, so open ground is crossed in a line.
        queue = [(cost + least(cell, goal), -cost, cell) for cell, cost in frontier.items()]
        heapify(queue)
        while queue and goal not in settled:
            cell = heappop(queue)[2]
            if cell in settled:
                continue
            cost = settled[cell] = frontier.pop(cell)
            for near, count in links(cell):
                total = cost + count
                if near not in settled and total < frontier.get(near, math.inf):
                    frontier[near] = total
                    heappush(queue, (total + least(near, goal), -total, near))
            yield cell
