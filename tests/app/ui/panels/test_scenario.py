"""Setting a game up in the Scenario panel."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hexwright.ui.dialogs.new_map import NewMapDialog
from hexwright_engine.files import formats
from hexwright_engine.ruleset.edits import setup_edits
from support.games.air_battles import mission
from support.window.driver import LEFT
from support.window.editing import steps

MARKUP = "<b>Al</b> & co"


def start(gm, rules):
    gm.load(formats.new_game(setup_edits.new_map(rules, columns=14, rows=10)))
    return gm.docks.scenario


def press(gm, button):
    QTest.mouseClick(button, LEFT)
    gm.settle()


def place(gm, name, *cells):
    gm.type_in(gm.docks.library.search, name)
    for cell in cells:
        gm.click(cell)
    gm.show_panel(gm.docks.scenario)


def add_goal(gm, text):
    menu = gm.docks.scenario.goals.menu
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text() == text).trigger()
    gm.settle()
    return gm.docks.scenario.goals.goals


def sentences(entries):
    return [row.sentence.text() for row in entries.rows]


def test_a_mission_is_built_by_following_the_next_step(gm, tmp_path):
    panel = start(gm, "air")
    gm.push("Next: Players")
    gm.type_in(QApplication.focusWidget(), f"Ann, {MARKUP}")
    assert panel.players.problems.text() == f"Still without a unit: Ann, {MARKUP}."
    gm.push("Next: Players")
    place(gm, "Kestrel", "B3", "B5")
    assert panel.summary.text() == "Not ready yet"
    gm.push("Next: Forces")
    place(gm, "Convoy", "K4")
    assert panel.summary.text() == "Ready to play"
    goals = add_goal(gm, "Destroy")
    gm.click("B3")
    assert gm.notice == "Ann (1) cannot be picked for this."
    gm.click("K4")
    assert sentences(goals) == ["Destroy Convoy (3)."]
    gm.push("Next: Briefing")
    gm.type_in(QApplication.focusWidget(), "Stop <the> convoy.", enter=False)
    gm.push("Play", panel)

    assert gm.view_state.playing
    formats.save_game(gm.editor.session, tmp_path / "made.toml")
    made = formats.open_game(tmp_path / "made.toml").state
    assert [(each.name, each.units) for each in made.players] == [
        ("Ann", ("P1",)),
        (MARKUP, ("P2",)),
    ]
    assert {made.units[name].values["facing"] for name in ("P1", "P2")} <= {2, 3}
    assert made.sides[0].briefing == "Stop <the> convoy."
    assert list(made.tables["goals"].values()) == [{"side": "blue", "units": ["T3"]}]


def test_the_unit_goes_to_the_player_whose_button_was_pressed(gm):
    panel = start(gm, "air")
    gm.type_in(panel.players.names, "Ann, Bob")
    press(gm, panel.players.rows[2].place)
    place(gm, "Kestrel", "B3", "B5", "B7")
    assert [player.units for player in gm.state.players] == [("P2",), ("P1",)]


def test_placing_says_what_comes_next(gm):
    panel = start(gm, "air")
    gm.type_in(panel.players.names, "Ann")
    press(gm, panel.players.rows[1].place)
    place(gm, "Kestrel", "B3")
    assert gm.notice == "That is Ann's. Red has no units yet: choose that side under Units."
    gm.push("Next: Forces")
    place(gm, "Convoy", "K4")
    assert gm.notice == "To make it move, give it a route under Inspector."


def test_an_escort_is_given_friends_and_an_interceptor_enemies(gm):
    start(gm, "air")
    for name, side, cell in (
        ("Kestrel", "blue", "B3"),
        ("Convoy", "red", "K4"),
        ("Kestrel", "red", "K8"),
    ):
        gm.take_from_library(name, side)
        gm.click(cell)
    ids = {gm.state.board.grid.name(unit.at): unit.id for unit in gm.state.units.values()}
    editors = gm.show_panel(gm.docks.inspector).form.editors

    def picked(*cells):
        for cell in cells:
            gm.click(cell)
        return gm.state.units[ids["K8"]].values.get("task_units") or []

    press(gm, editors["task_units"].pick_button)
    assert picked("B3", "K8", "K4") == [ids["B3"]]
    assert "With the task Escort, pick its friends." in gm.notice
    gm.choose(editors["task"], "Escort")
    assert picked("B3", "K8", "K4", "B3") == [ids["K4"]]


def test_problems_that_do_not_fit_are_counted(gm):
    panel = start(gm, "campaign")
    gm.type_in(panel.players.names, "Ann, Bob, Cy, Di")
    assert panel.players.problems.text().endswith("no supply line. And 2 more.")


def test_names_that_are_refused_stay_in_their_line(gm):
    panel = start(gm, "air")
    with steps(gm, 0):
        gm.type_in(panel.players.names, "Ann, Bob, ann")
    assert "already used" in gm.notice
    assert panel.players.names.text() == "Ann, Bob, ann"


def test_four_players_get_a_headquarters_and_an_army_with_a_click_each(gm):
    panel = start(gm, "campaign")
    gm.type_in(panel.players.names, "Ann, Bob, Cy, Di")
    gm.push("Next: Players")
    gm.click("B2")
    gm.click("B2")
    assert gm.notice == "B2 is held by Ann. Choose another."
    for cell in ("L2", "B8", "L8"):
        gm.click(cell)
    state = gm.state
    armies = {state.side_title(u.side): u.at for u in state.units.values() if u.kind == "army"}
    assert armies == {side.title: side.hq for side in state.sides}
    assert list(armies) == ["Ann", "Bob", "Cy", "Di"]
    assert len({state.side_colour(side.id) for side in state.sides}) == 4
    assert (panel.summary.text(), gm.ui.tools.current.id) == ("Ready to play", "select")

    press(gm, panel.players.rows[0].more)
    gm.type_in(panel.players.rows[0].form.editors["hq"], "D4")
    assert {u.at for u in gm.state.units.values() if u.side == "purple"} == {gm.cell("D4")}
    assert gm.cell("B2") not in gm.state.owners


@pytest.mark.parametrize(
    ("rules", "goal", "sentence"),
    [
        ("air", "Reach", "Reach C4 with your aircraft."),
        ("skirmish", "Scout a place", "Scout C4 (A2–E6):"),
    ],
)
def test_a_goal_waits_for_its_cell_and_keeps_what_was_typed(gm, rules, goal, sentence):
    start(gm, rules)
    with steps(gm, 0):
        goals = add_goal(gm, goal)
        gm.type_in(goals.form.editors["radius"], 2)
    gm.click("C4")
    assert sentences(goals)[0].startswith(sentence)
    [[entry]] = (table.values() for table in gm.state.tables.values())
    assert (entry["at"], entry["radius"]) == (list(gm.cell("C4")), 2)
    gm.keys("Ctrl+Z")
    assert (sentences(goals), goals.form) == ([], None)


def test_a_goal_shows_and_stores_only_what_applies_to_its_type(gm):
    start(gm, "air")
    goals = add_goal(gm, "Reach")
    gm.click("C4")
    gm.choose(goals.form.editors["type"], "Survive")
    assert "at" not in goals.form.editors
    assert list(gm.state.tables["goals"].values()) == [{"side": "blue", "type": "survive"}]
    press(gm, goals.rows[0].remove)
    assert "goals" not in gm.state.tables


def test_a_pilot_is_named_and_seated_with_a_click(gm):
    gm.load(mission())
    pilots = gm.show_panel(gm.docks.scenario).forces.pilots
    gm.push("Name a pilot")
    name = pilots.form.editors["name"]
    gm.click(gm.place_of("P2"))
    assert "already has a pilot" in gm.notice
    gm.type_in(name, "Wren")
    assert "Wren stays on the ground." in sentences(pilots)
    start(gm, "air")
    gm.take_from_library("Kestrel", "red")
    gm.click("C3")
    gm.show_panel(gm.docks.scenario)
    gm.push("Name a pilot")
    gm.click("C3")
    assert sentences(pilots) == ["Pilot 1 flies Kestrel (1)."]
    assert gm.state.tables["pilots"]["Pilot 1"]["side"] == "red"


def test_a_briefing_stays_with_its_side_when_another_is_chosen(gm):
    briefing = start(gm, "air").briefing
    gm.type_in(briefing.text, "Hold the line.", enter=False)
    briefing.side.setFocus()
    gm.keys("Down")
    gm.type_in(briefing.text, "Break it.", enter=False)
    gm.keys("F5")
    assert [side.briefing for side in gm.state.sides] == ["Hold the line.", "Break it."]


def test_a_side_is_removed_only_once_it_has_no_units(gm):
    panel = start(gm, "campaign")
    gm.type_in(panel.players.names, "Ann, Bob, Cy")
    press(gm, panel.players.rows[0].place)
    gm.click("B2")
    for row in (panel.players.rows[0], panel.players.rows[1]):
        press(gm, row.more)
        gm.push("Remove", row)
    assert [side.title for side in gm.state.sides] == ["Ann", "Cy"]
    assert gm.ui.tools.current.id == "select"


def test_tab_follows_the_rows_as_they_are_added(gm):
    players = start(gm, "air").players
    gm.type_in(players.names, "Ann, Bob")
    gm.settle()
    players.rows[-1].more.setFocus()
    gm.keys("Tab")
    assert QApplication.focusWidget() is players.names


def test_a_new_map_remembers_its_rules_and_f1_opens_them(gm):
    def create(dialog):
        gm.choose(dialog.rules, "Skirmish")
        gm.push("Create", dialog)

    gm.expect(NewMapDialog, create)
    gm.keys("Ctrl+Shift+N")
    again = NewMapDialog(gm.window, None)
    assert (again.rules.key, again.kind.key) == ("skirmish", "square")
    gm.keys("F1")
    assert gm.docks.reference.number == "S1"
    assert gm.docks.reference.contents.topLevelItem(0).text(0) == "Skirmish"
