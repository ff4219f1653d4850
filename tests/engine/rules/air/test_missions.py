"""Pieces (A1 to A4), the worked turn, goals, reserves, and how a battle ends (A6)."""

import pytest

from hexwright_engine.errors import FileError
from hexwright_engine.files.formats import open_game
from hexwright_engine.model.preview import Draft
from hexwright_engine.ruleset.views import counter_of
from support.games.builders import bandit, convoy, duel, facts, flak, game, jet, play, refusal

TURN = ("done blue", "done red")


def winners(session):
    result = session.rules.result(session.state)
    return result and result.winners


def standings(session):
    return [goal.state for goal in session.rules.goals.goals(session.state)]


def blues(*goals):
    return {f"goal {number}": {"side": "blue", **goal} for number, goal in enumerate(goals)}


@pytest.mark.parametrize(("unit", "most"), [(bandit, 3), (jet, 6)])
def test_a1_a2_a_store_takes_a_hardpoint_and_a_player_has_twice_as_many(unit, most):
    assert duel(unit(hardpoints=3, stores={"ir": 1, "bomb": most - 1})).state.units
    with pytest.raises(FileError, match=rf"has hardpoints \({most}\)\. \(A1\)"):
        duel(unit(hardpoints=3, stores={"ir": 1, "bomb": most}))


def test_a1_the_gun_never_runs_out():
    session = duel(jet(speed=1), bandit(at="K9", speed=1, durability=20))
    for _turn in range(8):
        play(session, "P1 attack M2 with gun roll 1", *TURN)
    assert facts(session, "M2", "health") == (4,)


@pytest.mark.parametrize(("options", "health"), [({}, 8), ({"player_durability": 3}, 12)])
def test_a2_player_durability(options, health):
    session = game(jet(durability=4), bandit(durability=4), options=options)
    assert facts(session, "P1", "health") + facts(session, "M2", "health") == (health, 4)


@pytest.mark.parametrize(
    ("kind", "ends"),
    [
        ("hex-flat", ["B1", "C2", "C3", "B3", "A3", "A2"]),
        ("hex-pointy", ["C1", "C2", "C3", "B3", "A2", "B1"]),
    ],
)
def test_a3_facings_run_clockwise_from_up_or_upper_right(kind, ends):
    planes = [jet(id=f"P{facing}", at="B2", speed=1, facing=facing) for facing in range(1, 7)]
    session = game(*planes, grid={"kind": kind})
    play(session, "done blue")
    assert [facts(session, plane["id"], "at")[0] for plane in planes] == ends


def test_a4_symbols_colours_and_labels():
    state = game(
        jet(colour="#123456", facing=3, speed=10),
        jet(id="A5", side="green", type="MiG"),
        bandit(type="MiG"),
        convoy("A1"),
        flak("A2", id="Z4", type="ZSU"),
        sides=[{"id": "blue"}, {"id": "red"}, {"id": "green", "role": "ally"}],
        types={"MiG": {}, "ZSU": {"kind": "aa"}},
    ).state
    counters = [counter_of(state, unit) for unit in state.units.values()]
    assert [(c.style.symbol, c.style.colour, c.style.filled, c.label) for c in counters] == [
        ("triangle", "#123456", True, "Aircraft (1)"),
        ("triangle", "#111111", False, "MiG (5)"),
        ("triangle", "#e01b1b", False, "MiG (2)"),
        ("square", "#e01b1b", False, "Ground target (3)"),
        ("diamond", "#e01b1b", False, "ZSU (4)"),
    ]
    assert (counters[0].style.facing, counters[0].detail) == (3, "alt 5, speed 10")


