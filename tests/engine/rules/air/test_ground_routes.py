"""Ground units and AA that follow a route (A39)."""

import pytest

from hexwright_engine.errors import HexwrightError
from hexwright_engine.files.formats import open_game, save_game
from hexwright_engine.ruleset.view_json import view_as_json
from hexwright_engine.session.step_text import describe_steps
from support.games.builders import bandit, convoy, duel, facts, flak, game, jet, play, refusal

SLOW = jet(at="U21", speed=1)


def end_turn(session):
    return play(session, "done blue", "done red")


def routes(session, viewer):
    paths = session.rules.overlays(session.view(viewer)).paths
    name = session.state.board.grid.name
    return [list(map(name, path.cells)) for path in paths if path.legend == "Route"]


def test_a_convoy_goes_the_way_that_is_drawn_and_stays_at_its_end():
    session = duel(SLOW, convoy("A1", route=["A4", "F2", "F2", "F3"], speed=2), format=2)
    [drawn] = routes(session, "gm")
    assert (drawn[:4], drawn[-2:], len(drawn)) == (["A1", "A2", "A3", "A4"], ["F2", "F3"], 10)
    assert "Ground target (3) moves from A1 to A3." in end_turn(session)
    for expected in (drawn[4], drawn[6], drawn[8], "F3", "F3"):
        end_turn(session)
        assert facts(session, "T3", "at") == (expected,)
    assert routes(session, "gm") == []


def test_it_goes_round_what_is_off_the_map_and_waits_if_it_cannot():
    for off_map, end in ((["A2", "B2"], "A3"), (["A2", "B1"], "A1")):
        unit = convoy("A1", route=["A3"], speed=9)
        session = duel(SLOW, unit, format=2, grid={"off_map": off_map})
        end_turn(session)
        assert facts(session, "T3", "at") == (end,)


def test_the_other_team_learns_neither_the_route_nor_an_unseen_move():
    unseen = convoy("C1", id="T4", route=["C9"])
    session = game(SLOW, convoy("A1", route=["A9"], detected=True), unseen, format=2)
    end_turn(session)
    view = session.view("blue")
    assert (len(routes(session, "red")), routes(session, "blue")) == (2, [])
    assert "A9" not in str(view_as_json(view))
    moves = [line for line in describe_steps(session.done_steps, view) if "moves" in line]
    assert moves == ["Ground target (3) moves from A1 to A2."]


def test_aa_fires_from_where_its_move_ends():
    for route, is_legal in ((["K9"], True), (["K1"], False)):
        session = duel(jet(speed=1), flak("K7", route=route, speed=2), format=2)
        play(session, "done blue")
        if is_legal:
            told = play(session, "Z-K7 attack P1 with gun", "done red")
            assert any("attacks" in line for line in told)
        else:
            assert refusal(session, "Z-K7 attack P1 with gun") == "A27"


def test_a_convoy_wins_by_getting_through_though_its_escort_is_lost():
    goals = {"through": {"side": "red", "type": "reach", "at": "A4", "units": ["T3"]}}
    units = SLOW, bandit(destroyed=True), convoy("A1", route=["A4"])
    session = duel(*units, goals=goals, format=2)
    for _turn in range(3):
        assert session.rules.result(session.state) is None
        end_turn(session)
    assert session.rules.result(session.state).winners == ("red",)


def test_a_bot_hunts_down_a_moving_convoy():
    sides = [{"id": "blue", "control": "bot"}, {"id": "red", "control": "bot"}]
    goals = {"stop": {"side": "blue", "type": "destroy", "units": ["T3"]}}
    striker = jet(task="strike", stores={"maverick": 4}, radar=6, luck=6)
    target = convoy("C3", route=["S3", "S19"], speed=2, durability=9)
    session = duel(striker, target, sides=sides, goals=goals, format=2)
    while (result := session.rules.result(session.state)) is None:
        session.order("done gm")
    assert result.winners == ("blue",)


def test_a_route_is_saved_by_its_labels_and_needs_format_2(tmp_path):
    session = duel(SLOW, convoy("A1", route=["A4", "F2"]), format=2)
    save_game(session, tmp_path / "convoy.toml")
    assert '"F2"' in (tmp_path / "convoy.toml").read_text("utf-8")
    assert open_game(tmp_path / "convoy.toml").state.units == session.state.units
    with pytest.raises(HexwrightError, match="Raise “format”"):
        duel(SLOW, convoy("A1", route=["A4"]))
    with pytest.raises(HexwrightError, match="Z99 is off the map"):
        duel(SLOW, convoy("A1", route=["Z99"]), format=2)


def test_only_a_unit_that_moves_has_a_speed_in_the_json():
    session = duel(convoy("A1", route=["A4"]), convoy("B1", id="T4"), flak("C1"), format=2)
    assert [unit.get("speed") for unit in view_as_json(session.state)["units"]] == [1, None, None]
