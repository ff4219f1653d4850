"""The campaign's active actions, their battles, and victory: C19 to C26."""

from itertools import permutations

import pytest

from hexwright_engine.files.formats import open_game, save_game
from hexwright_engine.ruleset.views import display_of
from hexwright_engine.session.turn_report import build_report
from support.games.builders import play, refusal
from support.games.campaigns import (
    armies,
    awaited,
    base,
    campaign,
    chance,
    cost,
    front,
    overview_text,
    owner,
    planned,
    road,
    supply,
    turn,
)

RED_ROAD = {"hqs": {"red": "E7"}, "roads": {"": "E7 E6 E5 F5", "red": "E5 D5"}}


def marks(session):
    return " ".join(badge.legend for badge in display_of(session.view("public")).badges)


@pytest.mark.parametrize(
    ("verb", "rule", "ap", "forces", "odds", "scenario"),
    [
        ("recon", "C19", 1 + 2, (1, 1), 50, "Recon"),
        ("sabotage", "C20", 2 + 2, (1, 2), 30, "Sabotage"),
        ("conquer", "C21", 2 + 4, (4, 3), 60, "Cleanse"),
        ("cut", "C22", 1 + 4, (4, 1), 95, "Secure and Control"),
    ],
)
def test_c19_to_c22_cost_forces_chance_and_scenario(verb, rule, ap, forces, odds, scenario):
    session = front(4, 3)
    step = planned(session, f"blue E4 {verb} E5")
    assert (step.price.ap, step.odds.forces, step.odds.chance) == (ap, forces, odds)
    assert [refusal(session, f"blue E4 {verb} {to}") for to in ("E3", "E6")] == [rule, rule]
    turn(session, f"blue E4 {verb} E5")
    assert f"Scenario: {scenario}" in overview_text(session, "battles")


@pytest.mark.parametrize("verb", ["recon", "sabotage", "cut"])
def test_only_a_conquest_moves_an_army_or_a_border(verb):
    session = front()
    turn(session, f"blue E4 {verb} E5 roll 0")
    assert (armies(session, "blue"), armies(session, "red")) == ("E4:2", "E5:2")


def test_c19_a_recon_gives_the_corner_in_the_next_attack_only():
    session, picks = front(), []
    turn(session, "blue E4 recon E5 roll 49")
    for _attack in range(2):
        turn(session, "blue E4 sabotage E5")
        picks.append("Blue picks the table corner" in overview_text(session, "battles"))
        play(session, "gm battle E5 attacker")
    assert picks == [True, False]


@pytest.mark.parametrize(
    ("verb", "bans", "rule", "turns"),
    [
        ("recon", {}, "C19", 2),
        ("sabotage", {}, "C20", 2),
        ("cut", {}, "C22", 1),
        ("cut", {"cut": 3}, "C22", 3),
    ],
)
def test_c19_c20_c22_a_failure_bans_conquest(verb, bans, rule, turns):
    session = front(options={"bans": bans})
    turn(session, f"blue E4 {verb} E5 roll 99")
    for left in range(turns, 0, -1):
        assert refusal(session, "blue E4 conquer E5") == rule
        assert f"No conquest of E5 for {left} turn" in marks(session)
        turn(session)
    assert cost(session, "blue E4 conquer E5") == 5


@pytest.mark.parametrize(("binds_all", "holder"), [(True, "red"), (False, "green")])
def test_c19_a_ban_covers_this_turn_and_ban_binds_all(binds_all, holder):
    sides = {"blue": "E4", "red": "E5", "green": "D5"}
    session = campaign(sides, options={"ban_binds_all": binds_all})
    turn(session, "blue E4 recon E5 roll 50", "green D5 conquer E5 roll 0")
    assert owner(session, "E5") == holder


def test_c20_sabotage_destroys_the_defenders_structures_and_spares_white_ones():
    session = front(bases={"red": "E5:2"}, **RED_ROAD)
    turn(session, "blue E4 sabotage E5 roll 9")
    assert (base(session, "E5"), road(session, "E5", "D5"), road(session, "E5", "E6")) == (
        None,
        None,
        "",
    )


def test_c20_a_force_is_at_most_its_army_and_chances_can_change():
    odds = planned(front(red=1), "blue E4 sabotage E5").odds
    assert (odds.forces, odds.chance) == ((1, 1), 30)
    assert chance(front(options={"chances": {"sabotage": 45}}), "blue E4 sabotage E5") == 45


