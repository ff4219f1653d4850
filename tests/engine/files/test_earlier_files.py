"""Files as an earlier Hexwright wrote them. They must go on opening, so never write them again.

`air-1` is the worked turn, mended once, and stopped in turn 2 for the GM's word on a figure.
`skirmish-1` is stopped in round 1, between a hit and its damage, to ask about Force Alter.
"""

import pytest

from hexwright_engine.files.formats import open_game
from hexwright_engine.session import step_text
from support.games.builders import facts, play, refusal
from support.paths import SAVED


@pytest.mark.parametrize("name", ["air-1.hexw", "air-1.toml"])
def test_an_air_game_opens_where_it_stopped_and_plays_on(name):
    session = open_game(SAVED / name)
    state, blue = session.state, session.view("blue")
    assert (state.turn, state.seed, state.board.image.asset in session.assets) == (2, 1, True)
    assert facts(session, "P2", "at", "health", "stores") == ("H13", 21, {"bomb": 2})
    assert set(state.units) - set(blue.units) == {"Z1"}
    assert blue.side("blue").briefing == "Stop the tanks."
    assert [goal.state for goal in session.rules.goals.goals(blue)] == ["open"]
    [decision] = session.rules.decisions(state)
    assert decision.prompt.startswith("one (1) tries a figure, loop")

    lines = play(session, "gm confirm")
    assert facts(session, "P1", "altitude") == (6,)
    assert "MiG-21M (2)'s command misses two (2) by itself: its launcher is gone (A30)." in lines
    assert [each["amount"] for each in state.play["modifiers"]] == [2]


def test_its_history_is_whole():
    session = open_game(SAVED / "air-1.hexw")
    assert (len(session.steps), len(session.effective_steps())) == (26, 17)
    texts = [step_text.describe_step(step, session.state) for step in session.steps]
    assert all(text.title or text.lines for text in texts)
    lines = step_text.describe_steps(session.steps, session.state)
    assert {"Reason: a misread die", "Reason: Радар починили"} <= set(lines)
    assert sum("(3) is destroyed" in line for line in lines) == 2
    scenario = open_game(SAVED / "air-1.toml").state
    assert (scenario.units, scenario.play) == (session.state.units, session.state.play)
    session.go_to(0)
    assert facts(session, "T3", "health") + facts(session, "P2", "at") == (20, "D6")


def test_a_skirmish_opens_at_its_question_and_plays_on():
    session = open_game(SAVED / "skirmish-1.hexw")
    state = session.state
    assert (state.turn, state.options, len(session.steps)) == (1, {"turn_limit": 8}, 8)
    assert facts(session, "captain", "at", "health") == ("B6", 30)
    assert "A door opens (S26)." in step_text.describe_steps(session.steps, state)
    [decision] = session.rules.decisions(state)
    assert decision.prompt.startswith("captain hits guard with a roll of 18")

    play(session, "seer react roll 2")
    assert facts(session, "seer", "force_left") + facts(session, "guard", "health") == (1, 40)
    assert refusal(session, "scout move E1") == "S26"
    play(session, "captain attack guard roll 20", "done blue")
    assert (session.state.turn, facts(session, "guard", "health")) == (2, (20,))

    def open_doors():
        return sum(wall.open for wall in session.state.board.walls.values())

    assert open_doors() == 1
    play(session, "gm move scout F1")
    assert open_doors() == 0
    session.go_to(0)
    assert facts(session, "guard", "at") + facts(session, "captain", "health") == ("H6", 40)
