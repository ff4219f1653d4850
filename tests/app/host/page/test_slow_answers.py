"""The page when the player is quicker than the host's answers."""

from contextlib import contextmanager

from playwright.sync_api import expect

from support.browser import orders_of
from support.hosting import shipped


@contextmanager
def holding_back(player, path):
    """Keep the page's requests to a path from the host, until the block ends."""
    held, is_holding = [], True
    player.page.route(
        f"**/api/{path}", lambda route: held.append(route) if is_holding else route.continue_()
    )
    yield
    while not held:
        player.page.wait_for_timeout(20)
    is_holding = False
    for route in held:
        route.continue_()


def test_a_move_is_ordered_with_the_dial_that_was_just_turned(host):
    player = host(session := shipped("2-harbour-strike"))[1]("Lead")
    player.tap_cell("E3")
    expect(player.sheet).to_contain_text("Kestrel")
    player.tap_cell("J5")
    expect(player.button("Move here")).to_be_visible()
    with holding_back(player, "page/ask/preview"):
        player.press("Altitude +1")
        player.press("Move here")
    expect(player.notice).to_contain_text("is to fly to J5")
    assert orders_of(session)[0].endswith("altitude 6")


def test_a_cell_tapped_before_the_units_card_has_come_is_its_destination(host):
    player = host(shipped("4-first-campaign"))[1]("oasis")
    with holding_back(player, "page/ask/unit"):
        player.tap_cell("B3")
        player.tap_cell("B4")
    expect(player.sheet.get_by_role("heading")).to_have_text("B4")
    expect(player.button("Move here")).to_be_visible()


def test_a_late_answer_about_a_cell_leaves_a_unit_that_was_picked_since(host):
    player = host(shipped("4-first-campaign"))[1]("oasis")
    with player.page.expect_response("**/ask/cell"), holding_back(player, "page/ask/cell"):
        player.tap_cell("B4")
        player.press("in B3", player.sheet)
        expect(player.button("Raise troops")).to_be_visible()
    player.page.wait_for_timeout(500)
    expect(player.button("Raise troops")).to_be_visible()


def test_a_unit_picked_while_an_order_waits_stays_selected(host):
    player = host(shipped("4-first-campaign"))[1]("oasis")
    player.tap_cell("B3")
    with holding_back(player, "order"):
        player.press("Raise troops")
        player.press("Close", player.sheet)
        player.press("in C3", player.sheet)
        expect(player.sheet.get_by_role("heading")).to_contain_text("in C3")
    expect(player.sheet).to_contain_text("4 of 6 AP left")
    expect(player.page.locator("body.sending")).to_have_count(0)
    player.page.wait_for_timeout(500)
    expect(player.sheet.get_by_role("heading")).to_contain_text("in C3")
