import multiprocessing

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from hexwright.ui.dialogs.replay import ReplayDialog
from hexwright.ui.dialogs.simulation.dialog import SimulationDialog
from hexwright_engine.files.formats import open_game


def click_row(table, row):
    spot = table.visualItemRect(table.topLevelItem(row)).center()
    QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=spot)


def test_it_runs_until_stopped_and_any_game_replays_and_saves(gm, qtbot, examples, tmp_path):
    gm.open(examples / "air-turn.toml")
    gm.give("done blue")
    before, ends = gm.state, []

    def watch(replay):
        ends.append(replay.slider.maximum() and replay._moments[-1].view)
        gm.push("Close", replay)

    def simulate(dialog):
        assert dialog.origin.currentText() == "The present position"
        gm.choose(dialog.origin, "The start")
        empty = dialog.heat_map.grab().toImage()
        gm.push("Simulate", dialog)
        qtbot.waitUntil(lambda: dialog.games.topLevelItemCount() >= 2, timeout=60_000)
        gm.push("Stop", dialog)
        summary = dialog.summary
        assert not multiprocessing.active_children()
        assert not summary.position.started
        assert dialog.status.text() == f"Games played: {len(summary.games)} of 200."
        assert dialog.wins.topLevelItem(0).text(1).startswith(f"{summary.wins['blue'].rate:.0%} (")

        hottest = dialog.heat_map.frame.centre(summary.deaths().most_common(1)[0][0]).toPoint()
        assert dialog.heat_map.grab().toImage().pixel(hottest) != empty.pixel(hottest)
        click_row(dialog.survival, list(summary.survival).index("M2"))
        assert dialog.heat_map.deaths == summary.deaths(unit="M2") != summary.deaths()

        dialog.tabs.setCurrentIndex(1)
        click_row(dialog.games, 1)
        gm.expect(ReplayDialog, watch)
        gm.push("Replay this game…", dialog)
        gm.expect_file(tmp_path / "second.hexw")
        gm.push("Save this game…", dialog)
        for end in (ends[0], open_game(tmp_path / "second.hexw").state):
            wrecks = {(u.id,): u.at for u in end.units.values() if u.values.get("destroyed")}
            assert wrecks == {each.units: each.at for each in summary.games[1].casualties}
            assert end.turn == summary.games[1].turns

        gm.push("Simulate", dialog)
        qtbot.waitUntil(lambda: bool(multiprocessing.active_children()))
        gm.push("Close", dialog)

    gm.expect(SimulationDialog, simulate)
    gm.keys("F7")
    assert not multiprocessing.active_children()
    assert gm.state is before


def test_a_player_cannot_learn_secrets_by_it(gm, examples):
    gm.open(examples / "air-turn.toml")
    gm.view_state.set_viewer("blue")
    gm.keys("F7")
    assert "shows every secret" in gm.notice
