"""A `.hexw` and a `.toml` of each rule set, as the first release wrote them.

Every later version must open them whole, so never write them again. What is expected is written
out here; `tests/release/test_saved_games.py` has what holds for every format. No rule is run.
"""

from functools import cache

import pytest

from hexwright_engine.board.board import Note, Terrain, Wall
from hexwright_engine.files.formats import open_game
from hexwright_engine.model.assets import assets_used
from hexwright_engine.posts.inbox import Inbox
from support.paths import SAVED

FOLDER = SAVED / "format-1"
each_format = pytest.mark.parametrize("suffix", [".hexw", ".toml"])


@cache
def opened(name):
    return open_game(FOLDER / name)


def places(state):
    return {name: state.board.grid.name(unit.at) for name, unit in state.units.items()}


@each_format
def test_air(suffix):
    state = opened(f"air{suffix}").state
    board, grid = state.board, state.board.grid
    assert (state.turn, state.seed, state.options["sector"]) == (2, 1, 60)
    assert places(state) == {
        "P1": "J17", "P2": "D11", "M2": "F13", "M4": "E16", "T3": "D11", "Z1": "N3",
    }  # fmt: skip
    assert (grid.columns, grid.rows, grid.corner) == (17, 23, (0, -1))
    assert grid.off_map == {(15, 20), (15, 21)}
    assert board.heights == {(0, 0): 120, (1, 1): -30, (2, 2): 900}
    assert (board.image.earth.width, board.image.earth.lattice[3]) == (40_000, (10.5, 50))
    assert state.tables["pilots"]["Wren"]["luck"] == 8
    assert (state.players[1].aliases, state.contacts["red"]) == (("Игрок 2",), ("P1", "P2"))


def test_the_air_games_posts_reasons_and_redo():
    session = opened("air.hexw")
    posts = Inbox(session).posts.values()
    assert [(post.player, post.turn) for post in posts] == [("one", 1), ("two", 1), ("one", 2)]
    assert [step.reason for step in session.steps if step.reason] == ["Радар починили"]
    assert (len(session.steps), session.head, len(session.effective_steps())) == (18, 17, 15)


@each_format
def test_campaign(suffix):
    state = opened(f"campaign{suffix}").state
    assert places(state).items() >= {"blue-1": "E5", "green-1": "H7", "red-2": "H8"}.items()
    assert (state.options, state.owners[4, 4]) == ({"ap": 7}, "blue")
    assert state.board.roads == {((4, 2), (4, 3)): "blue"}
    assert list(state.tables["lists"]["blue"]["patrol"]) == ["HQ: Ensign (50)"]


def test_the_campaigns_battles():
    battles = opened("campaign.hexw").battles
    assert {key: (game.state.rules, game.head) for key, game in battles.items()} == {
        "1 conquer blue red 4,3 4,4 2 1 1 0": ("air", 4),
        "1 recon green red 7,6 7,7 1 1 0 0": ("skirmish", 4),
    }


@each_format
def test_skirmish(suffix):
    state = opened(f"skirmish{suffix}").state
    assert (state.seating, state.options, state.turn) == ("hotseat", {"diagonal": 1}, 3)
    assert (state.sides[0].name, state.sides[0].hints) == ("The Watch", ("Shoot the nearest.",))
    assert state.tables["powers"] == {"force-burst": {"range": 4}}
    assert state.tables["objectives"]["gate"]["count"] == 2
    assert state.units["d4"].values["destroyed"]


@each_format
def test_free_play(suffix):
    state = opened(f"free{suffix}").state
    board, grid = state.board, state.board.grid
    assert (state.title, places(state)) == ("The ford", {"flag": "029019"})
    assert (grid.corner, grid.rotation, grid.skew, grid.scale) == ((-1, 0), 2.5, -1, 5)
    assert board.terrain == {(0, 0): "bog", (-1, 1): "bog", (1, 3): "forest", (2, 3): "water"}
    assert board.marks == {(1, 3): "guessed", (2, 3): "unsure"}
    assert board.terrain_types["bog"] == Terrain("#556b2f", cost=4, height=2)
    assert "city" not in board.terrain_types
    assert [*board.walls.values(), *board.notes.values()] == [
        Wall(((0, 0), (2, 0), (2, 1.5)), door=True, open=True, height=2),
        Note(((1, 1), (3, 2)), "Засада", gm_only=True),
    ]
    assert (board.image.overlay.left, board.image.overlay.width) == (5, 48)
    assert len(set(assets_used(state))) == 3
