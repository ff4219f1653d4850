"""A campaign's battles, fought in the window as a skirmish and as an air mission."""

import threading

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QProgressDialog

from hexwright.ui.dialogs.export.file_names import default_stem
from hexwright.ui.dialogs.replay import ReplayDialog
from hexwright.ui.widgets.order_choices import ChoiceDialog
from hexwright_engine.model.selection import Selection
from hexwright_engine.ruleset.edits import setup_edits
from hexwright_engine.session import autoplay, battles
from support.games.builders import play
from support.games.campaigns import armies, front, owner
from support.games.nested_battles import stage_battle, two_fronts
from support.window.campaign import drop_down, show_overview, start_playing
from support.window.playing import answer, pick, text_of


def troops(state, side):
    fighting = ("aircraft", "character")
    return [u.id for u in state.sorted_units() if u.side == side and u.kind in fighting]


@pytest.mark.parametrize(
    ("rules", "ready"), [("Skirmish", "Build the defences"), ("Air combat", "Red is ready")]
)
def test_a_conquest_is_fought_across_two_sittings_and_takes_the_hex(gm, tmp_path, rules, ready):
    start_playing(gm, front(2, 1, bases={"red": "E5:1"}, options={"step_through": False}))
    gm.click("E4")
    gm.click("E5")
    pick(gm, "Conquest")
    gm.push("Hand in for Blue")
    gm.push("Hand in for Red")
    drop_down(gm, show_overview(gm, "Battles"), "Fight it here", rules)
    assert (gm.editor.session.rules.name, gm.view_state.playing) == (rules, False)
    assert "Red places the defences" in gm.ui.battle_bar.hint.text()

    # The GM leaves four against one, so that it is short and does not hang on the dice.
    spare = *troops(gm.state, "blue")[4:], *troops(gm.state, "red")[:-1]
    gm.view_state.select(Selection.of(*spare))
    gm.keys("Del", "F5")
    assert len(troops(gm.state, "red")) == 1
    [defence] = [u for u in gm.state.units.values() if u.kind in ("aa", "defence")]
    grid = gm.state.board.grid
    taken = {unit.at for unit in gm.state.units.values()}
    place = next(grid.name(cell) for cell in grid.neighbours(defence.at) if cell not in taken)
    if defence.kind == "aa":
        gm.click(grid.name(defence.at))
        gm.click(place)
    else:
        gm.drag(grid.name(defence.at), place)
    assert gm.place_of(defence.id) == place
    gm.push(ready)
    gm.give("gm control red bot", "done gm")
    gm.give(f"gm set {troops(gm.state, 'blue')[-1]} destroyed yes")
    half_way = gm.state
    gm.save_as(tmp_path / "war.hexw")
    gm.keys("Ctrl+W")

    gm.open(tmp_path / "war.hexw")
    assert f"{rules}: under way" in text_of(show_overview(gm, "Battles"))
    gm.push("Go to the battle")
    assert gm.state == half_way
    assert not gm.storage.modified
    assert default_stem(gm.document) == "war 1 Conquest of E5"
    gm.expect(ChoiceDialog, lambda dialog: gm.push("Cancel", dialog))
    gm.push("Let bots fight it out")
    campaign = gm.editor.session
    assert (owner(campaign, "E5"), gm.storage.modified) == ("red", True)
    [battle] = campaign.battles.values()
    blues, reds = battles.battle_result(battle).losses
    assert 0 < blues < 75
    assert reds == 100
    answer(gm)
    gm.push("Result…")
    left = 2 if blues < 25 else 1  # C24
    assert (owner(campaign, "E5"), armies(campaign, "blue")) == ("blue", f"E5:{left}")
    assert (armies(campaign, "red"), gm.state.turn) == ("", 2)

    def watch_battle(dialog):
        assert dialog.moment.view.rules == battle.state.rules
        assert dialog.slider.maximum() > 1
        dialog.reject()

    def watch_campaign(dialog):
        assert not dialog.battle.isVisible()
        dialog.slider.setValue(dialog.slider.maximum())
        gm.push("Replay this battle…", dialog)
        dialog.reject()

    gm.expect(ReplayDialog, watch_campaign)
    gm.expect(ReplayDialog, watch_battle)
    gm.keys("Ctrl+Shift+R")


def test_the_gm_can_change_a_result_undo_it_and_discard_the_battle(gm, tmp_path):
    campaign = two_fronts()
    key, battle = stage_battle(campaign)
    play(battle, "gm dice d6")
    start_playing(gm, campaign)
    gm.push("Go to the battle")
    answer(gm, **{"losses.0": 40})
    gm.push("Enter the result…")
    assert armies(campaign, "blue") == "E5:1"
    assert "Turn 1: Conquest of E5" in text_of(show_overview(gm, "Battles"))
    gm.expect_file(tmp_path / "war.toml")
    said = gm.expect_message("Cancel")
    gm.keys("Ctrl+Shift+S")
    assert "1 battle" in said[0]
    assert not (tmp_path / "war.toml").exists()
    gm.keys("Ctrl+Z")
    assert "under way" in text_of(show_overview(gm, "Battles"))
    gm.expect_message("Discard")
    drop_down(gm, show_overview(gm, "Battles"), "More", "Discard")
    assert key not in campaign.battles


def test_cancelling_the_bots_changes_nothing(gm, monkeypatch):
    campaign, cancelled, play_out = two_fronts(), threading.Event(), autoplay.play_out
    key, battle = stage_battle(campaign)
    start_playing(gm, campaign)

    def slowly(session):
        for step in play_out(session):
            cancelled.wait(10)
            yield step

    def cancel():
        if isinstance(dialog := QApplication.activeModalWidget(), QProgressDialog):
            gm.push("Cancel", dialog)
            cancelled.set()

    monkeypatch.setattr(autoplay, "play_out", slowly)
    timer = QTimer(interval=20, timeout=cancel)
    timer.start()
    drop_down(gm, show_overview(gm, "Battles"), "More", "Let bots")
    timer.stop()
    assert cancelled.is_set()
    assert (campaign.battles[key], battle.head, gm.storage.modified) == (battle, 0, False)


def test_hotseat_players_reach_only_their_own_battle_and_only_through_the_curtain(gm):
    campaign = two_fronts(seating="hotseat")
    _key, battle = stage_battle(campaign)
    play(battle, "gm dice d6")
    gm.load(campaign)
    gm.choose_seat("Green")
    assert "under way" not in text_of(show_overview(gm, "Battles"))
    gm.load(campaign)
    gm.choose_seat("Blue")
    gm.push("Go to the battle", show_overview(gm, "Battles"))
    assert gm.view_state.is_curtain_down
    gm.choose_seat("Blue")
    assert set(gm.view_state.view.units) < set(battle.state.units)
    assert not gm.ui.battle_bar.result.isVisible()
    assert not gm.ui.battle_bar.bots.isVisible()
    # Even if the campaign has no seats of its own, and so would open in the GM's view.
    campaign.edit(setup_edits.set_seating(campaign.state, "gm"))
    gm.push("← Back to the campaign")
    assert (gm.editor.session, gm.view_state.is_curtain_down) == (campaign, True)
    assert gm.view_state.view.viewer == "public"
