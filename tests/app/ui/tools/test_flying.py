"""Flying with the mouse and the keys. P2 starts in D6, heading south at altitude 3 and speed 5."""

import pytest

from support.window.driver import SHIFT
from support.window.editing import start_from, steps, value


@pytest.fixture
def pilot(gm, examples):
    start_from(gm, examples / "air-turn.toml")
    gm.keys("F5")
    gm.click("D6")
    return gm


def hand_in(gm):
    gm.push("Hand in for Blue")
    return gm.place_of("P2")


def test_a_cell_and_a_facing_make_one_order(pilot):
    with steps(pilot, 1):
        pilot.click("F10")
        pilot.click(pilot.beside("F10", 2))
    assert pilot.ui.turn_strip.units_without_orders() == ["P1"]
    assert (hand_in(pilot), value(pilot, "P2", "facing")) == ("F10", 2)


def test_the_keys_dial_the_speed_and_pick_the_facing(pilot):
    pilot.keys("Right")
    pilot.click("F10")
    pilot.keys("4")
    assert hand_in(pilot) == "F10"
    assert (value(pilot, "P2", "facing"), value(pilot, "P2", "speed")) == (4, 6)


def test_a_cell_out_of_reach_says_why_and_takes_no_order(pilot):
    with steps(pilot, 0):
        pilot.click("P20")
    assert "out of reach" in pilot.card
    assert "hexes away" in pilot.card


def test_a_waypoint_bends_the_path(pilot):
    pilot.click("P20", modifier=SHIFT)
    assert "No legal path" in pilot.notice
    pilot.click("D9", modifier=SHIFT)
    pilot.keys("Backspace")
    pilot.click("E8", modifier=SHIFT)
    pilot.click("F10")
    pilot.keys("Return")
    assert hand_in(pilot) == "F10"
    assert pilot.cell("E8") in pilot.state.trails["P2"].cells


def test_escape_goes_back_one_stage_at_a_time(pilot):
    with steps(pilot, 0):
        pilot.click("F10")
        assert "Click a facing" in pilot.card
        pilot.keys("Escape")
        assert "Click a facing" not in pilot.card
        assert pilot.view_state.selection
        pilot.keys("Escape")
    assert not pilot.view_state.selection


def test_a_move_tried_while_editing_starts_no_game(pilot):
    pilot.keys("F5", "F")
    with steps(pilot, 1):
        pilot.click("F10")
        pilot.keys("E", "Return")
    assert (pilot.place_of("P2"), value(pilot, "P2", "facing")) == ("F10", 4)
    assert not pilot.state.started


@pytest.mark.parametrize(("speed", "warning"), [(5, "%"), (9, "destroy")])
def test_a_risky_or_fatal_path_is_marked(pilot, speed, warning):
    pilot.keys("F5", "G")
    pilot.click("A1")
    assert pilot.state.board.terrain[pilot.cell("D9")] == "forest"
    editors = pilot.show_panel(pilot.docks.inspector).form.editors
    pilot.choose(editors["type"], "fighter")
    pilot.type_in(editors["altitude"], 2)
    pilot.type_in(editors["speed"], speed)
    pilot.keys("F5")
    pilot.canvas.setFocus()
    pilot.keys("Down")
    pilot.hover(f"D{5 + speed}")
    assert warning in pilot.card


def test_a_typed_order_flies_too(pilot):
    pilot.type_in(pilot.show_panel(pilot.docks.history).line, "P2 fly F10 facing 3")
    assert hand_in(pilot) == "F10"


def test_an_aircraft_whose_turn_it_is_not_says_so(pilot):
    pilot.keys("Escape")
    pilot.click("L16")
    with steps(pilot, 0):
        pilot.click("H13")
        pilot.keys("Return")
    assert pilot.notice
