"""How a skirmish's work grows, counted in calls. The times are in benchmarks/bench_crowds.py."""

import sys
from itertools import islice

import pytest

from hexwright_engine.model.state import Unit
from hexwright_engine.rules.skirmish import defences, deployment
from hexwright_engine.rules.skirmish.geometry import board_geometry
from support.games.skirmish_crowds import CLOSED_ROOM, SCREENS, facing_squads, play_bot_turn


def counted(work, *arguments):
    """Return the result of some work, begun with no board cached, and its calls in Python."""
    calls = 0

    def count(_frame, event, _argument):
        nonlocal calls
        calls += event == "call"

    board_geometry._recent.clear()
    sys.setprofile(count)
    try:
        result = work(*arguments)
    finally:
        sys.setprofile(None)
    return result, calls


@pytest.fixture(scope="module", autouse=True)
def _imports_done():
    play_bot_turn(facing_squads((40, 30), 1))


@pytest.mark.parametrize("walls", [(), SCREENS, CLOSED_ROOM], ids=["open", "screens", "room"])
def test_empty_squares_add_nothing_to_a_bot_turn(walls):
    (small, few), (large, many) = (
        counted(play_bot_turn, facing_squads((side, side), 3, walls=walls)) for side in (100, 1000)
    )
    assert large == small
    assert many < 1.1 * few


def test_empty_squares_add_nothing_to_setting_up():
    def set_up(side):
        state = facing_squads((side, side), 3, walls=SCREENS).state
        bunker = Unit("bunker-1", "defence", (5, 20), "blue")
        squares = list(islice(deployment.free_squares(state, (0, 0)), 20))
        return squares, defences.placement_error(state.with_units(bunker), bunker)

    (small, few), (large, many) = counted(set_up, 100), counted(set_up, 1000)
    assert large == small
    assert many < 1.1 * few


@pytest.mark.parametrize(("at", "is_refused"), [((1, 2), True), ((1, 3), False)])
def test_s29_a_bunker_that_shuts_in_one_square_of_a_huge_board_is_refused(at, is_refused):
    state = facing_squads((1000, 1000), 1, walls=[((1, 0), (1, 1))]).state
    bunker = Unit("bunker-1", "defence", at, "blue")
    error = defences.placement_error(state.with_units(bunker), bunker)
    assert error == ("Bunker (1) would wall off part of the map." if is_refused else "")


def test_a_bot_turn_grows_in_step_with_the_characters():
    few, many = (counted(play_bot_turn, facing_squads((50, 30), each))[1] for each in (20, 80))
    assert many < 6 * few  # The square would be 16 times.
