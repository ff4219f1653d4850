"""A game that only the tests know gets all that the window offers, by mouse and keys."""

import json
import random

import pytest
from PySide6.QtGui import QImage

from hexwright.cli import entry_point
from hexwright.ui.dialogs.house_rules.dialog import HouseRulesDialog
from hexwright.ui.dialogs.type_editor.dialog import TypeEditorDialog
from hexwright_engine.files.formats import open_game
from hexwright_engine.ruleset import registry
from support.games import random_play
from support.games.lanterns import RULES
from support.paths import DATA
from support.window.exporting import export
from support.window.publishing import publish, with_secrets

NIGHT = DATA / "lanterns.toml"


@pytest.fixture(autouse=True)
def lanterns():
    with registry.temporarily_registered(RULES):
        yield


@pytest.fixture
def night(lanterns, gm):
    gm.open(NIGHT)
    gm.keys("F5")
    return gm


def test_moves_and_attacks_are_previewed_and_given_on_the_map(night):
    night.click("C4")
    assert "dial" not in night.ui.tools.current.usage
    night.hover("C1")
    assert "It walks up to 2 cells" in night.card
    night.hover("C6")
    assert "A walk to C6" in night.card
    night.click("C6")
    assert night.place_of("Wren") == "C6"

    night.keys("Escape")
    night.click("C7")  # Fox can still walk, and can tag as well.
    night.hover("C6")
    assert "A tag needs 1 on a d6" in night.card
    night.click("C6")
    assert "Wren" not in night.state.units
    assert any("Fox tags Wren." in line for line in night.history)
    assert night.editor.session.rules.result(night.view_state.view).winners == ("red",)


def test_hotseat_keeps_each_side_in_the_dark(night):
    seats = night.ui.top_bar.seats
    night.choose(seats.seating, "Hotseat, with a GM")
    night.push("Pass to Blue")
    night.choose_seat("Blue")
    assert set(night.view_state.render_model.counters_by_unit) == {"Wren"}
    night.drag("C4", "C5")
    assert set(night.view_state.render_model.counters_by_unit) == {"Wren", "Fox"}
    night.push("Hand in for Blue")
    night.settle()
    assert night.ui.curtain.isVisible()
    night.choose_seat("Red")
    assert not any("walks" in line for line in night.history)  # Wren came out of the dark.
    night.drag("J1", "J4")
    assert night.place_of("Owl") == "J4"
    night.push("Hand in for Red")
    night.choose(seats.seat, "Blue")
    night.choose_seat("Blue")
    assert night.state.turn == 2
    assert not any("Owl" in line for line in night.history)
    night.type_in(night.docks.history.line, "Wren tag Owl")
    assert night.notice == "No unit “Owl” is known."


def test_it_is_exported_for_each_reader(night, tmp_path):
    night.drag("C4", "C5")
    one = publish(night, tmp_path / "one", with_secrets(night))
    night.drag("J1", "J4")
    two = publish(night, tmp_path / "two", with_secrets(night))
    assert (one["Blue.png"], one["Blue.bbcode"]) == (two["Blue.png"], two["Blue.bbcode"])
    assert one["Red.png"] != two["Red.png"]
    assert b"Wren walks to C5." in two["Blue.bbcode"]
    assert b"Owl walks to J4." in two["Red.bbcode"]
    assert b"Owl" not in two["Blue.bbcode"] + two["public.bbcode"]
    assert QImage.fromData(export(night, tmp_path / "map.png", picture_width=400)).width() == 400


@pytest.mark.parametrize("suffix", [".hexw", ".toml"])
def test_it_is_saved_and_opened_in_mid_turn(night, tmp_path, suffix, capsys):
    night.drag("C4", "C5")
    night.give("done blue")
    path, before = tmp_path / f"saved{suffix}", night.state
    night.save_as(path)
    night.keys("Ctrl+W")
    night.open(path)
    assert (night.state.units, night.state.play) == (before.units, {"done": ["blue"]})
    assert entry_point.main(["show", str(path), "--as", "blue", "--json"]) == 0
    assert [each["id"] for each in json.loads(capsys.readouterr().out)["scouts"]] == ["Fox", "Wren"]


def test_it_has_house_rules_a_library_and_a_workshop(night):
    def brighten(dialog):
        assert list(dialog.form.rows) == ["tag_on", "lamps.oil.reach"]
        night.type_in(dialog.form.rows["lamps.oil.reach"].editor, 9, enter=False)
        night.push("Apply, and edit types and lists…", dialog)

    def look(workshop):
        assert [workshop.tabs.tabText(n) for n in range(2)] == ["Scout", "Lamps"]
        night.push("Close", workshop)

    night.expect(HouseRulesDialog, brighten)
    night.expect(TypeEditorDialog, look)
    night.keys("Ctrl+,")
    assert "Owl" in night.editor.session.view("blue").units
    night.keys("F5")
    night.take_from_library("Scout", "blue")
    night.click("A1")
    assert night.place_of("S1") == "A1"


def test_random_play(tmp_path):
    random_play.play_at_random(open_game(NIGHT), random.Random(1), tmp_path)


def test_a_rule_set_cannot_take_anothers_names():
    with pytest.raises(ValueError, match="scout"), registry.temporarily_registered(RULES):
        pass
