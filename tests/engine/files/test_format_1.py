"""A `.hexw` and a `.toml` of each rule set, as the first release wrote them.

Every later version must open them whole, so never write them again. What is expected is written
out here, or read from the files with no code of ours. No rule is run.
"""

import json
import sqlite3
import tomllib
from contextlib import closing
from functools import cache

import pytest

from hexwright_engine.board.board import Note, Terrain, Wall
from hexwright_engine.files import images
from hexwright_engine.files.formats import open_game, save_game
from hexwright_engine.model.assets import assets_used
from hexwright_engine.posts.inbox import Inbox
from hexwright_engine.session import step_text
from support.paths import SAVED

FOLDER = SAVED / "format-1"
each_game = pytest.mark.parametrize("rules", ["air", "campaign", "skirmish", "free"])
each_format = pytest.mark.parametrize("suffix", [".hexw", ".toml"])


@cache
def opened(name):
    return open_game(FOLDER / name)


def places(state):
    return {name: state.board.grid.name(unit.at) for name, unit in state.units.items()}


def stored(rules, query, *values):
    address = f"{(FOLDER / f'{rules}.hexw').as_uri()}?immutable=1"
    with closing(sqlite3.connect(address, uri=True)) as database:
        return database.execute(query, values).fetchall()


@each_game
def test_every_step_and_image_is_there_and_the_history_can_be_walked(rules):
    whole = open_game(FOLDER / f"{rules}.hexw")
    pictures = stored(rules, "SELECT name, data FROM assets")
    assert sorted(whole.assets.values()) == sorted(pictures)
    for number, key, head in stored(rules, "SELECT number, engagement, head FROM games"):
        game = whole.battles[key] if key else whole
        rows = stored(rules, "SELECT record FROM steps WHERE game = ? ORDER BY number", number)
        assert game.head == head
        for step, (row,) in zip(game.steps, rows, strict=True):
            record = json.loads(row)
            assert (step.turn, step.side) == (record["turn"], record["side"])
            assert [roll.value for roll in step.rolls] == [roll[5] for roll in record["rolls"]]
            assert len(step.events) == len(record["events"])
            text = step_text.describe_step(step, game.state)
            assert text.title or text.lines

        query = "SELECT after_step, state FROM snapshots WHERE game = ? ORDER BY 1"
        present = game.state
        for after, snapshot in stored(rules, query, number):
            game.go_to(after)
            units = json.loads(snapshot).get("units", {})
            assert {name: list(unit.at) for name, unit in game.state.units.items()} == {
                name: unit["at"] for name, unit in units.items()
            }
        game.go_to(head)
        assert game.state == present


@each_game
@each_format
def test_all_that_the_scenario_says_is_read_from_either_file(rules, suffix, tmp_path):
    session = opened(rules + suffix)
    for key in assets_used(session.state):
        assert images.measure(session.assets[key]).width
    save_game(session, tmp_path / "again.toml")
    then, now = (
        tomllib.loads(path.read_text("utf-8"))
        for path in (FOLDER / f"{rules}.toml", tmp_path / "again.toml")
    )
    del then["format"]
    assert {key: now.get(key) for key in then} == then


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
