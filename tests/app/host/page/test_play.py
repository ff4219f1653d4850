"""Each game, played on the page."""

import re

from playwright.sync_api import expect

from support.browser import DESKTOP, orders_of
from support.games import wargames
from support.games.builders import facts, game, play
from support.games.campaigns import front
from support.games.cardboard import SCENARIO, cardboard_game
from support.games.skirmishes import blue, red, skirmish
from support.hosting import shipped


def test_two_players_fly_a_turn_and_read_its_report(host):
    _table, join = host(session := shipped("2-harbour-strike"))
    lead, two = join("Lead"), join("Two")
    expect(lead.page).to_have_title(re.compile("Your turn"))

    lead.tap_cell("E3")
    expect(lead.sheet).to_contain_text("Kestrel")
    lead.tap_cell("J5")
    lead.press("Facing 3")
    lead.press("Altitude +1")
    expect(lead.sheet).to_contain_text(re.compile(r"J5, facing 3.*Altitude6"))
    assert lead.small_buttons() == []
    lead.press("Move here")
    expect(two.notice).to_contain_text("Lead (1) is to fly to J5")
    assert orders_of(session) == ["P1 fly J5 facing 3 altitude 6"]

    lead.press("Hand in")
    expect(lead.sheet).to_contain_text("Waiting for Two.")
    expect(lead.page).to_have_title("The depot at Saltmere")
    two.press("Hand in")
    expect(two.dialog).to_contain_text("No order yet: Two (2)")
    two.press("Hand in", two.dialog)

    lead.press("Read the report")
    expect(lead.tab).to_contain_text("Lead (1): J5, facing 3, altitude 6")
    expect(lead.page).to_have_title(re.compile("Your turn"))
    lead.press("Earlier turn")
    with lead.page.expect_response(re.compile(r"/tile/.*turn=1")) as tile:
        lead.press("Show it on the map")
    assert tile.value.ok
    lead.press("Back to the game")
    expect(lead.sheet).to_contain_text("No order yet")


def test_a_refusal_shows_its_rule_and_an_order_that_hits_an_area_is_confirmed(host):
    session = skirmish(blue("Ada", "B2", "force-burst"), red("Rex", "F2"), solid="C3")
    _table, join = host(session)
    player = join("blue")
    player.tap_cell("B2")
    expect(player.sheet).to_contain_text("Hit points")
    player.tap_cell("C3")
    expect(player.sheet).to_contain_text("C3: out of reach")
    expect(player.button("Move here")).to_have_count(0)
    player.press("Rule S")
    expect(player.dialog.get_by_role("heading")).to_have_text(re.compile(r"S\d+ · \w"))

    player.press("Close", player.dialog)
    player.press("Back", player.sheet)
    player.press("Force Burst")
    expect(player.sheet.get_by_role("heading")).to_have_text("Force Burst")
    assert orders_of(session) == []
    player.press("Force Burst")
    expect(player.notice).to_contain_text("Rex")
    assert orders_of(session) == ["Ada use force-burst"]


def test_the_map_follows_a_unit_off_the_screen_and_ending_early_asks_once(host):
    table, join = host(session := shipped("8-the-tide-hall"))
    player = join("blue")
    assert player.position("P15")[0] > 375
    player.page.evaluate("() => { leafletMap.once('moveend', () => { window.hasMoved = true }) }")
    assert table.visitor("gm").order("gm move Isko P16").status == 200
    player.page.wait_for_function("() => window.hasMoved")
    assert 0 < player.position("P15")[0] < 375

    assert table.visitor("blue").order("Anwe move D8").status == 200
    player.press("End the turn")
    player.press("End the turn", player.dialog)
    expect(player.sheet).to_contain_text("Waiting for The Cinder Tithe")
    assert orders_of(session)[-1] == "done blue"


