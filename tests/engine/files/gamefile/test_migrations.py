"""Games of format 1 are upgraded whole, and a campaign's file grows in step with its turns.

`long-campaign.hexw` has 6 turns, 3 of them taken back, then 9 more, of which 2 are undone.
`working-copy.hexw` is that game's working copy. The first release wrote both.
"""

import json
import os
import shutil
import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import asdict

from hexwright_engine.errors import FileError
from hexwright_engine.files import disk
from hexwright_engine.files.formats import open_game, save_game
from hexwright_engine.files.gamefile.working_copy import WorkingCopy
from support.paths import SAVED

FOLDER = SAVED / "format-1"
LONG = FOLDER / "long-campaign.hexw"


def rows(path, query):
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as database:
        return database.execute(query).fetchall()


def change(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def whole(session):
    states = [session.state_at(head) for head in range(len(session.steps) + 1)]
    battles = {key: whole(battle) for key, battle in session.battles.items()}
    return session.head, list(map(asdict, session.steps)), states, session.assets, battles


@pytest.mark.parametrize("name", ["air", "campaign", "skirmish", "free", "long-campaign"])
def test_it_is_saved_in_format_2_with_its_history_redo_posts_and_battles(name, tmp_path):
    old = FOLDER / f"{name}.hexw"
    before = old.read_bytes()
    save_game(open_game(old), new := tmp_path / "new.hexw")
    assert [rows(path, "PRAGMA user_version") for path in (old, new)] == [[(1,)], [(2,)]]
    assert whole(open_game(new)) == whole(open_game(old))
    assert old.read_bytes() == before


def test_each_turn_has_the_standings_that_the_release_stored():
    session = open_game(LONG)
    snapshots = rows(LONG, "SELECT after_step, state FROM snapshots ORDER BY 1")
    assert len(snapshots) == 17
    for after, snapshot in [*snapshots, *reversed(snapshots)]:
        session.go_to(after)
        assert session.state.play == json.loads(snapshot)["play"]


def test_a_migrated_campaign_shrinks_and_plays_on(tmp_path):
    save_game(open_game(LONG), new := tmp_path / "new.hexw")
    assert new.stat().st_size < LONG.stat().st_size * 0.6
    session = open_game(new)
    session.order("done gm")
    assert [turn for turn, _tally in session.state.play["standings"]] == list(range(12))


def test_a_working_copy_of_format_1_is_recovered(tmp_path):
    file = shutil.copy(LONG, tmp_path / "war.hexw")
    copy = shutil.copy(FOLDER / "working-copy.hexw", tmp_path / "copy.hexw")
    stamp = disk.file_stamp(file)
    facts = f"""('file', '"{os.fsencode(file).hex()}"'), ('stamp', '{list(stamp[:2])}')"""
    change(copy, f"REPLACE INTO facts VALUES {facts}")
    recovered = WorkingCopy(copy).recover()
    assert whole(recovered.session) == whole(open_game(LONG))
    assert (recovered.file, recovered.modified, recovered.stamp) == (file, True, stamp)


@pytest.mark.parametrize(
    "script",
    [
        "CREATE VIEW extra AS SELECT 1",
        "UPDATE steps SET record = json_set(record, '$.change.play.standings', 7)",
        "UPDATE steps SET record = '[\"standings\"]'",
    ],
)
def test_a_spoilt_game_of_format_1_is_refused(script, tmp_path):
    change(path := shutil.copy(LONG, tmp_path / "war.hexw"), f"DELETE FROM facts; {script}")
    with pytest.raises(FileError, match="damaged"):
        open_game(path)


def test_each_turn_adds_as_much_to_a_campaigns_file_as_the_last(examples, tmp_path):
    session, path, sizes = open_game(examples / "campaign-supply.toml"), tmp_path / "war.hexw", []
    for turns in (100, 200, 300):
        while session.state.turn <= turns:
            session.order("done gm")
        save_game(session, path)
        sizes.append(path.stat().st_size)
    assert sizes[2] - sizes[1] == pytest.approx(sizes[1] - sizes[0], rel=0.15)
    assert sizes[2] < 3 * sizes[0]
    assert open_game(path).state == session.state
