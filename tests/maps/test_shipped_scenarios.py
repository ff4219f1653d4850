"""The shipped missions."""

import re

import pytest
from msgspec.structs import replace

import hexwright_maps
from hexwright import unit_libraries
from hexwright_engine.board.wall_gaps import find_loose_ends
from hexwright_engine.files.formats import open_game, open_with_warnings
from hexwright_engine.rules.skirmish.abilities import ABILITIES, POWERS
from hexwright_engine.session.session import Session
from support.paths import CHECKOUT

MISSIONS = [path for path in hexwright_maps.scenarios() if open_game(path).state.rules == "air"]
each_mission = pytest.mark.parametrize("path", MISSIONS, ids=lambda path: path.stem)
SKIRMISHES = [p for p in hexwright_maps.scenarios() if open_game(p).state.rules == "skirmish"]
each_skirmish = pytest.mark.parametrize("path", SKIRMISHES, ids=lambda path: path.stem)
WARGAMES = [p for p in hexwright_maps.scenarios() if open_game(p).state.rules == "wargame"]


def played_by_bots(state, seed):
    sides = tuple(replace(side, control="bot") for side in state.sides)
    return played_out(Session(replace(state, sides=sides, seed=seed)), "gm")


def played_out(session, who):
    for _turn in range(session.state.options["turn_limit"]):
        if not session.rules.result(session.state):
            session.order(f"done {who}", by=who)
    assert session.rules.result(session.state)
    return session.state


def test_there_is_a_mission_for_one_player_and_two_for_two():
    assert [len(open_game(path).state.players) for path in MISSIONS] == [1, 2, 2]


@each_mission
def test_it_is_ready_for_friends_with_no_gm(path):
    session, warnings = open_with_warnings(path)
    state = session.state
    assert (warnings, state.seating, state.seed) == ([], "no-gm", None)
    assert state.board.terrain
    assert all(side.briefing for side in state.sides)
    assert all((side.control == "human") == (side.role == "player") for side in state.sides)
    assert session.rules.goals.goals(session.view("blue"))
    bots = [u for u in state.units.values() if u.kind == "aircraft" and not state.player_of(u)]
    assert all("task" in unit.values for unit in bots)


@each_mission
def test_its_types_and_stores_are_the_librarys(path):
    state, shipped = open_game(path).state, unit_libraries.shipped_library()
    assert state.tables["stores"].items() <= shipped.tables["stores"].items()
    for name, each in state.types.items():
        assert each.values.items() <= shipped.types[name].values.items()


@each_mission
def test_a_hex_that_a_goal_mentions_is_where_the_goal_is(path):
    state = open_game(path).state
    for goal in state.tables["goals"].values():
        places = (
            [goal["at"]] if "at" in goal else [state.units[n].at for n in goal.get("units", ())]
        )
        named = set(re.findall(r"\b[A-Z]+[0-9]+\b", goal["text"]))
        assert named <= {state.board.grid.name(tuple(place)) for place in places}


@each_mission
def test_bots_play_it_to_a_decision(path):
    assert played_by_bots(open_game(path).state, seed=1).play["winners"]


@each_mission
def test_players_who_give_no_orders_do_not_win(path):
    session = open_game(path)
    session.drawn_seed = 1
    assert played_out(session, "blue").play["winners"] == ["red"]


def test_the_manuals_example_is_a_mission(tmp_path):
    manual = (CHECKOUT / "docs/reference/scenarios.md").read_text("utf-8")
    (tmp_path / "example.toml").write_text(manual.split("```toml")[1].split("```")[0], "utf-8")
    assert played_by_bots(open_game(tmp_path / "example.toml").state, seed=1).play["winners"]


def library_cards():
    return [
        each.values
        for each in unit_libraries.shipped_library().types.values()
        if each.kind == "character"
    ]


def test_the_librarys_characters_use_every_ability():
    cards = library_cards()
    assert len(cards) >= 12
    assert {name for card in cards for name in card.get("abilities", ())} == ABILITIES.keys()
    commanded = {card["commands"] for card in cards if "commands" in card}
    assert commanded
    assert commanded <= {card.get("group") for card in cards}


def test_the_librarys_characters_can_pay_for_their_powers():
    for card in library_cards():
        for name in card.get("abilities", ()):
            assert POWERS.standard.get(name, {}).get("cost", 0) <= card.get("force", 0)


def test_there_is_a_skirmish_against_a_bot_and_one_for_two():
    states = [open_game(path).state for path in SKIRMISHES]
    assert [(state.seating, [side.control for side in state.sides]) for state in states] == [
        ("no-gm", ["human", "bot"]),
        ("hotseat", ["human", "human"]),
    ]


@each_skirmish
def test_a_skirmish_has_tight_walls_and_the_librarys_cards(path):
    session, warnings = open_with_warnings(path)
    state = session.state
    assert (warnings, find_loose_ends(state.board)) == ([], [])
    assert {wall.door for wall in state.board.walls.values()} == {True, False}
    assert {"low", "difficult"} <= set(state.board.terrain.values())
    assert state.types.items() <= unit_libraries.shipped_library().types.items()


def test_there_is_a_guided_wargame_and_a_large_one():
    (small, none), (large, no_more) = (open_with_warnings(path) for path in WARGAMES)
    assert none == no_more == []
    assert len(small.state.side("blue").hints) == small.state.options["turn_limit"]
    assert [len(game.state.units) for game in (small, large)] == [12, 50]


@pytest.mark.parametrize("path", WARGAMES, ids=lambda path: path.stem)
def test_bots_bring_in_a_wargames_reinforcements_and_fight_it_out(path):
    end = played_by_bots(open_game(path).state, seed=1)
    assert {unit.tray for unit in end.units.values()} == {"", "eliminated"}