def test_a_move_and_an_attack_go_together_and_the_other_side_is_asked_to_draw_fire(host):
    session = skirmish(blue("Ada", "B2"), red("Rex", "F2"), red("Sly", "F4", "draw-fire"))
    _table, join = host(session)
    attacker, defender = join("blue"), join("red")
    defender.open_tab("Briefing")
    attacker.tap_cell("B2")
    expect(attacker.sheet).to_contain_text("Attack Rex")
    attacker.tap_cell("C2")
    expect(attacker.sheet).to_contain_text("Move here and attack")
    attacker.tap_cell("F2")
    expect(attacker.sheet).to_contain_text("Ada against Rex")
    attacker.press(re.compile("Attack Rex.*55%"))

    expect(defender.page).to_have_title(re.compile("Your turn"))
    expect(defender.sheet).to_contain_text("Draw its fire?")
    defender.press("Let it be")
    expect(attacker.notice).to_contain_text("Ada attacks Rex")
    assert orders_of(session)[:2] == ["Ada move C2", "Ada attack Rex"]


def test_a_campaign_is_played_with_a_mouse_in_finnish(host):
    _table, join = host(session := shipped("4-first-campaign"))
    player = join("oasis", device=DESKTOP, locale="fi-FI")
    player.tap_cell("B3")
    player.press("Tie")
    player.press("A3", player.dialog)
    expect(player.sheet).to_contain_text(re.compile(r"5\D+6"))
    assert orders_of(session) == ["oasis B3 road A3"]
    player.press("Mitätöi")
    expect(player.sheet).to_contain_text(re.compile(r"6\D+6"))
    assert orders_of(session) == []

    player.press("Huolto")
    expect(player.sheet.get_by_role("heading")).to_have_text("Huolto")
    player.tap_cell("E3")
    expect(player.sheet).to_contain_text("D3–E3")


def test_a_campaigns_player_is_told_what_is_ordered_what_to_fight_and_why_an_army_stands(host):
    table, join = host(front())
    player = join("blue")
    player.press("Take back")
    expect(player.page.get_by_role("alert")).to_contain_text("You have given no order this turn.")
    player.tap_cell("E4")
    expect(player.button(re.compile("Build defence, Raise troops.*no base"))).to_be_visible()
    player.tap_cell("E5")
    player.press(re.compile("Conquest.*Blue takes E5, and Red retreats"))
    expect(player.button("in E4: has its order")).to_be_visible()
    player.open_tab("Orders")
    expect(player.tab.locator(".ordered")).to_have_text("The army of Blue in E4 is to conquer E5.")

    assert table.visitor("gm").order("done gm").status == 200
    expect(player.tab).to_contain_text(re.compile(r"The player order: \w+, \w+\."))
    player.open_tab("Map")
    expect(player.sheet).to_contain_text("You have a battle to fight: Conquest of E5.")
    assert table.visitor("gm").order("gm battles attacker").status == 200
    player.press("in E5", player.sheet)
    expect(player.sheet.locator(".risky")).to_have_text("It cannot move until turn 3.Rule C21")


def test_a_choice_asks_for_its_arguments(host):
    _table, join = host(session := shipped("1-first-flight"))
    player = join("gm")
    player.press(re.compile(r"\(1\)"), player.sheet)
    player.press("Aerobatics")
    player.press("Another figure")
    player.page.get_by_label("Its aim").fill("to look back")
    player.page.keyboard.press("Enter")
    expect(player.dialog).to_have_count(0)
    assert "to look back" in orders_of(session)[0]


def test_in_free_play_a_counter_goes_anywhere_and_its_name_stays_text(host):
    name = "<img src=x><b>Bold"
    unit = {"id": "a", "name": name, "side": "blue", "at": "B2", "kind": "counter"}
    _table, join = host(session := game(unit, rules="free"))
    player = join("blue")
    player.tap_cell("B2")
    expect(player.sheet.get_by_role("heading")).to_contain_text(name)
    player.tap_cell("D4")
    player.press("Move here")
    expect(player.notice).to_contain_text(name)
    assert facts(session, "a", "at") == ("D4",)


