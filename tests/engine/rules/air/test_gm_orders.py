"""The GM's orders (A5, A6, A34), and the questions that the game stops to ask."""

import pytest

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.files.formats import open_game, save_game
from hexwright_engine.model.orders import make_order
from hexwright_engine.rules.air import bots
from hexwright_engine.ruleset.edits import selection_edits
from hexwright_engine.session import step_text
from hexwright_engine.session.turn_report import build_report
from support.games.builders import bandit, convoy, duel, facts, flak, game, jet, play, refusal

BOT_RED = [{"id": "blue"}, {"id": "red", "control": "bot"}]


def told(session, viewer):
    return step_text.describe_steps(session.done_steps, session.view(viewer))


def asked(session, viewer="gm"):
    """The question that the game has stopped for, if any."""
    return next((d for d in session.rules.decisions(session.view(viewer)) if d.question), None)


@pytest.mark.parametrize(
    ("line", "audience"),
    [
        ("gm move M2 K5 facing 2", ["blue", "red"]),
        ("gm set M2 health 1", ["blue", "red"]),
        ("gm set M2 task strike", ["red"]),
        ("gm give M2 blue", ["blue", "red"]),
        ("gm control red bot", ["blue", "red"]),
        ("gm modifier M2 2 on evasion", ["blue", "red"]),
        ("gm modifier M2 2 hidden", []),
        ("gm emp A1 radius 1", ["blue", "red"]),
        ("gm reveal M9", ["blue"]),
        ("gm hide M2", ["blue"]),
        ("gm reinforce M5 at B2", ["red"]),
    ],
)
def test_a_gms_order_keeps_its_reason_for_those_who_learn_of_it(line, audience):
    others = bandit(id="M9", at="A1"), bandit(id="M5", at="A2", arrives=9)
    session = game(jet(), bandit(at="K4", detected=True), *others)
    with pytest.raises(IllegalOrder, match="Only the GM"):
        session.order(line.replace("M9", "M2").replace("M5", "M2"), by="blue")
    step = session.order(f"{line} because of the weather")
    assert step_text.describe_step(step, session.state).order == f'{line} because "of the weather"'
    reason = "Reason: of the weather"
    assert [v for v in ("gm", "blue", "red") if reason in told(session, v)] == ["gm", *audience]


@pytest.mark.parametrize(
    "line",
    [
        "gm set P1 altitude 50",
        "gm set P1 altitude high",
        "gm set P1 stores 2",
        "gm give P1 gm",
        "gm control red nobody",
        "gm modifier P1 2 on luck",
        "gm emp A1 radius -1",
        "gm reveal M2",
        "gm reinforce M2",
        "gm confirm",
        "gm rule success",
        "blue throw",
    ],
)
def test_a_gms_order_that_makes_no_sense_changes_nothing(line):
    session = duel(jet(), bandit())
    before = session.state
    refusal(session, line)
    assert (session.state, session.steps) == (before, [])


@pytest.mark.parametrize(("hidden", "chance"), [("", 0.3), ("hidden", 0.4)])
def test_a5_a_modifier_waits_for_its_test_and_is_used_once(hidden, chance):
    session = duel(jet(speed=1), bandit(at="K9", speed=1))
    play(session, "gm modifier P1 9 on evasion", f"gm modifier P1 2 on attack {hidden}")
    view = session.view("blue")
    assert session.rules.combat.attacks(view, [view.units["P1"]])[0].chance == chance
    for left in (3, 1):
        play(session, "P1 attack M2 with gun roll 7", "done blue", "done red")
        assert facts(session, "M2", "health") == (left,)
    assert any("+ 2 = 9" in line for line in told(session, "blue")) != bool(hidden)


def test_a31_the_gm_destroys_a_unit_and_brings_it_back():
    session = duel(jet(), bandit(at="K6"))
    play(session, "P1 attack M2 with gun", "gm set M2 health 0")
    assert facts(session, "M2", "destroyed") == (True,)
    assert "attacks" not in session.state.play
    play(session, "gm set M2 destroyed no")
    assert facts(session, "M2", "health") == (1,)


