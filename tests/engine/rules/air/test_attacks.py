"""A17 to A28, from the rule book. P1 flies from K11 to K7, facing up, unless told otherwise."""

import pytest

from hexwright_engine.errors import IllegalOrder
from support.games.builders import bandit, convoy, duel, facts, flak, game, jet, play, refusal

SAM = {"range": [1, 4], "ceiling": 8, "accuracy": 6, "damage": 2}
ZSU = {"ceiling": 5, "range": 3, "accuracy": 15, "damage": 1}


def verdict(attacker, target, weapon, **keys):
    """The number needed from where it stands, or the rule that forbids the attack."""
    if attacker.get("kind") != "aa" and weapon not in ("gun", "dogfight"):
        attacker = {**attacker, "stores": {weapon: 1}}
    session = duel(attacker, target, **keys)
    attacks = session.rules.combat.attacks(
        session.state, [session.state.units[attacker["id"]]], as_ordered=False
    )
    [attack] = [each for each in attacks if each.weapon == weapon]
    return round(attack.chance * 20) if attack.order else attack.message.rule


def health(session, *names):
    return [facts(session, name, "health")[0] for name in names]


def test_a17_a_second_attack_replaces_the_first():
    session = duel(jet(stores={"ir": 1}), bandit(at="K6"))
    play(session, "P1 attack M2 with ir", "P1 attack M2 with gun roll 1", "done blue")
    assert facts(session, "P1", "stores") + facts(session, "M2", "health") == ({"ir": 1}, 1)


def test_a17_an_unseen_target_gets_the_same_answer_as_none():
    def answer(*others):
        with pytest.raises(IllegalOrder) as caught:
            game(jet(), *others).order("P1 attack M2 with gun")
        return str(caught.value)

    assert answer(bandit(at="K6")) == answer() == "No unit “M2” is known. (A17)"


@pytest.mark.parametrize(
    "words", ["P2 with gun", "M2 with ir", "M2 with far", "M2 with gun count 2"]
)
def test_a17_one_weapon_that_it_has_against_an_enemy(words):
    session = duel(jet(stores={"far": 0}), jet(id="P2", at="K6"), bandit(at="K6"))
    assert refusal(session, f"P1 attack {words}") == "A17"


def test_a17_an_attack_made_illegal_is_dropped_and_spends_nothing():
    session = duel(jet(stores={"ir": 1}), jet(id="P2", luck=4), bandit(at="K6", durability=2))
    lines = play(session, "P1 attack M2 with ir", "P2 attack M2 with gun roll 1", "done blue")
    assert "Aircraft (1) does not attack: its target is no longer there." in lines
    assert facts(session, "P1", "stores") == ({"ir": 1},)


def test_a17_a_new_move_drops_an_attack_that_it_spoils():
    session = duel(jet(), bandit(at="K6"))
    play(session, "P1 attack M2 with gun", "P1 fly K7 facing 2")
    assert [
        each.verb
        for each in session.rules.unit_actions.pending_orders(
            session.state, session.state.units["P1"]
        )
    ] == ["fly"]


@pytest.mark.parametrize(
    ("at", "wide", "narrow"),
    [
        ("K8", True, True),
        ("L9", True, True),
        ("J9", True, True),
        ("L10", True, False),
        ("I10", True, False),
        ("M11", False, False),
        ("K11", False, False),
        ("K12", False, False),
    ],
)
def test_a18_the_sector_option(at, wide, narrow):
    for sector, inside in ((120, wide), (60, narrow)):
        found = verdict(jet(), bandit(at=at), "ir", options={"sector": sector})
        assert found == (7 if inside else "A20")


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ({"at": "K10"}, 8),
        ({"at": "K10", "altitude": 6}, 8),
        ({"at": "K10", "altitude": 3}, "A19"),
        ({"at": "K9"}, "A19"),
        ({"at": "L10"}, "A19"),
        ({"at": "K11"}, "A19"),
    ],
)
def test_a19_the_gun_reaches_the_next_hex_dead_ahead(target, expected):
    assert verdict(jet(), bandit(**target), "gun") == expected


