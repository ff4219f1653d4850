"""A player's undo, the GM's taking back, and correction a mistake several turns back."""

import pytest

from hexwright_engine.errors import HexwrightError, IllegalOrder
from hexwright_engine.files.formats import open_game, save_game
from hexwright_engine.model.orders import make_order
from hexwright_engine.rules.air import bots
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.edits import selection_edits
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.session import step_text
from hexwright_engine.session.history_correction import try_correction
from support.games.builders import bandit, convoy, duel, facts, game, jet, play

TURN = ("done blue", "done red")


def titles(steps, session):
    return [step_text.step_title(step, session.state) for step in steps]


@pytest.mark.parametrize(
    ("lines", "free"),
    [
        (["P1 fly K7 facing 2"], True),
        (["done one"], True),
        (["done blue"], False),
        (["P1 eject"], False),
        (["blue dice d6"], False),
        (["P1 fly K7 facing 2", "gm reveal M2"], False),
        (["done blue", "M2 aerobatics bell"], False),
    ],
)
def test_a_player_cannot_undo_past_a_roll_or_a_reveal(lines, free):
    players = [{"name": "one", "units": ["P1"]}, {"name": "two", "side": "blue"}]
    session = game(jet(), bandit(at="A21"), players=players)
    play(session, *lines)
    assert (session.can_undo("blue"), session.can_undo("gm")) == (free, True)
    session.undo()
    assert session.can_redo("blue") == free


def test_taking_back_is_a_step_that_keeps_the_rest_on_record(tmp_path):
    session = duel(jet(), bandit(), seed=None)
    play(session, "P1 aerobatics cobra")
    before = session.state
    first = play(session, *TURN)
    step = session.take_back(1, "a misread post")
    assert (session.state, session.head, session.effective_steps()) == (before, 4, [0])
    assert step_text.describe_steps([step], session.view("red")) == [
        "The GM takes the game back to turn 1.",
        "Reason: a misread post",
    ]
    session.take_back(0)
    save_game(session, tmp_path / "game.hexw")
    session = open_game(tmp_path / "game.hexw")
    assert play(session, "P1 aerobatics cobra", *TURN) == first
    assert session.effective_steps() == [5, 6, 7]
    with pytest.raises(HexwrightError):
        session.take_back(9)


def chase():
    """Three turns, in each of which P1 shoots at M2 just ahead of it."""
    session = duel(jet(speed=1), bandit(at="K9", speed=1, durability=20))
    for dice in ("roll 20", "roll 2", ""):
        play(session, f"P1 attack M2 with gun {dice}", *TURN)
    return session


def test_mending_runs_the_later_orders_again_with_their_dice():
    session = chase()
    old, [health] = list(session.steps), facts(session, "M2", "health")
    session.set_reason(3, "posted late")
    correction = try_correction(
        session, 0, ["# as posted", "P1 attack M2 with gun roll 3"], "a typo"
    )
    assert (correction.refusal, correction.skipped, session.head) == (None, [], 9)
    assert [s.rolls for s in correction.new[2:]] == [s.rolls for s in old[2:]]
    differences = correction.differences("blue")
    assert differences[0].startswith("Turn 1, was: Aircraft (1)'s gun at Aircraft (2)")
    assert "Turn 1, now: Aircraft (2) takes 2 damage, and has 18 left." in differences
    assert differences[-1] == f"Aircraft (2): durability left {health - 2}, not {health}."

    correction.commit()
    assert facts(session, "M2", "health") == (health - 2,)
    assert (session.steps[4:9], session.effective_steps()) == (old[4:], list(range(10, 19)))
    assert session.steps[13].reason == "posted late"
    with pytest.raises(HexwrightError, match="already been taken back"):
        try_correction(session, 0, [])


def test_mending_stops_at_an_order_that_is_now_illegal():
    session = chase()
    correction = try_correction(session, 0, ["P1 fly K10 facing 2"])
    assert (correction.refusal.rule, correction.skipped) == ("A19", session.steps[3:])
    assert (correction.session.state.turn, session.state.turn) == (2, 4)


def test_a_correction_that_is_refused_names_its_line_and_changes_nothing():
    session = chase()
    before = session.state, list(session.steps)
    with pytest.raises(IllegalOrder) as caught:
        try_correction(session, 3, ["gm set M2 health 5", "P1 fly A1 facing 1"])
    assert (caught.value.line, (session.state, session.steps)) == (2, before)


