"""Whom a character may attack (S1 to S12, S14), with the rules' worked examples."""

import pytest

from hexwright_engine.files.formats import open_game
from support.games.builders import play, refusal
from support.games.skirmishes import blue, green, legal, red, skirmish, verdicts, wall, wounds

HERO = blue("hero", "H8")
SNIPER = blue("hero", "H8", "accurate-shot")
FAR = {"e": "O8", "n": "H1", "s": "H15", "w": "A8"}
FAR_COVER = "N8 H2 H14 B8"
SCREEN = wall((9, 0), (9, 16))
"""Between columns I and J."""


def hiding(abilities="stealth", **values):
    """Four enemies, each 7 away from H8."""
    return [red(name, at, abilities, **values) for name, at in FAR.items()]


@pytest.mark.parametrize(
    ("ground", "targets"),
    [
        ({"walls": [SCREEN]}, ""),
        ({"walls": [wall((0, 0), (1, 1)), wall((9, 2), (11, 13))]}, ""),
        ({"solid": "J7 J8 J9"}, ""),
        ({"walls": [SCREEN | {"door": True}]}, ""),
        ({"walls": [SCREEN | {"door": True, "open": True}]}, "foe"),
        ({"low": "K8"}, "foe+4"),
        ({"difficult": "K8 L8"}, "foe"),
    ],
)
def test_s1_what_each_kind_of_terrain_does_to_a_shot(ground, targets):
    assert legal(skirmish(HERO, red("foe", "L8"), **ground)) == targets


def test_s2_any_line_will_do_but_none_through_a_joint():
    assert legal(skirmish(HERO, red("foe", "L8"), walls=[wall((9, 0), (9, 7.8))])) == "foe+4"
    joined = [wall((9, 0), (9, 7.5)), wall((9, 7.5), (9, 16))]
    assert refusal(skirmish(HERO, red("foe", "L8"), walls=joined), "hero attack foe") == "S5"


@pytest.mark.parametrize(("diagonal", "nearest"), [(2, "straight+4"), (1, "slant+4")])
def test_s3_a_diagonal_counts_two(diagonal, nearest):
    enemies = red("slant", "K11"), red("straight", "D8")
    session = skirmish(HERO, *enemies, low="K11 D8", options={"diagonal": diagonal})
    assert legal(session) == nearest


def test_s3_low_objects_and_difficult_ground_count_once():
    enemies = red("a", "L8"), red("b", "C8")
    assert legal(skirmish(HERO, *enemies, low="K8 J8 D8", difficult="I8")) == "a+4"


def test_s3_a_neighbour_behind_a_wall_is_not_adjacent():
    session = skirmish(blue("hero", "I8"), red("a", "J8"), red("b", "C8"), walls=[SCREEN])
    assert legal(session) == "b"


@pytest.mark.parametrize(("roll", "lost"), [(13, {}), (14, {"foe": 10})])
def test_s4_cover_adds_four_to_defence(roll, lost):
    session = skirmish(HERO, red("foe", "L8"), low="K8")
    assert "against 19 with cover" in " ".join(play(session, f"hero attack foe roll {roll}"))
    assert wounds(session) == lost


def test_s4_what_gives_cover_and_what_does_not():
    assert legal(skirmish(HERO, blue("friend", "K8"), red("foe", "L8"))) == "foe+4"
    assert legal(skirmish(HERO, red("foe", "L8"), low="L8")) == "foe+4"
    assert legal(skirmish(HERO, red("foe", "L8"), low="H8 I8")) == "foe"
    assert legal(skirmish(HERO, red("foe", "I8"), low="I8")) == "foe"


def test_s4_the_defeated_give_no_cover():
    session = skirmish(HERO, red("a", "K8", destroyed=True), red("b", "L8"))
    assert legal(session) == "b"
    assert refusal(session, "hero attack a") == "S27"


def test_s5_example_four_in_the_open():
    enemies = red("a", "H6"), red("b", "L8"), red("c", "H14"), red("d", "A8")
    assert legal(skirmish(HERO, *enemies)) == "a b c d"


def test_s5_every_other_side_is_an_enemy_and_an_ally_is_not():
    session = skirmish(HERO, blue("friend", "H5"), red("a", "L8"), green("b", "C8"))
    assert legal(session) == "a b"
    assert refusal(session, "hero attack friend") == refusal(session, "hero attack hero") == "S5"


def test_s6_example_only_the_nearest_in_cover(examples):
    session = open_game(examples / "skirmish-cover.toml")
    assert legal(session, "captain") == "d4+4 open"
    rules = [refusal(session, f"captain attack {name}") for name in ("d5", "d8", "hidden")]
    assert rules == ["S6", "S6", "S5"]


def test_s6_equally_near_ones_are_all_legal():
    assert legal(skirmish(HERO, *hiding(""), low=FAR_COVER)) == "e+4 n+4 s+4 w+4"


def test_s6_a_nearer_enemy_counts_only_if_in_sight():
    enemies = red("near", "K8"), red("far", "A8")
    assert legal(skirmish(HERO, *enemies, low="B8")) == "near"
    assert legal(skirmish(HERO, *enemies, low="B8", walls=[wall((9, 6), (9, 9))])) == "far+4"


@pytest.mark.parametrize("ability", ["cloaked", "super-stealth", "invisible", "diplomat"])
def test_s6_a_protected_enemy_is_not_the_nearest(ability):
    session = skirmish(HERO, red("near", "K8", ability), red("far", "A8"), low="K8 B8")
    assert legal(session) == "far+4"