@pytest.mark.parametrize(
    ("roll", "options", "at", "turns"),
    [
        (49, {}, "E5", 1),
        (50, {}, "E4", 2),
        (0, {"held_turns": [3, 0]}, "E5", 3),
        (99, {"held_turns": [3, 0]}, "E4", 0),
    ],
)
def test_c21_an_army_is_held_after_a_conquest_for_held_turns(roll, options, at, turns):
    session = front(options=options, holds={"red": "E6 D4"})
    turn(session, f"blue E4 conquer E5 roll {roll}")
    for left in range(turns, 0, -1):
        assert {refusal(session, f"blue {at} {act}") for act in ("move F4", "recon D4")} == {"C21"}
        status = f"halted {left} turns" if left > 1 else "halted 1 turn"
        assert status in [each.status for each in display_of(session.state).counters]
        assert cost(session, f"blue {at} base") == 1
        turn(session)
    assert cost(session, f"blue {at} move F4") == 3


def test_c21_a_held_army_passes_that_on_when_merged_into():
    session = campaign({"blue": "E4 E3", "red": "E5"})
    turn(session, "blue E4 conquer E5 roll 99")
    turn(session, "blue E3 move E4")
    assert (armies(session, "blue"), refusal(session, "blue E4 move E3 size 1")) == ("E4:2", "C21")


def test_c21_against_no_army_there_is_no_roll_and_no_battle():
    session = front(red=0, bases={"red": "E5:3"})
    assert "rolled" not in turn(session, "blue E4 conquer E5")
    assert (session.state.turn, armies(session, "blue")) == (2, "E5:2")


@pytest.mark.parametrize(
    ("red", "ring", "losses", "after"),
    [
        ("E5:2 E6:2", "", 0, "E6:4"),
        ("E5:2 E6:3", "D4 D5 F4", 0, "E6:3 F5:2"),
        ("E5:2 E6:2 H8:4", "D4 D5 F4", 0, "E6:2 F5:2 H8:4"),
        ("E5:2 E6:3", "", 30, "E6:4"),
        ("E5:2 E6:3", "D4 D5 F4 F5", 0, "E6:3"),
    ],
)
def test_c21_the_beaten_retreat_to_their_own_hex_or_a_free_one_or_die(red, ring, losses, after):
    session = campaign({"blue": "E4", "red": red}, holds={"blue": ring})
    turn(session, "blue E4 conquer E5")
    play(session, f"gm battle E5 attacker losses 0 {losses}")
    assert (armies(session, "red"), armies(session, "blue")) == (after, "E5:1")
    assert (owner(session, "F5") == "red") == ("F5" in after)


def test_c21_the_retreat_is_random():
    def retreat(seed):
        session = front(holds={"red": "D5 F5"}, seed=seed)
        turn(session, "blue E4 conquer E5 roll 0")
        return armies(session, "red")

    assert set(map(retreat, range(12))) == {"D5:2", "F5:2"}


def test_c22_a_cut_puts_the_roads_out_until_the_hex_is_conquered():
    session = front(bases={"red": "E5"}, **RED_ROAD)
    turn(session, "blue E4 cut E5 roll 69")
    assert (set(supply(session, "red")), cost(session, "red E5 move E6")) == ({"E7", "E6"}, 3)
    assert (refusal(session, "red E5 road F4"), refusal(session, "blue E4 cut E5")) == (
        "C22",
        "C22",
    )
    assert "Its roads are cut" in marks(session)
    turn(session, "blue E4 conquer E5 roll 0")
    turn(session)
    assert [cost(session, f"blue E5 move {to}") for to in ("F5", "D5")] == [2, 3]


def test_c23_the_table_and_the_option_odds():
    table = [[50, 70, 80, 95], [30, 50, 60, 70], [20, 40, 50, 60], [5, 30, 40, 50]]
    sizes, line = range(1, 5), "blue E4 conquer E5"
    assert [[chance(front(mine, theirs), line) for mine in sizes] for theirs in sizes] == table
    table[0][2] = 77
    assert chance(front(3, 1, options={"odds": table}), line) == 77


def left_after(size, percent, verb="conquer", **options):
    session = front(red=size, options=options)
    turn(session, f"blue E4 {verb} E5")
    play(session, f"gm battle E5 defender losses 0 {percent}")
    return int(armies(session, "red").partition(":")[2] or 0)


@pytest.mark.parametrize(
    ("percents", "sizes"),
    [
        ((0, 24), [1, 2, 3, 4]),
        ((25, 49), [0, 1, 2, 3]),
        ((50, 74), [0, 1, 1, 2]),
        ((75, 85), [0, 0, 1, 1]),
        ((86, 100), [0, 0, 0, 0]),
    ],
)
def test_c24_losses(percents, sizes):
    for percent in percents:
        assert [left_after(size, percent) for size in range(1, 5)] == sizes


