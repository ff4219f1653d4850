"""What a scenario still lacks."""

import pytest

import hexwright_maps
from hexwright_engine.files.formats import open_game
from hexwright_engine.ruleset.checklist import checklist, forces_of
from hexwright_engine.ruleset.edits import table_edits
from support.games import wargames
from support.games.air_battles import mission


@pytest.mark.parametrize("path", hexwright_maps.scenarios(), ids=lambda path: path.stem)
def test_a_shipped_scenario_is_ready_to_play(path):
    parts = checklist(open_game(path).state)
    assert [problem for part in parts.values() for problem in part.problems] == []
    assert parts["players"].is_filled_in


def test_a_goal_to_destroy_a_friend_is_pointed_out():
    goal = {"side": "blue", "type": "destroy", "units": ["P1"]}
    state = table_edits.set_entry(mission().state, "goals", "odd", goal).state
    [problem] = checklist(state)["goals"].problems
    assert "does not suit this goal of Blue" in problem


def test_forces_leave_out_what_is_put_away_in_a_tray():
    game = wargames.wargame(
        wargames.blue("a", "C4"),
        wargames.blue("late", "A1", arrive=2),
        wargames.blue("boxed", "A1", tray="Box"),
        trays={"Box": {}},
    )
    assert [unit.id for unit in forces_of(game.state, "blue")] == ["a", "late"]
