"""The campaign's map, armies and passive actions: C1 to C17."""

import pytest

from hexwright_engine.errors import HexwrightError
from hexwright_engine.files.formats import open_game
from hexwright_engine.model.edit import make_edit
from hexwright_engine.model.state import Unit
from hexwright_engine.ruleset.views import display_of
from support.games.builders import game, play, refusal
from support.games.campaigns import (
    armies,
    base,
    campaign,
    cell,
    chance,
    cost,
    front,
    owner,
    road,
    supply,
    turn,
)

COLUMN = "A1 A2 A3 A4 A5 A6 A7 A8"


def alone(text, **keys):
    return campaign({"blue": text, "red": "I9"}, **keys)


def looks(session, name):
    at = cell(session, name)
    return {c.style.symbol: c.style for c in display_of(session.state).counters if c.at == at}


def test_c1_it_is_played_on_hexes():
    with pytest.raises(HexwrightError, match="cannot be played on this grid"):
        alone("C3", grid={"kind": "square"})


def test_c1_a_move_is_marked_on_the_map():
    session = alone("C3")
    turn(session, "blue C3 move C4")
    [trail] = display_of(session.view("red")).paths
    assert trail.cells == (cell(session, "C3"), cell(session, "C4"))


@pytest.mark.parametrize("colour", ["#000", "#ffffff", "#101010", "#fafafa"])
def test_c2_players_are_neither_black_nor_white(colour):
    with pytest.raises(HexwrightError) as caught:
        game(rules="campaign", sides=[{"id": "blue", "colour": colour}])
    assert caught.value.rule == "C2"


def test_c3_symbols_show_size_defences_and_owner():
    session = alone("C3:3", bases={"blue": "C3:2", "": "D5"})
    here, blue = looks(session, "C3"), session.state.side_colour("blue")
    assert [(here[s].pips, here[s].colour) for s in ("dots", "base")] == [(3, blue), (2, blue)]
    assert looks(session, "D5")["base"].colour == "#ffffff"


@pytest.mark.parametrize("action", ["conquer", "sabotage"])
def test_c3_a_star_survives_in_its_own_colour(action):
    session = front(red=0, specials=[{"at": "E5"}])
    star = looks(session, "E5")["star"]
    turn(session, f"blue E4 {action} E5")
    assert looks(session, "E5")["star"] == star


def test_c4_a_new_owner_finds_only_what_is_white_or_its_own():
    roads = {"red": "E5 E6 E7", "": "E5 D5", "blue": "E4 E5"}
    session = front(red=0, bases={"red": "E5:2"}, roads=roads)
    turn(session, "blue E4 conquer E5")
    assert (owner(session, "E5"), base(session, "E5")) == ("blue", None)
    assert [road(session, "E5", near) for near in ("E6", "D5", "E4")] == [None, "", "blue"]
    assert road(session, "E6", "E7") == "red"


def test_c4_a_white_base_keeps_only_its_white_defences():
    session = front(bases={"": "E5:1"})
    turn(session, "red E5 defence")
    assert base(session, "E5") == ("", 2)
    turn(session, "blue E4 conquer E5 roll 0")
    assert (owner(session, "E5"), base(session, "E5")) == ("blue", ("", 1))


def test_c5_a_special_hex_needs_a_base():
    session = alone("C3:4 E3:2", specials=[{"at": "C3", "effects": {"ap": 1}}])
    play(session, "blue C3 move C4")
    assert refusal(session, "blue E3 move E4") == "C11"
    turn(session, "blue cancel", "blue C3 base")
    turn(session, "blue C3 move C4", "blue E3 move E4")
    assert armies(session, "blue") == "C4:4 E4:2"


def starred(**effects):
    specials = [{"at": "A7", "effects": effects}]
    keys = {"holds": {"blue": "A7"}, "bases": {"blue": "A7"}, "roads": {"": COLUMN}}
    return front(specials=specials, **keys)


def test_c5_cheaper_moves_still_cost_something():
    assert [cost(starred(moves=n), "blue E4 move E3") for n in (0, 1, 9)] == [3, 2, 1]


def test_c5_faster_troops_still_take_a_turn():
    sessions = [starred(troops=n) for n in (0, 1, 9)]
    assert [s.rules.supply.list_lines(s.state, "blue")["A8"]["turns"] for s in sessions] == [
        3,
        2,
        1,
    ]


def test_c5_better_odds():
    assert chance(starred(odds=15), "blue E4 conquer E5") == 65


def test_c5_a_second_source_of_supply():
    assert [supply(starred(supply=source))["A8"] for source in (False, True)] == [7, 1]


def test_c5_the_gm_adds_one_in_mid_campaign():
    session = alone("A1:2")
    turn(session)
    star = Unit("mine", "special", cell(session, "A1"), values={"effects": {"moves": 1}})
    session.edit(make_edit(session.state.with_units(star), "owners"))
    assert cost(session, "blue A1 move A2") == 2