def test_a_unit_changes_hands_with_its_load_and_its_damage_but_not_its_orders():
    session = game(jet(at="A21", stores={"bomb": 8}), bandit(), stores={"bomb": {}})
    play(session, "P1 fly A17 facing 2", "gm give P1 red")
    assert facts(session, "P1", "health", "stores") == (6, {"bomb": 8})
    assert "moves" not in session.state.play
    assert "stores" not in session.view("blue").units["P1"].values


def test_the_gm_brings_in_a_reserve_early_and_one_that_has_left():
    session = duel(jet(), bandit(arrives=9), bandit(id="M3", withdrawn=True))
    play(session, "gm reinforce M2 at B9", "gm reinforce M3", "done blue", "done red")
    assert facts(session, "M2", "at") + facts(session, "M3", "at") == ("B5", "K7")


def test_a34_one_in_a_dogfight_cannot_be_hidden():
    session = duel(jet(), bandit(at="K7"))
    play(session, "P1 attack M2 with dogfight roll 20", "done blue")
    assert refusal(session, "gm hide M2") == "A34"


def raid(options=None, present=("gm",), dice="roll 1 8"):
    """Blue has handed in two bombs, each of which needs 5, and does 7 to 30."""
    session = duel(jet(stores={"bomb": 2}), convoy("K7"), bandit(at="A21"), options=options)
    session.present = frozenset(present)
    play(session, f"P1 attack T3 with bomb count 2 {dice}", "done blue")
    return session


@pytest.mark.parametrize(
    ("confirm", "present", "questions"),
    [("all", ["gm"], 3), ("judgement", ["gm"], 1), ("none", ["gm"], 0), ("all", ["blue"], 0)],
)
def test_a5_the_confirm_option_says_what_a_gm_who_is_there_is_asked(confirm, present, questions):
    session = raid({"confirm": confirm}, present)
    for _each in range(questions):
        assert (asked(session).who, asked(session, "blue").prompt) == ("gm", "")
        assert refusal(session, "done red") == refusal(session, "P1 eject") == "A5"
        play(session, "gm confirm")
    assert (asked(session), *facts(session, "T3", "health")) == (None, 20)
    assert told(session, "blue") == told(raid(present=()), "blue")


def test_a5_the_gm_has_the_last_word_on_a_result_and_on_damage():
    session = raid({"confirm": "all"})
    assert refusal(session, "gm rule 5") is None
    play(session, "gm rule failure because a dud", "gm confirm")
    assert refusal(session, "gm rule success") is None
    play(session, "gm rule 1")
    assert facts(session, "T3", "health") == (29,)
    lines = told(session, "blue")
    assert "Reason: a dud" in lines
    assert any(line.endswith("failure, by the GM's word (A24).") for line in lines)


def test_a5_a_modifier_given_to_a_question_goes_on_that_roll():
    session = raid({"confirm": "all"})
    play(session, "gm confirm", "gm modifier P1 -3 on attack")
    assert asked(session).prompt.endswith("8 (typed in) − 3 = 5: success (A24).")
    play(session, "gm confirm")
    assert facts(session, "T3", "health") == (16,)


@pytest.mark.parametrize(
    ("line", "answers", "after"),
    [
        ("P1 fly K7 facing 1 speed 8 roll 20", ["damage"], ("K7", 5, 8, 5, False)),
        ("P1 fly K7 facing 1 speed 8 roll 20", ["stall"], ("K7", 5, 4, 6, True)),
        ("P1 aerobatics cobra roll 1", ["failure", "stall"], ("K11", 5, 4, 6, True)),
        ("P1 aerobatics loop roll 20", ["success", "immelmann"], ("K11", 7, 2, 6, False)),
    ],
)
def test_a10_a14_the_gm_picks_what_follows(line, answers, after):
    session = duel(jet(), bandit(at="A21"))
    session.present = frozenset(["gm"])
    play(session, line, "done blue", *(f"gm rule {answer}" for answer in answers))
    assert facts(session, "P1", "at", "altitude", "speed", "health", "stalled") == after


