"""The card that edits a unit: its loadout, what it folds away, and making a type of it."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QSpinBox

from hexwright_engine.ruleset.edits import setup_edits
from hexwright_engine.session.session import Session
from support.window.editing import MARKUP, reopened, steps, value


@pytest.fixture
def air(gm):
    gm.load(Session(setup_edits.new_map("air")))
    gm.view_state.set_playing(False)
    return gm


def place(gm, name, side, cell="C3"):
    gm.take_from_library(name, side)
    gm.click(cell)
    return gm.show_panel(gm.docks.inspector).form.editors


def visible(editors):
    return {key for key, editor in editors.items() if editor.isVisible()}


def test_a_new_design_opens_its_card_and_is_loaded_from_the_libraries(air, tmp_path):
    air.take_from_library("Aircraft", "blue")
    air.click("C3")
    assert air.docks.inspector.isVisible()
    stores = air.docks.inspector.form.editors["stores"]
    assert stores.room.text() == "0 of 8 hardpoints"
    with steps(air, 2):
        air.choose(stores.add, "ship killer")
        assert air.window.focusWidget() is stores.count_box("ship-killer")
        air.type_in(QApplication.focusWidget(), 3)
    assert stores.room.text() == "3 of 8 hardpoints"
    again = reopened(air, tmp_path)
    assert again.units["P1"].values["stores"] == {"ship-killer": 3}
    assert list(again.tables["stores"]) == ["ship-killer"]


def test_a_loadout_cannot_outgrow_the_hardpoints(air):
    stores = place(air, "Kestrel", "red")["stores"]
    assert (stores.room.text(), stores.add.isEnabled()) == ("4 of 4 hardpoints", False)
    with steps(air, 0):
        air.type_in(stores.count_box("heat-seeker"), 5)
    assert "than it has hardpoints (4)" in air.notice
    assert stores.count_box("heat-seeker").value() == 4
    with steps(air, 1):
        air.type_in(stores.count_box("heat-seeker"), 0)
    assert (value(air, "K1", "stores"), stores.add.isEnabled()) == ({}, True)


def test_rare_values_are_folded_and_those_that_do_not_apply_are_not_shown(air):
    editors = place(air, "Kestrel", "blue")
    assert {"stores", "speeds", "luck"} <= visible(editors)
    assert not {"arrives", "id", "task"} & visible(editors)
    air.push("More values", air.docks.inspector)
    assert editors["arrives"].focusProxy().text() == "at the start"
    assert {"arrives", "id"} <= visible(editors)
    assert not {"used", "task"} & visible(editors)

    editors = place(air, "SA-6", "red", "E5")
    assert "arrives" in visible(editors)
    assert not {"shots", "speed", "place_within"} & visible(editors)
    air.type_in(editors["route"], "E6")
    assert "speed" in visible(editors)


def test_speed_and_altitude_follow_their_limits_but_are_not_typed_beyond_them(air):
    editors = place(air, "F-4", "blue")
    air.type_in(editors["speed"], 14)
    air.type_in(editors["speeds"].findChildren(QSpinBox)[1], 9)
    assert value(air, "P1", "speed") == 9
    with steps(air, 0):
        air.type_in(editors["speed"], 10)
    with steps(air, 1):
        air.choose(editors["type"], "Mi-24")
    assert [value(air, "P1", key) for key in ("speed", "altitude", "stores")] == [
        3,
        4,
        {"wire-missile": 2, "rocket-pod": 2},
    ]


def test_a_design_becomes_a_type_that_any_side_can_fly(air):
    editors, saver = place(air, "Kestrel", "blue"), air.docks.inspector.type_saver
    assert not saver.isVisible()
    air.type_in(editors["radar"], 9)
    air.type_in(editors["stores"].count_box("heat-seeker"), 8)
    air.type_in(saver.name, "kestrel")
    assert "already used" in air.notice
    assert saver.name.text() == "kestrel"
    with steps(air, 1):
        air.type_in(saver.name, MARKUP)
    assert not saver.isVisible()
    assert (air.state.units["P1"].type, value(air, "P1", "stores")) == (MARKUP, {"heat-seeker": 8})
    place(air, MARKUP, "red", "E5")
    assert (value(air, "U2", "radar"), value(air, "U2", "stores")) == (9, {"heat-seeker": 4})


def test_a_units_values_are_given_to_its_whole_type(air):
    place(air, "Kestrel", "red", "E5")
    air.type_in(place(air, "Kestrel", "red")["radar"], 9)
    assert value(air, "K1", "radar") == 5
    air.docks.inspector.type_saver.name.setFocus()
    with steps(air, 1):
        air.keys("Tab", "Tab", "Space")
    assert value(air, "K1", "radar") == 9
    assert "radar" not in air.state.units["K2"].values


def test_the_closed_list_of_weapons_adds_none(air):
    add = place(air, "Kestrel", "blue")["stores"].add
    with steps(air, 0):
        QTest.keyClicks(add, "b")
        QTest.keyClick(add, Qt.Key.Key_Down)
    assert add.view().isVisible()
    add.hidePopup()
