import random
from itertools import pairwise

import networkx
import pytest

from hexwright_engine.board.path_search import PathSearch


def steps_in(graph):
    return lambda node: graph.get(node, {}).items()


@pytest.mark.parametrize("seed", range(10))
def test_costs_and_paths_agree_with_networkx(seed):
    rng = random.Random(seed)
    graph = {n: {rng.randrange(40): rng.randrange(6) for _step in range(3)} for n in range(40)}
    reference = networkx.DiGraph()
    reference.add_weighted_edges_from((a, b, graph[a][b]) for a in graph for b in graph[a])
    search = PathSearch(0, 0)
    visited = list(search.visit(steps_in(graph)))
    assert search.costs == networkx.single_source_dijkstra_path_length(reference, 0)
    assert [search.costs[node] for node in visited] == sorted(search.costs.values())
    for node in visited:
        assert sum(graph[a][b] for a, b in pairwise(search.path_to(node))) == search.costs[node]


def test_ties_go_to_the_lesser_node_and_the_first_way():
    search = PathSearch("a", 0)
    graph = {"a": {"c": 1, "b": 1}, "b": {"d": 1}, "c": {"d": 1}}
    assert list(search.visit(steps_in(graph))) == ["a", "b", "c", "d"]
    assert search.path_to("d") == ["a", "b", "d"]
    assert search.path_to("a") == ["a"]


def test_a_second_cost_breaks_ties():
    graph = {"a": {"b": (1, 0), "c": (1, 0)}, "b": {"d": (1, 1)}, "c": {"d": (1, 0)}}

    def add(cost, step):
        return cost[0] + step[0], cost[1] + step[1]

    search = PathSearch("a", (0, 0))
    assert list(search.visit(steps_in(graph), add)) == ["a", "b", "c", "d"]
    assert search.path_to("d") == ["a", "c", "d"]


def test_an_endless_graph_is_searched_only_as_far_as_is_asked():
    search = PathSearch(0, 0)
    assert 3 in search.visit(lambda node: [(node + 1, 1)])
    assert list(search.costs) == [0, 1, 2, 3]


def test_the_limit_counts_outdated_entries_and_keeps_what_was_reached():
    graph = {"a": {"b": 1, "c": 3}, "b": {"c": 1}, "c": {"d": 5}}
    search = PathSearch("a", 0)
    assert list(search.visit(steps_in(graph), limit=4)) == ["a", "b", "c"]
    assert search.path_to("d") == ["a", "b", "c", "d"]


def test_a_node_is_visited_again_when_a_cheaper_way_turns_up():
    graph = {"a": {"b": 2, "c": 3}, "c": {"b": -2}}
    search = PathSearch("a", 0)
    assert list(search.visit(steps_in(graph))) == ["a", "b", "c", "b"]
    assert search.path_to("b") == ["a", "c", "b"]
