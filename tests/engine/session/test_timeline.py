"""A game's past, as each viewer knew it."""

import pytest

from hexwright_engine.errors import InvalidValue
from hexwright_engine.files.formats import open_game
from hexwright_engine.ruleset.edits import selection_edits
from hexwright_engine.ruleset.views import display_of
from hexwright_engine.session import timeline
from support.games.secret_pairs import CASES, VIEWERS, secret_pair
from support.paths import SAVED


def seen(stops):
    return [(s.turn, s.title, s.lines, s.motions, display_of(s.view), s.view.board) for s in stops]


@pytest.mark.parametrize(("rules", "secret"), CASES)
def test_twins_have_the_same_timeline(rules, secret):
    one, other = secret_pair(rules, secret)
    for viewer in VIEWERS:
        assert seen(timeline.moments(one, viewer)) == seen(timeline.moments(other, viewer))
        ends = [display_of(timeline.view_at_turn_end(each, viewer, 1)) for each in (one, other)]
        assert ends[0] == ends[1]


def test_the_gm_has_a_stop_for_a_hidden_step():
    one, other = secret_pair("air", "hidden dice")
    assert len(timeline.moments(other, "gm")) == len(timeline.moments(one, "gm")) + 2


@pytest.mark.parametrize("name", ["air", "campaign", "skirmish"])
def test_it_ends_at_the_present_and_changes_nothing(name):
    session = open_game(SAVED / f"{name}-1.hexw")
    session.undo()
    before = session.state, session.head, list(session.steps)
    for viewer in ("gm", "public", "blue", "red"):
        assert timeline.moments(session, viewer)[-1].view.units == session.view(viewer).units
    assert (session.state, session.head, session.steps) == before


def test_a_turn_ends_as_it_did_at_the_time():
    session = secret_pair("air", "seed")[0]
    views = [timeline.view_at_turn_end(session, "blue", turn) for turn in (1, 2, 3)]
    places = [(view.turn, view.board.grid.name(view.units["P1"].at)) for view in views]
    assert places == [(1, "K11"), (2, "K9"), (3, "K9")]
    for turn in (0, 4):
        with pytest.raises(InvalidValue, match="turns 1 to 3"):
            timeline.view_at_turn_end(session, "blue", turn)


def test_one_turn_starts_where_the_last_ended():
    session = secret_pair("air", "seed")[0]
    second = timeline.moments_of_turn(session, timeline.moments(session, "blue"), 2)
    assert {stop.turn for stop in second} == {2}
    assert second[0].view.units == timeline.view_at_turn_end(session, "blue", 1).units
    assert second[-1].view.units == timeline.view_at_turn_end(session, "blue", 2).units


def test_what_was_taken_back_is_left_out():
    session = secret_pair("air", "seed")[0]
    before, head = seen(timeline.moments(session, "gm")), session.head
    session.order("gm move P1 A1")
    session.take_back(head)
    assert seen(timeline.moments(session, "gm")) == before


def test_building_the_scenario_is_not_replayed():
    session = secret_pair("air", "seed")[0]
    session.go_to(0)
    session.edit(selection_edits.delete(session.state, selection_edits.Selection.of("P2")))
    [start] = timeline.moments(session, "blue")
    assert "P2" not in start.view.units
