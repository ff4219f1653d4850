"""A skirmish's report, cards and tokens, and how much they tell of the enemy."""

from shutil import copy

import pytest
from msgspec.structs import replace

import hexwright_maps
from hexwright_engine.files.formats import open_game
from hexwright_engine.rules.skirmish.abilities import ABILITIES
from hexwright_engine.ruleset.views import card_of, counter_of, display_of
from hexwright_engine.session.turn_report import build_opening, build_report
from support.games.skirmishes import blue, red, skirmish, wall


def played(*units, orders=(), **keys):
    session = skirmish(*units, **keys)
    for order in orders:
        session.order(order)
    return session


def items(report):
    return [item for section in report.sections for item in section.items]


def entry(session, name, viewer="blue", **options):
    listed = [each for each in build_report(session, viewer, **options).sections if each.heading]
    found = next(item for section in listed for item in section.items if item.lead == name)
    return [found.text, *found.more]


def duel(*orders, hero="", foe="", **values):
    units = (
        blue("X1", "C3", hero) | {"name": "Ada Stone"},
        blue("X2", "A9") | {"name": "Bram"},
        red("X3", "H3", foe, **values) | {"name": "Grull"},
    )
    return played(*units, orders=orders)


def test_it_starts_with_who_may_act_and_folds_the_dice():
    session = duel("X1 move D3", "X1 attack X3 roll 12")
    first, own, enemy, dice = build_report(session, "blue").sections
    assert (first.items[0].lead, first.items[0].text) == ("Orders for round 1, please", "Bram.")
    assert first.items[1].text.startswith("Activations left in this turn: 1.")
    assert (own.heading, enemy.heading, dice.folded) == ("Your squad", "Forces: Red", True)
    assert entry(session, "Ada Stone") == [
        "D3. Hit points 100 of 100. Force points 5 of 5. Has acted.",
        "Moved from C3 to D3. Hit Grull for 10.",
    ]
    assert [item.text for item in dice.items] == [
        "Ada Stone attacks Grull: rolls 12 (typed in) + 5 = 17 against 15, a hit."
    ]


def test_it_says_who_opened_a_door_and_how_the_door_stands():
    door = wall((3, 2), (3, 3), door=True)
    session = played(blue("Ada", "B3"), red("Grull", "H3"), walls=[door], orders=["Ada move C3"])
    assert "Moved from B3 to C3. Opened the door at C3–D3." in entry(session, "Ada")

    def doors():
        return [
            i.text for i in items(build_report(session, "red")) if i.text.startswith("The door")
        ]

    assert doors() == ["The door at C3–D3 is now open."]
    session.order("Ada move F3")
    assert doors() == ["The door at C3–D3 is now closed."]


def test_a_target_that_it_lists_can_be_attacked_by_that_name():
    session = duel("X1 end")
    assert entry(session, "Bram")[-1] == "Can attack from here: Grull – 55%."
    session.order("Bram attack Grull roll 10")
    assert entry(session, "Bram")[1] == "Hit Grull for 10."


def test_the_side_that_waits_gets_no_instructions():
    first = build_report(duel("X1 move D3"), "red").sections[0]
    assert [item.text for item in first.items] == ["Waiting for Blue."]


@pytest.mark.parametrize(
    ("hero", "foe", "orders", "told"),
    [
        ("double-attack", "", ["X1 attack X3 roll 2"] * 2, "Missed Grull (× 2)."),
        ("", "evade", ["X1 attack X3 roll 15 15"], "Hit Grull, who evaded it."),
        ("", "force-alter", ["X1 attack X3 roll 15", "X3 react roll 2"], "Missed Grull."),
        ("", "force-alter", ["X1 attack X3 roll 15", "X3 react roll 20"], "Hit Grull for 20."),
        ("force-burst", "", ["X1 use force-burst"], "Used Force Burst. Hit Grull for 10."),
    ],
)
def test_an_attack_is_told_once_with_what_came_of_it(hero, foe, orders, told):
    assert entry(duel(*orders, hero=hero, foe=foe), "Ada Stone")[1] == told


def test_the_defeated_are_listed_only_in_the_turn_in_which_they_fall():
    units = blue("Ada", "C3"), red("Grull", "H3", health=10), red("Pask", "P16")
    session = played(*units, orders=["Ada attack Grull roll 15", "done blue"])
    assert entry(session, "Ada")[1] == "Defeated Grull."
    assert entry(session, "Grull") == ["Defeated in H3."]
    session.order("done red")
    session.order("Ada move C4" if session.state.play["side"] == "blue" else "Pask move P15")
    assert "Grull" not in [item.lead for item in items(build_report(session, "blue"))]