def test_orders_are_written_down_for_a_forum_and_copied_with_the_story(host):
    table, join = host(session := shipped("4-first-campaign"))
    player = join("oasis", permissions=["clipboard-read"])
    player.open_tab("Orders")
    player.page.get_by_label("Only write my orders down").check()
    player.open_tab("Map")
    player.tap_cell("B3")
    player.press("Raise troops")
    player.page.reload()
    player.open_tab("Orders")
    player.page.get_by_label("Story").fill("Drums at dawn.")
    player.press("Copy as text")
    expect(player.notice).to_contain_text("copied")
    copied = player.page.evaluate("navigator.clipboard.readText()")
    assert (copied, orders_of(session)) == ('"The Oasis" B3 troops\n\nDrums at dawn.', [])

    player.page.get_by_label("Only write my orders down").uncheck()
    player.press("Send the story")
    expect(player.page.get_by_label("Story")).to_have_value("")
    assert table.visitor("oasis").ask("given")["story"] == "Drums at dawn."


def test_the_public_pinches_the_map_and_sees_the_game_end(host):
    session = skirmish(blue("Ada", "B2"), red("Rex", "C2", hit_points=10))
    table, join = host(session)
    watcher = join("public")
    watcher.position("B2")
    before = watcher.cell_size()
    with watcher.page.expect_response(re.compile(r"/tile/6")):
        watcher.drag(((170, 300), (120, 300)), ((220, 300), (270, 300)))
    assert 2.9 < watcher.cell_size() / before < 3.1

    play(session, "Ada attack Rex roll 19")
    table.host.publish(session)
    expect(watcher.page.locator("#header")).to_contain_text("Game over")
    expect(watcher.page.locator(".order")).to_have_count(0)


def test_a_wargame_moves_a_stack_enters_a_reinforcement_and_attacks_together(host):
    session = wargames.wargame(
        *(wargames.blue(name, "D4") for name in "abc"),
        wargames.blue("late", "A1", arrive=1, entry=["C4"]),
        wargames.red("r", "F4"),
        options={"stacking": 3},
        combat={"columns": ["1:1", "2:1"], "rows": [["DE", "AE"]] * 6},
    )
    player = host(session)[1]("blue")
    player.tap_cell("D4")
    # Until the stack's chips come, the sheet has a chip "a" that selects that counter.
    expect(player.button(re.compile("^b$"))).to_have_attribute("aria-pressed", "true")
    player.press(re.compile("^a$"), player.sheet)
    expect(player.button(re.compile("^a$"))).to_have_attribute("aria-pressed", "false")
    player.tap_cell("E4")
    player.press("Move here")
    player.press("late", player.sheet)
    expect(player.sheet).to_contain_text("Tap a lit cell")
    player.tap_cell("C4")
    player.press("Move here")
    player.press("End the movement")
    player.press("End the movement", player.dialog)
    expect(player.sheet).to_contain_text("End the combat")
    player.tap_cell("F4")
    expect(player.sheet).to_contain_text("8 against 4 is 2:1")
    player.press(re.compile("^b$"), player.sheet)
    expect(player.sheet).to_contain_text("4 against 4 is 1:1")
    player.press("Attack!")
    player.press("c advances")
    expect(player.sheet).to_contain_text("Eliminated (1)")
    places = [wargames.where(session, name) for name in ("a", "b", "c", "late")]
    assert places == ["D4", "E4", "F4", "C4"]


def test_the_second_tray_stays_open_when_the_game_changes(host, tmp_path):
    scenario = SCENARIO.replace("Reserve = {}", "Reserve = {}, Depot = {}")
    scenario = scenario.replace('type = "tanks", at = "C4"', 'type = "tanks", tray = "Depot"')
    table, join = host(cardboard_game(tmp_path, scenario))
    player = join("blue")
    first, second = (player.sheet.locator("details").nth(index) for index in (0, 1))
    second.locator("summary").tap()
    assert table.visitor("red").order("t move H5").status == 200
    expect(player.notice).to_contain_text("H5")
    expect(second).to_have_js_property("open", True)
    expect(first).to_have_js_property("open", False)
