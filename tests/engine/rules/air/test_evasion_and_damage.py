"""A14 and A29 to A34, from the rule book: aerobatics, evasion, damage, ejection, EMP, contacts."""

import pytest

from hexwright_engine.session import step_text
from support.games.builders import bandit, convoy, duel, facts, flak, game, jet, play, refusal

POSE = ("at", "facing", "altitude", "speed")


def told(session, viewer):
    return step_text.describe_steps(session.done_steps, session.view(viewer))


def test_a5_a14_worked_example_13_against_11_fails():
    session = duel(jet(manoeuvre=6))
    lines = play(session, "P1 aerobatics cobra roll 10 modifier 3", "done blue")
    assert lines[1].endswith("= 11, rolls 10 (typed in) + 3 = 13: failure (A14).")
    assert facts(session, "P1", *POSE) == ("K7", 1, 5, 4)


@pytest.mark.parametrize(
    ("figure", "pose"),
    [
        ("Cobra", ("K11", 1, 5, 2)),
        ("bell", ("K11", 4, 5, 1)),
        ("Immelmann", ("K11", 4, 7, 2)),
        ("split-s", ("K11", 4, 3, 6)),
        ('"barrel roll"', ("K9", 1, 5, 4)),
        ("loop", ("K11", 1, 6, 4)),
        ('"tail slide" aim to lose him', ("K11", 1, 5, 4)),
    ],
)
def test_a14_a_figure_replaces_the_move(figure, pose):
    session = duel(jet(), figures={"loop": {"climb": 1}})
    play(session, f"P1 aerobatics {figure} roll 1", "done blue")
    assert facts(session, "P1", *POSE) == pose


@pytest.mark.parametrize(("roll", "left"), [(8, 1), (9, 3)])
def test_a14_a_cobra_shoots_at_someone_three_levels_overhead(roll, left):
    session = duel(jet(), bandit(altitude=8))
    play(session, f"P1 aerobatics cobra roll {roll}", "P1 attack M2 with gun roll 1", "done blue")
    assert facts(session, "M2", "health") == (left,)


def test_a11_a_figure_that_ends_supersonic_at_altitude_1_is_offered_as_fatal():
    session = duel(jet(altitude=3, speed=7))
    choices = session.rules.unit_actions.choices(session.state, session.state.units["P1"])
    [fatal] = [each for each in choices if each.message.rule == "A11"]
    play(session, fatal.order.with_args(roll=[1]), "done blue")
    assert (fatal.label, *facts(session, "P1", "destroyed")) == ("Split-S", True)


def test_a12_aerobatics_at_altitude_1_need_the_gms_leave():
    session = duel(jet(altitude=1))
    assert refusal(session, "P1 aerobatics bell") == "A12"
    assert refusal(session, "P1 aerobatics bell allowed", by="blue") is None
    assert refusal(session, "P1 aerobatics split-s allowed") == "A9"
    play(session, "P1 aerobatics bell allowed roll 1", "done blue")
    assert facts(session, "P1", "facing") == (4,)


def test_a16_one_that_leaves_makes_no_attack_and_one_withdrawn_stays_away():
    session = duel(jet(at="K2"), jet(id="P2"), bandit(at="K1", facing=4))
    assert refusal(session, "P1 attack M2 with dogfight") == "A16"
    assert refusal(session, "P2 withdraw") == "A16"
    play(session, "P1 withdraw", "done blue")
    assert refusal(session, "M2 attack P1 with gun") == "A17"
    play(session, "done red")
    assert refusal(session, "P1 fly K3 facing 1") == "A16"


def under_fire(weapon="ir", options=None, **values):
    """P1, in K7, has launched at M2 in K4, which flies on to K3 unless it is ordered."""
    target = bandit(**{"at": "K4", "speed": 1, "luck": 5, "ew": 3, **values})
    launcher = jet(altitude=target["altitude"], ceiling=25, stores={weapon: 1})
    session = duel(launcher, jet(id="P2", at="A21"), target, options=options)
    play(session, f"P1 attack M2 with {weapon} roll 1", "done blue")
    return session


def is_hit(session, *lines):
    play(session, *lines, "done red")
    return facts(session, "M2", "health") == (1,)