@pytest.mark.parametrize("sizes", [{"C3": 4, "D5": 4}, {"C3": 5}, {"C3": 0}])
def test_c6_a_scenario_keeps_to_the_sizes(sizes):
    with pytest.raises(HexwrightError, match="4"):
        alone(" ".join(f"{at}:{size}" for at, size in sizes.items()))


def test_c6_a_hex_holds_one_army():
    session = alone("C3 C4")
    assert refusal(session, "gm move blue-1 C4") == "C6"


@pytest.mark.parametrize(
    ("line", "after"),
    [
        ("purple B4 move C4", "C4:3 C5:3 D5:4"),
        ("purple C4 move B4 size 1", "B4:2 C4:1 C5:3 D5:4"),
        ("purple D5 move C5 size 1", "B4:1 C4:2 C5:4 D5:3"),
    ],
)
def test_c8_c9_worked_example_allowed(examples, line, after):
    session = open_game(examples / "campaign-armies.toml")
    play(session, line, "done purple", "done orange")
    assert armies(session, "purple") == after


@pytest.mark.parametrize(
    ("line", "why"),
    [("purple B4 move C5", "second army of size 4"), ("purple C4 move C5", "size 5")],
)
def test_c6_worked_example_refused(examples, line, why):
    with pytest.raises(HexwrightError, match=why) as caught:
        open_game(examples / "campaign-armies.toml").order(line)
    assert caught.value.rule == "C6"


def test_c8_a_merged_army_has_moved():
    session = alone("C3 C4")
    play(session, "blue C3 move C4")
    assert [refusal(session, f"blue C4 {what}") for what in ("move C5", "base")] == ["C11"] * 2


def test_c9_the_part_has_moved_and_the_rest_may_act():
    session = alone("C3:3")
    assert refusal(session, "blue C3 move C4 size 4") == "C9"
    play(session, "blue C3 move C4 size 1")
    assert refusal(session, "blue C4 base") == "C11"
    turn(session, "blue C3 move C2")
    assert armies(session, "blue") == "C2:2 C4:1"


def test_c11_six_ap_that_do_not_carry_over():
    session = alone("C3:2 E3:2 G3")
    turn(session)
    play(session, "blue C3 move C4", "blue E3 move E4")
    assert refusal(session, "blue G3 base") == "C11"


def test_c11_only_ones_own_armies_act_and_each_once():
    session = alone("A1")
    play(session, "blue A1 defence")
    lines = "blue A1 troops", "blue A2 base", "blue I9 defence"
    assert {refusal(session, line) for line in lines} == {"C11"}


def test_c11_c14_options_ap_and_costs():
    session = alone("A1 C3", options={"ap": 3, "costs": {"base": 3}})
    assert (cost(session, "blue C3 base"), cost(session, "blue A1 defence")) == (3, 2)
    play(session, "blue C3 base")
    assert refusal(session, "blue A1 road A2") == "C11"


@pytest.mark.parametrize(("size", "ap"), [(1, 1), (2, 2), (3, 2), (4, 3)])
@pytest.mark.parametrize("colour", ["", "blue", "red"])
def test_c13_a_move_costs_by_size_and_more_with_no_road(size, ap, colour):
    session = alone("C3:4", roads={colour: "C3 C4"})
    assert [cost(session, f"blue C3 move {to} size {size}") for to in ("C4", "C2")] == [ap, ap + 1]


def test_c13_options_move_cost_off_road_cost_and_terrain_cost():
    terrain = {"forest": ["C4"]}
    assert cost(alone("C3", terrain=terrain), "blue C3 move C4") == 2
    options = {"move_cost": [2, 3, 4, 5], "off_road_cost": 0, "terrain_cost": {"forest": 3}}
    session = alone("C3", terrain=terrain, options=options)
    assert [cost(session, f"blue C3 move {to}") for to in ("C2", "C4")] == [2, 5]


def test_c13_a_move_takes_a_free_hex_and_keeps_the_last():
    session = front()
    assert [refusal(session, f"blue E4 move {to}") for to in ("E5", "E2", "E4")] == ["C13"] * 3
    turn(session, "blue E4 move E3")
    assert (owner(session, "E3"), owner(session, "E4")) == ("blue", "blue")


@pytest.mark.parametrize("action", ["defence", "troops", "road A3", "eavesdrop red"])
def test_c14_passive_actions_need_a_base_unless_passive_needs_base_is_off(action):
    line, roads = f"blue A2 {action}", {"": "A1 A2"}
    assert refusal(alone("A2", roads=roads), line) == "C14"
    assert cost(alone("A2", roads=roads, bases={"": "A2"}), line)
    assert cost(alone("A2", roads=roads, options={"passive_needs_base": False}), line)


def test_c14_a_base_costs_one_and_a_starting_hex_has_one():
    session = alone("A1 C3")
    assert (refusal(session, "blue A1 base"), cost(session, "blue C3 base")) == ("C14", 1)
    turn(session, "blue C3 base")
    assert base(session, "C3") == base(session, "A1") == ("blue", 0)