def test_the_worked_turn_plays_as_its_comments_say(examples):
    session = open_game(examples / "air-turn.toml")
    lines = (examples / "air-turn.orders").read_text("utf-8").splitlines()
    play(session, *(line for line in lines if line.partition("#")[0].strip()))
    tests = [e for step in session.done_steps for e in step.events if e.code == "air.test"]
    assert [(e["unit"], sum(value for _n, value in e["terms"]), e["passed"]) for e in tests] == [
        ("P2", 9, True),
        ("P2", 9, True),
        ("P1", 16, True),
        ("M2", 12, True),
        ("M4", 12, True),
        ("M2", 5, False),
    ]
    assert session.state.turn == 2
    health = [facts(session, name, "health")[0] for name in ("P1", "P2", "M2", "T3")]
    assert health == [12, 21, 0, 0]

    view = session.view("blue")
    assert "Z1" not in view.units
    lost, coming = session.rules.unit_actions.facts(view, view.units["P2"])[-2:]
    assert (lost.rule, lost.text) == (
        "A30",
        "MiG-21M (2)'s command has lost its launcher, and will miss",
    )
    assert "= 7: 35%" in coming.text
    reach = session.rules.movement.move_range(view, Draft.of("P2"))
    remarks = {
        r.text for cell in reach.destinations for r in reach.preview(reach.plan(cell)).messages
    }
    assert {"Shakes off MiG-21M (4)'s command", coming.text} <= remarks


def test_a6_all_of_a_groups_moves_come_before_its_attacks():
    session = duel(jet(piloting=9), jet(id="P2"), bandit(at="K6"))
    session.order("P1 attack M2 with gun")
    codes = [each.code for each in session.order("done blue").events]
    assert [c for c in codes if c in ("air.flew", "air.attacks")] == ["air.flew"] * 2 + [
        "air.attacks"
    ]


def test_a6_the_last_side_with_aircraft_wins_and_the_report_says_so():
    session = duel(jet(), jet(id="P2"), bandit(at="K6", durability=2), convoy("A1"))
    play(session, "P1 attack M2 with gun roll 1", "P2 eject roll 9", *TURN)
    assert session.rules.result(session.view("blue")).lines == (
        "The battle is over. Victory: Blue.",
        "Blue lost: Aircraft (2).",
        "Red lost: Aircraft (2).",
        "Ejection of Aircraft (2): 6, where lower is better (A32).",
    )
    assert session.rules.decisions(session.state) == []
    assert refusal(session, "done blue") == refusal(session, "P1 eject") == "A6"


def test_a6_turn_limit_makes_a_draw():
    session = duel(jet(), bandit(), options={"turn_limit": 2})
    play(session, *TURN)
    assert winners(session) is None
    play(session, *TURN)
    assert (winners(session), session.state.turn) == ((), 2)


def test_a6_a_missile_in_the_air_can_turn_a_win_into_a_draw():
    session = duel(
        jet(health=2, stores={"ir": 1}),
        bandit(at="K2", speed=1, facing=4, health=2, stores={"ir": 1}),
    )
    play(session, "P1 attack M2 with ir roll 1", "done blue")
    play(session, "M2 attack P1 with ir roll 1", "M2 evade roll 20", "done red")
    assert winners(session) is None
    play(session, "P1 evade roll 20", *TURN)
    assert winners(session) == ()


def test_a6_further_launches_do_not_drag_out_a_battle_that_is_won():
    site = flak("K5", sam={"range": 20, "ceiling": 9, "accuracy": 20})
    session = duel(jet(), site, convoy("K7", durability=1), goals=blues({"units": ["T3"]}))
    play(session, "gm set T3 health 0", *TURN)
    assert winners(session) is None
    play(session, *TURN)
    assert winners(session) == ("blue",)


