"""The GM's partial result for a figure or a forced change of speed (A40)."""

import pytest

from support.games.builders import bandit, duel, facts, jet, play, refusal

FIGURE = "P1 aerobatics Immelmann roll 20"
FORCED = "P1 fly K7 facing 1 speed 8 roll 20"


def stopped_at(*orders):
    session = duel(jet(stores={"ir": 1}), jet(id="P3", at="A21"), bandit(at="N7", altitude=6))
    session.present = frozenset(["gm"])
    play(session, *orders)
    return session


@pytest.mark.parametrize(
    "orders", [(FIGURE, "done blue"), (FIGURE, "done blue", "gm confirm"), (FORCED, "done blue")]
)
def test_the_aircraft_ends_where_the_gm_says_and_the_turn_goes_on(orders):
    session = stopped_at(*orders)
    told = play(session, "gm partial P1 L9 facing 2 altitude 6")
    assert "The GM gives Aircraft (1) a partial result (A40)." in told
    keys = "at", "facing", "altitude", "speed", "stalled"
    assert facts(session, "P1", *keys) == ("L9", 2, 6, 4, False)
    assert facts(session, "P3", "at") == ("A17",)
    assert "partial_result" not in session.state.play


def test_its_attack_is_made_from_there():
    session = stopped_at("P1 fly L7 facing 2 speed 8 roll 20", "P1 attack M2 with ir", "done blue")
    assert any("attacks" in line for line in play(session, "gm partial P1 L9 facing 2"))


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("gm partial P3 L9", "A40"),
        ("gm partial P1 L9 facing 7", "A3"),
        ("gm partial P1 L9 altitude 0", "A9"),
        ("gm partial P1 L9 speed 15", "A10"),
    ],
)
def test_an_impossible_result_is_refused(line, rule):
    assert refusal(stopped_at(FIGURE, "done blue"), line) == rule


def test_there_is_none_before_the_game_asks():
    assert refusal(stopped_at(FIGURE), "gm partial P1 L9") == "A40"
