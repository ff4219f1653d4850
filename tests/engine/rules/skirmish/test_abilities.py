"""Reactions and powers (S13 to S24)."""

import pytest

from hexwright_engine.errors import HexwrightError, IllegalOrder
from hexwright_engine.files.formats import open_game, save_game
from hexwright_engine.rules.skirmish.abilities import AREA_POWERS, TARGETED_POWERS
from support.games.builders import facts, play, refusal
from support.games.skirmishes import (
    blue,
    legal,
    reacting_side,
    red,
    skirmish,
    turn_state_of,
    wall,
    wounds,
)

SCREEN = wall((9, 6), (9, 9))
"""East of I7 to I9."""


def hero(abilities="", **values):
    return blue("hero", "H8", abilities, **values)


def force(session, name="hero"):
    return facts(session, name, "force_left")[0]


def guarded(abilities="draw-fire", at="L11", attacker="", **keys):
    return skirmish(hero(attacker), red("foe", "L8"), red("guard", at, abilities), **keys)


@pytest.mark.parametrize(
    ("answer", "victim"),
    [("guard react roll 10", "guard"), ("guard react roll 11", "foe"), ("red pass", "foe")],
)
def test_s13_draw_fire_asks_and_the_attacker_resists_on_eleven(answer, victim):
    session = guarded()
    step = session.order("hero attack foe roll 10")
    assert (reacting_side(session), wounds(session), step.rolls) == ("red", {}, ())
    session.order(answer, by="red")
    assert (reacting_side(session), wounds(session)) == (None, {victim: 10})


@pytest.mark.parametrize(
    ("keys", "side"),
    [
        ({"at": "L14"}, "red"),
        ({"at": "L15"}, None),
        ({"low": "L11"}, None),
        ({"abilities": "draw-fire invisible"}, None),
    ],
)
def test_s13_only_a_legal_target_within_six_is_asked(keys, side):
    session = guarded(**keys)
    play(session, "hero attack foe roll 10")
    assert reacting_side(session) == side


def test_s13_the_new_target_has_its_own_cover():
    session = guarded(attacker="accurate-shot", low="L11")
    play(session, "hero attack foe roll 13", "guard react roll 1")
    assert wounds(session) == {}


def test_s13_one_try_for_each_attack():
    guards = red("a", "L11", "draw-fire"), red("b", "L5", "draw-fire")
    session = skirmish(hero("double-attack"), red("foe", "L8", "draw-fire"), *guards)
    play(session, "hero attack foe roll 10")
    assert turn_state_of(session).question.units == ["a", "b"]
    play(session, "a react roll 20", "hero attack foe roll 10", "b react roll 1")
    assert (reacting_side(session), wounds(session)) == (None, {"foe": 10, "b": 10})


def test_s13_nothing_else_happens_until_the_answer():
    session = guarded()
    assert refusal(session, "guard react") == "S13"
    play(session, "hero attack foe")
    lines = "hero move H9", "done blue", "done gm", "blue pass", "foe react", "guard move L12"
    assert {refusal(session, line) for line in lines} == {"S13"}
    with pytest.raises(IllegalOrder, match="another side's"):
        session.order("red pass", by="blue")


def test_s13_going_on_declines_for_a_side_that_is_not_there():
    session = guarded()
    session.present = frozenset()
    play(session, "hero attack foe roll 10", "hero move H9")
    assert (wounds(session), facts(session, "hero", "at")) == ({"foe": 10}, ("H9",))


def test_s13_the_question_lapses_if_the_gm_removes_the_target():
    session = guarded()
    play(session, "hero attack foe", "gm set foe health 0", "hero move H9")
    assert (reacting_side(session), wounds(session)) == (None, {"foe": 100})


@pytest.mark.parametrize("file", ["game.hexw", "game.toml"])
def test_s13_s15_a_game_is_saved_and_undone_in_mid_reaction(file, tmp_path):
    session = guarded("draw-fire force-alter", "J11")
    for line in ("hero attack foe roll 20", "guard react roll 2"):
        session.order(line)
        save_game(session, tmp_path / file)
        session = open_game(tmp_path / file)
        assert reacting_side(session) == "red"
    before = session.state
    session.order("guard react roll 12", by="red")
    after = session.state
    assert (wounds(session), force(session, "guard")) == ({"guard": 10}, 4)
    assert not session.can_undo("red")
    session.undo()
    assert session.state == before
    session.redo()
    assert session.state == after


@pytest.mark.parametrize(("roll", "lost"), [(10, {"foe": 10}), (11, {})])
@pytest.mark.parametrize(
    ("abilities", "weapon"), [("", "attack"), ("melee lightsaber-throw", "lightsaber-throw")]
)
def test_s14_evade_works_on_shots_and_throws(abilities, weapon, roll, lost):
    session = skirmish(hero(abilities), red("foe", "L8", "evade"))
    play(session, f"hero attack foe with {weapon} roll 15 {roll}")
    assert wounds(session) == lost


