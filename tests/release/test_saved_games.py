"""The games that each release wrote, one of each rule set, still open whole.

Never write them again. What is expected is read from the files with no code of ours, or was
recorded beside them by `write_games.py`.
"""

import json
import shutil
import sqlite3
import tomllib
from contextlib import closing

import pytest
from msgspec.structs import asdict

from hexwright.document import recovery
from hexwright_engine.files import images, versions
from hexwright_engine.files.formats import open_game, save_game
from hexwright_engine.model import records
from hexwright_engine.model.assets import assets_used
from hexwright_engine.posts.inbox import Inbox
from hexwright_engine.ruleset import registry
from hexwright_engine.session import step_text
from release.write_games import shown
from support.paths import SAVED

FORMAT_1 = [f"format-1/{rules}" for rules in ("air", "campaign", "skirmish", "free")]
LATEST = [f"format-{versions.GAME_FORMAT}/{rules}" for rules in registry.rule_sets()]
"""A new rule set or format fails here until `write_games.py` has written its files."""
LATER = sorted({*LATEST, *(f"{p.parent.name}/{p.stem}" for p in SAVED.glob("format-*/*.json"))})
each_suffix = pytest.mark.parametrize("suffix", [".hexw", ".toml"])


def stored(name, query, *values):
    address = f"{(SAVED / f'{name}.hexw').as_uri()}?immutable=1"
    with closing(sqlite3.connect(address, uri=True)) as database:
        return database.execute(query, values).fetchall()


def without_additions(now, then):
    """Return a value without the keys that a later format has added, at any depth."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: without_additions(now[key], then[key]) for key in then if key in now}
    return now


@pytest.mark.parametrize("name", FORMAT_1 + LATER)
def test_every_step_and_image_is_there_and_the_history_can_be_walked(name):
    whole = open_game(SAVED / f"{name}.hexw")
    pictures = stored(name, "SELECT name, data FROM assets")
    assert sorted(whole.assets.values()) == sorted(pictures)
    for number, key, head in stored(name, "SELECT number, engagement, head FROM games"):
        game = whole.battles[key] if key else whole
        rows = stored(name, "SELECT record FROM steps WHERE game = ? ORDER BY number", number)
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
        for after, snapshot in stored(name, query, number):
            game.go_to(after)
            now, then = json.loads(json.dumps(records.to_records(game.state))), json.loads(snapshot)
            if name in FORMAT_1:
                now["play"] = json.loads(json.dumps(game.state.play))  # It had the standings too.
            assert without_additions(now, then) == then
            assert game.state.units.keys() == then.get("units", {}).keys()
        game.go_to(head)
        assert game.state == present


@pytest.mark.parametrize("name", FORMAT_1 + LATER)
@each_suffix
def test_all_that_the_scenario_says_is_read_from_either_file(name, suffix, tmp_path):
    session = open_game(SAVED / f"{name}{suffix}")
    for key in assets_used(session.state):
        assert images.measure(session.assets[key]).width
    save_game(session, tmp_path / "again.toml")
    then, now = (
        tomllib.loads(path.read_text("utf-8"))
        for path in (SAVED / f"{name}.toml", tmp_path / "again.toml")
    )
    del then["format"]
    assert {key: now.get(key) for key in then} == then


@pytest.mark.parametrize("name", LATER)
@each_suffix
def test_it_shows_what_it_did_when_it_was_written(name, suffix):
    then = json.loads((SAVED / f"{name}.json").read_text("utf-8"))
    assert without_additions(shown(SAVED / f"{name}{suffix}"), then) == then


@pytest.mark.parametrize("name", LATER)
def test_it_has_its_redo_posts_and_battles_and_can_be_played_on(name):
    session = open_game(SAVED / f"{name}.hexw")
    rules, corner = session.rules, session.state.board.grid.corner
    assert name.endswith(f"/{rules.id}")
    assert [step.back_to is not None for step in session.steps].count(True) == 1
    posts = [post.text for post in Inbox(session).posts.values()]
    assert posts == ["We hold. Стоим <b>насмерть</b>."] * (rules.id not in ("skirmish", "free"))
    battles = [(each.state.rules, each.can_redo()) for each in session.battles.values()]
    assert sorted(battles) == [("air", True), ("skirmish", True)] * (rules.id == "campaign")
    assert session.state.board.terrain.get(corner) != "forest"
    session.redo()
    assert session.state.board.terrain[corner] == "forest"
    assert session.order(rules.decisions(session.state)[0].choices[-1].order).change


def test_what_the_first_release_left_when_it_was_killed_is_offered_whole(own_home):
    """All of its work is still in SQLite's log. `saved.hexw` is the same game, saved just then."""

    def whole(game):
        battles = {key: whole(battle) for key, battle in game.battles.items()}
        return game.head, list(map(asdict, game.steps)), game.state, game.assets, battles

    shutil.unpack_archive(SAVED / "format-1/killed.zip", own_home)
    [offer] = recovery.find_unsaved_work()
    session = offer.recovered.session
    assert whole(session) == whole(open_game(own_home / "saved.hexw"))
    assert [post.text for post in Inbox(session).posts.values()] == ["I hold. Стою <b>4</b>."]
    assert [battle.can_redo() for battle in session.battles.values()] == [True, True]
