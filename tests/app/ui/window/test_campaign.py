"""A campaign from the window: orders, supply, resolution, battles and standings."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

import hexwright_maps
from hexwright.ui.dialogs.export.picture_dialog import PictureDialog
from hexwright.ui.widgets.chart import ChartView
from hexwright.ui.widgets.field_editors.base import Editor
from hexwright.ui.widgets.order_choices import ChoiceDialog
from hexwright_engine.files.formats import open_game
from support.games.builders import play
from support.games.campaigns import armies, campaign, front, owner, road, supply, turn
from support.window.campaign import drop_down, show_overview, start_playing
from support.window.playing import answer, gm_report, pick, text_of


def push_nth(gm, panel, text, place):
    buttons = [b for b in panel.findChildren(QPushButton) if b.isVisible() and b.text() == text]
    QTest.mouseClick(buttons[place], Qt.MouseButton.LeftButton)
    gm.settle()


def test_an_army_shows_each_cost_and_each_refusal(gm, examples):
    start_playing(gm, open_game(examples / "campaign-armies.toml"))
    gm.click("B4")
    gm.hover("C4")
    assert "Merge: move 1 + no road 1 = 2 AP" in gm.card
    assert "6 of 6 AP left" in gm.card
    gm.hover("C5")
    assert "second army of size 4: one is in D5." in gm.card
    gm.push("Why not?")
    assert "Raise troops: There is no base in B4." in text_of(gm.docks.orders)
    gm.drag("B4", "C5")
    assert "C6" in gm.notice
    assert gm.editor.session.head == 0


def test_dragging_moves_merges_and_splits(gm):
    session = start_playing(gm, campaign({"blue": "C3:3 F5:1 F6:1", "red": "H8"}))
    gm.drag("F5", "F6")
    gm.click("C3")
    gm.keys("Down", "Down")
    gm.drag("C3", "C4")
    assert "2 of 6 AP left" in text_of(show_overview(gm, "Plan"))
    gm.push("Base")
    gm.push("Hand in for Blue")
    gm.push("Hand in for Red")
    gm.push("All the rest")
    assert armies(session, "blue") == "C3:2 C4:1 F6:2"
    assert "Blue builds a base in C3." in gm_report(gm)


def test_the_list_is_reordered_and_cancelled_in_sequence(gm):
    start_playing(gm, campaign({"blue": "C3:4 C4:1 F5:1", "red": "H8"}, options={"ap": 9}))
    gm.drag("F5", "F6")
    gm.drag("C4", "C5")
    gm.drag("C3", "C4")
    plan = show_overview(gm, "Plan")
    [_second, third] = [
        b for b in plan.findChildren(QPushButton) if b.text() == "Earlier" and b.isVisible()
    ]
    assert not third.isEnabled()
    assert "size 5" in third.toolTip()
    push_nth(gm, plan, "Earlier", 0)
    assert "1. The army of Blue in C4 is to move to C5" in text_of(plan)
    push_nth(gm, plan, "Cancel order", 0)
    assert "1. The army of Blue in F5 is to move to F6" in text_of(plan)
    assert "2. Blue" not in text_of(plan), "the move that needed C4 free goes too"


def test_an_attack_shows_its_odds_and_whose_supply_it_would_cut(gm):
    lie = {"holds": {"red": "E5 E6 E7"}, "roads": {"red": "E7 E6 E5"}, "hqs": {"red": "E7"}}
    session = campaign({"blue": "D5:3", "red": "E6:2"}, bases={"red": "E6:2"}, **lie)
    start_playing(gm, session)
    gm.click("D5")
    gm.hover("E6")
    assert "Conquest: 5 AP, 40%" in gm.card
    gm.settle()
    sums = text_of(gm.docks.orders)
    assert "action 2 + move 2 + no road 1 = 5 AP; size 3 against 2: 60%" in sums
    assert "less defences (2): 40%" in sums
    assert "Would cut 1 hex of Red off from supply" in gm.card
    gm.click("E6")
    pick(gm, "Sabotage")
    assert "bolt" in {link.icon for link in gm.view_state.render_model.display.links}


def test_supply_shows_routes_and_connects_a_hex(gm, examples):
    session = open_game(examples / "campaign-supply.toml")
    play(session, "purple D2 move C2", "done gm")
    start_playing(gm, session)
    gm.keys("S")
    gm.hover("B2")
    assert "distance of 4. Troops raised now arrive in turn 4" in gm.card
    gm.hover("E2")
    assert "Its loss would cut off 3 hexes" in gm.card
    gm.hover("C2")
    assert "Connect this hex by" in gm.card
    gm.click("C2")
    pick(gm, "Connect this hex")
    gm.push("Hand in for Purple")
    gm.push("Hand in for Orange")
    gm.push("All the rest")
    assert "C2" in supply(session, "purple")


def test_the_gm_steps_through_and_a_lost_action_is_explained(gm):
    session = start_playing(gm, campaign({"blue": "E4", "red": "E6"}))
    gm.drag("E4", "E5")
    gm.drag("E6", "E5")
    answer(gm, **{"sides.0": "Red", "sides.1": "Blue"})
    drop_down(gm, gm.ui.turn_strip, "GM", "Set the player order")
    gm.push("Hand in for Blue")
    gm.push("Hand in for Red")
    assert "Next: The army of Red in E6 is to move to E5" in gm.ui.turn_strip.prompt.text()
    gm.push("Next action")
    assert (owner(session, "E5"), session.state.turn) == ("red", 1)
    gm.push("Next action")
    assert "Blue loses an action, and its 2 AP: Move from E4" in gm_report(gm)
    assert "E5 is held by Red" in gm_report(gm)


def roll_all(gm):
    """Press the button, which lies where “All the rest” has just been, and so asks first."""
    gm.expect_message("Cancel")
    gm.push("Roll all that are left")
    assert "is rolled" not in gm_report(gm)
    gm.expect_message("Roll all that are left")
    gm.push("Roll all that are left")


def test_the_gm_is_told_who_has_not_handed_in(gm):
    start_playing(gm, front())
    assert "Waiting for Blue, Red." in gm.ui.turn_strip.prompt.text()


@pytest.mark.parametrize(
    ("how", "said"),
    [
        (lambda gm, sheet: gm.push("Roll it"), "is rolled"),
        (
            lambda gm, sheet: drop_down(gm, sheet, "Forfeit", "To Red"),
            "Red wins the battle for E5 by forfeit",
        ),
        (lambda gm, sheet: roll_all(gm), "is rolled"),
        (
            lambda gm, sheet: drop_down(gm, gm.ui.turn_strip, "Forfeit all", "To the att"),
            "Blue takes E5",
        ),
    ],
)
def test_a_battle_is_rolled_or_forfeited(gm, how, said):
    session = front()
    play(session, "blue E4 conquer E5", "done gm")
    start_playing(gm, session)
    sheet = show_overview(gm, "Battles")
    assert "Scenario: Cleanse" in text_of(sheet)
    assert "Attack Force, size 2, 1000 points" in text_of(sheet)
    how(gm, sheet)
    assert said in gm_report(gm)
    assert any(
        counter.status.startswith("halted")
        for counter in gm.view_state.render_model.display.counters
    )


def test_a_battles_sheet_is_copied_and_the_next_battle_is_announced(gm):
    session = campaign({"blue": "E4:2", "red": "E5:1", "green": "E6:3"}, title="[b]Feud")
    play(session, "gm order blue red green", "blue E4 conquer E5", "green E6 recon E5", "done gm")
    start_playing(gm, session)
    panel = show_overview(gm, "Battles")
    assert "May follow: Recon of E5" in text_of(panel)
    drop_down(gm, panel, "Copy the sheet", "BBCode")
    sheet = QApplication.clipboard().text()
    assert "[i]For Blue and Red.[/i]" in sheet
    assert "[\u200bb]Feud" in sheet
    assert "Red defends: Patrol, size 1, 500 points." in sheet


def test_players_come_and_go(gm):
    session = start_playing(gm, front())
    answer(gm, name="green", at="H2")
    drop_down(gm, gm.ui.turn_strip, "GM", "A player joins")
    assert armies(session, "green") == "H2:2"
    answer(gm)
    drop_down(gm, gm.ui.turn_strip, "GM", "Red", "Turns neutral")
    answer(gm)
    drop_down(gm, gm.ui.turn_strip, "GM", "Let the game run Green")
    gm.push("Hand in for Blue")
    gm.push("All the rest")
    assert session.state.turn == 2
    assert "Green" in gm_report(gm).split("The player order")[1].split("\n", 1)[1], (
        "its bot has acted"
    )


def test_the_first_campaigns_hints_can_be_followed(gm):
    gm.load(open_game(hexwright_maps.FOLDER / "4-first-campaign.toml"))
    session = gm.editor.session
    session.drawn_seed = 1
    gm.click("C3")
    gm.click("D3")
    gm.push("Hand in for The Oasis")
    assert gm.ui.turn_strip.prompt.text().startswith("Move into E3")
    gm.drag("D3", "E3")
    gm.click("B3")
    gm.push("Raise troops")
    gm.push("Hand in for The Oasis")
    gm.click("E3")
    gm.push("Base")
    gm.push("Hand in for The Oasis")
    gm.keys("S")
    gm.click("E3")
    pick(gm, "Connect this hex")
    gm.push("Hand in for The Oasis")
    assert road(session, "D3", "E3") == "oasis"
    assert "B3:3" in armies(session, "oasis")


def test_five_turns_with_three_seats(gm, tmp_path):
    """With an eavesdrop, a cut supply line, and a battle entered after reopening the file."""
    gm.load(open_game(hexwright_maps.FOLDER / "5-four-banners.toml"))
    gm.editor.session.drawn_seed = 3
    gm.keys("F5")

    def take_seat(name):
        gm.settle()
        if not gm.view_state.is_curtain_down:
            gm.push(f"Pass to {name}".replace("The GM", "the GM"))
        gm.keys("Return")

    def move(start, end):
        return lambda: gm.drag(start, end)

    def attack(start, end, how):
        return lambda: (gm.drag(start, end), pick(gm, how))

    def write(**orders):
        for side in ("ferry", "drovers", "admiralty"):
            take_seat(gm.state.side_title(side))
            assert not gm.view_state.view.play.get("orders"), "the others' orders are sealed"
            orders.get(side, lambda: None)()
            gm.push(f"Hand in for {gm.state.side_title(side)}")

    def resolve():
        take_seat("The GM")
        gm.push("All the rest")

    def export():
        gm.expect(PictureDialog, lambda dialog: gm.push("Save…", dialog))
        gm.expect_file(tmp_path / f"turn {gm.state.turn - 1}.png")
        gm.keys("Ctrl+E")

    def eavesdrop():
        gm.click("S5")
        answer(gm, victim="The Ferry Guild", ap=4)
        gm.push("Eavesdrop…")
        gm.give("admiralty S5 eavesdrop ferry ap 4 roll 12")

    write(ferry=move("D4", "D5"), drovers=move("B9", "B8"), admiralty=eavesdrop)
    assert "D4 is to move to D5" in text_of(show_overview(gm, "Plan"))
    for side in ("ferry", "drovers"):
        view = gm.editor.session.view(side)
        assert [each.who for each in gm.editor.session.rules.decisions(view)] == ["gm"]
    gm.push("Hand in for The Admiralty")
    resolve()
    export()
    for orders in (
        {"ferry": move("D5", "D6"), "drovers": move("B8", "B7"), "admiralty": move("S5", "R5")},
        {"drovers": move("B7", "C7")},
    ):
        write(**orders)
        resolve()
        export()
    assert "C7" in supply(gm.editor.session, "drovers")

    write(ferry=attack("D6", "C7", "Cut supply"))
    resolve()
    gm.save_as(tmp_path / "club.hexw")
    gm.keys("Ctrl+W")
    gm.open(tmp_path / "club.hexw")
    gm.push("I am the GM")
    assert "Secure and Control" in text_of(show_overview(gm, "Battles"))
    answer(gm, **{"winner": "The Ferry Guild", "losses.1": 30})
    push_nth(gm, show_overview(gm, "Battles"), "Result…", 0)
    session = gm.editor.session
    assert "C7" not in supply(session, "drovers")
    assert "C7:1" in armies(session, "drovers")
    export()

    write(ferry=attack("D6", "C7", "Conquest"))
    resolve()
    answer(gm, winner="The Ferry Guild")
    push_nth(gm, show_overview(gm, "Battles"), "Result…", 0)
    export()
    assert (session.state.turn, owner(session, "C7")) == (6, "ferry")
    standings = show_overview(gm, "Standings")
    assert all(len(each.points) == 6 for each in standings.findChildren(ChartView)[-1].chart.series)
    assert len(list(tmp_path.glob("turn *.png"))) == 5
    assert QApplication.activePopupWidget() is None


def test_losses_in_points_show_the_change_of_size_as_they_are_typed(gm):
    session = front(3, 2)
    turn(session, "blue E4 conquer E5")
    gm.load(session)
    shown = []

    def fill_in(dialog):
        editors = dialog.form.editors
        assert dialog.windowTitle() == "Result: Conquest of E5"
        gm.choose(editors["winner"], "Nobody: a draw")
        gm.type_in(editors["losses.0"], 800, enter=False)
        shown.append(dialog.preview.text())
        gm.push(editors["points"].focusProxy().text(), dialog)
        shown.append(dialog.preview.text())
        gm.push("OK", dialog)

    gm.expect(ChoiceDialog, fill_in)
    push_nth(gm, show_overview(gm, "Battles"), "Result…", 0)
    assert "from 0 to 100" in shown[0]
    assert "Blue loses 53% of 1500 points: size 3 becomes 1." in shown[1]
    assert (armies(session, "blue"), armies(session, "red")) == ("E4:1", "E5:2")


def test_the_gm_hands_in_for_everyone_in_one_click(gm):
    session = start_playing(gm, campaign({"blue": "F5:1 F6:1", "red": "H8"}))
    gm.drag("F5", "F6")
    gm.push("Hand in for everyone")
    gm.push("All the rest")
    assert (session.state.turn, armies(session, "blue")) == (2, "F6:2")


def test_a_lost_order_is_announced_as_the_turn_resolves(gm):
    session = start_playing(gm, campaign({"blue": "E4:2", "red": "E6:2"}))
    gm.give("gm order blue red", "blue E4 move E5", "red E6 move E5")
    gm.push("Hand in for everyone")
    gm.push("All the rest")
    assert session.state.turn == 2
    assert gm.notice.startswith("Red loses an action")
    assert any("(Rule C10)" in line for line in gm.history)


def test_a_special_hex_is_edited_without_a_side(gm):
    gm.load(campaign({"blue": "E4:2", "red": "H8"}, specials=[{"at": "C3", "name": "Mill"}]))
    inspector = gm.show_panel(gm.docks.inspector)
    for cell, has_side in (("E4", True), ("C3", False)):
        placed = gm.view_state.render_model.counters.items
        gm.click(next(each.at for each in placed if each.counter.at == gm.cell(cell)))
        shown = {each.objectName() for each in inspector.findChildren(Editor) if each.isVisible()}
        assert ("name" in shown, "side" in shown) == (True, has_side)
