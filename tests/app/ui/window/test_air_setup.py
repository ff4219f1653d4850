"""Pilots, and setting an air battle up, in the window."""

from PySide6.QtWidgets import QPushButton, QSpinBox

from hexwright.ui.dialogs.house_rules.dialog import HouseRulesDialog
from hexwright.ui.widgets.order_choices import ChoiceDialog
from hexwright_engine.files.formats import save_game
from support.games.air_battles import mission, play_to_end


def test_the_defender_places_its_aa_with_two_clicks(gm):
    gm.load(mission(defences=1))
    gm.keys("F5")
    gm.click(gm.place_of("F1"))
    gm.click("M13")
    gm.push("Red is ready")
    assert gm.place_of("F1") == "M13"
    assert [each.who for each in gm.editor.session.rules.decisions(gm.state)] == ["blue"]


def test_a_told_fate_keeps_a_pilot_out_of_the_next_mission(gm, tmp_path):
    first = mission()
    for line in ("P2 eject roll 1", "P3 eject", "P4 eject"):
        first.order(line)
    play_to_end(first).order("gm fate P2 captured")
    save_game(first, tmp_path / "first.hexw")
    gm.load(mission())
    gm.expect_file(tmp_path / "first.hexw")
    gm.pick("Map", "Bring in the pilots of an earlier game…")
    pilots = gm.state.tables["pilots"]
    assert (pilots["blue 1"]["flies"], pilots["blue 1"]["missions"]) == (["P1"], 1)
    assert (pilots["blue 2"]["fate"], pilots["blue 2"].get("flies")) == ("captured", None)

    def name(dialog):
        gm.type_in(dialog.form.editors["name"], "Wren", enter=False)
        gm.push("OK", dialog)

    gm.keys("F5")
    page = gm.show_panel(gm.docks.overviews[0])
    [button] = [b for b in page.findChildren(QPushButton) if b.text() == "Name a pilot"]
    gm.expect(ChoiceDialog, name)
    button.menu().actions()[0].trigger()
    assert gm.state.tables["pilots"]["Wren"]["flies"] == ["P2"]


def test_a_critical_can_be_listed_more_than_once(gm):
    def steps(dialog):
        gm.type_in(dialog.search, "drawn from")
        spins = dialog.form.rows["critical_table"].editor.findChildren(QSpinBox)
        for spin, count in zip(spins, (0, 1, 3, 0), strict=True):
            gm.type_in(spin, count, enter=False)
            spin.interpretText()
        gm.push("OK", dialog)

    gm.load(mission())
    gm.expect(HouseRulesDialog, steps)
    gm.keys("Ctrl+,")
    assert gm.state.options["critical_table"] == ["manoeuvre", "radar", "radar", "radar"]