@pytest.mark.parametrize(("dice", "hit"), [("9", False), ("10", True), ("10 modifier -1", False)])
def test_a29_piloting_luck_and_ew_less_accuracy(dice, hit):
    assert is_hit(under_fire(), f"M2 evade roll {dice}") == hit


def test_a29_worked_example_the_gm_rules_it_evaded_after_a_bell():
    session = under_fire()
    session.present = frozenset(["gm"])
    play(session, "M2 aerobatics bell roll 1", "M2 evade roll 11", "done red", "gm confirm")
    [decision] = session.rules.decisions(session.state)
    assert "= 9, rolls 11" in decision.prompt
    assert not any("hits" in line for line in play(session, "gm rule success"))
    assert (session.state.turn, *facts(session, "M2", "health")) == (2, 3)


def test_a29_evasion_comes_after_its_own_attack_and_is_against_each_missile():
    wing = {"stores": {"ir": 1}}
    session = duel(jet(**wing), jet(id="P2", **wing), bandit(at="K2", facing=4, durability=2))
    assert refusal(session, "P1 evade") == "A29"
    play(session, "P1 attack M2 with ir roll 1", "P2 attack M2 with ir roll 1", "done blue")
    play(session, "M2 attack P1 with gun roll 1", "M2 evade roll 1 20", "done red")
    assert facts(session, "P1", "health") + facts(session, "M2", "destroyed") == (4, True)


@pytest.mark.parametrize(("options", "need"), [({}, 7), ({"low_evasion_penalty": 5}, 4)])
def test_a12_low_evasion_penalty(options, need):
    for roll in (need, need + 1):
        session = under_fire(options=options, altitude=1)
        assert is_hit(session, f"M2 evade roll {roll}") == (roll > need)


@pytest.mark.parametrize(
    ("weapon", "out_of_sector", "launcher_gone"),
    [
        ("ir", True, True),
        ("electro-optical", True, True),
        ("active", True, False),
        ("semi-active", False, False),
        ("radio-command", False, False),
    ],
)
def test_a30_what_a_missile_needs_of_its_launcher(weapon, out_of_sector, launcher_gone):
    roll = "M2 evade roll 20"
    assert is_hit(under_fire(weapon), roll)
    assert is_hit(under_fire(weapon, facing=4, speed=4), roll) == out_of_sector
    for gone in ("P1 eject", "gm set P1 withdrawn yes"):
        assert is_hit(under_fire(weapon), roll, gone) == launcher_gone


def test_a13_a_missile_does_not_follow_into_the_stratosphere():
    high = {"altitude": 20, "ceiling": 25, "speed": 9, "facing": 4}
    climb = "M2 fly K12 facing 4 altitude 21", "M2 evade roll 20"
    assert not is_hit(under_fire("ir", **high), *climb)
    assert is_hit(under_fire("far", **high), *climb)


def shot(die, options):
    session = duel(
        jet(), bandit(at="K6", radar=4, acceleration=1, stores={"ir": 2}), options=options
    )
    play(session, f"P1 attack M2 with gun roll 1 {die}", "done blue")
    return facts(session, "M2", "acceleration", "manoeuvre", "radar", "stores")


@pytest.mark.parametrize(
    ("entry", "after"),
    [
        ("acceleration", (1, 3, 4, {"ir": 2})),
        ("manoeuvre", (1, 2, 4, {"ir": 2})),
        ("radar", (1, 3, 0, {"ir": 2})),
        ("store", (1, 3, 4, {"ir": 1})),
    ],
)
def test_a31_a_further_3_or_less_draws_from_the_critical_table(entry, after):
    options = {"criticals": True, "critical_table": [entry]}
    assert shot(3, options) == shot(9, options | {"critical_roll": 9}) == after
    assert shot(4, options) == (1, 3, 4, {"ir": 2})


def test_a31_with_criticals_off_no_further_die_is_rolled():
    session = duel(jet(), bandit(at="K6"))
    assert refusal(session, "P1 attack M2 with gun roll 1 1") is None
    play(session, "P1 attack M2 with gun roll 1", "done blue")
    assert len(session.steps[-1].rolls) == 1


