"""Scripts that save one file notice each other, and lose nothing."""

import shutil
import warnings
from concurrent.futures import ThreadPoolExecutor

import pytest

from hexwright_engine import FileChangedError, FileError, SaveWarning, open_game
from hexwright_engine.files import backups, formats
from support.marks import makes_symlinks
from support.paths import SAVED

pytestmark = pytest.mark.filterwarnings("error::hexwright_engine.SaveWarning")


@pytest.fixture(params=["war.hexw", "war.toml"])
def file(request, examples, tmp_path):
    open_game(examples / "air-turn.toml").save(path := tmp_path / request.param)
    return path


@pytest.fixture
def second(file):
    """A game whose file another game has since saved, with P1 in A1."""
    first, second = open_game(file), open_game(file)
    first.gm().order("gm move P1 A1")
    first.save(file)
    second.gm().order("gm move P1 B2")
    return second


def place(path):
    return next(unit["at"] for unit in open_game(path).gm().data()["units"] if unit["id"] == "P1")


def test_the_second_save_warns_and_names_a_backup_that_later_saves_leave(second, file):
    with pytest.warns(SaveWarning, match="changed by another program") as caught:
        second.save(file)
    [warning] = caught
    assert warning.filename == __file__
    for row in range(3, 6 + backups.KEEP_NEWEST):
        second.gm().order(f"gm move P1 B{row}")
        second.save(file)
    assert (place(file), place(str(warning.message).partition("kept as ")[2])) == ("B10", "A1")


def test_it_can_be_refused_instead(second, file):
    with pytest.raises(FileChangedError, match="has changed it"):
        second.save(file, refuse_if_changed=True)
    assert place(file) == "A1"
    second.save(file.with_stem("other"), refuse_if_changed=True)


@makes_symlinks
def test_it_is_noticed_through_a_link(second, file):
    (link := file.with_stem("link")).symlink_to(file)
    with pytest.warns(SaveWarning):
        second.save(link)


def test_with_no_room_for_backups_only_a_save_that_would_lose_work_fails(second, file, own_home):
    shutil.rmtree(own_home / "backups")
    (own_home / "backups").touch()
    with pytest.raises(FileChangedError, match="No backup"):
        second.save(file)
    assert place(file) == "A1"
    with pytest.warns(SaveWarning, match="could not be written"):
        second.save(other := file.with_stem("other"))
    assert place(other) == "B2"


def test_of_saves_at_the_same_moment_only_one_finds_the_file_unchanged(file):
    games = [open_game(file) for _each in range(4)]
    for row, game in enumerate(games, 1):
        game.gm().order(f"gm move P1 A{row}")
    with ThreadPoolExecutor(4) as pool:
        saves = [pool.submit(game.save, file, refuse_if_changed=True) for game in games]
    [winner] = [row for row, save in enumerate(saves, 1) if not save.exception()]
    assert place(file) == f"A{winner}"


def test_a_file_that_was_never_read_is_replaced_quietly_with_a_backup(examples, tmp_path):
    path = shutil.copy(SAVED / "air-1.hexw", tmp_path / "old.hexw")
    with warnings.catch_warnings(action="error"):
        open_game(examples / "air-turn.toml").save(path)
    assert [formats.open_game(each).head for each in backups.list_backups(path)] == [0, 26]


@makes_symlinks
def test_a_save_does_not_replace_the_scenarios_image(tmp_path):
    for name in ("air-1.toml", "air-1.png"):
        shutil.copy(SAVED / name, tmp_path)
    game = open_game(tmp_path / "air-1.toml")
    (link := tmp_path / "link.hexw").symlink_to("air-1.png")
    with pytest.raises(FileError, match=r"would replace “air-1\.png”"):
        game.save(link)
    game.save(tmp_path / "air-1.toml")
    assert (tmp_path / "air-1.png").read_bytes() == (SAVED / "air-1.png").read_bytes()
