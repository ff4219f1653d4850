"""Choosing the window's language and the reports'."""

import gettext
import re
import threading
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QLocale
from PySide6.QtGui import QRawFont
from PySide6.QtWidgets import QApplication, QDialogButtonBox

from hexwright import language, user_data
from hexwright.cli import main
from hexwright.document import recovery
from hexwright.export import animation, page_tiling, pdf, picture, publish_turn, svg
from hexwright.export.picture_settings import PictureSettings
from hexwright.render import fonts
from hexwright.render.image_cache import ImageCache
from hexwright.ui.dialogs.export.publish_dialog import PublishDialog
from hexwright.ui.widgets import language_menu
from hexwright.ui.window.main_window import MainWindow
from hexwright_engine import text
from hexwright_engine.errors import InvalidValue
from hexwright_engine.files.formats import save_game
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.edits import setup_edits
from hexwright_engine.session.seats import Seat
from hexwright_engine.text import _
from support.games.secret_pairs import secret_pair


@pytest.fixture(autouse=True)
def english_afterwards(qapp):
    yield
    user_data.settings().setValue(language_menu.WINDOW_SETTING, "en")
    language_menu.apply_saved_languages()


def is_russian(words):
    return bool(re.search("[а-яё]{3}", words))


def switch(gm, name):
    """The driver goes on in the window that takes this one's place."""
    others = set(QApplication.topLevelWidgets())
    gm.finish()
    gm.pick(_("&Language").replace("&", ""), name)
    [window] = [w for w in set(QApplication.topLevelWidgets()) - others if type(w) is MainWindow]
    gm.__init__(gm.qtbot, window)
    gm.settle()


def test_the_window_changes_language_and_keeps_its_game(gm):
    gm.load(session := secret_pair("air", "seed")[0])
    gm.give("gm dice d6")
    steps, old = session.head, gm.window
    switch(gm, "Русский")
    assert gm.window is not old
    assert is_russian(gm.window.menuBar().actions()[0].text())
    assert is_russian(gm.history[-1])
    cancel = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    assert is_russian(cancel.buttons()[0].text())
    assert gm.window.isWindowModified()
    assert gm.storage.has_working_copy
    assert recovery.find_unsaved_work() == []
    gm.keys("Ctrl+Z")
    assert (session.head, gm.storage.modified) == (steps - 1, False)


@pytest.mark.parametrize("seated", [True, False])
def test_the_seat_and_the_curtain_stay_as_they_are(gm, seated):
    session = secret_pair("air", "seed")[0]
    session.edit(setup_edits.set_seating(session.state, "hotseat"))
    gm.load(session)
    if seated:
        gm.choose_seat("one")
    before = gm.view_state.seat, gm.view_state.viewer
    switch(gm, "Suomi")
    assert (gm.view_state.seat, gm.view_state.viewer) == before
    assert (gm.canvas.isVisible(), gm.ui.curtain.isVisible()) == (seated, not seated)


def test_the_system_is_followed_until_a_language_is_chosen(monkeypatch):
    monkeypatch.setattr(QLocale, "system", lambda: QLocale("ru_RU"))
    language_menu.apply_saved_languages()
    assert is_russian(_("Untitled"))
    user_data.settings().setValue(language_menu.WINDOW_SETTING, "en")
    language_menu.apply_saved_languages()
    assert _("Untitled") == "Untitled"


def test_a_turn_is_published_in_its_own_language(gm):
    def answer(dialog):
        gm.type_in(dialog.choices.picture_width, 300)
        dialog.show_preview()
        english = dialog.preview.label.pixmap().toImage()
        gm.choose(dialog.choices.language, "Русский")
        assert is_russian(dialog.report.toPlainText())
        gm.qtbot.waitUntil(lambda: dialog.preview.label.pixmap().toImage() != english)
        assert "pixels" in dialog.preview.facts.text()
        gm.push("Close", dialog)

    gm.load(secret_pair("air", "seed")[0])
    gm.expect(PublishDialog, answer)
    gm.keys("Ctrl+Shift+E")
    assert language_menu.saved_language(language_menu.REPORTS_SETTING) == "ru"
    gm.pick("Language", "Reports and pictures", "The same as the window")
    assert not is_russian(
        publish_turn.report_for(
            gm.editor.session, Seat("gm"), publish_turn.ReportOptions("bbcode")
        )[0]
    )


class Listener(gettext.NullTranslations):
    def __init__(self):
        super().__init__()
        self.asked = []

    def gettext(self, message):
        self.asked.append(message)
        return message

    def ngettext(self, one, many, count):
        return self.gettext(one)


@pytest.mark.parametrize("rules", registry.rule_sets())
def test_no_export_asks_the_windows_language_for_a_word(rules):
    session = secret_pair(rules, "seed")[0]
    view, gallery = session.view("blue"), ImageCache(session.assets)
    language.set_report_language("ru")
    text.set_catalogue(window := Listener())
    picture.render(view, gallery, PictureSettings(300))
    pdf.render(pdf.PrintLayout(view, gallery, page_tiling.PrintSettings(cell_mm=8, counters=False)))
    list(
        animation.Animation(
            animation.timeline_stops(session, "blue", 1), gallery, PictureSettings(200)
        ).frames()
    )
    publish_turn.report_for(session, Seat("blue"), publish_turn.ReportOptions("bbcode"))
    svg_ = svg.render(view, gallery, PictureSettings())
    assert window.asked == []
    assert is_russian(" ".join(ElementTree.fromstring(svg_).itertext()))
    with pytest.raises(InvalidValue, match="too large"):  # A refusal is for the GM.
        picture.render(view, gallery, PictureSettings(100_000))


def test_another_thread_keeps_its_own_language():
    language.set_report_language("ru")
    heard = []
    with language.report_language():
        thread = threading.Thread(target=lambda: heard.append(_("Untitled")))
        thread.start()
        thread.join()
        assert is_russian(_("Untitled"))
    assert heard == [_("Untitled")] == ["Untitled"]


def test_the_command_line_reports_in_the_language_asked_for(tmp_path, capsys):
    save_game(secret_pair("air", "seed")[0], game := tmp_path / "game.hexw")
    assert main(["export", str(game), str(tmp_path / "turn.md"), "--language", "ru"]) == 0
    assert is_russian((tmp_path / "turn.md").read_text("utf-8"))
    assert capsys.readouterr().out.startswith("Wrote")
    (orders := tmp_path / "dice.orders").write_text("gm dice d6")
    for more in (["--language", "ru"], []):
        assert main(["play", str(game), str(orders), *more]) == 0
        assert is_russian(capsys.readouterr().out) == bool(more)


@pytest.mark.parametrize("bold", [False, True])
def test_the_maps_font_has_every_languages_letters(bold):
    font = QRawFont.fromFont(fonts.font(12, bold=bold))
    assert font.familyName() == "Roboto"
    assert [c for c in "őűŐŰёЁйъäöåáéíóúü„”«»№−×…" if not font.supportsCharacter(ord(c))] == []
