"""The air game's report and cards, and what they tell of the enemy."""

import re

import pytest
from msgspec.structs import replace

from hexwright.wordlists import load_word_lists
from hexwright_engine.files.formats import open_game
from hexwright_engine.posts.reader import posters_of
from hexwright_engine.posts.validation import read_post
from hexwright_engine.ruleset.views import card_of
from hexwright_engine.session.turn_report import build_opening, build_report
from support.games.builders import bandit, duel, game, jet, play


def worked_turn(examples, tmp_path, *changes):
    """Return the example after its first turn, with some text of its scenario changed."""
    text = (examples / "air-turn.toml").read_text("utf-8")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    (path := tmp_path / "turn.toml").write_text(text, "utf-8")
    session = open_game(path)
    for line in (examples / "air-turn.orders").read_text("utf-8").splitlines():
        if order := line.partition("#")[0].strip():
            session.order(order)
    return session


@pytest.fixture
def battle(examples, tmp_path):
    return worked_turn(examples, tmp_path)


def lines(section):
    return [" ".join([f"{item.lead}:", item.text, *item.more]) for item in section.items]


def text_of(report):
    return "\n".join(line for section in report.sections for line in lines(section))


def test_each_attack_that_the_report_offers_can_be_ordered(examples):
    def start():
        return open_game(examples / "air-turn.toml")

    offer = r"([a-z]+) from (\w+), facing (\d), altitude (\d+)"
    offered = [
        (item.lead, re.match(r"Could attack (.*?):", line)[1], *way)
        for item in build_report(start(), "public").sections[1].items
        for line in item.more
        for way in re.findall(offer, line)
    ]
    assert {"ir", "gun", "bomb"} == {each[2] for each in offered}
    for unit, target, weapon, cell, facing, altitude in offered:
        session = start()
        session.order(f'"{unit}" fly {cell} facing {facing} altitude {altitude}')
        session.order(f'"{unit}" attack "{target}" with {weapon}')


def test_the_worked_turn_starts_with_what_to_do_and_has_an_entry_for_each_unit(battle):
    to_do, flight, enemy, dice = build_report(battle, "public").sections
    assert lines(to_do) == [
        "Orders for turn 2, please: one (1), two (2).",
        "two (2): Must evade a missile from MiG-21M (4). Roll 7 or less. "
        "It misses if you end your move outside the launcher's sector.",
    ]
    assert (flight.heading, enemy.heading) == ("Your flight", "The enemy")
    assert lines(flight)[0] == (
        "one (1): J17, facing 2, altitude 5, speed 5. Durability 12 of 12. Carries: ir × 1. "
        "Shot down MiG-21M (2) with its ir. "
        "Could attack MiG-21M (4): ir from H15, facing 4, altitude 5 (80%)."
    )
    assert [item.lead for item in enemy.items] == ["MiG-21M (4)", "MiG-21M (2)"]
    assert enemy.items[1].more[-1] == "Its missile at two (2) will now miss."
    assert dice.folded
    assert "= 9, rolls 6" in dice.items[0].text


def test_a_player_is_asked_only_for_their_own_aircraft(battle):
    report = build_report(battle, "blue", player="one")
    assert report.reader == "For one alone."
    assert lines(report.sections[0]) == ["Orders for turn 2, please: one (1)."]
    assert "Must evade" in lines(report.sections[1])[1]
    battle.order("done one")
    assert build_report(battle, "blue", player="one").sections[0].items[0].text == (
        "Waiting for two."
    )


def test_rules_are_cited_only_on_request_and_no_id_is_shown(battle):
    assert not re.search(r"\(A\d+\)|\b[PMTZ]\d\b", text_of(build_report(battle, "blue")))
    assert "sector (Rule A29)." in text_of(build_report(battle, "blue", rule_numbers=True))


def test_several_turns_are_named_in_the_title_and_in_each_entry(battle):
    for order in ("P2 evade roll 20", "done blue", "done red"):
        battle.order(order)
    report = build_report(battle, "blue", 1)
    assert report.title == "Two against two: turns 1 to 2"
    assert "Turn 1: Shot down MiG-21M (2)" in text_of(report)
    assert build_report(battle, "blue").title == "Two against two: turn 2"


