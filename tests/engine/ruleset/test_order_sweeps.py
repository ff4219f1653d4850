"""Every form of order, filled in every way: none crashes, and no answer depends on a secret."""

from copy import copy
from itertools import product

import pytest

from hexwright_engine.errors import HexwrightError
from hexwright_engine.ruleset import order_dispatch, registry
from hexwright_engine.ruleset.notation import Slot
from hexwright_engine.session.step_text import describe_steps
from support.games import secret_pairs
from support.games.builders import game, jet

HUGE = "9" * 5000


def lines(form, words):
    """Yield the form's lines for every mix of these words, which are listed by shape of slot."""

    def options(part):
        if not isinstance(part, Slot):
            return [part]
        # An air attack's target is a unit, although it is read as a plain word.
        shape = "unit" if part.key == "target" else part.shape.removesuffix("s")
        return words["word" if shape == "text" else shape]

    parts = list(form.head)
    for clause in form.clauses.values():
        parts += [clause.keyword, clause.slot] if clause.required else []
    extras = [[]] + [
        [clause.keyword, clause.slot]
        for clause in form.clauses.values()
        if not clause.required and clause.slot and clause.slot.shape in ("unit", "units", "cell")
    ]
    for extra in extras:
        yield from map(" ".join, product(*map(options, [*parts, *extra])))


def answer(session, line, by="gm"):
    """Return the refusal, or else the report and the view that follow. The session is unchanged."""
    trial = copy(session)
    trial.steps = list(session.steps)
    try:
        step = trial.order(line, by)
    except HexwrightError as error:
        return "refused", str(error)
    view = trial.view(by)
    return describe_steps([step], view), view


def game_with_every_kind(rules, red):
    """Return a game with a unit of every kind on each side. `red` says who controls red."""
    grid = {"kind": registry.rule_sets()[rules].grids[0]}
    units = [
        {"id": f"{side}-{kind}", "side": side, "kind": kind, "at": f"{column}{row}"}
        for side, column in (("blue", "C"), ("red", "N"))
        for row, kind in enumerate(registry.kinds(), 1)
    ]
    if red == "bot":  # Or blue's own setting up would hold everything back.
        units = [unit for unit in units if unit["id"] != "blue-defence"]
    sides = [{"id": "blue"}, {"id": "red", "control": red}]
    return game(*units, rules=rules, grid=grid, sides=sides)


def moments(rules):
    """Yield a game against a bot before it begins, and one of two people once blue is done."""
    yield game_with_every_kind(rules, "bot")
    session = game_with_every_kind(rules, "human")
    session.order("done gm" if rules == "free" else "done blue")
    yield session


@pytest.mark.parametrize("rules", registry.rule_sets())
def test_a_unit_of_any_kind_in_any_slot_is_taken_or_refused(rules):
    outcomes = set()
    for session in moments(rules):
        units = list(session.state.units)
        words = {"unit": units, "side": ["blue"], "who": ["red"], "number": ["1"]}
        words |= {"cell": ["C3"], "word": ["gun"]}
        for form in order_dispatch.forms_of(session.state):
            # A campaign names an army by its cell.
            cells = [session.state.board.grid.name(u.at) for u in session.state.units.values()]
            by_cell = {} if "UNIT" in form.usage else {"cell": [*cells, "D2"]}
            for line in lines(form, words | by_cell):
                outcomes.add(answer(session, line)[0] == "refused")
    assert outcomes == {True, False}


@pytest.mark.parametrize("rules", registry.rule_sets())
@pytest.mark.parametrize("word", [HUGE, f"-{HUGE}", "999999999", "²", "\udcff"], ids=range(5))
def test_no_number_or_stray_byte_in_any_slot_crashes(rules, word):
    session = secret_pairs.secret_pair(rules, "seed")[0]
    words = {"unit": ["P1"], "side": ["blue"], "who": ["blue"], "cell": ["C4", word]}
    words |= {"number": [word], "word": [word, "health", "facing"]}
    refused = [
        answer(session, line)[0] == "refused"
        for form in order_dispatch.forms_of(session.state)
        for line in lines(form, words)
    ]
    assert any(refused)


@pytest.mark.parametrize("rules", registry.rule_sets())
def test_an_empty_word_is_refused_wherever_a_word_is_needed(rules):
    session = game_with_every_kind(rules, "bot")
    words = {"unit": list(session.state.units)[:1], "side": ["blue", '""'], "who": ["blue"]}
    words |= {"cell": ["C2", '""'], "number": ["1", '""'], "word": ["name", '""']}
    tried = [
        line
        for form in order_dispatch.forms_of(session.state)
        for line in lines(form, words)
        if '""' in line
    ]
    assert tried
    assert [line for line in tried if answer(session, line)[0] != "refused"] == []


# The seed rightly decides what an order rolls.
@pytest.mark.parametrize(("rules", "secret"), [c for c in secret_pairs.CASES if c[1] != "seed"])
def test_no_answer_to_an_order_depends_on_a_secret(rules, secret):
    words = {"unit": ["P1", "M2", "M9"], "side": ["blue", "red"], "who": ["blue"], "number": ["1"]}
    words |= {"cell": ["C3", "K4", "K11"], "word": ["hush", "ir"]}
    for stage, (one, other) in enumerate(secret_pairs.stages(rules, secret)):
        if stage not in (0, 4):  # Those at which blue gives its orders.
            continue
        for form in order_dispatch.forms_of(one.state):
            # These roll dice or run the turn, and so rightly bring something to light.
            if form.head[0] == "gm" or form.verb in ("done", "dice", "eject", "initiative"):
                continue
            for line in lines(form, words):
                first, second = answer(one, line, "blue"), answer(other, line, "blue")
                assert first[0] == second[0], line
                assert first[0] != "refused" or first == second, line


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("blue dice 999999d6", "1 to 99 dice"),
        ("blue dice d1000", "1 to 999 sides"),
        ("blue dice d6+1000", "at most 999"),
        ("blue dice six", "are not dice"),
        ('blue dice ""', "It needs"),
        (f"gm move P1 A1 facing {HUGE}", "at most 9 digits"),
        (f"gm set P1 health {HUGE}", "a whole number from"),
    ],
    ids=range(7),
)
def test_an_order_over_a_limit_is_told_the_limit(line, cause):
    assert cause in answer(game(jet()), line)[1]


def test_a_bots_unbuilt_defence_cannot_be_attacked():
    session = game_with_every_kind("skirmish", "bot")
    assert answer(session, "blue-character attack red-defence") == (
        "refused",
        "red-defence is a defence, not a character. (S29)",
    )
