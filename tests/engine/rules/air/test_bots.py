"""The bots' behaviour, task by task, and that the rules take every order that they give."""

import random

import numpy as np
import pytest
from msgspec.structs import replace

from hexwright_engine.rules.air import bots
from hexwright_engine.rules.air.bots import geometry, lookahead
from hexwright_engine.rules.air.combatants import aircraft_of, combatant_of
from hexwright_engine.rules.air.detection import in_sector
from hexwright_engine.rules.air.move_rules import PossibleMoves
from hexwright_engine.rules.air.turn_state import Missile, TurnState
from hexwright_engine.rules.air.weapons import Weapon
from hexwright_engine.session.session import Session
from support.games.builders import bandit, flak, game, jet

STORES = {
    "ir": {"type": "air-missile", "guidance": "infrared", "range": 4, "accuracy": 6, "damage": 4},
    "command": {"type": "air-missile", "guidance": "radio-command", "range": [2, 7], "damage": 4},
    "bomb": {"type": "bomb", "accuracy": 12, "damage": 12},
    "pod": {"type": "rockets", "range": 3, "accuracy": 12, "damage": 6, "anti_air": True},
    "tv": {"type": "ground-missile", "range": [2, 6], "accuracy": 17, "damage": 6},
}
SAM = {"range": 4, "ceiling": 20, "accuracy": 12, "damage": 6}
WIDE = {"columns": 60, "rows": 40}


def start(*units, play=None, **keys):
    state = game(*units, stores=STORES, **keys).state
    return Session(replace(state, play=play.to_stored()) if play else state)


def seen(**values):
    return bandit(**{"detected": True, **values})


def target(at, name="T1", **values):
    return {"id": name, "side": "red", "kind": "ground", "at": at, "detected": True, **values}


def sam(at, **values):
    return target(at, "S1", kind="aa", sam={**SAM, **values})


def goal(kind, **values):
    return {"side": "blue", "type": kind, **values}


def plan(session, side="blue"):
    """The bots' orders, which are given as well, to be sure that they are legal."""
    orders = bots.plan_turn(session.view(side), side)
    for order in orders:
        session.order(order)
    return orders


def fly(session, turns=1):
    """Bots play blue, and red flies straight on. Returns blue's orders."""
    orders = []
    for _turn in range(turns):
        if TurnState.of(session.state).winners is None:
            orders += plan(session)
            session.order("done blue")
            session.order("done red")
    return orders


def attacks(orders):
    return [(order["target"], order["weapon"]) for order in orders if order.verb == "attack"]


def plane(session, name="P1"):
    return aircraft_of(session.state, name)


def destroyed(session, name):
    return combatant_of(session.state, session.state.units[name]).destroyed


def distance(session, cell, label):
    grid = session.state.board.grid
    return grid.distance(cell, grid.cell(label))


def incoming(launcher, guidance="radio-command"):
    return TurnState(missiles=[Missile(launcher, "P1", "command", (0, 0), guidance, 8, 6)])


# Fighting


def test_it_ends_where_it_can_launch():
    session = start(jet(stores={"ir": 2}), seen(at="O8", altitude=7))
    assert attacks(plan(session)) == [("M2", "ir")]


def test_with_no_stores_it_climbs_to_use_the_gun():
    move, attack = plan(start(jet(), seen(at="K8", altitude=8, manoeuvre=9)))
    assert (move["altitude"], attack["weapon"]) == (7, "gun")


def test_it_launches_a_guided_missile_from_where_the_target_cannot_leave_the_sector():
    session = start(jet(speed=5, stores={"command": 1}, radar=9), seen(at="K4", facing=3, speed=3))
    move, attack = plan(session)
    state = session.state
    escapes = PossibleMoves(state, plane(session, "M2"), 3).survivable_ends()
    assert attack["weapon"] == "command"
    assert all(
        in_sector(state.board.grid, move.cell("to"), move["facing"], cell, 120)
        for cell, _facing, _altitude in escapes
    )


def test_a_pair_spreads_its_missiles():
    pair = [jet(id=name, stores={"ir": 1}) for name in ("P1", "P2")]
    session = start(*pair, seen(at="J5"), seen(id="M3", at="L5"))
    assert sorted(attacks(plan(session))) == [("M2", "ir"), ("M3", "ir")]


def test_it_flies_out_of_the_sector_of_a_guided_missiles_launcher():
    launcher = seen(at="K14", facing=1, stalled=True)
    session = start(jet(speed=7, task="patrol", task_at="K4"), launcher, play=incoming("M2"))
    end = plan(session)[0].cell("to")
    grid = session.state.board.grid
    assert not in_sector(grid, grid.cell("K14"), 1, end, 120)