@pytest.mark.parametrize(("at", "roll", "lost"), [("I8", 15, {"foe": 10}), ("L8", 2, {})])
def test_s14_evade_is_not_rolled_against_a_neighbour_or_a_miss(at, roll, lost):
    session = skirmish(hero(), red("foe", at, "evade"))
    assert len(session.order(f"hero attack foe roll {roll}").rolls) == 1
    assert wounds(session) == lost


def test_s14_a_plain_throw_needs_a_legal_target():
    session = skirmish(hero("melee lightsaber-throw"), red("a", "K8"), red("b", "A8"), low="K8 B8")
    assert legal(session, weapon="lightsaber-throw") == "a+4"


@pytest.mark.parametrize(
    ("answer", "lost", "left"),
    [
        ("guard react roll 9", {}, 4),
        ("guard react roll 20", {"foe": 20}, 4),
        ("red pass", {"foe": 10}, 5),
    ],
)
def test_s15_force_alter_rerolls_a_hit_once_even_from_out_of_sight(answer, lost, left):
    session = guarded("force-alter", "H6", walls=[wall((6, 6), (9, 6))])
    play(session, "hero attack foe roll 15")
    assert (reacting_side(session), wounds(session)) == ("red", {})
    session.order(answer, by="red")
    assert (reacting_side(session), wounds(session), force(session, "guard")) == (None, lost, left)


@pytest.mark.parametrize(("at", "points", "roll"), [("H15", 5, 15), ("H14", 0, 15), ("H14", 5, 9)])
def test_s15_not_asked_beyond_six_without_points_or_on_a_miss(at, points, roll):
    session = skirmish(hero(), red("foe", "L8"), red("guard", at, "force-alter", force=points))
    play(session, f"hero attack foe roll {roll}")
    assert reacting_side(session) is None


def test_s15_points_that_the_gm_has_taken_cannot_be_spent():
    session = guarded("force-alter", "H11")
    play(session, "hero attack foe roll 15", "gm set guard force_left 0")
    assert refusal(session, "guard react") == "S15"


def test_s15_a_declined_reaction_can_end_the_game():
    session = skirmish(hero(), red("foe", "L8", "force-alter", hit_points=10))
    session.present = frozenset()
    play(session, "hero attack foe roll 15", "done blue")
    assert turn_state_of(session).winners == ["blue"]


def crowd(ability, **keys):
    """Enemies named by their distance, the second on a diagonal; and an adjacent friend."""
    places = {"r1": "I8", "r2": "G7", "r3": "H11", "r4": "H4", "r6": "B8", "r7": "O8"}
    enemies = [red(name, at, "cloaked evade") for name, at in places.items()]
    return skirmish(hero(ability), blue("pal", "H9"), *enemies, **keys)


@pytest.mark.parametrize(
    ("ability", "victims", "damage", "cost"),
    [
        pytest.param("force-burst", "pal r1 r2 r3 r4 r6", 10, 1, id="s16"),
        pytest.param("force-repulse", "pal r1 r2 r3", 30, 3, id="s17"),
        pytest.param("force-storm", "pal r1 r2", 20, 2, id="s18"),
    ],
)
def test_s16_s17_s18_a_blast_hits_friends_too_but_not_its_user(ability, victims, damage, cost):
    session = crowd(ability)
    play(session, f"hero use {ability}")
    assert (wounds(session), force(session)) == (dict.fromkeys(victims.split(), damage), 5 - cost)


def test_s16_the_count_goes_round_walls():
    session = skirmish(hero("force-burst"), red("a", "J8"), red("b", "K8"), walls=[SCREEN])
    play(session, "hero use force-burst")
    assert wounds(session) == {"a": 10}


def test_s17_its_reach_follows_its_cost():
    session = crowd("force-repulse", powers={"force-repulse": {"cost": 4}})
    play(session, "hero use force-repulse")
    assert wounds(session) == dict.fromkeys(["pal", "r1", "r2", "r3", "r4"], 30)
    assert force(session) == 1


def test_s18_a_power_that_would_hit_nobody_is_refused():
    assert refusal(skirmish(hero("force-storm"), red("a", "J8")), "hero use force-storm") == "S18"


@pytest.mark.parametrize(
    ("allies", "rolls", "lost"),
    [(True, "10 9 20", {"pal": 10, "r2": 20}), (False, "9 20", {"r2": 20})],
)
def test_s19_a_sweep_attacks_each_neighbour_once(allies, rolls, lost):
    session = crowd("lightsaber-sweep", options={"sweep_hits_allies": allies})
    play(session, f"hero use lightsaber-sweep roll {rolls}")
    assert (wounds(session), force(session)) == (lost, 4)


@pytest.mark.parametrize(("cost", "attacks"), [(3, 1), (5, 2)])
def test_s20_a_wide_throw_needs_only_sight(cost, attacks):
    weapon = f"lightsaber-throw-{cost}"
    others = red("beside", "B9", "invisible"), red("near", "H9"), red("unseen", "K8")
    units = hero(f"melee {weapon}"), blue("pal", "A7"), red("foe", "A8", "cloaked diplomat")
    session = skirmish(*units, *others, low="B8", walls=[SCREEN])
    assert refusal(session, f"hero attack unseen with {weapon}") == "S5"
    play(session, f"hero attack foe with {weapon} roll" + " 10" * 2 * attacks)
    assert wounds(session) == {"foe": 10 * attacks, "beside": 10 * attacks}
    assert force(session) == 5 - cost


