"""The campaign's report, opening post, cards and battle sheets."""

import re

import pytest

from hexwright_engine.model.state import PUBLIC
from hexwright_engine.ruleset.edits import board_edits
from hexwright_engine.ruleset.views import card_of, display_of
from hexwright_engine.session import battles
from hexwright_engine.session.turn_report import build_opening, build_report
from support.games.builders import play
from support.games.campaigns import campaign, cell, front, turn


def lines(report):
    """Return each section's text by its heading."""
    return {
        section.heading: "\n".join(
            " ".join(filter(None, (item.lead, item.text, *item.more))) for item in section.items
        )
        for section in report.sections
    }


def three_way(*orders):
    """Return a game in which blue's conquest of E5 waits, and green's orders come after it."""
    session = campaign(
        {"blue": "E4:2", "red": "E5:1 G5:1", "green": "E6:3"},
        holds={"red": "D6"},
        bases={"red": "E5:2"},
    )
    turn(session, "blue E4 conquer E5", *orders)
    return session


def test_the_report_starts_with_the_battles_to_fight():
    report = build_report(three_way(), "red")
    assert report.sections[0].heading == "Battles to fight"
    assert lines(report)["Battles to fight"] == (
        "Conquest of E5 Blue against Red. Blue attacks from E4: Attack Force, size 2, 1000 points. "
        "Red defends: Patrol, size 1, 500 points. Scenario: Cleanse. Red places 2 defences. "
        "The table corners are chosen as the scenario says."
    )


@pytest.mark.parametrize("viewer", [PUBLIC, "blue", "red", "green", "gm"])
def test_c25_a_waiting_attack_is_announced_to_everyone(viewer):
    session = three_way("green E6 conquer E5")
    assert lines(build_report(session, viewer))["Battles that may follow"] == (
        "Conquest of E5 Green may attack Red or Blue from E6: at most Army, size 3, 1500 points. "
        "Scenario: Cleanse. It depends on the result in E5."
    )
    arrows = [link.legend for link in display_of(session.view(viewer)).links]
    assert arrows == ["Battle to be fought", "Battle that may follow"]
    play(session, "gm battle E5 defender")
    told = lines(build_report(session, viewer))
    assert "Green against Red" in told["Battles to fight"]
    assert "Battles that may follow" not in told


def test_c25_the_announcement_gives_away_no_dice_and_no_other_order():
    plain = three_way("green E6 conquer E5")
    loaded = three_way("green E6 conquer E5 roll 7", "red E5 defence")
    assert loaded.view("blue").play == plain.view("blue").play
    assert "is to build a defence" in lines(build_report(loaded, "red"))["Your armies"]


def test_an_attack_that_the_gm_has_yet_to_step_to_stays_secret():
    session = campaign({"blue": "E4", "red": "E5 G5", "green": "G6"})
    session.present = frozenset({"gm"})
    play(session, "gm order blue red green", "blue E4 conquer E5", "green G6 recon G5")
    play(session, "done gm", "gm next")
    told = lines(build_report(session, PUBLIC))
    assert "Conquest of E5" in told["Battles to fight"]
    assert "Battles that may follow" not in told


def test_every_order_that_the_report_offers_is_legal_at_its_price():
    session = front(roads={"": "E4 E3"}, holds={"red": "E5 D4"})
    army = lines(build_report(session, "blue"))["Your armies"]
    assert "Can move to E3 (2 AP); D3, F3, F4 (3 AP)." in army
    assert "Against Red in E5: conquest (5 AP, 50%), cut supply (4 AP, 70%)" in army
    assert "Against Red in D4, where there is no army: conquest (5 AP)" in army
    assert army.endswith("Where it stands: base (1 AP).")
    play(session, "blue E4 move F3")
    told = lines(build_report(session, "blue"))
    assert told[""] == "Orders for turn 1, please You have 3 of 6 AP left."
    assert told["Your armies"].endswith("is to move to F3.")


def test_troops_are_told_to_their_side_alone_and_their_arrival_once():
    session = campaign(
        {"blue": "A5", "red": "I9"}, bases={"blue": "A5"}, roads={"": "A1 A2 A3 A4 A5"}
    )
    turn(session, "blue A5 troops")
    assert lines(build_report(session, "blue"))["Troops on their way"].endswith("A5, in turn 3.")
    assert "Troops on their way" not in lines(build_report(session, "red"))
    turn(session)
    assert "Troops reach" in lines(build_report(session, "red"))["What happened"]
    turn(session, "red I9 defence")
    assert "Troops reach" not in lines(build_report(session, "red"))["What happened"]