def test_it_flies_out_of_the_range_of_a_sam_that_has_launched():
    units = jet(task="patrol", task_at="K9"), sam("K11", range=3, accuracy=0)
    for play, stays in ((None, True), (incoming("S1"), False)):
        session = start(*units, play=play)
        assert (distance(session, plan(session)[0].cell("to"), "K11") <= 3) == stays


def test_it_keeps_out_from_before_an_enemys_nose():
    def ends_before_it(**values):
        enemy = seen(at="K1", facing=4, speed=1, luck=9, radar=8, **values)
        session = start(jet(at="K9", task="withdraw", task_at="K1"), enemy)
        return distance(session, plan(session)[0].cell("to"), "K1") <= 4

    assert ends_before_it(stalled=True)
    assert not ends_before_it()


def test_it_goes_round_known_aa():
    session = start(jet(at="K19", speed=6, task="patrol", task_at="K2"), sam("K11"))
    moves = fly(session, 5)
    assert all(distance(session, move.cell("to"), "K11") > 4 for move in moves)
    assert distance(session, plane(session).at, "K2") <= 3


def test_it_climbs_above_guns_that_it_cannot_go_round():
    guns = flak("K7", reach=9, ceiling=5, detected=True, radar=19)
    assert plan(start(jet(task="patrol", task_at="K3"), guns))[0]["altitude"] > 5


def test_it_takes_no_notice_of_what_its_side_has_not_found():
    alone, watched = start(jet()), start(jet(), bandit(at="K3"), flak("K5", reach=9))
    assert plan(alone) == plan(watched)


# Dogfights


def test_an_ace_starts_a_dogfight_and_a_novice_does_not():
    ace, novice = {"piloting": 9, "manoeuvre": 9}, {"piloting": 2, "manoeuvre": 2}
    assert attacks(plan(start(jet(**ace), seen(at="K7", **novice)))) == [("M2", "dogfight")]
    assert ("M2", "dogfight") not in attacks(plan(start(jet(**novice), seen(at="K7", **ace))))


@pytest.mark.parametrize(
    ("values", "verb"),
    [
        ({"piloting": 9}, "attack"),
        ({"piloting": 1, "luck": 1}, "disengage"),
        ({"piloting": 9, "task": "withdraw"}, "disengage"),
        ({"stalled": True}, "recover"),
    ],
)
def test_it_stays_in_a_dogfight_only_to_win_it(values, verb):
    session = start(jet(**values), seen(), play=TurnState(dogfights=[["P1", "M2"]]))
    assert [order.verb for order in plan(session)] == [verb]


# Flying


def test_it_dashes_to_a_far_enemy_and_slows_down_to_launch():
    far = seen(at="AX20", speed=1)
    session = start(jet(at="C20", facing=2, speed=8, stores={"ir": 1}), far, grid=WIDE)
    orders = fly(session, 7)
    assert orders[0]["speed"] > 8
    assert ("M2", "ir") in attacks(orders)


def test_it_comes_down_from_the_stratosphere_to_fight():
    high = jet(altitude=24, ceiling=30, speed=12, stores={"ir": 1})
    session = start(high, seen(at="K5", altitude=18, ceiling=20, speed=1))
    assert ("M2", "ir") in attacks(fly(session, 6))


def test_it_does_not_follow_an_enemy_down_into_the_trees():
    session = start(jet(altitude=2), seen(at="K6", altitude=1, speed=1))
    grid = session.state.board.grid
    session.state = session.state.with_board(terrain=dict.fromkeys(grid.cells(), "forest"))
    assert plan(session)[0].get("altitude", 2) > 1


def test_it_does_not_chase_an_enemy_into_a_corner():
    session = start(jet(at="A6"), seen(at="A1", facing=4, speed=1))
    plan(session)
    session.order("done blue")
    assert PossibleMoves(session.state, plane(session), plane(session).speed).can_stay_on_map()


def test_it_declares_that_it_cannot_avoid_the_edge():
    assert [order.verb for order in plan(start(jet(at="K1")))] == ["leave"]


# Tasks


def test_an_interceptor_goes_for_the_units_named_in_its_task():
    hunter = jet(stores={"ir": 1}, task_units=["M3"])
    assert attacks(plan(start(hunter, seen(at="K5"), seen(id="M3", at="O6")))) == [("M3", "ir")]


