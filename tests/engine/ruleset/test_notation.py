import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from hexwright_engine.errors import InvalidValue, MalformedOrder
from hexwright_engine.model.orders import make_order
from hexwright_engine.ruleset.edits.selection_edits import rename
from hexwright_engine.ruleset.order_dispatch import format_order, parse_order
from support.games.builders import game, jet

STATE = game(jet(), jet(id="d4"), jet(id="Red  Baron"), jet(id="Сокол")).state


def tidied(line):
    return format_order(parse_order(line, STATE), STATE)


@pytest.mark.parametrize(
    "line",
    [
        "P1 fly D11 facing 3",
        "P1 fly D11 facing 3 altitude 3 speed 4 via D8 D9 roll 6 5 modifier -3",
        "d4 fly D4 facing 1",
        '"Red  Baron" leave',
        "Сокол recover roll 4",
        "P1 cancel",
        "done blue",
        "gm move P1 C4 facing 2",
        'gm dice 2d6+1 for "the ""hidden"" #1" hidden roll 1 2',
    ],
)
def test_an_order_is_written_as_it_is_read(line):
    assert tidied(line) == line


@pytest.mark.parametrize(
    "line",
    [
        "p1 FLY c11 Facing 3 VIA b8 e9",
        "  P1\tfly   C11\u00a0facing 3 via B8 E9  # a comment",
        "Р1 fly С11 facing 3 via в8 е9",
        "P1 fly C11 via B8, E9 facing 3",
        "\u200bP1 fly C11\u200e facing 3 via B8 E9\ufeff",
    ],
)
def test_case_spaces_and_cyrillic_make_no_difference(line):
    assert tidied(line) == "P1 fly C11 facing 3 via B8 E9"


@given(st.text(min_size=1, max_size=6))
def test_any_name_that_a_unit_may_have_reads_back(name):
    try:
        state = rename(STATE, "P1", name).state
    except InvalidValue:
        assume(False)
    cancel = make_order("cancel", unit=name)
    assert parse_order(format_order(cancel, state), state) == cancel


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "empty"),
        ("P1 swim C4", "is not an order.*fly"),
        ("dice 2d6", "is not an order. Write: WHO dice"),
        ("fly C4 facing 1", "is not an order. Write: UNIT fly CELL"),
        ("P7 fly C4 facing 1", "No unit “P7”"),
        ("P1 fly", "needs a cell"),
        ("P1 fly C4", "“facing” is missing.*Write: UNIT fly CELL"),
        ("P1 fly C44 facing 1", "C44 is off the map"),
        ("P1 fly C4 facing up", "“up” is not a whole number"),
        ("P1 fly C4 facing 1 facing 2", "given twice"),
        ("P1 fly C4 facing 1 height 2", "“height” does not belong"),
        ("P1 fly C4 facing 1 via speed 3", "one or more cells"),
        ("done blu", "nearest known one is “Blue”"),
    ],
)
def test_a_malformed_order_says_what_is_wrong(line, cause):
    with pytest.raises(MalformedOrder, match=cause):
        parse_order(line, STATE)
