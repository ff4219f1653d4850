"""Reading the result of a battle from a post by one of its players."""

import pytest

from hexwright.wordlists import load_word_lists
from hexwright_engine.posts.inbox import Inbox
from hexwright_engine.posts.reader import posters_of
from hexwright_engine.posts.review import build_reviews
from hexwright_engine.posts.validation import read_post
from hexwright_engine.ruleset import order_dispatch
from support.games.campaigns import front, owner, turn

WORDS = load_word_lists()


def waiting_battle():
    """Return a campaign in which blue has attacked red in E5."""
    session = front()
    turn(session, "blue E4 conquer E5")
    return session


STATE = waiting_battle().state


def read(side, text):
    poster = next(each for each in posters_of(STATE) if each.side == side)
    return read_post(STATE, poster, text, WORDS)


@pytest.mark.parametrize(
    ("side", "text", "result"),
    [
        ("blue", "We fought at E5, I won, lost 20% to his 60%", "attacker losses 20 60"),
        ("red", "We fought at E5, I won, lost 20% to his 60%", "defender losses 60 20"),
        ("red", "I lost at E5. My losses 70%, blue lost 10%. Great game!", "attacker losses 10 70"),
        ("blue", "Red beat me. I lost 55% and killed 30%.", "defender losses 55 30"),
        ("blue", "E5: victory for red. Losses: blue 80%, red 25%", "defender losses 80 25"),
        ("blue", "Won E5! I destroyed 90% of his army and took no losses.", "attacker losses 0 90"),
        ("red", "The attacker won, with 30% losses each.", "attacker losses 30 30"),
        ("blue", "Voitin E5:ssä, menetin 20 % ja punainen 60 %.", "attacker losses 20 60"),
        ("red", "Hävisin. Omat tappiot 50 %, sinisen 10 %.", "attacker losses 10 50"),
    ],
)
def test_a_clear_report_is_the_gms_order(side, text, result):
    reading = read(side, text)
    orders = [order_dispatch.format_order(each.order, STATE) for each in reading.orders]
    assert (orders, reading.blocked) == ([f"gm battle E5 {result}"], False)


@pytest.mark.parametrize(
    "text",
    [
        "I won at E5.",
        "I thought I had won. I lost 20%, he lost 60%.",
        "Punaisen voitti sininen. Sininen menetti 20 % ja punainen 60 %.",
        "E5 was a draw, 30% each.",
        "I won at E5, losses 20% and 60%.",
        "I won, I have 80% left and he has 40% left.",
        "I nearly won, lost 20% to his 60%.",
        "I didn't win, lost 20% to his 60%.",
        "I won the roll-off. I lost 20% to his 60%.",
        "I won at D2, lost 20% to his 60%.",
        "I won, lost 20% to his 60%. E4 builds a base.",
        "I won. He took 60% off me and I took 20% off him.",
    ],
)
def test_an_unclear_report_is_a_question(text):
    assert read("blue", text).blocked


def test_a_pasted_report_settles_the_battle_once_it_is_accepted():
    session = waiting_battle()
    Inbox(session).paste("blue — Today at 7:02 PM\nI won at E5, and lost 20% to his 60%.")
    review = next(r for r in build_reviews(Inbox(session), WORDS) if r.poster.side == "blue")
    assert (review.blocked, owner(session, "E5")) == (False, "red")
    review.accept()
    assert owner(session, "E5") == "blue"


def test_a_reported_draw_is_offered_first():
    [question] = read("blue", "E5 was a draw, 30% each.").questions
    assert (question.answers[0]["winner"], question.answers[0]["losses"]) == ("draw", [30, 30])
