"""The cheapest-first search (Dijkstra's, or A*) that the games and the land generator share.

It asks for a node's steps only when it gets there. networkx needs the whole graph beforehand, and
cannot break ties by a second cost.
"""

import operator
from collections.abc import Callable, Hashable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import Any, Generic, Protocol, TypeVar


class _Ordered(Protocol):
    def __lt__(self, other: Any, /) -> bool: ...


Node = TypeVar("Node", bound=Hashable)
Cost = TypeVar("Cost", bound=_Ordered)
Step = TypeVar("Step")


class PathSearch(Generic[Node, Cost]):
    """One search outwards from a start node.

    A cost is anything ordered: a number, or a tuple whose later items break ties. Nodes of equal
    cost are visited in their own order, and of equally cheap ways to a node the first is kept.
    """

    def __init__(self, start: Node, cost: Cost) -> None:
        self._start = start
        self._previous: dict[Node, Node] = {}
        self.costs = {start: cost}
        """The lowest cost so far of each node that has been reached, visited or not."""

    def visit(
        self,
        steps: Callable[[Node], Iterable[tuple[Node, Step]]],
        add: Callable[[Cost, Step], Cost] = operator.add,
        limit: int | None = None,
    ) -> Iterator[Node]:
        """Yield nodes, cheapest first.

        `steps` gives a node's neighbours, each with the cost of the step to it; it is called after
        the node has been yielded. `add` gives the total cost after a step.

        A node is yielded again if a cheaper way to it turns up, as it can when costs include an
        estimate that is too high. `limit` bounds the entries taken from the queue, outdated
        ones included.
        """
        costs, previous = self.costs, self._previous
        queue = [(costs[self._start], self._start)]
        for _taken in count() if limit is None else range(limit):
            if not queue:
                return
            cost, node = heappop(queue)
            if costs[node] < cost:
                continue
            yield node
            for near, step in steps(node):
                total, known = add(cost, step), costs.get(near)
                if known is None or total < known:
                    costs[near], previous[near] = total, node
                    heappush(queue, (total, near))

    def path_to(self, node: Node) -> list[Node]:
        """Return the cheapest path so far from the start to a reached node, both included."""
        path = [node]
        while path[-1] != self._start:
            path.append(self._previous[path[-1]])
        return path[::-1]