@pytest.mark.parametrize("disclosure", ["words", "none"])
@pytest.mark.parametrize(
    "change",
    [
        ("accuracy = 5", "accuracy = 6"),
        ("ew = 2\ndurability = 3\n\n[types.Z", "ew = 2\ndurability = 2\n\n[types.Z"),
        ("durability = 20", "durability = 19"),
        ("ew = 2\ndurability = 3\n\n[types.Z", "ew = 1\ndurability = 3\n\n[types.Z"),
        ("radar = 4", "radar = 5"),
    ],
)
def test_an_enemys_values_cannot_be_worked_out(examples, tmp_path, change, disclosure):
    games = [worked_turn(examples, tmp_path), worked_turn(examples, tmp_path, change)]
    one, other = (build_report(game, "blue") for game in games)
    if "20" not in change[0]:  # The tanks' durability is told only while they have some.
        assert one != other
    for build in (build_report, build_opening):
        one, other = (build(game, "blue", disclosure=disclosure) for game in games)
        assert one == other


@pytest.mark.parametrize(
    ("disclosure", "told"),
    [("exact", " Durability 1 of 3."), ("words", " Badly damaged."), ("none", "")],
)
def test_the_gm_chooses_what_is_told_of_a_damaged_enemy(battle, disclosure, told):
    battle.order("gm set M4 health 1 because a bird strike")
    report = build_report(battle, "blue", disclosure=disclosure)
    assert report.sections[2].items[0].text == f"F16, facing 6, altitude 3, speed 8.{told}"
    assert "Durability 12 of 12" in text_of(report)
    assert ("to 1." in text_of(report)) == (disclosure == "exact")
    assert "Reason: a bird strike" in text_of(report)


def test_an_enemy_that_is_lost_from_sight_keeps_its_name(battle):
    battle.order("gm hide M4")
    assert "MiG-21M (4): Last seen in F16. " in text_of(build_report(battle, "blue", 1))


def test_a_card_has_the_weapons_left_and_hides_what_is_not_told(battle):
    view = replace(battle.view("blue"), disclosure="words")
    own, enemy = card_of(view, view.units["P1"]), card_of(view, view.units["M4"])
    assert (own.weapons[0].text, own.weapons[0].left) == (
        "infrared, range 4, accuracy 3, damage 4",
        1,
    )
    assert [(stat.label, stat.value) for stat in enemy.stats] == [
        ("Altitude", "3"),
        ("Speed", "8"),
        ("Condition", "undamaged"),
    ]


def test_the_opening_post_has_one_card_for_a_type(examples):
    own = build_opening(open_game(examples / "air-turn.toml"), "red").sections[0]
    assert (own.heading, own.items[0].lead) == ("Your units", "MiG-21M")
    assert own.items[0].more[-2:] == (
        "MiG-21M (2): in L16, facing 6.",
        "MiG-21M (4): in K19, facing 6.",
    )


def test_the_opening_posts_example_is_read_as_a_legal_order(examples):
    session = open_game(examples / "air-turn.toml")
    [example] = re.findall(
        r"one \(1\) flies straight on with “(.*?)”", text_of(build_opening(session, "public"))
    )
    post = read_post(session.state, posters_of(session.state)[0], example, load_word_lists())
    assert not post.questions
    session.order(post.orders[0].order)
    assert example.startswith("J17, facing 2")


def test_an_open_goal_says_which_of_its_targets_are_destroyed(examples, tmp_path):
    goal = '[goals.raid]\nside = "blue"\ntype = "destroy"\nunits = ["T3", "M4"]\n[stores.ir]'
    report = build_report(worked_turn(examples, tmp_path, ("[stores.ir]", goal)), "public")
    assert "Destroy tanks (3), MiG-21M (4). Destroyed so far: tanks (3)." in text_of(report)


@pytest.mark.parametrize(
    ("start", "first", "told"),
    [
        ("K11", "gun roll 1", "was no longer there"),
        ("K10", "dogfight roll 20", "was in a dogfight by then"),
    ],
)
def test_a_dropped_attack_says_what_became_of_its_target(start, first, told):
    target = bandit(at="K6", durability=2)
    session = duel(jet(stores={"ir": 1}), jet(id="P2", luck=4, at=start), target)
    play(session, "P1 attack M2 with ir", f"P2 attack M2 with {first}", "done blue")
    assert f"Did not attack: its target {told}." in text_of(build_report(session, "blue"))


def test_only_its_own_side_is_told_that_an_aircraft_had_no_order():
    session = game(jet(at="C18"), jet(id="P2", at="E18"), bandit(at="C9", detected=True))
    play(session, "P1 fly C14 facing 1", "done blue")
    told = text_of(build_report(session, "blue"))
    assert told.count("Had no order, and flew straight on.") == 1
    [event] = (e for step in session.steps for e in step.events if e.code == "air.no-order")
    assert event["unit"] == "P2"
    assert not event.is_visible_in(session.view("red"))
