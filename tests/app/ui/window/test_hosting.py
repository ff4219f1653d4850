"""Inviting players from the window. Whatever is chosen, it listens on loopback alone."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from hexwright.host import LOOPBACK, networks, server
from hexwright.ui.dialogs.export.publish_dialog import PublishDialog
from hexwright.ui.window.hosting import places
from hexwright_engine.errors import FileError, HexwrightError
from hexwright_engine.files import formats
from hexwright_engine.files.gamefile.working_copy import WorkingCopy
from hexwright_engine.session.seats import PUBLIC_SEAT, Seat
from hexwright_engine.session.turn_report import build_report
from support.discord import discord_stand_in
from support.hosting import Visitor, saved, shipped

LEAD, TWO = Seat("blue", "Lead"), Seat("blue", "Two")
WIFI = "192.168.1.20"


@pytest.fixture(autouse=True)
def asked_addresses(monkeypatch):
    """The addresses that the window asks to listen on. It gets a free port on loopback."""
    asked, listen = [], server._listen

    def listen_on_loopback(address, port):
        asked.append(address)
        if port == 9999:
            raise HexwrightError("Port 9999 is in use")
        return listen(LOOPBACK, 0)

    monkeypatch.setattr(server, "_listen", listen_on_loopback)
    monkeypatch.setattr(networks, "local_addresses", lambda: {WIFI: "Wi-Fi"})
    return asked


class Club:
    """A window that hosts, and its players' requests, which need the window to keep running."""

    def __init__(self, gm):
        self.gm, self.commands = gm, gm.ui.hosting_commands
        self.dialog, self.hosting = self.commands.dialog, self.commands.hosting
        self.pool = ThreadPoolExecutor(1)

    def visitor(self, seat):
        host = self.hosting.host
        return Visitor(host.link(seat, host.url(LOOPBACK)))

    def wait_for(self, request):
        self.gm.qtbot.waitUntil(request.done, timeout=30_000)
        return request.result()

    def order(self, seat, text):
        return self.wait_for(self.pool.submit(self.visitor(seat).order, text))

    def rows(self):
        items = map(self.dialog.seats.topLevelItem, range(self.dialog.seats.topLevelItemCount()))
        return {item.text(0): (item.text(1), item.text(2)) for item in items}

    def back_to_the_game(self):
        self.gm.push("Back to the game", self.dialog)


@pytest.fixture
def club(gm, tmp_path):
    session = shipped("2-harbour-strike")
    session.state = replace(session.state, seating="gm")
    gm.document.load(session, saved(session, tmp_path))
    gm.keys("F5", "Ctrl+I")
    club = Club(gm)
    yield club
    club.hosting.stop()
    club.pool.shutdown()


def test_the_host_is_not_loaded_with_a_map():
    code = "import sys, hexwright.ui.window.map_ui; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"uvicorn", "starlette", "segno", "urllib3", "ifaddr"} & set(loaded)


def test_an_unsaved_game_is_saved_first(gm, tmp_path):
    gm.load(shipped("2-harbour-strike"))
    gm.expect_message("Cancel")
    gm.keys("Ctrl+I")
    assert gm.ui.hosting_commands.running() is None
    gm.expect_message("Save as…")
    gm.expect_file(tmp_path / "club.hexw")
    gm.keys("Ctrl+I")
    assert gm.ui.hosting_commands.running()[0] == tmp_path / "club.hexw"
    assert "club.hexw" in gm.ui.status_bar.currentMessage()
    assert not gm.ui.status_bar.usage_label.text()


def test_it_listens_on_this_computer_until_the_network_is_chosen(club, asked_addresses, qtbot):
    gm, dialog, card = club.gm, club.dialog, club.dialog.card
    assert asked_addresses == [LOOPBACK]
    assert "Only programs on this computer" in dialog.reach.text()
    assert not card.code.isVisible()
    token = card.link.text().split("#")[1]
    gm.choose(dialog.network, f"The local network: {WIFI} (Wi-Fi)")
    qtbot.waitUntil(card.code.isVisible)
    assert asked_addresses == [LOOPBACK, WIFI]
    assert "Anyone on this network" in dialog.reach.text()
    gm.push("Copy the link", dialog)
    assert QGuiApplication.clipboard().text() == f"http://{WIFI}:{club.hosting.host.port}/#{token}"
    gm.push("Stop hosting", dialog)
    assert not dialog.isVisible()
    assert not club.commands.status_button.isVisible()
    gm.keys("Ctrl+I")
    qtbot.waitUntil(lambda: len(asked_addresses) == 3)
    assert asked_addresses[-1] == LOOPBACK


