"""Going through a game's past, and saving it."""

from pathlib import Path

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

from hexwright.cli import main
from hexwright.export import animation
from hexwright.export.picture_settings import PictureSettings
from hexwright.render.image_cache import ImageCache
from hexwright.ui.dialogs.replay import ReplayDialog
from hexwright_engine.errors import FileError, InvalidValue
from hexwright_engine.files import images
from hexwright_engine.files.formats import save_game
from hexwright_engine.session import timeline
from hexwright_engine.session.seats import Seat
from support.games.secret_pairs import secret_pair
from support.window.driver import LEFT


def words(dialog):
    return " ".join(dialog.event_list.item(row).text() for row in range(dialog.event_list.count()))


def replay(gm, use):
    def answer(dialog):
        use(dialog)
        gm.push("Close", dialog)

    gm.expect(ReplayDialog, answer)
    gm.keys("Ctrl+Shift+R")


def press(gm, dialog, key):
    QTest.keySequence(dialog.slider, key)
    gm.settle()


def test_scrubbing_tells_each_moment_and_leaves_the_game_alone(gm):
    gm.load(session := secret_pair("air", "hidden dice")[1])
    before = session.state, session.head, list(session.steps)

    def use(dialog):
        gm.settle()
        start = dialog.map.pixmap().toImage()
        assert words(dialog).startswith("The start")
        gm.push("Next turn", dialog)
        assert "Turn 2 begins." in words(dialog)
        assert dialog.position_label.text().startswith("Turn 1,")
        assert dialog.map.pixmap().toImage() != start
        press(gm, dialog, "Right")
        assert dialog.position_label.text().startswith("Turn 2,")
        gm.push("Previous turn", dialog)
        assert "Turn 2 begins." in words(dialog)
        public = dialog.slider.maximum()
        gm.choose(dialog.viewer, dialog.viewer.itemText(0))
        assert dialog.slider.maximum() > public
        assert dialog.facts.text() == "This shows every secret."
        press(gm, dialog, "Home")
        gm.push("Play back", dialog)
        assert (dialog.play.text(), dialog.slider.value()) == ("Pause", 1)
        far = QPoint(dialog.slider.width() - 5, dialog.slider.height() // 2)
        QTest.mouseClick(dialog.slider, LEFT, pos=far)
        assert dialog.play.text() == "Play back"
        assert dialog.slider.value() > 1

    replay(gm, use)
    assert (session.state, session.head, session.steps) == before


def test_a_seat_has_only_its_own_view(gm):
    gm.load(secret_pair("air", "hidden dice")[1])
    gm.view_state.take_seat(Seat("blue", "one"))

    def use(dialog):
        assert not dialog.viewer.isVisible()
        for _stop in range(dialog.slider.maximum() + 1):
            assert dialog.moment.view.viewer == "blue"
            assert "M9" not in dialog.moment.view.units
            assert "rolls 1d" not in words(dialog)
            QTest.keySequence(dialog.slider, "Right")

    replay(gm, use)


def test_saving_a_past_turn_and_its_animation(gm, tmp_path):
    gm.load(secret_pair("air", "seed")[0])

    def use(dialog):
        gm.push("Next turn", dialog)
        gm.expect_file(tmp_path / "one.png")
        gm.push("Save this picture…", dialog)
        gm.type_in(dialog.animation_width, 200, enter=False)
        gm.expect_file(tmp_path / "turn.gif")
        gm.push("Save the animation…", dialog)
        gm.choose(dialog.span, "The whole game")
        gm.expect_file(tmp_path / "game.gif")
        gm.push("Save the animation…", dialog)
        assert dialog.outcome == f"Wrote {tmp_path / 'game.gif'}."

    replay(gm, use)
    assert QImage(str(tmp_path / "one.png")).width() == 1600
    turn, game = (opened(tmp_path / name) for name in ("turn.gif", "game.gif"))
    assert turn.width == game.width == 200
    assert 2 < turn.get("n-pages") < game.get("n-pages")


def opened(path):
    return images.vips().Image.new_from_buffer(path.read_bytes(), "", n=-1)


def save(session, path, width=200):
    return animation.save(
        timeline.moments(session, "blue"), ImageCache({}), PictureSettings(width), path
    )


@pytest.mark.parametrize(
    ("rules", "secret", "suffix"),
    [
        ("air", "unseen units' fate", ".gif"),
        ("campaign", "sealed orders", ".webp"),
        ("skirmish", "hidden dice", ".webp"),
    ],
)
def test_twins_animate_alike_with_no_metadata(dressed, tmp_path, rules, secret, suffix):
    paths = [tmp_path / f"{name}{suffix}" for name in "ab"]
    for session, path in zip(secret_pair(rules, secret), paths, strict=True):
        save(session, path)
    one, other = map(opened, paths)
    assert one.get("n-pages") > 1
    assert one.get("delay") == other.get("delay")
    assert (one - other).abs().avg() < 0.05  # Qt's letters vary by a hair.
    assert not [name for name in one.get_fields() if name.endswith(("-data", "comment"))]


def test_a_long_game_is_thinned_and_then_refused(dressed, monkeypatch):
    stops = timeline.moments(secret_pair("air", "seed")[0], "gm")

    def reel():
        return animation.Animation(stops, ImageCache({}), PictureSettings(200))

    full, counts = reel(), []
    last = full.frame_count
    for _thinning in range(2):
        monkeypatch.setattr(animation, "_MAX_STRIP_ROWS", full.height * (last - 1))
        counts.append(last := reel().frame_count)
        assert len(list(reel().frames())) == last
    assert full.frame_count > counts[0] > counts[1] == 3
    monkeypatch.setattr(animation, "_MAX_STRIP_ROWS", full.height)
    with pytest.raises(InvalidValue, match="too large"):
        reel()


def test_another_format_is_refused():
    with pytest.raises(FileError, match=r"\.gif, \.webp"):
        save(secret_pair("air", "seed")[0], Path("film.mp4"))


def test_a_rule_opens_in_front_of_the_replay(gm):
    gm.load(secret_pair("air", "hidden dice")[1])

    def use(dialog):
        dialog.event_list.rule_clicked.emit("A21")
        reference = dialog.reference
        assert (reference.number, reference.parent()) == ("A21", dialog)
        assert reference.isVisible()

    replay(gm, use)


def test_the_command_line_animates_a_webp_when_asked(qapp, tmp_path):
    save_game(secret_pair("air", "hidden dice")[1], game := tmp_path / "game.hexw")

    def frames(*more):
        assert main(["export", str(game), str(tmp_path / "a.webp"), "--width", "200", *more]) == 0
        return (tmp_path / "a.webp").read_bytes().count(b"ANMF")

    assert frames() == 0
    assert frames("--animate") > frames("--animate", "--turn", "1") > 1
    assert main(["export", str(game), str(tmp_path / "a.png"), "--animate"]) == 1