@pytest.mark.parametrize(("roll", "left"), [(8, 1), (9, 3)])
def test_a19_a_hit_does_2_with_no_evasion(roll, left):
    session = duel(jet(), bandit(at="K6"))
    play(session, f"P1 attack M2 with gun roll {roll}", "done blue")
    assert health(session, "M2") == [left]


def test_a20_worked_example_hexes_plus_levels():
    assert verdict(jet(), bandit(at="K7", altitude=8), "ir") == "A20"
    assert verdict(jet(radar=2), bandit(at="K8", altitude=6), "ir") == 3 + 4 + 2


def test_a20_minimum_range_and_speed():
    assert verdict(jet(), bandit(at="K10"), "far") == "A20"
    assert verdict(jet(), bandit(at="K10", altitude=6), "far") == 7
    assert verdict(jet(speed=9), bandit(at="K9"), "ir") == "A20"
    assert verdict(jet(), convoy("K9"), "ir") == "A20"


@pytest.mark.parametrize(("dice", "away"), [("7 modifier 9", True), ("8 modifier -9", False)])
def test_a20_a_launch_takes_no_modifier_and_spends_the_missile(dice, away):
    session = duel(jet(stores={"ir": 2}), bandit(at="K4"))
    play(session, "gm modifier P1 5", f"P1 attack M2 with ir roll {dice}", "done blue")
    assert ("missiles" in session.state.play) == away
    assert facts(session, "P1", "stores") == ({"ir": 1},)


def test_a10_an_attack_uses_the_speed_flown_and_aa_the_new_one():
    session = duel(jet(speed=8, stores={"ir": 1}), bandit(at="K1"), flak("K4", gun=ZSU))
    lines = play(session, "P1 fly K3 facing 1 speed 9", "P1 attack M2 with ir roll 1", "done blue")
    assert "Aircraft (1)'s ir is on its way to Aircraft (2)." in lines
    assert any("target's speed 9" in line for line in play(session, "done red"))


def test_a10_a_stall_leaves_no_attack():
    session = duel(jet(), bandit(at="K6"))
    play(session, "P1 fly K7 facing 1 speed 8 roll 20", "P1 attack M2 with gun roll 1", "done blue")
    assert health(session, "M2") == [3]
    play(session, "done red")
    assert refusal(session, "P1 attack M2 with gun") == "A15"


def test_a13_ordinary_weapons_work_neither_from_the_stratosphere_nor_into_it():
    high = {"altitude": 21, "ceiling": 25, "speed": 9}
    below = {"altitude": 20, "ceiling": 25}
    assert verdict(jet(**high), bandit(at="K10", **below), "gun") == "A13"
    assert verdict(jet(**below), bandit(at="K9", **high), "ir") == "A13"
    assert verdict(jet(**below), bandit(at="K9", **high), "far") == 7
    site = flak("K9", sam={**SAM, "ceiling": 30})
    assert verdict(site, jet(**high), "sam") == "A13"
    assert verdict({**site, "traits": ["stratospheric"]}, jet(**high), "sam") == 6


def dogfight(*others, roll=20, **values):
    """P1 has closed with M2 in K7, and red is to act."""
    target = bandit(at="K7", altitude=6, manoeuvre=7, speeds=[4, 6], **{"durability": 9, **values})
    session = duel(jet(piloting=6, manoeuvre=6, speeds=[2, 5]), target, *others)
    play(session, f"P1 attack M2 with dogfight roll {roll}", "done blue")
    return session


@pytest.mark.parametrize(("roll", "damage"), [(6, 2), (8, 0), (20, 0)])
def test_a21_worked_example_what_is_left_after_the_roll_is_damage(roll, damage):
    session = dogfight(roll=roll)
    assert health(session, "M2") == [9 - damage]
    assert facts(session, "P1", "altitude") == (6,)


@pytest.mark.parametrize("target", [{"at": "K10", "altitude": 2}, {"altitude": 4}, {"altitude": 1}])
def test_a21_same_hex_within_a_level_and_above_altitude_1(target):
    assert verdict(jet(altitude=2), bandit(**target), "dogfight") == "A21"