@pytest.mark.parametrize("hero", [HERO, SNIPER])
def test_s7_example_an_adjacent_enemy_comes_first(hero):
    session = skirmish(hero, red("a", "I9"), red("b", "C8"))
    assert (legal(session), refusal(session, "hero attack b")) == ("a", "S7")


def test_s8_example_stealth_in_cover_beyond_six():
    session = skirmish(HERO, *hiding(), low=FAR_COVER)
    assert (legal(session), refusal(session, "hero attack e")) == ("", "S8")


def test_s8_example_after_a_move():
    places = {"a": "N8", "b": "H14", "c": "H1", "d": "A8"}
    enemies = [red(name, at, "stealth") for name, at in places.items()]
    session = skirmish(blue("hero", "G7"), *enemies, low="N8 H14")
    assert legal(session) == "c d"
    play(session, "hero move H8")
    assert legal(session) == "a+4 b+4 c d"


def test_s8_the_next_nearest_takes_its_place():
    session = skirmish(HERO, red("a", "O8", "stealth"), red("b", "H16"), low="N8 H15")
    assert legal(session) == "b+4"


def test_s9_example_accurate_shot_ignores_stealth_but_not_the_bonus():
    session = skirmish(SNIPER, *hiding(), low=FAR_COVER)
    assert legal(session) == "e+4 n+4 s+4 w+4"
    assert verdicts(session)["e"].chance == 0.35


def test_s9_it_needs_sight_but_not_the_nearest():
    enemies = red("a", "H5"), red("b", "A8"), red("c", "L8")
    assert legal(skirmish(SNIPER, *enemies, low="B8", walls=[SCREEN])) == "a b+4"


def test_s10_example_a_commander_grants_super_stealth():
    chief = red("chief", "L12", "stealth", group="Scouts", commands="scouts", hit_points=10)
    session = skirmish(SNIPER, chief, *hiding(group="scouts"), low=f"{FAR_COVER} L12")
    assert (legal(session), refusal(session, "hero attack chief")) == ("", "S10")
    play(session, "gm set chief health 0")
    assert legal(session) == "e+4 n+4 s+4 w+4"


def test_s10_the_grant_needs_the_group_the_side_and_stealth():
    enemies = (
        red("e", "O8", "stealth", group="scouts", commands="scouts"),
        red("n", "H1", "stealth", group="others"),
        red("s", "H15", group="scouts"),
        green("w", "A8", "stealth", group="scouts"),
    )
    assert legal(skirmish(SNIPER, *enemies, low=FAR_COVER)) == "n+4 s+4 w+4"


@pytest.mark.parametrize("ability", ["cloaked", "super-stealth"])
def test_s10_it_protects_only_in_cover_and_from_afar(ability):
    assert legal(skirmish(SNIPER, red("foe", "J8", ability), low="J8")) == ""
    assert legal(skirmish(SNIPER, red("foe", "J8", ability))) == "foe"
    assert legal(skirmish(SNIPER, red("foe", "I8", ability), low="I8")) == "foe"


def test_s11_example_both_adjacent():
    assert legal(skirmish(HERO, red("a", "I8", "invisible"), red("b", "G7"))) == "a b"


@pytest.mark.parametrize("hero", [HERO, SNIPER])
def test_s11_example_the_invisible_still_gives_cover(hero):
    session = skirmish(hero, red("a", "K8", "invisible"), red("b", "L8"))
    assert (legal(session), refusal(session, "hero attack a")) == ("b+4", "S11")


def test_s12_example_the_other_in_the_open():
    enemies = red("envoy", "J8", "diplomat"), red("guard", "H5"), red("s", "H15"), red("w", "A8")
    session = skirmish(HERO, *enemies, low=FAR_COVER)
    assert (legal(session), refusal(session, "hero attack envoy")) == ("guard", "S12")


def test_s12_example_an_adjacent_diplomat_leaves_no_target():
    enemies = red("envoy", "I8", "diplomat"), *hiding("")[1:]
    assert legal(skirmish(SNIPER, *enemies)) == ""


def test_s12_example_only_the_diplomat_in_sight():
    enemies = red("envoy", "C8", "diplomat"), red("guard", "L8")
    assert legal(skirmish(HERO, *enemies, walls=[SCREEN])) == "envoy"


@pytest.mark.parametrize(("mutual", "targets"), [(False, "e n s w"), (True, "")])
def test_s12_diplomats_protect_each_other_only_by_option(mutual, targets):
    options = {"diplomats_protect_each_other": mutual}
    assert legal(skirmish(HERO, *hiding("diplomat"), options=options)) == targets


def test_s14_melee_reaches_only_adjacent_enemies():
    session = skirmish(blue("hero", "H8", "melee accurate-shot"), red("foe", "J8"))
    assert refusal(session, "hero attack foe") == "S14"
    play(session, "hero move I8", "hero attack foe roll 10")
    assert wounds(session) == {"foe": 10}


@pytest.mark.parametrize("ability", ["lightsaber", "lightsaber-sweep", "lightsaber-throw-3"])
def test_s14_a_shooter_with_a_lightsaber_still_shoots(ability):
    session = skirmish(blue("hero", "H8", ability), red("foe", "L8"))
    shown = session.rules.unit_actions.facts(session.state, session.state.units["hero"])
    assert legal(session) == "foe"
    assert "S14" in {each.rule for each in shown}