@pytest.mark.parametrize(
    ("goal", "orders", "turns", "won"),
    [
        ({"units": ["T3", "M2"]}, ["gm set T3 health 0", "M2 eject"], 1, "blue"),
        ({"units": ["T3", "M2"], "count": 1}, ["gm set T3 health 0"], 1, "blue"),
        ({"units": ["T3"], "turn": 2}, [], 2, "red"),
        ({"units": ["T3"]}, ["P1 eject", "P2 eject"], 1, "red"),
        ({}, ["gm set M2 withdrawn yes"], 1, "blue"),
        ({"type": "protect", "units": ["P2"]}, ["P2 eject"], 1, "red"),
        ({"type": "protect", "units": ["P2"]}, ["M2 eject"], 1, "blue"),
        ({"type": "protect", "units": ["P2"]}, [], 4, "blue"),
        ({"type": "reach", "at": "K5"}, [], 2, "blue"),
        ({"type": "reach", "at": "L7", "radius": 1}, [], 1, "blue"),
        ({"type": "reach", "at": "K5", "units": ["P2"], "turn": 2}, [], 2, "red"),
        ({"type": "leave", "units": ["P1"]}, [], 3, "blue"),
        ({"type": "survive", "turn": 2}, ["P2 eject"], 2, "blue"),
        ({"type": "survive", "count": 2}, ["P2 eject"], 1, "red"),
    ],
)
def test_a6_goals_end_the_battle(goal, orders, turns, won):
    units = jet(), jet(id="P2", at="A21"), bandit(at="U21"), convoy("A1")
    session = duel(*units, goals=blues(goal), options={"turn_limit": 4})
    play(session, *orders)
    for _turn in range(turns):
        assert (winners(session), standings(session)) == (None, ["open"])
        play(session, *TURN)
    assert winners(session) == (won,)
    assert standings(session) == ["met" if won == "blue" else "failed"]


def test_a16_it_stays_away_only_once_the_mission_calls_for_leaving():
    goals = blues({"units": ["T3"]}, {"type": "leave"})
    session = duel(jet(at="K1"), convoy("A1"), goals=goals)
    play(session, *TURN)
    assert facts(session, "P1", "withdrawn") == (False,)
    lines = play(session, "gm set T3 health 0", "gm move P1 K9 facing 1", *TURN)
    assert "Goal met: Destroy Ground target (3)." in lines
    play(session, "gm move P1 K1", *TURN)
    assert session.rules.result(session.state).lines[:4] == (
        "The battle is over. Victory: Blue.",
        "Blue met its goal: Destroy Ground target (3).",
        "Blue met its goal: Leave the map with your aircraft.",
        "Blue had no losses.",
    )


def test_a6_a_side_that_has_done_its_work_and_flown_home_has_survived():
    session = duel(jet(at="K1"), convoy("A1"), goals=blues({"units": ["T3"]}, {"type": "survive"}))
    play(session, "gm set T3 health 0", "P1 withdraw", *TURN)
    assert winners(session) == ("blue",)


def test_a_goal_briefs_its_own_team_alone():
    session = game(jet(), convoy("A1"), goals=blues({"units": ["T3"], "text": "Stop the trucks."}))
    assert "T3" in session.view("blue").units
    assert [goal.text for goal in session.rules.goals.goals(session.view("blue"))] == [
        "Stop the trucks."
    ]
    assert session.rules.goals.goals(session.view("red")) == []
    assert refusal(session, "gm hide T3") == "A34"


def test_a6_a_reserve_waits_unseen_and_keeps_its_side_in_the_battle():
    session = duel(jet(speed=1), bandit(at="K9", arrives=3))
    play(session, *TURN, "done blue")
    assert "M2" not in session.view("blue").units
    assert refusal(session, "M2 fly K5 facing 1") == "A16"
    assert "Aircraft (2) arrives in K9." in play(session, "done red")
    assert "M2" in session.view("blue").units
    play(session, *TURN)
    assert (winners(session), *facts(session, "M2", "at")) == (None, "K5")


def test_a6_the_other_teams_failure_does_not_excuse_a_team_from_its_own_goals():
    goals = blues({"type": "reach", "at": "A1"})
    goals["last"] = {"side": "red", "type": "reach", "at": "U21", "turn": 1}
    session = duel(jet(), bandit(at="C9"), goals=goals)
    play(session, *TURN)
    assert (standings(session), winners(session)) == (["open", "failed"], None)
