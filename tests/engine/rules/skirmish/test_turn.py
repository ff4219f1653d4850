"""Moves, doors, rounds and victory (S25 to S27), and what a skirmish's scenario must satisfy."""

import pytest

from hexwright_engine.errors import HexwrightError, IllegalOrder
from support.games.builders import facts, play, refusal
from support.games.skirmishes import (
    blue,
    costs,
    green,
    legal,
    reacting_side,
    red,
    skirmish,
    turn_state_of,
    wall,
    wounds,
)

HERO, FOE = blue("hero", "H8"), red("foe", "P8")
OPPORTUNITY = {"opportunity_attacks": True}


def at(session, name="hero"):
    return facts(session, name, "at")[0]


@pytest.mark.parametrize(
    ("ground", "straight", "slant"),
    [
        ({}, 1, 2),
        ({"low": "I8 H9 I9"}, 2, 4),
        ({"difficult": "I8 H9 I9"}, 2, 4),
        ({"options": {"diagonal": 1}}, 1, 1),
    ],
)
def test_s25_what_a_step_costs(ground, straight, slant):
    found = costs(skirmish(HERO, FOE, **ground))
    assert (found["I8"], found["I9"]) == (straight, slant)


@pytest.mark.parametrize(("other", "beyond"), [(blue, 2), (red, None)])
def test_s25_through_allies_but_not_enemies_and_never_onto_either(other, beyond):
    session = skirmish(blue("hero", "A1"), other("x", "B1"), FOE, solid="A2 B2")
    assert costs(session).get("C1") == beyond
    assert refusal(session, "hero move B1") == refusal(session, "hero move A2") == "S25"


def test_s25_no_diagonal_past_the_end_of_a_wall():
    session = skirmish(HERO, FOE, walls=[wall((8, 0), (8, 8))], options={"diagonal": 1})
    assert (costs(session)["I9"], costs(session)["G9"]) == (2, 1)


def test_s25_the_defeated_leave_their_square():
    session = skirmish(HERO, red("x", "I8", hit_points=10), FOE)
    play(session, "hero attack x roll 10", "hero move I8")
    assert at(session) == "I8"


def test_s25_no_attacks_of_opportunity_unless_chosen():
    assert skirmish(HERO, red("foe", "I8")).order("hero move E8").rolls == ()


def test_s25_each_enemy_has_one_attack_of_opportunity_in_an_activation():
    session = skirmish(HERO, red("a", "J8"), red("b", "J9"), options=OPPORTUNITY)
    assert session.order("hero move I8").rolls == ()
    play(session, "hero move I9 roll 10 20")
    assert wounds(session) == {"hero": 30}
    assert session.order("hero move F9").rolls == ()
    play(session, "done blue", "a attack hero roll 10")
    assert wounds(session) == {"hero": 40}


def test_s25_an_attack_of_opportunity_can_stop_the_move_for_good():
    units = blue("hero", "H8", hit_points=10), blue("pal", "A1"), red("foe", "I8")
    session = skirmish(*units, options=OPPORTUNITY)
    play(session, "hero move E8 roll 10", "pal move A2")
    assert facts(session, "hero", "at", "destroyed") == ("H8", True)


def test_s25_the_move_waits_for_force_alter():
    session = skirmish(blue("hero", "H8", "force-alter"), red("foe", "I8"), options=OPPORTUNITY)
    play(session, "hero move E8 roll 10")
    assert (reacting_side(session), at(session)) == ("blue", "H8")
    play(session, "hero react roll 1")
    assert (wounds(session), at(session)) == ({}, "E8")


@pytest.mark.parametrize(("company", "attacks"), [([], 1), ([blue("pal", "I2")], 0)])
def test_s25_s12_a_protected_diplomat_leaves_in_peace(company, attacks):
    units = blue("hero", "H8", "diplomat"), red("foe", "I8"), *company
    assert len(skirmish(*units, options=OPPORTUNITY).order("hero move E8").rolls) == attacks


@pytest.mark.parametrize(
    ("allowed", "refused"),
    [
        ([], "move A2"),
        (["move B2"], "move B3"),
        (["move H2", "attack foe"], "move H3"),
        (["move H7", "attack foe"], "move H8"),
        (["move H1"], "attack foe"),
        (["move H4", "move H7"], "attack foe"),
        (["attack foe"], "attack foe"),
        (["attack foe"], "move H1"),
        (["attack foe", "move H2"], "move H3"),
        (["attack foe", "move H5", "move H3"], "move H1"),
        (["end"], "move H7"),
    ],
)
def test_s26_what_fits_in_an_activation(allowed, refused):
    session = skirmish(HERO, FOE)
    play(session, *(f"hero {line}" for line in allowed))
    assert refusal(session, f"hero {refused}") == "S26"