@pytest.mark.parametrize("task", ["intercept", "patrol", "escort", "strike"])
def test_with_nothing_to_go_on_it_searches_the_map(task):
    hidden = target("S18", detected=False)
    session = start(jet(at="C3", facing=3, task=task, stores={"bomb": 1}), hidden)
    fly(session, 10)
    assert "T1" in session.view("blue").units


def test_a_patrol_keeps_to_its_post_until_an_enemy_comes_near():
    guard = jet(task="patrol", task_at="K11", stores={"ir": 1})
    session = start(guard, seen(at="AX30", speed=1), grid=WIDE)
    assert all(distance(session, move.cell("to"), "K11") <= 4 for move in fly(session, 4))
    assert attacks(fly(start(guard, seen(at="Q11", speed=1)), 2))[0] == ("M2", "ir")


@pytest.mark.parametrize("named", [["P2"], []])
def test_an_escort_stays_with_its_charge_and_fires_on_what_threatens_it(named):
    escort = jet(task="escort", task_units=named, stores={"ir": 1}, facing=3)
    striker = jet(id="P2", at="L11", facing=3, task="strike", stores={"bomb": 1})
    session = start(escort, striker, target("BF36"), seen(at="A40", speed=1), grid=WIDE)
    fly(session, 4)
    assert session.state.board.grid.distance(plane(session).at, plane(session, "P2").at) <= 3
    assert attacks(plan(start(escort, striker, seen(at="P14")))) == [("M2", "ir")]


@pytest.mark.parametrize("store", ["bomb", "pod", "tv"])
@pytest.mark.parametrize("speeds", [[3, 3], [2, 14]])
def test_a_striker_comes_down_and_destroys_its_target(store, speeds):
    striker = jet(task="strike", task_units=["T1"], stores={store: 2}, speeds=speeds, speed=3)
    session = start({**striker, "altitude": 8}, target("L13"), target("K7", "T2"))
    assert attacks(fly(session, 6))[0] == ("T1", store)
    assert destroyed(session, "T1")


def test_a_striker_falls_back_on_the_goals_and_then_on_what_it_knows():
    units = jet(task="strike", stores={"bomb": 2}), target("K7"), target("P4", "T2")
    goals = {"depot": goal("destroy", units=["T2"])}
    assert attacks(fly(start(*units, goals=goals), 3))[0] == ("T2", "bomb")
    assert attacks(fly(start(*units), 3))[0] == ("T1", "bomb")


def test_a_striker_braves_the_sam_that_covers_its_target():
    striker = jet(at="K20", task="strike", task_units=["T1"], stores={"bomb": 1})
    session = start(striker, target("K4"), sam("K5", range=12))
    assert distance(session, fly(session, 2)[-1].cell("to"), "K4") <= 12


@pytest.mark.parametrize("at", ["H8", "N8", "O11", "G11"])
def test_a_striker_lines_up_a_turn_ahead(at):
    striker = jet(task="strike", stores={"bomb": 1}, altitude=2, speeds=[4, 4], acceleration=0)
    assert attacks(fly(start(striker, target(at, armoured=True)), 2)) == [("T1", "bomb")]


def test_a_striker_drops_enough_bombs_and_no_more():
    session = start(jet(task="strike", stores={"bomb": 4}, altitude=2), target("K7", durability=20))
    assert plan(session)[1]["count"] == 2


def test_a_striker_with_nothing_left_goes_home_unless_that_would_lose_the_battle():
    units = jet(task="strike"), target("K7", armoured=True), seen(at="U21", speed=1)
    covered, alone = start(*units, jet(id="P2", task="patrol", task_at="C3")), start(*units)
    fly(covered, 4)
    fly(alone, 4)
    assert plane(covered).withdrawn
    assert not plane(alone).withdrawn


def test_it_withdraws_by_the_nearest_edge_or_the_one_that_it_is_given():
    for task_at, label in (({}, "K1"), ({"task_at": "K21"}, "K21")):
        session = start(jet(at="K6", task="withdraw", **task_at))
        fly(session, 6)
        assert plane(session).withdrawn
        assert distance(session, plane(session).at, label) <= 5


@pytest.mark.parametrize("at", ["Q17", "K12", "U10", "A1", "U1"])
def test_it_reaches_the_hex_of_a_goal(at):
    session = start(jet(), goals={"there": goal("reach", at=at)})
    fly(session, 6)
    assert TurnState.of(session.state).winners == ["blue"]


def test_it_leaves_once_the_work_is_done():
    goals = {"hit": goal("destroy", units=["T1"]), "home": goal("leave")}
    session = start(jet(task="strike", stores={"bomb": 4}), target("P4"), goals=goals)
    fly(session, 8)
    assert TurnState.of(session.state).goals == {"hit": "met", "home": "met"}


