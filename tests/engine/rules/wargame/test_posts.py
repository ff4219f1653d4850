from hexwright_engine.posts.reader import posters_of
from hexwright_engine.posts.validation import read_post
from hexwright_engine.ruleset.order_dispatch import format_order
from support.games.wargames import blue, red, wargame


def test_a_post_is_read_as_one_line_orders_and_a_broken_one_is_asked_about():
    state = wargame(blue("t1", "C4"), red("r1", "F4")).state
    text = "Forward, lads!\n- t1 move E4\ndone\nattack F4 with t1\nt1 move Q"
    parsed = read_post(state, posters_of(state)[0], text, {})
    lines = [format_order(each.order, state) for each in parsed.orders]
    assert lines == ["t1 move E4", "done blue", "blue attack F4 with t1"]
    assert any("is not a cell" in question.text for question in parsed.questions)