@pytest.mark.parametrize(
    ("allowed", "refused"),
    [
        (["attack foe", "attack foe"], "attack foe"),
        (["attack foe", "attack foe"], "move H7"),
        (["move H7", "attack foe"], "attack foe"),
        (["attack foe", "move H7"], "attack foe"),
    ],
)
def test_s26_double_attack_is_instead_of_moving(allowed, refused):
    session = skirmish(blue("hero", "H8", "double-attack"), FOE)
    play(session, *(f"hero {line}" for line in allowed))
    assert refusal(session, f"hero {refused}") == "S26"


def squads(blues=3, reds=3, greens=0, **keys):
    sides = (blue, "b", "A", blues), (red, "r", "H", reds), (green, "g", "P", greens)
    units = [
        make(f"{letter}{n}", f"{column}{2 * n}")
        for make, letter, column, count in sides
        for n in range(1, count + 1)
    ]
    return skirmish(*units, **keys)


@pytest.mark.parametrize(("rolls", "first"), [("12 11", "blue"), ("11 12", "red")])
def test_s26_the_higher_roll_starts(rolls, first):
    session = squads()
    play(session, f"blue initiative roll {rolls}")
    assert (turn_state_of(session).side, refusal(session, "red initiative")) == (first, "S26")


def test_s26_the_winner_of_the_roll_may_let_another_side_start():
    session = squads(greens=1)
    play(session, "blue initiative roll 12 3 4")
    [decision] = session.rules.decisions(session.view("blue"))
    assert [each.label for each in decision.choices[:-1]] == ["Let Red start", "Let Green start"]
    assert refusal(session, "red defer green") == refusal(session, "blue defer blue") == "S26"
    play(session, "blue defer green")
    assert turn_state_of(session).sequence == ["green", "blue", "red"]
    assert refusal(session, "green defer blue") == refusal(session, "blue defer red") == "S26"


def test_s26_the_choice_of_who_starts_ends_with_the_first_order():
    session = squads()
    play(session, "blue initiative roll 12 3", "b1 move B2")
    assert refusal(session, "blue defer red") == "S26"


def test_a_character_that_has_moved_too_far_shows_no_chance_and_is_not_without_orders():
    session = skirmish(blue("hero", "B2"), blue("pal", "A1"), red("foe", "H2"))
    badges = []
    for line in ("hero move B8", "hero move B9"):
        play(session, line)
        hero = session.state.units["hero"]
        badges += [
            a.badge for a in session.rules.combat.attacks(session.state, [hero], as_ordered=False)
        ]
    assert badges == ["55%", ""]
    assert session.rules.decisions(session.state)[0].unordered_units == ("pal",)


def test_s26_those_who_tie_roll_again():
    session = squads(greens=1)
    rolls = session.order("blue initiative roll 3 9 9").rolls
    assert {roll.unit for roll in rolls[3:]} == {"red", "green"}
    assert turn_state_of(session).side == max(rolls[-2:], key=lambda roll: roll.value).unit


def test_s26_without_a_roll_the_first_to_act_starts():
    session = squads()
    assert session.order("r2 move H5").rolls == ()
    assert refusal(session, "b1 end") == refusal(session, "done blue") == "S26"


def test_s26_two_at_a_time_until_all_have_acted_once():
    session = squads(5, 1)
    play(session, "b1 move B2", "b2 move B4")
    assert refusal(session, "b1 move C2") == refusal(session, "b3 end") == "S26"
    play(session, "done blue", "r1 end", "done red")
    assert refusal(session, "b1 end") == "S26"
    play(session, "b3 end", "b4 end", "done blue", "b5 end")
    assert session.state.turn == 1
    rolls = session.order("done blue").rolls
    assert (session.state.turn, turn_state_of(session).acted) == (2, [])
    assert turn_state_of(session).side == max(rolls[-2:], key=lambda roll: roll.value).unit


def test_s26_the_next_side_need_not_wait_for_one_with_nothing_left():
    session = squads(greens=1)
    play(session, "b1 end", "b2 end")
    assert refusal(session, "g1 end") == "S26"
    play(session, "r1 end", "r2 end", "g1 end", "b3 end")
    assert turn_state_of(session).side == "blue"


def test_s26_ending_a_turn_early_spends_its_activations():
    session = squads()
    assert "b1 stands." in " ".join(play(session, "b3 move B6", "done blue"))
    assert turn_state_of(session).acted == ["b3", "b1"]


def test_s26_undo_gains_no_other_roll():
    session = squads()
    start, lines = session.state, ["blue initiative roll 9 2", "b1 attack r1", "done blue"]
    told = play(session, *lines)
    end = session.state
    session.go_to(0)
    assert session.state == start
    assert (play(session, *lines), session.state) == (told, end)


