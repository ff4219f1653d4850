"""The window beside a script, the files that its game reads, and a guessable seed."""

import shutil

import pytest

from hexwright_engine import FileError, SaveWarning, open_game
from hexwright_engine.files import backups, disk, formats
from hexwright_engine.model import dice
from support.marks import makes_symlinks
from support.paths import SAVED


@pytest.fixture
def image(tmp_path):
    for name in ("air-1.toml", "air-1.hexw"):
        shutil.copy(SAVED / name, tmp_path)
    return shutil.copy(SAVED / "air-1.png", tmp_path / "air-1.png")


@pytest.mark.parametrize("suffix", [".toml", ".hexw"])
def test_the_maps_image_cannot_be_replaced_until_the_game_is_closed(gm, image, suffix):
    gm.window.files.open_path(image.with_suffix(suffix))
    with pytest.raises(FileError, match="read as input"):
        disk.write_bytes(image, b"a picture")
    gm.pick("File", "Close")
    disk.write_bytes(image, b"a picture")
    assert image.read_bytes() == b"a picture"


@makes_symlinks
def test_saving_through_a_link_to_the_image_is_refused(gm, image):
    gm.window.files.open_path(image.with_suffix(".toml"))
    (link := image.with_name("link.hexw")).symlink_to(image)
    said = gm.expect_message("Cancel")
    assert not gm.window.files._save_to(link)
    assert "would replace “air-1.png”" in said[0]
    assert image.read_bytes() == (SAVED / "air-1.png").read_bytes()


def test_the_window_and_a_bot_each_notice_the_others_save(gm, examples, tmp_path):
    bot = open_game(examples / "air-turn.toml")
    bot.save(file := tmp_path / "war.hexw")
    gm.window.files.open_path(file)
    gm.give("gm dice d6")
    gm.keys("Ctrl+S")
    for _each in range(2):
        bot.gm().order("gm dice d8")
    with pytest.warns(SaveWarning):
        bot.save(file)
    gm.expect_message("Replace")
    gm.keys("Ctrl+S")
    kept = [each for each in backups.list_backups(file) if "overwritten" in each.name]
    assert [formats.open_game(each).head for each in (file, *kept)] == [1, 2, 1]


def test_the_gm_is_offered_a_new_seed(gm, examples):
    gm.window.files.open_path(examples / "air-turn.toml")
    gm.settle()
    gm.push("Draw a new seed")
    assert not dice.is_guessable(gm.state.seed)
    assert not gm.ui.seed_warning.isVisible()
    gm.keys("Ctrl+Z")
    assert (gm.state.seed, gm.ui.seed_warning.isVisible()) == (1, True)
    gm.view_state.set_viewer("blue")
    assert not gm.ui.seed_warning.isVisible()
