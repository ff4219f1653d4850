"""Playing on after a game has been decided (A41)."""

import pytest

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.session.step_text import describe_steps
from support.games.builders import bandit, convoy, duel, game, jet, play, refusal
from support.games.campaigns import front, turn


def winners(session):
    result = session.rules.result(session.state)
    return result and result.winners


def won_mission(**keys):
    session = duel(jet(speed=1), bandit(destroyed=True), **keys)
    play(session, "done blue", "done red")
    return session


def skirmish(control="human", **options):
    hero = {"id": "H1", "side": "blue", "at": "A1", "attack": 30}
    units = hero, {**hero, "id": "H2", "at": "E5"}, {"id": "V3", "side": "red", "at": "A2"}
    sides = [{"id": "blue", "control": control}, {"id": "red", "control": control}]
    return game(*units, rules="skirmish", grid={"kind": "square"}, sides=sides, options=options)


def test_only_the_gm_continues_and_only_a_game_that_is_over():
    refusal(duel(jet(), bandit()), "gm continue")
    with pytest.raises(IllegalOrder, match="Only the GM"):
        won_mission().order("gm continue", by="blue")
    for turns in (0, -1, 9999):
        refusal(won_mission(), f"gm continue turns {turns}")


def test_a_mission_goes_on_until_its_result_has_changed():
    session = won_mission()
    assert play(session, "gm continue") == ["The GM lets the game go on.", "Turn 2 begins."]
    play(session, "done blue", "done red")
    assert (session.state.turn, winners(session)) == (3, None)
    told = describe_steps(session.done_steps, session.view("blue"))
    assert "The battle is over. Victory: Blue." in told
    play(session, "gm set M2 health 3", "done blue", "done red")
    play(session, "gm set M2 health 0", "done blue", "done red")
    assert winners(session) == ("blue",)


def test_the_last_turn_moves_and_the_goals_that_it_decided_are_open_again():
    goals = {"raid": {"side": "blue", "type": "destroy", "units": ["T3"]}}
    session = duel(jet(speed=1), convoy("A1"), goals=goals, options={"turn_limit": 1})
    play(session, "done blue", "done red")
    assert [goal.state for goal in session.rules.goals.goals(session.state)] == ["failed"]
    assert "The last turn is now turn 11." in play(session, "gm continue")[0]
    assert [goal.state for goal in session.rules.goals.goals(session.state)] == ["open"]
    play(session, "gm set T3 health 0", "done blue", "done red")
    assert winners(session) == ("blue",)


def test_the_last_turn_ends_it_whatever_was_set_aside():
    session = won_mission()
    play(session, "gm continue turns 2", *2 * ["done blue", "done red"])
    assert (session.state.turn, winners(session)) == (3, ("blue",))


def test_a_skirmish_goes_on_in_the_turn_that_ended_it():
    session = skirmish()
    play(session, "H1 attack V3 roll 10")
    assert winners(session) == ("blue",)
    play(session, "gm continue")
    refusal(session, "H1 move B1")
    play(session, "H2 move E6", "done blue")
    assert (session.state.turn, winners(session)) == (2, None)


def test_bots_play_a_skirmish_on_to_its_last_round():
    session = skirmish("bot", turn_limit=6)
    for _ending in range(2):
        while winners(session) is None:
            session.order("done gm")
        ended = session.state.turn, winners(session)
        session.order("gm continue")
    assert ended == (6, ("blue",))


def test_a_campaign_goes_on_to_a_new_last_turn():
    session = front(options={"turn_limit": 1})
    turn(session)
    assert winners(session) == ("red",)
    play(session, "gm continue turns 2")
    turn(session)
    assert (session.state.turn, winners(session)) == (3, None)
    turn(session)
    assert winners(session) == ("red",)


def test_a_campaign_goes_on_with_one_headquarters_left():
    session = front(red=0, hqs={"red": "E5"})
    turn(session, "blue E4 conquer E5")
    assert winners(session) == ("blue",)
    play(session, "gm continue")
    turn(session)
    turn(session)
    assert (session.state.turn, winners(session)) == (4, None)