def doorway(*units, **door):
    """A wall east of column I, with a door between I8 and J8."""
    walls = [wall((9, 7), (9, 8), door=True, **door), wall((9, 0), (9, 7)), wall((9, 8), (9, 16))]
    return skirmish(*units, walls=walls)


def is_open(session):
    return next(each.open for each in session.state.board.walls.values() if each.door)


def test_s26_a_door_is_open_while_one_who_stopped_beside_it_stays():
    session = doorway(HERO, FOE)
    assert (legal(session), refusal(session, "hero move J8")) == ("", "S25")
    play(session, "hero move I8")
    assert (is_open(session), legal(session)) == (True, "foe")
    play(session, "hero move G8")
    assert not is_open(session)
    session.undo()
    assert is_open(session)


def test_s26_others_pass_through_a_held_door_and_it_closes_on_a_defeat():
    session = doorway(blue("hero", "H8", hit_points=10), blue("pal", "G8"), FOE)
    play(session, "hero move I8", "pal move K12", "done blue")
    assert is_open(session)
    play(session, "foe attack hero roll 20")
    assert not is_open(session)


def test_s26_a_door_that_the_gm_opened_stays_open():
    session = doorway(HERO, FOE, open=True)
    play(session, "hero move I8", "hero move G8")
    assert is_open(session)


def test_s26_a_door_closes_when_the_gm_takes_its_keeper_away():
    session = doorway(HERO, FOE)
    play(session, "hero move I8", "gm move hero A1")
    assert not is_open(session)


@pytest.mark.parametrize(
    ("defence", "dice", "lost"),
    [(15, "9", 0), (15, "10", 10), (99, "20", 20), (0, "1", 0), (15, "8 modifier 2", 10)],
)
def test_s27_hits_and_damage(defence, dice, lost):
    session = skirmish(HERO, FOE | {"defence": defence})
    play(session, f"hero attack foe roll {dice}")
    assert facts(session, "foe", "health") == (100 - lost,)


@pytest.mark.parametrize("line", ["attack foe roll 21", "attack foe roll 5 5", "move H7 roll 5"])
def test_s27_dice_that_an_order_cannot_use_are_refused(line):
    with pytest.raises(IllegalOrder, match=r"d20 cannot show|This order rolls"):
        skirmish(HERO, FOE).order(f"hero {line}")


def test_s27_the_last_side_standing_wins():
    units = red("foe", "P8", hit_points=5), green("third", "A8", hit_points=10)
    session = skirmish(blue("hero", "H8", "double-attack"), *units)
    play(session, "hero attack foe roll 10")
    assert (session.rules.result(session.state), wounds(session)) == (None, {"foe": 5})
    assert "Victory" in play(session, "hero attack third roll 10")[-1]
    assert session.rules.result(session.state).winners == ("blue",)
    assert refusal(session, "done blue") == refusal(session, "hero move H7") == "S27"


@pytest.mark.parametrize("last", ["done red", "b1 end"])
def test_s27_the_last_round_ends_in_a_draw(last):
    session = squads(1, 1, options={"turn_limit": 1})
    play(session, "b1 end", "r1 end")
    assert session.rules.result(session.state) is None
    play(session, last)
    assert (session.rules.result(session.state).winners, session.state.turn) == ((), 1)


def test_s27_victory_follows_the_gms_corrections():
    session = skirmish(HERO, FOE)
    play(session, "hero move H7", "gm set foe health 0")
    assert turn_state_of(session).winners == ["blue"]
    play(session, "gm set foe health 5", "gm set foe destroyed false")
    assert session.rules.result(session.state) is None


@pytest.mark.parametrize(
    ("units", "keys", "words"),
    [
        ([HERO], {"solid": "H8"}, "hero stands in H8, which is solid"),
        ([HERO], {"walls": [wall((6, 6), (9, 9))]}, "hero stands in H8, and a wall"),
        ([HERO, red("foe", "H8")], {}, "foe and hero are both in H8"),
        ([blue("hero", "H8", "stelth")], {}, r"line \d+: .*not “stelth”"),
        ([HERO], {"powers": {"force-bust": {"cost": 1}}}, "force-bust"),
    ],
)
def test_s1_a_scenarios_errors_say_what_to_mend(units, keys, words):
    with pytest.raises(HexwrightError, match=words):
        skirmish(*units, **keys)


@pytest.mark.parametrize("cell", ["P8", "A1", "C3"])
def test_s1_the_gm_cannot_put_a_character_where_none_can_stand(cell):
    session = skirmish(HERO, FOE, solid="A1", walls=[wall((2, 2), (3, 3))])
    assert refusal(session, f"gm move hero {cell}") == "S1"


def test_s1_a_character_can_stand_in_a_door_and_opens_it():
    session = skirmish(HERO, FOE, walls=[wall((7.5, 7), (7.5, 8), door=True)])
    play(session, "hero end")
    assert is_open(session)