def test_c24_losses_are_read_for_the_force_that_fought():
    assert [left_after(4, 100, verb) for verb in ("recon", "sabotage", "cut")] == [3, 2, 3]
    assert left_after(4, 60, "sabotage") == 3


def test_c24_options_loss_steps_and_losses():
    assert left_after(4, 10, loss_steps=[5, 10, 75, 86]) == 2
    assert left_after(4, 30, losses=[[3, 3, 3, 3]] * 4) == 1


def test_c24_a_winner_that_is_destroyed_takes_nothing():
    session = front()
    turn(session, "blue E4 conquer E5")
    play(session, "gm battle E5 attacker losses 90 30")
    assert (armies(session, "blue"), armies(session, "red")) == ("", "E5:1")


def two_battles():
    session = campaign({"blue": "E4 B4 G2", "red": "E5 B5:2 H8"}, options={"ap": 12})
    blue = "blue E4 conquer E5", "blue B4 recon B5", "blue G2 base"
    turn(session, *blue, "red E5 move E6", "red H8 move H7")
    return session


def test_c25_only_orders_that_touch_a_battle_wait_for_it():
    session = two_battles()
    assert (armies(session, "red"), base(session, "G2")) == ("B5:2 E5:1 H7:1", ("blue", 0))
    assert "E5 is to move to E6. It waits for a battle." in overview_text(session, "plan")
    assert (awaited(session), refusal(session, "done gm")) == (["gm"], "C25")
    play(session, "gm battle E5 defender")
    assert (armies(session, "red"), session.state.turn) == ("B5:2 E6:1 H7:1", 1)


def test_c25_an_order_waits_behind_the_one_that_it_needs():
    session = campaign({"blue": "E4", "red": "E5 E6:3 E7:2"})
    turn(session, "blue E4 recon E5", "red E6 move E5 size 2", "red E7 move E6")
    play(session, "gm battle E5 attacker")
    assert armies(session, "red") == "E5:3 E6:3"


@pytest.mark.parametrize("name", ["game.hexw", "game.toml"])
def test_c25_results_come_in_any_order_with_the_file_closed_between(name, tmp_path):
    ends = []
    for lines in permutations(["gm battle E5 attacker", "gm battle B5 defender losses 0 30"]):
        session = two_battles()
        for line in lines:
            save_game(session, tmp_path / name)
            session = open_game(tmp_path / name)
            assert session.state.turn == 1
            play(session, line)
        ends.append((session.state.turn, armies(session, "blue"), armies(session, "red")))
    assert ends[0] == ends[1]
    assert ends[0][:2] == (2, "B4:1 E5:1 G2:1")


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("gm battle E4 attacker", "C25"),
        ("gm battle E5 nobody", "C25"),
        ("gm battle E5 attacker losses 30", "C24"),
        ("gm battle E5 attacker losses 0 101", "C24"),
        ("gm battle E5 roll roll 100", None),
        ("gm battle E5 attacker roll 5", None),
    ],
)
def test_c25_a_result_that_makes_no_sense_is_refused(line, rule):
    assert refusal(two_battles(), line) == rule


@pytest.mark.parametrize(
    ("attack", "result", "holder"),
    [
        ("", "roll roll 49", "blue"),
        ("", "roll roll 50", "red"),
        ("", "roll roll 50 modifier -1", "blue"),
        ("modifier 10", "roll roll 45", "red"),
        ("", "attacker forfeit", "blue"),
    ],
)
def test_c25_a_battle_can_be_rolled_or_forfeited(attack, result, holder):
    session = front()
    turn(session, f"blue E4 conquer E5 {attack}")
    play(session, f"gm battle E5 {result}")
    assert (owner(session, "E5"), armies(session, "red")[-2:]) == (holder, ":2")


@pytest.mark.parametrize(("word", "told"), [("defender", "by forfeit"), ("roll", "is rolled")])
def test_c25_all_overdue_battles_at_once(word, told):
    session = two_battles()
    assert " ".join(play(session, f"gm battles {word}")).count(told) == 2
    assert (session.state.turn, refusal(session, f"gm battles {word}")) == (2, "C25")


def test_c25_with_battles_rolled_nothing_waits():
    session = front(options={"battles": "roll"})
    assert "is rolled" in turn(session, "blue E4 conquer E5")
    assert session.state.turn == 2


