"""The campaign's bots. How often they win is in benchmarks/bench_commanders.py."""

import pytest
from msgspec.structs import replace

import hexwright_maps
from hexwright_engine.files.formats import open_with_warnings
from hexwright_engine.rules.campaign import bots
from hexwright_engine.rules.campaign.plan import TurnPlan
from hexwright_engine.rules.campaign.turn_state import TurnState
from hexwright_engine.session.session import Session
from support.games.campaigns import armies, base, campaign, front, owner, supply, turn

ROLLED = {"battles": "roll", "step_through": False}
ONE_TURN = {"turn_limit": 1}


def orders(session, side="blue"):
    """As words, like "E4 conquer E5"."""
    name = session.state.board.grid.name
    return [
        f"{name(each.cell('at'))} {each.verb}"
        + (f" {name(each.cell('to'))}" if each.get("to") else "")
        for each in bots.plan_turn(session.view(side), side)
    ]


def played(session, turns):
    """The bot runs blue, and red does nothing."""
    for _turn in range(turns):
        if TurnState.of(session.state).winners is None:
            turn(session, *bots.plan_turn(session.view("blue"), "blue"))
    return session


def alone(blue, options=None, **keys):
    """With red far off, too strong to be worth a march."""
    keys["bases"] = {"red": "I9:3", **keys.get("bases", {})}
    return campaign({"blue": blue, "red": "I9:4"}, options=ROLLED | (options or {}), **keys)


def holdings(session):
    return [cell for cell, side in session.state.owners.items() if side == "blue"]


def test_it_spends_its_ap_on_taking_hexes():
    session = alone("A1:4 C3 E2 C6 E5", ONE_TURN)
    assert len(holdings(played(session, 1))) == 5 + 3


def test_it_splits_patrols_off_a_large_army():
    session = played(alone("A1:2 D4:3", ONE_TURN), 1)
    assert len(holdings(session)) == 2 + 3


def test_a_patrol_deep_in_its_own_land_heads_for_the_border():
    land = " ".join(f"{column}{row}" for column in "ABCD" for row in range(1, 10))
    session = alone("A1:4 A5:1", {"turn_limit": 5}, holds={"blue": land})
    assert len(holdings(played(session, 5))) > 36


def test_a_lone_patrol_raises_troops_before_it_leaves_home():
    assert orders(alone("A1")) == ["A1 troops"]


def test_it_builds_a_base_and_a_road_to_bring_troops_to_an_army():
    session = played(alone("A2", {"move_cost": [9, 9, 9, 9]}), 3)
    assert base(session, "A2") == ("blue", 0)
    assert supply(session)["A2"] == 1
    assert armies(session, "blue") == "A2:2"


def test_it_raises_no_troops_that_would_come_after_the_last_turn():
    assert "A1 troops" not in orders(alone("A1", ONE_TURN))


def test_it_takes_a_special_hex_and_puts_it_to_work():
    session = played(alone("A1 C3", specials=[{"at": "C6", "effects": {"ap": 2}}]), 4)
    assert TurnPlan(session.state, "blue").budget == 8


def test_it_goes_round_water_that_it_cannot_pay_for():
    lake = ["B4", "C4", "D4", "C5"]
    options = {"terrain_cost": {"water": 99}, "victory": "specials", "victory_specials": 1}
    session = alone("A1 C3", options, terrain={"water": lake}, specials=[{"at": "C6"}])
    assert TurnState.of(played(session, 6).state).winners == ["blue"]


@pytest.mark.parametrize(("victory", "taken"), [("hq", "E8"), ("specials", "E2")])
def test_the_way_to_win_decides_where_it_marches(victory, taken):
    options = {"victory": victory, "victory_specials": 1, "ap": 4, **ROLLED}
    keys = {"hqs": {"red": "E8"}, "specials": [{"at": "E2"}], "options": options}
    session = played(campaign({"blue": "A1 E5", "red": "I9"}, **keys), 3)
    assert owner(session, taken) == "blue"
    assert TurnState.of(session.state).winners == ["blue"]


@pytest.mark.parametrize(
    ("blue", "red", "defences", "attacks"), [(3, 1, 0, True), (2, 2, 0, False), (3, 1, 3, False)]
)
def test_it_attacks_only_at_good_odds_with_defences_counted(blue, red, defences, attacks):
    # With no free ground, which would be cheaper to take.
    holds = {"blue": "D3 D4 E3 F3 F4", "red": "E5 E6"}
    session = front(blue, red, holds=holds, bases={"red": f"E5:{defences}"}, options=ONE_TURN)
    assert ("E4 conquer E5" in orders(session)) == attacks


def test_it_merges_to_take_a_headquarters_that_is_too_strong_for_either_army():
    session = campaign({"blue": "A1 E4:2 E3:2", "red": "E5:4"}, hqs={"red": "E5"}, options=ROLLED)
    assert "E4:4" in armies(played(session, 1), "blue")
    assert "E4 conquer E5" in orders(session)


def test_it_cuts_the_roads_of_a_headquarters_that_it_cannot_take():
    keys = {"hqs": {"red": "E5"}, "roads": {"red": "E5 E6"}}
    assert "E4 cut E5" in orders(front(2, 4, **keys))


def test_a_threatened_garrison_stays_and_digs_in():
    assert orders(campaign({"blue": "A1:4", "red": "A3:4"})) == ["A1 defence"]
    assert orders(campaign({"blue": "A1:2", "red": "A3:3"})) == ["A1 troops"]


def test_an_army_goes_home_when_the_headquarters_is_in_danger():
    assert "B1 move A1" in orders(campaign({"blue": "B1:2", "red": "A3:2"}))


def test_it_wins_back_its_headquarters():
    session = campaign({"blue": "A2:2", "red": "I9", "green": "A9"}, options=ROLLED)
    lost = replace(session.state, started=True, owners={**session.state.owners, (0, 0): "red"})
    assert "A2 conquer A1" in orders(Session(lost))


def test_after_eavesdropping_it_adds_only_attacks():
    options = {"ap": 9, "chances": {"eavesdrop": 100}}
    session = campaign({"blue": "A1 E4:3 C7", "red": "E5"}, options=options)
    turn(session, "blue A1 eavesdrop red ap 9")
    assert orders(session) == ["E4 conquer E5"]


def test_a_side_with_no_army_gives_no_orders():
    assert orders(campaign({"red": "I9"})) == []


def test_the_same_view_gives_the_same_orders_whatever_others_have_written():
    session = front(3, 1)
    before = orders(session)
    session.order("red E5 move E6")
    assert orders(session) == before


def test_bots_play_the_shipped_campaign_with_legal_orders_and_fight_over_it():
    opened, warnings = open_with_warnings(hexwright_maps.FOLDER / "5-four-banners.toml")
    start = opened.state
    assert (warnings, start.seed) == ([], None)
    session = Session(replace(start, seed=1, options={**start.options, **ROLLED}))
    codes = []
    while TurnState.of(session.state).winners is None:
        for side in start.sides:
            for order in bots.plan_turn(session.view(side.id), side.id):
                session.order(order)
        codes += [each.code for each in session.order("done gm").events]
    assert codes.count("campaign.battle") >= 10
    assert "water" not in {start.board.terrain.get(cell) for cell in session.state.owners}