def test_a21_those_in_it_stay_and_strike_with_no_order():
    session = dogfight(bandit(id="M3", at="K2", facing=4), jet(id="P2", at="A21"), luck=30)
    assert refusal(session, "M2 fly K3 facing 1") == "A21"
    assert refusal(session, "M2 attack P2 with gun") == "A21"
    play(session, "done red")
    assert facts(session, "P1", "destroyed") + facts(session, "M2", "at") == (True, "K7")


def test_a21_nobody_in_it_can_be_shot_at_and_others_may_join():
    session = dogfight(
        bandit(id="M3", at="K2", facing=4, altitude=6, stores={"ir": 1}),
        bandit(id="M4", altitude=7),
        flak("K8", gun={**ZSU, "ceiling": 9}),
    )
    for line in ("M3 attack P1 with gun", "M3 attack P1 with ir", "Z-K8 attack P1 with gun"):
        assert refusal(session, line) == "A21"
    play(session, "M2 attack P1 with dogfight roll 20", "M4 attack P1 with dogfight roll 20")
    play(session, "done red", "P1 attack M4 with dogfight roll 10", "done blue")
    assert health(session, "M2", "M4") == [9, 1]
    assert facts(session, "M4", "altitude") == (6,)


def test_a21_a_missile_on_its_way_still_arrives():
    session = duel(jet(stores={"ir": 1}), jet(id="P2", at="K9"), bandit(at="K5"))
    play(session, "P1 attack M2 with ir roll 1", "P2 attack M2 with dogfight roll 20", "done blue")
    play(session, "M2 attack P2 with dogfight roll 20", "M2 evade roll 20", "done red")
    assert health(session, "M2") == [1]


def test_a22_leaving_scatters_both_to_neighbouring_hexes():
    session = dogfight()
    play(session, "M2 disengage", "done red")
    grid, units = session.state.board.grid, session.state.units
    assert [grid.distance(unit.at, grid.cell("K7")) for unit in units.values()] == [1, 1]
    assert facts(session, "P1", "speed", "altitude") in [(speed, 6) for speed in (2, 3, 4, 5)]
    assert facts(session, "M2", "speed", "altitude") in [(speed, 6) for speed in (4, 5, 6)]
    assert refusal(session, "P1 disengage") == "A22"


def test_a22_one_leaving_does_not_end_it_for_the_rest():
    session = dogfight(bandit(id="M4", altitude=6, piloting=9))
    play(session, "M4 attack P1 with dogfight roll 20", "M2 disengage", "done red")
    assert facts(session, "P1", "at") == facts(session, "M4", "at") != facts(session, "M2", "at")
    assert refusal(session, "P1 fly K3 facing 1") == "A21"


def test_a22_the_winner_stays_in_the_hex():
    session = dogfight(roll=1, durability=7)
    assert facts(session, "P1", "at", "altitude") + facts(session, "M2", "destroyed") == (
        "K7", 6, True,
    )  # fmt: skip
    assert "dogfights" not in session.state.play


@pytest.mark.parametrize(
    ("weapon", "at"), [("gun", "K10"), ("bomb", "K11"), ("pod", "K9"), ("maverick", "K9")]
)
def test_a23_no_ground_target_at_supersonic_speed(weapon, at):
    assert isinstance(verdict(jet(altitude=2, speed=8), convoy(at), weapon), int)
    assert verdict(jet(altitude=2, speed=9), convoy(at), weapon) in ("A23", "A25")


@pytest.mark.parametrize(("armoured", "left"), [(False, 28), (True, 30)])
def test_a23_strafing_from_altitude_2_does_2_or_nothing_to_armour(armoured, left):
    assert verdict(jet(altitude=3), convoy("K10"), "gun") == "A23"
    session = duel(jet(altitude=2), convoy("K6", armoured=armoured))
    play(session, "P1 attack T3 with gun roll 8", "done blue")
    assert health(session, "T3") == [left]