def test_s20_evade_works_on_a_wide_throw():
    session = skirmish(hero("lightsaber-throw-3"), red("a", "L8"), red("b", "L9", "evade"))
    play(session, "hero attack a with lightsaber-throw-3 roll 10 10 11")
    assert wounds(session) == {"a": 10}


def infesting(*enemies, **keys):
    return skirmish(hero("kohun-infestation"), *enemies, walls=[SCREEN], **keys)


@pytest.mark.parametrize(("roll", "lost"), [(13, {}), (14, {"foe": 10})])
def test_s21_an_unseen_enemy_can_be_attacked_and_has_cover(roll, lost):
    session = infesting(red("foe", "K8"))
    play(session, f"hero attack foe with kohun-infestation roll {roll}")
    assert (wounds(session), force(session)) == (lost, 4)


@pytest.mark.parametrize(
    ("enemies", "rule"),
    [
        ([red("foe", "A2")], "S21"),
        ([red("foe", "K8"), red("other", "H5")], "S6"),
        ([red("foe", "A8"), red("other", "J8")], "S6"),
        ([red("foe", "K8"), red("other", "H7")], "S7"),
        ([red("foe", "K8", "stealth")], "S8"),
        ([red("foe", "K8", "cloaked")], "S10"),
    ],
)
def test_s21_the_other_rules_still_apply(enemies, rule):
    assert refusal(infesting(*enemies, low="B8"), "hero attack foe with kohun-infestation") == rule


@pytest.mark.parametrize("ending", ["hero end", "pal move H10", "done blue"])
def test_s22_hatred_hurts_enemies_within_two_as_the_activation_ends(ending):
    session = crowd("sith-hatred")
    play(session, "hero attack r1 roll 1")
    assert wounds(session) == {}
    play(session, ending)
    assert wounds(session) == {"r1": 10, "r2": 10}


def test_s22_hatred_can_win_before_the_next_character_acts():
    session = skirmish(hero("sith-hatred"), blue("pal", "A8"), red("foe", "K8", hit_points=10))
    play(session, "hero move I8", "pal attack foe")
    assert turn_state_of(session).winners == ["blue"]


def test_s23_sorcery_costs_those_who_fail_their_activation_for_one_round():
    session = crowd("sith-sorcery")
    play(session, "hero use sith-sorcery roll 10 11 1 20 10", "done blue")
    assert set(turn_state_of(session).acted) == {"hero", "pal", "r1", "r3", "r6"}
    assert (refusal(session, "r1 end"), wounds(session), force(session)) == ("S26", {}, 3)
    play(session, "done red", "done red")
    assert (session.state.turn, turn_state_of(session).acted) == (2, [])


def test_s23_one_who_has_acted_loses_nothing():
    session = skirmish(hero("sith-sorcery"), red("foe", "K8"))
    told = play(session, "foe end", "hero use sith-sorcery roll 1")
    assert "stunned" not in " ".join(told)


def test_s24_a_whirlwind_attacks_each_adjacent_enemy_twice():
    session = crowd("whirlwind-attack")
    play(session, "hero use whirlwind-attack roll 10 10 9 10")
    assert (wounds(session), force(session)) == ({"r1": 20, "r2": 10}, 3)


def test_s24_it_goes_on_after_a_reaction_and_spares_the_defeated():
    enemies = red("a", "I8", hit_points=10), red("b", "G8", "force-alter", force=1)
    session = skirmish(hero("whirlwind-attack"), *enemies)
    play(session, "hero use whirlwind-attack roll 10 10 10 10", "red pass", "b react roll 1")
    assert (reacting_side(session), wounds(session)) == (None, {"a": 10, "b": 10})


@pytest.mark.parametrize("power", [*TARGETED_POWERS, *AREA_POWERS])
def test_s26_a_power_needs_its_points_and_takes_the_place_of_the_attack(power):
    line = f"hero use {power}" if power in AREA_POWERS else f"hero attack foe with {power}"
    foe = red("foe", "I8")
    with pytest.raises(
        IllegalOrder, match=r"costs (1 force point|[2-9] force points), and hero has 0"
    ):
        skirmish(hero(power, force=0), foe).order(line)
    assert refusal(skirmish(hero(), foe), line) == "S26"
    for first, second in ((line, "hero attack foe"), ("hero attack foe", line)):
        session = skirmish(hero(f"{power} double-attack"), foe)
        play(session, first)
        assert refusal(session, second) == "S26"


def test_an_unknown_ability_is_an_error_that_names_it_and_the_character():
    with pytest.raises(HexwrightError, match=r"Unit hero: .*not “flight”"):
        skirmish(blue("hero", "H8", "flight"))