# The arrays agree with the rules


@pytest.mark.parametrize("kind", ["hex-flat", "hex-pointy"])
@pytest.mark.parametrize("degrees", [60, 120])
def test_foresight_counts_the_moves_that_the_rules_allow(kind, degrees):
    state = start(jet(facing=2, acceleration=0), grid={"kind": kind}).state
    grid, flier = state.board.grid, aircraft_of(state, "P1")
    ends, cells = PossibleMoves(state, flier, flier.speed).survivable_ends(), list(grid.cells())
    expected = [
        sum(
            grid.distance(at, cell) <= 3 and in_sector(grid, at, facing, cell, degrees)
            for at, facing, _altitude in ends
        )
        / len(ends)
        for cell in cells
    ]
    offsets = np.array([grid.to_axial(cell) for cell in cells]) - grid.to_axial(flier.at)
    where = geometry.bearing(grid, flier.facing, *offsets.T)
    missile = Weapon("ir", "air-missile", 0, 3)
    assert lookahead.firing_chance(flier, missile, where, 0, degrees) == pytest.approx(expected)


# Every order is accepted


def any_game(luck):
    """Tiny maps, odd aircraft, every task and every option."""
    columns, rows = luck.choice([(1, 1), (2, 9), (4, 4), (9, 8), (12, 12), (20, 14)])

    def cell():
        return f"{chr(ord('A') + luck.randrange(columns))}{luck.randint(1, rows)}"

    names = [f"J{number}" for number in range(luck.randint(2, 5))]
    units = []
    for number, name in enumerate(names):
        slowest, fastest = luck.choice([(1, 2), (3, 8), (4, 14), (9, 12), (5, 5)])
        speed, ceiling = luck.randint(slowest, fastest), luck.choice([1, 3, 12, 25])
        units.append({
            "id": name, "side": ("blue", "red", "green", "red")[number % 4], "at": cell(),
            "facing": luck.randint(1, 6), "speeds": [slowest, fastest], "speed": speed,
            "altitude": luck.randint(1, ceiling if speed > 8 else min(ceiling, 6)),
            "ceiling": ceiling, "acceleration": luck.randint(0, 4), "radar": luck.randint(0, 8),
            "manoeuvre": luck.randint(0, 9), "piloting": luck.randint(0, 9), "hardpoints": 9,
            "stalled": luck.random() < 0.1, "arrives": luck.choice([0, 0, 0, 3]),
            "stores": {store: luck.randint(1, 3) for store in luck.sample(sorted(STORES), 2)},
            "task": luck.choice(["intercept"] * 3 + ["patrol", "escort", "strike", "withdraw"]),
            "task_units": luck.sample([*names, "T1"], luck.randint(0, 2)),
            **({"task_at": cell()} if luck.random() < 0.3 else {}),
        })  # fmt: skip
    units += [target(cell(), side=luck.choice(["blue", "red"])), flak(cell(), radar=6), sam(cell())]
    switches = "natural_rolls", "climb_moves_forward", "sam_slant_range", "contacts_fade"
    options = {name: luck.random() < 0.5 for name in (*switches, "terrain_masking")}
    goals = {
        kind: goal(kind, side=luck.choice(["blue", "red"]), at=cell(), turn=luck.choice([0, 5]))
        for kind in luck.sample(["destroy", "reach", "leave", "survive"], luck.randint(0, 2))
    }
    state = game(
        *units,
        grid={"kind": luck.choice(["hex-flat", "hex-pointy"]), "columns": columns, "rows": rows},
        sides=[
            {"id": side, "role": role, "control": "bot"}
            for side, role in (("blue", "player"), ("green", "ally"), ("red", "enemy"))
        ],
        options={**options, "sector": luck.choice([60, 120]), "critical_roll": 10, "turn_limit": 7},
        stores=STORES,
        goals=goals,
        seed=luck.randrange(1000),
    ).state
    woods = {cell: "forest" for cell in state.board.grid.cells() if luck.random() < 0.3}
    return Session(state.with_board(terrain=woods))


@pytest.mark.parametrize("seed", range(40))
def test_bots_play_any_game_to_its_end_with_every_order_accepted(seed):
    session = any_game(random.Random(seed))
    view = session.view("blue")
    assert bots.plan_turn(view, "blue") == bots.plan_turn(view, "blue")
    while TurnState.of(session.state).winners is None:
        session.order("done gm")