def test_a32_a_player_shot_down_ejects_and_the_result_waits_for_the_final_report():
    session = duel(jet(health=2), bandit(at="K2", facing=4))
    play(session, "done blue", "M2 attack P1 with gun roll 1", "done red")
    [roll] = [each.value for each in session.steps[-1].rolls if each.purpose == "ejection"]
    assert not any("luck 3 =" in line and "ejection" in line for line in told(session, "blue"))
    final = session.rules.result(session.view("blue"))
    assert f"Ejection of Aircraft (1): {roll - 3}, where lower is better (A32)." in final.lines


def test_a32_by_choice_at_any_moment():
    session = duel(jet(luck=5), jet(id="P2"), bandit())
    play(session, "done blue")
    session.order("P1 eject roll 7", by="blue")
    assert facts(session, "P1", "destroyed") == (True,)
    assert session.state.play["ejections"] == {"P1": 2}
    assert "ejections" not in session.view("blue").play


@pytest.mark.parametrize(
    ("values", "after"),
    [
        ({}, (3, 1, 0, 0, {"ir": 0, "bomb": 1})),
        ({"electronics": 1}, (4, 1, 0, 0, {"ir": 0, "bomb": 1})),
        ({"electronics": 0}, (5, 2, 4, 2, {"ir": 1, "bomb": 1})),
        ({"at": "K12"}, (5, 2, 4, 2, {"ir": 1, "bomb": 1})),
    ],
)
def test_a33_an_emp_harms_as_far_as_it_relies_on_electronics(values, after):
    session = duel(jet(manoeuvre=5, radar=4, ew=2, stores={"ir": 1, "bomb": 1}, **values))
    play(session, "gm emp K8 radius 3")
    assert facts(session, "P1", "manoeuvre", "acceleration", "radar", "ew", "stores") == after


def test_a33_it_drops_an_attack_with_a_store_that_is_lost():
    session = duel(jet(stores={"ir": 1}), bandit(at="K4"))
    play(session, "P1 attack M2 with ir", "gm emp K11 radius 0")
    assert "attacks" not in session.state.play


def test_a34_worked_example_one_low_down_is_unseen_until_4():
    session = game(jet(radar=5, speed=1), bandit(at="K8"), bandit(id="M3", at="K6", altitude=1))
    assert set(session.view("blue").units) == {"P1", "M2"}
    play(session, "done blue")
    assert "Aircraft (3) is detected in K6 by Blue (A34)." in told(session, "blue")


def test_a34_an_attack_reveals_the_attacker_even_if_contacts_fade():
    site = flak("K1", sam={"range": 9, "ceiling": 9}, radar=9)
    session = game(jet(speed=1), site, options={"contacts_fade": True})
    play(session, "done blue")
    assert "Z-K1" not in session.view("blue").units
    play(session, "Z-K1 attack P1 with sam roll 20", "done red", "done blue")
    assert "Z-K1" in session.view("blue").units
    play(session, "Z-K1 hold", "done red")
    assert "Z-K1 is lost from sight of Blue (A34)." in told(session, "blue")


def test_a34_a_contact_does_not_fade_while_it_is_being_attacked():
    stores = {"long": {"type": "air-missile", "range": 9, "damage": 3}}
    session = game(
        jet(speed=1, facing=4, stores={"long": 1}),
        bandit(at="K14", facing=4),
        stores=stores,
        options={"contacts_fade": True},
    )
    play(session, "P1 attack M2 with long roll 1", "done blue", "M2 evade roll 20", "done red")
    assert "Aircraft (2) is destroyed in K18 (A31)." in told(session, "blue")


def test_a34_an_enemys_stores_stay_unknown_until_used():
    session = duel(jet(stores={"ir": 2, "bomb": 1}), bandit(at="K4"), convoy("A1"))
    assert "stores" not in session.view("red").tables
    play(session, "P1 attack M2 with ir", "done blue")
    view = session.view("red")
    assert (list(view.tables["stores"]), view.units["P1"].values["used"]) == (["ir"], {"ir": 1})
    assert "stores" not in view.units["P1"].values