def test_a_port_in_use_is_named_and_another_can_be_chosen(club, qtbot):
    club.gm.type_in(club.dialog.port, 9999)
    qtbot.waitUntil(lambda: "in use" in club.dialog.reach.text())
    assert not club.dialog.card.link.text()
    club.gm.type_in(club.dialog.port, 9998)
    qtbot.waitUntil(lambda: bool(club.dialog.card.link.text()))


def test_a_public_address_changes_the_links(club):
    club.gm.type_in(club.dialog.url, "example.org")
    assert "Write the public address" in club.dialog.problem.text()
    club.gm.type_in(club.dialog.url, "https://example.org/game")
    assert club.dialog.card.link.text().startswith("https://example.org/game/#")


def test_an_order_is_stored_and_shown_and_the_gm_can_act_for_anyone(club, qtbot):
    assert club.rows()["Lead"] == ("Not connected", "Awaited")
    assert club.order(LEAD, "done Lead").status == 200
    assert club.gm.storage.has_working_copy
    qtbot.waitUntil(lambda: club.rows()["Lead"] == ("Connected", "Handed in"))
    assert club.commands.status_button.text().endswith(": 1")
    assert club.visitor(TWO).state()["your_turn"]
    club.back_to_the_game()
    before = club.visitor(TWO).state()["revision"]
    club.gm.give("done Two")
    assert club.visitor(TWO).state()["revision"] != before


def test_an_order_that_cannot_be_stored_is_refused(club, monkeypatch):
    def fail(*_arguments):
        raise FileError("The disk is full.")

    monkeypatch.setattr(WorkingCopy, "update", fail)
    assert club.order(LEAD, "done Lead").status == 503
    assert club.gm.editor.session.head == 0


def test_an_order_waits_while_a_dialog_is_open(club, qtbot):
    def keep_open(dialog):
        requests.append(club.pool.submit(club.visitor(LEAD).order, "done Lead"))
        qtbot.waitUntil(lambda: bool(club.hosting._owner.queue._waiting))
        qtbot.wait(150)
        assert club.gm.editor.session.head == 0
        assert "orders are waiting" in club.commands.status_button.text()
        dialog.reject()

    requests = []
    club.back_to_the_game()
    club.gm.expect(QDialog, keep_open)
    club.gm.keys("Ctrl+,")
    assert club.wait_for(requests[0]).status == 200
    assert "Players connected" in club.commands.status_button.text()


def test_hosting_that_a_crash_ended_is_offered_again(club, asked_addresses, monkeypatch, qtbot):
    gm = club.gm
    gm.choose(club.dialog.network, f"The local network: {WIFI} (Wi-Fi)")
    qtbot.waitUntil(club.dialog.card.code.isVisible)
    path, place = club.commands.running()
    with monkeypatch.context() as crash:
        crash.setattr(places, "forget", lambda _path: None)
        gm.document.close()
    gm.expect_message("Host it again")
    gm.document.load(formats.open_game(path), path)
    qtbot.waitUntil(lambda: asked_addresses == [LOOPBACK, WIFI, WIFI])
    assert club.commands.running() == (path, place)

    gm.document.load(formats.open_game(path), path)
    qtbot.wait(50)
    assert (places.remembered(path), club.commands.running()) == (None, None)


def test_a_link_is_revoked_and_reissued(club):
    old = club.visitor(TWO)
    QTest.keyClick(club.dialog.seats, Qt.Key.Key_Down)
    club.gm.expect_message("Revoke")
    club.gm.push("Revoke", club.dialog)
    assert club.rows()["Two"][0] == "Revoked"
    club.gm.push("New link", club.dialog)
    assert old.get("api/view").status == 401
    assert Visitor(club.dialog.card.link.text()).state()["seat"]["name"] == "Two"