def test_mending_makes_the_edits_in_between_again_on_units_as_they_now_stand():
    session = duel(jet(), bandit(), convoy("A1"))
    play(session, "P1 fly K7 facing 1", *TURN)
    session.edit(selection_edits.set_values(session.state, ["P1"], {"luck": 9}))
    session.edit(selection_edits.delete(session.state, selection_edits.Selection.of("T3")))
    try_correction(session, 0, ["P1 fly K7 facing 2"]).commit()
    assert facts(session, "P1", "facing", "luck") == (2, 9)
    assert set(session.state.units) == {"P1", "M2"}
    place = session.effective_steps()[-2]
    try_correction(session, place, ["gm set P1 piloting 1"]).commit()
    assert facts(session, "P1", "luck", "piloting") == (9, 1)


@pytest.mark.parametrize(
    ("before", "after", "answers", "left"),
    [
        (8, 7, ["gm rule 1", "gm rule 5"], [29, 25]),
        (8, 1, ["gm rule 1", "gm rule 5"], [23, 25]),
        (1, 8, ["gm rule 5"], [27, 25]),
    ],
)
def test_an_old_answer_goes_to_its_own_question_or_to_none(before, after, answers, left):
    bombs = {"stores": {"bomb": 1}}
    session = duel(
        jet(**bombs), jet(id="P2", at="B11", **bombs), convoy("K7"), convoy("B7", id="T4")
    )
    session.present = frozenset(["gm"])
    play(session, f"P1 attack T3 with bomb roll {before}", "P2 attack T4 with bomb roll 8")
    play(session, "done blue", *answers, "done red")
    correction = try_correction(session, 0, [f"P1 attack T3 with bomb roll {after}"])
    correction.commit()
    assert (correction.refusal, session.state.turn) == (None, 2)
    assert [facts(session, name, "health")[0] for name in ("T3", "T4")] == left


def test_mending_keeps_dice_that_were_typed_in_when_asked_for():
    session = duel(jet(), bandit(at="K6"), options={"typed_dice": True, "confirm": "all"})
    session.present = frozenset(["gm", "blue"])
    play(session, "P1 attack M2 with gun", "done blue", "blue throw roll 9", "gm confirm")
    try_correction(session, 0, ["gm set P1 luck 4", "P1 attack M2 with gun"]).commit()
    assert facts(session, "M2", "health") == (1,)


@pytest.mark.parametrize("blue", ["human", "bot"])
@pytest.mark.parametrize("present", [[], ["gm"]])
def test_mending_stops_for_the_bots_orders_only_where_the_game_did(present, blue, monkeypatch):
    plans = {"blue": [], "red": [make_order("hold", unit="Z1")]}
    monkeypatch.setattr(bots, "plan_turn", lambda _view, side: plans[side])
    gun = {"id": "Z1", "side": "red", "kind": "aa", "at": "A1", "gun": {"range": 1}}
    session = duel(jet(speed=1), gun, sides=[{"id": "blue", "control": blue}, {"id": "red"}])
    session.present = frozenset(present)
    play(session, "gm set P1 luck 4", *["done gm"] * 4)
    turn = session.state.turn
    try_correction(session, 0, ["gm set P1 luck 5"]).commit()
    assert session.state.turn == turn == (3 if present else 5)


@pytest.mark.parametrize("rules", registry.rule_sets())
def test_correcting_in_every_rule_set(rules, tmp_path):
    units = {"id": "U1", "side": "blue", "at": "C3"}, {"id": "U2", "side": "red", "at": "U21"}
    grid = {"kind": registry.rule_sets()[rules].grids[0]}
    session = game(*units, rules=rules, grid=grid, seed=None)
    play(session, "gm move U2 T20", "blue dice d100", "done gm", "blue dice d100", "gm move U1 E5")
    old = list(session.steps)
    correction = try_correction(session, 0, ["gm move U2 T19", "red dice d100"])
    moved = f"{unit_name(correction.session.state, 'U2')}: in T19, not T20."
    assert moved in correction.differences("gm")
    assert (moved in correction.differences("blue")) == ("U2" in session.view("blue").units)
    correction.commit()
    values = [
        [roll.value for step in run for roll in step.rolls] for run in (old, correction.new[2:])
    ]
    assert values[0] == values[1]

    save_game(session, tmp_path / "game.hexw")
    opened = open_game(tmp_path / "game.hexw")
    assert opened.state == session.state
    assert titles(opened.steps[:6], opened) == [*titles(old, opened), "Take back"]