@pytest.mark.parametrize(
    ("roll", "armoured", "damage"), [(7, True, 7), (10, False, 3), (11, False, 0), (10, True, 0)]
)
def test_a24_worked_example_a_near_miss_hurts_a_soft_target(roll, armoured, damage):
    bomber = jet(altitude=4, piloting=4, luck=5, stores={"bomb": 1})
    assert verdict(bomber, convoy("K11"), "bomb") == 7
    session = duel(bomber, convoy("K7", armoured=armoured))
    play(session, f"P1 attack T3 with bomb roll {roll}", "done blue")
    assert health(session, "T3") == [30 - damage]


def test_a24_any_number_at_once_on_the_same_hex():
    assert verdict(jet(), convoy("K10"), "bomb") == "A24"
    session = duel(jet(stores={"bomb": 4}), convoy("K7"))
    assert refusal(session, "P1 attack T3 with bomb count 5") == "A24"
    with pytest.raises(IllegalOrder, match="rolls 2 dice"):
        session.order("P1 attack T3 with bomb count 2 roll 1 1 1")
    play(session, "P1 attack T3 with bomb count 3 roll 1 20 5", "done blue")
    assert facts(session, "T3", "health") + facts(session, "P1", "stores") == (16, {"bomb": 1})


@pytest.mark.parametrize(
    ("altitude", "target", "weapon", "expected"),
    [
        (2, convoy("K8"), "pod", 9),
        (3, convoy("K8"), "pod", "A25"),
        (2, convoy("K7"), "pod", "A25"),
        (2, convoy("L9"), "pod", "A25"),
        (2, bandit(at="K8", altitude=2), "pod", "A25"),
        (2, bandit(at="K8", altitude=2), "flechettes", 9 - 3),
        (2, bandit(at="K8", altitude=1), "flechettes", "A25"),
        (3, bandit(at="K8", altitude=3), "flechettes", "A25"),
    ],
)
def test_a25_rockets_fly_along_the_row_ahead_from_low_down(altitude, target, weapon, expected):
    assert verdict(jet(altitude=altitude), target, weapon) == expected


def test_a25_an_attack_uses_one_salvo_of_a_pod():
    session = duel(jet(altitude=2, speed=1, stores={"pod": 1}), convoy("K7"))
    for left in (25, 20):
        play(session, "P1 attack T3 with pod roll 9", "done blue", "done red")
        assert health(session, "T3") == [left]
    assert refusal(session, "P1 attack T3 with pod") == "A17"


@pytest.mark.parametrize(
    ("altitude", "at", "expected"),
    [(3, "K7", 11), (4, "K9", "A26"), (3, "K6", "A26"), (3, "K12", "A26")],
)
def test_a26_a_guided_missile_counts_hexes_alone(altitude, at, expected):
    assert verdict(jet(altitude=altitude, radar=2), convoy(at), "maverick") == expected


@pytest.mark.parametrize(
    ("decoy", "dice", "left"), [(0, "", 21), (6, "roll 7", 21), (6, "roll 6", 30)]
)
def test_a26_it_lands_in_the_evasion_phase_unless_a_countermeasure_stops_it(decoy, dice, left):
    session = duel(jet(altitude=3, stores={"maverick": 1}), convoy("K4", countermeasure=decoy))
    play(session, "P1 attack T3 with maverick roll 9", "done blue")
    assert health(session, "T3") == [30]
    play(session, f"T3 evade {dice}", "done red")
    assert health(session, "T3") == [left]


@pytest.mark.parametrize(
    ("target", "expected"),
    [({"at": "K14"}, 15 + 1 - 4 - 5), ({"at": "K7"}, "A27"), ({"altitude": 6}, "A27")],
)
def test_a27_a_gun_fires_all_round_within_range_and_ceiling(target, expected):
    assert verdict(flak("K11", gun=ZSU, radar=1), jet(**target), "gun") == expected


@pytest.mark.parametrize(("values", "left"), [({}, 4), ({"shots": 3}, 3)])
def test_a27_with_no_order_it_fires_its_shots_at_the_likeliest(values, left):
    gun = flak("K6", gun={**ZSU, "accuracy": 29}, **values)
    session = duel(jet(id="P2", speed=5), jet(), gun)
    play(session, "done blue", "done red")
    assert health(session, "P1", "P2") == [left, 6]


