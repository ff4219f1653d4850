"""Publishing a turn: the dialog, the report's markups and the size budget."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import hexwright_maps
from hexwright import user_data
from hexwright.export import fit_to_size, picture, publish_turn, report_markup, size_limits
from hexwright.export.picture_settings import PictureSettings, action_region, region_around
from hexwright.render.image_cache import ImageCache
from hexwright.ui.dialogs.export.publish_dialog import PublishDialog
from hexwright_engine.errors import InvalidValue
from hexwright_engine.files.formats import open_game
from hexwright_engine.model.state import Player
from hexwright_engine.session.seats import Seat
from support.games import secret_pairs
from support.games.builders import game, jet
from support.games.cardboard import cardboard_game
from support.games.crowded import crowded_air, crowded_skirmish
from support.window.exporting import export
from support.window.publishing import click_tab, publish, tick, with_secrets


@pytest.fixture
def battle(examples):
    session = open_game(examples / "air-turn.toml")
    for line in (examples / "air-turn.orders").read_text("utf-8").splitlines():
        if order := line.partition("#")[0].strip():
            session.order(order)
    return session


def test_one_click_writes_for_the_public_and_each_player_and_copies_the_preview(
    gm, battle, tmp_path
):
    gm.load(battle)
    shown = []

    def choose_two(dialog):
        QTest.keyClicks(dialog.story, "Dawn over the [i]coast[/i].")
        gm.choose(dialog.reader, "two")
        dialog.show_preview()
        click_tab(dialog.preview.tabs, "Planning picture")
        shown.append(dialog.report.toPlainText())

    files = publish(gm, tmp_path / "out", choose_two, for_phone=True)
    assert {name.split(".")[0] for name in files} == {
        *("public", "public (phone)"),
        *(player + tag for player in ("one", "two") for tag in ("", " (phone)", " (plan)")),
    }
    clipboard = QApplication.clipboard()
    assert clipboard.text() == shown[0] == files["two.bbcode"].decode().strip()
    assert "For two alone" in shown[0]
    one, two = (data for name, data in sorted(files.items()) if "(plan)" in name)
    assert QImage.fromData(one) != clipboard.image() == QImage.fromData(two)
    assert b"Dawn over the [i]coast[/i]." in files["public.bbcode"]
    assert not any(b"ZSU-57-2" in data for data in files.values())


def test_secrets_go_into_their_own_folder_and_the_choices_are_remembered(gm, battle, tmp_path):
    gm.load(battle)
    no_pictures = tick(gm, "Pictures", "The whole map")
    steps = no_pictures, with_secrets(gm), tick(gm, "Readers", "Each player")
    files = publish(gm, tmp_path / "out", *steps)
    assert set(files) == {"public.bbcode", "GM only/GM.bbcode", "GM only/Red.bbcode"}
    assert b"ZSU-57-2" in files["GM only/Red.bbcode"]
    assert publish(gm, tmp_path / "again") == files


def test_the_opening_post_and_each_span_of_turns_have_names_of_their_own(
    gm, examples, battle, tmp_path
):
    def stem(session, since=0):
        def step(dialog):
            gm.type_in(dialog.choices.since, since)
            dialog.choices.groups["players"].setChecked(False)

        gm.load(session)
        before = set(folder.glob("*public.bbcode"))
        publish(gm, folder, step)
        [new] = set(folder.glob("*public.bbcode")) - before
        return new.name

    folder = tmp_path / "out"
    assert stem(open_game(examples / "air-turn.toml")).endswith(" opening public.bbcode")
    assert stem(battle).endswith(" turn 1 public.bbcode")
    later = crowded_air()
    while later.state.turn < 3:
        later.order(later.rules.decisions(later.state)[0].choices[-1].order)
    assert stem(later, 1).endswith(" turns 1-2 public.bbcode")


def test_what_is_told_of_the_enemy_holds_for_pictures_and_is_remembered(gm, tmp_path):
    def tell_nothing(dialog):
        gm.choose(dialog.choices.disclosure, "Nothing")

    gm.load(crowded_skirmish())
    exact = publish(gm, tmp_path / "exact", tick(gm, "Readers", "Each player"), for_phone=True)
    hidden = publish(gm, tmp_path / "hidden", tell_nothing, for_phone=True)
    assert [name for name in exact if exact[name] == hidden.get(name)] == []
    assert publish(gm, tmp_path / "again", for_phone=True) == hidden
    # Nor does a picture that is exported later tell more.
    exported = QImage.fromData(export(gm, tmp_path / "later.png", picture_width=500))
    gm.keys("Ctrl+Shift+C")
    view = replace(gm.editor.session.view("public"), disclosure="none")
    expected = picture.render(view, ImageCache({}), PictureSettings(500))
    assert exported == QApplication.clipboard().image() == expected


def test_names_are_safe_in_file_names_and_never_share_a_file(battle):
    names = ("../Ann", "Public", "ann", "ANN", "ann (plan)")
    players = tuple(Player(name, "blue") for name in names)
    view = replace(battle.state, players=players)
    post = publish_turn.Publication({}, ["text"], ".md")
    publications = {Seat("public"): post} | {Seat("blue", name): post for name in names}
    assert list(publish_turn.files_by_name(view, publications, "Raid")) == [
        f"Raid {name}.md" for name in ("public", "___Ann", "Public_", "ann", "ANN_", "ann _plan_")
    ]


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
    assert {name.split(".")[0].split()[0] for name in files} == {"public", "one"}
    assert list(publish_turn.allowed_readers(session.view("red"))) == [Seat("red")]


def test_a_picture_that_cannot_fit_is_refused_and_nothing_is_written(gm, battle, tmp_path):
    gm.load(battle)
    said = []

    def squeeze(dialog):
        click_tab(dialog.choices.tabBar(), "Pictures")
        gm.choose(dialog.choices.site, "Another limit")
        gm.qtbot.waitUntil(dialog.choices.limit.isVisible)
        gm.type_in(dialog.choices.limit, 2)
        message = gm.expect_message()
        gm.push("Publish", dialog)
        said.extend([*message, dialog.preview.label.text()])
        gm.push("Close", dialog)

    assert publish(gm, tmp_path / "out", squeeze) == {}
    assert ["cannot fit in 2 KiB" in text for text in said] == [True, True]


def test_a_turn_can_be_published_without_a_phone_picture_that_cannot_be_made(gm, tmp_path):
    cells = (f"{column}{row}" for column in ("A", "Z", "BA", "CA") for row in range(1, 200, 25))
    units = (jet(id=f"P{n}", at=cell) for n, cell in enumerate(cells, 1))
    gm.load(game(*units, grid={"kind": "hex-flat", "columns": 80, "rows": 200}))
    said = []
    steps = tick(gm, "Readers", "Each player"), lambda _: said.append(gm.expect_message("Publish"))
    files = publish(gm, tmp_path / "out", *steps, for_phone=True)
    assert "too far apart" in said[0][0]
    assert {name.split(".")[0] for name in files} == {"public"}


def test_discords_messages_are_copied_one_after_another(gm, battle, tmp_path):
    gm.load(battle)
    copied = []

    def post(dialog):
        gm.choose(dialog.choices.markup, "Discord")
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
        steps = [with_secrets(gm), tick(gm, "Pictures", "Crop to the action")]
        published.append(publish(gm, folder, *([] if number else steps)))
    one, other = published
    assert {name.split("/")[0] for name in one if one[name] != other.get(name)} == {"GM only"}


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


def test_cropping_to_the_action_ignores_where_a_unit_in_a_tray_last_stood(tmp_path):
    view = cardboard_game(tmp_path).view("blue")
    view = replace(view, units={name: view.units[name] for name in "ad"})
    view = view.with_units(replace(view.units["d"], at=view.board.grid.far_corner))
    assert action_region(view) == region_around(view.board.grid, [view.units["a"].at], 2)