def test_a_question_cites_its_rule_only_on_request():
    session = duel("X1 attack X3 roll 15", foe="force-alter")
    asked = build_report(session, "red").sections[0].items
    assert [item.text for item in asked] == [
        "Ada Stone hits Grull with a roll of 15. Make it roll again?",
        "Say who reacts (Grull), or pass.",
    ]
    assert "(Rule S15)" in build_report(session, "red", rule_numbers=True).sections[0].items[0].text


def published(session, disclosure):
    view = replace(session.view("blue"), disclosure=disclosure)
    return (
        build_report(session, "blue", disclosure=disclosure),
        build_opening(session, "blue", disclosure=disclosure),
        display_of(view),
        session.rules.unit_actions.facts(view, view.units["X3"]),
    )


@pytest.mark.parametrize("disclosure", ["exact", "words", "none"])
@pytest.mark.parametrize(
    "other", [{"hit_points": 70}, {"defence": 12}, {"attack": 9}, {"force": 3}], ids=str
)
def test_only_exact_values_tell_two_enemies_apart(disclosure, other):
    orders = ("X3 attack X1 roll 16", "done red", "X1 attack X3 roll 15")
    same = published(duel(*orders), disclosure) == published(duel(*orders, **other), disclosure)
    assert same == (disclosure != "exact")


def test_words_tell_of_wounds_and_nothing_does_not():
    session = duel("X1 attack X3 roll 15", health=40)
    assert entry(session, "Grull", disclosure="words") == ["H3. Badly wounded."]
    assert entry(session, "Grull", disclosure="none") == ["H3."]
    view = replace(session.view("blue"), disclosure="words")
    counter = counter_of(view, view.units["X3"])
    assert (counter.detail, counter.style.points, counter.style.health) == ("badly wounded", "", 1)


def test_a_token_has_initials_or_a_number_and_hit_points():
    state = played(
        blue("X1", "A1", health=35) | {"name": "Ada Stone"},
        blue("Isko", "A2"),
        blue("blue-7", "A3"),
        red("Y2", "A4") | {"name": "Guard"},
        red("Y3", "A5") | {"name": "Guard"},
    ).state
    counters = [counter_of(state, unit) for unit in state.units.values()]
    assert {(each.style.text, each.label, each.style.points) for each in counters} == {
        ("AS", "Ada Stone", "35"),
        ("Is", "Isko", "100"),
        ("7", "", "100"),
        ("2", "Guard (2)", "100"),
        ("3", "Guard (3)", "100"),
    }


def test_a_portrait_is_on_the_token_with_the_name_beside_it(tmp_path):
    copy(hexwright_maps.FOLDER / "customs-yard.jpg", tmp_path / "ada.jpg")
    (tmp_path / "duel.toml").write_text(
        'format = 2\nrules = "skirmish"\ngrid = { kind = "square", columns = 4, rows = 4 }\n'
        'sides = [{ id = "blue" }]\n'
        'units = [{ id = "Ada", side = "blue", at = "A1", picture = "ada.jpg" }]\n'
    )
    session = open_game(tmp_path / "duel.toml")
    counter = counter_of(session.state, session.state.units["Ada"])
    assert counter.style.picture in session.assets
    assert counter.label == "Ada"


def test_one_who_has_acted_is_still_on_the_map_in_the_opening_post():
    opening = items(build_opening(duel("X1 end", hero="melee"), "blue"))
    assert next(item.text for item in opening if item.lead == "Ada Stone") == "In C3."


def test_a_card_explains_every_ability_with_the_scenarios_numbers():
    hero = blue("Ada", "A1", " ".join(ABILITIES))
    state = played(hero, red("Pask", "H8"), powers={"force-burst": {"range": 4}}).state
    card = card_of(state, state.units["Ada"])
    assert len(card.weapons) + len(card.notes) == len(ABILITIES)
    assert [note for note in card.notes if ": " not in note] == ["Lightsaber"]
    texts = {weapon.name: weapon.text for weapon in card.weapons}
    assert texts["Force Burst"] == "10 damage to everyone else within 4 (force points: 1)"


def test_no_two_tokens_have_the_same_initials():
    names = ("Tom Sawyer", "Tess Stone", "Tim Stark", "Wren", "Wraith")
    units = (blue(f"X{n}", f"A{n}") | {"name": name} for n, name in enumerate(names, 1))
    shown = {each.label: each.style.text for each in display_of(skirmish(*units).state).counters}
    assert [shown[name] for name in names] == ["TS", "TSt", "TSa", "Wr", "Wra"]