def test_c25_a_battle_sheet():
    session = front(3, 2, bases={"red": "E5:2"})
    turn(session, "blue E4 conquer E5")
    sheet = overview_text(session, "battles", "red")
    for words in (
        "of E5",
        "Blue attacks from E4: Army, size 3, 1500",
        "Red defends: Attack Force, size 2, 1000",
        "Red places 2 defences",
        "40%",
    ):
        assert words in sheet
    assert not session.rules.overviews.overview(session.view("red"), "battles").rows[0].choices
    result = session.rules.overviews.overview(session.state, "battles").rows[0].choices[0]
    session.order(result.with_answers({"winner": "attacker", "losses.0": 30, "losses.1": 0}))
    assert armies(session, "blue") == "E5:2"


def winners(session):
    result = session.rules.result(session.state)
    return result and result.winners


def test_c26_the_last_headquarters_standing_wins():
    session = front(hqs={"red": "E5"})
    turn(session, "blue E4 conquer E5 roll 0")
    assert (winners(session), awaited(session)) == (("blue",), [])
    assert {refusal(session, line) for line in ("blue E5 base", "done gm", "gm next")} == {"C26"}


def test_c26_with_no_headquarters_there_is_no_supply():
    sides = {"blue": "E4", "red": "E5", "green": "A9"}
    session = campaign(sides, hqs={"red": "E5"}, holds={"red": "E6"}, bases={"red": "E6"})
    turn(session, "blue E4 conquer E5 roll 0")
    assert (winners(session), supply(session, "red")) == (None, {})
    assert refusal(session, "red E6 troops") == "C26"


def test_c26_victory_specials():
    stars = [{"at": "E4"}, {"at": "E3"}]
    session = front(specials=stars, options={"victory": "specials", "victory_specials": 2})
    turn(session)
    assert winners(session) is None
    turn(session, "blue E4 move E3")
    assert winners(session) == ("blue",)


@pytest.mark.parametrize("victory", ["hq", "specials", "hexes"])
@pytest.mark.parametrize(("lines", "won"), [([], ("red",)), (["blue E4 move E3"], ())])
def test_c26_turn_limit_ends_it_by_most_hexes(victory, lines, won):
    session = front(options={"victory": victory, "turn_limit": 2})
    turn(session)
    assert winners(session) is None
    turn(session, *lines)
    assert winners(session) == won


def test_c26_standings_as_a_table_and_over_the_turns():
    session = front(3, specials=[{"at": "E5"}])
    turn(session, "blue E4 conquer E5 roll 0")
    page = session.rules.overviews.overview(session.view("public"), "standings")
    assert page.table[1:] == (("Blue", "3", "1", "3"), ("Red", "2", "0", "2"))
    assert [each.points for each in page.charts[0].series] == [((0, 2), (1, 3)), ((0, 3), (1, 2))]


def test_c21_nobody_retreats_into_terrain_that_no_army_can_enter():
    sea = ["D4", "D5", "F4", "F5", "E6"]
    session = front(
        holds={"red": "E5"}, terrain={"water": sea}, options={"terrain_cost": {"water": 99}}
    )
    turn(session, "blue E4 conquer E5 roll 0")
    assert armies(session, "red") == ""


@pytest.mark.parametrize("verb", ["recon", "sabotage", "conquer", "cut"])
def test_c25_after_a_draw_only_the_losses_count(verb):
    session = front(3, 3)
    turn(session, f"blue E4 {verb} E5")
    told = play(session, "gm battle E5 draw losses 30 0")
    assert told[0] == "The battle for E5 is a draw, and Red keeps the hex."
    assert armies(session, "blue") == "E4:2"
    assert (armies(session, "red"), owner(session, "E5")) == ("E5:3", "red")
    assert "E5 is a draw" in str(build_report(session, "blue"))
    play(session, "blue E4 conquer E5")


@pytest.mark.parametrize(
    ("points", "left"),
    [(499, "E5:4"), (500, "E5:3"), (1700, "E5:1"), (1701, ""), (2000, "")],
)
def test_c24_losses_in_points_are_a_share_of_the_forces_points(points, left):
    session = front(1, 4)
    turn(session, "blue E4 conquer E5")
    assert refusal(session, "gm battle E5 draw losses 501 0 points") == "C24"
    play(session, f"gm battle E5 draw losses 0 {points} points")
    assert armies(session, "red") == left


@pytest.mark.parametrize("seed", range(6))
def test_c21_a_beaten_army_prefers_an_empty_hex_to_merging(seed):
    red = "E5:1 D5:1 F5:1"
    session = campaign({"blue": "E4:2", "red": red}, holds={"red": "E5 E6 D5 F5"}, seed=seed)
    turn(session, "blue E4 conquer E5")
    play(session, "gm battle E5 attacker")
    assert armies(session, "red") == "D5:1 E6:1 F5:1"