def test_the_gms_undo_is_announced_and_goes_on_backwards(club):
    gm, start = club.gm, club.gm.state
    club.wait_for(club.pool.submit(club.visitor(TWO).change, "api/page/story", text="Ready."))
    club.order(LEAD, "done Lead")
    club.back_to_the_game()
    gm.keys("Ctrl+Z")
    assert club.visitor(LEAD).state()["your_turn"]
    rows = club.visitor(TWO).ask("history")["rows"]
    assert any(row["taken_back"] for row in rows)
    gm.keys("Ctrl+Z", "Ctrl+Z")
    assert (gm.editor.session.effective_steps(), gm.state) == ([], start)
    assert gm.editor.session.head == 4


def test_a_story_reaches_the_gm_who_passes_it_on(club):
    def add_stories(dialog):
        assert "dawn" not in dialog.report.toPlainText()
        for _time in range(2):
            gm.push("Add the players' stories", dialog)
        assert dialog.report.toPlainText().count("Lead: We fly at dawn.") == 1
        dialog.reject()

    gm, visitor = club.gm, club.visitor(LEAD)
    club.back_to_the_game()
    club.wait_for(club.pool.submit(visitor.change, "api/page/story", text="We fly at dawn."))
    assert gm.notice == "A line of story from Lead: We fly at dawn."
    assert "We fly at dawn." in "".join(gm.history)
    reports = {who: str(build_report(gm.editor.session, who)) for who in ("gm", "red", "public")}
    assert [who for who, text in reports.items() if "dawn" in text] == ["gm"]
    gm.expect(PublishDialog, add_stories)
    gm.keys("Ctrl+Shift+E")


def test_a_hotseat_player_cannot_see_the_links(club):
    club.gm.ui.seat_controller.set_seating("hotseat")
    club.gm.view_state.take_seat(LEAD)
    assert not club.dialog.isVisible()
    assert not club.commands.status_button.isEnabled()
    assert not club.gm.window.menus.actions["invite"].isEnabled()
    assert club.order(TWO, "done Two").status == 200


def test_with_no_gm_only_the_players_are_listed_and_the_turn_goes_on_by_itself(gm, tmp_path):
    gm.document.load(session := shipped("2-harbour-strike"), saved(session, tmp_path))
    gm.keys("Ctrl+I")
    club = Club(gm)
    assert list(club.rows()) == ["Lead", "Two", "The public, or a TV"]
    club.order(LEAD, "done Lead")
    club.order(TWO, "done Two")
    assert gm.view_state.view.turn == 2
    assert club.rows()["Lead"][1] == "Awaited"


def test_the_tv_shows_the_public_map(club):
    club.gm.push("Show the public map on a TV", club.dialog)
    assert club.gm.ui.second_screen.viewer == PUBLIC_SEAT.viewer


def test_hosting_outlives_a_change_of_language_and_ends_with_the_game(club, qtbot):
    token, host = club.visitor(LEAD).address.fragment, club.hosting.host
    club.gm.finish()
    club.gm.window.rebuild()
    windows = (each for each in QApplication.topLevelWidgets() if hasattr(each, "map_ui"))
    [window] = [each for each in windows if each.isVisible()]
    hosting = window.map_ui.hosting_commands.hosting
    qtbot.waitUntil(lambda: hosting.host is not None)
    assert host.join(0)
    assert Visitor(hosting.link(LEAD)).address.fragment == token
    host = hosting.host
    window.close()
    assert host.join(10)
    club.hosting = hosting


def test_the_webhook_is_checked_and_then_told_who_is_awaited(club):
    club.gm.type_in(club.dialog.webhook, "nonsense")
    assert "not the address of a Discord webhook" in club.dialog.problem.text()
    with discord_stand_in() as discord:
        club.gm.type_in(club.dialog.webhook, discord.address)
        assert discord.next_post().text == "Turn 1. Your turn: Lead, Two"
        assert not club.dialog.problem.isVisible()
        club.order(LEAD, "done Lead")
        assert discord.next_post().text == "Turn 1. Your turn: Two"
        club.hosting.stop()
