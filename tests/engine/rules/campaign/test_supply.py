"""What the campaign previews: the supply lens, an army's reach, and the commands that ask."""

import json
import random
import shutil
from itertools import pairwise
from pathlib import Path

import networkx
import pytest
from msgspec.structs import replace

from hexwright.cli import main
from hexwright_engine.board.board import edge
from hexwright_engine.model.preview import Draft
from hexwright_engine.rules.campaign.context import CampaignContext
from hexwright_engine.rules.campaign.supply import SupplyNetwork
from support.games.builders import play
from support.games.campaigns import campaign, cell, front, supply, turn


def network(state):
    return SupplyNetwork(CampaignContext(state), "blue")


def random_map(seed):
    """Roads of all colours, scattered holdings, a cut hex, and sometimes a second source."""
    rng = random.Random(seed)
    star = {"at": "G7", "effects": {"supply": bool(seed % 2)}}
    keys = {"hqs": {"blue": "D4"}, "bases": {"": "G7"}, "specials": [star]}
    state = campaign({"blue": "D4 G7", "red": "I9"}, **keys).state
    grid = state.board.grid
    steps = sorted({edge(one, other) for one in grid.cells() for other in grid.neighbours(one)})
    roads = {step: rng.choice(["", "", "blue", "blue", "red"]) for step in rng.sample(steps, 110)}
    owners = {at: rng.choice(["blue"] * 4 + ["red"]) for at in rng.sample(list(grid.cells()), 55)}
    owners |= {unit.at: unit.side for unit in state.units.values() if unit.side}
    return replace(state.with_board(roads=roads), owners=owners, play={"cuts": [[1, 6]]})


@pytest.mark.parametrize("seed", range(12))
def test_choke_points_agree_with_losing_each_hex_in_turn(seed):
    state = random_map(seed)
    whole, counts = network(state), {}
    for at in whole.distance.keys() - {state.side("blue").hq}:
        after = network(replace(state, owners={**state.owners, at: "red"}))
        if lost := whole.supplied_cells() - after.supplied_cells() - {at}:
            counts[at] = len(lost)
    assert dict(whole.choke_points()) == counts
    assert [count for _at, count in whole.choke_points()] == sorted(counts.values(), reverse=True)


@pytest.mark.parametrize("seed", range(6))
def test_c16_routes_are_shortest_and_the_roads_to_connect_are_fewest(seed):
    state = random_map(seed)
    grid, found = state.board.grid, network(state)
    free = {at for at in grid.cells() if state.owners.get(at) != "red"} - {(1, 6)}
    ground = networkx.Graph()
    for one in free:
        for other in free.intersection(grid.neighbours(one)):
            ground.add_edge(
                one, other, new=state.board.roads.get(edge(one, other)) not in ("", "blue")
            )
    fewest = networkx.multi_source_dijkstra_path_length(ground, found.sources, weight="new")
    built = ground.edge_subgraph((a, b) for a, b, new in ground.edges(data="new") if not new).copy()
    built.add_nodes_from(found.sources)
    assert found.distance == networkx.multi_source_dijkstra_path_length(built, found.sources)
    for at in grid.cells():
        roads = found.roads_to_connect(at)
        assert (None if roads is None else len(roads)) == fewest.get(at)
        if roads:
            laid = state.board.roads | {edge(*step): "blue" for step in roads}
            assert at in network(state.with_board(roads=laid)).distance
        elif at in found.distance:
            route = found.route(at)
            assert (route[0] in found.sources, len(route)) == (True, found.distance[at] + 1)
            assert all(built.has_edge(*step) for step in pairwise(route))


def test_the_roads_to_connect_may_go_far_round():
    wall = " ".join(f"B{row}" for row in range(1, 20))
    session = campaign({"blue": "C1"}, holds={"red": wall}, grid={"rows": 20})
    assert len(network(session.state).roads_to_connect(cell(session, "C1"))) == 40


def a_line():
    return campaign(
        {"blue": "A5 A6", "red": "B3"},
        holds={"blue": "A3 A4"},
        bases={"blue": "A5 A6"},
        roads={"": "A1 A2 A3 A4 A5"},
    )


def texts(outlook):
    return " ".join(remark.text for remark in outlook.messages)


def test_the_lens_shows_the_network_the_route_and_ones_own_troops():
    session = a_line()
    turn(session, "blue A5 troops")
    lens, at = session.rules.supply.overlay(session.view("blue"), "blue"), cell(session, "A5")
    supplied, cut_off = lens.preview.areas
    assert (len(supplied.cells), cut_off.cells) == (5, {cell(session, "A6")})
    assert [link.text for link in lens.preview.links] == ["cuts 3", "cuts 2", "cuts 1"]
    assert lens.at(at).paths[0].cells == tuple((0, row) for row in range(5))
    assert "arrive in turn 4. Troops are on their way, for turn 3" in texts(lens.at(at))
    assert "on their way" not in texts(
        session.rules.supply.overlay(session.view("red"), "blue").at(at)
    )