def test_a_spy_is_asked_for_added_attacks():
    session = campaign({"blue": "A1 E4", "red": "E5"})
    turn(session, "red E5 move E6", "blue A1 eavesdrop red ap 5 roll 0")
    told = lines(build_report(session, "blue"))
    assert told[""].endswith("3 AP left.\nRed The army of Red in E5 is to move to E6.")
    assert "Against Red in E5: cut supply (3 AP, 50%), recon (3 AP, 50%)." in told["Your armies"]


@pytest.mark.parametrize(
    ("disclosure", "losses", "roll"),
    [
        ("exact", "Red loses 60% of its force from E5, leaving size 1.", ": 12 (typed in)"),
        ("words", "Red has heavy losses in E5, leaving size 1.", "."),
        ("none", "The army of Red in E5 shrinks to size 1.", "."),
    ],
)
def test_a_battle_is_one_entry_with_what_may_be_told(disclosure, losses, roll):
    session = front(3, 2)
    turn(session, "blue E4 conquer E5")
    play(session, "gm battle E5 roll losses 30 60 roll 12")
    told = lines(build_report(session, "blue", disclosure=disclosure))
    [entry] = told["What happened"].split("\n")
    assert f"Blue loses 30% of its force from E4, leaving size 2. {losses}" in entry
    assert "Red retreats from E5 to E6. Blue takes E5." in entry
    assert f"is rolled{roll}" in told["Dice"]


def test_rules_are_cited_only_on_request():
    session = three_way("red E5 defence", "green E6 base")
    play(session, "gm battle E5 attacker")
    plain, cited = (
        " ".join(lines(build_report(session, "red", rule_numbers=wanted)).values())
        for wanted in (False, True)
    )
    assert "Red loses an action" in plain
    assert not re.search(r"\(C\d+\)", plain)
    assert "(Rule C21)" in cited


def test_the_opening_post_has_the_goal_the_sides_and_the_house_prices():
    told = lines(build_opening(front(options={"costs": {"base": 3}}), PUBLIC))
    assert told["Goals"] == "The last headquarters standing wins."
    assert "Headquarters in A1. Armies: size 2 in E4." in told["The sides"]
    assert "Base (3 AP): builds a base" in told["What an army can do"]
    assert "Conquest (2 AP): takes the hex" in told["What an army can do"]
    assert told[""] == "Orders for turn 1, please Blue, Red."


def test_a_battles_sheet_has_the_limits_and_the_stakes():
    session = three_way()
    sheet = battles.battle_sheet(session, battles.engagements(session)[0].key)
    told = lines(sheet)
    assert sheet.reader == "For Blue and Red."
    assert "Blue At most 1000 points. HQ choices: 1." in told["Army lists"]
    assert told["At stake"] == (
        "If Blue wins Blue takes E5, and Red retreats.\n"
        "If Red wins The army of Blue in E4 cannot move until turn 4.\n"
        "If it is a draw Only the losses count."
    )


def test_an_armys_card():
    view = three_way().view(PUBLIC)
    card = next(
        c for u in view.units.values() if (c := card_of(view, u)).name == "Army of Red in E5"
    )
    assert (card.subtitle, card.notes) == ("Patrol", ("A base with 2 defences.",))
    assert [(stat.label, stat.value) for stat in card.stats] == [("Size", "1"), ("Points", "500")]


@pytest.mark.parametrize(("viewer", "told"), [("red", 1), ("gm", 1), ("blue", 0), (PUBLIC, 0)])
def test_a_side_and_the_gm_are_told_that_it_gave_no_orders(viewer, told):
    session = front()
    turn(session, "blue E4 move E3")
    news = lines(build_report(session, viewer))["What happened"]
    assert news.count("gave no orders") == news.count("Red gave no orders.") == told


def test_a_won_recon_is_not_in_force_for_a_side_that_has_left():
    session = front()
    turn(session, "blue E4 recon E5 roll 0")
    assert "Blue picks the table corner" in lines(build_report(session, "red"))["Still in force"]
    session.order("gm remove blue")
    assert "Still in force" not in lines(build_report(session, "red"))


def test_a_won_recon_is_not_in_force_in_a_hex_that_is_cropped_away():
    session = campaign(
        {"blue": "E8", "red": "C1"}, holds={"red": "E9"}, hqs={"blue": "A1", "red": "C1"}
    )
    turn(session, "blue E8 recon E9")
    assert "attack on E9" in lines(build_report(session, "red"))["Still in force"]
    session.edit(board_edits.paint_owners(session.state, [cell(session, "E9")], None))
    session.edit(board_edits.set_grid(session.state, session.state.board.grid.grown(bottom=-1)))
    assert "Still in force" not in lines(build_report(session, "red"))