def test_c15_three_defences_at_most():
    session = alone("A1")
    for _turn in range(3):
        turn(session, "blue A1 defence")
    assert (base(session, "A1"), refusal(session, "blue A1 defence")) == (("blue", 3), "C15")


@pytest.mark.parametrize(("size", "left"), [(1, 2), (2, 0)])
def test_c15_defences_go_when_all_the_troops_leave(size, left):
    session = alone("C3:2", bases={"blue": "C3:2"})
    turn(session, f"blue C3 move C4 size {size}")
    assert base(session, "C3") == ("blue", left)


@pytest.mark.parametrize(("losses", "left"), [(50, 2), (100, 0)])
def test_c15_a_battle_uses_no_defences_up_unless_it_destroys_the_army(losses, left):
    session = front(bases={"red": "E5:2"})
    turn(session, "blue E4 conquer E5")
    play(session, f"gm battle E5 defender losses 0 {losses}")
    assert base(session, "E5") == ("red", left)


@pytest.mark.parametrize(("bonus", "chances"), [(10, [20, 0, 20, 40]), (20, [0, 0, 0, 10])])
def test_c15_each_defence_takes_defence_bonus_off_any_attack(bonus, chances):
    session = front(bases={"red": "E5:3"}, options={"defence_bonus": bonus})
    verbs = "recon", "sabotage", "conquer", "cut"
    assert [chance(session, f"blue E4 {verb} E5") for verb in verbs] == chances


@pytest.mark.parametrize(
    ("at", "speed", "turns"), [("A1", 3, 1), ("A4", 3, 1), ("A5", 3, 2), ("A8", 3, 3), ("A5", 4, 1)]
)
def test_c16_troops_come_by_distance_and_troop_speed(at, speed, turns):
    session = alone(at, roads={"": COLUMN}, bases={"blue": at}, options={"troop_speed": speed})
    play(session, f"blue {at} troops")
    for _turn in range(turns):
        assert armies(session, "blue") == f"{at}:1"
        turn(session)
    assert armies(session, "blue") == f"{at}:2"


@pytest.mark.parametrize(
    "keys", [{}, {"roads": {"red": COLUMN}}, {"roads": {"": COLUMN}, "holds": {"red": "A2"}}]
)
def test_c16_no_troops_without_a_supply_line(keys):
    assert refusal(alone("A3", bases={"blue": "A3"}, **keys), "blue A3 troops") == "C16"


def test_c16_troops_on_their_way_count_against_c6():
    session = alone("A1:3 A8:3", roads={"": COLUMN}, bases={"blue": "A8"})
    turn(session, "blue A8 troops")
    assert [refusal(session, f"blue {at} troops") for at in ("A8", "A1")] == ["C6", "C6"]


def test_c16_troops_make_a_new_army_in_an_empty_hex():
    session = alone("A5", roads={"": COLUMN}, bases={"blue": "A5"})
    turn(session, "blue A5 troops")
    turn(session, "blue A5 move A6")
    assert armies(session, "blue") == "A5:1 A6:1"


def test_c16_troops_wait_until_they_fit():
    session = alone("A1:3 A2")
    assert "wait" in turn(session, "blue A1 troops", "blue A2 move A1")
    turn(session, "blue A1 move A2 size 2")
    assert armies(session, "blue") == "A1:3 A2:2"


def test_c16_troops_are_lost_with_their_hex():
    session = campaign({"blue": "A5", "red": "B5"}, roads={"": COLUMN}, bases={"blue": "A5"})
    assert "lost with it" in turn(session, "blue A5 troops", "red B5 conquer A5 roll 0")
    turn(session)
    assert (armies(session, "red"), armies(session, "blue")[-2:]) == ("A5:1", ":1")


def test_c16_worked_example_only_the_third_hex_raises_troops(examples):
    session = open_game(examples / "campaign-supply.toml")
    assert cost(session, "purple D2 troops") == 2
    assert [refusal(session, f"purple {at} troops") for at in ("B2", "C2", "E2")] == [
        "C11", "C11", "C6",
    ]  # fmt: skip
    turn(session, "purple D2 move C2")
    assert refusal(session, "purple C2 troops") == "C16"
    turn(session, "purple C2 road D2")
    lines = session.rules.supply.list_lines(session.state, "purple")
    assert [lines[at]["turns"] for at in ("B2", "C2", "D2", "E2")] == [2, 1, 1, 1]


def test_c17_a_road_comes_from_a_neighbour_that_is_no_enemys():
    session = front(bases={"blue": "E4"}, roads={"": "E4 D4"})
    assert {refusal(session, f"blue E4 road {near}") for near in ("E5", "E2", "D4")} == {"C17"}
    assert cost(session, "blue E4 road E3") == 1
    turn(session, "blue E4 road E3")
    assert (road(session, "E3", "E4"), owner(session, "E3")) == ("blue", None)