def test_c17_the_lens_connects_a_hex():
    session = a_line()
    at = cell(session, "A6")
    assert session.rules.supply.overlay(session.view("red"), "blue").choices(at) == []
    [choice] = session.rules.supply.overlay(session.view("blue"), "blue").choices(at)
    turn(session, choice.order)
    assert supply(session)["A6"] == 5


def test_an_attack_shows_whose_supply_it_would_cut():
    session = a_line()
    red = next(unit for unit in session.state.units.values() if unit.side == "red")
    reach = session.rules.movement.move_range(session.view("red"), Draft.of(red.id))
    outlook = reach.preview(reach.plan(cell(session, "A3")))
    assert outlook.areas[0].cells == {cell(session, "A4"), cell(session, "A5")}
    assert "2 hexes of Blue" in texts(outlook)


def test_an_army_shows_each_action_with_its_cost_or_its_rule():
    session = front(3, bases={"red": "E5:1"})
    turn(session, "blue E4 recon E5 roll 99")
    view = session.view("blue")
    reach = session.rules.movement.move_range(view, Draft.of("blue-1", {"size": 1}))
    attacks = reach.choices(cell(session, "E5"))
    assert [(c.disabled, c.message.rule) for c in attacks] == [
        (True, "C19"), (False, "C22"), (False, "C20"), (False, "C19"),
    ]  # fmt: skip
    assert attacks[1].message.text == (
        "action 1 + move 2 + no road 1 = 4 AP; size 3 against 1: 80%, less defences (1): 70%"
    )
    assert reach.destinations[cell(session, "E3")].badge == "2 AP"
    assert reach.why_not(cell(session, "E1")).rule == "C13"
    passive = session.rules.unit_actions.choices(view, view.units["blue-1"])
    assert [(c.disabled, c.message.rule) for c in passive] == [(False, "C14")] + [(True, "C14")] * 4
    play(session, reach.plan(cell(session, "E3")).order)
    assert (
        session.rules.unit_actions.pending_orders(session.state, view.units["blue-1"])[0]["size"]
        == 1
    )


@pytest.fixture
def ask(tmp_path, examples, monkeypatch, capsys):
    monkeypatch.chdir(shutil.copytree(examples, tmp_path / "games"))

    def ask(*words, orders=""):
        Path("turn.orders").write_text(orders.replace("; ", "\n"))
        status, answer = main([*words, "--json"]), json.loads(capsys.readouterr().out)
        assert status == ("error" in answer)
        return answer

    return ask


def test_the_command_moves(ask):
    moves = ask("moves", "campaign-armies.toml", "b4")
    assert {move["to"] for move in moves} == {"A4", "A5", "B3", "B5", "C4"}
    assert {"to": "B4", "size": 1, "ap": 2} in ask("moves", "campaign-armies.toml", "C4")
    assert ask("moves", "campaign-armies.toml", "A1")["error"]["rule"] == "C11"


def test_the_command_supply(ask):
    lines = ask("supply", "campaign-supply.toml", "purple")
    assert {at: (line["distance"], line["turns"]) for at, line in lines.items()} == {
        "F2": (0, 1), "E2": (1, 1), "D2": (2, 1), "C3": (3, 1), "B2": (4, 2),
    }  # fmt: skip


def test_the_worked_supply_orders(ask):
    assert (
        ask("play", "campaign-supply.toml", "campaign-supply.orders", "-o", "4.hexw")["turn"] == 4
    )
    sizes = {unit["at"]: unit["size"] for unit in ask("show", "4.hexw")["units"]}
    assert sizes == {"C2": 2, "E2": 4, "A6": 2}


def test_a_refused_order_names_its_line_and_rule(ask):
    orders = "purple C4 base; purple B4 move C5"
    error = ask("play", "campaign-armies.toml", "turn.orders", orders=orders)["error"]
    assert (error["line"], error["rule"]) == (2, "C6")


def test_targets_and_a_battle_from_the_command_line(ask):
    ask("play", "campaign-armies.toml", "turn.orders", "-o", "1.toml", orders="gm join teal at C3")
    chances = {each["weapon"]: each["chance"] for each in ask("targets", "1.toml", "C4")}
    assert chances == {"conquer": 0.5, "cut": 0.7, "sabotage": 0.3, "recon": 0.5}
    orders = (
        "gm order teal purple orange; purple C4 conquer C3; done purple; done orange; done teal"
    )
    report = ask("play", "1.toml", "turn.orders", "-o", "2.hexw", orders=orders)["report"]
    assert "The player order: Teal, Purple, Orange (C10)." in report
    assert ask("show", "2.hexw")["waiting"] == ["gm"]
    ask(
        "play", "2.hexw", "turn.orders", "-o", "3.hexw", orders="gm battle C3 attacker losses 30 60"
    )
    shown = ask("show", "3.hexw")
    assert (shown["turn"], shown["owners"]["C3"]) == (2, "purple")


def test_a_road_in_a_corner_that_the_map_has_grown_is_not_supplied():
    state = campaign({"blue": "D4", "red": "I9"}, hqs={"blue": "D4"}).state
    corner, beside = (-1, -1), (-1, 0)
    grid = state.board.grid.grown(left=2, top=2)
    state = state.with_board(grid=grid, roads={edge(corner, beside): "blue"})
    assert beside not in network(state).distance
