import pytest

from hexwright_engine.files.word_lists import read_word_lists
from hexwright_engine.posts.reader import posters_of
from hexwright_engine.posts.validation import read_post
from hexwright_engine.ruleset.order_dispatch import format_order
from hexwright_engine.ruleset.order_text import order_label
from support.games.wargames import blue, red, wargame


def test_a_post_is_read_as_one_line_orders_and_a_broken_one_is_asked_about():
    state = wargame(blue("t1", "C4"), red("r1", "F4")).state
    text = "Forward, lads!\n- t1 move E4\ndone\nattack F4 with t1\nt1 move Q"
    parsed = read_post(state, posters_of(state)[0], text, {})
    lines = [format_order(each.order, state) for each in parsed.orders]
    assert lines == ["t1 move E4", "done blue", "blue attack F4 with t1"]
    assert any("is not a cell" in question.text for question in parsed.questions)


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("C4-D4", ["u1 move D4 with u2"]),
        ("Pikes from C6 to D6", ["u3 move D6"]),
        ("Pikes (3) > D6", ["u3 move D6"]),
        ("pikes C4 > D4\npikes C4 > D3", ["u1 move D4", "u2 move D3"]),
        ("horse to B2", ["u4 move B2"]),
        (
            "C6 > E5\ndone\nattack F4 with E5",
            ["u3 move E5", "done blue", "blue attack F4 with u3"],
        ),
        ("We shall not go from C4 to D4", []),
        ("F4 > G4", []),
    ],
)
def test_orders_can_name_units_by_their_hexes(text, orders):
    parsed, state = read_among_namesakes(text)
    assert [format_order(each.order, state) for each in parsed.orders] == orders
    assert parsed.blocked == (not orders)


def test_a_name_that_several_units_have_is_asked_about():
    parsed, state = read_among_namesakes("Pikes to D5")
    answers = [order_label(each, state) for each in parsed.questions[0].answers]
    assert (parsed.orders, sorted(answers)) == ([], ["Pikes (1) move D5", "Pikes (3) move D5"])


def read_among_namesakes(text):
    pikes = (blue(f"u{n}", at, type="pikes") for n, at in enumerate(("C4", "C4", "C6"), 1))
    state = wargame(
        *pikes,
        blue("u4", "A1") | {"name": "light-horse"},
        red("r1", "F4"),
        types={"pikes": {"kind": "formation", "name": "Pikes"}},
        options={"stacking": 2},
    ).state
    return read_post(state, posters_of(state)[0], text, read_word_lists()), state
