import errno
import os
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import asdict

from hexwright_engine.errors import FileError
from hexwright_engine.files import images
from hexwright_engine.files.formats import open_game, save_game
from hexwright_engine.files.gamefile.working_copy import WorkingCopy
from hexwright_engine.model.assets import Asset
from hexwright_engine.ruleset.edits import board_edits
from support.games.builders import flying_orders, game, jet, play


@pytest.fixture
def session(examples):
    """The worked turn, flown over an image, with one more step undone."""
    session = open_game(examples / "air-turn.toml")
    asset = Asset("земля.png", images.vips().Image.black(40, 30).pngsave_buffer())
    session.add_asset(asset)
    session.edit(board_edits.set_image(session.state, images.measure(asset)))
    play(session, *flying_orders(examples), "blue dice 2d6 roll 4", "done blue")
    session.undo()
    return session


def whole(session):
    return session.state, session.head, session.assets, list(map(asdict, session.steps))


def test_a_game_keeps_its_images_history_and_redo_in_one_file(session, tmp_path):
    # Each of these means something in an address. Windows allows no "?" in a name.
    path = tmp_path / ("ход 1 #%41.hexw" if sys.platform == "win32" else "ход 1 #%41?.hexw")
    save_game(session, path)
    opened = open_game(path)
    assert list(tmp_path.iterdir()) == [path]
    assert whole(opened) == whole(session)
    for head in range(len(session.steps) + 1):
        assert opened.state_at(head) == session.state_at(head)


def test_a_drawn_seed_outlives_undo_and_saving(tmp_path):
    session = game(seed=None)
    first = play(session, "gm dice 9d20")
    session.undo()
    save_game(session, tmp_path / "game.hexw")
    assert play(open_game(tmp_path / "game.hexw"), "gm dice 9d20") == first


def test_a_scenarios_image_lies_beside_it_and_replaces_no_other_file(session, tmp_path):
    (tmp_path / "земля.png").write_bytes(b"someone's")
    for _ in range(2):
        save_game(session, tmp_path / "game.toml")
    assert (tmp_path / "земля.png").read_bytes() == b"someone's"
    assert len(list(tmp_path.iterdir())) == 3
    assert open_game(tmp_path / "game.toml").state.board.image == session.state.board.image


def test_a_game_cut_off_anywhere_is_refused(session, tmp_path):
    path = tmp_path / "game.hexw"
    save_game(session, path)
    data = path.read_bytes()
    ends = range(len(data) - 1, len(data) - 20, -1)
    for length in [
        *range(1, 120, 7),
        *range(128, len(data), 512),
        *range(0, len(data), 4096),
        *ends,
    ]:
        path.write_bytes(data[:length])
        with pytest.raises(FileError, match=r"game\.hexw: .*(cut off|empty)"):
            open_game(path)


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("PRAGMA user_version = 99", "format 99, from a newer Hexwright"),
        ("PRAGMA application_id = 0", "not a Hexwright game"),
        ("DROP TABLE steps", "damaged"),
        ("DELETE FROM steps WHERE number = 2", "damaged"),
        ("DELETE FROM assets", "damaged"),
        ("UPDATE assets SET data = x'00'", "damaged"),
        ("UPDATE snapshots SET state = '{'", "damaged"),
    ],
)
def test_another_or_a_damaged_database_is_refused(session, tmp_path, statement, cause):
    path = tmp_path / "game.hexw"
    save_game(session, path)
    with closing(sqlite3.connect(path)) as database:
        database.executescript(f"DELETE FROM facts; {statement}")  # With no checksum.
    with pytest.raises(FileError, match=cause):
        open_game(path)


@pytest.mark.parametrize("name", ["game.hexw", "game.toml"])
@pytest.mark.parametrize("failing", [(os, "fsync"), (shutil, "copymode"), (Path, "replace")])
def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch, name, failing):
    def disk_full(*_args):
        raise OSError(errno.ENOSPC, "")

    path = tmp_path / name
    save_game(game(), path)
    old = path.read_bytes()
    monkeypatch.setattr(*failing, disk_full)
    with pytest.raises(FileError, match=f"{name}: .*disk is full"):
        save_game(game(jet()), path)
    assert path.read_bytes() == old
    assert list(tmp_path.iterdir()) == [path]


@pytest.fixture
def working(tmp_path):
    with closing(WorkingCopy(tmp_path / "copies" / "open.hexw")) as working:
        yield working


def recovered(working):
    """As after a crash: the copy was never closed."""
    return WorkingCopy(working.path).recover()


def test_the_working_copy_follows_every_action(session, working, tmp_path):
    file = tmp_path / "моя игра.hexw"
    for action in (
        session.redo,
        lambda: session.go_to(2),
        lambda: session.order("done gm"),
        lambda: session.order("done gm"),
        lambda: session.go_to(0),
        lambda: session.order("gm dice d6"),
    ):
        action()
        working.update(session, file, modified=True)
        found = recovered(working)
        assert (whole(found.session), found.file, found.modified) == (whole(session), file, True)


@pytest.mark.parametrize("undone", [0, 2])
@pytest.mark.parametrize("file_then", ["unchanged", "replaced", "deleted"])
def test_the_working_copy_of_an_opened_game_is_whole(session, working, tmp_path, undone, file_then):
    save_game(session, path := tmp_path / "100% моя?.hexw")
    opened = open_game(path)
    if file_then == "replaced":
        save_game(game(jet()), tmp_path / "other.hexw")
        shutil.copy(tmp_path / "other.hexw", path)
    elif file_then == "deleted":
        path.unlink()
    opened.go_to(opened.head - undone)
    for _order in range(2):
        opened.order("gm dice d6")
        working.update(opened, path, modified=True)
        assert whole(recovered(working).session) == whole(opened)


def test_the_working_copy_can_go_on_to_another_game(session, working):
    working.update(session, None, modified=True)
    working.update(other := game(jet()), None, modified=False)
    assert whole(recovered(working).session) == whole(other)


def test_a_discarded_working_copy_leaves_nothing(session, working):
    working.update(session, None, modified=True)
    working.discard()
    assert list(working.path.parent.iterdir()) == []


def test_a_working_copy_that_cannot_be_written_says_so(session, working):
    working.path.parent.write_text("in the way")
    with pytest.raises(FileError, match="save often"):
        working.update(session, None, modified=True)


def test_the_working_copy_asks_macos_for_full_syncs(session, working):
    working.update(session, None, modified=True)
    assert working._database.execute("PRAGMA fullfsync").fetchone() == (1,)