def test_a5_typed_dice_are_asked_of_the_side_that_rolls():
    session = raid({"typed_dice": True}, ["blue", "red"], dice="")
    assert "Aircraft (1)'s bomb at Ground target (3)" in asked(session, "blue").prompt
    assert not asked(session, "red").choices
    assert refusal(session, "red throw roll 3", by="red") == "A5"
    assert refusal(session, "blue throw roll 21", by="blue") is None
    session.order("blue throw roll 2", by="blue")
    rolls = session.order("blue throw", by="blue").rolls
    assert ([roll.typed for roll in rolls], rolls[0].value) == ([True, False], 2)
    assert asked(session) is None


@pytest.mark.parametrize("suffix", [".hexw", ".toml"])
def test_a_question_outlives_saving(tmp_path, suffix):
    session, path = raid({"confirm": "all"}), tmp_path / f"game{suffix}"
    play(session, "gm rule failure")
    save_game(session, path)
    opened = open_game(path)
    assert asked(opened) == asked(session)
    play(opened, "gm confirm")
    assert facts(opened, "T3", "health") == (27,)


@pytest.mark.parametrize(
    ("edit", "left"),
    [
        (lambda s: selection_edits.set_values(s, ["P1"], {"luck": 9}), 16),
        (lambda s: selection_edits.move(s, selection_edits.Selection.of("T3"), (1, 1), (2, 2)), 30),
        (lambda s: selection_edits.delete(s, selection_edits.Selection.of("P1")), 30),
        (lambda s: selection_edits.hand_over(s, ["P1"], "red"), 30),
    ],
)
def test_the_game_goes_on_from_an_edit_made_while_a_question_waits(edit, left):
    session = raid()
    session.edit(edit(session.state))
    play(session, "gm confirm because it is so")
    assert facts(session, "T3", "health") == (left,)
    assert [each.who for each in session.rules.decisions(session.state)] == ["red"]


@pytest.fixture
def turning_bots(monkeypatch):
    """Bots that roll away, whatever the real ones would do."""

    def plan(view, side):
        own = [unit.id for unit in view.units.values() if unit.side == side]
        return [make_order("aerobatics", unit=name, figure="barrel-roll", roll=[1]) for name in own]

    monkeypatch.setattr(bots, "plan_turn", plan)


@pytest.mark.usefixtures("turning_bots")
@pytest.mark.parametrize(
    ("review", "present", "stops"),
    [(True, ["gm"], True), (False, ["gm"], False), (True, [], False)],
)
def test_a6_review_bots_lets_the_gm_change_their_orders(review, present, stops):
    options = {"review_bots": review, "confirm": "none"}
    session = duel(jet(), bandit(), bandit(id="M3"), sides=BOT_RED, options=options)
    session.present = frozenset(present)
    play(session, "done blue")
    assert (session.state.turn == 1) == stops
    if stops:
        assert "moves" not in session.view("blue").play
        play(session, "M2 fly K7 facing 2", "done gm")
    assert facts(session, "M2", "at") + facts(session, "M3", "at") == (
        "K7" if stops else "K9",
        "K9",
    )


@pytest.mark.usefixtures("turning_bots")
def test_a6_what_is_handed_in_stands_when_the_game_takes_the_side_over():
    players = [{"name": "one", "units": ["P1"]}, {"name": "two", "units": ["P2"]}]
    session = duel(jet(), jet(id="P2"), flak("A1"), players=players)
    play(session, "done one", "gm control blue bot", "done gm")
    assert facts(session, "P1", "at") + facts(session, "P2", "at") == ("K7", "K9")


def test_each_near_miss_is_asked_about_by_its_number_and_told_in_the_report():
    session = raid(dice="roll 7 8")
    assert asked(session).prompt.startswith("Bomb 1 of 2. ")
    play(session, "gm confirm")
    assert asked(session).prompt.startswith("Bomb 2 of 2. ")
    answer = step_text.describe_step(session.steps[-1], session.view("gm"))
    assert answer.title == "The GM answers the question."
    play(session, "gm confirm")
    assert "A near miss did the damage." in str(build_report(session, "blue"))
    assert "near miss" not in str(build_report(raid(present=()), "blue"))