def test_a27_it_can_hold_fire():
    session = duel(jet(), flak("K6", gun={**ZSU, "accuracy": 29}))
    play(session, "done blue", "Z-K6 hold", "done red")
    assert health(session, "P1") == [6]


@pytest.mark.parametrize(
    ("values", "altitude", "left"),
    [({"durability": 1}, 5, [4, 4]), ({}, 5, [4, 2]), ({}, 6, [6, 6])],
)
def test_a27_it_fires_back_at_once_even_if_destroyed(values, altitude, left):
    gun = flak("K7", gun={**ZSU, "accuracy": 29}, **{"durability": 20, **values})
    session = duel(jet(altitude=altitude, stores={"bomb": 1}), gun)
    play(session, "P1 attack Z-K7 with bomb roll 1", "done blue")
    at_once = health(session, "P1")
    play(session, "done red")
    assert at_once + health(session, "P1") == left


@pytest.mark.parametrize(
    ("target", "slant", "expected"),
    [
        ({"at": "K15", "altitude": 8}, False, 8),
        ({"at": "K16"}, False, "A28"),
        ({"at": "K11"}, False, "A28"),
        ({"at": "K12", "altitude": 9}, False, "A28"),
        ({"at": "K12", "altitude": 3}, True, 8),
        ({"at": "K13", "altitude": 3}, True, "A28"),
    ],
)
def test_a28_a_sam_and_the_sam_slant_range_option(target, slant, expected):
    site, options = flak("K11", sam=SAM, radar=2), {"sam_slant_range": slant}
    assert verdict(site, jet(**target), "sam", options=options) == expected


def test_a28_a_combined_unit_uses_both_and_its_missile_is_radio_command():
    session = duel(jet(), flak("K9", gun=ZSU, sam=SAM))
    play(
        session, "done blue", "Z-K9 attack P1 with gun roll 1 20", "Z-K9 attack P1 with sam roll 6"
    )
    play(session, "done red")
    assert health(session, "P1") == [5]
    assert any("(1) has left its sector (A30)" in line for line in play(session, "done blue"))


@pytest.mark.parametrize(
    ("masking", "altitude", "hidden"), [(True, 3, True), (True, 4, False), (False, 3, False)]
)
def test_a35_terrain_masking_hides_from_detection_and_attack(masking, altitude, hidden):
    keys = {"terrain": {"mountain": ["J9", "K9", "L9", "J8", "L8"]}}
    keys["options"] = {"terrain_masking": masking}
    plane, site = jet(altitude=altitude, radar=6), flak("K7", sam=SAM, radar=6)
    session = game(plane, site, **keys)
    assert [len(session.view(side).units) for side in ("blue", "red")] == [2 - hidden] * 2
    assert (verdict(site, plane, "sam", **keys) == "A35") == hidden
    assert (verdict(plane, site, "maverick", **keys) == "A35") == hidden
    assert verdict(plane, bandit(at="K7", altitude=3), "ir", **keys) == 13


@pytest.mark.parametrize(
    ("ridge", "under_site", "altitude", "hidden"),
    [(700, 100, 3, True), (699, 100, 3, False), (700, 100, 4, False), (700, 700, 3, False)],
)
def test_a35_high_ground_hides_by_its_rise_in_levels(ridge, under_site, altitude, hidden):
    heights = {"K11": 100, "K7": under_site, **dict.fromkeys(["J9", "K9", "L9", "J8", "L8"], ridge)}
    keys = {"heights": heights, "options": {"terrain_masking": True, "level_metres": 200}}
    plane, site = jet(altitude=altitude, radar=6), flak("K7", sam=SAM, radar=6)
    assert (verdict(site, plane, "sam", **keys) == "A35") == hidden
    assert (verdict(plane, site, "maverick", **keys) == "A35") == hidden


def test_a25_one_level_of_difference_is_worded_for_any_number():
    session = duel(jet(altitude=2, stores={"flechettes": 1}), bandit(at="K4", altitude=1))
    with pytest.raises(IllegalOrder, match=r"altitude to .* is 1, and the limit is 0"):
        session.order("P1 attack M2 with flechettes")
