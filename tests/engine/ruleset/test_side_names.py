"""Orders that are written for people to read, with the sides' names."""

import pytest
from msgspec.structs import replace

from hexwright.wordlists import load_word_lists
from hexwright_engine.posts.reader import posters_of
from hexwright_engine.posts.validation import read_post
from hexwright_engine.ruleset.order_dispatch import format_order, parse_order
from support.games.campaigns import front


@pytest.mark.parametrize(
    ("name", "word"),
    [("Maren", "Maren"), ("Old Guard", '"Old Guard"'), ("Done", '"Done"'), ("red", "blue")],
)
def test_a_side_is_written_by_its_name_where_that_reads_back(name, word):
    state = front().state
    state = replace(state, sides=(replace(state.sides[0], name=name), state.sides[1]))
    order = parse_order("blue E4 move E3", state)
    line = format_order(order, state, side_names=True)
    assert line == f"{word} E4 move E3"
    assert parse_order(line, state) == order
    reading = read_post(state, posters_of(state)[0], line, load_word_lists())
    assert [each.order.verb for each in reading.orders] == ["move"]
    assert not reading.questions
