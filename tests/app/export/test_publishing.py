"""Publishing a turn: the dialog, the report's markups and the size budget."""

import re
from pathlib import Path

import pytest
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import hexwright_maps
from hexwright import user_data
from hexwright.export import fit_to_size, publish_turn, report_markup, size_limits
from hexwright.export.picture_settings import PictureSettings
from hexwright.render.image_cache import ImageCache
from hexwright.ui.dialogs.export.publish_dialog import PublishDialog
from hexwright_engine.errors import InvalidValue
from hexwright_engine.files.formats import open_game
from support.games import secret_pairs
from support.window.publishing import publish


@pytest.fixture
def battle(examples):
    session = open_game(examples / "air-turn.toml")
    for line in (examples / "air-turn.orders").read_text("utf-8").splitlines():
        if order := line.partition("#")[0].strip():
            session.order(order)
    return session


def test_one_click_writes_for_every_reader_and_copies_what_was_previewed(gm, battle, tmp_path):
    gm.load(battle)
    shown = []

    def choose_red(dialog):
        QTest.keyClicks(dialog.story, "Dawn over the [i]coast[/i].")
        gm.choose(dialog.reader, f"Side: {battle.state.side_title('red')}")
        shown.append(dialog.report.toPlainText())

    files = publish(gm, tmp_path / "out", choose_red)
    assert sorted(name.split(".")[0] for name in files) == sorted(
        ["public", "blue", "red", "gm"] * 2
    )
    clipboard = QApplication.clipboard()
    assert clipboard.text() == shown[0] == files["red.bbcode"].decode().strip()
    assert clipboard.image() == QImage.fromData(files["red.png"])
    assert b"Dawn over the [i]coast[/i]." in files["public.bbcode"]
    assert b"ZSU-57-2" in files["red.bbcode"]
    assert b"ZSU-57-2" not in files["blue.bbcode"] + files["public.bbcode"]


def test_the_story_outlasts_the_window_but_not_the_turn_or_the_seat(start_window, battle, tmp_path):
    def story(gm, typed=""):
        def answer(dialog):
            QTest.keyClicks(dialog.story, typed)
            found.append(dialog.story.toPlainText())
            gm.push("Close", dialog)

        found = []
        gm.expect(PublishDialog, answer)
        gm.keys("Ctrl+Shift+E")
        return found[0]

    user_data.settings().setValue("publish-width", 300)
    gm = start_window()
    gm.load(battle)
    story(gm, "Dawn, at last")
    gm.save_as(tmp_path / "raid.hexw")
    gm.window.close()
    gm.finish()
    gm = start_window()
    gm.open(tmp_path / "raid.hexw")
    assert story(gm) == "Dawn, at last"
    gm.view_state.set_viewer("blue")
    assert story(gm) == ""
    gm.view_state.set_viewer("gm")
    gm.editor.go_to_step(1)
    assert story(gm) == ""


def test_publishing_again_asks_before_it_changes_a_file(gm, battle, tmp_path):
    def retell(answer):
        def step(dialog):
            dialog.story.setPlainText("Rain.")
            said.append(gm.expect_message(answer))
            gm.push("Publish", dialog)
            if dialog.isVisible():
                gm.push("Close", dialog)

        return publish(gm, tmp_path / "out", step)

    gm.load(battle)
    said, first = [], publish(gm, tmp_path / "out")
    assert publish(gm, tmp_path / "out") == first
    assert retell("Cancel") == first
    assert b"Rain." in retell("Replace")["public.bbcode"]
    # Turn 2 has begun, but it is turn 1 that the files tell of.
    assert "turn 1 public.bbcode" in said[0][0]
    assert ".png" not in said[0][0]


def test_a_player_publishes_only_their_own_and_the_publics(gm, tmp_path):
    session, _twin = secret_pairs.secret_pair("air", "seed")
    gm.load(session)
    gm.view_state.set_viewer("blue")
    files = publish(gm, tmp_path / "out")
    assert {name.split(".")[0] for name in files} == {"public", "blue"}
    assert publish_turn.allowed_readers(session.view("red")) == ["red"]


def test_a_picture_that_cannot_fit_is_refused_and_nothing_is_written(gm, battle, tmp_path):
    gm.load(battle)
    said = []

    def squeeze(dialog):
        gm.choose(dialog.site, "Another limit")
        gm.qtbot.waitUntil(dialog.limit.isVisible)
        gm.type_in(dialog.limit, 2)
        message = gm.expect_message()
        gm.push("Publish", dialog)
        said.extend([*message, dialog.preview.text()])
        gm.push("Close", dialog)

    assert publish(gm, tmp_path / "out", squeeze) == {}
    assert ["cannot fit in 2 KiB" in text for text in said] == [True, True]


def test_discords_messages_are_copied_one_after_another(gm, battle, tmp_path):
    gm.load(battle)
    copied = []

    def post(dialog):
        gm.choose(dialog.markup, "Discord")
        dialog.story.setPlainText("A long night. " * 150)
        gm.push("Publish", dialog)
        copied.append(QApplication.clipboard().text())
        for _more in range(dialog.message_chooser.count() - 1):
            gm.push("Copy the report", dialog)
            copied.append(QApplication.clipboard().text())
        gm.push("Close", dialog)

    files = publish(gm, tmp_path / "out", post)
    assert len(copied) > 1
    assert report_markup.join_messages(copied) == files["public.txt"]


def test_twin_games_give_the_same_files(gm, tmp_path):
    published = []
    for number, session in enumerate(secret_pairs.secret_pair("air", "unseen units exist")):
        gm.load(session)
        folder = tmp_path / str(number)
        published.append(publish(gm, folder, lambda dialog: gm.push("Crop to the action", dialog)))
    one, other = published
    assert {name.split(".")[0] for name in one if one[name] != other[name]} == {"red", "gm"}


def test_a_photographic_map_fits_phpbb_with_its_labels_and_no_metadata(dressed):
    session = open_game(Path(hexwright_maps.__file__).parent / "2-harbour-strike.toml")
    made = fit_to_size.fit_picture(
        session.state, ImageCache(session.assets), PictureSettings(), size_limits.PRESETS["phpbb"]
    )
    assert len(made.data) <= 256 * 1024
    assert (made.suffix, made.unlabelled) == (".jpg", 0)
    assert QImage.fromData(made.data).width() == made.width >= 1000
    assert not re.search(rb"Exif|ns\.adobe|ICC_PROFILE", made.data)


def test_webp_is_used_where_it_is_allowed_and_can_be_previewed(dressed):
    session = open_game(Path(hexwright_maps.__file__).parent / "2-harbour-strike.toml")
    allowed = size_limits.PRESETS["discord"]._replace(max_bytes=256 * 1024)
    made = fit_to_size.fit_picture(
        session.state, ImageCache(session.assets), PictureSettings(900), allowed
    )
    assert (made.suffix, QImage.fromData(made.data).width()) == (".webp", 900)


def test_sizes_are_read_with_their_units():
    sizes = ["256KiB", "1.5 mb", "900", "phpBB"]
    assert [size_limits.parse_size(size) for size in sizes] == [262144, 1500000, 900, 262144]
    for wrong in ("", "0", "-1", "big", "3 GiB"):
        with pytest.raises(InvalidValue):
            size_limits.parse_size(wrong)
